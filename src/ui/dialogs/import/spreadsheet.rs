//! A sheet's columns, what each is read as, and the entries that come of it.

use std::sync::Arc;

use crate::campaign::facts::Fact;
use crate::daybook::Draft;
use crate::exchange::{DateOrder, Matching, Plan, Records, Sheet};
use crate::games::Ruleset;
use crate::refusal::Result;
use crate::ui::dialogs::{PANE_HEIGHT, Task};
use crate::ui::notice::warning_list;
use crate::ui::prelude::*;
use crate::words::listed;

const NOT_READ: &str = "Not read";

pub(super) struct Spreadsheet {
    records: Records,
    game: Ruleset,
    sheets: Vec<Arc<Sheet>>,
    chosen: usize,
    matching: Matching,
    planning: Option<Task<Plan>>,
    plan: Option<Result<Plan>>,
}

impl Spreadsheet {
    pub(super) fn new(records: Records, game: Ruleset, sheets: Vec<Sheet>) -> Self {
        let matching = Matching::by_headings(records, game, &sheets[0].headings);
        Self {
            records,
            game,
            sheets: sheets.into_iter().map(Arc::new).collect(),
            chosen: 0,
            matching,
            planning: None,
            plan: None,
        }
    }

    pub(super) fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()?.as_ref().ok()
    }

    /// "12 characters"
    pub(super) fn amount(&self) -> String {
        self.records.counted(self.plan().map_or(0, |plan| plan.drafts.len()))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let before = (self.chosen, self.matching.clone());
        ui.add_space(space::SMALL);
        ui.spacing_mut().item_spacing.x = space::PAGE;
        ui.columns_const(|[left, right]| {
            let height = PANE_HEIGHT - size::CONTROL;
            super::super::pane(left, "columns", height, |ui| self.columns(ui));
            super::super::pane(right, "preview", height, |ui| self.preview(ui, scene));
        });
        if before != (self.chosen, self.matching.clone()) || (self.plan.is_none() && self.planning.is_none())
        {
            let (sheet, matching, history) =
                (self.sheets[self.chosen].clone(), self.matching.clone(), scene.history.clone());
            (self.plan, self.planning) =
                (None, Some(Task::start(move |progress| matching.plan(&sheet, &history, progress))));
            ui.ctx().request_repaint();
        }
    }

    fn columns(&mut self, ui: &mut Ui) {
        let worksheets = || self.sheets.iter().map(|sheet| sheet.name.clone()).enumerate().collect();
        if self.sheets.len() > 1
            && let Some(chosen) =
                ui.picker("Worksheet", &format!("Worksheet: {}", self.sheets[self.chosen].name), worksheets)
        {
            (self.chosen, self.matching) =
                (chosen, Matching::by_headings(self.records, self.game, &self.sheets[chosen].headings));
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
            ui.add_space(space::SMALL);
        }
        ui.section("Columns");
        let sheet = self.sheets[self.chosen].clone();
        for column in 0..sheet.headings.len() {
            let (name, shown) = (
                sheet.column_name(column),
                self.matching.columns[column].map_or(NOT_READ, |field| field.label),
            );
            let choices = || {
                let fields = self.matching.fields.iter().map(|&field| (Some(field), field.label.to_owned()));
                [(None, NOT_READ.to_owned())].into_iter().chain(fields).collect()
            };
            let mut picked = None;
            let heading = |ui: &mut Ui| {
                ui.label(&name);
                ui.caption(itertools::join(sheet.examples(column), " · "));
            };
            ui.push_id(column, |ui| {
                ui.toolbar(heading, |ui| picked = ui.picker(&format!("Column {name}"), shown, choices))
            });
            picked.into_iter().for_each(|field| self.matching.set(column, field));
        }
    }

    fn preview(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.section("What comes in");
        self.plan = Task::watch(&mut self.planning, ui).or(self.plan.take());
        match &self.plan {
            None => {}
            Some(Err(refusal)) => ui.error(refusal.to_string()),
            Some(Ok(plan)) => {
                warning_list(ui, &plan.warnings);
                let (name, room) = (
                    if self.records == Records::Sessions { "Session" } else { "Name" },
                    ui.available_height(),
                );
                ui.table(
                    "drafts",
                    &[Column::Text(name, 1.2), Column::Wide("Read as")],
                    &plan.drafts,
                    room,
                    |ui, draft, column| {
                        match column {
                            0 => ui.label(draft.fact.name().unwrap_or_default()),
                            _ => ui.muted(gist(draft, scene)),
                        };
                    },
                );
            }
        }
    }
}

fn gist(draft: &Draft, scene: &Scene<'_>) -> String {
    let parts: Vec<_> = match &draft.fact {
        Fact::Creature(creature) => vec![
            Some(creature.role.to_string()),
            Some(capitalised(&creature.race)),
            creature.class.clone(),
            Some(format!("level {}", creature.level)),
            creature.xp.map(|xp| format!("{} XP", grouped(xp))),
        ],
        Fact::Session(session) => {
            let awards = session
                .xp
                .iter()
                .map(|(&who, &points)| format!("{} {}", scene.campaign().name(who), signed(points)));
            vec![
                session.played.map(|date| date.format("%-d %b %Y").to_string()),
                Some(listed(awards)).filter(|awards| !awards.is_empty()),
            ]
        }
        _ => Vec::new(),
    };
    itertools::join(parts.into_iter().flatten(), " · ")
}
