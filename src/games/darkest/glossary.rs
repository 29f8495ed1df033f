//! A line on each skill, action and class.

use serde::Deserialize;

use crate::games::darkest::rules::characters::{CLASS_SKILLS, Class, SkillRow};
use crate::rules::tables::table;
use crate::words::{Keyword, listed, same_name};

#[derive(Deserialize)]
struct Term {
    name: String,
    meaning: String,
}

table!(TERMS: Term = "darkest/glossary.csv");

pub(super) fn meaning(name: &str) -> &'static str {
    TERMS.iter().find(|term| same_name(&term.name, name)).map_or("", |term| &term.meaning)
}

/// Weapons and armour share a line for each kind.
pub(super) fn of_skill(skill: &SkillRow) -> &'static str {
    Some(meaning(&skill.name)).filter(|own| !own.is_empty()).unwrap_or_else(|| meaning(skill.kind.key()))
}

pub(super) fn of_class(class: &Class) -> String {
    let of_its_own = CLASS_SKILLS.iter().filter(|price| price.class == class.name);
    let cheapest = of_its_own
        .filter(|price| price.cost_of(1) == 1 && !price.skill.starts_with("Armour"))
        .map(|price| price.skill.as_str());
    let magic = match class.caster_type.as_str() {
        "full" => format!("A full caster ({}).", listed(class.spheres()).to_lowercase()),
        "partial" => format!("A partial caster ({}).", listed(class.spheres()).to_lowercase()),
        _ => "Learns few spells, if any.".to_owned(),
    };
    format!("{magic} Cheapest in {}.", listed(cheapest.take(5)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::darkest::rules::characters::SKILLS;
    use crate::games::darkest::rules::combat::Action;

    #[test]
    fn every_skill_and_action_has_a_line() {
        for skill in SKILLS.iter() {
            assert_ne!(of_skill(skill), "", "{}", skill.name);
        }
        for action in Action::ALL {
            assert_ne!(meaning(action.label()), "", "{action}");
        }
    }
}
