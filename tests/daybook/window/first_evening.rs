//! What a new GM meets first, and the small chores of an evening.

use egui::Key;
use serde_json::json;

use super::Window;
use crate::support::Table;

#[test]
fn the_first_steps_lead_on_and_leave_after_the_first_session() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Pim"}"#);
    window.click("Record a wound").write("Cut").press(Key::Enter).sees("heals");
    window.click("Plan a journey").sees("Set out").click("Today");
    window.click("Give experience").write("A riddle").fill("Experience for each", "40").chord(Key::Enter);
    window.stored("character Pim", json!({"xp": 160}));
    window.click("Log a session").fill("Title", "One").chord(Key::Enter);
    window.click("Today").does_not_see("Order an item");
}

#[test]
fn a_lantern_burns_a_flask_in_four_hours_and_a_gift_costs_nothing() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Pim"}
           {"do": "add-character", "name": "Sam"}
           {"do": "add-item", "who": "Pim", "name": "Lantern"}
           {"do": "add-item", "who": "Pim", "name": "Oil (flask)", "quantity": 2}"#,
    );
    window.click("Characters").click("Belongings").click("Light: Lantern").sees("Lantern lit");
    let lit = json!({"statuses": [{"until": "812-01-01 12:00"}], "belongings": [{}, {"quantity": 1}]});
    window.stored("character Pim", lit);

    window.click("Sell or give: Lantern").click("The rest goes to: Sam").chord(Key::Enter);
    window.stored("character Sam", json!({"purse_mites": 0, "belongings": [{"name": "Lantern"}]}));
}

#[test]
fn a_backup_shows_its_date_in_the_game() {
    let mut window = Window::after(r#"{"do": "advance", "by": "3d"}"#);
    window.chord(Key::S).click("Back up now").waits_for("Restore").click("Done").click("+ Week");
    window.does_not_see("4 Deepwinter 812").chord(Key::S).sees("4 Deepwinter 812");
}

#[test]
fn a_length_of_time_typed_into_find_lets_it_pass() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Pim"}"#);
    window.chord(Key::K).write("three weeks pass").press(Key::Enter);
    window.stored("date", json!({"now": "812-01-22 08:00"}));
}

#[test]
fn damage_is_typed_as_dice_too() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Pim", "max_hp": 20}"#);
    window.click("Record damage").write("3d1+2").press(Key::Enter).stored("character Pim", json!({"hp": 15}));
}

#[test]
fn a_fireball_is_halved_by_a_save_and_again_by_resistance() {
    let mut table = Table::with(&["--rules", "5e"]);
    table.run(
        r#"{"do": "add-character", "name": "Ada", "max_hp": 40}
           {"do": "add-character", "name": "Bo", "max_hp": 40}
           {"do": "add-character", "name": "Wyrm", "role": "npc", "monster": "Dretch", "max_hp": 40}
           {"do": "add-status", "who": "Bo", "status": "paralyzed"}"#,
    );
    let mut window = Window::on(table);
    window
        .chord(Key::J)
        .pick("Spell or monster’s action", "fireball")
        .fill("DC", "14")
        .fill("Damage rolled", "27");
    for name in ["Ada", "Bo", "Wyrm"] {
        window.click(&format!("Who has to save: {name}")).fill(&format!("{name}’s total"), "14");
    }
    window.sees("Bo fails, 27 damage").chord(Key::Enter);
    for (name, left) in [("Ada", 40 - 13), ("Bo", 40 - 27), ("Wyrm", 40 - 6)] {
        window.stored(&format!("character {name}"), json!({"hp": left}));
    }
    window.chord(Key::Z).stored("character Bo", json!({"hp": 40}));
}

#[test]
fn a_plan_says_which_work_it_holds_up() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Pim", "class": "artificer", "level": 12}
           {"do": "commission", "name": "Axe", "maker": "Pim", "recipe": "weapons-metal/weapon-plus-1-iron"}"#,
    );
    // The plan is one day's march.
    window.click("Travel").sees("Axe is ready 1 day later");
}

#[test]
fn a_page_says_which_hidden_names_it_would_give_away() {
    let mut window = Window::after(
        r#"{"do": "add-page", "title": "Black Hand"}
           {"do": "add-page", "title": "Red Eye"}
           {"do": "add-page", "title": "Grey Ear"}
           {"do": "add-page", "title": "A town", "text": "Home of the Black Hand. And of [[Red Eye]]. %% Grey Ear %%"}"#,
    );
    window.chord(Key::K).write("a town").press(Key::Enter).sees("names of hidden pages: Black Hand. Make");
}

#[test]
fn work_that_waits_for_bed_rest_says_so_and_the_jottings_end_the_session() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Pim", "class": "artificer", "level": 12}
           {"do": "set-care", "who": "Pim", "care": "bed-rest"}
           {"do": "commission", "name": "Axe", "maker": "Pim", "recipe": "weapons-metal/weapon-plus-1-iron"}"#,
    );
    window.sees("Axe makes no progress until Pim gets up").click("Get up: Pim").sees("Axe is ready");
    window.harness.set_size(egui::vec2(1024.0, 640.0));
    window
        .press(Key::F3)
        .write("Rain")
        .press(Key::Enter)
        .click("End the session…")
        .sees("Experience for each");
}

#[test]
fn a_wizards_spell_takes_her_dc_and_a_slot_and_a_fighter_attacks_twice() {
    let mut table = Table::with(&["--rules", "5e"]);
    table.run(
        r#"{"do": "add-character", "name": "Mira", "class": "wizard", "level": 5, "abilities": {"int": 18}}
           {"do": "add-character", "name": "Borin", "class": "fighter", "level": 5}
           {"do": "add-encounter", "name": "Ford", "who": ["Mira", "Borin"], "monsters": [{"monster": "Ogre", "count": 2}]}
           {"do": "next-round", "encounter": "Ford", "initiative": {"Borin": 20, "Mira": 15, "Ogre 1": 1, "Ogre 2": 1}}"#,
    );
    let mut window = Window::on(table);
    window.chord(Key::Num9);
    for _ in 0..2 {
        window.sees("Attacker: Borin").fill("Target", "o1").fill("Total to hit", "2").press(Key::Enter);
    }
    window
        .sees("Attacker: Mira")
        .chord(Key::J)
        .pick("Spell or monster’s action", "fireball")
        .click("All the foes");
    // The DC is 8, +3 for proficiency and +4 for Intelligence.
    window.fill("Damage rolled", "20").fill("Ogre 1’s total", "14").fill("Ogre 2’s total", "15");
    window.sees("Ogre 1 fails, 20 damage").sees("Ogre 2 saves, 10 damage").chord(Key::Enter);
    window.stored("character Mira", json!({"counters": {"Slots 3": {"left": 1}}}));
}
