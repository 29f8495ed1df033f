//! Steps a body from one turning point to the next: an entry, a departure, a new level, a wound
//! closing, a check, a timer running out. Quiet time between them costs nothing.

mod dying;
mod entries;
mod illness;
mod treatment;

use std::sync::Arc;

use self::treatment::Pending;
use super::{Body, Phase};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Creature;
use crate::campaign::history::belongings::Gear;
use crate::campaign::history::experience::Career;
use crate::campaign::history::travel::Itinerary;
use crate::campaign::history::{Happening, Replay, VitalsTurn};
use crate::campaign::{CreatureId, Entry, EntryId, JourneyId, Subject};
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

enum Turn<'a> {
    Entry(&'a Arc<Entry>),
    SetsOut(JourneyId),
    NewLevel,
    Vitals(VitalsTurn),
}

impl<'a, 'r> BodySimulation<'a, 'r> {
    pub(super) fn run(
        who: CreatureId,
        career: &'a Career,
        itinerary: &'a Itinerary,
        gear: &'a Gear,
        vitals: Option<Vec<VitalsTurn>>,
        replay: &'a mut Replay<'r>,
    ) -> Body {
        let entries =
            replay.campaign.about(who).iter().filter(|entry| entry.fact.subject() == Subject::Healing);
        let mut turns: Vec<_> = entries.map(|entry| (entry.order(), Turn::Entry(entry))).collect();
        turns.extend(
            career.stages.iter().skip(1).map(|stage| ((stage.from, EntryId::default()), Turn::NewLevel)),
        );
        let by_vitals = vitals.is_some().then_some(Condition::Conscious);
        turns.extend(vitals.into_iter().flatten().map(|turn| (turn.order, Turn::Vitals(turn))));

        let (Ok(creature), false) = (replay.campaign.get(who), turns.is_empty()) else {
            return Body::default();
        };
        let journeys = itinerary.journeys.iter();
        turns.extend(journeys.map(|(id, away)| ((away.start, id.entry()), Turn::SetsOut(*id))));
        turns.sort_by_key(|(order, _)| *order);

        let mut simulation = Self {
            who,
            creature,
            career,
            itinerary,
            gear,
            replay,
            body: Body::default(),
            now: Phase::UNHURT,
            open: Vec::new(),
            running: Vec::new(),
            pending: Vec::new(),
            bandaged: Moment::FIRST,
            last_entry: who.entry(),
            by_vitals,
        };
        for ((at, _), turn) in turns {
            simulation.run_until(at);
            match turn {
                Turn::Entry(entry) => simulation.take(entry),
                // It leaves no trace, which `Body::minds_being_away` relies on.
                Turn::SetsOut(..) if !simulation.now.is_laid_up() => continue,
                Turn::SetsOut(journey) => simulation.set_out(journey),
                Turn::NewLevel => {}
                Turn::Vitals(turn) => {
                    (simulation.now.lost, simulation.by_vitals) =
                        (Vigour::of(turn.hit_points_lost), Some(turn.condition));
                    simulation.last_entry = turn.source.unwrap_or(simulation.last_entry);
                }
            }
            simulation.settle();
        }
        simulation.run_until(Moment::LAST);
        simulation.report_what_is_left();
        simulation.body.phases.shrink_to_fit();
        simulation.body.wounds.shrink_to_fit();
        simulation.body
    }

    fn rules(&self) -> &'r Rules {
        self.replay.rules.at(self.now.from)
    }

    fn max_hp(&self) -> i64 {
        self.career.stage_at(self.now.from).max_hp
    }

    fn constitution(&self) -> i64 {
        self.career.stage_at(self.now.from).growth.scores.of(Ability::Con)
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
            let before = self.now;
            self.pass_time(at);
            self.finish_cures();
            self.make_checks();
            if before.lost > Vigour(0) && self.now.lost == Vigour(0) {
                self.replay.happens(at, Happening::HitPointsFull(self.who));
            }
            self.settle();
            if (before.condition, self.now.condition) == (Condition::Conscious, Condition::Unconscious) {
                self.replay.happens(at, Happening::Faints(self.who));
            }
        }
        self.pass_time(until);
    }

    fn next_turning_point(&self) -> Option<Moment> {
        let Phase { from, lost, recovery, .. } = self.now;
        let crosses = |limit: Vigour| match lost.0 - limit.0 {
            over @ 1.. => recovery.regains(Vigour(over), from, self.rules()),
            under => recovery.loses(Vigour(1 - under), from),
        };
        let hit_points = [Vigour(0), self.bearable(0), self.survivable()].map(crosses);
        let heals = self.open.iter().map(|&index| self.body.wounds[index].ends);
        let timers = self.body.statuses.unfinished().map(|active| {
            [active.period.start, active.kills_at().unwrap_or(active.period.end)]
                .into_iter()
                .find(|&at| at > from)
        });
        let cures = self.pending.iter().map(|pending| Some(pending.at));
        let others = [self.next_check(), self.replay.rules.next_change(from)];
        hit_points.into_iter().chain(heals).chain(timers).chain(cures).chain(others).flatten().min()
    }

    fn pass_time(&mut self, to: Moment) {
        if self.now.lost > Vigour(0) || matches!(self.now.recovery, Recovery::ByTheRound(_)) {
            self.restore(self.now.recovery.between(self.now.from, to, self.rules()));
        }
        self.now.from = to;
    }

    fn restore(&mut self, vigour: Vigour) {
        if self.by_vitals.is_some() {
            return;
        }

        self.now.lost = Vigour(self.now.lost.0.saturating_sub(vigour.0).max(0));
    }

    /// Draws the consequences of what has just changed, and begins a new phase.
    fn settle(&mut self) {
        let (at, is_whole) = (self.now.from, self.now.lost == Vigour(0));
        self.close_wounds();
        self.body.statuses.end(at, |active| is_whole && active.status == Status::Regenerating);
        self.running.retain(|&index| self.body.afflictions[index].runs_at(at));
        let condition = self.condition();
        match (self.now.condition, condition) {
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
        self.now.condition = condition;
        self.now.recovery = self.recovery();
        let (rules, is_dead) = (self.rules(), condition == Condition::Dead);
        let mends = !is_dead && !self.creature.is_a_construct(rules);
        for &index in &self.open {
            let wound = &mut self.body.wounds[index];
            let care = mends.then(|| wound.own_care.unwrap_or(self.now.care));
            wound.set_pace(at, care, care.map_or(0, |care| rules.healing.pace(care)));
        }
        for &index in self.running.iter() {
            self.body.afflictions[index].pause(at, is_dead);
        }
        self.body.phases.push(self.now);
    }

    fn recovery(&self) -> Recovery {
        let [bleeding, regained] = [Status::Bleeding, Status::Regenerating]
            .map(|status| Vigour::of(self.body.statuses.total(status, self.now.from)).0);
        match (self.now.condition, self.now.care) {
            (Condition::Dead, _) => Recovery::Stopped,
            _ if self.by_vitals.is_some() => Recovery::Stopped,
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
        let (at, wounds) = (self.now.from, &self.body.wounds);
        for index in self.open.extract_if(.., |&mut index| !wounds[index].is_open_at(at)) {
            let id = wounds[index].id();
            self.body.statuses.end(at, |active| active.source == id.entry());
            if !wounds[index].is_cured() {
                self.replay.happens(at, Happening::WoundHeals(self.who, id));
            }
        }
    }

    fn condition(&self) -> Condition {
        let at = self.now.from;
        let mut statuses = self.body.statuses.unfinished().filter(|active| active.period.contains(&at));
        let mut symptoms = self.running.iter().map(|&index| self.body.afflictions[index].symptoms_at(at));
        let cannot_live = self.by_vitals == Some(Condition::Dead)
            || self.now.lost > self.survivable()
            || statuses.clone().any(|active| active.kills_at().is_some_and(|kills| kills <= at))
            || symptoms.clone().any(|symptoms| symptoms.fatal);
        if cannot_live || self.body.death_at(at).is_some_and(|death| !death.is_in_grace(at)) {
            Condition::Dead
        } else if self.by_vitals == Some(Condition::Unconscious)
            || self.now.lost > self.bearable(0)
            || statuses.any(|active| active.status.is_senseless())
            || symptoms.any(|symptoms| symptoms.coma)
        {
            Condition::Unconscious
        } else {
            Condition::Conscious
        }
    }

    fn report_what_is_left(&mut self) {
        let lost_souls = self.body.deaths.iter().filter(|death| death.has_a_soul && death.revived.is_none());
        for death in lost_souls.filter(|death| death.grace_ends < Moment::LAST) {
            self.replay.happens(death.grace_ends, Happening::GraceEnds(self.who));
        }
        for index in self.running.clone() {
            self.announce_check(index);
        }
    }
}
