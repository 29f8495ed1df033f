use serde::{Deserialize, Serialize};

use crate::calendar::Moment;
use crate::campaign::facts::{Affected, Context, Record};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::games::darkest::rules::combat::{Action, Tempo};
use crate::games::kinds::Declared;
use crate::refusal::{Result, within};
use crate::words::Keyword;

/// What a fighter does each round, from this one until it declares something else.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Declaration {
    pub(crate) who: CreatureId,
    pub(crate) action: Action,
    pub(crate) declared: Declared,
    /// Points of attack bonus that go to dodge.
    pub(crate) shift: i64,
    pub(crate) tempo: Tempo,
    /// The one being prepared or cast.
    pub(crate) spell: Option<String>,
}

impl Declaration {
    pub(crate) fn needs_a_spell(&self) -> bool {
        matches!(self.action, Action::PrepareSpell | Action::CastSpell | Action::Concentrate)
    }
}

impl Record for Declaration {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let spell = self.spell.as_deref().filter(|_| self.needs_a_spell());
        let spell = spell.map(|name| context.spell_meant(name, Some(self.who))).transpose()?;
        self.spell = spell.map(|spell| spell.id.clone());
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("shift", self.shift, 0..=1000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        [self.who.entry()].into_iter().chain(self.spell.as_deref().and_then(EntryId::from_tag)).collect()
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let fighter = context.history.creature_at(self.who, context.at);
        let is_aimless = self.action == Action::PrepareSpell && self.spell.is_none();
        let aimless = is_aimless.then(|| "No spell is named, so these rounds prepare none".to_owned());
        fighter.and_then(|fighter| fighter.bar_to(self.action)).into_iter().chain(aimless).collect()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} declares: {}", campaign.name(self.who), self.action.label().to_lowercase())
    }
}
