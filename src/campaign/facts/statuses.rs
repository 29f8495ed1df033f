use serde::{Deserialize, Serialize};

use super::{Affected, Context, LONGEST_NAME, Record, links};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{ANY_ROLL, Fact, check_name, trim};
use crate::campaign::{Campaign, CreatureId, EntryId, Id};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::healing::Status;
use crate::words::{Keyword, same_name};

/// A state that no wound carries, such as a stun.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusChange {
    pub(crate) who: CreatureId,
    pub(crate) status: Status,
    /// See [`Status::amount_means`].
    #[serde(default)]
    pub(crate) amount: i64,
    /// Left out, until it is ended. For one who is dying, the time left.
    pub(crate) lasts: Option<Span>,
    #[serde(default)]
    pub(crate) note: String,
    /// It begins so much later.
    pub(crate) after: Option<Span>,
    /// Ending that status ends this one too.
    pub(crate) during: Option<Status>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) bonuses: Vec<Bonus>,
}

/// What a status adds to one figure while it lasts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bonus {
    /// The figure, in the game's word for it.
    pub(crate) to: String,
    pub(crate) amount: i64,
    /// The circumstance that it needs. Such a bonus is offered at the roll, and not added by itself.
    #[serde(default)]
    pub(crate) when: String,
}

impl Bonus {
    /// The amount is a speed in feet, which replaces a lower one.
    pub(crate) const SPEED: &str = "speed";
    pub(crate) const SPEED_TIMES: &str = "speed-times";
}

impl Record for StatusChange {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        self.amount = self.amount.saturating_abs();
        trim(&mut self.note);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        if self.status.is_timed() && self.lasts.is_none() {
            return Err(Refusal::of("lasts", "say how many rounds, like 3r"));
        }
        if self.status == Status::Own && self.note.is_empty() {
            return Err(Refusal::of("note", "give it a name"));
        }
        at_most("bonuses", self.bonuses.len(), 50)?;
        for bonus in &self.bonuses {
            check_name("bonuses", &bonus.to)?;
            within("bonuses", bonus.amount, ANY_ROLL)?;
            at_most("bonuses", bonus.when.chars().count(), LONGEST_NAME)?;
        }

        at_most("note", self.note.chars().count(), LONGEST_NAME)?;
        within("amount", self.amount, self.status.amount_means().is_some().into()..=1000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        if self.status == Status::Own {
            return format!("{}: {}", campaign.name(self.who), self.note);
        }
        let note = if self.note.is_empty() { String::new() } else { format!(" ({})", self.note) };
        format!("{}: {}{note}", campaign.name(self.who), self.status.label().to_lowercase())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusEnd {
    pub(crate) who: CreatureId,
    pub(crate) status: Status,
    /// Only the status of this name, such as one in the GM's own words.
    #[serde(default)]
    pub(crate) word: Option<String>,
    /// Only the status that this entry began.
    #[serde(default)]
    pub(crate) source: Option<Id<StatusChange>>,
}

impl StatusEnd {
    pub(crate) fn of_all(who: CreatureId, status: Status) -> Self {
        Self { who, status, word: None, source: None }
    }

    pub(crate) fn own(who: CreatureId, word: &str) -> Self {
        Self { word: Some(word.to_owned()), ..Self::of_all(who, Status::Own) }
    }

    pub(crate) fn of(id: Id<StatusChange>, change: &StatusChange) -> Self {
        let word = Some(change.note.clone()).filter(|note| !note.is_empty());
        Self { who: change.who, status: change.status, word, source: Some(id) }
    }

    /// Whether it ends a status, given the entry that began that.
    pub(crate) fn ends(&self, status: Status, source: EntryId, campaign: &Campaign) -> bool {
        let change = campaign.get::<StatusChange>(Id::new(source)).ok();
        let is_meant = match (self.source, &self.word) {
            (Some(meant), _) => meant.entry() == source,
            (None, Some(word)) => change.is_some_and(|change| same_name(&change.note, word)),
            (None, None) => true,
        };
        status == self.status && is_meant || change.is_some_and(|change| change.during == Some(self.status))
    }
}

impl Record for StatusEnd {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        campaign.all_known("source", self.source)?;
        self.word.as_deref().map_or(Ok(()), |word| at_most("word", word.chars().count(), LONGEST_NAME))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.who]), links(self.source)].concat()
    }

    /// What a caster kept going ends with the concentration.
    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let caster = context
            .history
            .creature_at(self.who, context.at)
            .filter(|_| self.status == Status::Concentrating);
        let kept_up = caster.into_iter().flat_map(|caster| caster.statuses());
        let kept_up = kept_up.filter(|active| self.ends(active.status, active.source, context.campaign));
        let castings = kept_up.filter_map(|active| context.campaign.entry(active.source).ok()?.came_with);
        let effects = castings.flat_map(|casting| context.campaign.all_about::<StatusChange>(casting));
        effects
            .filter(|(.., effect)| effect.status != Status::Concentrating && effect.after.is_none())
            .map(|(id, _, effect)| Self::of(id, effect).into())
            .collect()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        match &self.word {
            Some(word) => format!("{}: {word} ends", campaign.name(self.who)),
            None => format!("{}: no longer {}", campaign.name(self.who), self.status.label().to_lowercase()),
        }
    }
}

/// A return to life because the game master says so, whatever stands in its way.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Revival {
    pub(crate) who: CreatureId,
}

impl Record for Revival {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is restored to life", campaign.name(self.who))
    }
}
