//! What a creature attacks with, and how one attack stands before its dice fall.

use super::characters::{armour_class, conditions, proficiency, scores, stat_block_of};
use super::facts::{AttackRoll, Edge};
use super::goods::gear_of;
use super::monsters::Monster;
use super::tables::{ConditionRow, Gear};
use super::{book, ruling};
use crate::calendar::Moment;
use crate::campaign::History;
use crate::campaign::history::CreatureAt;
use crate::dice::{Dice, Roll};
use crate::refusal::{Refusal, Result};
use crate::rules::abilities::Ability;
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{Keyword, same_name, signed};

pub(super) struct Attack {
    pub(super) name: String,
    /// Before exhaustion and wounds.
    pub(super) bonus: Explained<i64>,
    /// Each like "2d6+4 piercing".
    damage: Vec<String>,
    is_ranged: bool,
}

impl Attack {
    fn with_weapon(weapon: &Gear, wielder: &CreatureAt<'_>) -> Option<Self> {
        let (dice, damage_type) = weapon.damage.as_ref()?.split_once(' ')?;
        let (scores, is_ranged) = (scores(wielder), weapon.category.contains("ranged"));
        let is_nimbler = scores.of(Ability::Dex) > scores.of(Ability::Str);
        let by_dexterity = if weapon.finesse { is_nimbler } else { is_ranged };
        let ability = if by_dexterity { Ability::Dex } else { Ability::Str };
        let modifier = scores.bonus(ability);
        let bonus = Working::new(ruling!("Attack Rolls"))
            .step(ability.label(), Figure::Signed(modifier))
            .step("Proficiency", Figure::Signed(proficiency(wielder).value))
            .summed("To hit", Figure::Signed);
        let added = if modifier == 0 { String::new() } else { format!("{modifier:+}") };
        let damage = vec![format!("{dice}{added} {damage_type}")];
        Some(Self { name: weapon.name.clone(), bonus, damage, is_ranged })
    }

    /// "+4, 1d6+2 slashing"
    pub(super) fn figures(&self) -> String {
        format!("{}, {}", signed(self.bonus.value), self.damage.join(" and "))
            .trim_end_matches(", ")
            .to_owned()
    }
}

/// Those of its stat block, and then its weapons.
pub(super) fn attacks(creature: &CreatureAt<'_>) -> Vec<Attack> {
    let features = stat_block_of(creature.fact).into_iter().flat_map(Monster::features);
    let listed = features.filter_map(|feature| {
        let bonus =
            Working::new(book!("Monsters")).step(feature.name.as_str(), Figure::Signed(feature.bonus?));
        Some(Attack {
            name: feature.name.clone(),
            bonus: bonus.summed("To hit", Figure::Signed),
            damage: feature.damage.clone(),
            is_ranged: feature.reach.starts_with("range"),
        })
    });
    listed.chain(gear_of(creature).filter_map(|(gear, _)| Attack::with_weapon(gear, creature))).collect()
}

pub(super) struct Aim {
    pub(super) attack: Option<Attack>,
    pub(super) bonus: Explained<i64>,
    pub(super) armour_class: Explained<i64>,
    pub(super) edge: Edge,
    /// The conditions that bear on the edge.
    pub(super) reasons: Vec<String>,
    /// Any hit is.
    pub(super) is_critical: bool,
    target: Option<&'static Monster>,
}

impl Aim {
    /// What the roll gives stands, and the rest comes from the two fighters.
    pub(super) fn of(roll: &AttackRoll, at: Moment, history: &History) -> Result<Self> {
        let fighter =
            |field, id| history.creature_at(id, at).ok_or_else(|| Refusal::of(field, "choose a character"));
        let (attacker, target) = (fighter("attacker", roll.attacker)?, fighter("target", roll.target)?);
        let takes_the_first = roll.with.is_empty() && roll.bonus.is_none();
        let attack =
            attacks(&attacker).into_iter().find(|own| takes_the_first || same_name(&own.name, &roll.with));
        let is_ranged = attack.as_ref().is_some_and(|attack| attack.is_ranged);
        let typed = |label, figure| Working::new(Source::Entries).step(label, Figure::Number(figure));
        let bonus = match (roll.bonus, &attack) {
            (Some(bonus), _) => typed("As typed", bonus).summed("To hit", Figure::Signed),
            (None, Some(attack)) => {
                attack.bonus.clone().plus("Exhaustion and wounds", attacker.penalty().value)
            }
            (None, None) => {
                typed("Exhaustion and wounds", attacker.penalty().value).summed("To hit", Figure::Signed)
            }
        };
        let typed_class = roll.ac.map(|ac| typed("As typed", ac).summed("Armour class", Figure::Number));
        let (edge, reasons) = edge(&attacker, &target, is_ranged);
        let is_helpless = !is_ranged && conditions(&target).any(|condition| condition.helpless);
        Ok(Self {
            attack,
            bonus,
            armour_class: typed_class.unwrap_or_else(|| armour_class(&target)),
            edge: roll.edge.unwrap_or(edge),
            reasons,
            is_critical: roll.critical.unwrap_or(is_helpless),
            target: stat_block_of(target.fact),
        })
    }

    /// A 1 always misses, and a 20 always hits.
    pub(super) fn chance(&self) -> f64 {
        let needs = self.armour_class.value.saturating_sub(self.bonus.value).clamp(2, 20);
        let plain = (21 - needs) as f64 / 20.0;
        match self.edge {
            Edge::Plain => plain,
            Edge::Advantage => 1.0 - (1.0 - plain).powi(2),
            Edge::Disadvantage => plain.powi(2),
        }
    }

    /// After the target's resistances; `None` if the attack's dice are not known.
    pub(super) fn roll_damage(&self, is_critical: bool, dice: &mut impl Roll) -> Option<i64> {
        let mut dealt = 0;
        for part in &self.attack.as_ref()?.damage {
            let (sum, damage_type) = part.split_once(' ')?;
            let mut rolled = sum.parse::<Dice>().ok()?.throw(dice).0;
            // A critical hit throws the dice again, without the modifier.
            if let Some(again) = sum.split(['+', '-']).next().filter(|term| term.contains('d')) {
                let more = again.parse::<Dice>().ok()?.throw(dice).0;
                rolled += if is_critical { more } else { 0 };
            }
            dealt += rolled.max(0) * self.target.map_or(100, |monster| monster.takes(damage_type)) / 100;
        }
        Some(dealt)
    }
}

/// Any advantage and any disadvantage cancel out, however many there are of each.
fn edge(attacker: &CreatureAt<'_>, target: &CreatureAt<'_>, is_ranged: bool) -> (Edge, Vec<String>) {
    let against = |condition: &ConditionRow| match condition.name.as_str() {
        "Prone" => Some(if is_ranged { -1 } else { 1 }),
        _ => condition.attacked,
    };
    let own = conditions(attacker).map(|condition| (attacker.name(), condition, condition.attacks));
    let theirs = conditions(target).map(|condition| (target.name(), condition, against(condition)));
    let (signs, reasons): (Vec<_>, Vec<_>) = (own.chain(theirs))
        .filter_map(|(name, condition, sign)| {
            Some((sign?, format!("{name} is {}", condition.name.to_lowercase())))
        })
        .unzip();
    let edge = match (signs.contains(&1), signs.contains(&-1)) {
        (true, false) => Edge::Advantage,
        (false, true) => Edge::Disadvantage,
        _ => Edge::Plain,
    };
    (edge, reasons)
}
