//! A stay in one place: how long it lasts, what it costs to live, and what comes of each project.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    ANY_ROLL, Affected, Context, Fact, Item, PageId, Payment, Project, Record, Reveal, check_name,
    check_note, forget, links, sort_once, trim,
};
use crate::calendar::Moment;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id, PartyId};
use crate::dice::{Roll, Roller};
use crate::markdown;
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};

/// A party means to stay where it is. A later one takes its place.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stay {
    /// Left out, the present one.
    pub(crate) party: Option<PartyId>,
    pub(crate) until: Moment,
}

impl Record for Stay {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        self.party.get_or_insert(context.campaign.header().party);
        context.campaign.calendar().check_reach(self.until.day())
    }

    fn validate(&self, at: Moment, _: &Campaign) -> Result<()> {
        if self.until < at {
            return Err(Refusal::of("until", "comes before the stay begins"));
        }
        Ok(())
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("A stay until {}", campaign.calendar().short_date(self.until.day(), campaign.now()))
    }
}

/// What each of some people pays out of their own purse for a day that is not spent on the road.
/// It holds until the next is set for them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LivingCosts {
    pub(crate) who: Vec<CreatureId>,
    pub(crate) daily: Money,
}

impl Record for LivingCosts {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        sort_once(&mut self.who);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known_group("who", &self.who)?;
        within("daily", self.daily.0, 0..=Money::LIMIT.0)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Purses]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let who = campaign.names(&self.who);
        match self.daily {
            Money::ZERO => format!("No more living costs for {who}"),
            daily => format!("Living costs of {} a day for {who}", campaign.coins().show(daily)),
        }
    }
}

/// What came of a project.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ProjectResult {
    pub(crate) project: Id<Project>,
    /// The d20 of its check.
    pub(crate) roll: Option<i64>,
    /// For the game master only. Left out, it is rolled for; empty, there is none.
    pub(crate) complication: Option<String>,
    pub(crate) notes: String,
    /// Whose the money and the item are. Left out, the first of the workers.
    pub(crate) who: Option<CreatureId>,
    pub(crate) gained: Money,
    pub(crate) lost: Money,
    pub(crate) item: String,
    pub(crate) reveals: Option<PageId>,
}

impl ProjectResult {
    /// Fills in what is left out. The project seeds the dice, so asking twice rolls nothing anew.
    pub(crate) fn complete(&mut self, campaign: &Campaign) -> Result<()> {
        let project = campaign.known("project", self.project)?;
        let dice = &mut Roller::seeded(campaign.header().seed, self.project.entry().0);
        let (d20, d100) = (dice.die(20), dice.die(100));
        self.roll = self.roll.or(project.check.as_ref().map(|_| d20));
        self.who = self.who.or(project.who.first().copied());
        if self.complication.is_none() {
            let world = campaign.world();
            let table = project.complications.as_deref().and_then(|name| world.table(name));
            let rolled = table.filter(|_| d100 <= project.risk).map(|table| world.roll(table, None, dice));
            self.complication = Some(rolled.transpose()?.map(|(_, text)| text).unwrap_or_default());
        }
        Ok(())
    }

    /// `None` for a project without a check.
    pub(crate) fn is_a_success(&self, campaign: &Campaign) -> Option<bool> {
        let check = campaign.get(self.project).ok()?.check.as_ref()?;
        Some(self.roll? + check.bonus >= check.dc)
    }
}

impl Record for ProjectResult {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.item);
        self.complete(context.campaign)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("project", self.project)?;
        campaign.all_known("who", self.who)?;
        campaign.all_known("reveals", self.reveals)?;
        within("roll", self.roll.unwrap_or_default(), ANY_ROLL)?;
        within("gained", self.gained.0, 0..=Money::LIMIT.0)?;
        within("lost", self.lost.0, 0..=Money::LIMIT.0)?;
        if !self.item.is_empty() {
            check_name("item", &self.item)?;
        }
        check_note("complication", self.complication.as_deref().unwrap_or_default())?;
        check_note("notes", &self.notes)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, _: &Entry, history: &History) -> Option<Value> {
        let success = self.is_a_success(history.campaign());
        Some(json!({ "roll": self.roll, "success": success, "complication": self.complication }))
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.project]), links(self.who), links(self.reveals)].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.who, gone);
        forget(&mut self.reveals, gone);
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let note = context.campaign.name(self.project);
        let mut facts = Vec::new();
        for (amount, from, to) in [(self.gained, None, self.who), (self.lost, self.who, None)] {
            if amount > Money::ZERO {
                facts.push(Payment { amount, from, to, note: note.to_owned(), ..Payment::default() }.into());
            }
        }
        if !self.item.is_empty() {
            facts.push(Item { who: self.who, name: self.item.clone(), ..Item::default() }.into());
        }
        facts.extend(self.reveals.map(|page| Reveal { page, party: None }.into()));
        facts
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let ending = match self.is_a_success(campaign) {
            Some(true) => "ends well",
            Some(false) => "ends badly",
            None => "is over",
        };
        let name = campaign.name(self.project);
        match markdown::opening(&self.notes, 200).trim_end_matches('.') {
            "" => format!("{name} {ending}"),
            notes => format!("{name} {ending}: {notes}"),
        }
    }
}
