//! A character's sheet, as a list of small sections. One with nothing to say leaves no trace.

use super::View;
use super::document::{Block, Document, Panel};
use super::table::{Cell, Table, row};
use crate::campaign::facts::Holder;
use crate::campaign::history::Standing;
use crate::rules::Feature;
use crate::rules::characters::{Ability, Save};
use crate::rules::house::Attribute;
use crate::words::{Keyword, capitalised, count, grouped, signed};

type Section = fn(Standing<'_>, View<'_>) -> Vec<Block>;

const SECTIONS: &[Section] =
    &[figures, fighting, injuries, illnesses, losses, skills, belongings, spells, notes];

const HOUSE_SECTIONS: &[Section] = &[attributes, injuries, belongings, notes];

pub(super) fn of(each: Standing<'_>, view: View<'_>) -> Document {
    let sections = if each.house().is_some() { HOUSE_SECTIONS } else { SECTIONS };
    let party = each.party().and_then(|party| view.history.campaign().parties().get(&party));
    let subtitle = [each.summary()].into_iter().chain(party.map(|party| party.name.clone()));
    Document {
        portrait: each.portrait().map(|(_, portrait)| portrait.picture.clone()),
        blocks: sections.iter().flat_map(|section| section(each, view)).collect(),
        ..view.document(each.name(), itertools::join(subtitle, " · "))
    }
}

fn figures(each: Standing<'_>, view: View<'_>) -> Vec<Block> {
    let scores = &each.build().scores;
    let abilities = Ability::ALL.iter().map(|&ability| {
        (ability.label(), format!("{} ({})", scores.of(ability), signed(scores.bonus(ability))))
    });
    let saves = Save::ALL.iter().map(|&save| (save.label(), grouped(each.save(save).value)));
    vec![Block::Panels(vec![
        Panel::new("Abilities", abilities),
        Panel::new("Saves", saves),
        state(each, view),
    ])]
}

fn attributes(each: Standing<'_>, view: View<'_>) -> Vec<Block> {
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

fn state(each: Standing<'_>, view: View<'_>) -> Panel {
    let out_of =
        |some: i64, all: Option<i64>| itertools::join([some].into_iter().chain(all).map(grouped), " / ");
    let mana = Some(each.max_mana().value)
        .filter(|&most| most > 0 && each.house().is_none())
        .map(|most| ("Mana", out_of(each.mana().value, Some(most))));
    let figures = [
        ("Hit points", out_of(each.hit_points().value, Some(each.max_hit_points().value))),
        ("Condition", each.condition().to_string()),
        ("Experience", out_of(each.xp().value, each.xp_range().1)),
        ("Purse", view.history.purse_text(Holder::Creature(each.id), each.at)),
    ];
    let speed = each.rules().uses(Feature::Travel).then(|| ("Speed", format!("{} ft", each.speed().value)));
    let endurance = each.endurance().map(|left| ("Endurance", out_of(left.value, each.max_endurance())));
    Panel::new("State", figures.into_iter().chain(speed).chain(endurance).chain(mana))
}

fn fighting(each: Standing<'_>, _: View<'_>) -> Vec<Block> {
    let attacks = each.attacks().into_iter().map(|attack| (attack.name, signed(attack.bonus.value)));
    let defence = [
        ("Armour", each.outfit().armour_class().to_owned()),
        ("Dodge", signed(each.dodge(false).value)),
        ("Dodge missiles", signed(each.dodge(true).value)),
    ];
    let penalties = [
        ("From armour", each.armour_penalty()),
        ("From wounds and illness", each.penalty()),
        ("From fatigue", each.fatigue()),
    ];
    vec![Block::Panels(vec![
        Panel::new("Attacks", attacks),
        Panel::new("Defence", defence),
        Panel::new("Penalties", penalties.map(|(name, penalty)| (name, signed(penalty.value)))),
    ])]
}

fn injuries(each: Standing<'_>, view: View<'_>) -> Vec<Block> {
    let rows = each.wounds().map(|wound| {
        let heals = capitalised(&each.prospect_of(wound).describe(|ends| view.date(ends.day())));
        row![
            &wound.injury().name,
            wound.injury().severity.label(),
            heals,
            Cell::figure(signed(wound.penalty_at(each.at)))
        ]
    });
    Block::table("Injuries", Table::new(["Injury", "Severity", "Heals", "Penalty"], rows))
}

fn illnesses(each: Standing<'_>, _: View<'_>) -> Vec<Block> {
    let rows = each.afflictions().map(|affliction| {
        let progress = affliction.step_at(each.at).progress;
        row![
            capitalised(&affliction.exposure().to),
            progress.stage.label(),
            progress.trend.label(),
            Cell::figure(signed(affliction.symptoms_at(each.at).penalty()))
        ]
    });
    Block::table("Poison and disease", Table::new(["Illness", "Stage", "Course", "Penalty"], rows))
}

fn losses(each: Standing<'_>, _: View<'_>) -> Vec<Block> {
    let rows = each.losses().map(|(wound, part)| row![capitalised(part), &wound.injury().name]);
    Block::table("Lasting harm", Table::new(["Loss", "Injury"], rows))
}

fn skills(each: Standing<'_>, _: View<'_>) -> Vec<Block> {
    const COLUMNS: usize = 3;
    let figures = each.skills().into_iter().map(|skill| {
        let ranks = each.build().ranks(&skill.to_string());
        match skill.is_rolled() {
            true => (skill.to_string(), signed(each.skill(&skill).value)),
            false => (skill.to_string(), count(ranks, "rank")),
        }
    });
    let figures: Vec<_> = figures.collect();
    let columns = figures.chunks(figures.len().div_ceil(COLUMNS).max(1)).zip(["Skills", "", ""]);
    vec![Block::Panels(
        columns.map(|(figures, heading)| Panel::new(heading, figures.iter().cloned())).collect(),
    )]
}

fn belongings(each: Standing<'_>, view: View<'_>) -> Vec<Block> {
    let rows = each.belongings().into_iter().map(|holding| {
        let charges = view
            .history
            .charges(holding.id, each.at)
            .map(|charges| Cell::figure(format!("{} / {}", charges.left, charges.full)));
        let pounds = Some(holding.pounds())
            .filter(|&pounds| pounds > 0.0)
            .map(|pounds| Cell::figure(format!("{pounds:.1}")));
        row![holding.name(view.history), holding.worn, charges, holding.quantity, pounds]
    });
    Block::table("Belongings", Table::new(["Item", "Worn", "Charges", "Count", "Pounds"], rows).trimmed())
}

fn spells(each: Standing<'_>, _: View<'_>) -> Vec<Block> {
    let rows = each.known_spells().into_iter().map(|spell| {
        row![
            &spell.name,
            format!("{} {}", spell.path, spell.level),
            &spell.range,
            &spell.duration,
            spell.mana(),
            spell.preparation(each.level())
        ]
    });
    Block::table("Spells", Table::new(["Spell", "Path", "Range", "Duration", "Mana", "Rounds"], rows))
}

fn notes(each: Standing<'_>, _: View<'_>) -> Vec<Block> {
    Block::prose("Notes", &each.creature.notes)
}
