//! The layout of one frame, on every screen and while the mouse or the keys are at work.

use std::path::Path;
use std::time::Duration;

use dungeon_daybook::App;
use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};

use crate::report::{RUNS, Report, median, time};

/// In milliseconds, for the slowest frame.
const BUDGET: f64 = 4.0;

const SCREENS: [&str; 10] = [
    "Today",
    "Timeline",
    "World",
    "Characters",
    "Infirmary",
    "Workshop",
    "Travel",
    "Sessions",
    "Combat",
    "Rules",
];

pub fn measure(file: &Path, report: &mut Report) {
    let mut window = Window::on(file);
    let mut add =
        |name: &str, times: [Duration; RUNS]| report.add_each_time(&format!("frame: {name}"), &times, BUDGET);
    for screen in SCREENS {
        add(screen, window.click(screen).time(Vec::new));
    }
    add("filtering the spells", window.click("Magic").click("Search").typing("fire bolt"));

    add("searching the pages", window.click("World").click("Search the pages").typing("page 42"));
    window.frame([key(Key::A, Modifiers::COMMAND), Event::Text("page 1".into())]);
    let mut titles = ["Page 1", "Page 10"].map(|title| window.find(title)).into_iter().cycle();
    add("opening a page", window.time(|| click_at(titles.next().unwrap()).into()));

    window.click("Workshop");
    let mut bonuses = ["+2", "+1"].map(|bonus| window.find(bonus)).into_iter().cycle();
    add("changing a design", window.time(|| click_at(bonuses.next().unwrap()).into()));
    add("filtering the catalogue", window.click("Catalogue").click("Search").typing("wand arcane"));

    window.click("Travel");
    let zooms = (0..=10).map(|_| {
        let middle = window.find("Hex map");
        let times = window.drag(middle, vec2(3.0, 2.0));
        window.click("Zoom in");
        times
    });
    add("panning the map, at its slowest zoom", zooms.max_by_key(|times| median(times)).unwrap());
    add("scrubbing the timeline", window.click("Timeline").drag(pos2(400.0, 170.0), vec2(20.0, 0.0)));

    window.frame([key(Key::K, Modifiers::COMMAND)]);
    // A hand takes this long to reach the first letter, and the index is built meanwhile.
    std::thread::sleep(Duration::from_millis(250));
    for _ in 0..3 {
        window.frame([]);
    }
    add("typing in Find", window.typing("thing 42 injry"));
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

    fn time(&mut self, mut events: impl FnMut() -> Vec<Event>) -> [Duration; RUNS] {
        [(); RUNS].map(|()| time(|| self.frame(events())))
    }

    /// The middle of a control, by its accessible name. Timed frames build no such tree.
    fn find(&mut self, name: &str) -> Pos2 {
        for _ in 0..3 {
            self.frame([]);
        }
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
        for _ in 0..3 {
            self.frame([]);
        }
        self
    }

    fn drag(&mut self, mut pos: Pos2, step: Vec2) -> [Duration; RUNS] {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([button(pos, true)]);
        let times = self.time(|| {
            pos += step;
            vec![Event::PointerMoved(pos)]
        });
        self.frame([button(pos, false)]);
        times
    }

    /// A key in each frame: the query is typed and rubbed out again and again.
    fn typing(&mut self, query: &str) -> [Duration; RUNS] {
        let backspace = key(Key::Backspace, Modifiers::NONE);
        let letters = query.chars().map(|letter| Event::Text(letter.into()));
        let mut keys = letters.chain(std::iter::repeat_n(backspace, query.len())).cycle();
        assert!(self.ctx.text_edit_focused());
        self.time(|| Vec::from_iter(keys.next()))
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn click_at(pos: Pos2) -> [Event; 3] {
    [Event::PointerMoved(pos), button(pos, true), button(pos, false)]
}

fn key(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}
