//! Timing, and the table of results, in which each budget is marked as met or missed.

use std::time::{Duration, Instant};

pub const RUNS: usize = 21;

#[derive(Default)]
pub struct Report(Vec<Row>);

/// It gains a cell from each campaign.
struct Row {
    name: String,
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    /// What the budget is held against.
    figure: f64,
    budget: Option<f64>,
}

impl Report {
    pub fn add(&mut self, row: &str, text: String, figure: f64, budget: Option<f64>) {
        let cell = Cell { text, figure, budget };
        match self.0.iter_mut().find(|known| known.name == row) {
            Some(known) => known.cells.push(cell),
            None => self.0.push(Row { name: row.to_owned(), cells: vec![cell] }),
        }
    }

    /// The budget is in milliseconds, for the median.
    pub fn add_times(&mut self, row: &str, times: &[Duration], budget: Option<f64>) {
        self.add(row, in_words(times), milliseconds(median(times)), budget);
    }

    /// The budget is in milliseconds, for the slowest.
    pub fn add_each_time(&mut self, row: &str, times: &[Duration], budget: f64) {
        self.add(row, in_words(times), slowest(times), Some(budget));
    }

    /// How many times longer a row took in the last campaign than in the first.
    pub fn add_growth(&mut self, row: &str, of: &str, budget: f64) {
        let Some([first, last]) = self.0.iter().find(|known| known.name == of).map(|known| &known.cells[..])
        else {
            return;
        };
        let growth = last.figure / first.figure;
        self.add(row, String::new(), 0.0, None);
        self.add(row, format!("{growth:.1}×"), growth, Some(budget));
    }

    pub fn print(&self, columns: &[&str]) {
        println!("| median (slowest) | {} |\n|---|{}", columns.join(" | "), "---|".repeat(columns.len()));
        for Row { name, cells } in &self.0 {
            println!("| {name} | {} |", cells.iter().map(Cell::judged).collect::<Vec<_>>().join(" | "));
        }
    }
}

impl Cell {
    fn judged(&self) -> String {
        match self.budget {
            None => self.text.clone(),
            Some(budget) if self.figure <= budget => format!("{}, meets {budget}", self.text),
            Some(budget) => format!("{}, **misses** {budget}", self.text),
        }
    }
}

fn in_words(times: &[Duration]) -> String {
    format!("{:.1} ({:.1}) ms", milliseconds(median(times)), slowest(times))
}

fn slowest(times: &[Duration]) -> f64 {
    milliseconds(times.iter().max().copied().unwrap_or_default())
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
