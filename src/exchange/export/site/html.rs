//! Texts and documents as HTML. All that a user typed is escaped, and no tag of theirs is passed on.

use std::collections::HashMap;

use base64::Engine;
pub(super) use html_escape::encode_quoted_attribute as text;
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::campaign::Campaign;
use crate::campaign::facts::PagePicture;
use crate::campaign::world::{Linked, PageView, World};
use crate::exchange::export::document::Block;
use crate::exchange::export::table::Table;
use crate::markdown::{self, Address};
use crate::picture::Picture;
use crate::words::same_name;

/// In pixels, which keeps the file small enough to send.
const LONGEST_PICTURE_SIDE: u32 = 2000;

pub(super) struct Html<'a> {
    campaign: &'a Campaign,
    /// What is on the page, each with its number there.
    anchors: HashMap<Linked, usize>,
}

impl<'a> Html<'a> {
    pub(super) fn new(campaign: &'a Campaign, shown: impl Iterator<Item = Linked>) -> Self {
        Self { campaign, anchors: shown.zip(1..).collect() }
    }

    fn world(&self) -> World<'a> {
        self.campaign.world()
    }

    /// `contents` is HTML.
    pub(super) fn article(&self, thing: Linked, title: &str, about: &str, contents: &str) -> String {
        let (id, title, about) = (self.anchors.get(&thing).unwrap_or(&0), text(title), text(about));
        format!(
            "<article id=\"p{id}\">\n<h3>{title}</h3><p class=\"about\">{about}</p>\n{contents}</article>\n"
        )
    }

    /// Plain text, if the thing is not on the page.
    pub(super) fn link(&self, thing: Linked, label: &str) -> String {
        match self.anchors.get(&thing) {
            Some(id) => format!("<a href=\"#p{id}\">{}</a>", text(label)),
            None => text(label).into_owned(),
        }
    }

    /// With those of its pictures that the text does not show itself.
    pub(super) fn page_text(&self, page: &PageView<'_>) -> String {
        let links = markdown::links(page.text());
        let is_shown = |name: &str| {
            links.iter().any(|link| link.is_embedded && same_name(Address::of(&link.target).name, name))
        };
        let others = page.pictures().filter(|(.., kept)| !is_shown(&kept.name));
        let others: String = others.map(|(.., kept)| picture(&kept.picture, &kept.name)).collect();
        self.prose(page.text(), page.folder()) + &others
    }

    pub(super) fn prose(&self, markdown: &str, folder: &str) -> String {
        // For each open tag, what closes it.
        let (mut html, mut closers) = (String::new(), Vec::new());
        let mut events = markdown::parser(markdown);
        while let Some(event) = events.next() {
            match event {
                Event::Start(Tag::Image { link_type, dest_url, .. })
                    if let Some(kept) =
                        self.kept_picture(markdown::target_of(link_type, &dest_url), folder) =>
                {
                    html += &picture(&kept.picture, &kept.name);
                    events.find(|event| matches!(event, Event::End(TagEnd::Image)));
                }
                Event::Start(tag) => {
                    let (opener, closer) = self.tags(&tag, folder);
                    html += &opener;
                    closers.push(closer);
                }
                Event::End(_) => html += closers.pop().unwrap_or_default(),
                Event::Code(code) => html += &format!("<code>{}</code>", text(&code)),
                Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => html += &text(&words),
                Event::SoftBreak | Event::HardBreak => html += "<br>\n",
                Event::Rule => html += "<hr>\n",
                Event::TaskListMarker(is_done) => html += if is_done { "☑ " } else { "☐ " },
                _ => {}
            }
        }
        html
    }

    fn kept_picture(&self, target: Option<String>, folder: &str) -> Option<&'a PagePicture> {
        let Linked::Entry(id) = self.world().resolve(&target?, folder)? else { return None };
        self.campaign.entry(id).ok()?.as_kind().map(|(.., kept)| kept)
    }

    fn tags(&self, tag: &Tag<'_>, folder: &str) -> (String, &'static str) {
        let (opener, closer) = match tag {
            Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. } => {
                let thing = markdown::target_of(*link_type, dest_url)
                    .and_then(|to| self.world().resolve(&to, folder));
                let is_on_the_web = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                return match thing.and_then(|thing| self.anchors.get(&thing)) {
                    Some(id) => (format!("<a href=\"#p{id}\">"), "</a>"),
                    None if is_on_the_web => {
                        (format!("<a rel=\"noreferrer\" href=\"{}\">", text(dest_url)), "</a>")
                    }
                    None => (String::new(), ""),
                };
            }
            Tag::List(Some(first)) => return (format!("<ol start=\"{first}\">\n"), "</ol>\n"),
            Tag::List(None) => ("<ul>\n", "</ul>\n"),
            Tag::Item => ("<li>", "</li>\n"),
            Tag::Paragraph | Tag::HtmlBlock => ("<p>", "</p>\n"),
            Tag::Heading { .. } => ("<h4>", "</h4>\n"),
            Tag::BlockQuote(_) => ("<blockquote>\n", "</blockquote>\n"),
            Tag::CodeBlock(_) => ("<pre>", "</pre>\n"),
            Tag::Table(_) => ("<div class=\"wide\"><table>\n", "</table></div>\n"),
            Tag::TableHead => ("<thead><tr>", "</tr></thead>\n"),
            Tag::TableRow => ("<tr>", "</tr>\n"),
            Tag::TableCell => ("<td>", "</td>"),
            Tag::Emphasis => ("<em>", "</em>"),
            Tag::Strong => ("<strong>", "</strong>"),
            Tag::Strikethrough => ("<s>", "</s>"),
            _ => ("", ""),
        };
        (opener.to_owned(), closer)
    }

    pub(super) fn blocks(&self, blocks: &[Block]) -> String {
        let block = |block: &Block| match block {
            Block::Heading(heading) => format!("<h4>{}</h4>\n", text(heading)),
            Block::Prose(markdown) => self.prose(markdown, ""),
            Block::Table(rows) => table(rows),
            Block::Picture(shown) => picture(shown, ""),
            Block::Panels(panels) => {
                let panels = panels.iter().filter(|panel| !panel.figures.is_empty()).map(|panel| {
                    let figures = panel.figures.iter();
                    let figures = figures
                        .map(|(name, figure)| format!("<dt>{}</dt><dd>{}</dd>", text(name), text(figure)));
                    format!(
                        "<div><h4>{}</h4><dl>{}</dl></div>\n",
                        text(&panel.heading),
                        figures.collect::<String>()
                    )
                });
                format!("<div class=\"panels\">\n{}</div>\n", panels.collect::<String>())
            }
        };
        blocks.iter().map(block).collect()
    }
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<&String>| {
        let cells = cells.into_iter().enumerate().map(|(column, cell)| {
            let class = if table.holds_figures(column) { " class=\"figure\"" } else { "" };
            format!("<td{class}>{}</td>", text(cell))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let rows: String =
        table.rows.iter().map(|cells| row(cells.iter().map(|cell| &cell.text).collect())).collect();
    format!(
        "<div class=\"wide\"><table>\n<thead>{}</thead>\n{rows}</table></div>\n",
        row(table.headings.iter().collect())
    )
}

/// Nothing, if it cannot be read.
pub(super) fn picture(picture: &Picture, name: &str) -> String {
    let Ok(picture) = picture.shrunk(LONGEST_PICTURE_SIDE) else { return String::new() };
    let Ok(format) = image::guess_format(&picture.0) else { return String::new() };
    let bytes = base64::engine::general_purpose::STANDARD.encode(&picture.0);
    format!("<img alt=\"{}\" src=\"data:{};base64,{bytes}\">", text(name), format.to_mime_type())
}
