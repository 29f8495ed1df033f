//! Steps a body from one turning point to the next: an entry, a departure, a new level, a wound
//! closing, a check, a timer running out. Quiet time between them costs nothing.

mod illness;
mod treatment;

use std::sync::Arc;

use self::treatment::Pending;
use super::{Body, Death, Hold, Phase, Wound};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{CareChange, Creature, Fact, Injury, Mend, Role, StatusChange};
use crate::campaign::history::experience::Career;
use crate::campaign::history::travel::Itinerary;
use crate::campaign::history::{Concern, Happening, Replay};
use crate::campaign::{CreatureId, Entry, EntryId, Id, InjuryId, JourneyId, Subject};
use crate::rules::characters::{Ability, Save};
use crate::rules::healing::{Care, Condition, Recovery, Status, Vigour, next_round};
use crate::rules::{Feature, Rules};

/// What a creature wears that adds to a save at a moment.
type Ward<'a> = &'a dyn Fn(Save, Moment) -> i64;

pub(super) struct Course<'a, 'r> {
    who: CreatureId,
    creature: &'r Creature,
    career: &'a Career,
    itinerary: &'a Itinerary,
    ward: Ward<'a>,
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
}

enum Turn<'a> {
    Entry(&'a Arc<Entry>),
    SetsOut(JourneyId, Moment),
    NewLevel,
}

impl<'a, 'r> Course<'a, 'r> {
    pub(super) fn run(
        who: CreatureId,
        career: &'a Career,
        itinerary: &'a Itinerary,
        ward: Ward<'a>,
        replay: &'a mut Replay<'r>,
    ) -> Body {
        let entries =
            replay.campaign.about(who).iter().filter(|entry| entry.fact.subject() == Subject::Healing);
        let mut turns: Vec<_> = entries.map(|entry| (entry.order(), Turn::Entry(entry))).collect();
        turns.extend(
            career.stages.iter().skip(1).map(|stage| ((stage.from, EntryId::default()), Turn::NewLevel)),
        );
        let (Ok(creature), false) = (replay.campaign.get(who), turns.is_empty()) else {
            return Body::default();
        };
        let journeys = itinerary.journeys.iter();
        turns.extend(journeys.map(|(id, away)| ((away.start, id.entry()), Turn::SetsOut(*id, away.end))));
        turns.sort_by_key(|(order, _)| *order);

        let mut course = Self {
            who,
            creature,
            career,
            itinerary,
            ward,
            replay,
            body: Body::default(),
            now: Phase::UNHURT,
            open: Vec::new(),
            running: Vec::new(),
            pending: Vec::new(),
            bandaged: Moment::FIRST,
            last_entry: who.entry(),
        };
        for ((at, _), turn) in turns {
            course.run_until(at);
            match turn {
                Turn::Entry(entry) => course.take(entry),
                // It leaves no trace, which `Body::minds_being_away` relies on.
                Turn::SetsOut(..) if !course.now.is_laid_up() => continue,
                Turn::SetsOut(journey, arrives) => course.set_out(journey, arrives),
                Turn::NewLevel => {}
            }
            course.settle();
        }
        course.run_until(Moment::LAST);
        course.report_what_is_left();
        course.body.phases.shrink_to_fit();
        course.body.wounds.shrink_to_fit();
        course.body
    }

    fn rules(&self) -> &'r Rules {
        self.replay.rules.at(self.now.from)
    }

    fn max_hp(&self) -> i64 {
        self.career.stage_at(self.now.from).max_hp
    }

    fn constitution(&self) -> i64 {
        self.career.stage_at(self.now.from).build.scores.of(Ability::Con)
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
        let timers = self.body.holds.unfinished().map(|hold| {
            [hold.period.start, hold.kills_at().unwrap_or(hold.period.end)].into_iter().find(|&at| at > from)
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
        self.now.lost = Vigour(self.now.lost.0.saturating_sub(vigour.0).max(0));
    }

    fn take(&mut self, entry: &Arc<Entry>) {
        self.last_entry = entry.id;
        match &entry.fact {
            Fact::Damage(damage) => self.restore(Vigour::of(-damage.hp)),
            Fact::Heal(heal) => self.restore(Vigour::of(heal.hp)),
            Fact::Injury(injury) => self.injure(injury, entry),
            Fact::CareChange(change) => self.change_care(change, entry),
            Fact::Mend(Mend { injury, part, .. }) => {
                if !self.wound(injury.entry()).is_some_and(|wound| wound.mend(part.as_deref(), entry.at)) {
                    self.replay.warn(entry.id, Concern::NothingToMend(*injury), entry.at);
                }
                self.stop_dying_of(injury.entry());
            }
            Fact::StatusChange(change) => self.add_status(change, entry),
            Fact::StatusEnd(end) => {
                let campaign = self.replay.campaign;
                self.body.holds.end(entry.at, |hold| {
                    let source = campaign.get::<StatusChange>(Id::new(hold.source));
                    hold.status == end.status || source.is_ok_and(|source| source.during == Some(end.status))
                });
                self.body.holds.queue_reeling(entry.at, None, Span(0));
            }
            Fact::Exposure(exposure) => self.expose(exposure, entry),
            Fact::Cure(cure) if cure.who == self.who => self.treat(cure, entry.id),
            Fact::Revival(_) => self.revive(),
            _ => {}
        }
    }

    fn injure(&mut self, injury: &Injury, entry: &Arc<Entry>) {
        let need = injury.time_to_heal(&self.creature.race, self.rules());
        self.open.push(self.body.wounds.len());
        self.body.wounds.push(Wound::new(entry.clone(), need));
        let bleeding = (injury.bleeding > 0).then_some((Status::Bleeding, injury.bleeding));
        let dying = injury.dies_in.map(|rounds| (Status::Dying, rounds));
        for (status, amount) in injury.statuses.iter().map(|&status| (status, 0)).chain(bleeding).chain(dying)
        {
            self.body.holds.add(Hold::until_ended(entry.id, status, amount, entry.at));
        }
    }

    fn add_status(&mut self, change: &StatusChange, entry: &Entry) {
        let begins = entry.at + change.after.unwrap_or(Span(0));
        let (hold, holds) =
            (Hold::until_ended(entry.id, change.status, change.amount, begins), &mut self.body.holds);
        match change.lasts {
            None => holds.add(hold),
            Some(lasts) if change.status == Status::Dying => {
                holds.add(Hold { amount: lasts.0 / Span::ROUND.0, ..hold })
            }
            Some(lasts) if change.status.is_reeling() => {
                let from = next_round(begins);
                holds.queue_reeling(from, Some(Hold { period: from..from + lasts, ..hold }), Span(0));
            }
            Some(lasts) => holds.add(Hold { period: begins..begins + lasts, ..hold }),
        }
    }

    fn wound(&mut self, injury: EntryId) -> Option<&mut Wound> {
        self.body.wounds.iter_mut().rfind(|wound| wound.id().entry() == injury)
    }

    fn stop_dying_of(&mut self, injury: EntryId) {
        let at = self.now.from;
        let kills = |hold: &Hold| hold.source == injury && hold.status == Status::Dying;
        if self.body.holds.unfinished().any(kills)
            && self.wound(injury).is_some_and(|wound| wound.has_its_vitals_mended(at))
        {
            self.body.holds.end(at, kills);
        }
    }

    fn open_wound(&mut self, injury: InjuryId) -> Option<&mut Wound> {
        let at = self.now.from;
        self.wound(injury.entry()).filter(|wound| wound.is_open_at(at))
    }

    fn change_care(&mut self, change: &CareChange, entry: &Entry) {
        if let Some(injury) = change.injury {
            match self.open_wound(injury) {
                Some(wound) => wound.own_care = Some(change.care),
                None => self.replay.warn(entry.id, Concern::NothingToMend(injury), entry.at),
            }
            return;
        }
        self.now.care = change.care;
        self.open.iter().for_each(|&index| self.body.wounds[index].own_care = None);
        let has_set_out = |journey: JourneyId| {
            self.replay.campaign.entry(journey).is_ok_and(|journey| journey.order() < entry.order())
        };
        if change.care == Care::BedRest && self.itinerary.journey_at(entry.at).is_some_and(has_set_out) {
            self.replay.warn(entry.id, Concern::BedRestOnTheRoad(self.who), entry.at);
        }
    }

    fn set_out(&mut self, journey: JourneyId, arrives: Moment) {
        let has_a_seat = self.replay.campaign.get(journey).is_ok_and(|journey| {
            journey.seats.iter().any(|seat| seat.who == self.who && seat.pulls.is_none())
        });
        if self.now.condition != Condition::Conscious && !has_a_seat {
            self.replay.warn(journey, Concern::MustBeCarried(self.who, journey), arrives);
        }
        if self.now.care == Care::BedRest {
            self.now.care = Care::Treated;
            if !self.open.is_empty() {
                self.replay.warn(journey, Concern::LosesBedRest(self.who), self.now.from);
            }
        }
    }

    /// Draws the consequences of what has just changed, and begins a new phase.
    fn settle(&mut self) {
        let (at, is_whole) = (self.now.from, self.now.lost == Vigour(0));
        self.close_wounds();
        self.body.holds.end(at, |hold| is_whole && hold.status == Status::Regenerating);
        self.running.retain(|&index| self.body.afflictions[index].runs_at(at));
        let condition = self.condition();
        match (self.now.condition, condition) {
            (Condition::Dead, Condition::Dead) => {}
            (_, Condition::Dead) => self.die(),
            (Condition::Dead, _) => {
                self.death().into_iter().for_each(|death| death.revived = Some(at));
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
        for &index in &self.open {
            let wound = &mut self.body.wounds[index];
            let care = (!is_dead).then(|| wound.own_care.unwrap_or(self.now.care));
            wound.set_pace(at, care, care.map_or(0, |care| rules.healing.pace(care)));
        }
        self.running.iter().for_each(|&index| self.body.afflictions[index].pause(at, is_dead));
        self.body.phases.push(self.now);
    }

    fn recovery(&self) -> Recovery {
        let [bleeding, regained] = [Status::Bleeding, Status::Regenerating]
            .map(|status| Vigour::of(self.body.holds.total(status, self.now.from)).0);
        match (self.now.condition, self.now.care) {
            (Condition::Dead, _) => Recovery::Stopped,
            _ if bleeding > 0 || regained > 0 => {
                Recovery::ByTheRound(Vigour(regained * Span::ROUND.0 / Span::MINUTE.0 - bleeding))
            }
            _ if !self.rules().uses(Feature::Healing) => Recovery::Stopped,
            (Condition::Unconscious, _) | (_, Care::BedRest) => Recovery::Resting,
            _ => Recovery::UpAndAbout,
        }
    }

    fn close_wounds(&mut self) {
        let (at, wounds) = (self.now.from, &self.body.wounds);
        for index in self.open.extract_if(.., |&mut index| !wounds[index].is_open_at(at)) {
            let id = wounds[index].id();
            self.body.holds.end(at, |hold| hold.source == id.entry());
            if !wounds[index].is_cured() {
                self.replay.happens(at, Happening::WoundHeals(self.who, id));
            }
        }
    }

    fn condition(&self) -> Condition {
        let at = self.now.from;
        let mut holds = self.body.holds.unfinished().filter(|hold| hold.period.contains(&at));
        let mut symptoms = self.running.iter().map(|&index| self.body.afflictions[index].symptoms_at(at));
        let cannot_live = self.now.lost > self.survivable()
            || holds.clone().any(|hold| hold.kills_at().is_some_and(|kills| kills <= at))
            || symptoms.clone().any(|symptoms| symptoms.fatal);
        if cannot_live || self.body.death_at(at).is_some_and(|death| !death.is_in_grace(at)) {
            Condition::Dead
        } else if self.now.lost > self.bearable(0)
            || holds.any(|hold| hold.status.is_senseless())
            || symptoms.any(|symptoms| symptoms.coma)
        {
            Condition::Unconscious
        } else {
            Condition::Conscious
        }
    }

    fn death(&mut self) -> Option<&mut Death> {
        self.body.deaths.last_mut().filter(|death| death.revived.is_none())
    }

    fn grace(&self) -> Span {
        Span::ROUND * self.rules().race(&self.career.stage_at(self.now.from).build.race).grace_rounds
    }

    fn die(&mut self) {
        let at = self.now.from;
        let has_a_soul = self.creature.role != Role::Animal && self.rules().uses(Feature::Healing);
        self.body.deaths.push(Death::new(at, has_a_soul.then(|| self.grace())));
        self.replay.happens(at, Happening::Dies(self.who));
        self.replay.warn(self.last_entry, Concern::Dies(self.who, at), at);
    }

    /// Calls the soul back, so that a body which is fit for it lives.
    fn recall_soul(&mut self) {
        let grace_ends = self.now.from + self.grace();
        self.death().into_iter().for_each(|death| (death.has_a_soul, death.grace_ends) = (true, grace_ends));
    }

    fn revive(&mut self) {
        let at = self.now.from;
        if self.death().is_none() {
            return self.replay.warn(
                self.last_entry,
                Concern::Flagged(format!("{} is not dead then", self.replay.campaign.name(self.who))),
                at,
            );
        }
        self.recall_soul();
        self.now.lost = self.now.lost.min(self.bearable(0));
        self.body.holds.end(at, |hold| matches!(hold.status, Status::Dying | Status::Bleeding));
        for &index in &self.running {
            let affliction = &mut self.body.afflictions[index];
            if affliction.symptoms_at(at).fatal {
                affliction.end(at);
            }
        }
    }

    fn report_what_is_left(&mut self) {
        let lost_souls = self.body.deaths.iter().filter(|death| death.has_a_soul && death.revived.is_none());
        for death in lost_souls.filter(|death| death.grace_ends < Moment::LAST) {
            self.replay.happens(death.grace_ends, Happening::GraceEnds(self.who));
        }
        self.running.clone().into_iter().for_each(|index| self.announce_check(index));
    }
}
