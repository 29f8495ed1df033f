use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Affected, Context, LARGEST_FIGURE, Record, Round, check_name, check_note, links, trim};
use crate::calendar::Moment;
use crate::campaign::facts::{ANY_ROLL, Fact};
use crate::campaign::{Campaign, CommissionId, CreatureId, EncounterId, EntryId, PartyId};
use crate::games::kinds::Sphere;
use crate::picture::Picture;
use crate::refusal::{Refusal, Result, within};
use crate::rules::abilities::{DEFAULT_RACE, Scores};
use crate::rules::own_sheet::{ByName, Counter};
use crate::words::{count, keywords, same_name};

keywords! {
    Role {
        Player = "player", "Player";
        Npc = "npc", "NPC";
        Animal = "animal", "Animal";
    }
}

/// A creature as it enters the story. It exists at every date, whenever it was added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Creature {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) race: String,
    pub(crate) class: Option<String>,
    pub(crate) level: i64,
    /// Left out, the least for its level.
    pub(crate) xp: Option<i64>,
    pub(crate) abilities: Scores,
    /// Left out, they follow from the rules.
    pub(crate) max_hp: Option<i64>,
    /// Feet a round.
    pub(crate) speed: i64,
    /// For a class that chooses one.
    pub(crate) sphere: Option<Sphere>,
    pub(crate) notes: String,
    /// The party that it begins in. Left out, a player character is in the present one.
    pub(crate) party: Option<PartyId>,
    /// The monster whose figures it fights by.
    pub(crate) monster: Option<String>,
    /// Set for a nameless monster, which is on no roster.
    pub(crate) encounter: Option<EncounterId>,
    /// For a golem or automaton: it is on the roster once this is delivered.
    pub(crate) made_by: Option<CommissionId>,
    /// Which of the book's animals it is, which sets what it can carry.
    pub(crate) breed: Option<String>,
    /// Its weight as a rider or passenger.
    pub(crate) pounds: Option<i64>,
    /// Slowed by a heavy pack.
    pub(crate) laden: bool,
    /// In the players' version, it stands for someone whom they hardly know. It is on no roster.
    pub(crate) stranger: bool,
    /// It is on no roster, and is kept only for the entries of others that name it.
    pub(crate) removed: bool,
    /// By key, in a game whose scores are not the six abilities.
    pub(crate) attributes: BTreeMap<String, i64>,
    /// In percent, by key.
    pub(crate) skills: BTreeMap<String, i64>,
    /// Endurance points.
    pub(crate) max_ep: Option<i64>,
    /// Under 3 feet 6 inches.
    pub(crate) short: bool,
    /// The game master's own lines on its sheet.
    pub(crate) fields: ByName<String>,
    pub(crate) counters: ByName<Counter>,
    /// Its armour class, in a game where that is a number; `None` leaves it to the rules.
    pub(crate) ac: Option<i64>,
    /// Its bonus to initiative; `None` leaves it to the rules.
    pub(crate) initiative: Option<i64>,
    /// The round of its encounter in which it joins the fight.
    pub(crate) arrives: Option<i64>,
    /// For one of an encounter's own that fights for the party.
    pub(crate) ally: bool,
}

impl Default for Creature {
    fn default() -> Self {
        Self {
            name: String::new(),
            role: Role::Player,
            race: DEFAULT_RACE.to_owned(),
            class: None,
            level: 1,
            xp: None,
            abilities: Scores::default(),
            max_hp: None,
            speed: 40,
            sphere: None,
            notes: String::new(),
            party: None,
            monster: None,
            encounter: None,
            made_by: None,
            breed: None,
            pounds: None,
            laden: false,
            stranger: false,
            removed: false,
            attributes: BTreeMap::new(),
            skills: BTreeMap::new(),
            max_ep: None,
            short: false,
            fields: ByName::default(),
            counters: ByName::default(),
            ac: None,
            initiative: None,
            arrives: None,
            ally: false,
        }
    }
}

impl Creature {
    /// Whether it is on the roster, and has a page.
    pub(crate) fn is_listed(&self) -> bool {
        self.encounter.is_none() && !self.stranger
    }

    /// What it shares with its like in a fight: its monster, or for a typed foe its name without the number.
    pub(crate) fn kind_in_a_fight(&self) -> Option<&str> {
        let stem = self.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        self.monster.as_deref().or(self.encounter.map(|_| stem))
    }
}

impl Record for Creature {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.tidy_own_sheet();
        let is_a_rival = |&(id, other): &(CreatureId, &Self)| {
            id.entry() != context.id && !self.removed && other.is_listed() && self.is_listed()
        };
        if let Some((_, other)) = context.campaign.called(&self.name).find(is_a_rival) {
            return Err(Refusal::of("name", format!("there is already a character called {}", other.name)));
        }
        let rules = context.rules();
        // A monster that a house rule no longer has may stay on the creatures that were made from it.
        if let Some(monster) = self.monster.as_mut().filter(|_| context.is_new()) {
            *monster = rules.monster_called("monster", monster)?.name;
        }
        let game = rules.game();
        self.race = game.race_name(&self.race, rules)?;
        self.class = self.class.as_deref().map(|name| game.class_name(name, rules)).transpose()?;
        game.resolve_creature(self, rules)?;
        if self.encounter.is_some() && context.is_new() {
            game.roll_up_foe(self, context);
        }
        if let Some(breed) = &mut self.breed {
            let Some(listed) = rules.animals().find(|animal| same_name(&animal.name, breed)) else {
                return Err(Refusal::not_among(
                    "breed",
                    breed,
                    rules.animals().map(|animal| animal.name.as_str()),
                ));
            };
            breed.clone_from(&listed.name);
        }
        if self.role == Role::Player && !self.removed {
            self.party.get_or_insert(context.campaign.header().party);
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        let rules = context.rules();
        rules.game().race_name(&self.race, rules)?;
        if let Some(class) = &self.class {
            rules.game().class_name(class, rules)?;
        }
        within("level", self.level, 0..=rules.experience.top_level())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        campaign.all_known("encounter", self.encounter)?;
        campaign.all_known("made_by", self.made_by)?;
        within("level", self.level, 0..=1000)?;
        within("xp", self.xp.unwrap_or(0), 0..=LARGEST_FIGURE)?;
        within("max_hp", self.max_hp.unwrap_or(1), 1..=LARGEST_FIGURE)?;
        within("max_ep", self.max_ep.unwrap_or(1), 1..=LARGEST_FIGURE)?;
        within("speed", self.speed, 0..=1000)?;
        within("pounds", self.pounds.unwrap_or(0), 0..=100_000)?;
        check_note("notes", &self.notes)?;
        within("ac", self.ac.unwrap_or(0), ANY_ROLL)?;
        within("initiative", self.initiative.unwrap_or(0), ANY_ROLL)?;
        within("arrives", self.arrives.unwrap_or(1), 1..=1000)?;
        self.validate_own_sheet()?;
        self.attributes.values().try_for_each(|&score| within("abilities", score, 1..=100))?;
        self.skills.values().try_for_each(|&percent| within("skills", percent, 0..=1000))?;
        self.abilities.0.values().try_for_each(|&score| within("abilities", score, 1..=100))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers, Affected::Bodies, Affected::Jobs, Affected::Purses, Affected::Sheets]
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn links(&self) -> Vec<EntryId> {
        [links(self.made_by), links(self.encounter)].concat()
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        if self.encounter.is_some() { context.rules().game().kit_of_foe(self, context) } else { Vec::new() }
    }

    /// Anyone on the roster comes first, and then the monster whose fight went on last.
    fn claim_to_name(&self, campaign: &Campaign) -> EntryId {
        let last_round = |encounter| campaign.all_about::<Round>(encounter).map(|(id, ..)| id.entry()).max();
        self.encounter.map_or(EntryId::LAST, |encounter| last_round(encounter).unwrap_or_default())
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("{} {}", self.name, if self.removed { "was removed" } else { "joins the story" })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Portrait {
    pub(crate) who: CreatureId,
    pub(crate) picture: Picture,
}

impl Record for Portrait {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        const SIDE: u32 = 512;
        self.picture = self.picture.shrunk(SIDE)?;
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        self.picture.decode().map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("A portrait of {}", campaign.name(self.who))
    }
}

/// A creature goes over to a party, or to none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PartyChange {
    pub(crate) who: CreatureId,
    pub(crate) party: Option<PartyId>,
}

impl Record for PartyChange {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers]
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let (campaign, history) = (context.campaign, context.history);
        let Some(party) = self.party.and_then(|party| campaign.parties().get(&party)) else {
            return Vec::new();
        };
        let (who, name) = (campaign.name(self.who), &party.name);
        if party.now.day() >= context.at.day() {
            return Vec::new();
        }
        let (reached, joins) = (history.date_in_words(party.now), history.date_in_words(context.at));
        let behind = count(context.at.day() - party.now.day(), "day");
        vec![format!(
            "{name} are {behind} behind, on {reached}: {who} is not with them until they reach {joins}"
        )]
    }

    fn describe(&self, campaign: &Campaign) -> String {
        match self.party.and_then(|party| campaign.parties().get(&party)) {
            Some(party) => format!("{} joins {}", campaign.name(self.who), party.name),
            None => format!("{} leaves the party", campaign.name(self.who)),
        }
    }
}

/// A character leaves play, and keeps its history. Joining a party brings it back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Retirement {
    pub(crate) who: CreatureId,
}

impl Record for Retirement {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn companions(&self, _: &Context<'_>) -> Vec<Fact> {
        vec![PartyChange { who: self.who, party: None }.into()]
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} retires", campaign.name(self.who))
    }
}
