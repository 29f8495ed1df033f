use serde_json::json;

use crate::support::Table;

fn with_pim(level: i64) -> Table {
    let mut table = Table::new();
    table.run(&json!({"do": "add-character", "name": "Pim", "level": level}).to_string());
    table
}

#[test]
fn a_late_award_waits_for_the_second_sunrise() {
    let mut table = with_pim(1);
    table.run(r#"{"do": "log-session", "title": "Late", "xp": {"pim": 160}, "at": "812-01-01 23:00"}"#);
    table.shows("character Pim", "812-01-02", json!({"xp": 280, "levels_ready": 0}));
    table.shows("character Pim", "812-01-03", json!({"levels_ready": 1}));
    table.shows("agenda", "812-01-02", json!([{"at": "812-01-03 06:00", "kind": "level-ready"}]));
}

#[test]
fn the_dead_have_no_level_waiting() {
    let mut table = with_pim(1);
    table.run(
        r#"{"do": "log-session", "title": "Last", "xp": {"Pim": 500}}
        {"do": "damage", "who": "Pim", "hp": 99}"#,
    );
    table.shows("character Pim", "812-01-05", json!({"levels_ready": 0}));
    table.shows("agenda", "", json!([{"kind": "grace-ends"}]));
}

#[test]
fn a_level_not_earned_warns_and_one_past_twenty_is_refused() {
    let mut table = with_pim(19);
    table.warns(r#"{"do": "level-up", "who": "Pim"}"#, "9,120 of the 10,000");
    table.shows("character Pim", "", json!({"level": 20}));
    table.refuses(r#"{"do": "level-up", "who": "Pim"}"#, "20");
}

#[test]
fn overspending_warns_and_leaves_a_debt() {
    let mut table = with_pim(1);
    table.warns(r#"{"do": "pay", "from": "Pim", "amount": "1f 4g"}"#, "short by 1f 4g");
    table.shows("character Pim", "", json!({"purse_mites": -60}));
    table.run(r#"{"do": "pay", "to": "Pim", "amount": "1C"}"#);
    table.shows("warnings", "", json!([]));
}

#[test]
fn the_dead_take_a_level_only_with_a_warning() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Late", "xp": 280}
        {"do": "damage", "who": "Late", "hp": 500}"#,
    );
    table.warns(r#"{"do": "level-up", "who": "Late"}"#, "Late is dead then");
}

#[test]
fn a_real_date_that_never_was_is_named() {
    Table::new().refuses(r#"{"do": "log-session", "title": "Mill", "played": "2026-02-30"}"#, "2026-02-30");
}
