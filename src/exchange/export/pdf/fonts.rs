//! The window's typefaces and its light theme's inks, for paper. Letters that those typefaces lack
//! are borrowed from the system's.

use std::collections::{BTreeSet, HashMap};

use fontique::{Collection, CollectionOptions, GenericFamily, QueryStatus, SourceCache};
use itertools::Itertools;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use ttf_parser::Face;

static FILES: [&[u8]; 3] = [
    include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../../../assets/fonts/CharisSIL-Regular.ttf"),
];

/// No letter before this one combines with or joins another.
const LATIN_ENDS: char = '\u{250}';
const BUILT_IN: &str = "the fonts are built in";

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

pub(super) struct Fonts {
    /// The built-in ones, and then the borrowed.
    fonts: Vec<Font>,
    faces: [Face<'static>; 3],
    /// For each borrowed letter, its font and its width in ems.
    borrowed: HashMap<char, (usize, f32)>,
    /// In each built-in typeface, the glyph and the width in ems of each letter below [`LATIN_ENDS`].
    latin: [Vec<Option<(u16, f32)>>; 3],
}

pub(in crate::exchange::export) fn built_in_faces() -> [Face<'static>; 3] {
    FILES.map(|file| Face::parse(file, 0).expect(BUILT_IN))
}

fn advance(face: &Face<'_>, letter: char) -> Option<f32> {
    let units = face.glyph_hor_advance(face.glyph_index(letter)?)?;
    Some(f32::from(units) / f32::from(face.units_per_em()))
}

/// Its number in the face, and its width in ems.
fn glyph(face: &Face<'_>, letter: char) -> Option<(u16, f32)> {
    Some((face.glyph_index(letter)?.0, advance(face, letter)?))
}

impl Fonts {
    /// The fonts that `text` needs.
    pub(super) fn for_text(text: &str) -> Self {
        let mut fonts = Self {
            fonts: FILES.iter().map(|&file| Font::new(file.into(), 0).expect(BUILT_IN)).collect(),
            faces: built_in_faces(),
            borrowed: HashMap::new(),
            latin: built_in_faces()
                .map(|face| ('\0'..LATIN_ENDS).map(|letter| glyph(&face, letter)).collect()),
        };
        let mut wanted: BTreeSet<_> = text.chars().filter(|letter| !letter.is_ascii()).collect();
        wanted.retain(|&letter| !letter.is_control() && fonts.lacks(letter));
        if !wanted.is_empty() {
            fonts.borrow_letters(wanted);
        }
        fonts
    }

    /// Asks the system's usual typeface first, and then every other.
    fn borrow_letters(&mut self, mut wanted: BTreeSet<char>) {
        let mut system = Collection::new(CollectionOptions { shared: false, system_fonts: true });
        let mut families: Vec<_> = system.generic_families(GenericFamily::SansSerif).collect();
        let names: Vec<_> = system.family_names().map(str::to_owned).sorted().collect();
        families.extend(names.iter().filter_map(|name| system.family_id(name)));
        let mut cache = SourceCache::default();
        let mut query = system.query(&mut cache);
        query.set_families(families);
        query.matches_with(|found| {
            let Ok(face) = Face::parse(found.blob.as_ref(), found.index) else {
                return QueryStatus::Continue;
            };
            let widths: Vec<_> =
                wanted.iter().filter_map(|&letter| Some((letter, advance(&face, letter)?))).collect();
            if !widths.is_empty()
                && let Some(font) = Font::new(found.blob.as_ref().to_vec().into(), found.index)
            {
                for (letter, width) in widths {
                    wanted.remove(&letter);
                    self.borrowed.insert(letter, (self.fonts.len(), width));
                }
                self.fonts.push(font);
            }
            if wanted.is_empty() { QueryStatus::Stop } else { QueryStatus::Continue }
        });
    }

    fn latin(&self, letter: char, typeface: Typeface) -> Option<(u16, f32)> {
        *self.latin[typeface as usize].get(letter as usize)?
    }

    /// Plain Latin needs no shaping, which would take most of a long document's time.
    pub(super) fn unshaped(&self, text: &str, style: Style) -> Option<Vec<KrillaGlyph>> {
        let glyphs = text.char_indices().map(|(start, letter)| {
            let (number, width) = self.latin(letter, style.typeface).or_else(|| {
                glyph(&self.faces[style.typeface as usize], letter).filter(|_| "’‘“”–−·×…•".contains(letter))
            })?;
            let place = start..start + letter.len_utf8();
            Some(KrillaGlyph::new(GlyphId::new(number.into()), width, 0.0, 0.0, 0.0, place, None))
        });
        glyphs.collect()
    }

    /// The style's own font, unless only another has the letter, and the letter's width in ems.
    fn find(&self, letter: char, typeface: Typeface) -> Option<(usize, f32)> {
        if let Some((_, width)) = self.latin(letter, typeface) {
            return Some((typeface as usize, width));
        }
        let built_in = |index: usize| Some((index, advance(&self.faces[index], letter)?));
        [typeface as usize, 0, 2]
            .into_iter()
            .find_map(built_in)
            .or_else(|| self.borrowed.get(&letter).copied())
    }

    pub(super) fn lacks(&self, letter: char) -> bool {
        self.find(letter, Typeface::Plain).is_none()
    }

    /// Without kerning and joining, which only ever make a line shorter.
    pub(super) fn width(&self, text: &str, style: Style) -> f32 {
        const BOX: f32 = 1.0;
        let ems =
            text.chars().map(|letter| self.find(letter, style.typeface).map_or(BOX, |(_, width)| width));
        ems.sum::<f32>() * style.size
    }

    /// The stretches of a text that one font can print.
    pub(super) fn runs(&self, text: &str, style: Style) -> Vec<(Font, String)> {
        let index = |&letter: &char| self.find(letter, style.typeface).map_or(0, |(index, _)| index);
        let runs = text.chars().chunk_by(index);
        runs.into_iter().map(|(index, letters)| (self.fonts[index].clone(), letters.collect())).collect()
    }
}
