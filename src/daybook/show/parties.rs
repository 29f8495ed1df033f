//! Every party with its own date, and everyone's place in them.

use serde_json::Value;

use crate::campaign::facts::Holder;
use crate::campaign::{History, shown};

pub(super) fn parties(history: &History) -> Value {
    let (campaign, in_play) = (history.campaign(), history.parties_in_play());
    let parties = campaign.parties().iter().map(|(&id, party)| {
        let members: Vec<_> = history.last_members(id).map(|member| member.name()).collect();
        shown!(history, {
            "name": party.name,
            "now": party.now,
            "present": id == campaign.header().party,
            "dissolved": !in_play.contains(&id),
            "secret": party.secret,
            "members": members,
            "purse_mites": history.purse(Holder::Party(id), party.now).value.0,
        })
    });
    parties.collect()
}

pub(super) fn roster(history: &History) -> Value {
    let campaign = history.campaign();
    let lines = history.roster_board().into_iter().map(|line| {
        shown!(history, {
            "name": campaign.name(line.who),
            "party": line.party.map(|party| Holder::Party(party).name(campaign)),
            "now": line.date,
            "hex": line.place,
            "place": line.place.map(|hex| campaign.map().name_of(hex)),
            "doing": line.doing.describe(history),
            "free_at": line.free,
        })
    });
    lines.collect()
}
