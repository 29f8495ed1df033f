//! The tables of the book, for the Rules screen.

pub(super) mod combat;

use itertools::Itertools;

use crate::campaign::facts::OwnSpell;
use crate::campaign::{EntryId, History};
use crate::games::darkest::rules::characters::{CLASS_SKILLS, CLASSES, SKILLS, Save};
use crate::games::darkest::rules::combat::Action;
use crate::games::darkest::rules::equipment::{WARES, Ware};
use crate::games::darkest::rules::spells::PATHS;
use crate::rules::{Feature, Rules};
use crate::search::reference::{Page, Row, RowAction, Sheet, Shelf, coins, levels, or_blank, row};
use crate::words::{Keyword, capitalised, count, listed, signed};

pub(super) fn pages() -> Vec<Page> {
    let own_spell = || OwnSpell { level: 1, ..OwnSpell::default() };
    vec![
        Page::new(Shelf::People, "Races", "races", races),
        Page::new(Shelf::People, "Classes", "", classes),
        Page::new(Shelf::People, "Skills", "", skills),
        Page::new(Shelf::People, "Skill costs", "", skill_costs).of_figures(),
        Page::new(Shelf::People, "Levels", "", levels),
        Page::new(Shelf::Gear, "Equipment", "", equipment),
        Page::new(Shelf::Gear, "Coins", "", coins),
        Page::new(Shelf::Fighting, "Conditions", "", conditions),
        Page::new(Shelf::Fighting, "Actions", "", actions),
        Page::new(Shelf::Magic, "Spells", "", spells).added_to_by("Add a spell", own_spell()),
        Page::new(Shelf::Magic, "Paths", "", paths).added_to_by("Add a spell", own_spell()),
        Page::new(Shelf::Fighting, "Attack tables", "", combat::attacks).in_parts(combat::attack_parts()),
        Page::new(Shelf::Fighting, "Criticals", "", combat::criticals)
            .of_figures()
            .in_parts(combat::critical_parts()),
        Page::new(Shelf::Fighting, "Monsters", "monsters", combat::monsters),
        Page::new(Shelf::Fighting, "Hazards", "", combat::hazards),
    ]
}

pub(super) fn lent_pages(rules: &Rules) -> Vec<Page> {
    Vec::from_iter(
        rules
            .uses(Feature::Crafting)
            .then(|| Page::new(Shelf::Gear, "Materials", "crafting.materials", materials)),
    )
}

fn races(_: &History, rules: &Rules) -> Sheet {
    let rows = rules.darkest().races.iter().map(|(name, race)| {
        let changes = race.abilities.iter().filter(|(_, by)| **by != 0);
        let changes =
            changes.map(|(ability, &by)| format!("{} {}", capitalised(ability.key()), signed(by.into())));
        let figures = [
            capitalised(name),
            changes.collect_vec().join(", "),
            format!("d{}", race.hit_die),
            race.max_hit_points.to_string(),
            format!("{}%", race.healing_percent.0),
            race.grace_rounds.to_string(),
        ];
        Row::new(figures.into_iter().chain(race.saves.values().map(i8::to_string)).collect())
            .of_member("races", name, rules)
    });
    let columns = ["Race", "Abilities", "Hit die", "Limit", "Heals in", "Grace"];
    let note = "The limit is of hit points, grace is in rounds, and the last six are save DCs before level and ability.";
    Sheet::new(note, columns.into_iter().chain(Save::ALL.iter().map(|save| save.label())), rows)
}

fn classes(_: &History, _: &Rules) -> Sheet {
    let rows = CLASSES.iter().map(|class| {
        let spheres = Some(listed(class.spheres())).filter(|spheres| !spheres.is_empty());
        row![
            class.name,
            capitalised(&class.caster_type),
            spheres.as_deref().unwrap_or("Any one"),
            class.exclusive_paths.join(", "),
            super::glossary::of_class(class)
        ]
    });
    Sheet::new("", ["Class", "Caster", "Spheres", "Its own paths", "In short"], rows)
}

fn skills(_: &History, _: &Rules) -> Sheet {
    let rows = SKILLS.iter().map(|skill| {
        let each = skill.subject.as_ref().map(|subject| format!(", for each {subject}"));
        let armour = (skill.armour_times > 0).then(|| format!("× {}", skill.armour_times));
        row![
            skill.name.clone() + &or_blank(each),
            skill.kind,
            or_blank(skill.group.as_ref()),
            or_blank(skill.ability),
            or_blank(armour),
            super::glossary::of_skill(skill)
        ]
    });
    Sheet::new("", ["Skill", "Kind", "Weapon group", "Ability", "Armour penalty", "What it is for"], rows)
}

fn skill_costs(_: &History, _: &Rules) -> Sheet {
    let rows =
        CLASS_SKILLS.iter().map(|cost| row![cost.class, cost.skill, cost.progression, cost.cost_in_words()]);
    Sheet::new("", ["Class", "Skill", "Class bonus", "Cost of ranks"], rows)
}

fn paths(history: &History, _: &Rules) -> Sheet {
    let spells = history.campaign().spells().counts_by(|spell| spell.path_id.clone());
    let rows = PATHS.iter().map(|path| {
        let number = count(spells.get(&path.id).map_or(0, |&spells| spells as i64), "spell");
        let contents = if path.is_blank { format!("Blank in the book; {number} of yours") } else { number };
        row![
            path.title,
            listed(&path.spheres),
            path.class.clone().unwrap_or_else(|| path.access.to_string()),
            contents
        ]
    });
    Sheet::new("", ["Path", "Spheres", "Open to", "Spells"], rows)
}

fn spells(history: &History, _: &Rules) -> Sheet {
    let rows = history.campaign().spells().map(|spell| {
        let kinds = [(spell.free, "free"), (spell.snap, "snap")];
        let kinds = kinds.into_iter().filter_map(|(is, name)| is.then_some(name)).join(", ");
        row![
            spell.name,
            format!("{} {}", spell.path, spell.level),
            spell.range,
            spell.duration,
            or_blank(spell.page),
            capitalised(&format!(
                "{}{}{}",
                spell.line(history.campaign()),
                if kinds.is_empty() { "" } else { " · " },
                kinds
            ))
        ]
        .with(EntryId::from_tag(&spell.id).map(RowAction::Amend))
    });
    Sheet::new("", ["Spell", "Path and level", "Range", "Duration", "Page", "What it does"], rows)
}

fn equipment(history: &History, _: &Rules) -> Sheet {
    let rows = WARES.iter().map(|ware| {
        row![ware.name, ware.category, history.coins().show(ware.price), ware.pounds, figures_of(ware)]
    });
    Sheet::new("", ["Item", "Kind", "Price", "Pounds", "Figures"], rows)
}

fn figures_of(ware: &Ware) -> String {
    match (ware.armour, ware.weapon) {
        (Some(shield), _) if shield.dodge_bonus > 0 => format!("Dodge {}", signed(shield.dodge_bonus)),
        (Some(armour), _) => {
            let speed = or_blank(armour.move_feet.map(|feet| format!(", {feet} ft")));
            format!("Penalty {} to {}{speed}", signed(armour.initial_penalty), signed(armour.minimum_penalty))
        }
        (_, Some(weapon)) => weapon.melee_skills.iter().chain(&weapon.ranged_skill).join(", "),
        _ => String::new(),
    }
}

fn conditions(_: &History, rules: &Rules) -> Sheet {
    let rows = rules.game().conditions().into_iter().map(|condition| row![condition.name, condition.meaning]);
    Sheet::new("", ["Condition", "What it means"], rows)
}

fn actions(_: &History, _: &Rules) -> Sheet {
    const USUAL_SPEED: i64 = 40;
    let row =
        |&action: &Action| row![action, action.feet(USUAL_SPEED), super::glossary::meaning(action.label())];
    Sheet::new(
        "The feet are for a speed of 40.",
        ["Action", "Feet", "What it does"],
        Action::ALL.iter().map(row),
    )
}

fn materials(_: &History, rules: &Rules) -> Sheet {
    let rows = rules.darkest().crafting.materials.iter().map(|(name, material)| {
        let limit = material.only_for.map(|kind| format!("Only for a {}", kind.key()));
        let limit = limit.or(material.too_soft_for_arms.then(|| "Too soft for arms".to_owned()));
        let bonus = material.metal_bonus.map(|bonus| signed(bonus.into()));
        row![capitalised(name), material.spells.join(", "), or_blank(bonus), or_blank(limit)].of_member(
            "crafting.materials",
            name,
            rules,
        )
    });
    let note = "A metal has a bonus of its own, and an enchantment can raise it by one.";
    Sheet::new(note, ["Material", "Spells that work it", "Metal’s bonus", "Limit"], rows)
}
