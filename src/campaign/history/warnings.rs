//! Where the story departs from the book. The game master outranks it, so these forbid nothing.

use std::collections::HashSet;

use itertools::Itertools;

use super::History;
use crate::calendar::{Day, Moment};
use crate::campaign::facts::{Holder, Owner};
use crate::campaign::{CreatureId, EntryId, InjuryId, JourneyId};
use crate::money::Money;
use crate::refusal::Refusal;
use crate::words::grouped;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Warning {
    /// The entry to look at.
    pub(crate) entry: EntryId,
    pub(crate) concern: Concern,
    /// When it stops mattering.
    pub(crate) until: Moment,
}

/// Kept as data where it is common or names a date, and worded only when shown.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Concern {
    Flagged(String),
    /// The entry would be refused if it were recorded now.
    Misfit(Refusal),
    NotAtHand(Owner, EntryId),
    AlreadyBusy(CreatureId, EntryId),
    RunsOut(&'static str, Day),
    Dies(CreatureId, Moment),
    NothingToMend(InjuryId),
    BedRestOnTheRoad(CreatureId),
    MustBeCarried(CreatureId, JourneyId),
    AlreadyTravelling(CreatureId, JourneyId),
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
}

impl Warning {
    pub(crate) fn new(entry: impl Into<EntryId>, concern: Concern, until: Moment) -> Self {
        Self { entry: entry.into(), concern, until }
    }

    pub(crate) fn describe(&self, history: &History) -> String {
        let campaign = history.campaign();
        let date = |day| campaign.calendar().short_date(day, campaign.now());
        match self.concern {
            Concern::AlreadyBusy(who, job) => {
                let other = campaign.entry(job).map(|entry| entry.fact.name().unwrap_or("another course"));
                format!("{} is also busy with {} then", campaign.name(who), other.unwrap_or_default())
            }
            Concern::TooManyCourses { limit, until } => {
                format!("The limit is {limit} such courses a year: the next may begin on {}", date(until))
            }
            Concern::RunsOut(what, day) => {
                format!("{what} runs out on {}: {}", date(day), campaign.name(self.entry))
            }
            Concern::Flagged(ref fault) => fault.clone(),
            Concern::Misfit(ref refusal) => {
                let entry = campaign.entry(self.entry).map(|entry| entry.fact.describe(campaign));
                format!("“{}” no longer fits: {}", entry.unwrap_or_default(), refusal.cause)
            }
            Concern::NotAtHand(who, item) => {
                format!("{} does not have enough of {} then", who.name(campaign), campaign.name(item))
            }
            Concern::Dies(who, at) => {
                format!("{} dies on {}, {}", campaign.name(who), date(at.day()), at.clock())
            }
            Concern::NothingToMend(injury) => {
                format!("Nothing of {} is left to mend then", campaign.name(injury))
            }
            Concern::BedRestOnTheRoad(who) => {
                format!("{} is given bed rest while on a journey", campaign.name(who))
            }
            Concern::MustBeCarried(who, journey) => {
                format!("{} must be carried on {}", campaign.name(who), campaign.name(journey))
            }
            Concern::AlreadyTravelling(who, journey) => {
                format!("{} is still on {} then", campaign.name(who), campaign.name(journey))
            }
            Concern::LosesBedRest(who) => format!("Setting out ends {}’s bed rest", campaign.name(who)),
            Concern::Ruin(item, day) => {
                format!("{} is ruined on {} by too many days off", campaign.name(item), date(day))
            }
            Concern::MakerTooLow { maker, level, needs } => {
                format!(
                    "{} needs a maker of level {needs}; {} is level {level}",
                    campaign.name(self.entry),
                    campaign.name(maker)
                )
            }
            Concern::NotOnTheBench(item) => format!("{} is not on the bench then", campaign.name(item)),
            Concern::LevelNotEarned { who, level, xp, needs } => {
                format!(
                    "{} is level {level} with {} of the {} experience that it needs",
                    campaign.name(who),
                    grouped(xp),
                    grouped(needs)
                )
            }
            Concern::LevelNotSleptOn(who) => {
                format!("{} takes a level before a night’s rest", campaign.name(who))
            }
            Concern::Overdrawn(who, by) => {
                format!("{} is short by {}", who.name(campaign), history.coins().show(by))
            }
        }
    }
}

impl History {
    /// Those that still matter at a moment.
    pub(crate) fn warnings(&self, at: Moment) -> impl Iterator<Item = &Warning> {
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
        own.chain(news).unique_by(|warning| (warning.entry, &warning.concern)).cloned().collect()
    }
}
