use serde_json::json;

use crate::support::Table;

const BO: &str = r#"{"do": "add-character", "label": "bo", "name": "Bo", "race": "hobbit", "class": "thief", "max_hp": 8, "max_ep": 12, "abilities": {"st": 11, "dx": 17}, "skills": {"Map making": 38}}"#;

pub fn table(script: &str) -> Table {
    let mut table = Table::with(&["--rules", "house", "--start", "812-01-01 08:00", "--seed", "1"]);
    table.run(&format!("{BO}\n{script}"));
    table
}

#[test]
fn a_pool_is_shared_by_class_and_spells_come_on_top() {
    let mut table = table(
        r#"{"do": "add-character", "name": "Gar", "class": "fighter", "xp": 1000}
        {"do": "add-character", "name": "Mag", "class": "mage"}"#,
    );
    let pocket = json!({"who": "Mag", "spell": "Spark", "difficulty": "pocket"});
    table.run(
        &json!({"do": "award-combat", "xp": 900, "who": ["Gar", "Mag", "Bo"], "spells": [pocket, pocket]})
            .to_string(),
    );
    table.reopen();
    // Shares of 300 at 80% and 110%; a pocket spell is worth 5, once. Level 2 starts at 1,251.
    table.shows("characters", "", json!([{"xp": 240}, {"xp": 1330, "levels_ready": 1}, {"xp": 245}]));
    table.run(r#"{"do": "level-up", "who": "Gar", "hit_dice": [7]}"#);
    table.shows("character Gar", "", json!({"level": 2, "max_hp": 17, "levels_ready": 0}));
    assert_eq!(table.show("warnings", ""), json!([]));
}

#[test]
fn a_course_is_paid_at_the_start_and_counts_at_the_end() {
    let mut table = table(r#"{"do": "pay", "to": "Bo", "amount": "5sp 2cp"}"#);
    // At triple fee 56 gives +2, and 9 + 2 reaches 11.
    let reply = table.run(r#"{"do": "train", "who": "Bo", "subject": "strength", "fee": 3, "rolls": {"instructor": 56, "improve": 9}}"#);
    assert_eq!((&reply["result"]["ends_at"], &reply["warnings"]), (&json!("812-02-01 08:00"), &json!([])));
    table.reopen();
    table.shows(
        "character Bo",
        "812-02-01 07:59",
        json!({"abilities": {"st": 11}, "coins": {"sp": 2, "cp": 2}}),
    );
    table.shows("character Bo", "812-02-01 08:00", json!({"abilities": {"st": 12}}));
    // Full time, two weeks take three and a half days.
    table.warns(r#"{"do": "train", "who": "Bo", "subject": "map making", "full_time": true, "rolls": {"instructor": 99, "improve": 38, "gain": 5}}"#, "also busy");
    table.shows("character Bo", "812-01-04 20:00", json!({"skills": {"Map making": 43}}));
    table.run(r#"{"do": "amend", "entry": "bo", "set": {"abilities": {"st": 12}}}"#);
    table.shows("character Bo", "812-03-01", json!({"abilities": {"st": 12, "dx": 17}}));
    table.refuses(r#"{"do": "train", "who": "Bo", "subject": "wisdom"}"#, "cannot be trained");
}

#[test]
fn the_seventh_course_of_a_year_warns() {
    let mut table = table(r#"{"do": "pay", "to": "Bo", "amount": "7sp"}"#);
    let course =
        |month| format!(r#"{{"do": "train", "who": "Bo", "subject": "st", "at": "812-{month}-01 08:00"}}"#);
    for month in 1..=6 {
        assert_eq!(table.run(&course(month))["warnings"], json!([]));
    }
    table.warns(&course(7), "The limit is 6");
}

#[test]
fn turning_follows_the_table_and_earns_experience() {
    let mut table = table(r#"{"do": "add-character", "name": "Cler", "class": "cleric", "level": 3}"#);
    let turn = |undead, roll| {
        format!(r#"{{"do": "turn-undead", "who": "Cler", "undead": "{undead}", "count": 4, "roll": {roll}}}"#)
    };
    // Level 3 against ghouls is −5.
    assert_eq!(table.run(&turn("ghoul", 11))["result"], json!({"roll": 11, "turned": 2, "dispelled": 2}));
    assert_eq!(table.run(&turn("ghoul", 5))["result"]["turned"], 0);
    table.warns(&turn("vampire", 12), "cannot turn a vampire");
    table.shows("character Cler", "", json!({"xp": 3001 + 25}));
}

#[test]
fn coins_are_counted_apart_until_they_have_rates() {
    let mut table = table(r#"{"do": "pay", "to": "Bo", "amount": "1gp 2sp 3tb"}"#);
    table.warns(r#"{"do": "pay", "from": "Bo", "amount": "5sp"}"#, "short by 3sp");
    table.refuses(r#"{"do": "pay", "from": "Bo", "amount": "5 ducats"}"#, "gp, sp");
    table.run(
        r#"{"do": "set-rule", "key": "house.coin-rates.sp", "value": 1}
        {"do": "set-rule", "key": "house.coin-rates.gp", "value": 20}"#,
    );
    assert_eq!(table.show("character Bo", "")["coins"], json!({"tb": 3}));
    table.shows("character Bo", "", json!({"purse_mites": 20 + 2 - 5}));
    assert_eq!(table.show("warnings", ""), json!([]));
}

#[test]
fn points_have_their_states_and_come_back_only_by_hand() {
    let mut table = table(
        r#"{"do": "damage", "who": "Bo", "hp": 4}
        {"do": "exert", "who": "Bo", "ep": 9}
        {"do": "advance", "by": "3w"}"#,
    );
    table.shows(
        "character Bo",
        "",
        json!({"hp": 4, "hp_state": "Serious", "ep": 3, "ep_state": "Exhausted"}),
    );
    table.run(
        r#"{"do": "exert", "who": "Bo", "ep": -50}
        {"do": "damage", "who": "Bo", "hp": 50}"#,
    );
    table.shows("character Bo", "", json!({"ep": 12, "ep_state": null, "condition": "unconscious"}));
}

#[test]
fn typed_durations_and_miles_run_on_the_clock() {
    let mut table = table(
        r#"{"do": "injure", "who": "Bo", "name": "Cut", "severity": "light", "heals_in": "5d"}
        {"do": "injure", "who": "Bo", "name": "Curse", "severity": "light"}"#,
    );
    table.shows(
        "character Bo",
        "",
        json!({"injuries": [{"heals_at": "812-01-06 08:00"}, {"heals_at": null}]}),
    );
    table.refuses(
        r#"{"do": "travel", "name": "Out", "who": ["Bo"], "legs": [{"miles": 130}]}"#,
        "miles a day",
    );
    table.run(
        r#"{"do": "travel", "name": "Out", "who": ["Bo"], "legs": [{"miles": 130}], "daily_miles": 15}"#,
    );
    table.shows("journey Out", "", json!({"days": 9, "arrives_on": "812-01-09"}));
    table.shows("character Bo", "812-01-10", json!({"fatigue": 0}));
}

#[test]
fn the_first_games_rules_are_borrowed_by_subject() {
    let mut table = table("");
    table.refuses(r#"{"do": "set-care", "who": "Bo", "care": "bed-rest"}"#, "uses.healing");
    table.refuses(r#"{"do": "attack", "target": "Bo", "table": "bite"}"#, "does not use");
    table.refuses(r#"{"do": "add-character", "name": "X", "abilities": {"str": 9}}"#, "str");
    table.run(
        r#"{"do": "set-rule", "key": "uses.healing", "value": true}
        {"do": "injure", "who": "Bo", "name": "Cut", "severity": "light"}"#,
    );
    table.shows("character Bo", "", json!({"injuries": [{"heals_at": "812-01-03 08:00"}]}));
    Table::new().refuses(
        r#"{"do": "add-character", "name": "X"}
        {"do": "train", "who": "X", "subject": "st"}"#,
        "does not use",
    );
}

#[test]
fn subjects_and_undead_are_known_by_the_tables_own_words() {
    let mut table = Table::with(&["--rules", "house", "--start", "812-01-01 08:00"]);
    table.run(r#"{"do": "add-character", "name": "Cler", "class": "cleric", "level": 8}"#);
    for (subject, ends) in
        [("Eval. Treasure", "812-02-01"), ("Write Other Lang.", "812-01-29"), ("Dex", "812-02-01")]
    {
        let reply = table.run(&json!({"do": "train", "who": "Cler", "subject": subject}).to_string());
        assert_eq!(reply["result"]["ends_at"], format!("{ends} 08:00"));
    }
    table.refuses(r#"{"do": "train", "who": "Cler", "subject": "Write"}"#, "cannot be trained");
    for (undead, factor) in [("Burnt Ones", 1), ("ghouls", 5), ("mummies", -3), ("spectre", -5)] {
        let turning = json!({"do": "turn-undead", "who": "Cler", "undead": undead, "count": 20, "roll": 7});
        assert_eq!(table.run(&turning.to_string())["result"]["turned"], 7 + factor);
    }
}

#[test]
fn a_course_can_be_changed_to_a_subject_with_other_dice() {
    let mut table = Table::with(&["--rules", "house", "--start", "812-01-01 08:00"]);
    let reply = table.run(
        r#"{"do": "add-character", "name": "Bo"}
        {"do": "train", "label": "course", "who": "Bo", "subject": "strength"}
        {"do": "amend", "entry": "course", "set": {"subject": "climb", "improve": 90}}"#,
    );
    assert_eq!(reply["result"]["ends_at"], "812-01-15 08:00");
    let reply = table.run(r#"{"do": "amend", "entry": "course", "set": {"subject": "fitness"}}"#);
    assert_eq!(reply["result"]["ends_at"], "812-02-01 08:00");
}

#[test]
fn a_course_that_begins_on_the_road_warns() {
    let mut table = Table::with(&["--rules", "house", "--start", "812-01-01 08:00"]);
    table.run(
        r#"{"do": "add-character", "name": "Bo"}
        {"do": "travel", "name": "North", "who": ["Bo"], "daily_miles": 10, "legs": [{"miles": 50}]}"#,
    );
    table.warns(r#"{"do": "train", "who": "Bo", "subject": "climb", "at": "812-01-03"}"#, "still on North");
}

#[test]
fn a_level_that_is_taken_at_once_leaves_the_award_that_earned_it() {
    let mut table = Table::with(&["--rules", "house"]);
    // 80% of 1,450, and 100 for difficulty 2 at level 1, where level 2 would give 75.
    table.run(r#"{"do": "add-character", "name": "Mab", "class": "mage"}
        {"do": "award-combat", "xp": 1450, "who": ["Mab"], "spells": [{"who": "Mab", "spell": "Sleep", "difficulty": 2}]}"#);
    assert_eq!(table.run(r#"{"do": "level-up", "who": "Mab"}"#)["warnings"], json!([]));
    table.shows("character Mab", "", json!({"level": 2, "xp": 1260}));
    // A roll of 5 turns no skeleton at level 1, and two at level 2.
    table.run(
        r#"{"do": "add-character", "name": "Cler", "class": "cleric", "xp": 1300}
        {"do": "turn-undead", "who": "Cler", "undead": "skeleton", "count": 4, "roll": 5}
        {"do": "level-up", "who": "Cler"}"#,
    );
    table.shows("character Cler", "", json!({"xp": 1300}));
}

#[test]
fn a_clerics_bonus_miracles_come_back_at_dawn() {
    let mut table = Table::with(&["--rules", "house", "--start", "812-01-01 08:00"]);
    table.run(
        r#"{"do": "add-character", "name": "Ilse", "class": "cleric", "abilities": {"wis": 15}}
        {"do": "spend", "who": "Ilse", "counter": "Bonus miracles 1"}"#,
    );
    // Wisdom 13, 14 and 15 each give one of level 1, and 15 one of level 2.
    let left = |first: i64| json!({"counters": {"Bonus miracles 1": {"left": first}, "Bonus miracles 2": {"left": 1}}});
    table.shows("character Ilse", "", left(2));
    table.shows("character Ilse", "812-01-02 06:00", left(3));
}
