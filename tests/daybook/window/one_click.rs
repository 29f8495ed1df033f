//! The questions that a game master asks most, each answered by at most one click on the sample.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::support::Table;

fn today() -> Window {
    Window::on(Table::with(&["--sample"]))
}

#[test]
fn a_penalty_the_next_event_and_a_waiting_level_take_no_click() {
    let mut window = today();
    window.sees("Orrick has full hit points").sees("Take level 5 for Tick").does_not_see("Why?");
    window.harness.get_by_label("Penalty −6").hover();
    window.waits_for("Why?").sees("Shattered knee");
}

#[test]
fn the_rounds_left_to_someone_who_bleeds_take_no_click() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Hale", "max_hp": 10}
           {"do": "injure", "who": "Hale", "name": "Gash", "severity": "light", "bleeding": 5}"#,
    );
    // 10 ÷ 5, 60 ÷ 5, and 12 rounds of grace.
    window.sees("Bleeding 5").sees("Unconscious in 2 rounds, dead in 12 rounds, beyond healing in 24 rounds");
}

#[test]
fn bed_rest_the_road_and_the_price_of_herbs_take_one() {
    let mut window = today();
    window.click("Compare ways to recover").sees("Bed rest").sees("Travelling on").sees("Herbs and rest");
    window.sees("fit 10 Sowing, 17:30").sees("Costs").click("Brann").sees("Belongings");
}

#[test]
fn rest_days_the_slowest_and_leaving_the_cart_take_one_from_a_plan() {
    let mut window = today();
    window.click("Travel").pick("To", "ashby").click("Mounts and vehicles").pick("Add a vehicle", "cart");
    window.click("Travellers: Old Hesper").pick("How Old Hesper goes", "pulls").sees("Slowest: ");
    window.click("Compare").sees("As planned").sees("Choose: Pressing on").sees("Choose: All on foot");
}

#[test]
fn the_days_that_a_maker_can_miss_take_one_and_a_quote_none() {
    let mut window = today();
    // Ysolde has had two of her seven days off.
    window.click("Workshop").sees("5 days off left").click("Today");
    window.chord(Key::K).write("weapon +1 iron").press(Key::Enter);
    window.sees("5 weeks, level 4, 3S 2C").sees("Old Hesper can");
}

#[test]
fn where_everyone_was_on_a_day_takes_one() {
    let mut window = today();
    // The ruler shows 56 days, and now is two fifths of the way along.
    let ruler = window.control("Day in view").rect();
    let day = egui::pos2(ruler.left() + ruler.width() * (0.4 - 8.0 / 56.0), ruler.center().y);
    window.sees("Travelling").drag(day, day).sees("Looking at 6 Thaw").does_not_see("Travelling");
    let places = window.harness.query_all_by_role_and_label(egui::Role::Link, "Heron's Rest");
    assert_eq!(places.count(), 5);
}

#[test]
fn the_last_sessions_recap_takes_one() {
    today().click("Recap of the last session").sees("hattered knee");
}
