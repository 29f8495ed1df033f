//! Steps a body from one turning point to the next: an entry, a departure, a new level, a wound
//! closing, a check, a timer running out. Quiet time between them costs nothing.

mod dying;
mod entries;
mod illness;
mod treatment;
mod turns;

use self::treatment::Pending;
pub(in crate::campaign::history) use self::turns::Checkpoint;
use super::{Body, Phase};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Creature;
use crate::campaign::history::belongings::Gear;
use crate::campaign::history::experience::Career;
use crate::campaign::history::travel::Itinerary;
use crate::campaign::history::{Happening, Replay};
use crate::campaign::{CreatureId, EntryId};
use crate::rules::abilities::Ability;
use crate::rules::healing::{Care, Condition, Recovery, Status, Vigour};
use crate::rules::{Feature, Rules};

pub(super) struct BodySimulation<'a, 'r> {
    who: CreatureId,
    creature: &'r Creature,
    career: &'a Career,
    itinerary: &'a Itinerary,
    gear: &'a Gear,
    replay: &'a mut Replay<'r>,
    state: State,
}

/// All that is carried from one turn to the next.
#[derive(Debug, Clone)]
struct State {
    body: Body,
    now: Phase,
    /// Places in the body's list of wounds.
    open: Vec<usize>,
    /// Places in its list of afflictions.
    running: Vec<usize>,
    /// Cures that take time.
    pending: Vec<Pending>,
    /// When the last bandage is on.
    bandaged: Moment,
    last_entry: EntryId,
    /// How it stands by the game's own vitals, where those take the place of hit points.
    by_vitals: Option<Condition>,
}

impl State {
    fn unhurt(who: CreatureId, has_vitals: bool) -> Self {
        Self {
            body: Body::default(),
            now: Phase::UNHURT,
            open: Vec::new(),
            running: Vec::new(),
            pending: Vec::new(),
            bandaged: Moment::FIRST,
            last_entry: who.entry(),
            by_vitals: has_vitals.then_some(Condition::Conscious),
        }
    }
}

impl<'r> BodySimulation<'_, 'r> {
    fn rules(&self) -> &'r Rules {
        self.replay.rules.at(self.state.now.from)
    }

    fn max_hp(&self) -> i64 {
        self.career.stage_at(self.state.now.from).max_hp
    }

    fn constitution(&self) -> i64 {
        self.career.stage_at(self.state.now.from).growth.scores.of(Ability::Con)
    }

    /// The most that it can have lost and still have more than `hit_points`.
    fn bearable(&self, hit_points: i64) -> Vigour {
        Vigour::of(self.max_hp() - hit_points - 1)
    }

    /// Without rules for healing, only the game master's word kills.
    fn survivable(&self) -> Vigour {
        const ANY_LOSS: i64 = -1_000_000_000;
        let threshold = self.rules().healing.death_threshold(self.constitution());
        self.bearable(if self.rules().uses(Feature::Healing) { threshold } else { ANY_LOSS })
    }

    /// Lets time pass, stopping at everything that the body does by itself.
    fn run_until(&mut self, until: Moment) {
        while let Some(at) = self.next_turning_point().filter(|&at| at <= until && at < Moment::LAST) {
            let before = self.state.now;
            self.pass_time(at);
            self.finish_cures();
            self.make_checks();
            if before.lost > Vigour(0) && self.state.now.lost == Vigour(0) {
                self.replay.happens(at, Happening::HitPointsFull(self.who));
            }
            self.settle();
            if (before.condition, self.state.now.condition) == (Condition::Conscious, Condition::Unconscious)
            {
                self.replay.happens(at, Happening::Faints(self.who));
            }
        }
        self.pass_time(until);
    }

    fn next_turning_point(&self) -> Option<Moment> {
        let Phase { from, lost, recovery, .. } = self.state.now;
        let crosses = |limit: Vigour| match lost.0 - limit.0 {
            over @ 1.. => recovery.regains(Vigour(over), from, self.rules()),
            under => recovery.loses(Vigour(1 - under), from),
        };
        let hit_points = [Vigour(0), self.bearable(0), self.survivable()].map(crosses);
        let heals = self.state.open.iter().map(|&index| self.state.body.wounds[index].ends);
        let timers = self.state.body.statuses.unfinished().map(|active| {
            [active.period.start, active.kills_at().unwrap_or(active.period.end)]
                .into_iter()
                .find(|&at| at > from)
        });
        let cures = self.state.pending.iter().map(|pending| Some(pending.at));
        let others = [self.next_check(), self.replay.rules.next_change(from)];
        hit_points.into_iter().chain(heals).chain(timers).chain(cures).chain(others).flatten().min()
    }

    fn pass_time(&mut self, to: Moment) {
        if self.state.now.lost > Vigour(0) || matches!(self.state.now.recovery, Recovery::ByTheRound(_)) {
            self.restore(self.state.now.recovery.between(self.state.now.from, to, self.rules()));
        }
        self.state.now.from = to;
    }

    fn restore(&mut self, vigour: Vigour) {
        if self.state.by_vitals.is_some() {
            return;
        }

        self.state.now.lost = Vigour(self.state.now.lost.0.saturating_sub(vigour.0).max(0));
    }

    /// Draws the consequences of what has just changed, and begins a new phase.
    fn settle(&mut self) {
        let (at, is_whole) = (self.state.now.from, self.state.now.lost == Vigour(0));
        self.close_wounds();
        self.state.body.statuses.end(at, |active| is_whole && active.status == Status::Regenerating);
        self.state.running.retain(|&index| self.state.body.afflictions[index].runs_at(at));
        let condition = self.condition();
        match (self.state.now.condition, condition) {
            (Condition::Dead, Condition::Dead) => {}
            (_, Condition::Dead) => self.die(),
            (Condition::Dead, _) => {
                if let Some(death) = self.death() {
                    death.revived = Some(at);
                }
                self.replay.happens(at, Happening::Revives(self.who));
            }
            (Condition::Unconscious, Condition::Conscious) => {
                self.replay.happens(at, Happening::Wakes(self.who))
            }
            _ => {}
        }
        self.state.now.condition = condition;
        self.state.now.recovery = self.recovery();
        let (rules, is_dead) = (self.rules(), condition == Condition::Dead);
        let mends = !is_dead && !self.creature.is_a_construct(rules);
        for &index in &self.state.open {
            let wound = self.state.body.wound_mut(index);
            let care = mends.then(|| wound.own_care.unwrap_or(self.state.now.care));
            wound.set_pace(at, care, care.map_or(0, |care| rules.healing.pace(care)));
        }
        for &index in self.state.running.iter() {
            self.state.body.affliction_mut(index).pause(at, is_dead);
        }
        self.state.body.begin(self.state.now);
    }

    fn recovery(&self) -> Recovery {
        let [bleeding, regained] = [Status::Bleeding, Status::Regenerating]
            .map(|status| Vigour::of(self.state.body.statuses.total(status, self.state.now.from)).0);
        match (self.state.now.condition, self.state.now.care) {
            (Condition::Dead, _) => Recovery::Stopped,
            _ if self.state.by_vitals.is_some() => Recovery::Stopped,
            _ if bleeding > 0 || regained > 0 => {
                Recovery::ByTheRound(Vigour(regained * Span::ROUND.0 / Span::MINUTE.0 - bleeding))
            }
            _ if !self.rules().uses(Feature::Healing) => Recovery::Stopped,
            _ if self.creature.is_a_construct(self.rules()) => Recovery::Stopped,
            (Condition::Unconscious, _) | (_, Care::BedRest) => Recovery::Resting,
            _ => Recovery::UpAndAbout,
        }
    }

    fn close_wounds(&mut self) {
        let (at, wounds) = (self.state.now.from, &self.state.body.wounds);
        for index in self.state.open.extract_if(.., |&mut index| !wounds[index].is_open_at(at)) {
            let id = wounds[index].id();
            self.state.body.statuses.end(at, |active| active.source == id.entry());
            if !wounds[index].is_cured() {
                self.replay.happens(at, Happening::WoundHeals(self.who, id));
            }
        }
    }

    fn condition(&self) -> Condition {
        let at = self.state.now.from;
        let mut statuses = self.state.body.statuses.unfinished().filter(|active| active.period.contains(&at));
        let mut symptoms =
            self.state.running.iter().map(|&index| self.state.body.afflictions[index].symptoms_at(at));
        let cannot_live = self.state.by_vitals == Some(Condition::Dead)
            || self.state.now.lost > self.survivable()
            || statuses.clone().any(|active| active.kills_at().is_some_and(|kills| kills <= at))
            || symptoms.clone().any(|symptoms| symptoms.fatal);
        if cannot_live || self.state.body.death_at(at).is_some_and(|death| !death.is_in_grace(at)) {
            Condition::Dead
        } else if self.state.by_vitals == Some(Condition::Unconscious)
            || self.state.now.lost > self.bearable(0)
            || statuses.any(|active| active.status.is_senseless())
            || symptoms.any(|symptoms| symptoms.coma)
        {
            Condition::Unconscious
        } else {
            Condition::Conscious
        }
    }

    fn report_what_is_left(&mut self) {
        let lost_souls =
            self.state.body.deaths.iter().filter(|death| death.has_a_soul && death.revived.is_none());
        for death in lost_souls.filter(|death| death.grace_ends < Moment::LAST) {
            self.replay.happens(death.grace_ends, Happening::GraceEnds(self.who));
        }
        for index in self.state.running.clone() {
            self.announce_check(index);
        }
    }
}
