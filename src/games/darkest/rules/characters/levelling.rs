//! Chapter 5: what one level's choices and rolls do to a character.

use super::{Build, Skill, SkillKind, Study};
use crate::campaign::facts::Purchase;
use crate::games::darkest::rules::spells::SPELLS;
use crate::rules::abilities::Ability;
use crate::rules::{Explained, Rules};
use crate::words::{count, same_name};

/// What a player decided and rolled for one level.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Choices<'a> {
    pub(crate) raise: &'a [Ability],
    /// In the order bought, which matters for weapon groups and paths.
    pub(crate) skills: &'a [Purchase],
    pub(crate) hit_dice: &'a [i64],
    /// The d20 for a path that is left unfinished.
    pub(crate) path_roll: Option<i64>,
}

/// How one level's choices add up.
#[derive(Debug, Clone)]
pub(crate) struct LevelReport {
    pub(crate) points: Explained<i64>,
    /// For each purchase, its price as printed and what it came to.
    pub(crate) costs: Vec<(&'static str, i64)>,
    pub(crate) raises_due: usize,
    pub(crate) hit_dice_due: i64,
    /// The path that the roll is for, and the least that learns it.
    pub(crate) path_roll_due: Option<(Study, i64)>,
    /// What breaks the book's rules. It takes effect all the same.
    pub(crate) faults: Vec<String>,
}

impl LevelReport {
    pub(crate) fn points_left(&self) -> i64 {
        self.points.value - self.costs.iter().map(|(_, cost)| cost).sum::<i64>()
    }
}

impl Build {
    /// Rises to `level` with nothing chosen and nothing rolled.
    pub(crate) fn rise_to(&mut self, level: i64, rules: &Rules) {
        self.level = level;
        self.hit_dice_earned =
            self.hit_dice_earned.max(self.base_bonus("Toughness", rules) + self.ranks("Toughness"));
    }

    pub(crate) fn gain(&mut self, level: i64, choices: Choices<'_>, rules: &Rules) -> LevelReport {
        let earned_before = self.hit_dice_earned;
        if choices.raise.contains(&Ability::Con) {
            let limit = rules.race(&self.race).max_hit_points + 2 * self.scores.of(Ability::Con);
            self.is_at_the_limit = self.max_hit_points(rules).value >= limit;
        }
        self.level = level;
        for &ability in choices.raise.iter() {
            self.scores.0.insert(ability, self.scores.of(ability) + 1);
        }
        let raises_due = if level > 0 && level % rules.darkest().characters.raise_every == 0 { 2 } else { 0 };
        let mut report = LevelReport {
            points: self.skill_points(rules),
            costs: Vec::new(),
            raises_due,
            hit_dice_due: 0,
            path_roll_due: None,
            faults: Vec::new(),
        };
        if choices.raise.len() > raises_due || matches!(choices.raise, [a, b] if a == b) {
            report.faults.push(format!(
                "two different abilities rise at every {}th level, and none otherwise",
                rules.darkest().characters.raise_every
            ));
        }
        let purchases: Vec<_> = choices
            .skills
            .iter()
            .filter_map(|purchase| Some((Skill::named(&purchase.skill).ok()?, purchase.ranks)))
            .collect();
        for (skill, ranks) in purchases.iter() {
            self.buy(skill, *ranks, &mut report, rules);
        }
        report.faults.extend(purchases.iter().filter_map(|(skill, _)| self.missing_foundation(skill)));
        if report.points_left() < 0 {
            report.faults.push(format!("{} too many are spent", count(-report.points_left(), "skill point")));
        }
        self.roll_for_path(choices.path_roll, &mut report, rules);
        self.rise_to(level, rules);
        report.hit_dice_due = self.hit_dice_earned - earned_before;
        // Rolls beyond what is due are kept in the entry, in case a correction brings them back.
        let rolls = choices.hit_dice.iter().take(report.hit_dice_due as usize);
        let sides = rules.race(&self.race).hit_die;
        report.faults.extend(
            rolls.clone().find(|&&roll| roll > sides).map(|roll| format!("a d{sides} cannot show {roll}")),
        );
        self.hit_dice.extend(rolls);
        report
    }

    fn buy(&mut self, skill: &Skill, ranks: i64, report: &mut LevelReport, rules: &Rules) {
        let price = self.price(skill.row);
        report.costs.push(price.map_or(("", 0), |price| (&price.cost, price.cost_of(ranks))));
        match price.map(|price| price.max_ranks_per_level) {
            None => report.faults.push(format!("{skill} has no price without a class")),
            Some(Some(most)) if ranks > most => {
                report.faults.push(format!("{skill} allows {} a level, not {ranks}", count(most, "rank")))
            }
            Some(_) => {}
        }
        self.weapon_groups
            .extend(skill.row.group.as_deref().filter(|group| !self.weapon_groups.contains(group)));
        let total = self.bought.entry(skill.to_string()).or_default();
        *total += ranks;
        let total = *total;
        if let Some(study) = Study::named(&skill.subject).ok().filter(|_| skill.row.kind == SkillKind::Path) {
            let needed = rules.darkest().characters.path_ranks;
            report.faults.extend(
                self.bar_to(&study)
                    .or((total > needed).then(|| format!("{study} takes only {needed} ranks"))),
            );
            match self.studies.iter_mut().find(|known| known.is(&study)) {
                Some(begun) => begun.is_learnt |= total >= needed,
                None => self.studies.push(Study { is_learnt: total >= needed, ..study }),
            }
        }
    }

    /// A higher grade of a martial art rests on the one below, and aiming a spell on knowing it.
    fn missing_foundation(&self, skill: &Skill) -> Option<String> {
        let name = skill.to_string();
        if skill.row.kind == SkillKind::Martial {
            let (style, grade) = name.rsplit_once(' ')?;
            let below = format!("{style} {}", grade.parse::<u8>().ok().filter(|&grade| grade > 1)? - 1);
            return (self.ranks(&name) > self.ranks(&below))
                .then(|| format!("{name} cannot have more ranks than {below}"));
        }
        let is_spell = skill.row.subject.as_deref() == Some("spell");
        let can_cast = || {
            SPELLS.iter().any(|spell| {
                same_name(spell.family(), &skill.subject) && spell.level <= self.level && self.knows(spell)
            })
        };
        (is_spell && !can_cast())
            .then(|| format!("{} must be castable before its aim is trained", skill.subject))
    }

    fn roll_for_path(&mut self, roll: Option<i64>, report: &mut LevelReport, rules: &Rules) {
        let Some(study) = self.studies.iter_mut().find(|study| !study.is_learnt) else { return };
        let needed =
            rules.darkest().characters.path_ranks - self.bought.get(&study.skill()).copied().unwrap_or(0);
        report.path_roll_due = Some((*study, needed));
        study.is_learnt = roll.is_some_and(|roll| roll >= needed);
    }
}
