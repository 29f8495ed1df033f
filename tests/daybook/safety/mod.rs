//! What must not lose a campaign: kills, failing disks, other programs, damage and nonsense.

mod backups;
#[cfg(target_os = "linux")]
mod disks;
mod kills;
#[cfg(target_os = "linux")]
mod limits;
mod nonsense;
mod other_tools;
mod sharing;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Output;

use rusqlite::Connection;

use crate::support::{Table, program};

const ADD_PIM: &str = r#"{"do": "add-character", "name": "Pim"}"#;
const PAY_PIM: &str = r#"{"do": "pay", "to": "Pim", "amount": "1m"}"#;

/// `DAYBOOK_SEEDS=0..500` makes a longer run.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(asked) = std::env::var("DAYBOOK_SEEDS") else { return usual };
    let (first, end) = asked.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

fn told(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
fn assert_refused(output: &Output, cause: &str) {
    assert_eq!(output.status.code(), Some(1), "{cause}: {}", told(output));
    assert!(told(output).contains(cause), "{:?} does not mention {cause:?}", told(output));
}

#[track_caller]
pub fn assert_sound(file: &Path) {
    let output = program("check", file, &[], b"");
    assert!(output.status.success(), "{}", told(&output));
}

/// In order of name; none if there is no such folder.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

impl Table {
    fn with_pim() -> Self {
        let mut table = Self::new();
        table.run(ADD_PIM);
        table
    }

    fn pims_mites(&self) -> i64 {
        self.show("character Pim", "")["purse_mites"].as_i64().unwrap()
    }

    /// Through the command line.
    #[track_caller]
    pub fn run_outside(&self, script: &str) {
        let output = program("apply", &self.file, &[], script.as_bytes());
        assert!(output.status.success(), "{}", told(&output));
    }

    fn backup_folder(&self) -> PathBuf {
        self.file.with_added_extension("backups")
    }

    /// Oldest first.
    pub fn backups(&self) -> Vec<PathBuf> {
        files_in(&self.backup_folder())
    }
}

/// Wipes the first page of a table or an index.
pub fn spoil(file: &Path, part: &str) {
    let sql = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?";
    let place = |row: &rusqlite::Row<'_>| <(u32, u32)>::try_from(row);
    let (page, size) = Connection::open(file).unwrap().query_row(sql, [part], place).unwrap();
    let mut bytes = fs::read(file).unwrap();
    bytes[((page - 1) * size) as usize..][..size as usize].fill(0);
    // A backup is read-only.
    fs::remove_file(file).unwrap();
    fs::write(file, bytes).unwrap();
}
