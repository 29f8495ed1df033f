//! Words that have been typed, and are in no entry yet. Undo does not touch them.

use std::collections::BTreeMap;

use super::Store;
use crate::refusal::Result;

impl Store {
    pub(crate) fn draft_texts(&self) -> Result<BTreeMap<String, String>> {
        let mut statement = self.db.prepare("SELECT field, text FROM draft_text")?;
        let rows = statement.query_map([], |row| row.try_into())?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn put_draft_text(&self, field: &str, text: Option<&str>) -> Result<()> {
        match text {
            Some(text) => {
                self.db.execute("REPLACE INTO draft_text (field, text) VALUES (?, ?)", [field, text])?
            }
            None => self.db.execute("DELETE FROM draft_text WHERE field = ?", [field])?,
        };
        Ok(())
    }
}
