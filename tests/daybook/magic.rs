//! What stands in the way of a spell, and spells that come out of items.

use serde_json::json;

use crate::support::Table;

const WREN: &str = r#"{"do": "add-character", "name": "Wren", "level": 9, "max_hp": 50, "abilities": {"int": 19}}
    {"do": "add-character", "name": "Brann", "race": "dwarf", "max_hp": 80}"#;

fn table() -> Table {
    let mut table = Table::new();
    table.run(WREN);
    table
}

fn cast(spell: &str) -> String {
    json!({ "do": "cast", "who": "Wren", "spell": spell }).to_string()
}

impl Table {
    #[track_caller]
    fn casts_freely(&mut self, spell: &str) {
        assert_eq!(self.run(&cast(spell))["warnings"], json!([]));
    }
}

#[test]
fn a_spell_of_two_spheres_goes_against_the_average_of_their_saves() {
    let mut table = table();
    table.run(r#"{"do": "add-character", "name": "Gorm", "race": "dwarf", "abilities": {"wis": 12}}"#);
    // A first-level dwarf saves at 12 against divine magic and 20 against psionic; 13 and 20 round up.
    for (target, dc) in [("Brann", 16), ("Gorm", 17)] {
        let casting =
            json!({ "do": "cast", "who": "Wren", "spell": "shadowmancer/darkness/1", "target": target });
        assert_eq!(table.run(&casting.to_string())["result"]["dc"], dc);
    }
}

#[test]
fn what_a_caster_carries_can_stop_a_spell() {
    let (mut table, arcane, divine) = (table(), "Analyse Stone", "divine/minor-healing/1");
    let carry = |name: &str| json!({ "do": "add-item", "who": "Wren", "name": name }).to_string();
    // 20 lb of canvas and 5 of metal are the most for arcane magic, and a saddle is the horse's to carry.
    table.run(&["Tent", "Sword, Scimitar", "Saddle and Tack"].map(carry).join("\n"));
    table.casts_freely(arcane);
    table.run(&carry("Dagger"));
    table.warns(&cast(arcane), "6 lb of metal and stone, and Analyse Stone allows 5");
    table.run(&carry("Belt"));
    table.warns(&cast(arcane), "20.5 lb of wood, leather and cloth");
    table.casts_freely(divine);
    table.run(&carry("Axe, Battle"));
    table.warns(&cast(divine), "12 lb of metal and stone");
}

#[test]
fn a_caster_needs_its_wits_and_its_voice_unless_the_spell_casts_itself() {
    let mut table = table();
    table.run(r#"{"do": "add-status", "who": "Wren", "status": "mute"}"#);
    table.warns(&cast("Analyse Stone"), "Wren is mute");
    table.run(
        r#"{"do": "add-status", "who": "Wren", "status": "stunned", "lasts": "2r"}
        {"do": "advance", "by": "1r"}"#,
    );
    table.warns(&cast("Analyse Stone"), "Wren is stunned");
    table.casts_freely("divine/minor-healing/5");
}

#[test]
fn a_spell_needs_its_rounds_of_preparation_and_damage_before_the_casting_spoils_it() {
    let (mut table, next_round) = (table(), r#"{"do": "next-round"}"#);
    // Level 8 is less than three below 9, so it takes two rounds.
    table.run(
        r#"{"do": "add-encounter", "name": "Ford", "who": ["Wren", "Brann"]}
        {"do": "next-round", "encounter": "Ford"}
        {"do": "declare", "who": "Wren", "action": "prepare-spell", "spell": "Analyse Liquid"}"#,
    );
    table.run(next_round);
    table.warns(&cast("Analyse Liquid"), "2 rounds of preparation, and has had 1");
    table.run(next_round);
    table.casts_freely("Analyse Liquid");
    table.run(
        r#"{"do": "declare", "who": "Wren", "action": "cast-spell", "spell": "Analyse Stone"}
        {"do": "damage", "who": "Wren", "hp": 1}"#,
    );
    table.warns(&cast("Analyse Stone"), "hurt earlier this round");
    table.run(next_round);
    table.casts_freely("Analyse Stone");
}

#[test]
fn a_preparation_serves_one_casting() {
    let mut table = table();
    table.run(
        r#"{"do": "add-encounter", "name": "Ford", "who": ["Wren", "Brann"]}
        {"do": "next-round", "encounter": "Ford"}
        {"do": "declare", "who": "Wren", "action": "prepare-spell", "spell": "Analyse Liquid"}
        {"do": "next-round"}
        {"do": "next-round"}
        {"do": "cast", "who": "Wren", "spell": "Analyse Liquid", "apply": true, "roll": 15}
        {"do": "next-round"}"#,
    );
    let again = r#"{"do": "cast", "who": "Wren", "spell": "Analyse Liquid", "apply": true, "roll": 15}"#;
    table.warns(again, "2 rounds of preparation, and has had none");
    table.warns(r#"{"do": "declare", "who": "Wren", "action": "prepare-spell"}"#, "No spell is named");
}

#[test]
fn a_healing_spell_in_an_item_heals_for_a_charge_and_no_mana() {
    let mut table = table();
    table.run(r#"{"do": "add-item", "who": "Wren", "name": "Wand", "recipe": "wands-crafting/divine-psionic-wand-1st-level", "effect": "divine/minor-healing/1"}
        {"do": "damage", "who": "Brann", "hp": 1}
        {"do": "use-item", "label": "use", "who": "Wren", "item": "Wand", "target": "Brann"}"#);
    table.reopen();
    table.shows("character Brann", "", json!({ "hp": 80 }));
    table.shows("character Wren", "", json!({ "mana": 36, "belongings": [{ "charges": 9 }] }));
    table.run(r#"{"do": "amend", "entry": "use", "set": {"target": null}}"#);
    table.shows("character Brann", "", json!({ "hp": 79 }));
    table.warns(r#"{"do": "use-item", "who": "Wren", "item": "Wand"}"#, "cannot help");
    table.shows("character Wren", "", json!({ "belongings": [{ "charges": 8 }] }));
}

#[test]
fn a_cure_that_is_changed_for_another_rolls_the_new_dice() {
    let mut table = table();
    let reply = table.run(
        r#"{"do": "damage", "who": "Brann", "hp": 70}
        {"do": "cure", "label": "herb", "who": "Brann", "with": "Wild Balm", "roll": 3}
        {"do": "amend", "entry": "herb", "set": {"with": "Devil's Winony"}}"#,
    );
    assert!((20..=200).contains(&reply["result"]["roll"].as_i64().unwrap()));
}

#[test]
fn a_timed_spell_runs_on_the_clock_for_whoever_it_takes_hold_of() {
    let mut table = table();
    // Ten minutes for each of nine levels.
    table.run(&cast("arcane/bodily-enhancement/4"));
    let vision = json!([{ "status": "spell", "until": "812-01-01 09:30" }]);
    table.shows("character Wren", "", json!({ "statuses": vision, "fit_at": "812-01-01 08:00" }));
    // Penetration is 9 + 4 against a dwarf's 20, and two rounds follow the one of the casting.
    table.run(r#"{"do": "cast", "label": "haste", "who": "Wren", "spell": "arcane/haste/8", "target": "Brann", "roll": 7}"#);
    table.shows("character Brann", "", json!({ "statuses": [{ "until": "812-01-01 08:00:30" }] }));
    table.run(r#"{"do": "amend", "entry": "haste", "set": {"roll": 6}}"#);
    table.shows("character Brann", "", json!({ "statuses": [] }));
}
