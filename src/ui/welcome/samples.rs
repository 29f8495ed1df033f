//! The sample campaigns, one for each game.

use crate::games::Ruleset;
use crate::ui::prelude::*;

/// Returns the game whose sample is asked for.
pub(super) fn offer(ui: &mut Ui) -> Option<Ruleset> {
    let (first, sample) = (Ruleset::default(), Ruleset::default().sample());
    ui.title(sample.name);
    ui.muted(sample.blurb);
    let mut wanted = ui.secondary("Open the sample campaign").clicked().then_some(first);
    ui.rule();
    ui.caption("Or a small one in another game");
    ui.horizontal_wrapped(|ui| {
        for &game in Ruleset::ALL.iter().filter(|&&game| game != first) {
            let button = ui.compact(game.title()).accessible_name(format!("Open the sample: {game}"));
            if button.on_hover_text(game.sample().blurb).clicked() {
                wanted = Some(game);
            }
        }
    });
    wanted
}
