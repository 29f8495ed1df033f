//! House rules as a TOML file that tables can share. It holds only what differs from the book.

use std::fmt::Write;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::calendar::Moment;
use crate::campaign::History;
use crate::campaign::facts::HouseRule;
use crate::daybook::{Command, Draft};
use crate::files;
use crate::refusal::{Refusal, Result};
use crate::rules::settings::{self, Collection, Setting};
use crate::rules::{Fault, Rules, patch};
use crate::words::count;

const LARGEST_FILE: usize = 1 << 20;
/// TOML has no null, which takes an optional figure away.
const NONE: &str = "none";

#[derive(Debug, Clone)]
pub(crate) struct RuleFile {
    name: String,
    text: String,
    changes: Value,
}

/// What a file would change in one campaign.
#[derive(Debug, Clone)]
pub(crate) struct RulePlan {
    pub(crate) drafts: Vec<Draft>,
    pub(crate) warnings: Vec<String>,
}

impl RulePlan {
    /// `None` if the campaign has all of it already.
    pub(crate) fn command(&self) -> Option<Command> {
        (!self.drafts.is_empty()).then(|| Command::RecordAll(self.drafts.clone()))
    }
}

impl RuleFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = files::read_text(path, LARGEST_FILE)?;
        let table: toml::Table = text.parse().map_err(|error| unreadable(&error, &text).in_context(&name))?;
        Ok(Self { name, text, changes: from_toml(table.into(), false) })
    }

    /// `from` is when its rules begin, unless they hold for the whole campaign.
    pub(crate) fn plan(&self, history: &History, from: Option<Moment>) -> Result<RulePlan> {
        let in_force = history.rules_from(from.unwrap_or(Moment::FIRST));
        let rules = history.rules_at(from.unwrap_or(history.now()));
        let changes = rules.tidied("", &self.changes).map_err(|fault| self.locate(&fault))?;
        let changed = rules.with_all([("", &changes)]).map_err(|fault| self.locate(&fault))?;
        let news = patch::pieces("", &changes, Collection::is_member)
            .into_iter()
            .filter(|(key, change)| !in_force.clone().all(|rules| rules.already_have(key, change)))
            .collect_vec();
        let idle = news.iter().filter(|(key, _)| !changed.plays_with(key)).count() as i64;
        let warnings = [
            news.is_empty().then(|| "The file changes none of the campaign’s rules".to_owned()),
            (idle > 0).then(|| {
                format!(
                    "{} for a part of the game that this campaign does not use",
                    count(idle, "rule") + if idle == 1 { " is" } else { " are" }
                )
            }),
        ];
        let draft = |(key, change): (String, &Value)| {
            let rule = HouseRule { key, value: change.clone(), dated: from.is_some() };
            Draft::new(from.unwrap_or(history.now()), rule)
        };
        Ok(RulePlan {
            drafts: news.into_iter().map(draft).collect(),
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    /// Names the line of the key at fault, or of the nearest table around it.
    fn locate(&self, fault: &Fault) -> Refusal {
        let document = DeTable::parse(&self.text).map(|table| DeValue::Table(table.into_inner()));
        let (mut value, mut offset) = (document.as_ref().ok(), 0);
        let mut rest = fault.key.as_str();
        while let Some(name) = rest.split('.').next().filter(|_| !rest.is_empty()) {
            // A name that is refused for its full stop is all of the rest.
            let is_it = |key: &str| patch::is_spelt_like(key, name) || key == rest;
            let found = match value {
                Some(DeValue::Table(table)) => (table.iter())
                    .filter(|(key, _)| is_it(key.get_ref()))
                    .map(|(key, inner)| (key.span().start, inner))
                    .max_by_key(|(start, _)| *start),
                Some(DeValue::Array(items)) => (name.parse::<usize>().ok())
                    .and_then(|place| items.get(place.checked_sub(1)?))
                    .map(|item| (item.span().start, item)),
                _ => None,
            };
            (value, offset) = found.map_or((None, offset), |(start, inner)| (Some(inner.get_ref()), start));
            rest = rest.split_once('.').map_or("", |(_, rest)| rest);
        }
        Refusal::new(fault).in_context(format!("{}: line {}", self.name, line_at(offset, &self.text)))
    }
}

fn line_at(offset: usize, text: &str) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Quotes the line, which holds the key if there is one.
fn unreadable(error: &toml::de::Error, text: &str) -> Refusal {
    let number = line_at(error.span().unwrap_or_default().start, text);
    let line = text.lines().nth(number - 1).unwrap_or_default().trim().replace(char::is_control, " ");
    let hint = if line.contains(['“', '”', '‘']) { "; quotation marks must be straight" } else { "" };
    Refusal::new(format!("line {number}: `{line:.60}` is not TOML: {}{hint}", error.message()))
}

fn from_toml(value: toml::Value, is_in_a_list: bool) -> Value {
    match value {
        toml::Value::String(text) if !is_in_a_list && text.eq_ignore_ascii_case(NONE) => Value::Null,
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) if number.is_finite() => number.into(),
        toml::Value::Boolean(is_so) => is_so.into(),
        toml::Value::Array(items) => items.into_iter().map(|item| from_toml(item, true)).collect(),
        toml::Value::Table(table) => {
            table.into_iter().map(|(name, inner)| (name, from_toml(inner, is_in_a_list))).collect()
        }
        other => other.to_string().into(),
    }
}

/// Each figure has its label and the book's value beside it.
pub(super) fn write_rules(rules: &Rules) -> String {
    let mut lines = Vec::new();
    for (key, change) in rules.changes() {
        match change.as_object() {
            Some(fields) => {
                lines.extend(fields.iter().map(|(name, field)| (key.as_str(), assignment(name, field))))
            }
            None => {
                let (table, name) = key.rsplit_once('.').unwrap_or(("", key));
                let label = Setting::of(key)
                    .map(|(_, label)| format!("# {label}"))
                    .unwrap_or_else(|| format!("# {key}"));
                let printed = rules.printed(key).map(|printed| {
                    format!(" (in the book: {})", settings::written(key, printed, &rules.coins))
                });
                lines.push((
                    table,
                    format!("{label}{}\n{}", printed.unwrap_or_default(), assignment(name, change)),
                ));
            }
        }
    }
    let mut text =
        "# House rules for Dungeon Daybook. Whatever is not named here is left as it is.\n".to_owned();
    let tables = [""].into_iter().chain(lines.iter().map(|(table, _)| *table)).unique();
    for table in tables {
        let heading = (!table.is_empty()).then(|| format!("[{}]", table.split('.').map(quoted).join(".")));
        let own = lines.iter().filter(|(owner, _)| *owner == table).map(|(_, line)| line);
        let block = heading.iter().chain(own).join("\n");
        if !block.is_empty() {
            let _ = writeln!(text, "\n{block}");
        }
    }
    text
}

fn assignment(name: &str, value: &Value) -> String {
    match value.as_array().filter(|items| items.iter().any(Value::is_object)) {
        Some(rows) => format!(
            "{} = [\n{}]",
            quoted(name),
            rows.iter().map(|row| format!("    {},\n", to_toml(row))).join("")
        ),
        None => format!("{} = {}", quoted(name), to_toml(value)),
    }
}

fn quoted(name: &str) -> String {
    let is_bare = name.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_'));
    if is_bare { name.to_owned() } else { toml::Value::from(name).to_string() }
}

fn to_toml(value: &Value) -> toml::Value {
    toml::Value::try_from(value).unwrap_or_else(|_| NONE.into())
}
