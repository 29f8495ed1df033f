//! What a change of rules does to the story, in words.

use std::collections::BTreeMap;

use itertools::{EitherOrBoth, Itertools};

use super::{CreatureAt, Event, Happening, History};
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
        let mut dates: BTreeMap<Happening, [Vec<Moment>; 2]> = BTreeMap::new();
        for (side, history) in [before, self].into_iter().enumerate() {
            for event in history.events_after(Moment::FIRST).filter(|event| is_an_outcome(event.what)) {
                dates.entry(event.what).or_default()[side].push(event.at);
            }
        }
        let shifts = dates.iter().flat_map(|(&what, [old, new])| {
            let only = |these: &[Moment], those: &[Moment]| {
                these.iter().copied().filter(|at| those.binary_search(at).is_err()).collect_vec()
            };
            only(old, new).into_iter().zip_longest(only(new, old)).map(move |dates| (what, dates))
        });
        let now = self.now();
        let (coming, past): (Vec<_>, Vec<_>) = shifts
            .map(|(what, dates)| (dates.clone().reduce(Moment::max), what, dates))
            .sorted_by_key(|(latest, ..)| (*latest - now).0.abs())
            .map(|(latest, what, dates)| RuleEffect {
                subject: Event { at: latest, what }.subject(self),
                text: self.shift(what, dates),
                is_past: latest <= now,
            })
            .partition(|shift| !shift.is_past);
        [coming, self.prices_since(before), self.sheets_since(before, at), past].concat()
    }

    fn shift(&self, what: Happening, dates: EitherOrBoth<Moment>) -> String {
        let event = |at| Event { at, what };
        let date = |at: Moment| self.calendar().short_date(at.day(), self.now());
        match dates {
            EitherOrBoth::Left(old) => format!("No longer on {}: {}", date(old), event(old).describe(self)),
            EitherOrBoth::Right(new) => format!("Now on {}: {}", date(new), event(new).describe(self)),
            EitherOrBoth::Both(old, new) => {
                let by =
                    if new > old { format!("{} later", new - old) } else { format!("{} sooner", old - new) };
                let name = self.campaign.name(event(new).entry());
                match what {
                    Happening::WoundHeals(who, _) => {
                        format!("{} heals {by}: {name}", self.campaign.name(who))
                    }
                    Happening::Arrives(_) => format!("{name} ends {by}"),
                    _ => format!("{} {by}", event(new).describe(self)),
                }
            }
        }
    }

    fn prices_since(&self, before: &Self) -> Vec<RuleEffect> {
        let repriced = self.jobs().filter_map(|job| {
            let (old, new) = (before.job(job.id)?.quote?.price, job.quote?.price);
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

/// As opposed to a step on the way to one, which would only repeat it.
fn is_an_outcome(what: Happening) -> bool {
    use Happening::*;
    !matches!(
        what,
        CheckDue { .. }
            | IllnessTurns(_, Some(_))
            | LastChance(_)
            | WorkBegins(_)
            | RestDay(_)
            | Encounter(_)
    )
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
