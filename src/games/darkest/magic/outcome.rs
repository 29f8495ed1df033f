//! The entries that come with a casting.

use itertools::Itertools;

use super::Description;
use super::effects::{Effect, Targets, What};
use crate::calendar::Span;
use crate::campaign::facts::{
    Context, Creature, Cure, Damage, Fact, Heal, Injury, Item, ItemUse, Provisioning, StatusChange,
    StatusEnd, Strike,
};
use crate::campaign::history::{CreatureAt, Side};
use crate::campaign::{CreatureId, Id};
use crate::games::darkest::medicine::remedy;
use crate::games::darkest::rules::combat::{CriticalKind, Grade};
use crate::games::darkest::rules::monsters::Category;
use crate::games::darkest::rules::spells::{Spell, Sphere};
use crate::games::kinds::Casting;
use crate::rules::healing::{Status, Treatment};
use crate::words::{Keyword, count};

/// One casting, with all that is needed to work out what it does.
pub(crate) struct Cast<'a> {
    casting: &'a Casting,
    caster: CreatureAt<'a>,
    spell: std::borrow::Cow<'static, Spell>,
    description: Description,
    context: &'a Context<'a>,
}

impl<'a> Cast<'a> {
    pub(crate) fn of(casting: &'a Casting, context: &'a Context<'a>) -> Option<Self> {
        let spell = context.campaign.spell(&casting.spell)?;
        let description = Description::of(&spell, context.campaign);
        Some(Self {
            casting,
            caster: context.history.creature_at(casting.who, context.at)?,
            spell,
            description,
            context,
        })
    }

    /// Without a target, a spell works on its caster.
    fn recipients(&self) -> Vec<CreatureAt<'a>> {
        let targets = self
            .casting
            .all_targets()
            .filter_map(|who| self.context.history.creature_at(who, self.context.at))
            .collect_vec();
        if targets.is_empty() { vec![self.caster] } else { targets }
    }

    fn excess_on(&self, recipient: CreatureId) -> Option<i64> {
        let target = self.casting.target.map(|_| recipient);
        self.context.history.penetration_of(self.casting, target, self.context.at)?.result?.value
    }

    pub(crate) fn entries(&self) -> Vec<Fact> {
        let Casting { who, item, target, roll, feet, .. } = *self.casting;
        let mut entries =
            Vec::from_iter(item.map(|item| Fact::from(ItemUse { who, item, target, inscribe: false })));
        if self.spell.is_an_attack() {
            let strike = |target| {
                Strike {
                    target,
                    attacker: Some(who),
                    with: Some(self.spell.name.clone()),
                    roll,
                    feet,
                    ..Strike::default()
                }
                .into()
            };
            entries.extend(self.casting.all_targets().map(strike));
            return entries;
        }
        let recipients = self.recipients().into_iter();
        let affected =
            recipients.filter_map(|recipient| Some((recipient, self.excess_on(recipient.id)?))).collect_vec();
        if affected.is_empty() || self.spell.crafting {
            return entries;
        }
        if remedy(&self.spell.id).is_some() {
            // An item's use brings its own cure.
            entries.extend(
                affected.iter().filter(|_| item.is_none()).flat_map(|(patient, _)| self.cure(*patient)),
            );
            return entries;
        }
        if self.spell.needs_concentration() {
            let lasts = self.spell.lasts(self.caster.level(), self.context.rules());
            entries.push(
                StatusChange {
                    who,
                    status: Status::Concentrating,
                    lasts,
                    note: self.spell.name.clone(),
                    ..StatusChange::default()
                }
                .into(),
            );
        }
        for &(recipient, excess) in &affected {
            let recipient =
                if self.description.targets() == Targets::Caster { self.caster } else { recipient };
            entries.extend(self.work_on(recipient, excess));
        }
        entries
    }

    fn cure_of(&self, patient: CreatureAt<'_>) -> Cure {
        let is_a_transfer =
            remedy(&self.spell.id).is_some_and(|remedy| remedy.treatment == Treatment::Transfer);
        let worst = patient.wounds().filter(|_| is_a_transfer).max_by_key(|wound| wound.injury().severity);
        let illness = patient.afflictions().find(|_| is_a_transfer && worst.is_none());
        // Once it is stored, the patient no longer has what was moved.
        let stored = self.stored_cure_of(patient).filter(|_| is_a_transfer);
        Cure {
            who: patient.id,
            with: self.spell.id.clone(),
            by: Some(self.caster.id),
            injury: stored.map_or(worst.map(|wound| wound.id()), |stored| stored.injury),
            exposure: stored.map_or(illness.map(|illness| illness.id()), |stored| stored.exposure),
            ..Cure::default()
        }
    }

    fn stored_cure_of(&self, patient: CreatureAt<'_>) -> Option<&Cure> {
        let stored = self.context.campaign.all_about::<Cure>(self.context.id);
        stored.map(|(.., cure)| cure).find(|cure| cure.who == patient.id)
    }

    fn cure(&self, patient: CreatureAt<'_>) -> Vec<Fact> {
        let cure = self.cure_of(patient);
        if cure.aim().is_none()
            && remedy(&cure.with).is_some_and(|remedy| remedy.treatment == Treatment::Transfer)
        {
            return self.take_over_hit_points(patient);
        }
        let is_stored = self.stored_cure_of(patient).is_some();
        Vec::from_iter((is_stored || self.context.why_in_vain(&cure).is_none()).then(|| cure.into()))
    }

    /// The caster takes no more than leaves it standing.
    fn take_over_hit_points(&self, patient: CreatureAt<'_>) -> Vec<Fact> {
        let stored = self
            .context
            .campaign
            .all_about::<Heal>(self.context.id)
            .find(|(.., heal)| heal.who == patient.id);
        let lost = patient.max_hit_points().value - patient.hit_points().value;
        let hp = stored.map_or(lost.min(self.caster.hit_points().value - 1), |(.., heal)| heal.hp);
        if hp <= 0 || patient.id == self.caster.id {
            return Vec::new();
        }
        vec![Heal { who: patient.id, hp }.into(), Damage { who: self.caster.id, hp }.into()]
    }

    fn work_on(&self, recipient: CreatureAt<'_>, excess: i64) -> Vec<Fact> {
        let mut effects = self.description.effects();
        if effects.is_empty() {
            effects.push(Effect {
                what: What::Status(Status::Spell, 0),
                lasts: None,
                follows: false,
                least_excess: 0,
            });
        }
        let (mut entries, mut last_length) = (Vec::<Fact>::new(), None);
        for effect in effects.into_iter().filter(|effect| excess >= effect.least_excess) {
            let summoned = self.summoned(&effect.what);
            let sharers = summoned.len().max(self.casting.all_targets().count());
            let lasts = match effect.lasts {
                Some(length) => length.span(excess, sharers),
                None => self.spell.lasts(self.caster.level(), self.context.rules()),
            };
            let after = std::mem::replace(&mut last_length, lasts).filter(|_| effect.follows);
            let timer = StatusChange {
                who: recipient.id,
                status: Status::Spell,
                lasts,
                after,
                note: self.spell.name.clone(),
                ..StatusChange::default()
            };
            let is_instant = lasts.is_none()
                && effect.lasts.is_none()
                && self.spell.duration.to_lowercase().starts_with("inst");
            match effect.what {
                What::Status(Status::Spell, _) if lasts.is_none() && !self.spell.needs_concentration() => {}
                What::Bonuses(bonuses) => add_bonuses(
                    &mut entries,
                    StatusChange { bonuses, lasts: lasts.or(is_instant.then_some(Span::ROUND * 2)), ..timer },
                ),
                What::Status(Status::Dying, _) => {
                    entries.push(StatusChange { status: Status::Dying, lasts: Some(Span(0)), ..timer }.into())
                }
                What::Status(status, amount) => {
                    let lasts = lasts.or(status.is_timed().then_some(Span::ROUND));
                    entries.push(StatusChange { status, amount, lasts, ..timer }.into());
                }
                What::Word(word) => {
                    entries.push(StatusChange { status: Status::Own, note: word.to_owned(), ..timer }.into())
                }
                What::Drains => entries.push(
                    StatusChange { status: Status::Own, note: Casting::DRAINED.to_owned(), ..timer }.into(),
                ),
                What::Ends(status) => {
                    entries.extend([StatusEnd::of_all(recipient.id, status).into(), timer.into()])
                }
                What::SummonsLevels(_) | What::SummonsKind(_) => {
                    entries.push(StatusChange { who: self.caster.id, ..timer }.into());
                    entries.extend(summoned);
                }
                what => entries.extend(self.at_once(what, recipient, excess)),
            }
        }
        entries
    }

    fn at_once(&self, what: What, recipient: CreatureAt<'_>, excess: i64) -> Vec<Fact> {
        let who = recipient.id;
        match what {
            What::Damage(percent) => {
                let stored = self
                    .context
                    .campaign
                    .all_about::<Damage>(self.context.id)
                    .filter(|(.., damage)| damage.who == who);
                let before = recipient.hit_points().value + stored.map(|(.., damage)| damage.hp).sum::<i64>();
                vec![Damage { who, hp: before.max(0) * percent.min(100) / 100 }.into()]
            }
            What::Critical(kind, least, most) => {
                let steps = ((excess - 2).max(0) / 2) as usize;
                let grade = Grade::ALL
                    .iter()
                    .copied()
                    .filter(|grade| (least..=most).contains(grade))
                    .nth(steps)
                    .unwrap_or(most);
                let critical_types = vec![kind.unwrap_or(CriticalKind::Blunt)];
                vec![Strike { target: who, grade: Some(grade), critical_types, ..Strike::default() }.into()]
            }
            What::Wound(wound) => {
                let (name, severity, penalty) = (wound.name(), wound.suggested_severity(), wound.penalty);
                vec![Injury { who, name, severity, penalty, ..Injury::default() }.into()]
            }
            What::Food(days, each_level) => {
                vec![self.food(if each_level { days * self.caster.level().max(1) } else { days })]
            }
            What::Dispels(sphere, _) => self.dispelled(recipient, sphere),
            _ => Vec::new(),
        }
    }

    fn food(&self, days: i64) -> Fact {
        match self.caster.trip() {
            Some(trip) => Provisioning { journey: trip.id, fresh: days, ..Provisioning::default() }.into(),
            None => Item {
                who: Some(self.caster.id),
                name: "Conjured food, a day’s".to_owned(),
                quantity: days,
                ..Item::default()
            }
            .into(),
        }
    }

    fn dispelled(&self, bearer: CreatureAt<'_>, sphere: Option<Sphere>) -> Vec<Fact> {
        let campaign = self.context.campaign;
        let stored =
            campaign.all_about::<StatusEnd>(self.context.id).filter(|(.., end)| end.who == bearer.id);
        let running = bearer.statuses().filter_map(|active| {
            let casting =
                campaign.get::<Casting>(Id::new(campaign.entry(active.source).ok()?.came_with?)).ok()?;
            let spheres = &campaign.spell(&casting.spell)?.spheres;
            sphere
                .is_none_or(|sphere| spheres.contains(&sphere))
                .then(|| active.ending(bearer.id, bearer.history))
        });
        stored.map(|(.., end)| end.clone()).chain(running).map(Fact::from).collect()
    }

    /// They join the caster's fight. Outside one, the spell only runs its time.
    fn summoned(&self, what: &What) -> Vec<Fact> {
        let (history, rules) = (self.context.history, self.context.rules());
        let chosen = self.casting.summons.as_deref().and_then(|name| rules.monster(name));
        let (monster, number) = match *what {
            What::SummonsLevels(levels) => {
                let animals = rules
                    .all_monsters()
                    .filter(|monster| monster.category == Category::Animal && monster.level <= levels);
                let monster = chosen.or(animals.max_by_key(|monster| (monster.level, monster.hit_points)));
                (monster, monster.map_or(0, |monster| (levels / monster.level.max(1)).max(1)))
            }
            What::SummonsKind(kind) => {
                (chosen.or(rules.all_monsters().find(|monster| monster.name.ends_with(kind))), 1)
            }
            _ => return Vec::new(),
        };
        let fight = history
            .fights_under_way(self.context.at)
            .find(|fight| history.campaign().fighters(fight.id).contains(&self.caster.id));
        let Some((monster, fight)) = monster.zip(fight) else { return Vec::new() };
        let creature = |place| {
            let name = format!("{}’s {}", self.caster.name(), monster.name);
            let name = if number > 1 { format!("{name} {place}") } else { name };
            Creature {
                encounter: Some(fight.id),
                ally: self.caster.side() == Side::Party,
                ..Creature::of_monster(name, monster)
            }
            .into()
        };
        (1..=number).map(creature).collect()
    }

    pub(crate) fn cautions(&self) -> Vec<String> {
        let (name, level, targets) = (&self.spell.name, self.caster.level(), self.recipients());
        let levels: i64 = targets.iter().map(CreatureAt::level).sum();
        let too_many = match self.description.targets() {
            Targets::One if targets.len() > 1 && !self.spell.is_an_attack() => Some("one target".to_owned()),
            Targets::UpTo(most) if targets.len() as i64 > most => Some(count(most, "target")),
            Targets::OneALevel if targets.len() as i64 > level => Some(count(level, "target")),
            Targets::Levels(most) if levels > most => {
                Some(format!("{most} levels of targets, and these have {levels}"))
            }
            _ => None,
        };
        let too_far = self.casting.feet.zip(self.spell.reach(level)).filter(|(feet, reach)| feet > reach);
        let is_elsewhere = targets.iter().any(|target| target.id != self.caster.id);
        let is_own = self.spell.range == "Self"
            && self.description.targets() == Targets::One
            && !self.spell.is_an_attack();
        let is_a_cure = remedy(&self.spell.id).is_some_and(|remedy| remedy.treatment != Treatment::Transfer);
        let in_vain = targets
            .iter()
            .filter(|_| is_a_cure)
            .filter_map(|patient| self.context.why_in_vain(&self.cure_of(*patient)));
        [
            too_many.map(|most| format!("{name} is for {most}")),
            too_far.map(|(feet, reach)| format!("{name} reaches {reach} ft, not {feet}")),
            (is_own && is_elsewhere).then(|| format!("{name} reaches only its caster")),
            (self.spell.is_an_attack() && self.casting.target.is_none())
                .then(|| format!("{name} has no target, and harms nobody")),
            self.unprepared(),
        ]
        .into_iter()
        .flatten()
        .chain(in_vain)
        .collect()
    }

    /// Only in a fight is there no time to prepare unannounced.
    fn unprepared(&self) -> Option<String> {
        let history = self.context.history;
        history
            .fights_under_way(self.context.at)
            .find(|fight| history.campaign().fighters(fight.id).contains(&self.caster.id))?;
        let needs = self.spell.preparation(self.caster.level());
        (self.caster.has_yet_to_prepare(&self.spell) && self.casting.item.is_none()).then(|| {
            format!("{} takes {} of preparation, and has had none", self.spell.name, count(needs, "round"))
        })
    }
}

/// Bonuses that last alike make one status.
fn add_bonuses(entries: &mut Vec<Fact>, new: StatusChange) {
    match entries.last_mut() {
        Some(Fact::StatusChange(last))
            if (last.status, last.lasts, last.after) == (new.status, new.lasts, new.after) =>
        {
            last.bonuses.extend(new.bonuses)
        }
        _ => entries.push(new.into()),
    }
}
