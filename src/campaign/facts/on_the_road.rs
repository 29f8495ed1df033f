//! What is written down in the middle of a journey.

use serde::{Deserialize, Serialize};

use super::{Affected, Context, Fact, Holder, Payment, Record, check_note, links, sort_once, trim};
use crate::calendar::{Day, Moment};
use crate::campaign::{Campaign, CreatureId, EntryId, JourneyId, PartyId};
use crate::money::Money;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::travel::{Hex, Supplies};
use crate::words::{count, keywords, listed};

/// A journey ends where it stands, for all its travellers or for some.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Halt {
    pub(crate) journey: JourneyId,
    /// Those who are left behind. Left empty, all of them stop.
    #[serde(default)]
    pub(crate) who: Vec<CreatureId>,
    /// All stop on reaching this hex, rather than at a night's camp.
    #[serde(default)]
    pub(crate) hex: Option<Hex>,
}

impl Record for Halt {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        sort_once(&mut self.who);
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        let journey = context.campaign.known("journey", self.journey)?;
        if let Some(&stranger) = self.who.iter().find(|who| !journey.who.contains(who)) {
            let cause = format!("{} is not on {}", context.campaign.name(stranger), journey.name);
            return Err(Refusal::of("who", cause));
        }
        match self.hex {
            Some(hex) if journey.legs.iter().all(|leg| leg.hex != Some(hex)) => {
                let place = context.campaign.map().name_of(hex);
                Err(Refusal::of("hex", format!("{} does not pass {place}", journey.name)))
            }
            _ => Ok(()),
        }
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("journey", self.journey)?;
        at_most("who", self.who.len(), 500)?;
        if self.hex.is_some() && !self.who.is_empty() {
            return Err(Refusal::of("hex", "a halt at a place is for all the travellers: leave out `who`"));
        }
        campaign.all_known("who", self.who.iter().copied())
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Trips]
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.journey]), links(self.who.iter().copied())].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let name = campaign.name(self.journey);
        match self.hex {
            Some(hex) => format!("{name} is halted at {}", campaign.map().name_of(hex)),
            None if self.who.is_empty() => format!("{name} is halted"),
            None => format!("{name} goes on without {}", campaign.names(&self.who)),
        }
    }
}

/// Food or fodder that is bought or found on the way, each in days for one mouth.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Provisioning {
    pub(crate) journey: JourneyId,
    pub(crate) fresh: i64,
    pub(crate) dried: i64,
    pub(crate) fodder: i64,
    /// Finding it takes the day's march.
    pub(crate) foraged: bool,
    pub(crate) paid: Money,
    /// With neither of these, the present party's purse pays.
    pub(crate) payer: Option<CreatureId>,
    pub(crate) paying_party: Option<PartyId>,
}

impl Provisioning {
    pub(crate) fn supplies(&self) -> Supplies {
        Supplies { fresh: self.fresh, dried: self.dried, fodder: self.fodder }
    }
}

/// A sum for food, and the fields that say whose purse it comes out of.
pub(crate) struct FoodBill<'a> {
    pub(crate) paid: &'a mut Money,
    pub(crate) payer: &'a mut Option<CreatureId>,
    pub(crate) paying_party: &'a mut Option<PartyId>,
}

impl FoodBill<'_> {
    pub(crate) fn purse(&self) -> Option<Holder> {
        self.payer.map(Holder::Creature).or(self.paying_party.map(Holder::Party))
    }

    pub(crate) fn charge_to(&mut self, purse: Option<Holder>) {
        (*self.payer, *self.paying_party) = match purse {
            Some(Holder::Creature(who)) => (Some(who), None),
            Some(Holder::Party(party)) => (None, Some(party)),
            None => (None, None),
        };
    }

    pub(super) fn resolve(mut self, campaign: &Campaign) {
        let purse = self.purse().unwrap_or(Holder::Party(campaign.header().party));
        self.charge_to((*self.paid != Money::ZERO).then_some(purse));
    }

    pub(super) fn forget(self, gone: EntryId) {
        if self.payer.take_if(|payer| payer.entry() == gone).is_some() {
            *self.paid = Money::ZERO;
        }
    }
}

/// The payment that comes with an entry which buys food.
pub(super) fn food_payment(
    amount: Money,
    from: Option<CreatureId>,
    from_party: Option<PartyId>,
) -> Vec<Fact> {
    if amount == Money::ZERO {
        return Vec::new();
    }
    vec![
        Payment { amount, from, from_party, note: "Food for the road".to_owned(), ..Payment::default() }
            .into(),
    ]
}

pub(super) fn check_supplies(Supplies { fresh, dried, fodder }: Supplies) -> Result<()> {
    [fresh, dried, fodder].into_iter().try_for_each(|days| within("supplies", days, 0..=1_000_000))
}

impl Provisioning {
    pub(crate) fn bill(&mut self) -> FoodBill<'_> {
        FoodBill { paid: &mut self.paid, payer: &mut self.payer, paying_party: &mut self.paying_party }
    }
}

impl Record for Provisioning {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        self.bill().resolve(context.campaign);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("journey", self.journey)?;
        campaign.all_known("payer", self.payer)?;
        within("paid", self.paid.0, 0..=Money::LIMIT.0)?;
        check_supplies(self.supplies())
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Trips]
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.paying_party)
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.journey]), links(self.payer)].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        self.bill().forget(gone);
    }

    fn companions(&self, _: &Context<'_>) -> Vec<Fact> {
        food_payment(self.paid, self.payer, self.paying_party)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let amounts = [(self.supplies().food(), "food"), (self.fodder, "fodder")];
        let got = amounts.iter().filter(|(days, _)| *days > 0);
        let got = listed(got.map(|(days, what)| format!("{} of {what}", count(*days, "day"))));
        let how = if self.foraged { "foraging finds" } else { "they take on" };
        format!("{}: {how} {}", campaign.name(self.journey), if got.is_empty() { "nothing" } else { &got })
    }
}

keywords! {
    /// When an encounter is checked for.
    Watch {
        Day = "day", "By day";
        Night = "night", "By night";
    }
}

keywords! {
    MeetingOutcome {
        Met = "met", "They met";
        Fought = "fought", "They fought";
        Passed = "passed", "It passed them by";
    }
}

/// What came of an encounter on the road.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Meeting {
    pub(crate) journey: JourneyId,
    /// Of the check that it answers. Left out, its own.
    pub(crate) day: Option<Day>,
    pub(crate) watch: Watch,
    /// Left empty, what the check found.
    pub(crate) what: String,
    pub(crate) outcome: MeetingOutcome,
    pub(crate) notes: String,
}

impl Record for Meeting {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.what);
        let day = *self.day.get_or_insert(context.at.day());
        if self.what.is_empty()
            && let Some(trip) = context.history.trip(self.journey)
            && let Some(found) = trip.encounters_on(day, context.history).find(|met| met.watch == self.watch)
        {
            self.what = found.what;
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("journey", self.journey)?;
        if self.what.is_empty() {
            return Err(Refusal::of("what", "no check found anything then, so say what was met"));
        }
        check_note("what", &self.what)?;
        check_note("notes", &self.notes)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.journey])
    }

    fn describe(&self, _: &Campaign) -> String {
        let met = match self.outcome {
            MeetingOutcome::Met => "Met on the road",
            MeetingOutcome::Fought => "Attacked on the road",
            MeetingOutcome::Passed => "Passed by on the road",
        };
        match self.notes.trim().trim_end_matches('.').lines().next() {
            Some(notes) => format!("{met}: {}. {notes}", self.what),
            None => format!("{met}: {}", self.what),
        }
    }
}
