//! A game's part in the shared rules of healing: its remedies, and what those ask of a sheet.

use super::Growth;
use super::recovery::AsTyped;
use crate::calendar::Span;
use crate::campaign::facts::{Context, Creature, Fact};
use crate::campaign::history::{CreatureAt, Holding};
use crate::campaign::{Campaign, CreatureId};
use crate::rules::healing::{IllnessKind, Remedy};
use crate::rules::{Explained, Rules, Source, Working};

/// By default there are no remedies, and nobody has a save against an illness.
pub(crate) trait Medicine: Sync {
    fn remedies(&self) -> &'static [Remedy] {
        &[]
    }

    /// How long a race takes to heal, against the usual time.
    fn healing_percent(&self, _race: &str, _rules: &Rules) -> i64 {
        100
    }

    /// How long a soul stays by its body.
    fn grace(&self, _race: &str, _rules: &Rules) -> Span {
        Span(0)
    }

    /// The DC that an illness must reach.
    fn save(&self, _against: IllnessKind, _creature: CreatureAt<'_>) -> Explained<i64> {
        Working::new(Source::Entries).gives(0)
    }

    /// The same before spells, for a replay that has no whole sheet yet.
    fn bare_save(&self, _against: IllnessKind, _victim: &Exposed<'_>) -> i64 {
        0
    }

    /// Whether it has learnt a remedy's spell, at whatever level.
    fn knows(&self, _remedy: &Remedy, _caster: CreatureAt<'_>) -> bool {
        false
    }

    fn mana(&self, _caster: CreatureAt<'_>) -> i64 {
        0
    }

    /// The entry that pays for a remedy's spell, unless that is paid for already.
    fn casting(&self, _remedy: &Remedy, _caster: CreatureId, _context: &Context<'_>) -> Option<Fact> {
        None
    }
}

impl Medicine for AsTyped {}

/// One who is exposed to an illness, at the moment of a check.
pub(crate) struct Exposed<'a> {
    pub(crate) creature: &'a Creature,
    pub(crate) growth: &'a Growth,
    /// The enchanted things that it wears.
    pub(crate) charms: Vec<Holding>,
    pub(crate) campaign: &'a Campaign,
    pub(crate) rules: &'a Rules,
}

impl Rules {
    pub(crate) fn medicine(&self) -> &'static dyn Medicine {
        self.game().medicine()
    }
}
