//! A character's sheet, as a list of small sections. One with nothing to say leaves no trace.

use super::View;
use super::document::{Block, Document, Panel};
use super::table::{Cell, Table, row};
use crate::campaign::facts::Holder;
use crate::campaign::history::CreatureAt;
use crate::rules::Feature;
use crate::rules::characters::{Ability, Save};
use crate::rules::house::Attribute;
use crate::words::{Keyword, capitalised, count, grouped, signed};

type Section = fn(CreatureAt<'_>, View<'_>) -> Vec<Block>;

const SECTIONS: &[Section] =
    &[figures, fighting, injuries, illnesses, losses, skills, belongings, spells, notes];

const HOUSE_SECTIONS: &[Section] = &[attributes, injuries, belongings, notes];

pub(super) fn of(creature: CreatureAt<'_>, view: View<'_>) -> Document {
    let sections = if creature.house().is_some() { HOUSE_SECTIONS } else { SECTIONS };
    let party = creature.party().and_then(|party| view.history.campaign().parties().get(&party));
    let subtitle = [creature.summary()].into_iter().chain(party.map(|party| party.name.clone()));
    Document {
        portrait: creature.portrait().map(|(_, portrait)| portrait.picture.clone()),
        blocks: sections.iter().flat_map(|section| section(creature, view)).collect(),
        ..view.document(creature.name(), itertools::join(subtitle, " · "))
    }
}

fn figures(creature: CreatureAt<'_>, view: View<'_>) -> Vec<Block> {
    let scores = &creature.build().scores;
    let abilities = Ability::ALL.iter().map(|&ability| {
        (ability.label(), format!("{} ({})", scores.of(ability), signed(scores.bonus(ability))))
    });
    let saves = Save::ALL.iter().map(|&save| (save.label(), grouped(creature.save(save).value)));
    vec![Block::Panels(vec![
        Panel::new("Abilities", abilities),
        Panel::new("Saves", saves),
        state(creature, view),
    ])]
}

fn attributes(each: CreatureAt<'_>, view: View<'_>) -> Vec<Block> {
    let Some((sheet, kit)) = each.house().zip(each.kit()) else { return Vec::new() };
    let scores = Attribute::ALL.iter().map(|each| (each.label(), grouped(sheet.score(each.key()).value)));
    let figures = |heading, attributes: &[Attribute]| {
        let figures = attributes.iter().flat_map(|&attribute| sheet.figures_of(attribute));
        Panel::new(heading, figures.map(|figure| (figure.name, figure.shown.value)))
    };
    let skills = sheet
        .skills()
        .into_iter()
        .map(|(name, score)| (name, format!("{}%, {}", score.value, sheet.game.skill_label(score.value))));
    let attacks = kit.weapons.iter().filter_map(|&weapon| {
        let attack = kit.attack(weapon, Default::default()).ok()?;
        Some((weapon.0.name.as_str(), format!("{}, {}", signed(attack.to_hit.value), attack.damage.value)))
    });
    let armour =
        kit.armour_class(Default::default(), &[]).map(|class| ("Armour class", grouped(class.value)));
    vec![
        Block::Panels(vec![
            Panel::new("Attributes", scores),
            Panel::new("Fighting", armour.into_iter().chain(attacks)),
            state(each, view),
        ]),
        Block::Panels(vec![
            figures("Strength", &[Attribute::St]),
            figures("Dexterity", &[Attribute::Dx]),
            figures("Intelligence and Wisdom", &[Attribute::Int, Attribute::Wis]),
        ]),
        Block::Panels(vec![Panel::new("Skills", skills)]),
    ]
}

fn state(creature: CreatureAt<'_>, view: View<'_>) -> Panel {
    let out_of =
        |some: i64, all: Option<i64>| itertools::join([some].into_iter().chain(all).map(grouped), " / ");
    let mana = Some(creature.max_mana().value)
        .filter(|&most| most > 0 && creature.house().is_none())
        .map(|most| ("Mana", out_of(creature.mana().value, Some(most))));
    let figures = [
        ("Hit points", out_of(creature.hit_points().value, Some(creature.max_hit_points().value))),
        ("Condition", creature.condition().to_string()),
        ("Experience", out_of(creature.xp().value, creature.xp_range().1)),
        ("Purse", view.history.purse_text(Holder::Creature(creature.id), creature.at)),
    ];
    let speed =
        creature.rules().uses(Feature::Travel).then(|| ("Speed", format!("{} ft", creature.speed().value)));
    let endurance =
        creature.endurance().map(|left| ("Endurance", out_of(left.value, creature.max_endurance())));
    Panel::new("State", figures.into_iter().chain(speed).chain(endurance).chain(mana))
}

fn fighting(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    let attacks = creature.attacks().into_iter().map(|attack| (attack.name, signed(attack.bonus.value)));
    let defence = [
        ("Armour", creature.outfit().armour_class().to_owned()),
        ("Dodge", signed(creature.dodge(false).value)),
        ("Dodge missiles", signed(creature.dodge(true).value)),
    ];
    let penalties = [
        ("From armour", creature.armour_penalty()),
        ("From wounds and illness", creature.penalty()),
        ("From fatigue", creature.fatigue()),
    ];
    vec![Block::Panels(vec![
        Panel::new("Attacks", attacks),
        Panel::new("Defence", defence),
        Panel::new("Penalties", penalties.map(|(name, penalty)| (name, signed(penalty.value)))),
    ])]
}

fn injuries(creature: CreatureAt<'_>, view: View<'_>) -> Vec<Block> {
    let rows = creature.wounds().map(|wound| {
        let heals = capitalised(&creature.prospect_of(wound).describe(|ends| view.date(ends.day())));
        row![
            &wound.injury().name,
            wound.injury().severity.label(),
            heals,
            Cell::figure(signed(wound.penalty_at(creature.at)))
        ]
    });
    Block::table("Injuries", Table::new(["Injury", "Severity", "Heals", "Penalty"], rows))
}

fn illnesses(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    let rows = creature.afflictions().map(|affliction| {
        let progress = affliction.step_at(creature.at).progress;
        row![
            capitalised(&affliction.exposure().to),
            progress.stage.label(),
            progress.trend.label(),
            Cell::figure(signed(affliction.symptoms_at(creature.at).penalty()))
        ]
    });
    Block::table("Poison and disease", Table::new(["Illness", "Stage", "Course", "Penalty"], rows))
}

fn losses(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    let rows = creature.losses().map(|(wound, part)| row![capitalised(part), &wound.injury().name]);
    Block::table("Lasting harm", Table::new(["Loss", "Injury"], rows))
}

fn skills(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    const COLUMNS: usize = 3;
    let figures = creature.skills().into_iter().map(|skill| {
        let ranks = creature.build().ranks(&skill.to_string());
        match skill.is_rolled() {
            true => (skill.to_string(), signed(creature.skill(&skill).value)),
            false => (skill.to_string(), count(ranks, "rank")),
        }
    });
    let figures: Vec<_> = figures.collect();
    let columns = figures.chunks(figures.len().div_ceil(COLUMNS).max(1)).zip(["Skills", "", ""]);
    vec![Block::Panels(
        columns.map(|(figures, heading)| Panel::new(heading, figures.iter().cloned())).collect(),
    )]
}

fn belongings(creature: CreatureAt<'_>, view: View<'_>) -> Vec<Block> {
    let rows = creature.belongings().into_iter().map(|holding| {
        let charges = view
            .history
            .charges(holding.id, creature.at)
            .map(|charges| Cell::figure(format!("{} / {}", charges.left, charges.full)));
        let pounds = Some(holding.pounds())
            .filter(|&pounds| pounds > 0.0)
            .map(|pounds| Cell::figure(format!("{pounds:.1}")));
        row![holding.name(view.history), holding.worn, charges, holding.quantity, pounds]
    });
    Block::table("Belongings", Table::new(["Item", "Worn", "Charges", "Count", "Pounds"], rows).trimmed())
}

fn spells(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    let rows = creature.known_spells().into_iter().map(|spell| {
        row![
            &spell.name,
            format!("{} {}", spell.path, spell.level),
            &spell.range,
            &spell.duration,
            spell.mana(),
            spell.preparation(creature.level())
        ]
    });
    Block::table("Spells", Table::new(["Spell", "Path", "Range", "Duration", "Mana", "Rounds"], rows))
}

fn notes(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    Block::prose("Notes", &creature.fact.notes)
}
