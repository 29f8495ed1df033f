//! A fortnight on the road, day by day, and then six weeks in town.

use egui::Key;
use serde_json::json;

use super::Window;

/// One row of 8-mile hexes, of which a walker makes three a day. Every day in the forest meets wolves.
fn the_east_road() -> String {
    let hex = |column| match column {
        1 => "grass \"Home\"",
        7 => "grass \"Watchtower\"",
        11 => "forest",
        17 => "water",
        30 => "grass \"Eastgate\"",
        34 => "grass \"Farport\"",
        _ => "grass",
    };
    let map: String = (1..=34).map(|column| format!("{column:02}01 {}\n", hex(column))).collect();
    crate::story::script(&[
        json!({"do": "add-character", "name": "Scout", "max_hp": 200}),
        json!({"do": "import-map", "text": map}),
        json!({"do": "add-table", "applies_to": "forest", "chance": 100, "rows": [{"weight": 1, "result": "2 wolves"}]}),
        json!({"do": "travel", "name": "East", "who": ["Scout"], "from": "Home", "to": "Eastgate",
            "vessel": "boat", "vessel_miles": 24, "check_encounters": true}),
    ])
}

impl Window {
    #[track_caller]
    fn goes_on_until(&mut self, words: &str) -> &mut Self {
        for _ in 0..14 {
            if self.texts().iter().any(|text| text.contains(words)) {
                break;
            }
            self.click("Go on");
        }
        self.sees(words)
    }
}

#[test]
fn a_fortnight_has_a_place_a_fight_a_storm_a_ferry_and_a_change_of_course() {
    let mut window = Window::after(&the_east_road());
    // The tower is 48 miles off.
    window.goes_on_until("They have reached Watchtower").sees("2 Deepwinter 812");

    window.goes_on_until("On the way: 2 wolves").click("Begin the fight").press(Key::F2).sees("Wolf 2");
    window.click("End the fight").click("Today").does_not_see("Begin the fight");

    window.click("Go on").sees("5 Deepwinter 812").click("Weather on 5 Deepwinter").click("Heavy rain");
    window.sees("16 mi").click("Go on");

    window.goes_on_until("10 Deepwinter 812").click("Change course").pick("To", "farport").click("Set out");
    window.click("Today").goes_on_until("They have reached Eastgate").click("+ Week");
    window.stored("journey East", json!({"whole": {"miles": 33 * 8}}));
    window.stored("character Scout", json!({"journey": null}));
    assert!(window.table.show("journey East", "")["log"].to_string().contains("Watchtower"));
}

#[test]
fn six_weeks_in_town_stop_for_a_result_and_keep_their_end() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Scout"}"#);
    window.click("Workshop").click("Downtime");
    window.click("Set living costs").fill("A day, for each", "1g").press(Key::Enter);
    window.click("Begin a project: Scout").fill("Name", "Digging").fill("Days needed", "10");
    window.fill("Wage a day, each", "1f").press(Key::Enter);

    window.click("Let it pass").click("Today").sees("Digging is done").sees("Staying until 13 Frostfall");
    window.click("What came of it?: Digging").fill("Money gained", "1C").press(Key::Enter);
    window.click("Let it pass").stored("date", json!({"now": "812-02-13 08:00"}));
    // A groat is 6 mites, a florin 36 and a crown 216.
    window.stored("character Scout", json!({"purse_mites": 10 * 36 + 216 - 42 * 6}));
}
