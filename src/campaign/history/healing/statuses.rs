//! Statuses over time: stuns, bleeding, dying and the rest.

use std::ops::Range;

use super::Body;
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Bonus, Fact, StatusChange, StatusEnd};
use crate::campaign::history::{CreatureAt, History};
use crate::campaign::paged::Paged;
use crate::campaign::{Campaign, CreatureId, EntryId, Id, Order};
use crate::rules::Explained;
use crate::rules::healing::{Condition, Status, next_round};
use crate::rules::turns::FIGHT_LAPSES;
use crate::words::{Keyword, capitalised, count, same_name};

/// A status for a stretch of time.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ActiveStatus {
    /// The injury, status or cure that it comes from.
    pub(crate) source: EntryId,
    pub(crate) status: Status,
    /// For one who is dying, the rounds that it began with.
    pub(crate) amount: i64,
    pub(crate) period: Range<Moment>,
}

impl ActiveStatus {
    pub(super) fn until_ended(source: EntryId, status: Status, amount: i64, from: Moment) -> Self {
        Self { source, status, amount, period: from..Moment::LAST }
    }

    /// The timer begins with the round after the blow.
    pub(super) fn kills_at(&self) -> Option<Moment> {
        let start = self.period.start;
        (self.status == Status::Dying)
            .then(|| if self.amount == 0 { start } else { next_round(start) + Span::ROUND * self.amount })
    }

    pub(super) fn end(&mut self, at: Moment) {
        self.period.end = at.clamp(self.period.start, self.period.end);
    }

    fn change<'a>(&self, campaign: &'a Campaign) -> Option<&'a StatusChange> {
        campaign.get(Id::new(self.source)).ok()
    }

    pub(crate) fn note<'a>(&self, history: &'a History) -> &'a str {
        self.change(&history.campaign).map_or("", |change| &change.note)
    }

    /// Its name, if it is one that the program does not know.
    pub(crate) fn own_word<'a>(&self, history: &'a History) -> Option<&'a str> {
        (self.status == Status::Own).then(|| self.note(history))
    }

    /// The entry that would end it, and no other.
    pub(crate) fn ending(&self, who: CreatureId, history: &History) -> StatusEnd {
        match self.change(&history.campaign) {
            Some(change) => StatusEnd::of(Id::new(self.source), change),
            None => StatusEnd::of_all(who, self.status),
        }
    }

    /// What it means for the one who has it.
    pub(crate) fn meaning(&self, history: &History) -> String {
        let (game, name) = (history.campaign.header().ruleset, self.note(history));
        let named = game
            .conditions()
            .into_iter()
            .find(|named| named.status == Status::Own && same_name(named.name, name));
        let spell = game
            .spell_lines()
            .iter()
            .find(|(spell, _)| *spell == name && self.status != Status::Concentrating);
        named
            .map(|named| named.meaning)
            .or(spell.map(|(_, line)| *line))
            .unwrap_or(self.status.meaning())
            .to_owned()
    }

    /// "Bleeding 3", "Stunned, 2 rounds"
    pub(crate) fn describe(&self, at: Moment, history: &History) -> String {
        let (note, lasts) = match history.campaign().entry(self.source).map(|entry| &entry.fact) {
            Ok(Fact::StatusChange(change)) => (change.note.as_str(), change.lasts),
            _ => ("", None),
        };
        let name = match self.status {
            Status::Penalty => format!("Penalty −{}", self.amount),
            Status::Bleeding => format!("Bleeding {}", self.amount),
            Status::AfterEffect | Status::Spell | Status::Own if !note.is_empty() => capitalised(note),
            status if !note.is_empty() => format!("{status} ({note})"),
            status => status.label().to_owned(),
        };
        match self.period.end {
            _ if matches!(self.status, Status::Bleeding | Status::Dying | Status::Regenerating) => name,
            _ if lasts == Some(FIGHT_LAPSES) && !matches!(self.status, Status::Out | Status::Spell) => name,
            Moment::LAST => name,
            end => format!("{name}, {}", history.time_left(at.max(self.period.start), end)),
        }
    }
}

/// In rounds, while they are few enough to count.
impl History {
    /// In rounds if it is short, and otherwise in words.
    pub(crate) fn time_left(&self, from: Moment, until: Moment) -> String {
        let round = self.round_length().0;
        match until.0.div_euclid(round) - from.0.div_euclid(round) {
            rounds @ ..100 => count(rounds, "round"),
            _ => (until - from).to_string(),
        }
    }
}

/// A creature's statuses, with those not yet over kept at hand.
#[derive(Debug, Clone, Default)]
pub(super) struct Statuses {
    all: Paged<ActiveStatus>,
    unfinished: Vec<usize>,
}

impl Statuses {
    pub(super) fn at(&self, at: Moment) -> impl Iterator<Item = &ActiveStatus> + Clone {
        self.all.iter().filter(move |active| active.period.contains(&at))
    }

    pub(super) fn unfinished(&self) -> impl Iterator<Item = &ActiveStatus> + Clone {
        self.unfinished.iter().map(|&index| &self.all[index])
    }

    pub(super) fn add(&mut self, active: ActiveStatus) {
        self.unfinished.push(self.all.len());
        self.all.push(active);
    }

    /// Ends those that `which` picks, and gives them as they were.
    pub(super) fn end(&mut self, at: Moment, which: impl Fn(&ActiveStatus) -> bool) -> Vec<ActiveStatus> {
        let mut ended = Vec::new();
        self.unfinished.retain(|&index| {
            let active = &mut self.all[index];
            if active.period.end > at && which(active) {
                ended.push(active.clone());
                active.end(at);
            }
            active.period.end > at.max(active.period.start)
        });
        ended
    }

    /// Lays the stuns and their like end to end from a moment, worst first, with one `added` and
    /// the first rounds `cured`.
    pub(super) fn queue_reeling(&mut self, from: Moment, added: Option<ActiveStatus>, mut cured: Span) {
        let is_waiting = |active: &&ActiveStatus| active.status.is_reeling() && active.period.end > from;
        let mut queue: Vec<_> = self.unfinished().filter(is_waiting).cloned().chain(added).collect();
        for &index in &self.unfinished {
            if self.all[index].status.is_reeling() {
                self.all[index].end(from);
            }
        }
        queue.sort_by_key(|active| active.status);
        let mut start = from;
        for active in queue {
            let left = active.period.end - active.period.start.max(from);
            let end = start + (left - cured.min(left));
            cured = cured - cured.min(left);
            self.add(ActiveStatus { period: start..end, ..active });
            start = end;
        }
    }

    /// Castings of one spell do not add up, in any of its strengths: only the strongest counts.
    pub(super) fn bonuses(&self, to: &str, order: Order, campaign: &Campaign) -> Vec<(String, i64)> {
        let mut strongest = Vec::<(String, i64)>::new();
        for change in self
            .at(order.0)
            .filter(|active| (active.period.start, active.source) < order)
            .filter_map(|active| active.change(campaign))
        {
            for bonus in change.bonuses.iter().filter(|bonus| bonus.to == to && bonus.when.is_empty()) {
                match strongest.iter_mut().find(|(other, _)| family(other) == family(&change.note)) {
                    Some(rival) if rival.1.abs() >= bonus.amount.abs() => {}
                    Some(rival) => *rival = (change.note.clone(), bonus.amount),
                    None => strongest.push((change.note.clone(), bonus.amount)),
                }
            }
        }
        strongest
    }

    /// How much in all of one status holds at a moment that has been reached.
    pub(super) fn total(&self, status: Status, at: Moment) -> i64 {
        self.unfinished()
            .filter(|active| active.status == status && active.period.contains(&at))
            .map(|active| active.amount)
            .sum()
    }
}

/// What lies ahead of a creature that is bleeding or dying, or has just died.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Countdown {
    pub(crate) faints: Option<Moment>,
    pub(crate) dies: Option<Moment>,
    pub(crate) soul_leaves: Option<Moment>,
}

impl Body {
    pub(super) fn is_bleeding_or_dying(&self, at: Moment) -> bool {
        self.statuses.at(at).any(|active| matches!(active.status, Status::Bleeding | Status::Dying))
    }
}

impl<'a> CreatureAt<'a> {
    /// Ailments first.
    pub(crate) fn statuses(&self) -> impl Iterator<Item = &'a ActiveStatus> + Clone + use<'a> {
        let statuses = self.life.body.statuses.at(self.at);
        statuses
            .clone()
            .filter(|active| active.status.is_an_ailment())
            .chain(statuses.filter(|active| !active.status.is_an_ailment()))
    }

    /// Stuns and their like that begin with a later round, from blows already struck.
    pub(crate) fn statuses_to_come(&self) -> Vec<&'a ActiveStatus> {
        let is_known = |active: &ActiveStatus| {
            self.history.campaign.entry(active.source).is_ok_and(|source| source.at <= self.at)
        };
        let statuses = self.life.body.statuses.all.iter();
        statuses
            .filter(|active| {
                active.period.start > self.at
                    && !active.period.is_empty()
                    && active.status.is_reeling()
                    && is_known(active)
            })
            .collect()
    }

    pub(crate) fn has(&self, status: Status) -> bool {
        self.statuses().any(|active| active.status == status)
    }

    pub(crate) fn has_word(&self, word: &str) -> bool {
        self.statuses().any(|active| active.own_word(self.history).is_some_and(|own| same_name(own, word)))
    }

    /// What spells add to a figure whatever the circumstances, each under its name.
    pub(crate) fn bonuses(&self, to: &str) -> Vec<(String, i64)> {
        self.bonuses_before(to, EntryId::LAST)
    }

    pub(crate) fn bonuses_before(&self, to: &str, entry: EntryId) -> Vec<(String, i64)> {
        self.life.body.statuses.bonuses(to, (self.at, entry), &self.history.campaign)
    }

    #[must_use]
    pub(crate) fn with_bonuses(&self, to: &str, figure: Explained<i64>) -> Explained<i64> {
        self.bonuses(to).into_iter().fold(figure, |figure, (spell, amount)| figure.plus(spell, amount))
    }

    /// The bonuses that need a circumstance, each with the name of its spell.
    pub(crate) fn bonuses_on_offer(&self) -> Vec<(&'a str, &'a Bonus)> {
        let changes = self.statuses().filter_map(|active| active.change(&self.history.campaign));
        let bonuses =
            changes.flat_map(|change| change.bonuses.iter().map(|bonus| (change.note.as_str(), bonus)));
        bonuses.filter(|(_, bonus)| !bonus.when.is_empty()).collect()
    }

    pub(crate) fn bleeding(&self) -> i64 {
        self.statuses().filter(|active| active.status == Status::Bleeding).map(|active| active.amount).sum()
    }

    pub(crate) fn countdown(&self) -> Option<Countdown> {
        let body = &self.life.body;
        if !self.is_alive() {
            let soul_leaves = body.death_at(self.at).filter(|death| death.is_in_grace(self.at))?.grace_ends;
            return Some(Countdown { faints: None, dies: None, soul_leaves: Some(soul_leaves) });
        }
        let ahead = body.phases_after(self.at).take_while(|phase| body.is_bleeding_or_dying(phase.from));
        let first =
            |condition| ahead.clone().find(|phase| phase.condition == condition).map(|phase| phase.from);
        let dies = first(Condition::Dead);
        body.is_bleeding_or_dying(self.at).then(|| Countdown {
            faints: first(Condition::Unconscious).filter(|_| self.condition() == Condition::Conscious),
            dies,
            soul_leaves: dies
                .and_then(|dies| body.death_at(dies))
                .filter(|death| death.has_a_soul)
                .map(|death| death.grace_ends),
        })
    }
}

/// A spell's name without the figures that tell its strengths apart.
fn family(spell: &str) -> &str {
    spell.split(['(', '+', '-']).next().unwrap_or(spell).trim().trim_start_matches("Mass ")
}
