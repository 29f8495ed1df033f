//! Holds the layers of `docs/architecture.md` apart, by reading the source.

use std::path::Path;

use walkdir::WalkDir;

/// A module may use those on the lines above its own, and no others.
const LAYERS: &[&[&str]] = &[
    &["words", "platform", "markdown", "cartography"],
    &["refusal", "crash"],
    &["calendar", "dice", "money", "files"],
    &["rules", "picture"],
    &["campaign"],
    &["store"],
    &["daybook"],
    &["exchange", "search"],
    // A game's folder has a part in every layer, and every layer reaches it through `Game`.
    &["ui", "games"],
    &["cli"],
    &["lib", "main", "fuzzing"],
];

struct Source {
    path: String,
    module: String,
    /// Without its comments and its unit tests.
    code: String,
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files =
        WalkDir::new(&root).into_iter().map(|file| file.unwrap().into_path()).filter(|path| path.is_file());
    let sources = files.map(|file| {
        let (path, text) = (file.strip_prefix(&root).unwrap(), std::fs::read_to_string(&file).unwrap());
        let lines = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim().starts_with("//"));
        Source {
            path: path.display().to_string(),
            module: path.with_extension("").iter().next().unwrap().display().to_string(),
            code: lines.collect::<Vec<_>>().join("\n"),
        }
    });
    sources.filter(|source| !source.path.contains("tests")).collect()
}

fn height(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn a_module_uses_only_those_below_it() {
    for Source { path, module, code } in sources() {
        let own = height(&module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|letter: char| !letter.is_ascii_lowercase()).next().unwrap();
            assert!(
                used == module
                    || [used, &module].contains(&"games")
                    || height(used).is_some_and(|used| used < own),
                "{path} uses crate::{used}"
            );
        }
    }
}

#[test]
fn each_kind_of_work_stays_in_its_layer() {
    const PURE: &[&str] = &["calendar", "dice", "money", "rules", "campaign", "search"];
    for Source { path, module, code } in sources() {
        let module = module.as_str();
        for (is_barred, words) in [
            (module != "store", &["rusqlite"][..]),
            (module != "ui" && module != "games", &["egui", "eframe::App"]),
            (module != "daybook" && module != "store", &["crate::store"]),
            (PURE.contains(&module), &["std::fs", "std::env", "Instant", "SystemTime", "::now()"]),
        ] {
            let found = words.iter().find(|word| is_barred && code.contains(**word));
            assert_eq!(found, None, "{path}");
        }
    }
}

/// A game's type is private to `games`, so the compiler bars most ways. This bars the rest.
#[test]
fn nothing_outside_a_games_folder_asks_which_game_it_is() {
    const GAMES: [(&str, &str, &str); 4] = [
        ("darkest", "Darkest", "darkest"),
        ("house", "House", "house"),
        ("fifth", "Fifth", "5e"),
        ("any", "AnyGame", "any"),
    ];
    let comparisons = [
        "ruleset ==",
        "ruleset !=",
        "== Ruleset",
        ".id() ==",
        ".id() !=",
        "Ruleset::from_word(\"",
        "Ruleset::ALL[",
    ];
    for Source { path, code, .. } in sources() {
        let path = path.replace('\\', "/");
        let is_the_register = ["games/mod.rs", "games/kinds.rs", "games/ruleset.rs"].contains(&path.as_str());
        for (folder, name, id) in
            GAMES.into_iter().filter(|(folder, ..)| !path.starts_with(&format!("games/{folder}/")))
        {
            let traces =
                [format!("games::{folder}::"), format!("::{folder}::{name}"), format!("key() == \"{id}\"")];
            let found = traces.iter().find(|trace| !is_the_register && code.contains(*trace));
            // The house system borrows the marching rules.
            assert!(found.is_none() || path == "games/house/mod.rs", "{path} has {found:?}");
        }
        let asks = comparisons.iter().find(|words| code.contains(**words) && code.contains("uleset"));
        assert!(
            asks.is_none() || ["games/ruleset.rs", "rules/figures.rs"].contains(&path.as_str()),
            "{path} has {asks:?}"
        );
    }
}
