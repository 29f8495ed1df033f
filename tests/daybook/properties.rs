//! What must hold for any story.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use serde_json::{Value, json};

use crate::story::{Story, moment, script, story};
use crate::support::Table;

const SEEDS: std::ops::Range<u64> = 0..8;
const DAYS: usize = 60;

fn small_story(seed: u64) -> Story {
    story(seed, 4, 55, DAYS)
}

fn told(story: &Story) -> Table {
    let mut table = Table::new();
    table.run(&script(story.cast.iter().chain(story.episodes.iter().flatten())));
    table
}

/// Every row of every table but the undo log.
fn contents(table: &Table) -> Vec<(String, Vec<Vec<Cell>>)> {
    let db = Connection::open(&table.file).unwrap();
    let mut names =
        db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'undo_step'").unwrap();
    let names = names.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
    let rows = |name: &str| {
        let mut select = db.prepare(&format!("SELECT * FROM {name}")).unwrap();
        let columns = select.column_count();
        select
            .query_map([], |row| (0..columns).map(|column| row.get(column)).collect())
            .unwrap()
            .map(Result::unwrap)
            .collect()
    };
    names.map(|name| (name.clone(), rows(&name))).collect()
}

/// What a game master would see, at several dates.
fn views(table: &Table) -> Vec<Value> {
    let dates = (0..DAYS + 40).step_by(7).map(|day| moment(day * 1440 + 1200));
    dates.flat_map(|at| ["characters", "commissions", "journeys"].map(|kind| table.show(kind, &at))).collect()
}

#[test]
fn undo_restores_the_files_contents_exactly_and_redo_does_too() {
    for seed in SEEDS {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut table = told(&small_story(seed));
        let mut states = vec![contents(&table)];
        for _ in 0..8 {
            let entries = table.show("entries", "");
            let entry = &entries[dice.random_range(0..entries.as_array().unwrap().len())]["entry"];
            let command = match dice.random_range(0..4) {
                0 => json!({"do": "remove", "entry": entry}),
                1 => {
                    json!({"do": "amend", "entry": entry, "set": {"at": moment(dice.random_range(0..90_000))}})
                }
                2 => {
                    json!({"do": "add-character", "name": format!("New {}", states.len()), "abilities": {"con": 14}})
                }
                _ => json!({"do": "advance", "by": "3d"}),
            };
            table.run(&command.to_string());
            states.push(contents(&table));
        }
        table.reopen();
        for (step, expected) in [
            ("undo", states.iter().rev().skip(1).collect::<Vec<_>>()),
            ("redo", states.iter().skip(1).collect()),
        ] {
            for state in expected {
                table.run(&json!({"do": step}).to_string());
                assert_eq!(&contents(&table), state, "seed {seed}, {step}");
            }
        }
    }
}

#[test]
fn the_order_of_typing_differently_dated_entries_does_not_matter() {
    for seed in SEEDS {
        let mut shuffled = small_story(seed);
        shuffled.episodes.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        assert_eq!(views(&told(&shuffled)), views(&told(&small_story(seed))), "seed {seed}");
    }
}

#[test]
fn advancing_in_small_steps_equals_one_jump() {
    for seed in SEEDS {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let (mut stepped, mut jumped) = (told(&small_story(seed)), told(&small_story(seed)));
        let steps: Vec<u32> = (0..20).map(|_| dice.random_range(1..6000)).collect();
        let advances: Vec<_> =
            steps.iter().map(|minutes| json!({"do": "advance", "by": format!("{minutes}m")})).collect();
        let replies = stepped.daybook.apply_script(&script(&advances)).unwrap();
        let digests: Value =
            replies.iter().flat_map(|reply| reply["result"]["events"].as_array().unwrap().clone()).collect();
        let jump = jumped
            .run(&json!({"do": "advance", "by": format!("{}m", steps.iter().sum::<u32>())}).to_string());
        assert_eq!(digests, jump["result"]["events"], "seed {seed}");
        assert_eq!(stepped.everything(), jumped.everything(), "seed {seed}");
    }
}

#[test]
fn a_reopened_file_shows_the_same() {
    for seed in SEEDS {
        let mut table = told(&small_story(seed));
        let before = (table.everything(), views(&table));
        table.reopen();
        assert_eq!((table.everything(), views(&table)), before, "seed {seed}");
    }
}

#[test]
fn amending_nothing_changes_nothing() {
    let mut table = Table::with(&["--sample"]);
    let before = contents(&table);
    let entries = table.show("entries", "");
    let amendments: Vec<_> = entries
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!({"do": "amend", "entry": entry["entry"], "set": {}}))
        .collect();
    table.run(&script(&amendments));
    assert_eq!(contents(&table), before);
}
