//! Several programs on one file, and files that are copied or synced.

use std::fs;

use dungeon_daybook::Daybook;

use super::{PAY_PIM, assert_sound, files_in, told};
use crate::support::{Table, program};

#[test]
fn writers_at_once_lose_none_of_each_others_work() {
    let mut table = Table::with_pim();
    let file = table.file.clone();
    let pay_outside = || {
        let output = program("apply", &file, &[], PAY_PIM.as_bytes());
        assert!(output.status.success() || told(&output).contains("try again"), "{}", told(&output));
        i64::from(output.status.success())
    };
    let acknowledged = std::thread::scope(|scope| {
        let others = [(); 3].map(|()| scope.spawn(|| (0..4).map(|_| pay_outside()).sum::<i64>()));
        let own = (0..12).filter(|_| table.daybook.apply_script(PAY_PIM).is_ok()).count() as i64;
        own + others.into_iter().map(|other| other.join().unwrap()).sum::<i64>()
    });
    table.reopen();
    assert!(acknowledged > 12);
    assert_eq!(table.pims_mites(), acknowledged);
    assert_sound(&table.file);
}

#[test]
fn between_actions_a_campaign_is_one_file_that_can_be_copied() {
    let mut table = Table::with_pim();
    table.run(PAY_PIM);
    assert_eq!(files_in(table.folder.path()), std::slice::from_ref(&table.file));
    let copy = table.file.with_file_name("copy");
    fs::copy(&table.file, &copy).unwrap();
    table.daybook = Daybook::open(&copy).unwrap();
    assert_eq!(table.pims_mites(), 1);
    table.run(r#"{"do": "undo"}"#);
    assert_eq!(table.pims_mites(), 0);
}

#[cfg(unix)]
#[test]
fn a_file_that_syncing_replaces_is_built_on() {
    for is_renamed in [true, false] {
        let (mut here, mut there) = (Table::with_pim(), Table::with_pim());
        // Both have had as many commits, so SQLite's own counter cannot tell them apart.
        here.run(PAY_PIM);
        there.run(r#"{"do": "pay", "to": "Pim", "amount": "100m"}"#);
        match is_renamed {
            true => fs::rename(&there.file, &here.file).unwrap(),
            false => drop(fs::copy(&there.file, &here.file).unwrap()),
        }
        here.run(PAY_PIM);
        assert_eq!(here.pims_mites(), 101);
        assert_sound(&here.file);
    }
}
