//! What Obsidian's plugins run means nothing here, and is dropped with the frame around it.

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Tag};

use crate::markdown::{self, spliced};

/// Stands where a query was, until the lines around it have been looked at. No note holds it.
const GAP: char = '\0';
const LANGUAGES: [&str; 8] =
    ["dataview", "meta-bind", "query", "tasks", "button", "custom-frames", "calendarium", "compressed-json"];
const INLINE: [&str; 6] = ["=", "$=", "INPUT[", "VIEW[", "BUTTON[", "button-"];

pub(super) fn without_queries(body: &str, title: &str) -> String {
    let edits = markdown::parser(body).into_offset_iter().filter_map(|(event, range)| {
        let replacement = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if language.trim() == "leaflet" => {
                pinned_picture(&body[range.clone()])
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                LANGUAGES.iter().any(|known| language.starts_with(known)).then(|| GAP.to_string())?
            }

            Event::Code(code) if code.replace(' ', "") == "=this.file.name" => title.to_owned(),
            Event::Code(code) => INLINE
                .iter()
                .any(|start| code.starts_with(start) && code.len() > 2)
                .then(|| GAP.to_string())?,
            _ => return None,
        };
        let ending = if body[range.clone()].ends_with('\n') { "\n" } else { "" };
        Some((range, replacement + ending))
    });
    let marked = spliced(body, edits);
    if !marked.contains(GAP) {
        return with_tables_mended(&marked);
    }
    let mut kept = Vec::new();
    for (is_quoted, lines) in &marked.lines().chunk_by(|line| line.starts_with('>')) {
        let lines = lines.collect_vec();
        let is_only_a_frame = is_quoted
            && lines.iter().any(|line| line.contains(GAP))
            && !lines.iter().any(|line| says_something(line));
        if !is_only_a_frame {
            kept.extend(
                lines
                    .into_iter()
                    .filter(|line| !line.contains(GAP) || is_a_heading(line) || says_something(line)),
            );
        }
    }
    kept.dedup_by(|line, above| line.trim().is_empty() && above.trim().is_empty());
    with_tables_mended(&kept.join("\n").replace(&format!("\"{GAP}\""), "").replace(GAP, ""))
}

/// Obsidian takes a lone bar as the heading of a table with any number of columns, and CommonMark does not.
/// A table that has lost all its rows goes.
fn with_tables_mended(text: &str) -> String {
    let cells = |line: &str| line.trim_start_matches(['>', ' ']).trim_end().to_owned();
    let lines = text.split('\n').collect_vec();
    let (mut mended, mut place) = (Vec::new(), 0);
    while let Some(&line) = lines.get(place) {
        let below = |by: usize| lines.get(place + by).map(|line| cells(line)).unwrap_or_default();
        let is_a_bare_heading = cells(line) == "|"
            && below(1).contains("---")
            && below(1).chars().all(|mark| "-|: ".contains(mark));
        if !is_a_bare_heading {
            mended.push(line.to_owned());
            place += 1;
            continue;
        }
        if below(2).contains('|') {
            let (quotes, columns) = (
                line.trim_end().trim_end_matches(['|', ' ']),
                below(1).split('|').filter(|cell| cell.contains('-')).count(),
            );
            mended.push(format!("{quotes} {}|", "| ".repeat(columns)));
            mended.push(lines[place + 1].to_owned());
        }
        place += 2;
    }
    mended.join("\n")
}

/// The picture of a `leaflet` map, and the notes that are pinned on it.
fn pinned_picture(block: &str) -> String {
    let links = block.split("[[").skip(1).filter_map(|rest| rest.split_once("]]")).map(|(inside, _)| inside);
    let links = links.filter(|inside| inside.contains(char::is_alphabetic)).unique();
    let shown = links
        .map(|inside| format!("{}[[{inside}]]", if super::pictures::is_a_picture(inside) { "!" } else { "" }))
        .join(" ");
    if shown.is_empty() { GAP.to_string() } else { shown }
}

fn is_a_heading(line: &str) -> bool {
    let line = line.trim_start_matches(['>', ' ']);
    line.starts_with("[!") || line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// A label whose value was a query says nothing, nor does a heading over nothing.
fn says_something(line: &str) -> bool {
    let has_a_link = line.contains("[[");
    let value = match line.trim_start_matches(['>', ' ', '|']).split_once(['|', ':']) {
        Some((_, value)) if value.contains(GAP) => value,
        _ => line,
    };
    has_a_link || !is_a_heading(line) && value.contains(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::with_tables_mended;

    #[test]
    fn a_table_under_a_lone_bar_gets_a_heading_and_an_empty_one_goes() {
        assert_eq!(with_tables_mended("> |\n> ---|---\n> Age | 30"), "> | | |\n> ---|---\n> Age | 30");
        assert_eq!(with_tables_mended("Before\n|\n---|---\n\nAfter"), "Before\n\nAfter");
    }
}
