use serde_json::json;

use crate::support::Table;

/// Five weeks at level 4, for 20 crowns.
fn with_a_sword_on_the_bench() -> Table {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Odd", "class": "artificer", "level": 8, "role": "npc"}
        {"do": "add-character", "name": "Pim"}
        {"do": "pay", "to": "Pim", "amount": "4S"}
        {"do": "commission", "label": "sword", "name": "Sword", "maker": "Odd", "client": "Pim", "recipe": "weapons-metal/weapon-plus-1-iron"}"#,
    );
    table
}

#[test]
fn an_item_is_paid_up_front_and_ready_the_morning_after_its_last_day() {
    let table = with_a_sword_on_the_bench();
    table.shows("characters", "", json!([{"purse_mites": 20 * 216}, {"purse_mites": 4 * 216}]));
    table.shows("commission Sword", "812-02-06 05:59", json!({"status": "in-work", "ready_on": "812-02-06"}));
    table.shows("commission Sword", "812-02-06", json!({"status": "ready", "days_worked": 35}));
}

#[test]
fn a_pause_that_is_never_lifted_ruins_the_item_and_refunds_the_client() {
    let mut table = with_a_sword_on_the_bench();
    table.warns(
        r#"{"do": "pause-work", "commission": "Sword", "at": "812-01-10 13:00"}"#,
        "ruined on 18 Deepwinter",
    );
    table.shows(
        "commission Sword",
        "812-01-17",
        json!({"status": "paused", "days_off_left": 0, "ready_on": null, "ruined_on": "812-01-18"}),
    );
    table.shows(
        "agenda",
        "812-01-17",
        json!([{"at": "812-01-18 06:00", "kind": "last-chance"}, {"kind": "item-ruined"}]),
    );
    table.shows("characters", "812-01-19", json!([{"purse_mites": 0}, {"purse_mites": 24 * 216}]));
}

#[test]
fn bed_rest_and_unconsciousness_at_noon_are_days_off() {
    let mut table = with_a_sword_on_the_bench();
    table.run(
        r#"{"do": "set-care", "who": "Odd", "care": "bed-rest", "at": "812-01-03"}
        {"do": "set-care", "who": "Odd", "care": "treated", "at": "812-01-05"}
        {"do": "damage", "who": "Odd", "hp": 25, "at": "812-01-09 11:00"}"#,
    );
    table.shows("commission Sword", "", json!({"ready_on": "812-02-09"}));
}

#[test]
fn a_dead_maker_begins_nothing() {
    let mut table = with_a_sword_on_the_bench();
    table.run(r#"{"do": "damage", "who": "Odd", "hp": 500}"#);
    table.shows(
        "commission Sword",
        "813-01-01",
        json!({"status": "queued", "ready_on": null, "ruined_on": null}),
    );
}

#[test]
fn a_recipe_can_be_amended_into_spells() {
    let mut table = with_a_sword_on_the_bench();
    table.warns(
        r#"{"do": "amend", "entry": "sword", "set": {"spells": ["craft leather", "+2 Skill"]}}"#,
        "level 10",
    );
    table.shows("commission Sword", "", json!({"weeks": 16, "level": 10, "cost_mites": 160 * 216}));
    table
        .refuses(r#"{"do": "amend", "entry": "sword", "set": {"spells": ["Craft Cheese"]}}"#, "Craft Cheese");
}
