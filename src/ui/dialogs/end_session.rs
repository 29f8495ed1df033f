//! Ending the session in play: its experience is given, and its plan and jottings become its notes.

use super::Contents;
use crate::campaign::Id;
use crate::campaign::facts::PageId;
use crate::daybook::Draft;
use crate::ui::composer::Composer;
use crate::ui::prelude::*;

pub(crate) struct EndSession(Composer);

impl EndSession {
    pub(crate) fn new(draft: Draft, plan: Option<PageId>) -> Self {
        let mut composer = Composer::new(draft);
        composer.ends_session = Some(plan);
        composer.take_keyboard();
        Self(composer)
    }
}

impl Contents for EndSession {
    fn title(&self) -> String {
        "End the session".to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let jottings = count(scene.campaign().world().jottings().count() as i64, "jotting");
        let plan = if self.0.ends_session.flatten().is_some() { "Your preparation and " } else { "" };
        ui.muted(format!("{plan}{jottings} will be gathered into its notes."));
        let given =
            scene.history.awards_in(None).into_iter().map(|award| award.fact.describe(scene.campaign()));
        for award in given {
            ui.caption(format!("Already awarded: {award}"));
        }
        self.0.fields(ui, scene);
        let Some(outcome) = self.0.outcome(scene) else { return };
        let recap = outcome.entry.and_then(|id| outcome.history.recap(Id::new(id)));
        ui.collapsing("What happened, as the players will read it", |ui| {
            ui.markdown(&recap.unwrap_or_default())
        });
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.0.consequences(ui, scene);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        if !self.0.submit_button(ui, scene) {
            return ui.secondary("Cancel").clicked();
        }
        scene.desk().jotter.is_open = false;
        true
    }
}
