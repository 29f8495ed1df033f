//! Rounds of six seconds, the bestiary, and what an encounter is worth.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::characters::attacks_a_turn;
use super::characters::{armour_class, initiative, save_now, stat_block_of};
use super::monsters::{MONSTERS, monster};
use super::recovery::{Health, Life};
use super::tables::{CONDITIONS, Level, level};
use super::{Fifth, ROUND, ruling, sheet};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Creature, Fact, Role};
use crate::campaign::history::{CreatureAt, Fight, Side};
use crate::games::sheet::{Row, Section};
use crate::games::{Fighting, Listing, NamedCondition};
use crate::rules::abilities::Ability;
use crate::rules::turns::Turn;
use crate::rules::{Explained, Figure, Rules, Working};
use crate::words::{Keyword, capitalised, grouped, signed};

impl Fighting for Fifth {
    fn round_length(&self) -> Span {
        ROUND
    }

    fn bestiary(&self, _: &Rules) -> Vec<Listing> {
        MONSTERS
            .iter()
            .map(|monster| Listing {
                name: monster.name.clone(),
                detail: format!(
                    "CR {}, {} XP, {}",
                    monster.challenge,
                    grouped(monster.xp),
                    monster.kind.to_lowercase()
                ),
                group: None,
            })
            .collect()
    }

    fn monster(&self, name: &str, _: &Rules) -> Option<Creature> {
        let monster = monster(name)?;
        Some(Creature {
            name: monster.name.clone(),
            role: Role::Animal,
            race: monster.kind.clone(),
            abilities: monster.scores(),
            max_hp: Some(monster.hit_points),
            speed: monster.speed,
            monster: Some(monster.name.clone()),
            ..Creature::default()
        })
    }

    fn initiative(&self, fighter: CreatureAt<'_>, roll: i64, round_begun: Moment) -> Explained<Turn> {
        let as_it_began = fighter.history.creature_at(fighter.id, round_begun).unwrap_or(fighter);
        let mut turn = Turn::rolled(roll, initiative(&as_it_began).value);
        turn.working.source = ruling!("Initiative");
        turn
    }

    /// The dying have a death save to make.
    fn takes_turns(&self, fighter: CreatureAt<'_>) -> bool {
        fighter.can_act() || matches!(Health::of(&fighter).at(fighter.at).life, Life::Dying { .. })
    }

    fn has_acted(&self, fighter: CreatureAt<'_>, fight: &Fight<'_>) -> bool {
        let allowed = attacks_a_turn(&fighter);
        let deeds = fight.this_round(fighter.id).map(|entry| match &entry.fact {
            Fact::AttackRoll(roll) if roll.attacker == fighter.id => 1,
            Fact::DeathSave(_) => allowed,
            _ => 0,
        });
        deeds.sum::<i64>() >= allowed
    }

    fn conditions(&self) -> Vec<NamedCondition> {
        CONDITIONS.iter().map(|condition| NamedCondition::own(&condition.name, &condition.meaning)).collect()
    }

    fn stat_block(&self, fighter: CreatureAt<'_>) -> Vec<Section> {
        let saves = Ability::ALL.iter().map(|&ability| {
            format!("{} {}", capitalised(ability.key()), signed(save_now(ability, &fighter).value))
        });
        let mut figures = sheet::at_the_table(&fighter);
        figures.push(Row::text("Saves", saves.collect_vec().join(", ")));
        [Section::new("Figures", figures)].into_iter().chain(sheet::abilities_in_a_fight(&fighter)).collect()
    }

    fn difficulty(&self, fight: &Fight<'_>) -> Option<Explained<String>> {
        let mut party = fight.side(Side::Party);
        party.retain(|member| member.fact.monster.is_none());
        let xp = self.experience(fight).filter(|_| !party.is_empty())?.value;
        let budget =
            |of: fn(&Level) -> i64| party.iter().map(|member| of(level(member.level()))).sum::<i64>();
        let budgets = [
            ("low", budget(|row| row.low)),
            ("moderate", budget(|row| row.moderate)),
            ("high", budget(|row| row.high)),
        ];
        let mut working = Working::new(ruling!("Combat Encounter Difficulty"));
        for (difficulty, budget) in budgets {
            working.push(
                format!("{} for {}, up to", capitalised(difficulty), party.len()),
                Figure::Number(budget),
            );
        }
        let difficulty =
            budgets.iter().find(|&&(_, budget)| xp <= budget).map_or("beyond", |&(word, _)| word);
        Some(working.total("The foes’ experience", Figure::Number(xp)).gives(difficulty.to_owned()))
    }

    fn experience(&self, fight: &Fight<'_>) -> Option<Explained<i64>> {
        let foes = fight.side(Side::Foes);
        let kinds =
            foes.iter().filter_map(|foe| stat_block_of(foe.fact)).sorted_by_key(|monster| &monster.name);
        let mut working = Working::new(ruling!("Experience Points"));
        for (number, monster) in kinds.dedup_by_with_count(|a, b| a.name == b.name) {
            let label = format!("{} ×{number}, at {}", monster.name, grouped(monster.xp));
            working.push(label, Figure::Number(monster.xp * number as i64));
        }
        Some(working.summed("Experience", Figure::Number))
    }

    fn fighter_report(&self, fighter: CreatureAt<'_>) -> Map<String, Value> {
        Map::from_iter([("ac".to_owned(), json!(armour_class(&fighter).value))])
    }
}
