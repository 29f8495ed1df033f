//! Writes a folder of files. It keeps a list of what it wrote, so that the next export can take
//! the place of that, and of nothing that a person has written or edited.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use super::fingerprint;
use crate::exchange::Progress;
use crate::files;
use crate::refusal::{Refusal, Result};
use crate::words::listed_briefly;

const LIST: &str = ".daybook-export.json";
const LARGEST_FILE: usize = 64 << 20;

/// The fingerprints that each file may have: while an export is under way, the old and the new.
type Listed = BTreeMap<String, Vec<i64>>;

pub(super) fn write(folder: &Path, new: &[(String, Vec<u8>)], progress: &Progress) -> Result<()> {
    let fault = |error: std::io::Error| Refusal::new(error).in_context(folder.display());
    let list = files::read(&folder.join(LIST), LARGEST_FILE).ok();
    let mut old: Listed = list.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
    old.retain(|path, _| Path::new(path).components().all(|part| matches!(part, Component::Normal(_))));
    let now: Listed = new.iter().map(|(path, bytes)| (path.clone(), vec![fingerprint(bytes)])).collect();
    let mut both = old.clone();
    for (path, prints) in &now {
        both.entry(path.clone()).or_default().extend(prints);
    }
    let foreign = listed_briefly(
        both.iter().filter(|(path, prints)| !is_ours(folder, path, prints)).map(|(path, _)| path),
    );
    if !foreign.is_empty() {
        let cause =
            format!("files here were written or edited by someone else, so choose another folder: {foreign}");
        return Err(Refusal::new(cause).in_context(folder.display()));
    }
    let write_list =
        |list: &Listed| files::write(&folder.join(LIST), &serde_json::to_vec(list).map_err(Refusal::new)?);
    fs::create_dir_all(folder).map_err(fault)?;
    write_list(&both)?;
    // First, so that the GM's pages never stand beside the players' version.
    for stale in old
        .keys()
        .filter(|path| !now.contains_key(*path))
        .map(|path| folder.join(path))
        .filter(|path| path.exists())
    {
        fs::remove_file(&stale).map_err(fault)?;
        // A folder's name may be a secret too. One that still holds anything stays.
        for parent in stale.ancestors().skip(1).take_while(|parent| *parent != folder) {
            if fs::remove_dir(parent).is_err() {
                break;
            }
        }
    }
    for (index, (path, bytes)) in new.iter().enumerate() {
        progress.count("Writing the notes", index, new.len());
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(fault)?;
        // Writing in place keeps the file's permissions.
        fs::write(&path, bytes).map_err(|error| Refusal::new(error).in_context(path.display()))?;
    }
    write_list(&now)
}

/// Whether it is absent or as we wrote it, and no link leads it out of the folder.
fn is_ours(folder: &Path, path: &str, prints: &[i64]) -> bool {
    let path = folder.join(path);
    let is_linked = path.ancestors().take_while(|part| *part != folder).any(Path::is_symlink);
    let is_as_written = || {
        path.is_file()
            && files::read(&path, LARGEST_FILE).is_ok_and(|bytes| prints.contains(&fingerprint(bytes)))
    };
    !is_linked && (!path.exists() || is_as_written())
}
