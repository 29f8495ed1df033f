use serde_json::{Value, json};

use crate::support::Table;

/// Years of 10 + 1 + 10 days, a week of four, and an unnumbered day in even years. Its current
/// date, 5 Late of year 3, is day 21 + 22 + 15 = 58.
pub fn fantasy_calendar() -> Value {
    let month = |name, kind, length| json!({"name": name, "type": kind, "length": length, "interval": 1, "offset": 0});
    let yearly = json!([["Month", "0", ["1"]], ["&&"], ["Day", "0", ["1"]]]);
    json!({
        "name": "Tidelands",
        "static_data": {
            "year_data": {
                "global_week": ["Ash", "Birch", "Cedar", "Date"], "first_day": 2, "overflow": true,
                "timespans": [month("Early", "month", 10), month("Feast", "intercalary", 1), month("Late", "month", 10)],
                "leap_days": [{"name": "Hush", "timespan": 2, "interval": "2", "offset": 0, "intercalary": true, "day": 4, "not_numbered": true}],
            },
            "moons": [{"name": "Eye", "cycle": "16", "shift": 2, "granularity": 8}],
        },
        "dynamic_data": {"year": 3, "timespan": 2, "day": 5, "hour": 9, "minute": 30, "epoch": 58},
        "events": [
            {"name": "Bread &amp; salt", "description": "<p>A <b>feast</b>.</p>", "data": {"date": [], "conditions": yearly}},
            {"name": "The raid", "settings": {"hide": true}, "data": {"date": [3, 2, 7]}},
            {"name": "Howling", "data": {"date": [], "conditions": [["Moons", "0", ["0", "4"]]]}},
        ],
    })
}

/// Years of 10 + 10 days, and two more in every fourth from year 1: Spare, and an 11th of Late.
pub fn simple_calendar() -> Value {
    json!({
        "id": "main",
        "currentDate": {"year": 5, "month": 2, "day": 10, "seconds": 3660},
        "year": {"yearZero": 4, "firstWeekday": 1},
        "leapYear": {"rule": "custom", "customMod": 4, "startingYear": 1},
        "weekdays": [{"name": "Ash"}, {"name": "Birch"}, {"name": "Cedar"}],
        "months": [
            {"name": "Early", "numberOfDays": 10, "numberOfLeapYearDays": 10},
            {"name": "Spare", "numberOfDays": 0, "numberOfLeapYearDays": 1, "intercalary": true},
            {"name": "Late", "numberOfDays": 10, "numberOfLeapYearDays": 11},
        ],
    })
}

fn begun_on(file: &Value) -> Table {
    Table::with(&["--calendar", &Table::new().beside("calendar.json", file.to_string())])
}

#[track_caller]
fn year_lengths(table: &Table, years: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let length = |year| table.show("date", &format!("{year}-01-01"))["days_in_year"].as_i64().unwrap();
    years.into_iter().map(length).collect()
}

#[test]
fn a_fantasy_calendar_brings_its_date_weekday_and_moon() {
    let table = begun_on(&fantasy_calendar());
    // Of 58 days 4 were festivals: (54 + 1) mod 4 = 3. The moon is (58 − 2) mod 16 = 8 days old.
    table.shows("date", "", json!({"now": "3-03-05 09:30", "weekday": "Date", "moons": {"Eye": "full"}}));
    table.shows("date", "2-03-05", json!({"text": "Hush 2", "weekday": null}));
    table.shows("date", "2-03-06", json!({"text": "5 Late 2"}));
}

#[test]
fn notes_come_in_once() {
    let (mut table, file) = (Table::new(), fantasy_calendar().to_string());
    let reply = table.import("calendar", &file);
    assert_eq!(reply["warnings"], json!([]));
    table.import("calendar", &file);
    let feast = json!({"title": "Bread & salt", "text": "A **feast**.", "repeats": "yearly"});
    let entries = table.show("entries", "");
    let titled = |title: &str| {
        entries
            .as_array()
            .unwrap()
            .iter()
            .filter(|entry| entry["fields"]["title"] == title)
            .collect::<Vec<_>>()
    };
    let [bread, raid, howling] = ["Bread & salt", "The raid", "Howling"].map(titled);
    assert_eq!([bread.len(), raid.len(), howling.len()], [1; 3]);
    assert_eq!((&bread[0]["at"], &bread[0]["fields"]["text"]), (&json!("3-02-01 06:00"), &feast["text"]));
    assert_eq!((&raid[0]["secret"], &howling[0]["fields"]["repeats"]), (&json!(true), &json!("lunar")));
}

#[test]
fn a_day_count_that_disagrees_warns() {
    let mut file = fantasy_calendar();
    file["dynamic_data"]["epoch"] = 0.into();
    let warnings = Table::new().import("calendar", file.to_string())["warnings"].to_string();
    assert!(warnings.contains("as day 0, and its months add up to day 58"), "{warnings}");
}

#[test]
fn a_new_calendar_renames_dates_and_moves_nothing() {
    let mut table = Table::new();
    table.run(
        r#"{"do": "add-character", "name": "Hale"}
           {"do": "injure", "who": "Hale", "name": "Cut", "severity": "serious"}"#,
    );
    let before = table.everything();
    table.import("calendar", fantasy_calendar().to_string());
    table.shows("date", "", json!({"now": "3-03-05 08:00", "weekday": "Date", "moons": {"Eye": "full"}}));
    // Two weeks of the rules are 14 days, whatever the calendar's week.
    table.shows("character Hale", "", json!({"injuries": [{"heals_at": "4-01-09 08:00"}]}));
    table.run(r#"{"do": "undo"}"#);
    assert_eq!(table.everything(), before);
}

#[test]
fn a_week_on_the_clock_is_the_calendars_own() {
    let mut table = begun_on(&fantasy_calendar());
    table.run(r#"{"do": "advance", "by": "1w"}"#);
    table.shows("date", "", json!({"now": "3-03-09 09:30", "weekday": "Date"}));
}

#[test]
fn leap_rules_keep_their_meaning() {
    for (rule, leap_years) in [
        (json!({"interval": "12,!6,2", "offset": 0}), vec![2, 4, 8, 10, 12]),
        (json!({"interval": "+5,4", "offset": 3}), vec![3, 5, 7, 10, 11]),
        (json!({"interval": "2,5", "offset": 10, "cyclic_interval": true}), vec![2, 5, 12]),
    ] {
        let mut file = fantasy_calendar();
        file["static_data"]["year_data"]["leap_days"] = json!([rule]);
        let expected: Vec<_> = (1..=12).map(|year| 21 + i64::from(leap_years.contains(&year))).collect();
        assert_eq!(year_lengths(&begun_on(&file), 1..=12), expected, "{rule}");
    }
}

#[test]
fn a_leap_day_in_a_leap_month_counts_the_months_occurrences() {
    let mut file = fantasy_calendar();
    file["static_data"]["year_data"]["timespans"][2]["interval"] = 3.into();
    assert_eq!(year_lengths(&begun_on(&file), [2, 3, 4, 6, 9, 12]), [11, 21, 11, 22, 21, 22]);
}

#[test]
fn simple_calendars_three_kinds_of_file_agree() {
    let world = simple_calendar();
    let first_version = json!({
        "currentDate": {"year": 5, "month": 3, "day": 11, "seconds": 3660},
        "yearSettings": world["year"], "leapYearSettings": world["leapYear"],
        "weekdaySettings": world["weekdays"], "monthSettings": world["months"],
    });
    for file in [json!({"exportVersion": 2, "calendars": [world]}), json!({"calendar": world}), first_version]
    {
        let mut table = begun_on(&file);
        // Year 4 begins on Birch, 20 + 10 + 10 weekdays before: (1 + 40) mod 3 = 2.
        table.shows("date", "", json!({"now": "5-03-11 01:01", "month": "Late", "weekday": "Cedar"}));
        table.shows("date", "5-02-01", json!({"month": "Spare", "weekday": null}));
        assert_eq!(year_lengths(&table, [0, 1, 4, 5]), [20, 22, 20, 22]);
        table.refuses(r#"{"do": "advance", "to": "6-02-01"}"#, "no Spare in 6");
    }
}

#[test]
fn simple_calendars_notes_count_months_and_days_from_zero() {
    let data = json!({"startDate": {"year": 5, "month": 0, "day": 2, "hour": 19}, "endDate": {"year": 5, "month": 0, "day": 4}, "repeats": 3});
    let note =
        json!({"name": "Fair", "content": "", "flags": {"foundryvtt-simple-calendar": {"noteData": data}}});
    let file = json!({"exportVersion": 2, "calendars": [simple_calendar()], "notes": {"main": [note]}});
    let mut table = Table::new();
    table.import("calendar", file.to_string());

    table.shows("agenda", "", json!([{"at": "6-01-03 19:00", "text": "Fair (3 days)"}]));
}

#[test]
fn a_note_that_is_nested_too_deeply_is_left_out_and_named() {
    let flags = json!({"foundryvtt-simple-calendar": {"noteData": {"startDate": {"year": 6}}}});
    let note = |name, depth| json!({"name": name, "content": "<b>".repeat(depth) + "x", "flags": flags});
    let file = json!({"calendar": simple_calendar(), "notes": [note("Deep", 20_000), note("Shallow", 90)]});
    let mut table = Table::new();
    let left_out = "The note “Deep” is left out: its HTML is nested too deeply: the limit is 100 levels";
    assert!(table.import("calendar", file.to_string())["warnings"].to_string().contains(left_out));
    table.shows("agenda", "", json!([{"text": "Shallow"}]));
}

#[test]
fn our_own_export_counts_months_from_one_and_imports_unchanged() {
    let mut table = Table::new();
    table.import("calendar", fantasy_calendar().to_string());
    let file: Value = serde_json::from_str(&table.export(&["calendar"], "world.json")).unwrap();
    assert_eq!(
        (&file["now"], &file["calendar"]["leap_days"][0]["month"]),
        (&json!("3-03-05 08:00"), &json!(3))
    );
    let copy = begun_on(&file);
    assert_eq!(copy.show("date", ""), table.show("date", ""));
    assert_eq!(serde_json::from_str::<Value>(&copy.export(&["calendar"], "world.json")).unwrap(), file);
}

#[test]
fn a_file_that_is_no_calendar_says_why() {
    let (mut table, mut broken) = (Table::new(), fantasy_calendar());
    broken["static_data"]["year_data"]["timespans"][1]["length"] = "long".into();
    for (file, cause) in [
        ("Early, Late".to_owned(), "not JSON"),
        ("[1, 2]".to_owned(), "no file of Fantasy Calendar"),
        (json!({"exportVersion": 2, "calendars": []}).to_string(), "holds no calendar"),
        (json!({"format": "dungeon-daybook-calendar", "version": 99}).to_string(), "newer"),
        (broken.to_string(), "timespans[1].length"),
    ] {
        table.refuses_import("calendar", file, cause);
    }
}
