//! A character to a row.

use std::collections::HashSet;

use itertools::Itertools;

use super::row::Row;
use super::{Field, Sheet, cells};
use crate::campaign::facts::{LONGEST_NAME, Payment, Role};
use crate::campaign::{History, Id};
use crate::daybook::Draft;
use crate::exchange::newcomer::{Newcomer, class_and_level};
use crate::exchange::plan::Problems;
use crate::exchange::{Plan, Progress, secrecy};
use crate::games::Ruleset;
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};
use crate::words::{Keyword, folded, listed_briefly};

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Text,
    /// One of a list, so that a dash or "none" means nothing.
    Word,
    Number,
    YesOrNo,
    Role,
}

const FIELDS: [(Field, Holds); 17] = [
    (
        Field::new(
            "name",
            "Name",
            &["character name", "npc name", "full name", "character", "pc", "npc", "hero"],
        ),
        Holds::Text,
    ),
    (Field::new("role", "Role", &[]), Holds::Role),
    (Field::new("race", "Race", &["species", "ancestry"]), Holds::Word),
    (Field::new("class", "Class", &["class and level", "class & level"]), Holds::Word),
    (Field::new("level", "Level", &["lvl", "lv"]), Holds::Number),
    (Field::new("xp", "Experience", &["exp", "experience points"]), Holds::Number),
    (
        Field::new("max_hp", "Full hit points", &["hp max", "max hit points", "hit points", "hp"]),
        Holds::Number,
    ),
    (Field::new("ac", "Armour class", &["armor class"]), Holds::Number),
    (Field::new("speed", "Speed", &["move", "movement"]), Holds::Number),
    (Field::new("sphere", "Sphere", &[]), Holds::Word),
    (Field::new("party", "Party", &[]), Holds::Word),
    (Field::new("monster", "Monster", &[]), Holds::Word),
    (Field::new("breed", "Breed", &[]), Holds::Word),
    (Field::new("pounds", "Pounds", &[]), Holds::Number),
    (Field::new("laden", "Laden", &[]), Holds::YesOrNo),
    (Field::new("notes", "Notes", &["note", "description"]), Holds::Text),
    (Field::new("secret", "For the GM only", &["gm only", "dm only", "hidden"]), Holds::YesOrNo),
];

pub(super) fn fields(game: Ruleset) -> Vec<Field> {
    let scores = game.score_names().into_iter().map(|(key, label)| Field::new(key, label, &[]));
    FIELDS.iter().map(|(field, _)| *field).chain(scores).unique_by(|field| field.key).collect()
}

/// A column of titles may be headed Role, and one of words Speed. They are something else.
pub(super) fn suits<'a>(field: Field, cells: impl Iterator<Item = &'a str>) -> bool {
    let holds = FIELDS.iter().find(|(listed, _)| *listed == field).map_or(Holds::Number, |(_, holds)| *holds);
    let mut cells = cells.filter(|cell| !cells::means_nothing(cell)).peekable();
    cells.peek().is_none()
        || cells.any(|cell| match holds {
            Holds::Text | Holds::Word => true,
            Holds::Number => cell.contains(|c: char| c.is_ascii_digit()) || cells::fault(cell).is_some(),
            Holds::YesOrNo => cells::yes_or_no(cell).is_ok() || secrecy::is_only_a_mark(cell),
            Holds::Role => role(cell).is_ok(),
        })
}

/// Our own list of characters has figures that follow from the story.
pub(super) fn pass_over_derived(sheet: &Sheet, columns: &mut [Option<Field>]) {
    let derived = ["hp", "condition", "purse_mites"].map(|heading| sheet.column_headed(heading));
    if let [Some(hp), Some(condition), Some(purse)] = derived {
        (columns[hp], columns[condition], columns[purse]) = (None, None, None);
    }
}

pub(super) fn plan(
    rows: &[Row<'_>],
    history: &History,
    progress: &Progress,
    plan: &mut Plan,
    problems: &mut Problems,
) -> Result<()> {
    let mut names = Names::of(rows);
    let (mut odd_words, mut odd_cells) = (Vec::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        progress.step("Checking the rows", index, rows.len())?;
        let mut newcomer = newcomer(row, history, &mut odd_cells, problems);
        newcomer.set("name", names.next(row.text("name").unwrap_or_default(), history));
        match newcomer.draft(history, &mut odd_words) {
            Ok(draft) => {
                let (who, secret) = (Id::new(plan.next_id()), draft.secret);
                plan.drafts.push(draft);
                let amount: Money =
                    row.kept().filter_map(|(column, text)| money_in(row.sheet, column, text, history)).sum();
                if amount > Money::ZERO {
                    let money = Payment {
                        amount,
                        to: Some(who),
                        note: "Starting money".to_owned(),
                        ..Payment::default()
                    };
                    plan.drafts.push(Draft { secret, ..Draft::new(history.now(), money) });
                }
            }
            Err(refusal) => problems.add(row.placed(refusal)),
        }
    }
    plan.warnings.extend(Newcomer::remark_on(odd_words));
    let lists = [
        ("Cells that say more or less than a plain value are kept in own fields too", odd_cells),
        ("A name that stands more than once is numbered", names.numbered),
    ];
    for (remark, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        plan.warnings.push(format!("{remark}: {}", listed_briefly(list)));
    }
    Ok(())
}

/// Gives the second Guard a number that no other row and no character has.
struct Names {
    in_the_sheet: HashSet<String>,
    last_numbers: std::collections::HashMap<String, usize>,
    numbered: Vec<String>,
}

impl Names {
    fn of(rows: &[Row<'_>]) -> Self {
        let in_the_sheet = rows.iter().filter_map(|row| row.text("name")).map(folded).collect();
        Self { in_the_sheet, last_numbers: Default::default(), numbered: Vec::new() }
    }

    fn next(&mut self, name: &str, history: &History) -> String {
        let last = self.last_numbers.entry(folded(name)).or_default();
        *last += 1;
        if *last == 1 || name.is_empty() || name.len() > LONGEST_NAME {
            return name.to_owned();
        }
        loop {
            let numbered = format!("{name} {last}");
            if history.campaign().world().character(&numbered).is_none()
                && self.in_the_sheet.insert(folded(&numbered))
            {
                self.numbered.push(numbered.clone());
                return numbered;
            }
            *last += 1;
        }
    }
}

fn newcomer(
    row: &Row<'_>,
    history: &History,
    odd_cells: &mut Vec<String>,
    problems: &mut Problems,
) -> Newcomer {
    let mut newcomer = Newcomer::default();
    let scores = history.campaign().header().ruleset.score_names();
    let mut keep = |newcomer: &mut Newcomer, column: usize, text: &str, is_odd: bool| {
        newcomer.keep(&row.sheet.heading(column), text, row.sheet.hidden_columns.contains(&column));
        if is_odd {
            odd_cells.push(format!("“{text:.40}” in row {}", row.line.number));
        }
    };
    let of_scores = scores.iter().map(|&(key, _)| (key, Holds::Number));
    for (key, holds) in
        FIELDS.iter().map(|(field, holds)| (field.key, *holds)).chain(of_scores).unique_by(|(key, _)| *key)
    {
        let Some((column, text)) = row.matching.column(key).zip(row.text(key)) else { continue };
        let is_a_score = scores.iter().any(|&(score, _)| score == key);
        match holds {
            Holds::Text => newcomer.set(key, text),
            _ if cells::means_nothing(text) => {}
            Holds::Word => {
                match class_and_level(text).filter(|_| key == "class" && row.text("level").is_none()) {
                    Some((class, level)) => newcomer.set_class(class, level),
                    None => newcomer.set(key, text),
                }
            }
            Holds::Role if let Ok(role) = role(text) => newcomer.set(key, role.key()),
            Holds::YesOrNo if let Ok(answer) = cells::yes_or_no(text) => newcomer.set(key, answer),
            Holds::Role | Holds::YesOrNo => keep(&mut newcomer, column, text, true),
            Holds::Number if cells::means_unknown(text) => keep(&mut newcomer, column, text, true),
            Holds::Number => match figure(row, key, text, is_a_score) {
                Ok((number, says_more)) => {
                    if is_a_score {
                        newcomer.set_score(key, number)
                    } else {
                        newcomer.set(key, number)
                    }
                    if says_more {
                        keep(&mut newcomer, column, text, true);
                    }
                }
                Err(refusal) => problems.add(row.refusal(key, refusal.cause)),
            },
        }
    }
    for (column, text) in row.kept() {
        match game_field_in(row.sheet, column, text, history) {
            Some((key, number)) => newcomer.set(key, number),
            None if money_in(row.sheet, column, text, history).is_some() => {}
            None => keep(&mut newcomer, column, text, false),
        }
    }
    newcomer.set("secret", row.is_secret());
    // A column of names headed NPC says what they are.
    let heading = row.matching.column("name").map(|column| folded(&row.sheet.headings[column]));
    if row.text("role").is_none() && heading.is_some_and(|heading| heading.starts_with("npc")) {
        newcomer.set("role", Role::Npc.key());
    }
    newcomer
}

/// The number in a cell, and whether the cell says more than that.
fn figure(row: &Row<'_>, key: &str, text: &str, is_a_score: bool) -> Result<(i64, bool)> {
    let number = |text: &str| cells::number(text, row.sheet.has_decimal_comma);
    let (figure, says_more) = match number(text) {
        Ok(figure) => (figure, false),
        Err(refusal) => (number(cells::main_figure(text, key == "max_hp")).map_err(|_| refusal)?, true),
    };
    if is_a_score {
        within("abilities", figure, 1..=100)?;
    }
    Ok((figure, says_more))
}

fn role(word: &str) -> Result<Role> {
    match word.to_lowercase().as_str() {
        "pc" | "player character" => Ok(Role::Player),
        _ => Role::from_word(word).map_err(Refusal::new),
    }
}

/// Whether a cell of a column that matches no field is read all the same, and not only kept.
pub(super) fn is_understood(sheet: &Sheet, column: usize, text: &str, history: &History) -> bool {
    game_field_in(sheet, column, text, history).is_some() || money_in(sheet, column, text, history).is_some()
}

/// A figure that only this game has, with its key.
fn game_field_in(sheet: &Sheet, column: usize, text: &str, history: &History) -> Option<(&'static str, i64)> {
    let key = history.campaign().header().ruleset.field_headed(&sheet.heading(column))?;
    Some((key, cells::number(text, sheet.has_decimal_comma).ok()?))
}

/// A sum under a heading such as Purse, or a count under the name of a coin.
fn money_in(sheet: &Sheet, column: usize, text: &str, history: &History) -> Option<Money> {
    if !history.has_sums() {
        return None;
    }
    let (coins, heading) = (history.coins(), folded(&sheet.heading(column)));
    let is_a_purse = ["money", "purse", "coins", "cash", "gold"].contains(&heading.as_str());
    let of_one_coin = || {
        let coin = coins.0.iter().find(|coin| {
            coin.name.split(' ').next() == Some(&heading) || coin.symbol.len() > 1 && coin.symbol == heading
        })?;
        let count = cells::number(text, sheet.has_decimal_comma).ok()?;
        coins.parse(&format!("{count}{}", coin.symbol)).ok()
    };
    coins.parse(text).ok().filter(|_| is_a_purse).or_else(of_one_coin)
}
