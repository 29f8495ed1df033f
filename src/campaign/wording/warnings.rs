//! Each warning as a sentence.

use crate::campaign::History;
use crate::campaign::history::{Concern, Warning};
use crate::words::grouped;

impl Warning {
    pub(crate) fn describe(&self, history: &History) -> String {
        let campaign = history.campaign();
        let date = |day| campaign.calendar().short_date(day, campaign.now());
        match self.concern {
            Concern::OfGame(ref concern) => concern.wording.describe(history),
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
            Concern::Elsewhere(who, hex) => {
                format!(
                    "{} is at {}, not where {} starts",
                    campaign.name(who),
                    campaign.map().name_of(hex),
                    campaign.name(self.entry)
                )
            }
            Concern::Surplus(sum) => {
                format!(
                    "The trade-in for {} is worth {} more than the price, and that is not paid out",
                    campaign.name(self.entry),
                    history.coins().show(sum)
                )
            }
            Concern::BeingRecharged(item) => format!("{} is being recharged then", campaign.name(item)),

            Concern::CannotCarry { bearer, pounds } => {
                format!("{} is too small to carry {} lb", campaign.name(bearer), grouped(pounds))
            }
            Concern::TooSmallATeam(ref vehicle) => {
                format!("{} has too small a team for its {vehicle}", campaign.name(self.entry))
            }
            Concern::WheelsOffRoad(ref terrain) => {
                format!("{} takes wheels over {terrain} without a road", campaign.name(self.entry))
            }
            Concern::LosesBedRest(who) => format!("Setting out ends {}’s bed rest", campaign.name(who)),
            Concern::Ruin(item, day) => {
                format!("{} is ruined on {} by too many days off", campaign.name(item), date(day))
            }
            Concern::MakerTooLow { maker, level, needs } => {
                format!(
                    "{} needs a maker of level {needs}; {} is level {level} as it begins",
                    campaign.name(self.entry),
                    campaign.name(maker)
                )
            }
            Concern::NotOnTheBench(item) => format!("{} is not being worked on then", campaign.name(item)),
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
            Concern::PurseOverflows(who) => {
                format!(
                    "The purse of {} grows too large to count, and its balance will then be wrong",
                    who.name(campaign)
                )
            }
            Concern::Overdrawn(who, by) => {
                format!("{} is short by {}", who.name(campaign), history.coins().show(by))
            }
        }
    }
}
