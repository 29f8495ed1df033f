//! Steps one creature from turn to turn: an entry, the end of a rest, an hour of forced march, the
//! end of a hungry day, a save against poison. A night is a turn only if it changes something.

use super::troubles::{Trouble, Troubled};
use super::turns::{Throw, Turn, Wants, turns};
use super::{Case, Cause, Health, Life, State, Step};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Fact;
use crate::campaign::history::{Concern, Event, Happening, Patient, Warning};
use crate::campaign::{Entry, EntryId, JourneyId, Order};
use crate::games::fifth::{ROUND, characters, figures};
use crate::rules::abilities::Ability;
use crate::rules::healing::Condition;
use crate::words::Keyword;

const HUNGER_DC: i64 = 10;
/// The first of them that tires.
const DAYS_WITHOUT_FOOD: i64 = 5;

pub(super) struct Simulation<'a> {
    pub(super) patient: &'a Patient<'a>,
    pub(super) now: Moment,
    pub(super) state: State,
    pub(super) steps: Vec<Step>,
    pub(super) cases: Vec<Case>,
    /// Places among the cases.
    pub(super) open: Vec<usize>,
    pub(super) events: Vec<Event>,
    warnings: Vec<Warning>,
    /// Nights that end before this are dealt with.
    pub(super) nights_from: Moment,
    pub(super) last_recorded_long_rest: Option<Moment>,
    days_unfed: i64,
}

impl<'a> Simulation<'a> {
    pub(super) fn run(patient: &'a Patient<'a>) -> Health {
        let mut simulation = Self {
            patient,
            now: Moment::FIRST,
            state: State::default(),
            steps: Vec::new(),
            cases: Vec::new(),
            open: Vec::new(),
            events: Vec::new(),
            warnings: Vec::new(),
            nights_from: Moment::FIRST,
            last_recorded_long_rest: None,
            days_unfed: 0,
        };
        for (order, turn) in turns(patient) {
            simulation.run_until(order.0);
            let cause = match turn {
                Turn::Entry(entry) => simulation.take(entry),
                Turn::RestEnds(rest) => simulation.finish_rest(rest),
                Turn::ForcedHour { journey, dc, save } => simulation.force_march(journey, dc, save),
                Turn::DayEnds(wants) => simulation.end_day(wants),
            };
            simulation.record(order, cause);
        }
        simulation.run_until(Moment::LAST);
        simulation.announce_saves();
        if let Some(last) =
            simulation.steps.last().filter(|last| matches!(last.state.life, Life::Dying { .. }))
        {
            simulation
                .events
                .push(Event { at: last.order.0 + ROUND, what: Happening::DeathSaveDue(patient.id) });
        }
        let Self { steps, cases, events, warnings, .. } = simulation;
        let health = Health { steps, cases, slowed: Vec::new(), events, warnings };
        Health { slowed: health.slowed_periods(patient), ..health }
    }

    /// Keeps a step if something has changed. A forced march's save is kept either way.
    pub(super) fn record(&mut self, order: Order, cause: Cause) {
        self.state.condition = match self.state.life {
            Life::Dead => Condition::Dead,
            Life::Up if !self.is_drugged() => Condition::Conscious,
            _ => Condition::Unconscious,
        };
        let before = self.steps.last().map_or_else(State::default, |step| step.state);
        if self.state == before && !matches!(cause, Cause::March { .. }) {
            return;
        }
        let (at, who) = (self.now, self.patient.id);
        if self.state.exhaustion != before.exhaustion && order.1 == EntryId::FIRST {
            self.events.push(Event { at, what: Happening::Exhaustion(who, self.state.exhaustion) });
        }
        if matches!(cause, Cause::Night) && before.lost > 0 && self.state.lost == 0 {
            self.events.push(Event { at, what: Happening::HitPointsFull(who) });
        }
        self.steps.push(Step { order, cause, state: self.state });
    }

    pub(super) fn warn(&mut self, entry: EntryId, trouble: Trouble) {
        let concern = Concern::of_game(Troubled(self.patient.id, trouble));
        self.warnings.push(Warning::new(entry, concern, self.now));
    }

    pub(super) fn max_hp(&self) -> i64 {
        self.patient.max_hp(self.now)
    }

    pub(super) fn constitution_save(&self) -> i64 {
        let (patient, at) = (self.patient, self.now);
        let own = characters::save(Ability::Con, patient.creature, patient.scores(at), patient.level(at));
        own.value - self.state.exhaustion * figures(patient.rules(at)).exhaustion.penalty
    }

    fn total_of(&self, save: Throw) -> i64 {
        match save {
            Throw::Total(total) => total,
            Throw::Die(die) => die + self.constitution_save(),
        }
    }

    fn run_until(&mut self, until: Moment) {
        loop {
            let night = self.next_night_that_helps(until);
            let wakes = if let Life::Stable { wakes } = self.state.life { Some(wakes) } else { None };
            let turns =
                [night.as_ref().map(|night| night.period.end), wakes, self.next_turn_of_afflictions()];
            let Some(at) = turns.into_iter().flatten().min().filter(|&at| at <= until && at < Moment::LAST)
            else {
                break;
            };
            self.now = at;
            if wakes == Some(at) {
                self.come_round();
                self.record((at, EntryId::FIRST), Cause::ComesRound);
            }
            if let Some(night) = night.filter(|night| night.period.end == at) {
                let cause = self.finish_rest(&night);
                self.record((at, EntryId::FIRST), cause);
            }
            self.nights_from = at + Span::SECOND;
            self.turn_afflictions();
        }
        (self.now, self.nights_from) = (until, until + Span::SECOND);
    }

    fn take(&mut self, entry: &Entry) -> Cause {
        let is_dead = self.state.life == Life::Dead;
        match &entry.fact {
            Fact::Revival(_) if is_dead => {
                self.state.exhaustion = (self.state.exhaustion - 1).max(0);
                self.come_round();
            }
            Fact::Heal(_) if is_dead => self.warn(entry.id, Trouble::IsDead),
            Fact::StatusEnd(end) => self.end_afflictions(end.word.as_deref().unwrap_or(end.status.label())),
            Fact::Exposure(exposure) => self.expose(exposure, entry),
            _ if is_dead => {}
            Fact::Damage(damage) => self.take_damage(damage.hp, self.is_critical(entry)),
            Fact::Heal(heal) => self.heal(heal.hp),
            Fact::TemporaryHitPoints(given) if given.hp == 0 => self.state.temporary = 0,
            Fact::TemporaryHitPoints(given) => self.state.temporary = self.state.temporary.max(given.hp),
            Fact::Exhaustion(change) => self.tire(change.levels),
            Fact::DeathSave(save) => self.save_against_death(save, entry.id),
            Fact::Stabilising(aid) if matches!(self.state.life, Life::Dying { .. }) => {
                self.stabilise(aid.hours)
            }
            Fact::Stabilising(_) => self.warn(entry.id, Trouble::IsNotDying),
            _ => {}
        }
        Cause::Entry(entry.id)
    }

    /// Adds levels of exhaustion, or takes them off.
    pub(super) fn tire(&mut self, levels: i64) {
        let (state, kills_at) = (&mut self.state, figures(self.patient.rules(self.now)).exhaustion.kills_at);
        state.exhaustion = (state.exhaustion + levels).clamp(0, kills_at);
        state.hungry = state.hungry.min(state.exhaustion);
        state.thirsty = state.thirsty.min(state.exhaustion - state.hungry);
        if state.exhaustion == kills_at {
            self.die();
        }
    }

    fn force_march(&mut self, journey: JourneyId, dc: i64, save: Throw) -> Cause {
        if self.state.life != Life::Up {
            return Cause::Entry(journey.entry());
        }
        let total = self.total_of(save);
        if total < dc {
            self.tire(1);
        }
        Cause::March { journey, dc, total }
    }

    fn end_day(&mut self, wants: Wants) -> Cause {
        self.days_unfed = if wants.food { self.days_unfed + 1 } else { 0 };
        let is_weakened = wants.save.is_some_and(|save| self.total_of(save) < HUNGER_DC);
        let starves = i64::from(self.days_unfed >= DAYS_WITHOUT_FOOD || is_weakened);
        let state = &mut self.state;
        state.hungry = if wants.food || wants.save.is_some() { state.hungry + starves } else { 0 };
        state.thirsty = if wants.water { state.thirsty + 1 } else { 0 };
        if state.life != Life::Dead {
            self.tire(starves + i64::from(wants.water));
        }
        Cause::Want(wants.source)
    }
}
