//! The screens of an open campaign. Each keeps only its own drafts and filters.

pub(crate) mod characters;
pub(crate) mod combat;
pub(crate) mod counters;
pub(crate) mod creature;
mod first_steps;
mod infirmary;
mod rules;
mod sessions;
mod timeline;
mod today;
mod travel;
pub(crate) mod workshop;
mod world;

pub(crate) use self::characters::Tab as SheetTab;
pub(crate) use self::world::Tab as WorldTab;
use super::prelude::*;
use crate::campaign::facts::Commission;
use crate::search::reference::Shelf;
use crate::words::keywords;

keywords! {
    Screen {
        Today = "today", "Today";
        Timeline = "timeline", "Timeline";
        World = "world", "World";
        Characters = "characters", "Characters";
        Infirmary = "infirmary", "Infirmary";
        Workshop = "workshop", "Workshop";
        Travel = "travel", "Travel";
        Sessions = "sessions", "Sessions";
        Combat = "combat", "Combat";
        Rules = "rules", "Rules";
    }
}

impl Screen {
    pub(crate) fn for_subject(subject: Subject) -> Self {
        match subject {
            Subject::Characters | Subject::Money => Self::Characters,
            Subject::Healing => Self::Infirmary,
            Subject::Combat => Self::Combat,
            Subject::Crafting | Subject::Downtime => Self::Workshop,
            Subject::Travel => Self::Travel,
            Subject::Experience => Self::Sessions,
            Subject::Notes => Self::Timeline,
            Subject::World => Self::World,
            Subject::Rules => Self::Rules,
        }
    }

    /// How many things are waiting or under way there.
    pub(crate) fn badge(self, scene: &Scene<'_>) -> usize {
        let (history, at) = (scene.history, scene.at);
        match self {
            Self::Characters => history.party(at).filter(|member| member.levels_ready() > 0).count(),
            Self::Infirmary => history.everyone(at).filter(CreatureAt::is_a_patient).count(),
            Self::Workshop => history.jobs().filter(|job| job.is_open(at)).count(),
            Self::Travel => history.trips_under_way(at).count(),
            Self::Combat => history.fights_under_way(at).count(),
            Self::Today | Self::Timeline | Self::World | Self::Sessions | Self::Rules => 0,
        }
    }
}

#[derive(Default)]
pub(crate) struct Screens {
    today: today::Today,
    timeline: timeline::Timeline,
    world: world::World,
    characters: characters::Characters,
    infirmary: infirmary::Infirmary,
    workshop: workshop::Workshop,
    travel: travel::Travel,
    sessions: sessions::Sessions,
    combat: combat::Combat,
    rules: rules::Rulebook,
}

impl Screens {
    fn turn_to(&mut self, destination: Destination, scene: &Scene<'_>) {
        match destination {
            Destination::Sheet(tab) => self.characters.tab = tab,
            Destination::RosterBoard => self.characters.show_board(scene),
            Destination::RecoveryPlans => self.infirmary.plan_for_the_party(),
            Destination::Recipe(id) => self
                .workshop
                .design(scene, Commission { recipe: Some(id.to_owned()), ..Commission::default() }),
            Destination::Hex(hex) => self.travel.point_out(hex, scene),
            Destination::RestOfJourney { journey, turn_back, carrying } => {
                self.travel.plan_the_rest(journey, turn_back, carrying, scene)
            }
            Destination::Downtime => self.workshop.tab = workshop::Tab::Downtime,
            Destination::WholeMap => self.travel.show_whole_map(scene),
            Destination::TravelTables => self.travel.open(travel::Tab::Tables, scene),
            Destination::Warnings => self.timeline.tab = timeline::Tab::Warnings,
            Destination::Recap => self.sessions.tab = sessions::Tab::Recap,
            Destination::Table { title, query } => self.rules.open_table(title, query, scene),
            Destination::Ruling { query } => self.rules.open(Shelf::Rulings, query),
            Destination::HouseRules => self.rules.open(Shelf::HouseRules, String::new()),
        }
    }
    pub(crate) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let (destination, screen) = {
            let mut desk = scene.desk();
            (desk.destination.take(), desk.screen)
        };
        if let Some(destination) = destination {
            self.turn_to(destination, scene);
        }
        ui.push_id(screen, |ui| match screen {
            Screen::Today => self.today.show(ui, scene),
            Screen::Timeline => self.timeline.show(ui, scene),
            Screen::World => self.world.show(ui, scene),
            Screen::Characters => self.characters.show(ui, scene),
            Screen::Infirmary => self.infirmary.show(ui, scene),
            Screen::Workshop => self.workshop.show(ui, scene),
            Screen::Travel => self.travel.show(ui, scene),
            Screen::Sessions => self.sessions.show(ui, scene),
            Screen::Combat => self.combat.show(ui, scene),
            Screen::Rules => self.rules.show(ui, scene),
        });
    }
}
