//! The campaign's name, the window's look, the shortcuts and the credits.

use egui::ThemePreference;

use super::Contents;
use crate::daybook::Command;
use crate::games::{Game, Ruleset};
use crate::ui::action::Action;
use crate::ui::prelude::*;
use crate::ui::zoom;
use crate::words::Keyword;

const CREDIT: &str = "Dungeon Daybook is an independent program, under the MIT or Apache 2.0 licence. \
    It is set in Inter and Charis SIL, with icons from Lucide.";

pub(super) struct Settings {
    name: String,
    form: FormState,
}

impl Settings {
    pub(super) fn new(history: &History) -> Self {
        Self { name: history.campaign().header().name.clone(), form: FormState::default() }
    }
}

impl Contents for Settings {
    fn title(&self) -> String {
        Action::Settings.label().to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let ctx = ui.ctx().clone();
        let (mut theme, mut zoom) = (ctx.options(|options| options.theme_preference), zoom::wished(&ctx));
        self.form.show(ui, Some(scene.history), |form| {
            form.text("name", "Campaign name", "", &mut self.name);
            let themes = [
                (ThemePreference::System, "Follow the system"),
                (ThemePreference::Light, "Light"),
                (ThemePreference::Dark, "Dark"),
            ];
            form.choice("theme", "Theme", &mut theme, themes.map(|(theme, name)| (theme, name.to_owned())));
            form.choice(
                "zoom",
                "Size",
                &mut zoom,
                [0.8, 0.9, 1.0, 1.25, 1.5].map(|zoom: f32| (zoom, format!("{:.0}%", zoom * 100.0))),
            );
        });
        ctx.set_theme(theme);
        if zoom != zoom::wished(&ctx) {
            zoom::wish(&ctx, zoom);
        } else if zoom > ctx.zoom_factor() {
            ui.caption(format!(
                "This window has room for {:.0}%. Enlarge it for more.",
                ctx.zoom_factor() * 100.0
            ));
        }
        self.form.show_refusal(ui);
        ui.rule();
        ui.section("Shortcuts");
        let actions = Action::offered(scene);
        let (left, right) = actions.split_at(actions.len().div_ceil(2));
        let list = |ui: &mut Ui, actions: &[Action]| {
            for action in actions.iter() {
                ui.ends(
                    |ui| _ = ui.label(action.label()),
                    |ui| _ = ui.caption(ctx.format_shortcut(&action.shortcut())),
                )
            }
        };
        ui.split(size::DIALOG / 2.0 - space::ITEM, |ui| list(ui, left), |ui| list(ui, right));
        ui.caption("Tab reaches every control, and how each figure is worked out. In a form, Enter or Ctrl+Enter submits and Escape leaves.");
        ui.rule();
        ui.caption(format!("Version {}. {CREDIT}", env!("CARGO_PKG_VERSION")));
        ui.collapsing("Credits and licences", credits);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let is_done = ui.primary("Done").clicked() || self.form.seen.enter_pressed;
        scene.action_button(ui, Action::CloseCampaign);
        let others = [Action::EditCalendar, Action::Backups]
            .map(|action| ui.secondary(action.label()).clicked().then_some(action));
        let next = others.into_iter().flatten().next();
        if let Some(action) = next {
            scene.act(action);
        }
        if (is_done || next.is_some()) && self.name != scene.campaign().header().name {
            self.form.refusal = scene.submit(Command::RenameCampaign(self.name.clone())).err();
            return self.form.refusal.is_none();
        }
        is_done
    }
}

fn credits(ui: &mut Ui) {
    let games = Ruleset::ALL.iter().map(|ruleset| ruleset.game());
    let texts = games.clone().map(Game::credit).chain(games.map(Game::licence));
    for paragraph in texts.flat_map(|text| text.split("\n\n")).filter(|text| !text.is_empty()) {
        ui.caption(paragraph.replace('\n', " "));
    }
}
