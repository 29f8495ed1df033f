//! What a game adds to the fight tracker.

use egui::Ui;
use serde_json::{Map, Value};

use super::GameTab;
use super::sheet::{Row, Section};
use crate::calendar::{Moment, Span};
use crate::campaign::CreatureId;
use crate::campaign::facts::{Context, Creature, Fact, Spending};
use crate::campaign::history::{CreatureAt, Fight};
use crate::dice::{Roll, Roller};
use crate::refusal::{Refusal, Result};
use crate::rules::healing::Status;
use crate::rules::turns::Turn;
use crate::rules::{Explained, Rules};
use crate::ui::scene::Scene;
use crate::words::{Keyword, grouped};

/// By default a d20 sets the order for the whole fight, and a turn lasts until the GM ends it.
pub(crate) trait Fighting {
    fn round_length(&self) -> Span {
        Span::ROUND
    }

    fn bestiary(&self, _rules: &Rules) -> Vec<Listing> {
        Vec::new()
    }

    /// A creature with the figures of one of the bestiary, under its name there.
    fn monster(&self, _name: &str, _rules: &Rules) -> Option<Creature> {
        None
    }

    /// The classes that a foe can be given, to have figures by the rules.
    fn foe_classes(&self, _rules: &Rules) -> Vec<String> {
        Vec::new()
    }

    /// Rolls what a foe of a class still lacks.
    fn roll_up_foe(&self, _foe: &mut Creature, _context: &Context<'_>) {}

    /// The levels and arms that come with a foe of a class.
    fn kit_of_foe(&self, _foe: &Creature, _context: &Context<'_>) -> Vec<Fact> {
        Vec::new()
    }

    fn roll_initiative(&self, dice: &mut Roller) -> i64 {
        dice.die(20)
    }

    fn rolls_initiative_each_round(&self) -> bool {
        false
    }

    fn initiative(&self, fighter: CreatureAt<'_>, roll: i64, _round_begun: Moment) -> Explained<Turn> {
        Turn::rolled(roll, fighter.fact.initiative.unwrap_or(0))
    }

    fn takes_turns(&self, fighter: CreatureAt<'_>) -> bool {
        fighter.can_act()
    }

    /// Whether what it has done in this round uses its turn up.
    fn has_acted(&self, _fighter: CreatureAt<'_>, _fight: &Fight<'_>) -> bool {
        false
    }

    /// Those that the form offers.
    fn conditions(&self) -> Vec<NamedCondition> {
        [Status::Down, Status::Asleep, Status::Out, Status::Blind, Status::Grabbed, Status::Bleeding]
            .map(NamedCondition::of)
            .into()
    }

    fn stat_block(&self, fighter: CreatureAt<'_>) -> Vec<Section> {
        let armour = fighter.fact.ac.map(|class| Row::text("Armour class", grouped(class)));
        vec![Section::new("Figures", armour)]
    }

    fn difficulty(&self, _fight: &Fight<'_>) -> Option<Explained<String>> {
        None
    }

    /// What beating all the foes is worth, to be shared.
    fn experience(&self, _fight: &Fight<'_>) -> Option<Explained<i64>> {
        None
    }

    /// What the characters shot and will not find again, in words.
    fn ammunition_lost(&self, _fight: &Fight<'_>) -> Option<String> {
        None
    }

    /// The same, for those whose sheets count it.
    fn ammunition_spent(&self, _fight: &Fight<'_>) -> Vec<Spending> {
        Vec::new()
    }

    /// Its own keys for a fighter's row, in what scripts are shown.
    fn fighter_report(&self, _fighter: CreatureAt<'_>) -> Map<String, Value> {
        Map::new()
    }
}

pub(crate) trait FightWindow {
    fn attack_line(&self) -> Option<Box<dyn AttackLine>> {
        None
    }

    /// A few words on what a fighter is about, for its row.
    fn intent(&self, _fighter: CreatureAt<'_>) -> Option<String> {
        None
    }

    /// Its own things to do with a fighter, each with the key that goes with Alt.
    fn fighter_actions(&self, _fighter: CreatureAt<'_>) -> Vec<(&'static str, egui::Key, Fact)> {
        Vec::new()
    }

    /// Below the selected fighter's stat block.
    fn fighter_tab(&self) -> Option<Box<dyn GameTab>> {
        None
    }
}

/// The fields in which a game's attack is typed.
pub(crate) trait AttackLine {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>);
    fn attacker(&self) -> Option<CreatureId>;
    fn target(&self) -> Option<CreatureId>;
    fn aim_at(&mut self, target: CreatureId);
    fn take_keyboard(&mut self);
}

/// One line of a bestiary.
pub(crate) struct Listing {
    pub(crate) name: String,
    pub(crate) detail: String,
    /// The fewest and the most that are met together.
    pub(crate) group: Option<(i64, i64)>,
}

#[derive(Clone, Copy)]
pub(crate) struct NamedCondition {
    pub(crate) name: &'static str,
    pub(crate) meaning: &'static str,
    /// `Own` for one that only its game knows.
    pub(crate) status: Status,
}

impl NamedCondition {
    pub(crate) fn of(status: Status) -> Self {
        Self { name: status.label(), meaning: status.meaning(), status }
    }

    pub(crate) fn own(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning, status: Status::Own }
    }
}

impl Rules {
    pub(crate) fn monster_called(&self, field: &'static str, name: &str) -> Result<Creature> {
        let unknown = || Refusal::of(field, format!("no monster is called \"{name}\""));
        self.game().monster(name, self).ok_or_else(unknown)
    }
}
