//! House rules: what they move, when they hold, what they add, and their file.

use serde_json::{Value, json};

use crate::support::{Table, program};

const HALE_IS_HURT: &str = r#"{"do": "add-character", "name": "Hale", "speed": 30}
    {"do": "injure", "who": "Hale", "name": "Broken rib", "severity": "serious"}"#;

fn set(key: &str, value: Value) -> String {
    json!({ "do": "set-rule", "key": key, "value": value }).to_string()
}

fn set_from(at: &str, key: &str, value: Value) -> String {
    json!({ "do": "set-rule", "key": key, "value": value, "at": at }).to_string()
}

fn house() -> Table {
    Table::with(&["--rules", "house", "--start", "812-01-01 08:00", "--seed", "1"])
}

impl Table {
    fn import_rules(&mut self, text: impl AsRef<[u8]>, options: &[&str]) -> Result<Value, String> {
        let path = self.folder.path().join("ours.toml");
        std::fs::write(&path, text).unwrap();
        let run = program("import", &self.file, &[&["rules", path.to_str().unwrap()], options].concat(), b"");
        std::fs::remove_file(path).unwrap();
        self.reopen();
        serde_json::from_slice(&run.stdout).map_err(|_| String::from_utf8(run.stderr).unwrap())
    }

    fn export_rules(&self) -> String {
        let path = self.folder.path().join("out.toml");
        assert!(
            program("export", &self.file, &["rules", "--to", path.to_str().unwrap()], b"").status.success()
        );
        std::fs::read_to_string(path).unwrap()
    }

    #[track_caller]
    fn moves(&mut self, script: &str, expected: &str) {
        let moves = self.run(script)["result"]["moves"].clone();
        assert!(moves.as_array().unwrap().contains(&json!(expected)), "{expected:?} is not among {moves}");
    }

    #[track_caller]
    fn is_sound(&self) {
        let checked = program("check", &self.file, &[], b"");
        assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));
    }
}

fn in_the_manual(language: &str) -> &'static str {
    let (_, from) =
        include_str!("../../docs/house-rules.md").split_once(&format!("```{language}\n")).unwrap();
    from.split_once("```").unwrap().0
}

#[test]
fn the_manuals_example_plays_another_game() {
    let mut table = Table::new();
    table.import_rules(in_the_manual("toml"), &[]).unwrap();
    table.run(in_the_manual("json"));
    let log = [24, 24, 24, 24, 24, 12, 12, 18, 18].map(|miles| json!({ "miles": miles }));
    table.shows("journey North", "", json!({ "days": 9, "arrives_on": "812-01-09", "log": log }));
    table.shows(
        "character Wren",
        "812-01-10",
        json!({ "levels_ready": 2, "purse_mites": 1550, "fatigue": 0 }),
    );
    assert!(table.show("entries", "").to_string().contains("15gp 5sp"));
    let entries = table.show("entries", "");
    let payment = entries.as_array().unwrap().iter().find(|entry| entry["do"] == "pay").unwrap();
    table.run(&json!({ "do": "amend", "entry": payment["entry"], "set": { "note": "wages" } }).to_string());
    table.shows("character Wren", "", json!({ "purse_mites": 1550 }));
    table.is_sound();
}

#[test]
fn a_change_says_what_it_moves_and_so_does_its_undoing() {
    let mut table = Table::new();
    table.run(HALE_IS_HURT);
    table.moves(&set("healing.time.serious", json!("17d")), "Hale heals 3 days later: Broken rib");
    table.moves(r#"{"do": "undo"}"#, "Hale heals 3 days sooner: Broken rib");
    // 54 miles at 27 a day, and then at 18.
    table.run(r#"{"do": "travel", "name": "Home", "who": ["Hale"], "legs": [{"miles": 54, "terrain": "open", "way": "road"}]}"#);
    table.moves(&set("travel.road", json!(60)), "Home ends 1 day later");
    table.run(
        r#"{"do": "add-character", "name": "Wyn", "level": 5, "xp": 1000}
        {"do": "commission", "name": "Staff", "maker": "Wyn", "spells": ["Craft Wood"]}"#,
    );
    table.moves(&set("crafting.days-a-week", json!(5)), "Staff is ready 2 days sooner");
    table.moves(&set("crafting.weekly-wage", json!(432)), "Staff costs 2C, not 1C");
    table.moves(
        &set("experience.levels", json!([10, 20, 30, 40, 50, 60, 1001])),
        "Wyn’s levels waiting: 1, not 0",
    );
    table.moves(&set("races.human.saves.fear", json!(15)), "Hale’s fear save: 16, not 12");
    assert_eq!(table.run(&set("travel.saddle-weighs", json!(20)))["result"]["moves"], json!([]));
}

#[test]
fn a_dated_rule_leaves_the_past_and_a_later_one_for_the_whole_campaign_overrides_it() {
    let mut table = Table::new();
    table.run(HALE_IS_HURT);
    // Four days done, and the other ten at double pace.
    table.run(&set_from("812-01-05 08:00", "healing.pace.treated", json!(200)));
    table.shows("character Hale", "", json!({ "injuries": [{ "heals_at": "812-01-10 08:00" }] }));
    assert_eq!(table.show("rules", "812-01-04"), json!({}));
    table.run(&set_from("812-01-05 08:00", "healing.time.serious", json!("1d")));
    table.shows("character Hale", "", json!({ "injuries": [{ "heals_at": "812-01-10 08:00" }] }));
    table.run(&set("healing.pace", json!({ "treated": 100 })));
    table.shows("character Hale", "", json!({ "injuries": [{ "heals_at": "812-01-15 08:00" }] }));
    assert_eq!(table.show("rules", "812-01-06"), json!({ "healing.time.serious": "1d" }));
}

#[test]
fn a_journey_takes_a_new_rate_on_the_day_and_a_commission_keeps_its_terms() {
    let mut table = Table::new();
    table.run(r#"{"do": "add-character", "name": "Hale", "speed": 30}
        {"do": "add-character", "name": "Wyn"}
        {"do": "commission", "name": "Staff", "maker": "Wyn", "spells": ["Craft Wood"]}
        {"do": "travel", "name": "Home", "who": ["Hale"], "legs": [{"miles": 45, "terrain": "open", "way": "road"}]}"#);
    table.run(&set_from("812-01-02", "travel.road", json!(30)));
    table.run(&set_from("812-01-02", "crafting", json!({ "days-a-week": 1, "weekly-wage": 1 })));
    table.shows("journey Home", "", json!({ "log": [{ "miles": 27 }, { "miles": 9 }, { "miles": 9 }] }));
    table.shows("commission Staff", "", json!({ "ready_on": "812-01-08", "cost_mites": 216 }));
}

#[test]
fn a_day_of_rest_removes_as_much_fatigue_as_the_rule_says() {
    let mut table = Table::new();
    table.run(r#"{"do": "add-character", "name": "Hale", "speed": 10}
        {"do": "travel", "name": "Far", "who": ["Hale"], "rest": "press-on", "legs": [{"miles": 114, "terrain": "open"}]}"#);
    table.run(&set("travel.rest-removes", json!(2)));
    for (at, fatigue) in [("812-01-20", -3), ("812-01-21", -1), ("812-01-22", 0)] {
        table.shows("character Hale", at, json!({ "fatigue": fatigue }));
    }
}

#[test]
fn the_flower_leaves_a_recovery_only_by_house_rule() {
    for days in [0, 3] {
        let mut table = Table::new();
        table.run(&set("healing.raising-recovery-days", json!(days)));
        table.run(
            r#"{"do": "add-character", "name": "Hale", "max_hp": 10}
            {"do": "damage", "who": "Hale", "hp": 60}
            {"do": "advance", "by": "1h"}
            {"do": "heal", "who": "Hale", "hp": 60}
            {"do": "cure", "who": "Hale", "with": "Alethmile"}"#,
        );
        table.shows("character Hale", "", json!({ "condition": "conscious" }));
        assert_eq!(table.show("entries", "").to_string().contains("recovering from death"), days > 0);
    }
}

const ADDITIONS: &str = r#"
[races."Wood Elf"]
healing-percent = 200
grace-rounds = 4
hit-die = 6
max-hit-points = 90
saves = { arcane = 15, divine = 11, psionic = 11, poison = 9, disease = 9, fear = 11 }

[travel.terrain]
"salt flats" = 50

[crafting.materials]
glass = { spells = ["craft stone", "Craft Wood"] }
iron = { metal-bonus = "none" }

[illnesses."grave rot"]
kind = "disease"
penetration = 6
mild = { lasts = "1d", penalty = -3 }
moderate = { fatal = true }
severe = {}
extreme = {}

[monsters."Gloom Wolf"]
level = 4
hit_points = 90
speed = 70
attacks = [{ table = "bite", bonus = 14, size = "medium" }, { bonus = 2 }]
"#;

#[test]
fn additions_work_as_the_books_do_and_stay_while_they_are_used() {
    let mut table = Table::new();
    table.import_rules(ADDITIONS, &["--at", "812-06-01"]).unwrap();
    table.run(r#"{"do": "add-character", "name": "Ily", "race": "wood elf", "speed": 40}
        {"do": "injure", "who": "Ily", "name": "Cut", "severity": "light"}
        {"do": "expose", "who": "Ily", "to": "Grave Rot", "rolls": [15, 2, 2]}
        {"do": "travel", "name": "East", "who": ["Ily"], "legs": [{"miles": 30, "terrain": "Salt Flats"}]}
        {"do": "commission", "name": "Lens", "maker": "Ily", "design": {"kind": "skill-item", "material": "glass"}}"#);
    let sheet =
        json!({ "penalty": -3, "saves": { "arcane": 16 }, "injuries": [{ "heals_at": "812-01-05 08:00" }] });
    table.shows("character Ily", "", sheet);
    table.shows("journey East", "", json!({ "log": [{ "miles": 20 }, { "miles": 10 }] }));
    table.refuses(&set("races.wood elf", Value::Null), "Ily");
    table.refuses(r#"{"do": "remove", "entry": 1}"#, "wood elf");
    for used in ["travel.terrain.salt flats", "illnesses.grave rot", "crafting.materials.glass"] {
        table.refuses(&set(used, Value::Null), used.rsplit('.').next().unwrap());
    }
    table.run(&set("monsters.gloom wolf", Value::Null));
    assert!(table.show("rules", "").get("monsters.gloom wolf").is_none());
    table.is_sound();
}

#[test]
fn a_level_or_a_painted_terrain_cannot_be_taken_from_under_the_story() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Wyn", "level": 5}
        {"do": "set-rule", "key": "travel.terrain.ash", "value": 20}
        {"do": "paint", "hexes": ["0101"], "terrain": "ash"}"#,
    );
    table.refuses(&set("experience.levels", json!([0, 100])), "Wyn");
    table.refuses(&set("travel.terrain.ash", Value::Null), "hex 0101");
}

#[test]
fn an_exported_set_gives_another_campaign_the_same_rules_in_one_undo_step() {
    let mut ours = Table::new();
    for file in
        [ADDITIONS, in_the_manual("toml"), "day = { sunrise = 13, noon = 14 }\nhealing.time.light = '3d'"]
    {
        ours.import_rules(file, &[]).unwrap();
    }
    ours.run(&set("travel.terrain.the \"þorn\" #1/2", json!(10)));
    let text = ours.export_rules();
    assert!(
        text.contains("[healing.time]\n# Light wounds heal in (in the book: 2 days)\nlight = \"3d\""),
        "{text}"
    );
    let mut theirs = Table::new();
    assert_eq!(theirs.import_rules(&text, &["--preview"]).unwrap()["entry"], Value::Null);
    assert_eq!(theirs.show("rules", ""), json!({}));
    theirs.import_rules(&text, &[]).unwrap();
    assert_eq!(theirs.show("rules", ""), ours.show("rules", ""));
    assert_eq!(theirs.import_rules(&text, &[]).unwrap()["result"]["rules"], 0);
    theirs.run(r#"{"do": "undo"}"#);
    assert_eq!(theirs.show("rules", ""), json!({}));
}

#[test]
fn a_file_as_people_type_and_save_it_gives_the_same_rules() {
    let typed = "Month_Days = \"28\"\r\n\r\n[ Travel.Terrain ]  # ours\r\n\t\"Forêt\" = 35.0\r\n";
    let utf_16: Vec<u8> = format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [typed.into(), format!("\u{feff}{typed}").into(), utf_16] {
        let mut table = Table::new();
        table.import_rules(bytes, &[]).unwrap();
        assert_eq!(table.show("rules", ""), json!({ "month-days": 28, "travel.terrain.forêt": 35 }));
    }
}

#[test]
fn an_error_in_a_file_names_the_line_and_the_key() {
    let mut table = Table::new();
    for (text, named) in [
        ("month-days = 28\n[travel]\nroad = 0", "line 3: travel.road: must be from 1 to 1,000"),
        ("[travel]\n\n\nraod = 50", "line 4: travel.raod: no rule is called `raod`"),
        (
            "[healing.time]\nlight = 3",
            "line 2: healing.time.light: found integer `3`, expected text in quotes",
        ),
        ("[healing.time]\nlight = 3d", "line 2: `light = 3d` is not TOML"),
        ("\nmixed-terrain = “majority”", "quotation marks must be straight"),
        ("month-days = 28\nmonth_days = 29", "line 2: month-days: it is given twice"),
        ("month-days = 28.5", "line 1: month-days: found floating point `28.5`, expected a whole number"),
        ("\n[races.elf]\nhit-die = 6", "line 2: races.elf: missing field `healing-percent`"),
        (
            "[monsters.x]\nhit_points = 1\nattacks = [\n{},\n{ table = 'tentacle' }]",
            "line 5: monsters.x.attacks.2.table",
        ),
        ("\n\n[day]\nnoon = 2", "line 3: day: sunrise, noon"),
        ("\n[travel.terrain]\n'Mt. Doom' = 5", "line 3: travel.terrain.Mt. Doom: a name"),
        ("\n[house.levels]\nthen-every = 5", "line 2: house: these are figures of the house system"),
    ] {
        let refusal = table.import_rules(text, &[]).unwrap_err();
        assert!(
            refusal.contains(named) && refusal.contains("ours.toml"),
            "{refusal:?} does not mention {named:?}"
        );
    }
    assert!(table.import_rules(vec![b'#'; 2 << 20], &[]).unwrap_err().contains("the limit is 1 MiB"));
    assert_eq!(table.show("entries", ""), json!([]));
}

#[test]
fn a_house_campaign_borrows_subject_by_subject() {
    let mut table = house();
    let reply = table.import_rules("travel.road = 80\nhouse.levels.then-every = 100000", &[]).unwrap();
    assert_eq!(
        reply["warnings"],
        json!(["1 rule is for a part of the game that this campaign does not use"])
    );
    assert_eq!(
        table.import_rules("uses.travel = true\ntravel.trail = 70", &[]).unwrap()["warnings"],
        json!([])
    );
    table.refuses(&set("uses.sheets", json!(true)), "healing, travel and crafting");
}

#[test]
fn a_rule_that_is_given_a_date_later_holds_only_from_then() {
    let mut table = Table::new();
    table.run(HALE_IS_HURT);
    let rule = table.run(&set("healing.time.serious", json!("1d")))["entry"].clone();
    table.run(&json!({ "do": "amend", "entry": rule, "set": { "at": "812-01-02" } }).to_string());
    table.shows("character Hale", "", json!({ "injuries": [{ "heals_at": "812-01-15 08:00" }] }));
}
