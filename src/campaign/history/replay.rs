//! Brings a history up to date with its campaign. Working one out from nothing is the same run,
//! with everything stale.

use std::sync::Arc;

use super::agenda::recurs;
use super::findings::{Found, Origin};
use super::house_rules::RulesOverTime;
use super::stale::Stale;
use super::{Concern, Event, Happening, History, Warning};
use crate::calendar::Moment;
use crate::campaign::facts::Affected;
use crate::campaign::{Campaign, Change, EntryId};
use crate::refusal::Result;

/// What every stage reads and reports to.
pub(crate) struct Replay<'a> {
    pub(crate) campaign: &'a Campaign,
    pub(crate) rules: &'a RulesOverTime,
    /// How far the clock of any party has come.
    pub(crate) latest_now: Moment,
    /// Since the last were filed.
    pub(super) found: Found,
    filed: Vec<(Origin, Found)>,
}

impl Replay<'_> {
    pub(crate) fn happens(&mut self, at: Moment, what: Happening) {
        self.found.events.push(Event { at, what });
    }

    pub(crate) fn warn(&mut self, entry: impl Into<EntryId>, concern: Concern, until: Moment) {
        self.found.warnings.push(Warning::new(entry, concern, until));
    }

    pub(super) fn warn_of(&mut self, warnings: Vec<Warning>) {
        self.found.warnings.extend(warnings);
    }

    /// Ends one piece of work. If it has found nothing, what it found before is dropped.
    pub(super) fn file(&mut self, origin: Origin) {
        self.filed.push((origin, std::mem::take(&mut self.found)));
    }

    pub(super) fn discard(&mut self) {
        self.found = Found::default();
    }
}

impl History {
    /// Fails only where the facts together cannot be computed, as for a traveller without speed.
    pub(crate) fn derive(mut campaign: Campaign) -> Result<Self> {
        let rules = Arc::new(RulesOverTime::of(&campaign)?);
        campaign.coins = rules.first.coins.clone().into();
        let stale = Stale::everything(&campaign);
        Self::empty(campaign, rules).renewed(stale)
    }

    /// The same as [`Self::derive`] gives for the changed campaign, at a cost that follows what
    /// the changes touch. With it come the changes that take them back.
    pub(crate) fn after(&self, changes: &[Change]) -> Result<(Self, Vec<Change>)> {
        let mut campaign = self.campaign.clone();
        let inverse = campaign.change(changes);
        let history = match self.stale_after(changes, &campaign) {
            Some(stale) => Self { campaign, ..self.clone() }.renewed(stale)?,
            None => Self::derive(campaign)?,
        };
        Ok((history, inverse))
    }

    /// `None` if anything may be.
    fn stale_after(&self, changes: &[Change], changed: &Campaign) -> Option<Stale> {
        let mut stale = Stale::nothing();
        for change in changes {
            let Change::Entry(id, _) = change else { continue };
            for campaign in [&self.campaign, changed] {
                let Some(entry) = campaign.entries.get(*id) else { continue };
                if entry.fact.affects().contains(&Affected::Everything) {
                    return None;
                }
                stale.written(entry, campaign);
            }
        }
        let (was, is) = (latest_now(&self.campaign), latest_now(changed));
        if was != is {
            // The clock decides which dice of an illness have fallen, and how often a wage was paid.
            stale.from(was.min(is));
            let ill = self.lives.iter().filter(|(_, life)| life.body.is_ill_from(was.min(is)));
            stale.bodies.extend(ill.map(|(&who, _)| who));
            if self.counts_coins() {
                stale.every_purse(changed);
            }
        }
        Some(stale)
    }

    /// Each stage reads only those before it.
    fn renewed(mut self, mut stale: Stale) -> Result<Self> {
        let (campaign, rules) = (&self.campaign.clone(), &*self.rules.clone());
        let (found, filed) = Default::default();
        let replay = &mut Replay { campaign, rules, latest_now: latest_now(campaign), found, filed };
        self.renew_recurring(&stale);
        self.renew_careers(&stale, replay);
        self.renew_gear(&mut stale, replay);
        self.renew_trips(&mut stale, replay)?;
        self.renew_bodies(&mut stale, replay);
        self.renew_jobs(&mut stale, replay)?;
        self.renew_purses(&mut stale, replay);
        self.renew_reviews(stale, replay);
        self.findings.renew(std::mem::take(&mut replay.filed));
        Ok(self)
    }

    /// All that has been worked out, piece by piece, for comparing two histories.
    #[cfg(test)]
    pub(crate) fn all_results(&self) -> Vec<String> {
        let Self {
            campaign: _,
            rules: _,
            lives,
            roster,
            players,
            animals,
            recurring,
            trips,
            jobs,
            purses,
            findings,
        } = self;
        let pieces: [&dyn std::fmt::Debug; _] =
            [roster, players, animals, recurring, trips, jobs, purses, findings];
        // Where a checkpoint lies depends on the order of the changes.
        let lives = lives.values().map(|life| super::Life { checkpoint: None, ..life.clone() });
        lives.map(|life| format!("{life:?}")).chain(pieces.map(|piece| format!("{piece:?}"))).collect()
    }

    fn renew_recurring(&mut self, stale: &Stale) {
        for &id in &stale.entries {
            match self.campaign.entries.get(id) {
                Some(entry) if recurs(entry) => self.recurring.insert(id),
                _ => self.recurring.remove(&id),
            };
        }
    }
}

fn latest_now(campaign: &Campaign) -> Moment {
    campaign.parties().values().map(|party| party.now).max().unwrap_or_default()
}
