//! Opening campaigns, looking at other days, corrections and errors.

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::Window;
use crate::support::Table;

#[test]
fn a_new_campaign_needs_no_file_dialog_and_its_name_stays_in_its_folder() {
    let mut window = Window::at_welcome(Table::new());
    window.click("Create campaign").sees("Cannot be empty");
    window
        .fill("Name", "../Who? Us")
        .click("Gregorian")
        .fill("First date", "29 Feb 2024")
        .click("Create campaign")
        .sees("29 February 2024");
    assert!(window.table.folder.path().join("campaigns/-Who- Us.daybook").exists());
    window.chord(Key::O).click("../Who? Us").sees("Thursday");
}

#[test]
fn the_sample_fills_every_screen() {
    let mut window = Window::at_welcome(Table::new());
    window.click("Open the sample campaign");
    for (screen, expected) in [
        ("Timeline", "Old Hesper"),
        ("Characters", "Dwarf Warrior 5"),
        ("Infirmary", "Gastric poison"),
        ("Workshop", "Tick's cloak"),
        ("Travel", "Heron's Rest"),
        ("Sessions", "The mill"),
        ("Combat", "Wolf 4"),
        ("Rules", "Ratling"),
        ("Today", "Level 5 ready"),
    ] {
        window.click(screen).sees(expected);
    }
}

#[test]
fn a_dropped_file_opens_and_one_that_is_no_campaign_says_so() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    let mut window = Window::at_welcome(Table::new());
    let letter = window.table.folder.path().join("letter.txt");
    std::fs::write(&letter, "Dear Sir, ".repeat(100)).unwrap();
    for (file, expected) in
        [(letter, "not a Dungeon Daybook campaign"), (window.table.file.clone(), "1 Deepwinter 812")]
    {
        window.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(file)));
        window.harness.run();
        window.sees(expected);
    }
}

#[test]
fn the_marker_shows_another_day_and_one_click_returns() {
    let mut window = Window::on(Table::with(&["--sample"]));
    window.control("Day in view").focus();
    window.harness.run();
    for _ in 0..4 {
        window.press(Key::ArrowLeft);
    }
    window.sees("Looking at 10 Thaw").does_not_see("Penalty −6").click("Back to now").sees("Penalty −6");
}

#[test]
fn a_figure_in_focus_shows_its_working() {
    let mut window = Window::on(Table::with(&["--sample"]));
    window.harness.get_by_label("heals 17 Thaw").focus();
    window.harness.run();
    window.sees("Serious injury").sees("× 0.5").sees("chapter 8");
}

#[test]
fn an_old_entry_is_amended_removed_and_brought_back() {
    let mut window = Window::on(Table::with(&["--sample"]));
    window
        .click("Timeline")
        .click("All entries")
        .fill("Search the entries", "rib")
        .click("Edit Brann is injured: Broken rib (Serious)");
    window
        .click("Critical")
        .click("Save")
        .stored("character Brann", json!({"injuries": [{"heals_at": "812-04-10 15:00"}]}));
    window
        .click("Edit Brann is injured: Broken rib (Critical)")
        .click("Remove")
        .stored("character Brann", json!({"penalty": 0}));
    window.click("Undo").stored("character Brann", json!({"penalty": -1}));
}

#[test]
fn typed_text_survives_an_error() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Pim"}"#);
    window.chord(Key::P).write("3 ducats").press(Key::Enter).sees("Cannot read \"3 ducats\"");
    assert_eq!(window.control("Amount").value().as_deref(), Some("3 ducats"));
    window.fill("Amount", "3 crowns").fill("When", "812-02-31").click("Record").sees("no day 31");
    window.fill("When", "yesterday").press(Key::Enter).stored("character Pim", json!({"purse_mites": -648}));
}

#[test]
fn a_second_party_has_a_today_of_its_own() {
    let mut window = Window::on(Table::with(&["--sample"]));
    window.click("Parties").click("Add a party…").write("Rivals").fill("Its date", "1 Thaw").click("Save");
    window.sees("1 Thaw 812").sees("Nobody has joined yet");
    window
        .click("Characters")
        .click("Party")
        .click("Rivals")
        .click("Move")
        .sees("in the past of")
        .click("Today")
        .sees("Dwarf Warrior");
    window.chord(Key::M).write("Market day").click("Every week").click("Add").sees("in 7 days");
    window.click("Parties").click("Turn to The party").sees("14 Thaw 812").does_not_see("Dwarf Warrior");
}

#[test]
fn a_list_is_steered_by_the_arrows_and_ctrl_enter_submits_from_anywhere() {
    let mut window = Window::on(Table::new());
    // After None come Adventurer and Artificer.
    window
        .chord(Key::N)
        .write("Pim")
        .click("Class")
        .press(Key::ArrowDown)
        .press(Key::ArrowDown)
        .press(Key::Enter);
    assert!(window.control("Class").is_focused());
    window.chord(Key::Enter).stored("character Pim", json!({"class": "artificer"}));
}

#[test]
fn the_notice_lies_under_the_screens_buttons_and_not_over_them() {
    let mut window = Window::on(Table::with(&["--sample"]));
    window.harness.set_size(egui::vec2(1024.0, 640.0));
    for (screen, button) in [("Travel", "Set out"), ("Workshop", "Commission")] {
        window.click(screen).click("+ Week");
        assert!(window.control(button).rect().bottom() < window.control("Dismiss").rect().top(), "{screen}");
    }
}

#[test]
fn an_entrys_name_leads_to_where_it_is_shown_or_else_to_its_form() {
    let mut window = Window::on(Table::with(&["--sample"]));
    for (words, there) in [
        ("best not asked", "Pay: Tick"),
        ("brann level", "Edit level 5"),
        ("shattered knee", "Cure…: joint"),
        // Tick's tail has healed, so the infirmary no longer has it.
        ("singed tail", "Edit the injury"),
    ] {
        window.click("Timeline").click("All entries").fill("Search the entries", words);
        let is_found = |node: &egui_kittest::kittest::AccessKitNode<'_>| {
            let text = node.label().unwrap_or_default().to_lowercase();
            node.role() == egui::Role::Link && words.split(' ').all(|word| text.contains(word))
        };
        window.harness.get_all_by(is_found).next().unwrap().click_accesskit();
        window.harness.run();
        window.sees(there);
    }
}

#[test]
fn after_a_refusal_the_keyboard_is_in_the_field_at_fault() {
    let mut window = Window::on(Table::new());
    window.chord(Key::M).press(Key::Enter).sees("Cannot be empty");
    window.write("Market day").press(Key::Enter).does_not_see("Cannot be empty").sees("Market day");
    window.chord(Key::M).fill("When", "tomorrow").press(Key::Enter).sees("Cannot be empty");
    window.write("Fair").fill("When", "some day").fill("Title", "Horse fair").press(Key::Enter);
    window.write("in 2 days").press(Key::Enter).does_not_see("Cancel").sees("Horse fair");
}

#[test]
fn a_size_that_the_window_has_no_room_for_waits_for_a_larger_one() {
    // 1440 ÷ 1024 is 1.41.
    let mut window = Window::on(Table::new());
    window
        .chord(Key::Comma)
        .click("125%")
        .does_not_see("has room for")
        .click("150%")
        .sees("has room for 140%");
}

#[test]
fn ctrl_enter_submits_though_ctrl_is_let_go_within_the_frame() {
    let mut window = Window::on(Table::new());
    window.chord(Key::M).write("Market day").fill("Text", "Wool and cheese");
    let modifiers = egui::Modifiers::COMMAND;
    window.harness.event(egui::Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    window.harness.run();
    window.does_not_see("Cancel").sees("Market day");
}

#[test]
fn a_new_party_offers_to_bring_someone_over() {
    let mut window = Window::after(r#"{"do": "add-character", "name": "Hale"}"#);
    window
        .click("Parties")
        .click("Add a party…")
        .fill("Name", "Scouts")
        .press(Key::Enter)
        .sees("Nobody has joined");
    window
        .click("Bring someone over")
        .click("Hale")
        .click("New expedition")
        .click("Today")
        .does_not_see("Nobody has joined")
        .sees("Hit points");
}

#[test]
fn today_keeps_another_partys_warnings_to_that_party() {
    let story = r#"{"do": "add-character", "name": "Ann"}
        {"do": "pay", "from": "Ann", "amount": "1g"}"#;
    Window::after(story).sees("Ann is short by 1g");
    let with_rivals = format!("{story}\n{}", r#"{"do": "add-party", "name": "Rivals"}"#);
    Window::after(&with_rivals).does_not_see("Ann is short by 1g");
}
