//! The figures of a sheet, with the day's armour, wounds and fatigue counted.

use crate::campaign::EntryId;
use crate::campaign::facts::Check;
use crate::campaign::history::CreatureAt;
use crate::dice::chance_of_at_least;
use crate::games::darkest::rules::characters::{SKILLS, Save, Skill, SkillKind};
use crate::games::darkest::rules::combat::Hindered;
use crate::games::darkest::rules::enchanting::ItemKind;
use crate::rules::abilities::Ability;
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::Keyword;

impl CreatureAt<'_> {
    pub(crate) fn armour_penalty(&self) -> Explained<i64> {
        self.outfit().penalty(&self.build())
    }

    pub(crate) fn skill(&self, skill: &Skill) -> Explained<i64> {
        let total = self
            .build()
            .skill_total(skill, &self.outfit(), self.rules())
            .plus("Wounds and illness", self.penalty().value);
        let (item, bonus) = self.worn_power(ItemKind::SkillItem, Some(&skill.to_string()));
        let total = self.with_bonuses(&skill.row.name.to_lowercase().replace(' ', "-"), total);
        let total = if skill.is_an_attack() { total } else { self.with_bonuses("skills", total) };
        total.plus(item, bonus).plus("Fatigue", if skill.is_an_attack() { self.fatigue().value } else { 0 })
    }

    /// The general skills, and any other that it has ranks in.
    pub(crate) fn skills(&self) -> Vec<Skill> {
        let general = SKILLS.iter().filter(|row| {
            matches!(row.kind, SkillKind::Check | SkillKind::Penetration)
                && row.subject.is_none()
                && !row.name.starts_with("Ki ")
        });
        let mut skills: Vec<_> = general.map(|row| Skill { row, subject: String::new() }).collect();
        skills.extend(
            self.build()
                .bought
                .keys()
                .filter_map(|name| Skill::named(name).ok())
                .filter(|skill| skill.row.kind != SkillKind::Path),
        );
        skills.sort_by_cached_key(|skill| (skill.row.kind, skill.to_string()));
        skills.dedup();
        skills
    }

    pub(crate) fn dodge(&self, against_missiles: bool) -> Explained<i64> {
        if let Some(monster) = self.fact.fights_as(self.rules()) {
            let own = Working::new(Source::Chapter(7)).step("Its own bonus", Figure::Signed(monster.dodge));
            return self.with_bonuses("dodge", own.summed("Dodge bonus", Figure::Signed));
        }
        let plain = self.build().dodge(&self.outfit(), self.penalty().value, against_missiles, self.rules());
        let enchanted = [ItemKind::Armour, ItemKind::Shield].map(|kind| self.worn_power(kind, None));
        enchanted
            .into_iter()
            .fold(self.with_bonuses("dodge", plain), |dodge, (item, bonus)| dodge.plus(item, bonus))
    }

    pub(crate) fn save(&self, save: Save) -> Explained<i64> {
        self.save_before(save, EntryId::LAST)
    }

    /// Without what spells added at this very moment, from an entry on.
    pub(crate) fn save_before(&self, save: Save, entry: EntryId) -> Explained<i64> {
        let (item, bonus) = self.worn_power(ItemKind::SkillItem, Some(save.label()));
        let own = self.fact.save(save, &self.build(), self.rules()).plus(item, bonus);
        self.bonuses_before(save.key(), entry)
            .into_iter()
            .fold(own, |save, (spell, amount)| save.plus(spell, amount))
    }

    /// What is added to the roll: a skill's total, or an ability's whole score.
    pub(crate) fn check_bonus(&self, check: &Check) -> Option<Explained<i64>> {
        let bonus = match Ability::from_word(&check.skill) {
            Ok(ability) => self.with_bonuses(
                "checks",
                Working::new(Source::Chapter(3))
                    .step(ability.label(), Figure::Number(self.build().scores.of(ability)))
                    .modifier("Wounds and illness", self.penalty().value)
                    .summed("Total", Figure::Signed),
            ),
            Err(_) => self.skill(&Skill::named(&check.skill).ok()?),
        };
        let is_moving = matches!(Ability::from_word(&check.skill), Ok(Ability::Str | Ability::Dex));
        let bonus = self.hindered().into_iter().fold(bonus, |bonus, Hindered { hindrance, .. }| {
            bonus.plus(hindrance.label(), hindrance.penalty(is_moving, &self.rules().darkest().combat))
        });
        Some(bonus.plus("Circumstances", check.modifier.clamp(-1000, 1000)))
    }

    /// The total that a check must reach to beat it, given its own roll.
    pub(crate) fn opposing(&self, check: &Check, roll: i64) -> i64 {
        let skill = match check.skill.as_str() {
            "Stealth" => "Spot",
            "Spot" => "Stealth",
            same => same,
        };
        roll + self.check_bonus(&Check::usual(self.id, skill)).map_or(0, |bonus| bonus.value)
    }

    pub(crate) fn chance_of(&self, check: &Check) -> Option<f64> {
        Some(chance_of_at_least(check.dc.saturating_sub(self.check_bonus(check)?.value).clamp(-9999, 9999)))
    }

    /// The total of a check that has been rolled, and whether it succeeds.
    pub(crate) fn result_of(&self, check: &Check) -> Option<(i64, bool)> {
        let total = check.roll? + self.check_bonus(check)?.value;
        Some((total, total >= check.dc))
    }
}
