//! Getting a campaign back from a backup. The file that it came from is never touched.

use std::path::Path;

use super::{Access, Backup, Backups, Daybook};
use crate::refusal::Result;

/// In the name of a restored copy, before the day that its backup was taken.
const AS_OF: &str = " as of ";

impl Daybook {
    /// The campaign's name, which for a restored copy says that it is one.
    pub(crate) fn title(&self) -> String {
        let name = &self.history().campaign().header().name;
        match self.path().file_stem().unwrap_or_default().to_string_lossy().rsplit_once(AS_OF) {
            Some((_, taken)) => format!("{name} (restored copy of {taken})"),
            None => name.clone(),
        }
    }

    /// The newest backup of a campaign that opens and passes its check.
    pub(crate) fn newest_sound_backup(campaign: &Path) -> Option<Backup> {
        let is_sound = |backup: &Backup| {
            Self::open_for(&backup.path, Access::Read).is_ok_and(|daybook| daybook.store.check().is_ok())
        };
        Backups::of(campaign).list().into_iter().find(is_sound)
    }

    /// Copies a backup to a new file beside its campaign, and opens that.
    pub(crate) fn restore_backup(campaign: &Path, backup: &Backup) -> Result<Self> {
        let name: String =
            campaign.file_stem().unwrap_or_default().to_string_lossy().chars().take(30).collect();
        let name = format!("{name}{AS_OF}{}", backup.taken.format("%F"));
        let path = Self::unused_path(campaign.parent().unwrap_or(campaign), &name)?;
        backup.copy_to(&path).map_err(|refusal| refusal.in_context(backup.path.display()))?;
        Self::open(&path)
    }
}
