//! Pages, and what happens to them.

use serde::{Deserialize, Serialize};

use super::{Affected, Context, Record, check_name, check_note, forget, links, trim};
use crate::calendar::Moment;
use crate::campaign::{Campaign, EntryId, Id, PartyId};
use crate::markdown;
use crate::picture::Picture;
use crate::refusal::{Refusal, Result, at_most};
use crate::rules::travel::Hex;
use crate::words::{folded, same_name};

pub(crate) type PageId = Id<Page>;

pub(crate) const PERSON: &str = "person";
pub(crate) const PLACE: &str = "place";
pub(crate) const FACTION: &str = "faction";
pub(crate) const QUEST: &str = "quest";
pub(crate) const RUMOUR: &str = "rumour";
pub(crate) const LORE: &str = "lore";
pub(crate) const SESSION: &str = "session";
/// The status of a quest that is still to do.
pub(crate) const OPEN: &str = "open";
/// The status of a session that is being prepared or played.
pub(crate) const PLANNED: &str = "planned";

/// The usual kinds of page, each with its usual statuses. Any other word will do for either.
pub(crate) const PAGE_KINDS: &[(&str, &[&str])] = &[
    (PERSON, &["alive", "missing", "dead"]),
    (PLACE, &["unexplored", "explored", "cleared", "ruined"]),
    (FACTION, &["rising", "waning", "broken"]),
    (QUEST, &[OPEN, "done", "failed"]),
    (RUMOUR, &["heard", "true", "false"]),
    (LORE, &[]),
    ("handout", &[]),
];

pub(crate) const MOST_ALIASES: usize = 200;

/// A person, place, faction, quest or anything else. It exists at every date.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) kind: String,
    /// Markdown that the players may read once they know the page.
    pub(crate) text: String,
    pub(crate) gm_text: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) tags: Vec<String>,
    /// Until the first dated change.
    pub(crate) status: Option<String>,
    pub(crate) hex: Option<Hex>,
    /// To the players, from the start.
    pub(crate) known: bool,
    /// Such as `People/Nobles`. It tells apart pages of one title.
    pub(crate) folder: String,
    /// Where it lives or lies.
    pub(crate) home: Option<PageId>,
    pub(crate) faction: Option<PageId>,
    /// Towards the party.
    pub(crate) attitude: String,
    /// A fingerprint of the path of the note that it was imported from.
    pub(crate) source: Option<i64>,
    /// A fingerprint of its words as they were imported, which tells whether it has been edited since.
    pub(crate) imported: Option<i64>,
}

impl Page {
    pub(crate) fn path(&self) -> String {
        if self.folder.is_empty() { self.title.clone() } else { format!("{}/{}", self.folder, self.title) }
    }
}

/// In small letters, and nothing if it is blank.
fn tidy_word(word: &mut Option<String>) {
    *word = word.as_deref().map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty());
}

fn tidy_list(words: &[String]) -> Vec<String> {
    use itertools::Itertools;
    let words = words.iter().map(|word| word.trim().trim_start_matches('#').to_owned());
    words.filter(|word| !word.is_empty()).unique_by(|word| folded(word)).collect()
}

impl Record for Page {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let campaign = context.campaign;
        trim(&mut self.title);
        trim(&mut self.attitude);
        tidy_word(&mut self.status);
        self.folder = self.folder.trim().trim_matches('/').to_owned();
        (self.aliases, self.tags) = (tidy_list(&self.aliases), tidy_list(&self.tags));
        self.kind = self.kind.trim().to_lowercase();
        let is_old_name = context.amended::<Self>().is_some_and(|old| same_name(&old.path(), &self.path()));
        let mut others = campaign.called::<Self>(&self.title).filter(|(id, _)| id.entry() != context.id);
        if !is_old_name && others.any(|(_, other)| same_name(&other.folder, &self.folder)) {
            return Err(Refusal::of("title", format!("there is already a page called {}", self.path())));
        }
        if self.links().contains(&context.id) {
            return Err(Refusal::of("home", "a page cannot belong to itself"));
        }
        // It is the page of the place or character that has its name, unless it says otherwise.
        if context.is_new() && self.hex.is_none() && matches!(self.kind.as_str(), "" | PLACE) {
            let mut places = campaign.map().places();
            self.hex = places.find(|(_, place)| same_name(place, &self.title)).map(|(hex, _)| hex);
        }
        if self.kind.is_empty() {
            let is_a_character = campaign.world().character(&self.title).is_some();
            let kind = if is_a_character { PERSON } else { self.hex.map_or(LORE, |_| PLACE) };
            self.kind = kind.to_owned();
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("title", &self.title)?;
        check_name("kind", &self.kind)?;
        check_note("text", &self.text)?;
        check_note("gm_text", &self.gm_text)?;
        at_most("folder", self.folder.chars().count(), 1000)?;
        at_most("attitude", self.attitude.chars().count(), super::LONGEST_NAME)?;
        for (field, words) in
            [("aliases", &self.aliases[..]), ("tags", &self.tags), ("status", self.status.as_slice())]
        {
            at_most(field, words.len(), MOST_ALIASES)?;
            words.iter().try_for_each(|word| check_name(field, word))?;
        }
        campaign.all_known("home", self.home)?;
        campaign.all_known("faction", self.faction)
    }

    fn cautions(&self, _: &Context<'_>) -> Vec<String> {
        let caution = "No link can lead to a title that holds | or double brackets: link to it by an alias";
        if markdown::can_be_linked(&self.title) { Vec::new() } else { vec![caution.to_owned()] }
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.home.into_iter().chain(self.faction))
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.home, gone);
        forget(&mut self.faction, gone);
    }

    fn name(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("Page: {}", self.title)
    }
}

/// A quest is done, a rumour proves false.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PageStatus {
    pub(crate) page: PageId,
    /// It must be given, if only as null.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) status: Option<String>,
}

impl Record for PageStatus {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        tidy_word(&mut self.status);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("page", self.page)?;
        self.status.as_deref().map_or(Ok(()), |status| check_name("status", status))
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.page])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: {}", campaign.name(self.page), self.status.as_deref().unwrap_or("no status"))
    }
}

/// The players learn of a page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reveal {
    pub(crate) page: PageId,
    /// Left out, every party.
    pub(crate) party: Option<PartyId>,
}

impl Record for Reveal {
    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("page", self.page).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.page])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("The party learns of {}", campaign.name(self.page))
    }
}

/// A picture that is kept with a page. Any text shows it by `![[name]]`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PagePicture {
    pub(crate) page: PageId,
    pub(crate) name: String,
    pub(crate) picture: Picture,
}

impl Record for PagePicture {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.picture.decode().map(drop)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("page", self.page)?;
        check_name("name", &self.name)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.page])
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("A picture on {}: {}", campaign.name(self.page), self.name)
    }
}

/// A line jotted down in play. It waits until a session ends and gathers it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Jotting {
    pub(crate) text: String,
    /// In whose session. Left out, the present party’s.
    pub(crate) party: Option<PartyId>,
}

impl Record for Jotting {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.text);
        self.party.get_or_insert(context.campaign.header().party);
        Ok(())
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        if self.text.is_empty() {
            return Err(Refusal::of("text", "cannot be empty"));
        }
        check_note("text", &self.text)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("Jotted: {}", markdown::opening(&self.text, 80))
    }
}
