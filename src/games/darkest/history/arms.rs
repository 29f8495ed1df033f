//! What a creature can attack with.

use crate::campaign::history::CreatureAt;
use crate::games::darkest::rules::characters::Skill;
use crate::games::darkest::rules::combat::{Attack, AttackTable, Wielding, attack_table};
use crate::games::darkest::rules::enchanting::ItemKind;
use crate::games::darkest::rules::equipment::{WEAPONS, Weapon};
use crate::games::darkest::rules::monsters::Monster;
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::same_name;

const BARE_HANDS: &str = "Hard Martial Arts 1";
/// Anyone may try these, as small attacks.
const FIRST_GRADES: [&str; 3] = [BARE_HANDS, "Soft Martial Arts 1", "Grappling Martial Arts 1"];

/// One way of attacking.
#[derive(Clone)]
pub(crate) struct Arm {
    pub(crate) name: String,
    pub(crate) attack: Attack,
    /// With wounds and fatigue counted.
    pub(crate) bonus: Explained<i64>,
    pub(super) is_ranged: bool,
    pub(super) two_handed: bool,
    /// In one action.
    pub(super) blows: i64,
    pub(super) spell: Option<String>,
    /// A monster's weapon, which may be of any table.
    is_any_weapon: bool,
}

impl Arm {
    fn new(name: String, attack: Attack, bonus: Explained<i64>) -> Self {
        let is_ranged = attack.table.is_only_ranged();
        Self {
            name,
            attack,
            bonus,
            is_ranged,
            two_handed: false,
            blows: 1,
            spell: None,
            is_any_weapon: false,
        }
    }
}

impl CreatureAt<'_> {
    /// With each weapon that it has, by the best skill that the weapon allows, then unarmed, and then
    /// with whatever is at hand.
    pub(crate) fn attacks(&self) -> Vec<Arm> {
        if let Some(monster) = self.fact.fights_as(self.rules()) {
            return self.attacks_as(monster);
        }
        let mut arms = Vec::new();
        for holding in self.belongings() {
            let Some(weapon) = holding.ware().and_then(|ware| ware.weapon) else { continue };
            let enchantment =
                holding.enchantment(self.history).filter(|(design, _)| design.kind == ItemKind::Weapon);
            let magic = enchantment.map_or(0, |(design, _)| design.power);
            arms.extend(self.attacks_with(weapon, holding.name(self.history), magic));
        }
        arms.extend(self.build().bought.keys().filter_map(|skill| self.martial_art(skill)));
        let is_trained = self.build().ranks(BARE_HANDS) > 0;
        arms.extend(
            self.martial_art(BARE_HANDS)
                .filter(|_| !is_trained)
                .map(|arm| Arm { name: "Unarmed".to_owned(), ..arm }),
        );
        let improvised = attack_table("brawling").ok().zip(Skill::named("Brawling").ok());
        arms.extend(
            improvised
                .map(|(table, skill)| Arm::new(skill.to_string(), Attack::on(table), self.skill(&skill))),
        );
        arms
    }

    fn martial_art(&self, skill: &str) -> Option<Arm> {
        let attack = Attack::of_martial_art(skill)?;
        Some(Arm::new(skill.to_owned(), attack, self.skill(&Skill::named(skill).ok()?)))
    }

    fn attacks_with(&self, weapon: &Weapon, name: &str, magic: i64) -> Vec<Arm> {
        let thrown = if weapon.melee_skills.is_empty() { "" } else { ", thrown" };
        let ways = [
            (Wielding::Melee, &weapon.melee_skills[..], ""),
            (Wielding::Ranged, weapon.ranged_skill.as_slice(), thrown),
            (Wielding::Charge, &weapon.melee_skills[..], ", in a charge"),
        ];
        let arm = |(wielding, skills, suffix): (Wielding, &[String], &str)| {
            let totals =
                skills.iter().filter_map(|name| Skill::named(name).ok()).map(|skill| self.skill(&skill));
            let bonus = totals.max_by_key(|total| total.value)?.plus("Enchantment", magic);
            let arm = Arm::new(format!("{name}{suffix}"), Attack::of_weapon(&weapon.name, wielding)?, bonus);
            let is_ranged = wielding == Wielding::Ranged;
            Some(Arm { is_ranged, two_handed: weapon.needs_two_hands(), ..arm })
        };
        ways.into_iter().filter_map(arm).collect()
    }

    fn attacks_as(&self, monster: &Monster) -> Vec<Arm> {
        let usual_weapon = attack_table("broadsword").ok();
        let arms = monster.attacks.iter().filter_map(|own| {
            let bonus = self.fixed_bonus("Its own bonus", own.bonus);
            let name = own.table.map_or("Weapon", |table| &table.name).to_owned();
            let arm = Arm::new(name, monster.attack(own, usual_weapon)?, bonus);
            Some(Arm { blows: own.count, is_any_weapon: own.table.is_none(), ..arm })
        });
        arms.collect()
    }

    fn fixed_bonus(&self, label: &'static str, bonus: i64) -> Explained<i64> {
        Working::new(Source::Chapter(7))
            .step(label, Figure::Signed(bonus))
            .modifier("Wounds and illness", self.penalty().value)
            .modifier("Fatigue", self.fatigue().value)
            .summed("Total", Figure::Signed)
    }

    fn attack_with_spell(&self, spell: &crate::games::darkest::rules::spells::Spell) -> Option<Arm> {
        let attack = Attack::of_spell(&spell.id)?;
        let bonus = match attack.table.fixed_bonus.filter(|_| spell.weapon_like != "skilled") {
            Some(bonus) => self.fixed_bonus("The spell’s own bonus", bonus),
            None => self.skill(&Skill::named(&format!("Aimed Spell: {}", spell.family())).ok()?),
        };
        Some(Arm { spell: Some(spell.id.clone()), ..Arm::new(spell.name.clone(), attack, bonus) })
    }

    /// Its attacks, and the weapon-like spells that it knows.
    pub(crate) fn arms(&self) -> Vec<Arm> {
        let known = Attack::spells().filter(|spell| spell.level <= self.level() && self.build().knows(spell));
        self.attacks().into_iter().chain(known.filter_map(|spell| self.attack_with_spell(spell))).collect()
    }

    /// One of its own, or else any weapon or spell of the book's.
    pub(super) fn arm_called(&self, name: &str) -> Option<Arm> {
        let is_it = |other: &str| same_name(other, name);
        let weapon = || WEAPONS.iter().find(|weapon| is_it(&weapon.name));
        let spell = || Attack::spells().find(|spell| is_it(&spell.name) || is_it(spell.family()));
        (self.arms().into_iter().find(|arm| is_it(&arm.name)))
            .or_else(|| weapon().and_then(|weapon| self.attacks_with(weapon, name, 0).into_iter().next()))
            .or_else(|| self.attack_with_spell(spell()?))
    }

    /// How it attacks on a table, whether or not it has the weapon.
    pub(super) fn arm_on(&self, table: &AttackTable) -> Option<Arm> {
        let is_it = |arm: &Arm| arm.attack.table.id == table.id;
        let own = self.arms();
        let weapons = WEAPONS.iter().flat_map(|weapon| self.attacks_with(weapon, &weapon.name, 0));
        let mut listed = weapons.chain(FIRST_GRADES.into_iter().filter_map(|skill| self.martial_art(skill)));
        let own = own.iter().find(|arm| is_it(arm)).or(own.iter().find(|arm| arm.is_any_weapon));
        own.cloned().or_else(|| self.fact.fights_as(self.rules()).is_none().then(|| listed.find(is_it))?)
    }
}
