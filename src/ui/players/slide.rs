//! All that the players' window shows at one time, worked out beforehand.

use std::sync::Arc;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use super::Handout;
use crate::campaign::History;
use crate::campaign::facts::PagePicture;
use crate::campaign::players::PlayersVersion;
use crate::campaign::world::{Linked, PageKey, PageView};
use crate::exchange::MapDrawing;
use crate::markdown;
use crate::picture::Picture;
use crate::refusal::Result;

/// In pixels. Every graphics card takes a texture of this size.
const LONGEST_SIDE: u16 = 2048;

pub(super) struct Slide {
    pub(super) known: PlayersVersion,
    pub(super) stage: Stage,
    map: Option<MapDrawing>,
    /// The map, or the handout's picture.
    pixels: Option<Arc<ColorImage>>,
}

/// What takes up most of the window.
pub(super) enum Stage {
    /// Or the party alone, while they know no map.
    Map,
    Page {
        title: String,
        text: String,
    },
    Picture,
}

impl Slide {
    pub(super) fn of(truth: &History, handout: Option<Handout>, earlier: Option<&Self>) -> Result<Self> {
        let known = PlayersVersion::of(truth, truth.now(), earlier.map(|earlier| &earlier.known))?;
        let shown = match handout {
            Some(Handout::Picture(picture)) => Some((Stage::Picture, Some(picture))),
            Some(Handout::Page(key)) => page(key, &known).map(|page| {
                let (title, text) = (page.title().into_owned(), page.text().to_owned());
                (Stage::Page { title, text }, first_picture(&page, &known.history))
            }),
            None => None,
        };
        if let Some((stage, picture)) = shown {
            let side = LONGEST_SIDE.into();
            let decoded = picture.map(|picture| picture.shrunk(side)?.decode()).transpose()?;
            return Ok(Self {
                known,
                stage,
                map: None,
                pixels: decoded.map(|image| colours(&image.into_rgba8())),
            });
        }
        let map = MapDrawing::of(&known.history, known.at);
        let pixels = match (&map, earlier.filter(|earlier| earlier.map == map)) {
            (None, _) => None,
            (Some(_), Some(earlier)) => earlier.pixels.clone(),
            (Some(map), None) => Some(colours(&map.pixels(LONGEST_SIDE)?)),
        };
        Ok(Self { known, stage: Stage::Map, map, pixels })
    }

    /// For the game master's bar.
    pub(super) fn describe(&self) -> String {
        let is_fighting = self.known.history.fights_under_way(self.known.at).next().is_some();
        let beside = if is_fighting { "the turn order" } else { "the party" };
        match &self.stage {
            Stage::Map if self.pixels.is_some() => format!("the map and {beside}"),
            Stage::Map => beside.to_owned(),
            Stage::Page { title, .. } => format!("“{title}” and {beside}"),
            Stage::Picture => "a picture".to_owned(),
        }
    }
}

/// `key` is the game master's.
fn page(key: PageKey, known: &PlayersVersion) -> Option<PageView<'_>> {
    let key = match key {
        PageKey::Entry(id) => PageKey::Entry(known.number_of(id)?),
        place => place,
    };
    known.history.campaign().world().page(key)
}

/// The first that its text shows, or else its own first, or else its character's portrait.
fn first_picture(page: &PageView<'_>, history: &History) -> Option<Picture> {
    let campaign = history.campaign();
    let embedded =
        markdown::links(page.text()).into_iter().filter(|link| link.is_embedded).find_map(|link| {
            let Linked::Entry(id) = campaign.world().resolve(&link.target, page.folder())? else {
                return None;
            };
            campaign.entry(id).ok()?.as_kind::<PagePicture>()
        });
    let portrait =
        || Some(history.creature_at(page.character?.0, history.now())?.portrait()?.1.picture.clone());
    embedded.or(page.pictures().next()).map(|(.., kept)| kept.picture.clone()).or_else(portrait)
}

fn colours(image: &image::RgbaImage) -> Arc<ColorImage> {
    Arc::new(ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image))
}

pub(super) struct Textures {
    pub(super) picture: Option<TextureHandle>,
}

impl Textures {
    pub(super) fn of(slide: &Slide, earlier: Option<(Arc<Slide>, Self)>, ctx: &Context) -> Self {
        let options = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        let address = |slide: &Slide| slide.pixels.as_ref().map(Arc::as_ptr);
        match earlier.filter(|(earlier, _)| address(earlier) == address(slide)) {
            Some((_, textures)) => textures,
            None => Self {
                picture: slide.pixels.clone().map(|pixels| ctx.load_texture("players", pixels, options)),
            },
        }
    }
}
