//! The fight tracker, in whatever game.

use serde_json::json;

use crate::support::Table;

fn toll(game: &str) -> Table {
    let mut table = Table::with(&["--rules", game, "--start", "812-01-01 08:00", "--seed", "1"]);
    table.run(r#"{"do": "add-character", "name": "Bo", "max_hp": 8}
        {"do": "add-encounter", "name": "Toll", "who": ["Bo"], "foes": [{"name": "Bandit", "count": 2, "hp": 6, "initiative": 3}, {"name": "Bandit", "hp": 9, "arrives": 2, "notes": "Has the key"}]}
        {"do": "next-round", "encounter": "Toll", "initiative": {"Bo": 12, "Bandit 1": 10}}"#);
    table
}

#[test]
fn typed_foes_share_a_roll_and_reinforcements_wait_for_their_round() {
    for game in ["darkest", "house", "5e", "any"] {
        let mut table = toll(game);
        let order = json!([{"name": "Bandit 1", "initiative": 13, "side": "foes"}, {"name": "Bandit 2", "initiative": 13},
            {"name": "Bo", "side": "party"}, {"name": "Bandit 3", "initiative": null, "hp": 9}]);
        table.shows("encounter Toll", "", json!({"order": order}));
        table.run(r#"{"do": "next-round"}"#);
        let order = table.show("encounter Toll", "")["order"].clone();
        assert!(order.as_array().unwrap().iter().all(|row| row["initiative"].is_i64()), "{game}: {order}");
    }
}

#[test]
fn the_turn_passes_over_those_who_have_fled() {
    let mut table = toll("any");
    table.run(
        r#"{"do": "add-status", "who": "Bandit 2", "status": "fled"}
        {"do": "end-turn"}"#,
    );
    table.shows("encounter Toll", "", json!({"next": "Bo"}));
}

#[test]
fn a_condition_in_the_gms_words_lasts_rounds_of_the_games_length() {
    for (game, ends) in [("any", "812-01-01 08:00:30"), ("5e", "812-01-01 08:00:18")] {
        let mut table = toll(game);
        table.run(
            r#"{"do": "add-status", "who": "Bo", "status": "Drunk", "own": true, "lasts": "3r"}
            {"do": "add-status", "who": "Bo", "status": "Soaked", "own": true}
            {"do": "end-status", "who": "Bo", "status": "soaked"}"#,
        );
        table.shows("character Bo", "", json!({"statuses": [{"status": "Drunk", "until": ends}]}));
    }
}

#[test]
fn foes_of_a_class_have_levels_and_arms() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-encounter", "name": "Gate", "foes": [{"class": "warrior", "level": 2, "count": 4}]}"#,
    );
    let warrior = table.show("character Warrior 4", "");
    assert_eq!(warrior["level"], 2);
    assert!(!warrior["belongings"].as_array().unwrap().is_empty());
    table.run(r#"{"do": "remove", "entry": 1}"#);
    assert_eq!(table.show("entries", ""), json!([]));
}

#[test]
fn time_in_a_fight_stops_a_round_before_someone_falls() {
    let mut table = toll("darkest");
    // At 2 a round, 8 hit points are gone in 4 rounds.
    table.run(
        r#"{"do": "add-status", "who": "Bo", "status": "bleeding", "amount": 2}
        {"do": "advance", "by": "1h", "stop": true}"#,
    );
    table.shows("date", "", json!({"now": "812-01-01 08:00:30"}));
    table.shows("character Bo", "", json!({"hp": 2, "condition": "conscious"}));
}

#[test]
fn a_retired_character_keeps_its_history_and_can_come_back() {
    let mut table = toll("house");
    table.run(
        r#"{"do": "award-xp", "name": "Toll", "who": ["Bo"], "xp_each": 70}
        {"do": "retire", "who": "Bo"}"#,
    );
    table.shows("character Bo", "", json!({"retired": true, "party": null, "xp": 70}));
    table.run(r#"{"do": "join-party", "who": "Bo", "party": "The party"}"#);
    table.shows("character Bo", "", json!({"retired": false}));
}

#[test]
fn a_round_needs_a_fight() {
    Table::new().refuses(r#"{"do": "next-round"}"#, "no fight is under way");
}

#[test]
fn half_of_the_arrows_that_were_shot_come_off_the_sheet() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Robin"}
           {"do": "add-item", "who": "Robin", "name": "Bow, Short"}
           {"do": "add-item", "who": "Robin", "name": "20 Arrows", "quantity": 2}
           {"do": "add-encounter", "name": "Ford", "who": ["Robin"], "monsters": [{"monster": "Wolf", "count": 1}]}
           {"do": "next-round", "encounter": "Ford"}"#,
    );
    table.run(
        &format!(
            "{}\n",
            json!({"do": "attack", "attacker": "Robin", "target": "Wolf", "with": "Bow, Short", "roll": 1})
        )
        .repeat(5),
    );
    table.run(r#"{"do": "end-fight", "apply": true}"#);
    // Two of the five are found again.
    table.shows("character Robin", "", json!({"counters": {"Arrows": {"left": 37, "max": 40}}}));
}
