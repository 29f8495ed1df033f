//! The figures of a sheet, with the day's armour, wounds and fatigue counted.

use super::{CreatureAt, History};
use crate::calendar::Moment;
use crate::campaign::facts::{Check, Cure, Fact, Portrait};
use crate::campaign::{EntryId, Id};
use crate::dice::chance_of_at_least;
use crate::rules::characters::{Ability, SKILLS, Save, Skill, SkillKind};
use crate::rules::combat::Hindered;
use crate::rules::crafting::ItemKind;
use crate::rules::healing::Treatment;
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{Keyword, grouped};

impl<'a> CreatureAt<'a> {
    pub(crate) fn speed(&self) -> Explained<i64> {
        self.fact.own_speed(&self.outfit(), self.rules())
    }

    pub(crate) fn armour_penalty(&self) -> Explained<i64> {
        self.outfit().penalty(self.build())
    }

    pub(crate) fn skill(&self, skill: &Skill) -> Explained<i64> {
        let total = self
            .build()
            .skill_total(skill, &self.outfit(), self.rules())
            .plus("Wounds and illness", self.penalty().value);
        let (item, bonus) = self.worn_power(ItemKind::SkillItem, Some(&skill.to_string()));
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
            return own.summed("Dodge bonus", Figure::Signed);
        }
        let plain = self.build().dodge(&self.outfit(), self.penalty().value, against_missiles, self.rules());
        let enchanted = [ItemKind::Armour, ItemKind::Shield].map(|kind| self.worn_power(kind, None));
        enchanted.into_iter().fold(plain, |dodge, (item, bonus)| dodge.plus(item, bonus))
    }

    pub(crate) fn save(&self, save: Save) -> Explained<i64> {
        let (item, bonus) = self.worn_power(ItemKind::SkillItem, Some(save.label()));
        self.fact.save(save, self.build(), self.rules()).plus(item, bonus)
    }

    /// What is added to the roll: a skill's total, or an ability's whole score.
    pub(crate) fn check_bonus(&self, check: &Check) -> Option<Explained<i64>> {
        let bonus = match Ability::from_word(&check.skill) {
            Ok(ability) => Working::new(Source::Chapter(3))
                .step(ability.label(), Figure::Number(self.build().scores.of(ability)))
                .modifier("Wounds and illness", self.penalty().value)
                .summed("Total", Figure::Signed),
            Err(_) => self.skill(&Skill::named(&check.skill).ok()?),
        };
        let is_moving = matches!(Ability::from_word(&check.skill), Ok(Ability::Str | Ability::Dex));
        let bonus = self.hindered().into_iter().fold(bonus, |bonus, Hindered { hindrance, .. }| {
            bonus.plus(hindrance.label(), hindrance.penalty(is_moving, &self.rules().combat))
        });
        Some(bonus.plus("Circumstances", check.modifier.clamp(-1000, 1000)))
    }

    pub(crate) fn chance_of(&self, check: &Check) -> Option<f64> {
        Some(chance_of_at_least(check.dc.saturating_sub(self.check_bonus(check)?.value).clamp(-9999, 9999)))
    }

    /// The total of a check that has been rolled, and whether it succeeds.
    pub(crate) fn result_of(&self, check: &Check) -> Option<(i64, bool)> {
        let total = check.roll? + self.check_bonus(check)?.value;
        Some((total, total >= check.dc))
    }

    pub(crate) fn portrait(&self) -> Option<(EntryId, &'a Portrait)> {
        self.history
            .campaign
            .all_about::<Portrait>(self.id)
            .map(|(id, _, portrait)| (id.entry(), portrait))
            .max_by_key(|(id, _)| *id)
    }
}

impl History {
    /// What the dice in an entry decided, in a sentence.
    pub(crate) fn result_of(&self, id: EntryId) -> Option<String> {
        let entry = self.campaign.entry(id).ok()?;
        match &entry.fact {
            Fact::Check(check) => self.result_of_check(check, entry.at),
            Fact::Strike(_) | Fact::Mishap(_) => {
                Some(self.account_of(entry).join(" ")).filter(|text| !text.is_empty())
            }
            Fact::ItemUse(_) => self.result_of(self.campaign.all_about::<Cure>(id).next()?.0.entry()),
            Fact::FightEnd(end) => self.fight(end.encounter, entry.at)?.ammunition_lost(),
            Fact::Turning(turning) => {
                let result =
                    self.creature_at(turning.who, entry.at)?.house_before(id)?.turned(turning)?.value;
                let may_save = result.dispelled_by_kind.iter().any(|(kind, _)| kind.saves());
                let unless = if may_save { ", unless they save against magic" } else { "" };
                Some(format!(
                    "With a roll of {}: {} turned, {} dispelled{unless}.",
                    turning.roll?, result.turned, result.dispelled
                ))
            }
            Fact::Casting(casting) => {
                let (roll, excess) =
                    (grouped(casting.roll?), self.penetration(casting, entry.at)?.result?.value);
                Some(match excess {
                    Some(excess) => format!("With a roll of {roll}, it takes hold by {excess}."),
                    None => format!("With a roll of {roll}, it is resisted."),
                })
            }
            Fact::Exposure(exposure) => {
                let verdict =
                    if self.affliction(Id::new(id)).is_some() { "takes hold" } else { "is shaken off" };
                Some(format!("With a roll of {}, the {} {verdict}.", grouped(exposure.roll(0)), exposure.to))
            }
            Fact::Cure(cure) => {
                let (remedy, roll) = (cure.remedy()?, grouped(cure.roll?));
                Some(match (remedy.treatment, self.creature_at(cure.who, entry.at)?.death()) {
                    (Treatment::Restore, _) => format!("It restores up to {roll} hit points."),
                    (Treatment::Raise, None) => format!("With a roll of {roll}, the soul returns."),
                    (Treatment::Raise, Some(death)) if death.is_in_grace(entry.at) => {
                        format!("With a roll of {roll}, the soul returns, but the body cannot live yet.")
                    }
                    (Treatment::Raise, _) => format!("With a roll of {roll}, the raising fails."),
                    _ => format!("It takes {roll} days."),
                })
            }
            _ => None,
        }
    }

    fn result_of_check(&self, check: &Check, at: Moment) -> Option<String> {
        let (total, succeeds) = self.creature_at(check.who, at)?.result_of(check)?;
        let [roll, total] = [check.roll?, total].map(grouped);
        Some(format!("{}: a roll of {roll} makes {total}.", if succeeds { "Success" } else { "Failure" }))
    }
}
