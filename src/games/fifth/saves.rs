//! A spell, breath or trap that calls for a saving throw, and what it does to one creature.

use itertools::Itertools;

use super::characters::slots_called;
use super::characters::{conditions, save_now, stat_block_of};
use super::monsters::Feature;
use super::tables::Spell;
use super::tables::{CONDITIONS, SPELLS};
use crate::campaign::facts::Spending;
use crate::campaign::facts::{Damage, Fact, StatusChange};
use crate::campaign::history::CreatureAt;
use crate::dice::Dice;
use crate::rules::abilities::Ability;
use crate::rules::healing::Status;
use crate::words::{Keyword, same_name};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Threat {
    pub(super) name: String,
    pub(super) ability: Ability,
    /// A spell has none until its caster is known.
    pub(super) dc: Option<i64>,
    pub(super) dice: Option<Dice>,
    pub(super) damage_type: String,
    /// A successful save halves the damage, and does not avoid it.
    pub(super) is_halved: bool,
    /// 0 for a cantrip, and for what is no spell.
    pub(super) spell_level: i64,
    /// What a failed save leaves.
    pub(super) condition: Option<String>,
}

/// How one creature comes off.
#[derive(Debug, PartialEq)]
pub(super) struct Verdict {
    pub(super) is_saved: bool,
    pub(super) damage: i64,
}

impl Threat {
    pub(super) fn unnamed() -> Self {
        Self {
            name: String::new(),
            ability: Ability::Dex,
            dc: None,
            dice: None,
            damage_type: String::new(),
            is_halved: true,
            spell_level: 0,
            condition: None,
        }
    }

    /// Those that the creatures' stat blocks have, and then the spells.
    pub(super) fn known(creatures: &[CreatureAt<'_>]) -> Vec<Self> {
        let monsters = creatures.iter().filter_map(|creature| stat_block_of(creature.fact));
        let features = monsters.unique_by(|monster| &monster.name).flat_map(|monster| {
            monster.features().filter_map(|feature| Self::of_feature(&monster.name, feature))
        });
        features.chain(SPELLS.iter().filter_map(Self::of_spell)).collect()
    }

    fn of_feature(monster: &str, feature: &Feature) -> Option<Self> {
        // An attack's damage is dealt by its hit.
        let damage = feature.damage.first().filter(|_| feature.bonus.is_none());
        let (dice, damage_type) = damage.and_then(|damage| typed_dice(damage)).unzip();
        Some(Self {
            name: format!("{monster}: {}", feature.name),
            ability: feature.save?,
            dc: feature.dc,
            dice,
            damage_type: damage_type.unwrap_or_default(),
            is_halved: feature.half,
            spell_level: 0,
            condition: feature.conditions.iter().find_map(|word| condition_called(word)),
        })
    }

    fn of_spell(spell: &Spell) -> Option<Self> {
        let figures = spell.figures.split(", ").collect_vec();
        let ability =
            figures.iter().find_map(|figure| Ability::from_word(figure.strip_suffix(" save")?).ok())?;
        let (dice, damage_type) = figures.iter().find_map(|figure| typed_dice(figure)).unzip();
        Some(Self {
            name: spell.name.clone(),
            spell_level: spell.level,
            ability,
            dc: None,
            dice,
            damage_type: damage_type.unwrap_or_default(),
            is_halved: figures.contains(&"half on a save"),
            condition: figures.iter().find_map(|figure| condition_called(figure)),
        })
    }

    /// The caster's lowest slot that is left and is high enough.
    pub(super) fn slot(&self, caster: &CreatureAt<'_>) -> Option<Spending> {
        let counters = if self.spell_level > 0 { caster.counters() } else { Vec::new() };
        let is_left =
            |name: &String| counters.iter().any(|counter| counter.name == *name && counter.left.value > 0);
        let counter = (self.spell_level..=9).map(slots_called).find(is_left)?;
        Some(Spending { who: caster.id, counter, amount: 1 })
    }

    /// Its save, with a d20 that shows `die`.
    pub(super) fn total(&self, creature: &CreatureAt<'_>, die: i64) -> i64 {
        die + save_now(self.ability, creature).value
    }

    /// `damage` is rolled once for all. A save halves it before any resistance does, and both round down.
    pub(super) fn verdict(
        &self,
        creature: &CreatureAt<'_>,
        total: i64,
        damage: i64,
        resists: bool,
    ) -> Option<Verdict> {
        let cannot_move = conditions(creature).any(|condition| condition.fails_saves);
        let fails_anyway = cannot_move && matches!(self.ability, Ability::Str | Ability::Dex);
        let is_saved = total >= self.dc? && !fails_anyway;
        let damage = match (is_saved, self.is_halved) {
            (false, _) => damage,
            (true, true) => damage / 2,
            (true, false) => 0,
        };
        let percent = stat_block_of(creature.fact).map_or(100, |monster| monster.takes(&self.damage_type));
        // Resistances do not add up.
        let percent = if resists { percent.min(50) } else { percent };
        Some(Verdict { is_saved, damage: damage.saturating_mul(percent) / 100 })
    }

    pub(super) fn facts(&self, creature: &CreatureAt<'_>, verdict: &Verdict) -> Vec<Fact> {
        let (who, mut facts) = (creature.id, Vec::new());
        if verdict.damage > 0 {
            facts.push(Damage { who, hp: verdict.damage }.into());
        }
        if let Some(note) = self.condition.clone().filter(|_| !verdict.is_saved) {
            facts.push(StatusChange { who, status: Status::Own, note, ..StatusChange::default() }.into());
        }
        facts
    }
}

/// "8d6 fire"
fn typed_dice(figure: &str) -> Option<(Dice, String)> {
    let (dice, damage_type) =
        figure.split_once(' ').filter(|(dice, kind)| dice.contains('d') && !kind.contains(' '))?;
    Some((dice.parse().ok()?, damage_type.to_owned()))
}

fn condition_called(word: &str) -> Option<String> {
    CONDITIONS.iter().map(|condition| &condition.name).find(|name| same_name(name, word)).cloned()
}
