//! Creatures, their illnesses and fights, and the house rules that describe either.

use crate::campaign::facts::*;
use crate::campaign::players::Knowledge;
use crate::campaign::{Entry, Id};
use crate::rules::settings::Collection;
use crate::words::{folded, same_name};

impl Sight for Creature {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        if !knowledge.knows_creature(Id::new(entry.id)) {
            Known::Nothing
        } else if self.role == Role::Player {
            Known::Whole
        } else {
            let (notes, fields, counters) = Default::default();
            Known::Part(Self { notes, fields, counters, ..self.clone() }.into())
        }
    }
}

impl Sight for Encounter {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        if !knowledge.has_begun(Id::new(entry.id)) {
            return Known::Nothing;
        }
        let begun =
            knowledge.campaign().all_about::<Round>(entry.id).next().map_or(entry.at, |(_, at, _)| at);
        let present =
            self.foes.iter().filter(|foe| knowledge.has_reached(Id::new(entry.id), foe.arrives.unwrap_or(1)));
        let foes =
            present.map(|foe| Foe { name: foe.name.clone(), count: foe.count, ..Foe::default() }).collect();
        // The name is the game master's own, and may give the plot away.
        let name = Self::open_name(begun, knowledge.campaign());
        Known::Since(begun, Self { name, notes: String::new(), foes, ..self.clone() }.into())
    }
}

/// They learn of an illness by its symptoms, and of each check as it is made.
impl Sight for Exposure {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let recovery = knowledge.truth.rules_at(entry.at).recovery();
        let noticed = recovery.noticed(Id::new(entry.id), knowledge.dice_until, knowledge.truth);
        noticed.map_or(Known::Nothing, |exposure| Known::Part(exposure.into()))
    }
}

impl Sight for Spending {
    fn known_to_players(&self, _: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let is_a_player =
            knowledge.campaign().get(self.who).is_ok_and(|creature| creature.role == Role::Player);
        if is_a_player { Known::Whole } else { Known::Nothing }
    }
}

/// The game master's own monsters and illnesses are hidden until they are met.
impl Sight for HouseRule {
    fn known_to_players(&self, _: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let is_hidden = |key: String| match Collection::holding(&key) {
            Some((collection, name, _)) if collection.noun == "monster" => !has_met(name, knowledge),
            Some((collection, name, _)) if collection.key == "illnesses" => !has_known(name, knowledge),
            _ => false,
        };
        if self.subjects().any(is_hidden) { Known::Nothing } else { Known::Whole }
    }
}

fn has_met(monster: &str, knowledge: &Knowledge<'_>) -> bool {
    knowledge.campaign().creatures().any(|(who, creature)| {
        creature.monster.as_deref().is_some_and(|kind| same_name(kind, monster))
            && knowledge.knows_creature(who)
    })
}

/// Someone has fallen ill with it, or a monster that they have met carries it.
fn has_known(illness: &str, knowledge: &Knowledge<'_>) -> bool {
    let campaign = knowledge.campaign();
    let shows = |id| knowledge.truth.affliction(id).and_then(|ill| ill.onset());
    let is_suffered = campaign.all::<Exposure>().any(|(id, _, exposure)| {
        same_name(&exposure.to, illness)
            && knowledge.is_public(id)
            && knowledge.knows_creature(exposure.who)
            && shows(id).is_some_and(|onset| onset <= knowledge.dice_until)
    });
    let mut mentions = campaign
        .all::<HouseRule>()
        .filter(|(.., rule)| folded(&rule.value.to_string()).contains(&folded(illness)));
    is_suffered
        || mentions.any(|(.., rule)| {
            rule.subjects()
                .any(|key| Collection::holding(&key).is_some_and(|(_, name, _)| has_met(name, knowledge)))
        })
}
