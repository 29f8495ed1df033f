use super::*;
use crate::calendar::{Day, Span};

fn course(subject: &str, fee: i64, full_time: bool) -> Course<'static> {
    game().course(subject, race("hobbit"), fee, full_time).unwrap()
}

#[test]
fn the_hobbit_who_trains_strength_11_at_three_times_the_fee() {
    let course = course("strength", 3, false);
    assert_eq!([1, 15, 16, 30, 31, 75, 76].map(|roll| course.bonus(roll)), [4, 4, 3, 3, 2, 2, 0]);
    let gain = |score, improve| course.gain(score, TrainingRolls { instructor: 56, improve, gain: 1 }).value;
    assert_eq!([gain(11, 9), gain(11, 8), gain(15, 13)], [1, 0, 1]);
    // Of the 64 throws of 3d4, 54 reach 6, 44 reach 7, 32 reach 8 and 10 reach 10.
    assert_near(course.chance(11), (0.15 * 54.0 + 0.15 * 44.0 + 0.45 * 32.0 + 0.25 * 10.0) / 64.0);
    assert_near(course.chance(18), 0.0);
    assert_eq!((course.fee().coins(), course.fee().coin), (3, Coin::Silver));
}

#[test]
fn full_time_halves_an_attributes_course_and_quarters_a_skills() {
    let times = [("st", false), ("st", true), ("Map Making", false), ("map-making", true)];
    let hours = times.map(|(subject, full_time)| course(subject, 1, full_time).time().value.0 / 3600);
    assert_eq!(hours, [30 * 24, 15 * 24, 14 * 24, 84]);
}

#[test]
fn a_skill_gains_its_roll_as_far_as_100() {
    let course = course("swim", 2, false);
    let gain = |score, improve| course.gain(score, TrainingRolls { instructor: 20, improve, gain: 7 }).value;
    assert_eq!([gain(60, 40), gain(60, 39), gain(97, 90), gain(100, 100)], [7, 0, 3, 0]);
    assert_near(course.chance(60), 0.15 * 0.71 + 0.15 * 0.61 + 0.2 * 0.51 + 0.5 * 0.41);
    assert_near(course.chance(100), 0.0);
}

#[test]
fn the_odds_match_a_simulation() {
    let mut dice = Roller::seeded(9, 0);
    for (subject, fee, score) in [("dx", 2, 16), ("ft", 1, 8), ("voice", 3, 90)] {
        let course = course(subject, fee, false);
        let mut succeeds =
            || course.gain(score, course.rolls(GivenRolls::default(), &mut dice).unwrap()).value > 0;
        let share = (0..10_000).filter(|_| succeeds()).count() as f64 / 10_000.0;
        assert!((share - course.chance(score)).abs() < 0.02, "{subject}: {share}");
    }
}

#[test]
fn the_seventh_course_waits_a_year_from_the_first() {
    let day = |number| Day(number).at(Span::HOUR * 8);
    let (course, starts) = (course("st", 1, true), [0, 15, 30, 45, 60, 75].map(day));
    assert_eq!(course.barred_until(day(75), starts[..5].iter().copied()), None);
    assert_eq!(course.barred_until(day(359), starts), Some(day(360)));
    assert_eq!(course.barred_until(day(360), starts), None);
}

#[test]
fn what_cannot_be_trained_or_rolled_is_refused() {
    for (subject, fee, field) in [("wisdom", 1, "subject"), ("juggling", 1, "subject"), ("st", 4, "fee")] {
        assert_eq!(game().course(subject, race("elf"), fee, false).unwrap_err().field, Some(field));
    }
    let rolls = |improve| {
        let given = GivenRolls { instructor: Some(56), improve: Some(improve), gain: None };
        course("st", 1, false).rolls(given, &mut Roller::seeded(1, 0))
    };
    assert_eq!(rolls(13), Ok(TrainingRolls { instructor: 56, improve: 13, gain: 1 }));
    assert_eq!(rolls(14).unwrap_err().to_string(), "improve: must be from 4 to 13, not 14");
}
