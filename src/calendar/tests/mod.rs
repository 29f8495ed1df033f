mod random;

use chrono::{Datelike, NaiveDate};

use super::*;

const SUNRISE: Span = Span(6 * 3600);

fn built_in(name: &str) -> Calendar {
    CalendarSpec::built_in(name).unwrap().try_into().unwrap()
}

/// An eight-day week, a festival month, an unnumbered leap day and a month in every third year.
fn odd_calendar() -> Calendar {
    toml::from_str(
        r#"first_weekday = 1
        weekdays = ["A", "B", "C", "D", "E", "F", "G", "H"]
        months = [{ name = "Early", days = 10 }, { name = "Feast", days = 1, festival = true },
                  { name = "Late", days = 10 }, { name = "Spare", days = 5, only_in = "3" }]
        leap_days = [{ name = "Hush", month = 3, years = "2", festival_after = 4, unnumbered = true }]"#,
    )
    .unwrap()
}

fn read(calendar: &Calendar, text: &str) -> Result<String, String> {
    let now = calendar.day(2, 1, 5).unwrap().at(Span::HOUR * 8);
    calendar
        .parse(text, now, SUNRISE)
        .map(|moment| calendar.fixed_moment(moment))
        .map_err(|refusal| refusal.to_string())
}

#[test]
fn gregorian_dates_agree_with_chrono() {
    let calendar = built_in("gregorian");
    for count in (0..900_000).step_by(97) {
        let real = NaiveDate::from_num_days_from_ce_opt(count + 1).unwrap();
        let date = calendar.date(Day(count.into()));
        assert_eq!(
            (date.year, date.month, date.position),
            (real.year().into(), real.month().into(), real.day().into())
        );
        assert_eq!(date.weekday, Some(real.weekday().num_days_from_monday() as usize));
    }
}

#[test]
fn year_minus_one_runs_into_year_one() {
    let calendar = built_in("gregorian");
    let last = calendar.day(-1, 12, 31).unwrap();
    assert_eq!(calendar.fixed_date(last + 1), "1-01-01");
    assert_eq!(calendar.days_in_year(last), 366);
    assert!(calendar.day(0, 1, 1).is_err());
}

#[test]
fn festival_days_use_no_weekday() {
    let calendar = odd_calendar();
    let feast = calendar.day(1, 2, 1).unwrap();
    assert_eq!([-1, 0, 1].map(|step| calendar.weekday_name(feast + step)), [Some("B"), None, Some("C")]);
}

#[test]
fn an_unnumbered_day_shifts_positions_but_not_numbers() {
    let calendar = odd_calendar();
    assert_eq!(read(&calendar, "Hush 2").unwrap(), "2-03-05 06:00");
    assert_eq!(read(&calendar, "5 Late 2").unwrap(), "2-03-06 06:00");
    assert_eq!(read(&calendar, "5 Late 1").unwrap(), "1-03-05 06:00");
    assert_eq!(read(&calendar, "Hush 3").unwrap_err(), "there is no Hush in 3");
}

#[test]
fn every_day_reads_back_from_both_of_its_spellings() {
    let calendar = odd_calendar();
    for day in (-300..300).map(Day) {
        for text in [calendar.fixed_date(day), calendar.long_date(day)] {
            assert_eq!(calendar.parse(&text, Moment(0), SUNRISE), Ok(day.at(SUNRISE)), "{text}");
        }
    }
}

#[test]
fn dates_are_read_as_people_type_them() {
    let calendar = built_in("plain");
    for (typed, meant) in [
        ("812-3-14", "812-03-14 06:00"),
        ("812-03-14T19:30:10", "812-03-14 19:30:10"),
        ("14 thaw 812, 9:05", "812-03-14 09:05"),
        ("Thaw 14th", "2-03-14 06:00"),
        ("the 1st of Tha", "2-03-01 06:00"),
        ("tomorrow", "2-01-06 06:00"),
        ("yesterday at 22:00", "2-01-04 22:00"),
        ("in 3 weeks", "2-01-26 08:00"),
        ("3 weeks", "2-01-26 08:00"),
        ("Three weeks pass", "2-01-26 08:00"),
        ("an hour later", "2-01-05 09:00"),
        ("5d 2h ago", "1-12-30 06:00"),
        ("13:00", "2-01-05 13:00"),
    ] {
        assert_eq!(read(&calendar, typed).as_deref(), Ok(meant), "{typed}");
    }
    assert_eq!(read(&odd_calendar(), "in 1 week").unwrap(), "2-03-02 08:00");
}

#[test]
fn an_impossible_date_names_what_is_wrong() {
    let calendar = built_in("plain");
    for (typed, named) in [
        ("812-02-31", "31"),
        ("812-13-01", "13"),
        ("812-01-01 24:00", "24"),
        ("100000-1-1", "99,999"),
        ("soon", "soon"),
        ("in 9999999w", "too long"),
    ] {
        assert!(read(&calendar, typed).unwrap_err().contains(named), "{typed}");
    }
}

#[test]
fn spans_add_their_terms() {
    assert_eq!(Span::parse("3w 2d", Span::WEEK), Ok(Span::DAY * 23));
    assert_eq!(Span::parse("1 hour and 6r", Span::WEEK), Ok(Span(3660)));
    for typed in ["", "3", "-1d", "1.5d", "2 months", "3x"] {
        assert!(Span::parse(typed, Span::WEEK).is_err(), "{typed}");
    }
}

#[test]
fn spans_run_across_new_year_and_from_year_minus_one_to_one() {
    let calendar = built_in("gregorian");
    let day = |year, month, position| calendar.day(year, month, position).unwrap();
    assert_eq!(day(2024, 1, 3) - day(2023, 12, 30), 4);
    assert_eq!(day(1, 1, 3) - day(-1, 12, 30), 4);
    assert_eq!(day(1, 1, 1) - day(-1, 1, 1), 366);
    let moved = calendar.parse("2w ago", day(1, 1, 7).at(SUNRISE), SUNRISE).unwrap();
    assert_eq!(calendar.fixed_moment(moved), "-1-12-24 06:00");
}

#[test]
fn a_leap_day_can_be_chosen_and_renames_no_later_day() {
    let calendar = built_in("gregorian");
    assert_eq!(read(&calendar, "29 Feb 2024").unwrap(), "2024-02-29 06:00");
    assert_eq!(read(&calendar, "1 March 2024").unwrap(), "2024-03-01 06:00");
    assert_eq!(read(&calendar, "29 Feb 2023").unwrap_err(), "there is no 29 February in 2023");
}

#[test]
fn moons_count_festival_days() {
    let moons = vec![Moon { name: "Eye".to_owned(), cycle: 16.0, ..Moon::default() }];
    let calendar = Calendar::try_from(CalendarSpec { moons, ..odd_calendar().into() }).unwrap();
    // 10 days of Early, the Feast, and 5 days of Late.
    let phase = |position| calendar.moons(calendar.day(1, 3, position).unwrap()).next().unwrap().1;
    assert_eq!([4, 6, 8].map(phase), ["waning crescent", "new", "waxing crescent"]);
}

#[test]
fn editing_leaves_today_its_date_weekday_and_moon() {
    let before = built_in("plain");
    let today = before.day(812, 3, 16).unwrap();
    let mut draft = CalendarDraft::of(&before, today);
    draft.spec.months[0].days = 31;
    draft.move_month_up(3);
    let after = draft.calendar().unwrap();
    assert_eq!(after.long_date(today), "16 Thaw 812");
    assert_eq!(after.weekday_name(today), before.weekday_name(today));
    assert_eq!(after.moons(today).next(), Some(("Moon", "full")));
    assert_eq!(after.long_date(today - 16), "31 Deepwinter 812");
}

#[test]
fn a_removed_weekday_passes_to_the_next() {
    let calendar = odd_calendar();
    for (position, removed, left) in [(3, 1, "C"), (3, 3, "D"), (3, 5, "C"), (8, 8, "A")] {
        let today = calendar.day(1, 1, position).unwrap();
        let mut draft = CalendarDraft::of(&calendar, today);
        draft.remove_weekday(removed);
        assert_eq!(draft.calendar().unwrap().weekday_name(today), Some(left));
    }
}

#[test]
fn an_era_whose_name_is_a_number_takes_no_digit_from_a_date() {
    let eras = vec![Era::from_the_beginning("1".to_owned())];
    let calendar = Calendar::try_from(CalendarSpec { eras, ..built_in("gregorian").into() }).unwrap();
    for text in ["2021-04-11", "11 April 2021", "11 April 2021 1"] {
        assert_eq!(
            calendar.fixed_date(calendar.parse(text, Moment(0), SUNRISE).unwrap().day()),
            "2021-04-11"
        );
    }
}
