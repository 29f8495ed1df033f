//! Markdown set in strips. Links and pictures print as their text.

use pulldown_cmark::{CowStr, Event, Parser, Tag, TagEnd};

use super::fonts::{Fonts, Ink, Style, Typeface};
use super::setting::{Passage, Strip, WIDTH, side_by_side};

const INDENT: f32 = 16.0;
const DEEPEST: usize = 8;

pub(super) fn set(markdown: &str, fonts: &Fonts) -> Vec<Strip> {
    let mut prose = Prose {
        fonts,
        strips: vec![Strip::gap(4.0).kept()],
        runs: Vec::new(),
        lists: Vec::new(),
        bullet: String::new(),
    };
    let mut styles = Vec::new();
    for event in Parser::new(markdown) {
        let style = styles.last().copied().unwrap_or(Style::PROSE);
        match event {
            Event::Start(tag) => styles.push(prose.open(&tag, style)),
            Event::End(tag) => {
                styles.pop();
                prose.close(tag);
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                prose.runs.push((text, style))
            }
            Event::SoftBreak | Event::HardBreak => prose.runs.push(("\n".into(), style)),
            Event::Rule => {
                prose.strips.extend([Strip::rules(Some(0.0..WIDTH), 0.4, Ink::LINE), Strip::gap(5.0)])
            }
            _ => {}
        }
    }
    prose.strips
}

struct Prose<'a> {
    fonts: &'a Fonts,
    strips: Vec<Strip>,
    /// The paragraph being gathered.
    runs: Vec<(CowStr<'a>, Style)>,
    /// For each open list, its next number if it is numbered.
    lists: Vec<Option<u64>>,
    bullet: String,
}

impl Prose<'_> {
    /// Returns the style of what is inside.
    fn open(&mut self, tag: &Tag<'_>, style: Style) -> Style {
        match tag {
            Tag::Heading { .. } => return Style { ink: style.ink, ..Style::HEADING },
            Tag::Strong => return Style { typeface: Typeface::Strong, ..style },
            Tag::Emphasis | Tag::BlockQuote(_) => return Style { is_slanted: true, ..style },
            Tag::List(first) => {
                self.end_paragraph(false);
                self.lists.push(*first);
            }
            Tag::Item => {
                self.bullet = match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
                    _ => "•".to_owned(),
                }
            }
            _ => {}
        }
        style
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Heading(_) => self.end_paragraph(true),
            TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                self.end_paragraph(false)
            }
            _ => {}
        }
    }

    fn end_paragraph(&mut self, is_heading: bool) {
        if self.runs.is_empty() {
            return;
        }
        let (runs, bullet) = (std::mem::take(&mut self.runs), std::mem::take(&mut self.bullet));
        let indent = self.lists.len().min(DEEPEST) as f32 * INDENT;
        let text = Passage {
            runs: runs.iter().map(|(text, style)| (&**text, *style)).collect(),
            span: indent..WIDTH,
            to_the_right: false,
        };
        let lines =
            side_by_side([Passage::new(&bullet, Style::PROSE, indent - INDENT..WIDTH), text], self.fonts);
        // No line of a paragraph is left alone at the foot or the head of a page.
        let last = lines.len().saturating_sub(1);
        let lines = lines.into_iter().enumerate().map(|(index, line)| Strip {
            stays_with_next: is_heading || index == 0 || index + 1 >= last,
            ..line
        });
        self.strips.extend(lines.chain([Strip { stays_with_next: is_heading, ..Strip::gap(5.0) }]));
    }
}
