//! The roster, and one creature's sheet.

mod belongings;
mod house;
mod levels;
mod magic;
mod overview;
mod purse;
mod skills;

use super::creature;
use crate::campaign::facts::{Damage, Exertion, Injury, PartyChange, Portrait, Role};
use crate::rules::Feature;
use crate::ui::action::Action;
use crate::ui::prelude::*;
use crate::words::{keywords, mentions};

const WAYS_TO_ADD: [Action; 3] = [Action::AddCharacter, Action::BuildCharacter, Action::GenerateNpc];

keywords! {
    Tab {
        Overview = "overview", "Overview";
        Attributes = "attributes", "Attributes";
        Skills = "skills", "Skills";
        Training = "training", "Training";
        Fighting = "fighting", "Fighting";
        Magic = "magic", "Magic";
        Belongings = "belongings", "Belongings";
        Purse = "purse", "Purse";
        Levels = "levels", "Levels";
    }
}

impl Tab {
    fn is_offered(self, scene: &Scene<'_>) -> bool {
        match self {
            Self::Overview | Self::Skills => scene.uses(Feature::Sheets),
            Self::Attributes | Self::Training | Self::Fighting => scene.uses(Feature::Attributes),
            Self::Magic | Self::Belongings | Self::Purse | Self::Levels => true,
        }
    }
}

#[derive(Default)]
pub(super) struct Characters {
    query: String,
    pub(super) tab: Tab,
    portrait: picture::Texture,
    spells: magic::Spells,
    fighting: house::Fighting,
}

impl Characters {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut roster: Vec<_> = scene.history.everyone(scene.at).collect();
        roster.sort_by_key(|each| each.fact.role);
        let Some(chosen) =
            scene.chosen.creature.and_then(|id| scene.creature_at(id)).or(roster.first().copied())
        else {
            ui.empty_state(
                "Nobody has joined yet",
                "A name is enough to begin; the rest of the sheet can wait.",
                |ui| scene.first_steps(ui, &WAYS_TO_ADD),
            );
            return;
        };
        let mut query = std::mem::take(&mut self.query);
        let list = |ui: &mut Ui| {
            ui.toolbar(
                |ui| _ = ui.search_box(&mut query, "Find"),
                |ui| {
                    egui::Popup::menu(&ui.secondary("New…")).show(|ui| {
                        WAYS_TO_ADD
                            .into_iter()
                            .filter(|way| way.is_offered(scene))
                            .for_each(|action| scene.bind(ui.button(action.label()), action))
                    });
                },
            );
            roster.retain(|each| query.is_empty() || mentions(each.name(), &query));
            if roster.is_empty() {
                ui.muted("Nothing matches.");
            }
            ui.chooser("roster", &roster, |each| row(*each, each.id == chosen.id))
                .into_iter()
                .for_each(|each| scene.choose(each.id));
        };
        ui.split(size::LIST, list, |ui| ui.scrolling("sheet", |ui| self.sheet(ui, scene, chosen)));
        self.query = query;
    }

    fn sheet(&mut self, ui: &mut Ui, scene: &Scene<'_>, each: CreatureAt<'_>) {
        ui.card(|ui| {
            ui.split(size::CELL * 0.75, |ui| self.portrait(ui, scene, each), |ui| heading(ui, scene, each))
        });
        ui.some_tabs(&mut self.tab, |tab| tab.is_offered(scene));
        match (self.tab, each.house()) {
            (Tab::Belongings, _) => ui.card(|ui| belongings::show(ui, scene, each)),
            (Tab::Purse, _) => purse::both(ui, scene, each),
            (Tab::Training, Some(sheet)) => ui.card(|ui| house::training(ui, scene, each, &sheet)),
            (Tab::Fighting, Some(_)) => ui.card(|ui| self.fighting.show(ui, scene, each)),
            (Tab::Magic, Some(sheet)) => house::magic(ui, scene, each, &sheet),
            (Tab::Levels, Some(_)) => ui.card(|ui| levels::taken(ui, scene, each)),
            (_, Some(sheet)) => house::attributes(ui, scene, each, &sheet),
            (Tab::Skills, None) => ui.card(|ui| skills::show(ui, scene, each)),
            (Tab::Magic, None) => ui.card(|ui| self.spells.show(ui, scene, each)),
            (Tab::Levels, None) => ui.card(|ui| levels::show(ui, scene, each)),
            (_, None) => overview::show(ui, scene, each),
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
        _ if creature.levels_ready() > 0 => Some((Tone::Experience, "Level ready".to_owned())),
        Role::Npc => Some((Tone::Muted, Role::Npc.to_string())),
        Role::Player | Role::Animal => None,
    };
    ListRow { title: creature.name().to_owned(), detail: creature.summary(), badge, is_chosen }
}

fn heading(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let name = |ui: &mut Ui| {
        ui.headline(creature.name());
        ui.muted(creature.summary());
    };
    ui.toolbar(name, |ui| {
        scene.amend_button(ui, creature.id, creature.name());
        if scene.campaign().parties().len() > 1 && ui.compact("Party").clicked() {
            scene.compose(PartyChange { who: creature.id, party: creature.party() });
        }
        if creature.max_endurance().is_some() && ui.compact("Endurance").clicked() {
            scene.compose(Exertion { who: creature.id, ep: 1 });
        }
        if ui.compact("Injury").clicked() {
            scene.compose(Injury { who: creature.id, ..Injury::default() });
        }
        if ui.compact("Damage").clicked() {
            scene.compose(Damage { who: creature.id, hp: 1 });
        }
    });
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
    let is_about_its_levels = |entry| {
        entry == creature.id.entry() || creature.levels().iter().any(|taken| taken.entry.entry() == entry)
    };
    for warning in
        scene.history.warnings(scene.at).filter(|warning| is_about_its_levels(warning.entry)).take(3)
    {
        ui.warning(warning.describe(scene.history));
    }
}

/// A table may fill what is left of the screen, and no less than this.
fn table_height(ui: &Ui) -> f32 {
    (ui.clip_rect().bottom() - ui.cursor().top() - space::PAGE - space::HAIR).max(size::CARD)
}
