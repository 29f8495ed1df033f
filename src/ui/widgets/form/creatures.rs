//! The one way to pick a creature, several, or a purse.

use itertools::Itertools;

use super::Form;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Holder, Owner, Role};
use crate::campaign::history::CreatureAt;
use crate::ui::widgets::{Controls, Picker, Texts, shortened};

/// Whom a field offers.
#[derive(Clone, Copy, PartialEq)]
enum Cast {
    Everyone,
    NoAnimals,
}

/// What a field holds, which may be a creature.
trait Choice: Clone + PartialEq {
    fn creature(&self) -> Option<CreatureId>;
}

impl Choice for CreatureId {
    fn creature(&self) -> Option<CreatureId> {
        Some(*self)
    }
}

impl Choice for Holder {
    fn creature(&self) -> Option<CreatureId> {
        if let Self::Creature(id) = self { Some(*id) } else { None }
    }
}

impl Choice for Owner {
    fn creature(&self) -> Option<CreatureId> {
        if let Self::Creature(id) = self { Some(*id) } else { None }
    }
}

impl<T: Choice> Choice for Option<T> {
    fn creature(&self) -> Option<CreatureId> {
        self.as_ref()?.creature()
    }
}

impl Form<'_> {
    pub(crate) fn creature(&mut self, key: &str, label: &str, value: &mut CreatureId) {
        let chosen = *value;
        *value = self
            .field(key, label, |form| form.creature_options(label, Cast::Everyone, &[], |id| id, &[chosen]))
            .unwrap_or(chosen);
    }

    /// `nobody` names the choice of no creature.
    pub(crate) fn optional_creature(
        &mut self,
        key: &str,
        label: &str,
        nobody: &str,
        value: &mut Option<CreatureId>,
    ) {
        let chosen = *value;
        *value = self
            .field(key, label, |form| {
                form.creature_options(label, Cast::Everyone, &[(None, nobody)], Some, &[chosen])
            })
            .unwrap_or(chosen);
    }

    pub(crate) fn creatures(&mut self, key: &str, label: &str, value: &mut Vec<CreatureId>) {
        self.several(key, label, Cast::Everyone, value);
    }

    /// [`Self::creatures`], for work that no animal does.
    pub(crate) fn people(&mut self, key: &str, label: &str, value: &mut Vec<CreatureId>) {
        self.several(key, label, Cast::NoAnimals, value);
    }

    /// [`Self::creature`], likewise.
    pub(crate) fn person(&mut self, key: &str, label: &str, value: &mut CreatureId) {
        let chosen = *value;
        let options =
            |form: &mut Form<'_>| form.creature_options(label, Cast::NoAnimals, &[], |id| id, &[chosen]);
        *value = self.field(key, label, options).unwrap_or(chosen);
    }

    fn several(&mut self, key: &str, label: &str, cast: Cast, value: &mut Vec<CreatureId>) {
        let clicked = self.field(key, label, |form| form.creature_options(label, cast, &[], |id| id, value));
        match clicked {
            Some(id) if value.contains(&id) => value.retain(|&other| other != id),
            other => value.extend(other),
        }
    }

    /// A creature's purse, a party's, or the world's.
    pub(crate) fn purse(&mut self, key: &str, label: &str, value: &mut Option<Holder>) {
        let parties = self
            .history()
            .campaign()
            .parties()
            .iter()
            .map(|(&id, party)| (Some(Holder::Party(id)), party.name.as_str()));
        let others: Vec<_> = [(None, "The world")].into_iter().chain(parties).collect();
        let chosen = *value;
        *value = self
            .field(key, label, |form| {
                form.creature_options(
                    label,
                    Cast::Everyone,
                    &others,
                    |id| Some(Holder::Creature(id)),
                    &[chosen],
                )
            })
            .unwrap_or(chosen);
    }

    /// A creature, the party, or the place that is already chosen. `nobody` names the choice of none.
    pub(crate) fn owner(&mut self, key: &str, label: &str, nobody: Option<&str>, value: &mut Option<Owner>) {
        let (campaign, chosen) = (self.history().campaign(), *value);
        let groups = [Owner::Party(campaign.header().party)].into_iter().chain(chosen).dedup();
        let groups = groups.filter(|owner| owner.creature().is_none());
        let others: Vec<_> = (nobody.map(|nobody| (None, nobody)).into_iter())
            .chain(groups.map(|owner| (Some(owner), owner.name(campaign))))
            .collect();
        let choice = |id| Some(Owner::Creature(id));
        let picked = self.field(key, label, |form| {
            form.creature_options(label, Cast::Everyone, &others, choice, &[chosen])
        });
        *value = picked.unwrap_or(chosen);
    }

    /// The party and whoever is chosen are buttons; the rest of a large cast is in a list.
    fn creature_options<T: Choice>(
        &mut self,
        label: &str,
        cast: Cast,
        first: &[(T, &str)],
        choice: impl Fn(CreatureId) -> T,
        chosen: &[T],
    ) -> Option<T> {
        const MOST_BUTTONS: usize = 8;
        const LONGEST_NAME: usize = 24;
        let history = self.history();
        let now = history.now();
        let is_offered =
            |creature: &CreatureAt<'_>| cast == Cast::Everyone || creature.fact.role != Role::Animal;
        let everyone = history.everyone(now).chain(history.extras(now)).filter(is_offered);
        let is_small_cast = everyone.clone().nth(MOST_BUTTONS).is_none();
        let fighters = history.fights_under_way(now).next().map(|fight| fight.present());
        let usual = if let Some(fighters) = fighters.filter(|_| !is_small_cast) {
            fighters
                .into_iter()
                .filter(|fighter| fighter.is_alive() && is_offered(fighter))
                .take(2 * MOST_BUTTONS)
                .collect()
        } else if is_small_cast {
            everyone.clone().collect_vec()
        } else {
            history.party(now).take(MOST_BUTTONS).collect()
        };
        // Even a monster of an old fight is shown where it is already chosen.
        let unusual = chosen.iter().filter_map(|candidate| history.creature_at(candidate.creature()?, now));
        self.wrapped(|ui| {
            let in_sight = usual
                .into_iter()
                .chain(unusual)
                .unique_by(|candidate| candidate.id)
                .sorted_by_key(|candidate| candidate.fact.role);
            let mut clicked = None;
            for (value, name) in first
                .iter()
                .cloned()
                .chain(in_sight.map(|candidate| (choice(candidate.id), candidate.name())))
            {
                if ui
                    .option(chosen.contains(&value), shortened(name, LONGEST_NAME))
                    .accessible_name(format!("{label}: {name}"))
                    .clicked()
                {
                    clicked = Some(value);
                }
            }
            if everyone.clone().next().is_none() {
                ui.muted("Add a character first.");
            }
            let others =
                || everyone.map(|candidate| (choice(candidate.id), candidate.name().to_owned())).collect();
            clicked.or((!is_small_cast)
                .then(|| ui.picker(&format!("{label}: someone else"), "Others", others))
                .flatten())
        })
    }
}
