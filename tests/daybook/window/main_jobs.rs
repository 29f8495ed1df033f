//! Wounds, journeys, commissions and experience, each from start to end.

use egui::Key;
use serde_json::json;

use super::Window;
use crate::support::Table;

#[test]
fn a_trolls_critical_wound_with_care_changed_midway() {
    let mut window = Window::on(Table::new());
    window.chord(Key::N).write("Brakka").click("Troll").click("Add");
    window
        .chord(Key::I)
        .write("Shattered hip")
        .click("Critical")
        .fill("Penalty", "6")
        .sees("16 Frostfall, 08:00")
        .click("Record");
    window.sees("Penalty −6").click("Advance until…").write("in 10 days").press(Key::Enter);
    window.click("Infirmary").click("Bed rest: Brakka").sees("heals 28 Deepwinter, 20:00");
    window
        .click("Advance until…")
        .click("Everyone is fit")
        .sees("Brakka heals: Shattered hip")
        .click("Advance");
    window.sees("17 days 12 hours passed").stored("character Brakka", json!({"penalty": 0, "injuries": []}));
    window.click("Today").click("Get up: Brakka").stored("character Brakka", json!({"care": "treated"}));
}

#[test]
fn the_books_walk_is_compared_and_then_pressed() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Armoured", "speed": 30}"#);
    window.click("Travel").fill("Name", "Capital").fill("Miles of leg 1", "240").pick("Way of leg 1", "road");
    window
        .sees("10 days, no fatigue")
        .sees("9 days, fatigue −1")
        .click("Choose: Pressing on")
        .click("Set out");
    window.click("+ Week").sees("Capital: 189 miles walked, fatigue −1");
    window.click("+ Week").sees("Capital: arrival").sees("Stopped for your decision");
    window
        .stored("date", json!({"now": "812-01-09 18:00"}))
        .click("Go on to 15 Deepwinter")
        .stored("date", json!({"now": "812-01-15 08:00"}));
    window.click("Weather on 1 Deepwinter").click("Snow").stored("journey Capital", json!({"days": 10}));
}

#[test]
fn an_iron_sword_from_order_to_delivery() {
    let mut window =
        Window::after(r#"{"do": "add-character", "name": "Odd", "class": "artificer", "level": 8}"#);
    window
        .click("Workshop")
        .pick("Recipe", "weapon +1 (iron)")
        .fill("Name", "Sword")
        .sees("3S 2C")
        .sees("6 Frostfall")
        .click("Commission");
    window
        .click("+ Day")
        .click("Pause: Sword")
        .sees("Sword is ruined on")
        .click("Undo")
        .does_not_see("is ruined on");
    window.click("Advance until…").write("in 10 weeks").press(Key::Enter).sees("Sword is ready");
    window
        .stored("date", json!({"now": "812-02-06 06:00"}))
        .stored("commission Sword", json!({"status": "ready"}));
}

#[test]
fn a_session_earns_a_level() {
    let mut window = Window::after(
        "{\"do\": \"add-character\", \"name\": \"Pim\"}\n{\"do\": \"add-character\", \"name\": \"Bo\"}",
    );
    window
        .chord(Key::L)
        .write("The mill")
        .fill("Experience for each", "100")
        .fill("Extra for Pim", "60")
        .click("Log");
    window.sees("Level 2 at sunrise").click("+ Day").click("Take level 2 for Pim");
    window.stored("characters", json!([{"level": 1, "xp": 220}, {"level": 2, "xp": 280}]));
}
