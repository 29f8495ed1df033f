//! The window, when its file is shared, fails or is damaged, and under a user who presses anything.

use std::fs;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Role, TouchPhase, pos2, vec2};
use egui_kittest::kittest::{By, NodeT, Queryable};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::Window;
use crate::safety::{assert_sound, seeds};
use crate::support::Table;

const ADD_PIM: &str = r#"{"do": "add-character", "name": "Pim"}"#;

/// Polls for what another thread is to do.
#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_mins(1), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Window {
    /// Draws a frame only when one is asked for, as a real window does.
    #[track_caller]
    fn comes_to_see(&mut self, words: &str) -> &mut Self {
        wait_until(|| {
            if self.harness.ctx.has_requested_repaint() {
                self.harness.step();
            }
            self.texts().iter().any(|text| text.contains(words))
        });
        self.harness.run_ok();
        self
    }
}

#[test]
fn the_window_and_the_command_line_take_turns_on_one_file() {
    let mut window = Window::after(ADD_PIM);
    window.table.run_outside(r#"{"do": "add-character", "name": "Newcomer"}"#);
    window.comes_to_see("Newcomer").chord(Key::N).write("Typed");
    window.table.run_outside(r#"{"do": "add-character", "name": "Unseen"}"#);
    let names = json!([{"name": "Newcomer"}, {"name": "Pim"}, {"name": "Typed"}, {"name": "Unseen"}]);
    window.press(Key::Enter).sees("Unseen").stored("characters", names);
}

#[test]
fn watching_backing_up_and_its_own_writes_ask_for_no_frame() {
    let mut window = Window::after(ADD_PIM);
    window.press(Key::F6).harness.run_steps(5);
    wait_until(|| window.table.backups().iter().any(|file| file.extension().unwrap() == "daybook"));
    std::thread::sleep(Duration::from_millis(600));
    assert!(!window.harness.ctx.has_requested_repaint());
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_says_so_and_keeps_what_was_typed() {
    let mut window = Window::after(ADD_PIM);
    let away = window.table.file.with_file_name("unplugged");
    window.chord(Key::N).write("Hard to spell");
    fs::rename(&window.table.file, &away).unwrap();
    window
        .press(Key::Enter)
        .sees("moved or deleted")
        .comes_to_see("Nothing can be saved")
        .does_not_see("Everything is saved");
    assert_eq!(window.control("Name").value().as_deref(), Some("Hard to spell"));
    fs::rename(&away, &window.table.file).unwrap();
    window.fill("Name", "Hard to spell").press(Key::Enter);
    window.stored("characters", json!([{"name": "Hard to spell"}, {"name": "Pim"}]));
    wait_until(|| {
        window.harness.step();
        !window.texts().iter().any(|text| text.contains("Nothing can be saved"))
    });
}

#[test]
fn closing_takes_a_backup_which_is_listed_and_restored_as_a_copy() {
    let mut window = Window::after(ADD_PIM);
    window.chord(Key::O);
    let taken = window.table.backups().pop().unwrap();
    fs::rename(&taken, taken.with_file_name("2020-06-10 12.00.00 UTC.daybook")).unwrap();
    window.click("test").chord(Key::N).write("Mistake").press(Key::Enter).chord(Key::S).sees("Jun 2020");
    let restore = |text: &String| text.starts_with("Restore:") && text.contains("Jun 2020");
    window.control(&window.texts().into_iter().find(restore).unwrap()).click_accesskit();
    window.harness.step();
    window.comes_to_see("Restored as a copy").sees("test as of 2020-06").sees("Pim").does_not_see("Mistake");
    window.stored("characters", json!([{"name": "Mistake"}, {"name": "Pim"}]));
}

#[cfg(unix)]
#[test]
fn a_damaged_file_is_not_written_to_and_its_backup_is_offered() {
    let mut window = Window::after(ADD_PIM);
    window.chord(Key::O).click("test");
    crate::safety::spoil(&window.table.file, "entry");
    let damaged = fs::read(&window.table.file).unwrap();
    window.comes_to_see("Nothing can be saved").press(Key::F6).sees("Nothing was changed").sees("damaged");
    window.chord(Key::O).click("test").sees("newest sound backup").click("Restore it as a copy").sees("Pim");
    window.press(Key::F6).sees("1 day passed");
    assert!(fs::read(&window.table.file).unwrap() == damaged);
}

#[test]
fn with_no_file_dialog_the_window_says_so_and_takes_a_path() {
    let mut window = Window::at_welcome(Table::new());
    let path = window.table.file.display().to_string();
    window.click("Open a file…").sees("zenity").press(Key::Escape).does_not_see("zenity");
    window.fill("Path of a campaign", &path).press(Key::Enter).sees("1 Deepwinter 812");
}

const SCREENS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
const SIZE: egui::Vec2 = vec2(1024.0, 640.0);
const SIDEBAR_WIDTH: f32 = 176.0;
const MOVES_PER_SCREEN: usize = 20;
#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::Enter, Key::Enter, Key::Escape, Key::Escape, Key::Tab, Key::Space, Key::ArrowLeft, Key::ArrowRight,
    Key::ArrowUp, Key::ArrowDown, Key::Home, Key::PageDown, Key::F5, Key::F6, Key::F7, Key::F8, Key::F9,
];
#[rustfmt::skip]
const CHORDS: &[Key] = &[
    Key::Z, Key::Z, Key::B, Key::D, Key::E, Key::G, Key::I, Key::K, Key::L, Key::M, Key::N, Key::P, Key::R,
    Key::S, Key::T, Key::Comma,
];
#[rustfmt::skip]
const TYPED: &[&str] = &[
    "0", "1", "3", "-1", "20", "1000", "10000000", "9223372036854775807", "0.001", "Brann", "a", " ", "İß🎲",
    "2S", "3d6", "3w", "400000d", "tomorrow", "1 Thaw", "99999-12-30", "-99999-01-01", "0101", "# **[x](",
];

impl Window {
    fn make_a_random_move(&mut self, dice: &mut ChaCha8Rng) {
        let anywhere = |dice: &mut ChaCha8Rng| {
            pos2(dice.random_range(SIDEBAR_WIDTH..SIZE.x), dice.random_range(0.0..SIZE.y))
        };
        match dice.random_range(0..20) {
            0..3 => self.harness.key_press(*KEYS.choose(dice).inspect(|key| println!("{key:?}")).unwrap()),
            3 => {
                let key = CHORDS.choose(dice).inspect(|key| println!("Ctrl+{key:?}")).unwrap();
                self.harness.key_press_modifiers(Modifiers::COMMAND, *key);
            }
            4 => self.press_and_release(anywhere(dice), anywhere(dice)),
            5 => {
                let place = anywhere(dice);
                self.press_and_release(place, place);
            }
            6 => {
                let delta = vec2(dice.random_range(-900.0..900.0), dice.random_range(-900.0..900.0));
                let modifiers = *[Modifiers::NONE, Modifiers::COMMAND].choose(dice).unwrap();
                println!("scroll {delta:?} {modifiers:?}");
                self.harness.hover_at(anywhere(dice));
                self.harness.event(Event::MouseWheel {
                    unit: MouseWheelUnit::Point,
                    delta,
                    phase: TouchPhase::Move,
                    source: egui::MouseWheelSource::Wheel,
                    modifiers,
                });
            }
            _ => self.use_a_random_control(dice),
        }
        self.harness.step();
        self.harness.step();
    }

    fn press_and_release(&self, from: Pos2, to: Pos2) {
        println!("drag {from:?} {to:?}");
        for (pos, pressed) in [(from, true), (to, false)] {
            self.harness.hover_at(pos);
            let button = PointerButton::Primary;
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
    }

    fn use_a_random_control(&self, dice: &mut ChaCha8Rng) {
        let is_control =
            |role| !matches!(role, Role::Label | Role::TextRun | Role::GenericContainer | Role::Window);
        let named = By::new().predicate(move |node| is_control(node.role()) && node.bounding_box().is_some());
        // Typing over a path could send an export out of the scratch folder.
        let folder = self.table.folder.path().to_str().unwrap();
        let controls: Vec<_> = (self.harness.query_all(named))
            .filter(|node| {
                node.rect().right() > SIDEBAR_WIDTH && !node.value().is_some_and(|text| text.contains(folder))
            })
            .collect();
        // The last drawn are a dialog's, if one is open, so they are favoured.
        let from = if dice.random() { controls.len().saturating_sub(20) } else { 0 };
        let Some(control) = controls[from..].choose(dice) else { return };
        println!("use {:?}", control.accesskit_node().label());
        if matches!(
            control.accesskit_node().role(),
            Role::TextInput | Role::MultilineTextInput | Role::SearchInput
        ) {
            control.focus();
            self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
            control.type_text(TYPED.choose(dice).inspect(|text| println!("type {text:?}")).unwrap());
        } else {
            control.click_accesskit();
        }
    }
}

#[test]
fn random_clicks_and_keys_on_every_screen_end_with_a_sound_file() {
    for seed in seeds(0..1) {
        println!("seed {seed}");
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let options: &[&str] = match seed % 4 {
            2 => &["--seed", "1"],
            3 => &["--seed", "1", "--rules", "house"],
            _ => &["--seed", "1", "--sample"],
        };
        let mut window = Window::on(Table::with(options));
        window.harness.set_size(SIZE);
        // Like a real window on a system that has no font for what is typed.
        window.harness.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
        for screen in SCREENS {
            for _ in 0..3 {
                window.harness.key_press(Key::Escape);
            }
            window.harness.key_press_modifiers(Modifiers::COMMAND, screen);
            window.harness.step();
            for _ in 0..MOVES_PER_SCREEN {
                window.make_a_random_move(&mut dice);
            }
        }
        window.harness.key_press_modifiers(Modifiers::COMMAND, Key::O);
        for _ in 0..MOVES_PER_SCREEN {
            window.make_a_random_move(&mut dice);
        }
        assert_sound(&window.table.file);
    }
}
