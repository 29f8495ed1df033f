//! Chapter 4: spells, the paths that they lie on, and what casting takes.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::calendar::{Span, Term};
use crate::games::darkest::rules::characters::{CLASSES, Save};
use crate::games::darkest::rules::equipment::{Outfit, Piece, Stuff};
use crate::refusal::{Refusal, Result};
use crate::rules::abilities::Ability;
use crate::rules::tables::{flag, list, table};
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::{keywords, same_name};

keywords! {
    Sphere {
        Arcane = "arcane", "Arcane";
        Divine = "divine", "Divine";
        Psionic = "psionic", "Psionic";
    }
}

keywords! {
    Access {
        Common = "common", "Common";
        Esoteric = "esoteric", "Esoteric";
        Exclusive = "exclusive", "Exclusive";
    }
}

impl Sphere {
    pub(crate) fn ability(self) -> Ability {
        match self {
            Self::Arcane => Ability::Int,
            Self::Divine => Ability::Wis,
            Self::Psionic => Ability::Cha,
        }
    }

    pub(crate) fn save(self) -> Save {
        match self {
            Self::Arcane => Save::Arcane,
            Self::Divine => Save::Divine,
            Self::Psionic => Save::Psionic,
        }
    }

    /// The most pounds of a stuff that its casters may carry, if there is a limit.
    pub(crate) fn load_limit(self, stuff: Stuff) -> Option<i64> {
        match (self, stuff) {
            (Self::Arcane, Stuff::Organic) => Some(20),
            (Self::Arcane, Stuff::Inorganic) => Some(5),
            (Self::Divine, Stuff::Inorganic) => Some(10),
            _ => None,
        }
    }

    /// What in an outfit stops this sphere's spells.
    pub(crate) fn hindrance(self, outfit: &Outfit) -> Option<&'static str> {
        match self {
            Self::Arcane if outfit.piece(Piece::Body).is_some() => Some("armour"),
            Self::Divine if outfit.is_metal() => Some("metal armour"),
            Self::Divine if outfit.has_helmet() => Some("a metal helmet"),
            Self::Arcane | Self::Psionic if outfit.has_helmet() => Some("a helmet"),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
pub(crate) struct Spell {
    #[serde(rename = "spell_id")]
    pub(crate) id: String,
    pub(crate) path_id: String,
    pub(crate) path: String,
    #[serde(deserialize_with = "list")]
    pub(crate) spheres: Vec<Sphere>,
    pub(crate) access: Access,
    pub(crate) class: Option<String>,
    pub(crate) level: i64,
    pub(crate) name: String,
    #[serde(deserialize_with = "flag")]
    pub(crate) crafting: bool,
    /// It casts itself for one who is stunned or unconscious.
    #[serde(deserialize_with = "flag")]
    pub(crate) automatic: bool,
    #[serde(deserialize_with = "flag")]
    pub(crate) free: bool,
    #[serde(deserialize_with = "flag")]
    pub(crate) snap: bool,
    /// `skilled`, `unskilled` or nothing.
    pub(crate) weapon_like: String,
    pub(crate) range: String,
    pub(crate) range_feet: Option<i64>,
    #[serde(deserialize_with = "flag")]
    pub(crate) range_per_level: bool,
    pub(crate) duration: String,
    /// These four are `duration`, read into its parts.
    pub(crate) duration_kind: String,
    pub(crate) duration_amount: Option<i64>,
    pub(crate) duration_unit: String,
    #[serde(deserialize_with = "flag")]
    pub(crate) duration_per_level: bool,
    pub(crate) page: Option<i64>,
}

table!(pub(crate) SPELLS: Spell = "darkest/spells.csv");

pub(crate) fn spell(id: &str) -> Option<&'static Spell> {
    static BY_ID: LazyLock<HashMap<&str, &Spell>> =
        LazyLock::new(|| SPELLS.iter().map(|spell| (spell.id.as_str(), spell)).collect());
    BY_ID.get(id).copied()
}

impl Spell {
    pub(crate) fn mana(&self) -> i64 {
        if self.free { 0 } else { self.level }
    }

    /// Rounds before the round of casting.
    pub(crate) fn preparation(&self, caster_level: i64) -> i64 {
        match caster_level - self.level {
            _ if self.snap => 0,
            6.. => 0,
            3.. => 1,
            _ => 2,
        }
    }

    /// `None` unless the clock alone ends it. Rounds are counted from the one after the casting.
    pub(crate) fn lasts(&self, caster_level: i64, rules: &Rules) -> Option<Span> {
        let units = self.duration_amount? * if self.duration_per_level { caster_level.max(1) } else { 1 };
        let term = Term::parse(&format!("{units} {}", self.duration_unit), Span::WEEK).ok()?;
        let this_round = Span::ROUND * i64::from(self.duration_unit == "round");
        (self.duration_kind == "timed").then(|| rules.span(term) + this_round)
    }

    /// Its name without range or number, which is what the skill of aiming it goes by.
    pub(crate) fn family(&self) -> &str {
        self.name.split(" (").next().unwrap_or(&self.name)
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Path {
    pub(crate) id: String,
    /// Its name, with its class where another path shares the name.
    pub(crate) title: String,
    pub(crate) spheres: Vec<Sphere>,
    pub(crate) access: Access,
    pub(crate) class: Option<String>,
    /// The book names it but prints no spells.
    pub(crate) is_blank: bool,
}

pub(crate) static PATHS: LazyLock<Vec<Path>> = LazyLock::new(|| {
    let printed = SPELLS.chunk_by(|a, b| a.path_id == b.path_id).map(|spells| {
        let Spell { path_id, path, spheres, access, class, .. } = spells[0].clone();
        Path { id: path_id, title: path, spheres, access, class, is_blank: false }
    });
    let mut paths: Vec<_> = printed.collect();
    for class in CLASSES.iter().filter(|class| class.exclusive_spell_count == 0) {
        paths.extend(class.exclusive_paths.iter().map(|name| Path {
            id: format!("{}/{name}", class.name).to_lowercase().replace(' ', "-"),
            title: name.clone(),
            spheres: class.spheres(),
            access: Access::Exclusive,
            class: Some(class.name.clone()),
            is_blank: true,
        }));
    }
    let titles: Vec<_> = paths.iter().map(|path| path.title.clone()).collect();
    for path in
        paths.iter_mut().filter(|path| titles.iter().filter(|title| **title == path.title).count() > 1)
    {
        path.title =
            format!("{} ({})", path.title, path.class.clone().unwrap_or_else(|| path.spheres[0].to_string()));
    }
    paths
});

/// By its title or its id.
pub(crate) fn path(name: &str) -> Result<&'static Path> {
    let found = PATHS.iter().find(|path| same_name(&path.title, name) || same_name(&path.id, name));
    found.ok_or_else(|| Refusal::of("path", format!("no spell path is called \"{name}\"")))
}

/// What arrives of mana sent from one creature to another.
pub(crate) fn mana_received(sent: i64, giver_skill: i64, receiver_skill: i64) -> Explained<i64> {
    let percent = (5 * (giver_skill + receiver_skill)).clamp(0, 100);
    let received = sent * percent / 100;
    Working::new(Source::Ruling(3))
        .step("Sent", Figure::Number(sent))
        .step("The giver’s Mana Transfer", Figure::Signed(giver_skill))
        .step("The receiver’s Mana Transfer", Figure::Signed(receiver_skill))
        .step("5% for each point of the two", Figure::Times(percent))
        .total("Received", Figure::Number(received))
        .gives(received)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_book_has_1693_spells_on_118_paths_and_leaves_29_blank() {
        let blank = PATHS.iter().filter(|path| path.is_blank).count();
        assert_eq!((SPELLS.len(), PATHS.len() - blank, blank), (1693, 118, 29));
        assert!(PATHS.iter().all(|each| path(&each.title) == Ok(each)));
    }

    #[test]
    fn a_tenth_level_caster_prepares_for_up_to_two_rounds() {
        assert_eq!(
            [1, 4, 5, 7, 8, 10].map(|level| Spell { level, ..Spell::default() }.preparation(10)),
            [0, 0, 1, 1, 2, 2]
        );
    }

    #[test]
    fn mana_transfer_follows_the_rule_and_not_the_example() {
        assert_eq!(
            [(10, 1), (11, 1), (-5, 1), (20, 20)]
                .map(|(giver, receiver)| mana_received(12, giver, receiver).value),
            [6, 7, 0, 12]
        );
    }
}
