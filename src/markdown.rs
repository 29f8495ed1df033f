//! The one dialect of Markdown: CommonMark with tables, task lists, strikethrough, and links,
//! comments and callouts as Obsidian writes them. A line break in a paragraph is kept.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream};

/// Each text is parsed by itself, so that a fence left open in one cannot swallow the next.
pub(crate) fn parser(text: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_WIKILINKS;
    Parser::new_ext(text, options)
}

/// `[[Folder/Name#Heading|label]]`, `![[map.png|300]]` or `[label](Other%20Note.md)`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Link<'a> {
    /// All of it, in bytes of the text.
    pub(crate) range: Range<usize>,
    /// With any folder and heading.
    pub(crate) target: String,
    pub(crate) label: Option<&'a str>,
    pub(crate) is_embedded: bool,
    /// What stands before the label: in a table it is `\|`.
    bar: &'static str,
}

impl Link<'_> {
    /// The same link to another target.
    pub(crate) fn retargeted(&self, target: &str) -> String {
        let label = self.label.map(|label| format!("{}{label}", self.bar)).unwrap_or_default();
        format!("{}[[{target}{label}]]", if self.is_embedded { "!" } else { "" })
    }
}

/// What a link or picture leads to within the campaign; `None` for a web address.
pub(crate) fn target_of(kind: LinkType, destination: &str) -> Option<String> {
    match kind {
        LinkType::WikiLink { .. } => Some(destination.trim_end_matches('\\').trim().to_owned()),
        LinkType::Inline if !destination.is_empty() && !destination.contains(':') => {
            Some(percent_encoding::percent_decode_str(destination).decode_utf8_lossy().into_owned())
        }
        _ => None,
    }
}

/// The links within the campaign, in order. Code holds none.
pub(crate) fn links(text: &str) -> Vec<Link<'_>> {
    let mut links = Vec::<Link<'_>>::new();
    if !text.contains("[[") && !text.contains("](") {
        return links;
    }
    for (event, range) in parser(text).into_offset_iter() {
        let Event::Start(Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) =
            event
        else {
            continue;
        };
        let is_within_another = links.last().is_some_and(|last| range.start < last.range.end);
        let Some(target) = target_of(link_type, &dest_url).filter(|_| !is_within_another) else { continue };
        let written = &text[range.clone()];
        let label = match link_type {
            LinkType::WikiLink { .. } => {
                written.trim_end_matches(']').split_once('|').map(|(_, label)| label)
            }
            _ => written.split_once('[').and_then(|(_, rest)| rest.rsplit_once("](")).map(|(label, _)| label),
        };
        let bar = if written.contains("\\|") { "\\|" } else { "|" };
        links.push(Link { range, target, label, is_embedded: written.starts_with('!'), bar });
    }
    links
}

/// The text with some links written otherwise.
pub(crate) fn replace_links(text: &str, mut replacement: impl FnMut(&Link<'_>) -> Option<String>) -> String {
    let links = links(text);
    spliced(text, links.iter().filter_map(|link| Some((link.range.clone(), replacement(link)?))))
}

/// The text with any block that it leaves open brought to an end, so that more can follow it.
pub(crate) fn closed(text: &str) -> String {
    let text = text.trim();
    let followed = format!("{text}\n\nx");
    let swallows = |range: &Range<usize>| range.start < text.len() && range.end > text.len() + 2;
    match parser(&followed).into_offset_iter().find(|(_, range)| swallows(range)) {
        Some((Event::Start(Tag::CodeBlock(_)), range)) => {
            let opening = text[range.start..].trim_start();
            let fence: String = opening.chars().take_while(|&mark| opening.starts_with(mark)).collect();
            format!("{text}\n{fence}")
        }
        // Such as a comment without its end. HTML is shown as text anyway.
        Some((Event::Start(Tag::HtmlBlock), range)) => {
            let (before, rest) = text.split_at(range.start);
            format!("{before}{}", escaped(rest))
        }
        _ => text.to_owned(),
    }
}

/// `edits` are in order, and do not overlap.
pub(crate) fn spliced(text: &str, edits: impl Iterator<Item = (Range<usize>, String)>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        result.push_str(&text[done..range.start]);
        result.push_str(&replacement);
        done = range.end;
    }
    result + &text[done..]
}

/// The parts of a link's target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Address<'a> {
    pub(crate) folder: &'a str,
    pub(crate) name: &'a str,
    /// With its `#`.
    pub(crate) heading: &'a str,
}

impl<'a> Address<'a> {
    pub(crate) fn of(target: &'a str) -> Self {
        let (path, heading) = target.split_at(target.find('#').unwrap_or(target.len()));
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        Self { folder, name: file.strip_suffix(".md").unwrap_or(file).trim(), heading }
    }
}

/// Every target that [`links`] finds, and perhaps more, at a small part of the cost.
pub(crate) fn possible_targets(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let bracketed = text.split("[[").skip(1).filter_map(|rest| {
        let (inside, _) = rest.split_once("]]")?;
        let target = inside.split_once('|').map_or(inside, |(target, _)| target);
        Some(Cow::Borrowed(target.trim_start_matches('[').trim_end_matches('\\')))
    });
    let inline = if text.contains("](") { links(text) } else { Vec::new() };
    bracketed.chain(inline.into_iter().map(|link| Cow::Owned(link.target)))
}

/// Whether `[[name]]` would be read as a link to that very name.
pub(crate) fn can_be_linked(name: &str) -> bool {
    !name.contains('|') && !name.contains("[[") && !name.contains("]]") && !name.ends_with(']')
}

/// Where a name stands as whole words, in any letter case, outside links and code.
pub(crate) fn bare_mentions(text: &str, name: &str) -> Vec<Range<usize>> {
    let (lower, name) = (text.to_ascii_lowercase(), name.to_ascii_lowercase());
    let mut found = Vec::new();
    if name.is_empty() || !lower.contains(&name) {
        return found;
    }
    let mut depth = 0;
    for (event, range) in parser(text).into_offset_iter() {
        match event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::CodeBlock(_)) => depth += 1,
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock) => depth -= 1,
            Event::Text(_) if depth == 0 => {
                for (offset, _) in lower[range.clone()].match_indices(&name) {
                    let mention = range.start + offset..range.start + offset + name.len();
                    if !text[..mention.start].ends_with(char::is_alphanumeric)
                        && !text[mention.end..].starts_with(char::is_alphanumeric)
                    {
                        found.push(mention);
                    }
                }
            }
            _ => {}
        }
    }
    found
}

/// The text with each bare mention of a name made a link, spelt as it was.
pub(crate) fn with_mentions_linked(text: &str, name: &str) -> String {
    let mentions = bare_mentions(text, name).into_iter();
    spliced(text, mentions.map(|range| (range.clone(), format!("[[{}]]", &text[range]))))
}

/// Keeps a name from being read as Markdown, or from breaking its line.
pub(crate) fn escaped(text: &str) -> String {
    let letters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    letters.flat_map(|c| "\\`*_[]<>#~&|".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Without what stands between `%%` and `%%`. A comment that is left open runs to the end.
pub(crate) fn without_comments(text: &str) -> String {
    text.split("%%").step_by(2).collect()
}

/// The first words of a text, on one line and without its markup.
pub(crate) fn opening(text: &str, most_letters: usize) -> String {
    let mut words = String::new();
    let mut is_in_a_picture = false;
    for event in
        TextMergeStream::new(parser(&without_comments(&text[..text.floor_char_boundary(most_letters * 8)])))
    {
        match event {
            Event::Start(Tag::Image { .. }) => is_in_a_picture = true,
            Event::End(TagEnd::Image) => is_in_a_picture = false,
            Event::Text(text) if callout_title(&text).is_some() => {}
            Event::Text(text) | Event::Code(text) if !is_in_a_picture => words.push_str(&text),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell)
            | Event::SoftBreak
            | Event::HardBreak => words.push(' '),
            _ => {}
        }
    }
    let words = itertools::join(words.split_whitespace(), " ");
    match words.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

/// The title of a callout, if these words begin one: `[!note]- Title`.
pub(crate) fn callout_title(words: &str) -> Option<String> {
    let (kind, title) = words.strip_prefix("[!")?.split_once(']')?;
    let (title, kind) = (title.trim_start_matches(['-', '+', ' ']), kind.split('|').next().unwrap_or(kind));
    Some(if title.is_empty() {
        kind[..kind.ceil_char_boundary(1)].to_uppercase() + &kind[kind.ceil_char_boundary(1)..]
    } else {
        title.to_owned()
    })
}

/// Whether a tag only gives words a colour, a weight, a size or a place. A reader is not shown it.
pub(crate) fn is_only_styling(tag: &str) -> bool {
    let name = tag.trim_start_matches(['<', '/']).split([' ', '>']).next().unwrap_or_default();
    ["span", "font", "center", "small", "u", "strong", "em", "b", "i"].contains(&name)
}
