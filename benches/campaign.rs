//! Times commands and frames on a generated campaign: `cargo bench`.

#[path = "../tests/daybook/story.rs"]
mod story;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use dungeon_daybook::{App, Daybook};
use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};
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
    println!("\nA map of 200 × 200 hexes\n");
    overland(&folder.path().join("overland.daybook"));
}

fn create(file: &Path) {
    let made = Command::new(env!("CARGO_BIN_EXE_daybook"))
        .arg("new")
        .arg(file)
        .args(["--start", &story::moment(DAYS * 1440 - 480)])
        .status();
    assert!(made.unwrap().success());
}

fn build(file: &Path) {
    create(file);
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
        report_with_undo(&mut daybook, name, &command);
    }
}

/// Mixed ground with lakes, a road every 20 columns and rows, and a town at each crossing.
fn large_map() -> String {
    const GROUND: [&str; 8] = ["grass", "forest", "hills", "grass", "mountain", "swamp", "desert", "water"];
    let hexes = (1..=200_usize).flat_map(|column| (1..=200_usize).map(move |row| (column, row)));
    let hexes = hexes.map(|(column, row)| {
        let patch = (column / 3 * 7919 + row / 3 * 104_729).pow(2) / 1009;
        let is_corner = column == row && (row <= 10 || row > 190);
        let town = if column % 20 == 10 && row % 20 == 10 {
            format!("\"Town {column} {row}\"")
        } else {
            String::new()
        };
        format!("{column:03}.{row:03} {} {town}\n", GROUND[if is_corner { 0 } else { patch % GROUND.len() }])
    });
    let roads =
        (10..200).step_by(20).map(|n| format!("{n:03}.001-{n:03}.200 road\n001.{n:03}-200.{n:03} road\n"));
    hexes.chain(roads).collect()
}

fn overland(file: &Path) {
    create(file);
    let mut daybook = Daybook::open(file).unwrap();
    daybook.apply_script(&json!({"do": "import-map", "text": large_map()}).to_string()).unwrap();
    daybook.apply_script(r#"{"do": "add-character", "name": "Scout"}"#).unwrap();
    let journey =
        json!({"do": "travel", "name": "Across", "who": ["Scout"], "from": "001.001", "to": "200.200"});
    report_with_undo(&mut daybook, "route from corner to corner, stored", &journey);
    daybook.apply_script(&journey.to_string()).unwrap();
    drop(daybook);

    let mut window = Window::on(file);
    window.click("Travel");
    for zoom in 0..=10 {
        let middle = window.find("Hex map");
        window.report_drag(&format!("frame: panning, zoomed in {zoom} times"), middle, vec2(3.0, 2.0));
        window.click("Zoom in");
    }
}

fn frames(file: &Path) {
    let mut window = Window::on(file);
    for screen in ["Today", "Timeline", "Characters", "Infirmary", "Workshop", "Travel", "Sessions", "Rules"]
    {
        window.click(screen);
        report(&format!("frame: {screen}"), || window.frame([]));
    }
    window.click("Spells").click("Search").report_typing("frame: filtering the spells", "fire bolt");
    window.click("Workshop");
    let mut bonuses = ["+2", "+1"].map(|bonus| window.find(bonus)).into_iter().cycle();
    report("frame: changing a design", || window.frame(click_at(bonuses.next().unwrap())));
    window.click("Catalogue").click("Search").report_typing("frame: filtering the catalogue", "wand arcane");
    window.click("Timeline").report_drag("frame: dragging the marker", pos2(400.0, 170.0), vec2(20.0, 0.0));
}

/// The app at 1440×900, laid out but never painted.
struct Window {
    ctx: egui::Context,
    app: App,
}

impl Window {
    fn on(file: &Path) -> Self {
        let ctx = egui::Context::default();
        let mut app =
            App::new(&eframe::CreationContext::_new_kittest(ctx.clone()), file.with_file_name("campaigns"));
        app.open(file);
        Self { ctx, app }
    }

    fn run(&mut self, events: Vec<Event>) -> egui::FullOutput {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 900.0)));
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()))
    }

    fn frame(&mut self, events: impl Into<Vec<Event>>) {
        self.run(events.into()).drop_without_applying_deltas();
    }

    /// The middle of a control, by its accessible name. Timed frames build no such tree.
    fn find(&mut self, name: &str) -> Pos2 {
        (0..3).for_each(|_| self.frame([]));
        self.ctx.enable_accesskit();
        let mut output = self.run(Vec::new());
        self.ctx.disable_accesskit();
        let tree = output.platform_output.accesskit_update.take().unwrap();
        output.drop_without_applying_deltas();
        let named = tree.nodes.iter().filter(|(_, node)| node.label() == Some(name));
        let middles = named
            .filter_map(|(_, node)| node.bounds())
            .map(|at| pos2((at.x0 + at.x1) as f32, (at.y0 + at.y1) as f32) / 2.0);
        middles.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or_else(|| panic!("no control is called {name:?}"))
    }

    fn click(&mut self, name: &str) -> &mut Self {
        let pos = self.find(name);
        self.frame([Event::PointerMoved(pos)]);
        self.frame(click_at(pos));
        (0..3).for_each(|_| self.frame([]));
        self
    }

    fn report_drag(&mut self, name: &str, mut pos: Pos2, step: Vec2) {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([button(pos, true)]);
        report(name, || {
            pos += step;
            self.frame([Event::PointerMoved(pos)]);
        });
        self.frame([button(pos, false)]);
    }

    /// A key in each frame: the query is typed and rubbed out again and again.
    fn report_typing(&mut self, name: &str, query: &str) {
        let backspace = Event::Key {
            key: Key::Backspace,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let letters = query.chars().map(|letter| Event::Text(letter.into()));
        let mut keys = letters.chain(std::iter::repeat_n(backspace, query.len())).cycle();
        assert!(self.ctx.text_edit_focused());
        report(name, || self.frame([keys.next().unwrap()]));
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn click_at(pos: Pos2) -> [Event; 3] {
    [Event::PointerMoved(pos), button(pos, true), button(pos, false)]
}

fn report_with_undo(daybook: &mut Daybook, name: &str, command: &serde_json::Value) {
    let mut timed = |command: &str| time(|| drop(daybook.apply_script(command).unwrap()));
    let (done, undone) = (0..RUNS).map(|_| (timed(&command.to_string()), timed(r#"{"do": "undo"}"#))).unzip();
    print(name, done);
    print("  and its undo", undone);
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
