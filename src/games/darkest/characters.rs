//! A character of Darkest Dungeons: its race and class, how it grows, and what it can buy.

use std::collections::BTreeMap;

use super::{Darkest, sheet};
use crate::campaign::facts::{Creature, Role};
use crate::campaign::history::CreatureAt;
use crate::games::sheet::{Section, SheetTable};
use crate::games::{Characters, Goods, Progression};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::characters::{Ability, Build, Choices, LevelReport, Save, class};
use crate::rules::equipment::ware;
use crate::rules::own_sheet::Counter;
use crate::rules::{Explained, Rules};
use crate::words::{Keyword, same_name};

impl Characters for Darkest {
    fn race_name(&self, word: &str, rules: &Rules) -> Result<String> {
        let races = rules.races.keys().map(String::as_str);
        let found = races.clone().find(|race| same_name(race, word));
        found.map(str::to_owned).ok_or_else(|| Refusal::not_among("race", word, races))
    }

    fn class_name(&self, word: &str, _: &Rules) -> Result<String> {
        Ok(class(word)?.name.clone())
    }

    fn counters(&self, creature: CreatureAt<'_>) -> Vec<(String, Counter)> {
        let mut carried = BTreeMap::<_, i64>::new();
        for holding in creature.belongings() {
            if let Some((kind, pieces)) = holding.ware.and_then(|ware| ware.ammunition()) {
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
}

impl Progression for Darkest {
    fn first_build(&self, creature: &Creature) -> Build {
        Build::new(&creature.race, creature.class.as_deref(), creature.abilities.clone(), creature.sphere)
    }

    fn gain_level(
        &self,
        _: &Creature,
        build: &mut Build,
        level: i64,
        choices: Choices<'_>,
        rules: &Rules,
    ) -> LevelReport {
        build.gain(level, choices, rules)
    }

    fn rewards_wealth(&self) -> bool {
        true
    }

    fn usual_hit_points(&self, _: &Creature, build: &Build, rules: &Rules) -> Option<Explained<i64>> {
        Some(build.max_hit_points(rules))
    }
}

impl Goods for Darkest {
    /// An artisan's wage is for a week of six working days.
    fn day_wage(&self, rules: &Rules) -> Option<Money> {
        Some(Money(rules.crafting.wages(1, 1).0 / 6))
    }

    fn lodgings(&self, _: &Rules) -> Vec<(String, Money)> {
        let rooms = [
            ("Shared room", "Room (shared), plus stew"),
            ("Own room", "Room (individual), plus meal"),
            ("Luxury", "Room (luxury), plus fine meal"),
        ];
        rooms.into_iter().filter_map(|(name, listed)| Some((name.to_owned(), ware(listed)?.price))).collect()
    }

    fn listed_name(&self, name: &str, _: &Rules) -> Option<String> {
        ware(name).map(|ware| ware.name.to_owned())
    }
}
