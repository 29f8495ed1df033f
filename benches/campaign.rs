//! Times commands and frames on a generated campaign: `cargo bench`.

#[path = "../tests/daybook/story.rs"]
mod story;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use dungeon_daybook::{App, Daybook};
use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, RawInput, Rect, pos2, vec2};
use serde_json::json;

const RUNS: usize = 41;
const DAYS: usize = 720;

fn main() {
    // On a RAM disk where there is one, so that the figures leave out the disk's sync.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let file = folder.path().join("usual.daybook");
    build(&file);
    println!("5,000 entries, 200 creatures; median and slowest of {RUNS} runs\n");
    report("open the file", || drop(Daybook::open(&file).unwrap()));
    commands(&file);
    frames(&file);
}

fn build(file: &Path) {
    let made = Command::new(env!("CARGO_BIN_EXE_daybook"))
        .arg("new")
        .arg(file)
        .args(["--start", &story::moment(DAYS * 1440 - 480)])
        .status();
    assert!(made.unwrap().success());
    let story = story::story(1, 200, 5000, DAYS);
    Daybook::open(file)
        .unwrap()
        .apply_script(&story::script(story.cast.iter().chain(story.episodes.iter().flatten())))
        .unwrap();
}

fn commands(file: &Path) {
    let mut daybook = Daybook::open(file).unwrap();
    let (who, first_day) = ("Creature 0", story::moment(0));
    let legs = json!([{"miles": 240, "terrain": "open"}]);
    for (name, command) in [
        ("damage", json!({"do": "damage", "who": who, "hp": 1})),
        (
            "injure, backdated to the first day",
            json!({"do": "injure", "who": who, "name": "Cut", "severity": "light", "at": first_day}),
        ),
        (
            "travel, backdated to the first day",
            json!({"do": "travel", "name": "Walk", "who": [who], "legs": legs, "at": first_day}),
        ),
        (
            "commission",
            json!({"do": "commission", "name": "Sword", "maker": who, "recipe": "weapons-metal/weapon-plus-1-iron"}),
        ),
        ("set-rule", json!({"do": "set-rule", "key": "month-days", "value": 28})),
        ("remove a player character", json!({"do": "remove", "entry": 1})),
        ("advance a day", json!({"do": "advance", "by": "1d"})),
        ("advance a year", json!({"do": "advance", "by": "360d"})),
    ] {
        let mut timed = |command: &str| time(|| drop(daybook.apply_script(command).unwrap()));
        let (done, undone) =
            (0..RUNS).map(|_| (timed(&command.to_string()), timed(r#"{"do": "undo"}"#))).unzip();
        print(name, done);
        print("  and its undo", undone);
    }
}

fn frames(file: &Path) {
    let ctx = egui::Context::default();
    let mut app =
        App::new(&eframe::CreationContext::_new_kittest(ctx.clone()), file.with_file_name("campaigns"));
    app.open(file);
    let mut frame = |events: Vec<Event>| {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0))),
            events,
            ..RawInput::default()
        };
        ctx.run_ui(input, |ui| app.ui(ui, &mut eframe::Frame::_new_kittest())).drop_without_applying_deltas();
    };
    let shortcut = |key| {
        vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]
    };
    let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];
    for (key, screen) in keys.into_iter().zip([
        "Today",
        "Timeline",
        "Characters",
        "Infirmary",
        "Workshop",
        "Travel",
        "Sessions",
        "Rules",
    ]) {
        frame(shortcut(key));
        (0..3).for_each(|_| frame(Vec::new()));
        report(&format!("frame: {screen}"), || frame(Vec::new()));
    }
    frame(shortcut(Key::Num2));
    let mut pos = pos2(400.0, 170.0);
    frame(vec![Event::PointerMoved(pos)]);
    frame(vec![Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    }]);
    report("frame: dragging the marker", || {
        pos.x += 20.0;
        frame(vec![Event::PointerMoved(pos)]);
    });
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn report(name: &str, mut work: impl FnMut()) {
    print(name, (0..RUNS).map(|_| time(&mut work)).collect());
}

fn print(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let milliseconds = |index: usize| times[index].as_secs_f64() * 1000.0;
    println!("{name:<38}{:>8.2} ms{:>8.2} ms", milliseconds(RUNS / 2), milliseconds(RUNS - 1));
}
