//! Dungeon Daybook: one clock over a campaign's wounds, commissions, journeys and experience.
//!
//! The product is the `daybook` program; `docs/architecture.md` maps the code. The few public
//! items are what it, the tests and the benchmarks need.

mod calendar;
mod campaign;
mod cartography;
mod cli;
mod crash;
mod daybook;
mod dice;
mod exchange;
mod files;
#[cfg(test)]
mod fuzzing;
mod games;
mod markdown;
mod money;
mod picture;
mod platform;
mod refusal;
mod rules;
mod search;
mod store;
mod ui;
mod words;

pub use cli::run;
pub use daybook::Daybook;
pub use refusal::Refusal;
pub use ui::App;
