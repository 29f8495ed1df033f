//! Fifth edition. The figures are those of the SRD 5.2.1.

use serde_json::json;

use crate::support::Table;

fn party() -> Table {
    let mut table = Table::with(&["--rules", "5e", "--start", "1491-01-01 08:00", "--seed", "1"]);
    table.run(r#"{"do": "add-character", "name": "Wren", "race": "Elf", "class": "Wizard", "level": 3, "max_hp": 20, "abilities": {"con": 14}}
        {"do": "add-character", "name": "Tor", "race": "Tortle", "class": "Fighter", "level": 5, "abilities": {"str": 16, "con": 12}}"#);
    table
}

#[test]
fn class_and_level_give_hit_points_proficiency_and_slots() {
    let table = party();
    table.shows(
        "character Tor",
        "",
        json!({"max_hp": 11 + 4 * 7, "proficiency": 3, "xp": 6500, "counters": {}}),
    );
    table.shows("character Wren", "", json!({"counters": {"Slots 1": {"max": 4}, "Slots 2": {"max": 2}}}));
}

#[test]
fn a_night_restores_everything_unless_it_is_broken() {
    let mut table = party();
    table.run(
        r#"{"do": "damage", "who": "Wren", "hp": 15}
        {"do": "spend", "who": "Wren", "counter": "slots 2"}
        {"do": "rest", "who": ["Wren"], "kind": "short", "hit_dice": {"Wren": [3]}}
        {"do": "break-sleep", "who": ["Wren"], "at": "1491-01-01 23:00"}"#,
    );
    let tired = json!({"hp": 5 + 3 + 2, "hit_dice_left": 2, "counters": {"Slots 2": {"left": 1}}});
    table.shows("character Wren", "1491-01-02 08:00", tired);
    table.shows(
        "character Wren",
        "1491-01-03 08:00",
        json!({"hp": 20, "hit_dice_left": 3, "counters": {"Slots 2": {"left": 2}}}),
    );
}

#[test]
fn three_failed_saves_or_massive_damage_kill() {
    let mut table = party();
    table.run(
        r#"{"do": "temporary-hp", "who": "Wren", "hp": 5}
        {"do": "damage", "who": "Wren", "hp": 44}
        {"do": "death-save", "who": "Wren", "roll": 1}"#,
    );
    table.shows(
        "character Wren",
        "",
        json!({"hp": 0, "condition": "unconscious", "death_saves": {"failures": 2}}),
    );
    table.run(
        r#"{"do": "death-save", "who": "Wren", "roll": 9}
        {"do": "damage", "who": "Tor", "hp": 78}"#,
    );
    table.shows("characters", "", json!([{"condition": "dead"}, {"condition": "dead"}]));
    table.run(r#"{"do": "revive", "who": "Tor"}"#);
    table.shows("character Tor", "", json!({"hp": 1, "condition": "conscious"}));
}

#[test]
fn exhaustion_from_one_day_slows_the_next() {
    let mut table = party();
    // Twelve hours make 24 + 4 × 3 miles. Four failures leave three levels by morning, and a speed of 15.
    table.run(r#"{"do": "travel", "name": "On", "who": ["Tor"], "hours": 12, "saves": {"Tor": [1, 1, 1, 1, 20, 20, 20, 20]}, "legs": [{"miles": 62, "terrain": "grassland"}]}"#);
    table.shows("journey On", "", json!({"log": [{"miles": 36}, {"miles": 18 + 4 * 2}]}));
}

#[test]
fn making_things_takes_the_books_days_and_gold() {
    let mut table = party();
    for (order, days, gold) in [
        (json!({"item": "Bag of Holding"}), 10, 200),
        (json!({"rarity": "rare", "consumable": true}), 25, 1000),
        (json!({"scroll": 3}), 5, 150),
        (json!({"item": "Potion of Healing"}), 1, 25),
    ] {
        let mut command = order.clone();
        (command["do"], command["maker"]) = ("commission".into(), "Wren".into());
        let result = table.run(&command.to_string())["result"].clone();
        assert_eq!((&result["days"], &result["cost_mites"]), (&json!(days), &json!(gold * 100)), "{order}");
    }
    table.shows("character Wren", "", json!({"purse_mites": -137_500}));
}

#[test]
fn an_attack_is_rolled_against_armour_class() {
    let mut table = party();
    table.run(r#"{"do": "add-item", "who": "Tor", "name": "Longsword"}
        {"do": "add-encounter", "name": "Bridge", "who": ["Wren", "Tor"], "monsters": [{"monster": "ogre", "count": 1}]}
        {"do": "next-round", "encounter": "Bridge"}"#);
    // +3 for Strength and +3 for proficiency, against 11.
    let mut attack = |roll| {
        table.run(
            &json!({"do": "roll-attack", "attacker": "Tor", "target": "Ogre", "roll": roll, "damage": 8})
                .to_string(),
        )["result"]
            .clone()
    };
    assert_eq!(attack(4)["outcome"], "miss");
    assert_eq!(attack(5)["hp"], 68 - 8);
    // Levels 3 and 5 have a low budget of 150 + 500.
    table.shows("encounter Bridge", "", json!({"xp": 450, "difficulty": "low"}));
}
