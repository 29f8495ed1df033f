use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Gate, LARGEST_FIGURE, Record, check_note, links, tidy_name};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::refusal::{Refusal, Result, within};

/// An evening of play, dated at the game moment on which it ended.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Session {
    pub(crate) title: String,
    /// The real date.
    pub(crate) played: Option<NaiveDate>,
    #[serde(default)]
    pub(crate) notes: String,
    /// Everyone who was present, and what each earned.
    #[serde(default)]
    pub(crate) xp: BTreeMap<CreatureId, i64>,
}

impl Record for Session {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        tidy_name("title", &mut self.title)?;
        check_note("notes", &self.notes)?;
        gate.all_known("xp", self.xp.keys().copied())?;
        self.xp.values().try_for_each(|&points| within("xp", points, -LARGEST_FIGURE..=LARGEST_FIGURE))
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.xp.keys().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        self.xp.retain(|who, _| who.entry() != gone);
    }

    fn name(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("Session: {}", self.title)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelUp {
    pub(crate) who: CreatureId,
}

impl Record for LevelUp {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        let creature = gate.known("who", self.who)?;
        let taken =
            gate.campaign().all_about::<Self>(self.who).filter(|(id, ..)| id.entry() != gate.id).count()
                as i64;
        let top = gate.rules().experience.top_level();
        if creature.level + taken >= top {
            return Err(Refusal::of(
                "who",
                format!("{} is already level {top}, where the tables end", creature.name),
            ));
        }
        Ok(())
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} takes a level", campaign.name(self.who))
    }
}
