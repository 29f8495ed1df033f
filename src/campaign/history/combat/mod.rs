//! Fights. Nothing is replayed for them: a blow's harm is in the entries that come with it, and the
//! rest is looked up when it is asked for.

mod turns;

use itertools::Itertools;

use super::{CreatureAt, History};
use crate::calendar::Moment;
use crate::campaign::facts::{Encounter, Fact, FightEnd, Round};
use crate::campaign::{CreatureId, EncounterId, Entry, EntryId, Id};
use crate::rules::healing::Status;
use crate::rules::turns::FIGHT_LAPSES;
use crate::words::{count, listed, same_name};

pub(crate) use self::turns::Side;

/// An encounter as of one moment: prepared, under way or over.
pub(crate) struct Fight<'a> {
    pub(crate) id: EncounterId,
    pub(crate) encounter: &'a Encounter,
    /// Those that have begun.
    pub(crate) rounds: Vec<(Id<Round>, Moment, &'a Round)>,
    pub(crate) ended: Option<Moment>,
    pub(crate) at: Moment,
    pub(crate) history: &'a History,
}

impl History {
    pub(crate) fn fight(&self, id: EncounterId, at: Moment) -> Option<Fight<'_>> {
        let rounds: Vec<_> =
            self.campaign.all_about::<Round>(id).filter(|(_, when, _)| *when <= at).collect();
        let last_round = rounds.last().map(|&(round, when, _)| (when, round.entry()));
        let mut ends = self.campaign.all_about::<FightEnd>(id).map(|(end, when, _)| (when, end.entry()));
        let ended = ends.find(|&end| end.0 <= at && Some(end) > last_round).map(|(when, _)| when);
        Some(Fight { id, encounter: self.campaign.get(id).ok()?, rounds, ended, at, history: self })
    }

    /// The one whose round began last comes first.
    pub(crate) fn fights_under_way(&self, at: Moment) -> impl Iterator<Item = Fight<'_>> {
        let rounds = self.campaign.between(at - FIGHT_LAPSES, at).rev();
        let encounters = rounds.filter_map(|entry| Some(entry.as_kind::<Round>()?.2.encounter));
        encounters.unique().filter_map(move |id| self.fight(id, at)).filter(|fight| fight.ended.is_none())
    }

    /// The monsters of the fights under way.
    pub(crate) fn extras(&self, at: Moment) -> Vec<CreatureAt<'_>> {
        self.fights_under_way(at).flat_map(|fight| fight.present()).filter(CreatureAt::is_an_extra).collect()
    }
}

impl<'a> Fight<'a> {
    pub(crate) fn begun(&self) -> Option<Moment> {
        self.rounds.first().map(|(_, at, _)| *at)
    }

    pub(crate) fn open_name(&self) -> String {
        Encounter::open_name(self.begun().unwrap_or(self.at), &self.history.campaign)
    }

    pub(crate) fn round_begun(&self) -> Option<Moment> {
        self.rounds.last().map(|(_, at, _)| *at)
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.ended.is_none() && self.round_begun().is_some_and(|begun| self.at - begun <= FIGHT_LAPSES)
    }

    pub(crate) fn next_round_begins(&self) -> Moment {
        let round = self.history.round_length().0;
        if self.is_under_way() { Moment((self.at.0.div_euclid(round) + 1) * round) } else { self.at }
    }

    /// The moment that it is seen at: its last, once it is over.
    pub(crate) fn moment(&self) -> Moment {
        self.ended.or(self.round_begun().filter(|_| !self.is_under_way())).unwrap_or(self.at)
    }

    pub(crate) fn fighters(&self) -> Vec<CreatureAt<'a>> {
        let fighters = self.history.campaign.fighters(self.id).into_iter();
        fighters.filter_map(|who| self.history.creature_at(who, self.moment())).collect()
    }

    /// All that was written of its fighters while it lasted, in order.
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = &'a Entry> + use<'a> {
        let (campaign, fighters) = (&self.history.campaign, self.history.campaign.fighters(self.id));
        let first =
            self.rounds.first().map_or((Moment::LAST, EntryId::LAST), |&(id, at, _)| (at, id.entry()));
        let mut ends = campaign.all_about::<FightEnd>(self.id).map(|(id, at, _)| (at, id.entry()));
        let end = ends.rfind(|&(at, _)| Some(at) == self.ended).unwrap_or((Moment::LAST, EntryId::LAST));
        let last = self.ended.or(self.round_begun().map(|begun| self.at.min(begun + FIGHT_LAPSES)));
        let entries =
            self.begun().zip(last).into_iter().flat_map(|(begun, last)| campaign.between(begun, last));
        entries.map(AsRef::as_ref).filter(move |entry| {
            entry.order() > first
                && (entry.order() <= end || entry.came_with == Some(end.1))
                && !matches!(entry.fact, Fact::Resting(_) | Fact::Item(_) | Fact::XpAward(_))
                && entry.fact.is_dated()
                && entry.links().iter().any(|&id| fighters.contains(&Id::new(id)))
        })
    }

    /// Whether it had foes, and none of them can go on.
    pub(crate) fn is_won(&self) -> bool {
        let foes = self.side(Side::Foes);
        !foes.is_empty() && foes.iter().all(|foe| !foe.can_act() || foe.has(Status::Fled))
    }

    /// Those for whom rounds still matter.
    pub(crate) fn unsettled(&self) -> Vec<CreatureAt<'a>> {
        self.fighters().into_iter().filter(|fighter| fighter.danger().is_some()).collect()
    }

    /// Those who were unconscious or dead at some moment of it.
    pub(crate) fn fallen(&self) -> Vec<CreatureAt<'a>> {
        let lasted = self.begun().unwrap_or(self.at)..=self.moment();
        let fell = |fighter: &CreatureAt<'_>| {
            let mut turns = fighter.turning_points().filter(|at| lasted.contains(at));
            !fighter.can_act() || turns.any(|at| !fighter.as_of(at).can_act())
        };
        self.fighters().into_iter().filter(fell).collect()
    }

    /// The fighter meant by a name or some of its letters: `br` for Brann, `w3` for Wolf 3.
    pub(crate) fn fighter_called(&self, typed: &str) -> Option<CreatureId> {
        let letters: Vec<_> = typed.to_lowercase().chars().filter(|letter| !letter.is_whitespace()).collect();
        let likeness = |fighter: &CreatureAt<'_>| {
            let name = fighter.name().to_lowercase();
            let mut rest = name.chars();
            letters.iter().all(|letter| rest.any(|own| own == *letter)).then(|| {
                let begins = name.starts_with(&typed.trim().to_lowercase());
                let has_its_initial = name.chars().next() == letters.first().copied();
                (!same_name(&name, typed), !begins, !has_its_initial, !fighter.can_act(), name.len())
            })
        };
        let fighters = self.present();
        fighters.iter().filter_map(|fighter| Some((likeness(fighter)?, fighter.id))).min().map(|(_, who)| who)
    }

    /// For a recap. The wounds that it leaves are entries of their own.
    pub(crate) fn summary(&self) -> String {
        let is_known = |fighter: &CreatureAt<'_>| !self.history.campaign.is_secret(fighter.id.entry());
        let fallen = self.fighters().into_iter().filter(|fighter| !fighter.can_act() && is_known(fighter));
        let (extras, named): (Vec<_>, Vec<_>) = fallen.partition(CreatureAt::is_an_extra);
        let foes = Some(self.encounter.foes_in_words()).filter(|foes| !foes.is_empty());
        let against = foes.map(|foes| format!(" against {foes}")).unwrap_or_default();
        let extras = (!extras.is_empty()).then(|| count(extras.len() as i64, "foe"));
        let fallen = listed(extras.into_iter().chain(named.iter().map(|fighter| fighter.name().to_owned())));
        let losses = if fallen.is_empty() { fallen } else { format!("; {fallen} fell") };
        format!("{}: {}{against}{losses}", self.encounter.name, count(self.rounds.len() as i64, "round"))
    }
}
