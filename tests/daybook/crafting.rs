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

#[test]
fn an_absent_assistant_stops_the_work() {
    let mut table = with_a_sword_on_the_bench();
    table.run(
        r#"{"do": "amend", "entry": "sword", "set": {"assistant": "Pim"}}
        {"do": "travel", "name": "Errand", "who": ["Pim"], "legs": [{"miles": 48, "terrain": "open"}], "at": "812-01-10"}"#,
    );
    table.shows("commission Sword", "812-01-11", json!({"status": "paused", "ready_on": "812-02-08"}));
}

#[test]
fn a_deposit_a_trade_in_and_the_makers_level_change_what_is_paid_and_when() {
    let mut table = with_a_sword_on_the_bench();
    // 20 crowns: 7 by the bow, 3 now and 10 on delivery.
    table.run(
        r#"{"do": "remove", "entry": "sword"}
        {"do": "add-item", "who": "Pim", "name": "Bow, Long"}
        {"do": "commission", "name": "Axe", "maker": "Odd", "client": "Pim", "design": {"material": "iron"}, "deposit": "3C", "trade_in": "bow, long"}"#,
    );
    table.reopen();
    table.shows(
        "characters",
        "",
        json!([{"belongings": [{"name": "Bow, Long"}]}, {"purse_mites": 21 * 216, "belongings": []}]),
    );
    table.shows(
        "character Pim",
        "812-02-06",
        json!({"purse_mites": 11 * 216, "belongings": [{"name": "Axe"}]}),
    );
    table.run(r#"{"do": "set-rule", "key": "crafting.price-by", "value": "maker"}"#);
    table.shows("commission Axe", "", json!({"cost_mites": 5 * 8 * 216}));
}

#[test]
fn no_item_costs_less_than_its_mundane_self() {
    let mut table = with_a_sword_on_the_bench();
    table.run(r#"{"do": "amend", "entry": "sword", "set": {"design": {"kind": "armour", "material": "iron"}, "base": "joust barding"}}"#);
    table.shows("commission Sword", "", json!({"weeks": 6, "cost_mites": 70 * 216}));
}

#[test]
fn enchantments_act_on_the_sheet_once_they_are_delivered_or_worn() {
    let mut table = with_a_sword_on_the_bench();
    table.run(
        r#"{"do": "amend", "entry": "sword", "set": {"base": "Sword, Broad"}}
        {"do": "add-item", "who": "Pim", "name": "Cloak", "recipe": "skill-bonus-items/skill-plus-1-cloth", "effect": "stealth", "worn": true}
        {"do": "add-item", "who": "Pim", "name": "Boots", "recipe": "skill-bonus-items/skill-plus-2-leather", "effect": "stealth", "worn": true}"#,
    );
    table.shows(
        "character Pim",
        "812-02-06",
        json!({"attacks": {"Sword": -5 + 1}, "skills": {"Stealth": -5 + 2, "Spot": -5}}),
    );
}

#[test]
fn daily_uses_return_at_sunrise_and_a_potion_is_gone() {
    let mut table = with_a_sword_on_the_bench();
    table.run(
        r#"{"do": "add-item", "who": "Pim", "name": "Charm", "recipe": "daily-use-items/arcane-spell-1st-level-1xday"}
        {"do": "add-item", "who": "Pim", "name": "Draught", "recipe": "potions-liquid/arcane-spell-1st-level"}
        {"do": "use-item", "who": "Pim", "item": "charm"}
        {"do": "use-item", "who": "Pim", "item": "draught"}"#,
    );
    table.shows("character Pim", "812-01-02 05:00", json!({"belongings": [{"charges": 0}]}));
    table.shows("character Pim", "812-01-02", json!({"belongings": [{"charges": 1}]}));
    table.warns(r#"{"do": "use-item", "who": "Pim", "item": "charm"}"#, "no use left");
}

#[test]
fn a_maker_short_of_mana_is_told_what_would_help_and_spends_it_on_work_days() {
    let mut table = with_a_sword_on_the_bench();
    table.warns(
        r#"{"do": "amend", "entry": 1, "set": {"level": 4, "abilities": {"int": 13}}}"#,
        "4 mana a day, where 5 is needed. It would take one more level",
    );
    table.run(r#"{"do": "amend", "entry": 1, "set": {"level": 8}}"#);
    table.shows("character Odd", "812-01-06 12:00", json!({"mana": 3}));
    table.shows("character Odd", "812-01-07 12:00", json!({"mana": 8}));
}

#[test]
fn a_golem_joins_the_roster_on_delivery() {
    let mut table = with_a_sword_on_the_bench();
    table.run(r#"{"do": "commission", "label": "golem", "name": "Adam", "maker": "Pim", "design": {"kind": "construct", "material": "flesh golem"}}"#);
    table.shows("characters", "812-02-19", json!([{"name": "Odd"}, {"name": "Pim"}]));
    table.shows("characters", "812-02-20", json!([{"name": "Adam", "max_hp": 100}, {}, {}]));
    table.run(r#"{"do": "remove", "entry": "golem"}"#);
    table.shows("characters", "812-02-20", json!([{}, {}]));
}

#[test]
fn a_project_waits_for_its_workers_unless_it_may_not_be_interrupted() {
    let mut table = with_a_sword_on_the_bench();
    table.run(
        r#"{"do": "project", "label": "inn", "name": "Inn", "who": ["Pim"], "days": 10, "cost": "1C"}
        {"do": "travel", "name": "Away", "who": ["Pim"], "legs": [{"miles": 240, "terrain": "open"}], "rest": "press-on", "at": "812-01-05"}"#,
    );
    table.shows("projects", "", json!([{"ready_on": "812-01-21"}]));
    table.warns(
        r#"{"do": "amend", "entry": "inn", "set": {"interruptible": false}}"#,
        "ruined on 5 Deepwinter",
    );
    table.warns(
        r#"{"do": "project", "name": "Book", "who": ["Odd"], "at": "812-01-02"}"#,
        "also busy with Sword",
    );
}

#[test]
fn a_queue_is_reordered_from_a_date() {
    let mut table = with_a_sword_on_the_bench();
    table.run(
        r#"{"do": "commission", "name": "Nail", "maker": "Odd", "spells": ["Craft Iron"]}
        {"do": "move-work", "commission": "Nail", "before": "Sword", "at": "812-01-10"}"#,
    );
    table.shows("commissions", "812-01-12", json!([{"status": "paused", "ready_on": "812-02-13"}, {"status": "in-work", "ready_on": "812-01-17"}]));
}

#[test]
fn an_order_that_its_maker_could_never_begin_warns() {
    let mut table = Table::new();
    let order = |maker| {
        json!({"do": "commission", "name": maker, "maker": maker, "spells": ["Craft Wood"]}).to_string()
    };
    table.run(
        r#"{"do": "add-character", "name": "Gorm", "class": "warrior"}
        {"do": "add-character", "name": "Late", "class": "artificer"}
        {"do": "damage", "who": "Late", "hp": 500}"#,
    );
    table.warns(&order("Gorm"), "Craft Wood is for the Artificer class");
    table.warns(&order("Late"), "Late is dead then");
    table.warns(r#"{"do": "resume-work", "commission": "Gorm"}"#, "No entry has paused Gorm");
}
