//! Tables of weather and encounters.

use serde::{Deserialize, Serialize};

use super::{Affected, Context, Record, check_name, trim};
use crate::calendar::Moment;
use crate::campaign::{Campaign, EntryId};
use crate::refusal::{Refusal, Result, within};
use crate::rules::Rules;
use crate::rules::travel::Weather;
use crate::words::{Keyword, keywords, same_name};

keywords! {
    TableKind {
        Encounters = "encounters", "Encounters";
        Weather = "weather", "Weather";
    }
}

/// The campaign's own table of weather for a season, or of encounters for a terrain.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RollTable {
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

    pub(crate) fn result(&self, roll: i64) -> Option<&str> {
        let (whether, what) = ((roll - 1) % 100, (roll - 1) / 100);
        let mut left = what * self.rows.iter().map(|row| row.weight).sum::<i64>() / (Self::DIE / 100);
        let row = self.rows.iter().find(|row| {
            left -= row.weight;
            left < 0
        });
        row.filter(|_| self.kind == TableKind::Weather || whether < self.chance)
            .map(|row| row.result.as_str())
    }
}

impl Record for RollTable {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        for row in &mut self.rows {
            trim(&mut row.result);
        }
        if let Some(name) = &mut self.applies_to {
            trim(name);
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        if let (Some(terrain), TableKind::Encounters) = (&self.applies_to, self.kind) {
            context.rules().travel.terrain_name(terrain)?;
        }
        Ok(())
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        within("chance", self.chance, 0..=100)?;
        within("rows", self.rows.len() as i64, 1..=1000)?;
        for TableRow { weight, result } in &self.rows {
            within("rows", *weight, 0..=1000)?;
            check_name("rows", result)?;
            if self.kind == TableKind::Weather {
                Weather::from_word(result).map_err(|cause| Refusal::of("rows", cause))?;
            }
        }
        self.applies_to.as_deref().map_or(Ok(()), |name| check_name("applies_to", name))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Everything]
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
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
                kind: TableKind::Weather,
                applies_to: season.map(str::to_owned),
                chance: 100,
                rows: Weather::ALL.iter().map(row).collect(),
            }
        })
    }
}
