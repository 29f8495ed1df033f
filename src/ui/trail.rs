//! Back and Forward, over every screen and whatever it had in hand.

use super::desk::{Chosen, Desk};
use super::screens::Screen;

const MOST_VISITS: usize = 200;

#[derive(Clone, Copy, Default)]
struct Visit {
    screen: Screen,
    chosen: Chosen,
}

impl Visit {
    fn looks_like(self, other: Self) -> bool {
        let (a, b) = (self.chosen, other.chosen);
        self.screen == other.screen
            && match self.screen {
                Screen::World => (a.world_tab, a.page, a.table) == (b.world_tab, b.page, b.table),
                Screen::Characters => a.creature == b.creature,
                Screen::Sessions => a.session == b.session,
                _ => true,
            }
    }
}

#[derive(Default)]
pub(crate) struct Trail {
    behind: Vec<Visit>,
    here: Visit,
    ahead: Vec<Visit>,
}

impl Trail {
    pub(super) fn leads_back(&self) -> bool {
        !self.behind.is_empty()
    }

    pub(super) fn leads_forward(&self) -> bool {
        !self.ahead.is_empty()
    }
}

impl Desk {
    /// At the end of each frame. Returns whether the view has moved.
    pub(super) fn mark_the_trail(&mut self) -> bool {
        let visit = Visit { screen: self.screen, chosen: self.chosen };
        let left = std::mem::replace(&mut self.trail.here, visit);
        if left.looks_like(visit) {
            return false;
        }
        self.trail.ahead.clear();
        self.trail.behind.push(left);
        if self.trail.behind.len() > MOST_VISITS {
            self.trail.behind.remove(0);
        }
        true
    }

    pub(super) fn go_back(&mut self) {
        if let Some(visit) = self.trail.behind.pop() {
            self.trail.ahead.push(self.trail.here);
            self.return_to(visit);
        }
    }

    pub(super) fn go_forward(&mut self) {
        if let Some(visit) = self.trail.ahead.pop() {
            self.trail.behind.push(self.trail.here);
            self.return_to(visit);
        }
    }

    fn return_to(&mut self, visit: Visit) {
        (self.trail.here, self.chosen) = (visit, visit.chosen);
        self.turn_to(visit.screen);
    }
}
