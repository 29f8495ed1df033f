use super::concerned;
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{CareChange, Exposure, Fact, Injury, Mend, StatusChange, StatusEnd};
use crate::campaign::{CreatureId, Entry, InjuryId};
use crate::dice::{Dice, Roll, Roller, chance_of_at_least, percent};
use crate::games::NamedCondition;
use crate::refusal::Refusal;
use crate::rules::Feature;
use crate::rules::healing::{Condition, Status};
use crate::ui::prelude::*;
use crate::words::same_name;

const MOST_WOUNDS: usize = 4;

pub(super) fn hit_points(form: &mut Form<'_>, label: &str, who: &mut CreatureId, hp: &mut i64) {
    form.creature("who", "Who", who);
    let read = |text: &str| match (read_number(text), text.parse::<Dice>()) {
        (Err(_), Ok(dice)) => Ok(dice.throw(&mut Roller::fresh()).0.max(0)),
        (number, _) => number.map_err(|_| Refusal::new("type a whole number, or dice such as 2d6+1")),
    };
    form.field("hp", &format!("{label}: {}", grouped(*hp)), |form| {
        form.input(label, "7, or 2d6+1", hp, i64::to_string, read)
    });
}

pub(super) fn suggested_name(injury: &Injury, history: &History) -> String {
    let has_severity = history.rules_at(history.now()).uses(Feature::Healing);
    if has_severity { format!("{} injury", injury.severity) } else { "Injury".to_owned() }
}

pub(super) fn injury(form: &mut Form<'_>, injury: &mut Injury) {
    let before = injury.clone();
    form.creature("who", "Who", &mut injury.who);
    let (suggested, has_rules) = (suggested_name(injury, form.history()), form.uses(Feature::Healing));
    let name =
        |form: &mut Form<'_>, injury: &mut Injury| form.text("name", "Injury", &suggested, &mut injury.name);
    let penalty = |form: &mut Form<'_>, injury: &mut Injury| {
        // A penalty of "6" can only mean −6.
        let read = |text: &str| read_number(text).map(|penalty| -penalty.saturating_abs());
        form.parsed("penalty", "Penalty", "", &mut injury.penalty, i64::to_string, read);
    };
    if has_rules {
        form.pair_of(injury, name, |form, injury| form.keyword("severity", "Severity", &mut injury.severity));
        form.pair_of(injury, penalty, |form, injury| {
            form.words("parts", "Parts that can be mended apart", "bone, muscle", &mut injury.parts)
        });
    } else {
        form.pair_of(injury, name, penalty);
    }
    if !has_rules || injury.heals_in.is_some() {
        form.optional_span("heals_in", "Heals in", "Only when mended; or 2w, 3d", &mut injury.heals_in);
    }
    injury.follow_words(&before);
    if injury.anatomy.iter().any(|part| part.lost) {
        losses(form, injury);
    }
    let is_unusual = injury.place.is_some()
        || injury.bleeding > 0
        || injury.dies_in.is_some()
        || !injury.statuses.is_empty();
    if !has_rules && !is_unusual {
        return;
    }
    form.folded("Place, bleeding and dying", is_unusual, |form| {
        form.columns(3, |form, column| match column {
            0 => form.optional_keyword("place", "Place", "As its words say", &mut injury.place),
            1 => form.number("bleeding", "Bleeding a round", &mut injury.bleeding),
            _ => form.optional_number("dies_in", "Rounds until death", "Not fatal", &mut injury.dies_in),
        });
        const LASTING: [Status; 5] =
            [Status::Coma, Status::Blind, Status::Mute, Status::Immobile, Status::Useless];
        form.field("statuses", "While it is open", |form| {
            form.wrapped(|ui| ui.toggles(&LASTING, &mut injury.statuses))
        });
        let names = injury.part_names().to_vec();
        for (name, part) in names.iter().zip(&mut injury.anatomy) {
            let label =
                if names.len() > 1 { format!("For cures, {name} is") } else { "For cures, it is".to_owned() };
            form.optional_keyword("anatomy", &label, "Nothing in particular", &mut part.tissue);
        }
        if !injury.anatomy.iter().any(|part| part.lost) {
            losses(form, injury);
        }
    });
}

/// Words suggest what is gone for good, and the game master has the last one.
fn losses(form: &mut Form<'_>, injury: &mut Injury) {
    let names = injury.part_names().to_vec();
    for (name, part) in names.iter().zip(&mut injury.anatomy) {
        let label =
            if names.len() > 1 { format!("Lost for good: {name}") } else { "Lost for good".to_owned() };
        form.switch(&label, &mut part.lost);
    }
}

pub(super) fn status_end(form: &mut Form<'_>, end: &mut StatusEnd, at: Moment) {
    let history = form.history();
    form.creature("who", "Who", &mut end.who);
    let running = history.creature_at(end.who, at).into_iter().flat_map(|creature| creature.statuses());
    let others = running
        .map(|active| (active.ending(end.who, history), active.describe(at, history)))
        .filter(|(other, _)| other != end);
    let own = (end.clone(), end.word.clone().unwrap_or_else(|| end.status.to_string()));
    let choices: Vec<_> = [own].into_iter().chain(others).collect();
    form.choice("status", "Condition", end, choices);
}

/// Typed or pressed. Any other word is the GM's own.
fn which_status(form: &mut Form<'_>, change: &mut StatusChange) {
    let conditions = form.rules().game().conditions();
    let chosen = |named: &NamedCondition| {
        (named.status, if named.status == Status::Own { named.name } else { "" }.to_owned())
    };
    let before =
        (change.status, if change.status == Status::Own { change.note.clone() } else { String::new() });
    let mut status = before.clone();
    let write = |(status, word): &(Status, String)| {
        if *status == Status::Own { word.clone() } else { status.to_string() }
    };
    let read = |typed: &str| {
        let known = conditions.iter().find(|named| same_name(named.name, typed)).map(chosen);
        Ok(known
            .or(Status::from_word(typed).ok().map(|status| (status, String::new())))
            .unwrap_or((Status::Own, typed.to_owned())))
    };
    form.parsed("note", "Condition", "One of these, or your own word", &mut status, write, read);
    form.wrapped(|ui| {
        for named in &conditions {
            if ui.option(status == chosen(named), named.name).on_hover_text(named.meaning).clicked() {
                status = chosen(named);
            }
        }
    });
    let named = conditions.iter().find(|named| chosen(named) == status);
    form.ui.caption(named.map_or(status.0.meaning(), |named| named.meaning));
    if status != before {
        (change.status, change.note) = status;
    }
}

pub(super) fn status(form: &mut Form<'_>, change: &mut StatusChange) {
    form.creature("who", "Who", &mut change.who);
    which_status(form, change);
    let lasts = if change.status == Status::Dying { "Time until death" } else { "Lasts" };
    form.columns(3, |form, column| match (column, change.status.amount_means()) {
        (0, _) => form.optional_span(
            "lasts",
            lasts,
            if change.status.is_timed() { "3r" } else { "Until it is ended" },
            &mut change.lasts,
        ),
        (1, _) if change.status == Status::Own => {}
        (1, _) => form.text("note", "Note", "", &mut change.note),
        (_, Some(label)) => form.number("amount", label, &mut change.amount),
        _ => {}
    });
}

pub(crate) fn exposure(form: &mut Form<'_>, exposure: &mut Exposure, at: Moment) {
    let (history, rules) = (form.history(), form.history().rules_at(at));
    form.creature("who", "Who", &mut exposure.who);
    form.choice(
        "to",
        "Is exposed to",
        &mut exposure.to,
        rules.illnesses.keys().map(|name| (name.clone(), capitalised(name))),
    );
    let illness = rules.illness(&exposure.to).ok().map(|(_, illness)| illness);
    let usual = illness.map_or(0, |illness| i64::from(illness.penetration));
    form.pair(
        |form| form.optional_number("penetration", "Penetration", &signed(usual), &mut exposure.penetration),
        |form| {
            form.rolls("rolls", "1E20 of each check", "The app rolls", &mut exposure.rolls, |dice| {
                vec![dice.open_ended()]
            })
        },
    );
    if let Some(save) = illness
        .zip(history.creature_at(exposure.who, at))
        .map(|(illness, victim)| rules.medicine().save(illness.kind, victim))
    {
        let needs = save.value - exposure.penetration.unwrap_or(usual).clamp(-1000, 1000);
        form.wrapped(|ui| {
            ui.label(format!(
                "It takes hold on {} or more, a chance of {}, against",
                grouped(needs),
                percent(chance_of_at_least(needs))
            ));
            working::figure(ui, history, format!("DC {}", save.value), || save.working);
        });
    }
}

/// The wounds open just before `at`, and the one already chosen.
fn injuries(
    history: &History,
    who: CreatureId,
    at: Moment,
    chosen: Option<InjuryId>,
) -> Vec<(InjuryId, String)> {
    let wounds = history.creature_at(who, at).into_iter().flat_map(|patient| patient.all_wounds());
    let open = wounds.filter(|wound| {
        wound.is_open_at(at) || wound.is_open_at(at - Span::SECOND) || Some(wound.id()) == chosen
    });
    open.map(|wound| (wound.id(), wound.injury().name.clone())).collect()
}

pub(super) fn care(form: &mut Form<'_>, change: &mut CareChange, at: Moment) {
    form.creature("who", "Who", &mut change.who);
    let injuries = injuries(form.history(), change.who, at, change.injury)
        .into_iter()
        .map(|(id, name)| (Some(id), name));
    form.choice(
        "injury",
        "For",
        &mut change.injury,
        [(None, "Every injury".to_owned())].into_iter().chain(injuries),
    );
    form.keyword("care", "Care", &mut change.care);
}

pub(super) fn mend(form: &mut Form<'_>, mend: &mut Mend, at: Moment) {
    form.creature("who", "Who", &mut mend.who);
    let injuries = injuries(form.history(), mend.who, at, Some(mend.injury));
    form.choice("injury", "Injury", &mut mend.injury, injuries);
    let parts = form.history().campaign().get(mend.injury).into_iter().flat_map(|injury| &injury.parts);
    let parts = parts.map(|part| (Some(part.clone()), capitalised(part)));
    form.choice("part", "Part", &mut mend.part, [(None, "All of it".to_owned())].into_iter().chain(parts));
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let moment = |at| history.calendar().short_moment(at, history.now());
    let is_the_patient =
        |other: &CreatureAt<'_>| !matches!(&entry.fact, Fact::Cure(cure) if cure.who != other.id);
    for patient in concerned(history, entry).filter(is_the_patient) {
        ui.rule();
        ui.fact_row(format!("{}’s hit points", patient.name()), |ui| {
            let hit_points = patient.hit_points();
            working::figure(
                ui,
                history,
                format!("{} / {}", grouped(hit_points.value), patient.max_hit_points().value),
                || hit_points.working,
            );
            if patient.condition() != Condition::Conscious {
                ui.chip(Tone::Wound, patient.condition().label());
            }
        });
        let wounds: Vec<_> = patient.wounds().collect();
        for wound in wounds.iter().rev().take(MOST_WOUNDS).rev() {
            let heals = patient.prospect_of(wound).heals(moment);
            ui.fact_row(&wound.injury().name, |ui| {
                _ = working::figure(ui, history, heals, || wound.heals_at(history).working)
            });
        }
    }
}
