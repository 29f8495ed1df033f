//! The lanes in full, a month at a time, and every entry.

use std::sync::Arc;

use crate::calendar::{Day, Span};
use crate::campaign::Entry;
use crate::ui::lanes::Lanes;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::{keywords, mentions};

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
            Tab::Warnings => warnings(ui, scene),
        });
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
                "Everything that you record is listed here, to amend or remove."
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
            calendar.season(shown).into_iter().for_each(|season| _ = ui.muted(season));
        };
        ui.toolbar(|ui| _ = ui.title(format!("{} {}", date.month_name, date.year)), turn);
        ui.scrolling("month", |ui| {
            let clicked =
                ui.month_grid(calendar, shown, scene.at.day(), |ui, day| day_contents(ui, scene, day));
            clicked.into_iter().for_each(|day| scene.look_at(day.at(scene.history.now().time_of_day())));
        });
    }
}

/// All that still matter, of which Today has room for a few.
fn warnings(ui: &mut Ui, scene: &Scene<'_>) {
    let mut warnings: Vec<_> = scene
        .history
        .warnings(scene.at)
        .filter_map(|warning| Some((scene.campaign().entry(warning.entry).ok()?, warning)))
        .collect();
    warnings.sort_by_key(|(entry, _)| std::cmp::Reverse(entry.at));
    if warnings.is_empty() {
        ui.muted("Nothing departs from the book.");
        return;
    }
    let columns = [Column::Text("Entry of", 2.0), Column::Wide("Warning"), Column::Figure("", 0.4)];
    ui.table("warnings", &columns, &warnings, ui.available_height(), |ui, (entry, warning), column| {
        match column {
            0 => _ = ui.muted(scene.moment(entry.at)),
            1 => {
                ui.subject_mark(entry.fact.subject());
                if ui.name_link(warning.describe(scene.history)).clicked() {
                    scene.reveal(entry.id);
                }
            }
            _ => scene.amend_button(ui, entry.id, &entry.fact.describe(scene.campaign())),
        }
    });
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
