//! A command from its text to the file, with all that it recomputes.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use dungeon_daybook::Daybook;
use serde_json::{Value, json};

use crate::report::{RUNS, Report, time};
use crate::{Size, story};

/// In milliseconds.
const BUDGET: f64 = 16.0;

pub fn measure(file: &Path, size: &Size, report: &mut Report) {
    // Half of all entries are about these five, so commands about them cost the most.
    let party = [0, 1, 2, 3, 4].map(|number| format!("Creature {number}"));
    let (who, legs) = (&party[0], json!([{"miles": 240, "terrain": "open"}]));
    let corner = format!("{0:03}.{0:03}", size.hexes);
    let dated = [
        ("injure", json!({"do": "injure", "who": who, "name": "Cut", "severity": "light"})),
        ("cast", json!({"do": "cast", "who": who, "spell": "Craft Iron"})),
        (
            "put on armour",
            json!({"do": "add-item", "who": who, "name": "Coat", "base": "Leather Armour", "worn": true}),
        ),
        ("pay", json!({"do": "pay", "from": who, "to": "party", "amount": "1C"})),
        (
            "log a session for five",
            json!({"do": "log-session", "title": "One", "present": party, "xp_each": 50}),
        ),
        (
            "commission",
            json!({"do": "commission", "name": "Axe", "maker": who, "recipe": "weapons-metal/weapon-plus-1-iron"}),
        ),
        ("travel, five together", json!({"do": "travel", "name": "Walk", "who": party, "legs": legs})),
    ];
    let others = [
        (
            "route an NPC from corner to corner",
            json!({"do": "travel", "name": "Far", "who": ["Creature 5"], "from": "001.001", "to": corner}),
        ),
        ("paint a hex", json!({"do": "paint", "hexes": ["002.005"], "terrain": "swamp"})),
        ("advance a year", json!({"do": "advance", "by": "360d"})),
    ];
    let sweeping = [
        ("amend a player character", json!({"do": "amend", "entry": 1, "set": {"max_hp": 130}})),
        ("remove a player character", json!({"do": "remove", "entry": 1})),
        (
            "set a house rule for the whole campaign",
            json!({"do": "set-rule", "key": "month-days", "value": 28}),
        ),
    ];

    let mut daybook = Daybook::open(file).unwrap();
    let mut measure = |name: &str, command: &Value, budget| {
        let mut timed = |command: &str| time(|| drop(daybook.apply_script(command).unwrap()));
        // The first command checks the whole file, which the window does in the background.
        let times = [(); RUNS + 1].map(|()| (timed(&command.to_string()), timed(r#"{"do": "undo"}"#)).0);
        report.add_times(name, &times[1..], Some(budget));
    };
    for (name, mut command) in dated {
        measure(name, &command, BUDGET);
        command["at"] = story::moment(0).into();
        measure(&format!("{name}, on the first day"), &command, BUDGET);
    }
    for (name, command) in others.iter() {
        measure(name, command, BUDGET);
    }
    for (name, command) in sweeping.iter() {
        measure(name, command, size.sweeping_change);
    }

    // The tables are read once in a process, when first needed, and so add nothing to a launch.
    static FIRST_ATTACK: OnceLock<Duration> = OnceLock::new();
    let attack =
        json!({"do": "attack", "target": "Creature 5", "table": "broadsword", "roll": 19, "bonus": 20});
    let taken =
        FIRST_ATTACK.get_or_init(|| time(|| drop(daybook.apply_script(&attack.to_string()).unwrap())));
    report.add_times("the first attack, which reads the combat tables", &[*taken], Some(BUDGET));
}
