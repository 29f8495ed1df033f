//! Our own parsers, fed seeded nonsense. None may panic, and what one accepts must read back the
//! same from how it is written. `DAYBOOK_SEEDS=0..5000` makes a longer run.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::calendar::{
    Calendar, CalendarSpec, Day, Era, LeapDay, LeapRule, Moment, Month, Moon, Season, Span,
};
use crate::campaign::map::read_text_mapper;
use crate::dice::{Dice, Roller};
use crate::money::Money;
use crate::rules::Rules;
use crate::rules::travel::Hex;

const TEXTS_PER_SEED: usize = 200;
#[rustfmt::skip]
const ODDMENTS: &[&str] = &[
    "0", "1", "00", "99", "100", "1000", "99999", "400000", "2147483647", "2147483648", "4294967295",
    "9223372036854775807", "-9223372036854775808", "99999999999999999999", "-", "−", "+", ".", ",", ":", "/",
    "@", "!", "%", "#", "=", "\"", "“", " ", "\u{a0}", "\t", "\n", "\r", "\0", "é", "İ", "ß", "ǅ", "٣", "🎲",
];

fn each_seed(mut run: impl FnMut(&mut ChaCha8Rng)) {
    let seeds = std::env::var("DAYBOOK_SEEDS").unwrap_or_else(|_| "0..20".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("seed {seed}");
        run(&mut ChaCha8Rng::seed_from_u64(seed));
    }
}

/// An example with pieces cut out, or replaced by oddments and pieces of other examples.
fn garbled(examples: &[&str], dice: &mut ChaCha8Rng) -> String {
    let mut text: Vec<char> = examples.choose(dice).unwrap().chars().collect();
    for _ in 0..dice.random_range(1..4) {
        let start = dice.random_range(0..=text.len());
        let end = (start + dice.random_range(0..4)).min(text.len());
        let piece: Vec<char> = match dice.random_range(0..4) {
            0 => Vec::new(),
            1 => examples.choose(dice).unwrap().chars().skip(dice.random_range(0..6)).collect(),
            _ => ODDMENTS.choose(dice).unwrap().chars().collect(),
        };
        text.splice(start..end, piece);
    }
    text.into_iter().collect()
}

/// Hands `verify` each value that `parse` accepts, and fails unless some are and some are not.
fn fuzz<T>(examples: &[&str], parse: impl Fn(&str) -> Option<T>, verify: impl Fn(T, &str)) {
    let mut outcomes = [0, 0];
    each_seed(|dice| {
        for _ in 0..TEXTS_PER_SEED {
            let text = garbled(examples, dice);
            outcomes[usize::from(parse(&text).map(|value| verify(value, &text)).is_some())] += 1;
        }
    });
    assert!(!outcomes.contains(&0), "refused and accepted: {outcomes:?}");
}

#[test]
fn spans() {
    let parse = |text: &str| Span::parse(text, Span::DAY * 100).ok();
    fuzz(&["3w 2d", "5 hours and 10 min", "1,200 rounds", "2 months", "30s"], parse, |span, text| {
        assert_eq!(parse(&span.typed()), Some(span), "{text:?}");
    });
}

#[test]
fn money() {
    let coins = &Rules::of_the_default_game().coins;
    let parse = |text: &str| coins.parse(text).ok();
    fuzz(&["2S 3C 1f 4g 5m", "12 crowns, 1 florin", "1,296m", "0"], parse, |sum, text| {
        assert!((Money::ZERO..=Money::LIMIT).contains(&sum), "{text:?}");
        assert_eq!(parse(&coins.show(sum)), Some(sum), "{text:?}");
    });
}

#[test]
fn dice() {
    let parse = |text: &str| text.parse::<Dice>().ok();
    fuzz(&["3d6", "1E20+7", "2d8 − d4", "d%", "-2", "4d6!kl3", "d20+2 adv"], parse, |dice, text| {
        let again = parse(&dice.to_string()).unwrap_or_else(|| panic!("{text:?}"));
        assert_eq!(again.throw(&mut Roller::seeded(0, 0)), dice.throw(&mut Roller::seeded(0, 0)), "{text:?}");
    });
}

#[test]
fn leap_rules() {
    let parse = |text: &str| text.parse::<LeapRule>().ok();
    fuzz(&["400, !100, 4", "10@2", "!19@-3, 1"], parse, |rule, text| {
        assert_eq!(parse(&rule.to_string()), Some(rule), "{text:?}");
    });
}

#[test]
fn hexes() {
    let parse = |text: &str| Hex::parse(text)?.ok();
    fuzz(&["0304", "-01-02", "120.045", "030400"], parse, |hex, text| {
        assert_eq!((hex.is_in_range(), parse(&hex.to_string())), (true, Some(hex)), "{text:?}");
    });
}

#[test]
fn maps() {
    let examples = [
        "0101 grass\n0102 fir-hill village \"Ash\" # note\n0101-0102 road\n",
        "-01-02 dark-green name=\"Far\" size=2\r\n120.045 lake\r\n-01-02-0304-120.045 river",
        "include gnomeyland.txt\n010100 swamp “Mire”\n010101 rock",
    ];
    let parse = |text: &str| read_text_mapper(text, &Rules::of_the_default_game().travel).ok();
    fuzz(&examples, parse, |(tiles, _), text| {
        assert!(tiles.iter().all(|(hex, _)| hex.is_in_range()), "{text:?}")
    });
}

#[test]
fn dates() {
    let calendar = Calendar::try_from(CalendarSpec::built_in("gregorian").unwrap()).unwrap();
    let parse = |text: &str| calendar.parse(text, Moment(1 << 36), Span::HOUR).ok();
    let examples = [
        "2024-02-29 08:00:30",
        "-44/3/15",
        "the 15th of March, 1492 at 19:30",
        "Mar 3",
        "in 3 weeks",
        "2d ago",
        "tomorrow 7:00",
    ];
    fuzz(&examples, parse, |moment, text| {
        assert_eq!(parse(&calendar.fixed_moment(moment)), Some(moment), "{text:?}")
    });
}

fn odd_calendar(dice: &mut ChaCha8Rng) -> CalendarSpec {
    let number = |dice: &mut ChaCha8Rng, usual: std::ops::RangeInclusive<i64>| match dice.random_ratio(1, 25)
    {
        true => *[0, -1, 1000, -1000, 1_000_000_000, i64::MAX, i64::MIN].choose(dice).unwrap(),
        false => dice.random_range(usual),
    };
    let rule = |dice: &mut ChaCha8Rng| {
        ["1", "2", "3@1", "!4, 2", "!1", "5, 7@3"].choose(dice).unwrap().parse().unwrap()
    };
    let name = |dice: &mut ChaCha8Rng, plain: &str| {
        if dice.random_ratio(1, 5) { garbled(&[plain], dice) } else { plain.to_owned() }
    };
    let months = dice.random_range(1..=4);
    let month = |plain: &&str| Month {
        name: name(dice, plain),
        days: number(dice, 0..=12),
        festival: dice.random_ratio(1, 4),
        only_in: dice.random_ratio(1, 4).then(|| rule(dice)),
        starts_on: dice.random_ratio(1, 4).then(|| number(dice, 1..=3)),
        number_offset: if dice.random_ratio(1, 4) { number(dice, 0..=5) } else { 0 },
    };
    CalendarSpec {
        months: ["Ash", "Birch", "Cedar", "Date"][..months as usize].iter().map(month).collect(),
        leap_days: ["Hush", "Lull", "Mum"][..dice.random_range(0..=3)]
            .iter()
            .map(|plain| LeapDay {
                name: name(dice, plain),
                month: number(dice, 1..=months),
                years: rule(dice),
                festival_after: dice.random::<bool>().then(|| number(dice, 0..=14)),
                unnumbered: dice.random(),
            })
            .collect(),
        eras: vec![Era {
            name: name(dice, "AR"),
            year: number(dice, -3..=3),
            month: number(dice, 1..=months),
            day: number(dice, 1..=12),
            restarts: dice.random(),
        }],
        seasons: vec![Season {
            name: name(dice, "Wet"),
            month: number(dice, 1..=months),
            day: number(dice, 1..=12),
        }],
        moons: vec![Moon {
            phases: Default::default(),
            name: name(dice, "Eye"),
            cycle: *[29.5, 1.0, 1e-300, 1e300].choose(dice).unwrap(),
            shift: number(dice, -30..=30) as f64,
        }],
        name: String::new(),
        epoch: number(dice, -50..=50),
        year_zero: dice.random(),
        first_weekday: number(dice, 1..=3),
        weekdays: ["One", "Two", "Three"].map(str::to_owned).into(),
    }
}

#[test]
fn calendars() {
    let mut accepted = 0;
    each_seed(|dice| {
        for _ in 0..10 {
            let spec = odd_calendar(dice);
            let Ok(calendar) = Calendar::try_from(spec.clone()) else { continue };
            accepted += 1;
            let first = spec.epoch + dice.random_range(-100..100);
            for day in (first..first + 40).map(Day) {
                let read = |text: &str| calendar.parse(text, day.midnight(), Span(0)).map(Moment::day);
                assert_eq!(read(&calendar.fixed_date(day)), Ok(day), "{spec:?}");
                assert!(calendar.days_in_year(day) >= calendar.date(day).month_length, "{spec:?}");
                // Odd names can make these ambiguous, so only a panic would be wrong.
                let _ = (read(&calendar.long_date(day)), read(&garbled(&[&calendar.long_date(day)], dice)));
                let _ = (
                    calendar.era(day),
                    calendar.season(day),
                    calendar.weekday_name(day),
                    calendar.moons(day).count(),
                );
            }
        }
    });
    assert!(accepted > 0);
}
