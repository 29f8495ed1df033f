//! What Foundry's "Export Data" writes for a roll table, and for an actor of its dnd5e system.

pub(super) mod actor;
pub(super) mod table;

use super::html::{Texts, markdown};
use crate::refusal::Result;

/// Foundry's HTML as Markdown, with its rolls and references in our own notation.
fn texts(html: &str) -> Result<Texts> {
    let is_html = html.contains("</") || html.contains("<br") || html.contains("<p>");
    let Texts { open, secret } = match is_html {
        true => markdown(html)?,
        false => {
            Texts { open: html_escape::decode_html_entities(html.trim()).into_owned(), ..Texts::default() }
        }
    };
    let tidied =
        |text: String| without_references(&without_rolls(&text.replace("\\[", "[").replace("\\]", "]")));
    Ok(Texts { open: tidied(open), secret: tidied(secret) })
}

/// The `{label}` that `text` begins with, if any, and what follows it.
fn label(text: &str) -> (Option<&str>, &str) {
    match text.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some((label, rest)) => (Some(label), rest),
        None => (None, text),
    }
}

/// `[[/r 1d12]]` and `[[1d12]]` become `1d12`.
fn without_rolls(mut text: &str) -> String {
    let mut result = String::new();
    while let Some((before, (inside, after))) =
        text.split_once("[[").and_then(|(before, rest)| Some((before, rest.split_once("]]")?)))
    {
        let (label, after) = label(after);
        let roll = if inside.starts_with('/') {
            inside.split_once(' ').map_or("", |(_, roll)| roll)
        } else {
            inside
        };
        let roll = roll.split('#').next().unwrap_or_default().trim();
        // Dice are only found in a row when they stand without spaces.
        let roll = if super::tables::is_a_die(roll) { roll.replace(' ', "") } else { roll.to_owned() };
        result += before;
        result += &label.filter(|label| label.replace(' ', "") != roll).map_or(roll.clone(), |label| {
            if label.contains(&roll) { label.to_owned() } else { format!("{label} ({roll})") }
        });
        text = after;
    }
    result + text
}

/// `@UUID[Actor.x]{Wolf}` becomes `Wolf`, and one that leads to a table a link that rolls on it.
fn without_references(mut text: &str) -> String {
    let mut result = String::new();
    while let Some(at) = text.find(['@', '&']) {
        let rest = &text[at + 1..];
        let (kind, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
        let near = &rest[..rest.floor_char_boundary(500)];
        let Some((target, _)) =
            near.strip_prefix('[').and_then(|near| near.split_once(']')).filter(|_| !kind.is_empty())
        else {
            result += &text[..=at];
            text = &text[at + 1..];
            continue;
        };
        let (label, after) = label(&rest[target.len() + 2..]);
        let name = label.unwrap_or(target.rsplit(['.', '=']).next().unwrap_or_default());
        result += &text[..at];
        result += &if kind == "RollTable" || target.contains("RollTable") {
            format!("[[{name}]]")
        } else {
            name.to_owned()
        };
        text = after;
    }
    result + text
}
