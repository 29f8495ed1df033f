//! The lanes in full, a month at a time, and every entry.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use crate::calendar::{Day, Moment, Span};
use crate::campaign::Entry;
use crate::campaign::facts::Holder;
use crate::campaign::history::Warning;
use crate::ui::lanes::Lanes;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::{keywords, listed, mentions};

keywords! {
    Tab {
        Lanes = "lanes", "Lanes";
        Month = "month", "Month";
        Entries = "entries", "All entries";
        Warnings = "warnings", "Warnings";
    }
}

#[derive(Default)]
pub(super) struct Timeline {
    pub(super) tab: Tab,
    lanes: Lanes,
    query: String,
    warnings: Memo<Moment, Vec<WarningRow>>,
    found: Memo<String, Vec<Arc<Entry>>>,
    /// A day of the month shown, if the user has turned from the month in view.
    month: Option<Day>,
}

impl Timeline {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if ui.tabs(&mut self.tab) {
            self.month = None;
        }
        let room = ui.available_height() - space::WIDE;
        ui.card(|ui| match self.tab {
            Tab::Lanes => self.lanes.show(ui, scene, room),
            Tab::Month => self.month(ui, scene),
            Tab::Entries => self.entries(ui, scene),
            Tab::Warnings => warnings(ui, scene, &mut self.warnings),
        });
        if self.tab == Tab::Lanes && ui.available_height() > size::ASIDE {
            ui.card(|ui| self.entries(ui, scene));
        }
    }

    fn entries(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.search_box(&mut self.query, "Search the entries");
        let campaign = scene.campaign();
        let found = self.found.get(scene.history, &self.query, || {
            let is_found = |entry: &&Arc<Entry>| {
                self.query.is_empty() || mentions(&entry.fact.describe(campaign), &self.query)
            };
            campaign.chronicle().rev().filter(is_found).cloned().collect()
        });
        if found.is_empty() {
            ui.muted(if self.query.is_empty() {
                "Everything that you record is listed here, to edit or remove."
            } else {
                "Nothing matches."
            });
            return;
        }
        let columns = [Column::Text("When", 2.0), Column::Wide("What"), Column::Figure("", 0.4)];
        ui.table("entries", &columns, found, ui.available_height(), |ui, entry, column| match column {
            0 => {
                _ = ui.toned(
                    if entry.at > scene.at { Tone::Accent } else { Tone::Muted },
                    scene.moment(entry.at),
                )
            }
            1 => {
                ui.subject_mark(entry.fact.subject());
                if entry.secret {
                    ui.icon(Icon::EyeOff, Tone::Muted).on_hover_text("For the GM only");
                }
                if ui.name_link(entry.fact.describe(campaign)).clicked() {
                    scene.reveal(entry.id);
                }
            }
            _ => scene.amend_button(ui, entry.id, &entry.fact.describe(campaign)),
        });
    }

    fn month(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let calendar = scene.history.calendar();
        let shown = self.month.unwrap_or(scene.at.day());
        let date = calendar.date(shown);
        let first = shown - (date.position - 1);
        let turn = |ui: &mut Ui| {
            for (icon, name, day) in [
                (Icon::ChevronRight, "Next month", first + date.month_length),
                (Icon::ChevronLeft, "Previous month", first - 1),
            ] {
                if ui.icon_button(icon, name).clicked() {
                    self.month = Some(day);
                }
            }
            if let Some(season) = calendar.season(shown) {
                ui.muted(season);
            }
        };
        ui.toolbar(|ui| _ = ui.title(format!("{} {}", date.month_name, date.year)), turn);
        ui.scrolling("month", |ui| {
            let clicked =
                ui.month_grid(calendar, shown, scene.at.day(), |ui, day| day_contents(ui, scene, day));
            if let Some(day) = clicked {
                scene.look_at(day.at(scene.history.now().time_of_day()));
            }
        });
    }
}

fn day_contents(ui: &mut Ui, scene: &Scene<'_>, day: Day) {
    let lines = ((ui.available_height() / (space::PAGE + space::HAIR)) as usize).max(1);
    let events: Vec<_> = scene
        .history
        .agenda(day.midnight() - Span::SECOND)
        .take_while(|event| event.at.day() == day)
        .collect();
    let shown = if events.len() > lines { lines - 1 } else { lines };
    for event in events.iter().take(shown) {
        let text = egui::RichText::new(event.describe(scene.history))
            .small()
            .color(ui.palette().ink(event.subject(scene.history).into()));
        ui.add(egui::Label::new(text).truncate());
    }
    if events.len() > shown {
        ui.caption(format!("{} more", events.len() - shown))
            .on_hover_ui(|ui| scene.event_list(ui, &events[shown..]));
    }
}

/// Every party's that still matter, of which Today has room for a few. Those allowed come last.
fn warnings(ui: &mut Ui, scene: &Scene<'_>, rows: &mut Memo<Moment, Vec<WarningRow>>) {
    let rows = rows.get(scene.history, &scene.at, || {
        let rows =
            scene.history.warnings_of_all_parties(scene.at).into_iter().filter_map(|(warning, parties)| {
                let names = parties.into_iter().map(|party| Holder::Party(party).name(scene.campaign()));
                Some(WarningRow {
                    entry: scene.campaign().entry(warning.entry).ok()?.clone(),
                    is_allowed: scene.history.is_allowed(warning),
                    parties: listed(names),
                    warning: warning.clone(),
                })
            });
        rows.sorted_by_key(|row| (row.is_allowed, Reverse(row.entry.at))).collect()
    });
    if rows.is_empty() {
        ui.muted("Nothing departs from the book.");
        return;
    }
    let party = match scene.campaign().parties().len() {
        1 => Column::Text("", 0.0),
        _ => Column::Text("Party", 1.1),
    };
    let columns = [Column::Text("Entry of", 1.6), party, Column::Wide("Warning"), Column::Figure("", 1.4)];
    ui.table("warnings", &columns, rows, ui.available_height(), |ui, row, column| match column {
        0 => _ = ui.muted(scene.moment(row.entry.at)),
        1 if scene.campaign().parties().len() == 1 => {}
        1 => _ = ui.label(&row.parties),
        2 => {
            ui.subject_mark(row.entry.fact.subject());
            if row.is_allowed {
                ui.chip(Tone::Muted, "Allowed");
            }
            if ui.name_link(row.warning.describe(scene.history)).clicked() {
                scene.reveal(row.entry.id);
            }
        }
        _ => {
            scene.amend_button(ui, row.entry.id, &row.entry.fact.describe(scene.campaign()));
            scene.allow_button(ui, &row.warning, &row.warning.describe(scene.history));
        }
    });
}

struct WarningRow {
    warning: Warning,
    entry: Arc<Entry>,
    parties: String,
    is_allowed: bool,
}
