//! Which spell paths a character may research, and which spells it then knows.

use std::fmt;

use itertools::Itertools;

use super::Build;
use crate::games::darkest::rules::spells::{Access, PATHS, Path, SPELLS, Spell, path};
use crate::refusal::{Refusal, Result};

/// One band of one path, such as `Darkness 1-10`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Study {
    pub(crate) path: &'static Path,
    pub(super) first: i64,
    pub(super) last: i64,
    pub(crate) is_learnt: bool,
}

impl Study {
    pub(super) fn named(name: &str) -> Result<Self> {
        let unreadable = || {
            Refusal::of(
                "skills",
                format!("write a path with its levels, like \"Darkness 1-10\", not \"{name}\""),
            )
        };
        let (title, band) = name.trim().rsplit_once(' ').ok_or_else(unreadable)?;
        let unlearnt = Self::of(&PATHS[0], band).ok_or_else(unreadable)?;
        Ok(Self { path: path(title)?, ..unlearnt })
    }

    fn of(path: &'static Path, band: &str) -> Option<Self> {
        let (first, last) = band.split_once(['-', '–'])?;
        Some(Self {
            path,
            first: first.parse::<u8>().ok()?.into(),
            last: last.parse::<u8>().ok()?.into(),
            is_learnt: false,
        })
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        (&self.path.id, self.first, self.last) == (&other.path.id, other.first, other.last)
    }

    pub(crate) fn spells(&self) -> impl Iterator<Item = &'static Spell> {
        SPELLS
            .iter()
            .filter(|spell| spell.path_id == self.path.id && (self.first..=self.last).contains(&spell.level))
    }

    /// The skill that its ranks are bought in.
    pub(crate) fn skill(&self) -> String {
        format!("Spell Path: {self}")
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}-{}", self.path.title, self.first, self.last)
    }
}

impl Build {
    pub(crate) fn unfinished_study(&self) -> Option<&Study> {
        self.studies.iter().find(|study| !study.is_learnt)
    }

    pub(crate) fn knows(&self, spell: &Spell) -> bool {
        self.studies.iter().any(|study| {
            study.is_learnt
                && study.path.id == spell.path_id
                && (study.first..=study.last).contains(&spell.level)
        })
    }

    /// Whether its class could learn a spell at all. One without a class can learn any.
    pub(crate) fn is_open_to(&self, spell: &Spell) -> bool {
        let Some(class) = self.class else { return true };
        match &spell.class {
            Some(owner) => {
                *owner == class.name || class.exclusive_paths.is_empty() && class.exclusive_path_count > 0
            }
            None => spell.spheres.iter().any(|sphere| self.spheres().contains(sphere)),
        }
    }

    /// The bands of a path that is not one of its own.
    fn ordinary_bands(&self, path: &'static Path) -> Vec<Study> {
        let bands = match (self.class, path.access) {
            (Some(class), Access::Common) => &class.common_path_steps[..],
            (Some(class), Access::Esoteric) => &class.esoteric_path_steps,
            _ => &[],
        };
        bands
            .iter()
            .filter(|_| self.spheres().contains(&path.spheres[0]))
            .filter_map(|band| Study::of(path, band))
            .collect()
    }

    /// A class without paths of its own chooses some, each by studying it as only an owner can.
    fn bands(&self, path: &'static Path) -> Vec<Study> {
        let Some(class) = self.class else { return Vec::new() };
        let as_its_own = class.exclusive_path_steps.iter().filter_map(|band| Study::of(path, band));
        if path.class.as_ref() == Some(&class.name) {
            return as_its_own.collect();
        }
        let mut bands = self.ordinary_bands(path);
        if class.exclusive_paths.is_empty() {
            let is_a_choice =
                |study: &&Study| !self.ordinary_bands(study.path).iter().any(|band| band.is(study));
            let chosen: Vec<_> =
                self.studies.iter().filter(is_a_choice).map(|study| &study.path.id).unique().collect();
            if chosen.len() < class.exclusive_path_count || chosen.contains(&&path.id) {
                let more: Vec<_> = as_its_own.filter(|own| !bands.iter().any(|band| band.is(own))).collect();
                bands.extend(more);
            }
        }
        bands
    }

    /// Why it may not put ranks into a study now.
    pub(super) fn bar_to(&self, study: &Study) -> Option<String> {
        let learnt = self.studies.iter().filter(|known| known.is_learnt && known.path.id == study.path.id);
        let known_to = learnt.map(|known| known.last).max().unwrap_or(0);
        let bands = self.bands(study.path);
        match self.unfinished_study() {
            _ if !bands.iter().any(|band| band.is(study)) => Some(format!("{study} is closed to this class")),
            _ if study.last <= known_to => Some(format!("{study} is already learnt")),
            _ if study.first > self.level.max(1) => Some(format!("{study} needs level {}", study.first)),
            _ if study.first > known_to + 1 => Some(format!("{study} needs the levels below it first")),
            Some(other) if !other.is(study) => {
                Some(format!("{other} must be learnt before {study} is begun"))
            }
            _ => None,
        }
    }

    /// What it could put ranks into now, its own class's paths first.
    pub(crate) fn open_studies(&self) -> Vec<Study> {
        let mut open: Vec<_> = PATHS
            .iter()
            .flat_map(|path| self.bands(path))
            .filter(|study| self.bar_to(study).is_none())
            .collect();
        open.sort_by_key(|study| std::cmp::Reverse(study.path.access));
        open
    }
}
