//! Measures a usual campaign and one ten times its size: `cargo bench`. `docs/speed.md` says how.
//!
//! Naming parts, as in `cargo bench -- commands frames`, runs those alone on the last run's files.

mod commands;
mod frames;
#[cfg(target_os = "linux")]
mod launch;
mod loading;
mod report;
#[path = "../../tests/daybook/story.rs"]
mod story;

use std::path::{Path, PathBuf};

use self::report::Report;

struct Size {
    name: &'static str,
    entries: usize,
    creatures: usize,
    days: usize,
    /// Each way.
    hexes: usize,
    pages: usize,
    /// The budgets that differ by size. These two are multiples of an empty window's figures.
    launch: f64,
    memory: f64,
    /// In milliseconds, for a change that touches the whole story.
    sweeping_change: f64,
}

const SIZES: [Size; 2] = [
    Size {
        name: "usual",
        entries: 5_000,
        creatures: 200,
        days: 720,
        hexes: 60,
        pages: 500,
        launch: 1.25,
        memory: 1.25,
        sweeping_change: 16.0,
    },
    Size {
        name: "large",
        entries: 50_000,
        creatures: 2_000,
        days: 7_200,
        hexes: 200,
        pages: 5_000,
        launch: 2.0,
        memory: 1.5,
        sweeping_change: 100.0,
    },
];

const PROGRAM: &str = env!("CARGO_BIN_EXE_daybook");

fn main() {
    let parts: Vec<_> = std::env::args().skip(1).filter(|part| !part.starts_with('-')).collect();
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    #[cfg(target_os = "linux")]
    if parts == [launch::EMPTY_WINDOW] {
        return launch::show_an_empty_window();
    }

    // On a RAM disk where there is one, so that the figures leave out the disk's sync.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let mut report = Report::default();
    for size in &SIZES {
        eprintln!("Measuring the {} campaign", size.name);
        let (file, kept) =
            (file_in(folder.path(), size), file_in(Path::new(env!("CARGO_TARGET_TMPDIR")), size));
        if is_wanted("script") || !kept.exists() {
            loading::build(&file, size, &mut report);
            std::fs::copy(&file, &kept).unwrap();
        } else {
            std::fs::copy(&kept, &file).unwrap();
        }
        if is_wanted("loading") {
            loading::measure(&file, &mut report);
        }
        #[cfg(target_os = "linux")]
        if is_wanted("launch") {
            launch::measure(&file, size, &mut report);
        }
        if is_wanted("commands") {
            commands::measure(&file, size, &mut report);
        }
        if is_wanted("frames") {
            frames::measure(&file, &mut report);
        }
    }
    report.add_growth("ten times the script", loading::SCRIPT, 12.0);
    report.add_growth("ten times the file, to open", loading::OPENING, 12.0);
    report.print(&SIZES.map(|size| size.name));
}

fn file_in(folder: &Path, size: &Size) -> PathBuf {
    folder.join(size.name).with_extension("daybook")
}
