//! From a blank map to a change of course.

use base64::prelude::{BASE64_STANDARD, Engine};
use egui::{Key, Pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::json;

use super::Window;

impl Window {
    /// Picks the hex so many columns right of the last one picked, by keyboard.
    pub(super) fn pick_hex(&mut self, columns: i32) -> &mut Self {
        self.harness.get_by_role(egui::Role::Canvas).focus();
        self.harness.run();
        for _ in 0..columns.abs() {
            self.press(if columns < 0 { Key::ArrowLeft } else { Key::ArrowRight });
        }
        self.press(Key::Enter)
    }

    pub(super) fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for step in 0..=4 {
            self.harness.hover_at(from.lerp(to, step as f32 / 4.0));
        }
        self.harness.drop_at(to);
        self.harness.run();
        self
    }

    fn hexes_of(&mut self, terrain: &str) -> usize {
        self.table.reopen();
        self.table.show("map", "")["hexes"]
            .as_object()
            .unwrap()
            .values()
            .filter(|tile| tile["terrain"] == terrain)
            .count()
    }
}

#[test]
fn a_map_is_painted_and_a_route_planned_compared_begun_and_changed() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Scout"}"#);
    window.click("Travel").click("Map").click("Terrain").click("Fill").pick_hex(0);
    assert_eq!(window.hexes_of("open"), 21 * 21);

    let middle = window.harness.get_by_role(egui::Role::Canvas).rect().center();
    window.click("One hex").click("Water").drag(middle - vec2(0.0, 200.0), middle + vec2(0.0, 200.0));
    assert!(window.hexes_of("water") > 5);
    assert_eq!(window.click("Undo").hexes_of("water"), 0, "a stroke is one step");

    window.click("Place").pick_hex(9).write("Eastgate").press(Key::Enter);
    // Eighteen hexes of 8 miles at 24 a day.
    window.click("Route").pick_hex(-18).pick("To", "eastgate").sees("144 mi, 6 days, no fatigue");
    window
        .click("Compare")
        .sees("The short cut")
        .sees("6 daily rations")
        .click("Set out")
        .click("+ Day")
        .click("+ Day");
    // Six hexes are behind, and the new goal is three further on.
    window.click("Change course").pick_hex(9).click("Set out");
    window.stored("journeys", json!([{"name": "To Eastgate", "miles": 48, "arrives_on": null}, {"miles": 24, "arrives_on": "812-01-03"}]));
}

#[test]
fn a_walker_takes_the_horse_at_hand_loses_a_day_halts_and_goes_on() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Scout"}
        {"do": "add-character", "name": "Star", "breed": "horse (riding)"}"#,
    );
    // On open ground, 24 miles a day on foot and 48 in the saddle.
    window.click("Travel").fill("Miles of leg 1", "144").sees("144 mi, 6 days");
    window.click("Choose: Mounted").sees("144 mi, 3 days").click("Set out");
    window.click("+ Day").click("Rest today").sees("Day in camp").click("+ Day").click("Halt").sees("Halted");
    window.click("+ Day").click("Set out again").click("Set out");
    window.stored(
        "journeys",
        json!([{"miles": 48, "arrives_on": null}, {"miles": 96, "arrives_on": "812-01-05"}]),
    );
}

#[test]
fn an_encounter_stops_the_clock_at_noon() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Scout"}
        {"do": "add-table", "kind": "encounters", "chance": 100, "rows": [{"weight": 1, "result": "Wolves"}]}
        {"do": "travel", "name": "Out", "who": ["Scout"], "legs": [{"miles": 99, "terrain": "open"}], "check_encounters": true}"#,
    );
    window.click("+ Week").sees("Wolves").stored("date", json!({"now": "812-01-01 12:00"}));
}

#[test]
fn the_next_plan_starts_where_the_party_has_come_to_and_a_day_takes_a_note() {
    let mut window = Window::after(
        r#"{"do": "import-map", "text": "0101 grass\n0102 grass \"Ford\""}
        {"do": "add-character", "name": "Scout"}
        {"do": "travel", "name": "Out", "who": ["Scout"], "from": "0101", "to": "Ford"}"#,
    );
    window.click("Travel").sees("Choose the travellers").click("+ Day").sees("From Ford");
    window
        .click("Journeys")
        .click("Note on 1 Deepwinter")
        .fill("A note on the day", "Met a pedlar")
        .press(Key::Enter);
    window.sees("Met a pedlar");
}

#[test]
fn a_press_on_a_button_over_the_map_paints_nothing() {
    let mut window = Window::after(r#"{"do": "paint", "hexes": ["0101"], "terrain": "open"}"#);
    let button = window.click("Travel").click("Terrain").control("Zoom in").rect().center();
    window.drag(button, button).pick_hex(1);
    assert_eq!(window.hexes_of("open"), 2);
}

#[test]
fn a_picture_is_kept_in_the_file_and_lined_up_by_dragging() {
    let laying = |width| {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(width, 8).write_to(&mut png, image::ImageFormat::Png).unwrap();
        json!({"do": "set-map-picture", "picture": BASE64_STANDARD.encode(png.into_inner())}).to_string()
    };
    let mut window = Window::after(&laying(8));
    window.table.refuses(&laying(8193), "8,192 pixels");
    window.click("Travel").click("Map").click("Picture").sees("Remove the picture");
    let middle = window.harness.get_by_role(egui::Role::Canvas).rect().center();
    window.drag(middle, middle + vec2(80.0, 0.0));
    let edge = |window: &Window, name| window.control(name).accesskit_node().numeric_value().unwrap();
    assert!(edge(&window, "Left edge") > 1.0 && edge(&window, "Top edge") == 0.0);
    assert_eq!(edge(window.click("Undo"), "Left edge"), 0.0);
}
