//! Where a name leads: to a screen, and to a place within it.

use super::prelude::*;
use super::screens::{Screen, SheetTab};
use crate::campaign::facts::{Fact, Project};
use crate::campaign::history::{Event, Happening, PlaceNames};
use crate::campaign::{CreatureId, Entry, EntryId, Id, JourneyId};
use crate::rules::travel::Hex;

/// A place within a screen, which turns to it when it is next shown.
pub(crate) enum Destination {
    /// Of the creature in hand.
    Sheet(SheetTab),
    RosterBoard,
    /// For the whole party.
    RecoveryPlans,
    /// The designer, on the recipe with this id.
    Recipe(&'static str),
    Hex(Hex),
    WholeMap,
    Downtime,
    /// The planner, on what is left of a journey.
    RestOfJourney {
        journey: JourneyId,
        turn_back: bool,
        /// Someone who is to be given a seat.
        carrying: Option<CreatureId>,
    },
    TravelTables,
    /// Of the session in hand.
    Recap,
    Table {
        title: &'static str,
        query: String,
    },
    Ruling {
        query: String,
    },
    HouseRules,
    Warnings,
}

impl Destination {
    fn screen(&self) -> Screen {
        match self {
            Self::Sheet(_) | Self::RosterBoard => Screen::Characters,
            Self::RecoveryPlans => Screen::Infirmary,
            Self::Recipe(_) | Self::Downtime => Screen::Workshop,
            Self::Hex(_) | Self::WholeMap | Self::RestOfJourney { .. } | Self::TravelTables => Screen::Travel,
            Self::Recap => Screen::Sessions,
            Self::Warnings => Screen::Timeline,
            Self::Table { .. } | Self::Ruling { .. } | Self::HouseRules => Screen::Rules,
        }
    }

    fn of(fact: &Fact) -> Option<Self> {
        Some(match fact {
            Fact::Item(_) | Fact::ItemChange(_) | Fact::ItemUse(_) => Self::Sheet(SheetTab::Belongings),
            Fact::Payment(_) | Fact::ShareOut(_) => Self::Sheet(SheetTab::Purse),
            Fact::LevelUp(_) => Self::Sheet(SheetTab::Levels),
            Fact::RollTable(_) => Self::TravelTables,
            Fact::Project(_) | Fact::Stay(_) | Fact::LivingCosts(_) => Self::Downtime,
            Fact::HouseRule(_) => Self::HouseRules,
            _ => Self::Sheet(SheetTab::Game(fact.game_form()?.tab()?)),
        })
    }
}

impl Scene<'_> {
    pub(crate) fn go_to(&self, destination: Destination) {
        self.desk().turn_to(destination.screen());
        self.desk().destination = Some(destination);
    }

    /// Turns to where the game master can answer what the clock has stopped for.
    pub(super) fn attend_to(&self, event: Event) {
        let is_on_the_board = self.desk().screen == Screen::Workshop;
        let is_a_project = |id| self.campaign().get::<Project>(Id::new(id)).is_ok();
        let place = match event.what {
            Happening::Reaches(_, hex) => Some(hex),
            Happening::Arrives(journey) => {
                self.history.trip(journey).and_then(|trip| trip.just_reached(event.at))
            }
            Happening::Encounter(..) | Happening::CannotGoOn(..) => {
                return self.desk().turn_to(Screen::Today);
            }
            Happening::ItemReady(id) | Happening::ItemRuined(id) if is_a_project(id) && !is_on_the_board => {
                return self.desk().turn_to(Screen::Today);
            }
            _ => None,
        };
        let Some(hex) = place else { return };
        let page = self.campaign().world().page(PlaceNames::of(self.campaign()).page(hex));
        if let Some(page) = page.filter(|page| page.written.is_some() || !page.gm_text().is_empty()) {
            self.open_page(page.key());
        } else if matches!(event.what, Happening::Reaches(..)) {
            self.desk().turn_to(Screen::Today);
        }
    }

    /// Leads to the screen that shows an entry, or to its form where no screen does.
    pub(crate) fn reveal(&self, id: impl Into<EntryId>) {
        if let Ok(entry) = self.campaign().entry(id) {
            self.reveal_as(entry, entry.fact.subject());
        }
    }

    pub(crate) fn reveal_as(&self, entry: &Entry, subject: Subject) {
        if self.reveal_in_the_world(entry) {
            return;
        }
        let about = [entry.id].into_iter().chain(entry.links());
        let creature = about.clone().find_map(|id| self.creature_at(Id::new(id)));
        let has_only_its_form = match entry.fact {
            Fact::Note(_) => true,
            _ if let Some(kind) = entry.fact.game_form() => kind.tab().is_none(),
            _ => subject == Subject::Healing && !creature.is_some_and(|found| found.is_in_the_infirmary()),
        };
        if has_only_its_form {
            return self.amend(entry.id);
        }
        // The entry itself comes last, and so has the last word.
        for id in about.rev() {
            self.choose(id);
        }
        match (Destination::of(&entry.fact), &entry.fact) {
            (Some(destination), _) => self.go_to(destination),
            (_, Fact::Creature(_)) if subject == Subject::Experience => {
                self.go_to(Destination::Sheet(SheetTab::Levels))
            }
            _ => self.desk().turn_to(Screen::for_subject(subject)),
        }
    }
}
