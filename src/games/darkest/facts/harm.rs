//! A critical's outcome as entries: wounds, statuses and broken gear.

use crate::calendar::Span;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Context, Creature, Fact, Injury, ItemChange, StatusChange};
use crate::campaign::history::Holding;
use crate::games::darkest::rules::combat::{CriticalResult, Dropped, Effect, Harm, Lasting, Trauma};
use crate::rules::healing::{Place, Status};
use crate::rules::turns::FIGHT_LAPSES;

pub(super) struct Victim<'a> {
    pub(super) who: CreatureId,
    pub(super) minutes_out: i64,
    /// Where the attacker may choose.
    pub(super) is_killed: bool,
    pub(super) context: &'a Context<'a>,
}

impl Victim<'_> {
    /// Extra damage aside, which goes with the attack's.
    pub(super) fn suffers(&self, outcome: &CriticalResult) -> Vec<Fact> {
        let place = outcome.location.as_deref().and_then(Place::named_in);
        let mut injuries: Vec<_> = outcome.injuries.iter().map(|harm| self.injury(harm, place)).collect();
        let has_losses = outcome.injuries.iter().any(|harm| harm.losses().next().is_some());
        let mut worst = injuries.iter_mut().max_by_key(|injury| (injury.severity, -injury.penalty));
        let mut others = Vec::new();
        for change in outcome.effects.iter().flat_map(|effect| self.statuses(effect, outcome)) {
            // What has no end of its own lasts as long as the worst wound, unless a part is gone.
            match (worst.as_deref_mut().filter(|_| change.during.is_none()), change.status, change.lasts) {
                (Some(wound), Status::Bleeding, None) => wound.bleeding += change.amount,
                (Some(wound), Status::Dying, Some(left)) => wound.dies_in = Some(left.0 / Span::ROUND.0),
                (Some(_), Status::Useless, None) if has_losses => {}
                (Some(wound), Status::Coma | Status::Immobile | Status::Useless, None) => {
                    wound.statuses.push(change.status)
                }
                (Some(wound), Status::Blind | Status::Mute, None) if !has_losses => {
                    wound.statuses.push(change.status)
                }
                _ => others.push(Fact::from(change)),
            }
        }
        let broken = outcome.effects.iter().filter_map(|effect| self.breakage(&effect.harm));
        injuries.into_iter().map(Fact::from).chain(others).chain(broken).collect()
    }

    fn injury(&self, trauma: &Trauma, location: Option<Place>) -> Injury {
        let parts = trauma.components.iter().filter(|_| trauma.components.len() > 1);
        let injury = Injury {
            who: self.who,
            name: trauma.name(),
            severity: trauma.suggested_severity(),
            penalty: trauma.penalty,
            parts: parts.map(ToString::to_string).collect(),
            ..Injury::default()
        };
        let injury = injury.with_suggested_anatomy();
        Injury { place: location.filter(|_| injury.whereabouts().is_none()), ..injury }
    }

    fn statuses(&self, effect: &Effect, outcome: &CriticalResult) -> Vec<StatusChange> {
        let during = match effect.lasts {
            Some(Lasting::Grab) => Some(Status::Grabbed),
            Some(Lasting::Fire) => Some(Status::Burning),
            _ => None,
        };
        let grab = outcome.effects.iter().find(|other| matches!(other.harm, Harm::Grabbed(_)));
        let timer =
            if during == Some(Status::Grabbed) { grab.and_then(|grab| grab.lasts) } else { effect.lasts };
        let status = |status: Status, amount: i64, note: &str, usual: Option<Span>| {
            let lapses = (during.is_some() || status.ends_with_the_fight()).then_some(FIGHT_LAPSES);
            let lasts = match timer {
                Some(Lasting::Rounds(rounds))
                    if status == Status::Dying && usual > Some(Span::ROUND * rounds) =>
                {
                    return Vec::new();
                }
                _ if status == Status::Dying => usual,
                // It holds at once, and its rounds are counted from the next, as a stun's are.
                Some(Lasting::Rounds(rounds)) if !status.is_reeling() => Some(Span::ROUND * (rounds + 1)),
                _ => timer.and_then(Lasting::span).or(lapses).or(usual),
            };
            let (who, amount, note) = (self.who, amount.abs(), note.to_owned());
            vec![StatusChange { who, status, amount, lasts, note, during, ..StatusChange::default() }]
        };
        let plain = |which| status(which, 0, "", None);
        match &effect.harm {
            Harm::Hinders(hindered, rounds) => {
                status(hindered.hindrance.status(), hindered.penalty, "", Some(Span::ROUND * *rounds))
            }
            Harm::Bleeds(points) => status(Status::Bleeding, *points, "", None),
            Harm::Penalty(penalty) => status(Status::Penalty, *penalty, "", None),
            Harm::Dies(rounds) => status(Status::Dying, 0, "", Some(Span::ROUND * *rounds)),
            Harm::OutOrDies if self.is_killed => status(Status::Dying, 0, "", Some(Span(0))),
            Harm::Out | Harm::OutOrDies => status(Status::Out, 0, "", Some(Span::MINUTE * self.minutes_out)),
            Harm::Disables(part) => status(Status::Useless, 0, part, None),
            Harm::Grabbed(part) => status(Status::Grabbed, 0, part, None),
            Harm::Drops(_) if self.has_fixed_weapons() => Vec::new(),
            Harm::Drops(Dropped::Weapon) => plain(Status::Disarmed),
            Harm::Drops(Dropped::Shield) => plain(Status::ShieldDropped),
            Harm::Drops(Dropped::Everything) => {
                [plain(Status::Disarmed), plain(Status::ShieldDropped)].concat()
            }
            Harm::Down => plain(Status::Down),
            Harm::Coma => plain(Status::Coma),
            Harm::Blind => plain(Status::Blind),
            Harm::Mute => plain(Status::Mute),
            Harm::Immobile => plain(Status::Immobile),
            Harm::Strangled => plain(Status::Strangled),
            Harm::Burning => plain(Status::Burning),
            // The attacker's next blow looks up its own bonus, and nobody's position is kept.
            Harm::Damage(_) | Harm::AttackerBonus(_) | Harm::KnockedBack(_) | Harm::Destroys(_) => Vec::new(),
        }
    }

    fn has_fixed_weapons(&self) -> bool {
        let creature = self.context.campaign.get::<Creature>(self.who).ok();
        creature
            .and_then(|creature| creature.fights_as(self.context.rules()))
            .is_some_and(|monster| monster.fixed_weapons)
    }

    fn breakage(&self, harm: &Harm) -> Option<Fact> {
        let (Harm::Destroys(what), context) = (harm, self.context) else { return None };
        let belongings = context.history.creature_at(self.who, context.at)?.belongings_but_for(context.id);
        let is_it = |holding: &&Holding| {
            holding.ware().is_some_and(|ware| ware.is_a(what) && (holding.worn || ware.armour.is_none()))
        };
        let item = belongings.iter().find(is_it)?.id;
        Some(ItemChange { who: Some(self.who), item, gone: 1, ..ItemChange::default() }.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calendar::{CalendarSpec, Moment};
    use crate::campaign::facts::Creature;
    use crate::campaign::{Campaign, Entry, EntryId, Header, History, Party, PartyId};
    use crate::games::darkest::rules::combat::CRITICALS;

    /// A campaign of these facts, all at one moment and numbered from 1.
    fn history_of(facts: impl IntoIterator<Item = Fact>) -> History {
        let (party, at) = (PartyId(1), Moment(0));
        let entry = |(id, fact)| Entry {
            id: EntryId(id),
            at,
            label: None,
            secret: false,
            came_with: None,
            allowed: Vec::new(),
            fact,
        };
        let header = Header {
            name: String::new(),
            ruleset: Default::default(),
            seed: 0,
            next_entry: EntryId(99),
            party,
        };
        let calendar = CalendarSpec::built_in("plain").unwrap().try_into().unwrap();
        let parties = [(party, Party::new("", at))].into();
        History::derive(Campaign::new(
            header,
            calendar,
            parties,
            (1..).zip(facts).map(entry).map(Into::into).collect(),
        ))
        .unwrap()
    }

    #[test]
    fn all_850_criticals_take_effect_on_both_sides_of_their_conditions() {
        let victim =
            Fact::from(Creature { name: "Brann".to_owned(), max_hp: Some(9000), ..Creature::default() });
        let (before, who) = (history_of([victim.clone()]), CreatureId::new(EntryId(1)));
        let context = Context {
            history: &before,
            campaign: before.campaign(),
            id: EntryId(2),
            at: Moment(0),
            came_with: None,
        };
        assert_eq!(CRITICALS.len(), 850);
        for outcome in CRITICALS.iter().flat_map(|row| [row.outcome(true), row.outcome(false)]) {
            let mut facts =
                Victim { who, minutes_out: 5, is_killed: false, context: &context }.suffers(&outcome);
            for fact in &mut facts {
                fact.prepare(&context).unwrap();
            }
            let after = history_of([victim.clone()].into_iter().chain(facts));
            let (now, said) = (after.creature_at(who, Moment(0)).unwrap(), outcome.sentence("Brann"));
            let sum =
                |of: fn(&Harm) -> i64| outcome.effects.iter().map(|effect| of(&effect.harm)).sum::<i64>();
            let penalty = sum(|harm| if let Harm::Penalty(points) = harm { *points } else { 0 });
            assert_eq!(now.wounds().count(), outcome.injuries.len(), "{said}");
            assert_eq!(
                now.penalty().value,
                penalty + outcome.injuries.iter().map(|each| each.penalty).sum::<i64>(),
                "{said}"
            );
            assert_eq!(
                now.bleeding(),
                sum(|harm| if let Harm::Bleeds(points) = harm { *points } else { 0 }),
                "{said}"
            );
            for Effect { harm, .. } in &outcome.effects {
                let holds = match harm {
                    Harm::Dies(rounds) => {
                        let is_alive = |round| {
                            after.creature_at(who, Moment(0) + Span::ROUND * round).unwrap().is_alive()
                        };
                        !is_alive(rounds + 1) && (*rounds == 0 || is_alive(*rounds))
                    }
                    Harm::Hinders(hindered, _) => {
                        now.statuses_to_come().iter().any(|hold| hold.status == hindered.hindrance.status())
                    }
                    Harm::Out | Harm::OutOrDies | Harm::Coma => !now.can_act(),
                    Harm::Down => now.has(Status::Down),
                    Harm::Blind => now.has(Status::Blind),
                    Harm::Grabbed(_) => now.has(Status::Grabbed),
                    Harm::Drops(_) => now.has(Status::Disarmed) || now.has(Status::ShieldDropped),
                    Harm::Disables(_) => now.has(Status::Useless) || now.losses().next().is_some(),
                    _ => true,
                };
                assert!(holds, "{harm:?} in: {said}");
            }
        }
    }
}
