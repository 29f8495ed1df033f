//! The campaign's pages, sessions, tables and dated notes as a folder that Obsidian opens.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};

use super::folder::unix_lines;
use super::note::content;
use super::{GM_HEADING, Names, OWN_MARK, fingerprint, output, with_links_renamed};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Page, PageId, PagePicture, Repeat};
use crate::campaign::world::tables::list_of_rows;
use crate::campaign::{Entry, History};
use crate::exchange::{Audience, Progress};
use crate::files;
use crate::refusal::Result;
use crate::words::{Keyword, folded};

/// A note to be written.
struct Leaf<'a> {
    page: Page,
    id: Option<PageId>,
    properties: Value,
    /// Properties that lead to other pages.
    links: Vec<(&'static str, Option<PageId>)>,
    pictures: Vec<&'a PagePicture>,
}

/// `history` is the audience's own version already.
pub(in crate::exchange) fn write_vault(
    history: &History,
    at: Moment,
    audience: Audience,
    folder: &Path,
    progress: &Progress,
) -> Result<()> {
    let campaign = history.campaign();
    let of_pages = campaign.world().pages().into_iter().map(|view| {
        let page = Page { status: view.status(at).map(str::to_owned), known: view.is_known(at), ..view.as_page() };
        let properties = json!({
            "kind": page.kind, "aliases": page.aliases, "tags": page.tags, "status": page.status, "known": page.known,
            "secret": view.written.is_some_and(|(entry, _)| entry.secret), "hex": view.hex(), "attitude": page.attitude,
        });
        let links = vec![("home", page.home), ("faction", page.faction)];
        Leaf { page, id: view.id(), properties, links, pictures: view.pictures().map(|(.., picture)| picture).collect() }
    });
    let leaves =
        of_pages.chain(campaign.chronicle().filter_map(|entry| leaf_of(entry, history))).collect_vec();
    let mut namer = Namer {
        titles: leaves.iter().map(|leaf| folded(&leaf.page.title)).counts(),
        paths: HashSet::new(),
        renamed: Names::new(),
    };
    let paths = leaves.iter().map(|leaf| namer.path(&leaf.page.folder, &leaf.page.title, "md")).collect_vec();
    let picture_paths = leaves
        .iter()
        .map(|leaf| leaf.pictures.iter().map(|picture| namer.picture_path(picture)).collect_vec())
        .collect_vec();
    let by_id: HashMap<_, _> = leaves
        .iter()
        .zip(&paths)
        .filter_map(|(leaf, path)| Some((leaf.id?, path.trim_end_matches(".md"))))
        .collect();
    let mut written = Vec::new();
    for ((mut leaf, path), picture_paths) in leaves.into_iter().zip(&paths).zip(picture_paths) {
        for (key, page) in &leaf.links {
            leaf.properties[*key] =
                page.and_then(|page| by_id.get(&page)).map(|path| format!("[[{path}]]")).into();
        }
        let links = leaf.pictures.iter().zip(&picture_paths).map(|(picture, path)| {
            match path.rsplit('/').next().unwrap_or_default() {
                file if file == picture.name => format!("[[{file}]]"),
                file => format!("[[{file}|{}]]", picture.name),
            }
        });
        leaf.properties["pictures"] = links.collect();
        written.extend(
            picture_paths.into_iter().zip(leaf.pictures.iter().map(|picture| picture.picture.0.to_vec())),
        );
        written.push((path.clone(), leaf.markdown(path, audience, &namer.renamed).into_bytes()));
    }
    output::write(folder, &written, progress)
}

fn leaf_of<'a>(entry: &Entry, history: &History) -> Option<Leaf<'a>> {
    let (at, mut links) = (history.calendar().fixed_moment(entry.at), Vec::new());
    let (folder, text, gm_text, mut properties) = match &entry.fact {
        Fact::Session(session) => (
            "Sessions",
            session.notes.clone(),
            session.gm_notes.clone(),
            json!({ "entry": "session", "at": at, "played": session.played }),
        ),
        Fact::RollTable(table) if table.name.is_some() => {
            let mut rows = table.rows.iter().filter(|row| row.weight > 0).cloned().collect_vec();
            for row in &mut rows {
                row.result = row.result.replace('\n', " ");
            }
            ("Tables", list_of_rows(&rows), String::new(), json!({ "entry": "table" }))
        }
        Fact::Note(note) => {
            links.push(("page", note.page));
            let repeats = (note.repeats != Repeat::Never).then(|| note.repeats.key());
            let properties = json!({ "entry": "note", "at": at, "repeats": repeats, "moon": note.moon, "days": note.days, "stops": note.stops, "known": note.known });
            ("Calendar", note.text.clone(), String::new(), properties)
        }
        _ => return None,
    };
    properties["secret"] = entry.secret.into();
    let page = Page {
        title: entry.fact.name()?.to_owned(),
        folder: folder.to_owned(),
        text,
        gm_text,
        ..Page::default()
    };
    Some(Leaf { page, id: None, properties, links, pictures: Vec::new() })
}

impl Leaf<'_> {
    fn markdown(mut self, path: &str, audience: Audience, renamed: &Names) -> String {
        let page = &mut self.page;
        (page.text, page.gm_text) = (unix_lines(&page.text), unix_lines(&page.gm_text));
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        self.properties["title"] =
            (file.strip_suffix(".md") != Some(&page.title)).then_some(page.title.as_str()).into();
        self.properties["folder"] = (folder != page.folder).then(|| format!("{}/", page.folder)).into();
        self.properties[OWN_MARK] = match audience {
            Audience::GameMaster => format!("{} {}", fingerprint(&page.text), content(page)).into(),
            Audience::Players => fingerprint(&page.text).to_string().into(),
        };
        // A value as JSON writes it is YAML too.
        let mut note = String::from("---\n");
        for (key, value) in self.properties.as_object().into_iter().flatten() {
            match value {
                Value::Array(items) if !items.is_empty() => {
                    note += &format!("{key}:\n{}", items.iter().map(|item| format!("  - {item}\n")).join(""))
                }
                Value::Null | Value::Bool(false) | Value::Array(_) => {}
                _ if value == "" => {}
                _ => note += &format!("{key}: {value}\n"),
            }
        }
        note += "---\n";
        note += &with_links_renamed(&page.text, renamed);
        if !page.gm_text.is_empty() {
            note += GM_HEADING;
            note += &with_links_renamed(&page.gm_text, renamed);
        }
        note
    }
}

/// Gives each note and picture a path of its own that any system and Obsidian accept.
struct Namer {
    /// How many notes have each.
    titles: HashMap<String, usize>,
    paths: HashSet<String>,
    /// The file names that links must use instead of a title.
    renamed: Names,
}

fn safe(name: &str) -> String {
    files::safe_name(&name.replace(['#', '^', '[', ']'], "-"), 200)
}

impl Namer {
    fn path(&mut self, folder: &str, title: &str, extension: &str) -> String {
        /// Deeper ones may pass the length that a system allows for a path.
        const DEEPEST: usize = 12;
        let folders = folder.split('/').filter(|part| !part.is_empty()).take(DEEPEST);
        let folder = folders.map(|part| safe(part) + "/").join("");
        let mut stems =
            [safe(title)].into_iter().chain((2..).map(|number| format!("{} {number}", safe(title))));
        // A file that is not named for its title must not pass for another page.
        let is_free = |stem: &String| stem == title || !self.titles.contains_key(&folded(stem));
        let stem = stems
            .find(|stem| is_free(stem) && self.paths.insert(folded(&format!("{folder}{stem}.{extension}"))))
            .unwrap_or_default();
        if stem != title && extension == "md" {
            self.titles.insert(folded(&stem), 1);
            if self.titles.get(&folded(title)) == Some(&1) {
                self.renamed.insert(folded(title), stem.clone());
            }
        }
        format!("{folder}{stem}.{extension}")
    }

    fn picture_path(&mut self, picture: &PagePicture) -> String {
        let usual = if picture.picture.0.starts_with(b"\x89PNG") { "png" } else { "jpg" };
        let named = picture.name.rsplit_once('.').filter(|_| super::pictures::is_a_picture(&picture.name));
        let (stem, extension) = named.unwrap_or((&picture.name, usual));
        let path = self.path("Pictures", stem, extension);
        let file = path.trim_start_matches("Pictures/");
        if file != picture.name && !self.titles.contains_key(&folded(&picture.name)) {
            self.renamed.entry(folded(&picture.name)).or_insert_with(|| file.to_owned());
        }
        path
    }
}
