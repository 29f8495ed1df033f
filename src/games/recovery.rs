//! How creatures lose and regain their strength in a game.

use egui::Ui;

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Context, Exposure, RestKind, Resting};
use crate::campaign::history::{CreatureAt, Patient, Vitals};
use crate::campaign::{History, Id};
use crate::dice::Roll;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::ui::scene::Scene;
use crate::ui::widgets::Form;

/// By default a wound lasts as long as is typed, hit points come back when the game master says so,
/// and a rest only refills counters.
pub(crate) trait Recovering: Sync {
    fn length_of(&self, rest: RestKind, _rules: &Rules) -> Span {
        Span::HOUR * if rest == RestKind::Long { 8 } else { 1 }
    }

    fn night_counts_as(&self, _rules: &Rules) -> RestKind {
        RestKind::Long
    }

    fn spends_hit_dice(&self) -> bool {
        false
    }

    /// Whether there are [`Self::vitals`], which days on the road then wear down.
    fn keeps_vitals(&self) -> bool {
        false
    }

    fn vitals(&self, _patient: &Patient<'_>) -> Option<Box<dyn Vitals>> {
        None
    }

    /// Whether it has poisons and diseases to be exposed to.
    fn has_illnesses(&self) -> bool {
        false
    }

    /// The rules' own spelling of one.
    fn illness_name<'a>(&self, _name: &str, _rules: &'a Rules) -> Result<&'a str> {
        Err(Refusal::of(
            "to",
            "poison and disease need rules that this campaign does not use: add a status instead",
        ))
    }

    /// Rolls ahead whatever an exposure lacks.
    fn roll_for(&self, _exposure: &mut Exposure, _context: &Context<'_>) {}

    /// Whether an exposure overcame its victim.
    fn takes_hold(&self, _exposure: Id<Exposure>, _history: &History) -> bool {
        false
    }

    /// An exposure with only the dice that have fallen by a moment; `None` while the players can
    /// have noticed nothing.
    fn noticed(&self, _exposure: Id<Exposure>, _until: Moment, _history: &History) -> Option<Exposure> {
        None
    }

    fn exposure_fields(&self, _form: &mut Form<'_>, _exposure: &mut Exposure, _at: Moment) {}

    /// What the form of a rest asks and says, after who takes it and of which kind it is.
    fn rest_fields(&self, _form: &mut Form<'_>, _resting: &mut Resting, _at: Moment) {}

    /// At the head of a patient's page, laid out from the right.
    fn patient_buttons(&self, _ui: &mut Ui, _scene: &Scene<'_>, _creature: CreatureAt<'_>) {}

    /// Above a patient's wounds.
    fn patient_cards(&self, _ui: &mut Ui, _scene: &Scene<'_>, _creature: CreatureAt<'_>) {}

    /// What cannot wait, wherever the creature is shown.
    fn emergency(&self, _ui: &mut Ui, _scene: &Scene<'_>, _creature: CreatureAt<'_>) {}
}

/// The recovery of a game that has no rules for it.
pub(super) struct AsTyped;

impl Recovering for AsTyped {}

/// Wounds heal by their severity, and illnesses run through their stages. Any game can borrow this.
pub(super) struct ByHealingTimes;

impl Recovering for ByHealingTimes {
    fn has_illnesses(&self) -> bool {
        true
    }

    fn illness_name<'a>(&self, name: &str, rules: &'a Rules) -> Result<&'a str> {
        Ok(rules.illness(name)?.0)
    }

    fn roll_for(&self, exposure: &mut Exposure, context: &Context<'_>) {
        if exposure.app_rolls.is_empty() {
            let mut dice = context.dice();
            exposure.app_rolls = (0..Exposure::APP_ROLLS).map(|_| dice.open_ended()).collect();
        }
    }

    fn takes_hold(&self, exposure: Id<Exposure>, history: &History) -> bool {
        history.affliction(exposure).is_some()
    }

    fn noticed(&self, id: Id<Exposure>, until: Moment, history: &History) -> Option<Exposure> {
        let affliction =
            history.affliction(id).filter(|ill| ill.onset().is_some_and(|onset| onset <= until))?;
        let (exposure, step) = (affliction.exposure(), affliction.step_at(until));
        let was_ended_by_a_check =
            affliction.ends.is_some_and(|end| end <= until && step.next_check == Some(end));
        let rolls = (0..step.checks + usize::from(was_ended_by_a_check)).map(|check| exposure.roll(check));
        Some(Exposure { rolls: rolls.collect(), app_rolls: Vec::new(), ..exposure.clone() })
    }

    fn exposure_fields(&self, form: &mut Form<'_>, exposure: &mut Exposure, at: Moment) {
        crate::ui::forms::healing::exposure(form, exposure, at);
    }
}

impl Rules {
    pub(crate) fn recovery(&self) -> &'static dyn Recovering {
        self.game().recovery(self)
    }
}
