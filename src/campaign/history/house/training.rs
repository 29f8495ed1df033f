//! Courses, from the fee to the roll at the end.

use std::ops::Range;

use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Journey, Training};
use crate::campaign::history::{Concern, Happening, History, Replay};
use crate::campaign::{CreatureId, Id};
use crate::rules::Explained;
use crate::rules::house::HouseSystem;
use crate::words::signed;

#[derive(Debug)]
pub(crate) struct CourseTaken {
    pub(crate) id: Id<Training>,
    /// The key of an attribute or a skill.
    pub(crate) subject: String,
    pub(crate) period: Range<Moment>,
    /// Of any gain, before the dice.
    pub(crate) chance: f64,
    pub(crate) gain: Explained<i64>,
}

/// In the order that they end, which is the order in which scores rise.
pub(in crate::campaign::history) fn replay(
    who: CreatureId,
    pupil: &Creature,
    replay: &mut Replay<'_>,
) -> Vec<CourseTaken> {
    let (campaign, rules) = (replay.campaign, replay.rules);
    let begun = campaign.all_about::<Training>(who).filter_map(|(id, at, training)| {
        let course = training.course(pupil, rules.at(at).house.as_ref()?).ok()?;
        Some((id, at..at + course.time().value, course, training.rolls()?))
    });
    let mut begun: Vec<_> = begun.collect();
    for (place, (id, period, course, _)) in begun.iter().enumerate() {
        let alike = begun[..place].iter().filter(|(_, _, other, _)| other.subject.key == course.subject.key);
        if let Some(free) = course.barred_until(period.start, alike.map(|(_, period, ..)| period.start)) {
            replay.warn(
                *id,
                Concern::TooManyCourses { limit: course.yearly_limit(), until: free.day() },
                period.end,
            );
        }
        let other_course =
            begun[..place].iter().rfind(|(_, other, ..)| other.end > period.start).map(|(id, ..)| id.entry());
        let journey = campaign
            .all_about::<Journey>(who)
            .find(|(_, at, _)| period.contains(at))
            .map(|(id, ..)| id.entry());
        if let Some(other) = other_course.or(journey) {
            replay.warn(*id, Concern::AlreadyBusy(who, other), period.end);
        }
    }
    begun.sort_by_key(|(id, period, ..)| (period.end, *id));
    let mut taken = Vec::<CourseTaken>::new();
    for (id, period, course, rolls) in begun {
        let subject = course.subject.key.to_owned();
        let earlier = taken.iter().filter(|other| other.subject == subject).map(|other| other.gain.value);
        let score = pupil.starting_score(&subject) + earlier.sum::<i64>();
        replay.happens(period.end, Happening::CourseEnds(id.entry()));
        taken.push(CourseTaken {
            id,
            subject,
            period,
            chance: course.chance(score),
            gain: course.gain(score, rolls),
        });
    }
    taken
}

impl History {
    pub(crate) fn course(&self, id: Id<Training>) -> Option<&CourseTaken> {
        self.lives.get(&self.campaign.get(id).ok()?.who)?.career.courses.iter().find(|course| course.id == id)
    }

    /// Its dice are not given away before the clock has reached its end.
    pub(in crate::campaign::history) fn end_of_course(&self, id: Id<Training>) -> Option<String> {
        let (course, pupil) = (self.course(id)?, self.campaign.name(self.campaign.get(id).ok()?.who));
        let subject = HouseSystem::subject_name(&course.subject);
        Some(match course.gain.value {
            _ if course.period.end > self.now() => format!("{pupil}’s training in {subject} ends"),
            0 => format!("{pupil} gains nothing in {subject}"),
            gain => format!("{pupil} gains {} in {subject}", signed(gain)),
        })
    }
}
