//! The calendar's editor, importing, exporting and finding.

use std::time::Duration;

use egui::Key;
use serde_json::json;

use super::Window;
use crate::exchange::fantasy_calendar;
use crate::support::Table;

impl Window {
    /// For work on another thread.
    #[track_caller]
    pub(super) fn waits_for(&mut self, words: &str) -> &mut Self {
        for _ in 0..3000 {
            self.harness.run();
            if self.texts().iter().any(|text| text.contains(words)) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        self.sees(words)
    }

    pub(super) fn gives_file(&mut self, field: &str, name: &str, contents: &str) -> &mut Self {
        let path = self.table.beside(name, contents);
        self.fill(field, &path).press(Key::Enter)
    }
}

#[test]
fn opening_and_saving_the_editor_alters_nothing() {
    let file = fantasy_calendar().to_string();
    let mut window = Window::on(Table::with(&["--calendar", &Table::new().beside("world.json", file)]));
    window.chord(Key::F9);
    for tab in ["Week", "Leaps", "Eras", "Seasons", "Moons", "Today", "Months"] {
        window.click(tab);
    }
    window.click("Month 2: Festival, leap month and more").click("Save").does_not_see("The calendar");
    window.table.reopen();
    window.table.refuses(r#"{"do": "undo"}"#, "nothing to undo");
}

#[test]
fn an_eighth_weekday_makes_a_week_of_eight_days() {
    let mut window = Window::on(Table::new());
    let weekday = window.table.show("date", "")["weekday"].clone();
    window
        .chord(Key::F9)
        .fill("Month 1: Name", "Ice")
        .fill("Month 1: Days", "0")
        .sees("Today needs another date");
    window
        .fill("Month 1: Days", "6")
        .sees("336 days in the year")
        .click("Week")
        .click("Add a weekday")
        .click("Save");
    window.stored("date", json!({"text": "1 Ice 812", "weekday": weekday}));
    window.click("+ Week").stored("date", json!({"text": "3 Frostfall 812", "weekday": weekday}));
}

#[test]
fn a_campaign_begins_on_a_calendar_from_a_file() {
    let mut window = Window::at_welcome(Table::new());
    window.click("From a file").gives_file(
        "The calendar’s file",
        "world.json",
        &fantasy_calendar().to_string(),
    );
    window.waits_for("Begins on 5 Late 3, 09:30");
    window.click("Create campaign").sees("Tidelands").sees("The raid");
}

#[test]
fn a_roster_is_matched_previewed_and_undone_in_one_step() {
    let mut window = Window::on(Table::new());
    window.chord(Key::K).write("import").press(Key::Enter);
    let path = window.table.beside("party.csv", "");
    window.write(&path).press(Key::Enter).waits_for("the file is empty");
    window.table.beside("party.csv", "Who;Race\nZoë;Dwarf\nÞórr;\n");
    window.click("Read it again");
    window.waits_for("no column is headed \"name\"").pick("Column A (Who)", "name");
    window
        .waits_for("Player · Dwarf · level 1")
        .click("Import 2 characters")
        .waits_for("Imported 2 characters");
    window.stored("characters", json!([{"name": "Zoë", "race": "dwarf"}, {"name": "Þórr"}]));
    window.chord(Key::Z).stored("characters", json!([]));
}

#[test]
fn the_players_get_the_sheet_that_is_in_hand() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Hale"}
           {"do": "add-character", "name": "Zoë/Z"}
           {"do": "injure", "who": "Zoë/Z", "name": "Curse", "severity": "light", "secret": true}"#,
    );
    window.chord(Key::K).write("zoe").press(Key::Enter);
    window
        .chord(Key::E)
        .click("Markdown")
        .click("The players")
        .click("Export")
        .waits_for("Exported the character sheet");
    let page =
        std::fs::read_to_string(window.table.path_of("Zoë-Z - character sheet for players.md")).unwrap();
    assert!(page.starts_with("# Zoë/Z") && !page.contains("Curse"), "{page}");
}

#[test]
fn anything_is_found_despite_a_typo() {
    let mut window = Window::on(Table::with(&["--sample"]));
    window.chord(Key::K).write("bonesettre").sees("The mill").press(Key::Enter).sees("still grinding");
    window.chord(Key::K).write("marcet day").press(Key::Enter).sees("Edit the note").press(Key::Escape);
    window.chord(Key::K).write("eighth ruins").sees("seven bench days").press(Key::Escape);
    window.chord(Key::K).write("saltmarkt").press(Key::Enter).sees("1303 · Open · Saltmarket");
    window.chord(Key::K).write("qqqq").sees("Nothing matches.");
}

#[test]
fn what_is_found_opens_where_it_stands() {
    let mut window = Window::on(Table::with(&["--sample"]));
    for (query, there) in [
        ("rattlesnake", "1 of 65"),
        ("thieves tools belonging", "Sell or give: Thieves' Tools"),
        ("weapon +3 orichalcum", "17 weeks, level 10"),
    ] {
        window.chord(Key::K).write(query).press(Key::Enter).does_not_see("Enter to go").sees(there);
    }
}

#[test]
fn a_map_is_previewed_and_imported_at_the_scale_typed() {
    let mut window = Window::on(Table::new());
    let map = "0101 forest\n0102 forest\n0201 swamp gibberish\n";
    window.click("Import…").click("Map").gives_file("The file to import", "vale.txt", map);
    window.waits_for("Import the map").sees("gibberish").fill("Miles across a hex", "6");
    window.click("Import the map").waits_for("Imported the map").sees("Hex map").does_not_see("No map yet");
    window.stored("map", json!({"hex_miles": 6}));
}

#[test]
fn a_calendars_file_is_read_as_one_whichever_tab_is_open() {
    let mut window = Window::on(Table::new());
    window.click("Import…").gives_file("The file to import", "world.json", &fantasy_calendar().to_string());
    window.waits_for("Import the calendar").click("Cancel");
    window.chord(Key::F9).click("Import one instead…").sees("An export of Fantasy Calendar");
}
