//! Two campaigns as format 1 stored them, which every later version must open whole. The files
//! here are never made again: each `.jsonl` tells what was done in one, and each `.entries.json`
//! is what `show entries` gave for it then.

mod released;
pub mod upgrade;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use serde_json::{Value, json};

use crate::support::{Table, program};

const GAMES: [&str; 2] = ["darkest", "house"];

fn fixture(game: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/daybook/format_1").join(game).with_extension(extension)
}

fn opened(game: &str) -> Table {
    let mut table = Table::new();
    table.file = table.folder.path().join("old.daybook");
    std::fs::copy(fixture(game, "daybook"), &table.file).unwrap();
    table.reopen();
    table
}

#[test]
fn between_them_they_are_format_1_and_use_every_table() {
    let unused = GAMES.map(|game| {
        let db =
            Connection::open_with_flags(fixture(game, "daybook"), OpenFlags::SQLITE_OPEN_READ_ONLY).unwrap();
        assert_eq!(db.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
        let mut names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
        let names = names.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
        let is_empty = |name: &String| {
            db.query_row(&format!("SELECT count(*) = 0 FROM {name}"), [], |row| row.get(0)).unwrap()
        };
        names.filter(is_empty).collect::<BTreeSet<_>>()
    });
    assert_eq!(&unused[0] & &unused[1], BTreeSet::new());
}

#[test]
fn every_entry_is_there_and_every_step_can_be_undone_and_redone() {
    for game in GAMES {
        let read = |extension| std::fs::read_to_string(fixture(game, extension)).unwrap();
        let (mut table, entries) =
            (opened(game), serde_json::from_str::<Value>(&read("entries.json")).unwrap());
        assert!(program("check", &table.file, &[], b"").status.success());
        table.shows("entries", "", entries.clone());

        let steps = read("jsonl").lines().count();
        table.run(&"{\"do\": \"undo\"}\n".repeat(steps));
        table.shows("entries", "", json!([]));
        table.run(&"{\"do\": \"redo\"}\n".repeat(steps));
        table.shows("entries", "", entries);
    }
}

#[test]
fn the_figures_follow_from_what_was_stored() {
    let table = opened("darkest");
    table.shows(
        "date",
        "",
        json!({"now": "1-01-02 08:00", "month": "Ash", "season": "Wet", "days_in_year": 360}),
    );
    table.shows("map", "", json!({"hexes": {"0104": {"terrain": "hills", "place": "Greyford"}}}));
    table.shows("rules", "", json!({"travel.riders-tire": true}));
    table.shows("party", "", json!({"purse_mites": 600 - 400}));
    table.shows(
        "character Brann",
        "1-01-06",
        json!({"level": 2, "xp": 120 + 100 + 50, "purse_mites": 1000 + 200 - 50 - 5 * 10}),
    );
    let hale =
        json!({"hp": 30 - 12 + 5, "penalty": -4 / 2, "belongings": [{"name": "Torch", "quantity": 2}]});
    table.shows("character Hale", "1-01-01 08:00", hale);
    table.shows("character Tick", "", json!({"party": "Rivals"}));
    // Five weeks from the 1st, and two days off.
    table.shows("commission Axe", "", json!({"weeks": 5, "ready_on": "1-01-38"}));
    table.shows("journey Far", "1-01-09", json!({"miles_done": 3 * 10, "arrives_on": null}));

    // A thief has 80% of an equal share.
    opened("house").shows("character Bo", "", json!({"xp": 900 / 2 * 80 / 100, "ep": 12 - 9}));
}
