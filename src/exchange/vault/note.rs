//! One note, as the page that it comes to.

use itertools::Itertools;

use super::front_matter::FrontMatter;
use super::queries::without_queries;
use super::secrets::{code_in, is_within, sift};
use super::{GM_HEADING, Names, OWN_MARK, fingerprint, kinds, pictures, with_links_renamed};
use crate::campaign::facts::{LORE, MOST_ALIASES, Page, check_name, check_note};
use crate::exchange::html::{Texts, paragraphs};
use crate::exchange::secrecy::names_a_secret;
use crate::refusal::{Result, at_most};
use crate::rules::travel::Hex;
use crate::words::{folded, same_name};

/// The properties that a page has fields for, or that only say how Obsidian is to show it.
const PLACED: [&str; 6] = ["tags", "tag", "aliases", "alias", "cssclass", "cssclasses"];
/// Those that our own exports write besides.
const OWN: [&str; 20] = [
    OWN_MARK, "entry", "title", "folder", "kind", "status", "known", "secret", "hex", "home", "faction",
    "attitude", "pictures", "at", "played", "repeats", "moon", "days", "stops", "page",
];

pub(crate) struct VaultNote {
    /// From the vault's root, without the extension.
    pub(crate) path: String,
    pub(crate) page: Page,
    pub(super) matter: FrontMatter,
}

/// What a page says, as far as a note can say it too.
pub(super) fn content(page: &Page) -> i64 {
    let words = page
        .aliases
        .iter()
        .chain([&String::new()])
        .chain(&page.tags)
        .chain(&page.status)
        .map(|word| folded(word))
        .join("\n");
    fingerprint([page.text.as_str(), page.gm_text.as_str(), words.as_str()].join("\0"))
}

/// What our own export had to call otherwise than it is called, since a file cannot have every name.
pub(super) fn true_names(path: &str, matter: &FrontMatter) -> Vec<(String, String)> {
    let title = matter.first("title").map(|title| (path.rsplit('/').next().unwrap_or_default(), title));
    let pictures = matter
        .values("pictures")
        .filter_map(|link| link.strip_prefix("[[")?.strip_suffix("]]")?.split_once('|'));
    let all = title.into_iter().chain(pictures).filter(|_| matter.has(OWN_MARK));
    all.map(|(file, name)| (folded(file), name.to_owned())).collect()
}

impl VaultNote {
    pub(super) fn of(path: &str, matter: &FrontMatter, body: &str, titles: &Names) -> Self {
        let (folder, title) = path.rsplit_once('/').unwrap_or(("", path));
        let page = Page {
            title: title.trim().to_owned(),
            folder: folder.to_owned(),
            aliases: matter.list(&["aliases", "alias"], &[',']),
            tags: matter.list(&["tags", "tag"], &[',', ' ']),
            status: matter.first("status").map(|status| status.trim().to_lowercase()),
            ..Page::default()
        };
        let mut note = Self { path: path.to_owned(), page, matter: matter.clone() };
        let Texts { open, secret } = match note.is_our_own() {
            true => note.read_our_own(&with_links_renamed(body, titles)),
            false => note.read_anothers(body),
        };
        let properties = note.properties();
        note.page.text = open;
        note.page.gm_text = if properties.is_empty() { secret } else { paragraphs([secret, properties]) };
        note
    }

    /// Whether `path` is its own, or that of a folder that it is in.
    pub(crate) fn is_within(&self, path: &str) -> bool {
        std::path::Path::new(&folded(&self.path)).starts_with(folded(path))
    }

    pub(super) fn is_our_own(&self) -> bool {
        self.matter.has(OWN_MARK)
    }

    /// Our own exports also hold sessions, tables and dated notes.
    pub(crate) fn is_a_page(&self) -> bool {
        !(self.is_our_own() && self.matter.has("entry"))
    }

    /// The fingerprints that our own export wrote: of the players' text and, in the GM's version,
    /// of the page's whole content.
    pub(super) fn as_exported(&self, which: usize) -> Option<i64> {
        self.matter.first(OWN_MARK)?.split_whitespace().nth(which)?.parse().ok()
    }

    fn read_anothers(&mut self, body: &str) -> Texts {
        let (matter, page) = (&self.matter, &mut self.page);
        let body = without_queries(body, &page.title);
        let is_private = matter.says("draft", true)
            || ["publish", "dg-publish", "share", "public"].iter().any(|key| matter.says(key, false))
            || matter
                .0
                .iter()
                .any(|property| names_a_secret(&property.key) && matter.says(&property.key, true))
            || matter.values("visibility").any(names_a_secret)
            || page
                .tags
                .iter()
                .chain(&tags_in(&body))
                .chain([&page.folder])
                .any(|label| names_a_secret(label));
        let texts = if is_private {
            Texts { secret: body.trim().to_owned(), ..Texts::default() }
        } else {
            sift(&body)
        };
        // A tag in a secret part may itself tell the secret.
        page.tags.extend(tags_in(if is_private { &texts.secret } else { &texts.open }));
        let types = ["kind", "type", "notetype"].into_iter().flat_map(|key| matter.values(key));
        let labels = types.chain(page.tags.iter().map(String::as_str)).chain(page.folder.rsplit('/'));
        page.kind = kinds::guess(labels).to_owned();
        texts
    }

    /// The players' text is taken as it stands, unless it has been edited since the export.
    fn read_our_own(&mut self, body: &str) -> Texts {
        let exported = self.as_exported(0);
        let (matter, page) = (&self.matter, &mut self.page);
        let text = |key| matter.first(key).map(str::to_owned);
        page.title = text("title").unwrap_or(page.title.clone());
        page.folder =
            text("folder").map_or(page.folder.clone(), |folder| folder.trim_matches('/').to_owned());
        page.kind = text("kind").unwrap_or(LORE.to_owned());
        page.attitude = text("attitude").unwrap_or_default();
        page.hex = matter.first("hex").and_then(|hex| Hex::parse(hex)?.ok());
        page.known = matter.says("known", true);
        let parted_at = |at: usize| (&body[..at], body.get(at + GM_HEADING.len()..).unwrap_or_default());
        let mut ends = body.match_indices(GM_HEADING).map(|(at, _)| at).take(100).chain([body.len()]);
        if let Some((open, secret)) =
            ends.clone().map(parted_at).find(|(open, _)| Some(fingerprint(open)) == exported)
        {
            return Texts { open: open.to_owned(), secret: secret.to_owned() };
        }
        let (open, secret) = parted_at(ends.next().unwrap_or_default());
        let sifted = sift(open);
        Texts { open: sifted.open, secret: paragraphs([&sifted.secret, secret]) }
    }

    /// The other properties, as a list for the GM. Their links count like any others.
    fn properties(&self) -> String {
        let own: &[&str] = if self.is_our_own() { &OWN } else { &[] };
        let is_placed = |key: &str| PLACED.iter().chain(own).any(|placed| same_name(placed, key));
        let others =
            self.matter.0.iter().filter(|property| !property.values.is_empty() && !is_placed(&property.key));
        let shown = |value: &String| {
            let bare = value.trim_start_matches(['!', '[']).trim_end_matches(']');
            if pictures::is_a_picture(bare) && !bare.contains("://") {
                format!("![[{bare}]]")
            } else {
                value.trim().replace('\n', "\n  ")
            }
        };
        others
            .map(|property| match (property.key.as_str(), property.values.iter().map(shown).join(", ")) {
                ("", values) => format!("- {values}"),
                (key, values) => format!("- **{key}:** {values}"),
            })
            .join("\n")
    }

    /// Brings it within a page's limits or refuses it, and takes its fingerprints.
    pub(super) fn seal(&mut self) -> Result<()> {
        let page = &mut self.page;
        for (name, words) in [("aliases", &mut page.aliases), ("tags", &mut page.tags)] {
            let all = words
                .iter()
                .map(|word| word.trim().trim_start_matches('#').trim().to_owned())
                .filter(|word| !word.is_empty());
            let (mut fit, mut odd): (Vec<_>, Vec<_>) =
                all.unique_by(|word| folded(word)).partition(|word| check_name(name, word).is_ok());
            odd.extend(fit.split_off(fit.len().min(MOST_ALIASES)));
            if !odd.is_empty() {
                page.gm_text = paragraphs([&page.gm_text, &format!("- **{name}:** {}", odd.join(", "))]);
            }
            *words = fit;
        }
        page.status.take_if(|status| check_name("status", status).is_err() || status.contains("[["));
        check_name("its title", &page.title)?;
        check_name("its kind", &page.kind)?;
        at_most("letters in its folder’s name", page.folder.chars().count(), 1000)?;
        check_note("letters", &page.text)?;
        check_note("letters", &page.gm_text)?;
        (page.source, page.imported) = (Some(fingerprint(folded(&page.path()))), Some(content(page)));
        Ok(())
    }
}

/// `#npc` or `#place/town`, outside code. A number is no tag.
fn tags_in(text: &str) -> Vec<String> {
    let code = code_in(text);
    let starts = text.match_indices('#').map(|(at, _)| at);
    let starts =
        starts.filter(|&at| (at == 0 || text[..at].ends_with(char::is_whitespace)) && !is_within(&code, at));
    let tags = starts
        .filter_map(|at| text[at + 1..].split(|c: char| !c.is_alphanumeric() && !"_-/".contains(c)).next());
    let is_a_colour = |tag: &str| {
        tag.len() == 6
            && tag.bytes().all(|byte| byte.is_ascii_hexdigit())
            && tag.contains(|c: char| c.is_ascii_digit())
    };
    tags.filter(|tag| tag.contains(char::is_alphabetic) && !is_a_colour(tag)).map(str::to_owned).collect()
}
