//! One creature in a round: its orders, its initiative and what holds it back.

use itertools::Itertools;

use super::arms::Arm;
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Damage, Declaration, Fact, Strike};
use crate::campaign::history::{CreatureAt, Fight};
use crate::campaign::{Entry, EntryId, Order};
use crate::games::darkest::rules::combat::{
    Action, Hindered, Hindrance, Initiative, Tempo, sneak_attack_reach,
};
use crate::games::darkest::rules::spells::Spell;
use crate::games::kinds::Casting;
use crate::rules::abilities::Ability;
use crate::rules::healing::{Status, rounds_between};
use crate::rules::turns::FIGHT_LAPSES;
use crate::words::{Keyword, count};

/// A spell on its way.
pub(crate) struct Preparation {
    pub(crate) spell: String,
    /// Whole rounds since it began, or since damage last spoilt it.
    pub(crate) rounds: i64,
    pub(crate) needs: i64,
}

impl<'a> CreatureAt<'a> {
    /// What is about it up to this moment, latest first.
    fn lately(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.history.campaign().about_between(self.id, Moment::FIRST, self.at).rev().map(AsRef::as_ref)
    }

    /// Its standing orders and their date. They lapse with their fight, and a preparation with its casting.
    fn declaration(&self) -> Option<(Moment, &'a Declaration)> {
        let is_in_it = |fight: &Fight<'_>| self.history.campaign().fighters(fight.id).contains(&self.id);
        let begun = self.history.fights_under_way(self.at).find(is_in_it).and_then(|fight| fight.begun());
        let since = begun.unwrap_or(self.at - FIGHT_LAPSES);
        let mut has_cast = false;
        for entry in self.lately().take_while(|entry| entry.at >= since) {
            match &entry.fact {
                Fact::Casting(casting) => has_cast |= casting.apply && casting.who == self.id,
                Fact::Declaration(orders) if has_cast && orders.action == Action::PrepareSpell => {
                    return None;
                }
                Fact::Declaration(orders) => return Some((entry.at, orders)),
                _ => {}
            }
        }
        None
    }

    /// Without any, it attacks.
    pub(crate) fn orders(&self) -> Declaration {
        let declared = self.declaration().map(|(_, orders)| orders.clone());
        let mut orders = declared.unwrap_or(Declaration { who: self.id, ..Declaration::default() });
        // Haste and slowness cancel out, and neither adds up.
        let spells: i64 = self.bonuses(Tempo::BONUS).iter().map(|(_, amount)| amount.signum()).unique().sum();
        if orders.tempo == Tempo::Normal && spells != 0 {
            orders.tempo = if spells > 0 { Tempo::Hasted } else { Tempo::Slowed };
        }
        orders
    }

    pub(crate) fn preparation(&self) -> Option<Preparation> {
        let (declared, orders) =
            self.declaration().filter(|(_, orders)| orders.action == Action::PrepareSpell)?;
        let spell = self.history.campaign().spell(orders.spell.as_deref()?)?;
        let mut since = self.lately().take_while(|entry| entry.at >= declared);
        // Damage spoils the preparation.
        let spoilt =
            since.find(|entry| matches!(entry.fact, Fact::Damage(_))).map(|entry| entry.at + Span::ROUND);
        let rounds = rounds_between(spoilt.unwrap_or(declared), self.at).max(0);
        Some(Preparation { spell: spell.name.clone(), rounds, needs: spell.preparation(self.level()) })
    }

    /// Whether a spell takes rounds of preparation, and it has not begun them.
    pub(crate) fn has_yet_to_prepare(&self, spell: &Spell) -> bool {
        spell.preparation(self.level()) > 0
            && self.preparation().is_none_or(|begun| begun.spell != spell.name)
    }

    pub(crate) fn hindered(&self) -> Option<Hindered> {
        self.statuses().find_map(|active| {
            Some(Hindered { hindrance: Hindrance::of(active.status)?, penalty: -active.amount })
        })
    }

    /// Why the book would not let it take an action.
    pub(crate) fn bar_to(&self, action: Action) -> Option<String> {
        let hindered = self.hindered().filter(|hindered| !hindered.hindrance.allows(action));
        let state = match hindered {
            _ if !self.can_act() => self.condition().label(),
            Some(hindered) => hindered.hindrance.label(),
            None if action == Action::Attack && self.has(Status::Disarmed) => Status::Disarmed.label(),
            None => return None,
        };
        Some(format!("{} is {}", self.name(), state.to_lowercase()))
    }

    /// Why a blow breaks the book's rules for what is held.
    pub(crate) fn bar_to_wielding(&self, strike: &Strike) -> Option<String> {
        let arm = self.arm_for(strike).ok()??;
        let lacks_a_hand = (arm.two_handed || strike.off_hand) && self.shield_bonus().is_some();
        lacks_a_hand.then(|| format!("{}’s shield takes a hand that {} needs", self.name(), arm.name))
    }

    /// Why its state would not let it cast a spell.
    pub(crate) fn bar_to_casting(&self, spell: &Spell) -> Option<String> {
        const SPEECHLESS: [Status; 3] = [Status::Mute, Status::Strangled, Status::Airless];
        if spell.automatic && self.is_alive() {
            return None;
        }
        let speechless = SPEECHLESS.into_iter().find(|&status| self.has(status));
        let unready =
            self.preparation().filter(|begun| begun.spell == spell.name && begun.rounds < begun.needs);
        self.bar_to(Action::CastSpell)
            .or(self.has_word(Casting::DRAINED).then(|| format!("{} cannot cast", self.name())))
            .or(speechless.map(|status| format!("{} is {}", self.name(), status.label().to_lowercase())))
            .or(unready.map(|Preparation { spell, rounds, needs }| {
                format!("{spell} takes {} of preparation, and has had {rounds}", count(needs, "round"))
            }))
            .or(self.disruption(Action::CastSpell).filter(|_| !spell.snap))
    }

    /// Damage earlier in the round spoils a casting or an activation that was declared for it.
    pub(crate) fn disruption(&self, action: Action) -> Option<String> {
        let mut this_round = self.lately().take_while(|entry| rounds_between(entry.at, self.at) == 0);
        let is_hurt =
            this_round.any(|entry| entry.as_kind::<Damage>().is_some_and(|(.., damage)| damage.hp > 0));
        (is_hurt && self.orders().action == action)
            .then(|| format!("{} was hurt earlier this round, so it is spent without effect", self.name()))
    }

    /// How far it may move a critical's roll, up or down, when it strikes unseen.
    pub(crate) fn sneak_attack_reach(&self, strike: &Strike) -> Option<i64> {
        let reach = sneak_attack_reach(self.build().ranks("Sneak Attack"), strike.target_running);
        (strike.attacker_unseen && reach > 0).then_some(reach)
    }

    /// Those that it struck before a point, latest first.
    pub(super) fn strikes_before(&self, order: Order) -> impl Iterator<Item = (Moment, &'a Strike)> {
        let strikes =
            self.lately().filter(move |entry| entry.order() < order).filter_map(Entry::as_kind::<Strike>);
        strikes.filter(|(_, _, strike)| strike.attacker == Some(self.id)).map(|(_, at, strike)| (at, strike))
    }

    /// Its next attack, were it the same as its last.
    pub(crate) fn usual_strike(&self) -> Strike {
        let last = self.strikes_before((self.at, EntryId::LAST)).map(|(_, last)| last.clone()).next();
        let Strike { with, table, bonus, size, .. } = last.unwrap_or_default();
        let with = with.filter(|name| self.arm_called(name).is_some());
        Strike { attacker: Some(self.id), with, table, bonus, size, ..Strike::default() }
    }

    pub(super) fn usual_arm(&self) -> Option<Arm> {
        self.arm_for(&self.usual_strike()).ok()?
    }

    pub(crate) fn initiative(&self, round_begun: Moment) -> Initiative {
        let (orders, monster) = (self.orders(), self.fact.fights_as(self.rules()));
        // What it draws in this round must not move it in this round's order.
        let mut earlier = self.strikes_before((round_begun, EntryId::default()));
        let arm = self.arm_for(earlier.next().map_or(&Strike::default(), |(_, last)| last)).ok().flatten();
        Initiative {
            bonus: monster
                .map_or_else(|| self.build().scores.bonus(Ability::Dex), |monster| monster.initiative)
                + self.fact.initiative.unwrap_or(0)
                + self.bonuses("initiative").iter().map(|(_, amount)| amount).sum::<i64>(),
            declared: orders.declared,
            tempo: orders.tempo,
            two_handed: orders.action == Action::Attack
                && arm.is_some_and(|arm| arm.two_handed && !arm.is_ranged),
            hindrance: self.hindered().map(|hindered| hindered.hindrance),
        }
    }

    pub(crate) fn blows_struck_since(&self, since: Moment) -> i64 {
        self.strikes_before((self.at, EntryId::LAST)).take_while(|(at, _)| *at >= since).count() as i64
    }

    /// How many its orders and its state give it in a round, counted from 1.
    pub(crate) fn blows_in(&self, round: i64) -> i64 {
        let orders = self.orders();
        let is_free =
            self.can_act() && self.hindered().is_none_or(|hindered| hindered.hindrance.allows_attacks());
        let usual = self.usual_arm().map_or(0, |arm| arm.blows);
        if is_free && orders.action.strikes() { orders.tempo.attacks(usual, round) } else { 0 }
    }
}
