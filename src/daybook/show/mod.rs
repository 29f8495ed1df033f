//! The campaign as JSON, for scripts. Keys may be added here, but never renamed or removed.

mod creature;
mod pages;
mod parties;
mod players;
mod reply;
mod story;

use serde_json::Value;

use self::creature::character;
pub(super) use self::reply::result;
use self::story::{commission, date, entry, event, fight, journey, session};
use super::Daybook;
use crate::calendar::Moment;
use crate::campaign::facts::{Commission, Holder, Owner, Project};
use crate::campaign::{History, shown};
use crate::refusal::{Refusal, Result};
use crate::words::{Keyword, keywords, same_name};

keywords! {
    Topic {
        Date = "date", "date";
        Characters = "characters", "characters";
        Character = "character", "character";
        Commissions = "commissions", "commissions";
        Commission = "commission", "commission";
        Projects = "projects", "projects";
        Journeys = "journeys", "journeys";
        Journey = "journey", "journey";
        Encounters = "encounters", "encounters";
        Encounter = "encounter", "encounter";
        Map = "map", "map";
        Pages = "pages", "pages";
        Page = "page", "page";
        Tables = "tables", "tables";
        Sessions = "sessions", "sessions";
        Recap = "recap", "recap";
        Party = "party", "party";
        Parties = "parties", "parties";
        Roster = "roster", "roster";
        Agenda = "agenda", "agenda";
        Warnings = "warnings", "warnings";
        Entries = "entries", "entries";
        Rules = "rules", "rules";
        Spells = "spells", "spells";
        Spell = "spell", "spell";
    }
}

impl Daybook {
    /// One JSON value about the campaign, as of the moment `at` or else now.
    pub fn show(&self, kind: &str, name: Option<&str>, at: Option<&str>) -> Result<Value> {
        let history = &self.history;
        let topic = Topic::from_word(kind).map_err(Refusal::new)?;
        let at = at.map_or(Ok(history.now()), |text| history.read_moment(text))?;
        show(topic, name, at, history)
    }
}

fn show(topic: Topic, name: Option<&str>, at: Moment, history: &History) -> Result<Value> {
    let campaign = history.campaign();
    Ok(match (topic, name) {
        (Topic::Character, Some(name)) => {
            history.creature_at(campaign.find(name)?, at).map(|creature| character(creature, history)).into()
        }
        (Topic::Commission, Some(name)) => {
            history.job(campaign.find::<Commission>(name)?).map(|job| commission(job, at, history)).into()
        }
        (Topic::Journey, Some(name)) => {
            history.trip(campaign.find(name)?).map(|trip| journey(trip, at, history)).into()
        }
        (Topic::Encounter, Some(name)) => {
            history.fight(campaign.find(name)?, at).map(|found| fight(&found, history)).into()
        }
        (Topic::Page, Some(title)) => pages::page(&campaign.world().find(title)?, at, history),
        (Topic::Spell, Some(name)) => {
            let spells = history.rules_at(at).game().spells(campaign).into_iter();
            let mut named =
                spells.filter(|spell| spell["name"].as_str().is_some_and(|own| same_name(own, name)));
            named.next().ok_or_else(|| Refusal::new(format!("no spell is called \"{name}\"")))?
        }

        (Topic::Recap, Some(title)) => shown!(history, { "markdown": history.recap(campaign.find(title)?) }),
        (
            Topic::Character
            | Topic::Commission
            | Topic::Journey
            | Topic::Encounter
            | Topic::Recap
            | Topic::Page
            | Topic::Spell,
            None,
        ) => {
            return Err(Refusal::new(format!("show {topic} needs a name")));
        }
        (_, Some(name)) => {
            return Err(Refusal::new(format!("show {topic} takes no name, but was given \"{name}\"")));
        }
        (Topic::Map, _) => {
            shown!(history, { "hex_miles": campaign.map().layout.hex_miles, "hexes": campaign.map().tiles })
        }
        (Topic::Pages, _) => {
            campaign.world().pages().iter().map(|page| pages::page(page, at, history)).collect()
        }
        (Topic::Parties, _) => parties::parties(history),
        (Topic::Roster, _) => parties::roster(history),
        (Topic::Spells, _) => history.rules_at(at).game().spells(campaign).into(),

        (Topic::Tables, _) => pages::tables(history),
        (Topic::Date, _) => date(at, history),
        (Topic::Rules, _) => history.rules_at(at).changes().iter().cloned().collect(),
        (Topic::Party, _) => {
            let party = campaign.header().party;
            shown!(history, {
                "name": campaign.party().name,
                "purse_mites": history.purse(Holder::Party(party), at).value.0,
                "belongings": pages::belongings(Owner::Party(party), at, history),
            })
        }
        (Topic::Characters, _) => history.everyone(at).map(|creature| character(creature, history)).collect(),
        (Topic::Commissions, _) => campaign
            .all::<Commission>()
            .filter_map(|(id, ..)| history.job(id))
            .map(|job| commission(job, at, history))
            .collect(),
        (Topic::Projects, _) => campaign
            .all::<Project>()
            .filter_map(|(id, ..)| history.job(id))
            .map(|job| commission(job, at, history))
            .collect(),
        (Topic::Journeys, _) => campaign
            .all()
            .filter_map(|(id, ..)| history.trip(id))
            .map(|trip| journey(trip, at, history))
            .collect(),
        (Topic::Encounters, _) => campaign
            .all()
            .filter_map(|(id, ..)| history.fight(id, at))
            .map(|found| fight(&found, history))
            .collect(),
        (Topic::Sessions, _) => {
            campaign.all().map(|(id, at, played)| session(id, played, at, history)).collect()
        }
        (Topic::Agenda, _) => history.agenda(at).map(|coming| event(coming, history)).collect(),
        (Topic::Warnings, _) => {
            history.all_warnings(at).map(|concern| story::warning(concern, history)).collect()
        }
        (Topic::Entries, _) => campaign.chronicle().map(|written| entry(written, history)).collect(),
    })
}
