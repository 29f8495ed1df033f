//! Courses that raise an attribute or a skill: their fee, time, limits, odds and outcome.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Attribute, HouseSystem, Named, Pool, Price, Race, Roster, Within};
use crate::calendar::{Moment, Span, Term};
use crate::dice::Roll;
use crate::refusal::{Refusal, Result, within};
use crate::rules::tables::table;
use crate::rules::{Explained, Figure};
use crate::words::{Keyword, listed};

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct TrainingRules {
    year: Term,
    attribute: Limits,
    skill: Limits,
    skill_gain: Pool,
    attributes: BTreeMap<Attribute, Terms>,
    skills: Roster<Terms>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Limits {
    full_time_speed_up: Within<1, 100>,
    top: Within<1, 1000>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Terms {
    pub(super) fee: Price,
    time: Term,
    pub(super) a_year: Within<1, 1000>,
}

/// The bonuses for a d100 of at most `up_to`, at `fee` times the usual fee.
#[derive(Deserialize)]
pub(super) struct Instructor {
    pub(super) fee: i64,
    pub(super) up_to: i64,
    pub(super) skill: i64,
    pub(super) attribute: i64,
}

table!(pub(super) INSTRUCTORS: Instructor = "house/instructors.csv");

/// Something that can be trained.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Subject<'a> {
    /// `st` or `map-making`: what entries store.
    pub(crate) key: &'a str,
    pub(crate) name: &'a str,
    /// `None` for a skill.
    pub(crate) attribute: Option<Attribute>,
    pub(super) terms: Terms,
    limits: Limits,
}

impl Subject<'_> {
    /// Where its terms are among the figures.
    fn path(&self) -> String {
        format!("{}s.{}", self.limits_path(), self.key)
    }

    fn limits_path(&self) -> &'static str {
        if self.attribute.is_some() { "training.attribute" } else { "training.skill" }
    }
}

/// The totals of a course's dice, before the instructor's bonus.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TrainingRolls {
    pub(crate) instructor: i64,
    /// The race's dice with their own bonus, or d100 for a skill.
    pub(crate) improve: i64,
    /// What success adds: always 1 for an attribute.
    pub(crate) gain: i64,
}

/// Those of the [`TrainingRolls`] that were thrown at the table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GivenRolls {
    pub(crate) instructor: Option<i64>,
    pub(crate) improve: Option<i64>,
    pub(crate) gain: Option<i64>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Course<'a> {
    system: &'a HouseSystem,
    pub(crate) subject: Subject<'a>,
    race: &'a Named<Race>,
    fee_times: i64,
    full_time: bool,
}

impl HouseSystem {
    /// The attributes that can be trained, then the skills.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject<'_>> {
        let attributes = self.training.attributes.iter().map(|(&attribute, &terms)| Subject {
            key: attribute.key(),
            name: attribute.label(),
            attribute: Some(attribute),
            terms,
            limits: self.training.attribute,
        });
        attributes.chain(self.skills())
    }

    pub(crate) fn skills(&self) -> impl Iterator<Item = Subject<'_>> {
        self.training.skills.iter().map(|skill| Subject {
            key: &skill.key,
            name: &skill.name,
            attribute: None,
            terms: **skill,
            limits: self.training.skill,
        })
    }

    /// By key or name, in any letter case; or shortened as the tables do, like "Eval. Treasure".
    pub(crate) fn subject(&self, word: &str) -> Result<Subject<'_>> {
        let key = match Attribute::from_word(word) {
            Ok(attribute) => Some(attribute.key()),
            Err(_) => self.training.skills.find("subject", word).ok().map(|skill| skill.key.as_str()),
        };
        let shortened =
            || self.subjects().filter(|subject| is_short_for(word, subject.name)).exactly_one().ok();
        self.subjects().find(|subject| Some(subject.key) == key).or_else(shortened).ok_or_else(|| {
            let names = listed(self.subjects().map(|subject| subject.name));
            Refusal::of("subject", format!("\"{word}\" cannot be trained: there are courses in {names}"))
        })
    }

    /// A course with an instructor who is paid `fee_times` the usual fee.
    pub(crate) fn course<'a>(
        &'a self,
        subject: &str,
        race: &'a Named<Race>,
        fee_times: i64,
        full_time: bool,
    ) -> Result<Course<'a>> {
        within("fee", fee_times, Course::FEES)?;
        Ok(Course { system: self, subject: self.subject(subject)?, race, fee_times, full_time })
    }

    pub(super) fn course_time(&self, subject: Subject<'_>, full_time: bool) -> Explained<Span> {
        let usual = subject.terms.time.span(self.month_days);
        let speed_up = if full_time { subject.limits.full_time_speed_up.0 } else { 1 };
        let mut working = self
            .working(&["month-days", subject.limits_path(), &subject.path()])
            .step(subject.name.to_owned(), Figure::Span(usual));
        if full_time {
            working.push("Full time: divided by", Figure::Number(speed_up));
        }
        let time = Span(usual.0 / speed_up);
        working.total("The course takes", Figure::Span(time)).gives(time)
    }
}

fn is_short_for(typed: &str, name: &str) -> bool {
    const FEWEST_LETTERS: usize = 3;
    let (typed, name) = (typed.to_lowercase().replace('.', " "), name.to_lowercase());
    let mut words = typed.split_whitespace().zip_longest(name.split(' '));
    words.all(|pair| {
        pair.both().is_some_and(|(short, word)| short.len() >= FEWEST_LETTERS && word.starts_with(short))
    })
}

impl Course<'_> {
    pub(crate) const FEES: std::ops::RangeInclusive<i64> = 1..=3;

    pub(crate) fn fee(&self) -> Price {
        self.subject.terms.fee.times(self.fee_times, self.fee_times)
    }

    pub(crate) fn time(&self) -> Explained<Span> {
        self.system.course_time(self.subject, self.full_time)
    }

    pub(crate) fn yearly_limit(&self) -> i64 {
        self.subject.terms.a_year.0
    }

    /// If starting at `start` breaks the yearly limit, when it no longer would.
    /// `earlier` holds the starts of the pupil's earlier courses in this subject.
    pub(crate) fn barred_until(
        &self,
        start: Moment,
        earlier: impl IntoIterator<Item = Moment>,
    ) -> Option<Moment> {
        let year = self.system.training.year.span(self.system.month_days);
        let oldest_counted = earlier.into_iter().sorted().rev().nth(self.yearly_limit() as usize - 1)?;
        Some(oldest_counted + year).filter(|&free| free > start)
    }

    /// What is rolled against the present score.
    pub(crate) fn dice(&self) -> Pool {
        self.subject.attribute.map_or(Pool::PERCENTILE, |attribute| self.race.dice(attribute))
    }

    /// What an instructor roll adds.
    pub(crate) fn bonus(&self, instructor: i64) -> i64 {
        let row = INSTRUCTORS.iter().find(|row| row.fee == self.fee_times && instructor <= row.up_to);
        row.map_or(0, |row| if self.subject.attribute.is_some() { row.attribute } else { row.skill })
    }

    /// The exact chance, from 0 to 1, that the course raises `score`.
    pub(crate) fn chance(&self, score: i64) -> f64 {
        if score >= self.subject.limits.top.0 {
            return 0.0;
        }
        let bonuses = (1..=100).map(|roll| self.bonus(roll)).dedup_with_count();
        let weighted = |(rolls, bonus)| rolls as f64 * self.dice().chance(|total| total + bonus >= score);
        bonuses.map(weighted).sum::<f64>() / 100.0
    }

    /// Checks the totals that were given, and rolls the rest.
    pub(crate) fn rolls(&self, given: GivenRolls, dice: &mut impl Roll) -> Result<TrainingRolls> {
        Ok(TrainingRolls {
            instructor: Pool::PERCENTILE.given_or_rolled("instructor", given.instructor, dice)?,
            improve: self.dice().given_or_rolled("improve", given.improve, dice)?,
            gain: match self.subject.attribute {
                Some(_) => 1,
                None => self.system.training.skill_gain.given_or_rolled("gain", given.gain, dice)?,
            },
        })
    }

    /// What the course adds to `score`: 0 if it fails.
    pub(crate) fn gain(&self, score: i64, rolls: TrainingRolls) -> Explained<i64> {
        let Self { system, subject, race, .. } = self;
        let dice = match subject.attribute {
            Some(_) => format!("races.{}.{}", race.key, subject.key),
            None => "training.skill-gain".to_owned(),
        };
        let Explained { value: total, working } = system
            .working(&[subject.limits_path(), &dice])
            .step(format!("Rolled on {}", self.dice()), Figure::Number(rolls.improve))
            .step(
                format!("Instructor (rolled {})", rolls.instructor),
                Figure::Signed(self.bonus(rolls.instructor)),
            )
            .summed("Total", Figure::Number);
        let mut working = working.step(format!("{} to reach", subject.name), Figure::Number(score));
        let earned = if total >= score { rolls.gain } else { 0 };
        let gain = earned.min(subject.limits.top.0 - score).max(0);
        if gain < earned {
            working.push("Training stops at", Figure::Number(subject.limits.top.0));
        }
        working.total("Gain", Figure::Signed(gain)).gives(gain)
    }
}
