//! Reading what users hand over, up to a limit, and writing what they ask for.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::refusal::{Refusal, Result};

pub(crate) fn read(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    if path.is_dir() {
        return Err(Refusal::new("this is a folder: choose a file in it").in_context(path.display()));
    }
    let bytes = File::open(path).map_err(Refusal::new).and_then(|file| read_from(file, most_bytes));
    bytes.map_err(|refusal| refusal.in_context(path.display()))
}

/// As much of a file's beginning as tells what it is.
pub(crate) fn read_start(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Refusal::new(error).in_context(path.display()))
}

pub(crate) fn read_text(path: &Path, most_bytes: usize) -> Result<String> {
    text(&read(path, most_bytes)?).map_err(|refusal| refusal.in_context(path.display()))
}

pub(crate) fn read_from(source: impl Read, most_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most_bytes as u64 + 1).read_to_end(&mut bytes).map_err(Refusal::new)?;
    if bytes.len() > most_bytes {
        return Err(Refusal::new(format!("it is too large: the limit is {} MiB", most_bytes >> 20)));
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 with its byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Refusal::new("this is not UTF-8 text: save it as UTF-8")),
    }
}

/// No fewer than there are, found without building any: punctuation inside strings counts too.
pub(crate) fn values_in_json(text: &str) -> usize {
    text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count()
}

/// A file that is there already stays whole until the new one is, and hands on its permissions.
/// A campaign stays for good.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut start = [0; 15];
    let is_read = path.is_file() && File::open(path).and_then(|mut old| old.read_exact(&mut start)).is_ok();
    if is_read && start == *b"SQLite format 3" {
        return Err(Refusal::new("this is a campaign or another database: choose another name")
            .in_context(path.display()));
    }
    let unfinished = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = File::create(&unfinished).and_then(|mut file| {
        if let Ok(old) = fs::metadata(path) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()
    });
    written.and_then(|()| fs::rename(&unfinished, path)).map_err(|error| {
        // The first error is the one to report.
        let _ = fs::remove_file(&unfinished);
        Refusal::new(error).in_context(path.display())
    })
}

/// In lower case; empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A path in `folder` that nothing has yet, with `name` made safe for any system.
pub(crate) fn unused_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    first_path(folder, name, extension, |path| !path.exists())
}

/// The first of `name`, `name 2` and so on that `is_free`.
pub(crate) fn first_path(
    folder: &Path,
    name: &str,
    extension: &str,
    is_free: impl Fn(&Path) -> bool,
) -> PathBuf {
    let stem = safe_name(name, 50);
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if is_free(&path) {
            break;
        }
        path.set_file_name(format!("{stem} {number}.{extension}"));
    }
    path
}

/// A name that every system takes for a file.
pub(crate) fn safe_name(name: &str, most_letters: usize) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "-" };
    let short = name.trim_start_matches('.');
    let short: String = short[..short.floor_char_boundary(200)].chars().take(most_letters).collect();
    Some(sanitize_filename::sanitize_with_options(short, options).into_owned())
        .filter(|stem| !stem.is_empty())
        .unwrap_or_else(|| "Campaign".to_owned())
}
