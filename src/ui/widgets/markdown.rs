//! Notes and recaps. Links and pictures in them are shown as text, and never fetched.

use egui::text::LayoutJob;
use egui::{Label, TextFormat, Ui};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Layouts, Texts};
use crate::ui::theme::{font, size, space};

pub(crate) trait Markdown {
    fn markdown(&mut self, text: &str);
}

impl Markdown for Ui {
    fn markdown(&mut self, text: &str) {
        let palette = self.palette();
        let mut formats = vec![TextFormat {
            line_height: Some(size::LINE),
            ..TextFormat::simple(font::BODY, palette.text)
        }];
        let mut block = Block::default();
        for event in Parser::new_ext(text, Options::ENABLE_STRIKETHROUGH) {
            let mut format = formats.last().cloned().unwrap_or_default();
            match event {
                Event::Start(tag) => {
                    match tag {
                        Tag::Heading { .. } => {
                            (format.font_id, format.line_height) = (font::title(), Some(size::CONTROL))
                        }
                        Tag::Strong => format.font_id = font::strong(),
                        Tag::Emphasis => format.italics = true,
                        Tag::Strikethrough => format.strikethrough = egui::Stroke::new(1.0, palette.text),
                        Tag::BlockQuote(_) | Tag::CodeBlock(_) => format.color = palette.muted,
                        Tag::List(first) => block.open_list(self, first),
                        Tag::Item => block.next_item(),
                        _ => {}
                    }
                    formats.push(format);
                }
                Event::End(tag) => {
                    formats.pop();
                    match tag {
                        TagEnd::List(_) => drop(block.lists.pop()),
                        TagEnd::Paragraph
                        | TagEnd::Heading(_)
                        | TagEnd::Item
                        | TagEnd::CodeBlock
                        | TagEnd::HtmlBlock => block.show(self),
                        _ => {}
                    }
                }
                Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    block.text.append(&text, 0.0, format)
                }
                Event::SoftBreak | Event::HardBreak => block.text.append("\n", 0.0, format),
                Event::Rule => self.rule(),
                _ => {}
            }
        }
    }
}

/// The paragraph being gathered.
#[derive(Default)]
struct Block {
    text: LayoutJob,
    /// For each open list, its next number if it is numbered.
    lists: Vec<Option<u64>>,
    bullet: String,
}

impl Block {
    fn open_list(&mut self, ui: &mut Ui, first: Option<u64>) {
        self.show(ui);
        self.lists.push(first);
    }

    fn next_item(&mut self) {
        self.bullet = match self.lists.last_mut() {
            Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
            _ => "•".to_owned(),
        };
    }

    fn show(&mut self, ui: &mut Ui) {
        let (text, bullet) = (std::mem::take(&mut self.text), std::mem::take(&mut self.bullet));
        if text.is_empty() {
            return;
        }
        ui.horizontal_top(|ui| {
            ui.add_space(self.lists.len().saturating_sub(1).min(6) as f32 * space::PAGE);
            if !bullet.is_empty() {
                ui.muted(bullet);
            }
            ui.add(Label::new(text).wrap().selectable(true));
        });
    }
}
