//! Several parties in one world, and the notes that they share.

use serde_json::json;

use crate::support::Table;

/// Ann's party has reached the 21st; Bo's is the present one, on the 5th.
fn with_two_parties() -> Table {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Ann"}
        {"do": "add-character", "name": "Odd", "role": "npc", "level": 9, "class": "artificer", "abilities": {"int": 17}}
        {"do": "injure", "who": "Ann", "name": "Hip", "severity": "critical"}
        {"do": "advance", "by": "20d"}
        {"do": "add-party", "name": "Rivals", "at": "812-01-05"}
        {"do": "add-character", "name": "Bo"}"#,
    );
    table
}

#[test]
fn each_party_has_its_own_now_purse_and_agenda() {
    let mut table = with_two_parties();
    table.run(
        "{\"do\": \"pay\", \"to\": \"party\", \"amount\": \"1g\"}\n{\"do\": \"advance\", \"by\": \"1d\"}",
    );
    table.shows("date", "", json!({"now": "812-01-06 06:00"}));
    table.shows("party", "", json!({"name": "Rivals", "purse_mites": 6}));
    table.shows("agenda", "", json!([]));
    table.run(r#"{"do": "turn-to", "party": "the party"}"#);
    table.reopen();
    table.shows("date", "", json!({"now": "812-01-21 08:00"}));
    table.shows("party", "", json!({"purse_mites": 0}));
    table.shows("agenda", "", json!([{"kind": "wound-heals"}]));
}

#[test]
fn a_standing_cost_is_on_the_agenda_of_the_party_that_pays_it() {
    let mut table = with_two_parties();
    table.run(
        r#"{"do": "pay", "to": "party", "amount": "9g"}
        {"do": "pay", "from": "party", "amount": "1g", "every": "30d", "until": "812-03-01"}"#,
    );
    table.shows("agenda", "", json!([{"kind": "payment-due", "at": "812-02-05 06:00"}]));
    table.run(r#"{"do": "turn-to", "party": "the party"}"#);
    table.shows("agenda", "", json!([{"kind": "wound-heals"}]));
}

#[test]
fn an_entry_in_another_partys_past_warns_if_it_could_touch_them() {
    let mut table = with_two_parties();
    assert_eq!(table.run(r#"{"do": "damage", "who": "Bo", "hp": 1}"#)["warnings"], json!([]));
    table.warns(r#"{"do": "damage", "who": "Ann", "hp": 1}"#, "in the past of The party");
    table.warns(
        r#"{"do": "commission", "name": "Axe", "maker": "Odd", "spells": ["Craft Iron"]}"#,
        "in the past of The party",
    );
}

#[test]
fn a_character_changes_party_on_a_date() {
    let mut table = with_two_parties();
    table.run(r#"{"do": "join-party", "who": "Ann", "party": "Rivals", "at": "812-01-25"}"#);
    table.shows("character Ann", "812-01-24", json!({"party": "The party"}));
    table.shows("character Ann", "812-01-25", json!({"party": "Rivals"}));
}

#[test]
fn a_recurring_note_comes_round_on_the_same_weekday_or_date() {
    for (repeats, first, after, next) in [
        ("weekly", "2024-01-01", "2024-03-01", "2024-03-04 06:00"),
        ("monthly", "2024-01-31", "2024-02-01", "2024-03-31 06:00"),
        ("yearly", "2096-02-29", "2096-02-29", "2104-02-29 06:00"),
    ] {
        let mut table = Table::with(&["--calendar", "gregorian"]);
        table.run(&json!({"do": "note", "title": "Market", "repeats": repeats, "at": first}).to_string());
        table.shows("agenda", after, json!([{"at": next, "text": "Market"}]));
    }
}
