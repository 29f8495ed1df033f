//! Past each limit comes a refusal, with the process capped at 1 GiB and 20 seconds of processor
//! time: several times what a debug build needs, and far less than honouring the input would.

use std::fs::{self, File};

use serde_json::{Value, json};

use super::assert_refused;
use crate::support::Table;

const CAPPED: &[&str] = &["prlimit", "--as=1073741824", "--cpu=20", "--core=0"];

#[track_caller]
fn refuses(table: &Table, arguments: &[&str], cause: &str) {
    let (before, output) = (fs::read(&table.file).unwrap(), table.limited(CAPPED, arguments));
    assert_refused(&output, cause);
    assert!(output.stderr.len() < 4000, "the refusal of {cause:?} is {} bytes long", output.stderr.len());
    assert!(fs::read(&table.file).unwrap() == before);
}

#[track_caller]
fn refuses_script(table: &Table, script: impl ToString, cause: &str) {
    refuses(table, &["apply", "test.daybook", &table.beside("script", script.to_string())], cause);
}

#[test]
fn sizes_of_files() {
    let table = Table::new();
    File::create(table.path_of("huge.json")).unwrap().set_len(1 << 33).unwrap();
    refuses(&table, &["apply", "test.daybook", "/dev/zero"], "64 MiB");
    refuses(&table, &["import", "test.daybook", "map", "huge.json"], "16 MiB");
    refuses(&table, &["import", "test.daybook", "rules", "huge.json"], "1 MiB");
    refuses(&table, &["import", "test.daybook", "characters", "huge.json"], "16 MiB");
    refuses(&table, &["import", "test.daybook", "calendar", "huge.json"], "256 MiB");
    refuses(&table, &["show", "huge.json", "date"], "not a Dungeon Daybook campaign");
    refuses(&table, &["show", "/dev/zero", "date"], "not a campaign");
}

#[test]
fn a_workbook_that_unpacks_to_too_much() {
    let (table, mut zip) = (Table::new(), zip::ZipWriter::new(std::io::Cursor::new(Vec::new())));
    zip.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut zip, &vec![b' '; 65 << 20]).unwrap();
    let mut book = zip.finish().unwrap().into_inner();
    refuses(&table, &["import", "test.daybook", "characters", &table.beside("book", &book)], "64 MiB");

    // It claims to be small. The unpacked size stands 24 bytes into its line of the archive's directory.
    let line = book.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    book[line + 24..][..4].copy_from_slice(&100_u32.to_le_bytes());
    refuses(&table, &["import", "test.daybook", "characters", &table.beside("book", book)], "larger than");
}

#[test]
fn counts_and_nesting_in_files() {
    let table = Table::new();
    refuses_script(&table, "{\"do\": \"advance\", \"by\": \"1d\"}\n".repeat(200_001), "the limit is 200,000");
    refuses_script(&table, format!("{{\"do\": [{}0]}}", "0,".repeat(15_000_000)), "the limit is 1,000,000");
    refuses_script(&table, format!("{{\"do\": {}", "[".repeat(127)), "recursion limit");
    let import = |kind, contents: String, cause| {
        refuses(&table, &["import", "test.daybook", kind, &table.beside("brought", contents)], cause);
    };
    import("calendar", format!("[{}0]", "0,".repeat(20_000_001)), "the limit is 1,000,000");
    import("calendar", "[".repeat(100_000), "recursion limit");
    import("rules", format!("a = {}", "[".repeat(100_000)), "recurs");
    import("characters", format!("name{}", ",x".repeat(256)), "the limit is 256");
    import("characters", format!("name\n{}", "Pim\n".repeat(100_000)), "20,000");
    import("map", format!("0101 grass\n{}", "-99.-99-500.500 road\n".repeat(5000)), "the limit is 1,000,000");
}

#[test]
fn figures_counts_and_spans_in_commands() {
    let table = Table::with_pim();
    let journey = |legs: Value| json!({"do": "travel", "name": "Far", "who": ["Pim"], "legs": legs});
    let leg = |miles: u32| json!({"miles": miles, "terrain": "swamp"});
    let calendar = |months: Value, years: &str| {
        let calendar = json!({"first_weekday": 1, "weekdays": ["Day"], "months": months, "leap_days": [{"month": 1, "years": years}]});
        json!({"do": "set-calendar", "calendar": calendar})
    };
    let month = json!({"name": "Moon", "days": 30});
    for (command, cause) in [
        (json!({"do": "advance", "by": "400001d"}), "400,000"),
        (json!({"do": "advance", "to": "100000-01-01"}), "99,999"),
        (json!({"do": "advance", "to": "x".repeat(100_000)}), "as a date"),
        (json!({"do": "add-character", "name": "n".repeat(201)}), "the limit is 200"),
        (json!({"do": "note", "title": "Long", "text": "n".repeat(200_001)}), "the limit is 200,000"),
        (json!({"do": "damage", "who": "Pim", "hp": i64::MAX}), "10,000,000"),
        (json!({"do": "pay", "to": "Pim", "amount": "1000000000001m"}), "too large"),
        (json!({"do": "pay", "to": "Pim", "amount": "1m", "every": "1s"}), "hour"),
        (json!({"do": "project", "name": "Wall", "who": ["Pim"], "days": 100_001}), "100,000"),
        (json!({"do": "paint", "hexes": ["501.001"], "terrain": "open"}), "500"),
        (json!({"do": "draw", "hexes": vec!["0101"; 5001], "line": "road"}), "the limit is 5,000"),
        (journey(json!(vec![leg(1); 5001])), "5,000"),
        (journey(json!(vec![leg(100_000); 5000])), "days"),
        (calendar(json!(vec![&month; 101]), "4"), "100"),
        (calendar(json!([month]), "4294967291, 4294967279, 4294967231"), "20,000"),
    ] {
        refuses_script(&table, command, cause);
    }
}

#[test]
fn the_longest_span_passes_over_what_recurs_within_the_same_caps() {
    let table = Table::with_pim();
    let script = r#"{"do": "pay", "to": "Pim", "amount": "1m", "every": "1h"}
        {"do": "note", "title": "Market", "repeats": "weekly"}
        {"do": "advance", "by": "400000d"}"#;
    let applied = table.limited(CAPPED, &["apply", "test.daybook", &table.beside("script", script)]);
    assert!(applied.status.success(), "{}", super::told(&applied));
    let shown = table.limited(CAPPED, &["show", "test.daybook", "character", "Pim"]);
    assert_eq!(serde_json::from_slice::<Value>(&shown.stdout).unwrap()["purse_mites"], 400_000 * 24 + 1);
}

#[test]
fn a_purse_that_overflows_says_so() {
    let mut table = Table::with_pim();
    table.run(r#"{"do": "pay", "to": "Pim", "amount": "1000000000000m", "every": "1h"}"#);
    // A thousand years have 8.64 million hours.
    table.run(r#"{"do": "advance", "by": "360000d"}"#);
    assert!(table.show("warnings", "").to_string().contains("too large to count"));
}
