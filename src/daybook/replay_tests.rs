//! A history brought up to date, change by change, equals one worked out from nothing.

#[path = "../../tests/daybook/story.rs"]
#[expect(dead_code, reason = "the integration tests and the benchmark use the rest")]
mod story;

use std::collections::HashSet;
use std::sync::Arc;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{NewCampaign, carry_out, script};
use crate::calendar::{Moment, Span};
use crate::campaign::Entry;
use crate::campaign::History;
use crate::daybook::preview;
use crate::games::Ruleset;
use crate::words::Keyword;

const DAYS: usize = 50;
const SEEDS: u64 = 3;

struct Run {
    history: Arc<History>,
    dice: ChaCha8Rng,
    carried_out: usize,
}

impl Run {
    fn on(mut campaign: NewCampaign, seed: u64) -> Self {
        campaign.seed = seed.cast_signed();
        Self { history: campaign.history().unwrap(), dice: ChaCha8Rng::seed_from_u64(seed), carried_out: 0 }
    }

    fn empty(ruleset: Ruleset, seed: u64) -> Self {
        let calendar = NewCampaign::built_in_calendar("plain").unwrap();
        let start = calendar.new_year(812).midnight();
        let mut campaign = NewCampaign::new("Test", ruleset, calendar);
        campaign.start = start;
        Self::on(campaign, seed)
    }

    /// The commands in random order and on random dates, with corrections in between.
    fn scatter(&mut self, commands: &str, times: usize) {
        for _ in 0..times {
            let mut command: Value =
                serde_json::from_str(commands.lines().choose(&mut self.dice).unwrap()).unwrap();
            command["at"] = story::moment(self.dice.random_range(0..2 * DAYS * 1440)).into();
            if !["undo", "redo"].contains(&command["do"].as_str().unwrap()) {
                self.check(&command);
            }
            self.correct_something();
        }
    }

    /// What is refused is passed over, and one command in eight is undone.
    fn check(&mut self, command: &Value) {
        let before = self.history.clone();
        let edit = script::parse(&command.to_string(), &before).and_then(|command| command.edit(&before));
        let Ok((outcome, inverse)) = edit.and_then(|edit| carry_out(&edit, &before)) else { return };
        let whole = History::derive(outcome.history.campaign().clone()).unwrap();
        assert_same(&outcome.history, &whole, command);
        let news =
            |history: &History| HashSet::<_>::from_iter(history.warnings_since(&before, outcome.entry));
        assert_eq!(news(&outcome.history), news(&whole), "{command}");

        assert_sound(&outcome.history, command);
        self.carried_out += 1;
        if self.dice.random_ratio(1, 8) {
            assert_same(&outcome.history.after(&inverse).unwrap().0, &before, command);
        } else {
            self.history = outcome.history;
        }
    }

    fn correct_something(&mut self) {
        self.correct_something_within(DAYS);
    }

    fn correct_something_within(&mut self, days: usize) {
        let (campaign, dice) = (self.history.campaign(), &mut self.dice);
        let Some(entry) = campaign.chronicle().choose(dice).map(|entry| entry.id) else { return };
        let Some((_, creature)) = campaign.creatures().choose(dice) else { return };
        let (at, who) = (story::moment(dice.random_range(0..days * 1440)), &creature.name);
        let amendments = [
            json!({"at": at}),
            json!({"at": at}),
            json!({"who": who}),
            json!({"who": [who]}),
            json!({"maker": who}),
            json!({"speed": 15, "name": format!("{who} the Slow")}),
        ];
        let command = match dice.random_range(0..10) {
            0 => json!({"do": "remove", "entry": entry}),
            1 => json!({"do": "advance", "to": at}),
            _ => json!({"do": "amend", "entry": entry, "set": amendments.choose(dice)}),
        };
        self.check(&command);
    }
}

fn assert_same(renewed: &History, whole: &History, command: &Value) {
    for (a, b) in itertools::zip_eq(renewed.all_results(), whole.all_results()) {
        assert_eq!(a, b, "{command}");
    }
}

#[test]
fn through_any_story_and_its_corrections() {
    for seed in 0..SEEDS {
        let (mut run, story) = (Run::empty(Ruleset::default(), seed), story::story(seed, 4, 70, DAYS));
        for command in story.cast.iter().chain(story.episodes.iter().flatten()) {
            run.check(command);
        }
        for _ in 0..80 {
            run.correct_something();
        }
        assert!(run.carried_out > 40, "seed {seed}: only {}", run.carried_out);
    }
}

/// Lives this long have checkpoints, and lists of several pages.
#[test]
fn through_a_long_story_told_in_order() {
    const LONG: usize = 900;
    let (mut run, mut story) = (Run::empty(Ruleset::default(), 7), story::story(7, 3, 420, LONG));
    story.episodes.sort_by_key(|episode| episode[0]["at"].to_string());
    for command in story.cast.iter().chain(story.episodes.iter().flatten()) {
        run.check(command);
    }
    for _ in 0..80 {
        run.correct_something_within(LONG);
    }
    assert!(run.carried_out > 400, "only {}", run.carried_out);
}

#[test]
fn through_every_kind_of_entry_in_the_sample() {
    for seed in 0..SEEDS {
        let mut run = Run::on(NewCampaign::sample(Ruleset::default()).unwrap(), seed);
        run.scatter(include_str!("../../tests/daybook/safety/commands.jsonl"), 60);
        assert!(run.carried_out > 30, "seed {seed}: only {}", run.carried_out);
    }
}

#[test]
fn when_living_costs_pass_to_another() {
    let mut run = Run::empty(Ruleset::default(), 0);
    for command in story::story(0, 2, 2, DAYS).cast {
        run.check(&command);
    }
    run.check(&json!({"do": "set-living-costs", "who": ["Creature 0"], "daily": "1C"}));
    run.check(&json!({"do": "amend", "entry": 3, "set": {"who": ["Creature 1"]}}));
    assert_eq!(run.carried_out, 4);
}

#[test]
fn in_the_house_system() {
    const COMMANDS: &str = r#"{"do": "add-character", "name": "Bo", "class": "thief", "abilities": {"st": 11}}
        {"do": "add-character", "name": "Cler", "class": "cleric", "level": 3}
        {"do": "award-combat", "xp": 900, "who": ["Bo", "Cler"]}
        {"do": "level-up", "who": "Bo"}
        {"do": "train", "who": "Bo", "subject": "strength", "fee": 3}
        {"do": "turn-undead", "who": "Cler", "undead": "skeleton", "count": 4}
        {"do": "pay", "to": "Bo", "amount": "1gp 9sp"}
        {"do": "pay", "from": "Bo", "to": "party", "amount": "1sp", "every": "1w"}
        {"do": "pay", "from": "Bo", "amount": "5sp"}
        {"do": "injure", "who": "Bo", "name": "Cut", "severity": "light", "heals_in": "5d"}
        {"do": "travel", "name": "Out", "who": ["Bo", "Cler"], "legs": [{"miles": 130}], "daily_miles": 15}"#;
    for seed in 0..SEEDS {
        let mut run = Run::empty(Ruleset::from_word("house").unwrap(), seed);
        run.scatter(COMMANDS, 80);
        assert!(run.carried_out > 30, "seed {seed}: only {}", run.carried_out);
    }
}

/// What `check` asks of every entry, and that each reads back from JSON as it was.
fn assert_sound(history: &History, command: &Value) {
    for entry in history.campaign().chronicle() {
        assert_eq!(entry.fact.check_sound(entry.at, history.campaign()), Ok(()), "{command}");
        assert_eq!(serde_json::from_value::<Entry>(json!(entry)).unwrap(), **entry, "{command}");
    }
}

#[test]
fn in_fifth_edition() {
    for seed in 0..SEEDS {
        let mut run = Run::on(NewCampaign::sample(Ruleset::from_word("5e").unwrap()).unwrap(), seed);
        run.scatter(include_str!("../../tests/daybook/safety/fifth.jsonl"), 70);
        assert!(run.carried_out > 30, "seed {seed}: only {}", run.carried_out);
    }
}

#[test]
fn no_dated_rule_moves_anything_before_its_date() {
    let rules = [
        ("crafting.days-off", json!(0)),
        ("crafting.days-a-week", json!(2)),
        ("healing.time.light", json!("9w")),
        ("travel.road", json!(20)),
        ("travel.terrain.open", json!(10)),
        ("day.noon", json!(7)),
        ("experience.hours-to-reflect", json!(90)),
    ];
    for seed in 0..SEEDS {
        let (mut run, story) = (Run::empty(Ruleset::default(), seed), story::story(seed, 4, 70, DAYS));
        for command in story.cast.iter().chain(story.episodes.iter().flatten()) {
            run.check(command);
        }
        for (key, value) in &rules {
            let at = story::moment(run.dice.random_range(0..DAYS * 1440));
            let rule = json!({"do": "set-rule", "key": key, "value": value, "at": at});
            let after = preview(script::parse(&rule.to_string(), &run.history).unwrap(), &run.history)
                .unwrap()
                .history;
            let eve = after.read_moment(&at).unwrap() - Span::SECOND;
            let past = |history: &History| history.events_between(Moment::FIRST, eve).collect::<Vec<_>>();
            assert_eq!(past(&after), past(&run.history), "seed {seed}: {rule}");
        }
    }
}
