//! A document as Markdown.

use itertools::Itertools;
use pulldown_cmark::Event;

use super::document::{Block, Document};
use super::table::Table;
use crate::markdown;
use crate::markdown::escaped;

pub(super) fn write(document: &Document) -> String {
    let head = [format!("# {}", escaped(&document.title)), escaped(&document.subtitle)];
    let parts = head
        .into_iter()
        .chain(document.blocks.iter().map(block))
        .chain([format!("*{}*", escaped(&document.footer))]);
    parts.filter(|part| !part.is_empty()).join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!("## {}", escaped(heading)),
        Block::Prose(text) => for_any_viewer(&markdown::closed(text)),
        Block::Table(rows) => table(rows),
        Block::Picture(_) => String::new(),
        Block::Panels(panels) => {
            let panels = panels.iter().map(|panel| {
                let mut figures = panel
                    .figures
                    .iter()
                    .map(|(name, figure)| format!("- {}: {}", escaped(name), escaped(figure)));
                // A panel without a heading carries on from the one before.
                let heading = if panel.heading.is_empty() {
                    String::new()
                } else {
                    format!("\n## {}\n\n", escaped(&panel.heading))
                };
                heading + &figures.join("\n")
            });
            panels.format("\n").to_string().trim_start().to_owned()
        }
    }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let alignment = (0..table.headings.len())
        .map(|column| if table.holds_figures(column) { "--:" } else { "---" }.to_owned());
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| escaped(&cell.text)).collect());
    [table.headings.iter().map(|heading| escaped(heading)).collect(), alignment.collect()]
        .into_iter()
        .chain(rows)
        .map(line)
        .join("\n")
}

/// The window shows HTML in a note as text and keeps its line breaks, and so must whatever shows the export.
fn for_any_viewer(text: &str) -> String {
    let edits = markdown::parser(text).into_offset_iter().filter_map(|(event, place)| match event {
        Event::Html(_) | Event::InlineHtml(_) => Some((place.clone(), text[place].replace('<', "&lt;"))),
        Event::SoftBreak => Some((place.start..place.start, "  ".to_owned())),
        _ => None,
    });
    markdown::spliced(text, edits)
}
