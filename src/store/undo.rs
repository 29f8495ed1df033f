//! The log behind undo and redo. A step holds the changes that cross it: backwards while it is
//! done, forwards once it is undone.

use std::sync::Arc;

use rusqlite::OptionalExtension;

use super::Store;
use crate::campaign::{Change, FORMAT};
use crate::refusal::{Refusal, Result};

const STEPS_KEPT: i64 = 10_000;
/// Steps that hold pictures are large, so the log is limited in bytes too.
const BYTES_KEPT: i64 = 128 << 20;
/// Adding up the log takes a while, so it is done only after a step of this size.
const LARGE_STEP: usize = 64 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

pub(crate) struct UndoStep {
    id: i64,
    pub(crate) title: String,
}

impl Store {
    /// Logs a new step, which puts an end to whatever could be redone.
    pub(crate) fn log_step(&self, title: &str, inverse: &[Change]) -> Result<()> {
        self.db.prepare_cached("DELETE FROM undo_step WHERE undone = 1")?.execute([])?;
        let changes = encoded(inverse)?;
        self.db
            .prepare_cached("INSERT INTO undo_step (title, undone, changes, format) VALUES (?, 0, ?, ?)")?
            .execute((title, &changes, FORMAT))?;
        self.db
            .prepare_cached("DELETE FROM undo_step WHERE id <= ?")?
            .execute([self.db.last_insert_rowid() - STEPS_KEPT])?;
        if changes.len() >= LARGE_STEP {
            // The newest step stays, whatever its size.
            self.db.execute(
                "DELETE FROM undo_step WHERE id < last_insert_rowid() AND id <= (
                     SELECT max(id) FROM (
                         SELECT id, sum(octet_length(changes)) OVER (ORDER BY id DESC) AS bytes FROM undo_step)
                     WHERE bytes > ?)",
                [BYTES_KEPT],
            )?;
        }
        Ok(())
    }

    pub(crate) fn next_step(&self, direction: Direction) -> Result<Option<UndoStep>> {
        let sql = match direction {
            Direction::Undo => "SELECT id, title FROM undo_step WHERE undone = 0 ORDER BY id DESC LIMIT 1",
            Direction::Redo => "SELECT id, title FROM undo_step WHERE undone = 1 ORDER BY id LIMIT 1",
        };
        Ok(self
            .db
            .prepare_cached(sql)?
            .query_row([], |row| Ok(UndoStep { id: row.get(0)?, title: row.get(1)? }))
            .optional()?)
    }

    pub(crate) fn changes_of(&self, step: &UndoStep) -> Result<Vec<Change>> {
        let sql = "SELECT changes, format FROM undo_step WHERE id = ?";
        let (text, format): (String, u32) = self.db.query_row(sql, [step.id], |row| row.try_into())?;
        let mut changes: Vec<Change> =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text))
                .map_err(|error| Refusal::new(format!("the undo log is damaged: {error}")))?;
        for change in &mut changes {
            if let Change::Entry(_, Some(entry)) = change {
                Arc::make_mut(entry).migrate_from(format);
            }
        }
        Ok(changes)
    }

    /// Moves a step to the other side, with the changes that would cross it again.
    pub(crate) fn cross_step(&self, step: &UndoStep, inverse: &[Change]) -> Result<()> {
        self.db.execute(
            "UPDATE undo_step SET undone = 1 - undone, changes = ?, format = ? WHERE id = ?",
            (encoded(inverse)?, FORMAT, step.id),
        )?;
        Ok(())
    }
}

fn encoded(changes: &[Change]) -> Result<String> {
    serde_json::to_string(changes).map_err(Refusal::new)
}
