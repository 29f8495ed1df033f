//! Parts a note's text into what the players may read once they are shown the page, and what is
//! marked as the GM's in any of the ways that people have.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use crate::exchange::html::{Texts, paragraphs};
use crate::exchange::secrecy::names_a_secret;
use crate::markdown;

pub(super) fn sift(body: &str) -> Texts {
    let (body, comments) = without_comments(body);
    let lines = lines_of(&body);
    let (mut open, mut secrets, mut at) = (Vec::new(), Vec::new(), 0);
    while at < lines.len() {
        match length_of_secret(&lines[at..]) {
            Some(length) => {
                secrets.push(itertools::join(lines[at..at + length].iter().map(|line| line.text), "\n"));
                at += length;
            }
            None => {
                open.push(lines[at].text);
                at += 1;
            }
        }
    }
    Texts {
        open: open.join("\n").trim_start_matches('\n').trim_end().to_owned(),
        secret: paragraphs(secrets.iter().chain(&comments)),
    }
}

/// The stretches of code, in order.
pub(super) fn code_in(text: &str) -> Vec<Range<usize>> {
    let events = markdown::parser(text).into_offset_iter();
    let code = events.filter(|(event, _)| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))));
    code.map(|(_, range)| range).collect()
}

pub(super) fn is_within(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
}

/// The text, and the comments that were in it. One that is left open runs to the end.
fn without_comments(body: &str) -> (String, Vec<String>) {
    let (code, mut text, mut comments, mut done) = (code_in(body), String::new(), Vec::new(), 0);
    for (at, _) in body.match_indices(['%', '<']) {
        let mut marks = [("%%", "%%"), ("<!--", "-->")].into_iter();
        let Some((opening, closing)) = marks.find(|(opening, _)| body[at..].starts_with(opening)) else {
            continue;
        };
        if at < done || is_within(&code, at) {
            continue;
        }
        let rest = &body[at + opening.len()..];
        let (comment, after) = rest.split_once(closing).unwrap_or((rest, ""));
        text.push_str(&body[done..at]);
        comments.push(comment.trim().to_owned());
        done = body.len() - after.len();
    }
    (text + &body[done..], comments)
}

struct Line<'a> {
    text: &'a str,
    /// How many quotes it is within, and what follows their marks.
    depth: usize,
    inner: &'a str,
    /// For the first line of a heading.
    level: Option<usize>,
    is_code: bool,
}

fn lines_of(body: &str) -> Vec<Line<'_>> {
    let code = code_in(body);
    let mut headings = markdown::parser(body)
        .into_offset_iter()
        .filter_map(|(event, range)| match event {
            Event::Start(Tag::Heading { level, .. }) => Some((range.start, level as usize)),
            _ => None,
        })
        .peekable();
    let (mut lines, mut start) = (Vec::new(), 0);
    for text in body.split('\n') {
        let marks = text.len() - text.trim_start_matches(['>', ' ', '\t']).len();
        let inner = text[..marks].rfind('>').map_or(text, |last| &text[last + 1..]);
        let level = headings.next_if(|(at, _)| *at <= start + text.len()).map(|(_, level)| level);
        let is_code = start > 0 && is_within(&code, start - 1) && is_within(&code, start);
        lines.push(Line { text, depth: text[..marks].matches('>').count(), inner, level, is_code });
        start += text.len() + 1;
    }
    lines
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.inner.trim().is_empty()
    }

    fn indent(&self) -> usize {
        self.inner.len() - self.inner.trim_start().len()
    }

    fn is_an_item(&self) -> bool {
        let line = self.inner.trim_start();
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        ["- ", "* ", "+ "].iter().any(|bullet| line.starts_with(bullet))
            || after_number != line && after_number.starts_with(". ")
    }

    /// For `Secret: he is a lich`, `| GM | … |` or a line in bold: whether anything follows the label.
    fn secret_label(&self) -> Option<bool> {
        const MOST_WORDS: usize = 4;
        let line = self.inner.trim().trim_start_matches('|');
        let bold =
            line.split("**").nth(1).filter(|_| line.trim_start_matches(['-', '+', ' ']).starts_with("**"));
        let (label, rest) = line
            .split_once([':', '|'])
            .or_else(|| line.split_once(bold?).map(|(_, rest)| (bold.unwrap_or_default(), rest)))?;
        let words = label.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
        (words <= MOST_WORDS && !label.contains("[[") && names_a_secret(label))
            .then(|| rest.contains(char::is_alphanumeric))
    }
}

/// How many of the lines are a secret that begins with the first.
fn length_of_secret(lines: &[Line<'_>]) -> Option<usize> {
    let (first, rest) = lines.split_first()?;
    let words = first.inner.trim();
    let while_it =
        |holds: &dyn Fn(&Line<'_>) -> bool| Some(1 + rest.iter().take_while(|line| holds(line)).count());
    if first.is_code {
        return None;
    }
    if let Some(level) = first.level.filter(|_| names_a_secret(words)) {
        return while_it(&|line| {
            line.depth >= first.depth
                && line.level.is_none_or(|other| other > level || line.depth > first.depth)
        });
    }
    if words.starts_with("[!") && names_a_secret(words) {
        // A line right below a quote belongs to it, even without its mark.
        let quoted = while_it(&|line| line.depth >= first.depth.max(1))?;
        let hangs_on = |line: &&Line<'_>| {
            !line.is_blank() && line.level.is_none() && !line.inner.trim().starts_with("[!")
        };
        return Some(quoted + lines[quoted..].iter().take_while(hangs_on).count());
    }
    // A creature's figures are never the players' to read.
    if ["```", "~~~"].iter().any(|fence| words.starts_with(fence))
        && (words.contains("statblock") || names_a_secret(words))
    {
        return while_it(&|line| line.is_code);
    }
    if let Some(tag) = hidden_element(words) {
        let closing = format!("</{tag}");
        return Some(
            lines.iter().position(|line| line.text.contains(&closing)).map_or(lines.len(), |last| last + 1),
        );
    }
    match first.secret_label()? {
        _ if words.starts_with('|') && rest.first().is_none_or(|line| !line.inner.contains("--")) => Some(1),
        _ if first.is_an_item() => while_it(&|line| {
            line.indent() > first.indent() || !line.is_an_item() && !line.is_blank() && line.level.is_none()
        }),
        true => while_it(&|line| !line.is_blank() && line.level.is_none()),
        // A label on a line of its own is a heading.
        false => while_it(&|line| line.depth >= first.depth && line.level.is_none()),
    }
}

/// The name of an HTML element such as `<div class="secret">`.
fn hidden_element(line: &str) -> Option<&str> {
    let mut tags = line.split('<').skip(1).filter_map(|rest| rest.split_once('>')?.0.split_once(' '));
    let hides =
        |attributes: &str| names_a_secret(attributes) || attributes.replace(' ', "").contains("display:none");
    tags.find(|(name, attributes)| {
        ["div", "span", "section", "p", "details"].contains(name) && hides(attributes)
    })
    .map(|(name, _)| name)
}
