use serde::{Deserialize, Serialize};

use super::{Affected, Context, Cure, Fact, Record, forget, links};
use crate::calendar::Moment;
use crate::campaign::history::Warning;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::refusal::Result;
use crate::rules::Feature;

/// A charge spent, a potion drunk, a scroll read or written.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemUse {
    pub(crate) who: CreatureId,
    pub(crate) item: EntryId,
    /// Whom its healing spell treats. Left out, its user.
    pub(crate) target: Option<CreatureId>,
    /// A spell is written on a blank scroll.
    #[serde(default)]
    pub(crate) inscribe: bool,
}

impl Record for ItemUse {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        campaign.all_known("target", self.target)?;
        campaign.belonging("item", self.item)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Gear]
    }

    fn review(&self, entry: &Entry, history: &History) -> Vec<Warning> {
        Vec::from_iter(history.review_item_use(entry))
    }

    fn links(&self) -> Vec<EntryId> {
        [vec![self.who.entry(), self.item], links(self.target)].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.target, gone);
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        // A cure that is stored has already left its patient with less to treat.
        let is_stored = context.campaign.all_about::<Cure>(context.id).next().is_some();
        let cure = context
            .campaign
            .magic_items()
            .cure(self, context.campaign)
            .filter(|_| context.rules().uses(Feature::Healing));
        Vec::from_iter(cure.filter(|cure| is_stored || context.why_in_vain(cure).is_none()).map(Fact::from))
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let user = context.history.creature_at(self.who, context.at);
        let disrupted = user.and_then(|user| context.campaign.magic_items().bar_to_use(user));
        let in_vain = context
            .campaign
            .magic_items()
            .cure(self, context.campaign)
            .and_then(|cure| context.why_in_vain(&cure));
        disrupted.into_iter().chain(in_vain).collect()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!(
            "{} {} {}",
            campaign.name(self.who),
            if self.inscribe { "inscribes" } else { "uses" },
            campaign.name(self.item)
        )
    }
}
