//! Seeded campaigns for the property tests and the benchmarks.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

const PLAYERS: usize = 5;

pub struct Story {
    pub cast: Vec<Value>,
    /// Each has a date of its own. A group refers to nothing outside itself but the cast.
    pub episodes: Vec<Vec<Value>>,
}

/// The moment so many minutes into the year 812 of the plain calendar.
pub fn moment(minutes: usize) -> String {
    let day = minutes / 1440;
    format!(
        "{}-{:02}-{:02} {:02}:{:02}",
        812 + day / 360,
        day / 30 % 12 + 1,
        day % 30 + 1,
        minutes / 60 % 24,
        minutes % 60
    )
}

pub fn script<'a>(commands: impl IntoIterator<Item = &'a Value>) -> String {
    commands.into_iter().map(|command| format!("{command}\n")).collect()
}

/// At least `entries` entries over `days`; half of them are about the five player characters.
pub fn story(seed: u64, creatures: usize, entries: usize, days: usize) -> Story {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let races = ["human", "dwarf", "fee", "gnome", "lupine", "ratling", "troll"];
    let cast = (0..creatures).map(|number| {
        json!({"do": "add-character", "name": format!("Creature {number}"), "race": races.choose(&mut dice), "level": dice.random_range(1..9),
            "class": (["warrior", "artificer", "witch"].choose(&mut dice)), "max_hp": 120, "speed": ([20, 30, 40].choose(&mut dice)),
            "role": if number < PLAYERS { "player" } else { "npc" }})
    });
    let mut story = Story { cast: cast.collect(), episodes: Vec::new() };
    let mut written = creatures;
    while written < entries {
        let start = dice.random_range(0..days * 1440);
        let among = if dice.random() { creatures.min(PLAYERS) } else { creatures };
        let episode = episode(&mut dice, written, start, among);
        written += episode.len();
        story.episodes.push(episode);
    }
    story
}

fn episode(dice: &mut ChaCha8Rng, number: usize, start: usize, among: usize) -> Vec<Value> {
    let [who, other] = [(); 2].map(|()| format!("Creature {}", dice.random_range(0..among)));
    // The seconds keep apart the entries of a small story that fall in one minute.
    let at = |minutes_on: usize| format!("{}:{:02}", moment(start + minutes_on), number % 60);
    let (name, now, later) = (format!("Thing {number}"), at(0), at(dice.random_range(1..9000)));
    let mut pick = |words: &[&'static str]| *words.choose(dice).unwrap();
    let (severity, care) = (
        pick(&["light", "light", "serious", "critical"]),
        pick(&["bed-rest", "treated", "treated", "untreated"]),
    );
    let (terrain, rest) = (pick(&["open", "forest", "mountain"]), pick(&["every-seventh-day", "press-on"]));
    let injury = json!({"do": "injure", "who": who, "name": name, "severity": severity, "penalty": -4, "parts": ["bone", "muscle"], "at": now});
    let legs = json!([{"miles": dice.random_range(5..120), "terrain": terrain}, {"miles": 30, "terrain": "open", "way": "road"}]);
    let journey =
        json!({"do": "travel", "name": name, "who": [who, other], "legs": legs, "rest": rest, "at": now});
    match dice.random_range(0..100) {
        0..16 => vec![json!({"do": "damage", "who": who, "hp": dice.random_range(1..30), "at": now})],
        16..22 => vec![json!({"do": "cast", "who": who, "spell": "Craft Iron", "at": now})],
        22..23 if who != other => vec![
            json!({"do": "transfer-mana", "from": other, "to": who, "mana": 6, "at": now}),
            json!({"do": "cast", "who": who, "spell": "Craft Iron", "at": at(5)}),
        ],
        22..25 => vec![
            json!({"do": "add-item", "who": who, "name": name, "base": "Leather Armour", "worn": true, "paid": "2C", "at": now}),
            json!({"do": "change-item", "who": who, "item": name, "gone": 1, "sold_for": "1C", "at": later}),
        ],
        25..27 => vec![
            json!({"do": "add-item", "who": who, "name": name, "quantity": 2, "at": now}),
            json!({"do": "use-item", "who": who, "item": name, "at": at(1)}),
            json!({"do": "change-item", "who": who, "item": name, "to": other, "at": later}),
        ],
        27..28 => vec![
            json!({"do": "expose", "who": who, "to": "Muscle Poison", "penetration": 0, "rolls": [40, 2, 2, 2], "at": now}),
        ],
        28..29 => vec![
            json!({"do": "project", "name": name, "who": [who, other], "days": 9, "cost": "1C", "at": now}),
        ],
        29..30 => vec![journey, json!({"do": "halt", "journey": name, "at": at(1500)})],
        30..31 => vec![
            json!({"do": "pay", "from": who, "to": "party", "amount": "1C", "every": "1d", "until": later, "at": now}),
        ],
        31..33 => vec![json!({"do": "note", "title": name, "text": "A rumour at the inn.", "at": now})],
        33..38 => vec![json!({"do": "heal", "who": who, "hp": dice.random_range(1..30), "at": now})],
        38..48 => vec![injury],
        48..53 => {
            vec![injury, json!({"do": "mend", "who": who, "injury": name, "part": "bone", "at": later})]
        }
        53..59 => vec![json!({"do": "set-care", "who": who, "care": care, "at": now})],
        59..66 => vec![journey],
        66..69 => vec![
            json!({"do": "commission", "name": name, "maker": who, "client": other, "recipe": "weapons-metal/weapon-plus-1-iron", "at": now}),
            json!({"do": "pause-work", "commission": name, "at": at(9001)}),
            json!({"do": "resume-work", "commission": name, "at": at(12_000)}),
        ],
        69..72 => vec![
            json!({"do": "log-session", "title": name, "notes": "The party pressed on.", "xp": {who: 90, other: 60}, "at": now}),
        ],
        72..88 => vec![json!({"do": "pay", "to": who, "amount": "2S 3C", "at": now})],
        _ => vec![json!({"do": "pay", "from": who, "amount": "1C 4g", "at": now})],
    }
}
