//! A character of the house system: its sheet, and how it grows.

use super::House;
use super::history::{HouseSheet, courses};
use super::rules::{Attribute, Points, Stance};
use crate::campaign::facts::{Creature, Fact, Holder};
use crate::campaign::history::{CourseTaken, CreatureAt, Replay};
use crate::campaign::{CreatureId, Entry, Subject};
use crate::games::sheet::{Row, Section};
use crate::games::{Characters, Earner, Pool, Progression};
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::own_sheet::{Counter, Refill};
use crate::words::{Keyword, grouped, signed};

impl Characters for House {
    fn race_name(&self, word: &str, rules: &Rules) -> Result<String> {
        Ok(rules.house_system()?.races.find("race", word)?.key.clone())
    }

    fn class_name(&self, word: &str, rules: &Rules) -> Result<String> {
        Ok(rules.house_system()?.classes.find("class", word)?.name.clone())
    }

    fn resolve_creature(&self, creature: &mut Creature, rules: &Rules) -> Result<()> {
        let game = rules.house_system()?;
        for (word, score) in std::mem::take(&mut creature.attributes) {
            let attribute = Attribute::from_word(&word).map_err(|cause| Refusal::of("abilities", cause))?;
            creature.attributes.insert(attribute.key().to_owned(), score);
        }
        for (name, percent) in std::mem::take(&mut creature.skills) {
            let Some(skill) = game.subject(&name).ok().filter(|subject| subject.attribute.is_none()) else {
                return Err(Refusal::of("skills", format!("no skill is called \"{name}\"")));
            };
            creature.skills.insert(skill.key.to_owned(), percent);
        }
        Ok(())
    }

    fn counters(&self, creature: CreatureAt<'_>) -> Vec<(String, Counter)> {
        let cleric = creature.house().filter(|sheet| sheet.class.turns_undead);
        let miracles = cleric.into_iter().flat_map(|sheet| sheet.attributes().bonus_miracles());
        let counter =
            |(level, max)| (format!("Bonus miracles {level}"), Counter { max, resets: Some(Refill::Dawn) });
        miracles.map(counter).collect()
    }

    fn score_names(&self) -> Vec<(&'static str, &'static str)> {
        Attribute::ALL.iter().map(|attribute| (attribute.key(), attribute.label())).collect()
    }

    fn score(&self, creature: CreatureAt<'_>, key: &str) -> Option<i64> {
        Some(creature.house()?.score(key).value)
    }

    fn sheet(&self, creature: CreatureAt<'_>) -> Vec<Section> {
        use Attribute::{Dx, Int, St, Wis};
        let Some(sheet) = creature.house() else { return Vec::new() };
        let scores =
            Attribute::ALL.iter().map(|score| Row::figure(score.label(), sheet.score(score.key()), grouped));
        let tables = |heading, attributes: &[Attribute]| {
            let figures = attributes.iter().flat_map(|&attribute| sheet.figures_of(attribute));
            Section::new(heading, figures.map(|figure| Row::figure(figure.name, figure.shown, |text| text)))
        };
        let skills = sheet.skills().into_iter().map(|(name, score)| {
            Row::figure(name, score, |score| format!("{score}%, {}", sheet.game.skill_label(score)))
                .keyed(name)
        });
        vec![
            Section::new("Attributes", scores),
            tables("Strength", &[St]),
            tables("Dexterity", &[Dx]),
            tables("Intelligence and Wisdom", &[Int, Wis]),
            Section::new("Fighting", fighting(creature)).on_paper(),
            Section::new("Skills", skills).keyed("skills").on_paper(),
            Section::for_scripts([
                Row::value("ep", creature.endurance().map(|left| left.value)),
                Row::value("max_ep", creature.max_endurance()),
                Row::value("hp_state", creature.state(Points::Hit)),
                Row::value("ep_state", creature.state(Points::Endurance)),
                Row::value("coins", creature.history.loose_coins(Holder::Creature(creature.id), creature.at)),
            ]),
        ]
    }

    fn pools(&self, creature: CreatureAt<'_>) -> Vec<Pool> {
        let endurance = creature.endurance().zip(creature.max_endurance());
        Vec::from_iter(endurance.map(|(left, full)| Pool { name: "Endurance".to_owned(), left, full }))
    }

    fn states(&self, creature: CreatureAt<'_>) -> Vec<(Subject, String)> {
        let scales = [(Subject::Healing, Points::Hit), (Subject::Travel, Points::Endurance)];
        let state = |(subject, points)| Some((subject, creature.state(points)?.to_owned()));
        scales.into_iter().filter_map(state).collect()
    }
}

fn fighting(creature: CreatureAt<'_>) -> Vec<Row> {
    let Some(kit) = creature.kit() else { return Vec::new() };
    let mut rows = vec![match kit.armour_class(Stance::default(), &[]) {
        Ok(class) => Row::figure("Armour class", class, grouped).keyed("armour_class"),
        Err(_) => Row::value("armour_class", ()),
    }];
    for &weapon @ (item, _) in &kit.weapons {
        if let Ok(attack) = kit.attack(weapon, Stance::default()) {
            rows.push(Row::text(
                &item.name,
                format!("{}, {}", signed(attack.to_hit.value), attack.damage.value),
            ));
        }
    }
    rows
}

impl Progression for House {
    fn courses(&self, who: CreatureId, pupil: &Creature, replay: &mut Replay<'_>) -> Vec<CourseTaken> {
        courses(who, pupil, replay)
    }

    fn award(&self, entry: &Entry, earner: Earner<'_>, rules: &Rules) -> Option<i64> {
        let sheet = || HouseSheet::of(earner.creature, earner.level, earner.courses, rules);
        match &entry.fact {
            Fact::CombatAward(award) => Some(sheet()?.earns(earner.id, award).value),
            Fact::Turning(turning) => Some(sheet()?.turned(turning)?.value.experience),
            _ => None,
        }
    }
}
