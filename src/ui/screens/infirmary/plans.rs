//! Ways of getting fit, side by side.

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::CreatureId;
use crate::daybook::{Command, RecoveryPlan, recovery_plans};
use crate::money::Money;
use crate::ui::memo::Memo;
use crate::ui::notice::warning_list;
use crate::ui::prelude::*;
use crate::words::listed;

#[derive(Default)]
pub(super) struct Plans {
    pub(super) for_the_party: bool,
    plans: Memo<(Vec<CreatureId>, Moment), Vec<RecoveryPlan>>,
}

impl Plans {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, each: CreatureAt<'_>) {
        ui.horizontal(|ui| {
            for (for_the_party, name) in [(false, "This patient"), (true, "The whole party")] {
                if ui.option(self.for_the_party == for_the_party, name).clicked() {
                    self.for_the_party = for_the_party;
                }
            }
        });
        let group = if self.for_the_party { scene.history.party(scene.at).collect() } else { vec![each] };
        let patients: Vec<_> =
            group.into_iter().filter(CreatureAt::is_a_patient).map(|patient| patient.id).collect();
        if patients.is_empty() {
            ui.muted("There is nothing to recover from.");
            return;
        }
        let plans = self.plans.get(scene.history, &(patients.clone(), scene.at), || {
            recovery_plans(&patients, scene.at, scene.history)
        });
        ui.card_grid(plans.len(), size::CARD, |ui, index| card(ui, scene, &plans[index], &patients));
    }
}

fn card(ui: &mut Ui, scene: &Scene<'_>, plan: &RecoveryPlan, patients: &[CreatureId]) {
    ui.toolbar(
        |ui| _ = ui.bold(plan.name),
        |ui| {
            if plan.drafts.is_empty() {
                ui.chip(Tone::Muted, "As things stand");
            } else if ui.act_on("Adopt", plan.name) {
                scene.run(Command::RecordAll(plan.drafts.clone()));
            }
        },
    );
    for (&who, fit) in patients.iter().zip(&plan.fit) {
        let outlook = super::Outlook::of(scene.creature_at(who));
        let fit = fit.describe(|at| format!("{} {}", outlook.fit(), outlook.when(at, scene)));
        ui.ends(|ui| scene.link(ui, who), |ui| _ = ui.label(fit));
    }
    let cost = match (plan.price, plan.mana) {
        (Money::ZERO, 0) => "nothing".to_owned(),
        (Money::ZERO, mana) => format!("{mana} mana"),
        (price, _) => scene.history.coins().show(price),
    };
    ui.fact_row("Costs", |ui| _ = ui.label(cost));
    if !plan.cures.is_empty() {
        ui.caption(listed(plan.cures.iter().unique()));
    }
    warning_list(ui, &plan.warnings);
}
