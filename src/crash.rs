//! What a panic leaves behind: a log on this computer, and word of where it is.

use std::any::Any;
use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};

use crate::platform::APP_ID;

/// The keyboard's library reports its absence by a panic, which is no fault of the program.
pub(crate) fn is_of_a_missing_library(panic: &(dyn Any + Send)) -> bool {
    panic.downcast_ref::<String>().is_some_and(|cause| cause.starts_with("Library libxkbcommon"))
}

pub(crate) struct CrashLog(PathBuf);

impl CrashLog {
    /// Beside the window's settings.
    pub(crate) fn usual() -> Self {
        Self::within(&eframe::storage_dir(APP_ID).unwrap_or_else(std::env::temp_dir))
    }

    fn within(folder: &Path) -> Self {
        Self(folder.join("crash.log"))
    }

    /// From now on every panic, on any thread, is added to it.
    pub(crate) fn install(self) {
        std::panic::set_hook(Box::new(move |panic| {
            if is_of_a_missing_library(panic.payload()) {
                return;
            }
            let cause = panic.payload_as_str().unwrap_or("no cause was given");
            let advice = match self.add(panic) {
                Ok(()) => self.advice(),
                Err(error) => format!("No log could be written ({error}). It {panic}"),
            };
            // With no standard error either, there is nobody left to tell.
            let _ = writeln!(io::stderr(), "daybook: stopped on a fault: {cause}\n{advice}");
        }));
    }

    pub(crate) fn advice(&self) -> String {
        format!("Every action that was finished is saved. The details are in {}", self.0.display())
    }

    /// Whether there has been a panic since this was last asked.
    pub(crate) fn take_news(&self) -> bool {
        fs::remove_file(self.marker()).is_ok()
    }

    fn marker(&self) -> PathBuf {
        self.0.with_extension("unread")
    }

    fn add(&self, panic: &PanicHookInfo<'_>) -> io::Result<()> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        let (version, now) = (env!("CARGO_PKG_VERSION"), chrono::Utc::now().format("%F %T UTC"));
        let report =
            format!("{now}, daybook {version} on {OS} {ARCH}\n{panic}\n{}\n", Backtrace::force_capture());
        File::options().create(true).append(true).open(&self.0)?.write_all(report.as_bytes())?;
        File::create(self.marker()).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The hook belongs to a whole process, so the test runs itself again in another.
    #[test]
    fn a_panic_is_logged_and_the_user_is_told_where() {
        const FOLDER: &str = "CRASH_LOG_FOLDER";
        if let Some(folder) = std::env::var_os(FOLDER) {
            CrashLog::within(Path::new(&folder)).install();
            panic!("the floor gave way");
        }
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("not made yet");
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["a_panic_is_logged", "--no-capture"])
            .env(FOLDER, &folder)
            .output()
            .unwrap();
        let (log, told) = (CrashLog::within(&folder), String::from_utf8_lossy(&child.stderr));
        assert!(told.contains("the floor gave way") && told.contains(log.0.to_str().unwrap()), "{told}");
        let logged = fs::read_to_string(&log.0).unwrap();
        assert!(logged.contains("the floor gave way") && logged.contains("crash.rs:"), "{logged}");
        assert_eq!([log.take_news(), log.take_news()], [true, false]);
    }
}
