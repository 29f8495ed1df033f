//! The house system in the fight tracker. It has no attack charts, so the GM rolls against its figures.

use egui::Key;

use super::House;
use super::rules::Stance;
use crate::calendar::Moment;
use crate::campaign::facts::Fact;
use crate::campaign::history::CreatureAt;
use crate::games::kinds::{Difficulty, Exertion};
use crate::games::sheet::{Row, Section};
use crate::games::{FightWindow, Fighting, GameTab};
use crate::rules::turns::Turn;
use crate::rules::{Explained, Rules};
use crate::words::{Keyword, grouped};

impl Fighting for House {
    fn foe_classes(&self, rules: &Rules) -> Vec<String> {
        rules.names_in("house.classes").map(crate::rules::settings::name_of).collect()
    }

    fn rolls_initiative_each_round(&self) -> bool {
        true
    }

    fn initiative(&self, fighter: CreatureAt<'_>, roll: i64, _: Moment) -> Explained<Turn> {
        let by_the_sheet = || Some(fighter.kit()?.initiative(Stance::default()).value);
        Turn::rolled(roll, fighter.fact.initiative.or_else(by_the_sheet).unwrap_or(0))
    }

    fn stat_block(&self, fighter: CreatureAt<'_>) -> Vec<Section> {
        let typed = fighter.fact.ac.map(|class| Row::text("Armour class", grouped(class)));
        let chances = Difficulty::ALL.iter().filter_map(|&difficulty| {
            let chance = fighter.house().filter(|sheet| sheet.class.is_mage)?.casting_chance(difficulty)?;
            Some(Row::figure(difficulty.label(), chance, |chance| format!("{chance}%")))
        });
        vec![Section::new("Figures", typed), Section::new("Chance to cast", chances)]
    }
}

impl FightWindow for House {
    fn fighter_actions(&self, fighter: CreatureAt<'_>) -> Vec<(&'static str, Key, Fact)> {
        Vec::from_iter(
            fighter
                .max_endurance()
                .map(|_| ("Endurance", Key::X, Exertion { who: fighter.id, ep: 1 }.into())),
        )
    }

    fn fighter_tab(&self) -> Option<Box<dyn GameTab>> {
        Some(Box::<super::ui::tabs::Fighting>::default())
    }
}
