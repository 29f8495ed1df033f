//! Castings whose effects come with them.

use serde_json::json;

use crate::support::Table;

/// The mage's Penetration is +14, and the others' saves are 12.
fn coven() -> Table {
    let mut table = Table::new();
    table.run(r#"{"do": "add-character", "name": "Mage", "class": "warlock", "level": 10, "max_hp": 40, "abilities": {"int": 18, "wis": 18, "cha": 18}}
        {"do": "amend", "entry": 1, "set": {"abilities": {"int": 10, "wis": 10, "cha": 10}}}
        {"do": "add-character", "name": "Pim", "max_hp": 80}
        {"do": "add-character", "name": "Bo", "max_hp": 80}"#);
    table
}

fn cast(table: &mut Table, mut casting: serde_json::Value) -> serde_json::Value {
    (casting["do"], casting["apply"], casting["who"]) = ("cast".into(), true.into(), "Mage".into());
    table.run(&casting.to_string())
}

fn invent(table: &mut Table, duration: &str, effects: &str) {
    table.run(&json!({"do": "add-spell", "name": "Ours", "path": "Fire Mastery", "level": 1, "duration": duration, "effects": effects}).to_string());
}

#[test]
fn strengths_of_one_spell_do_not_stack_and_other_spells_do() {
    let mut table = coven();
    invent(&mut table, "1 hour", "+3 arcane");
    for spell in ["Resist Magic +1", "Resist Magic +2", "Ours"] {
        cast(&mut table, json!({"spell": spell, "target": "Bo", "willing": true, "roll": 10}));
    }
    table.shows("character Bo", "", json!({"saves": {"arcane": 12 + 2 + 3, "poison": 12}}));
    table.shows("character Bo", "812-01-01 08:11", json!({"saves": {"arcane": 12 + 3}}));
}

#[test]
fn amending_the_roll_changes_the_effects() {
    let mut table = coven();
    let entry = cast(&mut table, json!({"spell": "Pain (25%)", "target": "Pim", "roll": 2}))["entry"].clone();
    table.shows("character Pim", "", json!({"hp": 60}));
    table.run(&json!({"do": "amend", "entry": entry, "set": {"roll": 9}}).to_string());
    // Ten minutes for each of 9 + 14 - 12 points.
    table.shows("character Pim", "", json!({"hp": 60, "statuses": [{"until": "812-01-01 09:50"}]}));
    table.run(&json!({"do": "amend", "entry": entry, "set": {"roll": 1}}).to_string());
    table.shows("character Pim", "", json!({"hp": 80, "statuses": []}));
}

#[test]
fn damage_ends_concentration_and_all_that_it_kept_up() {
    let mut table = coven();
    invent(&mut table, "Concentration", "speed x2");
    cast(&mut table, json!({"spell": "Ours", "target": "Bo", "willing": true, "roll": 10}));
    table.shows("character Bo", "812-01-01 12:00", json!({"speed": 80}));
    table.run(r#"{"do": "damage", "who": "Mage", "hp": 1}"#);
    table.shows("character Bo", "", json!({"speed": 40, "statuses": []}));
}

#[test]
fn the_summoned_join_the_fight_and_leave_on_time() {
    let mut table = coven();
    invent(&mut table, "1 min", "summon lesser elemental");
    table.run(
        r#"{"do": "add-encounter", "name": "Den", "who": ["Mage"]}
        {"do": "next-round", "encounter": "Den"}"#,
    );
    cast(&mut table, json!({"spell": "Ours", "summons": "Fire Elemental (Lesser)", "roll": 10}));
    table.shows(
        "encounter Den",
        "",
        json!({"order": [{"name": "Mage"}, {"name": "Mage’s Fire Elemental (Lesser)", "side": "party"}]}),
    );
    table.shows("encounter Den", "812-01-01 08:01", json!({"order": [{"name": "Mage"}]}));
}

#[test]
fn an_attack_or_a_cure_is_paid_for_once() {
    let mut table = coven();
    table.run(r#"{"do": "add-status", "who": "Bo", "status": "bleeding", "amount": 1}"#);
    cast(
        &mut table,
        json!({"spell": "Staunch Bleeding (1 hit/rnd)", "target": "Bo", "willing": true, "roll": 10}),
    );
    cast(&mut table, json!({"spell": "Fire Bolt (100')", "target": "Pim", "roll": 19}));
    table.shows("character Bo", "", json!({"bleeding": 0}));
    let entries = table.show("entries", "");
    let number_of =
        |verb: &str| entries.as_array().unwrap().iter().filter(|entry| entry["do"] == verb).count();
    assert_eq!([number_of("cast"), number_of("cure"), number_of("attack")], [2, 1, 1]);
}

#[test]
fn a_casting_out_of_range_warns_and_an_unreadable_effect_is_refused() {
    let mut table = coven();
    let warnings = cast(&mut table, json!({"spell": "Pain (25%)", "target": "Pim", "feet": 150}))["warnings"]
        .to_string();
    assert!(warnings.contains("reaches 100 ft, not 150"), "{warnings}");
    table.refuses(
        r#"{"do": "add-spell", "name": "X", "path": "Fire Mastery", "level": 1, "effects": "+1 luck"}"#,
        "+1 luck",
    );
}

#[test]
fn every_spell_says_what_it_does_and_750_are_applied() {
    let spells = coven().show("spells", "");
    let spells = spells.as_array().unwrap();
    assert!(spells.iter().all(|spell| spell["effect"] != ""));
    let applied = spells.iter().filter(|spell| spell["applied"] == true).count();
    assert!(applied >= 750, "only {applied}");
}

#[test]
fn laying_on_hands_takes_over_a_poison() {
    let mut table = coven();
    table.run(r#"{"do": "expose", "who": "Pim", "to": "Muscle Poison", "rolls": [40]}"#);
    cast(
        &mut table,
        json!({"spell": "Lay On Hands (10th level)", "target": "Pim", "willing": true, "roll": 10}),
    );
    table.shows("character Pim", "", json!({"afflictions": []}));
    table.shows("character Mage", "", json!({"afflictions": [{}]}));
}
