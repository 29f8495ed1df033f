//! Chapter 9: a day's miles are a share of the slowest speed, and marching on without rest tires.

mod fatigue;
mod march;

use std::sync::LazyLock;

use serde::Deserialize;

use self::march::March;
use super::rules::equipment::Outfit;
use crate::campaign::facts::{Creature, Journey, RollTable};
use crate::campaign::history::{Holding, Morning, Toll, Traveller};
use crate::games::darkest::rules::equipment::ware;
use crate::games::{Marching, Tiring};
use crate::money::Money;
use crate::rules::tables::table;
use crate::rules::travel::{Ahead, Miles, Rate, Rest, Stage, Supplies};
use crate::rules::{Explained, Rules, Source};
use crate::words::same_name;

/// The book gives no weights, so these are ours.
#[derive(Deserialize)]
struct Weight {
    monster: String,
    pounds: i64,
}

table!(WEIGHTS: Weight = "darkest/creature-weights.csv");

static ENCOUNTERS: LazyLock<Vec<RollTable>> =
    LazyLock::new(|| RollTable::of_encounters(include_str!("../../../../assets/darkest/encounters.csv")));

/// In feet a round, without armour.
const WALKING_SPEED: i64 = 40;

/// Its rates are percentages of a speed in feet.
pub(super) struct BySpeed;

impl Marching for BySpeed {
    fn miles_at(&self, rate: Rate) -> Miles {
        Miles::per_day(WALKING_SPEED, rate)
    }

    fn march(&self, morning: &Morning<'_>, ahead: Ahead<'_>) -> Explained<Miles> {
        March::plan(ahead, morning.group.speed, morning.weather, morning.rules).explained(morning.rules)
    }

    fn miles(&self, morning: &Morning<'_>, ahead: Ahead<'_>) -> Miles {
        March::plan(ahead, morning.group.speed, morning.weather, morning.rules).miles()
    }

    fn toll(&self, morning: &Morning<'_>, traveller: &Traveller, _: &[Stage<'_>]) -> Option<Toll> {
        let tires = traveller.speed.is_some() || morning.rules.travel.riders_tire;
        Some(Toll { tires, ..Toll::default() })
    }

    fn tiring(&self) -> Option<&dyn Tiring> {
        Some(self)
    }

    fn source(&self) -> Source {
        Source::Ruling(9)
    }

    fn counts_loads(&self) -> bool {
        true
    }

    fn goes_by_speed(&self) -> bool {
        true
    }

    fn weight(&self, creature: &Creature) -> Option<i64> {
        let monster = creature.monster.as_deref()?;
        WEIGHTS.iter().find(|row| same_name(&row.monster, monster)).map(|row| row.pounds)
    }

    fn speed_in(&self, worn: &[Holding], unarmoured: i64) -> Explained<i64> {
        Outfit::of(worn).speed(unarmoured)
    }

    /// Rations are sold by the week. The book has no price for fodder; ours is that of fresh food.
    fn price(&self, supplies: Supplies, _: &Rules) -> Option<Money> {
        let by_the_week = |name, days: i64| Some(Money(ware(name)?.price.0 * ((days + 6) / 7)));
        Some(
            by_the_week("Rations (1 week's, dried)", supplies.dried)?
                + by_the_week("Rations (1 week's, fresh)", supplies.fresh)?
                + by_the_week("Rations (1 week's, fresh)", supplies.fodder)?,
        )
    }

    fn encounter_tables(&self) -> &[RollTable] {
        &ENCOUNTERS
    }

    fn variants(&self, plan: &Journey) -> Vec<(&'static str, Journey)> {
        let (name, rest) = match plan.rest {
            Rest::PressOn => ("Resting", Rest::EverySeventhDay),
            Rest::EverySeventhDay => ("Pressing on", Rest::PressOn),
        };
        vec![(name, Journey { rest, ..plan.clone() })]
    }
}
