//! Which spell paths a character may research, and which spells it then knows.

use std::fmt;

use super::Build;
use crate::refusal::{Refusal, Result};
use crate::rules::spells::{Access, PATHS, Path, Spell, path};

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

    /// The bands that its class allows on a path.
    fn bands(&self, path: &'static Path) -> Vec<Study> {
        let Some(class) = self.class else { return Vec::new() };
        // A wizard has no paths of its own, and makes the first six that it takes up exclusive.
        let mut taken_up: Vec<_> =
            self.studies.iter().filter(|study| study.first == 1).map(|study| &study.path.id).collect();
        taken_up.push(&path.id);
        let is_chosen = class.exclusive_paths.is_empty()
            && taken_up.iter().take(class.exclusive_path_count).any(|id| **id == path.id);
        let bands = match path.access {
            _ if is_chosen || path.class.as_ref() == Some(&class.name) => &class.exclusive_path_steps[..],
            _ if !self.spheres().contains(&path.spheres[0]) => &[],
            Access::Common => &class.common_path_steps,
            Access::Esoteric => &class.esoteric_path_steps,
            Access::Exclusive => &[],
        };
        bands.iter().filter_map(|band| Study::of(path, band)).collect()
    }

    /// Why it may not put ranks into a study now.
    pub(super) fn bar_to(&self, study: &Study) -> Option<String> {
        let has_learnt = |wanted: &Study| self.studies.iter().any(|each| each.is(wanted) && each.is_learnt);
        let bands = self.bands(study.path);
        match self.unfinished_study() {
            _ if !bands.iter().any(|band| band.is(study)) => Some(format!("{study} is closed to this class")),
            _ if has_learnt(study) => Some(format!("{study} is already learnt")),
            _ if study.first > self.level.max(1) => Some(format!("{study} needs level {}", study.first)),
            _ if bands.iter().any(|band| band.first < study.first && !has_learnt(band)) => {
                Some(format!("{study} needs the levels below it first"))
            }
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
