//! The whole story, month by month: every dated entry, and what came of them.

use itertools::Itertools;

use super::View;
use super::document::{Block, Document};
use crate::calendar::Moment;
use crate::campaign::Entry;
use crate::campaign::facts::Fact;
use crate::campaign::history::Happening;
use crate::exchange::Progress;
use crate::markdown::escaped;

pub(super) fn of(view: View<'_>, progress: &Progress) -> Document {
    let (history, campaign, calendar) = (view.history, view.history.campaign(), view.history.calendar());
    let entries =
        campaign.chronicle().enumerate().filter(|(_, entry)| entry.fact.is_dated()).map(|(index, entry)| {
            progress.count("Writing entries", index, campaign.entry_count());
            (entry.at, told(entry, view))
        });
    let outcomes = history.agenda(Moment::FIRST).take_while(|event| event.at <= view.at).filter(|event| {
        use Happening::*;
        matches!(
            event.what,
            Dies(_) | WoundHeals(..) | ItemReady(_) | ItemRuined(_) | Arrives(_) | LevelReady(..)
        )
    });
    let lines = entries
        .merge_by(outcomes.map(|event| (event.at, escaped(&event.describe(history)))), |a, b| a.0 <= b.0);
    let month = |(at, _): &(Moment, String)| {
        let date = calendar.date(at.day());
        format!("{}{} {}", if *at > view.at { "Still to come: " } else { "" }, date.month_name, date.year)
    };
    let mut document = view.document(&campaign.header().name, "The chronicle".to_owned());
    for (heading, lines) in &lines.chunk_by(month) {
        let mut items = lines.map(|(at, text)| {
            format!(
                "- **{}, {}.** {}",
                escaped(&calendar.day_and_month(at.day())),
                at.clock(),
                text.replace('\n', "\n  ")
            )
        });
        document.blocks.extend([Block::Heading(heading), Block::Prose(items.join("\n"))]);
    }
    document
}

/// Its one line, and any notes that it has, as Markdown.
fn told(entry: &Entry, view: View<'_>) -> String {
    let campaign = view.history.campaign();
    let mark = if view.is_secret(entry.id) { " *(for the GM only)*" } else { "" };
    let notes = match &entry.fact {
        Fact::Note(note) => vec![note.text.clone()],
        Fact::Session(session) if session.gm_notes.trim().is_empty() => vec![session.notes.clone()],
        Fact::Session(session) => {
            vec![session.notes.clone(), "*For the GM only:*".to_owned(), session.gm_notes.clone()]
        }
        _ => Vec::new(),
    };
    let notes = notes.iter().map(|text| crate::markdown::closed(text)).filter(|text| !text.is_empty());
    [escaped(&entry.fact.describe(campaign)) + mark].into_iter().chain(notes).join("\n\n")
}
