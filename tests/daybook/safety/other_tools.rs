//! Campaign files that other tools have changed, and what is left behind by files that are gone.

use std::fs;

use rusqlite::Connection;

use super::{PAY_PIM, assert_refused, assert_sound, files_in};
use crate::support::{Table, program};

fn alter(table: &Table, sql: &str) {
    Connection::open(&table.file).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_changed_schema_is_named_and_never_written_to() {
    let endless = "DROP TABLE map_picture; CREATE VIEW map_picture AS
        WITH RECURSIVE c(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM c) SELECT id, x'' AS picture FROM c WHERE id < 0";
    for (sql, named) in [
        ("CREATE TRIGGER t AFTER INSERT ON note BEGIN DELETE FROM entry WHERE id = new.id; END", "trigger t"),
        (endless, "view map_picture"),
        ("ALTER TABLE creature DROP COLUMN notes", "table creature"),
        ("DROP TABLE note", "table note"),
    ] {
        let mut table = Table::with_pim();
        alter(&table, sql);
        let before = fs::read(&table.file).unwrap();
        assert_refused(&program("check", &table.file, &[], b""), named);
        assert_refused(&program("apply", &table.file, &[], PAY_PIM.as_bytes()), named);
        assert!(table.daybook.apply_script(PAY_PIM).unwrap_err().to_string().contains(named));
        assert!(fs::read(&table.file).unwrap() == before, "{named}");
    }
}

#[test]
fn the_users_own_views_and_indexes_do_no_harm() {
    let mut table = Table::with_pim();
    alter(&table, "CREATE VIEW names AS SELECT name FROM creature; CREATE INDEX by_name ON creature (name)");
    table.run(PAY_PIM);
    assert_eq!(table.pims_mites(), 1);
    assert_sound(&table.file);
}

#[test]
fn a_write_ahead_log_is_switched_off_so_that_a_copy_is_whole() {
    let mut table = Table::with_pim();
    alter(&table, "PRAGMA journal_mode = WAL");
    table.run(PAY_PIM);
    assert_eq!(files_in(table.folder.path()), std::slice::from_ref(&table.file));
    table.file = table.beside("copy", fs::read(&table.file).unwrap()).into();
    table.reopen();
    assert_eq!(table.pims_mites(), 1);
}

#[test]
fn a_new_campaign_does_not_inherit_a_deleted_namesakes_backups() {
    let table = Table::with_pim();
    table.run_outside(PAY_PIM);
    let Table { daybook, file, folder } = table;
    drop(daybook);
    fs::remove_file(&file).unwrap();
    assert!(program("new", &file, &[], b"").status.success());
    assert_refused(&program("restore", &file, &[], b""), "no sound backup");
    assert_eq!(files_in(&folder.path().join("test (earlier).daybook.backups")).len(), 1);
}

#[test]
fn a_campaign_has_its_name_only_once_it_is_whole() {
    let table = Table::with_pim();
    table.export(&["campaign"], "all.json");
    let copy = table.folder.path().join("copy.daybook");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_daybook"));
    let mut child =
        command.arg("new").arg(&copy).args(["--from", &table.path_of("all.json")]).spawn().unwrap();
    while !copy.exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_sound(&copy);
}
