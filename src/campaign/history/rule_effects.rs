//! What a change of rules does to the story, in words.

use itertools::Itertools;

use super::{CreatureAt, Event, History};
use crate::calendar::Moment;
use crate::campaign::Subject;
use crate::words::grouped;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RuleEffect {
    pub(crate) subject: Subject,
    /// "Brannoc heals 3 days later: Broken rib".
    pub(crate) text: String,
    /// Both its old date and its new one have gone by.
    pub(crate) is_past: bool,
}

impl History {
    /// The dates that differ from `before`, soonest first, and the figures that do at `at`. The past comes last.
    pub(crate) fn moves_since(&self, before: &Self, at: Moment) -> Vec<RuleEffect> {
        let now = self.now();
        let (coming, past): (Vec<_>, Vec<_>) = (self.shifts_since(before).into_iter())
            .sorted_by_key(|shift| (shift.latest() - now).0.abs())
            .map(|shift| RuleEffect {
                subject: Event { at: shift.latest(), what: shift.what }.subject(self),
                text: shift.describe(before, self),
                is_past: shift.latest() <= now,
            })
            .partition(|shift| !shift.is_past);
        [coming, self.prices_since(before), self.sheets_since(before, at), past].concat()
    }

    fn prices_since(&self, before: &Self) -> Vec<RuleEffect> {
        let repriced = self.jobs().filter_map(|job| {
            let (old, new) = (before.job(job.id)?.estimate?.cost(), job.estimate?.cost());
            (old != new).then(|| RuleEffect {
                subject: Subject::Money,
                text: format!(
                    "{} costs {}, not {}",
                    self.campaign.name(job.id),
                    self.coins().show(new),
                    self.coins().show(old)
                ),
                is_past: job.is_over(self.now()),
            })
        });
        repriced.collect()
    }

    fn sheets_since(&self, before: &Self, at: Moment) -> Vec<RuleEffect> {
        let pairs = self.everyone(at).filter_map(|new| Some((before.creature_at(new.id, at)?, new)));
        let changes = pairs.flat_map(|(old, new)| {
            let differing = figures(old).into_iter().zip(figures(new)).filter(|(old, new)| old != new);
            differing.map(move |((.., was), (subject, what, is))| RuleEffect {
                subject,
                text: format!("{}’s {what}: {}, not {}", new.name(), grouped(is), grouped(was)),
                is_past: false,
            })
        });
        changes.collect()
    }
}

fn figures(creature: CreatureAt<'_>) -> Vec<(Subject, String, i64)> {
    let mut figures = vec![
        (Subject::Experience, "experience".to_owned(), creature.xp().value),
        (Subject::Experience, "levels waiting".to_owned(), creature.levels_ready()),
        (Subject::Healing, "hit points".to_owned(), creature.hit_points().value),
        (Subject::Healing, "penalty".to_owned(), creature.penalty().value),
        (Subject::Travel, "fatigue".to_owned(), creature.fatigue().value),
        (Subject::Travel, "speed".to_owned(), creature.speed().value),
    ];
    let sheet = creature.rules().game().watched_figures(creature);
    figures.extend(sheet.into_iter().map(|(what, figure)| (Subject::Characters, what, figure)));
    figures
}
