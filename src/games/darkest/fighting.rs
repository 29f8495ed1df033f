//! Darkest Dungeons in the fight tracker.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::Darkest;
use crate::calendar::Moment;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Context, Creature, Fact, Item, LevelUp, Spending};
use crate::campaign::history::{CreatureAt, Fight, Side};
use crate::dice::{Roll, Roller};
use crate::games::darkest::rules::characters::{CLASSES, Save, generation};
use crate::games::darkest::rules::combat::Action;
use crate::games::darkest::rules::monsters::Monster;
use crate::games::sheet::{Row, Section};
use crate::games::{Fighting, Listing, NamedCondition};
use crate::money::Money;
use crate::rules::healing::Status;
use crate::rules::turns::Turn;
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::{Keyword, count, signed};

impl Fighting for Darkest {
    fn bestiary(&self, rules: &Rules) -> Vec<Listing> {
        let listing = |monster: &Monster| Listing {
            name: monster.name.clone(),
            detail: format!("level {}, {}", monster.level, count(monster.hit_points, "hit point")),
            group: monster.group,
        };
        rules.all_monsters().map(listing).collect()
    }

    fn monster(&self, name: &str, rules: &Rules) -> Option<Creature> {
        rules.monster(name).map(|monster| Creature::of_monster(monster.name.clone(), monster))
    }

    fn foe_classes(&self, _: &Rules) -> Vec<String> {
        CLASSES.iter().map(|class| class.name.clone()).collect()
    }

    fn roll_up_foe(&self, foe: &mut Creature, context: &Context<'_>) {
        if let Some(npc) = rolled_up(foe, context).filter(|_| foe.abilities.0.is_empty()) {
            foe.abilities = npc.scores;
        }
    }

    fn kit_of_foe(&self, foe: &Creature, context: &Context<'_>) -> Vec<Fact> {
        let (who, Some(npc)) = (CreatureId::new(context.id), rolled_up(foe, context)) else {
            return Vec::new();
        };
        let levels =
            (0..).zip(npc.levels).map(|(level, chosen)| LevelUp::starting(who, level, chosen).into());
        let arms = [npc.weapon]
            .into_iter()
            .chain(npc.armour)
            .map(|name| Item { paid: Money::ZERO, ..Item::bought(who, name) }.into());
        levels.chain(arms).collect()
    }

    fn roll_initiative(&self, dice: &mut Roller) -> i64 {
        dice.open_ended()
    }

    fn rolls_initiative_each_round(&self) -> bool {
        true
    }

    fn initiative(&self, fighter: CreatureAt<'_>, roll: i64, round_begun: Moment) -> Explained<Turn> {
        fighter.initiative(round_begun).turn(roll)
    }

    fn has_acted(&self, fighter: CreatureAt<'_>, fight: &Fight<'_>) -> bool {
        let action = fighter.orders().action;
        let has_spent_it = fight.this_round(fighter.id).any(|entry| match &entry.fact {
            Fact::Casting(casting) => casting.who == fighter.id,
            Fact::ItemUse(used) => used.who == fighter.id,
            Fact::Cure(cure) => cure.by == Some(fighter.id),
            _ => false,
        });
        let (begun, round) = (fight.round_begun().unwrap_or(fighter.at), fight.rounds.len() as i64);
        match action {
            _ if has_spent_it || fighter.bar_to(action).is_some() => true,
            Action::PrepareSpell => fighter.preparation().is_some_and(|spell| spell.rounds < spell.needs),
            Action::Concentrate => true,
            // One without an attack of its own is struck for by the GM, once.
            _ if action.strikes() => fighter.blows_struck_since(begun) >= fighter.blows_in(round),
            _ => false,
        }
    }

    fn conditions(&self) -> Vec<NamedCondition> {
        let is_chosen =
            |status: &&Status| !matches!(status, Status::Own | Status::Fled | Status::Concentrating);
        Status::ALL.iter().filter(is_chosen).copied().map(NamedCondition::of).collect()
    }

    fn stat_block(&self, fighter: CreatureAt<'_>) -> Vec<Section> {
        let saves = Save::ALL.iter().map(|&save| (save, fighter.save(save).value));
        let saves = match saves.clone().map(|(_, dc)| dc).all_equal_value() {
            Ok(dc) => format!("All {dc}"),
            Err(_) => saves.map(|(save, dc)| format!("{save} {dc}")).join(", "),
        };
        let mut figures = vec![
            Row::text("Armour", fighter.armour_class().label()),
            Row::figure("Dodge this round", fighter.defence(false), signed),
            Row::figure("Speed", fighter.speed(), |feet| format!("{feet} ft")),
        ];
        if let full @ 1.. = fighter.max_mana().value {
            figures.push(Row::figure("Mana", fighter.mana(), |left| format!("{left} / {full}")));
        }
        figures.push(Row::text("Saves", saves));
        let attacks = fighter.attacks().into_iter().map(|arm| Row::figure(arm.name, arm.bonus, signed));
        let nature = fighter.fact.fights_as(fighter.rules()).into_iter().flat_map(|monster| {
            let traits = crate::games::darkest::reference::combat::traits(monster);
            [
                ("Traits", traits),
                ("Abilities", monster.abilities.clone()),
                ("Spells", monster.spells.clone()),
                ("Looks", monster.description.clone()),
            ]
        });
        let nature = nature.filter(|(_, text)| !text.is_empty()).map(|(name, text)| Row::text(name, text));
        vec![
            Section::new("Figures", figures),
            Section::new("Attacks", attacks),
            Section::new("Nature", nature),
        ]
    }

    /// The book gives no budget, so this weighs the levels of the sides, and names the highest rank.
    fn difficulty(&self, fight: &Fight<'_>) -> Option<Explained<String>> {
        let (party, foes) = (fight.side(Side::Party), fight.side(Side::Foes));
        let levels = |side: &[CreatureAt<'_>]| side.iter().map(|fighter| fighter.level().max(1)).sum::<i64>();
        let percent = (100 * levels(&foes)).checked_div(levels(&party)).filter(|&percent| percent > 0)?;
        let word = match percent {
            ..50 => "easy",
            50..100 => "fair",
            100..150 => "hard",
            _ => "deadly",
        };
        let rank = foes.iter().filter_map(|foe| foe.fact.fights_as(foe.rules())?.rank).max();
        let working = Working::new(Source::Ruling(7))
            .step("The party’s levels", Figure::Number(levels(&party)))
            .step("The foes’ levels", Figure::Number(levels(&foes)))
            .total("Foes against party", Figure::Times(percent));
        Some(working.gives(rank.map_or_else(|| word.to_owned(), |rank| format!("{word}, up to rank {rank}"))))
    }

    fn ammunition_lost(&self, fight: &Fight<'_>) -> Option<String> {
        fight.losses_in_words()
    }

    fn ammunition_spent(&self, fight: &Fight<'_>) -> Vec<Spending> {
        fight.losses_from_counters()
    }

    fn fighter_report(&self, fighter: CreatureAt<'_>) -> Map<String, Value> {
        let preparation =
            fighter.preparation().map(|spell| json!({ "rounds": spell.rounds, "needs": spell.needs }));
        let keys = [
            ("action", json!(fighter.orders().action)),
            ("dodge", json!(fighter.defence(false).value)),
            ("preparation", json!(preparation)),
        ];
        keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

/// The same each time that it is asked for one entry.
fn rolled_up(foe: &Creature, context: &Context<'_>) -> Option<generation::Npc> {
    let class = foe.class.as_deref().filter(|_| foe.monster.is_none())?;
    let level = foe.level.clamp(0, context.rules().experience.top_level());
    Some(generation::npc(&foe.race, class, level, &mut context.dice(), context.rules()))
}
