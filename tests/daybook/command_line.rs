use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::json;

use crate::support::{Table, program};

#[track_caller]
fn refused(verb: &str, file: &Path, arguments: &[&str], cause: &str) {
    let before = fs::read(file).ok();
    let output = program(verb, file, arguments, b"");
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(cause), "{message:?} does not mention {cause:?}");
    assert_eq!(fs::read(file).ok(), before);
}

#[test]
fn new_never_overwrites_and_leaves_nothing_when_refused() {
    let table = Table::new();
    refused("new", &table.file, &[], "already exists");
    refused("new", &table.folder.path().join("other"), &["--start", "812-02-31"], "31");
}

#[test]
fn a_file_that_is_no_campaign_is_named_and_left_alone() {
    let table = Table::new();
    let path = |name| table.folder.path().join(name);
    fs::write(path("letter"), "Dear Sir, ".repeat(100)).unwrap();
    fs::write(path("empty"), "").unwrap();
    Connection::open(path("database")).unwrap().execute_batch("CREATE TABLE other (x)").unwrap();
    fs::write(path("half"), &fs::read(&table.file).unwrap()[..20_000]).unwrap();
    for (name, cause) in [
        ("letter", "not a Dungeon"),
        ("empty", "not a Dungeon"),
        ("database", "not a Dungeon"),
        ("half", "damaged"),
        ("missing", "missing"),
    ] {
        refused("show", &path(name), &["date"], cause);
        refused("apply", &path(name), &[], cause);
        refused("check", &path(name), &[], cause);
    }
}

#[test]
fn a_newer_format_is_refused_untouched() {
    let table = Table::new();
    Connection::open(&table.file).unwrap().pragma_update(None, "user_version", 999).unwrap();
    refused("apply", &table.file, &[], "newer");
}

#[test]
fn the_sample_is_sound_until_a_row_is_lost() {
    let table = Table::with(&["--sample"]);
    assert!(program("check", &table.file, &[], b"").status.success());
    Connection::open(&table.file)
        .unwrap()
        .execute_batch("PRAGMA foreign_keys = OFF; DELETE FROM injury")
        .unwrap();
    refused("check", &table.file, &[], "damaged");
}

#[test]
fn a_script_saved_on_windows_applies_and_an_open_campaign_builds_on_it() {
    let mut table = Table::new();
    let output = program(
        "apply",
        &table.file,
        &[],
        "\u{feff}{\"do\": \"add-character\", \"name\": \"Zoë\"}\r\n\r\n".as_bytes(),
    );
    assert_eq!(String::from_utf8_lossy(&output.stdout), "{\"entry\":1,\"warnings\":[],\"result\":{}}\n");
    table.run(r#"{"do": "damage", "who": "ZOË", "hp": 3}"#);
    table.shows("characters", "", json!([{"name": "Zoë", "hp": 7}]));
}

#[test]
fn a_script_as_other_programs_write_it_applies_or_is_refused_in_plain_words() {
    let mut table = Table::new();
    table.run(r#"{"do": "add-character", "name": "Ada", "level": 5.0, "abilities": {"con": 1.6e1}}"#);
    table.shows("character Ada", "", json!({"level": 5, "abilities": {"con": 16}}));
    for (script, cause) in [
        (
            r#"{"do": "damage", "who": "Ada", "hp": 2.5}"#,
            "hp: found floating point `2.5`, expected a whole number",
        ),
        (r#"{"do": "add-character", "name": null}"#, "name: found null, expected text in quotes"),
        ("\n{\"do\": \"undo\",}", "line 2: each line must be one JSON object: trailing comma at column 15"),
        (r#"[{"do": "undo"}]"#, "each line must be one JSON object"),
    ] {
        table.refuses(script, cause);
    }
}
