use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::healing::{injury_of, resolve_part, still_has};
use super::{
    ANY_ROLL, Affected, Context, Exposure, Fact, Injury, ItemChange, Kind, Payment, Record, forget, links,
};
use crate::calendar::{Moment, Span};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id, InjuryId};
use crate::games::lender;
use crate::refusal::{Refusal, Result, within};
use crate::rules::Feature;
use crate::rules::healing::{DECAYING_PARTS, Remedy, Severity, Status, Treatment};

/// A roll that beats any save: an illness that the caster takes over cannot be resisted.
const SURE_TO_TAKE_HOLD: i64 = 200;

/// A bandage, a herb or a healing spell, applied.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cure {
    pub(crate) who: CreatureId,
    /// A spell is given by name or id, and stored by id.
    pub(crate) with: String,
    /// Whose mana, dose or money it takes.
    pub(crate) by: Option<CreatureId>,
    /// The belonging that is used up. Without one, a herb is bought.
    pub(crate) dose: Option<EntryId>,
    /// With neither of these, it treats whatever needs it most.
    pub(crate) injury: Option<InjuryId>,
    pub(crate) exposure: Option<Id<Exposure>>,
    pub(crate) part: Option<String>,
    /// The total of its dice. Left out, the program rolls.
    pub(crate) roll: Option<i64>,
    /// Left out, the caster's, or else the spell's.
    pub(crate) level: Option<i64>,
    /// In place of the book's duration.
    pub(crate) lasts: Option<Span>,
    /// What a raising leaves behind.
    pub(crate) decay: Option<Severity>,
}

impl Cure {
    pub(crate) fn bandage(who: CreatureId) -> Self {
        Self { who, with: "Bandage".to_owned(), ..Self::default() }
    }
    /// The one wound or illness that it is meant for.
    pub(crate) fn aim(&self) -> Option<EntryId> {
        self.injury.map(Id::entry).or(self.exposure.map(Id::entry))
    }

    pub(crate) fn remedy(&self, campaign: &Campaign) -> Option<&'static Remedy> {
        campaign.remedy(&self.with)
    }

    /// Spells' names repeat, so the one meant is the lowest that the caster knows.
    fn remedy_meant(&self, context: &Context<'_>) -> Result<&'static Remedy> {
        let caster = self.by.and_then(|who| context.history.creature_at(who, context.at));
        let medicine = context.rules().medicine();
        let rank = |remedy: &&Remedy| {
            let is_unknown = caster.is_none_or(|caster| !medicine.knows(remedy, caster));
            remedy.spell.map(|spell| (is_unknown, remedy.self_only, spell.level))
        };
        let meant = medicine.remedies().iter().filter(|remedy| remedy.is_called(&self.with)).min_by_key(rank);
        meant.ok_or_else(|| self.unknown_remedy())
    }

    fn unknown_remedy(&self) -> Refusal {
        Refusal::of("with", format!("no herb or healing spell is called \"{}\"", self.with))
    }

    /// Takes the dose from whoever gives the cure, or else from the patient or the party.
    fn find_dose(&mut self, context: &Context<'_>) {
        let givers = self.by.map_or_else(
            || context.history.helpers_of(self.who, context.at),
            |by| Vec::from_iter(context.history.creature_at(by, context.at)),
        );
        if let Some((giver, dose)) =
            givers.iter().find_map(|giver| Some((giver.id, giver.doses_of(&self.with).first()?.id)))
        {
            (self.by, self.dose) = (Some(giver), Some(dose));
        }
    }
}

impl Context<'_> {
    pub(crate) fn why_in_vain(&self, cure: &Cure) -> Option<String> {
        self.history.creature_at(cure.who, self.at)?.why_in_vain(cure)
    }
}

impl Record for Cure {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        context.campaign.known("who", self.who)?;
        let remedy = self.remedy_meant(context)?;
        self.with.clone_from(&remedy.id);
        match self.injury {
            Some(injury) => resolve_part(&mut self.part, injury_of(self.who, injury, context.campaign)?)?,
            None if self.part.is_some() => {
                return Err(Refusal::of("injury", "say which injury the part is of"));
            }
            None if remedy.treatment == Treatment::Transfer && self.exposure.is_none() => {
                return Err(Refusal::of("injury", "say which injury is moved"));
            }
            None => {}
        }

        let another = context.amended::<Self>().filter(|old| old.with != self.with);
        // The dice of one remedy say nothing of another's.
        self.roll.take_if(|roll| another.is_some_and(|old| old.roll == Some(*roll)));
        self.roll =
            remedy.dice.as_ref().map(|dice| self.roll.unwrap_or_else(|| dice.throw(&mut context.dice()).0));
        within(
            "roll",
            self.roll.unwrap_or(1),
            if remedy.treatment == Treatment::Raise { ANY_ROLL } else { 1..=1000 },
        )?;
        let caster = self.by.and_then(|who| context.history.creature_at(who, context.at));
        self.level = remedy
            .spell
            .map(|spell| self.level.or(caster.map(|caster| caster.level().max(1))).unwrap_or(spell.level));
        within("level", self.level.unwrap_or(1), 1..=1000)?;
        let was_another = another.is_some();
        if was_another || remedy.price.is_none() {
            self.dose = None;
        }
        if self.dose.is_none() && remedy.price.is_some() && (context.is_new() || was_another) {
            self.find_dose(context);
        }
        // Once it is stored, the history counts its effect, and warns if a correction leaves it none.
        if let Some(patient) = context.history.creature_at(self.who, context.at).filter(|_| context.is_new())
        {
            patient.why_in_vain(self).map_or(Ok(()), |reason| Err(Refusal::of("with", reason)))?;
            self.decay = patient.decay_left_by(self);
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        self.remedy(context.campaign).map(drop).ok_or_else(|| self.unknown_remedy())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        campaign.all_known("by", self.by)?;
        campaign.all_known("exposure", self.exposure)?;
        if let Some(injury) = self.injury {
            still_has(self.part.as_deref(), injury_of(self.who, injury, campaign)?)?;
        }
        if let Some(dose) = self.dose {
            campaign.belonging("dose", dose)?;
        }
        within("roll", self.roll.unwrap_or(1), ANY_ROLL)?;
        within("level", self.level.unwrap_or(1), 1..=1000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Healing)
    }

    fn result(&self, _: &Entry, _: &History) -> Option<Value> {
        Some(json!({ "roll": self.roll }))
    }

    fn links(&self) -> Vec<EntryId> {
        [
            links([self.who]),
            links(self.by),
            links(self.injury),
            links(self.exposure),
            Vec::from_iter(self.dose),
        ]
        .concat()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.by, gone);
        self.dose.take_if(|dose| *dose == gone);
    }

    fn follow(&mut self, amended: &Entry) -> Result<()> {
        let Some(injury) = Injury::within(&amended.fact) else { return Ok(()) };
        self.who = injury.who;
        still_has(self.part.as_deref(), injury)
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let Some(remedy) = self.remedy(context.campaign) else { return Vec::new() };
        let giver = self.by.unwrap_or(self.who);
        let cost: Option<Fact> = match (self.dose, remedy.price) {
            (Some(item), _) => {
                Some(ItemChange { who: Some(giver), item, gone: 1, ..ItemChange::default() }.into())
            }
            (None, Some(amount)) => Some(
                Payment { amount, from: Some(giver), note: self.with.clone(), ..Payment::default() }.into(),
            ),
            (None, None) => self
                .by
                .filter(|_| remedy.spell.is_some())
                .and_then(|who| context.rules().medicine().casting(remedy, who, context)),
        };
        let moved = self.by.zip(self.injury).filter(|_| remedy.treatment == Treatment::Transfer);
        let moved = moved
            .and_then(|(who, injury)| Some(Injury { who, ..context.campaign.get(injury).ok()?.clone() }));
        let caught = self.by.zip(self.exposure).filter(|_| remedy.treatment == Treatment::Transfer);
        let caught = caught.and_then(|(who, exposure)| {
            let Exposure { to, penetration, .. } = context.campaign.get(exposure).ok()?.clone();
            Some(Exposure { who, to, penetration, rolls: vec![SURE_TO_TAKE_HOLD], ..Exposure::default() })
        });
        let decay = self.decay.map(|severity| Injury {
            who: self.who,
            name: "Decay".to_owned(),
            severity,
            penalty: severity.decay_penalty(context.rules()),
            parts: DECAYING_PARTS.map(str::to_owned).into(),
            ..Injury::default()
        });
        let days = context.rules().healing.raising_recovery_days;
        let is_the_flower = remedy.treatment == Treatment::Raise && remedy.spell.is_none();
        let recovery = (is_the_flower && days > 0).then(|| super::StatusChange {
            who: self.who,
            status: Status::AfterEffect,
            amount: 0,
            lasts: Some(Span::DAY * days),
            note: "recovering from death".to_owned(),
            ..super::StatusChange::default()
        });
        cost.into_iter()
            .chain(moved.or(decay).map(Fact::from))
            .chain(caught.map(Fact::from))
            .chain(recovery.map(Fact::from))
            .collect()
    }

    fn awaits_dice(&self) -> bool {
        self.roll.is_none()
            && lender()
                .medicine()
                .remedies()
                .iter()
                .any(|remedy| remedy.id == self.with && remedy.dice.is_some())
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let of_injury = self.injury.map(|injury| format!(" ({})", campaign.name(injury))).unwrap_or_default();
        format!(
            "{} is treated with {}{of_injury}",
            campaign.name(self.who),
            self.remedy(campaign).map_or(&*self.with, Remedy::name)
        )
    }
}

impl Campaign {
    pub(crate) fn remedy(&self, id: &str) -> Option<&'static Remedy> {
        self.header().ruleset.medicine().remedies().iter().find(|remedy| remedy.id == id)
    }
}
