//! A game that the program does not know, and own fields and counters in every game.

use serde_json::json;

use crate::support::Table;

fn table(game: &str) -> Table {
    Table::with(&["--rules", game, "--start", "1-01-01 08:00", "--seed", "1"])
}

fn with_kit(game: &str) -> Table {
    let mut table = table(game);
    table.run(
        &json!({"do": "add-character", "name": "Kit", "max_hp": 6, "fields": {"Will": 11, "Cloak": "Green"},
        "counters": {"Luck": {"max": 3, "resets": "dawn"}, "Grit": {"max": 2, "resets": "short-rest"},
            "Prayers": {"max": 4, "resets": "long-rest"}, "Oil": {"max": 6}}})
        .to_string(),
    );
    table
}

fn left(table: &Table, counter: &str, at: &str) -> i64 {
    table.show("character Kit", at)["counters"][counter]["left"].as_i64().unwrap()
}

#[test]
fn race_and_class_are_free_words_and_nothing_of_another_game_is_on_the_sheet() {
    let mut table = table("any");
    table.run(
        &json!({"do": "add-character", "name": "Kit", "race": "Mouse", "class": "Guard", "level": 3})
            .to_string(),
    );
    table.shows("character Kit", "", json!({"race": "Mouse", "class": "guard", "xp": 1000 + 2000}));
    let sheet = table.show("character Kit", "");
    for key in ["mana", "saves", "dodge", "skills", "ep"] {
        assert_eq!(sheet.get(key), None, "{key}");
    }
}

#[test]
fn each_counter_refills_at_its_own_time_in_every_game() {
    for game in ["darkest", "house", "any"] {
        let mut table = with_kit(game);
        for counter in ["luck", "Grit", "Prayers", "Oil"] {
            table.run(&json!({"do": "spend", "who": "Kit", "counter": counter, "amount": 2}).to_string());
        }
        table.run(&json!({"do": "rest", "who": ["Kit"], "kind": "short"}).to_string());
        let all = |at| ["Luck", "Grit", "Prayers", "Oil"].map(|counter| left(&table, counter, at));
        assert_eq!(all("1-01-01 20:00"), [1, 2, 2, 4], "{game}");
        assert_eq!(all("1-01-02 05:59"), [1, 2, 2, 4], "{game}");
        assert_eq!(all("1-01-02 06:00"), [3, 2, 4, 4], "{game}");
    }
}

#[test]
fn a_counter_stays_between_empty_and_full() {
    let mut table = with_kit("any");
    table.warns(r#"{"do": "spend", "who": "Kit", "counter": "Luck", "amount": 5}"#, "only 3 left of Luck");
    assert_eq!(left(&table, "Luck", ""), 0);
    table.run(&json!({"do": "spend", "who": "Kit", "counter": "Luck", "amount": -1}).to_string());
    assert_eq!(left(&table, "Luck", ""), 1);
    table.run(&json!({"do": "spend", "who": "Kit", "counter": "Luck", "amount": -9}).to_string());
    assert_eq!(left(&table, "Luck", ""), 3);
    table.refuses(r#"{"do": "spend", "who": "Kit", "counter": "Fate"}"#, "Fate");
}

#[test]
fn fields_keep_the_order_in_which_they_were_written() {
    let fields = with_kit("any").show("character Kit", "")["fields"].to_string();
    assert_eq!(fields, r#"{"Will":"11","Cloak":"Green"}"#);
}

#[test]
fn new_characters_start_with_the_campaigns_fields_and_counters() {
    let mut table = table("any");
    table.run(
        &json!({"do": "set-rule", "key": "new-characters",
        "value": {"fields": {"Will": 10, "Home": ""}, "counters": {"Luck": {"max": 3, "resets": "dawn"}}}})
        .to_string(),
    );
    table.run(&json!({"do": "add-character", "name": "Kit", "fields": {"Will": "12"}}).to_string());
    table.run(&json!({"do": "add-character", "name": "Dobbin", "role": "animal"}).to_string());
    let expected = json!({"fields": {"Will": "12", "Home": ""}, "counters": {"Luck": {"left": 3, "max": 3}}});
    table.shows("character Kit", "", expected);
    assert_eq!(table.show("character Dobbin", "")["counters"], json!({}));
}

#[test]
fn every_game_has_a_sample_with_a_party() {
    for game in ["darkest", "house", "any"] {
        let table = Table::with(&["--rules", game, "--sample"]);
        assert!(table.show("characters", "").as_array().unwrap().len() >= 3, "{game}");
    }
}
