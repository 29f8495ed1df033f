//! Rolling on named tables, whose rows may hold dice and other tables.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;

use super::World;
use crate::campaign::EntryId;
use crate::campaign::facts::{RollTable, TableKind, TableRow};
use crate::dice::{Dice, Roll};
use crate::markdown;
use crate::refusal::{Refusal, Result, within};
use crate::words::{folded, same_name};

/// How far tables may lead on to others.
const DEEPEST: usize = 20;
/// How many rows one roll may come to.
const MOST_ROWS: usize = 500;
const LONGEST_RESULT: usize = 200_000;

/// Those that come with the program. The campaign's own of the same name take their place.
pub(crate) static SHIPPED: LazyLock<Vec<RollTable>> = LazyLock::new(|| {
    let lists = include_str!("../../../assets/tables.md").split("\n## ").skip(1);
    let table = |(name, list): (&str, &str)| RollTable {
        name: Some(name.trim().to_owned()),
        kind: TableKind::Other,
        rows: rows_of_list(list),
        ..RollTable::default()
    };
    lists.filter_map(|list| list.split_once('\n')).map(table).collect()
});

pub(crate) fn shipped(name: &str) -> Option<&'static RollTable> {
    SHIPPED.iter().find(|table| same_name(table.title(), name))
}

/// A row for each line. Bullets are dropped. If every line begins with a number or a range that
/// follows on from the one before, as on a printed table, those give the weights.
pub(crate) fn rows_of_list(list: &str) -> Vec<TableRow> {
    let lines = list.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<_> = lines
        .map(|line| ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line))
        .collect();
    let numbered: Option<Vec<_>> = lines.iter().map(|line| numbered_row(line)).collect();
    let follows_on = |rows: &Vec<(i64, i64, &str)>| {
        rows.first().is_some_and(|first| first.0 <= 3)
            && rows.iter().tuple_windows().all(|(row, next)| next.0 == row.1 + 1)
    };
    let row = |weight, result: &str| TableRow { weight, result: result.trim().to_owned() };
    match numbered.filter(follows_on) {
        Some(rows) => rows.into_iter().map(|(first, last, result)| row(last - first + 1, result)).collect(),
        None => lines.into_iter().map(|line| row(1, line)).collect(),
    }
}

/// The first and last number of `3-5. Wolves`, and its words.
fn numbered_row(line: &str) -> Option<(i64, i64, &str)> {
    let (numbers, result) = line.split_once(char::is_whitespace)?;
    let numbers = numbers.trim_end_matches(['.', ':', ')']);
    let (first, last) = numbers.split_once(['-', '–']).unwrap_or((numbers, numbers));
    let number =
        |digits: &str| if digits == "00" { Some(100) } else { digits.parse::<u16>().ok().map(i64::from) };
    let (first, last) = (number(first)?, number(last)?);
    (first <= last).then_some((first, last, result))
}

/// The rows as [`rows_of_list`] reads them back, unless one has no weight or several lines.
pub(crate) fn list_of_rows(rows: &[TableRow]) -> String {
    let mut list = String::new();
    for (numbers, row) in numbers_of(rows).zip(rows) {
        list.push_str(&format!("{numbers}. {}\n", row.result));
    }
    list
}

/// What must be rolled for each row: `1`, `2-4`.
pub(crate) fn numbers_of(rows: &[TableRow]) -> impl Iterator<Item = String> {
    rows.iter().scan(0, |last, row| {
        let first = *last + 1;
        *last += row.weight;
        Some(match row.weight {
            0 => "–".to_owned(),
            1 => first.to_string(),
            _ => format!("{first}-{last}"),
        })
    })
}

impl<'a> World<'a> {
    /// The campaign's own named tables with their entries, then the shipped ones that they leave.
    pub(crate) fn tables(self) -> Vec<(Option<EntryId>, &'a RollTable)> {
        let own = self.campaign.all::<RollTable>().filter(|(.., table)| table.name.is_some());
        let own = own.map(|(id, _, table)| (Some(id.entry()), table));
        let mut tables: Vec<_> = own.sorted_by_cached_key(|(_, table)| folded(table.title())).collect();
        let is_left = |table: &&RollTable| self.campaign.called::<RollTable>(table.title()).next().is_none();
        tables.extend(SHIPPED.iter().filter(is_left).map(|table| (None, table)));
        tables
    }

    /// A person's name that nobody has yet.
    pub(crate) fn rolled_name(self, dice: &mut impl Roll) -> Option<String> {
        let (_, name) = self.roll(self.table("Name")?, None, dice).ok()?;
        Some(self.campaign.unused_name(&name))
    }

    /// By its name, or else its label or number.
    pub(crate) fn table(self, name: &str) -> Option<&'a RollTable> {
        let campaign = self.campaign;
        let by_entry = || {
            let id = EntryId::from_tag(name).or_else(|| campaign.labelled(name))?;
            campaign.entry(id).ok()?.as_kind().map(|(.., table)| table)
        };
        let own = campaign.called::<RollTable>(name).last().map(|(_, table)| table);
        own.or_else(|| shipped(name)).or_else(by_entry)
    }

    /// The number rolled, or else `typed`, and the row's words with all in them rolled too.
    pub(crate) fn roll(
        self,
        table: &RollTable,
        typed: Option<i64>,
        dice: &mut impl Roll,
    ) -> Result<(i64, String)> {
        self.check_ends(table)?;
        let mut rows_left = MOST_ROWS;
        self.roll_within(table, typed, dice, &mut rows_left)
    }

    /// Refuses a table that leads back to itself, or on and on.
    pub(crate) fn check_ends(self, table: &RollTable) -> Result<()> {
        self.follow(table, &mut Vec::new(), &mut HashSet::new())
    }

    fn follow(self, table: &RollTable, path: &mut Vec<String>, sound: &mut HashSet<String>) -> Result<()> {
        path.push(table.title().to_owned());
        if path.len() > DEEPEST {
            let cause = format!("{} leads through more than {DEEPEST} tables, which is the limit", path[0]);
            return Err(Refusal::of("table", cause));
        }
        for link in table.rows.iter().flat_map(|row| markdown::links(&row.result)) {
            if let Some(start) = path.iter().position(|name| same_name(name, &link.target)) {
                let circle = path[start..].iter().chain([&path[start]]).join(" → ");
                return Err(Refusal::of(
                    "table",
                    format!("these tables name each other in a circle: {circle}"),
                ));
            }
            if let Some(next) = self.table(&link.target)
                && sound.insert(folded(&link.target))
            {
                self.follow(next, path, sound)?;
            }
        }
        path.pop();
        Ok(())
    }

    fn roll_within(
        self,
        table: &RollTable,
        typed: Option<i64>,
        dice: &mut impl Roll,
        rows_left: &mut usize,
    ) -> Result<(i64, String)> {
        let too_much = |what: String| {
            Refusal::of("table", format!("one roll comes to more than {what}, which is the limit"))
        };
        *rows_left = rows_left.checked_sub(1).ok_or_else(|| too_much(format!("{MOST_ROWS} rows")))?;
        if table.sides() == 0 {
            return Err(Refusal::of("table", format!("no row of {} has a weight", table.title())));
        }
        let roll = typed.unwrap_or_else(|| dice.die(table.sides()));
        within("roll", roll, 1..=table.sides())?;
        let row = table.row(roll).unwrap_or_default();
        let (mut text, mut done) = (String::new(), 0);
        for link in markdown::links(row) {
            text += &with_dice_rolled(&row[done..link.range.start], dice);
            match self.table(&link.target) {
                Some(inner) => text += &self.roll_within(inner, None, dice, rows_left)?.1,
                None => text += &row[link.range.clone()],
            }
            done = link.range.end;
        }
        text += &with_dice_rolled(&row[done..], dice);
        if text.len() > LONGEST_RESULT {
            return Err(too_much(format!("{LONGEST_RESULT} letters")));
        }
        Ok((roll, text))
    }
}

/// Replaces each word such as `3d6`, `1d4+1` or `2d6×10`.
fn with_dice_rolled(words: &str, dice: &mut impl Roll) -> String {
    let is_of_dice = |letter: char| letter.is_alphanumeric() || "+-×*%".contains(letter);
    let mut text = String::new();
    for (_, run) in &words.chars().chunk_by(|&letter| is_of_dice(letter)) {
        let word: String = run.collect();
        // Emphasis may stand before the dice, and a unit or a hyphen after them: **2d6gp**.
        let start = word.len() - word.trim_start_matches(['*', '+', '-', '×']).len();
        let end = word
            .rfind(|letter: char| letter.is_ascii_digit() || letter == '%')
            .map_or(start, |last| last + 1);
        match word.get(start..end).and_then(|sum| total(sum, dice)) {
            Some(total) => text += &format!("{}{total}{}", &word[..start], &word[end..]),
            None => text += &word,
        }
    }
    text
}

fn total(sum: &str, dice: &mut impl Roll) -> Option<i64> {
    let (sum, factor) = sum.split_once(['×', '*', 'x']).unwrap_or((sum, "1"));
    let factor = i64::from(factor.parse::<u32>().ok()?);
    let sum: Dice = sum.contains(['d', 'D']).then(|| sum.parse().ok())??;
    Some(sum.throw(dice).0.saturating_mul(factor))
}
