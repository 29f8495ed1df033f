//! What lies in each lane, and on which of its rows.

use std::ops::Range;

use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::{Fact, LevelUp, Note, Role, Session};
use crate::campaign::{CreatureId, EntryId};
use crate::ui::prelude::*;

pub(super) struct Lane {
    /// What a lane without an owner is called.
    pub(super) heading: &'static str,
    pub(super) owner: Option<CreatureId>,
    /// It is shown even while nothing in it is in sight.
    is_permanent: bool,
    bars: Vec<Bar>,
}

pub(super) struct Bar {
    pub(super) entry: EntryId,
    /// Empty for something that takes no time.
    pub(super) period: Range<Moment>,
    pub(super) tone: Tone,
    /// Rest days and days off.
    pub(super) idle_days: Vec<Day>,
    /// Said in place of the entry's own name.
    caption: Option<&'static str>,
    pub(super) row: usize,
    /// When the next bar on its row begins.
    pub(super) room_until: Moment,
}

pub(super) fn lanes(history: &History) -> Vec<Lane> {
    let sessions =
        history.campaign().all::<Session>().map(|(id, at, _)| Bar::new(id, at..at, Tone::Experience));
    let notes = history.campaign().all::<Note>().flat_map(|(id, first, note)| {
        // Repeats are drawn for a year either side of now.
        let (from, until) = (history.now() - Span::DAY * 400, history.now() + Span::DAY * 400);
        let next = move |after: &Moment| {
            note.next_repeat(first, from.max(*after), history.calendar()).filter(|&at| at < until)
        };
        std::iter::successors(Some(first), next).map(move |at| Bar::new(id, at..at, Tone::Accent))
    });
    let mut lanes = vec![
        Lane { heading: "Sessions", ..Lane::new(None, true, sessions.collect()) },
        Lane { heading: "Notes", ..Lane::new(None, false, notes.collect()) },
    ];
    lanes.extend(history.everyone(history.now()).map(|creature| {
        Lane::new(
            Some(creature.id),
            creature.fact.role == Role::Player && creature.is_in_the_party(),
            bars_of(creature, history),
        )
    }));
    lanes.sort_by_key(|lane| (lane.owner.is_some(), !lane.is_permanent));
    lanes
}

fn bars_of(creature: CreatureAt<'_>, history: &History) -> Vec<Bar> {
    let wounds = creature
        .all_wounds()
        .map(|wound| Bar::new(wound.id(), wound.taken()..wound.ends.unwrap_or(Moment::LAST), Tone::Wound));
    let trips = creature.trips().map(|(trip, away)| {
        let idle_days = trip.days.iter().filter(|day| day.is_rest()).map(|day| day.day).collect();
        Bar { idle_days, ..Bar::new(trip.id, away, Tone::Travel) }
    });
    let jobs = creature.jobs().filter_map(|job| {
        let bench = job.bench.as_ref()?;
        Some(Bar {
            idle_days: bench.schedule.days_off.clone(),
            ..Bar::new(job.id, bench.period.clone(), Tone::Craft)
        })
    });
    let captioned =
        |caption, period| Bar { caption: Some(caption), ..Bar::new(creature.id, period, Tone::Muted) };
    let states = creature
        .bed_rest()
        .filter(|period| !period.is_empty())
        .map(|period| captioned("Bed rest", period))
        .chain(creature.time_dead().map(|period| captioned("Dead", period)));
    let levels = history
        .campaign()
        .all_about::<LevelUp>(creature.id)
        .map(|(id, at, _)| Bar::new(id, at..at, Tone::Experience));
    let courses =
        creature.courses().iter().map(|course| Bar::new(course.id, course.period.clone(), Tone::Experience));
    // An illness is drawn no further than now, as its end would give the dice away.
    let illnesses = creature.all_afflictions().map(|illness| {
        let until = illness.ends.unwrap_or(Moment::LAST).min(history.now()).max(illness.began());
        Bar::new(illness.id(), illness.began()..until, Tone::Wound)
    });
    wounds.chain(illnesses).chain(courses).chain(trips).chain(jobs).chain(states).chain(levels).collect()
}

impl Lane {
    /// Puts each bar on the first row that is free.
    fn new(owner: Option<CreatureId>, is_permanent: bool, mut bars: Vec<Bar>) -> Self {
        bars.sort_by_key(|bar| bar.period.start);
        let mut last_on_row = Vec::<usize>::new();
        for index in 0..bars.len() {
            let start = bars[index].period.start;
            let row = last_on_row
                .iter()
                .position(|&last| bars[last].period.end <= start)
                .unwrap_or(last_on_row.len());
            match last_on_row.get_mut(row) {
                Some(last) => bars[std::mem::replace(last, index)].room_until = start,
                None => last_on_row.push(index),
            }
            bars[index].row = row;
        }
        Self { heading: "", owner, is_permanent, bars }
    }

    pub(super) fn bars_in(&self, sight: &Range<Moment>) -> impl Iterator<Item = &Bar> {
        self.bars
            .iter()
            .take_while(|bar| bar.period.start <= sight.end)
            .filter(|bar| bar.period.end >= sight.start)
    }

    pub(super) fn rows_in(&self, sight: &Range<Moment>) -> usize {
        self.bars_in(sight).map(|bar| bar.row + 1).max().unwrap_or(self.is_permanent.into())
    }
}

impl Bar {
    fn new(entry: impl Into<EntryId>, period: Range<Moment>, tone: Tone) -> Self {
        Self {
            entry: entry.into(),
            period,
            tone,
            idle_days: Vec::new(),
            caption: None,
            row: 0,
            room_until: Moment::LAST,
        }
    }

    pub(super) fn label(&self, history: &History) -> String {
        match history.campaign().entry(self.entry).map(|entry| &entry.fact) {
            Ok(Fact::LevelUp(level_up)) => format!(
                "Level {}",
                history.creature_at(level_up.who, self.period.start).map_or(0, |each| each.level())
            ),
            Ok(Fact::Exposure(exposure)) => capitalised(&exposure.to),
            _ if let Some(course) = history.course(self.entry) => course.subject_name.clone(),
            _ => self.caption.unwrap_or(history.campaign().name(self.entry)).to_owned(),
        }
    }

    pub(super) fn details(&self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.bold(self.label(scene.history));
        ui.label(match self.period.end {
            _ if self.period.is_empty() => scene.moment(self.period.start),
            Moment::LAST => format!("From {}", scene.moment(self.period.start)),
            end => format!("{} to {}", scene.moment(self.period.start), scene.moment(end)),
        });
        if !self.idle_days.is_empty() {
            ui.muted(format!("With {} off", count(self.idle_days.len() as i64, "day")));
        }
    }
}
