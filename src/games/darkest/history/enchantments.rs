//! What enchanted belongings do for whoever has them.

use crate::calendar::{Day, Moment};
use crate::campaign::facts::{Commission, ItemUse};
use crate::campaign::history::{CreatureAt, History, Holding, Job};
use crate::campaign::{Campaign, EntryId, Id, Order};
use crate::games::Charges;
use crate::games::darkest::rules::characters::Save;
use crate::games::darkest::rules::enchanting::{Design, ItemKind};
use crate::words::{Keyword, same_name};

impl Holding {
    pub(crate) fn enchantment(self, history: &History) -> Option<(Design, Option<&str>)> {
        history.campaign().entry(self.id).ok()?.fact.enchantment()
    }
}

impl History {
    pub(crate) fn charges_before(&self, item: EntryId, order: Order) -> Option<Charges> {
        let (design, _) = self.campaign().entry(item).ok()?.fact.enchantment()?;
        let uses = self.campaign().all_about::<ItemUse>(item).filter(|&(id, at, _)| (at, id.entry()) < order);
        let (full, spent) = match design.kind {
            ItemKind::DailyUse => {
                let sunrise = self.rules_at(order.0).day.sunrise;
                (
                    design.power,
                    uses.filter(|(_, at, _)| (*at - sunrise).day() == (order.0 - sunrise).day()).count(),
                )
            }
            ItemKind::Scroll => (1, uses.rev().take_while(|(_, _, used)| !used.inscribe).count()),
            kind => {
                let recharges = self
                    .campaign()
                    .all_about::<Commission>(item)
                    .filter(|(id, _, each)| each.recharges == Some(item) && self.exists(id.entry(), order.0));
                let filled = recharges
                    .filter_map(|(id, ..)| self.job(id))
                    .map(|job| job.period().end)
                    .max()
                    .unwrap_or(Moment::FIRST);
                (kind.charges()?.0, uses.filter(|(_, at, _)| *at >= filled).count())
            }
        };
        Some(Charges { left: (full - spent as i64).max(0), full })
    }
}

/// The most powerful of what is worn of one kind; such bonuses do not stack.
fn strongest_worn(
    holdings: impl IntoIterator<Item = Holding>,
    kind: ItemKind,
    helps: Option<&str>,
    campaign: &Campaign,
) -> Option<(EntryId, i64)> {
    let worn = holdings.into_iter().filter(|holding| holding.worn).filter_map(|holding| {
        let (design, effect) = campaign.entry(holding.id).ok()?.fact.enchantment()?;
        let fits = design.kind == kind
            && helps.is_none_or(|helps| effect.is_some_and(|effect| same_name(effect, helps)));
        fits.then_some((holding.id, design.power))
    });
    worn.max_by_key(|(_, power)| *power)
}

/// What belongings add to a save.
pub(crate) fn ward(holdings: impl IntoIterator<Item = Holding>, save: Save, campaign: &Campaign) -> i64 {
    strongest_worn(holdings, ItemKind::SkillItem, Some(save.label()), campaign).map_or(0, |(_, power)| power)
}

impl CreatureAt<'_> {
    pub(crate) fn worn_power(&self, kind: ItemKind, helps: Option<&str>) -> (String, i64) {
        let campaign = &self.history.campaign();
        let charms = self.charms();
        strongest_worn(charms, kind, helps, campaign)
            .map(|(id, power)| (campaign.name(id).to_owned(), power))
            .unwrap_or_default()
    }

    /// An enhancer must be worn at sunrise, and only one works.
    pub(crate) fn enhancer(&self, kind: ItemKind) -> (String, i64) {
        let at_sunrise = self.as_of(self.last_sunrise());
        let is_outdone =
            kind == ItemKind::FreeSpells && at_sunrise.worn_power(ItemKind::MoreMana, None).1 > 0;
        if is_outdone { Default::default() } else { at_sunrise.worn_power(kind, None) }
    }

    pub(crate) fn free_spells(&self) -> usize {
        self.enhancer(ItemKind::FreeSpells).1 as usize
    }

    /// The mana that the day's work on a bench takes from it.
    pub(crate) fn crafting_mana(&self) -> Option<(EntryId, i64)> {
        let today = self.last_sunrise().day();
        let job = self.jobs_of_the_day().find(|job| job.takes_mana_on(today) && job.ordered <= self.at)?;
        let order: &Commission = self.history.campaign().get(Id::new(job.id)).ok()?;
        let assisted = order.assistant.and(order.formula(self.rules()).ok()?.implant_level).unwrap_or(0);
        Some((job.id, if order.maker == self.id { job.enchantment()?.weeks - assisted } else { assisted }))
    }
}

impl Job {
    /// Every seventh bench day is the maker's rest, on which no spell is cast.
    fn takes_mana_on(&self, day: Day) -> bool {
        let schedule = self
            .bench
            .as_ref()
            .map(|bench| &bench.schedule)
            .filter(|schedule| (schedule.begins..schedule.frees_bench()).contains(&day));
        schedule.is_some_and(|schedule| {
            !schedule.days_off.contains(&day) && schedule.days_worked_before(day) % 7 != 6
        })
    }
}
