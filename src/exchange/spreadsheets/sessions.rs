//! An award to a row. Rows with one title and date are one session.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;

use super::{Field, Plan, Row, cells};
use crate::campaign::History;
use crate::campaign::facts::{Creature, Session};
use crate::daybook::Draft;
use crate::exchange::Progress;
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
    Field::new("secret", "For the GM only", &["gm only"]),
];

/// A session, and the row that begins it.
struct Gathered<'a> {
    row: &'a Row<'a>,
    session: Session,
}

pub(super) fn plan(rows: &[Row<'_>], history: &History, progress: &Progress) -> Result<Plan> {
    let mut gathered = gather(rows, history, progress)?;
    // Entries of one moment count in the order that they were made, and many logs have the latest on top.
    if gathered.iter().all(|each| each.session.played.is_some()) {
        gathered.sort_by_key(|each| each.session.played);
    }
    let logged: HashSet<_> = history
        .campaign()
        .all::<Session>()
        .map(|(_, _, session)| identity(&session.title, session.played))
        .collect();
    let mut plan = Plan { drafts: Vec::new(), warnings: Vec::new() };
    for Gathered { row, session } in gathered {
        if logged.contains(&identity(&session.title, session.played)) {
            plan.warnings
                .push(format!("“{}” was logged before, so its experience counts twice", session.title));
        }
        let at = row.read("at", |text| history.read_moment(text))?.unwrap_or(history.now());
        let secret = row.read("secret", cells::yes_or_no)?.unwrap_or(false);
        let mut draft = Draft { secret, ..Draft::new(at, session) };
        row.admit(&mut draft, history)?;
        plan.drafts.push(draft);
    }
    Ok(plan)
}

fn identity(title: &str, played: Option<NaiveDate>) -> (String, Option<NaiveDate>) {
    (folded(title), played)
}

fn gather<'a>(rows: &'a [Row<'a>], history: &History, progress: &Progress) -> Result<Vec<Gathered<'a>>> {
    let order = (rows.first().and_then(|row| row.matching.dates))
        .or_else(|| cells::order_of(rows.iter().filter_map(|row| row.text("played"))));

    let (mut gathered, mut places, mut place) = (Vec::<Gathered<'_>>::new(), HashMap::new(), None::<usize>);
    for (index, row) in rows.iter().enumerate() {
        progress.count("Checking the rows", index, rows.len());
        let (title, played) = (row.text("title"), row.read("played", |text| cells::date(text, order))?);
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
                });
                gathered.len() - 1
            }),
            (None, None) => return Err(row.refusal("title", "cannot be empty")),
        };
        place = Some(current);
        add(row, &mut gathered[current].session, history)?;
    }
    Ok(gathered)
}

fn add(row: &Row<'_>, session: &mut Session, history: &History) -> Result<()> {
    let find = |name: &str| history.campaign().find::<Creature>(name.trim());
    // One name may have a comma of its own.
    let everyone_named = |names: &str| match find(names) {
        Ok(one) => Ok(vec![one]),
        Err(_) => {
            names.split([',', ';', '&', '\n']).filter(|name| !name.trim().is_empty()).map(find).collect()
        }
    };
    let (who, points) = (row.read("character", everyone_named)?.unwrap_or_default(), row.number("xp")?);
    if who.is_empty() && points.is_some_and(|points| points != 0) {
        return Err(row.refusal("character", "name who gets the experience"));
    }
    for each in who {
        session.present.push(each);
        if let Some(points) = points {
            let sum = session.xp.entry(each).or_default();
            *sum = sum.saturating_add(points);
        }
    }
    for (key, notes) in [("notes", &mut session.notes), ("gm_notes", &mut session.gm_notes)] {
        if let Some(text) =
            row.text(key).filter(|text| !format!("\n\n{notes}\n\n").contains(&format!("\n\n{text}\n\n")))
        {
            *notes = format!("{notes}\n\n{text}").trim_start().to_owned();
        }
    }
    Ok(())
}
