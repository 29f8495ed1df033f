//! Adding parties and turning to them, and the expeditions that regroup their members.

use super::command::Edit;
use super::{Command, Draft};
use crate::calendar::Moment;
use crate::campaign::facts::{Holder, Owner, PartyChange, ShareOut, sort_once, tidy_name};
use crate::campaign::{Campaign, Change, CreatureId, Header, History, Party, PartyId};
use crate::money::Money;
use crate::refusal::{Refusal, Result, at_most};
use crate::words::listed;

const MOST_PARTIES: usize = 2_000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PartyCommand {
    /// Adds a party and turns to it, or changes one that there is.
    Put(Option<PartyId>, Party),
    TurnTo(PartyId),
    StartExpedition(Expedition),
    /// Its members leave it on its own date, and may share out its purse first.
    Dissolve {
        party: PartyId,
        shares_out: bool,
    },
}

/// A new party of characters from any others.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Expedition {
    /// Left empty, it is numbered. That of a party which nobody else is in takes that party up again.
    pub(crate) name: String,
    pub(crate) who: Vec<CreatureId>,
    /// Left out, the latest of their dates.
    pub(crate) at: Option<Moment>,
}

impl PartyCommand {
    pub(super) fn edit(self, history: &History) -> Result<Edit> {
        let campaign = history.campaign();
        match self {
            Self::Put(id, party) => put(id, party, campaign),
            Self::TurnTo(party) => {
                campaign.known_party(party)?;
                let title = format!("Turn to {}", Holder::Party(party).name(campaign));
                Ok(Edit::new(title, vec![turning_to(party, campaign)]))
            }
            Self::StartExpedition(expedition) => expedition.edit(history),
            Self::Dissolve { party, shares_out } => dissolve(party, shares_out, history),
        }
    }
}

fn turning_to(party: PartyId, campaign: &Campaign) -> Change {
    Change::Header(Header { party, ..campaign.header().clone() })
}

fn next_id(campaign: &Campaign) -> PartyId {
    PartyId(campaign.parties().keys().last().map_or(1, |last| last.0 + 1))
}

fn called(name: &str, campaign: &Campaign) -> Option<PartyId> {
    campaign.parties().iter().find(|(_, party)| party.is_called(name)).map(|(&id, _)| id)
}

fn put(id: Option<PartyId>, mut party: Party, campaign: &Campaign) -> Result<Edit> {
    let label = party.label.as_mut().map(|label| ("label", label));
    for (field, name) in [("name", &mut party.name)].into_iter().chain(label) {
        tidy_name(field, name)?;
        if called(name, campaign).is_some_and(|other| Some(other) != id) {
            return Err(Refusal::of(field, format!("there is already a party called {name}")));
        }
    }
    campaign.calendar().check_reach(party.now.day())?;
    let name = party.name.clone();
    let Some(id) = id else {
        at_most("parties", campaign.parties().len() + 1, MOST_PARTIES)?;
        let id = next_id(campaign);
        return Ok(Edit::new(
            format!("Add {name}"),
            vec![Change::Party(id, Some(party)), turning_to(id, campaign)],
        ));
    };
    Ok(Edit::new(format!("Change {name}"), vec![Change::Party(id, Some(party))]))
}

impl Expedition {
    pub(crate) fn suggested_name(campaign: &Campaign) -> String {
        let mut names = (campaign.parties().len()..).map(|number| format!("Expedition {number}"));
        names.find(|name| called(name, campaign).is_none()).unwrap_or_default()
    }

    fn edit(mut self, history: &History) -> Result<Edit> {
        let campaign = history.campaign();
        sort_once(&mut self.who);
        campaign.known_group("who", &self.who)?;
        if self.name.trim().is_empty() {
            self.name = Self::suggested_name(campaign);
        }
        let stays_behind = |party| history.last_members(party).any(|member| !self.who.contains(&member.id));
        let old = called(&self.name, campaign).filter(|&party| !stays_behind(party));
        let mut muster = history.muster(&self.who, self.at);
        if let Some(now) = old.and_then(|party| history.now_of(party)).filter(|&now| now > muster.starts) {
            muster = history.muster(&self.who, Some(now));
        }
        let (id, party) = match old {
            Some(id) => (id, Party { now: muster.starts, ..campaign.parties()[&id].clone() }),
            None => (next_id(campaign), Party::new(&self.name, muster.starts)),
        };
        let joinings =
            self.who.iter().map(|&who| Draft::new(muster.starts, PartyChange { who, party: Some(id) }));
        let title = format!("Start {} on {}", party.name.trim(), history.date_in_words(muster.starts));
        let steps = vec![
            PartyCommand::Put(old, party).into(),
            PartyCommand::TurnTo(id).into(),
            Command::RecordAll(joinings.collect()),
        ];
        let edit = Command::Together(Some(title), steps).edit(history)?;
        Ok(Edit { entry: None, cautions: muster.describe(history), ..edit })
    }
}

fn dissolve(party: PartyId, shares_out: bool, history: &History) -> Result<Edit> {
    let campaign = history.campaign();
    campaign.known_party(party)?;
    let Party { name, now, .. } = &campaign.parties()[&party];
    let members: Vec<_> = history.last_members(party).collect();
    if members.is_empty() {
        return Err(Refusal::of("party", format!("nobody is in {name}")));
    }
    let mut left = history.purse(Holder::Party(party), *now).value;
    let who: Vec<_> = history
        .party_members(party, *now)
        .filter(|member| member.is_alive())
        .map(|member| member.id)
        .collect();
    let mut drafts = Vec::new();
    if shares_out && left > Money::ZERO && !who.is_empty() {
        let shared = ShareOut { party, amount: left.min(Money::LIMIT), who };
        left = left - Money(shared.share().0 * shared.who.len() as i64);
        drafts.push(Draft::new(*now, shared));
    }
    drafts.extend(
        members
            .iter()
            .map(|member| Draft::new(member.own_date(), PartyChange { who: member.id, party: None })),
    );

    let mut cautions = Vec::new();
    let trips = members.iter().filter_map(|member| history.creature_at(member.id, *now)?.trip());
    if let Some(trip) = trips.max_by_key(|trip| trip.away.end) {
        let (journey, ends) = (campaign.name(trip.id), history.date_in_words(trip.away.end));
        cautions.push(format!("{name} are not home yet: {journey} ends on {ends}"));
    }
    if left != Money::ZERO {
        cautions.push(format!("{} is left in the purse of {name}", history.coins().show(left)));
    }
    let loot = history.held_by(Owner::Party(party), *now);
    if !loot.is_empty() {
        let loot = listed(loot.iter().map(|holding| holding.name(history)));
        cautions.push(format!("Nobody has been given {loot}"));
    }

    let mut steps = vec![Command::RecordAll(drafts)];
    // The party that is furthest behind is the likeliest to play next.
    let others = history.parties_in_play().into_iter().filter(|&other| other != party);
    if let Some(next) =
        others.min_by_key(|&other| history.now_of(other)).filter(|_| party == campaign.header().party)
    {
        steps.push(PartyCommand::TurnTo(next).into());
    }
    let edit = Command::Together(Some(format!("Dissolve {name}")), steps).edit(history)?;
    Ok(Edit { entry: None, cautions, ..edit })
}

impl From<PartyCommand> for Command {
    fn from(command: PartyCommand) -> Self {
        Self::Party(command)
    }
}
