//! What is met on the road, by day and by night.

use super::Trip;
use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::{
    Band, Encounter, Journey, Meeting, RollTable, TableKind, TableRow, Watch, table_for,
};
use crate::campaign::history::History;
use crate::campaign::{Campaign, CreatureId, Id};
use crate::dice::Roller;
use crate::rules::Rules;
use crate::rules::travel::Leg;
use crate::words::{Keyword, whole_number};

/// The rows that a day's two checks come to, on the ground where it begins and where it camps.
pub(super) fn on(
    day: Day,
    grounds: [Option<&Leg>; 2],
    journey: &Journey,
    own_tables: &[&RollTable],
    rules: &Rules,
) -> [Option<String>; 2] {
    [Watch::Day, Watch::Night].map(|watch| {
        let (roll, leg) = (journey.encounter_roll(day, watch)?, grounds[watch as usize]?);
        let game_tables = rules.marching().encounter_tables().iter().filter(|_| journey.game_tables);
        let table = table_for(own_tables.iter().copied(), TableKind::Encounters, &leg.terrain)
            .or_else(|| table_for(game_tables, TableKind::Encounters, &leg.terrain))?;
        table.result(roll).map(str::to_owned)
    })
}

/// The check's own roll seeds the dice, so they fall the same way whenever they are asked for.
fn with_its_dice(row: &str, dice: &mut Roller, campaign: &Campaign) -> String {
    let table =
        RollTable { rows: vec![TableRow { weight: 1, result: row.to_owned() }], ..RollTable::default() };
    campaign.world().roll(&table, Some(1), dice).map_or_else(|_| row.to_owned(), |(_, text)| text)
}

/// A check that has found something.
pub(crate) struct RoadEncounter<'a> {
    pub(crate) at: Moment,
    pub(crate) day: Day,
    pub(crate) watch: Watch,
    pub(crate) what: String,
    /// What the game master made of it.
    pub(crate) outcome: Option<(Id<Meeting>, &'a Meeting)>,
}

impl Trip {
    pub(super) fn time_of_check(&self, day: Day, watch: Watch) -> Moment {
        let hour = if watch == Watch::Day { self.hours.noon } else { self.hours.bedtime };
        day.at(hour).max(self.away.start)
    }

    /// One that has been played out stays as it was played, whatever becomes of its table.
    pub(crate) fn encounters_on<'a>(
        &'a self,
        day: Day,
        history: &'a History,
    ) -> impl Iterator<Item = RoadEncounter<'a>> {
        Watch::ALL.iter().filter_map(move |&watch| {
            let meetings =
                history.campaign.all_about::<Meeting>(self.id).map(|(id, _, meeting)| (id, meeting));
            let outcome =
                meetings.rev().find(|(_, meeting)| (meeting.day, meeting.watch) == (Some(day), watch));
            let today = self.day(day)?;
            let rolled = if watch == Watch::Day { &today.encounter } else { &today.night_encounter };
            let what = match outcome {
                Some((_, meeting)) => meeting.what.clone(),
                None => {
                    let roll = history.campaign.get(self.id).ok()?.encounter_roll(day, watch)?;
                    with_its_dice(rolled.as_ref()?, &mut Roller::seeded(roll, day.0), &history.campaign)
                }
            };
            Some(RoadEncounter { at: self.time_of_check(day, watch), day, watch, what, outcome })
        })
    }

    /// The latest of the last day and night, if the game master has yet to answer it.
    pub(crate) fn open_encounter<'a>(
        &'a self,
        at: Moment,
        history: &'a History,
    ) -> Option<RoadEncounter<'a>> {
        let recent = [at.day() - 1, at.day()].into_iter().flat_map(|day| self.encounters_on(day, history));
        let latest = recent.filter(|earlier| earlier.at <= at).last()?;
        (latest.outcome.is_none() && at - latest.at < Span::DAY).then_some(latest)
    }
}

impl RoadEncounter<'_> {
    /// A fight between some travellers and the monsters that it names.
    pub(crate) fn fight(&self, who: Vec<CreatureId>, history: &History) -> Encounter {
        const LONGEST_NAME: usize = 80;
        let rules = history.rules_at(self.at);
        let monsters = groups(&self.what).filter_map(|(name, count)| {
            let monster = singulars(&name).into_iter().find_map(|name| rules.game().monster(&name, rules))?;
            Some(Band { monster: monster.name, count })
        });
        let name = self.what.chars().take(LONGEST_NAME).collect();
        Encounter { name, who, monsters: monsters.collect(), ..Encounter::default() }
    }
}

/// Each name with its number, in words such as "Wolf ×3, and a bear" or "4 wolves".
fn groups(words: &str) -> impl Iterator<Item = (String, i64)> {
    const MOST: i64 = 100;
    let phrases = words.split([',', ';', ':']).flat_map(|phrase| phrase.split(" and "));
    phrases.flat_map(|phrase| phrase.split(" with ")).filter_map(|phrase| {
        let number = |word: &str| whole_number(word.trim_start_matches(['×', 'x']));
        let is_filler = |word: &str| ["a", "an", "and", "the", "×"].contains(&word.to_lowercase().as_str());
        let name: Vec<_> =
            phrase.split_whitespace().filter(|word| number(word).is_none() && !is_filler(word)).collect();
        let count = phrase.split_whitespace().find_map(number).unwrap_or(1).clamp(1, MOST);
        (!name.is_empty()).then(|| (name.join(" "), count))
    })
}

/// The name itself, and what it may be the plural of.
fn singulars(name: &str) -> Vec<String> {
    let endings = [("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man")];
    endings
        .into_iter()
        .filter_map(|(plural, single)| Some(format!("{}{single}", name.strip_suffix(plural)?)))
        .collect()
}
