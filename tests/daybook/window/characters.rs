//! Building, playing and levelling a character.

use egui::Key;
use serde_json::json;

use super::Window;
use crate::support::Table;

#[test]
fn the_books_ratling_scoundrel_is_built_step_by_step() {
    let mut window = Window::on(Table::new());
    window.chord(Key::B).write("Fleder").click("Ratling").pick("Class", "scoundrel").click("Next");
    for (ability, score) in [
        ("Strength", "11"),
        ("Dexterity", "9"),
        ("Constitution", "14"),
        ("Intelligence", "11"),
        ("Wisdom", "17"),
        ("Charisma", "12"),
    ] {
        window.fill(ability, score);
    }
    window.click("Swap Dexterity").click("Swap Wisdom").sees("19 (+4)").click("Next").sees("39 left of");
    for (skill, ranks) in [
        ("Toughness", 2),
        ("Bows", 2),
        ("Short Blades", 1),
        ("Stealth", 2),
        ("Pick Lock", 1),
        ("Armour (Cuir Bouilli)", 4),
        ("Spot", 2),
    ] {
        window.pick("Buy a skill", skill);
        for _ in 1..ranks {
            window.click(&format!("One more rank in {skill}"));
        }
    }
    window.sees("0 left of").fill("Hit dice, 2d8", "5 6").click("Next");
    window.click("Buy the same skills as at level 0").fill("Hit dice, 2d8", "4, 6").click("Next");
    window
        .fill("Starting money", "12C")
        .pick("Buy something", "cuir bouilli")
        .pick("Buy something", "bow, short")
        .sees("1C");
    window.click("Abilities").sees("19 (+4)").click("Shopping").click("Create");
    // Bows: 4 ranks and Dexterity +4, less 1 for the armour, whose −10 eight ranks bring to −3.
    let sheet = json!({"max_hp": 35, "skill_points": 39, "xp": 120, "purse_mites": 216, "speed": 30, "armour_penalty": -3,
        "abilities": {"str": 9, "dex": 19, "con": 14, "int": 11, "wis": 9, "cha": 12}, "skills": {"Spot": 3}, "attacks": {"Bow, Short": 7}});
    window.stored("character Fleder", sheet).stored("warnings", json!([]));
    window.click("Undo").stored("entries", json!([]));
}

#[test]
fn a_check_shows_its_odds_before_the_roll() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Pim", "abilities": {"wis": 18}}"#);
    // −5 untrained and +4 for Wisdom need a 15 against DC 14: six faces in twenty.
    window
        .click("Characters")
        .click("Skills")
        .click("Spot")
        .click("Routine 14 · 30%")
        .fill("1E20", "15")
        .click("Check");
    window.sees("Success: a roll of 15 makes 14.");
}

#[test]
fn overspending_at_a_level_is_flagged_on_the_sheet_until_it_is_corrected() {
    let mut window =
        Window::after(r#"{"do": "add-character", "name": "Pim", "class": "scoundrel", "xp": 280}"#);
    window
        .click("Take level 2 for Pim")
        .pick("Buy a skill", "dodge")
        .pick("Buy a skill", "mana transfer")
        .sees("−10 left of")
        .click("Take it");
    window.press(Key::Escape).click("Characters").sees("10 skill points too many");
    window
        .click("Levels")
        .click("Edit level 2")
        .click("One rank fewer in Dodge")
        .click("Save")
        .does_not_see("too many");
}

#[test]
fn an_npc_is_one_press_and_dice_are_always_at_hand() {
    let mut window = Window::on(Table::new());
    window.chord(Key::G).write("Hesper").fill("Level", "9").pick("Class", "artificer").click("Generate");
    window
        .stored("characters", json!([{"name": "Hesper", "level": 9, "role": "npc"}]))
        .stored("warnings", json!([]));
    window.click("Characters").click("Magic").sees("Prepare");
    window.chord(Key::R).write("3d1+4").press(Key::Enter).sees("Rolled 7");
}

#[test]
fn a_blank_path_says_so_and_can_be_filled_in() {
    let mut window = Window::on(Table::new());
    window.click("Rules").click("Magic").click("Paths").fill("Search", "blank").sees("29 of 147");
    window.click("Add a spell").write("Speak with Owls").pick("Path", "animal lore").click("Add");
    window.click("Spells").fill("Search", "owls").sees("1 of 1,694").sees("Animal Lore 1");
}

#[test]
fn sessions_have_a_recap_and_a_pace() {
    let mut window = Window::on(Table::with(&["--sample"]));
    window.click("Sessions").click("Recap").sees("hattered knee");
    // Maren needs 90, and has earned 190 in three sessions.
    window.click("Progress").sees("2 sessions");
}
