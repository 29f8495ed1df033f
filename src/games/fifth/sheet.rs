//! A character's sheet: only what the game master needs at the table.

use serde_json::Value;

use super::attacks::attacks;
use super::characters::slots_called;
use super::characters::spell_save_dc;
use super::characters::{
    PERCEPTION, armour_class, conditions, hit_dice, initiative, passive_perception, proficiency, save_now,
    scores, stat_block_of,
};
use super::monsters::{FeatureKind, Monster};
use super::recovery::{Health, Life};
use super::{Fifth, tables};
use crate::calendar::Moment;
use crate::campaign::facts::Creature;
use crate::campaign::history::CreatureAt;
use crate::campaign::{Subject, shown};
use crate::games::Characters;
use crate::games::fifth::characters;
use crate::games::sheet::{Row, Section};
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::abilities::Ability;
use crate::rules::own_sheet::{Counter, Refill};
use crate::words::{Keyword, count, grouped, same_name, signed};

impl Characters for Fifth {
    fn class_name(&self, word: &str, _: &Rules) -> Result<String> {
        Ok(tables::class(word).map_or(word.trim(), |class| &class.name).to_owned())
    }

    fn resolve_creature(&self, creature: &mut Creature, _: &Rules) -> Result<()> {
        if !creature.skills.is_empty() || creature.attributes.keys().any(|key| key != PERCEPTION) {
            return Err(Refusal::of(
                "skills",
                "players keep their own skills: use `fields` for any that you want",
            ));
        }
        if let Some(monster) = stat_block_of(creature) {
            for (ability, score) in monster.scores().0 {
                creature.abilities.0.entry(ability).or_insert(score);
            }
        }
        Ok(())
    }

    fn blank_creature(&self) -> Creature {
        Creature { race: String::new(), speed: characters::USUAL_SPEED, ..Creature::default() }
    }

    fn counters(&self, creature: CreatureAt<'_>) -> Vec<(String, Counter)> {
        let Some((casting, slots)) = characters::spell_slots(creature.fact, creature.level()) else {
            return Vec::new();
        };
        let resets =
            Some(if casting == tables::Casting::Pact { Refill::ShortRest } else { Refill::LongRest });
        let slots = (1..).zip(slots).filter(|(_, max)| **max > 0);
        slots.map(|(level, &max): (i64, _)| (slots_called(level), Counter { max, resets })).collect()
    }

    fn score_names(&self) -> Vec<(&'static str, &'static str)> {
        Ability::ALL.iter().map(|ability| (ability.key(), ability.label())).collect()
    }

    fn score(&self, creature: CreatureAt<'_>, key: &str) -> Option<i64> {
        Some(scores(&creature).of(Ability::from_word(key).ok()?))
    }

    fn sheet(&self, creature: CreatureAt<'_>) -> Vec<Section> {
        let saves = Ability::ALL.iter().map(|&ability| {
            Row::figure(ability.label(), save_now(ability, &creature), signed).keyed(ability.key())
        });
        let abilities = Ability::ALL.iter().map(|&ability| {
            let scores = scores(&creature);
            Row::text(ability.label(), format!("{} ({})", scores.of(ability), signed(scores.bonus(ability))))
        });
        let mut sections = vec![
            Section::new("At the table", at_the_table(&creature)),
            Section::new("Abilities", abilities),
            Section::new("Saves", saves).keyed("saves"),
            Section::new("Health", health(&creature)),
            Section::for_scripts(for_scripts(&creature)),
        ];
        sections.extend(abilities_in_a_fight(&creature));
        sections
    }

    fn states(&self, creature: CreatureAt<'_>) -> Vec<(Subject, String)> {
        let health = Health::of(&creature);
        let state = health.at(creature.at);
        let mut states = Vec::new();
        match state.life {
            Life::Dying { .. } => states.push((Subject::Healing, "Dying".to_owned())),
            Life::Stable { .. } => states.push((Subject::Healing, "Stable".to_owned())),
            Life::Up | Life::Dead => {}
        }
        if state.exhaustion > 0 {
            states.push((Subject::Travel, format!("Exhaustion {}", state.exhaustion)));
        }
        if state.temporary > 0 {
            states.push((Subject::Crafting, format!("{} temporary", state.temporary)));
        }
        for case in health.cases.iter().filter(|case| case.shows_at(creature.at)) {
            let names = [&case.affliction.name].into_iter().chain(&case.affliction.conditions);
            states.extend(names.map(|name| (Subject::Healing, name.clone())));
        }
        states
    }

    fn watched_figures(&self, creature: CreatureAt<'_>) -> Vec<(String, i64)> {
        vec![("exhaustion".to_owned(), Health::of(&creature).at(creature.at).exhaustion)]
    }

    fn field_headed(&self, heading: &str) -> Option<&'static str> {
        ["passive perception", "passive wisdom", "passive"]
            .iter()
            .any(|known| same_name(known, heading))
            .then_some(PERCEPTION)
    }
}

pub(super) fn at_the_table(creature: &CreatureAt<'_>) -> Vec<Row> {
    let mut rows = vec![
        Row::figure("Armour class", armour_class(creature), grouped).keyed("ac"),
        Row::figure("Passive Perception", passive_perception(creature), grouped).keyed("passive_perception"),
        Row::figure("Initiative", initiative(creature), signed).keyed("initiative"),
        Row::figure("Speed", creature.speed(), |feet| format!("{feet} ft")),
    ];
    rows.push(match stat_block_of(creature.fact) {
        Some(monster) => {
            Row::text("Challenge", format!("{} ({} XP)", monster.challenge, grouped(monster.xp)))
        }
        None => Row::figure("Proficiency", proficiency(creature), signed),
    });
    rows.extend(spell_save_dc(creature).map(|dc| Row::figure("Spell save DC", dc, grouped)));
    rows
}

fn health(creature: &CreatureAt<'_>) -> Vec<Row> {
    let (health, (dice, sides)) = (Health::of(creature), hit_dice(creature.fact, creature.level()));
    let die = sides.map(|sides| format!(" d{sides}")).unwrap_or_default();
    vec![
        Row::figure("Full hit points", creature.max_hit_points(), grouped),
        Row::figure("Hit dice", health.hit_dice_left(creature), |left| format!("{left} of {dice}{die}"))
            .keyed("hit_dice_left"),
        Row::figure("Temporary hit points", health.temporary_hit_points(creature), grouped)
            .keyed("temporary_hp"),
        Row::figure("Exhaustion", health.exhaustion(creature), |levels| count(levels, "level"))
            .keyed("exhaustion"),
    ]
}

fn for_scripts(creature: &CreatureAt<'_>) -> Vec<Row> {
    let health = Health::of(creature);
    let cases = health.cases.iter().filter(|case| case.runs_at(creature.at)).map(|case| {
        shown!(creature.history, {
            "name": case.affliction.name,
            "shows": case.shows_at(creature.at),
            "next_check": case.due,
            "ends_at": Some(case.period.end).filter(|&end| end < Moment::LAST),
        })
    });
    let conditions: Vec<_> = conditions(creature).map(|condition| condition.name.to_lowercase()).collect();
    vec![
        Row::value("proficiency", proficiency(creature).value),
        Row::value("death_saves", health.at(creature.at).life.death_saves()),
        Row::value("conditions", conditions),
        Row::value("afflictions", cases.collect::<Value>()),
    ]
}

/// A monster's actions and traits, or a character's weapons.
pub(super) fn abilities_in_a_fight(creature: &CreatureAt<'_>) -> Vec<Section> {
    let mut sections = match stat_block_of(creature.fact) {
        Some(monster) => features(monster),
        None => {
            let weapons =
                attacks(creature).into_iter().map(|attack| Row::text(&attack.name, attack.figures()));
            vec![Section::new("Weapons", weapons)]
        }
    };
    sections.retain(|section| !section.rows.is_empty());
    sections
}

fn features(monster: &Monster) -> Vec<Section> {
    let of_kind = |kind: FeatureKind| {
        let features = monster.features().filter(|feature| feature.kind == kind);
        Section::new(kind.label(), features.map(|feature| Row::text(&feature.name, feature.to_string())))
    };
    let nature = [
        ("Kind", &format!("{} {}", monster.size, monster.kind)),
        ("Also moves", &monster.other_speeds),
        ("Senses", &monster.senses),
        ("Skills", &monster.skills),
        ("Vulnerable to", &monster.vulnerabilities),
        ("Resists", &monster.resistances),
        ("Immune to", &monster.immunities),
    ];
    let nature =
        nature.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| Row::text(name, text));
    let (traits, actions) = FeatureKind::ALL.split_at(1);
    actions.iter().chain(traits).copied().map(of_kind).chain([Section::new("Nature", nature)]).collect()
}
