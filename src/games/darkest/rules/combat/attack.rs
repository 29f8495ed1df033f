//! What a weapon, spell or fist attacks with: its table, its cap and its kinds of critical.

use serde::{Deserialize, Serialize};

use super::{AttackTable, CapRule, Critical, CriticalKind, Element, Grade, Nature, attack_table};
use crate::games::darkest::rules::spells::{Spell, spell};
use crate::rules::tables::{list, table};
use crate::words::{Keyword, keywords, same_name};

keywords! {
    /// Also martial arts grades 1 to 4.
    Size {
        Small = "small", "Small";
        Medium = "medium", "Medium";
        Large = "large", "Large";
        Huge = "huge", "Huge";
    }
}

impl Size {
    pub(crate) fn cap(self) -> i64 {
        21 + 3 * self as i64
    }

    /// So many sizes up or down, stopping at either end.
    pub(crate) fn stepped(self, steps: i64) -> Self {
        Self::ALL[(self as i64).saturating_add(steps).clamp(0, Self::Huge as i64) as usize]
    }
}

keywords! {
    Wielding {
        Melee = "melee", "In melee";
        Ranged = "ranged", "Thrown or shot";
        Charge = "charge", "Charging, or set against a charge";
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub(crate) table: &'static AttackTable,
    pub(crate) size: Option<Size>,
    /// The attacker chooses among these.
    pub(crate) critical_kinds: Vec<CriticalKind>,
    pub(crate) element: Option<Element>,
    pub(crate) extra_critical: Option<CriticalKind>,
}

#[derive(Deserialize)]
struct WeaponTables {
    name: String,
    melee_table: Option<&'static AttackTable>,
    ranged_table: Option<&'static AttackTable>,
    charge_table: Option<&'static AttackTable>,
    ammunition: Option<String>,
}

#[derive(Deserialize)]
struct SpellAttack {
    spell_id: String,
    table: &'static AttackTable,
    size: Option<Size>,
    /// Where they differ from the table's.
    #[serde(deserialize_with = "list")]
    critical_kinds: Vec<CriticalKind>,
}

table!(WEAPON_TABLES: WeaponTables = "darkest/weapons.csv");
table!(SPELL_ATTACKS: SpellAttack = "darkest/spell-attacks.csv");

impl AttackTable {
    /// "arrows", for a table whose weapon shoots any.
    pub(crate) fn ammunition(&self) -> Option<&'static str> {
        WEAPON_TABLES.iter().find(|weapon| weapon.ranged_table == Some(self))?.ammunition.as_deref()
    }
}

impl Attack {
    /// As the table's notes have it. Untrained fists and diminutive attacks start small.
    pub(crate) fn on(table: &'static AttackTable) -> Self {
        let starts_small =
            matches!(table.cap_rule, CapRule::Grade | CapRule::SizeOrGrade | CapRule::Escalating);
        Self {
            table,
            size: starts_small.then_some(Size::Small),
            critical_kinds: table.critical_kinds.clone(),
            element: table.element,
            extra_critical: None,
        }
    }

    /// By its name on the price list; `None` if it cannot be used that way.
    pub(crate) fn of_weapon(name: &str, wielding: Wielding) -> Option<Self> {
        let weapon = WEAPON_TABLES.iter().find(|weapon| same_name(&weapon.name, name))?;
        let table = match wielding {
            Wielding::Melee => weapon.melee_table,
            Wielding::Ranged => weapon.ranged_table,
            Wielding::Charge => weapon.charge_table,
        };
        table.map(Self::on)
    }

    /// Every weapon-like spell.
    pub(crate) fn spells() -> impl Iterator<Item = &'static Spell> {
        SPELL_ATTACKS.iter().filter_map(|attack| spell(&attack.spell_id))
    }

    /// `None` for a spell that goes by Penetration.
    pub(crate) fn of_spell(id: &str) -> Option<Self> {
        let spell = SPELL_ATTACKS.iter().find(|spell| spell.spell_id == id)?;
        let attack = Self { size: spell.size, ..Self::on(spell.table) };
        Some(match &spell.critical_kinds[..] {
            [] => attack,
            kinds => Self { critical_kinds: kinds.to_vec(), element: None, ..attack },
        })
    }

    /// By a skill's name, such as "Hard Martial Arts 2".
    pub(crate) fn of_martial_art(skill: &str) -> Option<Self> {
        let (form, grade) = skill.split_once(" Martial Arts ")?;
        let table = attack_table(&format!("martial arts {form}")).ok()?;
        let size = Size::Small.stepped(i64::from(grade.parse::<u8>().ok()?) - 1);
        Some(Self { size: Some(size), ..Self::on(table) })
    }

    /// The highest total that counts.
    pub(crate) fn cap(&self) -> i64 {
        self.size.map_or(AttackTable::HIGHEST_TOTAL, Size::cap)
    }

    /// The size of the next attack on the same target, once this one has done `damage`.
    pub(crate) fn next_size(&self, damage: i64) -> Option<Size> {
        let grows = self.table.escalates() && damage > 1;
        self.size.map(|size| size.stepped(grows.into()))
    }

    /// The criticals to roll for a hit of `grade` on a `target`; a coup de grâce is grade E.
    ///
    /// They take the `chosen` kinds in order, then the attack's others, and repeat one only when those run out.
    pub(crate) fn criticals(&self, grade: Grade, chosen: &[CriticalKind], target: &Nature) -> Vec<Critical> {
        let unchosen = self.critical_kinds.iter().filter(|kind| !chosen.contains(kind));
        let kinds = chosen.iter().chain(unchosen).copied().cycle();
        let grades = grade.split();
        let extra = self.extra_critical.map(|kind| (kind, grades[0]));
        kinds
            .zip(grades)
            .chain(extra)
            .flat_map(|(kind, grade)| target.suffers(Critical { kind, grade }, self.element))
            .collect()
    }
}
