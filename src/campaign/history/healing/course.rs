//! Steps a body from one turning point to the next: an entry, a departure, a new level, a wound
//! closing, coming round. Quiet time between them costs nothing.

use std::sync::Arc;

use super::{Body, Phase, Wound};
use crate::calendar::Moment;
use crate::campaign::facts::{CareChange, Fact, Mend};
use crate::campaign::history::experience::Career;
use crate::campaign::history::travel::Itinerary;
use crate::campaign::history::{Concern, Happening, Replay};
use crate::campaign::{CreatureId, Entry, EntryId, InjuryId, JourneyId, Subject};
use crate::rules::Rules;
use crate::rules::characters::Ability;
use crate::rules::healing::{Care, Condition, Recovery, Vigour, healing_time};

pub(super) struct Course<'a, 'r> {
    who: CreatureId,
    career: &'a Career,
    itinerary: &'a Itinerary,
    replay: &'a mut Replay<'r>,
    body: Body,
    now: Phase,
    /// Places in the body's list of wounds.
    open: Vec<usize>,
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
        replay: &'a mut Replay<'r>,
    ) -> Body {
        let entries =
            replay.campaign.about(who).iter().filter(|entry| entry.fact.subject() == Subject::Healing);
        let mut turns: Vec<_> = entries.map(|entry| (entry.order(), Turn::Entry(entry))).collect();
        turns.extend(
            itinerary
                .journeys
                .iter()
                .map(|(id, away)| ((away.start, id.entry()), Turn::SetsOut(*id, away.end))),
        );
        turns.extend(
            career.stages.iter().skip(1).map(|stage| ((stage.from, EntryId::default()), Turn::NewLevel)),
        );
        turns.sort_by_key(|(order, _)| *order);

        let mut course = Self {
            who,
            career,
            itinerary,
            replay,
            body: Body::default(),
            now: Phase::UNHURT,
            open: Vec::new(),
            last_entry: who.entry(),
        };
        for ((at, _), turn) in turns {
            course.run_until(at);
            match turn {
                Turn::Entry(entry) => course.take(entry),
                Turn::SetsOut(journey, arrives) => course.set_out(journey, arrives),
                Turn::NewLevel => {}
            }
            course.settle();
        }
        course.run_until(Moment::LAST);
        course.body
    }

    fn rules(&self) -> &'r Rules {
        self.replay.rules.at(self.now.from)
    }

    fn max_hp(&self) -> i64 {
        self.career.stage_at(self.now.from).max_hp
    }

    /// Lets time pass, stopping at everything that the body does by itself.
    fn run_until(&mut self, until: Moment) {
        while let Some(at) = self.next_turning_point().filter(|&at| at <= until) {
            let was_hurt = self.now.lost > Vigour(0);
            self.pass_time(at);
            if was_hurt && self.now.lost == Vigour(0) {
                self.replay.happens(at, Happening::HitPointsFull(self.who));
            }
            self.settle();
        }
        self.pass_time(until);
    }

    fn next_turning_point(&self) -> Option<Moment> {
        let Phase { from, lost, recovery, .. } = self.now;
        let regains = |wanted: Vigour| {
            (wanted > Vigour(0)).then(|| recovery.regains(wanted, from, self.rules())).flatten()
        };
        let wakes = regains(Vigour(lost.0 - Vigour::of(self.max_hp() - 1).0));
        let heals = self.open.iter().filter_map(|&index| self.body.wounds[index].ends).min();
        [wakes, regains(lost), heals, self.replay.rules.next_change(from)].into_iter().flatten().min()
    }

    fn pass_time(&mut self, to: Moment) {
        if self.now.lost > Vigour(0) {
            let regained = self.now.recovery.between(self.now.from, to, self.rules());
            self.now.lost = Vigour((self.now.lost.0 - regained.0).max(0));
        }
        self.now.from = to;
    }

    fn take(&mut self, entry: &Arc<Entry>) {
        self.last_entry = entry.id;
        match &entry.fact {
            Fact::Damage(damage) => self.now.lost.0 += Vigour::of(damage.hp).0,
            Fact::Heal(heal) => self.now.lost = Vigour((self.now.lost.0 - Vigour::of(heal.hp).0).max(0)),
            Fact::Injury(injury) => {
                let need =
                    healing_time(injury.severity, &self.career.stage_at(entry.at).build.race, self.rules())
                        .value;
                self.open.push(self.body.wounds.len());
                self.body.wounds.push(Wound::new(entry.clone(), need));
            }
            Fact::CareChange(change) => self.change_care(change, entry),
            Fact::Mend(Mend { injury, part, .. }) => {
                let helped =
                    self.open_wound(*injury).is_some_and(|wound| wound.mend(part.as_deref(), entry.at));
                if !helped {
                    self.replay.warn(entry.id, Concern::NothingToMend(*injury), entry.at);
                }
            }
            _ => {}
        }
    }

    fn open_wound(&mut self, injury: InjuryId) -> Option<&mut Wound> {
        let index = *self.open.iter().find(|&&index| self.body.wounds[index].id() == injury)?;
        Some(&mut self.body.wounds[index])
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
        let at = self.now.from;
        self.close_wounds();
        let condition = self.condition();
        match (self.now.condition, condition) {
            (Condition::Conscious | Condition::Unconscious, Condition::Dead) => {
                self.replay.happens(at, Happening::Dies(self.who));
                self.replay.warn(self.last_entry, Concern::Dies(self.who, at), at);
            }
            (Condition::Unconscious, Condition::Conscious) => {
                self.replay.happens(at, Happening::Wakes(self.who))
            }
            _ => {}
        }
        self.now.condition = condition;
        self.now.recovery = match (condition, self.now.care) {
            (Condition::Dead, _) => Recovery::Stopped,
            (Condition::Unconscious, _) | (_, Care::BedRest) => Recovery::Resting,
            _ => Recovery::UpAndAbout,
        };
        let rules = self.rules();
        for &index in &self.open {
            let wound = &mut self.body.wounds[index];
            let care = (condition != Condition::Dead).then(|| wound.own_care.unwrap_or(self.now.care));
            wound.set_pace(at, care, care.map_or(0, |care| rules.healing.pace(care)));
        }
        self.body.phases.push(self.now);
    }

    fn close_wounds(&mut self) {
        let (at, wounds) = (self.now.from, &self.body.wounds);
        for index in self.open.extract_if(.., |&mut index| !wounds[index].is_open_at(at)) {
            if !wounds[index].is_cured() {
                self.replay.happens(at, Happening::WoundHeals(self.who, wounds[index].id()));
            }
        }
    }

    fn condition(&self) -> Condition {
        let build = &self.career.stage_at(self.now.from).build;
        let hit_points = self.max_hp() - self.now.lost.hit_points_missing();
        let soul_has_left = self.now.condition == Condition::Dead && self.now.from > self.grace_ends();
        match hit_points {
            _ if soul_has_left
                || hit_points <= self.rules().healing.death_threshold(build.scores.of(Ability::Con)) =>
            {
                Condition::Dead
            }
            ..=0 => Condition::Unconscious,
            _ => Condition::Conscious,
        }
    }

    /// Until then, a body that is made fit to live comes back by itself.
    fn grace_ends(&self) -> Moment {
        let dead = self.body.phases.iter().rev().take_while(|phase| phase.condition == Condition::Dead);
        let died = dead.last().map_or(self.now.from, |phase| phase.from);
        died + crate::calendar::Span::ROUND
            * self.rules().race(&self.career.stage_at(died).build.race).grace_rounds
    }
}
