//! Other tools' files in; PDF, Markdown, CSV and JSON out.

mod archive;
mod calendars;
mod export;
mod foundry;
mod html;
mod incoming;
mod json;
mod maps;
mod newcomer;
mod plan;
mod progress;
mod rule_file;
mod secrecy;
mod spreadsheets;
mod tables;
mod unread;
mod vault;
mod worldographer;
mod xml;

pub(crate) use self::archive::read_campaign;
pub(crate) use self::calendars::ImportedCalendar;
pub(crate) use self::export::{Audience, Export, Format, MapDrawing, Topic};
pub(crate) use self::incoming::{ImportKind, Incoming};
pub(crate) use self::json::JsonFile;
pub(crate) use self::maps::ImportedMap;
pub(crate) use self::plan::Plan;
pub(crate) use self::progress::Progress;
pub(crate) use self::rule_file::{RuleFile, RulePlan};
pub(crate) use self::spreadsheets::{DateOrder, Matching, Records, Sheet};
pub(crate) use self::vault::{Fate, Vault, VaultChoices, VaultPlan};
