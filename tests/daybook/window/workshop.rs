//! From the designer to an item's last charge.

use egui::Key;
use serde_json::json;

use super::Window;

fn with_a_maker() -> Window {
    Window::after(
        r#"{"do": "add-character", "name": "Odd", "class": "artificer", "level": 8}
        {"do": "add-character", "name": "Pim"}
        {"do": "pay", "to": "Pim", "amount": "20S"}"#,
    )
}

#[test]
fn a_wand_is_ordered_in_five_clicks_used_up_and_recharged() {
    let mut window = with_a_maker();
    window.click("Workshop").click("Wand").sees("CAN ODD MAKE IT?");
    window.pick("Implanted spell", "weigh item").click("For: Pim").click("Commission");
    window.stored("commissions", json!([{"name": "Wand of Weigh Item", "weeks": 1 + 5 + 3 + 4 + 1}]));
    window.click("Advance until…").write("in 20 weeks").press(Key::Enter).sees("10 of 10");
    for _ in 0..10 {
        window.click("Use: Wand of Weigh Item");
    }
    window.sees("0 of 10").click("Recharge: Wand of Weigh Item").sees("5 weeks, level 4").click("Commission");
    window.click("Advance until…").write("in 20 weeks").press(Key::Enter).sees("10 of 10");
    window.stored(
        "character Pim",
        json!({"purse_mites": (120 - 14 * 5 - 5 * 4) * 216, "belongings": [{"charges": 10}]}),
    );
}

#[test]
fn planning_a_journey_or_bed_rest_warns_of_the_ruin_before_it_is_confirmed() {
    let mut window = with_a_maker();
    window.click("Workshop").fill("Name", "Bow").click("Commission").click("+ Day");
    window
        .click("Travel")
        .fill("Miles of leg 1", "240")
        .sees("Bow is ruined on 9 Deepwinter")
        .stored("journeys", json!([]));
    window
        .chord(Key::D)
        .press(Key::Enter)
        .click("Infirmary")
        .click("Bed rest: Odd")
        .sees("Bow is ruined on 9 Deepwinter");
    window
        .stored("character Odd", json!({"care": "treated"}))
        .click("Change")
        .stored("character Odd", json!({"care": "bed-rest"}));
}

#[test]
fn the_catalogue_filters_and_an_impossible_design_names_its_limit() {
    let mut window = with_a_maker();
    window.click("Workshop").pick("Material", "iron").click("+2").sees("Iron holds at most +1");
    window.click("+1").click("Save as a recipe").write("Plain blade").press(Key::Enter);
    window.click("Catalogue").sees("234 recipes").sees("The book prints 7 weeks, level 5, 5S 5C");
    // Of the iron weapons, those with a combat ability need level 11 or 18.
    window
        .pick("Kind", "weapon")
        .pick("Made of", "iron")
        .sees("4 recipes")
        .pick("Within the skill of", "odd")
        .sees("2 recipes");
    window.click("Plain blade").sees("3S 2C");
}

#[test]
fn downtime_shows_what_each_person_gets_done() {
    let mut window = with_a_maker();
    window
        .click("Workshop")
        .click("Downtime")
        .click("Begin a project: Pim")
        .write("The inn")
        .fill("Days needed", "30")
        .click("Begin");
    window.sees("ready 1 Frostfall").fill("If we stay", "2w").sees("14 of 30 days");
}
