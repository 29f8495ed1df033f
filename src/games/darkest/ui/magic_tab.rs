use std::borrow::Cow;

use crate::calendar::Moment;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Casting, ManaTransfer};
use crate::games::GameTab;
use crate::games::darkest::rules::spells::Spell;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::ui::screens::characters::table_height;
use crate::words::listed;

pub(super) const TITLE: &str = "Magic";

#[derive(Default)]
pub(super) struct Spells {
    known: Memo<(CreatureId, Moment), Vec<Cow<'static, Spell>>>,
}

impl GameTab for Spells {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui.card(|ui| self.list(ui, scene, creature));
    }
}

impl Spells {
    fn list(&mut self, ui: &mut Ui, scene: &Scene<'_>, caster: CreatureAt<'_>) {
        let mana = |ui: &mut Ui| {
            ui.section("Mana");
            scene.explained(ui, caster.mana(), |left| {
                format!("{} / {}", grouped(left), caster.max_mana().value)
            });
            ui.muted(listed(caster.build().spheres()));
        };
        ui.toolbar(mana, |ui| {
            if ui.secondary("Transfer").clicked() {
                scene.compose(ManaTransfer {
                    from: caster.id,
                    mana: caster.mana().value.max(1),
                    ..ManaTransfer::default()
                });
            }
            if ui.secondary("Cast any spell").clicked() {
                scene.compose(Casting::applied(caster.id, String::new()));
            }
        });
        for study in &caster.build().studies {
            if !study.is_learnt {
                ui.muted(format!(
                    "Researching {study}: {}",
                    count(caster.build().ranks(&study.skill()), "rank")
                ));
            } else if study.path.is_blank {
                ui.muted(format!("{study} is blank in the book. Add its spells under Rules."));
            }
        }
        let known = self.known.get(scene.history, &(caster.id, scene.at), || caster.known_spells());
        if known.is_empty() {
            ui.muted("No spells are known yet. Paths are researched with skill points, under Levels.");
            return;
        }
        let columns = [
            Column::Text("Spell", 1.9),
            Column::Wide("What it does"),
            Column::Figure("Mana", 0.45),
            Column::Figure("Prepare", 0.7),
            Column::Figure("", 0.5),
        ];
        ui.table("spells", &columns, known, table_height(ui), |ui, spell, column| match column {
            0 => {
                _ = ui.label(&spell.name).on_hover_text(format!(
                    "{} {}. Range: {}. Duration: {}.",
                    spell.path, spell.level, spell.range, spell.duration
                ))
            }
            1 => _ = ui.muted(spell.line(scene.campaign())),
            2 => _ = ui.label(spell.mana().to_string()),
            3 => _ = ui.muted(count(spell.preparation(caster.level()), "round")),
            _ if ui.act_on("Cast", &spell.name) => {
                scene.compose(Casting::applied(caster.id, spell.id.clone()))
            }
            _ => {}
        });
    }
}
