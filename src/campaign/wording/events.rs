//! Each event as a sentence, and as the word that scripts know it by.

use crate::campaign::facts::Exposure;
use crate::campaign::history::{Event, Happening};
use crate::campaign::{History, Id};
use crate::rules::healing::Progress;
use crate::words::Keyword;

impl Event {
    pub(crate) fn kind(self) -> &'static str {
        match self.what {
            Happening::CheckDue { .. } => "check-due",
            Happening::IllnessTurns(..) => "illness-turns",
            Happening::Faints(_) => "faints",
            Happening::Dies(_) => "death",
            Happening::GraceEnds(_) => "grace-ends",
            Happening::Revives(_) => "revives",
            Happening::Wakes(_) => "wakes",
            Happening::HitPointsFull(_) => "hit-points-full",
            Happening::WoundHeals(..) => "wound-heals",
            Happening::ItemReady(_) => "item-ready",
            Happening::ItemRuined(_) => "item-ruined",
            Happening::LastChance(_) => "last-chance",
            Happening::WorkBegins(_) => "work-begins",
            Happening::SetsOut(_) => "departure",
            Happening::RestDay(_) => "rest-day",
            Happening::Encounter(_) => "encounter",
            Happening::Arrives(_) => "arrival",
            Happening::LevelReady(..) => "level-ready",
            Happening::CourseEnds(_) => "training-ends",
            Happening::FallsDue(_) => "payment-due",
            Happening::RunsDry(..) => "purse-empty",
            Happening::Planned(_) => "planned",
            Happening::Deadline(_) => "deadline",
        }
    }

    pub(crate) fn describe(self, history: &History) -> String {
        let campaign = history.campaign();
        let name = campaign.name(self.entry());
        let patient = || {
            campaign.get::<Exposure>(Id::new(self.entry())).map_or("", |exposure| campaign.name(exposure.who))
        };
        match self.what {
            Happening::CheckDue { could_kill: true, .. } => format!("{}’s {name} could kill", patient()),
            Happening::CheckDue { .. } => format!("{}’s {name}: a check", patient()),
            Happening::IllnessTurns(_, None) => format!("{} is over the {name}", patient()),
            Happening::IllnessTurns(_, Some(Progress { stage, trend })) => {
                format!("{}’s {name}: {}, {}", patient(), stage.key(), trend.key())
            }
            Happening::Faints(_) => format!("{name} falls unconscious"),
            Happening::GraceEnds(_) => format!("Last round before {name}’s soul leaves"),
            Happening::Revives(_) => format!("{name} returns to life"),
            Happening::Dies(_) => format!("{name} dies"),
            Happening::Wakes(_) => format!("{name} comes round"),
            Happening::HitPointsFull(_) => format!("{name} has full hit points"),
            Happening::WoundHeals(who, _) => format!("{} heals: {name}", campaign.name(who)),
            Happening::ItemReady(_) => format!("{name} is ready"),
            Happening::ItemRuined(_) => format!("{name} is ruined"),
            Happening::LastChance(_) => format!("Last morning to save {name}"),
            Happening::WorkBegins(_) => format!("Work begins on {name}"),
            Happening::SetsOut(_) => format!("{name}: setting out"),
            Happening::RestDay(_) => format!("{name}: rest day"),
            Happening::Encounter(journey) => {
                let day = history
                    .trip(journey)
                    .and_then(|trip| trip.days.iter().find(|day| day.day == self.at.day()));
                format!("{name}: {}", day.and_then(|day| day.encounter.as_deref()).unwrap_or_default())
            }
            Happening::Arrives(_) => format!("{name}: arrival"),
            Happening::LevelReady(_, level) => format!("{name} is ready for level {level}"),
            Happening::CourseEnds(id) => history.end_of_course(id).unwrap_or_default(),
            Happening::RunsDry(holder, _) => format!("{} runs out of money", holder.name(campaign)),
            Happening::FallsDue(id) | Happening::Planned(id) | Happening::Deadline(id) => {
                campaign.entry(id).map(|entry| entry.fact.describe(campaign)).unwrap_or_default()
            }
        }
    }
}
