use serde_json::json;

use crate::support::Table;

fn with_two_friends() -> Table {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "label": "ann", "name": "Ann", "abilities": {"str": 15}}
        {"do": "add-character", "name": "Bo"}
        {"do": "injure", "label": "leg", "who": "Ann", "name": "Leg", "severity": "serious", "penalty": -4, "parts": ["bone", "muscle"]}
        {"do": "mend", "who": "Ann", "injury": "Leg", "part": "bone"}
        {"do": "pay", "from": "Ann", "to": "Bo", "amount": "1g"}
        {"do": "travel", "name": "Walk", "who": ["Ann", "Bo"], "legs": [{"miles": 5, "terrain": "open"}]}"#,
    );
    table
}

#[test]
fn removing_a_character_takes_what_was_hers_and_leaves_the_rest() {
    let mut table = with_two_friends();
    let before = table.everything();
    table.warns(r#"{"do": "remove", "entry": "ann"}"#, "4 entries");
    table.reopen();
    table.shows("characters", "", json!([{"name": "Bo", "purse_mites": 6, "journey": "Walk"}]));
    table.shows("entries", "", json!([{"do": "add-character"}, {"do": "pay"}, {"do": "travel"}]));
    table.run(r#"{"do": "undo"}"#);
    assert_eq!(table.everything(), before);
}

#[test]
fn a_wound_moved_to_another_patient_takes_its_cure_along() {
    let mut table = with_two_friends();
    table.run(r#"{"do": "amend", "entry": "leg", "set": {"who": "Bo"}}"#);
    table.shows("characters", "", json!([{"penalty": 0}, {"penalty": -2}]));
    table.refuses(r#"{"do": "amend", "entry": "leg", "set": {"parts": ["skin"]}}"#, "bone");
}

#[test]
fn renaming_keeps_every_reference_and_one_score_changes_alone() {
    let mut table = with_two_friends();
    table.run(r#"{"do": "amend", "entry": "ann", "set": {"name": "Anna", "abilities": {"con": 8}}}"#);
    table.shows("character anna", "", json!({"penalty": -2, "abilities": {"str": 15, "con": 8}}));
}

#[test]
fn a_new_command_ends_redo_and_a_removed_number_is_never_reused() {
    let mut table = with_two_friends();
    table
        .run("{\"do\": \"advance\", \"by\": \"1d\"}\n{\"do\": \"undo\"}\n{\"do\": \"remove\", \"entry\": 6}");
    table.refuses(r#"{"do": "redo"}"#, "nothing to redo");
    assert_eq!(table.run(r#"{"do": "damage", "who": "Bo", "hp": 1}"#)["entry"], 7);
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let mut table = with_two_friends();
    for (script, cause) in [
        (
            "{\"do\": \"advance\", \"by\": \"1d\"}\n\n{\"do\": \"damage\", \"who\": \"Cy\", \"hp\": 3}",
            "line 3: damage.who: no character is called \"Cy\"",
        ),
        (r#"{"do": "damage", "who": "Bo", "hp": -3}"#, "hp"),
        (r#"{"do": "damage", "who": "Bo", "hp": 9223372036854775807}"#, "hp"),
        (r#"{"do": "damage", "who": "Bo"}"#, "hp"),
        (r##"{"do": "damage", "who": "#3", "hp": 1}"##, "no character"),
        (r#"{"do": "injure", "who": "Bo", "name": "X", "severity": "mortal"}"#, "mortal"),
        (r#"{"do": "injure", "who": "Bo", "name": "X", "severity": "light", "penalty": 2}"#, "penalty"),
        (r#"{"do": "mend", "who": "Bo", "injury": "Leg"}"#, "Leg"),
        (r#"{"do": "add-character", "name": "ANN"}"#, "already"),
        (r#"{"do": "add-character", "name": " "}"#, "name"),
        (r#"{"do": "add-character", "name": "Cy", "race": "elf"}"#, "elf"),
        (r#"{"do": "add-character", "name": "Cy", "label": "leg"}"#, "label"),
        (r#"{"do": "add-character", "name": "Cy", "level": 21}"#, "level"),
        (r#"{"do": "pay", "to": "Bo", "amount": 5}"#, "coin"),
        (r#"{"do": "pay", "amount": "5C"}"#, "from"),
        (r#"{"do": "log-session", "title": "X", "played": "2026-02-30"}"#, "played"),
        (r#"{"do": "advance", "by": "1d", "to": "812-02-01"}"#, "either"),
        (r#"{"do": "advance", "by": "1d", "quickly": true}"#, "quickly"),
        (r#"{"do": "amend", "entry": "leg", "set": {"colour": "red"}}"#, "colour"),
        (r#"{"do": "remove", "entry": 99}"#, "99"),
        (r#"{"do": "dance"}"#, "dance"),
        ("advance", "JSON"),
    ] {
        table.refuses(script, cause);
    }
}
