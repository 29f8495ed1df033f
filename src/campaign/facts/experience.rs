use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Affected, Context, LARGEST_FIGURE, Record, check_name, check_note, links, sort_once, trim};
use crate::calendar::Moment;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, PartyId};
use crate::money::Money;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::abilities::Ability;

const MOST_PURCHASES: usize = 200;

/// An evening of play, dated at the game moment on which it ended.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Session {
    pub(crate) title: String,
    /// The real date.
    #[serde(deserialize_with = "real_date")]
    pub(crate) played: Option<NaiveDate>,
    /// Where in the game it began; left out, where the one before ended.
    pub(crate) since: Option<Moment>,
    /// Markdown.
    pub(crate) notes: String,
    pub(crate) gm_notes: String,
    /// The game master's own words, in place of the recap that is written from the entries.
    pub(crate) recap: String,
    /// Whose story it is part of. Left out, that of those present, or else the present party's.
    pub(crate) party: Option<PartyId>,
    pub(crate) present: Vec<CreatureId>,
    /// For everyone present.
    pub(crate) xp_each: i64,
    /// Wealth that everyone present is to have experience for.
    pub(crate) wealth: Money,
    /// Everyone present reaches the next level.
    pub(crate) milestone: bool,
    /// For single characters, on top of the rest.
    pub(crate) xp: BTreeMap<CreatureId, i64>,
}

fn real_date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<NaiveDate>, D::Error> {
    let unreadable =
        |text: &str| de::Error::custom(format!("\"{text}\" is no real date: write one like 2026-03-14"));
    let text = Option::<String>::deserialize(deserializer)?;
    text.map(|text| text.parse().map_err(|_| unreadable(&text))).transpose()
}

impl Record for Session {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.title);
        sort_once(&mut self.present);
        if self.party.is_none() && context.is_new() {
            let there = self.present.iter().chain(self.xp.keys());
            let parties: Vec<_> =
                there.filter_map(|&who| context.history.creature_at(who, context.at)?.party()).collect();
            let present = context.campaign.header().party;
            self.party = parties.first().copied().filter(|_| !parties.contains(&present)).or(Some(present));
        }
        Ok(())
    }

    fn validate(&self, at: Moment, campaign: &Campaign) -> Result<()> {
        check_name("title", &self.title)?;
        check_note("notes", &self.notes)?;
        check_note("gm_notes", &self.gm_notes)?;
        check_note("recap", &self.recap)?;
        if self.since.is_some_and(|since| since > at) {
            return Err(Refusal::of("since", "comes after the session's end"));
        }
        if self.xp_each != 0 || self.milestone || self.wealth > Money::ZERO || !self.present.is_empty() {
            campaign.known_group("present", &self.present)?;
        }
        campaign.all_known("xp", self.xp.keys().copied())?;
        let mut awards = self.xp.values().chain([&self.xp_each]);
        awards.try_for_each(|&points| within("xp", points, -LARGEST_FIGURE..=LARGEST_FIGURE))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.xp.keys().chain(&self.present).copied())
    }

    fn forget(&mut self, gone: EntryId) {
        self.xp.retain(|who, _| who.entry() != gone);
        self.present.retain(|who| who.entry() != gone);
        if self.present.is_empty() {
            (self.xp_each, self.wealth, self.milestone) = Default::default();
        }
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn name(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("Session: {}", self.title)
    }
}

/// A level, with whatever was chosen and rolled for it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelUp {
    pub(crate) who: CreatureId,
    /// Set for the choices of a level that the creature had before the story, from 0.
    pub(crate) starting_level: Option<i64>,
    #[serde(default)]
    pub(crate) raise: Vec<Ability>,
    #[serde(default)]
    pub(crate) skills: Vec<Purchase>,
    #[serde(default)]
    pub(crate) hit_dice: Vec<i64>,
    pub(crate) path_roll: Option<i64>,
    /// The endurance points that it adds, in the house system.
    #[serde(default)]
    pub(crate) endurance: i64,
}

impl Record for LevelUp {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let creature = context.campaign.known("who", self.who)?;
        let others = context.campaign.all_about::<Self>(self.who).filter(|(id, ..)| id.entry() != context.id);
        let alike = others.filter(|(_, _, other)| other.starting_level == self.starting_level).count() as i64;
        let top = context.rules().experience.top_level();
        match self.starting_level {
            Some(level) if alike > 0 => {
                return Err(Refusal::of(
                    "starting_level",
                    format!("level {level} has its choices: edit those"),
                ));
            }
            Some(level) => within("starting_level", level, 0..=creature.level)?,
            None if creature.level + alike >= top => {
                return Err(Refusal::of(
                    "who",
                    format!("{} is already level {top}, where the tables end", creature.name),
                ));
            }
            None => {}
        }
        at_most("skills", self.skills.len(), MOST_PURCHASES)?;
        context.rules().game().resolve_level(self)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("starting_level", self.starting_level.unwrap_or(0), 0..=1000)?;
        within("endurance", self.endurance, 0..=1000)?;
        at_most("raise", self.raise.len(), 12)?;
        at_most("skills", self.skills.len(), MOST_PURCHASES)?;
        at_most("hit_dice", self.hit_dice.len(), 200)?;
        within("path_roll", self.path_roll.unwrap_or(1), 1..=20)?;
        self.hit_dice.iter().try_for_each(|&roll| within("hit_dice", roll, 1..=100))?;
        self.skills.iter().try_for_each(|bought| within("skills", bought.ranks, 1..=1000))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers, Affected::Bodies, Affected::Jobs, Affected::Sheets]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn follow(&mut self, amended: &Entry) -> Result<()> {
        match (&amended.fact, self.starting_level) {
            (super::Fact::Creature(creature), Some(level)) if level > creature.level => {
                Err(Refusal::of("level", format!("remove the choices made for level {level} first")))
            }
            _ => Ok(()),
        }
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let corpse = context
            .history
            .creature_at(self.who, context.at)
            .filter(|creature| self.is_dated() && !creature.is_alive());
        Vec::from_iter(corpse.map(|corpse| format!("{} is dead then", corpse.name())))
    }

    fn is_dated(&self) -> bool {
        self.starting_level.is_none()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        match self.starting_level {
            Some(level) => format!("{}’s choices for level {level}", campaign.name(self.who)),
            None => format!("{} takes a level", campaign.name(self.who)),
        }
    }
}

/// Experience that is given on the spot, and not at the end of a session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct XpAward {
    /// What it is for.
    pub(crate) name: String,
    pub(crate) who: Vec<CreatureId>,
    pub(crate) xp_each: i64,
}

impl Record for XpAward {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        sort_once(&mut self.who);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        campaign.known_group("who", &self.who)?;
        within("xp_each", self.xp_each, -LARGEST_FIGURE..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!(
            "{}: {} experience each for {}",
            self.name,
            crate::words::grouped(self.xp_each),
            campaign.names(&self.who)
        )
    }
}

/// Ranks in a skill, in a game whose levels buy them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Purchase {
    pub(crate) skill: String,
    pub(crate) ranks: i64,
}
