//! What each spell does: a line for the GM, and the effects that a casting brings with it.

mod effects;
mod outcome;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use crate::campaign::{Campaign, EntryId, Id};
use crate::games::darkest::medicine::remedy;
use crate::games::darkest::rules::spells::{SPELLS, Spell};
use crate::games::kinds::OwnSpell;
use crate::refusal::{Refusal, Result};
use crate::rules::healing::{Status, Treatment};
use crate::rules::tables::table;

pub(super) use self::effects::{Effect, Targets};
pub(super) use self::outcome::Cast;

/// A spell's row of effects, in the notation of `assets/darkest/README.md`.
#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Description {
    spell_id: String,
    targets: String,
    /// A bonus to the check, or `none` if no save applies.
    penetration: String,
    effects: String,
    /// Whatever the effects do not say.
    text: String,
}

table!(DESCRIPTIONS: Description = "darkest/spell-effects.csv");

fn printed(spell: &Spell) -> Option<&'static Description> {
    static BY_ID: LazyLock<HashMap<&str, &Description>> =
        LazyLock::new(|| DESCRIPTIONS.iter().map(|row| (row.spell_id.as_str(), row)).collect());
    BY_ID.get(spell.id.as_str()).copied()
}

/// Each printed spell's name and line.
pub(super) fn lines() -> &'static [(&'static str, &'static str)] {
    static LINES: LazyLock<Vec<String>> = LazyLock::new(|| {
        SPELLS.iter().map(|spell| printed(spell).map(|row| row.line(spell)).unwrap_or_default()).collect()
    });
    static NAMED: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        SPELLS
            .iter()
            .zip(LINES.iter())
            .map(|(spell, line)| (spell.name.as_str(), line.as_str()))
            .unique_by(|(name, _)| *name)
            .collect()
    });
    &NAMED
}

impl Description {
    pub(super) fn of(spell: &Spell, campaign: &Campaign) -> Self {
        match EntryId::from_tag(&spell.id).and_then(|id| campaign.get::<OwnSpell>(Id::new(id)).ok()) {
            Some(own) => Self::of_own(own),
            None => printed(spell).cloned().unwrap_or_default(),
        }
    }

    pub(super) fn of_own(spell: &OwnSpell) -> Self {
        Self {
            targets: spell.targets.clone(),
            effects: spell.effects.clone(),
            text: spell.text.clone(),
            ..Self::default()
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        Targets::read(&self.targets)
            .ok_or_else(|| Refusal::of("targets", "write it like 3, 1/level, 5 levels, 10 ft or any"))?;
        match self.written_effects().find(|written| Effect::read(written).is_none()) {
            Some(unread) => Err(Refusal::of(
                "effects",
                format!("cannot read \"{unread}\": write it like +2 dodge; asleep for 1m/excess"),
            )),
            None => Ok(()),
        }
    }

    fn written_effects(&self) -> impl Iterator<Item = &str> {
        self.effects.split(';').map(str::trim).filter(|written| !written.is_empty())
    }

    pub(super) fn effects(&self) -> Vec<Effect> {
        self.written_effects().filter_map(Effect::read).collect()
    }

    pub(super) fn targets(&self) -> Targets {
        Targets::read(&self.targets).unwrap_or_default()
    }

    pub(super) fn allows_a_save(&self) -> bool {
        self.penetration != "none"
    }

    pub(super) fn bonus_to_penetrate(&self) -> i64 {
        let dispelling = self.effects().into_iter().find_map(|effect| match effect.what {
            effects::What::Dispels(_, bonus) => Some(bonus),
            _ => None,
        });
        self.penetration.parse().ok().or(dispelling).unwrap_or(0)
    }

    /// How the names of what it can call end.
    pub(super) fn summoned_kind(&self) -> Option<&'static str> {
        self.effects().into_iter().find_map(|effect| match effect.what {
            effects::What::SummonsKind(kind) => Some(kind),
            _ => None,
        })
    }

    /// The most levels of animals that it summons.
    pub(super) fn summoned_levels(&self) -> Option<i64> {
        self.effects().into_iter().find_map(|effect| match effect.what {
            effects::What::SummonsLevels(levels) => Some(levels),
            _ => None,
        })
    }
}

impl Spell {
    /// What it does, with all its figures.
    pub(crate) fn line(&self, campaign: &Campaign) -> String {
        Description::of(self, campaign).line(self)
    }

    /// Whether casting it changes a figure, or it is an attack, a cure or a crafting spell.
    pub(crate) fn is_applied(&self, campaign: &Campaign) -> bool {
        let changes_a_figure = |effect: &Effect| {
            !matches!(effect.what, effects::What::Status(Status::Spell, _) | effects::What::Word(_))
        };
        let is_a_cure = remedy(&self.id).is_some_and(|remedy| remedy.treatment != Treatment::ByHand);
        self.crafting
            || is_a_cure
            || self.is_an_attack()
            || Description::of(self, campaign).effects().iter().any(changes_a_figure)
    }

    pub(crate) fn is_an_attack(&self) -> bool {
        crate::games::darkest::rules::combat::Attack::of_spell(&self.id).is_some()
    }

    pub(crate) fn needs_concentration(&self) -> bool {
        self.duration_kind.starts_with("conc") || self.duration.to_lowercase().starts_with("conc")
    }

    /// `None` where the range is no distance.
    pub(crate) fn reach(&self, caster_level: i64) -> Option<i64> {
        let typed = || self.range.trim_end_matches(['\'', 'f', 't', ' ']).parse().ok();
        self.range_feet
            .map(|feet| if self.range_per_level { feet * caster_level } else { feet })
            .or_else(typed)
    }
}
