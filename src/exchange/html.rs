//! Other tools keep their names and notes as HTML.

use htmd::HtmlToMarkdown;
use htmd::element_handler::{Element, Handlers};
use htmd::node::Node;

use crate::campaign::facts::check_note;
use crate::refusal::{Refusal, Result};

/// Converting takes some of the stack for each level.
const DEEPEST: usize = 100;

/// Markdown, parted by who may read it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Texts {
    pub(super) open: String,
    pub(super) secret: String,
}

/// A name without its escapes, on one line.
pub(super) fn plain(name: &str) -> String {
    itertools::join(html_escape::decode_html_entities(name).split_whitespace(), " ")
}

/// Those of `parts` that hold anything, with a blank line between them.
pub(super) fn paragraphs(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let parts = parts.into_iter().map(|part| part.as_ref().trim_matches('\n').to_owned());
    itertools::join(parts.filter(|part| !part.trim().is_empty()), "\n\n")
}

/// Foundry keeps an element of the class `secret` from the players.
pub(super) fn markdown(html: &str) -> Result<Texts> {
    check_note("text", html)?;
    let whole = HtmlToMarkdown::new();
    let tree = whole.html_to_tree(html).map_err(Refusal::new)?;
    let mut secrets = Vec::new();
    gather_secrets(&tree.root(), DEEPEST, &mut secrets)?;
    let tags: Vec<_> = secrets.iter().map(|(tag, _)| tag.as_str()).collect();
    if tags.is_empty() {
        return Ok(Texts { open: whole.convert(&tree).map_err(Refusal::new)?, secret: String::new() });
    }
    let without_secrets =
        HtmlToMarkdown::builder().add_handler(tags, |handlers: &dyn Handlers, element: &Element<'_>| {
            if is_secret(element.node) { None } else { handlers.fallback(element) }
        });
    Ok(Texts {
        open: without_secrets.build().convert(&tree).map_err(Refusal::new)?,
        secret: paragraphs(secrets.iter().map(|(_, text)| text)),
    })
}

fn is_secret(node: &Node<'_>) -> bool {
    let has_class = |wanted: &str| {
        node.attr("class")
            .is_some_and(|all| all.split_whitespace().any(|one| one.eq_ignore_ascii_case(wanted)))
    };
    let is_for_the_gm = node.attr("data-visibility").is_some_and(|who| &*who != "all");
    has_class("secret") && !has_class("revealed") || is_for_the_gm || node.attr("hidden").is_some()
}

/// The tag and the Markdown of each secret element that is not within another.
fn gather_secrets(node: &Node<'_>, levels: usize, found: &mut Vec<(String, String)>) -> Result<()> {
    for child in node.children().iter() {
        if levels == 0 {
            return Err(Refusal::new(format!(
                "its HTML is nested too deeply: the limit is {DEEPEST} levels"
            )));
        }
        let outer = found.len();
        gather_secrets(&child, levels - 1, found)?;
        if let Some(tag) = child.tag_name().filter(|_| is_secret(&child)) {
            found.truncate(outer);
            found.push((tag.to_owned(), htmd::convert(&child).map_err(Refusal::new)?));
        }
    }
    Ok(())
}
