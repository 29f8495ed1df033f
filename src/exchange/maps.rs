//! A hex map from Text Mapper or Worldographer.

use std::collections::HashSet;

use super::{Plan, Progress, unread, worldographer};
use crate::campaign::History;
use crate::campaign::facts::{PLACE, Page};
use crate::campaign::map::{Terrains, Tiles, read_text_mapper};
use crate::campaign::world::PageKey;
use crate::daybook::{Command, Draft, MapCommand};
use crate::files;
use crate::refusal::Result;
use crate::rules::travel::Miles;
use crate::words::folded;

pub(super) const LARGEST_FILE: usize = 16 << 20;

#[derive(Clone)]
pub(crate) struct ImportedMap {
    pub(crate) tiles: Tiles,
    /// A place is hidden by giving it a page for the GM only.
    pub(crate) hidden_places: Vec<Page>,
    pub(crate) warnings: Vec<String>,
    /// Neither tool's file has a scale.
    pub(crate) hex_miles: Miles,
}

impl ImportedMap {
    pub(crate) fn of(bytes: &[u8], history: &History, progress: &Progress) -> Result<Self> {
        let (campaign, rules) = (history.campaign(), &history.rules_at(history.now()).travel);
        unread::check_bytes(bytes)?;
        if !worldographer::recognises(bytes) {
            let text = files::text(bytes)?;
            if let Ok(json) = super::json::parse(&text) {
                unread::check_json(&json)?;
            }
            let (tiles, warnings) = read_text_mapper(&text, rules)?;
            return Ok(Self {
                tiles,
                hidden_places: Vec::new(),
                warnings,
                hex_miles: campaign.map().layout.hex_miles,
            });
        }
        let terrains = Terrains(rules);
        let worldographer::Read { mut drawing, hidden_places, warnings } =
            worldographer::read(bytes, &terrains, progress)?;
        let (mut pages, mut names, mut hexes) = (Vec::new(), HashSet::new(), HashSet::new());
        for (hex, title) in hidden_places {
            let known =
                campaign.world().resolve(&title, "").and_then(|found| campaign.world().page(found.page()?));
            let is_here_already =
                known.is_some_and(|page| page.key() == PageKey::Place(hex) && !page.is_known(history.now()));
            let is_free = !drawing.is_named(hex) && names.insert(folded(&title)) && hexes.insert(hex);
            match known.and_then(|page| page.written) {
                None if is_free => {
                    pages.push(Page { title, kind: PLACE.to_owned(), hex: Some(hex), ..Page::default() })
                }
                Some(_) if is_free && is_here_already => drawing.label(hex, &title),
                _ => drawing.note(hex, &title),
            }
        }
        Ok(Self {
            tiles: drawing.finish(terrains.open()),
            hidden_places: pages,
            warnings,
            hex_miles: Miles::whole(8),
        })
    }

    pub(crate) fn plan(&self, history: &History) -> Plan {
        let mut plan =
            Plan::of(Command::Map(MapCommand::Replace(self.tiles.clone(), self.hex_miles)), history);
        let hidden = |page: &Page| Draft { secret: true, ..Draft::new(history.now(), page.clone()) };
        plan.drafts.extend(self.hidden_places.iter().map(hidden));
        plan.warnings.clone_from(&self.warnings);
        plan
    }
}
