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

/// Each game's folder, type and id.
const GAMES: [(&str, &str, &str); 4] = [
    ("darkest", "Darkest", "darkest"),
    ("house", "House", "house"),
    ("fifth", "Fifth", "5e"),
    ("any", "AnyGame", "any"),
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
            path: path.display().to_string().replace('\\', "/"),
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
        let is_the_register = ["games/mod.rs", "games/kinds.rs", "games/ruleset.rs"].contains(&path.as_str());
        for (folder, name, id) in
            GAMES.into_iter().filter(|(folder, ..)| !path.starts_with(&format!("games/{folder}/")))
        {
            let traces = [
                format!("games::{folder}::"),
                format!("::{folder}::{name}"),
                format!("key() == \"{id}\""),
                format!("assets/{folder}/"),
                format!("\"{folder}/"),
            ];
            let found = traces.iter().find(|trace| !is_the_register && code.contains(*trace));
            assert_eq!(found, None, "{path}");
        }
        let asks = comparisons.iter().find(|words| code.contains(**words) && code.contains("uleset"));
        assert!(
            asks.is_none() || ["games/ruleset.rs", "rules/figures.rs"].contains(&path.as_str()),
            "{path} has {asks:?}"
        );
    }
}

/// The word that follows each `keyword` in some code.
fn words_after<'a>(code: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = code.split(keyword).skip(1);
    rests.filter_map(|rest| rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next())
}

/// The methods that some code gives to types which it does not declare.
fn methods_on_shared_types(code: &str) -> Vec<&str> {
    let declared: Vec<_> = ["struct ", "enum ", "keywords! {\n    "]
        .into_iter()
        .flat_map(|keyword| words_after(code, keyword))
        .collect();
    let blocks = code.split("\nimpl").skip(1).filter_map(|rest| rest.split("\n}").next()?.split_once('{'));
    let inherent = blocks.filter(|(head, _)| {
        !head.contains(" for ") && words_after(head, " ").all(|name| !declared.contains(&name))
    });
    inherent.flat_map(|(_, body)| words_after(body, "fn ")).collect()
}

/// Rust lets any module add methods to a shared type, and shows them to the whole crate.
#[test]
fn nothing_outside_a_games_folder_calls_its_methods() {
    for (folder, ..) in GAMES {
        let (own, others): (Vec<_>, Vec<_>) =
            sources().into_iter().partition(|source| source.path.starts_with(&format!("games/{folder}/")));
        let own: String = own.iter().map(|source| format!("\n{}\n", source.code)).collect();
        let shared: Vec<_> = others.iter().flat_map(|source| words_after(&source.code, "fn ")).collect();
        for method in methods_on_shared_types(&own).into_iter().filter(|method| !shared.contains(method)) {
            let calls = [format!(".{method}("), format!("::{method}(")];
            let caller = others.iter().find(|source| calls.iter().any(|call| source.code.contains(call)));
            assert_eq!(caller.map(|source| &source.path), None, "it calls {folder}'s {method}");
        }
    }
}

#[test]
fn only_the_store_names_a_games_own_kinds_of_fact() {
    let sources = sources();
    let register = sources.iter().find(|source| source.path == "games/kinds.rs").unwrap();
    let kinds: Vec<_> =
        register.code.lines().filter_map(|line| Some(line.trim().split_once(", \"")?.0)).collect();
    assert!(kinds.contains(&"Strike"));
    for Source { path, code, .. } in
        sources.iter().filter(|source| !["games", "store"].contains(&&*source.module))
    {
        for kind in &kinds {
            let traces = [format!("Fact::{kind}("), format!("<{kind}>"), format!(" {kind}::default")];
            assert_eq!(traces.iter().find(|trace| code.contains(*trace)), None, "{path}");
        }
    }
}
