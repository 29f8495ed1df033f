use serde_json::json;

use crate::support::Table;

fn with_hale() -> Table {
    let mut table = Table::new();
    table.run(r#"{"do": "add-character", "name": "Hale", "max_hp": 40, "abilities": {"con": 12}}"#);
    table
}

#[test]
fn progress_is_kept_when_care_changes() {
    let mut table = with_hale();
    // 14 days: 4 treated, 4 untreated (worth 2), then 8 to go at double pace.
    table.run(
        r#"{"do": "injure", "who": "Hale", "name": "Arm", "severity": "serious"}
        {"do": "set-care", "who": "Hale", "care": "untreated", "at": "812-01-05 08:00"}
        {"do": "set-care", "who": "Hale", "care": "bed-rest", "at": "812-01-09 08:00"}"#,
    );
    table.shows("character Hale", "", json!({"injuries": [{"heals_at": "812-01-13 08:00"}]}));
}

#[test]
fn one_wound_can_go_untreated() {
    let mut table = with_hale();
    table.run(
        r#"{"do": "injure", "who": "Hale", "name": "Cut", "severity": "light"}
        {"do": "injure", "who": "Hale", "name": "Bite", "severity": "light"}
        {"do": "set-care", "who": "Hale", "injury": "bite", "care": "untreated"}"#,
    );
    table.shows("character Hale", "", json!({"care": "treated", "injuries": [{"heals_at": "812-01-03 08:00"}, {"heals_at": "812-01-05 08:00"}]}));
}

#[test]
fn setting_out_ends_bed_rest_but_does_not_treat_the_untreated() {
    for (care, after) in [("bed-rest", "treated"), ("untreated", "untreated")] {
        let mut table = with_hale();
        table.run(&json!({"do": "set-care", "who": "Hale", "care": care}).to_string());
        table.run(
            r#"{"do": "travel", "name": "Out", "who": ["Hale"], "legs": [{"miles": 5, "terrain": "open"}]}"#,
        );
        table.shows("character Hale", "812-02-01", json!({"care": after}));
    }
}

#[test]
fn mending_the_last_part_closes_the_wound() {
    let mut table = with_hale();
    table.run(
        r#"{"do": "injure", "who": "Hale", "name": "Leg", "severity": "critical", "penalty": -8, "parts": ["bone", "muscle"]}
        {"do": "mend", "who": "Hale", "injury": "leg", "part": "BONE", "at": "812-01-02"}
        {"do": "mend", "who": "Hale", "injury": "leg", "part": "muscle", "at": "812-01-03"}"#,
    );
    table.shows(
        "character Hale",
        "812-01-02",
        json!({"penalty": -4, "injuries": [{"heals_at": "812-01-03 06:00"}]}),
    );
    table.shows("character Hale", "812-01-03", json!({"penalty": 0, "injuries": []}));
    table.warns(r#"{"do": "mend", "who": "Hale", "injury": "Leg", "at": "812-01-04"}"#, "Nothing of Leg");
    table.refuses(r#"{"do": "mend", "who": "Hale", "injury": "Leg", "part": "nerve"}"#, "nerve");
}

#[test]
fn the_unconscious_rest_until_they_come_round() {
    let mut table = with_hale();
    // From −5, six points at 3 an hour; then 1 an hour.
    table.run(r#"{"do": "damage", "who": "Hale", "hp": 45}"#);
    table.shows("character Hale", "812-01-01 09:59", json!({"hp": 0, "condition": "unconscious"}));
    table.shows("character Hale", "812-01-01 10:00", json!({"hp": 1, "condition": "conscious"}));
    table.shows("character Hale", "812-01-01 13:00", json!({"hp": 4}));
}

#[test]
fn nothing_heals_on_the_dead_and_only_healing_within_grace_revives() {
    let mut table = with_hale();
    table.run(r#"{"do": "injure", "who": "Hale", "name": "Cut", "severity": "light"}"#);
    table.warns(r#"{"do": "damage", "who": "Hale", "hp": 100}"#, "Hale dies");
    table.shows(
        "character Hale",
        "812-02-01",
        json!({"hp": -60, "condition": "dead", "injuries": [{"heals_at": null}]}),
    );
    // A human's grace is 12 rounds.
    table.run(r#"{"do": "heal", "label": "help", "who": "Hale", "hp": 1, "at": "812-01-01 08:02:10"}"#);
    table.shows("character Hale", "812-01-01 08:03", json!({"condition": "dead"}));
    table.run(r#"{"do": "amend", "entry": "help", "set": {"at": "812-01-01 08:01"}}"#);
    table.shows(
        "character Hale",
        "812-01-01 08:03",
        json!({"condition": "unconscious", "injuries": [{"heals_at": "812-01-03 08:01"}]}),
    );
}

#[test]
fn a_house_rule_holds_for_the_whole_campaign_unless_it_is_dated() {
    let mut table = with_hale();
    table.run(
        r#"{"do": "injure", "who": "Hale", "name": "Hip", "severity": "critical"}
        {"do": "advance", "by": "1d"}
        {"do": "set-rule", "key": "month-days", "value": 28}
        {"do": "set-rule", "key": "month-days", "value": 10, "at": "812-01-02"}
        {"do": "injure", "who": "Hale", "name": "Skull", "severity": "critical"}"#,
    );
    table.shows(
        "character Hale",
        "",
        json!({"injuries": [{"heals_at": "812-02-27 08:00"}, {"heals_at": "812-01-22 08:00"}]}),
    );
}
