//! Building a campaign, and the ways of reading a whole one.

use std::path::Path;
use std::process::Command;

use dungeon_daybook::Daybook;
use serde_json::{Value, json};

use crate::report::{RUNS, Report, time};
use crate::{PROGRAM, Size, story};

pub const SCRIPT: &str = "apply every entry as one script";
pub const OPENING: &str = "open the file";

const ENTRIES_TIMED: usize = 100_000;

pub fn build(file: &Path, size: &Size, report: &mut Report) {
    let mut story = story::story(1, size.creatures, size.entries, size.days);
    story.episodes.extend(world(size).map(|command| vec![command]));
    story.episodes.sort_by_key(|episode| episode[0]["at"].to_string());
    let script = story::script(story.cast.iter().chain(story.episodes.iter().flatten()));
    let apply = |_| {
        // There is none before the first run.
        _ = std::fs::remove_file(file);
        run(Command::new(PROGRAM)
            .arg("new")
            .arg(file)
            .args(["--start", &story::moment(size.days * 1440 - 480)]));
        let mut daybook = Daybook::open(file).unwrap();
        time(|| drop(daybook.apply_script(&script).unwrap())).as_secs_f64()
    };
    // Each size is timed over as many entries, so that a busy second weighs the same in both.
    let runs = ENTRIES_TIMED / size.entries;
    let seconds = (0..runs).map(apply).sum::<f64>() / runs as f64;
    report.add(SCRIPT, format!("{seconds:.2} s"), seconds, None);
    let mut daybook = Daybook::open(file).unwrap();
    daybook.apply_script(&json!({"do": "import-map", "text": map(size.hexes)}).to_string()).unwrap();
}

pub fn measure(file: &Path, report: &mut Report) {
    report.add_times(OPENING, &[(); RUNS].map(|()| time(|| drop(Daybook::open(file).unwrap()))), None);
    let (export, copy) = (file.with_extension("json"), file.with_extension("copy"));
    run(Command::new(PROGRAM).arg("export").arg(file).args(["campaign", "--to"]).arg(&export));
    let load = |()| {
        let taken = time(|| run(Command::new(PROGRAM).arg("new").arg(&copy).arg("--from").arg(&export)));
        std::fs::remove_file(&copy).unwrap();
        taken
    };
    report.add_times("load its JSON export into a new file", &[(); 3].map(load), None);
    let pdf = file.with_extension("pdf");
    let print = |()| {
        time(|| run(Command::new(PROGRAM).arg("export").arg(file).args(["chronicle", "--to"]).arg(&pdf)))
    };
    report.add_times("the chronicle as PDF", &[(); 3].map(print), Some(3000.0));
}

/// Pages that link to each other, spells that leave their effects, and fog that is brushed away.
fn world(size: &Size) -> impl Iterator<Item = Value> {
    let at = |number: usize| story::moment(number * size.days * 1440 / size.pages);
    let pages = (0..size.pages).map(move |number| {
        let text = format!("It lies near [[Page {}]], and [[Creature {}]] knows the way.\n\n", number / 2, number % size.creatures);
        let kind = ["person", "place", "faction", "lore", "rumour"][number % 5];
        json!({"do": "add-page", "title": format!("Page {number}"), "kind": kind, "text": text.repeat(3), "gm_text": text, "at": at(number)})
    });
    let spells = (0..size.pages).step_by(5).map(move |number| {
        json!({"do": "cast", "who": format!("Creature {}", number / 5 % 5), "spell": "Protection (+2)", "apply": true, "roll": 15, "at": at(number)})
    });
    let fog = (0..size.pages).step_by(25).map(move |number| {
        let column = number / 25 % size.hexes + 1;
        let hexes: Vec<_> = (1..=20).map(|row| format!("{column:03}.{row:03}")).collect();
        json!({"do": "reveal-map", "hexes": hexes, "at": at(number)})
    });
    pages.chain(spells).chain(fog)
}

fn run(command: &mut Command) {
    assert!(command.status().unwrap().success());
}

/// Mixed ground with lakes, a road every 20 columns and rows, and a town at each crossing.
fn map(side: usize) -> String {
    const GROUND: [&str; 8] = ["grass", "forest", "hills", "grass", "mountain", "swamp", "desert", "water"];
    let hexes = (1..=side).flat_map(|column| (1..=side).map(move |row| (column, row)));
    let hexes = hexes.map(|(column, row)| {
        let patch = (column / 3 * 7919 + row / 3 * 104_729).pow(2) / 1009;
        let is_corner = column == row && (row <= 10 || row > side - 10);
        let is_town = column % 20 == 10 && row % 20 == 10;
        let town = if is_town { format!("\"Town {column} {row}\"") } else { String::new() };
        format!("{column:03}.{row:03} {} {town}\n", GROUND[if is_corner { 0 } else { patch % GROUND.len() }])
    });
    let road = |n| format!("{n:03}.001-{n:03}.{side:03} road\n001.{n:03}-{side:03}.{n:03} road\n");
    hexes.chain((10..side).step_by(20).map(road)).collect()
}
