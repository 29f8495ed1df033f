use serde_json::json;

use crate::support::Table;

fn with_the_books_walk(rest: &str) -> Table {
    let mut table = Table::new();
    table.run(r#"{"do": "add-character", "name": "Armoured", "speed": 30}"#);
    let legs = json!([{"miles": 240, "terrain": "open", "way": "road"}]);
    table.run(
        &json!({"do": "travel", "name": "Capital", "who": ["Armoured"], "legs": legs, "rest": rest})
            .to_string(),
    );
    table
}

#[test]
fn the_books_240_miles_take_nine_days_at_minus_one_or_ten_rested() {
    let pressed = with_the_books_walk("press-on");
    pressed.shows("journey Capital", "812-01-06 18:00", json!({"days": 9, "miles_done": 162}));
    pressed.shows("character Armoured", "812-01-07 17:59", json!({"fatigue": 0}));
    pressed.shows("character Armoured", "812-01-09 18:00", json!({"fatigue": -1}));
    let rested = with_the_books_walk("every-seventh-day");
    let log = [27, 27, 27, 27, 27, 27, 0, 27, 27, 24]
        .map(|miles| json!({"miles": miles, "fatigue": {"Armoured": 0}}));
    rested.shows("journey Capital", "", json!({"arrives_on": "812-01-10", "log": log}));
}

#[test]
fn an_earlier_journey_counts_towards_the_rest_day() {
    let mut table = with_the_books_walk("every-seventh-day");
    // Three days since the last rest; dated in the evening, so it begins on the 11th.
    table.run(r#"{"do": "travel", "name": "On", "who": ["Armoured"], "legs": [{"miles": 72, "terrain": "open"}], "at": "812-01-10 19:00"}"#);
    table.shows(
        "journey On",
        "",
        json!({"log": [{"date": "812-01-11"}, {"miles": 18}, {"miles": 18}, {"miles": 0}, {"miles": 18}]}),
    );
}

#[test]
fn two_journeys_at_once_warn() {
    let mut table = with_the_books_walk("press-on");
    table.warns(
        r#"{"do": "travel", "name": "Also", "who": ["Armoured"], "legs": [{"miles": 1, "terrain": "open"}]}"#,
        "still on Capital",
    );
}

#[test]
fn a_journey_that_cannot_end_is_refused_whichever_entry_makes_it_so() {
    let mut table = with_the_books_walk("press-on");
    table.refuses(r#"{"do": "amend", "entry": 1, "set": {"speed": 0}}"#, "speed");
    table.refuses(
        r#"{"do": "amend", "entry": 2, "set": {"legs": [{"miles": 100000, "terrain": "swamp"}]}}"#,
        "limit",
    );
    table.refuses(
        r#"{"do": "amend", "entry": 2, "set": {"legs": [{"miles": 1e30, "terrain": "swamp"}]}}"#,
        "miles",
    );
    table.refuses(
        r#"{"do": "amend", "entry": 2, "set": {"legs": [{"miles": 1, "terrain": "lava"}]}}"#,
        "lava",
    );
}
