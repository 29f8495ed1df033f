//! A character of Darkest Dungeons: its race and class, how it grows, and what it can buy.

use std::collections::BTreeMap;

use super::rules::characters::{CLASSES, generation};
use super::rules::monsters::{Category, Monster};
use super::{Darkest, sheet};
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Item, LevelUp, Role};
use crate::campaign::history::CreatureAt;
use crate::campaign::{CreatureId, History};
use crate::daybook::{NewCharacter, NpcWish};
use crate::dice::Roller;
use crate::games::Characters;
use crate::games::darkest::rules::characters::{Build, Save, class};
use crate::games::sheet::{Section, SheetTable};
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};
use crate::rules::abilities::Ability;
use crate::rules::own_sheet::Counter;
use crate::rules::{Explained, Feature, Rules};
use crate::words::{Keyword, capitalised, same_name};

impl Characters for Darkest {
    fn race_name(&self, word: &str, rules: &Rules) -> Result<String> {
        let races = rules.darkest().races.keys().map(String::as_str);
        let found = races.clone().find(|race| same_name(race, word));
        found.map(str::to_owned).ok_or_else(|| Refusal::not_among("race", word, races))
    }

    fn class_name(&self, word: &str, _: &Rules) -> Result<String> {
        Ok(class(word)?.name.clone())
    }

    fn counters(&self, creature: CreatureAt<'_>) -> Vec<(String, Counter)> {
        let mut carried = BTreeMap::<_, i64>::new();
        for holding in creature.belongings() {
            if let Some((kind, pieces)) = holding.ware().and_then(|ware| ware.ammunition()) {
                *carried.entry(kind).or_default() += pieces * holding.quantity;
            }
        }
        let counter = |max: i64| Counter { max: max.min(Counter::LARGEST), resets: None };
        carried.into_iter().map(|(kind, pieces)| (kind.to_owned(), counter(pieces))).collect()
    }

    fn score_names(&self) -> Vec<(&'static str, &'static str)> {
        Ability::ALL.iter().map(|ability| (ability.key(), ability.label())).collect()
    }

    fn score(&self, creature: CreatureAt<'_>, key: &str) -> Option<i64> {
        Some(creature.build().scores.of(Ability::from_word(key).ok()?))
    }

    fn sheet(&self, creature: CreatureAt<'_>) -> Vec<Section> {
        sheet::sections(creature)
    }

    fn sheet_tables(&self, creature: CreatureAt<'_>) -> Vec<SheetTable> {
        vec![sheet::attack_table(creature), sheet::spellbook(creature)]
    }

    fn watched_figures(&self, creature: CreatureAt<'_>) -> Vec<(String, i64)> {
        let mut figures = vec![("mana".to_owned(), creature.max_mana().value)];
        figures.extend(
            Save::ALL.iter().map(|&save| (format!("{} save", save.key()), creature.save(save).value)),
        );
        // The untrained skills of every bystander would bury the rest.
        if creature.fact.role == Role::Player || !creature.build().bought.is_empty() {
            figures.extend(
                creature.skills().iter().map(|skill| (skill.to_string(), creature.skill(skill).value)),
            );
        }
        figures
    }

    fn generate(&self, wish: &NpcWish, history: &History) -> Result<NewCharacter> {
        let (header, rules) = (history.campaign().header(), history.rules_at(Moment::FIRST));
        let mut dice = Roller::seeded(header.seed, header.next_entry.0);
        let any_race = dice
            .one_of(&rules.darkest().races.keys().collect::<Vec<_>>())
            .map(|race| race.as_str())
            .unwrap_or_default()
            .to_owned();
        let race = &rules.game().race_name(wish.race.as_ref().unwrap_or(&any_race), rules)?;
        let class = &class(
            wish.class.as_ref().or(dice.one_of(&CLASSES).map(|class| &class.name)).map_or("", String::as_str),
        )?
        .name;
        let level = wish.level.unwrap_or(1);
        within("level", level, 0..=rules.experience.top_level())?;
        let npc = generation::npc(race, class, level, &mut dice, rules);
        let name = wish.name.clone().unwrap_or_else(|| {
            history.campaign().unused_name(&format!("{} {}", capitalised(race), class.to_lowercase()))
        });
        let who = CreatureId::default();
        Ok(NewCharacter {
            creature: Creature {
                name,
                role: Role::Npc,
                race: race.to_owned(),
                class: Some(class.clone()),
                level,
                abilities: npc.scores,
                ..Creature::default()
            },
            levels: (0..)
                .zip(npc.levels)
                .map(|(level, chosen)| LevelUp::starting(who, level, chosen))
                .collect(),
            money: generation::starting_money(1, &mut dice, rules),
            belongings: [npc.weapon]
                .into_iter()
                .chain(npc.armour)
                .map(|name| Item { paid: Money::ZERO, ..Item::bought(who, name) })
                .collect(),
        })
    }

    fn is_artificial(&self, creature: &Creature, rules: &Rules) -> bool {
        let kind = creature.monster.as_deref().and_then(|name| rules.monster(name));
        kind.is_some_and(|kind| kind.category == Category::ArtificialLife)
    }
}

/// Where the tables of a sheet end. A monster above it still fights by its own level.
const MONSTER_LEVELS: i64 = 20;

impl Creature {
    pub(super) fn of_monster(name: String, monster: &Monster) -> Self {
        let (level, max_hp, speed) =
            (monster.level.min(MONSTER_LEVELS), Some(monster.hit_points), monster.speed);
        Self {
            name,
            role: Role::Animal,
            level,
            max_hp,
            speed,
            monster: Some(monster.name.clone()),
            ..Self::default()
        }
    }

    pub(super) fn fights_as<'a>(&self, rules: &'a Rules) -> Option<&'a Monster> {
        let of_its_breed = || {
            rules.carrier(self.breed.as_deref()?)?.monster.as_deref().filter(|_| rules.uses(Feature::Combat))
        };
        rules.monster(self.monster.as_deref().or_else(of_its_breed)?)
    }

    /// Without what it wears.
    pub(super) fn save(&self, save: Save, build: &Build, rules: &Rules) -> Explained<i64> {
        self.fights_as(rules)
            .map_or_else(|| build.save(save, rules), |monster| monster.save_dc(&rules.darkest().combat))
    }
}
