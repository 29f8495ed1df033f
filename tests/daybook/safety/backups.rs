//! Backups through the command line, and damaged files.

use std::fs;
use std::path::Path;

use dungeon_daybook::Daybook;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::Connection;
use serde_json::Value;

use super::{PAY_PIM, assert_refused, assert_sound, seeds, spoil, told};
use crate::support::{Table, program};

impl Table {
    /// Makes the newest backup one that was taken at noon on a day long ago.
    fn age_the_backup(&self, day: &str) {
        let name = format!("{day} 12.00.00 UTC.daybook");
        fs::rename(self.backups().pop().unwrap(), self.backup_folder().join(name)).unwrap();
    }
}

#[test]
fn a_backup_is_taken_when_the_last_is_old_and_the_oldest_make_way() {
    let table = Table::with_pim();
    table.run_outside(PAY_PIM);
    table.run_outside(PAY_PIM);
    assert_eq!(table.backups().len(), 1);
    table.age_the_backup("2020-06-10");
    let names = (0..15).map(|second| format!("2020-06-10 11.59.{second:02} UTC.daybook"));
    for name in
        names.chain(["2020-06-10 11.58.00 UTC, before the dragon.daybook", "my notes.txt"].map(String::from))
    {
        fs::write(table.backup_folder().join(name), "").unwrap();
    }
    table.run_outside(PAY_PIM);
    let kept = table.backups();
    // The ten latest, and two that the user named.
    assert_eq!(kept.len(), 12, "{kept:#?}");
    assert!(kept[1].ends_with("2020-06-10 11.59.07 UTC.daybook"), "{kept:#?}");
    assert_eq!(
        Daybook::open(&kept[10]).unwrap().show("character", Some("Pim"), None).unwrap()["purse_mites"],
        3
    );
}

#[test]
fn a_backup_that_fails_is_a_warning_and_the_action_stands() {
    let mut table = Table::with_pim();
    fs::write(table.backup_folder(), "in the way").unwrap();
    let output = program("apply", &table.file, &[], PAY_PIM.as_bytes());
    assert!(output.status.success() && told(&output).contains("no backup"), "{}", told(&output));
    table.reopen();
    assert_eq!(table.pims_mites(), 1);
}

#[test]
fn a_damaged_file_is_left_alone_and_its_newest_sound_backup_is_offered() {
    let mut table = Table::with_pim();
    for day in ["2020-06-10", "2020-07-10", "2020-08-10"] {
        table.run_outside(PAY_PIM);
        table.age_the_backup(day);
    }
    spoil(&table.backups()[2], "entry");
    spoil(&table.file, "entry");
    let damaged = fs::read(&table.file).unwrap();
    let refused = program("apply", &table.file, &[], PAY_PIM.as_bytes());
    assert_refused(&refused, "damaged");
    assert_refused(&refused, "backup is from 2020-07-1");

    let reply: Value = serde_json::from_slice(&program("restore", &table.file, &[], b"").stdout).unwrap();
    table.daybook = Daybook::open(Path::new(reply["file"].as_str().unwrap())).unwrap();
    table.run(PAY_PIM);
    assert_eq!(table.pims_mites(), 2 + 1);
    assert!(fs::read(&table.file).unwrap() == damaged);
}

#[test]
fn damage_that_opening_would_not_meet_still_stops_a_write() {
    let mut table = Table::with_pim();
    // Nothing reads the list of free pages until it needs one.
    let mut bytes = fs::read(&table.file).unwrap();
    bytes[36..40].copy_from_slice(&7_u32.to_be_bytes());
    fs::write(&table.file, &bytes).unwrap();
    table.reopen();
    table.refuses(PAY_PIM, "damaged");
    assert!(fs::read(&table.file).unwrap() == bytes);
}

#[test]
fn a_file_that_a_newer_version_upgrades_meanwhile_is_not_written_to() {
    let mut table = Table::with_pim();
    Connection::open(&table.file).unwrap().pragma_update(None, "user_version", 999).unwrap();
    table.refuses(PAY_PIM, "newer");
}

#[test]
fn a_file_with_bytes_changed_at_random_is_refused_untouched_or_still_works() {
    let table = Table::with(&["--sample"]);
    let whole = fs::read(&table.file).unwrap();
    // Most of a small file is padding.
    let in_use: Vec<_> = (0..whole.len()).filter(|&place| whole[place] != 0).collect();
    for seed in seeds(0..12) {
        println!("seed {seed}");
        let (mut dice, mut bytes) = (ChaCha8Rng::seed_from_u64(seed), whole.clone());
        for _ in 0..dice.random_range(1..4) {
            bytes[in_use[dice.random_range(0..in_use.len())]] = dice.random();
        }
        let file = table.file.with_file_name("garbled.daybook");
        fs::write(&file, &bytes).unwrap();
        let written = Daybook::open(&file).and_then(|mut daybook| {
            daybook.show("characters", None, None)?;
            daybook.apply_script(r#"{"do": "advance", "by": "3w"}"#)
        });
        assert!(if written.is_ok() {
            Daybook::open(&file).is_ok()
        } else {
            fs::read(&file).unwrap() == bytes
        });
    }
    assert_sound(&table.file);
}
