//! Which entries the players know, and who stands in for the creatures in them that they do not.

use std::collections::{BTreeMap, BTreeSet};

use super::Knowledge;
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Fact, Journey, Known, Role};
use crate::campaign::{CreatureId, Entry, EntryId, Id};

pub(super) const SOMEONE: &str = "someone";

pub(super) type Entries = BTreeMap<EntryId, Entry>;

pub(super) fn known_entries(knowledge: &Knowledge<'_>) -> Entries {
    let (mut known, mut hidden) = (Entries::new(), Vec::new());
    for entry in knowledge.campaign().chronicle() {
        match known_part(entry, knowledge) {
            Some(part) => drop(known.insert(entry.id, part)),
            None => hidden.push(entry.id),
        }
    }
    while let Some(gone) = hidden.pop() {
        hidden.extend(cut_loose_from(gone, &mut known, knowledge));
    }
    let entries = knowledge.campaign().chronicle().filter(|entry| known.contains_key(&entry.id));
    let traces: Vec<_> = entries.flat_map(|entry| entry.fact.traces(entry, knowledge)).collect();
    for (id, (at, fact)) in (knowledge.someone().entry().0 + 1..).map(EntryId).zip(traces) {
        known.insert(id, plain_entry(id, at, fact));
    }
    let links = known.values().flat_map(Entry::links);
    let strangers: BTreeSet<_> = links.filter(|id| !known.contains_key(id)).collect();
    for id in strangers {
        let fact = stand_in(Id::new(id), &known, knowledge).into();
        known.insert(id, plain_entry(id, knowledge.dice_until, fact));
    }
    known
}

fn known_part(entry: &Entry, knowledge: &Knowledge<'_>) -> Option<Entry> {
    if entry.secret || !(knowledge.were_there_for(entry) || entry.fact.is_common_knowledge(entry, knowledge))
    {
        return None;
    }
    let (at, fact) = match entry.fact.known_to_players(entry, knowledge) {
        Known::Nothing => return None,
        Known::Whole => (entry.at, entry.fact.clone()),
        Known::Part(fact) => (entry.at, fact),
        Known::Since(at, fact) => (at, fact),
    };
    Some(Entry { came_with: entry.came_with, ..plain_entry(entry.id, at, fact) })
}

fn plain_entry(id: EntryId, at: Moment, fact: Fact) -> Entry {
    Entry { id, at, label: None, secret: false, came_with: None, allowed: Default::default(), fact }
}

/// Takes out the entries that cannot stand without a hidden one, and returns their numbers.
fn cut_loose_from(gone: EntryId, known: &mut Entries, knowledge: &Knowledge<'_>) -> Vec<EntryId> {
    let campaign = knowledge.campaign();
    let is_a_creature = campaign.get::<Creature>(Id::new(gone)).is_ok();
    let mut fallen = Vec::new();
    for referrer in campaign.about(gone) {
        let Some(entry) = known.get_mut(&referrer.id) else { continue };
        // A wound stays, even if they never learn of what dealt it.
        entry.came_with.take_if(|cause| *cause == gone);
        if !is_a_creature {
            entry.fact.forget(gone);
        }
        // What happened to their own characters stays true, whoever else had a part in it.
        let has_a_stand_in = is_a_creature && knowledge.concerns_us(referrer);
        if !has_a_stand_in && entry.fact.links().contains(&gone) {
            known.remove(&referrer.id);
            fallen.push(referrer.id);
        }
    }
    fallen
}

/// It is on no roster, and has no more of its figures than they could tell.
fn stand_in(who: CreatureId, known: &Entries, knowledge: &Knowledge<'_>) -> Creature {
    let someone =
        Creature { name: SOMEONE.to_owned(), role: Role::Npc, stranger: true, ..Creature::default() };
    let Some(creature) = knowledge.truth.creature_at(who, knowledge.at) else { return someone };
    if knowledge.is_of_an_open_party(who) {
        let (notes, made_by) = Default::default();
        return Creature { notes, made_by, stranger: true, ..creature.fact.clone() };
    }
    let name = if knowledge.knows_name(who) { creature.name() } else { SOMEONE }.to_owned();
    let mut journeys = knowledge.campaign().all_about::<Journey>(who).rev();
    let shared = journeys.find(|(id, ..)| {
        known.get(&id.entry()).is_some_and(|journey| journey.fact.links().contains(&who.entry()))
    });
    match shared.and_then(|(_, at, _)| knowledge.truth.creature_at(who, at)) {
        Some(traveller) => {
            let (role, breed) = match traveller.fact.role {
                Role::Animal => (Role::Animal, traveller.fact.breed.clone()),
                _ => (Role::Npc, None),
            };
            Creature { name, role, breed, speed: traveller.speed().value, ..someone }
        }
        None => Creature { name, ..someone },
    }
}
