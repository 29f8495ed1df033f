//! What two sheets make of an attack, before its dice.

use super::arms::Arm;
use crate::campaign::Order;
use crate::campaign::facts::{AttackSnapshot, Strike};
use crate::campaign::history::{CreatureAt, History};
use crate::games::darkest::rules::characters::Skill;
use crate::games::darkest::rules::combat::{
    Action, ArmourClass, Attack, Harm, Protection, Size, shift_to_dodge,
};
use crate::games::darkest::rules::enchanting::ItemKind;
use crate::games::darkest::rules::equipment::Piece;
use crate::refusal::{Refusal, Result};
use crate::rules::healing::{Status, rounds_between};
use crate::rules::{Explained, Figure, Source, Working};

pub(crate) struct Aim {
    pub(crate) snapshot: AttackSnapshot,
    pub(crate) arm: Option<Arm>,
    pub(crate) dodge: Explained<i64>,
}

impl History {
    /// For a strike, written or not, that takes the place `order`.
    pub(crate) fn aim(&self, strike: &Strike, order @ (at, _): Order) -> Result<Aim> {
        let target =
            self.creature_at(strike.target, at).ok_or_else(|| Refusal::of("target", "choose a target"))?;
        let attacker = strike.attacker.and_then(|who| self.creature_at(who, at));
        let arm = attacker.map(|attacker| attacker.arm_for(strike)).transpose()?.flatten();
        let arm = attacker.zip(arm).map(|(attacker, arm)| attacker.brought_to_bear(arm, strike, order));
        let own_table = arm.as_ref().map(|arm| arm.attack.table);
        let table = strike.table.or(own_table);
        let is_ranged = strike.feet.is_some()
            || arm.as_ref().is_some_and(|arm| arm.is_ranged)
            || table.is_some_and(|table| table.is_only_ranged());
        let (dodge, protection) = (target.defence(is_ranged), target.protection());
        let fatigue = attacker.filter(|_| arm.is_some()).map_or(0, |attacker| -attacker.fatigue().value);
        let snapshot = AttackSnapshot {
            table,
            size: match &arm {
                Some(arm) if table == own_table => arm.attack.size,
                _ => table.and_then(|table| Attack::on(table).size),
            },
            spell: arm.as_ref().and_then(|arm| arm.spell.clone()),
            bonus: arm.as_ref().map_or(0, |arm| arm.bonus.value + fatigue).clamp(-1000, 1000),
            fatigue: fatigue.min(1000),
            dodge: dodge.value.clamp(-1000, 1000),
            shield: target
                .shield_bonus()
                .map(|bonus| if target.can_act() && !target.is_running() { bonus } else { 0 }),
            ac: protection.class,
            helm: protection.helm,
            greaves: protection.greaves,
            attacker_tempo: attacker.map(|attacker| attacker.orders().tempo).unwrap_or_default(),
            target_tempo: target.orders().tempo,
        };
        Ok(Aim { snapshot, arm, dodge })
    }
}

impl CreatureAt<'_> {
    /// `None` for a table that is none of its own.
    pub(super) fn arm_for(&self, strike: &Strike) -> Result<Option<Arm>> {
        Ok(match (&strike.with, strike.table) {
            (Some(name), _) => Some(self.arm_called(name).ok_or_else(|| {
                Refusal::not_among("with", name, self.arms().iter().map(|arm| arm.name.as_str()))
            })?),
            (None, Some(table)) => self.arm_on(table),
            (None, None) => self.attacks().into_iter().next(),
        })
    }

    fn shifted_to_dodge(&self, attack_bonus: i64) -> i64 {
        let orders = self.orders();
        shift_to_dodge(attack_bonus, orders.shift, orders.action, self.hindered()).value
    }

    /// Less what goes to dodge, and with whatever its last blow has won it.
    fn brought_to_bear(&self, mut arm: Arm, strike: &Strike, order: Order) -> Arm {
        let recent = self.strikes_before(order).next().filter(|(at, _)| rounds_between(*at, self.at) <= 1);
        let last = recent.map(|(_, last)| (last, last.resolution(self.history.campaign(), self.rules())));
        let effects = last.iter().flat_map(|(_, last)| &last.outcomes).flat_map(|outcome| &outcome.effects);
        let opening =
            effects.map(|effect| if let Harm::AttackerBonus(bonus) = effect.harm { bonus } else { 0 });
        if strike.mounted {
            let skills = self
                .skills()
                .into_iter()
                .filter(|skill| skill.row.name == "Ride")
                .chain(Skill::named("Ride: Horse"));
            let excess = arm.bonus.value - skills.map(|skill| self.skill(&skill).value).max().unwrap_or(0);
            arm.bonus = arm.bonus.plus("No better than its riding", -excess.max(0));
        }

        let shifted = self.shifted_to_dodge(arm.bonus.value);
        arm.bonus = self
            .with_bonuses("attack", arm.bonus)
            .plus("Moved to dodge", -shifted)
            .plus("The last critical’s opening", opening.sum());
        let grown: Option<Size> =
            last.filter(|(last, _)| last.target == strike.target).and_then(|(last, result)| {
                let blow = last.blow(self.history.campaign(), self.rules())?;
                blow.attack.next_size(result.damage).filter(|_| blow.attack.table == arm.attack.table)
            });
        arm.attack.size = grown.filter(|_| arm.attack.table.escalates()).or(arm.attack.size);
        arm
    }

    /// With its enchantment, which is lost whenever the shield is.
    fn shield_carried(&self) -> Option<i64> {
        Some(self.outfit().piece(Piece::Shield)?.dodge_bonus + self.worn_power(ItemKind::Shield, None).1)
    }

    pub(super) fn shield_bonus(&self) -> Option<i64> {
        self.shield_carried().filter(|_| !self.has(Status::ShieldDropped))
    }

    fn is_running(&self) -> bool {
        self.orders().action == Action::Run
    }

    fn protection(&self) -> Protection {
        let worn = Protection::wearing(&self.outfit());
        match self.fact.fights_as(self.rules()) {
            Some(monster) if worn.class == ArmourClass::Unarmoured => {
                let barding = self.belongings().into_iter().filter(|holding| holding.worn);
                let barding = barding.filter_map(|holding| holding.ware()?.barding).max();
                Protection {
                    class: barding
                        .map_or(monster.armour_class, |barding| monster.armour_class.under(barding)),
                    ..worn
                }
            }
            _ => worn,
        }
    }

    pub(crate) fn armour_class(&self) -> ArmourClass {
        self.protection().class
    }

    /// Its dodge in this round.
    pub(crate) fn defence(&self, against_missiles: bool) -> Explained<i64> {
        if !self.can_act() {
            return Working::new(Source::Ruling(7))
                .total("Dodge bonus: it cannot move", Figure::Signed(0))
                .gives(0);
        }
        let (carried, held) = (self.shield_carried().unwrap_or(0), self.shield_bonus().unwrap_or(0));
        let attack_bonus = self.usual_strike().bonus.or_else(|| Some(self.usual_arm()?.bonus.value));
        let attackers = self.bonuses("attackers").into_iter();
        let dodge = attackers
            .fold(self.dodge(against_missiles), |dodge, (spell, penalty)| dodge.plus(spell, -penalty));
        dodge
            .plus("Shield dropped", held - carried)
            .plus("No shield while running", if self.is_running() { -held } else { 0 })
            .plus("Moved from attack", self.shifted_to_dodge(attack_bonus.unwrap_or(0)))
    }
}
