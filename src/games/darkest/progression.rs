//! Levels, as the shared career asks for them.

use std::borrow::Cow;

use super::Darkest;
use super::rules::characters::generation::Level;
use super::rules::characters::{Build, Choices, Skill};
use crate::campaign::CreatureId;
use crate::campaign::facts::{Creature, LevelUp, Purchase, tidy_name};
use crate::campaign::history::CreatureAt;
use crate::games::{Growth, LevelOutcome, Own, Progression};
use crate::refusal::{Result, within};
use crate::rules::{Explained, Figure, Rules, Source, Working};

impl Progression for Darkest {
    fn resolve_level(&self, chosen: &mut LevelUp) -> Result<()> {
        chosen.merge_purchases()
    }

    fn first_growth(&self, creature: &Creature) -> Growth {
        Build::first(creature).into()
    }

    fn rise_to(&self, creature: &Creature, growth: &mut Growth, level: i64, rules: &Rules) {
        let mut build = Build::of(creature, growth).into_owned();
        build.rise_to(level, rules);
        *growth = build.into();
    }

    fn gain_level(
        &self,
        creature: &Creature,
        growth: &mut Growth,
        level: i64,
        chosen: &LevelUp,
        rules: &Rules,
    ) -> LevelOutcome {
        let mut build = Build::of(creature, growth).into_owned();
        let report = build.gain(level, chosen.choices(), rules);
        *growth = build.into();
        LevelOutcome { faults: report.faults.clone(), own: Own::of(report) }
    }

    fn experience_guide(&self) -> Option<&'static str> {
        Some(
            "The book sets no reward for a foe. A hundred points a session reach level 20 in about 100 sessions.",
        )
    }

    fn rewards_wealth(&self) -> bool {
        true
    }

    fn usual_hit_points(
        &self,
        creature: &Creature,
        growth: &Growth,
        rules: &Rules,
    ) -> Option<Explained<i64>> {
        let Some(monster) = creature.fights_as(rules) else {
            return Some(Build::of(creature, growth).max_hit_points(rules));
        };
        let working = Working::new(Source::Entries)
            .step("Usual for its kind", Figure::Number(monster.hit_points))
            .modifier("Hit dice rolled since", growth.hit_dice.iter().sum());
        Some(working.summed("Hit points", Figure::Number))
    }
}

impl From<Build> for Growth {
    fn from(build: Build) -> Self {
        Self {
            level: build.level,
            scores: build.scores.clone(),
            hit_dice: build.hit_dice.clone(),
            own: Own::of(build),
        }
    }
}

impl Build {
    pub(super) fn first(creature: &Creature) -> Self {
        Self::new(&creature.race, creature.class.as_deref(), creature.abilities.clone(), creature.sphere)
    }

    /// To the rules that it borrows, a creature of another game has no class and no skills.
    pub(super) fn of<'a>(creature: &Creature, growth: &'a Growth) -> Cow<'a, Self> {
        if let Some(own) = growth.own.get() {
            return Cow::Borrowed(own);
        }
        let mut plain = Self::new(&creature.race, None, growth.scores.clone(), None);
        plain.level = growth.level;
        Cow::Owned(plain)
    }
}

impl<'a> CreatureAt<'a> {
    pub(super) fn build(&self) -> Cow<'a, Build> {
        Build::of(self.fact, self.growth())
    }
}

impl LevelUp {
    pub(super) fn starting(
        who: CreatureId,
        level: i64,
        Level { raise, skills, hit_dice, path_roll }: Level,
    ) -> Self {
        Self { who, starting_level: Some(level), raise, skills, hit_dice, path_roll, endurance: 0 }
    }

    pub(super) fn choices(&self) -> Choices<'_> {
        Choices {
            raise: &self.raise,
            skills: &self.skills,
            hit_dice: &self.hit_dice,
            path_roll: self.path_roll,
        }
    }

    fn merge_purchases(&mut self) -> Result<()> {
        let mut merged = Vec::<Purchase>::new();
        for Purchase { skill, ranks } in &self.skills {
            let mut skill = Skill::named(skill)?.to_string();
            tidy_name("skills", &mut skill)?;
            within("skills", *ranks, 1..=1000)?;
            match merged.iter_mut().find(|earlier| earlier.skill == skill) {
                Some(earlier) => earlier.ranks += ranks,
                None => merged.push(Purchase { skill, ranks: *ranks }),
            }
        }
        self.skills = merged;
        Ok(())
    }
}
