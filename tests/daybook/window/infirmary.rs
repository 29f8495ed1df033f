//! Poison, death and cures in the window.

use egui::Key;
use serde_json::json;

use super::Window;

#[test]
fn from_a_vipers_bite_through_death_and_grace_to_a_raising() {
    // A human of level 1 saves at 11 + 1, so +1 needs an 11.
    let mut window = Window::after(r#"{"do": "add-character", "name": "Hale"}"#);
    window.click("Infirmary").click("Poison or disease").click("Muscle poison").fill("Penetration", "1");
    window
        .sees("It takes hold on 11 or more, a chance of 50%")
        .fill("1E20 of each check", "15 11 12")
        .click("Expose");
    window.sees("the muscle poison takes hold").sees("recovery 87.5%, death 12.5%").sees("Likely fit");

    // 10 rounds, 5 hours and 24 hours bring the check that could kill.
    window
        .click("+ Week")
        .sees("Hale’s muscle poison could kill")
        .stored("date", json!({"now": "812-01-02 13:01:40"}));
    window.sees("recovery 50%, death 50%").fill("Your 1E20: Muscle poison", "19").press(Key::Enter);
    window.sees("Beyond healing in 12 rounds").sees("Before the body can live: cure the muscle poison.");
    window
        .click("+ Day")
        .sees("Last round before Hale’s soul leaves")
        .click("+ Day")
        .click("+ Day")
        .sees("Light decay");

    window.click("Cure…: Muscle poison").click("Cure Poison").click("Apply").sees("The body is fit to live.");
    // Two days dead: 20 + 2 × 2, and a 14 with Constitution 10 just reaches it.
    window
        .sees("DC 24")
        .sees("35%")
        .click("Try…: Lesser Raise Dead")
        .fill("1E20", "14")
        .click("Apply")
        .sees("the soul returns");
    window.stored(
        "character Hale",
        json!({"condition": "conscious", "penalty": -2, "injuries": [{"name": "Decay"}]}),
    );
}

#[test]
fn a_compound_wound_is_cured_part_by_part() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Hale"}
           {"do": "pay", "to": "Hale", "amount": "1C"}
           {"do": "add-item", "who": "Hale", "name": "Ansind Leaf"}
           {"do": "injure", "who": "Hale", "name": "Crushed leg", "severity": "serious", "penalty": -8, "parts": ["bone", "muscle"]}"#,
    );
    window
        .click("Infirmary")
        .click("Recovery plans")
        .sees("15 Deepwinter, 08:00")
        .sees("8 Deepwinter, 08:00")
        .sees("Nightosa and Ansind Leaf");
    window
        .click("Chart")
        .click("Wounds and illness")
        .click("Cure…: muscle")
        .sees("Hale has 1")
        .does_not_see("Nightosa")
        .click("Apply");
    window.sees("Penalty −4").click("Cure…: bone").sees("Buy for 1C").click("Apply").sees("Nobody is hurt");
    window.stored("character Hale", json!({"injuries": [], "belongings": [], "purse_mites": 0}));
}

#[test]
fn one_click_adopts_a_plan_and_one_bandages() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Hale", "max_hp": 20}
           {"do": "injure", "who": "Hale", "name": "Gash", "severity": "light", "bleeding": 4}"#,
    );
    // 20 ÷ 4, 70 ÷ 4 rounded up, and 12 rounds of grace.
    window
        .sees("Unconscious in 5 rounds, dead in 18 rounds, beyond healing in 30 rounds")
        .click("Bandage: Hale");
    window.click("Infirmary").click("Recovery plans").click("Adopt: Herbs and rest");
    window.stored("character Hale", json!({"injuries": [], "bleeding": 0, "purse_mites": -72}));
}

#[test]
fn a_spell_that_the_program_cannot_follow_is_marked_for_the_gm() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Hale"}
           {"do": "injure", "who": "Hale", "name": "Fall", "severity": "critical", "parts": ["paralysis"]}"#,
    );
    window.click("Infirmary").click("Cure…: Fall").click("Paralysis Relief").sees("is for the GM to apply");
}

#[test]
fn the_wounds_of_one_who_is_bleeding_to_death_say_that_death_comes_first() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Hale", "max_hp": 20}
        {"do": "injure", "who": "Hale", "name": "Gash", "severity": "light", "bleeding": 4}"#,
    );
    window.sees("dies first").does_not_see("not healing");
    window.click("Workshop").click("Downtime").sees("dies first");
    window.click("Infirmary").sees("dies first").does_not_see("not healing");
    window
        .click("Today")
        .click("Compare ways to recover")
        .sees("Bed rest")
        .sees("dies first")
        .does_not_see("never");
    window.click("Bandage: Hale").does_not_see("dies first");
}

#[test]
fn the_party_is_not_called_fit_by_a_day_that_one_of_them_will_not_see() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Hale", "max_hp": 20}
        {"do": "add-character", "name": "Pim", "max_hp": 20}
        {"do": "injure", "who": "Pim", "name": "Bruise", "severity": "light"}
        {"do": "injure", "who": "Hale", "name": "Gash", "severity": "light", "bleeding": 4}"#,
    );
    window
        .sees("The rest are fit on")
        .click("Advance until…")
        .does_not_see("Everyone is fit")
        .click("Cancel");
    window
        .click("Infirmary")
        .sees("All but Hale are fit on")
        .click("Bandage: Hale")
        .sees("The party is fit on");
}
