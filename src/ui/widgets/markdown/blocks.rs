//! A text as a flat list of blocks, each of which knows where in the source it came from.

use egui::{FontId, Stroke, TextFormat};
use pulldown_cmark::{Event, Tag, TagEnd, TextMergeWithOffset};

use crate::markdown;
use crate::ui::theme::{Palette, font};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(in crate::ui::widgets) struct Style {
    pub(in crate::ui::widgets) heading: Option<u8>,
    pub(in crate::ui::widgets) is_strong: bool,
    pub(in crate::ui::widgets) is_slanted: bool,
    pub(in crate::ui::widgets) is_struck: bool,
    pub(in crate::ui::widgets) is_code: bool,
    pub(in crate::ui::widgets) is_faint: bool,
}

impl Style {
    #[must_use]
    pub(in crate::ui::widgets) fn within(mut self, tag: &Tag<'_>) -> Self {
        match tag {
            Tag::Heading { level, .. } => self.heading = Some(*level as u8),
            Tag::Strong | Tag::TableHead => self.is_strong = true,
            Tag::Emphasis => self.is_slanted = true,
            Tag::Strikethrough => self.is_struck = true,
            Tag::CodeBlock(_) => self.is_code = true,
            _ => {}
        }
        self
    }

    pub(in crate::ui::widgets) fn format(self, body: &FontId, palette: &Palette) -> TextFormat {
        let font_id = match self.heading {
            Some(level) => font::heading_over(body, level),
            None if self.is_code => font::code_among(body),
            None if self.is_strong => font::strong_among(body),
            None => body.clone(),
        };
        let color = if self.is_faint { palette.muted } else { palette.text };
        TextFormat {
            line_height: Some(font::line_height(if self.heading.is_some() { &font_id } else { body })),
            italics: self.is_slanted,
            strikethrough: if self.is_struck { Stroke::new(1.0, color) } else { Stroke::NONE },
            ..TextFormat::simple(font_id, color)
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Span {
    pub(super) text: String,
    pub(super) style: Style,
    /// What it leads to within the campaign.
    pub(super) target: Option<String>,
    /// Its first byte in the source.
    pub(super) source: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Body {
    Words(Vec<Span>),
    Rule,
    /// Rows of cells.
    Table(Vec<Vec<Vec<Span>>>),
    /// Shown as its link if that leads to no picture.
    Picture {
        link: Span,
        width: Option<f32>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Marker {
    Bullet,
    Number(u64),
    /// `source` is the byte of its opening bracket.
    Task {
        is_done: bool,
        source: usize,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Block {
    pub(super) body: Body,
    pub(super) marker: Option<Marker>,
    /// How many lists and quotes it is inside.
    pub(super) lists: usize,
    pub(super) quotes: usize,
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    styles: Vec<Style>,
    target: Option<String>,
    /// For each open list, its next number if it is numbered.
    lists: Vec<Option<u64>>,
    quotes: usize,
    marker: Option<Marker>,
    table: Option<Vec<Vec<Vec<Span>>>>,
    is_in_a_comment: bool,
}

pub(super) fn blocks(text: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for (event, range) in TextMergeWithOffset::new(markdown::parser(text).into_offset_iter()) {
        let (style, source) = (reader.styles.last().copied().unwrap_or_default(), range.start);
        match event {
            Event::Start(tag) => {
                reader.styles.push(style.within(&tag));
                reader.open(&tag);
            }
            Event::End(tag) => {
                reader.styles.pop();
                reader.close(tag, source);
            }
            Event::Text(words) if !style.is_code => reader.prose(&words, style, source),
            Event::Text(words) | Event::Code(words) => {
                reader.push(&words, Style { is_code: true, ..style }, source);
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => reader.push("\n", style, source),
            Event::InlineHtml(tag) if markdown::is_only_styling(&tag) => {}
            Event::Html(words) | Event::InlineHtml(words) => reader.push(&words, style, source),
            Event::SoftBreak | Event::HardBreak => reader.push("\n", style, source),
            Event::TaskListMarker(is_done) => reader.marker = Some(Marker::Task { is_done, source }),
            Event::Rule => reader.add(Body::Rule),
            _ => {}
        }
    }
    reader.blocks
}

impl Reader {
    fn open(&mut self, tag: &Tag<'_>) {
        match tag {
            Tag::List(first) => {
                self.end_words();
                self.lists.push(*first);
            }
            Tag::Item => {
                self.marker = Some(match self.lists.last_mut() {
                    Some(Some(number)) => Marker::Number(std::mem::replace(number, *number + 1)),
                    _ => Marker::Bullet,
                });
            }
            Tag::BlockQuote(_) => {
                self.end_words();
                self.quotes += 1;
            }
            Tag::Table(_) => {
                self.end_words();
                self.table = Some(Vec::new());
            }
            Tag::TableHead | Tag::TableRow => self.table.get_or_insert_default().push(Vec::new()),
            Tag::Link { link_type, dest_url, .. } => self.target = markdown::target_of(*link_type, dest_url),
            Tag::Image { link_type, dest_url, .. } => {
                self.target = markdown::target_of(*link_type, dest_url);
                if self.target.is_some() && self.table.is_none() && !self.spans.is_empty() {
                    self.end_words();
                }
            }
            Tag::Heading { .. } | Tag::CodeBlock(_) if !self.spans.is_empty() => self.end_words(),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, source: usize) {
        match tag {
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::Link => self.target = None,
            TagEnd::Image => {
                if let Some(target) = self.target.take().filter(|_| self.table.is_none()) {
                    let label: String = self.spans.drain(..).map(|span| span.text).collect();
                    let width = label.split('x').next().and_then(|width| width.trim().parse::<u16>().ok());
                    let link =
                        Span { text: target.clone(), style: Style::default(), target: Some(target), source };
                    self.add(Body::Picture { link, width: width.map(f32::from) });
                }
            }
            TagEnd::TableCell => {
                if let Some(row) = self.table.as_mut().and_then(|rows| rows.last_mut()) {
                    row.push(std::mem::take(&mut self.spans));
                }
            }
            TagEnd::Table => {
                let mut rows = self.table.take().unwrap_or_default();
                rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
                self.add(Body::Table(rows));
            }
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                self.end_words();
            }
            _ => {}
        }
    }

    /// Words that may begin a callout, or hold the marks of a comment.
    fn prose(&mut self, words: &str, style: Style, mut source: usize) {
        if let Some(title) =
            markdown::callout_title(words).filter(|_| self.quotes > 0 && self.spans.is_empty())
        {
            return self.push(&title, Style { is_strong: true, ..style }, source);
        }
        for (index, part) in words.split("%%").enumerate() {
            self.is_in_a_comment ^= index > 0;
            self.push(part, style, source);
            source += part.len() + "%%".len();
        }
    }

    fn push(&mut self, text: &str, mut style: Style, source: usize) {
        if self.is_in_a_comment {
            (style.is_faint, style.is_slanted) = (true, true);
        }
        if !text.is_empty() && (text != "\n" || !self.spans.is_empty()) {
            self.spans.push(Span { text: text.to_owned(), style, target: self.target.clone(), source });
        }
    }

    fn end_words(&mut self) {
        if let Some(last) = self.spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        if !self.spans.is_empty() || self.marker.is_some() {
            let spans = std::mem::take(&mut self.spans);
            self.add(Body::Words(spans));
        }
    }

    fn add(&mut self, body: Body) {
        self.blocks.push(Block {
            body,
            marker: self.marker.take(),
            lists: self.lists.len(),
            quotes: self.quotes,
        });
    }
}
