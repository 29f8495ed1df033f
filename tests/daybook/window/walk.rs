//! A campaign played in the window alone, from the welcome screen to a printed recap.

use egui::Key;
use serde_json::json;

use super::Window;
use crate::exchange::fantasy_calendar;
use crate::support::Table;

impl Window {
    fn advance(&mut self, until: &str) -> &mut Self {
        self.press(Key::F8).write(until).press(Key::Enter)
    }

    fn begin_on_an_imported_calendar(&mut self) -> &mut Self {
        self.fill("Name", "Walk").click("From a file");
        self.gives_file("The calendar’s file", "world.json", &fantasy_calendar().to_string());
        self.waits_for("Begins on 5 Late 3").click("Create campaign");
        self.table.file = self.table.folder.path().join("campaigns/Walk.daybook");
        self.sees("Nobody has joined yet")
    }

    fn build_four_characters(&mut self) -> &mut Self {
        for (name, class, level) in [
            ("Ada", "scoundrel", "1"),
            ("Brann", "warrior", "5"),
            ("Cole", "penitent", "1"),
            ("Dara", "artificer", "8"),
        ] {
            self.chord(Key::B)
                .write(name)
                .pick("Class", class)
                .fill("Starting level", level)
                .click("Shopping");
            self.fill("Starting money", "10S").pick("Buy something", "mace").click("Create");
        }
        self.stored("characters", json!([{"level": 1}, {"level": 5}, {"level": 1}, {"level": 8}]))
    }

    fn draw_a_map_and_cross_it(&mut self) -> &mut Self {
        self.click("Travel").click("Map").click("Terrain").click("Fill").pick_hex(0);
        self.click("Place").pick_hex(3).write("Eastgate").press(Key::Enter);
        // Six hexes of 8 miles, at 24 a day.
        self.click("Route").pick_hex(-6).pick("To", "eastgate").sees("48 mi, 2 days").click("Set out");
        self.advance("in 5 days").sees("To Eastgate: arrival").click("Today").sees("Eastgate")
    }

    fn fight_a_wolf(&mut self) -> &mut Self {
        self.chord(Key::F).pick("Add a monster", "wolf").write("1").press(Key::Enter).press(Key::F2);
        // A piercing A critical of 8 makes a leg bleed.
        self.strike(["w", "a", "2", "8"]).sees("Piercing A 8").click("Bandage: Ada").fill("Attacker", "");
        self.strike(["b", "w", "60", "20"]).click("End the fight").sees("1 foe and Ada fell")
    }

    fn lie_in_bed_while_the_artificer_works(&mut self) -> &mut Self {
        self.chord(Key::I).write("Broken leg").click("Who: Ada").click("Serious").click("Record");
        // A serious wound's 14 days are halved in bed.
        self.click("Infirmary").click("Bed rest: Ada").sees("Fit in 7 days");
        self.click("Workshop").pick("Recipe", "weapon +1 (iron)").fill("Name", "Sword");
        self.click("For: Brann").sees("5 weeks, level 4, 3S 2C").click("Commission").sees("0 of 35 days")
    }

    fn log_three_weekly_sessions_and_take_a_level(&mut self) -> &mut Self {
        for title in ["The wolf", "The inn", "The wait"] {
            self.chord(Key::L).write(title).fill("Experience for each", "60").click("Log");
            self.press(Key::F8).write("in 7 days").click("Run on").click("Advance");
        }
        // Level 1 begins at 120 and level 2 at 280.
        self.click("Today").click("Take level 2 for Ada").click("Take it");
        self.stored("character Ada", json!({"xp": 120 + 3 * 60, "level": 2, "injuries": []}))
    }

    fn correct_a_mistake_of_three_weeks_ago(&mut self) -> &mut Self {
        self.click("Timeline").click("All entries").fill("Search the entries", "broken leg");
        self.click("Edit Ada is injured: Broken leg (Serious)").click("Critical").click("Save");
        // Half of 60 days, of which 21 have passed.
        self.click("Infirmary").sees("Fit in 9 days")
    }

    fn print_the_recap(&mut self) -> &mut Self {
        self.click("Sessions")
            .click("The wolf")
            .click("Recap")
            .sees("Broken leg")
            .sees("felled their foe; Ada went down");
        self.click("Print…").click("Export").waits_for("Exported the recap")
    }
}

#[test]
fn a_campaign_is_played_from_its_calendar_to_a_printed_recap() {
    let mut window = Window::at_welcome(Table::new());
    window
        .begin_on_an_imported_calendar()
        .build_four_characters()
        .draw_a_map_and_cross_it()
        .fight_a_wolf()
        .lie_in_bed_while_the_artificer_works()
        .log_three_weekly_sessions_and_take_a_level()
        .correct_a_mistake_of_three_weeks_ago()
        .print_the_recap();
    let recap =
        std::fs::read(window.table.folder.path().join("campaigns/The wolf - recap for players.pdf")).unwrap();
    assert!(recap.starts_with(b"%PDF"));
}
