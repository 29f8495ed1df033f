//! The game's tables, for the Rules screen and for search.

use itertools::Itertools;

use super::afflictions::AFFLICTIONS;
use super::crafting::Product;
use super::monsters::{FeatureKind, MONSTERS, Monster};
use super::tables::{CLASSES, CONDITIONS, Casting, GEAR, LEVELS, MAGIC_ITEMS, MOUNTS, SHIPS, SLOTS, SPELLS};
use super::travel::Pace;
use super::{GOLD, figures};
use crate::campaign::History;
use crate::money::Money;
use crate::rules::Rules;
use crate::search::reference::{Page, Row, Sheet, Shelf, coins, or_blank, row};
use crate::words::{Keyword, capitalised, count, grouped, listed, signed};

pub(super) fn pages() -> Vec<Page> {
    vec![
        Page::new(Shelf::People, "Classes", "", classes),
        Page::new(Shelf::People, "Levels", "", levels).of_figures(),
        Page::new(Shelf::People, "Lifestyles", "5e.lifestyles", lifestyles),
        Page::new(Shelf::Gear, "Equipment", "", equipment),
        Page::new(Shelf::Gear, "Coins", "", coins),
        Page::new(Shelf::Magic, "Spells", "", spells),
        Page::new(Shelf::Magic, "Magic items", "", magic_items),
        Page::new(Shelf::Magic, "Scrolls", "", scrolls).of_figures(),
        Page::new(Shelf::Magic, "Spell slots", "", spell_slots).of_figures(),
        Page::new(Shelf::Fighting, "Monsters", "", monsters),
        Page::new(Shelf::Fighting, "Conditions", "", conditions),
        Page::new(Shelf::Health, "Rests, dying and want", "", bodily_rules),
        Page::new(Shelf::Health, "Poisons and contagions", "", afflictions),
        Page::new(Shelf::Overland, "Travel pace", "", paces),
        Page::new(Shelf::Overland, "Terrain", "5e.terrain", terrains),
        Page::new(Shelf::Overland, "Mounts", "", mounts),
        Page::new(Shelf::Overland, "Ships", "", ships),
    ]
}

fn classes(_: &History, _: &Rules) -> Sheet {
    let rows = CLASSES.iter().map(|class| {
        row![class.name, format!("d{}", class.hit_die), listed(&class.saves), or_blank(class.casting)]
    });
    Sheet::new("Any other class can be typed.", ["Class", "Hit die", "Saves", "Spell slots"], rows)
}

fn spells(_: &History, _: &Rules) -> Sheet {
    let rows = SPELLS.iter().map(|spell| {
        row![
            spell.name,
            spell.level,
            spell.casting_time,
            spell.range,
            spell.duration,
            capitalised(&spell.figures),
            spell.classes.join(", ")
        ]
    });
    let note = "Its area, attack or save, dice and conditions, without the spell’s own wording. Level 0 is a cantrip.";
    Sheet::new(note, ["Spell", "Level", "Casting time", "Range", "Duration", "Figures", "Classes"], rows)
}

fn levels(_: &History, rules: &Rules) -> Sheet {
    let rows = LEVELS.iter().map(|row| {
        let begins = grouped(rules.experience.least_for(row.level));
        row![
            row.level,
            begins,
            signed(row.proficiency),
            grouped(row.low),
            grouped(row.moderate),
            grouped(row.high)
        ]
    });
    let note = "Low, moderate and high are the experience that an encounter may hold for each character.";
    Sheet::new(note, ["Level", "Experience", "Proficiency", "Low", "Moderate", "High"], rows)
}

fn lifestyles(history: &History, rules: &Rules) -> Sheet {
    let (figures, cost) =
        (figures(rules), |copper: u32, days| history.coins().show(Money(i64::from(copper) * days)));
    let rows = figures.lifestyles.iter().sorted_by_key(|(_, copper)| **copper).map(|(name, &copper)| {
        row![capitalised(name), cost(copper, 1), cost(copper, 7)].of_member("5e.lifestyles", name, rules)
    });
    let [skilled, untrained] =
        [figures.hirelings.skilled, figures.hirelings.untrained].map(|copper| cost(copper, 1));
    let note = format!(
        "A skilled hireling earns {skilled} a day, an untrained one {untrained}, and a messenger 2cp a mile."
    );
    Sheet::new(note, ["Lifestyle", "A day", "Seven days"], rows)
}

fn equipment(history: &History, _: &Rules) -> Sheet {
    let rows = GEAR.iter().map(|gear| {
        let figures = gear.damage.clone().or(gear.armour_class.map(|class| format!("Armour class {class}")));
        row![
            gear.name,
            capitalised(&gear.category),
            history.coins().show(gear.price),
            gear.pounds,
            or_blank(figures)
        ]
    });
    Sheet::new("", ["Item", "Kind", "Price", "Pounds", "Figures"], rows)
}

fn magic_items(history: &History, rules: &Rules) -> Sheet {
    let rows = MAGIC_ITEMS.iter().map(|item| {
        let made = Product::Listed(item).estimate(rules).ok().map(|made| made.value.describe(history));
        row![item.name, item.category, item.rarity, if item.attunement { "Yes" } else { "" }, or_blank(made)]
    });
    Sheet::new(
        "An item is worth twice its materials. A Potion of Healing restores 2d4+2; greater 4d4+4, superior 8d4+8, supreme 10d4+20.",
        ["Item", "Kind", "Rarity", "Attunement", "To make"],
        rows,
    )
}

fn scrolls(history: &History, rules: &Rules) -> Sheet {
    let rows = figures(rules).scrolls.iter().map(|(level, work)| {
        let cost = history.coins().show(Money(work.gold * GOLD));
        row![level, count(work.days, "day"), cost].of_member("5e.scrolls", level, rules)
    });
    Sheet::new("A cantrip is of level 0.", ["Spell level", "Time", "Materials"], rows)
}

fn spell_slots(_: &History, _: &Rules) -> Sheet {
    let rows = LEVELS.iter().map(|row| {
        let slots = Casting::ALL.iter().map(|&casting| {
            let slots = SLOTS.iter().find(|slots| (slots.casting, slots.level) == (casting, row.level));
            let slots = slots.map_or(&[][..], |slots| &slots.slots);
            match (casting, slots.last()) {
                (Casting::Pact, Some(number)) => format!("{number} of level {}", slots.len()),
                _ => slots.iter().join(" / "),
            }
        });
        Row::new([row.level.to_string()].into_iter().chain(slots).collect())
    });
    let note =
        "From the first spell level up. Pact slots come back on any rest, and the others on a long one.";
    Sheet::new(note, ["Level"].into_iter().chain(Casting::ALL.iter().map(|casting| casting.label())), rows)
}

fn monsters(_: &History, _: &Rules) -> Sheet {
    let features = |monster: &Monster, is_wanted: fn(FeatureKind) -> bool| {
        let features = monster.features().filter(|feature| is_wanted(feature.kind));
        features.map(|feature| format!("{} ({feature})", feature.name).replace(" ()", "")).join("; ")
    };
    let rows = MONSTERS.iter().map(|monster| {
        row![
            monster.name,
            monster.challenge,
            grouped(monster.xp),
            monster.armour_class,
            monster.hit_points,
            features(monster, |kind| kind != FeatureKind::Trait),
            features(monster, |kind| kind == FeatureKind::Trait),
        ]
    });
    let note = "Put one in an encounter to see all its figures.";
    Sheet::new(note, ["Monster", "CR", "XP", "AC", "HP", "Actions", "Traits"], rows)
}

fn conditions(_: &History, _: &Rules) -> Sheet {
    Sheet::new("", ["Condition", "What it does"], CONDITIONS.iter().map(|row| row![row.name, row.meaning]))
}

fn bodily_rules(_: &History, rules: &Rules) -> Sheet {
    let tired = figures(rules).exhaustion;
    let exhaustion = format!(
        "Each level takes {} off every d20, and {} ft off speed. Level {} kills.",
        tired.penalty, tired.feet, tired.kills_at
    );
    let rows = [
        ("Short rest", "Hit dice may be spent, each for its roll and the Constitution modifier."),
        (
            "Long rest",
            "Restores hit points, hit dice and slots, lifts a level of exhaustion and ends temporary hit points.",
        ),
        ("Exhaustion", &exhaustion),
        (
            "Death saves",
            "A d20 each turn at 0 hit points. Three of 10 or more make it stable, and three under 10 kill.",
        ),
        ("A 1 or a 20", "On a death save, a 1 is two failures, and a 20 restores 1 hit point."),
        ("Damage while down", "A failed death save, or two for a critical hit."),
        ("Massive damage", "Kills if what is left over after 0 reaches the hit point maximum."),
        ("Stabilising", "A DC 10 Wisdom (Medicine) check. The stable regain 1 hit point after 1d4 hours."),
        (
            "Hunger",
            "Under half rations, a DC 10 Constitution save each day against exhaustion. With none, a level each day from the fifth.",
        ),
        ("Thirst", "A level of exhaustion for each day on under half the water needed."),
        ("Falling", "1d6 bludgeoning for each 10 feet, up to 20d6, and it lands prone."),
    ];
    Sheet::new("", ["Rule", "In short"], rows.map(|(rule, meaning)| row![rule, meaning]))
}

fn afflictions(history: &History, _: &Rules) -> Sheet {
    let rows = AFFLICTIONS.iter().map(|listed| {
        let price = (listed.price > Money::ZERO).then(|| history.coins().show(listed.price));
        row![listed.name, capitalised(&listed.kind), or_blank(price), listed.dc, listed.effect()]
    });
    Sheet::new("Every save is of Constitution.", ["Name", "Kind", "A dose", "DC", "On a failure"], rows)
}

fn paces(_: &History, rules: &Rules) -> Sheet {
    let rows = Pace::ALL.iter().map(|&pace| {
        let rate = figures(rules).paces.of(pace);
        row![pace, rate.day, rate.hour, pace.effect()].of_member("5e.paces", pace.key(), rules)
    });
    let note =
        "Each hour past the eighth calls for a Constitution save against exhaustion, at DC 11, 12 and so on.";
    Sheet::new(note, ["Pace", "Miles a day", "An hour", "Effect"], rows)
}

fn terrains(_: &History, rules: &Rules) -> Sheet {
    let rows = figures(rules).terrain.iter().map(|(name, terrain)| {
        row![capitalised(name), terrain.fastest, terrain.foraging, terrain.navigation, terrain.search]
            .of_member("5e.terrain", name, rules)
    });
    let columns = ["Terrain", "Fastest pace", "Foraging DC", "Navigation DC", "Search DC"];
    Sheet::new("A road allows one pace more. On the water, the DCs are 15, 10 and 15.", columns, rows)
}

fn mounts(history: &History, _: &Rules) -> Sheet {
    let rows = MOUNTS.iter().map(|mount| {
        row![
            mount.name,
            history.coins().show(mount.price),
            grouped(mount.capacity),
            grouped(mount.capacity * 5)
        ]
    });
    Sheet::new("What it pulls includes the vehicle.", ["Animal", "Price", "Carries, lb", "Pulls, lb"], rows)
}

fn ships(history: &History, _: &Rules) -> Sheet {
    let rows = SHIPS.iter().map(|ship| {
        let price = history.coins().show(ship.price);
        row![
            ship.name,
            ship.miles_an_hour,
            ship.daily_miles(),
            ship.crew,
            ship.passengers,
            ship.cargo_tons,
            price
        ]
    });
    Sheet::new("", ["Ship", "Miles an hour", "A day", "Crew", "Passengers", "Tons", "Price"], rows)
}
