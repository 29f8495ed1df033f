//! What people do with their weeks in town, and the terms that a form suggests for each.

use serde::Deserialize;

use super::tables::table;
use crate::words::keywords;

keywords! {
    Activity {
        Other = "other", "Your own";
        Work = "work", "Paid work";
        Research = "research", "Research";
        Training = "training", "Training";
        Carousing = "carousing", "Carousing";
        Building = "building", "Building";
        Resting = "resting", "Resting";
    }
}

/// These are ours, and no game's.
#[derive(Debug, Deserialize)]
pub(crate) struct UsualTerms {
    activity: Activity,
    /// Both for a day, in days' wages of a skilled worker.
    pub(crate) wage: i64,
    pub(crate) cost: i64,
    pub(crate) check: Option<String>,
    pub(crate) dc: Option<i64>,
    /// A table's name.
    pub(crate) complications: Option<String>,
    /// In percent.
    pub(crate) risk: i64,
}

table!(TERMS: UsualTerms = "downtime.csv");

impl Activity {
    pub(crate) fn usual_terms(self) -> Option<&'static UsualTerms> {
        TERMS.iter().find(|terms| terms.activity == self)
    }
}
