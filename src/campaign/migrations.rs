//! Brings an entry that an older format stored up to today's, wherever it was kept: in a file's
//! rows, in an undo step or in a JSON export.
//!
//! A new field with a default needs nothing here, and nor does a new kind of entry.

use super::Entry;
use super::facts::Fact;
use crate::rules::healing::Anatomy;

/// The version of all that is stored: the file, its undo steps and the JSON export.
pub(crate) const FORMAT: u32 = 2;

/// It is given an entry whose newer fields have their defaults, and fills them in.
type Migration = fn(&mut Entry);

/// Oldest first, each with the format that made it necessary.
const MIGRATIONS: &[(u32, Migration)] = &[(2, store_anatomy)];

fn store_anatomy(entry: &mut Entry) {
    if let Fact::Injury(injury) = &mut entry.fact {
        injury.anatomy = injury.anatomy_by(Anatomy::shown_in_format_1);
    }
}

impl Entry {
    pub(crate) fn migrate_from(&mut self, stored_in: u32) {
        for (format, migration) in MIGRATIONS {
            if stored_in < *format {
                migration(self);
            }
        }
    }
}
