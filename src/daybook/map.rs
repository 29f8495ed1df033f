//! Commands on the map.

use serde::Deserialize;

use super::command::Edit;
use super::{Command, Draft, preview};
use crate::campaign::facts::{check_note, tidy_name};
use crate::campaign::map::{Line, Map, MapEdit, MapLayout, Tiles, WATER, read_text_mapper};
use crate::campaign::world::PageKey;
use crate::campaign::{Change, History};
use crate::picture::Picture;
use crate::refusal::{Result, at_most};
use crate::rules::travel::{Hex, Miles};
use crate::words::{listed_briefly, same_name};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum MapCommand {
    Edit(MapEdit),
    Layout(MapLayout),
    Picture(Option<Picture>),
    /// A Text Mapper file, and the size of its hexes.
    Import(String, Option<Miles>),
    /// A whole new map, and the width of its hexes.
    Replace(Tiles, Miles),
}

/// The same as a script writes them.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum MapVerb {
    Paint {
        hexes: Vec<Hex>,
        terrain: Option<String>,
    },
    Fill {
        hex: Hex,
        terrain: String,
    },
    Draw {
        hexes: Vec<Hex>,
        line: Line,
        #[serde(default)]
        erase: bool,
    },
    NamePlace {
        hex: Hex,
        name: Option<String>,
        note: Option<String>,
    },
    SetMap {
        hex_miles: Option<Miles>,
        picture_x: Option<f64>,
        picture_y: Option<f64>,
        picture_width: Option<f64>,
        paint: Option<i64>,
    },
    SetMapPicture {
        picture: Option<Picture>,
    },
    ImportMap {
        text: String,
        hex_miles: Option<Miles>,
    },
}

impl MapVerb {
    pub(super) const NAMES: &[&str] =
        &["paint", "fill", "draw", "name-place", "set-map", "set-map-picture", "import-map"];

    /// A place is given its label or secrecy by way of its page's entry.
    pub(super) fn marked_command(
        self,
        label: Option<String>,
        secret: Option<bool>,
        history: &History,
    ) -> Result<Command> {
        let named = if let Self::NamePlace { hex, .. } = self { Some(hex) } else { None };
        let command = Command::Map(self.command(history.campaign().map()));
        let Some(hex) = named.filter(|_| label.is_some() || secret.is_some()) else { return Ok(command) };
        let later = preview(command.clone(), history)?.history;
        let Some(page) = later.campaign().world().page(PageKey::Place(hex)) else { return Ok(command) };
        let marking = match page.written {
            Some((entry, _)) => {
                let (label, secret) = (label.or(entry.label.clone()), secret.unwrap_or(entry.secret));
                Command::Amend(entry.id, Draft { label, secret, ..Draft::of(entry) })
            }
            None => Command::page_entry(&page, &later).0.marked(label, secret),
        };
        Ok(Command::Together(None, vec![command, marking]))
    }

    fn command(self, map: &Map) -> MapCommand {
        let old = map.layout;
        match self {
            Self::Paint { hexes, terrain } => MapCommand::Edit(MapEdit::Paint(hexes, terrain)),
            Self::Fill { hex, terrain } => MapCommand::Edit(MapEdit::Fill(hex, terrain)),
            Self::Draw { hexes, line, erase } => MapCommand::Edit(MapEdit::Draw(hexes, line, !erase)),
            Self::NamePlace { hex, name, note } => {
                // A field that is left out is kept; with both left out, the place is rubbed out.
                let kept = map
                    .tiles
                    .get(&hex)
                    .filter(|_| name.is_some() || note.is_some())
                    .cloned()
                    .unwrap_or_default();
                MapCommand::Edit(MapEdit::Label {
                    hex,
                    place: name.unwrap_or(kept.place),
                    note: note.unwrap_or(kept.note),
                })
            }
            Self::SetMap { hex_miles, picture_x, picture_y, picture_width, paint } => {
                MapCommand::Layout(MapLayout {
                    hex_miles: hex_miles.unwrap_or(old.hex_miles),
                    picture_x: picture_x.unwrap_or(old.picture_x),
                    picture_y: picture_y.unwrap_or(old.picture_y),
                    picture_width: picture_width.unwrap_or(old.picture_width),
                    paint: paint.unwrap_or(old.paint),
                })
            }
            Self::SetMapPicture { picture } => MapCommand::Picture(picture),
            Self::ImportMap { text, hex_miles } => MapCommand::Import(text, hex_miles),
        }
    }
}

impl MapCommand {
    pub(super) fn edit(self, history: &History) -> Result<Edit> {
        let (map, rules) = (history.campaign().map(), &history.rules_at(history.now()).travel);
        let (title, change) = match self {
            Self::Edit(mut edit) => {
                match &mut edit {
                    MapEdit::Paint(_, Some(terrain)) | MapEdit::Fill(_, terrain) => {
                        *terrain =
                            if same_name(terrain, WATER) { WATER } else { rules.terrain_name(terrain)? }
                                .to_owned();
                    }
                    MapEdit::Label { place, note, .. } => {
                        check_note("note", note)?;
                        if place.trim().is_empty() { place.clear() } else { tidy_name("name", place)? }
                    }
                    MapEdit::Draw(waypoints, ..) => at_most("hexes", waypoints.len(), 5000)?,
                    MapEdit::Paint(_, None) => {}
                }
                ("Draw on the map", Change::Tiles(map.edited(&edit)))
            }
            Self::Layout(layout) => {
                layout.check()?;
                ("Change the map’s scale", Change::MapLayout(layout))
            }
            Self::Picture(picture) => {
                picture.as_ref().map(Picture::decode).transpose()?;
                ("Change the map’s picture", Change::MapPicture(picture))
            }
            Self::Import(text, hex_miles) => {
                let (tiles, unknown) = read_text_mapper(&text, rules)?;
                let mut edit =
                    Self::Replace(tiles, hex_miles.unwrap_or(map.layout.hex_miles)).edit(history)?;
                if !unknown.is_empty() {
                    edit.cautions
                        .insert(0, format!("Words that mean no terrain here: {}", listed_briefly(unknown)));
                }
                return Ok(edit);
            }
            Self::Replace(mut tiles, hex_miles) => {
                for &hex in map.tiles.keys() {
                    tiles.entry(hex).or_default();
                }
                let replaced = "This takes the place of the map that was there. Undo brings that back.";
                let cautions = Vec::from_iter((!map.tiles.is_empty()).then(|| replaced.to_owned()));
                let changes =
                    vec![Change::Tiles(tiles), Change::MapLayout(MapLayout { hex_miles, ..map.layout })];
                return Ok(Edit { cautions, ..Edit::new("Import a map".to_owned(), changes) });
            }
        };
        Ok(Edit::new(title.to_owned(), vec![change]))
    }
}
