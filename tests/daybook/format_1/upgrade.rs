//! From format 1 to today's.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dungeon_daybook::Daybook;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::Connection;

use super::{GAMES, fixture, opened};
use crate::safety::assert_sound;
use crate::support::{Table, program};

fn lines(file: &Path, sql: &str) -> Vec<String> {
    let db = Connection::open(file).unwrap();
    db.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn format_of(file: &Path) -> String {
    lines(file, "SELECT '' || user_version FROM pragma_user_version").remove(0)
}

/// Without comments or spacing.
fn layout(file: &Path) -> Vec<String> {
    let bare = |sql: String| {
        sql.lines().flat_map(|line| line.split("--").next().unwrap().split_whitespace()).collect()
    };
    lines(file, "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name")
        .into_iter()
        .map(bare)
        .collect()
}

/// A copy that has not been opened.
fn old_file() -> Table {
    let mut table = Table::new();
    table.file = table.beside("old.daybook", fs::read(fixture("darkest", "daybook")).unwrap()).into();
    table
}

#[test]
fn an_upgraded_file_is_laid_out_as_a_new_one_and_was_backed_up_first() {
    for game in GAMES {
        let (old, new) = (opened(game), Table::new());
        assert_eq!(layout(&old.file), layout(&new.file));
        assert_eq!([format_of(&old.backups()[0]), format_of(&old.file)], ["1", "2"]);
    }
}

#[test]
fn every_foreign_key_has_an_index() {
    let unindexed = r#"
        SELECT t.name || '.' || k."from" FROM sqlite_schema AS t, pragma_foreign_key_list(t.name) AS k
        WHERE t.type = 'table'
        AND k."from" NOT IN (SELECT name FROM pragma_table_info(t.name) WHERE pk = 1)
        AND k."from" NOT IN (
            SELECT c.name FROM pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS c WHERE c.seqno = 0)"#;
    assert_eq!(lines(&Table::new().file, unindexed), [""; 0]);
}

#[test]
fn the_users_own_views_indexes_and_tables_outlast_an_upgrade() {
    let mut table = old_file();
    let own = "CREATE VIEW steps AS SELECT title FROM undo_step; CREATE INDEX by_title ON undo_step (title);
               CREATE TABLE mine (word); INSERT INTO mine VALUES ('kept')";
    Connection::open(&table.file).unwrap().execute_batch(own).unwrap();
    let steps = lines(&table.file, "SELECT title FROM steps ORDER BY 1");
    table.reopen();
    assert_eq!(lines(&table.file, "SELECT title FROM steps ORDER BY 1"), steps);
    assert_eq!(
        lines(&table.file, "SELECT tbl_name FROM sqlite_schema WHERE name = 'by_title'"),
        ["undo_step"]
    );
    assert_eq!(lines(&table.file, "SELECT word FROM mine"), ["kept"]);
    assert_sound(&table.file);
}

#[test]
fn a_file_is_untouched_by_a_reader_and_by_an_upgrade_that_fails() {
    let table = old_file();
    let before = fs::read(&table.file).unwrap();
    assert!(program("show", &table.file, &["characters"], b"").status.success());
    fs::write(table.file.with_added_extension("backups"), "in the folder's way").unwrap();
    assert!(Daybook::open(&table.file).is_err_and(|refusal| refusal.to_string().contains("backup")));
    assert!(fs::read(&table.file).unwrap() == before);

    let table = old_file();
    Connection::open(&table.file).unwrap().execute_batch("ALTER TABLE creature DROP COLUMN notes").unwrap();
    let before = fs::read(&table.file).unwrap();
    assert!(Daybook::open(&table.file).is_err_and(|refusal| refusal.to_string().contains("creature")));
    assert!(fs::read(&table.file).unwrap() == before);
}

/// Kills the program as it upgrades a file, and counts how often that was inside the transaction.
pub fn kill_upgrades(times: usize) -> usize {
    let entries = opened("darkest").show("entries", "");
    let (mut dice, mut inside, mut upgrade_takes) = (ChaCha8Rng::seed_from_u64(0), 0, None);
    for _ in 0..=times {
        let mut table = old_file();
        let journal = table.file.with_extension("daybook-journal");
        let mut command = Command::new(env!("CARGO_BIN_EXE_daybook"));
        let mut child = command.arg("apply").arg(&table.file).stdin(Stdio::null()).spawn().unwrap();
        let mut wait_until = |has_a_journal: bool| {
            while journal.exists() != has_a_journal && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(50));
            }
        };
        wait_until(true);
        // The first run is only timed.
        let begun = Instant::now();
        match upgrade_takes {
            None => wait_until(false),
            Some(whole) => std::thread::sleep(Duration::mul_f64(whole, dice.random::<f64>().powi(2) * 1.2)),
        }
        upgrade_takes.get_or_insert(begun.elapsed());
        child.kill().unwrap();
        child.wait().unwrap();
        inside += usize::from(journal.exists());

        table.reopen();
        assert_eq!((table.show("entries", ""), format_of(&table.file)), (entries.clone(), "2".to_owned()));
        assert_eq!(format_of(&table.backups()[0]), "1");
        assert_sound(&table.file);
    }
    inside
}

#[test]
fn a_kill_during_the_upgrade_loses_nothing() {
    assert!(kill_upgrades(4) > 0);
}
