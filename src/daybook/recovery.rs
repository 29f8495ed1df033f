//! Ways of getting patients fit, each tried out on a copy of the campaign.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Command, Draft, preview};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{CareChange, Cure};
use crate::campaign::history::{CreatureAt, Prospect, Supply};
use crate::campaign::{CreatureId, History};
use crate::money::Money;
use crate::rules::healing::{Care, Complaint, Remedy, Treatment};

pub(crate) struct RecoveryPlan {
    pub(crate) name: &'static str,
    /// What adopting it records; nothing, if things stand so already.
    pub(crate) drafts: Vec<Draft>,
    /// When each patient is fit, in the order that they were given.
    pub(crate) fit: Vec<Prospect>,
    pub(crate) price: Money,
    pub(crate) mana: i64,
    /// The remedies that it uses.
    pub(crate) cures: Vec<&'static str>,
    pub(crate) warnings: Vec<String>,
}

/// Travelling on and bed rest; and then herbs and spells, where there are any that help.
pub(crate) fn recovery_plans(
    patients: &[CreatureId],
    at: Moment,
    history: &Arc<History>,
) -> Vec<RecoveryPlan> {
    let cared = |care, with_cures: bool| -> Vec<_> {
        let patients = patients.iter().filter_map(|&who| history.creature_at(who, at));
        // Cures are no reason to stop a journey.
        let changed =
            patients.filter(|patient| patient.care() != care && !(with_cures && patient.trip().is_some()));
        changed.map(|patient| Draft::new(at, CareChange { who: patient.id, care, injury: None })).collect()
    };
    let tried = |drafts: &[Draft]| preview(Command::RecordAll(drafts.to_vec()), history).ok();
    let plan = |name, drafts: Vec<Draft>, cures: Dispensary| {
        let drafts = [drafts, cures.drafts].concat();
        let outcome = tried(&drafts)?;
        let fit = patients
            .iter()
            .map(|&who| Some(outcome.history.creature_at(who, at)?.prospect()))
            .collect::<Option<_>>()?;
        Some(RecoveryPlan {
            name,
            drafts,
            fit,
            price: cures.price,
            mana: cures.mana,
            cures: cures.names,
            warnings: outcome.warnings,
        })
    };
    let resting = cared(Care::BedRest, true);
    let rested = tried(&resting).map_or_else(|| history.clone(), |outcome| outcome.history);
    let with = |name, uses_spells| {
        let mut cures = Dispensary::default();
        for patient in patients.iter().filter_map(|&who| rested.creature_at(who, at)) {
            cures.treat(patient, uses_spells, &rested);
        }
        (!cures.drafts.is_empty()).then(|| plan(name, resting.clone(), cures))?
    };
    let plans = [
        plan("Travelling on", cared(Care::Treated, false), Dispensary::default()),
        plan("Bed rest", cared(Care::BedRest, false), Dispensary::default()),
        with("Herbs and rest", false),
        with("Spells and rest", true),
    ];
    plans.into_iter().flatten().collect()
}

/// Hands out cures, keeping count of the doses and the mana that earlier ones took.
#[derive(Default)]
struct Dispensary {
    drafts: Vec<Draft>,
    names: Vec<&'static str>,
    price: Money,
    mana: i64,
    doses_used: HashMap<&'static str, i64>,
    mana_used: HashMap<(CreatureId, Moment), i64>,
}

impl Dispensary {
    /// Gives each part of each wound the readiest cure that beats waiting.
    fn treat(&mut self, patient: CreatureAt<'_>, uses_spells: bool, history: &History) {
        for wound in patient.wounds() {
            let (injury, remedies) = (wound.injury(), patient.remedies(Some(wound.id().entry())));
            for part in wound.treatable_parts(patient.at) {
                let complaint = Complaint::Part(injury.anatomy(part), injury.severity);
                let cure = Cure {
                    who: patient.id,
                    injury: Some(wound.id()),
                    part: injury.parts.get(part).cloned(),
                    ..Cure::default()
                };
                for &(remedy, supply) in &remedies {
                    let is_plain = !matches!(
                        remedy.treatment,
                        Treatment::Transfer | Treatment::Renew | Treatment::ByHand
                    ) && remedy.dice.is_none();
                    let is_suitable =
                        is_plain && remedy.spell.is_some() == uses_spells && remedy.helps(&complaint);
                    let when =
                        is_suitable.then(|| self.first_chance(remedy, supply, patient.at, history)).flatten();
                    if let Some(when) =
                        when.filter(|&when| wound.is_open_at(when + remedy.delay(None, patient.rules())))
                    {
                        self.give(remedy, supply, cure, when, history);
                        break;
                    }
                }
            }
        }
    }

    /// Now, or for a spell the first sunrise that brings the mana.
    fn first_chance(
        &self,
        remedy: &Remedy,
        supply: Supply,
        now: Moment,
        history: &History,
    ) -> Option<Moment> {
        const MOST_DAYS: i64 = 30;
        let Some(spell) = remedy.spell else { return Some(now) };
        let (caster, sunrise) = (supply.giver()?, history.rules_at(now).day.sunrise);
        let sunrises =
            (0..MOST_DAYS).map(|days| ((now + Span::SECOND).first_day_reaching(sunrise) + days).at(sunrise));
        [now].into_iter().chain(sunrises).find(|&at| {
            let used = self.mana_used.get(&(caster, at)).copied().unwrap_or(0);
            history.creature_at(caster, at).is_some_and(|caster| {
                caster.can_act() && caster.rules().medicine().mana(caster) - used >= spell.mana
            })
        })
    }

    fn give(&mut self, remedy: &'static Remedy, supply: Supply, cure: Cure, at: Moment, history: &History) {
        let mut by = supply.giver();
        if let Some((spell, caster)) = remedy.spell.zip(by) {
            *self.mana_used.entry((caster, at)).or_default() += spell.mana;
            self.mana += spell.mana;
        } else {
            let used = self.doses_used.entry(&remedy.id).or_default();
            *used += 1;
            if !matches!(supply, Supply::Carried { doses, .. } if doses >= *used) {
                self.price = self.price + remedy.price.unwrap_or_default();
                // The fullest purse among those with no dose left to be mistaken for one.
                let buyers = history
                    .helpers_of(cure.who, at)
                    .into_iter()
                    .filter(|helper| helper.doses_of(&remedy.id).is_empty());
                by = buyers.rev().max_by_key(|buyer| buyer.purse().value).map(|buyer| buyer.id);
            }
        }
        self.names.push(remedy.name());
        self.drafts.push(Draft::new(at, Cure { with: remedy.id.clone(), by, ..cure }));
    }
}
