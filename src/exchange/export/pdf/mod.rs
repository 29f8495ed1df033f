//! A document as PDF: set in strips, which are then dealt onto A4 pages and drawn.

mod fonts;
mod prose;
mod setting;

use std::collections::BTreeSet;

use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Rect, Size, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::TextDirection;

pub(super) use self::fonts::built_in_faces;
use self::fonts::{Fonts, Ink};
use self::setting::{Mark, Strip, WIDTH};
use super::document::Document;
use crate::exchange::Progress;
use crate::picture::Picture;
use crate::refusal::{Refusal, Result};

const PAGE: [f32; 2] = [595.0, 842.0];
const MARGIN: f32 = (PAGE[0] - WIDTH) / 2.0;
const HEIGHT: f32 = PAGE[1] - 2.0 * MARGIN - 12.0;
const PORTRAIT: f32 = 64.0;

/// The file, and a warning if any letter could not be printed.
pub(super) fn write(document: &Document, progress: &Progress) -> Result<(Vec<u8>, Vec<String>)> {
    let fonts = Fonts::for_text(&super::markdown::write(document));
    let strips = setting::set(document, &fonts);
    let pages = paginate(&strips);
    let (mut pdf, mut lacking) = (krilla::Document::new(), BTreeSet::new());
    pdf.set_metadata(Metadata::new().title(document.title.clone()).creator("Dungeon Daybook".to_owned()));
    for (index, strips) in pages.iter().enumerate() {
        progress.count("Setting the pages", index, pages.len());
        let mut page = pdf.start_page_with(PageSettings::from_wh(PAGE[0], PAGE[1]).expect("A4 is a size"));
        let mut pen = Pen { surface: page.surface(), fonts: &fonts, lacking: &mut lacking };
        strips.iter().fold(MARGIN, |top, strip| pen.draw(strip, top));
        pen.draw(&setting::footer(&document.footer, index + 1, pages.len(), &fonts), PAGE[1] - MARGIN);
        document.portrait.iter().filter(|_| index == 0).try_for_each(|portrait| pen.portrait(portrait))?;
    }
    let bytes =
        pdf.finish().map_err(|error| Refusal::new(format!("the PDF could not be made: {error:?}")))?;
    let warning = (!lacking.is_empty()).then(|| {
        format!(
            "No font on this computer has these letters, which print as boxes: {}",
            itertools::join(lacking.iter().take(30), " ")
        )
    });
    Ok((bytes, warning.into_iter().collect()))
}

/// No heading ends a page, and a table that runs on has its headings again.
fn paginate(strips: &[Strip]) -> Vec<Vec<&Strip>> {
    let (mut pages, mut page, mut filled) = (Vec::new(), Vec::<&Strip>::new(), 0.0);
    let height = |strips: &[Strip]| strips.iter().map(|strip| strip.height).sum::<f32>();
    let groups = strips.split_inclusive(|strip| !strip.stays_with_next);
    for group in
        groups.flat_map(|group| group.chunks(if height(group) > HEIGHT / 2.0 { 1 } else { group.len() }))
    {
        if filled + height(group) > HEIGHT && !page.is_empty() {
            let headings = group[0].headings.as_deref();
            pages.push(std::mem::replace(&mut page, headings.into_iter().collect()));
            filled = headings.map_or(0.0, |strip| strip.height);
        }
        page.extend(group);
        filled += height(group);
    }
    pages.push(page);
    pages
}

struct Pen<'a> {
    surface: Surface<'a>,
    fonts: &'a Fonts,
    lacking: &'a mut BTreeSet<char>,
}

impl Pen<'_> {
    /// Returns where the next strip begins.
    fn draw(&mut self, strip: &Strip, top: f32) -> f32 {
        const SLANT: f32 = -0.18;
        for mark in &strip.marks {
            match mark {
                Mark::Text { x, baseline, text, style, is_right_to_left } => {
                    self.set_fill(style.ink);
                    let slant = if style.is_slanted { SLANT } else { 0.0 };
                    self.surface.push_transform(&Transform::from_row(
                        1.0,
                        0.0,
                        slant,
                        1.0,
                        MARGIN + x,
                        top + baseline,
                    ));
                    self.lacking.extend(text.chars().filter(|&letter| self.fonts.lacks(letter)));
                    let mut start = Point::from_xy(0.0, 0.0);
                    let (mut runs, mut direction) =
                        (self.fonts.runs(text, *style), TextDirection::LeftToRight);
                    if *is_right_to_left {
                        runs.reverse();
                        direction = TextDirection::RightToLeft;
                    }
                    for (font, run) in runs {
                        match self.fonts.unshaped(&run, *style).filter(|_| !is_right_to_left) {
                            Some(glyphs) => {
                                self.surface.draw_glyphs(start, &glyphs, font, &run, style.size, false)
                            }
                            None => self.surface.draw_text(start, font, style.size, &run, false, direction),
                        }
                        start.x += self.fonts.width(&run, *style);
                    }
                    self.surface.pop();
                }
                Mark::Picture { image, size } => {
                    self.surface
                        .push_transform(&Transform::from_translate((PAGE[0] - size.width()) / 2.0, top));
                    self.surface.draw_image(image.clone(), *size);
                    self.surface.pop();
                }
                Mark::Rule { span, y, weight, ink } => {
                    let mut path = PathBuilder::new();
                    if let Some(bar) =
                        Rect::from_xywh(MARGIN + span.start, top + y, span.end - span.start, *weight)
                    {
                        path.push_rect(bar);
                    }
                    self.set_fill(*ink);
                    if let Some(path) = path.finish() {
                        self.surface.draw_path(&path);
                    }
                }
            }
        }
        top + strip.height
    }

    fn portrait(&mut self, picture: &Picture) -> Result<()> {
        let pixels = picture.decode()?.into_rgba8();
        let (width, height) = pixels.dimensions();
        let scale = PORTRAIT / width.max(height) as f32;
        let size = Size::from_wh(width as f32 * scale, height as f32 * scale)
            .ok_or_else(|| Refusal::new("the portrait is empty"))?;
        self.surface.push_transform(&Transform::from_translate(
            MARGIN + WIDTH - size.width(),
            MARGIN + 44.0 - size.height(),
        ));
        self.surface.draw_image(Image::from_rgba8(pixels.into_raw(), width, height), size);
        self.surface.pop();
        Ok(())
    }

    fn set_fill(&mut self, Ink(red, green, blue): Ink) {
        self.surface
            .set_fill(Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }));
    }
}
