//! Courses of training. A game works them out, and the agenda and the timeline show them.

use std::ops::Range;

use super::{CreatureAt, History};
use crate::calendar::Moment;
use crate::campaign::{CreatureId, EntryId, Id};
use crate::rules::Explained;
use crate::words::signed;

#[derive(Debug)]
pub(crate) struct CourseTaken {
    pub(crate) id: EntryId,
    pub(crate) who: CreatureId,
    /// The key of an attribute or a skill.
    pub(crate) subject: String,
    pub(crate) subject_name: String,
    pub(crate) period: Range<Moment>,
    /// Of any gain, before the dice.
    pub(crate) chance: f64,
    pub(crate) gain: Explained<i64>,
}

impl<'a> CreatureAt<'a> {
    /// Every course, in the order that they end.
    pub(crate) fn courses(&self) -> &'a [CourseTaken] {
        &self.life.career.courses
    }

    pub(crate) fn finished_courses(&self) -> &'a [CourseTaken] {
        self.life.career.courses_by(self.at)
    }
}

impl History {
    pub(crate) fn course(&self, id: EntryId) -> Option<&CourseTaken> {
        let pupil = *self.campaign.entry(id).ok()?.fact.links().first()?;
        self.lives.get(&Id::new(pupil))?.career.courses.iter().find(|course| course.id == id)
    }

    /// Its dice are not given away before the clock has reached its end.
    pub(crate) fn end_of_course(&self, id: EntryId) -> Option<String> {
        let course = self.course(id)?;
        let (pupil, subject) = (self.campaign.name(course.who), &course.subject_name);
        Some(match course.gain.value {
            _ if course.period.end > self.now() => format!("{pupil}’s training in {subject} ends"),
            0 => format!("{pupil} gains nothing in {subject}"),
            gain => format!("{pupil} gains {} in {subject}", signed(gain)),
        })
    }
}
