//! A creature's awards and levels.

use super::{Concern, Happening, Replay, Standing, up_to};
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, LevelUp, Session};
use crate::campaign::{CreatureId, EntryId};
use crate::rules::characters::{Build, class};
use crate::rules::experience::counts_from;
use crate::rules::healing::Condition;
use crate::rules::{Explained, Figure, Rules, Source, Working};

#[derive(Debug)]
pub(super) struct Career {
    starting_xp: i64,
    awards: Vec<Award>,
    /// The first begins at [`Moment::FIRST`], and each level taken begins another.
    pub(super) stages: Vec<Stage>,
}

#[derive(Debug)]
struct Award {
    entry: EntryId,
    at: Moment,
    counts_from: Moment,
    points: i64,
    total: i64,
}

#[derive(Debug)]
pub(super) struct Stage {
    entry: EntryId,
    pub(super) from: Moment,
    pub(super) build: Build,
    pub(super) max_hp: i64,
}

impl Career {
    pub(super) fn replay(id: CreatureId, creature: &Creature, replay: &mut Replay<'_>) -> Self {
        let rules = replay.rules.at(Moment::FIRST);
        let starting_xp = creature.xp.unwrap_or_else(|| rules.experience.least_for(creature.level));
        let mut career = Self { starting_xp, awards: Vec::new(), stages: Vec::new() };
        let mut total = starting_xp;
        for (session, at, Session { xp, .. }) in replay.campaign.all_about(id) {
            let points = xp.get(&id).copied().unwrap_or(0);
            total += points;
            career.awards.push(Award {
                entry: session.entry(),
                at,
                counts_from: counts_from(at, replay.rules.at(at)),
                points,
                total,
            });
        }
        let class = creature.class.as_deref().and_then(|name| class(name).ok());
        let levels = replay.campaign.all_about::<LevelUp>(id).map(|(level_up, at, _)| (level_up.entry(), at));
        for (level, (entry, from)) in
            (creature.level..).zip([(id.entry(), Moment::FIRST)].into_iter().chain(levels))
        {
            let rules = replay.rules.at(from);
            let build = Build {
                race: creature.race.clone(),
                class,
                level: level.min(rules.experience.top_level()),
                scores: creature.abilities.clone(),
            };
            career.stages.push(Stage {
                entry,
                from,
                max_hp: max_hit_points(creature, &build, rules).value,
                build,
            });
        }
        career.report(id, replay);
        career
    }

    fn report(&self, who: CreatureId, replay: &mut Replay<'_>) {
        let mut reached = replay.rules.at(Moment::FIRST).experience.level_for(self.starting_xp);
        for award in &self.awards {
            let level = replay.rules.at(award.counts_from).experience.level_for(award.total);
            if level
                > reached.max(self.stage_at(award.counts_from - crate::calendar::Span::SECOND).build.level)
            {
                replay.happens(award.counts_from, Happening::LevelReady(who, level));
            }
            reached = level;
        }
        let losses = self
            .awards
            .iter()
            .filter(|award| award.points < 0)
            .map(|award| (award.entry, award.at, self.stage_at(award.at).build.level));
        for (entry, at, level) in
            self.stages.iter().map(|stage| (stage.entry, stage.from, stage.build.level)).chain(losses)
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

fn max_hit_points(creature: &Creature, build: &Build, rules: &Rules) -> Explained<i64> {
    match creature.max_hp {
        Some(entered) => {
            Working::new(Source::Entries).total("As entered", Figure::Number(entered)).gives(entered)
        }
        None => build.max_hit_points(rules),
    }
}

impl<'a> Standing<'a> {
    pub(crate) fn build(&self) -> &'a Build {
        &self.life.career.stage_at(self.at).build
    }

    pub(crate) fn level(&self) -> i64 {
        self.build().level
    }

    pub(crate) fn max_hit_points(&self) -> Explained<i64> {
        let stage = self.life.career.stage_at(self.at);
        max_hit_points(self.creature, &stage.build, self.history.rules_at(stage.from))
    }

    pub(crate) fn xp(&self) -> Explained<i64> {
        const RECENT: usize = 4;
        let career = &self.life.career;
        let awards = up_to(&career.awards, self.at, |award| award.at);
        let (earlier, recent) = awards.split_at(awards.len().saturating_sub(RECENT));
        let mut working = self
            .rules()
            .working(Source::Chapter(5), &["experience"])
            .step("At the start", Figure::Number(career.starting_xp));
        if let Some(last) = earlier.last() {
            working.push("Earlier sessions", Figure::Signed(last.total - career.starting_xp));
        }
        for award in recent {
            working.push(self.history.campaign.name(award.entry).to_owned(), Figure::Signed(award.points));
        }
        let mut xp = working.summed("Experience", Figure::Number);
        if let Some(next) = self.xp_range().1 {
            xp.working.push(format!("Level {} begins at", self.level() + 1), Figure::Number(next));
        }
        xp
    }

    /// Where its level begins, and where the next does if there is one.
    pub(crate) fn xp_range(&self) -> (i64, Option<i64>) {
        let (rules, level) = (&self.rules().experience, self.level());
        (rules.least_for(level), (level < rules.top_level()).then(|| rules.least_for(level + 1)))
    }

    pub(crate) fn levels_ready(&self) -> i64 {
        let earned = self.rules().experience.level_for(self.life.career.rested_xp_at(self.at));
        if self.condition() == Condition::Dead { 0 } else { (earned - self.level()).max(0) }
    }

    /// When a level that is earned, but not yet slept on, becomes ready.
    pub(crate) fn level_pending(&self) -> Option<Moment> {
        let (next, awards) = (self.xp_range().1?, up_to(&self.life.career.awards, self.at, |award| award.at));
        let is_pending =
            self.levels_ready() == 0 && self.condition() != Condition::Dead && awards.last()?.total >= next;
        awards
            .iter()
            .find(|award| is_pending && award.total >= next && award.counts_from > self.at)
            .map(|award| award.counts_from)
    }
}
