//! Campaigns that the first release wrote, each with a record of what it printed: the views, the
//! views after undoing and redoing, and the JSON export.

use std::io::Read;
use std::path::Path;

use serde_json::{Value, json};

use crate::safety::assert_sound;
use crate::support::Table;

const CAMPAIGNS: [&str; 3] = ["every-kind", "house", "sample"];
/// Sentences may be reworded; figures may not.
const WORDING: [&str; 3] = ["text", "markdown", "warnings"];

fn unpacked(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/daybook/format_1/released").join(name);
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

fn record(campaign: &str) -> Value {
    serde_json::from_slice(&unpacked(&format!("{campaign}.record.json.gz"))).unwrap()
}

/// Objects may gain keys, and lists of entries or events may gain members.
fn still_holds(was: &Value, is: &Value, key: &str) -> bool {
    match (was, is) {
        (Value::Object(was), Value::Object(is)) => was.iter().all(|(field, was)| {
            let is_wording = key != "fields" && WORDING.contains(&field.as_str());
            is.get(field).is_some_and(|is| is_wording || still_holds(was, is, field))
        }),
        (Value::Array(was), Value::Array(is))
            if is.len() > was.len() && ["entries", "events"].contains(&key) =>
        {
            was.iter().all(|was| is.iter().any(|is| still_holds(was, is, "")))
        }
        (Value::Array(was), Value::Array(is)) => {
            was.len() == is.len() && was.iter().zip(is).all(|(was, is)| still_holds(was, is, ""))
        }
        _ => was == is,
    }
}

#[track_caller]
fn assert_shows(table: &Table, views: &Value) {
    for (view, was) in views.as_object().unwrap().iter().filter(|(view, _)| *view != "warnings") {
        let (what, at) = view.split_once(" --at").unwrap_or((view, ""));
        let is = table.show(what, at.trim_start_matches(['=', ' ']));
        assert!(still_holds(was, &is, what), "{view} was {was}\n is {is}");
    }
}

#[test]
fn a_released_file_opens_whole_and_its_steps_can_be_undone_and_redone() {
    for campaign in CAMPAIGNS {
        let (mut table, record) = (Table::new(), record(campaign));
        table.file = table.beside("old.daybook", unpacked(&format!("{campaign}.daybook.gz"))).into();
        table.reopen();
        assert_shows(&table, &record["shown"]);
        for step in record["steps"].as_array().unwrap() {
            let command = json!({"do": step["do"]}).to_string() + "\n";
            table.run(&command.repeat(step["times"].as_u64().unwrap() as usize));
            assert_shows(&table, &step["shown"]);
        }
        assert_sound(&table.file);
    }
}

#[test]
fn a_released_export_loads_whole() {
    for campaign in CAMPAIGNS {
        let (scratch, record) = (Table::new(), record(campaign));
        let export = scratch.beside("export.json", record["archive"].as_str().unwrap());
        assert_shows(&Table::with(&["--from", &export]), &record["shown"]);
    }
}

/// Kinds and fields may be added. One that is renamed, dropped or stored otherwise fails here.
#[track_caller]
pub fn assert_keeps_its_shape(archive: &str) {
    let scratch = Table::new();
    let copy = Table::with(&["--from", &scratch.beside("export.json", archive)]);
    let [was, is] =
        [archive, &copy.export(&["campaign"], "again.json")].map(|text| text.parse::<Value>().unwrap());
    for part in ["campaign", "calendar", "parties", "map", "hexes", "map_picture"] {
        assert!(is_kept(&was[part], &is[part]), "{part} was {}\n is {}", was[part], is[part]);
    }
    for (place, was) in was["entries"].as_array().unwrap().iter().enumerate() {
        let (was, is) = (&was["entry"], &is["entries"][place]["entry"]);
        assert!(is_kept(was, is), "an entry was {was}\n is {is}");
    }
}

/// A migration may fill in what was left empty.
fn is_kept(was: &Value, is: &Value) -> bool {
    match (was, is) {
        (Value::Object(was), Value::Object(is)) => {
            was.iter().all(|(field, was)| is.get(field).is_some_and(|is| is_kept(was, is)))
        }
        (Value::Array(was), Value::Array(is)) => {
            was.len() == is.len() && was.iter().zip(is).all(|(was, is)| is_kept(was, is))
        }
        _ => was.is_null() || was == is,
    }
}

#[test]
fn every_released_kind_keeps_its_stored_shape() {
    for campaign in CAMPAIGNS {
        assert_keeps_its_shape(record(campaign)["archive"].as_str().unwrap());
    }
}
