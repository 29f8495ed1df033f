//! Hit points, rests, dying and exhaustion over time.

mod cases;
mod dying;
mod health;
mod resting;
mod simulation;
mod troubles;
mod turns;

use egui::Ui;

pub(super) use self::cases::Case;
pub(super) use self::health::{Cause, Health, Life};
use self::health::{State, Step, was_up_to_begin};
use self::simulation::Simulation;
use super::afflictions::{AFFLICTIONS, affliction};
use super::{Fifth, figures, ui};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Context, Exposure, RestKind, Resting};
use crate::campaign::history::{CreatureAt, Patient, Vitals};
use crate::campaign::{History, Id};
use crate::games::Recovering;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::ui::scene::Scene;
use crate::ui::widgets::Form;

impl Recovering for Fifth {
    fn length_of(&self, rest: RestKind, rules: &Rules) -> Span {
        match (rest, figures(rules).slower_rests) {
            (RestKind::Short, false) => Span::HOUR,
            (RestKind::Short, true) | (RestKind::Long, false) => Span::HOUR * 8,
            (RestKind::Long, true) => Span::WEEK,
        }
    }

    fn night_counts_as(&self, rules: &Rules) -> RestKind {
        if figures(rules).slower_rests { RestKind::Short } else { RestKind::Long }
    }

    fn spends_hit_dice(&self) -> bool {
        true
    }

    fn keeps_vitals(&self) -> bool {
        true
    }

    fn vitals(&self, patient: &Patient<'_>) -> Option<Box<dyn Vitals>> {
        Some(Box::new(Simulation::run(patient)))
    }

    fn has_illnesses(&self) -> bool {
        true
    }

    fn illness_name<'a>(&self, name: &str, _: &'a Rules) -> Result<&'a str> {
        let unknown =
            || Refusal::not_among("to", name, AFFLICTIONS.iter().map(|listed| listed.name.as_str()));
        affliction(name).map(|known| known.name.as_str()).ok_or_else(unknown)
    }

    fn roll_for(&self, exposure: &mut Exposure, context: &Context<'_>) {
        // The dice of one poison say nothing of another's.
        if context
            .amended::<Exposure>()
            .is_some_and(|old| old.to != exposure.to && old.effects == exposure.effects)
        {
            exposure.effects.clear();
        }
        if let Some(affliction) = affliction(&exposure.to) {
            affliction.roll_ahead(exposure, &mut context.dice());
        }
    }

    fn takes_hold(&self, id: Id<Exposure>, history: &History) -> bool {
        let victim = history
            .campaign()
            .get(id)
            .ok()
            .and_then(|exposure| history.creature_at(exposure.who, history.now()));
        let cases = victim.map_or(&[][..], |victim| &Health::of(&victim).cases);
        cases.iter().any(|case| case.source == id.entry() && case.took_hold())
    }

    fn noticed(&self, id: Id<Exposure>, until: Moment, history: &History) -> Option<Exposure> {
        let exposure = history.campaign().get(id).ok()?;
        let victim = history.creature_at(exposure.who, until)?;
        let case = Health::of(&victim).cases.iter().find(|case| case.source == id.entry())?;
        let saves: Vec<_> = case.saves.iter().filter(|save| save.at <= until).collect();
        let was_harmed = case.affliction.damage.is_some() && !saves.is_empty();
        if !was_harmed && case.shows.is_none_or(|shows| shows > until) {
            return None;
        }
        let failures = saves.iter().filter(|save| save.total < save.dc).count();
        Some(Exposure {
            rolls: saves.iter().map(|save| save.total).collect(),
            app_rolls: Vec::new(),
            effects: exposure.effects.iter().copied().take(failures.max(1)).collect(),
            ..exposure.clone()
        })
    }

    fn exposure_fields(&self, form: &mut Form<'_>, exposure: &mut Exposure, at: Moment) {
        ui::health_forms::exposure(form, exposure, at);
    }

    fn rest_fields(&self, form: &mut Form<'_>, resting: &mut Resting, at: Moment) {
        ui::health_forms::hit_dice(form, resting, at);
    }

    fn patient_buttons(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui::infirmary::buttons(ui, scene, creature);
    }

    fn patient_cards(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui::infirmary::cards(ui, scene, creature);
    }

    fn emergency(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui::infirmary::death_saves(ui, scene, creature);
    }
}
