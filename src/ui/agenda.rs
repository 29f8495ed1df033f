//! Events as lines of a list.

use itertools::Itertools;

use super::action::Action;
use super::prelude::*;
use super::screens::Screen;
use crate::campaign::history::Event;

pub(super) enum Line {
    Event(Event),
    /// So many are left out here.
    Gap(usize),
}

impl Line {
    /// About `most` lines, in date order. Of too many events it keeps the last, where the clock stops, and
    /// then those that are news.
    pub(super) fn of(events: &[Event], most: usize) -> Vec<Self> {
        let most = most.max(3);
        if events.len() <= most {
            return events.iter().copied().map(Self::Event).collect();
        }
        let places =
            (0..events.len()).sorted_by_key(|&place| (place + 1 < events.len(), !events[place].is_news()));
        let kept = places.take(most - 1).sorted().map(|place| Self::Event(events[place]));
        kept.chain([Self::Gap(events.len() - (most - 1))]).collect()
    }

    pub(super) fn show(&self, ui: &mut Ui, scene: &Scene<'_>) {
        match *self {
            Self::Event(event) => scene.event_row(ui, event, scene.date(event.at.day())),
            Self::Gap(more) => {
                if ui.name_link(format!("{more} more, on the timeline")).clicked() {
                    scene.act(Action::Show(Screen::Timeline));
                }
            }
        }
    }
}

impl Scene<'_> {
    /// With `when` at its end.
    pub(super) fn event_row(&self, ui: &mut Ui, event: Event, when: String) {
        let subject = event.subject(self.history);
        let what = |ui: &mut Ui| {
            ui.subject_mark(subject);
            self.mark_if_secret(ui, event.entry());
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
        for line in Line::of(events, MOST).iter() {
            line.show(ui, self);
        }
    }
}
