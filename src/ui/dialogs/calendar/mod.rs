//! The calendar's editor, beside a month that follows every change.

mod parts;

use self::parts::Part;
use super::{Contents, PANE_HEIGHT, pane};
use crate::calendar::{Calendar, CalendarDraft, Day};
use crate::daybook::Command;
use crate::exchange::ImportKind;
use crate::refusal::Refusal;
use crate::ui::prelude::*;

pub(super) struct CalendarEditor {
    draft: CalendarDraft,
    /// The last that the draft came to, and why it comes to none now.
    calendar: Calendar,
    fault: Option<Refusal>,
    part: Part,
    /// The month whose rarer settings are in sight.
    unfolded: Option<i64>,
    /// A day of the month in the grid.
    shown: Day,
    form: FormState,
}

impl CalendarEditor {
    pub(super) fn new(history: &History) -> Self {
        let (calendar, today) = (history.calendar().clone(), history.now().day());
        Self {
            draft: CalendarDraft::of(&calendar, today),
            calendar,
            fault: None,
            part: Part::default(),
            unfolded: None,
            shown: today,
            form: FormState::default(),
        }
    }

    fn fields(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let (before, today) = (self.draft.clone(), scene.history.now().day());
        ui.tabs(&mut self.part);
        pane(ui, self.part.key(), PANE_HEIGHT, |ui| {
            self.form.show(ui, Some(scene.history), |form| match self.part {
                Part::Today => parts::today(form, &mut self.draft),
                Part::Months => parts::months(form, &mut self.draft, &mut self.unfolded),
                Part::Week => parts::week(form, &mut self.draft),
                Part::LeapDays => parts::leap_days(form, &mut self.draft),
                Part::Eras => parts::eras(form, &mut self.draft),
                Part::Seasons => parts::seasons(form, &mut self.draft),
                Part::Moons => parts::moons(form, &mut self.draft, today),
            })
        });
        if self.draft != before {
            let shown = self.calendar.date(self.shown);
            let (year, month) = match self.part {
                Part::Today => (self.draft.year, self.draft.month),
                _ => (shown.year, self.draft.month_changed(&before).unwrap_or(shown.month)),
            };
            self.fault = self.draft.calendar().map(|calendar| self.calendar = calendar).err();
            self.shown = self.calendar.day(year, month, 1).unwrap_or(self.shown);
            self.form.refusal = None;
        }
    }

    fn grid(&mut self, ui: &mut Ui, today: Day) {
        let (calendar, shown) = (&self.calendar, self.shown);
        let date = calendar.date(shown);
        let first = shown - (date.position - 1);
        let in_year = |day: Day| {
            let year = calendar.date(day).year;
            calendar.day(year, date.month, 1).unwrap_or(calendar.new_year(year))
        };
        let new_year = calendar.new_year(date.year);
        let turn = |ui: &mut Ui| {
            for (icon, name, day) in [
                (Icon::ChevronsRight, "Next year", in_year(new_year + calendar.days_in_year(shown))),
                (Icon::ChevronRight, "Next month", first + date.month_length),
                (Icon::ChevronLeft, "Previous month", first - 1),
                (Icon::ChevronsLeft, "Previous year", in_year(new_year - 1)),
            ] {
                if ui.icon_button(icon, name).clicked() {
                    self.shown = day;
                }
            }
        };
        ui.toolbar(|ui| _ = ui.title(format!("{} {}", date.month_name, date.year)), turn);
        let era = calendar.era(shown).map(|(era, year)| format!("{} {year}", era.name));
        let length = format!("{} in the year", count(calendar.days_in_year(shown), "day"));
        ui.caption(itertools::join(
            [length].into_iter().chain(calendar.season(shown).map(str::to_owned)).chain(era),
            " · ",
        ));
        pane(ui, "grid", PANE_HEIGHT - size::LINE, |ui| {
            ui.month_grid(calendar, shown, today, |ui, day| {
                for (moon, phase) in
                    calendar.spec().moons.iter().filter_map(|moon| Some((moon, moon.turns(day)?)))
                {
                    ui.add(egui::Label::new(egui::RichText::new(phase).small().weak()).truncate())
                        .on_hover_text(&moon.name);
                }
            });
        });
    }
}

impl Contents for CalendarEditor {
    fn title(&self) -> String {
        "The calendar".to_owned()
    }

    fn width(&self) -> f32 {
        super::WIDE
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.spacing_mut().item_spacing.x = space::PAGE;
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| self.fields(ui, scene));
            right.vertical(|ui| self.grid(ui, scene.history.now().day()));
        });
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let today = scene.history.now().day();
        let weekday = self.calendar.weekday_name(today).map(|name| format!("{name}, ")).unwrap_or_default();
        match self.fault.as_ref().or(self.form.refusal.as_ref()) {
            Some(refusal) => ui.error(refusal.to_string()),
            None => {
                _ = ui.muted(format!(
                    "Today is {weekday}{}. Other days are renamed from there, and nothing moves.",
                    self.calendar.long_date(today)
                ))
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        // Enter ends a field here, not the whole dialog.
        self.form.seen.enter_pressed = false;
        let save = || match self.draft.calendar()? {
            calendar if calendar == *scene.history.calendar() => Ok(()),
            calendar => scene.submit(Command::SetCalendar(calendar, Vec::new())),
        };
        let is_done = self.form.submit(ui, "Save", save) | ui.secondary("Cancel").clicked();
        let leaves = ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.secondary("Import one instead…").clicked()
        });
        if leaves.inner {
            scene.open(super::Dialog::import_of(ImportKind::Calendar));
        }
        is_done
    }
}
