//! The window's typefaces and its light theme's inks, for paper.

use itertools::Itertools;
use krilla::text::Font;
use ttf_parser::Face;

static FILES: [&[u8]; 3] = [
    include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../../../assets/fonts/CharisSIL-Regular.ttf"),
];

/// In the order of [`FILES`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Typeface {
    Plain,
    Strong,
    Serif,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ink(pub(super) u8, pub(super) u8, pub(super) u8);

impl Ink {
    const TEXT: Self = Self(0x29, 0x25, 0x1d);
    const MUTED: Self = Self(0x6d, 0x67, 0x57);
    pub(super) const ACCENT: Self = Self(0x96, 0x61, 0x0d);
    pub(super) const LINE: Self = Self(0xd9, 0xd1, 0xbd);
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub(super) typeface: Typeface,
    pub(super) size: f32,
    pub(super) ink: Ink,
    pub(super) is_slanted: bool,
}

impl Style {
    pub(super) const BODY: Self =
        Self { typeface: Typeface::Plain, size: 9.0, ink: Ink::TEXT, is_slanted: false };
    pub(super) const PROSE: Self = Self { size: 10.0, ..Self::BODY };
    pub(super) const FIGURE: Self = Self { typeface: Typeface::Strong, ..Self::BODY };
    pub(super) const CAPTION: Self = Self { size: 8.0, ink: Ink::MUTED, ..Self::BODY };
    pub(super) const SUBTITLE: Self = Self { size: 10.5, ..Self::CAPTION };
    pub(super) const TITLE: Self = Self { typeface: Typeface::Serif, size: 26.0, ..Self::BODY };
    pub(super) const HEADING: Self = Self { size: 13.0, ink: Ink::ACCENT, ..Self::TITLE };

    pub(super) fn line_height(self) -> f32 {
        self.size * if self.typeface == Typeface::Serif { 1.25 } else { 1.5 }
    }
}

pub(super) struct Fonts([(Font, Face<'static>); 3]);

impl Fonts {
    pub(super) fn load() -> Self {
        Self(FILES.map(|file| {
            Font::new(file.into(), 0).zip(Face::parse(file, 0).ok()).expect("the fonts are built in")
        }))
    }

    /// The style's own font, unless only another has the letter.
    fn index_for(&self, letter: char, style: Style) -> usize {
        let own = style.typeface as usize;
        [own, 0, 2].into_iter().find(|&index| self.0[index].1.glyph_index(letter).is_some()).unwrap_or(own)
    }

    pub(super) fn lacks(&self, letter: char) -> bool {
        self.0.iter().all(|(_, face)| face.glyph_index(letter).is_none())
    }

    /// Without kerning, which only ever makes a line a little shorter.
    pub(super) fn width(&self, text: &str, style: Style) -> f32 {
        let advance = |letter| {
            let face = &self.0[self.index_for(letter, style)].1;
            let units = face.glyph_hor_advance(face.glyph_index(letter).unwrap_or_default()).unwrap_or(0);
            f32::from(units) / f32::from(face.units_per_em())
        };
        text.chars().map(advance).sum::<f32>() * style.size
    }

    /// The stretches of a text that one font can print.
    pub(super) fn runs(&self, text: &str, style: Style) -> Vec<(Font, String)> {
        let runs = text.chars().chunk_by(|&letter| self.index_for(letter, style));
        runs.into_iter().map(|(index, letters)| (self.0[index].0.clone(), letters.collect())).collect()
    }
}
