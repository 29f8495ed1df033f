//! A whole campaign as JSON, which reads back as an equal campaign.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::json::CAMPAIGN_FORMAT;
use super::{JsonFile, Progress};
use crate::calendar::{Calendar, Moment};
use crate::campaign::facts::tidy_name;
use crate::campaign::map::{Map, MapLayout, Tile};
use crate::campaign::{Campaign, Entry, FORMAT, Header, Party, PartyId};
use crate::picture::Picture;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Hex;

#[derive(Serialize, Deserialize)]
struct Archive {
    format: String,
    version: u32,
    campaign: Header,
    calendar: Calendar,
    parties: Vec<Numbered>,
    entries: Vec<Glossed>,
    map: MapLayout,
    hexes: BTreeMap<Hex, Tile>,
    map_picture: Option<Picture>,
}

#[derive(Serialize, Deserialize)]
struct Numbered {
    id: PartyId,
    party: Party,
}

/// The date and the text are for people and other programs, and are not read back.
#[derive(Serialize, Deserialize)]
struct Glossed {
    #[serde(skip_deserializing)]
    date: String,
    #[serde(skip_deserializing)]
    text: String,
    entry: Entry,
}

pub(super) fn write_campaign(campaign: &Campaign, progress: &Progress) -> Result<Vec<u8>> {
    let Map { tiles, layout, picture } = campaign.map().clone();
    let entries = campaign.chronicle().enumerate().map(|(index, entry)| {
        progress.count("Writing entries", index, campaign.entry_count());
        let (date, text) = (campaign.calendar().fixed_moment(entry.at), entry.fact.describe(campaign));
        Glossed { date, text, entry: Entry::clone(entry) }
    });
    let archive = Archive {
        format: CAMPAIGN_FORMAT.to_owned(),
        version: FORMAT,
        campaign: campaign.header().clone(),
        calendar: campaign.calendar().clone(),
        parties: campaign
            .parties()
            .iter()
            .map(|(&id, party)| Numbered { id, party: party.clone() })
            .collect(),
        entries: entries.collect(),
        map: layout,
        hexes: tiles,
        map_picture: picture,
    };
    serde_json::to_vec_pretty(&archive).map_err(Refusal::new)
}

pub(crate) fn read_campaign(file: &JsonFile, progress: &Progress) -> Result<Campaign> {
    progress.begin("Reading the entries");
    if !file.is_a_campaign() {
        return Err(file.refusal("this is no campaign that Dungeon Daybook exported"));
    }
    let campaign = file.campaign().and_then(Archive::campaign).map_err(|refusal| file.refusal(refusal));
    progress.begin("Saving and checking the campaign");
    campaign
}

impl Archive {
    /// What a command would refuse, beyond the entries: those are checked once they are stored.
    fn admit(&mut self) -> Result<()> {
        tidy_name("the campaign’s name", &mut self.campaign.name)?;
        self.parties.iter_mut().try_for_each(|stored| tidy_name("a party’s name", &mut stored.party.name))?;
        if let Some(id) = self.parties.iter().map(|stored| stored.id.0).duplicates().next() {
            return Err(Refusal::new(format!("there are two parties numbered {id}")));
        }
        self.entries
            .iter_mut()
            .flat_map(|stored| &mut stored.entry.label)
            .try_for_each(|label| tidy_name("label", label))?;
        self.map.check()?;
        self.map_picture.iter().try_for_each(|picture| picture.decode().map(drop))
    }

    fn campaign(mut self) -> Result<Campaign> {
        self.admit()?;
        let parties: BTreeMap<_, _> =
            self.parties.into_iter().map(|stored| (stored.id, stored.party)).collect();
        let mut entries: Vec<_> = self.entries.into_iter().map(|glossed| glossed.entry).collect();
        for entry in &mut entries {
            entry.migrate_from(self.version);
        }
        if !parties.contains_key(&self.campaign.party) {
            return Err(Refusal::new(format!("there is no party {}", self.campaign.party.0)));
        }
        let in_reach = |at: Moment| self.calendar.check_reach(at.clamp(Moment::FIRST, Moment::LAST).day());
        parties
            .values()
            .try_for_each(|party| in_reach(party.now).map_err(|refusal| refusal.in_context(&party.name)))?;
        let mut ids = BTreeSet::new();
        for entry in &entries {
            let refuse = |cause: Refusal| cause.in_context(format!("entry {}", entry.id));
            in_reach(entry.at).map_err(refuse)?;
            if !ids.insert(entry.id) || entry.id >= self.campaign.next_entry {
                return Err(refuse(Refusal::new("its number is used twice, or is not below next_entry")));
            }
        }
        let links = entries.iter().flat_map(|entry| entry.links().into_iter().map(|link| (entry.id, link)));
        if let Some((id, link)) = links.into_iter().find(|(_, link)| !ids.contains(link)) {
            return Err(Refusal::new(format!("entry {id} refers to entry {link}, which is missing")));
        }
        let map = Map { tiles: self.hexes, layout: self.map, picture: self.map_picture };
        let entries = entries.into_iter().map(Into::into).collect();
        Ok(Campaign::new(self.campaign, self.calendar, parties, entries).with_map(map))
    }
}
