//! A whole NPC at one press.

use super::character_form::which_class;
use crate::daybook::NpcWish;
use crate::dice::Roller;
use crate::ui::dialogs::Contents;
use crate::ui::prelude::*;

pub(super) struct Npc {
    wish: NpcWish,
    form: FormState,
}

impl Npc {
    pub(super) fn new() -> Self {
        Self { wish: NpcWish::default(), form: FormState::focused() }
    }
}

impl Contents for Npc {
    fn title(&self) -> String {
        "Generate an NPC".to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let races = scene
            .history
            .rules_at(scene.at)
            .darkest()
            .races
            .keys()
            .map(|race| (Some(race.clone()), capitalised(race)));
        let wish = &mut self.wish;
        self.form.show(ui, Some(scene.history), |form| {
            form.columns(3, |form, column| match column {
                0 => form.optional("name", "Name", "Rolled", &mut wish.name, String::clone, |name| {
                    Ok(name.to_owned())
                }),
                1 => form.optional_number("level", "Level", "1", &mut wish.level),
                _ => which_class(form, "Any", &mut wish.class),
            });
            form.choice("race", "Race", &mut wish.race, [(None, "Any".to_owned())].into_iter().chain(races));
        });
        ui.muted("Abilities, skills, paths, hit dice and arms are all rolled by the book’s rules.");
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let name =
            self.wish.name.clone().or_else(|| scene.campaign().world().rolled_name(&mut Roller::fresh()));
        let generate = || {
            scene.submit(
                scene
                    .game()
                    .generate(&NpcWish { name, ..self.wish.clone() }, scene.history)?
                    .command(scene.at, scene.history),
            )
        };
        self.form.submit(ui, "Generate", generate) | ui.secondary("Cancel").clicked()
    }
}
