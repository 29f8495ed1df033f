//! No secret reaches anything that is meant for the players.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::{Table, program};

/// Every place that is the GM's alone. `WORD` and `NUMBER` stand for what is kept there.
const SECRETS: &str = r#"{"do": "add-character", "name": "WORD", "role": "npc", "level": NUMBER, "secret": true}
{"do": "damage", "who": "WORD", "hp": NUMBER}
{"do": "injure", "who": "WORD", "name": "WORD cut", "severity": "light"}
{"do": "add-item", "who": "WORD", "name": "WORD ring"}
{"do": "pay", "to": "WORD", "amount": "NUMBERC", "note": "WORD"}
{"do": "travel", "name": "WORD road", "who": ["WORD"], "legs": [{"miles": NUMBER0}]}
{"do": "project", "name": "WORD plot", "who": ["WORD"], "days": NUMBER}
{"do": "add-character", "name": "Porter", "role": "npc", "notes": "WORD", "fields": {"Master": "WORD"}, "counters": {"WORD": {"max": NUMBER}}}
{"do": "spend", "who": "Porter", "counter": "WORD"}
{"do": "add-page", "title": "WORD lair", "kind": "place", "text": "WORD", "aliases": ["WORD den"], "tags": ["WORD"]}
{"do": "add-page", "title": "The inn", "known": true, "text": "Warm. %% WORD %% Near [[WORD lair]].", "gm_text": "WORD"}
{"do": "set-page-status", "page": "WORD lair", "status": "WORD"}
{"do": "note", "title": "WORD strikes", "page": "WORD lair", "stops": true, "at": "812-09-0NUMBER"}
{"do": "note", "title": "WORD", "text": "WORD", "secret": true}
{"do": "jot", "text": "WORD"}
{"do": "add-table", "name": "WORD table", "rows": [{"weight": NUMBER, "result": "WORD"}]}
{"do": "roll-table", "table": "WORD table"}
{"do": "name-place", "hex": "3030", "name": "WORD tower", "note": "WORD"}
{"do": "add-encounter", "name": "WORD ambush", "who": ["Tick"], "monsters": [{"monster": "Wolf", "count": NUMBER}], "notes": "WORD"}
{"do": "add-encounter", "name": "Brawl", "who": ["Tick"], "foes": [{"name": "Drover", "hp": 9, "notes": "WORD"}, {"name": "WORD guard", "count": NUMBER, "arrives": 9}], "notes": "WORD"}
{"do": "next-round", "encounter": "Brawl", "initiative": {"Tick": 5, "Drover": 7}}
{"do": "expose", "who": "Maren", "to": "rabies", "rolls": [20, NUMBER]}
{"do": "log-session", "title": "Tonight", "present": ["Tick"], "gm_notes": "WORD"}"#;

const SHOWN: &str = "date characters commissions projects journeys encounters map pages tables sessions party parties roster agenda warnings entries rules";
const EXPORTED: &str = "chronicle.md map.png site.html characters.csv sessions.csv commissions.csv journeys.csv injuries.csv belongings.csv \
    ledger.csv places.csv notes.csv agenda.csv entries.csv calendar.json rules.toml campaign.json";

/// The sample, some seeded commands of every kind, and then the secrets. Returns all that the players can be given.
fn outputs(seed: u64, word: &str, number: i64) -> BTreeMap<String, Vec<u8>> {
    let mut table = Table::with(&["--sample", "--seed", "1"]);
    let commands: Vec<_> = include_str!("safety/commands.jsonl")
        .lines()
        // These would leave the players without the dates, the party or the map that are compared.
        .filter(|line| !["calendar", "party", "import-map"].iter().any(|word| line.contains(word)))
        .collect();
    for command in commands.sample(&mut ChaCha8Rng::seed_from_u64(seed), 25) {
        // Some do not fit what came before, and are refused.
        let _ = table.daybook.apply_script(command);
    }
    table.run(&SECRETS.replace("WORD", word).replace("NUMBER", &number.to_string()));
    let run = |verb, arguments: &[&str]| {
        let output = program(verb, &table.file, arguments, b"");
        assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    };
    let mut outputs: BTreeMap<_, _> =
        SHOWN.split(' ').map(|topic| (topic.to_owned(), run("show", &[topic, "--players"]))).collect();
    let named = [("recap.md", Some("Tonight")), ("character.md", Some("Tick"))];
    for (file, name) in EXPORTED.split_whitespace().map(|file| (file, None)).chain(named) {
        let (path, topic) = (table.folder.path().join(file), file.split('.').next().unwrap());
        let arguments: Vec<_> =
            [topic].into_iter().chain(name).chain(["--players", "--to", path.to_str().unwrap()]).collect();
        run("export", &arguments);
        outputs.insert(file.to_owned(), std::fs::read(path).unwrap());
    }
    outputs
}

#[test]
fn a_secret_word_shows_nowhere_and_changing_secrets_changes_no_byte() {
    for seed in 0..2 {
        let (one, other) = (outputs(seed, "Xyzzy", 2), outputs(seed, "Plugh", 7));
        for (name, bytes) in &one {
            let (text, other) = (String::from_utf8_lossy(bytes), String::from_utf8_lossy(&other[name]));
            assert!(!text.to_lowercase().contains("xyzzy"), "seed {seed}: {name} has the word");
            let differs = text.split([',', '\n']).zip(other.split([',', '\n'])).find(|(a, b)| a != b);
            assert!(text == other, "seed {seed}: {name} differs at {differs:?}");
        }
        assert!(String::from_utf8_lossy(&one["site.html"]).contains("The inn"));
    }
}
