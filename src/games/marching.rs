//! A game's part in a journey. The planner walks the days, and asks the game how far each one goes
//! and what it does to each traveller.

use std::sync::LazyLock;

use egui::Ui;

use crate::campaign::History;
use crate::campaign::facts::{Context, Creature, Journey, RollTable};
use crate::campaign::history::{CreatureAt, Holding, Morning, Toll, Traveller, Trip};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::{Ahead, Conveyance, Fatigue, Miles, Rate, Stage, Supplies, stages};
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::ui::widgets::Form;

/// The terrains are the keys of `travel.terrain` in the game's figures, each with its [`Rate`]. The
/// defaults take a rate as miles a day, and tire nobody.
pub(crate) trait Marching: Sync {
    /// What an ordinary walker covers in a day at some rate.
    fn miles_at(&self, rate: Rate) -> Miles {
        Miles::whole(rate.0)
    }

    /// A whole day's march over the way ahead, or to its end if that is nearer.
    fn march(&self, morning: &Morning<'_>, ahead: Ahead<'_>) -> Explained<Miles> {
        let Morning { rules, weather, .. } = *morning;
        let daily = |leg: &_| Some(self.miles_at(rules.travel.rate_of(leg, weather)));
        let (mut working, mut miles) = (Working::new(Source::Entries), Miles::ZERO);
        for stage in stages(ahead, daily, |_| Miles::ZERO) {
            let Some(leg) = stage.ahead.leg() else { break };
            leg.mark(&mut working, weather, rules);
            working.push(format!("{}, at {} a day", leg.ground(), stage.daily), Figure::Miles(stage.miles));
            miles = miles + stage.miles;
        }
        working.total("Covered", Figure::Miles(miles)).gives(miles)
    }

    /// The same without its working, which a replay has no use for.
    fn miles(&self, morning: &Morning<'_>, ahead: Ahead<'_>) -> Miles {
        self.march(morning, ahead).value
    }

    /// A day's miles aboard, where none are typed.
    fn vessel_miles(&self, by: Conveyance) -> Miles {
        Miles::whole(if by == Conveyance::Boat { 40 } else { 60 })
    }

    /// What the working of an arrival cites.
    fn source(&self) -> Source {
        Source::Entries
    }

    /// Without one, each journey's miles a day are typed.
    fn sets_a_pace(&self) -> bool {
        true
    }

    /// Whether the speed of the slowest traveller bears on a day's miles.
    fn goes_by_speed(&self) -> bool {
        false
    }

    /// Whether riders, carts and cargo slow those who bear them.
    fn counts_loads(&self) -> bool {
        false
    }

    /// In pounds, for a creature whose weight is not entered.
    fn weight(&self, _creature: &Creature) -> Option<i64> {
        None
    }

    /// In feet a round, for a creature that moves `unarmoured` without what it wears.
    fn speed_in(&self, _worn: &[Holding], unarmoured: i64) -> Explained<i64> {
        Working::new(Source::Entries)
            .step("Its own speed", Figure::Feet(unarmoured))
            .total("Speed", Figure::Feet(unarmoured))
            .gives(unarmoured)
    }

    /// What a day over land does to one traveller; `None` if it is as good as a day of rest.
    fn toll(&self, _morning: &Morning<'_>, _traveller: &Traveller, _day: &[Stage<'_>]) -> Option<Toll> {
        None
    }

    /// For a game in which days of marching in a row wear a traveller down.
    fn tiring(&self) -> Option<&dyn Tiring> {
        None
    }

    /// `None` where the game has no price list.
    fn price(&self, _supplies: Supplies, _rules: &Rules) -> Option<Money> {
        None
    }

    /// What is met on each terrain, until a campaign has tables of its own.
    fn encounter_tables(&self) -> &[RollTable] {
        static TABLES: LazyLock<Vec<RollTable>> =
            LazyLock::new(|| RollTable::of_encounters(include_str!("../../assets/encounters.csv")));
        &TABLES
    }

    /// Completes or refuses the game's own fields of a journey.
    fn resolve_journey(&self, journey: &mut Journey, _context: &Context<'_>) -> Result<()> {
        match (&journey.pace, journey.hours) {
            (Some(_), _) => Err(Refusal::of("pace", "this game has no choice of pace; type `daily_miles`")),
            (_, Some(_)) => Err(Refusal::of("hours", "this game has no choice of hours; type `daily_miles`")),
            _ => Ok(()),
        }
    }

    /// Those fields, in the journey's form.
    fn journey_fields(&self, _form: &mut Form<'_>, _journey: &mut Journey) {}

    /// What else there is to say of a plan, under its pace.
    fn plan_lines(&self, _ui: &mut Ui, _history: &History, _trip: &Trip) {}

    /// Other ways to make the same journey, each with its name, to set beside the plan.
    fn variants(&self, _plan: &Journey) -> Vec<(&'static str, Journey)> {
        Vec::new()
    }
}

/// How fatigue builds up, and what it costs.
pub(crate) trait Tiring {
    fn after_march(&self, morning: Fatigue, rules: &Rules) -> Fatigue;

    /// Whether a group that rests when it must does so today.
    fn is_due_a_rest(&self, morning: Fatigue, rules: &Rules) -> bool;

    /// Zero or negative.
    fn penalty(&self, creature: &CreatureAt<'_>) -> Explained<i64>;
}

/// The pace of a game that has no rule for one: so many miles a day on each terrain.
pub(super) struct ByTerrain;

impl Marching for ByTerrain {}

impl Rules {
    pub(crate) fn marching(&self) -> &'static dyn Marching {
        self.game().marching(self)
    }
}
