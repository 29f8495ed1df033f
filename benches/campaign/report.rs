//! Timing, and the table of results.

use std::time::{Duration, Instant};

pub const RUNS: usize = 21;

/// Each row gains a cell from each campaign.
#[derive(Default)]
pub struct Report(Vec<(String, Vec<String>)>);

impl Report {
    pub fn add(&mut self, row: &str, cell: String) {
        match self.0.iter_mut().find(|(name, _)| name == row) {
            Some((_, cells)) => cells.push(cell),
            None => self.0.push((row.to_owned(), vec![cell])),
        }
    }

    pub fn add_times(&mut self, row: &str, times: &[Duration]) {
        let slowest = times.iter().max().copied().unwrap_or_default();
        self.add(row, format!("{:.1} ({:.1}) ms", milliseconds(median(times)), milliseconds(slowest)));
    }

    pub fn time(&mut self, row: &str, mut work: impl FnMut()) {
        self.add_times(row, &[(); RUNS].map(|()| time(&mut work)));
    }

    pub fn print(&self, columns: &[&str]) {
        println!("| median (slowest) | {} |\n|---|{}", columns.join(" | "), "---|".repeat(columns.len()));
        self.0.iter().for_each(|(name, cells)| println!("| {name} | {} |", cells.join(" | ")));
    }
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn median<T: Ord + Copy>(values: &[T]) -> T {
    *values.to_vec().select_nth_unstable(values.len() / 2).1
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
