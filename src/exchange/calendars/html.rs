//! Other tools keep their names and notes as HTML.

use htmd::HtmlToMarkdown;
use htmd::node::Node;

use crate::campaign::facts::check_note;
use crate::refusal::{Refusal, Result};

/// Converting takes some of the stack for each level.
const DEEPEST: usize = 100;

/// A name without its escapes, on one line.
pub(super) fn plain(name: &str) -> String {
    itertools::join(html_escape::decode_html_entities(name).split_whitespace(), " ")
}

pub(super) fn markdown(html: &str) -> Result<String> {
    check_note("text", html)?;
    let converter = HtmlToMarkdown::new();
    let tree = converter.html_to_tree(html).map_err(Refusal::new)?;
    if is_deeper_than(DEEPEST, &tree.root()) {
        return Err(Refusal::new(format!("its HTML is nested too deeply: the limit is {DEEPEST} levels")));
    }
    converter.convert(&tree).map_err(Refusal::new)
}

fn is_deeper_than(levels: usize, node: &Node<'_>) -> bool {
    node.children().iter().any(|child| levels == 0 || is_deeper_than(levels - 1, &child))
}
