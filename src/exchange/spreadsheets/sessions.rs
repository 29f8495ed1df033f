//! An award to a row. Rows with one title and date are one session.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;

use super::row::Row;
use super::{Field, cells};
use crate::campaign::History;
use crate::campaign::facts::{Creature, Session};
use crate::daybook::Draft;
use crate::exchange::plan::{Problems, prepare};
use crate::exchange::{Plan, Progress};
use crate::refusal::Result;
use crate::words::{folded, same_name};

pub(super) const FIELDS: [Field; 8] = [
    Field::new("title", "Title", &["session title", "session name", "session"]),
    Field::new("played", "Played on", &["date played", "real date", "session date", "date"]),
    Field::new("character", "Character", &["characters", "character name", "pc", "who"]),
    Field::new("xp", "Experience", &["exp", "xp awarded", "experience points"]),
    Field::new("notes", "Notes", &["note", "summary", "recap"]),
    Field::new("gm_notes", "GM’s notes", &["dm notes"]),
    Field::new("at", "Game date", &["in-game date"]),
    Field::new("secret", "For the GM only", &["gm only", "dm only", "hidden"]),
];

/// A session, and the row that begins it.
struct Gathered<'a> {
    row: &'a Row<'a>,
    session: Session,
    /// So is the whole of it if any of its rows is.
    secret: bool,
}

pub(super) fn plan(
    rows: &[Row<'_>],
    history: &History,
    progress: &Progress,
    plan: &mut Plan,
    problems: &mut Problems,
) -> Result<()> {
    let mut gathered = gather(rows, history, progress, problems)?;
    // Entries of one moment count in the order that they were made, and many logs have the latest on top.
    if gathered.iter().all(|group| group.session.played.is_some()) {
        gathered.sort_by_key(|group| group.session.played);
    }
    let logged: HashSet<_> = history
        .campaign()
        .all::<Session>()
        .map(|(_, _, session)| identity(&session.title, session.played))
        .collect();
    for Gathered { row, session, secret } in gathered {
        if logged.contains(&identity(&session.title, session.played)) {
            plan.warnings
                .push(format!("“{}” was logged before, so its experience counts twice", session.title));
        }
        let at = problems.note(row.read("at", |text| history.read_moment(text))).flatten();
        let draft = Draft { secret, ..Draft::new(at.unwrap_or(history.now()), session) };
        plan.drafts.extend(problems.note(prepare(draft, history).map_err(|refusal| row.placed(refusal))));
    }
    Ok(())
}

fn identity(title: &str, played: Option<NaiveDate>) -> (String, Option<NaiveDate>) {
    (folded(title), played)
}

fn gather<'a>(
    rows: &'a [Row<'a>],
    history: &History,
    progress: &Progress,
    problems: &mut Problems,
) -> Result<Vec<Gathered<'a>>> {
    let order = (rows.first().and_then(|row| row.matching.dates))
        .or_else(|| cells::order_of(rows.iter().filter_map(|row| row.text("played"))));

    let (mut gathered, mut places, mut place) = (Vec::<Gathered<'_>>::new(), HashMap::new(), None::<usize>);
    for (index, row) in rows.iter().enumerate() {
        progress.step("Checking the rows", index, rows.len())?;
        let played = problems.note(row.read("played", |text| cells::date(text, order))).flatten();
        let title = row.text("title");
        // Cells that are merged, or left blank under the first, mean the session above.
        let goes_on = place.filter(|&above| {
            let above = &gathered[above].session;
            title.is_none_or(|title| same_name(title, &above.title))
                && played.is_none_or(|_| played == above.played)
        });
        let current = match (goes_on, title) {
            (Some(above), _) => above,
            (None, Some(title)) => *places.entry(identity(title, played)).or_insert_with(|| {
                gathered.push(Gathered {
                    row,
                    session: Session { title: title.to_owned(), played, ..Session::default() },
                    secret: false,
                });
                gathered.len() - 1
            }),
            (None, None) => {
                problems.add(row.refusal("title", "cannot be empty"));
                continue;
            }
        };
        place = Some(current);
        gathered[current].secret |= row.is_secret();
        award(row, &mut gathered[current].session, history, problems);
        add_notes(row, &mut gathered[current].session);
    }
    Ok(gathered)
}

fn award(row: &Row<'_>, session: &mut Session, history: &History, problems: &mut Problems) {
    // Cells that are both merged with those above are one award.
    if row.continues("character") && row.continues("xp") {
        return;
    }
    let find = |name: &str| history.campaign().find::<Creature>(name.trim());
    // One name may have a comma of its own.
    let everyone_named = |names: &str| match find(names) {
        Ok(one) => Ok(vec![one]),
        Err(_) => {
            names.split([',', ';', '&', '\n']).filter(|name| !name.trim().is_empty()).map(find).collect()
        }
    };
    let (who, points) =
        (problems.note(row.read("character", everyone_named)), problems.note(row.number("xp")).flatten());
    if matches!(who, Some(None)) && points.is_some_and(|points| points != 0) {
        problems.add(row.refusal("character", "name who gets the experience"));
    }
    for creature in who.flatten().unwrap_or_default() {
        session.present.push(creature);
        if let Some(points) = points {
            let sum = session.xp.entry(creature).or_default();
            *sum = sum.saturating_add(points);
        }
    }
}

/// Only the column of notes is for the players to read, and not even that if it is hidden.
fn add_notes(row: &Row<'_>, session: &mut Session) {
    /// Past this the session is refused anyway.
    const LONGEST: usize = 1_000_000;
    let add = |notes: &mut String, text: &str| {
        if notes.len() < LONGEST && !format!("\n\n{notes}\n\n").contains(&format!("\n\n{text}\n\n")) {
            *notes = format!("{notes}\n\n{text}").trim_start().to_owned();
        }
    };
    let is_hidden =
        row.matching.column("notes").is_some_and(|column| row.sheet.hidden_columns.contains(&column));
    if let Some(text) = row.text("notes") {
        add(if is_hidden { &mut session.gm_notes } else { &mut session.notes }, text);
    }
    if let Some(text) = row.text("gm_notes") {
        add(&mut session.gm_notes, text);
    }
    if let Some(text) = row.text("secret").filter(|_| row.read("secret", cells::yes_or_no).is_err()) {
        add(&mut session.gm_notes, text);
    }
    for (column, text) in row.kept() {
        add(&mut session.gm_notes, &format!("{}: {text}", row.sheet.heading(column)));
    }
}
