//! Herbs, healing spells and saves, as the shared rules of healing ask for them.

use std::sync::LazyLock;

use super::Darkest;
use super::history::ward;
use super::rules::characters::{Build, Save};
use super::rules::equipment::ware;
use super::rules::spells::spell;
use crate::calendar::Span;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Casting, Context, Fact};
use crate::campaign::history::CreatureAt;
use crate::games::{Exposed, Medicine};
use crate::rules::healing::{HealingSpell, IllnessKind, Remedy};
use crate::rules::tables::rows;
use crate::rules::{Explained, Rules};

static REMEDIES: LazyLock<Vec<Remedy>> = LazyLock::new(|| {
    let mut remedies: Vec<Remedy> = rows(include_str!("../../../assets/darkest/remedies.csv"));
    for remedy in &mut remedies {
        remedy.spell = spell(&remedy.id).map(|spell| HealingSpell {
            name: &spell.name,
            path: &spell.path,
            level: spell.level,
            mana: spell.mana(),
        });
        remedy.price = ware(&remedy.id).map(|herb| herb.price);
    }
    remedies
});

impl From<IllnessKind> for Save {
    fn from(kind: IllnessKind) -> Self {
        match kind {
            IllnessKind::Poison => Self::Poison,
            IllnessKind::Disease => Self::Disease,
        }
    }
}

impl Medicine for Darkest {
    fn remedies(&self) -> &'static [Remedy] {
        &REMEDIES
    }

    fn healing_percent(&self, race: &str, rules: &Rules) -> i64 {
        rules.race(race).healing_percent.0
    }

    fn grace(&self, race: &str, rules: &Rules) -> Span {
        Span::ROUND * rules.race(race).grace_rounds
    }

    fn save(&self, against: IllnessKind, creature: CreatureAt<'_>) -> Explained<i64> {
        creature.save(against.into())
    }

    fn bare_save(&self, against: IllnessKind, victim: &Exposed<'_>) -> i64 {
        let (save, build) = (against.into(), Build::of(victim.creature, victim.growth));
        victim.creature.save(save, &build, victim.rules).value
            + ward(victim.charms.iter().copied(), save, victim.campaign)
    }

    fn knows(&self, remedy: &Remedy, caster: CreatureAt<'_>) -> bool {
        spell(&remedy.id).is_some_and(|spell| caster.build().knows(spell))
    }

    fn mana(&self, caster: CreatureAt<'_>) -> i64 {
        caster.mana().value
    }

    fn casting(&self, remedy: &Remedy, who: CreatureId, context: &Context<'_>) -> Option<Fact> {
        (!context.comes_with_a_casting())
            .then(|| Casting { who, spell: remedy.id.clone(), ..Casting::default() }.into())
    }
}

pub(super) fn remedy(id: &str) -> Option<&'static Remedy> {
    REMEDIES.iter().find(|remedy| remedy.id == id)
}
