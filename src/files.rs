//! Reading what users hand over, up to a limit.

use std::io::Read;
use std::path::Path;

use crate::refusal::{Refusal, Result};

pub(crate) fn read(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let bytes = std::fs::File::open(path).map_err(Refusal::new).and_then(|file| read_from(file, most_bytes));
    bytes.map_err(|refusal| refusal.in_context(path.display()))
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
