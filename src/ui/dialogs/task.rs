//! Work on another thread, so that the window stays alive.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use crate::crash::CrashLog;
use crate::exchange::Progress;
use crate::refusal::{Refusal, Result};
use crate::ui::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(30);

pub(crate) struct Task<T> {
    thread: JoinHandle<Result<T>>,
    progress: Awaited,
}

/// Work that nobody waits for any longer is cancelled.
struct Awaited(Arc<Progress>);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        Self { thread: std::thread::spawn(move || work(&shared)), progress: Awaited(progress) }
    }

    /// It ends with a refusal, unless it has come too far to stop.
    pub(super) fn cancel(&self) {
        self.progress.0.cancel();
    }

    pub(super) fn wait(self) -> Result<T> {
        self.thread.join().unwrap_or_else(|_| {
            Err(Refusal::new(format!("the work stopped on a fault. {}", CrashLog::usual().advice())))
        })
    }

    /// Shows how far it has come, or empties its place and gives its result.
    pub(crate) fn watch(place: &mut Option<Self>, ui: &mut Ui) -> Option<Result<T>> {
        if let Some(task) = place.take_if(|task| task.thread.is_finished()) {
            ui.ctx().request_repaint();
            return Some(task.wait());
        }
        let (stage, done) = place.as_ref()?.progress.0.so_far();
        // A stage of unknown length sweeps the bar again and again.
        let filled = done.unwrap_or_else(|| ui.input(|input| input.time / 2.0).fract() as f32);
        ui.muted(format!("Working… {stage}"));
        ui.meter(Tone::Accent, filled);
        ui.ctx().request_repaint_after(BETWEEN_LOOKS);
        None
    }
}
