//! The program is killed while it writes. What it acknowledged stays; the rest is whole or absent.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{PAY_PIM, assert_sound};
use crate::support::Table;

const KILLS_PER_FILE: usize = 20;
const PAYMENTS_PER_SCRIPT: i64 = 3;

/// Where the kills fell.
#[derive(Debug, Default)]
struct Tally {
    kills: usize,
    inside_a_transaction: usize,
    /// The file was half written, so only its journal could save it.
    inside_a_commit: usize,
    after_the_reply: usize,
}

fn kill(times: usize) -> Tally {
    let (mut dice, mut tally) = (ChaCha8Rng::seed_from_u64(0), Tally::default());
    let note = json!({"do": "note", "title": "Filler", "text": "many pages ".repeat(3000)});
    while tally.kills < times {
        let (mut table, goal) = (Table::with_pim(), times.min(tally.kills + KILLS_PER_FILE));
        let (script, journal) =
            (table.file.with_extension("jsonl"), table.file.with_extension("daybook-journal"));
        fs::write(&script, format!("{PAY_PIM}\n{note}\n{PAY_PIM}\n{PAY_PIM}")).unwrap();
        let changed = |file: &std::path::Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        while tally.kills < goal {
            let (before, started) = (table.pims_mites(), Instant::now());
            // The kill is timed from the transaction's first write, or from the commit's.
            let trigger = if dice.random() { &journal } else { &table.file };
            let (untouched, file_before) = (changed(trigger), changed(&table.file));
            let mut command = Command::new(env!("CARGO_BIN_EXE_daybook"));
            let mut child =
                command.arg("apply").args([&table.file, &script]).stdout(Stdio::piped()).spawn().unwrap();
            while changed(trigger) == untouched && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(50));
            }
            std::thread::sleep(started.elapsed().mul_f64(dice.random::<f64>().powi(4) / 2.0));
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            let is_acknowledged = !output.stdout.is_empty();
            if !output.status.success() {
                tally.kills += 1;
                tally.after_the_reply += usize::from(is_acknowledged);
                tally.inside_a_transaction += usize::from(journal.exists());
                tally.inside_a_commit += usize::from(journal.exists() && changed(&table.file) != file_before);
            }

            table.reopen();
            let gained = table.pims_mites() - before;
            assert!(
                gained == PAYMENTS_PER_SCRIPT || (gained == 0 && !is_acknowledged),
                "gained {gained}, {tally:?}"
            );
            // A write checks the whole file first, and clears away any journal.
            table.run(PAY_PIM);
            assert!(!journal.exists());
        }
        assert_sound(&table.file);
        let is_finished = |backup: &&std::path::PathBuf| backup.extension().unwrap() == "daybook";
        for backup in table.backups().iter().filter(is_finished) {
            assert_sound(backup);
        }
    }
    tally
}

#[test]
fn a_kill_loses_nothing_that_was_acknowledged() {
    assert!(kill(10).inside_a_transaction > 0);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_kills() {
    let (tally, inside_an_upgrade) = (kill(900), crate::format_1::upgrade::kill_upgrades(100));
    println!("{tally:?}, and of 100 more, {inside_an_upgrade} inside an upgrade");
    assert!(inside_an_upgrade > 0);
    assert!(tally.inside_a_commit > 0 && tally.after_the_reply > 0);
}
