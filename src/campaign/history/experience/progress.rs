//! A creature's level and experience at one moment, and how near the next level is.

use super::{Award, LevelTaken};
use crate::calendar::Moment;
use crate::campaign::facts::Session;
use crate::campaign::history::{CreatureAt, up_to};
use crate::campaign::{EntryId, Id, Order};
use crate::games::Growth;
use crate::rules::healing::Condition;
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::count;

impl<'a> CreatureAt<'a> {
    pub(crate) fn growth(&self) -> &'a Growth {
        &self.life.career.stage_at(self.at).growth
    }

    pub(crate) fn level(&self) -> i64 {
        self.growth().level
    }

    /// As an entry of this moment found it.
    pub(crate) fn level_before(&self, entry: EntryId) -> i64 {
        self.life.career.level_before((self.at, entry))
    }

    pub(crate) fn max_hit_points(&self) -> Explained<i64> {
        let stage = self.life.career.stage_at(self.at);
        stage.max_hit_points(self.fact, self.history.rules_at(stage.from))
    }

    /// Every level that has an entry, whatever its date.
    pub(crate) fn levels(&self) -> &'a [LevelTaken] {
        &self.life.career.levels
    }

    /// The level that an entry, written or not, would gain at this moment, and the growth before it.
    pub(crate) fn before_level(&self, entry: Option<EntryId>, starting_level: Option<i64>) -> (i64, Growth) {
        let (mut growth, rules) = (self.rules().game().first_growth(self.fact), self.rules());
        let order = (self.at, entry.unwrap_or(EntryId::LAST));
        let is_earlier = |taken: &&LevelTaken| match (starting_level, taken.at) {
            (Some(level), at) => at.is_none() && taken.level < level,
            (None, at) => {
                Some(taken.entry.entry()) != entry && at.is_none_or(|at| (at, taken.entry.entry()) < order)
            }
        };
        let mut level = self.fact.level + 1;
        for taken in self.levels().iter().filter(is_earlier) {
            let gained = if taken.at.is_some() { level } else { taken.level };
            level += i64::from(taken.at.is_some());
            rules.game().rise_to(self.fact, &mut growth, (gained - 1).max(0), rules);
            if let Ok(chosen) = self.history.campaign.get(taken.entry) {
                rules.game().gain_level(self.fact, &mut growth, gained, chosen, rules);
            }
        }
        let level = starting_level.unwrap_or(level);
        rules.game().rise_to(self.fact, &mut growth, (level - 1).max(0), rules);
        (level, growth)
    }

    /// What a session, a fight or a turning gave it.
    pub(crate) fn award(&self, session: EntryId) -> Option<i64> {
        self.life.career.awards.iter().find(|award| award.entry == session).map(|award| award.points)
    }

    /// Its experience at the start, and after each of the sessions, which come in date order.
    pub(crate) fn xp_after(&self, sessions: impl Iterator<Item = Order>) -> impl Iterator<Item = i64> {
        let (awards, start) = (&self.life.career.awards, self.life.career.starting_xp);
        let totals = sessions.map(move |session| {
            let so_far = &awards[..awards.partition_point(|award| (award.at, award.entry) <= session)];
            so_far.last().map_or(start, |award| award.total)
        });
        [start].into_iter().chain(totals)
    }

    /// Sessions to the next level, at the average of its last few.
    pub(crate) fn sessions_to_level(&self) -> Option<Explained<i64>> {
        const RECENT: usize = 5;
        let awards = up_to(&self.life.career.awards, self.at, |award| award.at);
        let is_a_session =
            |award: &&Award| self.history.campaign.get::<Session>(Id::new(award.entry)).is_ok();
        let mut recent: Vec<_> = awards.iter().rev().filter(is_a_session).take(RECENT + 1).collect();
        let before = recent.get(RECENT).map_or(self.life.career.starting_xp, |award| award.total);
        recent.truncate(RECENT);
        let (earned, needed) = (recent.first()?.total - before, self.xp_range().1? - self.xp().value);
        (earned > 0 && needed > 0).then(|| {
            let sessions = (needed * recent.len() as i64 + earned - 1) / earned;
            Working::new(Source::Entries)
                .step("Still needed", Figure::Number(needed))
                .step(
                    format!("Earned in the last {}", count(recent.len() as i64, "session")),
                    Figure::Number(earned),
                )
                .total("Sessions at that pace", Figure::Number(sessions))
                .gives(sessions)
        })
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
            working.push("Earlier awards", Figure::Signed(last.total - career.starting_xp));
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
