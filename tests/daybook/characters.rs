use serde_json::json;

use crate::support::Table;

/// 3 mana a level, and the first ten levels of Fire Mastery.
fn with_a_caster() -> Table {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Ash", "class": "elementalist", "level": 4, "abilities": {"int": 17, "wis": 16}}
        {"do": "level-up", "who": "Ash", "starting_level": 0, "skills": [{"skill": "spell path: fire mastery 1-10", "ranks": 20}]}
        {"do": "add-spell", "name": "Smoulder", "path": "Fire Mastery", "level": 4}"#,
    );
    table
}

#[test]
fn casting_spends_mana_and_sunrise_restores_it() {
    let mut table = with_a_caster();
    for _ in 0..3 {
        assert_eq!(table.run(r#"{"do": "cast", "who": "Ash", "spell": "smoulder"}"#)["warnings"], json!([]));
    }
    table.shows("character Ash", "812-01-02 05:59", json!({"mana": 0, "paths": ["Fire Mastery 1-10"]}));
    table.shows("character Ash", "812-01-02", json!({"mana": 12}));
    table.warns(r#"{"do": "cast", "who": "Ash", "spell": "Smoulder"}"#, "0 of the 4 mana");
    table
        .warns(r#"{"do": "cast", "who": "Ash", "spell": "Craft Wood", "at": "812-01-03"}"#, "has not learnt");
    table.run(r#"{"do": "add-item", "who": "Ash", "name": "leather armour", "worn": true}"#);
    table.warns(r#"{"do": "cast", "who": "Ash", "spell": "Smoulder", "at": "812-01-04"}"#, "in armour");
}

#[test]
fn transferred_mana_arrives_in_part_and_is_gone_at_sunrise() {
    let mut table = with_a_caster();
    // Ash: −5 untrained, +3 Wisdom. Bo: 10 ranks, +3 Wisdom. 11 × 5% of 12 is 6.
    table.run(
        r#"{"do": "add-character", "name": "Bo", "abilities": {"wis": 16}}
        {"do": "level-up", "who": "Bo", "starting_level": 1, "skills": [{"skill": "Mana Transfer", "ranks": 10}]}
        {"do": "transfer-mana", "from": "Ash", "to": "Bo", "mana": 12}"#,
    );
    table.shows("characters", "", json!([{"mana": 0}, {"mana": 2 + 6}]));
    table.shows("characters", "812-01-02", json!([{"mana": 12}, {"mana": 2}]));
}

#[test]
fn a_correction_at_an_early_level_carries_through_the_later_ones() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Pim", "class": "scoundrel", "level": 2, "xp": 2000, "abilities": {"con": 13}}
        {"do": "level-up", "label": "third", "who": "Pim", "skills": [{"skill": "Toughness", "ranks": 2}], "hit_dice": [8, 1], "at": "812-01-03"}
        {"do": "level-up", "who": "Pim", "skills": [{"skill": "Toughness", "ranks": 1}], "hit_dice": [5], "at": "812-01-04"}
        {"do": "level-up", "who": "Pim", "raise": ["con", "dex"], "at": "812-01-05"}"#,
    );
    for (day, level, max_hp) in [("812-01-02", 2, 13), ("812-01-03", 3, 22), ("812-01-05", 5, 14 + 14)] {
        table.shows("character Pim", day, json!({"level": level, "max_hp": max_hp}));
    }
    table
        .run(r#"{"do": "amend", "entry": "third", "set": {"skills": [{"skill": "Toughness", "ranks": 1}]}}"#);
    table.reopen();
    table.shows("character Pim", "812-01-05", json!({"max_hp": 14 + 8 + 5, "saves": {"poison": 11 + 5 + 2}}));
}

#[test]
fn wounds_count_against_skills_and_fatigue_only_against_attacks() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Pim"}
        {"do": "injure", "who": "Pim", "name": "Arm", "severity": "serious", "penalty": -2}
        {"do": "travel", "name": "Far", "who": ["Pim"], "legs": [{"miles": 168, "terrain": "open"}], "rest": "press-on"}"#,
    );
    table.shows(
        "character Pim",
        "812-01-07 20:00",
        json!({"skills": {"Spot": -7}, "attacks": {"Brawling": -8}, "dodge": 0}),
    );
}

#[test]
fn a_checks_roll_is_never_rolled_again() {
    let mut table = with_a_caster();
    let first =
        table.run(r#"{"do": "check", "label": "look", "who": "Ash", "skill": "wis", "dc": 27}"#)["result"]
            .clone();
    assert_eq!(
        (first["chance"].as_f64(), first["total"].as_i64()),
        (Some(0.5), first["roll"].as_i64().map(|roll| roll + 16))
    );
    assert_eq!(
        table.run(r#"{"do": "amend", "entry": "look", "set": {"dc": 5, "at": "812-01-09"}}"#)["result"]["roll"],
        first["roll"]
    );
}

#[test]
fn worn_armour_slows_a_journey_and_belongings_change_hands() {
    let mut table = with_a_caster();
    table.run(
        r#"{"do": "add-character", "name": "Bo"}
        {"do": "add-item", "who": "Ash", "name": "Old plate", "base": "plate suit", "worn": true, "paid": "20C"}
        {"do": "travel", "name": "Out", "who": ["Ash"], "legs": [{"miles": 24, "terrain": "open"}]}
        {"do": "change-item", "who": "Ash", "item": "old plate", "to": "Bo", "sold_for": "5C", "at": "812-01-05"}"#,
    );
    table.shows("journey Out", "", json!({"speed": 20, "days": 2}));
    let after = json!([{"speed": 40, "belongings": [], "purse_mites": -15 * 216}, {"belongings": [{"worn": false}], "purse_mites": -5 * 216}]);
    table.shows("characters", "812-01-05", after);
    table.warns(
        r#"{"do": "change-item", "who": "Ash", "item": "old plate", "gone": 1, "at": "812-01-06"}"#,
        "does not have",
    );
}

#[test]
fn the_party_purse_is_shared_and_rent_runs_with_the_clock() {
    let mut table = with_a_caster();
    table.run(
        r#"{"do": "add-character", "name": "Bo"}
        {"do": "pay", "to": "party", "amount": "101m"}
        {"do": "share-out", "amount": "101m", "who": ["Ash", "Bo"]}
        {"do": "pay", "from": "Bo", "amount": "2g", "every": "1w", "note": "Rent"}"#,
    );
    table.shows("party", "", json!({"purse_mites": 1}));
    table.shows("characters", "812-01-15 08:00", json!([{"purse_mites": 50}, {"purse_mites": 50 - 3 * 12}]));
    table.shows("agenda", "", json!([{"at": "812-01-08 08:00", "kind": "payment-due"}, {"at": "812-01-29 08:00", "kind": "purse-empty"}]));
    table.shows("character Bo", "882-01-01 08:00", json!({"purse_mites": 50 - (70 * 360 / 7 + 1) * 12}));
}

#[test]
fn experience_comes_by_award_wealth_or_milestone() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Ann"}
        {"do": "add-character", "name": "Bo"}
        {"do": "log-session", "title": "One", "present": ["Ann", "Bo"], "xp_each": 50, "xp": {"Bo": 5}}
        {"do": "log-session", "title": "Two", "present": ["Ann"], "wealth": "10S 3C"}
        {"do": "log-session", "title": "Three", "present": ["Ann"], "wealth": "3C"}
        {"do": "log-session", "title": "Four", "present": ["Bo"], "milestone": true}"#,
    );
    table.shows("characters", "", json!([{"xp": 120 + 50 + 11}, {"xp": 280}]));
}

#[test]
fn a_recap_covers_one_session_and_keeps_the_secrets() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "A*nn"}
        {"do": "add-character", "name": "Spy", "secret": true}
        {"do": "injure", "who": "A*nn", "name": "Cut", "severity": "light"}
        {"do": "log-session", "title": "One"}
        {"do": "advance", "by": "3d"}
        {"do": "injure", "who": "A*nn", "name": "Curse", "severity": "light", "secret": true, "at": "812-01-02"}
        {"do": "pay", "to": "Spy", "amount": "1S"}
        {"do": "log-session", "title": "Two", "notes": "Rain.", "gm_notes": "She is the spy.", "xp": {"A*nn": 10, "Spy": 5}}"#,
    );
    let recap = "# Two\n\nRain.\n\n**What befell them.** On 3 Deepwinter, A\\*nn’s Cut healed.\n\n**Experience.** A\\*nn earned 10.\n";
    table.shows("recap Two", "", json!({"markdown": recap}));
}

#[test]
fn a_recap_adds_up_the_evenings_awards_and_leaves_out_starting_kit() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Ann"}
        {"do": "add-item", "who": "Ann", "name": "Lantern"}
        {"do": "advance", "by": "1d"}
        {"do": "add-item", "who": "Ann", "name": "Silver key"}
        {"do": "award-xp", "name": "A riddle", "who": ["Ann"], "xp_each": 40}
        {"do": "log-session", "title": "One", "xp": {"Ann": 10}}"#,
    );
    let recap = table.show("recap One", "")["markdown"].to_string();
    assert!(recap.contains("Ann earned 50") && recap.contains("Silver key"), "{recap}");
    assert!(!recap.contains("Lantern"), "{recap}");
}
