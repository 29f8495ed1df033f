//! Files as people really have them.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Table, program};

fn import(table: &mut Table, kind: &str, path: &Path, options: &[&str]) -> Result<Value, String> {
    let output = program("import", &table.file, &[&[kind, path.to_str().unwrap()], options].concat(), b"");
    table.reopen();
    if output.status.success() {
        Ok(serde_json::from_slice(&output.stdout).unwrap())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

fn imported(kind: &str, file: &str, options: &[&str]) -> (Table, Result<Value, String>) {
    let mut table = Table::new();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/daybook/exchange/faults").join(file);
    let reply = import(&mut table, kind, &path, options);
    (table, reply)
}

fn all(table: &Table, topic: &str, key: &str) -> Vec<Value> {
    table.show(topic, "").as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn an_odd_word_or_cell_does_not_refuse_the_sheet() {
    for (file, options) in [
        ("foreign-race-class.csv", &[][..]),
        ("role-column.csv", &[]),
        ("no-headings.csv", &["--column", "A=name"]),
        ("same-name.csv", &[]),
    ] {
        let (table, reply) = imported("characters", file, options);
        assert!(reply.is_ok(), "{file}: {reply:?}");
        let text = fs::read_to_string(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/daybook/exchange/faults").join(file),
        )
        .unwrap();
        assert_eq!(
            all(&table, "characters", "name").len(),
            text.lines().count() - usize::from(options.is_empty()),
            "{file}"
        );
    }
    assert!(
        all(&imported("characters", "hp-with-dice.csv", &[]).0, "characters", "max_hp").contains(&json!(22))
    );
    assert!(
        all(&imported("characters", "same-name.csv", &[]).0, "characters", "name")
            .contains(&json!("Guard 2"))
    );
}

#[test]
fn a_cell_without_a_value_is_named() {
    for file in ["formula-no-value.xlsx", "error-cell.xlsx"] {
        let (table, reply) = imported("characters", file, &[]);
        assert!(reply.as_ref().is_err_and(|refusal| refusal.contains("cell")), "{file}: {reply:?}");
        assert_eq!(table.show("characters", ""), json!([]));
    }
}

#[test]
fn workbooks_and_league_logs_are_read() {
    for file in ["roster.ods", "wrong-sheet.xlsx", "hidden-sheet.xlsx"] {
        let (table, reply) = imported("characters", file, &[]);
        assert!(reply.is_ok() && !all(&table, "characters", "name").is_empty(), "{file}: {reply:?}");
    }
    let (table, _) = imported("characters", "league-log.csv", &[]);
    assert_eq!(all(&table, "sessions", "xp"), [json!({"Odda": 300}), json!({"Odda": 450})]);
}

#[test]
fn an_icon_outranks_a_colour_and_lines_for_one_hex_add_up() {
    let terrains = |file| {
        let map = imported("map", file, &[]).0.show("map", "");
        map["hexes"]
            .as_object()
            .unwrap()
            .values()
            .map(|tile| tile["terrain"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(terrains("white-is-snow.txt"), ["open", "open", "water", "forest"]);
    assert_eq!(terrains("library-words.txt")[..5], ["forest", "desert", "water", "hills", "mountain"]);
    assert!(terrains("tm-two-lines.txt").contains(&"mountain".to_owned()));
}

#[test]
fn what_is_hidden_in_a_calendar_stays_hidden() {
    for file in ["fc-hide-events.json", "sc-ownership.json"] {
        let (table, reply) = imported("calendar", file, &[]);
        assert!(all(&table, "entries", "secret").contains(&json!(true)), "{file}: {reply:?}");
    }
}

#[test]
fn a_vault_comes_in_once_and_goes_out_equal() {
    let mut table = Table::new();
    let (vault, out) = (table.folder.path().join("vault"), table.folder.path().join("out"));
    fs::create_dir_all(vault.join("NPCs")).unwrap();
    fs::write(vault.join("NPCs/Odo.md"), "---\naliases: [The miller]\n---\nLives at [[The Mill]].").unwrap();
    fs::write(vault.join("The Mill.md"), "Kept by [[The miller]].").unwrap();
    for _ in 0..2 {
        import(&mut table, "notes", &vault, &[]).unwrap();
    }
    assert_eq!(all(&table, "pages", "known"), [false, false]);
    table.shows("page Odo", "", json!({"kind": "person", "links": ["The Mill"], "backlinks": ["The Mill"]}));
    assert!(program("export", &table.file, &["vault", "--to", out.to_str().unwrap()], b"").status.success());
    let mut other = Table::new();
    import(&mut other, "notes", &out, &[]).unwrap();
    assert_eq!(other.show("pages", ""), table.show("pages", ""));
}

#[test]
fn a_block_that_a_note_leaves_open_swallows_nothing() {
    for (open, shown) in [("```\nriddle", "```\nriddle\n```"), ("~~~~", "~~~~\n~~~~"), ("<!-- x", "x")] {
        let mut table = Table::new();
        table.run(r#"{"do": "add-character", "name": "Ann"}"#);
        let notes = format!("Loot:\nsword\n\n{open}");
        table.run(
            &json!({"do": "log-session", "title": "One", "xp": {"Ann": 10}, "notes": notes}).to_string(),
        );
        let recap = table.export(&["recap", "One"], "recap.md");
        assert!(recap.contains(&format!("{shown}\n\n**Experience.**")), "{recap}");
        assert!(recap.contains("Loot:  \nsword") && !recap.contains("\n<!--"), "{recap}");
    }
}

#[test]
fn a_league_logs_gold_is_never_lost_or_counted_twice() {
    let log = include_str!("faults/league-log.csv");
    let purse = |log: String| {
        let mut table = Table::with(&["--rules", "5e"]);
        let path = table.beside("log.csv", log);
        import(&mut table, "characters", Path::new(&path), &[])?;
        Ok::<_, String>(table.show("character Odda", "")["purse_mites"].clone())
    };
    assert_eq!(purse(format!("{log}Total,,,,,,750,55.0,,,,,,,,,\n")), Ok(json!(5500)));
    assert_eq!(purse(log.replace(',', ";").replace(".0", ",0")), Ok(json!(5500)));
    assert!(purse(log.replace("20.0", "about 20")).unwrap_err().contains("row 5, gp_gained"));
}

#[test]
fn a_monthly_note_falls_in_a_month_whose_days_count_on_from_31() {
    let (table, _) = imported("calendar", "sc-monthly-offset.json", &[]);
    assert_eq!(table.show("agenda", "10-01-20")[0]["at"], "10-02-05 06:00");
}
