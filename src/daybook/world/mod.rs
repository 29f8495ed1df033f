//! Commands on pages, plans, sessions and loot that take more than one entry.

mod names;
pub(super) mod script;

pub(super) use self::names::keep_in_step;
use super::command::Edit;
use super::{Command, Draft, MapCommand};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Fact, Item, ItemChange, Note, Owner, Page, PageId};
use crate::campaign::history::Holding;
use crate::campaign::map::MapEdit;
use crate::campaign::world::{Linked, PageKey, PageView};
use crate::campaign::{Campaign, EntryId, History, Id};
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum WorldCommand {
    /// Puts the whole of a page in its place, be that a page's entry, a character or a hex.
    Write(PageKey, Box<Page>),
    /// Makes links of a page's bare mentions, in one source or in all.
    LinkMentions(PageKey, Option<Linked>),
    /// Moves a step of a plan, and the undecided steps after it.
    PutOff(Id<Note>, Span),
    /// Logs a session, which takes the place of its plan and of the jottings.
    EndSession(Box<Draft>, Option<PageId>),
    /// Takes back every way in which the players came to know a page.
    Hide(PageKey),
    HandOver(HandOver),
}

/// Some or all of a belonging changing hands.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct HandOver {
    pub(crate) at: Moment,
    pub(crate) item: EntryId,
    pub(crate) from: Owner,
    /// Left out, it is sold to the world, or lost.
    pub(crate) to: Option<Owner>,
    pub(crate) quantity: i64,
    /// For all of them.
    pub(crate) price: Money,
}

impl WorldCommand {
    pub(super) fn edit(self, history: &History) -> Result<Edit> {
        let campaign = history.campaign();
        let page = |key| campaign.world().page(key).ok_or_else(|| Refusal::new("that page is gone"));
        let command = match self {
            Self::Write(key, new) => write(page(key)?, *new, campaign)?,
            Self::LinkMentions(key, only_in) => {
                let page = page(key)?;
                let changes = campaign.world().linking_mentions(&page, only_in)?;
                return Ok(Edit::new(format!("Link mentions of {}", page.title()), changes));
            }
            Self::PutOff(step, by) => put_off(step, by, campaign)?,
            Self::EndSession(session, plan) => end_session(*session, plan, campaign),
            Self::Hide(key) => hide(page(key)?),
            Self::HandOver(deal) => deal.command(history)?,
        };
        command.edit(history)
    }
}

impl Command {
    /// Records a fact about a page. A character or place that has no page's entry gets one first.
    pub(crate) fn about_page(
        page: &PageView<'_>,
        history: &History,
        draft: impl FnOnce(PageId) -> Draft,
    ) -> Self {
        match page.id() {
            Some(id) => Self::Record(draft(id)),
            None => {
                let (entry, id) = Self::page_entry(page, history);
                Self::Together(None, vec![entry, Self::Record(draft(id))])
            }
        }
    }

    /// The command that gives a character or place its page's entry, and the number that it will have.
    pub(crate) fn page_entry(page: &PageView<'_>, history: &History) -> (Command, PageId) {
        let fact = Page { gm_text: String::new(), ..page.as_page() };
        (Command::Record(Draft::new(history.now(), fact)), Id::new(history.campaign().header().next_entry))
    }
}

/// A character or place keeps its name and the GM's text, and the page's entry the rest.
fn write(old: PageView<'_>, mut new: Page, campaign: &Campaign) -> Result<Command> {
    let title = match old.title() == new.title {
        true => format!("Write on {}", new.title),
        false => format!("Rename {} to {}", old.title(), new.title.trim()),
    };
    let needs_an_entry =
        Page { title: new.title.clone(), gm_text: new.gm_text.clone(), ..old.as_page() } != new;
    let (mut notes, mut renaming) = (None, None);
    if old.character.is_some() || old.place.is_some() {
        let (name, text) =
            (std::mem::replace(&mut new.title, old.title().into_owned()), std::mem::take(&mut new.gm_text));
        if let Some((who, creature)) = old.character
            && (&creature.name, &creature.notes) != (&name, &text)
        {
            let mut draft = Draft::of(campaign.entry(who)?);
            if let Fact::Creature(creature) = &mut draft.fact {
                (creature.name, creature.notes) = (name, text);
            }
            renaming = Some(Command::Amend(who.entry(), draft));
        } else if let (None, Some((hex, tile))) = (old.character, old.place) {
            let place = if name == old.title() { tile.place.clone() } else { name };
            let label = Command::Map(MapCommand::Edit(MapEdit::Label { hex, place, note: text }));
            // A hex that has only a note is named by the entry that it gets, so that comes second.
            *(if tile.place.is_empty() { &mut notes } else { &mut renaming }) = Some(label);
        }
    }
    let entry = match old.written {
        Some((entry, _)) => Some(Command::Amend(entry.id, Draft { fact: new.into(), ..Draft::of(entry) })),
        None => needs_an_entry.then(|| Command::Record(Draft::new(campaign.now(), new))),
    };
    Ok(Command::Together(Some(title), [notes, entry, renaming].into_iter().flatten().collect()))
}

fn put_off(step: Id<Note>, by: Span, campaign: &Campaign) -> Result<Command> {
    let (first, note) = (campaign.entry(step)?, campaign.get(step)?);
    within("by", by.0, 1..=i64::MAX).map_err(|_| Refusal::of("by", "must be some time, such as 3d"))?;
    let plan = note.page.map(|page| campaign.about(page)).unwrap_or_default();
    let later = plan.filter(|entry| {
        entry.order() > first.order() && entry.as_kind::<Note>().is_some_and(|(.., note)| note.is_undecided())
    });
    let mut moves = Vec::new();
    for entry in [first].into_iter().chain(later) {
        campaign.calendar().check_reach((entry.at + by).day())?;
        moves.push(Command::Amend(entry.id, Draft { at: entry.at + by, ..Draft::of(entry) }));
    }
    // The step itself comes last, so that it is the command's entry.
    moves.reverse();
    Ok(Command::Together(Some(format!("Put off “{}” by {by}", note.title)), moves))
}

fn hide(page: PageView<'_>) -> Command {
    let mut commands: Vec<_> = page.reveals().map(|(id, ..)| Command::Remove(id.entry())).collect();
    if page.is_known(Moment::FIRST) {
        let unknown = Page { known: false, ..page.as_page() };
        commands.push(Command::World(WorldCommand::Write(page.key(), Box::new(unknown))));
    }
    Command::Together(Some(format!("Hide {} from the players", page.title())), commands)
}

fn end_session(mut draft: Draft, plan: Option<PageId>, campaign: &Campaign) -> Command {
    let world = campaign.world();
    let plan = plan.and_then(|plan| world.page(plan.into()));
    if let Fact::Session(session) = &mut draft.fact {
        **session = world.gathered(std::mem::take(session), plan);
    }
    let mut commands: Vec<_> = world.jottings().map(|(entry, _)| Command::Remove(entry.id)).collect();
    if let Some((entry, page)) = plan.and_then(|plan| plan.written) {
        commands.push(match campaign.about(entry.id).next().is_none() {
            true => Command::Remove(entry.id),
            // Its pictures and notes stay with it.
            false => {
                let (text, gm_text, status) = Default::default();
                let fact = Page { text, gm_text, status, ..page.clone() }.into();
                Command::Amend(entry.id, Draft { fact, ..Draft::of(entry) })
            }
        });
    }
    commands.push(Command::Record(draft));
    Command::Together(None, commands)
}

impl HandOver {
    /// For nothing, and to nobody.
    pub(crate) fn all_of(holding: Holding, from: Owner, at: Moment) -> Self {
        Self { at, item: holding.id, from, to: None, quantity: holding.quantity, price: Money::ZERO }
    }

    fn command(self, history: &History) -> Result<Command> {
        let Self { at, item, from, to, quantity, price } = self;
        let campaign = history.campaign();
        let held = history.held_by(from, at).into_iter().find(|holding| holding.id == item);
        let held = held.ok_or_else(|| {
            Refusal::of("item", format!("{} has no {} then", from.name(campaign), campaign.name(item)))
        })?;
        within("quantity", quantity, 1..=held.quantity)?;
        if to == Some(from) {
            return Err(Refusal::of("to", format!("{} has it already", from.name(campaign))));
        }
        let change = ItemChange { item, sold_for: price, ..ItemChange::by(from) };
        // What leaves a place's own stock is a belonging of its own, and so outlasts the place.
        let splits = |found: &&Item| quantity < held.quantity || found.place.is_some();
        let facts: Vec<Fact> = match (to, campaign.get::<Item>(Id::new(item)).ok().filter(splits)) {
            (None, _) => vec![ItemChange { gone: quantity, ..change }.into()],
            (Some(to), None) => vec![change.giving_to(Some(to)).into()],
            (Some(to), Some(found)) => {
                let part =
                    Item { quantity, paid: price, coins: Default::default(), worn: false, ..found.clone() };
                vec![part.owned_by(to).into(), ItemChange { gone: quantity, ..change }.into()]
            }
        };
        Ok(Command::RecordAll(facts.into_iter().map(|fact| Draft::new(at, fact)).collect()))
    }
}
