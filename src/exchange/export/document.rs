//! What a page says, apart from how PDF or Markdown sets it.

use super::Table;
use crate::picture::Picture;

pub(super) struct Document {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) footer: String,
    pub(super) portrait: Option<Picture>,
    pub(super) blocks: Vec<Block>,
}

pub(super) enum Block {
    Heading(String),
    /// Markdown.
    Prose(String),
    /// Side by side.
    Panels(Vec<Panel>),
    Table(Table),
    /// As wide as the page allows. Markdown leaves it out.
    Picture(Picture),
}

/// Named figures under a heading.
pub(super) struct Panel {
    pub(super) heading: String,
    pub(super) figures: Vec<(String, String)>,
}

impl Panel {
    pub(super) fn new(heading: &str, figures: impl IntoIterator<Item = (impl Into<String>, String)>) -> Self {
        Self {
            heading: heading.to_owned(),
            figures: figures.into_iter().map(|(name, figure)| (name.into(), figure)).collect(),
        }
    }
}

impl Block {
    /// Nothing, if there is no text.
    pub(super) fn prose(heading: &str, markdown: &str) -> Vec<Self> {
        match markdown.trim() {
            "" => Vec::new(),
            text => vec![Self::Heading(heading.to_owned()), Self::Prose(text.to_owned())],
        }
    }

    /// Nothing, if there are no rows.
    pub(super) fn table(heading: &str, table: Table) -> Vec<Self> {
        if table.rows.is_empty() {
            Vec::new()
        } else {
            vec![Self::Heading(heading.to_owned()), Self::Table(table)]
        }
    }
}
