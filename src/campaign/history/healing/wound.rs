//! One injury from the blow to its closing.

use std::sync::Arc;

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Fact, Injury, Kind};
use crate::campaign::{Entry, History, InjuryId, Order};
use crate::rules::healing::{Care, penalty_left};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::same_name;

#[derive(Debug, Clone)]
pub(crate) struct Wound {
    entry: Arc<Entry>,
    /// `None` while it never closes, as on a corpse.
    pub(crate) ends: Option<Moment>,
    /// `None` for one that only mending closes.
    need: Option<Span>,
    /// How fast it healed from each moment on.
    stretches: Vec<Stretch>,
    /// When each part, by its place in the injury's list, was mended.
    mended: Vec<(Moment, usize)>,
    closed_by_cure: bool,
    /// Some part of it is gone, which outlasts the wound.
    pub(super) has_losses: bool,
    /// Care of this wound alone, where it differs from the patient's.
    pub(super) own_care: Option<Care>,
    /// The place, among its body's wounds, of the oldest that was open when this was taken.
    pub(super) oldest_open: usize,
}

#[derive(Debug, Clone, Copy)]
struct Stretch {
    from: Moment,
    /// `None` while the patient is dead.
    care: Option<Care>,
    pace: i64,
    /// Seconds times percent, before this stretch.
    done: i64,
}

impl Stretch {
    fn done_by(&self, at: Moment) -> i64 {
        self.done + (at - self.from).0 * self.pace
    }
}

impl Wound {
    pub(super) fn new(entry: Arc<Entry>, need: Option<Span>, oldest_open: usize) -> Self {
        let has_losses =
            Injury::within(&entry.fact).is_some_and(|injury| injury.anatomy.iter().any(|part| part.lost));
        Self {
            entry,
            has_losses,
            ends: None,
            need,
            stretches: Vec::with_capacity(1),
            mended: Vec::new(),
            closed_by_cure: false,
            own_care: None,
            oldest_open,
        }
    }

    /// Progress so far is kept, and the end moves to suit the new pace.
    pub(super) fn set_pace(&mut self, from: Moment, care: Option<Care>, pace: i64) {
        let last = self.stretches.last();
        if last.is_some_and(|last| (last.care, last.pace) == (care, pace)) {
            return;
        }
        let done = last.map_or(0, |last| last.done_by(from));
        self.stretches.pop_if(|last| last.from == from);
        self.stretches.push(Stretch { from, care, pace, done });
        self.ends =
            self.need.filter(|_| pace > 0).map(|need| from + Span((need.0 * 100 - done + pace - 1) / pace));
    }

    /// Returns whether there was such a part left to mend.
    pub(super) fn mend(&mut self, part: Option<&str>, at: Moment) -> bool {
        let is_meant =
            |&index: &usize| part.is_none_or(|part| same_name(&self.injury().part_names()[index], part));
        let meant: Vec<_> =
            self.treatable_parts(at).filter(is_meant).take(part.map_or(usize::MAX, |_| 1)).collect();
        for &index in meant.iter() {
            self.mend_part(index, at);
        }
        !meant.is_empty()
    }

    pub(super) fn mend_part(&mut self, part: usize, at: Moment) {
        self.mended.push((at, part));
        if self.is_open_at(at) && self.treatable_parts(at).next().is_none() {
            (self.ends, self.closed_by_cure) = (Some(at), true);
        }
    }

    fn is_mended(&self, part: usize, at: Moment) -> bool {
        self.mended.iter().any(|&(when, done)| done == part && when <= at)
    }

    /// Those not yet mended; once it has closed, only those that are lost.
    pub(crate) fn treatable_parts(&self, at: Moment) -> impl Iterator<Item = usize> {
        let is_wanting = move |&part: &usize| {
            self.is_open_at(at) || (self.has_losses && self.injury().anatomy(part).is_lost)
        };
        (0..self.injury().part_names().len())
            .filter(move |&part| !self.is_mended(part, at))
            .filter(is_wanting)
    }

    /// Whether it has vital parts, and all of them are mended.
    pub(super) fn has_its_vitals_mended(&self, at: Moment) -> bool {
        let mut vitals = (0..self.injury().part_names().len())
            .filter(|&part| self.injury().anatomy(part).is_vital())
            .peekable();
        vitals.peek().is_some() && vitals.all(|part| self.is_mended(part, at))
    }

    pub(super) fn is_cured(&self) -> bool {
        self.closed_by_cure
    }

    pub(crate) fn id(&self) -> InjuryId {
        InjuryId::new(self.entry.id)
    }

    pub(crate) fn injury(&self) -> &Injury {
        let Fact::Injury(injury) = &self.entry.fact else { unreachable!("only an injury opens a wound") };
        injury
    }

    pub(super) fn order(&self) -> Order {
        self.entry.order()
    }

    pub(crate) fn taken(&self) -> Moment {
        self.entry.at
    }

    pub(crate) fn is_open_at(&self, at: Moment) -> bool {
        self.taken() <= at && self.ends.is_none_or(|ends| at < ends)
    }

    pub(crate) fn parts_left(&self, at: Moment) -> impl Iterator<Item = (usize, &String)> {
        let parts = self.injury().parts.iter().enumerate();
        parts.filter(move |(index, _)| !self.is_mended(*index, at))
    }

    pub(crate) fn penalty_at(&self, at: Moment) -> i64 {
        penalty_left(self.injury().penalty, self.parts_left(at).count(), self.injury().parts.len())
    }

    /// How far it has healed, from 0 to 1.
    pub(crate) fn progress(&self, at: Moment) -> f32 {
        let done = self
            .stretches
            .iter()
            .rfind(|stretch| stretch.from <= at)
            .map_or(0, |stretch| stretch.done_by(at));
        self.need.map_or(0.0, |need| done as f32 / (need.0 * 100).max(1) as f32)
    }

    pub(crate) fn heals_at(&self, history: &History) -> Explained<Option<Moment>> {
        let race = history.campaign().get(self.injury().who).map_or("", |patient| &patient.race);
        let Some(Explained { mut working, .. }) =
            self.injury().healing_time(race, history.rules_at(self.taken()))
        else {
            return Working::new(Source::Entries)
                .step("No time was typed for it", Figure::Times(0))
                .gives(self.ends);
        };
        let ends = self.stretches.iter().skip(1).map(|next| Some(next.from)).chain([self.ends]);
        for (stretch, until) in self.stretches.iter().zip(ends) {
            let from = history.calendar().short_date(stretch.from.day(), self.taken());
            match stretch.care.zip(until) {
                Some((care, until)) => working.push(
                    format!("{care} from {from}: {}", until - stretch.from),
                    Figure::Times(stretch.pace),
                ),
                None => working.push(format!("Dead from {from}"), Figure::Times(0)),
            }
        }
        match self.ends {
            Some(ends) => working
                .total(if self.closed_by_cure { "Mended" } else { "Heals" }, Figure::Moment(ends))
                .gives(Some(ends)),
            None => working.gives(None),
        }
    }
}
