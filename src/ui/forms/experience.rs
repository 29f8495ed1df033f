use crate::campaign::facts::Session;
use crate::refusal::Refusal;
use crate::ui::prelude::*;

const AWARDS_IN_A_ROW: usize = 5;

pub(super) fn suggested_title(history: &History) -> String {
    format!("Session {}", history.campaign().all::<Session>().count() + 1)
}

pub(super) fn session(form: &mut Form<'_>, session: &mut Session) {
    let history = form.history();
    let read_date =
        |text: &str| text.parse().map_err(|_| Refusal::new("write the real date like 2026-03-14"));
    form.pair(
        |form| form.text("title", "Title", &suggested_title(history), &mut session.title),
        |form| {
            form.optional(
                "played",
                "Played on",
                "2026-03-14",
                &mut session.played,
                ToString::to_string,
                read_date,
            )
        },
    );
    let mut present: Vec<_> = session.xp.keys().copied().collect();
    form.creatures("xp", "Present", &mut present);
    let first = session.xp.values().next().copied();
    let shared = first.filter(|&first| session.xp.values().all(|&points| points == first));
    session.xp =
        present.iter().map(|&who| (who, session.xp.get(&who).copied().or(shared).unwrap_or(0))).collect();
    let mut for_each = shared;
    form.optional_number("xp", "Experience for each", "They differ", &mut for_each);
    if let Some(points) = for_each.filter(|_| for_each != shared) {
        session.xp.values_mut().for_each(|each| *each = points);
    }
    let mut awards: Vec<_> =
        session.xp.iter_mut().map(|(&who, points)| (history.campaign().name(who), points)).collect();
    awards.sort();
    for row in awards.chunks_mut(AWARDS_IN_A_ROW) {
        form.columns(AWARDS_IN_A_ROW, |form, column| {
            if let Some((name, points)) = row.get_mut(column) {
                form.field("", name, |form| {
                    form.input(&format!("Experience for {name}"), "", *points, i64::to_string, read_number)
                });
            }
        });
    }
    form.notes("notes", "Notes", &mut session.notes);
}
