//! The roster, and one creature's sheet.

mod belongings;
mod board;
pub(crate) mod levels;
pub(crate) mod overview;
mod purse;

use super::creature;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Damage, Injury, PartyChange, Portrait, Retirement, Role};
use crate::games::{GameTab, Offered};
use crate::ui::action::Action;
use crate::ui::prelude::*;
use crate::words::{keywords, mentions};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Overview,
    /// One of the game's own, by its title.
    Game(&'static str),
    Belongings,
    Purse,
    Levels,
}

impl Tab {
    fn title(self) -> &'static str {
        match self {
            Self::Overview => "Overview",
            Self::Game(title) => title,
            Self::Belongings => "Belongings",
            Self::Purse => "Purse",
            Self::Levels => "Levels",
        }
    }
}

pub(crate) fn ways_to_add(scene: &Scene<'_>) -> Vec<Action> {
    [Action::AddCharacter].into_iter().chain(scene.game_actions(Offered::AsAWayToAddACharacter)).collect()
}

keywords! {
    View {
        Sheets = "sheets", "Sheets";
        Board = "board", "Roster board";
    }
}

#[derive(Default)]
pub(super) struct Characters {
    view: View,
    board: board::Board,
    /// Who was in hand when the board was last shown. A link to another leads back to the sheets.
    left_at: Option<CreatureId>,
    query: String,
    pub(super) tab: Tab,
    portrait: picture::Texture,
    game_tabs: Option<Vec<Box<dyn GameTab>>>,
}

impl Characters {
    pub(super) fn show_board(&mut self, scene: &Scene<'_>) {
        (self.view, self.left_at) = (View::Board, scene.chosen.creature);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if std::mem::replace(&mut self.left_at, scene.chosen.creature) != scene.chosen.creature {
            self.view = View::Sheets;
        }
        if scene.campaign().parties().len() > 1 || self.view == View::Board {
            ui.tabs(&mut self.view);
        }
        match self.view {
            View::Sheets => self.sheets(ui, scene),
            View::Board => self.board.show(ui, scene),
        }
    }

    fn sheets(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut roster: Vec<_> = scene.history.everyone(scene.at).collect();
        roster.sort_by_key(|creature| creature.fact.role);
        let Some(chosen) = scene
            .chosen
            .creature
            .and_then(|id| scene.creature_at(id))
            .filter(|chosen| !chosen.fact.removed)
            .or(roster.first().copied())
        else {
            ui.empty_state(
                "Nobody has joined yet",
                "A name is enough to begin; the rest of the sheet can wait.",
                |ui| scene.first_steps(ui, &ways_to_add(scene)),
            );
            return;
        };
        let mut query = std::mem::take(&mut self.query);
        let list = |ui: &mut Ui| {
            ui.toolbar(
                |ui| _ = ui.search_box(&mut query, "Find"),
                |ui| {
                    egui::Popup::menu(&ui.secondary("New…")).show(|ui| {
                        for action in ways_to_add(scene) {
                            scene.bind(ui.menu_item(action.label()), action);
                        }
                    });
                },
            );
            roster.retain(|creature| query.is_empty() || mentions(creature.name(), &query));
            if roster.is_empty() {
                ui.muted("Nothing matches.");
            }
            if let Some(creature) =
                ui.chooser("roster", &roster, |creature| row(*creature, creature.id == chosen.id))
            {
                scene.choose(creature.id);
            }
        };
        ui.split(size::LIST, list, |ui| ui.scrolling("sheet", |ui| self.sheet(ui, scene, chosen)));
        self.query = query;
    }

    fn sheet(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui.card(|ui| {
            ui.split(
                size::CELL * 0.75,
                |ui| self.portrait(ui, scene, creature),
                |ui| heading(ui, scene, creature),
            )
        });
        let game_tabs = self.game_tabs.get_or_insert_with(|| scene.game().sheet_tabs());
        let mut tabs = vec![Tab::Overview];
        tabs.extend(game_tabs.iter().map(|tab| Tab::Game(tab.title())));
        tabs.extend([Tab::Belongings, Tab::Purse, Tab::Levels]);
        ui.titled_tabs(&tabs, &mut self.tab, Tab::title);
        match self.tab {
            Tab::Game(title) if let Some(tab) = game_tabs.iter_mut().find(|tab| tab.title() == title) => {
                tab.show(ui, scene, creature)
            }
            Tab::Overview | Tab::Game(_) => {
                overview::show(ui, scene, creature);
                if ui.clip_rect().bottom() - ui.cursor().top() > size::ASIDE {
                    ui.card(|ui| belongings::show(ui, scene, creature));
                }
            }
            Tab::Belongings => ui.card(|ui| belongings::show(ui, scene, creature)),
            Tab::Purse => purse::both(ui, scene, creature),
            Tab::Levels => ui.card(|ui| scene.game().levels_tab(ui, scene, creature)),
        }
    }

    fn portrait(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        let frame = egui::Vec2::splat(ui.available_width());
        let button = match creature
            .portrait()
            .and_then(|(_, portrait)| self.portrait.of(ui.ctx(), &portrait.picture))
        {
            Some(texture) => ui.add(
                egui::Image::new(texture)
                    .fit_to_exact_size(frame)
                    .corner_radius(size::RADIUS)
                    .sense(egui::Sense::click()),
            ),
            None => {
                ui.add_sized(frame, egui::Button::new(glyph(Icon::ImagePlus).size(space::WIDE * 0.75).weak()))
            }
        };
        let button = button.accessible_name("Choose a portrait").on_hover_text("Choose a portrait");
        if let Some(chosen) = picture::choose(&button) {
            scene.report(chosen.map(|picture| scene.record(Portrait { who: creature.id, picture })));
        }
    }
}

fn row(creature: CreatureAt<'_>, is_chosen: bool) -> ListRow {
    let badge = match creature.fact.role {
        _ if !creature.is_alive() => Some((Tone::Wound, "Dead".to_owned())),
        _ if creature.is_retired() => Some((Tone::Muted, "Retired".to_owned())),

        _ if creature.levels_ready() > 0 => Some((Tone::Experience, "Level ready".to_owned())),
        Role::Npc => Some((Tone::Muted, Role::Npc.to_string())),
        Role::Player | Role::Animal => None,
    };
    ListRow { title: creature.name().to_owned(), detail: creature.summary(), badge, is_chosen }
}

fn buttons(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let (who, is_a_player) = (creature.id, creature.fact.role == Role::Player);
    if ui.compact("Damage").clicked() {
        scene.compose(Damage { who, hp: 1 });
    }
    if ui.compact("Injury").clicked() {
        scene.compose(Injury { who, ..Injury::default() });
    }
    scene.game().sheet_buttons(ui, scene, creature);
    let may_move = scene.campaign().parties().len() > 1 || creature.party().is_none() || !is_a_player;
    if may_move && ui.compact("Party").clicked() {
        scene.compose(PartyChange { who, party: creature.party().or(Some(scene.campaign().header().party)) });
    }
    if creature.party().is_some() && is_a_player && ui.compact("Retire").clicked() {
        scene.compose(Retirement { who });
    }
}

fn heading(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let name = |ui: &mut Ui| {
        ui.headline(creature.name());
        ui.muted(creature.summary());
    };
    ui.toolbar(name, |ui| scene.amend_button(ui, creature.id, creature.name()));
    let half = (ui.available_width() - space::PAGE) / 2.0;
    ui.split(
        half,
        |ui| creature::hit_points(ui, scene, creature),
        |ui| {
            if creature.fact.monster.is_none() && creature.fact.role != Role::Animal {
                creature::experience(ui, scene, creature, "Experience")
            }
        },
    );
    ui.add_space(space::SMALL);
    creature::chips(ui, scene, creature);
    creature::doings(ui, scene, creature);
    ui.horizontal_wrapped(|ui| buttons(ui, scene, creature));
    let is_about_its_levels = |entry| {
        entry == creature.id.entry() || creature.levels().iter().any(|taken| taken.entry.entry() == entry)
    };
    for warning in scene.warnings().iter().filter(|warning| is_about_its_levels(warning.entry)).take(3) {
        scene.warning_row(ui, warning);
    }
}

/// A table may fill what is left of the screen, and no less than this.
pub(crate) fn table_height(ui: &Ui) -> f32 {
    (ui.clip_rect().bottom() - ui.cursor().top() - space::PAGE - space::HAIR).max(size::CARD)
}
