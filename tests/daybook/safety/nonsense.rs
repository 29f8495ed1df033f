//! Seeded runs of commands and calendar files that are nearly right.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{assert_sound, seeds, told};
use crate::exchange::{fantasy_calendar, simple_calendar};
use crate::support::{Table, program};

/// Commands that fit the sample campaign, beyond those that made it.
const COMMANDS: &str = include_str!("commands.jsonl");
const COMMANDS_PER_SEED: usize = 100;

/// Alters one part of `value`: to an extreme, to what `others` have in such a place, or to nothing.
fn garble(value: &mut Value, key: &str, others: &[(String, Value)], dice: &mut ChaCha8Rng) {
    match value {
        Value::Object(fields) if !fields.is_empty() && (key.is_empty() || dice.random_ratio(9, 10)) => {
            let key = fields.keys().filter(|key| *key != "do").choose(dice).cloned().unwrap_or_default();
            match fields.get_mut(&key) {
                Some(field) if dice.random_ratio(9, 10) => garble(field, &key, others, dice),
                _ => drop(fields.shift_remove(&key)),
            }
        }
        Value::Array(items) if !items.is_empty() && dice.random_ratio(9, 10) => {
            let index = dice.random_range(0..items.len());
            match dice.random_range(0..5) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                _ => garble(&mut items[index], key, others, dice),
            }
        }
        Value::Number(_) if dice.random_ratio(9, 10) => {
            let numbers = json!([
                0,
                1,
                2,
                -1,
                -6,
                7,
                20,
                50,
                100,
                -100,
                1000,
                -1000,
                100_000,
                1_000_000,
                10_000_000,
                0.001,
                1e300,
                i32::MAX,
                i64::MAX,
                i64::MIN
            ]);
            *value = numbers.as_array().unwrap().choose(dice).unwrap().clone();
        }
        Value::Bool(truth) => *truth = !*truth,
        _ if dice.random_ratio(3, 4) => {
            let peers = others.iter().filter(|(other, _)| other == key);
            *value = peers.choose(dice).map(|(_, peer)| peer.clone()).unwrap_or_default();
        }
        _ => {
            let oddments = json!([
                null,
                "",
                " ",
                "#1",
                "#9",
                "0",
                "0s",
                "400000d",
                "99999-12-30",
                "-99999-01-01",
                "1000000000000m",
                "'); DROP TABLE entry; --",
                "İß🎲\u{0}",
                [],
                {},
                1
            ]);
            *value = oddments.as_array().unwrap().choose(dice).unwrap().clone();
        }
    }
}

/// Every field at any depth, with its key.
fn fields_of(value: &Value) -> Vec<(String, Value)> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| fields_of(field).into_iter().chain([(key.clone(), field.clone())]))
            .collect(),
        Value::Array(items) => items.iter().flat_map(fields_of).collect(),
        _ => Vec::new(),
    }
}

/// The rules' own figures, as the keys and values of house rules.
fn house_rules(prefix: &str, rules: &Value) -> Vec<Value> {
    let of_field = |(key, value): (&String, &Value)| match value {
        Value::Object(_) => house_rules(&format!("{prefix}{key}."), value),
        _ => vec![json!({"do": "set-rule", "key": format!("{prefix}{key}"), "value": value})],
    };
    rules.as_object().unwrap().iter().flat_map(of_field).collect()
}

/// An entry as the command that would make it again, with every field written out.
fn as_command(entry: &Value) -> Value {
    let mut command = entry["fields"].clone();
    (command["do"], command["at"]) = (entry["do"].clone(), entry["at"].clone());
    command
}

#[test]
fn random_commands_end_with_a_sound_file_that_reopens_the_same() {
    let examples: Vec<Value> = COMMANDS.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let rules = house_rules("", &toml::from_str(include_str!("../../../assets/darkest/rules.toml")).unwrap());
    for seed in seeds(0..2) {
        let (mut dice, mut table) =
            (ChaCha8Rng::seed_from_u64(seed), Table::with(&["--sample", "--seed", "1"]));
        let mut entries = table.show("entries", "").as_array().unwrap().clone();
        let others = fields_of(&json!([examples, entries]));
        let mut applied = 0;
        for step in 1..=COMMANDS_PER_SEED {
            let entry = entries.choose(&mut dice).unwrap();
            let mut command = match dice.random_range(0..20) {
                0 => json!({"do": "remove", "entry": entry["entry"]}),
                1..5 => json!({"do": "amend", "entry": entry["entry"], "set": entry["fields"]}),
                5..7 => as_command(entry),
                7..9 => rules.choose(&mut dice).unwrap().clone(),
                _ => examples.choose(&mut dice).unwrap().clone(),
            };
            let part = ["set", "value"].into_iter().find(|&part| command.get(part).is_some());
            for _ in 0..dice.random_range(usize::from(part.is_some())..3) {
                match part {
                    Some(part) => garble(&mut command[part], "", &others, &mut dice),
                    None => garble(&mut command, "", &others, &mut dice),
                }
            }
            if command.get("at").is_none() && dice.random_ratio(1, 4) {
                command["at"] = entry["at"].clone();
            }
            println!("seed {seed}: {command}");
            applied += usize::from(table.daybook.apply_script(&command.to_string()).is_ok());
            if step % 20 == 0 {
                entries = table.everything().pop().unwrap().as_array().unwrap().clone();
                table.show("warnings", "");
            }
        }
        assert!(applied > COMMANDS_PER_SEED / 10, "seed {seed}: only {applied} were accepted");
        let before = table.everything();
        table.reopen();
        assert!(table.everything() == before, "seed {seed}: it reopens changed");
        assert_sound(&table.file);
    }
}

#[test]
fn a_garbled_export_of_a_campaign_is_refused_or_can_be_played() {
    let table = Table::with(&["--sample", "--seed", "1"]);
    let whole: Value = serde_json::from_str(&table.export(&["campaign"], "all.json")).unwrap();
    let others = fields_of(&whole);
    for seed in seeds(0..12) {
        println!("seed {seed}");
        let (mut dice, mut file) = (ChaCha8Rng::seed_from_u64(seed), whole.clone());
        // Left to chance, the entries would have one turn in nine.
        let part = if dice.random() { &mut file["entries"] } else { &mut file };
        garble(part, "", &others, &mut dice);
        let copy = table.file.with_file_name(format!("{seed}.daybook"));
        let output = program("new", &copy, &["--from", &table.beside("all.json", file.to_string())], b"");
        assert_eq!(output.status.code(), Some(if copy.exists() { 0 } else { 1 }), "{}", told(&output));
        if copy.exists() {
            let played = program("apply", &copy, &[], br#"{"do": "advance", "by": "3w"}"#);
            assert!(matches!(played.status.code(), Some(0 | 1)), "{}", told(&played));
            assert_sound(&copy);
        }
    }
}

#[test]
fn garbled_calendar_files_are_read_or_refused() {
    let (table, files) = (Table::new(), [fantasy_calendar(), json!({"calendars": [simple_calendar()]})]);
    let others = fields_of(&json!(files));
    for seed in seeds(0..16) {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut file = files.choose(&mut dice).unwrap().clone();
        for _ in 0..dice.random_range(1..4) {
            garble(&mut file, "", &others, &mut dice);
        }
        let output = program(
            "import",
            &table.file,
            &["calendar", &table.beside("calendar.json", file.to_string())],
            b"",
        );
        assert!(matches!(output.status.code(), Some(0 | 1)), "seed {seed}: {file}\n{}", told(&output));
    }
    assert_sound(&table.file);
}

#[test]
fn garbled_files_of_other_tools_are_read_or_refused() {
    let calendarium = serde_json::from_str(include_str!("../exchange/faults/calendarium.json")).unwrap();
    let files: [Value; 4] = [
        calendarium,
        json!({"year_len": 20, "n_months": 2, "months": ["Ash", "Elm"], "month_len": {"Ash": 10, "Elm": 10}, "week_len": 2,
            "weekdays": ["Up", "Down"], "n_moons": 1, "moons": ["Eye"], "lunar_cyc": {"Eye": 7}, "lunar_shf": {"Eye": 2},
            "year": 5, "first_day": 1, "notes": {"5-1-2": "Fair"}}),
        json!({"name": "Weather", "formula": "1d4", "results": [{"range": [1, 3], "weight": 3, "text": "<p>Rain [[/r 1d4]]</p>"},
            {"range": [4, 4], "weight": 1, "text": "Sun"}]}),
        json!({"name": "Wren", "type": "character", "items": [{"type": "class", "name": "Wizard", "system": {"levels": 3}},
            {"type": "weapon", "name": "Dagger", "system": {"quantity": 2, "weight": 1}}],
            "system": {"abilities": {"con": {"value": 14}}, "currency": {"gp": 5}, "details": {"xp": {"value": 900}},
                "attributes": {"hp": {"value": 9, "max": 20}, "ac": {"flat": 12}}}}),
    ];
    let texts = [
        include_str!("../exchange/faults/league-log.csv"),
        "---\naliases: [Mill, \"Old mill\"]\ntags:\n  - place\nfc-date: 812-01-04\n---\n# Mill\n[[Ford#Toll|the ford]] %%hush%%\n> [!secret]\n> x\n![[a.png]]",
        r#"<?xml version="1.1"?><map hexOrientation="COLUMNS"><terrainmap>Classic/Flat Farmland	1</terrainmap><tiles tilesWide="1" tilesHigh="2"><tilerow>
1	0	0	0	0	Z
1	0	0	1	0	Z
</tilerow></tiles><labels><label><location x="150" y="150"/>Ash</label></labels></map>"#,
    ];
    let (table, others) = (Table::with(&["--rules", "5e"]), fields_of(&json!(files)));
    for seed in seeds(0..16) {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut file = files.choose(&mut dice).unwrap().clone();
        for _ in 0..dice.random_range(1..4) {
            garble(&mut file, "", &others, &mut dice);
        }
        let kind = dice.random_range(0..texts.len());
        let mut text: Vec<_> = texts[kind].chars().collect();
        let (cut, piece) =
            (dice.random_range(0..text.len() - 3), ["", "-1", "99999999999999999999", "\n", "[[", "é"]);
        text.splice(cut..cut + dice.random_range(0..4), piece.choose(&mut dice).unwrap().chars());
        for (name, contents) in [
            ("file.json", file.to_string()),
            (["log.csv", "note.md", "map.wxx"][kind], String::from_iter(text)),
        ] {
            let output = program("import", &table.file, &["any", &table.beside(name, &contents)], b"");
            assert!(
                matches!(output.status.code(), Some(0 | 1)),
                "seed {seed}: {contents}\n{}",
                told(&output)
            );
        }
    }
    assert_sound(&table.file);
}
