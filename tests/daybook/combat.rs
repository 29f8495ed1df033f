use serde_json::json;

use crate::support::Table;

const BRANN: &str = r#"{"do": "add-character", "name": "Brann", "race": "dwarf", "max_hp": 80}"#;
const WOLVES: &str = r#"{"do": "add-encounter", "name": "Ford", "who": ["Brann"], "monsters": [{"monster": "wolf", "count": 2}], "label": "ford"}"#;

fn table(script: &str) -> Table {
    let mut table = Table::new();
    table.run(&format!("{BRANN}\n{script}"));
    table
}

fn critical(target: &str, kind: &str, grade: &str, roll: i64) -> String {
    json!({"do": "attack", "target": target, "grade": grade, "critical": {"type": kind, "rolls": [roll]}})
        .to_string()
}

#[test]
fn a_blow_lands_in_the_infirmary_and_follows_its_correction() {
    let mut table = table("");
    // 15 + 7 − 2 = 20 on the broadsword table is 9A, and Blunt A 15 adds 5 and a light wound at −4.
    let reply = table.run(r#"{"do": "attack", "label": "blow", "target": "Brann", "table": "broadsword", "roll": 15, "bonus": 7, "dodge": 2, "ac": "maille_shirt", "critical": {"type": "blunt", "rolls": [15]}}"#);
    assert_eq!([&reply["result"]["damage"], &reply["result"]["grade"]], [&json!(9), &json!("A")]);
    table.reopen();
    table.shows(
        "character Brann",
        "",
        json!({"hp": 66, "injuries": [{"penalty": -4, "heals_at": "812-01-02 08:00"}]}),
    );
    table.run(r#"{"do": "amend", "entry": "blow", "set": {"at": "812-01-01 07:00"}}"#);
    table.shows("character Brann", "", json!({"injuries": [{"heals_at": "812-01-02 07:00"}]}));
    table.run(r#"{"do": "amend", "entry": "blow", "set": {"at": "812-01-01 08:00", "no_critical": true}}"#);
    table.shows("character Brann", "", json!({"hp": 71, "injuries": []}));
    table.run(r#"{"do": "remove", "entry": "blow"}"#);
    table.shows("character Brann", "", json!({"hp": 80}));
}

#[test]
fn a_blow_that_cannot_be_struck_is_refused() {
    let mut table = table("");
    table.refuses(r#"{"do": "attack", "target": "Brann"}"#, "name an attack table");
    table.refuses(r#"{"do": "attack", "target": "Brann", "table": "spork"}"#, "spork");
    table.refuses(r#"{"do": "attack", "target": "Brann", "table": "long bow", "feet": 9000}"#, "reaches");
    table.refuses(
        r#"{"do": "attack", "target": "Brann", "table": "bite", "critical": {"rolls": [21]}}"#,
        "1 to 20",
    );
    table.refuses(
        r#"{"do": "attack", "target": "Brann", "table": "bite", "critical": {"rols": [2]}}"#,
        "rols",
    );
    table.refuses(
        r#"{"do": "add-encounter", "name": "X", "monsters": [{"monster": "snark", "count": 1}]}"#,
        "snark",
    );
}

#[test]
fn the_sheets_give_bonus_dodge_and_armour() {
    let mut table = table(WOLVES);
    table.run(r#"{"do": "next-round", "encounter": "Ford"}"#);
    // A wolf bites at +13, and a medium attack is read at 24 at most.
    let bite = |roll| {
        format!(
            r#"{{"do": "attack", "attacker": "Wolf 1", "target": "Brann", "roll": {roll}, "no_critical": true}}"#
        )
    };
    assert_eq!(table.run(&bite(5))["result"]["total"], 18);
    assert_eq!(table.run(&bite(19))["result"]["total"], 24);
    // A wolf dodges at +6; and one moves 4 of its attack to that.
    table.run(r#"{"do": "declare", "who": "Wolf 1", "shift": 4}"#);
    assert_eq!(table.run(&bite(5))["result"]["total"], 14);
    let at = |wolf| {
        format!(r#"{{"do": "attack", "target": "{wolf}", "table": "mace", "roll": 12, "no_critical": true}}"#)
    };
    assert_eq!(table.run(&at("Wolf 1"))["result"]["total"], 2);
    assert_eq!(table.run(&at("Wolf 2"))["result"]["total"], 6);
}

#[test]
fn rounds_move_the_clock_and_count_down_the_timers() {
    let mut table = table(WOLVES);
    table.run(r#"{"do": "next-round", "encounter": "Ford", "initiative": {"Brann": 12, "Wolf 1": 10}}"#);
    // Wolves share a roll, and add 3 to it.
    let order = json!([{"name": "Wolf 1", "initiative": 13}, {"initiative": 13}, {"name": "Brann", "initiative": 12}]);
    table.shows("encounter Ford", "", json!({"round": 1, "next": "Wolf 1", "order": order}));
    table.run(
        r#"{"do": "injure", "who": "Brann", "name": "Bite", "severity": "light", "bleeding": 3}
        {"do": "add-status", "who": "Brann", "status": "stunned", "lasts": "1r"}
        {"do": "next-round"}"#,
    );
    table.reopen();
    table.shows("date", "", json!({"now": "812-01-01 08:00:10"}));
    table.shows("character Brann", "", json!({"hp": 77}));
    table
        .warns(r#"{"do": "attack", "attacker": "Brann", "target": "Wolf 1", "roll": 2}"#, "Brann is stunned");
    table.warns(r#"{"do": "end-fight"}"#, "Rounds still count for Brann");
    table.run("{\"do\": \"undo\"}\n{\"do\": \"undo\"}\n{\"do\": \"undo\"}");
    table.shows("date", "", json!({"now": "812-01-01 08:00"}));
}

#[test]
fn preparing_an_encounter_leaves_a_paused_fight_alone() {
    let mut table = table(WOLVES);
    table.run(
        r#"{"do": "next-round", "encounter": "Ford"}
        {"do": "damage", "who": "Wolf 2", "hp": 10}
        {"do": "add-encounter", "name": "Den", "monsters": [{"monster": "Wolf", "count": 3}]}
        {"do": "damage", "who": "Wolf 2", "hp": 10}
        {"do": "amend", "entry": "ford", "set": {"monsters": [{"monster": "Wolf", "count": 3}]}}"#,
    );
    let hit_points = |table: &Table, name| {
        let order = table.show(name, "")["order"].as_array().unwrap().clone();
        order.iter().map(|each| each["hp"].as_i64().unwrap()).sum::<i64>()
    };
    assert_eq!(hit_points(&table, "encounter Ford"), 80 + 3 * 110 - 20);
    assert_eq!(hit_points(&table, "encounter Den"), 3 * 110);
}

#[test]
fn slain_monsters_are_in_the_recap_and_on_no_roster() {
    let mut table = table(WOLVES);
    table.run(
        r#"{"do": "next-round", "encounter": "Ford"}
        {"do": "injure", "who": "Wolf 1", "name": "Cleft skull", "severity": "critical", "dies_in": 0}
        {"do": "next-round"}
        {"do": "end-fight"}
        {"do": "log-session", "title": "One"}"#,
    );
    table.shows("characters", "", json!([{"name": "Brann"}]));
    table.shows("agenda", "", json!([]));
    let recap = table.show("recap One", "")["markdown"].to_string();
    assert!(
        recap.contains("fought 2 Wolves for 2 rounds, and felled 1 of them")
            && !recap.contains("Cleft")
            && !recap.contains("Ford"),
        "{recap}"
    );
}

#[test]
fn what_lasts_for_a_grab_ends_with_it() {
    let mut table = table(&critical("Brann", "grappling", "A", 16));
    let statuses =
        |table: &Table| table.show("character Brann", "812-01-01 08:00:30")["statuses"].to_string();
    assert!(statuses(&table).contains("grabbed") && statuses(&table).contains("loses-initiative"));
    // It holds for three rounds.
    table.shows("character Brann", "812-01-01 08:00:40", json!({"statuses": [], "penalty": 0}));
    table.run(r#"{"do": "end-status", "who": "Brann", "status": "grabbed", "at": "812-01-01 08:00:20"}"#);
    assert_eq!(statuses(&table), "[]");
}

#[test]
fn a_venomous_hit_exposes_its_target() {
    let mut table = table(r#"{"do": "add-character", "name": "Legs", "monster": "Cobra"}"#);
    table.run(r#"{"do": "attack", "attacker": "Legs", "target": "Brann", "roll": 19, "no_critical": true}"#);
    let entries = table.show("entries", "").to_string();
    assert!(entries.contains("Brann is exposed to blood poison"), "{entries}");
}

#[test]
fn a_spell_goes_by_penetration_against_the_save() {
    let mut table = table(r#"{"do": "add-character", "name": "Grey", "monster": "wolf"}"#);
    // A monster's save is its level, 3; and Brann's Penetration is his level, 1.
    let cast = |roll| {
        format!(
            r#"{{"do": "cast", "who": "Brann", "spell": "Fire Bolt (100')", "target": "Grey", "roll": {roll}}}"#
        )
    };
    assert_eq!(table.run(&cast(6))["result"]["excess"], 4);
    assert_eq!(table.run(&cast(1))["result"]["success"], false);
}

#[test]
fn a_fall_is_a_crushing_attack_that_follows_its_correction() {
    let mut table = table(r#"{"do": "add-character", "name": "Spry", "abilities": {"dex": 18}}"#);
    // 1 for each 5 ft, and no dodge.
    let fall = table
        .run(r#"{"do": "hazard", "label": "fall", "who": "Spry", "hazard": "fall", "feet": 20, "roll": 8}"#);
    assert_eq!(fall["result"]["total"], 12);
    let higher = table.run(r#"{"do": "amend", "entry": "fall", "set": {"feet": 40}}"#);
    assert_eq!(higher["result"]["total"], 16);
    let shown = table.show("character Spry", "");
    assert_eq!(
        shown["max_hp"].as_i64().unwrap() - shown["hp"].as_i64().unwrap(),
        higher["result"]["hp_lost"]
    );
}

#[test]
fn the_drowning_gasp_faint_and_die_unless_they_get_air() {
    // Caught unawares, Constitution 10 holds its breath for 5 rounds.
    let mut table =
        table(r#"{"do": "hazard", "who": "Brann", "hazard": "drowning", "gasping": 2, "unconscious": 3}"#);
    for (at, penalty, condition) in [
        ("00:40", 0, "conscious"),
        ("00:50", -5, "conscious"),
        ("01:10", 0, "unconscious"),
        ("01:40", 0, "dead"),
    ] {
        table.shows(
            "character Brann",
            &format!("812-01-01 08:{at}"),
            json!({"penalty": penalty, "condition": condition}),
        );
    }
    table.run(r#"{"do": "end-status", "who": "Brann", "status": "airless", "at": "812-01-01 08:00:30"}"#);
    table.shows("character Brann", "812-01-01 08:01:40", json!({"condition": "conscious", "statuses": []}));
}

/// The total of a roll of 15 with no bonus, which is 15 less the target's dodge.
fn total_against(table: &mut Table, target: &str, attacker_unseen: bool) -> serde_json::Value {
    let blow = json!({"do": "attack", "target": target, "table": "club", "roll": 15, "damage": 0, "no_critical": true, "attacker_unseen": attacker_unseen});
    table.run(&blow.to_string())["result"]["total"].clone()
}

#[test]
fn a_shields_enchantment_is_lost_with_the_shield() {
    let mut table = table(
        r#"{"do": "add-item", "who": "Brann", "name": "Ward", "base": "Shield, Small", "recipe": "shields/shield-plus-2-wood", "worn": true}"#,
    );
    assert_eq!(total_against(&mut table, "Brann", false), 15 - 4 - 2);
    assert_eq!(total_against(&mut table, "Brann", true), 15 + 2);
    table.run(r#"{"do": "declare", "who": "Brann", "action": "run"}"#);
    assert_eq!(total_against(&mut table, "Brann", false), 15);
    assert_eq!(total_against(&mut table, "Brann", true), 15 + 2);
    table.run(
        r#"{"do": "declare", "who": "Brann", "action": "attack"}
        {"do": "add-status", "who": "Brann", "status": "shield-dropped"}"#,
    );
    assert_eq!(total_against(&mut table, "Brann", false), 15);
}

#[test]
fn a_horse_fights_by_the_books_figures_and_barding_changes_its_class() {
    let mut table = table(r#"{"do": "add-character", "name": "Dobbin", "breed": "Horse (Riding)"}"#);
    table.shows(
        "character Dobbin",
        "",
        json!({"max_hp": 110, "dodge": 6, "speed": 80, "attacks": {"Bite": 6}}),
    );
    // A total of 20 on the broadsword table is 10B against fur, and 9A against a maille shirt.
    let blow =
        r#"{"do": "attack", "target": "Dobbin", "table": "broadsword", "roll": 26, "no_critical": true}"#;
    assert_eq!(table.run(blow)["result"]["damage"], 10);
    table.run(r#"{"do": "add-item", "who": "Dobbin", "name": "Maille Barding", "worn": true}"#);
    assert_eq!(table.run(blow)["result"]["damage"], 9);
}

#[test]
fn fatigue_takes_from_the_damage_of_a_typed_bonus_too() {
    // Seven days of 24 miles leave −1, and a total of 20 is 15C against the unarmoured.
    let mut table = table(
        r#"{"do": "add-character", "name": "Hale"}
        {"do": "travel", "name": "Far", "who": ["Hale"], "legs": [{"miles": 168, "terrain": "open"}], "rest": "press-on"}
        {"do": "advance", "to": "812-01-07 19:00"}"#,
    );
    let reply = table.run(r#"{"do": "attack", "attacker": "Hale", "target": "Brann", "table": "broadsword", "roll": 15, "bonus": 5}"#);
    assert_eq!([&reply["result"]["total"], &reply["result"]["damage"]], [20, 14]);
}

#[test]
fn a_blow_that_the_book_would_not_allow_warns() {
    let mut table = table(
        r#"{"do": "add-character", "name": "Hale", "max_hp": 500}
        {"do": "add-item", "who": "Brann", "name": "Shield, Small", "worn": true}"#,
    );
    let with = |weapon| {
        json!({"do": "attack", "attacker": "Brann", "target": "Hale", "with": weapon, "roll": 1}).to_string()
    };
    table.warns(&with("Axe, Battle"), "shield takes a hand");
    table.warns(&with("Bow, Long"), "shield takes a hand");
    assert_eq!(table.run(&with("Mace"))["warnings"], json!([]));
    table.warns(
        r#"{"do": "attack", "target": "Hale", "table": "mace", "roll": 1, "critical": {"type": "fire"}}"#,
        "Mace gives Blunt criticals, not Fire",
    );
}

#[test]
fn bare_hands_strike_as_an_untrained_martial_art() {
    let mut table = table(r#"{"do": "add-character", "name": "Hale", "abilities": {"str": 14, "dex": 16}}"#);
    // Untrained is −5. Hard forms add Strength and grappling Dexterity, and both stop at 21.
    for (means, roll, total) in [(None, 15, 15 - 5 + 2), (Some("grappling"), 15, 15 - 5 + 3), (None, 39, 21)]
    {
        let blow = json!({"do": "attack", "attacker": "Hale", "target": "Brann", "table": means, "roll": roll, "no_critical": true});
        assert_eq!(table.run(&blow.to_string())["result"]["total"], total);
    }
    assert!(table.show("entries", "").to_string().contains("(Martial Arts (Hard Forms))"));
}

#[test]
fn a_fight_is_not_settled_while_a_fast_poison_is_getting_worse() {
    let mut table = table(WOLVES);
    table.run(
        r#"{"do": "next-round", "encounter": "Ford"}
        {"do": "expose", "label": "bite", "who": "Brann", "to": "nerve poison", "rolls": [30]}"#,
    );
    table.warns(r#"{"do": "end-fight"}"#, "Rounds still count for Brann");
    table.run(
        r#"{"do": "undo"}
        {"do": "amend", "entry": "bite", "set": {"to": "plague"}}"#,
    );
    assert_eq!(table.run(r#"{"do": "end-fight"}"#)["warnings"], json!([]));
}

#[test]
fn half_of_what_was_shot_is_found_again() {
    let mut table = table(WOLVES);
    table.run(r#"{"do": "next-round", "encounter": "Ford"}"#);
    for weapon in ["Bow, Long", "Bow, Short", "Dagger", "Bow, Long"] {
        table.run(
            &json!({"do": "attack", "attacker": "Brann", "target": "Wolf 1", "with": weapon, "roll": 1})
                .to_string(),
        );
    }
    assert_eq!(
        table.run(r#"{"do": "end-fight"}"#)["result"]["ammunition"],
        "Brann’s arrows: 3 shot, 2 lost."
    );
}
