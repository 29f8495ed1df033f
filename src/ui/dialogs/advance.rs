//! "Advance until…": pick where the clock goes, and see what happens on the way.

use super::Contents;
use crate::calendar::{Moment, Span};
use crate::ui::prelude::*;

pub(super) struct AdvanceUntil {
    to: Moment,
    run_on: bool,
    form: FormState,
}

impl AdvanceUntil {
    pub(super) fn new(history: &History) -> Self {
        Self { to: goals(history)[0].0, run_on: false, form: FormState::focused() }
    }
}

/// Never empty.
fn goals(history: &History) -> Vec<(Moment, String)> {
    let now = history.now();
    let sunrise = history.rules_at(now).day.sunrise;
    let all_fit = if history.not_recovering(now).next().is_some() {
        "All who can be are fit"
    } else {
        "Everyone is fit"
    };
    let goals = [
        (history.agenda(now).next().map(|event| event.at), "The next event"),
        (history.everyone_fit(now).map(|fit| fit.value), all_fit),
        (Some((now + Span::SECOND).first_day_reaching(sunrise).at(sunrise)), "Sunrise"),
    ];
    goals.into_iter().filter_map(|(at, name)| Some((at?, name.to_owned()))).collect()
}

impl Contents for AdvanceUntil {
    fn title(&self) -> String {
        "Advance until…".to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.form.show(ui, Some(scene.history), |form| {
            form.choice("goal", "Until", &mut self.to, goals(scene.history));
            form.moment("to", "Or a date, or so long", &mut self.to);
            let ways = [(false, "Stop there".to_owned()), (true, "Run on".to_owned())];
            form.choice(
                "run_on",
                "At a deadly check, a death, a ruin, an arrival or a delivery",
                &mut self.run_on,
                ways,
            );
        });
        let advance = scene.history.advance(self.to, self.run_on);
        ui.rule();
        ui.section("On the way");
        scene.event_list(ui, &advance.events);
        if self.to < advance.from {
            ui.warning(
                "This sets the clock back. To see an earlier day, drag the timeline’s marker instead.",
            );
        } else if advance.events.is_empty() {
            ui.muted("Nothing falls due.");
        }
        if advance.wanted.is_some() {
            ui.warning(format!("The clock will stop at {}", scene.moment(advance.to)));
        }
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        self.form.submit(ui, "Advance", || scene.advance(self.to, self.run_on))
            | ui.secondary("Cancel").clicked()
    }
}
