//! A character made step by step, as the book does it.

use super::{character_form, item_form, levelling};
use crate::campaign::facts::{Item, LevelUp};
use crate::daybook::NewCharacter;
use crate::dice::Roller;
use crate::games::darkest::rules::characters::generation::{
    FIXED_SCORES, placed_for, roll_score, starting_money, suggested_level, with_race,
};
use crate::games::darkest::rules::characters::{Build, LevelReport};
use crate::games::darkest::rules::equipment::{WARES, Ware};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::abilities::Ability;
use crate::ui::dialogs::Contents;
use crate::ui::dialogs::WIDE;
use crate::ui::notice::warning_list;
use crate::ui::prelude::*;

pub(super) struct Builder {
    character: NewCharacter,
    /// Before the race's changes.
    rolled: [i64; 6],
    /// The first of two scores to swap.
    swapping: Option<usize>,
    step: Step,
    form: FormState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Who,
    Abilities,
    Level(usize),
    Shopping,
}

impl Builder {
    pub(super) fn new() -> Self {
        Self {
            character: NewCharacter::default(),
            rolled: [10; 6],
            swapping: None,
            step: Step::Who,
            form: FormState::focused(),
        }
    }

    fn levels(&self, rules: &Rules) -> usize {
        self.character.creature.level.clamp(0, rules.experience.top_level()) as usize + 1
    }

    fn steps(&self, rules: &Rules) -> Vec<Step> {
        [Step::Who, Step::Abilities]
            .into_iter()
            .chain((0..self.levels(rules)).map(Step::Level))
            .chain([Step::Shopping])
            .collect()
    }

    /// The character before `level`, and how each level below it adds up.
    fn before(&self, level: usize, rules: &Rules) -> (Build, Vec<LevelReport>) {
        let mut build = Build::first(&self.character.creature);
        let reports = (0..)
            .zip(&self.character.levels[..level])
            .map(|(level, chosen)| build.gain(level, chosen.choices(), rules))
            .collect();
        (build, reports)
    }

    fn go_to(&mut self, step: Step) {
        (self.step, self.form) = (step, FormState::default());
    }

    fn suggest_from(&mut self, first: usize, rules: &Rules) {
        for level in first..self.levels(rules) {
            let suggested =
                suggested_level(&self.before(level, rules).0, level as i64, &mut Roller::fresh(), rules);
            self.character.levels[level] = LevelUp::starting(Default::default(), level as i64, suggested);
        }
        self.go_to(Step::Shopping);
    }

    fn create(&self, scene: &Scene<'_>) -> Result<()> {
        let mut character = self.character.clone();
        character.levels.truncate(self.levels(scene.history.rules_at(scene.at)));
        let free = ["Clothes (peasant)", "Cloak (short)", "Boots (plain)"]
            .map(|name| Item { paid: Money::ZERO, ..Item::bought(Default::default(), name) });
        character
            .belongings
            .extend(free.into_iter().chain([Item { name: "Knife".to_owned(), ..Item::default() }]));

        scene.submit(character.command(scene.at, scene.history))
    }
}

impl Contents for Builder {
    fn title(&self) -> String {
        "Build a character".to_owned()
    }

    fn width(&self) -> f32 {
        WIDE
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let rules = scene.history.rules_at(scene.at);
        // Choices for levels above a lowered starting level are kept, in case it is raised again.
        for level in self.character.levels.len()..self.levels(rules) {
            self.character.levels.push(LevelUp { starting_level: Some(level as i64), ..LevelUp::default() });
        }
        ui.horizontal_wrapped(|ui| {
            for step in self.steps(rules) {
                let name = match step {
                    Step::Level(level @ 2..) => level.to_string(),
                    Step::Level(level) => format!("Level {level}"),
                    other => format!("{other:?}"),
                };
                if ui.option(step == self.step, name).clicked() {
                    self.go_to(step);
                }
            }
        });
        ui.rule();
        if let Step::Level(from) = self.step
            && from + 1 < self.levels(rules)
            && ui.compact("Suggest this level and all after it").clicked()
        {
            self.suggest_from(from, rules);
        }
        let before =
            if let Step::Level(level) = self.step { Some(self.before(level, rules).0) } else { None };
        let whole = self.before(self.levels(rules), rules).0;
        let Self { character, rolled, swapping, step, form } = self;
        form.show(ui, Some(scene.history), |form| match (*step, before) {
            (Step::Who, _) => character_form::identity(form, ("", "Choose one"), &mut character.creature),
            (Step::Abilities, _) => abilities(form, rolled, swapping, &whole),
            (Step::Level(level), Some(before)) => {
                if level > 0
                    && form.ui.compact(&format!("Buy the same skills as at level {}", level - 1)).clicked()
                {
                    character.levels[level].skills = character.levels[level - 1].skills.clone();
                }
                levelling::choices(form, &mut character.levels[level], level as i64, &before, rules);
            }
            _ => shopping(form, character, &whole, rules),
        });
        character.creature.abilities =
            with_race(rolled.map(|score| score.min(90)), &character.creature.race, rules);
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let (history, rules) = (scene.history, scene.history.rules_at(scene.at));
        let through = match self.step {
            Step::Who | Step::Abilities => 0,
            Step::Level(level) => level + 1,
            Step::Shopping => self.levels(rules),
        };
        let (build, reports) = self.before(through, rules);
        match self.step {
            Step::Who => {}
            Step::Abilities => {
                ui.fact_row("Skill points for each level", |ui| {
                    scene.explained(ui, build.skill_points(rules), grouped)
                });
                let (grown, _) = self.before(self.levels(rules), rules);
                ui.fact_row("Mana each day", |ui| scene.explained(ui, grown.max_mana(rules), grouped));
            }
            Step::Level(level) => {
                levelling::points(ui, history, &reports[level]);
                ui.fact_row("Hit points", |ui| scene.explained(ui, build.max_hit_points(rules), grouped));
                warning_list(
                    ui,
                    &reports[level].faults.iter().map(|fault| capitalised(fault)).collect::<Vec<_>>(),
                );
            }
            Step::Shopping => {
                let left =
                    self.character.money - self.character.belongings.iter().map(|item| item.paid).sum();
                ui.fact_row("Left to spend", |ui| {
                    _ = ui.toned(
                        if left < Money::ZERO { Tone::Wound } else { Tone::Plain },
                        history.coins().show(left),
                    )
                });
                for (level, report) in
                    reports.iter().enumerate().filter(|(_, report)| report.points_left() != 0).take(3)
                {
                    ui.warning(format!(
                        "Level {level} has {} skill points left",
                        grouped(report.points_left())
                    ));
                }
            }
        }
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let steps = self.steps(scene.history.rules_at(scene.at));
        let place = steps.iter().position(|&step| step == self.step).unwrap_or(0);
        let is_pressed = ui.primary(if self.step == Step::Shopping { "Create" } else { "Next" }).clicked()
            || self.form.seen.enter_pressed;
        self.form.was_tried |= is_pressed;
        match steps.get(place + 1) {
            _ if !is_pressed || self.form.seen.unreadable_field => {}
            Some(_) if self.step == Step::Who && self.character.creature.name.trim().is_empty() => {
                self.form.refusal = Some(Refusal::of("name", "give a name"))
            }
            Some(_) if self.character.creature.class.is_none() => {
                self.form.refusal = Some(Refusal::of("class", "choose a class"))
            }
            Some(&next) => self.go_to(next),
            None => match self.create(scene) {
                Ok(()) => return true,
                Err(refusal) => {
                    self.go_to(if matches!(refusal.field, Some("name" | "level")) {
                        Step::Who
                    } else {
                        self.step
                    });
                    self.form.refusal = Some(refusal);
                }
            },
        }
        if place > 0 && ui.secondary("Back").clicked() {
            self.go_to(steps[place - 1]);
        }
        ui.secondary("Cancel").clicked()
    }
}

fn abilities(form: &mut Form<'_>, rolled: &mut [i64; 6], swapping: &mut Option<usize>, build: &Build) {
    let (history, race) = (form.history(), &build.race);
    form.wrapped(|ui| {
        if ui
            .secondary("Roll all six")
            .on_hover_text("3d6 each; the lowest dice are rolled again when they show 3 or less")
            .clicked()
        {
            let mut dice = Roller::fresh();
            *rolled = [(); 6].map(|()| roll_score(&mut dice));
        }
        if ui.secondary("Take the fixed scores").clicked() {
            *rolled = placed_for(build, FIXED_SCORES);
        }
        ui.muted("or type your own. The book allows one swap.");
    });
    let scores = with_race(*rolled, race, history.rules_at(history.now()));
    form.columns(rolled.len(), |form, column| {
        let ability = Ability::ALL[column];
        form.number("", ability.label(), &mut rolled[column]);
        if form
            .ui
            .option(*swapping == Some(column), "Swap")
            .accessible_name(format!("Swap {ability}"))
            .clicked()
        {
            match swapping.take() {
                Some(other) => rolled.swap(other, column),
                None => *swapping = Some(column),
            }
        }
        form.ui.bold(format!("{} ({})", scores.of(ability), signed(scores.bonus(ability))));
    });
    if let Some(changes) = character_form::racial_changes(history, race) {
        form.ui.caption(format!("The last line counts the {race}’s {changes}."));
    }
    form.ui.rule();
}

fn shopping(form: &mut Form<'_>, character: &mut NewCharacter, build: &Build, rules: &Rules) {
    let (history, level) = (form.history(), character.creature.level.clamp(0, rules.experience.top_level()));
    let mut is_rolled = false;
    form.pair(
        |form| form.money("amount", "Starting money", &mut character.money),
        |form| {
            is_rolled = form.field("", "By the book", |form| {
                form.ui
                    .secondary(if level > 1 { "Take the level’s wealth" } else { "Roll 3d6 crowns" })
                    .clicked()
            })
        },
    );
    if is_rolled {
        character.money = starting_money(level, &mut Roller::fresh(), rules);
    }
    form.ui.caption("Plain clothes, a cloak, boots and a knife come free.");
    character.belongings.retain_mut(|item| {
        let (name, mut quantity) = (item.name.clone(), item.quantity);
        form.ui.toolbar(
            |ui| _ = ui.label(&name),
            |ui| {
                ui.add_sized([size::CELL, size::LINE], egui::Label::new(history.coins().show(item.paid)));
                ui.stepper(&mut quantity, [format!("One {name} fewer"), format!("One more {name}")]);
            },
        );
        item.set_quantity(quantity);
        quantity > 0
    });
    let is_trained_in = |ware: &&Ware| {
        let of_weapon =
            ware.weapon.into_iter().flat_map(|weapon| weapon.melee_skills.iter().chain(&weapon.ranged_skill));
        of_weapon.chain(ware.armour.map(|armour| &armour.skill)).any(|skill| build.ranks(skill) > 0)
    };
    let suited = form.field("", "What it has the skill for", |form| {
        form.wrapped(|ui| {
            let offer = |ware: &&Ware| {
                ui.compact(&format!("{} · {}", ware.name, history.coins().show(ware.price))).clicked()
            };
            WARES.iter().filter(is_trained_in).filter(offer).last().map(|ware| ware.name)
        })
    });

    let bought = form.ui.picker("Buy something", "Buy something", || item_form::wares(history));
    character.belongings.extend(bought.or(suited).map(|name| Item::bought(Default::default(), name)));
    form.ui.rule();
}
