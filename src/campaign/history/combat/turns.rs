//! Who is in a fight, on which side, and whose turn it is.

use super::Fight;
use crate::campaign::facts::{Role, StatusChange};
use crate::campaign::history::CreatureAt;
use crate::campaign::history::combat::Fact;
use crate::campaign::{CreatureId, Entry, EntryId};
use crate::rules::Explained;
use crate::rules::healing::Status;
use crate::rules::turns::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Party,
    Foes,
}

impl CreatureAt<'_> {
    /// An NPC is a foe unless it travels with a party.
    pub(crate) fn side(&self) -> Side {
        let is_a_friend = match self.fact.encounter {
            Some(_) => self.fact.ally,
            None => self.fact.role != Role::Npc || self.party().is_some(),
        };
        if is_a_friend { Side::Party } else { Side::Foes }
    }

    /// A nameless monster of one encounter.
    pub(crate) fn is_an_extra(&self) -> bool {
        self.fact.encounter.is_some()
    }

    /// Why rounds still matter to it, as the rest of "It …". Nobody waits for a nameless monster.
    pub(crate) fn danger(&self) -> Option<&'static str> {
        let is_left_for_dead = || {
            self.is_alive()
                && !self.can_act()
                && self.fit_at().is_none()
                && self.rules().recovery().keeps_vitals()
        };
        match self.countdown() {
            _ if self.is_an_extra() => None,
            Some(_) if !self.is_alive() => Some("can yet be saved"),
            Some(_) if self.bleeding() > 0 => Some("is bleeding"),
            Some(_) => Some("is dying"),
            None if self.fast_illness().is_some() => Some("is poisoned"),
            None => is_left_for_dead().then_some("is dying"),
        }
    }
}

impl<'a> Fight<'a> {
    /// With those who have fled or are yet to come.
    pub(crate) fn side(&self, side: Side) -> Vec<CreatureAt<'a>> {
        self.fighters().into_iter().filter(|fighter| fighter.side() == side).collect()
    }

    pub(crate) fn has_arrived(&self, fighter: &CreatureAt<'_>) -> bool {
        fighter.fact.arrives.is_none_or(|round| round <= self.rounds.len() as i64)
    }

    /// One that was summoned stays only while what summoned it is at work.
    fn has_vanished(&self, fighter: &CreatureAt<'_>) -> bool {
        let campaign = &self.history.campaign;
        let cause = campaign.entry(fighter.id).ok().and_then(|entry| entry.came_with);
        let Some(summons) = cause.filter(|&cause| fighter.is_an_extra() && cause != self.id.entry()) else {
            return false;
        };
        !campaign.all_about::<StatusChange>(summons).any(|(id, _, change)| {
            let bearer = self.history.creature_at(change.who, fighter.at);
            bearer.is_some_and(|bearer| bearer.statuses().any(|active| active.source == id.entry()))
        })
    }

    /// Those who have come and not vanished, be they down or fled.
    pub(crate) fn present(&self) -> Vec<CreatureAt<'a>> {
        self.fighters()
            .into_iter()
            .filter(|fighter| self.has_arrived(fighter) && !self.has_vanished(fighter))
            .collect()
    }

    /// Those who take a turn, as they do, and then the rest.
    pub(crate) fn order(&self) -> Vec<(CreatureAt<'a>, Option<Explained<Turn>>)> {
        let game = self.history.campaign.header().ruleset;
        let turn = |fighter: &CreatureAt<'_>| {
            let (_, begun, round) =
                self.rounds.last().filter(|_| game.takes_turns(*fighter) && !fighter.has(Status::Fled))?;
            Some(game.initiative(*fighter, *round.initiative.get(&fighter.id)?, *begun))
        };
        let fighters = self.fighters().into_iter().filter(|fighter| !self.has_vanished(fighter));
        let mut order: Vec<_> = fighters.map(|fighter| (fighter, turn(&fighter))).collect();
        order.sort_by_key(|(fighter, turn)| {
            (turn.is_none(), turn.as_ref().map(|turn| turn.value), !fighter.is_alive())
        });
        order
    }

    /// What has been written of one fighter since the round began.
    pub(crate) fn this_round(&self, who: CreatureId) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let (round, begun) =
            self.rounds.last().map_or((EntryId::LAST, self.at), |&(id, at, _)| (id.entry(), at));
        let entries = self.history.campaign.about_between(who, begun, self.at);
        entries.map(AsRef::as_ref).filter(move |entry| entry.order() > (begun, round))
    }

    pub(crate) fn is_done(&self, fighter: CreatureAt<'_>) -> bool {
        self.this_round(fighter.id).any(|entry| matches!(entry.fact, Fact::TurnEnd(_)))
            || fighter.rules().game().has_acted(fighter, self)
    }

    /// `None` once everyone is done with the round.
    pub(crate) fn whose_turn(&self) -> Option<CreatureId> {
        let mut order = self.order().into_iter();
        order.find(|(fighter, turn)| turn.is_some() && !self.is_done(*fighter)).map(|(fighter, _)| fighter.id)
    }
}
