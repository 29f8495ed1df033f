use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    ANY_ROLL, Affected, Context, Record, check_name, check_note, forget, links, reports, sort_once, trim,
};
use crate::calendar::Moment;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};
use crate::rules::downtime::Activity;

/// Downtime that makes no item: paid work, research, building, running an inn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Project {
    pub(crate) name: String,
    pub(crate) activity: Activity,
    /// A day counts only if all of them are there.
    pub(crate) who: Vec<CreatureId>,
    pub(crate) days: i64,
    pub(crate) cost: Money,
    /// Left out, the first of those who work on it.
    pub(crate) payer: Option<CreatureId>,
    /// Otherwise one day off is the end of it.
    pub(crate) interruptible: bool,
    /// To each worker, for each day worked.
    pub(crate) wage: Money,
    pub(crate) check: Option<ProjectCheck>,
    /// The name of a table, which is rolled on at the end with a chance of `risk` percent.
    pub(crate) complications: Option<String>,
    pub(crate) risk: i64,
    /// For the game master only.
    pub(crate) notes: String,
}

/// A d20 and a bonus, which must reach a number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProjectCheck {
    #[serde(default)]
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) bonus: i64,
    pub(crate) dc: i64,
}

impl ProjectCheck {
    pub(crate) fn chance(&self) -> f64 {
        (21 - self.dc.saturating_sub(self.bonus).clamp(1, 21)) as f64 / 20.0
    }
}

impl Default for Project {
    fn default() -> Self {
        Self {
            name: String::new(),
            who: Vec::new(),
            days: 7,
            cost: Money::ZERO,
            payer: None,
            interruptible: true,
            activity: Activity::Other,
            wage: Money::ZERO,
            check: None,
            complications: None,
            risk: 0,
            notes: String::new(),
        }
    }
}

impl Record for Project {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.payer = self.payer.or(self.who.first().copied().filter(|_| self.cost > Money::ZERO));
        sort_once(&mut self.who);
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        match &self.complications {
            Some(name) if context.campaign.world().table(name).is_none() && context.is_new() => {
                Err(Refusal::of("complications", format!("no table is called \"{name}\"")))
            }
            _ => Ok(()),
        }
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        campaign.known_group("who", &self.who)?;
        campaign.all_known("payer", self.payer)?;
        within("wage", self.wage.0, 0..=Money::LIMIT.0)?;
        within("risk", self.risk, 0..=100)?;
        if let Some(check) = &self.check {
            check_note("check", &check.name)?;
            within("bonus", check.bonus, ANY_ROLL)?;
            within("dc", check.dc, ANY_ROLL)?;
        }
        check_note("complications", self.complications.as_deref().unwrap_or_default())?;
        check_note("notes", &self.notes)?;
        within("days", self.days, 1..=100_000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Jobs, Affected::Purses]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        history.job(entry.id).map(|job| reports::job(job, entry.at, history))
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied().chain(self.payer))
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.payer, gone);
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is taken up by {}", self.name, campaign.names(&self.who))
    }
}
