use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Damage, Fact, Record, StatusChange, Strike, links,
};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::dice::Roll;
use crate::games::darkest::rules::combat::{AttackTable, Breath, Danger, Hazard, Peril, Size};
use crate::refusal::{Refusal, Result, within};
use crate::rules::Explained;
use crate::rules::abilities::Ability;
use crate::rules::healing::Status;
use crate::words::Keyword;

/// Harm from the surroundings. Each hazard reads only its own fields: see [`Danger`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mishap {
    pub(crate) who: CreatureId,
    pub(crate) hazard: Hazard,
    pub(crate) feet: i64,
    pub(crate) jump_check: i64,
    pub(crate) softness: i64,
    pub(crate) bonus: i64,
    pub(crate) aimed: bool,
    pub(crate) deep_breath: bool,
    pub(crate) table: Option<&'static AttackTable>,
    pub(crate) size: Option<Size>,
    pub(crate) damage: i64,
    /// Those left out are rolled with the attack that comes with it.
    pub(crate) roll: Option<i64>,
    pub(crate) critical_rolls: Vec<i64>,
    /// Drowning: the 1d6 and the 2d6 rounds that follow the held breath.
    pub(crate) gasping: Option<i64>,
    pub(crate) unconscious: Option<i64>,
}

impl Mishap {
    pub(crate) fn peril(&self, at: Moment, history: &History) -> Result<Explained<Peril>> {
        let Self {
            hazard, feet, jump_check, softness, bonus, aimed, deep_breath, table, size, damage, ..
        } = *self;
        let victim =
            history.creature_at(self.who, at).ok_or_else(|| Refusal::of("who", "choose a character"))?;
        Danger { hazard, feet, jump_check, softness, bonus, aimed, deep_breath, table, size, damage }
            .peril(victim.build().scores.of(Ability::Con))
    }

    /// Ending the first of these ends them all.
    fn suffocation(&self, breath: Breath) -> Vec<Fact> {
        let rounds = |count: i64| Some(Span::ROUND * count);
        let airless = StatusChange { who: self.who, status: Status::Airless, ..StatusChange::default() };
        let stage = |status, amount, after, lasts| StatusChange {
            status,
            amount,
            after,
            lasts,
            during: Some(Status::Airless),
            ..airless.clone()
        };
        let stages = [
            stage(Status::Penalty, -Breath::GASPING_PENALTY, rounds(breath.held), rounds(breath.gasping)),
            stage(Status::Out, 0, rounds(breath.held + breath.gasping), None),
            stage(Status::Dying, 0, None, rounds(breath.rounds_to_live() - 1)),
        ];
        [airless].into_iter().chain(stages).map(Fact::from).collect()
    }
}

impl Record for Mishap {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        if let Peril::Airless(_) = self.peril(context.at, context.history)?.value {
            let mut dice = context.dice();
            self.gasping.get_or_insert(dice.die(6));
            self.unconscious.get_or_insert(dice.die(6) + dice.die(6));
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("gasping", self.gasping.unwrap_or(1), 1..=6)?;
        within("unconscious", self.unconscious.unwrap_or(2), 2..=12)?;
        within("roll", self.roll.unwrap_or(0), ANY_ROLL)?;
        Strike::check_critical_rolls(&self.critical_rolls)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let (_, at, strike) = history.campaign().all_about::<Strike>(entry.id).next()?;
        Some(strike.report(at, history))
    }

    fn verdict(&self, entry: &Entry, history: &History) -> Option<String> {
        Some(history.account_of(entry).join(" ")).filter(|account| !account.is_empty())
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let (target, roll, critical_rolls) = (self.who, self.roll, self.critical_rolls.clone());
        let strike = Strike { target, roll, critical_rolls, ..Strike::default() };
        match self.peril(context.at, context.history).map(|peril| peril.value) {
            Ok(Peril::Attack { attack, bonus, dodgeable }) => {
                let (table, size, dodge) = (Some(attack.table), attack.size, (!dodgeable).then_some(0));
                vec![Strike { table, size, dodge, bonus: Some(bonus), ..strike }.into()]
            }
            Ok(Peril::Critical(critical)) => {
                vec![
                    Strike { grade: Some(critical.grade), critical_types: vec![critical.kind], ..strike }
                        .into(),
                ]
            }
            Ok(Peril::Damage(hp @ 1..)) => vec![Damage { who: self.who, hp }.into()],
            Ok(Peril::Airless(held)) => self.suffocation(Breath {
                held,
                gasping: self.gasping.unwrap_or_default(),
                unconscious: self.unconscious.unwrap_or_default(),
            }),
            Ok(Peril::Damage(_)) | Err(_) => Vec::new(),
        }
    }

    fn awaits_dice(&self) -> bool {
        true
    }

    fn describe(&self, campaign: &Campaign) -> String {
        match self.hazard {
            Hazard::Fall => format!("{} falls {} ft", campaign.name(self.who), self.feet),
            hazard => format!("{}: {}", campaign.name(self.who), hazard.label().to_lowercase()),
        }
    }
}
