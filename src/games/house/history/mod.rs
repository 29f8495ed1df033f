//! A sheet of the house system: attributes and skills as training has left them, and what their
//! tables give.

mod kit;
mod training;

pub(super) use self::training::courses;
use crate::campaign::facts::{CombatAward, Creature, Exertion, LevelUp, Turning};
use crate::campaign::history::{CourseTaken, CreatureAt};
use crate::campaign::{CreatureId, EntryId};
use crate::games::house::rules::{
    self as house, Attribute, Attributes, Class, Difficulty, HouseSystem, Named, Points, SheetFigure, Turned,
};
use crate::refusal::Result;
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::Keyword;

/// A creature as the house system's tables read it, at one moment.
pub(crate) struct HouseSheet<'a> {
    pub(crate) game: &'a HouseSystem,
    pub(crate) class: &'a Named<Class>,
    pub(crate) level: i64,
    creature: &'a Creature,
    /// Those that it has finished.
    courses: &'a [CourseTaken],
}

impl<'a> HouseSheet<'a> {
    /// `None` in a campaign of another game.
    pub(super) fn of(
        creature: &'a Creature,
        level: i64,
        courses: &'a [CourseTaken],
        rules: &'a Rules,
    ) -> Option<Self> {
        let game = rules.own::<HouseSystem>()?;
        Some(Self { game, class: game.class_of(creature.class.as_deref())?, level, creature, courses })
    }

    /// An attribute or a skill, by its key.
    pub(crate) fn score(&self, subject: &str) -> Explained<i64> {
        let start = Working::new(Source::Entries)
            .step("At the start", Figure::Number(starting_score(self.creature, subject)));
        let gains =
            self.courses.iter().filter(|course| course.subject == subject).map(|course| course.gain.value);
        start.modifier("Training", gains.sum()).summed("Score", Figure::Number)
    }

    pub(crate) fn attributes(&self) -> Attributes {
        Attributes(
            Attribute::ALL.iter().map(|&attribute| (attribute, self.score(attribute.key()).value)).collect(),
        )
    }

    /// Those that it has any of, with their names.
    pub(crate) fn skills(&self) -> Vec<(&'a str, Explained<i64>)> {
        let all = self.game.skills().map(|skill| (skill.name, self.score(skill.key)));
        all.filter(|(_, score)| score.value > 0).collect()
    }

    pub(crate) fn figures_of(&self, attribute: Attribute) -> Vec<SheetFigure> {
        self.game.figures_of(attribute, &self.attributes(), self.class)
    }

    pub(crate) fn casting_chance(&self, difficulty: Difficulty) -> Option<Explained<i64>> {
        self.game.casting_chance(self.class, self.level, &self.attributes(), difficulty)
    }

    /// Refused where the undead are beyond it.
    pub(crate) fn turning(&self, turning: &Turning) -> Result<house::Turning> {
        self.game.turning(self.level, &self.attributes(), &turning.group())
    }

    pub(crate) fn turned(&self, turning: &Turning) -> Option<Explained<Turned>> {
        Some(self.turning(turning).ok()?.outcome(turning.roll?))
    }

    /// Its share of a fight's pool, and its spells.
    pub(crate) fn earns(&self, who: CreatureId, award: &CombatAward) -> Explained<i64> {
        let own = award.spells.iter().filter(|tried| tried.who == who).map(|tried| house::Casting {
            spell: tried.spell.clone(),
            difficulty: tried.difficulty,
            failed: tried.failed,
        });
        let spells = self.game.spell_award(self.class, self.level, &own.collect::<Vec<_>>());
        match award.who.contains(&who) {
            true => {
                self.game.combat_share(award.xp, award.who.len(), self.class).plus("Spells", spells.value)
            }
            false => spells,
        }
    }
}

impl<'a> CreatureAt<'a> {
    pub(crate) fn house(&self) -> Option<HouseSheet<'a>> {
        HouseSheet::of(self.fact, self.level(), self.finished_courses(), self.rules())
    }

    /// As an entry of this moment found it.
    pub(crate) fn house_before(&self, entry: EntryId) -> Option<HouseSheet<'a>> {
        Some(HouseSheet { level: self.level_before(entry), ..self.house()? })
    }

    /// `None` where none were entered.
    pub(crate) fn max_endurance(&self) -> Option<i64> {
        let levels =
            self.history.campaign().all_about::<LevelUp>(self.id).filter(|(_, at, _)| *at <= self.at);
        Some(self.fact.max_ep? + levels.map(|(_, _, level)| level.endurance).sum::<i64>())
    }

    pub(crate) fn endurance(&self) -> Option<Explained<i64>> {
        let exertions =
            self.history.campaign().all_about::<Exertion>(self.id).take_while(|(_, at, _)| *at <= self.at);
        let lost = exertions.fold(0, |lost: i64, (_, _, exertion)| (lost + exertion.ep).max(0));
        let working = Working::new(Source::Entries).step("Fresh", Figure::Number(self.max_endurance()?));
        Some(working.modifier("Lost", -lost).summed("Endurance points", Figure::Number))
    }

    /// The game's word for how hurt or tired it is, if it is at all.
    pub(crate) fn state(&self, points: Points) -> Option<&'a str> {
        let game = self.rules().own::<HouseSystem>()?;
        let (left, full) = match points {
            Points::Hit => (self.hit_points().value, self.max_hit_points().value),
            Points::Endurance => (self.endurance()?.value, self.max_endurance()?),
        };
        (left < full).then(|| game.state(points, full - left, full))
    }
}

/// Of the attribute or skill with this key.
fn starting_score(creature: &Creature, key: &str) -> i64 {
    match Attribute::from_word(key) {
        Ok(attribute) => creature.attributes.get(key).copied().unwrap_or(Attributes::default().of(attribute)),
        Err(_) => creature.skills.get(key).copied().unwrap_or(0),
    }
}
