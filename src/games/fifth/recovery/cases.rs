//! How a poison or contagion runs in one body.

use std::ops::Range;

use super::simulation::Simulation;
use super::{Cause, Life};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Exposure, MOST_CHECKS};
use crate::campaign::history::{Event, Happening};
use crate::campaign::{Entry, EntryId};
use crate::games::fifth::ROUND;
use crate::games::fifth::afflictions::{Affliction, Onset, Quirk, Repeat, affliction};
use crate::words::same_name;

/// One exposure, and what came of it.
#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) source: EntryId,
    pub(crate) affliction: &'static Affliction,
    exposure: Exposure,
    /// It ends at [`Moment::LAST`] while that is not known.
    pub(crate) period: Range<Moment>,
    /// When it shows; `None` while it lies in wait.
    pub(crate) shows: Option<Moment>,
    /// The first is the exposure's own.
    pub(crate) saves: Vec<Save>,
    /// The next onset or save, as far as the story has come.
    pub(crate) due: Option<Moment>,
    asleep: Option<Range<Moment>>,
    /// Hit points that it has taken.
    damage: i64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Save {
    pub(crate) at: Moment,
    pub(crate) total: i64,
    pub(crate) dc: i64,
}

impl Case {
    fn has(&self, quirk: Quirk, at: Moment) -> bool {
        self.affliction.quirk == Some(quirk) && self.shows_at(at)
    }

    pub(super) fn halves_speed(&self, at: Moment) -> bool {
        self.has(Quirk::HalvesSpeed, at)
    }

    fn end(&mut self, at: Moment) {
        (self.period.end, self.due) = (at, None);
        self.wake(at);
    }

    fn wake(&mut self, at: Moment) {
        if let Some(asleep) = &mut self.asleep {
            asleep.end = asleep.end.min(at);
        }
    }

    fn first_dice(&self) -> i64 {
        self.exposure.effects.first().copied().unwrap_or(0)
    }

    /// An onset needs no dice, and a save needs them typed or else passed by the clock.
    fn decided_turn(&self, clock: Moment) -> Option<Moment> {
        let needs_no_roll = self.shows.is_none() && !self.saves.is_empty();
        let is_typed = self.saves.len() < self.exposure.rolls.len();
        self.due.filter(|&due| needs_no_roll || is_typed || due < clock)
    }

    /// Whether it lies in wait or shows then.
    pub(crate) fn runs_at(&self, at: Moment) -> bool {
        self.period.contains(&at)
    }

    pub(crate) fn shows_at(&self, at: Moment) -> bool {
        self.shows.is_some_and(|shows| (shows..self.period.end).contains(&at))
    }

    pub(crate) fn took_hold(&self) -> bool {
        self.saves.first().is_none_or(|save| save.total < save.dc)
    }

    /// The exposure with one more save typed in, and those before it as they fell.
    pub(crate) fn with_save(&self, total: i64) -> Exposure {
        let rolls = self.saves.iter().map(|save| save.total).chain([total]).collect();
        Exposure { rolls, ..self.exposure.clone() }
    }

    /// The program's d20 for the next save.
    pub(crate) fn next_die(&self) -> i64 {
        self.exposure.roll(self.saves.len())
    }
}

impl Simulation<'_> {
    fn any_case(&self, quirk: Quirk) -> bool {
        self.running().any(|case| case.has(quirk, self.now))
    }

    fn running(&self) -> impl Iterator<Item = &Case> {
        self.open.iter().map(|&index| &self.cases[index])
    }

    pub(super) fn is_plagued(&self) -> bool {
        self.any_case(Quirk::Plague)
    }

    pub(super) fn is_feverish(&self) -> bool {
        self.any_case(Quirk::Fever)
    }

    pub(super) fn is_drugged(&self) -> bool {
        self.running().any(|case| case.asleep.as_ref().is_some_and(|asleep| asleep.contains(&self.now)))
    }

    pub(super) fn beyond_healing(&self) -> i64 {
        self.running().filter(|case| case.has(Quirk::StopsHealing, self.now)).map(|case| case.damage).sum()
    }

    pub(super) fn wake_from_poison(&mut self) {
        for &index in &self.open {
            self.cases[index].wake(self.now);
        }
    }

    /// Ending a condition ends what causes it, and ending Poisoned ends every poison.
    pub(super) fn end_afflictions(&mut self, ended: &str) {
        if same_name(ended, "Unconscious") {
            self.wake_from_poison();
        }
        for index in self.open.clone() {
            let Affliction { name, kind, conditions, .. } = self.cases[index].affliction;
            let is_a_poison = kind != "contagion";
            let brings_it = conditions.iter().any(|condition| same_name(condition, ended));
            if same_name(name, ended) || if is_a_poison { same_name(ended, "Poisoned") } else { brings_it } {
                self.close(index);
            }
        }
    }

    fn close(&mut self, index: usize) {
        if self.cases[index].has(Quirk::Fever, self.now) {
            self.tire(-1);
        }
        self.cases[index].end(self.now);
        self.open.retain(|&open| open != index);
    }

    pub(super) fn expose(&mut self, exposure: &Exposure, entry: &Entry) {
        let Some(affliction) = affliction(&exposure.to) else { return };
        let has_it = self.running().any(|case| case.affliction.name == affliction.name);
        if self.state.life == Life::Dead || has_it && affliction.kind == "contagion" {
            return;
        }
        let index = self.cases.len();
        self.open.push(index);
        self.cases.push(Case {
            source: entry.id,
            affliction,
            exposure: exposure.clone(),
            period: self.now..Moment::LAST,
            shows: None,
            saves: Vec::new(),
            due: None,
            asleep: None,
            damage: 0,
        });
        if affliction.onset == Some(Onset::Midnight) {
            self.cases[index].due = Some((self.now.day() + 1).midnight());
        } else {
            self.make_first_save(index);
        }
    }

    /// Gives by how much it fails, which is 0 or less for a success.
    fn make_save(&mut self, index: usize, dc: i64) -> i64 {
        let (case, bonus) = (&self.cases[index], self.constitution_save());
        let number = case.saves.len();
        let total = case.exposure.roll(number) + if number < case.exposure.rolls.len() { 0 } else { bonus };
        self.cases[index].saves.push(Save { at: self.now, total, dc });
        dc - total
    }

    fn make_first_save(&mut self, index: usize) {
        let affliction = self.cases[index].affliction;
        let (fails_by, dice) = (self.make_save(index, affliction.dc), self.cases[index].first_dice());
        if affliction.damage.is_some() && (fails_by > 0 || affliction.half) {
            self.poison(index, if fails_by > 0 { dice } else { dice / 2 });
        }
        if fails_by <= 0 {
            self.close(index);
        } else if affliction.onset == Some(Onset::Days) {
            self.cases[index].due = Some(self.now + Span::DAY * dice);
        } else {
            self.show(index);
            let case = &mut self.cases[index];
            if affliction.knocks_out_by.is_some_and(|margin| fails_by >= margin) {
                case.asleep = Some(self.now..case.period.end);
            }
        }
    }

    fn poison(&mut self, index: usize, damage: i64) {
        self.cases[index].damage += damage;
        self.take_damage(damage, false);
    }

    fn show(&mut self, index: usize) {
        let (now, case) = (self.now, &mut self.cases[index]);
        let affliction = case.affliction;
        let rolled = affliction.hours.as_ref().map(|_| Span::HOUR * case.first_dice());
        case.shows = Some(now);
        case.period.end = match affliction.lasts.map(|lasts| lasts.span(0)).or(rolled) {
            Some(lasts) => now + lasts,
            None if affliction.repeats.is_some() || !affliction.conditions.is_empty() => Moment::LAST,
            None => now,
        };
        if matches!(affliction.quirk, Some(Quirk::Fever | Quirk::Plague)) {
            self.tire(1);
        }
        self.schedule_save(index);
    }

    fn schedule_save(&mut self, index: usize) {
        let (now, case) = (self.now, &mut self.cases[index]);
        let sunrise = self.patient.rules(now).day.sunrise;
        let due = match case.affliction.repeats {
            Some(Repeat::Round) => Some(now + ROUND),
            Some(Repeat::Day) => Some(now + Span::DAY),
            Some(Repeat::Dawn) => Some((now + Span::SECOND).first_day_reaching(sunrise).at(sunrise)),
            Some(Repeat::LongRest) | None => None,
        };
        case.due = due.filter(|&due| due < case.period.end && case.saves.len() < MOST_CHECKS);
    }

    fn repeat_save(&mut self, index: usize) {
        let affliction = self.cases[index].affliction;
        let fails = self.make_save(index, affliction.repeat_dc()) > 0;
        let case = &self.cases[index];
        let successes = case.saves.iter().filter(|save| save.total >= save.dc).count() as i64;
        if fails && affliction.repeat_damage.is_some() {
            let later = case.exposure.effects.get(1..).unwrap_or_default();
            let failures = case.saves.len() - successes as usize;
            self.poison(index, later.iter().cycle().nth(failures - 2).copied().unwrap_or(0));
        }
        if affliction.quirk == Some(Quirk::Plague) {
            self.tire(if fails { 1 } else { -1 });
        }
        let is_beaten = affliction.quirk == Some(Quirk::Plague) && self.state.exhaustion == 0;
        if is_beaten || Some(successes) == affliction.successes {
            self.events
                .push(Event { at: self.now, what: Happening::IllnessTurns(self.cases[index].source, None) });
            self.close(index);
        } else {
            self.schedule_save(index);
        }
    }

    /// Whether a long rest would bring a save that is not waiting already.
    pub(super) fn awaits_a_long_rest(&self) -> bool {
        self.running().any(Self::saves_after_rest)
    }

    fn saves_after_rest(case: &Case) -> bool {
        let is_free = case.shows.is_some() && case.due.is_none() && case.saves.len() < MOST_CHECKS;
        is_free && case.affliction.repeats == Some(Repeat::LongRest)
    }

    pub(super) fn call_for_saves_after_rest(&mut self) {
        for &index in &self.open {
            if Self::saves_after_rest(&self.cases[index]) {
                self.cases[index].due = Some(self.now);
            }
        }
    }

    pub(super) fn next_turn_of_afflictions(&self) -> Option<Moment> {
        let is_alive = self.state.life != Life::Dead;
        let turns = self.running().map(|case| {
            let turn = case.decided_turn(self.patient.clock).filter(|_| is_alive);
            turn.unwrap_or(Moment::LAST).min(case.period.end).max(self.now)
        });
        turns.min()
    }

    pub(super) fn turn_afflictions(&mut self) {
        for index in self.open.clone() {
            let case = &self.cases[index];
            let (source, is_due) =
                (case.source, case.decided_turn(self.patient.clock).is_some_and(|due| due <= self.now));
            if case.period.end <= self.now {
                self.close(index);
            } else if !is_due || self.state.life == Life::Dead {
                continue;
            } else if case.saves.is_empty() {
                self.make_first_save(index);
            } else if case.shows.is_none() {
                self.show(index);
            } else {
                self.repeat_save(index);
            }
            self.record((self.now, EntryId::FIRST), Cause::Entry(source));
        }
    }

    /// Puts on the agenda the saves whose dice have yet to fall.
    pub(super) fn announce_saves(&mut self) {
        for &index in self.open.iter().filter(|_| self.state.life != Life::Dead) {
            let case = &self.cases[index];
            if let Some(at) = case.due {
                let what = Happening::CheckDue { exposure: case.source, could_kill: false, is_asked: true };
                self.events.push(Event { at, what });
            }
        }
    }
}
