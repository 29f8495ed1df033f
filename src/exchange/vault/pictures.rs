//! The pictures that a vault's notes show. Each is kept with the first page that shows it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::{Names, VaultNote};
use crate::campaign::facts::check_name;
use crate::files;
use crate::markdown::{self, Address, Link};
use crate::picture::Picture;
use crate::refusal::{Refusal, Result};
use crate::words::{folded, listed_briefly};

const MOST_BYTES: usize = 256 << 20;

pub(super) struct VaultPicture {
    /// Which of the vault's notes.
    pub(super) note: usize,
    pub(super) name: String,
    pub(super) picture: Picture,
    /// No text for the players shows it.
    pub(super) secret: bool,
}

pub(super) struct Pictures<'a> {
    /// The vault's files, by their folded names.
    files: HashMap<String, Vec<&'a (String, PathBuf)>>,
    /// Which of the pictures each file has become, if it could be read.
    read: HashMap<&'a str, Option<usize>>,
    pictures: Vec<VaultPicture>,
    names: HashSet<String>,
    bytes: usize,
    missing: BTreeSet<String>,
    unread: Vec<String>,
}

pub(super) fn is_a_picture(name: &str) -> bool {
    ["png", "jpg", "jpeg", "webp", "gif", "svg", "bmp", "avif"]
        .contains(&files::extension(Path::new(name)).as_str())
}

impl<'a> Pictures<'a> {
    pub(super) fn of(folder: &'a Folder) -> Self {
        let mut files = HashMap::<_, Vec<_>>::new();
        for file in &folder.attachments {
            files.entry(folded(file.0.rsplit('/').next().unwrap_or_default())).or_default().push(file);
        }
        let (read, pictures, names, missing, unread) = Default::default();
        Self { files, read, pictures, names, bytes: 0, missing, unread }
    }

    /// Reads those of the note that is to be number `index`. Where two files have one name, the
    /// second gets another, and the note's links follow.
    pub(super) fn gather(&mut self, note: &mut VaultNote, index: usize, true_names: &Names) {
        let folder = note.path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
        if note.is_our_own() {
            for link in note.matter.values("pictures").flat_map(markdown::links) {
                let name = true_names.get(&folded(&link.target)).unwrap_or(&link.target).clone();
                self.take(&link.target, &name, &folder, index, false);
            }
        }
        let is_our_own = note.is_our_own();
        for (text, secret) in [(&mut note.page.text, false), (&mut note.page.gm_text, true)] {
            *text = markdown::replace_links(text, |link: &Link<'_>| {
                let name = Address::of(&link.target).name;
                let is_taken = is_our_own && true_names.values().any(|taken| taken == name);
                let kept = (is_a_picture(name) && !is_taken)
                    .then(|| self.take(&link.target, name, &folder, index, secret))??;
                (folded(&kept) != folded(name)).then(|| link.retargeted(&kept))
            });
        }
    }

    /// The name under which the picture that `target` leads to is kept.
    fn take(&mut self, target: &str, name: &str, from: &str, note: usize, secret: bool) -> Option<String> {
        let Some((path, file)) = self.nearest(Address::of(target), from) else {
            self.missing.insert(name.to_owned());
            return None;
        };
        if !self.read.contains_key(path.as_str()) {
            let place = match self.load(file, name) {
                Ok((name, picture)) => {
                    self.pictures.push(VaultPicture { note, name, picture, secret });
                    Some(self.pictures.len() - 1)
                }
                Err(refusal) => {
                    self.unread.push(format!("A picture is left out: {refusal}"));
                    None
                }
            };
            self.read.insert(path, place);
        }
        let kept = &mut self.pictures[self.read[path.as_str()]?];
        if kept.secret && !secret {
            (kept.note, kept.secret) = (note, false);
        }
        Some(kept.name.clone())
    }

    /// By the path that is named, then beside the note, and then the shortest path.
    fn nearest(&self, address: Address<'_>, from: &str) -> Option<&'a (String, PathBuf)> {
        let (named, from) = (folded(address.folder.trim_start_matches(['.', '/'])), folded(from));
        let rank = |(path, _): &&(String, PathBuf)| {
            let folder = folded(path.rsplit_once('/').map_or("", |(folder, _)| folder));
            (
                named.is_empty() || folder != named,
                !folder.ends_with(&named),
                !folder.starts_with(&from),
                path.len(),
            )
        };
        self.files.get(&folded(address.name))?.iter().copied().min_by_key(rank)
    }

    fn load(&mut self, file: &Path, name: &str) -> Result<(String, Picture)> {
        if self.bytes > MOST_BYTES {
            return Err(Refusal::new(format!("{name}: the limit is {} MiB of pictures", MOST_BYTES >> 20)));
        }
        let picture = Picture::read(file)?;
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "png"));
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}.{extension}")));
        let name = names.find(|name| self.names.insert(folded(name))).unwrap_or_default();
        check_name("its name", &name)?;
        self.bytes += picture.0.len();
        Ok((name, picture))
    }

    /// The note that was to be number `index` is left out, so its pictures wait for another.
    pub(super) fn forget(&mut self, index: usize) {
        for picture in self.pictures.iter_mut().filter(|picture| picture.note == index) {
            (picture.note, picture.secret) = (usize::MAX, true);
        }
    }

    pub(super) fn finish(self, warnings: &mut Vec<String>) -> Vec<VaultPicture> {
        const MOST_LISTED: usize = 10;
        if !self.missing.is_empty() {
            warnings.push(format!("Pictures that are not in the folder: {}", listed_briefly(self.missing)));
        }
        let more = self.unread.len().saturating_sub(MOST_LISTED);
        warnings.extend(self.unread.into_iter().take(MOST_LISTED));
        if more > 0 {
            warnings.push(format!("So are {more} more pictures"));
        }
        self.pictures
    }
}
