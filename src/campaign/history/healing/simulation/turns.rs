//! Takes a body through its turns in order, from its checkpoint if no change lies before that.

use std::sync::Arc;

use itertools::Itertools;

use super::{Body, BodySimulation, State};
use crate::calendar::Moment;
use crate::campaign::history::findings::Found;
use crate::campaign::history::{Life, Replay, VitalsTurn};
use crate::campaign::{CreatureId, Entry, EntryId, JourneyId, Order, Subject};
use crate::rules::healing::Vigour;

/// How a simulation stood on the eve of a moment. A change from then on is worked out from here.
#[derive(Debug)]
pub(in crate::campaign::history) struct Checkpoint {
    at: Moment,
    state: State,
    found: Found,
}

/// A checkpoint lies at least this many of a creature's entries before its last, and fewer than twice as many.
const AFTER_A_CHECKPOINT: usize = 32;

enum Turn<'a> {
    Entry(&'a Arc<Entry>),
    SetsOut(JourneyId),
    NewLevel,
    Vitals(VitalsTurn),
}

impl<'a, 'r> BodySimulation<'a, 'r> {
    /// Nothing that bears on the body has changed before `since`.
    pub(in crate::campaign::history::healing) fn run(
        who: CreatureId,
        life: &'a Life,
        vitals: Option<Vec<VitalsTurn>>,
        since: Moment,
        replay: &'a mut Replay<'r>,
    ) -> (Body, Option<Arc<Checkpoint>>) {
        let Ok(creature) = replay.campaign.get(who) else { return Default::default() };
        let mut checkpoint = life.checkpoint.clone().filter(|checkpoint| checkpoint.at <= since);
        let (from, state) = match checkpoint.as_deref() {
            Some(Checkpoint { at, state, found }) => {
                replay.found = found.clone();
                (*at, state.clone())
            }
            None => (Moment::FIRST, State::unhurt(who, vitals.is_some())),
        };
        // A game's vitals are worked out for the whole life at once, so a checkpoint would save little.
        let next_checkpoint = replay
            .campaign
            .date_of_a_recent_entry(who, AFTER_A_CHECKPOINT)
            .filter(|&at| at > from && vitals.is_none());
        let Life { career, itinerary, gear, .. } = life;
        let mut simulation = Self { who, creature, career, itinerary, gear, replay, state };
        let mut turns = simulation.turns(from, vitals.unwrap_or_default()).into_iter().peekable();
        if let Some(at) = next_checkpoint {
            simulation.take_turns(turns.peeking_take_while(|((date, _), _)| *date < at));
            let (state, found) = (simulation.state.clone(), simulation.replay.found.clone());
            checkpoint = Some(Arc::new(Checkpoint { at, state, found }));
        }
        simulation.take_turns(turns);
        simulation.run_until(Moment::LAST);
        simulation.report_what_is_left();
        (simulation.state.body, checkpoint)
    }

    /// From a moment on, in order.
    fn turns(&self, from: Moment, vitals: Vec<VitalsTurn>) -> Vec<(Order, Turn<'r>)> {
        let entries = self.replay.campaign.about_between(self.who, from, Moment::LAST);
        let entries = entries.filter(|entry| entry.fact.subject() == Subject::Healing);
        let mut turns: Vec<_> = entries.map(|entry| (entry.order(), Turn::Entry(entry))).collect();
        let levels = self.career.stages.iter().skip(1).filter(|stage| stage.from >= from);
        turns.extend(levels.map(|stage| ((stage.from, EntryId::default()), Turn::NewLevel)));
        turns.extend(vitals.into_iter().map(|turn| (turn.order, Turn::Vitals(turn))));
        let journeys = self.itinerary.not_over_by(from).iter().filter(|outing| outing.away.start >= from);
        turns.extend(
            journeys.map(|outing| ((outing.away.start, outing.id().entry()), Turn::SetsOut(outing.id()))),
        );
        turns.sort_by_key(|(order, _)| *order);
        turns
    }

    fn take_turns(&mut self, turns: impl Iterator<Item = (Order, Turn<'r>)>) {
        for ((at, _), turn) in turns {
            self.run_until(at);
            match turn {
                Turn::Entry(entry) => self.take(entry),
                // It leaves no trace, which `Body::minds_being_away` relies on.
                Turn::SetsOut(..) if !self.state.now.is_laid_up() => continue,
                Turn::SetsOut(journey) => self.set_out(journey),
                Turn::NewLevel => {}
                Turn::Vitals(turn) => {
                    (self.state.now.lost, self.state.by_vitals) =
                        (Vigour::of(turn.hit_points_lost), Some(turn.condition));
                    self.state.last_entry = turn.source.unwrap_or(self.state.last_entry);
                }
            }
            self.settle();
        }
    }
}
