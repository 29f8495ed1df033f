//! Tables of weather, of encounters and of anything else, and the rolls on them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Affected, Context, Record, check_name, check_note, trim};
use crate::calendar::Moment;
use crate::campaign::map::WATER;
use crate::campaign::{Campaign, Entry, EntryId, History};
use crate::refusal::{Refusal, Result, within};
use crate::rules::Rules;
use crate::rules::travel::Weather;
use crate::words::{Keyword, keywords, same_name};

keywords! {
    TableKind {
        Encounters = "encounters", "Encounters";
        Weather = "weather", "Weather";
        Other = "other", "Anything else";
    }
}

/// The campaign's own table of weather for a season, of encounters for a terrain, or of anything.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RollTable {
    /// What it is rolled by, and what other tables call it.
    pub(crate) name: Option<String>,
    pub(crate) kind: TableKind,
    /// A season or a terrain; left out, any that has no table of its own.
    pub(crate) applies_to: Option<String>,
    /// Of an encounter on any one day, in percent.
    pub(crate) chance: i64,
    pub(crate) rows: Vec<TableRow>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableRow {
    pub(crate) weight: i64,
    pub(crate) result: String,
}

impl RollTable {
    /// One roll decides both whether anything happens and what.
    pub(crate) const DIE: i64 = 1_000_000;

    /// A game's own, from a CSV with a row for each result. An empty terrain stands for any other.
    pub(crate) fn of_encounters(csv: &str) -> Vec<Self> {
        let rows: Vec<(Option<String>, i64, i64, String)> = crate::rules::tables::rows(csv);
        let tables = rows.chunk_by(|a, b| a.0 == b.0).map(|rows| Self {
            name: None,
            kind: TableKind::Encounters,
            applies_to: rows[0].0.clone(),
            chance: rows[0].1,
            rows: rows.iter().map(|row| TableRow { weight: row.2, result: row.3.clone() }).collect(),
        });
        tables.collect()
    }

    pub(crate) fn result(&self, roll: i64) -> Option<&str> {
        let (whether, what) = ((roll - 1) % 100, (roll - 1) / 100);
        let row = self.row(1 + what * self.sides() / (Self::DIE / 100));
        row.filter(|_| self.kind == TableKind::Weather || whether < self.chance)
    }

    pub(crate) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("this table")
    }

    /// Of the die that picks a row.
    pub(crate) fn sides(&self) -> i64 {
        self.rows.iter().map(|row| row.weight).sum()
    }

    pub(crate) fn row(&self, roll: i64) -> Option<&str> {
        let mut left = roll;
        let row = self.rows.iter().find(|row| {
            left -= row.weight;
            left <= 0
        });
        row.map(|row| row.result.as_str())
    }
}

impl Record for RollTable {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        for row in &mut self.rows {
            trim(&mut row.result);
        }
        for name in self.applies_to.iter_mut().chain(&mut self.name) {
            trim(name);
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        if let (Some(terrain), TableKind::Encounters) = (&self.applies_to, self.kind)
            && !same_name(terrain, WATER)
        {
            context.rules().travel.terrain_name(terrain)?;
        }
        Ok(())
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        within("chance", self.chance, 0..=100)?;
        within("rows", self.rows.len() as i64, 1..=1000)?;
        for TableRow { weight, result } in &self.rows {
            within("rows", *weight, 0..=1000)?;
            match self.kind {
                TableKind::Other if !result.is_empty() => check_note("rows", result)?,
                _ => check_name("rows", result)?,
            }
            if self.kind == TableKind::Weather {
                Weather::from_word(result).map_err(|cause| Refusal::of("rows", cause))?;
            }
        }
        if self.name.is_some() || self.kind == TableKind::Other {
            check_name("name", self.name.as_deref().unwrap_or_default())?;
        }
        self.applies_to.as_deref().map_or(Ok(()), |name| check_name("applies_to", name))
    }

    fn affects(&self) -> &'static [Affected] {
        // Only journeys roll on a table unasked.
        if self.kind == TableKind::Other { &[] } else { &[Affected::Everything] }
    }

    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let fault = context.campaign.world().check_ends(self).err();
        Vec::from_iter(fault.map(|refusal| format!("It cannot be rolled: {}", refusal.cause)))
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        if let Some(name) = &self.name {
            return format!("Table: {name}");
        }
        format!(
            "{}: {}",
            self.kind,
            self.applies_to.as_deref().unwrap_or(if self.kind == TableKind::Weather {
                "any season"
            } else {
                "any terrain"
            })
        )
    }
}

/// A roll on a named table, with what it came to. It is for the game master only.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableRoll {
    /// Its name then. The roll outlasts the table.
    pub(crate) table: String,
    pub(crate) roll: Option<i64>,
    #[serde(default)]
    pub(crate) text: String,
}

impl Record for TableRoll {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let is_as_rolled = |old: &Self| old.table == self.table && old.roll == self.roll;
        if context.amended().is_some_and(is_as_rolled) {
            return Ok(());
        }
        let world = context.campaign.world();
        let missing = || Refusal::of("table", format!("no table is called \"{}\"", self.table));
        let table = world.table(&self.table).ok_or_else(missing)?;
        let (roll, text) = world.roll(table, self.roll, &mut context.dice())?;
        let table = table.name.clone().unwrap_or_else(|| table.describe(context.campaign));
        *self = Self { table, roll: Some(roll), text };
        Ok(())
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        check_note("table", &self.table)?;
        check_note("text", &self.text)?;
        within("roll", self.roll.unwrap_or_default(), 1..=RollTable::DIE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, _: &Entry, _: &History) -> Option<Value> {
        Some(json!({ "roll": self.roll, "text": self.text }))
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn verdict(&self, _: &Entry, _: &History) -> Option<String> {
        Some(crate::markdown::opening(&self.text, 600))
    }

    fn awaits_dice(&self) -> bool {
        self.text.is_empty()
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("{}: {}", self.table, crate::markdown::opening(&self.text, 200))
    }
}

/// The newest table for a season or terrain, or else the newest for any.
pub(crate) fn table_for<'a>(
    tables: impl Iterator<Item = &'a RollTable>,
    kind: TableKind,
    subject: &str,
) -> Option<&'a RollTable> {
    let fitting = tables.filter(|table| {
        table.kind == kind && table.applies_to.as_deref().is_none_or(|name| same_name(name, subject))
    });
    fitting.max_by_key(|table| table.applies_to.is_some())
}

impl Campaign {
    pub(crate) fn weather_table(&self, season: Option<&str>, rules: &Rules) -> RollTable {
        let own =
            table_for(self.all().map(|(_, _, table)| table), TableKind::Weather, season.unwrap_or_default());
        own.cloned().unwrap_or_else(|| {
            let weights = rules
                .travel
                .weather
                .get(&season.unwrap_or_default().to_lowercase())
                .or(rules.travel.weather.get("any"));
            let row = |weather: &Weather| TableRow {
                weight: weights.and_then(|weights| weights.get(weather)).copied().unwrap_or(0).into(),
                result: weather.to_string(),
            };
            RollTable {
                name: None,
                kind: TableKind::Weather,
                applies_to: season.map(str::to_owned),
                chance: 100,
                rows: Weather::ALL.iter().map(row).collect(),
            }
        })
    }
}
