//! Setting a document in strips as wide as the page, between any two of which a page may break.

use std::ops::Range;
use std::rc::Rc;

use krilla::geom::Size;
use krilla::image::Image;
use unicode_bidi::ParagraphBidiInfo;

use super::fonts::{Fonts, Ink, Style};
use super::{PORTRAIT, prose};
use crate::exchange::export::document::{Block, Document, Panel};
use crate::exchange::export::table::Table;
use crate::picture::Picture;

pub(super) const WIDTH: f32 = 495.0;
const GUTTER: f32 = 22.0;
const CELL_GAP: f32 = 12.0;
const ROW_PADDING: f32 = 2.5;

#[derive(Clone, Default)]
pub(super) struct Strip {
    pub(super) height: f32,
    pub(super) marks: Vec<Mark>,
    pub(super) stays_with_next: bool,
    /// What goes above it if it begins a page.
    pub(super) headings: Option<Rc<Strip>>,
}

#[derive(Clone)]
pub(super) enum Mark {
    Text { x: f32, baseline: f32, text: String, style: Style, is_right_to_left: bool },
    Rule { span: Range<f32>, y: f32, weight: f32, ink: Ink },
    Picture { image: Image, size: Size },
}

/// Text in a column of the page.
pub(super) struct Passage<'a> {
    pub(super) runs: Vec<(&'a str, Style)>,
    pub(super) span: Range<f32>,
    pub(super) to_the_right: bool,
}

impl Strip {
    pub(super) fn gap(height: f32) -> Self {
        Self { height, ..Self::default() }
    }

    pub(super) fn rules(spans: impl IntoIterator<Item = Range<f32>>, weight: f32, ink: Ink) -> Self {
        let marks = spans.into_iter().map(|span| Mark::Rule { span, y: ROW_PADDING / 2.0, weight, ink });
        Self { height: ROW_PADDING, marks: marks.collect(), ..Self::default() }
    }

    pub(super) fn kept(self) -> Self {
        Self { stays_with_next: true, ..self }
    }
}

impl<'a> Passage<'a> {
    pub(super) fn new(text: &'a str, style: Style, span: Range<f32>) -> Self {
        Self { runs: vec![(text, style)], span, to_the_right: false }
    }

    /// Broken between words, and within one only if it is wider than the column.
    pub(super) fn lines(&self, fonts: &Fonts) -> Vec<Strip> {
        let room = self.span.end - self.span.start + 0.01;
        let (mut lines, mut line, mut filled) = (Vec::new(), Vec::<(String, Style)>::new(), 0.0);
        for &(text, style) in &self.runs {
            let words = text.split_inclusive(char::is_whitespace);
            let pieces = words.flat_map(|word| {
                let is_too_wide = fonts.width(word.trim_end(), style) > room;
                word.split_inclusive(move |_| is_too_wide)
            });
            for piece in pieces {
                if filled + fonts.width(piece.trim_end(), style) > room && filled > 0.0 {
                    lines.push(self.line(std::mem::take(&mut line), fonts));
                    filled = 0.0;
                }
                let printed = piece.replace(char::is_control, " ");
                filled += fonts.width(&printed, style);
                match line.last_mut().filter(|(_, last)| *last == style) {
                    Some((run, _)) => *run += &printed,
                    None => line.push((printed, style)),
                }
                if piece.ends_with('\n') {
                    lines.push(self.line(std::mem::take(&mut line), fonts));
                    filled = 0.0;
                }
            }
        }
        lines.extend((!line.is_empty()).then(|| self.line(line, fonts)));
        lines
    }

    fn line(&self, runs: Vec<(String, Style)>, fonts: &Fonts) -> Strip {
        let height = runs.iter().map(|(_, style)| style.line_height()).fold(0.0, f32::max);
        let width = || runs.iter().map(|(text, style)| fonts.width(text.trim_end(), *style)).sum::<f32>();
        let mut next = if self.to_the_right { self.span.end - width() } else { self.span.start };
        let marks = from_left_to_right(runs).into_iter().map(|(text, style, is_right_to_left)| {
            let x = next;
            next += fonts.width(&text, style);
            Mark::Text { x, baseline: height * 0.74, text, style, is_right_to_left }
        });
        Strip { height, marks: marks.collect(), ..Strip::default() }
    }
}

/// A line's runs in the order that they stand on paper, each with whether it is read from the right.
fn from_left_to_right(runs: Vec<(String, Style)>) -> Vec<(String, Style, bool)> {
    let line: String = runs.iter().map(|(text, _)| text.as_str()).collect();
    let line = line.trim_end();
    let bidi = (!line.is_ascii()).then(|| ParagraphBidiInfo::new(line, None));
    let Some(bidi) = bidi.filter(|bidi| bidi.has_rtl()) else {
        return runs.into_iter().map(|(text, style)| (text, style, false)).collect();
    };
    let (levels, stretches) = bidi.visual_runs(0..line.len());
    let mut ordered = Vec::new();
    for stretch in stretches {
        let (first, is_right_to_left, mut start) = (ordered.len(), levels[stretch.start].is_rtl(), 0);
        for (text, style) in &runs {
            let shared = stretch.start.max(start)..stretch.end.min(start + text.len());
            if !shared.is_empty() {
                ordered.push((line[shared].to_owned(), *style, is_right_to_left));
            }
            start += text.len();
        }
        if is_right_to_left {
            ordered[first..].reverse();
        }
    }
    ordered
}

/// The lines of one row, which stay on one page.
pub(super) fn side_by_side<'a>(passages: impl IntoIterator<Item = Passage<'a>>, fonts: &Fonts) -> Vec<Strip> {
    let mut strips = Vec::<Strip>::new();
    for passage in passages {
        let lines = passage.lines(fonts);
        strips.resize(strips.len().max(lines.len()), Strip::default().kept());
        for (strip, line) in strips.iter_mut().zip(lines) {
            strip.height = strip.height.max(line.height);
            strip.marks.extend(line.marks);
        }
    }
    strips
}

pub(super) fn set(document: &Document, fonts: &Fonts) -> Vec<Strip> {
    let beside_portrait = 0.0..WIDTH - document.portrait.as_ref().map_or(0.0, |_| PORTRAIT + GUTTER);
    let mut strips = Passage::new(&document.title, Style::TITLE, beside_portrait.clone()).lines(fonts);
    strips.extend(Passage::new(&document.subtitle, Style::SUBTITLE, beside_portrait).lines(fonts));
    strips.extend([Strip::gap(5.0), Strip::rules(Some(0.0..WIDTH), 1.2, Ink::ACCENT)]);
    strips.extend(matches!(document.blocks.first(), Some(Block::Prose(_))).then(|| Strip::gap(10.0)));
    strips.extend(document.blocks.iter().flat_map(|block| match block {
        Block::Heading(text) => headings([(text.as_str(), 0.0..WIDTH)], fonts),
        Block::Prose(markdown) => prose::set(markdown, fonts),
        Block::Panels(parts) => panels(parts, fonts),
        Block::Table(rows) => table(rows, fonts),
        Block::Picture(shown) => {
            picture(shown, document.blocks.iter().any(|block| matches!(block, Block::Panels(_))))
        }
    }));
    strips
}

/// It takes less of the page that it shares with figures.
fn picture(picture: &Picture, is_an_inset: bool) -> Vec<Strip> {
    let Ok(pixels) = picture.decode().map(|image| image.into_rgba8()) else { return Vec::new() };
    let ((width, height), tallest) = (pixels.dimensions(), if is_an_inset { 280.0 } else { 640.0 });
    let scale = (WIDTH / width as f32).min(tallest / height as f32);
    let Some(size) = Size::from_wh(width as f32 * scale, height as f32 * scale) else { return Vec::new() };
    let marks = vec![Mark::Picture { image: Image::from_rgba8(pixels.into_raw(), width, height), size }];
    vec![Strip::gap(12.0).kept(), Strip { height: size.height(), marks, ..Strip::default() }]
}

pub(super) fn footer(text: &str, page: usize, pages: usize, fonts: &Fonts) -> Strip {
    let number = if pages > 1 { format!("{page} of {pages}") } else { String::new() };
    let number = Passage { to_the_right: true, ..Passage::new(&number, Style::CAPTION, 0.0..WIDTH) };
    side_by_side([Passage::new(text, Style::CAPTION, 0.0..WIDTH * 0.85), number], fonts).swap_remove(0)
}

fn headings<'a>(parts: impl IntoIterator<Item = (&'a str, Range<f32>)>, fonts: &Fonts) -> Vec<Strip> {
    let lines =
        side_by_side(parts.into_iter().map(|(text, span)| Passage::new(text, Style::HEADING, span)), fonts);
    [vec![Strip::gap(14.0).kept()], lines, vec![Strip::gap(2.0).kept()]].concat()
}

fn panels(panels: &[Panel], fonts: &Fonts) -> Vec<Strip> {
    let pitch = (WIDTH + GUTTER) / panels.len().max(2) as f32;
    let placed = || {
        panels
            .iter()
            .enumerate()
            .map(|(index, panel)| (panel, index as f32 * pitch..(index + 1) as f32 * pitch - GUTTER))
    };
    let mut strips = headings(placed().map(|(panel, span)| (panel.heading.as_str(), span)), fonts);
    for row in 0..panels.iter().map(|panel| panel.figures.len()).max().unwrap_or(0) {
        let filled = || placed().filter_map(|(panel, span)| Some((panel.figures.get(row)?, span)));
        let passages = filled().flat_map(|((name, figure), span)| {
            let divide = span.end - fonts.width(figure, Style::FIGURE).min((pitch - GUTTER) * 0.65);
            let figure =
                Passage { to_the_right: true, ..Passage::new(figure, Style::FIGURE, divide..span.end) };
            [Passage::new(name, Style::BODY, span.start..divide - CELL_GAP / 2.0), figure]
        });
        strips.extend(side_by_side(passages, fonts));
        strips.push(Strip::rules(filled().map(|(_, span)| span), 0.4, Ink::LINE));
    }
    strips
}

fn table(table: &Table, fonts: &Fonts) -> Vec<Strip> {
    let columns = columns(table, fonts);
    let row = |cells: Vec<&str>, style| {
        let passages = cells.into_iter().zip(&columns).map(|(text, (span, to_the_right))| Passage {
            to_the_right: *to_the_right,
            ..Passage::new(text, style, span.clone())
        });
        side_by_side(passages, fonts)
    };
    let mut strips = row(table.headings.iter().map(String::as_str).collect(), Style::CAPTION);
    let headings = strips.first().cloned().map(Rc::new);
    for cells in &table.rows {
        let lines = row(cells.iter().map(|cell| cell.text.as_str()).collect(), Style::BODY);
        let lines = lines.into_iter().chain([Strip::rules(Some(0.0..WIDTH), 0.4, Ink::LINE)]);
        strips.extend(lines.map(|strip| Strip { headings: headings.clone(), ..strip }));
    }
    strips
}

/// Each column's span, and whether it is set to the right. Narrow columns get what they need, and
/// the wide ones share the rest.
fn columns(table: &Table, fonts: &Fonts) -> Vec<(Range<f32>, bool)> {
    let need = |column: usize| {
        let texts = table.rows.iter().map(|row| &row[column].text).chain([&table.headings[column]]);
        texts.map(|text| fonts.width(text, Style::BODY) + CELL_GAP).fold(0.0, f32::max)
    };
    let mut widths: Vec<_> = (0..table.headings.len()).map(need).collect();
    let (mut left, mut narrowest_first) = (WIDTH + CELL_GAP, widths.iter_mut().collect::<Vec<_>>());
    narrowest_first.sort_by(|a, b| b.total_cmp(a));
    while let Some(width) = narrowest_first.pop() {
        *width = width.min(left / (narrowest_first.len() + 1) as f32);
        left -= *width;
    }
    // What is left over goes to the text, so that the figures stand together.
    let texts = (0..widths.len()).filter(|&column| !table.holds_figures(column)).count();
    let (mut start, spare) = (0.0, left / texts.max(1) as f32);
    let spans = widths.into_iter().enumerate().map(|(column, width)| {
        let holds_figures = table.holds_figures(column);
        let span = start..start + width + if holds_figures { 0.0 } else { spare } - CELL_GAP;
        start = span.end + CELL_GAP;
        (span, holds_figures)
    });
    spans.collect()
}
