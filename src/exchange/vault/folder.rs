//! The files of a vault. Nothing outside it is read, so no link of the file system is followed.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use crate::exchange::json::{self, text};
use crate::exchange::{ImportedCalendar, Progress};
use crate::files;
use crate::refusal::{Refusal, Result, at_most};
use crate::words::{folded, listed_briefly};

const MOST_FILES: usize = 200_000;
const MOST_NOTES: usize = 20_000;
const LARGEST_NOTE: usize = 1 << 20;
const MOST_TEXT: usize = 64 << 20;

/// Paths are from its root, with `/` between their parts.
#[derive(Default)]
pub(super) struct Folder {
    /// None for a single note.
    root: Option<PathBuf>,
    /// Each path without its extension, and the text.
    pub(super) notes: Vec<(String, String)>,
    pub(super) attachments: Vec<(String, PathBuf)>,
    templates: String,
}

impl Folder {
    pub(super) fn read(path: &Path, warnings: &mut Vec<String>, progress: &Progress) -> Result<Self> {
        if !path.is_dir() {
            let title = path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect();
            return Ok(Self { notes: vec![(title, note_text(path)?)], ..Self::default() });
        }
        let root = path.canonicalize().map_err(|error| Refusal::new(error).in_context(path.display()))?;
        let mut folder = Self { root: Some(root.clone()), ..Self::default() };
        let settings =
            folder.setting("templates.json").and_then(|path| files::read_text(&path, LARGEST_NOTE).ok());
        if let Some(settings) = settings.and_then(|settings| json::parse(&settings).ok()) {
            folder.templates = folded(text(&settings["folder"]).trim_matches('/'));
        }
        folder.walk(&root, warnings, progress).map_err(|refusal| refusal.in_context(path.display()))?;
        Ok(folder)
    }

    fn walk(&mut self, root: &Path, warnings: &mut Vec<String>, progress: &Progress) -> Result<()> {
        let is_shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        let (mut links, mut bytes) = (Vec::new(), 0);
        for (seen, entry) in
            WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_shown).enumerate()
        {
            progress.check()?;
            at_most("files", seen + 1, MOST_FILES)?;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    warnings.push(format!("A folder is left out: {error}"));
                    continue;
                }
            };
            let parts = entry.path().strip_prefix(root).unwrap_or(entry.path()).iter();
            let path: String = parts.map(|part| part.to_string_lossy()).join("/").nfc().collect();
            if entry.path_is_symlink() {
                links.push(path);
            } else if !entry.file_type().is_file() {
                continue;
            } else if !["md", "markdown"].contains(&files::extension(entry.path()).as_str()) {
                self.attachments.push((path, entry.into_path()));
            } else {
                match note_text(entry.path()) {
                    Ok(text) => {
                        bytes += text.len();
                        self.notes
                            .push((path.rsplit_once('.').map_or("", |(stem, _)| stem).to_owned(), text));
                    }
                    Err(refusal) => warnings.push(format!("A note is left out: {refusal}")),
                }
                at_most("notes", self.notes.len(), MOST_NOTES)?;
                at_most("bytes of text", bytes, MOST_TEXT)?;
            }
        }
        if !links.is_empty() {
            warnings
                .push(format!("Links to other files or folders are not followed: {}", listed_briefly(links)));
        }
        Ok(())
    }

    pub(super) fn is_a_template(&self, path: &str) -> bool {
        let folder = folded(path.rsplit_once('/').map_or("", |(folder, _)| folder));
        let has_the_word = folder
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word.contains("template") && !word.starts_with("contempl"));
        has_the_word || !self.templates.is_empty() && Path::new(&folder).starts_with(&self.templates)
    }

    /// A file of Obsidian's own, if it is there and truly within the vault.
    fn setting(&self, name: &str) -> Option<PathBuf> {
        let root = self.root.as_ref()?;
        root.join(".obsidian")
            .join(name)
            .canonicalize()
            .ok()
            .filter(|path| path.starts_with(root) && path.is_file())
    }

    pub(super) fn calendar(&self, warnings: &mut Vec<String>) -> Option<ImportedCalendar> {
        let plugins = ["calendarium", "fantasy-calendar"].into_iter();
        let readings = plugins.filter_map(|plugin| self.setting(&format!("plugins/{plugin}/data.json")));
        let (calendars, refusals): (Vec<_>, Vec<_>) =
            readings.map(|path| ImportedCalendar::read(&path)).partition_result();
        if let Some(refusal) = refusals.first().filter(|_| calendars.is_empty()) {
            warnings.push(format!("The vault’s calendar cannot be read: {refusal}"));
        }
        calendars.into_iter().next()
    }
}

fn note_text(path: &Path) -> Result<String> {
    let text = files::read_text(path, LARGEST_NOTE)?;
    if text.contains('\0') {
        return Err(Refusal::new("this is not text").in_context(path.display()));
    }
    Ok(unix_lines(&text))
}

pub(super) fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
