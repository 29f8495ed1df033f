//! The fields for each part of a calendar.

use crate::calendar::{CalendarDraft, Day, Era, LeapDay, LeapRule, Month, Moon, Season};
use crate::refusal::{Refusal, Result};
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Part {
        Months = "months", "Months";
        Week = "week", "Week";
        LeapDays = "leap-days", "Leaps";
        Eras = "eras", "Eras";
        Seasons = "seasons", "Seasons";
        Moons = "moons", "Moons";
        Today = "today", "Today";
    }
}

const LEAP_RULES: &str = "4 is every fourth year, and 10@2 is years 2, 12, 22. In a list such as 400, !100, 4 the first that fits decides, and ! means no.";

/// One of a list, such as "Moon 2". Its fields are named after it, as their labels repeat.
struct Item(String);

impl Item {
    fn input<T>(
        &self,
        form: &mut Form<'_>,
        label: &str,
        value: &mut T,
        write: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Result<T>,
    ) {
        form.field("", label, |form| form.input(&format!("{}: {label}", self.0), "", value, write, read));
    }

    fn name(&self, form: &mut Form<'_>, name: &mut String) {
        self.input(form, "Name", name, String::clone, read_text);
    }

    fn number(&self, form: &mut Form<'_>, label: &str, value: &mut i64) {
        self.input(form, label, value, i64::to_string, read_number);
    }

    fn days(&self, form: &mut Form<'_>, label: &str, value: &mut f64, write: impl Fn(&f64) -> String) {
        let read = |text: &str| {
            text.trim().replace(',', ".").parse().map_err(|_| Refusal::new("type a number of days"))
        };
        self.input(form, label, value, write, read);
    }

    fn month(&self, form: &mut Form<'_>, months: &[Month], month: &mut i64) {
        let shown = months.get(*month as usize - 1).map_or("", |month| &month.name);
        let choices = || (1..).zip(months.iter().map(|month| month.name.clone())).collect();
        let picked = form.field("", "Month", |form| {
            form.ui.push_id(&self.0, |ui| ui.picker(&format!("{}: Month", self.0), shown, choices)).inner
        });
        *month = picked.unwrap_or(*month);
    }

    fn switch(&self, form: &mut Form<'_>, label: &str, value: &mut bool) {
        form.ui.checkbox(value, label).accessible_name(format!("{}: {label}", self.0));
    }

    fn button(&self, ui: &mut Ui, icon: Icon, deed: &str) -> bool {
        ui.icon_button(icon, &format!("{}: {deed}", self.0)).clicked()
    }
}

fn read_text(text: &str) -> Result<String> {
    Ok(text.trim().to_owned())
}

/// Each item's fields, with buttons to remove it and to add another.
fn list<T>(
    form: &mut Form<'_>,
    noun: &str,
    items: &mut Vec<T>,
    new: T,
    mut fields: impl FnMut(&mut Form<'_>, &Item, &mut T),
) {
    let mut removed = None;
    for (index, each) in items.iter_mut().enumerate() {
        let item = Item(format!("{} {}", capitalised(noun), index + 1));
        form.ui.ends(
            |ui| _ = ui.section(&item.0),
            |ui| removed = removed.or(item.button(ui, Icon::X, "Remove").then_some(index)),
        );
        fields(form, &item, each);
        form.ui.rule();
    }
    if let Some(index) = removed {
        items.remove(index);
    }
    let article = if noun.starts_with('e') { "an" } else { "a" };
    items.extend(form.ui.secondary(format!("Add {article} {noun}")).clicked().then_some(new));
}

pub(super) fn today(form: &mut Form<'_>, draft: &mut CalendarDraft) {
    let item = Item("Today".to_owned());
    form.ui.muted("What today is called. Every other date follows from it.");
    form.columns(3, |form, column| match column {
        0 => item.number(form, "Day", &mut draft.position),
        1 => item.month(form, &draft.spec.months, &mut draft.month),
        _ => item.number(form, "Year", &mut draft.year),
    });
    form.switch("There is a year 0, between −1 and 1", &mut draft.spec.year_zero);
}

pub(super) fn months(form: &mut Form<'_>, draft: &mut CalendarDraft, unfolded: &mut Option<i64>) {
    let (mut removed, mut raised, is_the_last) = (None, None, draft.spec.months.len() == 1);
    form.pair(|form| _ = form.ui.caption("Name"), |form| _ = form.ui.caption("Days"));
    for (number, month) in (1..).zip(&mut draft.spec.months) {
        let (item, is_unfolded) = (Item(format!("Month {number}")), *unfolded == Some(number));
        let mark = if month.only_in.is_some() {
            "leap"
        } else if month.festival {
            "festival"
        } else {
            ""
        };
        let mut buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if ui.add_enabled_ui(!is_the_last, |ui| item.button(ui, Icon::X, "Remove")).inner {
                removed = Some(number);
            }
            if ui.add_enabled_ui(number > 1, |ui| item.button(ui, Icon::ArrowUp, "Move up")).inner {
                raised = Some(number);
            }
            if item.button(ui, Icon::Settings2, "Festival, leap month and more") {
                *unfolded = (!is_unfolded).then_some(number);
            }
            ui.allocate_ui_with_layout(
                egui::vec2(size::CELL / 2.0 + space::SMALL, size::LINE),
                egui::Layout::top_down_justified(egui::Align::Center),
                |ui| ui.caption(mark),
            );
        };
        form.pair(
            |form| {
                _ = form.input(&format!("{}: Name", item.0), "", &mut month.name, String::clone, read_text)
            },
            |form| {
                form.ends(
                    |form| {
                        _ = form.input(
                            &format!("{}: Days", item.0),
                            "",
                            &mut month.days,
                            i64::to_string,
                            read_number,
                        )
                    },
                    &mut buttons,
                )
            },
        );
        if is_unfolded {
            rarer_settings(form, &item, month, &draft.spec.weekdays);
        }
    }
    if form.ui.secondary("Add a month").clicked() {
        draft.add_month();
    }
    if let Some(month) = removed {
        draft.remove_month(month);
    }
    if let Some(month) = raised {
        draft.move_month_up(month);
    }
    unfolded.take_if(|_| removed.or(raised).is_some());
}

fn rarer_settings(form: &mut Form<'_>, item: &Item, month: &mut Month, weekdays: &[String]) {
    item.switch(form, "A festival: its days are outside the week", &mut month.festival);
    let write = |rule: &Option<LeapRule>| rule.as_ref().map(LeapRule::to_string).unwrap_or_default();
    let read = |text: &str| (!text.trim().is_empty()).then(|| text.parse()).transpose();
    form.columns(3, |form, column| match column {
        0 => item.input(form, "Only in years", &mut month.only_in, write, read),
        1 => {
            let choices: Vec<_> = [(None, "Any day".to_owned())]
                .into_iter()
                .chain((1..).map(Some).zip(weekdays.iter().cloned()))
                .collect();
            let shown = choices
                .iter()
                .find(|(day, _)| *day == month.starts_on)
                .map(|(_, name)| name.clone())
                .unwrap_or_default();
            form.pick("", "Begins on", &shown, &mut month.starts_on, || choices);
        }
        _ => item.number(form, "Add to day numbers", &mut month.number_offset),
    });
    form.ui.caption(LEAP_RULES);
    form.ui.rule();
}

pub(super) fn week(form: &mut Form<'_>, draft: &mut CalendarDraft) {
    let weekdays = &mut draft.spec.weekdays;
    let shown = weekdays.get(draft.weekday as usize - 1).cloned().unwrap_or_default();
    if draft.spec.months.iter().any(|month| !month.festival && month.starts_on.is_none()) {
        form.pick("", "Today, or the first day after a festival, is", &shown, &mut draft.weekday, || {
            (1..).zip(weekdays.iter().cloned()).collect()
        });
    }
    let (mut removed, is_the_last) = (None, weekdays.len() == 1);
    for (number, name) in (1..).zip(weekdays.iter_mut()) {
        let item = Item(format!("Weekday {number}"));
        form.ends(
            |form| _ = form.input(&item.0, "", name, String::clone, read_text),
            |ui| {
                if ui.add_enabled_ui(!is_the_last, |ui| item.button(ui, Icon::X, "Remove")).inner {
                    removed = Some(number);
                }
            },
        );
    }
    if form.ui.secondary("Add a weekday").clicked() {
        weekdays.push(format!("Day {}", weekdays.len() + 1));
    }
    if let Some(weekday) = removed {
        draft.remove_weekday(weekday);
    }
}

pub(super) fn leap_days(form: &mut Form<'_>, draft: &mut CalendarDraft) {
    let (name, years) = ("Leap day".to_owned(), LeapRule::every_fourth_year());
    let new = LeapDay { name, month: draft.month, years, festival_after: None, unnumbered: false };
    form.ui.caption(format!("{LEAP_RULES} A whole leap month is set under Months."));
    list(form, "leap day", &mut draft.spec.leap_days, new, |form, item, day| {
        form.columns(3, |form, column| match column {
            0 => item.name(form, &mut day.name),
            1 => item.month(form, &draft.spec.months, &mut day.month),
            _ => item.input(form, "In years", &mut day.years, LeapRule::to_string, str::parse),
        });
        let mut is_festival = day.festival_after.is_some();
        item.switch(form, "It is outside the week", &mut is_festival);
        day.festival_after = is_festival.then_some(day.festival_after.unwrap_or(0));
        if let Some(after) = &mut day.festival_after {
            item.switch(form, "It has no number, and later days keep theirs", &mut day.unnumbered);
            form.pair(|form| item.number(form, "After day", after), |_| {});
        }
    });
}

pub(super) fn eras(form: &mut Form<'_>, draft: &mut CalendarDraft) {
    let new = Era { name: "New era".to_owned(), year: draft.year, month: 1, day: 1, restarts: false };
    list(form, "era", &mut draft.spec.eras, new, |form, item, era| {
        item.name(form, &mut era.name);
        form.columns(3, |form, column| match column {
            0 => item.number(form, "From day", &mut era.day),
            1 => item.month(form, &draft.spec.months, &mut era.month),
            _ => item.number(form, "Year", &mut era.year),
        });
        item.switch(form, "It counts its years from 1", &mut era.restarts);
    });
}

pub(super) fn seasons(form: &mut Form<'_>, draft: &mut CalendarDraft) {
    let new = Season { name: "New season".to_owned(), month: 1, day: 1 };
    list(form, "season", &mut draft.spec.seasons, new, |form, item, season| {
        form.columns(3, |form, column| match column {
            0 => item.name(form, &mut season.name),
            1 => item.number(form, "From day", &mut season.day),
            _ => item.month(form, &draft.spec.months, &mut season.month),
        });
    });
}

pub(super) fn moons(form: &mut Form<'_>, draft: &mut CalendarDraft, today: Day) {
    let new = Moon { name: "New moon".to_owned(), cycle: 28.0, ..Moon::default() };
    list(form, "moon", &mut draft.spec.moons, new, |form, item, moon| {
        form.columns(3, |form, column| match column {
            0 => item.name(form, &mut moon.name),
            1 => item.days(form, "Days in its cycle", &mut moon.cycle, f64::to_string),
            _ => {
                let was = moon.age(today);
                let mut age = was;
                item.days(form, "Days since new, today", &mut age, |age| format!("{age:.1}"));
                if age != was && age.is_finite() {
                    moon.set_age(age, today);
                }
            }
        });
    });
}
