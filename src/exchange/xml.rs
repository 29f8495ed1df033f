//! XML as a run of opening tags, text and closing tags. No entity is ever defined or fetched.

use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::refusal::{Refusal, Result};

/// Names are given without their namespace's prefix.
pub(super) enum Piece<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    /// Empty if there is none.
    pub(super) fn text(self, name: &str) -> String {
        let mut all = self.0.attributes();
        let found = all
            .with_checks(false)
            .map_while(Result::ok)
            .find(|attribute| attribute.key.local_name().as_ref() == name);
        found.map(|attribute| decode_html_entities(&*attribute.value).into_owned()).unwrap_or_default()
    }

    pub(super) fn number<T: std::str::FromStr>(self, name: &str) -> Option<T> {
        self.text(name).trim().parse().ok()
    }

    pub(super) fn is_true(self, name: &str) -> bool {
        matches!(self.text(name).as_str(), "true" | "1")
    }
}

pub(super) fn read(text: &str, mut visit: impl FnMut(Piece<'_>) -> Result<()>) -> Result<()> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(|error| Refusal::new(format!("its XML is damaged: {error}")))? {
            Event::Start(tag) => {
                depth += 1;
                visit(Piece::Open(tag.local_name().as_ref(), Attributes(&tag)))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Piece::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Piece::Text(&text))?,
            Event::CData(text) => visit(Piece::Text(&text))?,
            Event::GeneralRef(name) => visit(Piece::Text(&decode_html_entities(&format!("&{};", &*name))))?,
            Event::Eof if depth > 0 => return Err(Refusal::new("its XML is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
