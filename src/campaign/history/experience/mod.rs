//! A creature's awards and levels.

mod progress;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::findings::Origin;
use super::stale::Stale;
use super::{Concern, CourseTaken, Happening, History, Life, Replay, up_to};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Affected, Creature, Fact, LevelUp, Role};
use crate::campaign::{CreatureId, EntryId, Id, Order};
use crate::games::{Earner, Growth, LevelOutcome};
use crate::money::Money;
use crate::rules::experience::counts_from;
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::sort_key;

#[derive(Debug)]
pub(super) struct Career {
    starting_xp: i64,
    awards: Vec<Award>,
    /// The first begins at [`Moment::FIRST`], and each level taken begins another.
    pub(super) stages: Vec<Stage>,
    /// Each level that has an entry, in order.
    levels: Vec<LevelTaken>,
    /// In the order that they end.
    pub(super) courses: Vec<CourseTaken>,
}

#[derive(Debug)]
pub(crate) struct LevelTaken {
    pub(crate) entry: Id<LevelUp>,
    /// `None` for a level from before the story.
    pub(crate) at: Option<Moment>,
    pub(crate) level: i64,
    pub(crate) outcome: LevelOutcome,
}

#[derive(Debug, Clone, Copy)]
struct Award {
    entry: EntryId,
    at: Moment,
    counts_from: Moment,
    points: i64,
    total: i64,
    /// Wealth that has not yet come to a whole point.
    wealth_carried: Money,
}

#[derive(Debug)]
pub(super) struct Stage {
    /// How many hit dice it had rolled on entering the story.
    starting_dice: usize,
    entry: EntryId,
    pub(super) from: Moment,
    pub(super) growth: Growth,
    pub(super) max_hp: i64,
}

impl History {
    /// The first stage, so it also adds and removes creatures.
    pub(super) fn renew_careers(&mut self, stale: &Stale, replay: &mut Replay<'_>) {
        let has_trained =
            |&who: &&CreatureId| self.lives.get(who).is_some_and(|life| !life.career.courses.is_empty());
        let careers: BTreeSet<_> = stale.pupils.iter().filter(has_trained).chain(&stale.careers).collect();
        for &who in careers {
            let old = self.lives.remove(&who);
            if let Some(name) = old.as_ref().and_then(|life| life.listed_as.clone()) {
                for roster in [&mut self.roster, &mut self.players, &mut self.animals] {
                    roster.remove(&(name.clone(), who));
                }
            }
            if let (Ok(entry), Ok(creature)) = (replay.campaign.entry(who), replay.campaign.get(who)) {
                let awards = old.as_ref().map_or(&[][..], |life| &life.career.awards);
                let standing = awards[..awards.partition_point(|award| award.at < stale.since)].to_vec();
                let career = Arc::new(Career::replay(who, creature, standing, stale.since, replay));
                let listed_as: Option<Arc<str>> =
                    (creature.is_listed() && !creature.removed).then(|| sort_key(&creature.name).into());
                let line = listed_as.clone().map(|name| (name, who));
                self.players.extend(line.clone().filter(|_| creature.role == Role::Player));
                self.animals.extend(line.clone().filter(|_| creature.role == Role::Animal));
                self.roster.extend(line);
                let rest = old.unwrap_or_else(|| Life::of(entry.clone(), career.clone()));
                let memberships = super::parties::memberships(who, creature, replay.campaign);
                self.lives.insert(who, Life { entry: entry.clone(), listed_as, memberships, career, ..rest });
            }
            replay.file(Origin::Career(who));
        }
    }
}

impl Career {
    /// `awards` are those before `since`.
    fn replay(
        id: CreatureId,
        creature: &Creature,
        awards: Vec<Award>,
        since: Moment,
        replay: &mut Replay<'_>,
    ) -> Self {
        let rules = replay.rules.at(Moment::FIRST);
        let starting_xp = creature.xp.unwrap_or_else(|| rules.experience.least_for(creature.level));
        let courses = rules.game().courses(id, creature, replay);
        let mut career = Self { starting_xp, awards, stages: Vec::new(), levels: Vec::new(), courses };
        career.climb(id, creature, replay);
        career.collect_awards(id, creature, since, replay);
        career.report(id, replay);
        career
    }

    fn collect_awards(&mut self, who: CreatureId, creature: &Creature, since: Moment, replay: &Replay<'_>) {
        let (mut total, mut wealth_carried) = self
            .awards
            .last()
            .map_or((self.starting_xp, Money::ZERO), |last| (last.total, last.wealth_carried));
        for entry in replay.campaign.about_between(who, since, Moment::LAST) {
            let (at, rules) = (entry.at, || replay.rules.at(entry.at));
            let points = match &entry.fact {
                Fact::Session(session) if session.present.contains(&who) => {
                    let (for_wealth, carried) =
                        rules().experience.for_wealth(wealth_carried + session.wealth);
                    let milestone = if session.milestone { rules().experience.milestone(total) } else { 0 };
                    wealth_carried = carried;
                    session.xp.get(&who).copied().unwrap_or(0) + session.xp_each + for_wealth + milestone
                }
                Fact::Session(session) => session.xp.get(&who).copied().unwrap_or(0),
                Fact::XpAward(award) => award.xp_each,

                fact if fact.affects().contains(&Affected::Careers) => {
                    let (level, courses) = (self.level_before(entry.order()), self.courses_by(at));
                    let earner = Earner { id: who, creature, level, courses };
                    let Some(points) = rules().game().award(entry, earner, rules()) else { continue };
                    points
                }
                _ => continue,
            };
            total += points;
            self.awards.push(Award {
                entry: entry.id,
                at,
                counts_from: counts_from(at, rules()),
                points,
                total,
                wealth_carried,
            });
        }
    }

    /// Those that have ended.
    pub(super) fn courses_by(&self, at: Moment) -> &[CourseTaken] {
        up_to(&self.courses, at, |course| course.period.end)
    }

    fn climb(&mut self, who: CreatureId, creature: &Creature, replay: &Replay<'_>) {
        let (mut starting, later): (Vec<_>, Vec<_>) = replay
            .campaign
            .all_about::<LevelUp>(who)
            .partition(|(_, _, level)| level.starting_level.is_some());
        starting.sort_by_key(|(_, _, level)| level.starting_level);
        let rules = replay.rules.at(Moment::FIRST);
        let mut growth = rules.game().first_growth(creature);
        for (entry, _, chosen) in starting {
            let level = chosen.starting_level.unwrap_or_default();
            rules.game().rise_to(creature, &mut growth, (level - 1).max(0), rules);
            self.levels.push(LevelTaken {
                entry,
                at: None,
                level,
                outcome: rules.game().gain_level(creature, &mut growth, level, chosen, rules),
            });
        }
        rules.game().rise_to(creature, &mut growth, creature.level, rules);
        let starting_dice = growth.hit_dice.len();
        let stage = |entry, from, growth: &Growth| {
            let stage = Stage { starting_dice, entry, from, growth: growth.clone(), max_hp: 0 };
            Stage { max_hp: stage.max_hit_points(creature, replay.rules.at(from)).value, ..stage }
        };
        self.stages.push(stage(who.entry(), Moment::FIRST, &growth));
        for (entry, at, chosen) in later {
            let rules = replay.rules.at(at);
            let level = (growth.level + 1).min(rules.experience.top_level());
            self.levels.push(LevelTaken {
                entry,
                at: Some(at),
                level,
                outcome: rules.game().gain_level(creature, &mut growth, level, chosen, rules),
            });
            self.stages.push(stage(entry.entry(), at, &growth));
        }
    }

    fn report(&self, who: CreatureId, replay: &mut Replay<'_>) {
        for taken in &self.levels {
            for fault in &taken.outcome.faults {
                replay.warn(
                    taken.entry,
                    Concern::Flagged(format!(
                        "{} at level {}: {fault}",
                        replay.campaign.name(who),
                        taken.level
                    )),
                    Moment::LAST,
                );
            }
        }
        let mut reached = replay.rules.at(Moment::FIRST).experience.level_for(self.starting_xp);
        for award in &self.awards {
            let level = replay.rules.at(award.counts_from).experience.level_for(award.total);
            if level > reached.max(self.stage_at(award.counts_from - Span::SECOND).growth.level) {
                replay.happens(award.counts_from, Happening::LevelReady(who, level));
            }
            reached = level;
        }
        let losses = self
            .awards
            .iter()
            .filter(|award| award.points < 0)
            .map(|award| (award.entry, award.at, self.stage_at(award.at).growth.level));
        for (entry, at, level) in
            self.stages.iter().map(|stage| (stage.entry, stage.from, stage.growth.level)).chain(losses)
        {
            let (xp, needs) = (self.xp_at(at), replay.rules.at(at).experience.least_for(level));
            if xp < needs {
                let earned = self.awards.iter().find(|award| award.at > at && award.total >= needs);
                replay.warn(
                    entry,
                    Concern::LevelNotEarned { who, level, xp, needs },
                    earned.map_or(Moment::LAST, |award| award.at),
                );
            } else if self.rested_xp_at(at) < needs {
                replay.warn(entry, Concern::LevelNotSleptOn(who), at);
            }
        }
    }

    pub(super) fn stage_at(&self, at: Moment) -> &Stage {
        up_to(&self.stages, at, |stage| stage.from).last().unwrap_or(&self.stages[0])
    }

    /// A level that an award has earned, and that is taken in the same moment, does not bear on it.
    pub(super) fn level_before(&self, order: Order) -> i64 {
        self.stages
            .iter()
            .rfind(|stage| (stage.from, stage.entry) < order)
            .unwrap_or(&self.stages[0])
            .growth
            .level
    }

    fn xp_at(&self, at: Moment) -> i64 {
        up_to(&self.awards, at, |award| award.at).last().map_or(self.starting_xp, |award| award.total)
    }

    fn rested_xp_at(&self, at: Moment) -> i64 {
        let rested = up_to(&self.awards, at, |award| award.counts_from)
            .last()
            .map_or(self.starting_xp, |award| award.total);
        rested.min(self.xp_at(at))
    }
}

impl Stage {
    fn max_hit_points(&self, creature: &Creature, rules: &Rules) -> Explained<i64> {
        const WHERE_NO_RULE_SAYS: i64 = 10;
        let (label, entered) = match creature.max_hp {
            Some(entered) => ("As entered", entered),

            None if let Some(usual) = rules.game().usual_hit_points(creature, &self.growth, rules) => {
                return usual;
            }
            None => ("None were entered, so", WHERE_NO_RULE_SAYS),
        };
        let rolled_since = self.growth.hit_dice[self.starting_dice..].iter().sum();
        Working::new(Source::Entries)
            .step(label, Figure::Number(entered))
            .modifier("Hit dice rolled since", rolled_since)
            .summed("Hit points", Figure::Number)
    }
}
