//! Lists that have outgrown the window.

use itertools::Itertools;

use super::Window;

#[test]
fn a_long_list_of_sessions_can_be_searched() {
    let sessions =
        (1..=21).map(|number| format!(r#"{{"do": "log-session", "title": "Evening {number:02}"}}"#));
    let mut window = Window::after(&sessions.format("\n").to_string());
    window.click("Sessions").sees("Evening 20").fill("Search the sessions", "03");
    window.does_not_see("Evening 20").click("Evening 03").does_not_see("Evening 21");
    window.fill("Search the sessions", "dragon").sees("Nothing matches.");
}

#[test]
fn the_warnings_that_today_has_no_room_for_are_a_click_away() {
    let doomed = (1..=6).map(|number| {
        format!(
            r#"{{"do": "add-character", "name": "Guard {number}", "max_hp": 20}}
            {{"do": "injure", "who": "Guard {number}", "name": "Gash", "severity": "light", "bleeding": 4}}"#
        )
    });
    let mut window = Window::after(&doomed.format("\n").to_string());
    window.click("2 more warnings");
    for number in 1..=6 {
        window.sees(&format!("Guard {number} "));
    }
}
