mod fighting;
mod tables;
mod training;

use itertools::Itertools;
use serde_json::{Value, json};

use super::Attribute::{Ch, Dx, Int, St, Wis};
use super::*;
use crate::dice::Roller;
use crate::words::Keyword;

fn game() -> &'static HouseSystem {
    HouseSystem::standard()
}

fn class(word: &str) -> &'static Named<Class> {
    game().classes.find("class", word).unwrap()
}

fn race(word: &str) -> &'static Named<Race> {
    game().races.find("race", word).unwrap()
}

fn scores<const N: usize>(scores: [(Attribute, i64); N]) -> Attributes {
    Attributes(scores.into())
}

fn house_ruled(key: &str, value: Value) -> Result<HouseSystem, String> {
    let mut document: Value = toml::from_str(include_str!("../../../../../assets/house/rules.toml")).unwrap();
    *document.pointer_mut(&format!("/{}", key.replace('.', "/"))).unwrap() = value;
    let system = serde_path_to_error::deserialize(&document).map_err(|error| error.to_string())?;
    Ok(HouseSystem { house_ruled: vec![key.to_owned()], ..system })
}

#[track_caller]
fn assert_near(chance: f64, expected: f64) {
    assert!((chance - expected).abs() < 1e-12, "{chance} is not {expected}");
}

#[test]
fn the_odds_of_a_pool_match_every_throw_counted() {
    for (typed, count, sides, kept, bonus) in
        [("3d4+1", 3, 4, 3, 1), ("5d6k3+1", 5, 6, 3, 1), ("4D6K1 − 2", 4, 6, 1, -2)]
    {
        let pool: Pool = typed.parse().unwrap();
        let throws = (0..count).map(|_| 1..=sides).multi_cartesian_product();
        let totals =
            throws.map(|faces| faces.iter().sorted().rev().take(kept).sum::<i64>() + bonus).collect_vec();
        assert_eq!(pool.range(), *totals.iter().min().unwrap()..=*totals.iter().max().unwrap());
        for (&total, ways) in totals.iter().counts() {
            assert_near(pool.chance(|rolled| rolled == total), ways as f64 / totals.len() as f64);
        }
    }
}

#[test]
fn a_race_rolls_its_own_dice_and_adds_after_choosing() {
    assert_eq!(race("Sidhe").dice(Dx).roll(&mut [1, 6, 2, 5, 4].into_iter()), 6 + 5 + 4 + 1);
    let mut dice = Roller::seeded(1, 0);
    let hobbits = (0..2000).map(|_| race("hobbit").roll(&mut dice)).collect_vec();
    assert_eq!(hobbits[0].0.len(), 7);
    assert_eq!(hobbits.iter().map(|hobbit| hobbit.of(St)).minmax().into_option(), Some((4, 13)));
    assert_eq!(hobbits.iter().map(|hobbit| hobbit.of(Dx)).minmax().into_option(), Some((8, 18)));
    assert_eq!(race("Half Orc").key, "half-orc");
}

#[test]
fn attributes_feed_the_sheet() {
    for (attribute, score, of_class, expected) in [
        (St, 2, "fighter", "−2|−3|Too weak|Too weak|Too weak"),
        (St, 17, "fighter", "+1|+2|3 shots in 2 rounds|1 shot a round|1 shot in 2 rounds"),
        (St, 30, "fighter", "+6|+10|2 shots a round|3 shots in 2 rounds|1 shot a round"),
        (Dx, 21, "thief", "+6|+6|+6|+2|+21%"),
        (Int, 17, "mage", "+1.5|+7%"),
        (Int, 17, "thief", "+1|+5%"),
        (Int, 3, "thief", "None|−10%"),
        (Wis, 12, "cleric", "None|0"),
        (Wis, 18, "cleric", "3 of level 1, 2 of level 2, 2 of level 3, 1 of level 4|+2"),
        (Ch, 18, "thief", ""),
    ] {
        let figures = game().figures_of(attribute, &scores([(attribute, score)]), class(of_class));
        assert_eq!(figures.iter().map(|figure| &figure.shown.value).join("|"), expected);
    }
}

#[test]
fn levels_go_on_past_the_table() {
    let levels = &crate::games::house::rules_as_printed().experience;
    for (level, start) in [(2, 1251), (7, 22_001), (11, 225_001), (12, 325_001), (13, 475_001), (15, 775_001)]
    {
        assert_eq!(levels.least_for(level), start);
        assert_eq!((levels.level_for(start - 1), levels.level_for(start)), (level - 1, level));
    }
    assert_eq!((levels.level_for(0), levels.least_for(1)), (1, 0));
}

#[test]
fn a_fights_pool_is_shared_then_scaled_by_class() {
    let shares =
        |pool| ["fighter", "ranger", "thief"].map(|name| game().combat_share(pool, 3, class(name)).value);
    assert_eq!(shares(300), [110, 100, 80]);
    // A third of 29 is 9.67, which is not rounded before it is scaled.
    assert_eq!(shares(29), [10, 9, 7]);
}

#[test]
fn the_words_change_on_their_boundaries() {
    let hurt = [0, 1, 4, 5, 10, 14, 15, 30].map(|lost| game().state(Points::Hit, lost, 20)).join(" ");
    assert_eq!(hurt, "Unhurt Injured Injured Wounded Serious Serious Disabled Disabled");
    let tired = [0, 1, 2, 4, 6].map(|lost| game().state(Points::Endurance, lost, 7));
    assert_eq!(tired, ["Fresh", "Winded", "Tired", "Very tired", "Exhausted"]);
    let skills = [4, 5, 39, 40, 84, 85].map(|percent| game().skill_label(percent));
    assert_eq!(skills, ["Incompetent", "Poor", "Fair", "Good", "Excellent", "Expert"]);
}

#[test]
fn the_chance_to_cast_follows_level_and_intelligence() {
    for (of_class, level, intelligence, difficulty, expected) in [
        ("mage", 4, 16, Difficulty::Four, Some(65 + 7)),
        ("mage", 14, 10, Difficulty::Six, Some(55)),
        ("mage", 1, 18, Difficulty::Pocket, Some(100)),
        ("mage", 1, 3, Difficulty::Six, Some(0)),
        ("thief", 9, 10, Difficulty::One, Some(65 - 2)),
        ("thief", 9, 18, Difficulty::Six, None),
    ] {
        let chance =
            game().casting_chance(class(of_class), level, &scores([(Int, intelligence)]), difficulty);
        assert_eq!(chance.map(|chance| chance.value), expected);
    }
}

#[test]
fn a_mage_earns_once_for_each_spell_that_works() {
    let castings = [
        ("Sleep", Difficulty::Two, true),
        ("Sleep", Difficulty::Two, false),
        (" sleep", Difficulty::Two, false),
        ("Web", Difficulty::Three, true),
        ("Spark", Difficulty::Pocket, false),
        ("Light", Difficulty::Zero, false),
    ]
    .map(|(spell, difficulty, failed)| Casting { spell: spell.to_owned(), difficulty, failed });
    let award = |of_class, level| game().spell_award(class(of_class), level, &castings).value;
    assert_eq!([award("mage", 2), award("mage", 12), award("thief", 2)], [75 + 5 + 18, 5 + 5 + 5, 0]);
}

#[test]
fn turning_four_ghouls() {
    for (level, wisdom, roll, expected) in [
        (3, 10, 5, (0, 0, 0)),
        (3, 10, 7, (2, 0, 25)),
        (3, 10, 11, (2, 2, 25)),
        (4, 10, 7, (4, 0, 25)),
        (4, 10, 9, (2, 2, 25)),
        (4, 10, 11, (0, 4, 25)),
        (3, 16, 5, (1, 0, 25)),
        (20, 18, 12, (0, 4, 25)),
    ] {
        let turning = game().turning(level, &scores([(Wis, wisdom)]), &[(Undead::Ghoul, 4)]).unwrap();
        let Turned { turned, dispelled, experience, .. } = turning.outcome(roll).value;
        assert_eq!((turned, dispelled, experience), expected, "level {level} rolls {roll}");
    }
}

#[test]
fn the_odds_of_turning() {
    // At −5 against three, the 2d6 must reach 6, 8, 9 and 11.
    let odds = game().turning(1, &scores([]), &[(Undead::Skeleton, 3)]).unwrap().odds();
    assert_near(odds.affects_any, 26.0 / 36.0);
    assert_near(odds.affects_all, 15.0 / 36.0);
    assert_near(odds.dispels_any, 10.0 / 36.0);
    assert_near(odds.dispels_all, 3.0 / 36.0);
}

#[test]
fn a_mixed_group_resists_as_its_strongest_and_loses_its_weakest() {
    let group = [(Undead::Ghoul, 1), (Undead::Skeleton, 2), (Undead::Zombie, 2)];
    let outcome = game().turning(4, &scores([]), &group).unwrap().outcome(11).value;
    assert_eq!(outcome.turned, 2);
    assert_eq!(outcome.dispelled_by_kind, [(Undead::Skeleton, 2), (Undead::Zombie, 1)]);
    for group in [&[(Undead::Vampire, 1)][..], &[(Undead::Ghoul, 0)], &[]] {
        assert!(game().turning(4, &scores([]), group).is_err());
    }
}

#[test]
fn a_house_rule_is_used_and_marked_where_it_plays_a_part() {
    let system = house_ruled("classes.fighter.combat-percent", json!(150)).unwrap();
    let share = |word| system.combat_share(100, 1, system.classes.find("class", word).unwrap());
    assert_eq!(share("fighter").value, 150);
    assert_eq!(share("fighter").working.house_rules, ["house.classes.fighter.combat-percent"]);
    assert!(share("fighter-bard").working.house_rules.is_empty());
}

#[test]
fn a_house_rule_that_cannot_be_computed_is_refused() {
    for (key, value, cause) in [
        ("levels.then-every", json!(0), "from 1 to"),
        ("levels.start", json!([0, 50, 50]), "above the one before"),
        ("levels.start", json!([]), "start at 0"),
        ("training.skill.full-time-speed-up", json!(0), "from 1 to"),
        ("training.skills.swim.a-year", json!(0), "from 1 to"),
        ("training.skills.swim.fee", json!("2 dollars"), "gp, sp"),
        ("training.skills.swim.fee", json!("5-2sp"), "as a price"),
        ("races.elf.st", json!("3d6k4"), "from 1 to 3"),
        ("races.elf.st", json!("900d6"), "from 1 to 10"),
        ("races.elf.st", json!("lots"), "as dice"),
    ] {
        let error = house_ruled(key, value).unwrap_err();
        assert!(error.contains(key) && error.contains(cause), "{error}");
    }
}
