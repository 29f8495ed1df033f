use egui::{Key, Modifiers};
use serde_json::json;

use super::Window;

const PARTY: [&str; 5] = ["Ada", "Brann", "Cole", "Dara", "Edda"];

impl Window {
    /// Attacker, target, roll and critical roll, as a game master types them.
    pub(super) fn strike(&mut self, keys: [&str; 4]) -> &mut Self {
        for field in &keys[..3] {
            self.write(field).press(Key::Tab);
        }
        self.write(keys[3]).press(Key::Enter)
    }
}

#[test]
fn five_characters_fight_six_wolves_by_keyboard_across_a_restart() {
    let party = PARTY.map(|name| {
        let hero = json!({"do": "add-character", "name": name, "class": "warrior", "level": 5, "max_hp": 90});
        format!("{hero}\n{}", json!({"do": "add-item", "who": name, "name": "Mace"}))
    });
    let mut window = Window::after(&party.join("\n"));
    window.chord(Key::F).write("The ford").press(Key::Tab);
    window.press(Key::Enter).write("wolf").press(Key::Enter).write("6").press(Key::Enter);
    window.sees("Prepared").sees("Wolf 6").press(Key::F2).sees("Round 1");

    window.strike(["w1", "br", "19", "13"]).sees("Wolf 1 attacks Brann (Bite)");
    window.strike(["a", "w1", "2", ""]).sees("Ada attacks Wolf 1 (Mace): a miss");
    window.chord(Key::Z).sees("Undo: Ada attacks");

    let mut window = Window::on(window.table);
    window.chord(Key::Num9).sees("Round 1").sees("Wolf 1 attacks Brann (Bite)");
    for wolf in 1..=6 {
        // The total is read at 30, and the worst blunt critical kills.
        window.strike([PARTY[wolf % 5], &format!("w{wolf}"), "60", "20"]);
    }
    window.stored("date", json!({"now": "812-01-01 08:00"}));
    window.press(Key::F2).sees("Round 2").stored("date", json!({"now": "812-01-01 08:00:10"}));
    let order = window.table.show("encounter The ford", "")["order"].clone();
    let fallen = order.as_array().unwrap().iter().filter(|each| each["condition"] != "conscious");
    assert_eq!(fallen.count(), 6, "{order}");

    // No wound has a day of healing while its owner is bleeding to death.
    window.chord(Key::Num1).sees("Brann dies").control("Bandage: Brann").focus();
    window.harness.run();
    window.press(Key::Enter).sees("Brann heals: Damaged chest muscle").does_not_see("Wolf");
}

#[test]
fn an_attack_takes_six_keys_and_a_target_can_be_clicked() {
    let mut window = Window::on(crate::support::Table::with(&["--sample"]));
    window.click("Combat").click("Begin the fight");
    window
        .write("b")
        .press(Key::Tab)
        .write("w")
        .press(Key::Tab)
        .sees("critical ")
        .write("2")
        .press(Key::Enter);
    window.sees("Brann attacks Wolf 1");
    window
        .fill("Attacker", "y")
        .click("Wolf 3: 110 / 110")
        .write("2")
        .press(Key::Enter)
        .sees("Ysolde attacks Wolf 3");
}

impl Window {
    fn alt(&mut self, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(Modifiers::ALT, key);
        self.harness.run();
        self
    }
}

#[test]
fn a_fight_with_a_spell_a_cure_a_flight_reinforcements_and_loot_is_run_by_keyboard() {
    let mut window = Window::after(
        r#"{"do": "add-character", "name": "Mage", "class": "warlock", "level": 10, "max_hp": 40}
        {"do": "add-status", "who": "Mage", "status": "bleeding", "amount": 1}
        {"do": "add-encounter", "name": "Den", "who": ["Mage"], "monsters": [{"monster": "Wolf", "count": 1}], "foes": [{"name": "Hunter", "hp": 20, "arrives": 2}], "notes": "The den stinks"}
        {"do": "next-round", "encounter": "Den", "initiative": {"Mage": 19, "Wolf": 2}}"#,
    );
    window.chord(Key::Num9).sees("The den stinks").sees("Mage is in danger");
    window.alt(Key::U).write("bandage").press(Key::Enter).stored("character Mage", json!({"bleeding": 0}));
    window.alt(Key::C).write("sleep (5").click("On: Wolf").fill("1E20", "19").press(Key::Enter);
    window.stored("character Wolf", json!({"statuses": [{"status": "asleep"}]})).sees("Mage casts Sleep");
    window.press(Key::F2).sees("Round 2").click("Select Hunter").alt(Key::D).write("7").press(Key::Enter);
    window
        .stored("character Hunter", json!({"hp": 13}))
        .click("Select Hunter")
        .alt(Key::F)
        .sees("Hunter: fled");
    window.alt(Key::Q).alt(Key::L).fill("Name", "Wolf pelt").press(Key::Enter);
    window.stored("party", json!({"belongings": [{"name": "Wolf pelt"}]})).sees("Fought");
}
