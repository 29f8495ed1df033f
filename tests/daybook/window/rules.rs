//! The Rules screen.

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::Window;
use crate::support::Table;

const BRANNOC_IS_HURT: &str = r#"{"do": "add-character", "name": "Brannoc"}
    {"do": "injure", "who": "Brannoc", "name": "Broken rib", "severity": "serious"}"#;

impl Window {
    fn house_rules(&mut self, part: &str) -> &mut Self {
        self.click("Rules").click("House rules").click(part)
    }
}

#[test]
fn a_figure_is_previewed_applied_marked_and_put_back() {
    let mut window = Window::after(BRANNOC_IS_HURT);
    window.house_rules("Healing").click("Change Serious wounds heal in").write("17 days");
    window.sees("Brannoc heals 3 days later: Broken rib");
    window.stored("character Brannoc", json!({ "injuries": [{ "heals_at": "812-01-15 08:00" }] }));
    window
        .press(Key::Enter)
        .sees("Book: 14 days")
        .stored("rules", json!({ "healing.time.serious": "17 days" }));
    window.click("Infirmary");
    window.harness.get_all_by_label_contains("heals 18").last().unwrap().hover();
    window.waits_for("House rule: Serious wounds heal in");
    window.house_rules("Healing").click("Change Serious wounds heal in").click("Back to the book");
    window.sees("Brannoc heals 3 days sooner").click("Apply").does_not_see("Book: 14 days");
    window.chord(Key::Z).sees("Book: 14 days");
}

#[test]
fn a_figure_changes_from_a_date_and_a_bad_one_is_refused_in_its_form() {
    let mut window = Window::after(BRANNOC_IS_HURT);
    window.house_rules("Healing").click("Change Treated: pace of healing").write("0").press(Key::Enter);
    window.sees("must be from 1 to 1,000").fill("Treated: pace of healing (%)", "200%");
    window
        .click("From a date")
        .fill("When", "812-01-05 08:00")
        .sees("Brannoc heals 5 days sooner")
        .click("Apply");
    window.stored("character Brannoc", json!({ "injuries": [{ "heals_at": "812-01-10 08:00" }] }));
    window.click("Your changes").sees("Treated: pace of healing – 200%").sees("from 5");
}

#[test]
fn a_race_is_added_and_offered_to_a_new_character() {
    let mut window = Window::on(Table::new());
    window
        .click("Rules")
        .click("Add a race")
        .write("Dwarf")
        .click("Apply")
        .sees("already a race called Dwarf");
    window
        .fill("Name of the race", "Dwarf Lord")
        .fill("Healing time (%)", "200")
        .fill("Strength", "+2")
        .click("Apply");
    window.sees("Dwarf lord (house rule)").sees("Str +2");
    window.click("Change Dwarf lord (house rule)").fill("Strength", "4").click("Apply").sees("Str +4");
    window.stored(
        "rules",
        json!({ "races.dwarf lord": { "healing-percent": 200, "abilities": { "str": 4 } } }),
    );
    window.click("Change Dwarf lord (house rule)").click("Take it away").click("Apply");
    window.does_not_see("Dwarf lord (house rule)");
}

#[test]
fn a_terrain_a_material_a_poison_and_a_monster_are_added() {
    let mut window = Window::on(Table::new());
    window.click("Rules").click("Overland").click("Add a terrain").write("Ash");
    window.fill("Miles a day, of speed in feet (%)", "25").click("Apply").sees("7.5");
    window.click("Gear").click("Materials").click("Add a material").write("Glass").click("Remove Craft Wood");
    window.pick("Another spell", "craft stone").click("Apply");
    window.click("Health").click("Poisons and diseases").click("Add a poison or disease").write("Nightshade");
    window.pick("Kind", "poison").fill("Mild stage lasts", "3r").click("Apply").sees("−2 for 3 rounds");
    window
        .click("Fighting")
        .click("Monsters")
        .click("Add a monster")
        .write("Hound of Night")
        .fill("Hit points", "75");
    window.click("Another attack").pick("Table of attack 2", "stinger").fill("Bonus of attack 2", "9");
    window
        .pick("A hit carries", "nightshade")
        .click("Apply")
        .sees("Hound of Night")
        .sees("Stinger +9, medium");
    let added = json!({
        "travel.terrain.ash": 25,
        "crafting.materials.glass": { "spells": ["Craft Stone"] },
        "illnesses.nightshade": { "kind": "poison" },
        "monsters.hound of night": { "hit_points": 75, "carries": { "name": "Nightshade", "save": "poison" } },
    });
    window.stored("rules", added);
    window.click("Change Baboon").fill("Name of the monster", "Dire baboon").click("Apply");
    window.sees("67 of 67").stored("rules", json!({ "monsters.dire baboon": { "hit_points": 65 } }));
}

#[test]
fn the_coins_and_the_levels_are_typed_in() {
    let mut window = Window::on(Table::new());
    window.house_rules("Money").click("Change The coins").click("Remove coin 1").click("Remove coin 1");
    window
        .fill("Name of coin 1", "mark")
        .fill("Symbol of coin 1", "mk")
        .fill("Worth of coin 1", "100")
        .click("Apply");
    window
        .click("Levels and awards")
        .click("Change Experience at which each level begins")
        .write("0, 1,000, 3,000");
    let coins = json!([{ "name": "mark", "symbol": "mk", "worth": 100 }, { "worth": 6 }, { "worth": 1 }]);
    window.click("Apply").stored("rules", json!({ "coins": coins, "experience.levels": [0, 1000, 3000] }));
}

#[test]
fn the_set_goes_out_to_a_file_and_comes_into_another_campaign() {
    let mut ours = Window::after(r#"{"do": "set-rule", "key": "healing.time.serious", "value": "1w"}"#);
    let path = ours.table.folder.path().join("ours.toml");
    ours.house_rules("Your changes").click("Export the house rules").fill("Save as", path.to_str().unwrap());
    ours.click("Export").waits_for("Exported the house rules");
    let mut theirs = Window::after(BRANNOC_IS_HURT);
    theirs
        .house_rules("Your changes")
        .click("Import house rules")
        .fill("The file to import", path.to_str().unwrap());
    theirs
        .press(Key::Enter)
        .waits_for("Brannoc heals 7 days sooner")
        .click("Import 1 rule")
        .waits_for("Imported 1 rule");
    theirs.stored("rules", json!({ "healing.time.serious": "1w" }));
}

#[test]
fn a_search_finds_the_table_and_only_the_rows_in_sight_are_laid_out() {
    let mut window = Window::on(Table::new());
    window
        .click("Rules")
        .fill("Search", "katana")
        .sees("1 of 48")
        .click("Read Broadsword")
        .sees("Solid Creature");
    window.fill("Search", "cobra").sees("1 of 65").sees("Blood poison +4");
    window.click("Magic").sees("1,693 of 1,693");
    assert!(window.texts().len() < 1000);
    window
        .click("Fighting")
        .click("Criticals")
        .pick("Critical table", "fire")
        .click("Grade B")
        .sees("catches fire");
    window.click("Hazards").sees("Large attack on the Crush table at +6");
    window.click("Health").click("Remedies").fill("Search", "alethmile").sees("Calls back a soul");
}

#[test]
fn a_house_campaign_shows_its_26_tables_and_the_other_games_only_when_borrowed() {
    let mut window = Window::on(Table::with(&["--rules", "house"]));
    #[rustfmt::skip]
    let shelves: [(&str, &[(&str, &str)]); 5] = [
        ("People", &[("Races", "Hobbit"), ("Strength", "+10"), ("Dexterity", "+31%"), ("Intelligence", "+21%"),
            ("Wisdom", "1 of level 7"), ("Training", "Gambling"), ("Instructors", "46–75"), ("Levels", "0–1,250"),
            ("Classes", "110%"), ("Skill labels", "Expert")]),
        ("Gear", &[("Weapons", "Atlatl"), ("Ammunition and strings", "6tb"), ("Extras", "Balanced weapon"),
            ("Metals", "Mithril"), ("Armour", "Splinted"), ("Helmets", "Great helmet"), ("Shields", "Buckler"), ("Coins", "Tin bit")]),
        ("Magic", &[("Chance to cast", "Not a mage"), ("Experience for spells", "625"), ("Turning undead", "Wraith")]),
        ("Fighting", &[("Crossbow rates", "Too weak"), ("Attack modes", "Full defence"), ("Situations", "By surprise")]),
        ("Health", &[("Endurance states", "Winded"), ("Hit point states", "Disabled")]),
    ];
    window.click("Rules");
    for (shelf, tables) in shelves {
        window.click(shelf);
        for (table, cell) in tables.iter() {
            window.click(table).sees(cell);
        }
    }
    window
        .does_not_see("Remedies")
        .does_not_see("Overland")
        .click("House rules")
        .does_not_see("Pace and fatigue");
    window.click("Borrowed rules").click("Change Borrow travel from Darkest Dungeons").click("Apply");
    window.click("Pace and fatigue").sees("Riders and passengers tire").click("Overland").sees("Glacier");
    window.click("People").click("Add a race").write("Goblin").fill("Strength", "2d4").click("Apply");
    window.sees("Goblin (house rule)").stored("rules", json!({ "house.races.goblin": { "st": "2d4" } }));
}
