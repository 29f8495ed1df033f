//! A page on the clock: its changes of status, its notes, and the steps of its plan.

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::{FACTION, Note, PageId, QUEST, StepOutcome};
use crate::campaign::world::PageView;
use crate::campaign::{EntryId, Id};
use crate::daybook::Draft;
use crate::ui::prelude::*;

/// Of a long story, the latest.
const MOST_LINES: usize = 40;

struct Line {
    at: Moment,
    entry: EntryId,
    mark: (Icon, Tone),
    words: String,
}

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
    let (heading, add, purpose) = match page.kind() {
        FACTION => ("Its plan", "Add a step", "What it will do, and when. Each step stops the clock."),
        QUEST => ("On the clock", "Add a deadline", "A deadline stops the clock."),
        _ => ("On the clock", "Add a date", "What has happened to it, and what will."),
    };
    let add_button = |ui: &mut Ui| {
        if ui.compact(add).clicked() {
            scene.compose_about(page, |id| step(scene, page, id));
        }
    };
    ui.ends(|ui| _ = ui.section(heading), add_button);
    let lines = lines(page);
    if lines.is_empty() {
        ui.muted(purpose);
    }
    for line in &lines[lines.len().saturating_sub(MOST_LINES)..] {
        let what = |ui: &mut Ui| {
            ui.icon(line.mark.0, line.mark.1);
            if ui.name_link(&line.words).clicked() {
                scene.amend(line.entry);
            }
        };
        ui.ends(what, |ui| {
            _ = ui.caption(scene.date(line.at.day())).on_hover_text(line.at.relative_to(scene.at))
        });
        if scene.campaign().world().step_due(Id::new(line.entry), scene.history.now()).is_some() {
            scene.step_answers(ui, Id::new(line.entry));
        }
    }
}

/// It is offered a week after the last, or after the day in view.
fn step(scene: &Scene<'_>, page: &PageView<'_>, id: PageId) -> Draft {
    let last = page.notes().filter(|(.., note)| note.is_undecided()).map(|(_, at, _)| at).max();
    let at = last.unwrap_or(scene.at).max(scene.at) + scene.history.calendar().week();
    Draft { secret: true, ..Draft::new(at, Note { page: Some(id), stops: true, ..Note::default() }) }
}

fn lines(page: &PageView<'_>) -> Vec<Line> {
    let statuses = page.statuses().map(|(id, at, change)| {
        let words = capitalised(change.status.as_deref().unwrap_or("no status"));
        Line { at, entry: id.entry(), mark: (Icon::CircleDot, Tone::Muted), words }
    });
    let reveals = page.reveals().map(|(id, at, _)| Line {
        at,
        entry: id.entry(),
        mark: (Icon::Eye, Tone::Muted),
        words: "The players learn of it".to_owned(),
    });
    let notes = page.notes().map(|(id, at, note)| {
        let (mark, lead) = match note.outcome {
            Some(StepOutcome::Happened) => ((Icon::Check, Tone::Travel), ""),
            Some(StepOutcome::Foiled) => ((Icon::X, Tone::Wound), "Foiled: "),
            None if note.stops => ((Icon::Flag, Tone::Accent), ""),
            None => ((Icon::StickyNote, Tone::Muted), ""),
        };
        Line { at, entry: id.entry(), mark, words: format!("{lead}{}", note.title) }
    });
    statuses.chain(reveals).chain(notes).sorted_by_key(|line| (line.at, line.entry)).collect()
}
