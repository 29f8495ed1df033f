//! How far a long piece of work has come, for another thread to show.

use std::sync::{Mutex, PoisonError};

#[derive(Default)]
pub(crate) struct Progress(Mutex<(&'static str, Option<f32>)>);

impl Progress {
    /// A stage whose length is not known.
    pub(super) fn begin(&self, stage: &'static str) {
        self.set(stage, None);
    }

    pub(super) fn count(&self, stage: &'static str, done: usize, of: usize) {
        self.set(stage, Some(done as f32 / of.max(1) as f32));
    }

    /// The stage, and how much of it is done, from 0 to 1.
    pub(crate) fn so_far(&self) -> (&'static str, Option<f32>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, stage: &'static str, done: Option<f32>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (stage, done);
    }
}
