//! A page's text, as large as fits.

use egui::text::LayoutJob;
use egui::{FontFamily, FontId, Label, Rect, ScrollArea, TextFormat, UiBuilder};
use pulldown_cmark::{Event, Tag, TagEnd, TextMergeStream};

use super::board::{plain, serif};
use crate::markdown;
use crate::ui::prelude::*;
use crate::ui::theme::{Palette, font};

/// Of the window's ordinary letters. A text that does not fit even in the last one scrolls.
const SIZES: [f32; 4] = [1.25, 1.0, 0.85, 0.7];

pub(super) fn show(ui: &mut Ui, room: Rect, text: &str, unit: f32) {
    if !room.is_positive() {
        return;
    }
    let set = |size: f32| {
        let mut job = job(text, size * unit, ui.palette());
        job.wrap.max_width = room.width() - 0.5 * unit;
        ui.painter().layout_job(job)
    };
    let fitting = SIZES.into_iter().map(set).find(|galley| galley.size().y <= room.height());
    let galley = fitting.unwrap_or_else(|| set(SIZES[SIZES.len() - 1]));
    let mut column = ui.new_child(UiBuilder::new().max_rect(room));
    ScrollArea::vertical()
        .id_salt("page")
        .min_scrolled_height(0.0)
        .show(&mut column, |ui| ui.add(Label::new(galley)));
}

fn job(text: &str, size: f32, palette: &Palette) -> LayoutJob {
    let body = TextFormat {
        line_height: Some((1.4 * size).round()),
        ..TextFormat::simple(plain(size), palette.text)
    };
    let gap = TextFormat { line_height: Some((0.5 * size).round()), ..body.clone() };
    let (mut job, mut formats, mut events) =
        (LayoutJob::default(), Vec::new(), TextMergeStream::new(markdown::parser(text)));
    while let Some(event) = events.next() {
        let mut format = formats.last().unwrap_or(&body).clone();
        match event {
            Event::Start(Tag::Image { .. }) => drop(events.find(|event| *event == Event::End(TagEnd::Image))),
            Event::Start(tag) => {
                match tag {
                    Tag::Heading { .. } => {
                        end_line(&mut job, &body);
                        (format.font_id, format.color) = (serif(1.15 * size), palette.accent);
                    }
                    Tag::Strong | Tag::TableHead => {
                        format.font_id =
                            FontId { family: FontFamily::Name(font::STRONG.into()), ..plain(size) };
                    }
                    Tag::Emphasis | Tag::BlockQuote(_) => format.italics = true,
                    Tag::Strikethrough => format.strikethrough = palette.outline(Tone::Plain),
                    Tag::TableCell if !job.is_empty() && !job.text.ends_with('\n') => {
                        job.append("  ·  ", 0.0, TextFormat { color: palette.muted, ..body.clone() });
                    }
                    Tag::Item => {
                        end_line(&mut job, &body);
                        job.append("•  ", 0.0, format.clone());
                    }
                    _ => {}
                }
                formats.push(format);
            }
            Event::End(tag) => {
                formats.pop();
                match tag {
                    TagEnd::TableHead | TagEnd::TableRow => end_line(&mut job, &body),
                    _ if formats.is_empty() && !job.is_empty() => {
                        end_line(&mut job, &body);
                        job.append(" \n", 0.0, gap.clone());
                    }
                    TagEnd::Paragraph | TagEnd::Heading(_) => end_line(&mut job, &body),
                    _ => {}
                }
            }
            Event::Text(words) if let Some(title) = markdown::callout_title(&words) => {
                job.append(&title, 0.0, format)
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => end_line(&mut job, &body),
            Event::InlineHtml(tag) if markdown::is_only_styling(&tag) => {}
            Event::Text(words) | Event::Code(words) | Event::Html(words) | Event::InlineHtml(words) => {
                job.append(&words, 0.0, format);
            }
            Event::TaskListMarker(true) => job.append("✔ ", 0.0, format),
            Event::SoftBreak | Event::HardBreak => end_line(&mut job, &body),
            _ => {}
        }
    }
    job
}

fn end_line(job: &mut LayoutJob, format: &TextFormat) {
    if !job.is_empty() && !job.text.ends_with('\n') {
        job.append("\n", 0.0, format.clone());
    }
}
