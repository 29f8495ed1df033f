//! Courses, from the fee to the roll at the end.

use super::starting_score;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Creature, Journey, Training};
use crate::campaign::history::{Concern, CourseTaken, Happening, Replay};
use crate::games::house::rules::HouseSystem;

/// In the order that they end, which is the order in which scores rise.
pub(crate) fn courses(who: CreatureId, pupil: &Creature, replay: &mut Replay<'_>) -> Vec<CourseTaken> {
    let (campaign, rules) = (replay.campaign, replay.rules);
    let begun = campaign.all_about::<Training>(who).filter_map(|(id, at, training)| {
        let course = training.course(pupil, rules.at(at).own()?).ok()?;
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
        let score = starting_score(pupil, &subject) + earlier.sum::<i64>();
        replay.happens(period.end, Happening::CourseEnds(id.entry()));
        taken.push(CourseTaken {
            id: id.entry(),
            who,
            subject_name: HouseSystem::subject_name(&subject),
            subject,
            period,
            chance: course.chance(score),
            gain: course.gain(score, rolls),
        });
    }
    taken
}
