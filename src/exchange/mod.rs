//! Other tools' files in; PDF, Markdown, CSV and JSON out.

mod archive;
mod calendars;
mod export;
mod json;
mod progress;
mod rule_file;
mod spreadsheets;

pub(crate) use self::archive::read_campaign;
pub(crate) use self::calendars::ImportedCalendar;
pub(crate) use self::export::{Audience, Export, Format, MapDrawing, Topic};
pub(crate) use self::json::JsonFile;
pub(crate) use self::progress::Progress;
pub(crate) use self::rule_file::{RuleFile, RulePlan};
pub(crate) use self::spreadsheets::{DateOrder, Matching, Plan, Records, Sheet};
