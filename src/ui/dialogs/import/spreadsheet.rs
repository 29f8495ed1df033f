//! A sheet's columns, what each is read as, and the entries that come of it.

use std::sync::Arc;

use super::{Preview, entries};
use crate::exchange::{DateOrder, Matching, Plan, Records, Sheet};
use crate::games::Ruleset;
use crate::refusal::Result;
use crate::ui::dialogs::{PANE_HEIGHT, Task, pane};
use crate::ui::prelude::*;

const NOT_READ: &str = "Not read";

pub(super) struct Spreadsheet {
    records: Records,
    game: Ruleset,
    sheets: Vec<Arc<Sheet>>,
    chosen: usize,
    /// The chosen one, perhaps with its headings taken for a row.
    sheet: Arc<Sheet>,
    matching: Matching,
    planning: Option<Task<Plan>>,
    plan: Option<Result<Plan>>,
}

impl Spreadsheet {
    pub(super) fn new(records: Records, game: Ruleset, sheets: Vec<Sheet>) -> Self {
        let sheets: Vec<_> = sheets.into_iter().map(Arc::new).collect();
        let (sheet, matching) = (sheets[0].clone(), Matching::of(records, game, &sheets[0]));
        Self { records, game, sheets, chosen: 0, sheet, matching, planning: None, plan: None }
    }

    fn turn_to(&mut self, sheet: Arc<Sheet>) {
        (self.matching, self.sheet) = (Matching::of(self.records, self.game, &sheet), sheet);
    }

    fn options(&mut self, ui: &mut Ui) {
        let worksheets = || self.sheets.iter().map(|sheet| sheet.name.clone()).enumerate().collect();
        if self.sheets.len() > 1
            && let Some(chosen) =
                ui.picker("Worksheet", &format!("Worksheet: {}", self.sheet.name), worksheets)
        {
            self.chosen = chosen;
            self.turn_to(self.sheets[chosen].clone());
        }
        let (as_read, mut has_headings) = (self.sheets[self.chosen].clone(), self.sheet.has_headings());
        if as_read.has_headings() && ui.checkbox(&mut has_headings, "It has a row of headings").changed() {
            self.turn_to(if has_headings { as_read } else { as_read.without_headings().into() });
        }
        if self.records == Records::Characters {
            ui.muted("Players can read their characters’ notes and fields. A column headed Secrets or GM notes is kept from them.");
        }
        if self.records == Records::Sessions {
            ui.section("Dates such as 03/04/2024");
            let orders = DateOrder::ALL.iter().map(|&order| (Some(order), order.label()));
            ui.horizontal(|ui| {
                for (order, label) in [(None, "As the file shows")].into_iter().chain(orders) {
                    if ui.option(self.matching.dates == order, label).clicked() {
                        self.matching.dates = order;
                    }
                }
            });
        }
        ui.add_space(space::SMALL);
    }

    fn columns(&mut self, ui: &mut Ui) {
        ui.section("Columns");
        for column in 0..self.sheet.headings.len() {
            let name = self.sheet.column_name(column);
            let shown = self.matching.columns[column].map_or(NOT_READ, |field| field.label);
            let choices = || {
                let fields = self.matching.fields.iter().map(|&field| (Some(field), field.label.to_owned()));
                [(None, NOT_READ.to_owned())].into_iter().chain(fields).collect()
            };
            let mut picked = None;
            let heading = |ui: &mut Ui| {
                ui.label(&name);
                ui.caption(itertools::join(self.sheet.examples(column), " · "));
            };
            ui.push_id(column, |ui| {
                ui.toolbar(heading, |ui| picked = ui.picker(&format!("Column {name}"), shown, choices))
            });
            if let Some(field) = picked {
                self.matching.set(column, field);
            }
        }
    }

    fn outcome(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.section("What comes in");
        self.plan = Task::watch(&mut self.planning, ui).or(self.plan.take());
        match &self.plan {
            None => {}
            Some(Err(refusal)) => ui.error(refusal.to_string()),
            Some(Ok(plan)) => entries::list(ui, plan, scene),
        }
    }
}

impl Preview for Spreadsheet {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let (sheet, matching) = (self.sheet.clone(), self.matching.clone());
        ui.add_space(space::SMALL);
        ui.spacing_mut().item_spacing.x = space::PAGE;
        ui.columns_const(|[left, right]| {
            let height = PANE_HEIGHT - size::CONTROL;
            pane(left, "columns", height, |ui| {
                self.options(ui);
                self.columns(ui);
            });
            pane(right, "preview", height, |ui| self.outcome(ui, scene));
        });
        let is_changed = !Arc::ptr_eq(&sheet, &self.sheet) || matching != self.matching;
        if is_changed || (self.plan.is_none() && self.planning.is_none()) {
            let (sheet, matching, history) =
                (self.sheet.clone(), self.matching.clone(), scene.history.clone());
            self.plan = None;
            self.planning = Some(Task::start(move |progress| matching.plan(&sheet, &history, progress)));
            ui.ctx().request_repaint();
        }
    }

    fn amount(&self) -> Option<String> {
        self.plan.as_ref()?.as_ref().ok().map(Plan::amount)
    }

    fn plan(&self, _: &History) -> Option<Result<Plan>> {
        self.plan.clone()
    }

    fn has_two_panes(&self) -> bool {
        true
    }
}
