//! `show --players`: the same values, from the players' version of the campaign.

use serde_json::Value;

use super::{Topic, show};
use crate::campaign::facts::{Commission, Creature, Encounter, Journey, Session};
use crate::campaign::history::CreatureAt;
use crate::campaign::players::PlayersVersion;
use crate::campaign::{Campaign, EntryId, History, Id};
use crate::daybook::Daybook;
use crate::refusal::{Refusal, Result};
use crate::words::Keyword;

/// Of a foe in a fight, these keys keep their values.
const PLAIN_TO_SEE: [&str; 5] = ["name", "initiative", "condition", "side", "fled"];

impl Daybook {
    pub(crate) fn show_players(&self, kind: &str, name: Option<&str>, at: Option<&str>) -> Result<Value> {
        let truth = &self.history;
        let topic = Topic::from_word(kind).map_err(Refusal::new)?;
        let at = at.map_or(Ok(truth.now()), |text| truth.read_moment(text))?;
        let known = PlayersVersion::about(subject(topic, name, truth.campaign()), truth, at)?;
        let (history, campaign) = (&known.history, known.history.campaign());
        let creature =
            subject(topic, name, campaign).and_then(|id| campaign.get::<Creature>(Id::new(id)).ok());
        if let Some(creature) = creature.filter(|creature| !creature.is_listed()) {
            return Err(Refusal::new(format!("the players do not know the figures of {}", creature.name)));
        }
        let mut shown = show(topic, name, known.at, history)?;
        match (topic, &mut shown) {
            (Topic::Encounter, fight) => hide_foes(fight, &known),
            (Topic::Encounters, Value::Array(fights)) => {
                for fight in fights {
                    hide_foes(fight, &known);
                }
            }
            (Topic::Warnings, Value::Array(warnings)) => {
                warnings.retain(|warning| !is_about_a_stranger(&warning["entry"], history));
            }
            _ => {}
        }
        Ok(shown)
    }
}

fn subject(topic: Topic, name: Option<&str>, campaign: &Campaign) -> Option<EntryId> {
    let found = match topic {
        Topic::Character => campaign.find::<Creature>(name?).map(Id::entry),
        Topic::Commission => campaign.find::<Commission>(name?).map(Id::entry),
        Topic::Journey => campaign.find::<Journey>(name?).map(Id::entry),
        Topic::Recap => campaign.find::<Session>(name?).map(Id::entry),
        _ => return None,
    };
    found.ok()
}

/// A foe has `looks` in place of its figures.
fn hide_foes(shown: &mut Value, known: &PlayersVersion) {
    let history = &known.history;
    let namesakes =
        history.campaign().all::<Encounter>().filter(|(.., encounter)| shown["name"] == *encounter.name);
    let fighters =
        namesakes.filter_map(|(id, ..)| history.fight(id, known.at)).flat_map(|fight| fight.fighters());
    let fighters: Vec<_> = fighters.collect();
    for row in shown["order"].as_array_mut().into_iter().flatten() {
        let fighter = fighters.iter().rfind(|fighter| row["name"] == fighter.name());
        let Some(keys) = row.as_object_mut() else { continue };
        if !fighter.is_some_and(CreatureAt::is_in_the_party) {
            for (_, figure) in keys.iter_mut().filter(|(key, _)| !PLAIN_TO_SEE.contains(&key.as_str())) {
                *figure = Value::Null;
            }
        }
        keys.insert("looks".to_owned(), fighter.map(CreatureAt::looks).into());
    }
}

/// A stranger's figures are not its true ones, so nothing follows from them.
fn is_about_a_stranger(entry: &Value, history: &History) -> bool {
    let campaign = history.campaign();
    let Some(entry) = entry.as_i64().and_then(|id| campaign.entry(EntryId(id)).ok()) else { return false };
    let mut concerned = entry.links().into_iter().chain([entry.id]);
    concerned.any(|id| campaign.get::<Creature>(Id::new(id)).is_ok_and(|creature| creature.stranger))
}
