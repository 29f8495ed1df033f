//! Events as lines of a list.

use super::prelude::*;
use crate::campaign::history::Event;

pub(super) enum Line {
    Event(Event),
    /// So many are left out here.
    Gap(usize),
}

impl Line {
    /// About `most` lines. The last event is always among them, as it is where the clock stops.
    pub(super) fn of(events: &[Event], most: usize) -> Vec<Self> {
        let (mut lines, most) = (events.iter().copied().map(Self::Event), most.max(3));
        if events.len() <= most {
            return lines.collect();
        }
        let last = lines.next_back();
        lines.take(most - 2).chain([Self::Gap(events.len() - (most - 1))]).chain(last).collect()
    }

    pub(super) fn show(&self, ui: &mut Ui, scene: &Scene<'_>) {
        match *self {
            Self::Event(event) => scene.event_row(ui, event, scene.date(event.at.day())),
            Self::Gap(more) => ui.ends(|ui| _ = ui.caption(format!("{more} more, and last:")), |_| {}),
        }
    }
}

impl Scene<'_> {
    /// With `when` at its end.
    pub(super) fn event_row(&self, ui: &mut Ui, event: Event, when: String) {
        let subject = event.subject(self.history);
        let what = |ui: &mut Ui| {
            ui.subject_mark(subject);
            if ui.name_link(event.describe(self.history)).clicked()
                && let Ok(entry) = self.campaign().entry(event.entry())
            {
                self.reveal_as(entry, subject);
            }
        };
        ui.ends(what, |ui| _ = ui.caption(when).on_hover_text(self.moment(event.at)));
    }

    pub(super) fn event_list(&self, ui: &mut Ui, events: &[Event]) {
        const MOST: usize = 7;
        Line::of(events, MOST).iter().for_each(|line| line.show(ui, self));
    }
}
