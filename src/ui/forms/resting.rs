//! The forms of a rest, and of a night without one.

use crate::calendar::Moment;
use crate::campaign::facts::{BrokenSleep, RestKind, Resting};
use crate::campaign::{Entry, Id};
use crate::ui::prelude::*;

pub(super) fn rest(form: &mut Form<'_>, resting: &mut Resting, at: Moment) {
    let rules = form.history().rules_at(at);
    let recovery = rules.recovery();
    let kinds =
        RestKind::ALL.iter().map(|&kind| (kind, format!("{kind}, {}", recovery.length_of(kind, rules))));
    form.choice("kind", "Rest", &mut resting.kind, kinds);
    form.creatures("who", "Who", &mut resting.who);
    recovery.rest_fields(form, resting, at);
    let night = recovery.night_counts_as(rules).label().to_lowercase();
    form.ui.caption(format!("The clock moves to its end. A night’s sleep is a {night} by itself."));
}

pub(super) fn broken_sleep(form: &mut Form<'_>, broken: &mut BrokenSleep, at: Moment) {
    form.creatures("who", "Who gets no rest", &mut broken.who);
    let morning = form.history().calendar().short_date(BrokenSleep::morning(at), at);
    form.ui.caption(format!("This is the night that ends on the morning of {morning}."));
}

/// Each one's hit points when the rest is over.
pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let ends = entry.at + entry.fact.takes(history.rules_at(entry.at));
    ui.rule();
    ui.fact_row("It ends", |ui| _ = ui.label(history.calendar().short_moment(ends, history.now())));
    for creature in entry.links().into_iter().filter_map(|id| history.creature_at(Id::new(id), ends)) {
        let (left, most) = (creature.hit_points(), creature.max_hit_points().value);
        ui.fact_row(format!("{}’s hit points", creature.name()), |ui| {
            working::figure(ui, history, format!("{} / {most}", grouped(left.value)), || left.working);
        });
    }
}
