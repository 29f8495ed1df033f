use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::harm::Victim;
use crate::calendar::Moment;
use crate::campaign::facts::{
    ANY_ROLL, Affected, Casting, Context, Creature, Damage, Exposure, Fact, LARGEST_FIGURE, Record, forget,
    links,
};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, shown};
use crate::dice::Roll;
use crate::games::darkest::rules::combat::{
    Action, ArmourClass, Attack, AttackTable, Blow, Cover, Critical, CriticalKind, CriticalResult, Grade,
    Hit, Nature, Protection, Situation, Size, Tempo,
};
use crate::games::darkest::rules::monsters::{Monster, MonsterAttack};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::{Explained, Rules};
use crate::words::listed;

/// Three columns for the worst grade and an extra one, each of which an element can split in three.
const MOST_CRITICALS: usize = 12;

/// One attack on one target. Whatever is left out comes from the sheets, or from the dice.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Strike {
    pub(crate) target: CreatureId,
    pub(crate) attacker: Option<CreatureId>,
    /// One of the attacker's ways of attacking, by name.
    pub(crate) with: Option<String>,
    pub(crate) table: Option<&'static AttackTable>,
    /// The 1E20.
    pub(crate) roll: Option<i64>,
    pub(crate) bonus: Option<i64>,
    pub(crate) dodge: Option<i64>,
    pub(crate) ac: Option<ArmourClass>,
    pub(crate) size: Option<Size>,
    /// The distance, for what is thrown or shot.
    pub(crate) feet: Option<i64>,
    pub(crate) cover: Cover,
    pub(crate) off_hand: bool,
    pub(crate) mounted: bool,
    /// How far a sneak attack moves the roll of each critical.
    pub(crate) sneak: i64,
    pub(crate) attacker_unseen: bool,
    pub(crate) target_unseen: bool,
    pub(crate) target_running: bool,
    pub(crate) centred: bool,
    /// The attacker's choice, worst critical first.
    pub(crate) critical_types: Vec<CriticalKind>,
    pub(crate) critical_rolls: Vec<i64>,
    /// The d20 for how long a knock-out lasts.
    pub(crate) minutes_out: Option<i64>,
    /// Where a critical lets the attacker choose between that and a knock-out.
    pub(crate) kills: bool,
    /// These three overrule the table.
    pub(crate) damage: Option<i64>,
    pub(crate) grade: Option<Grade>,
    pub(crate) no_critical: bool,
    /// The name is that of format 1.
    pub(crate) footing: Option<AttackSnapshot>,
}

/// What the sheets said as the blow fell. It is kept, as the blow itself changes them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AttackSnapshot {
    /// `None` for a critical that comes without an attack.
    pub(crate) table: Option<&'static AttackTable>,
    pub(crate) size: Option<Size>,
    pub(crate) spell: Option<String>,
    pub(crate) bonus: i64,
    pub(crate) fatigue: i64,
    pub(crate) dodge: i64,
    /// The shield's part of the dodge; `None` without one.
    pub(crate) shield: Option<i64>,
    pub(crate) ac: ArmourClass,
    pub(crate) helm: bool,
    pub(crate) greaves: bool,
    pub(crate) attacker_tempo: Tempo,
    pub(crate) target_tempo: Tempo,
}

/// What a strike comes to.
pub(crate) struct Resolution {
    pub(crate) hit: Option<Explained<Hit>>,
    /// Without the criticals' own.
    pub(crate) damage: i64,
    pub(crate) grade: Option<Grade>,
    /// Each with its d20, if that has been rolled.
    pub(crate) criticals: Vec<(Critical, Option<i64>)>,
    pub(crate) outcomes: Vec<CriticalResult>,
}

impl Resolution {
    pub(crate) fn hit_points(&self) -> i64 {
        self.damage + self.outcomes.iter().map(CriticalResult::damage).sum::<i64>()
    }

    pub(crate) fn verdict(&self) -> String {
        verdict(self.damage, self.grade)
    }
}

fn verdict(damage: i64, grade: Option<Grade>) -> String {
    match (damage, grade) {
        (0, None) => "a miss".to_owned(),
        (0, Some(grade)) => format!("critical {grade}"),
        (_, None) => format!("{damage} damage"),
        (_, Some(grade)) => format!("{damage} damage, critical {grade}"),
    }
}

impl Strike {
    /// `None` for a critical by itself, and where the distance is out of range.
    fn blow_with(&self, attack: impl FnOnce(&'static AttackTable) -> Attack) -> Option<Blow> {
        let snapshot = self.footing.as_ref()?;
        let table = snapshot.table?;
        Some(Blow {
            attack: Attack { size: self.size.or(snapshot.size), ..attack(table) },
            bonus: self.bonus.unwrap_or(snapshot.bonus),
            fatigue: snapshot.fatigue,
            bonus_is_final: self.bonus.is_some(),
            armour_class: self.ac.unwrap_or(snapshot.ac),
            dodge: self.dodge.unwrap_or(snapshot.dodge),
            shield: snapshot.shield.filter(|_| self.dodge.is_none()).unwrap_or(0),
            situation: Situation {
                range: self.feet.map_or(Ok(None), |feet| table.range_at(feet)).ok()?,
                cover: self.cover,
                off_hand: self.off_hand,
                attacker_unseen: self.attacker_unseen,
                target_unseen: self.target_unseen,
                target_running: self.target_running,
                centred: self.centred,
                attacker_tempo: snapshot.attacker_tempo,
                target_tempo: snapshot.target_tempo,
            },
        })
    }

    pub(crate) fn blow(&self, campaign: &Campaign, rules: &Rules) -> Option<Blow> {
        let spell = self.spell().and_then(Attack::of_spell);
        let monster = self.attacker.and_then(|who| monster_of(who, campaign, rules));
        self.blow_with(|table| {
            let own = monster.and_then(|monster| monster.attack(&MonsterAttack::default(), Some(table)));
            spell.filter(|spell| spell.table == table).or(own).unwrap_or_else(|| Attack::on(table))
        })
    }

    fn spell(&self) -> Option<&str> {
        self.footing.as_ref()?.spell.as_deref()
    }

    pub(crate) fn nature(&self, campaign: &Campaign, rules: &Rules) -> Nature {
        monster_of(self.target, campaign, rules).map(|monster| monster.nature).unwrap_or_default()
    }

    fn protection(&self) -> Protection {
        let AttackSnapshot { helm, greaves, shield, ac, .. } = self.footing.clone().unwrap_or_default();
        Protection { helm, greaves, shield: shield.is_some(), ..Protection::of_class(self.ac.unwrap_or(ac)) }
    }

    fn overruled(&self, hit: Option<Hit>) -> (i64, Option<Grade>) {
        let grade = self.grade.or(hit.and_then(|hit| hit.grade)).filter(|_| !self.no_critical);
        (self.damage.or(hit.map(|hit| hit.damage)).unwrap_or(0), grade)
    }

    /// As far as its dice have been rolled.
    pub(crate) fn resolution(&self, campaign: &Campaign, rules: &Rules) -> Resolution {
        let (blow, nature) = (self.blow(campaign, rules), self.nature(campaign, rules));
        let hit = blow.as_ref().zip(self.roll).map(|(blow, roll)| blow.resolve(roll));
        let (damage, grade) = self.overruled(hit.as_ref().map(|hit| hit.value));
        let criticals = match (grade, blow, self.critical_types.first()) {
            (Some(grade), Some(blow), _) => blow.attack.criticals(grade, &self.critical_types, &nature),
            (Some(grade), None, Some(&kind)) => nature.suffers(Critical { kind, grade }, None),
            _ => Vec::new(),
        };
        let rolls = self
            .critical_rolls
            .iter()
            .map(|roll| Some(roll.saturating_add(self.sneak).clamp(1, 20)))
            .chain(std::iter::repeat(None));
        let criticals: Vec<_> = criticals.into_iter().zip(rolls).collect();
        let outcomes = criticals
            .iter()
            .filter_map(|(critical, roll)| Some(critical.outcome((*roll)?, &self.protection(), &nature)));
        Resolution { hit, damage, grade, outcomes: outcomes.collect(), criticals }
    }

    /// What the snapshot depends on.
    fn aim(&self) -> impl PartialEq {
        (self.target, self.attacker, self.with.clone(), self.table, self.feet.is_some(), self.mounted)
    }

    pub(super) fn check_critical_rolls(rolls: &[i64]) -> Result<()> {
        at_most("critical_rolls", rolls.len(), MOST_CRITICALS)?;
        rolls.iter().try_for_each(|&roll| within("critical_rolls", roll, 1..=20))
    }

    /// Refuses a blow that cannot be struck.
    pub(crate) fn check(&self) -> Result<()> {
        let snapshot = self.footing.clone().unwrap_or_default();
        within("feet", self.feet.unwrap_or(0), 0..=100_000)?;
        within("roll", self.roll.unwrap_or(0), ANY_ROLL)?;
        within("damage", self.damage.unwrap_or(0), 0..=LARGEST_FIGURE / 2)?;
        within("sneak", self.sneak, -19..=19)?;

        within("minutes_out", self.minutes_out.unwrap_or(1), 1..=20)?;
        at_most("critical_types", self.critical_types.len(), MOST_CRITICALS)?;
        Self::check_critical_rolls(&self.critical_rolls)?;
        [snapshot.bonus, snapshot.fatigue, snapshot.dodge, snapshot.shield.unwrap_or(0)]
            .into_iter()
            .try_for_each(|figure| within("footing", figure, ANY_ROLL))?;
        match snapshot.table {
            Some(table) => self.feet.map(|feet| table.range_at(feet)).transpose().map(drop)?,
            None if self.grade.is_some() && !self.critical_types.is_empty() => {}
            None => return Err(Refusal::of("table", "name an attack table, or an attacker who has one")),
        }
        self.blow_with(Attack::on).map_or(Ok(()), |blow| blow.check())
    }

    /// One casting can strike several targets, and is paid for with the first.
    fn casting(&self, context: &Context<'_>) -> Option<Casting> {
        let (who, spell) = (self.attacker?, self.spell()?.to_owned());
        let mut earlier =
            context.campaign.all_about::<Casting>(who).rev().filter(|(id, ..)| id.entry() < context.id);
        let is_paid = earlier.any(|(_, at, cast)| at == context.at && cast.who == who && cast.spell == spell);
        (!is_paid && !context.comes_with_a_casting()).then(|| Casting { who, spell, ..Casting::default() })
    }

    fn contagion(&self, context: &Context<'_>) -> Option<Exposure> {
        let carried = monster_of(self.attacker?, context.campaign, context.rules())?.carries.as_ref()?;
        let to = context.rules().illness(&carried.name).ok()?.0.to_owned();
        Some(Exposure { who: self.target, to, penetration: Some(carried.penetration), ..Exposure::default() })
    }

    pub(super) fn report(&self, at: Moment, history: &History) -> Value {
        let resolution = self.resolution(history.campaign(), history.rules_at(at));
        let criticals =
        resolution.criticals.iter().zip(&resolution.outcomes).map(|((critical, roll), outcome)| {
            let text = outcome.sentence(history.campaign().name(self.target));
            shown!(history, { "type": critical.kind, "grade": critical.grade, "roll": roll, "text": text })
        });
        shown!(history, {
            "roll": self.roll,
            "total": resolution.hit.as_ref().map(|hit| hit.value.total),
            "damage": resolution.damage,
            "grade": resolution.grade,
            "criticals": criticals.collect::<Value>(),
            "hp_lost": resolution.hit_points(),
        })
    }
}

fn monster_of<'a>(who: CreatureId, campaign: &Campaign, rules: &'a Rules) -> Option<&'a Monster> {
    campaign.get::<Creature>(who).ok()?.fights_as(rules)
}

impl Record for Strike {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        context.campaign.known("target", self.target)?;
        context.campaign.all_known("attacker", self.attacker)?;
        let old = context.amended::<Self>();
        if self.footing.is_none() || old.is_some_and(|old| old.aim() != self.aim()) {
            self.footing = Some(context.history.aim(self, (context.at, context.id))?.snapshot);
        }
        self.check()?;
        // Every die is thrown, needed or not, so that typing one leaves the others as they were.
        let mut dice = context.dice();
        self.minutes_out.get_or_insert(dice.die(20));
        let spare_rolls: Vec<_> = (0..MOST_CRITICALS).map(|_| dice.die(20)).collect();
        self.roll.get_or_insert(dice.open_ended());
        let needed = self.resolution(context.campaign, context.rules()).criticals.len();
        self.critical_rolls.extend(spare_rolls.into_iter().take(needed).skip(self.critical_rolls.len()));
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("target", self.target)?;
        campaign.all_known("attacker", self.attacker)?;
        self.check()
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        Some(self.report(entry.at, history))
    }

    fn verdict(&self, entry: &Entry, history: &History) -> Option<String> {
        Some(history.account_of(entry).join(" ")).filter(|account| !account.is_empty())
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.target].into_iter().chain(self.attacker))
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.attacker, gone);
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let resolution = self.resolution(context.campaign, context.rules());
        let (who, hp) = (self.target, resolution.hit_points());
        let victim =
            Victim { who, minutes_out: self.minutes_out.unwrap_or(1), is_killed: self.kills, context };
        let mut facts = Vec::from_iter((hp > 0).then(|| Fact::from(Damage { who, hp })));
        facts.extend(resolution.outcomes.iter().flat_map(|outcome| victim.suffers(outcome)));
        facts.extend(self.contagion(context).filter(|_| hp > 0).map(Fact::from));
        facts.extend(self.casting(context).map(Fact::from));
        facts
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let attacker = self.attacker.and_then(|who| context.history.creature_at(who, context.at));
        // A spell's casting comes with it, and has cautions of its own.
        let wielder = attacker.filter(|_| self.spell().is_none());
        let bar = wielder
            .and_then(|fighter| fighter.bar_to(Action::Attack).or_else(|| fighter.bar_to_wielding(self)));
        let foreign = self.blow(context.campaign, context.rules()).and_then(|Blow { attack, .. }| {
            let own = [&attack.critical_kinds[..], &attack.table.optional_kinds].concat();
            let kind = self.critical_types.iter().find(|kind| !own.contains(kind))?;
            Some(format!("{} gives {} criticals, not {kind}", attack.table.name, listed(own)))
        });
        let reach = attacker.and_then(|attacker| attacker.sneak_attack_reach(self)).unwrap_or(0);
        let too_sly = (self.sneak.abs() > reach)
            .then(|| format!("This sneak attack can move the critical by {reach} at most"));
        bar.into_iter().chain(foreign).chain(too_sly).collect()
    }

    fn awaits_dice(&self) -> bool {
        self.minutes_out.is_none()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let blow = self.blow_with(Attack::on);
        let hit = blow.as_ref().zip(self.roll).map(|(blow, roll)| blow.resolve(roll).value);
        let ((damage, grade), target) = (self.overruled(hit), campaign.name(self.target));
        let deed = match self.attacker {
            Some(attacker) => format!("{} attacks {target}", campaign.name(attacker)),
            None => format!("{target} is struck"),
        };
        let means = blow.map(|blow| format!(" ({})", blow.attack.table.name)).unwrap_or_default();
        format!("{deed}{means}: {}", verdict(damage, grade))
    }
}
