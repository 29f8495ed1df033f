//! Herbs and healing spells.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::illness::hale;

#[test]
fn a_spell_takes_its_mana_at_once_and_its_delay_to_work() {
    let mut table = hale();
    table.run(
        r#"{"do": "add-character", "name": "Mira", "class": "lifemaster", "level": 6, "abilities": {"wis": 16}}
           {"do": "injure", "who": "Hale", "name": "Leg", "severity": "serious", "penalty": -9, "parts": ["bone", "muscle", "nerve"]}"#,
    );
    table.refuses(
        r#"{"do": "cure", "who": "Hale", "with": "Set Bone (Light)", "by": "Mira"}"#,
        "mends bone up to Light",
    );
    table.run(
        r#"{"do": "cure", "label": "set", "who": "Hale", "with": "divine/bone-healing/6", "by": "Mira"}"#,
    );
    table.shows("character Mira", "", json!({"max_mana": 12, "mana": 6}));
    table.shows("character Hale", "812-01-02 07:59", json!({"penalty": -9}));
    table.shows(
        "character Hale",
        "812-01-02 08:00",
        json!({"penalty": -6, "injuries": [{"heals_at": "812-01-15 08:00"}]}),
    );

    table.run(r#"{"do": "amend", "entry": "set", "set": {"with": "Nightosa"}}"#);
    table.shows("character Mira", "", json!({"mana": 12, "purse_mites": -216}));
    table.run(r#"{"do": "remove", "entry": "set"}"#);
    table.shows("character Mira", "", json!({"purse_mites": 0}));
}

#[test]
fn a_lost_limb_outlasts_its_wound_until_it_is_regrown() {
    let mut table = hale();
    table.run(
        r#"{"do": "injure", "who": "Hale", "name": "Lost hand", "severity": "critical", "penalty": -5}"#,
    );
    table.shows(
        "character Hale",
        "820-01-01",
        json!({"injuries": [], "penalty": 0, "losses": ["Lost hand"]}),
    );
    table.run(r#"{"do": "cure", "at": "820-01-01", "who": "Hale", "with": "Groomsberry", "roll": 3}"#);
    table.shows("character Hale", "820-01-03", json!({"losses": ["Lost hand"]}));
    table.shows("character Hale", "820-01-04", json!({"losses": []}));
}

#[test]
fn a_spell_for_burns_has_a_budget() {
    let mut table = hale();
    for severity in ["serious", "light", "serious"] {
        table.run(&json!({"do": "injure", "who": "Hale", "name": "Burn", "severity": severity}).to_string());
    }
    table.run(r#"{"do": "cure", "who": "Hale", "with": "Heal Critical Burns/Frostbite"}"#);
    table.shows("character Hale", "", json!({"injuries": [{"severity": "serious"}]}));
}

#[test]
fn regeneration_runs_by_the_round_until_the_patient_is_whole() {
    let mut table = hale();
    table.run("{\"do\": \"damage\", \"who\": \"Hale\", \"hp\": 9}\n{\"do\": \"cure\", \"who\": \"Hale\", \"with\": \"Regeneration (2/rnd)\"}");
    table.shows("character Hale", "812-01-01 08:00:30", json!({"hp": 27}));
    table.shows("character Hale", "812-01-01 08:00:50", json!({"hp": 30, "statuses": []}));
}

/// What makes Hale a patient for a row of the table of remedies.
fn suitable_trouble(row: &BTreeMap<String, String>) -> Value {
    let part = match row["treats"].split(';').next().unwrap() {
        "" => "bone",
        "limb" => "lost arm",
        tissue => tissue,
    };
    let illness = if row["illnesses"] == "disease" { "plague" } else { "gastric poison" };
    match row["action"].as_str() {
        "restore" | "regenerate" => json!({"do": "damage", "hp": 20}),
        "unstun" => json!({"do": "add-status", "status": "stunned", "lasts": "1h"}),
        "wake" => json!({"do": "add-status", "status": "out", "lasts": "1h"}),
        "bandage" | "staunch" => json!({"do": "add-status", "status": "bleeding", "amount": 1}),
        "purge" | "halt" | "slow" => json!({"do": "expose", "to": illness, "rolls": [19]}),
        "preserve" | "hold-soul" => json!({"do": "damage", "hp": 99}),
        "raise" => json!({"do": "add-status", "status": "dying", "lasts": "0r", "at": "812-01-01 07:00"}),
        _ => json!({"do": "injure", "name": "Wound", "severity": "light", "penalty": -1, "parts": [part]}),
    }
}

#[test]
fn every_herb_and_spell_changes_a_suitable_patient_or_is_marked_for_the_gm() {
    let (mut table, mut by_hand, mut walked) = (hale(), BTreeSet::new(), 0);
    let later = ["812-01-01 08:01", "812-01-01 08:59:50", "812-01-02 08:00", "812-01-02 20:00"];
    let course = |table: &crate::support::Table| later.map(|at| table.show("character Hale", at));
    for row in
        csv::Reader::from_reader(&include_bytes!("../../assets/darkest/remedies.csv")[..]).deserialize()
    {
        let row: BTreeMap<String, String> = row.unwrap();
        walked += 1;
        let mut trouble = suitable_trouble(&row);
        trouble["who"] = json!("Hale");
        let roll = if row["action"] == "raise" { 19 } else { 1 };
        let injury = (row["action"] == "transfer").then_some("Wound");
        // The purse is someone else's, so that paying for a herb is no change in the patient.
        table.run(&format!(
            "{trouble}\n{}",
            json!({"do": "add-character", "name": format!("Giver {walked}")})
        ));
        let giver = row["id"].contains(|c: char| c.is_uppercase()).then(|| format!("Giver {walked}"));
        let before = course(&table);
        table.run(&json!({"do": "cure", "who": "Hale", "with": row["id"], "by": giver, "injury": injury, "roll": roll}).to_string());
        if course(&table) == before {
            by_hand.insert(row["action"].clone());
        }
        table.run(&"{\"do\": \"undo\"}\n".repeat(3));
    }
    assert_eq!(walked, 1 + 38 + 285);
    assert_eq!(by_hand, BTreeSet::from(["by-hand".to_owned()]));
}

#[test]
fn a_caster_cannot_take_over_their_own_wound() {
    let mut table = hale();
    table.run(r#"{"do": "injure", "who": "Hale", "name": "Cut", "severity": "light"}"#);
    let cure =
        r#"{"do": "cure", "who": "Hale", "by": "Hale", "with": "Lay On Hands (1st level)", "injury": "Cut"}"#;
    table.refuses(cure, "the caster’s own");
}
