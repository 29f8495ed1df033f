use crate::calendar::Moment;
use crate::campaign::EntryId;
use crate::campaign::facts::{LevelUp, Session};
use crate::refusal::Refusal;
use crate::ui::prelude::*;

/// Five labels in a row have room for names of so many letters.
const SHORT_NAME: usize = 7;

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
    form.creatures("present", "Present", &mut session.present);
    let counts_wealth = form.rules().game().rewards_wealth();
    form.columns(2 + usize::from(counts_wealth), |form, column| match column {
        0 => form.number("xp_each", "Experience for each", &mut session.xp_each),
        1 if counts_wealth => form.money("wealth", "Or for each one’s new wealth", &mut session.wealth),
        _ => form
            .field("milestone", "Or a milestone", |form| form.switch("A level each", &mut session.milestone)),
    });
    let mut earners: Vec<_> = session
        .present
        .iter()
        .chain(session.xp.keys())
        .map(|&who| (history.campaign().name(who), who))
        .collect();
    earners.sort();
    earners.dedup();
    let in_a_row = if earners.iter().all(|(name, _)| name.chars().count() <= SHORT_NAME) { 5 } else { 3 };
    for row in earners.chunks(in_a_row) {
        form.columns(in_a_row, |form, column| {
            let Some(&(name, who)) = row.get(column) else { return };
            let mut extra = session.xp.remove(&who);
            form.optional_number("xp", &format!("Extra for {name}"), "0", &mut extra);
            session.xp.extend(extra.map(|extra| (who, extra)));
        });
    }
    form.pair(
        |form| form.notes("notes", "Notes, in Markdown", &mut session.notes),
        |form| form.notes("gm_notes", "Notes for the GM only", &mut session.gm_notes),
    );
    form.optional_moment(
        "since",
        "In the game, it began",
        "Where the last session ended",
        &mut session.since,
    );
}

pub(super) fn level_up(form: &mut Form<'_>, level_up: &mut LevelUp, at: Moment, amends: Option<EntryId>) {
    let Some(creature) = form.history().creature_at(level_up.who, at) else { return };
    let (level, _) = creature.before_level(amends, level_up.starting_level);
    form.ui.bold(format!("{}, level {level}", creature.name()));
    form.rules().game().level_form(form, level_up, at, amends);
}

/// For a game whose levels leave nothing to choose.
pub(crate) fn typed_level(form: &mut Form<'_>, level_up: &mut LevelUp) {
    form.numbers("hit_dice", "Hit points gained", "None", &mut level_up.hit_dice);
}
