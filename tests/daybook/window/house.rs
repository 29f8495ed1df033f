use egui::Key;
use serde_json::json;

use super::Window;
use crate::support::Table;

#[test]
fn a_hobbit_is_rolled_trains_her_strength_over_months_and_takes_a_level() {
    let mut window = Window::on(Table::with(&["--rules", "house", "--start", "812-01-01 08:00"]));
    window.chord(Key::N).write("Posy").pick("Race", "hobbit").pick("Class", "thief").sees("3d4+1");
    window.does_not_see("Constitution").click("Roll the attributes").fill("Hit points", "6").click("Add");
    window.table.reopen();
    let rolled = window.table.show("character Posy", "")["abilities"].clone();
    assert!(
        (4..=13).contains(&rolled["st"].as_i64().unwrap()) && rolled["dx"].as_i64().unwrap() >= 8,
        "{rolled}"
    );

    window.chord(Key::Num4).click("Edit Posy").fill("Strength", "11").click("Save").click("Training");
    for month in 0..3 {
        // The first two courses succeed: 12 reaches 11 and 12, and then falls short of 13.
        window.click("Train…").sees("to improve");
        if month == 0 {
            window.click("The dice");
        }
        window
            .fill("Instructor, d100", "99")
            .fill("Improve, 3d4+1", "12")
            .click("Begin")
            .sees("Training Strength");
        for _ in 0..5 {
            window.press(Key::F7);
        }
    }
    window.sees("Posy gains nothing in Strength").stored("character Posy", json!({"abilities": {"st": 13}}));

    // A thief takes 80%, and level 2 starts at 1,251.
    window
        .chord(Key::U)
        .write("1600")
        .press(Key::Enter)
        .click("Take level 2 for Posy")
        .write("4")
        .press(Key::Enter);
    window.stored("character Posy", json!({"xp": 1280, "level": 2, "max_hp": 10}));
    window.does_not_see("Mana");
}

#[test]
fn nothing_of_the_other_game_is_shown_offered_or_found() {
    const FOREIGN: [&str; 13] = [
        "Status",
        "Constitution",
        "Mana",
        "Severity",
        "Light injury",
        "fatigue",
        "Fatigue",
        "Slowest",
        "3C",
        "Bed rest",
        "Build a character",
        "hazard",
        "Darkest Dungeons, chapter",
    ];
    let mut table = Table::with(&["--rules", "house", "--start", "812-01-01 08:00"]);
    table.run(r#"{"do": "add-character", "name": "Posy", "race": "hobbit"}"#);
    let mut window = Window::on(table);
    let look = |window: &mut Window| {
        for word in FOREIGN {
            window.does_not_see(word);
        }
    };
    window.chord(Key::I).fill("Heals in", "2w").press(Key::Enter);
    for screen in ["Today", "Timeline", "Characters", "Infirmary", "Workshop", "Travel", "Sessions", "Rules"]
    {
        look(window.click(screen));
    }
    for dialog in [Key::N, Key::I, Key::L, Key::P, Key::U, Key::E, Key::Comma] {
        look(window.chord(dialog));
        window.press(Key::Escape);
    }
    for foreign in ["hazard", "lupine", "orichalcum"] {
        window.chord(Key::K).write(foreign).sees("Nothing matches.").press(Key::Escape);
    }
    window.chord(Key::K).write("atlatl").sees("Weapons").press(Key::Enter).sees("1 of ").sees("Atlatl");
}
