//! Poison, disease, bleeding and death.

use serde_json::json;

use crate::support::Table;

/// Hale saves against poison and disease at 11 + 4 + 1, and dies at −60.
pub fn hale() -> Table {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Hale", "level": 4, "max_hp": 30, "abilities": {"con": 12}}"#,
    );
    table
}

fn ill(stage: &str, course: &str) -> serde_json::Value {
    json!({"afflictions": [{"stage": stage, "course": course}]})
}

#[test]
fn a_poison_worsens_turns_holds_and_goes() {
    let mut table = hale();
    table.run(r#"{"do": "expose", "who": "Hale", "to": "Muscle Poison", "penetration": 5, "rolls": [15, 11, 5, 13, 2, 3]}"#);
    table.reopen();
    table.shows("character Hale", "812-01-01 08:01:30", ill("mild", "succumbing"));
    table.shows("character Hale", "812-01-01 08:01:40", json!({"penalty": -6}));
    table.shows("character Hale", "812-01-01 23:01:30", ill("moderate", "recovering"));
    table.shows("character Hale", "812-01-01 23:01:40", ill("mild", "recovering"));
    table.shows("character Hale", "812-01-01 23:03:20", json!({"penalty": 0, "afflictions": []}));
}

#[test]
fn the_apps_rolls_are_hidden_until_the_clock_passes_them_and_never_change() {
    let mut table = hale();
    table.run(r#"{"do": "expose", "who": "Hale", "to": "plague", "rolls": [10]}"#);
    table.shows("character Hale", "812-06-01", ill("mild", "succumbing"));
    table.run(r#"{"do": "advance", "by": "20w"}"#);
    let outcome = table.everything();
    assert_ne!(
        table.show("character Hale", "")["afflictions"],
        json!([{"stage": "mild", "course": "succumbing"}])
    );
    table.run(
        "{\"do\": \"undo\"}\n{\"do\": \"advance\", \"by\": \"1d\"}\n{\"do\": \"advance\", \"by\": \"139d\"}",
    );
    assert_eq!(table.everything(), outcome);
}

#[test]
fn consumption_ends_in_a_coma_without_checks_and_is_no_news_until_it_shows() {
    let mut table = hale();
    table.run(r#"{"do": "expose", "who": "Hale", "to": "consumption", "rolls": [8, 8, 8, 8]}"#);
    table.shows("character Hale", "", json!({"afflictions": [{"shows": false, "chance_of_death": 0}]}));
    // A week, a month and three months.
    table.shows("character Hale", "812-05-08 07:59", json!({"condition": "conscious", "penalty": -10}));
    table.shows(
        "character Hale",
        "813-05-08",
        json!({"condition": "unconscious", "afflictions": [{"next_check": null}]}),
    );
    table.run(r#"{"do": "log-session", "title": "One", "at": "812-01-05"}"#);
    table.run(r#"{"do": "log-session", "title": "Two", "at": "812-01-09"}"#);
    table.run(r#"{"do": "advance", "to": "812-01-09"}"#);
    assert!(!table.show("recap One", "").to_string().contains("consumption"));
    assert!(table.show("recap Two", "").to_string().contains("Hale fell ill with consumption"));
}

#[test]
fn a_second_hit_restarts_the_worsening_at_the_present_stage() {
    let mut table = hale();
    table.run(
        r#"{"do": "expose", "who": "Hale", "to": "muscle poison", "rolls": [16, 16, 2]}
           {"do": "expose", "at": "812-01-01 14:00", "who": "Hale", "to": "muscle poison", "rolls": [15]}
           {"do": "expose", "at": "812-01-01 15:00", "who": "Hale", "to": "muscle poison", "rolls": [16]}"#,
    );
    table.shows("character Hale", "812-01-01 14:30", ill("moderate", "recovering"));
    table.shows("character Hale", "812-01-01 15:30", ill("moderate", "succumbing"));
}

#[test]
fn a_campaign_can_have_a_poison_of_its_own() {
    let mut table = hale();
    table.refuses(r#"{"do": "expose", "who": "Hale", "to": "grave rot"}"#, "blood poison");
    table.run(
        r#"{"do": "set-rule", "key": "illnesses.grave rot", "value": {"kind": "disease", "penetration": 6, "mild": {"lasts": "1h", "penalty": -3}, "moderate": {"fatal": true}, "severe": {}, "extreme": {}}}
           {"do": "expose", "who": "Hale", "to": "Grave Rot", "rolls": [10]}"#,
    );
    table.shows("character Hale", "", json!({"penalty": -3, "afflictions": [{"chance_of_death": 0.55}]}));
}

#[test]
fn bleeding_counts_down_by_the_round_and_nothing_comes_back_meanwhile() {
    let mut table = hale();
    table.warns(
        r#"{"do": "injure", "who": "Hale", "name": "Cut", "severity": "light", "bleeding": 7}"#,
        "dies",
    );
    let countdown = json!({"unconscious_at": "812-01-01 08:00:50", "dead_at": "812-01-01 08:02:10", "grace_ends": "812-01-01 08:04:10"});
    table.shows("character Hale", "", json!({"hp": 30, "countdown": countdown}));
    table.shows("character Hale", "812-01-01 08:00:35", json!({"hp": 9}));
    table.shows("character Hale", "812-01-09", json!({"hp": -61, "condition": "dead"}));
    table.refuses(r#"{"do": "cure", "who": "Hale", "with": "bandage"}"#, "up to 5 a round");
    table.run(r#"{"do": "cure", "at": "812-01-01 08:00:10", "who": "Hale", "with": "Alali"}"#);
    table.run(r#"{"do": "cure", "at": "812-01-01 08:00:20", "who": "Hale", "with": "bandage"}"#);
    table.shows("character Hale", "812-01-01 08:30", json!({"hp": 30 - 7 - 4, "bleeding": 0}));
}

#[test]
fn a_body_healed_within_grace_lives_and_one_healed_after_does_not() {
    for (healed, condition) in [("08:02:30", "conscious"), ("08:02:40", "dead")] {
        let mut table = hale();
        // The timer runs for two rounds after this one, and grace for twelve more.
        table.run(r#"{"do": "injure", "who": "Hale", "name": "Stab", "severity": "critical", "parts": ["muscle", "lung"], "dies_in": 2}"#);
        table.shows(
            "character Hale",
            "812-01-01 08:00:30",
            json!({"condition": "dead", "death": {"needs": ["heal Stab"]}}),
        );
        table.run(&format!(
            r#"{{"do": "cure", "at": "812-01-01 {healed}", "who": "Hale", "with": "Sagesbulb"}}"#
        ));
        table.shows("character Hale", "812-01-01 09:00", json!({"condition": condition}));
    }
}

#[test]
fn stuns_queue_worst_first_from_the_next_round() {
    let mut table = hale();
    table.run(
        r#"{"do": "add-status", "who": "Hale", "status": "dazed", "lasts": "2r"}
           {"do": "add-status", "at": "812-01-01 08:00:10", "who": "Hale", "status": "stunned", "lasts": "2r"}"#,
    );
    for (second, statuses) in [
        ("00", json!([])),
        ("10", json!([{"status": "dazed"}])),
        ("30", json!([{"status": "stunned"}])),
        ("40", json!([{"status": "dazed"}])),
        ("50", json!([])),
    ] {
        table.shows("character Hale", &format!("812-01-01 08:00:{second}"), json!({"statuses": statuses}));
    }
    table.run(r#"{"do": "cure", "at": "812-01-01 08:00:20", "who": "Hale", "with": "Warriorscup"}"#);
    table.shows("character Hale", "812-01-01 08:00:30", json!({"statuses": [{"status": "dazed"}]}));
}

#[test]
fn decay_runs_from_death_pauses_while_preserved_and_bars_a_raising() {
    let mut table = hale();
    table.run(
        r#"{"do": "damage", "who": "Hale", "hp": 90}
           {"do": "heal", "at": "812-01-02 08:00", "who": "Hale", "hp": 40}
           {"do": "cure", "at": "812-01-03 08:00", "who": "Hale", "with": "Sorbena"}"#,
    );
    for (at, decay) in [
        ("812-01-02 07:59", "fresh"),
        ("812-01-15 07:59", "light"),
        ("812-01-15 08:00", "serious"),
        ("812-01-22 08:00", "critical"),
        ("812-02-08 08:00", "bones"),
    ] {
        table.shows("character Hale", at, json!({"death": {"decay": decay}}));
    }
    // Fifteen whole days: the flower, and then 2 a day, 1 a day, 2 a week and 1 a month.
    let dcs = json!([{"dc": null}, {"dc": 50}, {"dc": 35}, {"dc": 24}, {"dc": 20}]);
    table.shows("character Hale", "812-01-16 09:00", json!({"death": {"raisings": dcs}}));
    table.refuses(
        r#"{"do": "cure", "at": "812-01-23", "who": "Hale", "with": "Alethmile"}"#,
        "must be cured first",
    );
    table.run(
        r#"{"do": "cure", "at": "812-01-16 09:00", "who": "Hale", "with": "Greater Raise Dead", "roll": 11}"#,
    );
    table.refuses(
        r#"{"do": "cure", "at": "812-01-16 10:00", "who": "Hale", "with": "Greater Raise Dead"}"#,
        "failed once",
    );
    table.run(r#"{"do": "cure", "at": "812-01-16 10:00", "who": "Hale", "with": "Resurrection", "roll": 8}"#);
    table.shows(
        "character Hale",
        "812-01-16 10:00",
        json!({"condition": "unconscious", "hp": -20, "penalty": -8}),
    );
}

#[test]
fn the_gm_can_restore_anyone_to_life() {
    let mut table = hale();
    table.warns(r#"{"do": "revive", "who": "Hale"}"#, "not dead");
    table.run("{\"do\": \"damage\", \"who\": \"Hale\", \"hp\": 500}\n{\"do\": \"revive\", \"at\": \"813-01-01\", \"who\": \"Hale\"}");
    table.shows("character Hale", "813-01-01", json!({"condition": "conscious", "hp": 1}));
}
