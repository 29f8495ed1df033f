//! A disk that is full, and files that may not be written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::json;

use super::{PAY_PIM, assert_refused, assert_sound, files_in, told};
use crate::support::Table;

impl Table {
    /// Runs the program in the campaign's folder, under a command that limits it.
    pub(super) fn limited(&self, limiter: &[&str], arguments: &[&str]) -> Output {
        let mut command = Command::new("env");
        command.args(limiter).arg(env!("CARGO_BIN_EXE_daybook")).args(arguments);
        command.current_dir(self.folder.path()).output().unwrap()
    }

    /// Root, too, is held to permissions once it gives up the power to override them.
    fn as_a_plain_user(&self, arguments: &[&str]) -> Output {
        let is_root = fs::metadata(&self.file).unwrap().uid() == 0;
        let limiter = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"];
        self.limited(if is_root { &limiter } else { &[] }, arguments)
    }

    fn with_room_for(&self, bytes: u64, arguments: &[&str]) -> Output {
        self.limited(&["prlimit", &format!("--fsize={bytes}")], arguments)
    }
}

const APPLY: &[&str] = &["apply", "test.daybook", "script"];

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_full_disk_is_named_and_changes_nothing() {
    let mut table = Table::with_pim();
    let note = json!({"do": "note", "title": "Long", "text": "words ".repeat(30_000)});
    table.beside("script", format!("{PAY_PIM}\n{note}"));
    let (before, size) = (table.everything(), fs::metadata(&table.file).unwrap().len());
    // No room for the journal, for part of it, for the file's later pages, and for its growth.
    for room in [0, 6000, size / 2, size + 8192] {
        assert_refused(&table.with_room_for(room, APPLY), "full");
        table.reopen();
        assert_eq!(table.everything(), before, "with room for {room}");
    }
    assert!(table.with_room_for(size * 10, APPLY).status.success());
    assert_sound(&table.file);
}

#[test]
fn a_full_disk_leaves_no_half_of_a_new_campaign_or_an_export() {
    let table = Table::with_pim();
    assert_refused(&table.with_room_for(20_000, &["new", "other.daybook"]), "full");
    assert_refused(
        &table.with_room_for(100, &["export", "test.daybook", "campaign", "--to", "all.json"]),
        "all.json",
    );
    assert_eq!(files_in(table.folder.path()), std::slice::from_ref(&table.file));
}

#[test]
fn a_read_only_file_or_folder_can_be_read_and_says_why_it_cannot_be_written() {
    let table = Table::with_pim();
    table.beside("script", PAY_PIM);
    let before = fs::read(&table.file).unwrap();
    for (path, read_only, usual) in [(&*table.file, 0o444, 0o644), (table.folder.path(), 0o555, 0o755)] {
        set_mode(path, read_only);
        let [written, shown] =
            [APPLY, &["show", "test.daybook", "characters"]].map(|verb| table.as_a_plain_user(verb));
        set_mode(path, usual);
        assert_refused(&written, "read-only");
        assert!(String::from_utf8_lossy(&shown.stdout).contains("Pim"), "{}", told(&shown));
        assert!(fs::read(&table.file).unwrap() == before);
    }
}

#[test]
fn with_no_display_the_program_says_so() {
    let unset = ["-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "WAYLAND_SOCKET", "PATH="];
    assert_refused(&Table::new().limited(&unset, &[]), "needs a display");
}

#[test]
fn without_a_library_of_the_display_the_program_says_so() {
    let table = Table::new();
    // Empty files stand in the real one's way. It is loaded before any display is sought.
    let _ = ["libXi.so.6", "libXi.so"].map(|name| table.beside(name, ""));
    let hidden =
        ["-u", "WAYLAND_DISPLAY", "-u", "WAYLAND_SOCKET", "PATH=", "DISPLAY=none", "LD_LIBRARY_PATH=."];
    assert_refused(&table.limited(&hidden, &[]), "libxi6");
}
