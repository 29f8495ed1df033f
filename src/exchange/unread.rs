//! Formats that are known and not read. Each is named, with what to bring instead.

use serde_json::Value;

use crate::refusal::{Refusal, Result};

pub(super) const WHOLE_CAMPAIGN: &str =
    "this is a whole campaign: open it from the welcome screen, or with daybook new --from";
const AS_A_PICTURE: &str = "export a picture of it, and lay that under the hexes";
const AS_A_CALENDAR: &str = "bring a file of Fantasy Calendar, Simple Calendar, Calendarium or donjon";
const AS_A_SHEET: &str = "bring a spreadsheet with a character to a row";

fn refuse(what: &str, instead: &str) -> Result<()> {
    Err(Refusal::new(format!("this is {what}, which is not read: {instead}")))
}

/// By how a file begins.
pub(super) fn check_bytes(bytes: &[u8]) -> Result<()> {
    let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let first_line = String::from_utf8_lossy(&first_line[..first_line.len().min(200)]);
    match bytes {
        [0xD0, 0xCF, 0x11, ..] => {
            Err(Refusal::new("this workbook is of the old kind, or has a password: save it as xlsx or CSV"))
        }
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => {
            Err(Refusal::new("this is a picture: add it to a page, or lay it under the map"))
        }
        _ if bytes.starts_with(b"SQLite format 3\0") => {
            Err(Refusal::new("this is a campaign or another database: open it instead"))
        }
        _ if bytes.starts_with(b"%PDF-") => refuse("a PDF", "bring the file that it was made from"),
        _ if bytes.starts_with(b"GCPF") => refuse("a map of Wonderdraft", AS_A_PICTURE),
        _ if first_line.contains("azgaar.github.io") && first_line.contains('|') => {
            refuse("a map of Azgaar’s Fantasy Map Generator", AS_A_PICTURE)
        }
        _ => Ok(()),
    }
}

/// By the keys that it has.
pub(super) fn check_json(file: &Value) -> Result<()> {
    let mut calendars = [file, &file["calendar"], &file["calendars"][0]].into_iter();
    let has = |value: &Value, keys: &[&str]| keys.iter().all(|key| value.get(key).is_some());
    let is_calendarias =
        |calendar: &Value| has(&calendar["months"], &["values"]) || has(calendar, &["leapYearConfig"]);
    let is_of_seasons_and_stars = |calendar: &Value| {
        has(calendar, &["months", "translations"]) || has(calendar, &["months", "intercalary"])
    };
    match () {
        () if calendars.clone().any(is_calendarias) => refuse("a calendar of Calendaria", AS_A_CALENDAR),
        () if calendars.any(is_of_seasons_and_stars) => {
            refuse("a calendar of Seasons & Stars", AS_A_CALENDAR)
        }
        () if file["info"].to_string().contains("Azgaar")
            || has(&file["pack"], &["cells"])
            || has(file, &["cells", "info"]) =>
        {
            refuse("a map of Azgaar’s Fantasy Map Generator", AS_A_PICTURE)
        }
        () if has(&file["layers"][0], &["tiles"]) || has(file, &["layers", "infoLayer"]) => {
            refuse("a map of HexKit", AS_A_PICTURE)
        }
        () if has(file, &["resolution", "line_of_sight"]) => {
            refuse("a battle map for virtual tabletops", AS_A_PICTURE)
        }
        () if has(&file["build"], &["ancestry"]) => refuse("a character of Pathbuilder", AS_A_SHEET),
        () if [file, &file["data"]].iter().any(|data| has(data, &["baseHitPoints", "classes"])) => {
            refuse("a character of D&D Beyond", AS_A_SHEET)
        }
        () if has(file, &["name", "pages"]) => {
            refuse("a journal entry of Foundry", "bring its text as Markdown")
        }
        () => Ok(()),
    }
}
