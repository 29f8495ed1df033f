//! Each event as a sentence, and as the word that scripts know it by.

use crate::campaign::facts::{Exposure, Project};
use crate::campaign::history::{Event, Happening, PlaceNames};
use crate::campaign::{History, Id};
use crate::rules::downtime::Activity;
use crate::rules::healing::Progress;
use crate::words::Keyword;

impl Event {
    pub(crate) fn kind(self) -> &'static str {
        match self.what {
            Happening::CheckDue { .. } => "check-due",
            Happening::IllnessTurns(..) => "illness-turns",
            Happening::Faints(_) => "faints",
            Happening::DeathSaveDue(_) => "death-save-due",
            Happening::Exhaustion(..) => "exhaustion",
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
            Happening::Encounter(..) => "encounter",
            Happening::Reaches(..) => "place-reached",
            Happening::CannotGoOn(..) => "cannot-go-on",
            Happening::Arrives(_) => "arrival",
            Happening::StayEnds(_) => "stay-ends",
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
        let journey = history.trip(Id::new(self.entry())).map(|trip| trip.whole(history).name());
        let name = journey.unwrap_or_else(|| campaign.name(self.entry()));
        let is_an_activity = |id| {
            campaign.get::<Project>(Id::new(id)).is_ok_and(|project| project.activity != Activity::Other)
        };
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
            Happening::DeathSaveDue(_) => format!("{name} must make a death save"),
            Happening::Exhaustion(_, 0) => format!("{name} is no longer exhausted"),
            Happening::Exhaustion(_, levels) => format!("{name} is at exhaustion {levels}"),

            Happening::GraceEnds(_) => format!("Last round before {name}’s soul leaves"),
            Happening::Revives(_) => format!("{name} returns to life"),
            Happening::Dies(_) => format!("{name} dies"),
            Happening::Wakes(_) => format!("{name} comes round"),
            Happening::HitPointsFull(_) => format!("{name} has full hit points"),
            Happening::WoundHeals(who, _) => format!("{} heals: {name}", campaign.name(who)),
            Happening::StayEnds(_) => "The stay is over".to_owned(),
            Happening::ItemReady(id) if is_an_activity(id) => format!("{name} is done"),
            Happening::ItemReady(_) => format!("{name} is ready"),
            Happening::ItemRuined(_) => format!("{name} is ruined"),
            Happening::LastChance(_) => format!("Last morning to save {name}"),
            Happening::WorkBegins(_) => format!("Work begins on {name}"),
            Happening::SetsOut(_) => format!("{name}: setting out"),
            Happening::RestDay(_) => format!("{name}: rest day"),
            Happening::Encounter(journey, day, watch) => {
                let mut met =
                    history.trip(journey).into_iter().flat_map(|trip| trip.encounters_on(day, history));
                let what = met.find(|met| met.watch == watch).map(|met| met.what);
                format!("{name}: {}", what.unwrap_or_default())
            }
            Happening::Reaches(_, hex) => {
                format!("{name}: they reach {}", PlaceNames::of(campaign).at(hex).unwrap_or_default())
            }
            Happening::CannotGoOn(_, who) => format!("{name}: {} cannot go on", campaign.name(who)),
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
