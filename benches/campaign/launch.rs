//! The real program in a real window, beside an empty one. It needs an X display.

use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask};

use crate::report::{RUNS, Report, median, milliseconds};
use crate::{PROGRAM, Size};

pub const EMPTY_WINDOW: &str = "empty-window";
/// How many of the runs stay open, for their memory and their wakings to be read.
const WATCHED: usize = 5;
/// Long enough for the first check and backup of the file too.
const TO_SETTLE: Duration = Duration::from_secs(3);
const IDLE: Duration = Duration::from_secs(1);

pub fn show_an_empty_window() {
    let viewport = egui::ViewportBuilder::default().with_inner_size([1440.0, 900.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_ui_native(EMPTY_WINDOW, options, |ui, _| _ = egui::CentralPanel::default().show(ui, |_| ()))
        .unwrap();
}

struct Run {
    launch: Duration,
    /// Until the title names the campaign, which it does with the first frame that shows it.
    ready: Duration,
    idle: Option<Idle>,
}

struct Idle {
    kilobytes: u32,
    /// How often the thread that paints woke while nothing happened.
    wakings: u32,
}

pub fn measure(file: &Path, size: &Size, report: &mut Report) {
    if std::env::var_os("DISPLAY").is_none() {
        return report.add("launch, memory and idling", "no display".to_owned(), 0.0, None);
    }
    let (display, screen) = x11rb::connect(None).unwrap();
    let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    display
        .change_window_attributes(display.setup().roots[screen].root, &listening)
        .unwrap()
        .check()
        .unwrap();
    let program = std::env::var_os("DAYBOOK_PROGRAM").unwrap_or(PROGRAM.into());
    let pair = |number| {
        let stays = number < WATCHED;
        let empty = run(Command::new(std::env::current_exe().unwrap()).arg(EMPTY_WINDOW), stays, &display);
        (empty, run(Command::new(&program).arg(file), stays, &display))
    };
    let (empty, ours): (Vec<_>, Vec<_>) = (0..RUNS).map(pair).unzip();
    let launch = |runs: &[Run]| milliseconds(median(&runs.iter().map(|run| run.launch).collect::<Vec<_>>()));
    let memory = |runs: &[Run]| {
        let kilobytes: Vec<_> = runs.iter().flat_map(|run| &run.idle).map(|idle| idle.kilobytes).collect();
        f64::from(median(&kilobytes)) / 1024.0
    };
    let mut against = |what, ours: f64, empty: f64, unit, budget| {
        let text = format!("{ours:.0} / {empty:.0} {unit} = {:.2}×", ours / empty);
        report.add(&format!("{what}, against an empty window"), text, ours / empty, Some(budget));
    };
    against("launch", launch(&ours), launch(&empty), "ms", size.launch);
    against("resident memory", memory(&ours), memory(&empty), "MiB", size.memory);
    report.add_times(
        "launch, until the campaign is shown",
        &ours.iter().map(|run| run.ready).collect::<Vec<_>>(),
        None,
    );
    let wakings: u32 = ours.iter().flat_map(|run| &run.idle).map(|idle| idle.wakings).sum();
    report.add("wakings when idle", wakings.to_string(), wakings.into(), Some(0.0));
}

fn run(command: &mut Command, stays: bool, display: &impl Connection) -> Run {
    let settings = tempfile::tempdir().unwrap();

    let start = Instant::now();
    let mut child =
        command.env("XDG_DATA_HOME", settings.path()).env_remove("WAYLAND_DISPLAY").spawn().unwrap();
    // eframe keeps its window hidden until the first frame is painted.
    let window = loop {
        if let Event::MapNotify(mapped) = display.wait_for_event().unwrap() {
            break mapped.window;
        }
    };
    let launch = start.elapsed();
    let title = || {
        display
            .get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 100)
            .unwrap()
            .reply()
            .unwrap()
            .value
    };
    while title() == b"Dungeon Daybook" {
        sleep(Duration::from_millis(5));
    }
    let ready = start.elapsed();

    let idle = stays.then(|| watch(&child));
    child.kill().and_then(|()| child.wait()).unwrap();
    Run { launch, ready, idle }
}

fn watch(child: &Child) -> Idle {
    sleep(TO_SETTLE);
    let (kilobytes, before) = (status(child, "VmRSS:"), status(child, "voluntary_ctxt_switches:"));
    sleep(IDLE);
    Idle { kilobytes, wakings: status(child, "voluntary_ctxt_switches:") - before }
}

fn status(child: &Child, field: &str) -> u32 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
    value.unwrap().parse().unwrap()
}
