//! The game's part of a character's sheet.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::facts::Check;
use crate::campaign::history::CreatureAt;
use crate::games::darkest::rules::characters::{Save, Skill};
use crate::games::sheet::{Row, Section, SheetTable};
use crate::rules::abilities::Ability;
use crate::words::{Keyword, count, grouped, signed};

pub(super) fn sections(creature: CreatureAt<'_>) -> Vec<Section> {
    let build = creature.build();
    let abilities = Ability::ALL.iter().map(|&ability| {
        let score = format!("{} ({})", build.scores.of(ability), signed(build.scores.bonus(ability)));
        Row::text(ability.label(), score).leading_to(Check::usual(creature.id, ability.label()))
    });
    let saves = Save::ALL
        .iter()
        .map(|&save| Row::figure(save.label(), creature.save(save), grouped).keyed(save.key()));
    let attacks = creature.attacks();
    let bonuses: BTreeMap<_, _> =
        attacks.iter().map(|attack| (attack.name.clone(), attack.bonus.value)).collect();
    let attacks = attacks.into_iter().map(|attack| Row::figure(attack.name, attack.bonus, signed));
    let paths = build.studies.iter().filter(|study| study.is_learnt).map(ToString::to_string);
    vec![
        Section::new("Abilities", abilities),
        Section::new("Saves", saves).keyed("saves"),
        Section::new("Figures", figures(creature)),
        Section::new("Fighting", defence(creature).into_iter().chain(attacks)),
        Section::new("Skills", creature.skills().iter().map(|skill| skill_row(creature, skill)))
            .keyed("skills")
            .on_paper(),
        Section::new(
            "To mark in play",
            ["Hit points", "Mana", "Penalty", "Bleeding"]
                .map(|name| Row::text(name, "[        ] [        ] [        ]")),
        )
        .on_paper(),
        Section::for_scripts([
            Row::value("attacks", bonuses),
            Row::value("ranks", &build.bought),
            Row::value("paths", paths.collect::<Vec<_>>()),
            Row::value("skill_points", build.skill_points(creature.rules()).value),
        ]),
    ]
}

fn figures(creature: CreatureAt<'_>) -> [Row; 6] {
    [
        Row::figure("Full hit points", creature.max_hit_points(), grouped),
        Row::figure("Mana each day", creature.max_mana(), grouped).keyed("max_mana"),
        Row::figure("Mana left", creature.mana(), grouped).keyed("mana"),
        Row::figure("Speed", creature.speed(), |feet| format!("{feet} ft")),
        Row::figure("Penalty", creature.penalty(), signed),
        Row::figure("Fatigue", creature.fatigue(), signed),
    ]
}

fn defence(creature: CreatureAt<'_>) -> [Row; 4] {
    [
        Row::text("Armour", creature.armour_class().label()),
        Row::figure("Armour penalty", creature.armour_penalty(), signed).keyed("armour_penalty"),
        Row::figure("Dodge", creature.dodge(false), signed).keyed("dodge"),
        Row::figure("Dodge missiles", creature.dodge(true), signed),
    ]
}

fn skill_row(creature: CreatureAt<'_>, skill: &Skill) -> Row {
    let name = skill.to_string();
    if skill.is_rolled() {
        Row::figure(&name, creature.skill(skill), signed).keyed(name)
    } else {
        Row::text(&name, count(creature.build().ranks(&name), "rank"))
    }
}

pub(super) fn spellbook(creature: CreatureAt<'_>) -> SheetTable {
    let rows = creature.known_spells().into_iter().map(|spell| {
        vec![
            spell.name.clone(),
            format!("{} {}", spell.path, spell.level),
            spell.range.clone(),
            spell.duration.clone(),
            spell.mana().to_string(),
            spell.preparation(creature.level()).to_string(),
            spell.line(creature.history.campaign()),
        ]
    });
    SheetTable {
        heading: "Spells".to_owned(),
        columns: vec!["Spell", "Path", "Range", "Duration", "Mana", "Rounds", "What it does"],
        rows: rows.collect(),
    }
}

/// Weapons and spells alike.
pub(super) fn attack_table(creature: CreatureAt<'_>) -> SheetTable {
    let rows = creature.arms().into_iter().map(|arm| {
        let ranges = arm.attack.table.ranges().map(|ends| format!("{} ft", ends.iter().join(" / ")));
        vec![arm.name, signed(arm.bonus.value), arm.attack.table.name.clone(), ranges.unwrap_or_default()]
    });
    SheetTable {
        heading: "Attacks".to_owned(),
        columns: vec!["Attack", "Bonus", "Table", "Ranges"],
        rows: rows.collect(),
    }
}
