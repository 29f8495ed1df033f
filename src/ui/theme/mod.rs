//! Every colour, size and font in the window. Screens only compose these.

mod palette;

use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, TextStyle, Theme, vec2};
use itertools::Itertools;

use self::palette::{DARK, LIGHT};
pub(crate) use self::palette::{Palette, Tone};

pub(crate) mod space {
    pub(crate) const HAIR: f32 = 2.0;
    pub(crate) const SMALL: f32 = 4.0;
    pub(crate) const ITEM: f32 = 8.0;
    pub(crate) const CARD: f32 = 12.0;
    pub(crate) const PAGE: f32 = 16.0;
    pub(crate) const WIDE: f32 = 32.0;
}

pub(crate) mod size {
    pub(crate) const WINDOW: [f32; 2] = [1440.0, 900.0];
    pub(crate) const SMALLEST_WINDOW: [f32; 2] = [1024.0, 640.0];
    pub(crate) const SIDEBAR: f32 = 176.0;
    pub(crate) const LIST: f32 = 240.0;
    pub(crate) const ASIDE: f32 = 300.0;
    pub(crate) const NOTICE: f32 = 380.0;
    pub(crate) const DIALOG: f32 = 560.0;
    /// The widest that running text gets.
    pub(crate) const PAGE: f32 = 720.0;
    pub(crate) const PLAYERS_WINDOW: [f32; 2] = [1280.0, 720.0];
    pub(crate) const PLAYERS_MINIATURE: [f32; 2] = [64.0, 36.0];
    pub(crate) const CARD: f32 = 232.0;
    pub(crate) const CELL: f32 = 96.0;
    pub(crate) const CONTROL: f32 = 28.0;
    pub(crate) const LINE: f32 = 20.0;
    pub(crate) const LIST_ROW: f32 = 46.0;
    pub(crate) const METER: f32 = 5.0;
    pub(crate) const RADIUS: u8 = 6;
}

pub(crate) mod font {
    use egui::{FontFamily, FontId};

    pub(crate) const SERIF: &str = "serif";
    pub(crate) const STRONG: &str = "strong";
    pub(crate) const ICONS: &str = "icons";

    pub(crate) const BODY: FontId = FontId::proportional(13.5);
    pub(crate) const SMALL: FontId = FontId::proportional(12.0);
    pub(crate) const PAGE: FontId = FontId::proportional(15.0);

    pub(crate) fn line_height(font: &FontId) -> f32 {
        (font.size * 1.48).round()
    }

    fn named(family: &str, size: f32) -> FontId {
        FontId::new(size, FontFamily::Name(family.into()))
    }

    /// A heading of some level, from 1, in a text whose body is `body`.
    pub(crate) fn heading_over(body: &FontId, level: u8) -> FontId {
        named(SERIF, body.size * [1.45, 1.28, 1.14][usize::from(level.clamp(1, 3)) - 1])
    }

    pub(crate) fn code_among(body: &FontId) -> FontId {
        FontId::monospace(body.size - 1.0)
    }

    pub(crate) fn strong_among(body: &FontId) -> FontId {
        named(STRONG, body.size)
    }

    pub(crate) fn banner() -> FontId {
        named(SERIF, 34.0)
    }

    pub(crate) fn heading() -> FontId {
        named(SERIF, 22.0)
    }

    pub(crate) fn title() -> FontId {
        named(SERIF, 17.5)
    }

    /// A name on the map.
    pub(crate) fn place() -> FontId {
        named(SERIF, 14.5)
    }

    pub(crate) fn strong() -> FontId {
        named(STRONG, BODY.size)
    }

    pub(crate) fn section() -> FontId {
        named(STRONG, 11.0)
    }

    pub(crate) fn icon() -> FontId {
        named(ICONS, 14.0)
    }
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            palette.dress(&mut style.visuals);
            style.text_styles = [
                (TextStyle::Body, font::BODY),
                (TextStyle::Button, font::BODY),
                (TextStyle::Small, font::SMALL),
                (TextStyle::Heading, font::heading()),
                (TextStyle::Monospace, FontId::monospace(font::SMALL.size)),
            ]
            .into();
            style.spacing.item_spacing = vec2(space::ITEM, space::SMALL + space::HAIR);
            style.spacing.button_padding = vec2(space::ITEM + space::HAIR, space::SMALL + 1.0);
            style.spacing.interact_size.y = size::LINE;
            style.spacing.menu_margin = space::CARD.into();
            style.spacing.window_margin = space::PAGE.into();
            style.spacing.tooltip_width = size::NOTICE;
            // A scroll bar that hides would hide that there is more to see.
            style.spacing.scroll = egui::style::ScrollStyle {
                dormant_handle_opacity: 0.3,
                active_handle_opacity: 0.4,
                floating_width: space::SMALL,
                floating_allocated_width: space::ITEM + space::HAIR,
                ..egui::style::ScrollStyle::floating()
            };
            style.interaction.selectable_labels = false;
            style.interaction.tooltip_delay = 0.15;
        });
    }
}

/// Only those of Lucide's icons that are used. `assets/fonts/subset-icons` renews it.
const ICON_FONT: &[u8] = include_bytes!("../../../assets/fonts/Lucide-Subset.ttf");

/// A letter that these lack comes from the system's fonts.
fn fonts() -> FontDefinitions {
    const TEXT: &str = "text";
    let embedded: [(FontFamily, &str, &'static [u8]); 5] = [
        (FontFamily::Proportional, TEXT, include_bytes!("../../../assets/fonts/Inter-Regular.otf")),
        (FontFamily::Monospace, "code", epaint_default_fonts::HACK_REGULAR),
        (
            FontFamily::Name(font::STRONG.into()),
            font::STRONG,
            include_bytes!("../../../assets/fonts/Inter-SemiBold.otf"),
        ),
        (
            FontFamily::Name(font::SERIF.into()),
            font::SERIF,
            include_bytes!("../../../assets/fonts/CharisSIL-Regular.ttf"),
        ),
        // Icons have a family of their own, as their code points collide with Inter's.
        (FontFamily::Name(font::ICONS.into()), font::ICONS, ICON_FONT),
    ];
    let mut fonts = FontDefinitions::empty();
    for (family, name, bytes) in embedded {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name, TEXT].into_iter().dedup().map(str::to_owned).collect());
    }
    fonts
}

#[cfg(test)]
mod tests {
    use lucide_icons::Icon;
    use walkdir::WalkDir;

    use super::*;

    #[test]
    fn the_icon_font_has_every_icon_that_the_source_names() {
        let face = ttf_parser::Face::parse(ICON_FONT, 0).unwrap();
        let private_use = '\u{e000}'..='\u{f8ff}';
        let letters = private_use.filter(|&letter| face.glyph_index(letter).is_some());
        let in_the_font =
            letters.map(|letter| format!("{:?}", Icon::try_from(letter).unwrap())).collect_vec();
        let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).into_iter().flatten();
        for source in files.filter_map(|file| std::fs::read_to_string(file.path()).ok()) {
            let words = source.split(|letter: char| !letter.is_alphanumeric() && letter != ':');
            for name in words
                .filter_map(|word| word.strip_prefix("Icon::"))
                .filter(|name| name.starts_with(char::is_uppercase))
            {
                assert!(
                    in_the_font.iter().any(|icon| icon == name),
                    "run assets/fonts/subset-icons for {name}"
                );
            }
        }
    }
}
