//! What a single press would do beyond the entry in hand, shown before it is stored.

use super::{Contents, Dialog};
use crate::campaign::EntryId;
use crate::daybook::{Command, Losses, preview};
use crate::ui::prelude::*;

const MOST_LISTED: usize = 200;

struct Preview {
    command: Command,
    title: String,
    /// What it moves in other parties' pasts.
    moves: Vec<String>,
    losses: Losses,
}

impl Dialog {
    /// `None` for a command that touches nothing but what it names.
    pub(crate) fn preview(command: &Command, history: &History) -> Option<Self> {
        let losses = match command {
            Command::Remove(id) => Losses::of_removing(*id, history),
            Command::Step(_) | Command::Advance(_) | Command::Party(_) | Command::Accept(_) => return None,
            _ => Losses::default(),
        };
        if losses.is_empty() && history.campaign().parties().len() == 1 {
            return None;
        }
        let outcome = preview(command.clone(), history).ok()?;
        let is_worth_a_look = !losses.is_empty() || !outcome.moves_in_played_days.is_empty();
        is_worth_a_look.then(|| {
            Self::of(Preview {
                command: command.clone(),
                title: outcome.title,
                moves: outcome.moves_in_played_days,
                losses,
            })
        })
    }
}

impl Contents for Preview {
    fn title(&self) -> String {
        shortened(&self.title, 60)
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        for text in self.moves.iter().take(MOST_LISTED) {
            ui.warning(text);
        }
        entries(ui, scene, "Goes with it", &self.losses.removed);
        entries(ui, scene, "Stays, without it", &self.losses.changed);
        entries(ui, scene, "Stays, since others had a part in it", &self.losses.spared);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let label = if matches!(self.command, Command::Remove(_)) { "Remove" } else { "Go ahead" };
        let goes_ahead = ui.primary(label).clicked();
        if goes_ahead {
            scene.report(scene.submit(self.command.clone()));
        }
        goes_ahead | ui.secondary("Cancel").clicked()
    }
}

fn entries(ui: &mut Ui, scene: &Scene<'_>, heading: &str, ids: &[EntryId]) {
    if ids.is_empty() {
        return;
    }
    ui.section(heading);
    for entry in ids.iter().take(MOST_LISTED).filter_map(|&id| scene.campaign().entry(id).ok()) {
        let what = |ui: &mut Ui| {
            ui.subject_mark(entry.fact.subject());
            ui.add(egui::Label::new(entry.fact.describe(scene.campaign())).truncate());
        };
        ui.ends(what, |ui| _ = ui.caption(scene.date(entry.at.day())));
    }
    if let more @ 1.. = ids.len().saturating_sub(MOST_LISTED) {
        ui.caption(format!("and {} more", grouped(more as i64)));
    }
}
