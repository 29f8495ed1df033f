//! Where the story departs from the book. The game master outranks it, so these forbid nothing.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::History;
use crate::calendar::{Day, Moment};
use crate::campaign::facts::{Holder, Owner};
use crate::campaign::wording::Wording;
use crate::campaign::{CreatureId, EntryId, InjuryId, JourneyId};
use crate::money::Money;
use crate::refusal::Refusal;
use crate::rules::travel::Hex;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Warning {
    /// The entry to look at.
    pub(crate) entry: EntryId,
    pub(crate) concern: Concern,
    /// When it stops mattering.
    pub(crate) until: Moment,
}

/// What is amiss, as data. `campaign::wording` makes a sentence of it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Concern {
    OfGame(GameConcern),
    Flagged(String),
    /// The entry would be refused if it were recorded now.
    Misfit(#[serde(skip)] Refusal),
    NotAtHand(Owner, EntryId),
    AlreadyBusy(CreatureId, EntryId),
    RunsOut(&'static str, Day),
    Dies(CreatureId, Moment),
    NothingToMend(InjuryId),
    BedRestOnTheRoad(CreatureId),
    MustBeCarried(CreatureId, JourneyId),
    AlreadyTravelling(CreatureId, JourneyId),
    /// It is not where its journey starts.
    Elsewhere(CreatureId, Hex),
    /// What a trade-in is worth beyond the price.
    Surplus(Money),
    BeingRecharged(EntryId),
    CannotCarry {
        bearer: CreatureId,
        pounds: i64,
    },
    /// For a vehicle of this kind.
    TooSmallATeam(String),
    /// Over this terrain.
    WheelsOffRoad(String),
    LosesBedRest(CreatureId),
    Ruin(EntryId, Day),
    MakerTooLow {
        maker: CreatureId,
        level: i64,
        needs: i64,
    },
    NotOnTheBench(EntryId),
    LevelNotEarned {
        who: CreatureId,
        level: i64,
        xp: i64,
        needs: i64,
    },
    LevelNotSleptOn(CreatureId),
    TooManyCourses {
        limit: i64,
        until: Day,
    },
    Overdrawn(Holder, Money),
    PurseOverflows(Holder),
}

/// A concern of a type that only one game knows. Two are equal if their data is.
#[derive(Debug, Clone, Serialize)]
#[serde(transparent)]
pub(crate) struct GameConcern {
    data: Value,
    #[serde(skip)]
    pub(in crate::campaign) wording: Arc<dyn Wording>,
}

impl PartialEq for GameConcern {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}

impl Eq for GameConcern {}

impl Hash for GameConcern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.data.hash(state);
    }
}

impl Concern {
    pub(crate) fn of_game(concern: impl Wording + Serialize) -> Self {
        Self::OfGame(GameConcern { data: json!(concern), wording: Arc::new(concern) })
    }

    /// What an entry stores to allow it. With another figure or date, it is another warning.
    pub(crate) fn identity(&self) -> String {
        json!(self).to_string()
    }
}

impl Warning {
    pub(crate) fn new(entry: impl Into<EntryId>, concern: Concern, until: Moment) -> Self {
        Self { entry: entry.into(), concern, until }
    }
}

impl History {
    /// Those that still matter at a moment, and that the game master has not allowed.
    pub(crate) fn warnings(&self, at: Moment) -> impl Iterator<Item = &Warning> {
        self.all_warnings(at).filter(|warning| !self.is_allowed(warning))
    }

    pub(crate) fn is_allowed(&self, warning: &Warning) -> bool {
        let allowed = self.campaign.entries.get(warning.entry).map_or(&[][..], |entry| &entry.allowed);
        !allowed.is_empty() && allowed.contains(&warning.concern.identity())
    }

    /// With those that are allowed.
    pub(crate) fn all_warnings(&self, at: Moment) -> impl Iterator<Item = &Warning> {
        self.findings.warnings().filter(move |warning| warning.until > at)
    }

    /// What a change to `entry` has to answer for: its own warnings, and any new since `before`.
    pub(crate) fn warnings_since(&self, before: &Self, entry: Option<EntryId>) -> Vec<Warning> {
        let [old, new] = self.findings.changed_warnings(&before.findings);
        let known: HashSet<_> = old.into_iter().map(|warning| (warning.entry, &warning.concern)).collect();
        let news = new.into_iter().filter(|warning| !known.contains(&(warning.entry, &warning.concern)));
        // Only an entry that was there before can have warnings that are not news.
        let amended = entry.filter(|&id| before.campaign.entries.get(id).is_some());
        let own = amended
            .into_iter()
            .flat_map(|id| self.findings.warnings().filter(move |warning| warning.entry == id));
        let unheeded = own.chain(news).filter(|warning| !self.is_allowed(warning));
        unheeded.unique_by(|warning| (warning.entry, &warning.concern)).cloned().collect()
    }
}
