//! Tables to roll on, from rows that each have a range of rolls.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::Plan;
use super::plan::prepare;
use crate::campaign::History;
use crate::campaign::facts::{RollTable, TableKind, TableRow};
use crate::campaign::world::tables::rows_of_list;
use crate::daybook::Draft;
use crate::refusal::{Refusal, Result, at_most};
use crate::words::listed_briefly;

const MOST_ROWS: usize = 1000;
const HEAVIEST_ROW: f64 = 1000.0;

pub(super) struct Table {
    pub(super) name: String,
    /// What is rolled on it; empty for one die with a side for each number.
    pub(super) formula: String,
    pub(super) rows: Vec<Ranged>,
}

pub(super) struct Ranged {
    pub(super) first: i64,
    pub(super) last: i64,
    pub(super) result: String,
}

/// `7`, `3-5` or `96–00`.
pub(super) fn range(text: &str) -> Option<(i64, i64)> {
    let text = text.trim().trim_end_matches(['.', ':', ')', '+']);
    let (first, last) = text.split_once(['-', '–', '—']).unwrap_or((text, text));
    let number = |digits: &str| match digits.trim().trim_end_matches(".0") {
        "00" => Some(100),
        digits => digits.parse::<u32>().ok().map(i64::from),
    };
    Some((number(first)?, number(last)?)).filter(|(first, last)| first <= last)
}

pub(super) fn is_a_die(text: &str) -> bool {
    text.contains(['d', 'D']) && terms(text).is_some()
}

/// The sides of each die of `2d6 + d4 + 1`, and the sum of its plain numbers.
fn terms(formula: &str) -> Option<(Vec<usize>, i64)> {
    let (mut dice, mut plus) = (Vec::new(), 0);
    for term in formula.to_lowercase().replace(' ', "").replace("d%", "d100").split('+') {
        match term.split_once('d') {
            Some((count, sides)) => {
                let count: u8 = if count.is_empty() { 1 } else { count.parse().ok()? };
                let sides = sides.parse::<u16>().ok().filter(|&sides| sides > 0)?;
                dice.extend(std::iter::repeat_n(usize::from(sides), count.into()));
            }
            None => plus += i64::from(term.parse::<u16>().ok()?),
        }
    }
    Some((dice, plus))
}

/// The lowest total of several dice, and in how many ways each total from there on can fall.
fn ways(dice: &[usize], plus: i64) -> (i64, Vec<f64>) {
    let mut ways = vec![1.0];
    for &sides in dice {
        let with_one_more =
            |total: usize| ways[total.saturating_sub(sides - 1)..=total.min(ways.len() - 1)].iter().sum();
        ways = (0..ways.len() + sides - 1).map(with_one_more).collect();
    }
    (dice.len() as i64 + plus, ways)
}

impl Table {
    /// A row to a line, perhaps under a title.
    pub(super) fn of_list(text: &str, path: &Path) -> Self {
        let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect_vec();
        let is_numbered = |line: &&str| line.split_whitespace().next().and_then(range).is_some();
        let is_listed = |line: &&str| is_numbered(line) || line.starts_with(['-', '*', '•']);
        let has_title = lines.len() > 1
            && (lines[0].starts_with('#') || !is_listed(&lines[0]) && lines[1..].iter().all(is_listed));
        let title = if has_title { lines.remove(0).trim_matches(['#', ' ', ':']) } else { "" };
        let (dice, words): (Vec<_>, Vec<_>) =
            title.split_whitespace().partition(|word| is_a_die(word.trim_matches(['(', ')'])));
        let name = if words.is_empty() {
            path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
        } else {
            words.join(" ")
        };
        let rows = rows_of_list(&lines.join("\n"));
        let has_lost_numbers = lines
            .first()
            .zip(rows.first())
            .is_some_and(|(line, row)| is_numbered(line) && *line != row.result);
        let numbered = lines
            .first()
            .filter(|_| has_lost_numbers)
            .and_then(|line| range(line.split_whitespace().next()?));
        let mut last = numbered.map_or(0, |(first, _)| first - 1);
        let ranged = |row: TableRow| {
            last += row.weight;
            Ranged { first: last - row.weight + 1, last, result: row.result }
        };
        let formula =
            dice.first().filter(|_| has_lost_numbers).map(|die| die.trim_matches(['(', ')']).to_owned());
        Self { name, formula: formula.unwrap_or_default(), rows: rows.into_iter().map(ranged).collect() }
    }

    pub(super) fn plan(self, history: &History) -> Result<Plan> {
        let mut plan = Plan::on(history);
        self.add_to(&mut plan, history)?;
        Ok(plan)
    }

    pub(super) fn add_to(self, plan: &mut Plan, history: &History) -> Result<()> {
        at_most("rows", self.rows.len(), MOST_ROWS)?;
        if self.rows.is_empty() {
            return Err(Refusal::new("the table has no rows"));
        }
        let rows = self.weighted(&mut plan.warnings)?;
        if history.campaign().world().table(&self.name).is_some() {
            plan.warnings.push(format!(
                "There is a table called {} already. This one is rolled from now on",
                self.name
            ));
        }
        let table = RollTable { name: Some(self.name), kind: TableKind::Other, rows, ..RollTable::default() };
        plan.drafts.push(prepare(Draft::new(history.now(), table), history)?);
        Ok(())
    }

    /// Here one die picks a row, so each is weighted by how often its numbers come up.
    fn weighted(&self, warnings: &mut Vec<String>) -> Result<Vec<TableRow>> {
        const MOST_SIDES: usize = 2000;
        let dice = terms(&self.formula)
            .filter(|(dice, _)| dice.len() == 1 || dice.iter().sum::<usize>() <= MOST_SIDES);
        if dice.is_none() && !self.formula.trim().is_empty() {
            warnings.push(format!(
                "The roll {:.40} is not read, so each number is as likely as another",
                self.formula
            ));
        }
        let ways = dice.filter(|(dice, _)| dice.len() > 1).map(|(dice, plus)| ways(&dice, plus));
        if ways.is_some() {
            warnings.push(format!(
                "Here one die is rolled for {}, and the rows are weighted to the same odds",
                self.formula
            ));
        }
        let weight = |first: i64, last: i64| match &ways {
            Some((least, ways)) => (*least..)
                .zip(ways)
                .filter(|(total, _)| (first..=last).contains(total))
                .map(|(_, ways)| ways)
                .sum(),
            None => (last - first + 1) as f64,
        };
        let bounds: BTreeSet<_> = self.rows.iter().flat_map(|row| [row.first, row.last + 1]).collect();
        let (mut rows, mut gaps, mut shared) = (Vec::new(), Vec::new(), Vec::new());
        for (&first, &end) in bounds.iter().tuple_windows() {
            let results = self
                .rows
                .iter()
                .filter(|row| (row.first..=row.last).contains(&first))
                .map(|row| &row.result)
                .collect_vec();
            let numbers = if end == first + 1 { first.to_string() } else { format!("{first}-{}", end - 1) };
            match results.len() {
                0 => gaps.push(numbers),
                1 => rows.push((weight(first, end - 1), results[0].clone())),
                several => {
                    at_most("rows on one number", several, 20)?;
                    shared.push(numbers);
                    rows.push((weight(first, end - 1), results.iter().join("; ")));
                }
            }
        }
        rows.extend(self.rows.iter().filter(|row| row.last < row.first).map(|row| (0.0, row.result.clone())));
        let remarks = [
            ("Numbers that no row has are closed up", gaps),
            ("Rows that share a number are joined", shared),
        ];
        for (remark, numbers) in remarks.into_iter().filter(|(_, numbers)| !numbers.is_empty()) {
            warnings.push(format!("{remark}: {}", listed_briefly(numbers)));
        }
        let heaviest = rows.iter().map(|(weight, _)| *weight).fold(HEAVIEST_ROW, f64::max);
        if heaviest > HEAVIEST_ROW {
            warnings
                .push("A row weighs at most 1,000, so the weights are scaled down and rounded".to_owned());
        }
        let scaled = |(weight, result): (f64, String)| TableRow {
            weight: (weight * HEAVIEST_ROW / heaviest).ceil() as i64,
            result: if result.trim().is_empty() { "Nothing".to_owned() } else { result },
        };
        Ok(rows.into_iter().map(scaled).collect())
    }
}
