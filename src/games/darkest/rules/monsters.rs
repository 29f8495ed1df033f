//! The book's monsters, in a form that a game master's own can share.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::games::darkest::rules::characters::Save;
use crate::games::darkest::rules::combat::{
    ArmourClass, Attack, AttackTable, CombatRules, CriticalKind, Nature, Size,
};
use crate::refusal::{Result, at_most, within};
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::{keywords, same_name, signed};

keywords! {
    Category {
        Other = "other", "Other";
        Animal = "animal", "Animal";
        ArtificialLife = "artificial-life", "Artificial life";
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Monster {
    pub(crate) name: String,
    pub(crate) category: Category,
    /// A to E, for spells that affect only the lesser of a kind.
    pub(crate) rank: Option<char>,
    /// Also its Penetration.
    pub(crate) level: i64,
    pub(crate) speed: i64,
    pub(crate) initiative: i64,
    pub(crate) dodge: i64,
    pub(crate) hit_points: i64,
    pub(crate) armour_class: ArmourClass,
    /// It makes one of these a round.
    pub(crate) attacks: Vec<MonsterAttack>,
    pub(crate) nature: Nature,
    /// Comes with each critical that it deals.
    pub(crate) extra_critical: Option<CriticalKind>,
    /// Its criticals are those of its element, whatever the table.
    pub(crate) elemental_criticals: bool,
    pub(crate) carries: Option<Contagion>,
    /// The fewest and most that are usually met together.
    pub(crate) group: Option<(i64, i64)>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) description: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) abilities: String,
    /// The names of its spells, with semicolons between them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) spells: String,
    /// Its save DC, where that is not by its level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) save: Option<i64>,
    /// Its weapons are part of it, so it cannot be disarmed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) fixed_weapons: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MonsterAttack {
    /// `None` for whichever weapon it holds.
    pub(crate) table: Option<&'static AttackTable>,
    pub(crate) bonus: i64,
    pub(crate) size: Option<Size>,
    /// Blows in one action.
    pub(crate) count: i64,
}

impl Default for MonsterAttack {
    fn default() -> Self {
        Self { table: None, bonus: 0, size: None, count: 1 }
    }
}

/// "Bite +13, medium".
impl std::fmt::Display for MonsterAttack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.table.map_or("Weapon", |table| &table.name), signed(self.bonus))?;
        if self.count > 1 {
            write!(f, " ×{}", self.count)?;
        }
        self.size.map_or(Ok(()), |size| write!(f, ", {}", size.to_string().to_lowercase()))
    }
}

/// A poison or disease that a hit exposes the target to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Contagion {
    pub(crate) name: String,
    pub(crate) save: Save,
    pub(crate) penetration: i64,
}

pub(crate) static MONSTERS: LazyLock<Vec<Monster>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Bestiary {
        monsters: Vec<Monster>,
    }
    let bestiary = toml::from_str::<Bestiary>(include_str!("../../../../assets/darkest/monsters.toml"));
    bestiary.expect("the embedded monsters are tested").monsters
});

pub(crate) fn monster(name: &str) -> Option<&'static Monster> {
    MONSTERS.iter().find(|monster| same_name(&monster.name, name))
}

impl Rules {
    /// The campaign's own, and then those of the book that none of them replaces.
    pub(crate) fn all_monsters(&self) -> impl Iterator<Item = &Monster> {
        let stands = |printed: &&Monster| !self.darkest().monsters.contains_key(&printed.name.to_lowercase());
        self.darkest().monsters.values().chain(MONSTERS.iter().filter(stands))
    }

    pub(crate) fn monster(&self, name: &str) -> Option<&Monster> {
        self.darkest().monsters.values().chain(MONSTERS.iter()).find(|monster| same_name(&monster.name, name))
    }
}

impl Monster {
    /// Refuses figures that no monster could fight by.
    pub(crate) fn check(&self) -> Result<()> {
        within("level", self.level, 0..=100)?;
        within("speed", self.speed, 0..=1000)?;
        within("initiative", self.initiative, -100..=100)?;
        within("save", self.save.unwrap_or(0), -100..=100)?;

        within("dodge", self.dodge, -100..=100)?;
        within("hit_points", self.hit_points, 1..=100_000)?;
        within("critical_reduction", self.nature.critical_reduction, 0..=5)?;
        within("penetration", self.carries.as_ref().map_or(0, |carried| carried.penetration), -100..=100)?;
        at_most("attacks", self.attacks.len(), 20)?;
        self.attacks.iter().try_for_each(|attack| {
            within("bonus", attack.bonus, -100..=100)?;
            within("count", attack.count, 1..=20)
        })
    }

    /// The same against every kind of save.
    pub(crate) fn save_dc(&self, rules: &CombatRules) -> Explained<i64> {
        if let Some(own) = self.save {
            return Working::new(Source::Entries)
                .step("Its own", Figure::Number(own))
                .summed("Save DC", Figure::Number);
        }
        Working::new(Source::Ruling(7))
            .step("Level", Figure::Number(self.level))
            .modifier("House rule", rules.monster_save_bonus)
            .summed("Save DC", Figure::Number)
    }

    /// One of its attacks; `None` if that takes a weapon and none is `held`.
    pub(crate) fn attack(
        &self,
        chosen: &MonsterAttack,
        held: Option<&'static AttackTable>,
    ) -> Option<Attack> {
        let plain = Attack::on(chosen.table.or(held)?);
        let element = self.nature.element;
        let own_kind =
            element.filter(|_| self.elemental_criticals).map(|element| vec![element.critical_kind()]);
        Some(Attack {
            table: plain.table,
            size: chosen.size.or(plain.size),
            critical_kinds: own_kind.unwrap_or(plain.critical_kinds),
            element: element.or(plain.element),
            extra_critical: self.extra_critical,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::darkest::rules::combat::Element;

    #[test]
    fn all_65_are_sound_and_survive_being_stored() {
        assert_eq!(MONSTERS.iter().filter(|monster| monster.category == Category::Animal).count(), 41);
        assert_eq!(MONSTERS.len(), 65);
        for monster in MONSTERS.iter() {
            assert_eq!(monster.check(), Ok(()), "{}", monster.name);
            let stored = serde_json::to_string(monster).unwrap();
            assert_eq!(&serde_json::from_str::<Monster>(&stored).unwrap(), monster);
        }
    }

    #[test]
    fn a_wolf_and_a_cobra_as_printed() {
        let wolf = monster("WOLF").unwrap();
        assert_eq!((wolf.initiative, wolf.dodge, wolf.hit_points, wolf.group), (3, 6, 110, Some((2, 20))));
        assert_eq!(wolf.attacks[0].to_string(), "Bite +13, medium");
        assert_eq!(wolf.attack(&wolf.attacks[0], None).unwrap().cap(), 24);
        assert_eq!(wolf.save_dc(&CombatRules::printed()).value, 3);
        assert_eq!(wolf.save_dc(&CombatRules { monster_save_bonus: 11, ..CombatRules::printed() }).value, 14);
        let venom = monster("cobra").unwrap().carries.as_ref().unwrap();
        assert_eq!((venom.name.as_str(), venom.penetration), ("Blood Poison", 4));
    }

    #[test]
    fn a_wisp_deals_the_criticals_of_its_element() {
        let mut wisp = monster("Elemental Wisp").unwrap().clone();
        wisp.nature.element = Some(Element::Cold);
        assert_eq!(wisp.attack(&wisp.attacks[0], None).unwrap().critical_kinds, [CriticalKind::Frost]);
    }

    #[test]
    fn an_own_monster_with_an_unknown_table_is_refused_by_name() {
        let read = serde_json::from_str::<Monster>(r#"{"attacks": [{"table": "tentacle"}]}"#);
        assert!(read.unwrap_err().to_string().contains("tentacle"));
    }
}
