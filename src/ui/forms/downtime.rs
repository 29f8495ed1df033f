//! The forms of a stay: a project, what came of it, and the cost of living.

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{LivingCosts, Page, Project, ProjectCheck, ProjectResult};
use crate::campaign::{Entry, Id};
use crate::dice::{Roll, percent};
use crate::money::Money;
use crate::rules::downtime::Activity;
use crate::ui::prelude::*;

pub(super) fn suggested_name(project: &Project, history: &History) -> String {
    let what = if project.activity == Activity::Other { "Project" } else { project.activity.label() };
    match project.who[..] {
        [who] => format!("{}’s {}", history.campaign().name(who), what.to_lowercase()),
        _ => what.to_owned(),
    }
}

/// Those of the last project of its activity, or else the usual ones.
fn take_usual_terms(project: &mut Project, at: Moment, history: &History) {
    let alike = history.campaign().all::<Project>().rfind(|(_, _, other)| other.activity == project.activity);
    if let Some((_, _, last)) = alike.filter(|_| project.activity != Activity::Other) {
        (project.wage, project.cost) = (last.wage, for_days(last.cost, last.days, project.days));
        (project.check, project.risk) = (last.check.clone(), last.risk);
        project.complications.clone_from(&last.complications);
    } else if let Some(usual) = project.activity.usual_terms() {
        let rules = history.rules_at(at);
        let wage = rules.game().day_wage(rules).unwrap_or_default();
        project.wage = Money(wage.0 * usual.wage);
        project.cost = for_days(Money(wage.0 * usual.cost), 1, project.days);
        project.check =
            usual.check.clone().zip(usual.dc).map(|(name, dc)| ProjectCheck { name, bonus: 0, dc });
        (project.complications, project.risk) = (usual.complications.clone(), usual.risk);
    }
}

fn for_days(cost: Money, days: i64, other_days: i64) -> Money {
    Money(cost.0.saturating_mul(other_days.max(1)) / days.max(1))
}

pub(super) fn project(form: &mut Form<'_>, project: &mut Project, at: Moment) {
    let (history, activity, days) = (form.history(), project.activity, project.days);
    let offered = Activity::ALL[1..].iter().chain(&Activity::ALL[..1]);
    form.choice(
        "activity",
        "What",
        &mut project.activity,
        offered.map(|&choice| (choice, choice.to_string())),
    );
    if project.activity != activity {
        take_usual_terms(project, at, history);
    }
    form.text("name", "Name", &suggested_name(project, history), &mut project.name);
    form.people("who", "Who works on it", &mut project.who);
    form.columns(3, |form, column| match column {
        0 => form.number("days", "Days needed", &mut project.days),
        1 => form.money("cost", "Cost in all", &mut project.cost),
        _ => form.money("wage", "Wage a day, each", &mut project.wage),
    });
    // An activity's cost goes by the day.
    if project.days != days && project.activity != Activity::Other {
        project.cost = for_days(project.cost, days, project.days);
    }
    if project.cost > Money::ZERO && (project.who.len() > 1 || project.payer.is_some()) {
        form.optional_creature("payer", "Paid by", "The first of them", &mut project.payer);
    }
    check(form, &mut project.check);
    complications(form, project);
    let is_unusual = !project.notes.is_empty() || !project.interruptible;
    form.folded("Notes and interruptions", is_unusual, |form| {
        form.notes("notes", "Notes", &mut project.notes);
        form.switch("It may be interrupted", &mut project.interruptible);
    });
}

fn check(form: &mut Form<'_>, check: &mut Option<ProjectCheck>) {
    let mut has_one = check.is_some();
    let label = match check {
        Some(check) => format!("It ends with a check: {} to succeed", percent(check.chance())),
        None => "It ends with a check".to_owned(),
    };
    form.switch(&label, &mut has_one);
    if !has_one {
        *check = None;
        return;
    }
    let check = check.get_or_insert_with(|| ProjectCheck { dc: 15, ..ProjectCheck::default() });
    form.columns(3, |form, column| match column {
        0 => form.text("check", "Check of", "A skill", &mut check.name),
        1 => form.number("bonus", "Bonus to a d20", &mut check.bonus),
        _ => form.number("dc", "Must reach", &mut check.dc),
    });
}

fn complications(form: &mut Form<'_>, project: &mut Project) {
    const USUAL_RISK: i64 = 10;
    let (world, had_none) = (form.history().campaign().world(), project.complications.is_none());
    form.columns(2, |form, column| match column {
        0 => {
            let tables = || world.tables().into_iter().map(|(_, table)| table.title().to_owned());
            let labels = ("Table of complications", "None");
            form.pick_or_none("complications", labels, &mut project.complications, String::clone, tables);
        }
        _ if project.complications.is_none() => {}
        _ => form.number("risk", "Chance of one, in percent", &mut project.risk),
    });
    if had_none && project.complications.is_some() && project.risk == 0 {
        project.risk = USUAL_RISK;
    }
}

pub(super) fn result(form: &mut Form<'_>, result: &mut ProjectResult) {
    let campaign = form.history().campaign();
    let Ok(project) = campaign.get(result.project) else { return };
    form.ui.bold(&project.name);
    if !project.notes.is_empty() {
        form.ui.muted(&project.notes);
    }
    form.notes("notes", "What came of it", &mut result.notes);
    if let Some(ProjectCheck { name, bonus, dc }) = &project.check {
        let verdict = match result.is_a_success(campaign) {
            Some(true) => ": success",
            Some(false) => ": failure",
            None => "",
        };
        let name = if name.is_empty() { "Check" } else { name };
        form.ui.bold(format!("{name}, d20{} against {dc}{verdict}", signed(*bonus)));
        form.roll("roll", "The d20", "Rolled for you", &mut result.roll, |dice| dice.die(20));
    }
    let complication = result.complication.get_or_insert_default();
    if project.complications.is_some() || !complication.is_empty() {
        form.text("complication", "Complication, for the GM only", "None", complication);
    }
    if project.who.len() > 1 {
        let workers = project.who.iter().map(|&who| (Some(who), campaign.name(who).to_owned()));
        form.choice("who", "Money and item are for", &mut result.who, workers);
    }
    form.pair(
        |form| form.money("gained", "Money gained", &mut result.gained),
        |form| form.money("lost", "Money lost", &mut result.lost),
    );
    let pages = || campaign.all::<Page>().map(|(id, ..)| id);
    let title = |&page: &Id<Page>| campaign.name(page).to_owned();
    form.pair(
        |form| form.text("item", "Item gained", "None", &mut result.item),
        |form| form.pick_or_none("reveals", ("Page revealed", "None"), &mut result.reveals, title, pages),
    );
}

pub(super) fn living_costs(form: &mut Form<'_>, costs: &mut LivingCosts, at: Moment) {
    let history = form.history();
    let rules = history.rules_at(at);
    let priced = |(name, daily)| (daily, format!("{name}, {}", history.coins().show(daily)));
    let lodgings = rules.game().lodgings(rules).into_iter().map(priced);
    form.money("daily", "A day, for each", &mut costs.daily);
    form.choice(
        "",
        "Or as the book has it",
        &mut costs.daily,
        [(Money::ZERO, "None".to_owned())].into_iter().chain(lodgings),
    );
    form.people("who", "Who pays it", &mut costs.who);
    form.ui.muted("It comes out of each one’s purse every evening, except on the road.");
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let Some((_, _, project)) = entry.as_kind::<Project>() else { return };
    let Some(job) = history.job(entry.id) else { return };
    let date = |day| history.calendar().short_date(day, history.now());
    ui.rule();
    match job.ends_on(history) {
        Some(ends) => {
            let verb = if job.ready_on().is_some() { "ready" } else { "broken off" };
            ui.fact_row(format!("Begins {}, {verb}", date(job.period().start.day())), |ui| {
                working::figure(ui, history, date(ends.value), || ends.working);
            });
        }
        None => _ = ui.muted("It has no date until they are free."),
    }
    if project.wage > Money::ZERO {
        let earned = Money(project.wage.0.saturating_mul(job.days_worked(Moment::LAST - Span::DAY)));
        ui.fact_row("Each earns", |ui| _ = ui.label(history.coins().show(earned)));
    }
}
