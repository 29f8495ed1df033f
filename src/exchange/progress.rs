//! How far a long piece of work has come, for another thread to show or to cancel.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::refusal::{Refusal, Result};

#[derive(Default)]
pub(crate) struct Progress {
    stage: Mutex<(&'static str, Option<f32>)>,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// A stage whose length is not known.
    pub(super) fn begin(&self, stage: &'static str) {
        self.set(stage, None);
    }

    pub(super) fn count(&self, stage: &'static str, done: usize, of: usize) {
        self.set(stage, Some(done as f32 / of.max(1) as f32));
    }

    /// Like [`Self::count`], for work that can stop here.
    pub(super) fn step(&self, stage: &'static str, done: usize, of: usize) -> Result<()> {
        self.count(stage, done, of);
        self.check()
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) { Err(Refusal::new("it was cancelled")) } else { Ok(()) }
    }

    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// The stage, and how much of it is done, from 0 to 1.
    pub(crate) fn so_far(&self) -> (&'static str, Option<f32>) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, stage: &'static str, done: Option<f32>) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage, done);
    }
}
