//! All that there is to find in a campaign and its rules.

use super::Findable;
use crate::campaign::facts::Fact;
use crate::campaign::{EntryId, History};
use crate::rules::RULINGS;
use crate::rules::characters::{CLASSES, SKILLS};
use crate::rules::crafting::RECIPES;
use crate::rules::equipment::WARES;

use crate::rules::spells::SPELLS;
use crate::rules::travel::Hex;
use crate::words::{capitalised, count, listed};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Entry(EntryId),
    Place(Hex),
    /// Its text is the answer.
    Rule,
}

/// The campaign's own first, and of those the latest.
pub(crate) fn everything(history: &History) -> impl Iterator<Item = Findable<Target>> {
    entries(history).chain(places(history)).chain(rules(history)).chain(rulings())
}

/// Every entry that has a name, of whatever kind.
fn entries(history: &History) -> impl Iterator<Item = Findable<Target>> {
    history.campaign().chronicle().iter().rev().filter_map(|entry| {
        let text = match &entry.fact {
            Fact::Creature(creature) => creature.notes.clone(),
            Fact::Note(note) => note.text.clone(),
            Fact::Session(session) => format!("{}\n{}", session.notes, session.gm_notes),
            fact => fact.name().map(|_| fact.describe(history.campaign()))?,
        };
        Some(Findable {
            target: Target::Entry(entry.id),
            title: entry.fact.name()?.to_owned(),
            kind: entry.fact.noun(),
            text,
        })
    })
}

fn places(history: &History) -> impl Iterator<Item = Findable<Target>> {
    let named = history.campaign().map().tiles.iter().filter(|(_, tile)| !tile.place.is_empty());
    named.map(|(hex, tile)| Findable {
        target: Target::Place(*hex),
        title: tile.place.clone(),
        kind: "place",
        text: format!("Hex {hex}, {}. {}", tile.terrain, tile.note),
    })
}

fn rule(kind: &'static str, title: &str, text: String) -> Findable<Target> {
    Findable { target: Target::Rule, title: title.to_owned(), kind, text }
}

fn rules(history: &History) -> impl Iterator<Item = Findable<Target>> {
    let (rules, coins) = (history.rules_at(history.now()), history.coins());
    let races = rules.races.iter().map(|(name, race)| {
        let text = format!(
            "Hit die d{}, up to {} hit points. Heals in {}% of the time.",
            race.hit_die, race.max_hit_points, race.healing_percent.0
        );
        rule("race", &capitalised(name), text)
    });
    let classes = CLASSES.iter().map(|class| {
        rule("class", &class.name, format!("Caster: {}. {}", class.caster_type, listed(class.spheres())))
    });
    let skills = SKILLS.iter().map(|skill| {
        let ability = skill.ability.map(|ability| format!(" Goes by {ability}.")).unwrap_or_default();
        rule("skill", &skill.name, format!("{}.{ability}", skill.kind))
    });
    let wares = WARES.iter().map(|ware| {
        rule(
            "equipment",
            ware.name,
            format!("{}: {}, {} lb.", ware.category, coins.show(ware.price), ware.pounds),
        )
    });
    let spells = SPELLS.iter().map(|spell| {
        let text = format!(
            "{} {}. Mana: {}. Range: {}. Duration: {}.",
            spell.path,
            spell.level,
            spell.mana(),
            spell.range,
            spell.duration
        );
        rule("spell", &spell.name, text)
    });
    let recipes = RECIPES.iter().map(|recipe| {
        let quote = recipe.formula().quote(rules).value;
        let text = format!(
            "{} at the bench, by a maker of level {}, for {}.",
            count(quote.weeks, "week"),
            quote.level,
            coins.show(quote.price)
        );
        rule("recipe", &recipe.title(), text)
    });
    let monsters = rules.all_monsters().map(|monster| {
        rule(
            "monster",
            &monster.name,
            format!(
                "Level {}, {} hit points, speed {} ft.",
                monster.level, monster.hit_points, monster.speed
            ),
        )
    });
    races.chain(classes).chain(skills).chain(wares).chain(spells).chain(recipes).chain(monsters)
}

fn rulings() -> impl Iterator<Item = Findable<Target>> {
    let sections = RULINGS.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.flat_map(|(heading, rulings)| {
        let lines = rulings.lines().filter(|line| !line.trim().is_empty());
        lines.map(move |line| rule("ruling", heading, line.trim_start_matches("- ").replace(['*', '`'], "")))
    })
}
