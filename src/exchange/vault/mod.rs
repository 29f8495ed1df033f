//! A folder of Markdown notes, such as an Obsidian vault, in and out.

mod dates;
mod entries;
mod export;
mod folder;
mod front_matter;
mod kinds;
mod note;
mod output;
mod pictures;
mod plan;
mod queries;
mod secrets;

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

pub(super) use self::export::write_vault;
use self::folder::Folder;
use self::front_matter::FrontMatter;
pub(crate) use self::note::VaultNote;
use self::pictures::{Pictures, VaultPicture};
pub(crate) use self::plan::{Fate, VaultChoices, VaultPlan};
use super::{ImportedCalendar, Progress};
use crate::markdown::{self, Address};
use crate::refusal::{Refusal, Result};
use crate::words::{folded, listed_briefly};

/// The key of the front matter by which our own exports are known.
const OWN_MARK: &str = "daybook";
/// Parts the players' text from the GM's in them.
const GM_HEADING: &str = "\n\n## For the GM only\n\n";

pub(crate) struct Vault {
    pub(crate) notes: Vec<VaultNote>,
    pictures: Vec<VaultPicture>,
    /// That of its Calendarium plugin.
    pub(crate) calendar: Option<ImportedCalendar>,
    warnings: Vec<String>,
}

impl Vault {
    /// A folder, or one file and nothing beside it.
    pub(crate) fn read(path: &Path, progress: &Progress) -> Result<Self> {
        let mut warnings = Vec::new();
        let folder = Folder::read(path, &mut warnings, progress)?;
        let parted = folder.notes.iter().map(|(path, text)| (path, FrontMatter::part(text)));
        // Templates are no notes, but a page of ours may well be in a folder of that name.
        let parted = parted
            .filter(|(path, (matter, _))| matter.has(OWN_MARK) || !folder.is_a_template(path))
            .collect_vec();
        let titles = parted.iter().flat_map(|(path, (matter, _))| note::true_names(path, matter)).collect();
        let (mut notes, mut pictures) = (Vec::new(), Pictures::of(&folder));
        for (index, (path, (matter, body))) in parted.iter().enumerate() {
            progress.step("Reading the notes", index, parted.len())?;
            let mut note = VaultNote::of(path, matter, body, &titles);
            pictures.gather(&mut note, notes.len(), &titles);
            match note.seal() {
                Ok(()) => notes.push(note),
                Err(refusal) => {
                    pictures.forget(notes.len());
                    warnings.push(format!("The note {path} is left out: {refusal}"));
                }
            }
        }
        if notes.is_empty() {
            let cause = warnings.first().map_or("it holds no Markdown notes", String::as_str);
            return Err(Refusal::new(cause).in_context(path.display()));
        }
        let pages = notes.iter().filter(|note| note.is_a_page());
        let repeated =
            listed_briefly(pages.map(|note| &note.page.title).duplicates_by(|title| folded(title)));
        if !repeated.is_empty() {
            warnings.push(format!(
                "Titles that are in more than one folder, where a bare link leads to the nearest: {repeated}"
            ));
        }
        let pictures = pictures.finish(&mut warnings);
        Ok(Self { notes, pictures, calendar: folder.calendar(&mut warnings), warnings })
    }
}

/// From what a link calls something, folded, to what it is to call it.
type Names = HashMap<String, String>;

fn with_links_renamed(text: &str, names: &Names) -> String {
    if names.is_empty() {
        return text.to_owned();
    }
    markdown::replace_links(text, |link| {
        let Address { folder, name, heading } = Address::of(&link.target);
        let in_parts = || {
            let slash = if folder.is_empty() { "" } else { "/" };
            names.get(&folded(name)).map(|new| format!("{folder}{slash}{new}{heading}"))
        };
        names.get(&folded(&link.target)).cloned().or_else(in_parts).map(|target| link.retargeted(&target))
    })
}

/// FNV-1a, which no release will change, cut to the 53 bits that every reader of JSON keeps.
fn fingerprint(bytes: impl AsRef<[u8]>) -> i64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    (bytes.as_ref().iter().fold(0xcbf2_9ce4_8422_2325, mix) & ((1 << 53) - 1)).cast_signed()
}
