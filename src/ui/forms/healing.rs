use super::concerned;
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{CareChange, Injury, Mend};
use crate::campaign::{CreatureId, Entry, InjuryId};
use crate::rules::healing::Condition;
use crate::ui::prelude::*;

const MOST_WOUNDS: usize = 4;

pub(super) fn hit_points(form: &mut Form<'_>, label: &str, who: &mut CreatureId, hp: &mut i64) {
    form.creature("who", "Who", who);
    form.number("hp", label, hp);
}

pub(super) fn suggested_name(injury: &Injury) -> String {
    format!("{} injury", injury.severity)
}

pub(super) fn injury(form: &mut Form<'_>, injury: &mut Injury) {
    form.creature("who", "Who", &mut injury.who);
    let suggested = suggested_name(injury);
    form.pair(
        |form| form.text("name", "Injury", &suggested, &mut injury.name),
        |form| form.keyword("severity", "Severity", &mut injury.severity),
    );
    // A penalty of "6" can only mean −6.
    let read_penalty = |text: &str| read_number(text).map(|penalty| -penalty.saturating_abs());
    form.pair(
        |form| form.parsed("penalty", "Penalty", "", &mut injury.penalty, i64::to_string, read_penalty),
        |form| form.words("parts", "Parts that can be mended apart", "bone, muscle", &mut injury.parts),
    );
}

/// The wounds open just before `at`, and the one already chosen.
fn injuries(
    history: &History,
    who: CreatureId,
    at: Moment,
    chosen: Option<InjuryId>,
) -> Vec<(InjuryId, String)> {
    let wounds = history.standing(who, at).into_iter().flat_map(|patient| patient.all_wounds());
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
    for patient in concerned(history, entry) {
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
            let heals = wound.ends.map_or_else(|| "never".to_owned(), moment);
            ui.fact_row(format!("{} heals", wound.injury().name), |ui| {
                _ = working::figure(ui, history, heals, || wound.heals_at(history).working)
            });
        }
    }
}
