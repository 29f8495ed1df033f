//! A file of house rules on its way in: from when they hold, and what they would move.

use super::Preview;
use crate::calendar::Moment;
use crate::daybook::{Command, Outcome, preview};
use crate::exchange::{Plan, RuleFile, RulePlan};
use crate::refusal::Result;
use crate::ui::forms::house_rules::{scope, what_moves};
use crate::ui::memo::Memo;
use crate::ui::notice::warning_list;
use crate::ui::prelude::*;

pub(super) struct Rules {
    file: RuleFile,
    from: Option<Moment>,
    form: FormState,
    preview: Memo<Option<Moment>, Result<(RulePlan, Option<Outcome>)>>,
    /// With how many rules it has, once it is known to be sound.
    command: Option<(Command, String)>,
}

impl Rules {
    pub(super) fn new(file: RuleFile) -> Self {
        Self { file, from: None, form: FormState::default(), preview: Memo::default(), command: None }
    }
}

impl Preview for Rules {
    fn amount(&self) -> Option<String> {
        self.command.as_ref().map(|(_, amount)| amount.clone())
    }

    fn plan(&self, history: &History) -> Option<Result<Plan>> {
        self.command.as_ref().map(|(command, _)| Ok(Plan::of(command.clone(), history)))
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        const MOST_LISTED: usize = 6;
        let (mut dated, mut at) = (self.from.is_some(), self.from.unwrap_or(scene.at));
        self.form.show(ui, Some(scene.history), |form| {
            scope(form, &mut dated);
            if dated {
                form.moment("at", "When", &mut at);
            }
        });
        self.from = dated.then_some(at);
        let previewed = self.preview.get(scene.history, &self.from, || {
            self.command = None;
            let plan = self.file.plan(scene.history, self.from)?;
            let outcome = plan.command().map(|command| preview(command, scene.history)).transpose()?;
            self.command = plan.command().map(|command| (command, count(plan.drafts.len() as i64, "rule")));
            Ok((plan, outcome))
        });
        let (plan, outcome) = match previewed {
            Ok(previewed) => previewed,
            Err(refusal) => return ui.error(refusal.to_string()),
        };
        if let Some(outcome) = outcome {
            ui.section("What comes in");
            for draft in plan.drafts.iter().take(MOST_LISTED) {
                let said = draft.fact.describe(outcome.history.campaign());
                ui.add(egui::Label::new(said.split_once(": ").map_or(&*said, |(_, rule)| rule)).truncate());
            }
            if plan.drafts.len() > MOST_LISTED {
                ui.caption(format!("and {} more", plan.drafts.len() - MOST_LISTED));
            }
            what_moves(ui, outcome.moves.as_deref().unwrap_or_default());
            warning_list(ui, &outcome.warnings);
        }
        warning_list(ui, &plan.warnings);
    }
}
