//! The blows of a fight, and the ammunition that they cost.

use itertools::Itertools;

use crate::campaign::facts::{Fact, Spending, Strike};
use crate::campaign::history::Fight;
use crate::campaign::{CreatureId, Entry, History};
use crate::words::same_name;

impl History {
    /// A strike, or a hazard with the strike that comes with it, in sentences.
    pub(crate) fn account_of(&self, entry: &Entry) -> Vec<String> {
        let rules = self.rules_at(entry.at);
        match &entry.fact {
            Fact::Strike(strike) => {
                let (resolution, target) =
                    (strike.resolution(self.campaign(), rules), self.campaign().name(strike.target));
                let told = resolution.criticals.iter().zip(&resolution.outcomes).map(
                    |((critical, roll), outcome)| {
                        let (kind, grade, roll) = (critical.kind, critical.grade, roll.unwrap_or_default());
                        format!("{kind} {grade} {roll}: {}", outcome.sentence(target))
                    },
                );
                let shrugged = (resolution.grade.is_some() && resolution.criticals.is_empty())
                    .then(|| format!("{target} shrugs off the critical."));
                told.chain(shrugged).collect()
            }
            Fact::Mishap(_) | Fact::Casting(_) => {
                let strikes =
                    self.campaign().about(entry.id).filter(|other| matches!(other.fact, Fact::Strike(_)));
                let told = |strike: &Entry| {
                    [vec![strike.fact.describe(self.campaign()) + "."], self.account_of(strike)]
                };
                strikes.flat_map(|strike| told(strike).concat()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl<'a> Fight<'a> {
    /// The latest first.
    pub(crate) fn strikes(&self) -> impl DoubleEndedIterator<Item = &'a Strike> + use<'a> {
        self.entries()
            .rev()
            .filter(|entry| entry.came_with.is_none())
            .filter_map(|entry| Some(entry.as_kind::<Strike>()?.2))
    }

    /// Who shot how many of what. Nameless monsters' shots are not counted.
    fn shots(&self) -> Vec<(usize, (CreatureId, &'static str))> {
        let shots = self.strikes().filter_map(|strike| {
            let archer = self
                .history
                .creature_at(strike.attacker?, self.at)
                .filter(|attacker| !attacker.is_an_extra())?;
            Some((archer.id, strike.footing.as_ref()?.table?.ammunition()?))
        });
        shots.sorted().dedup_with_count().collect()
    }

    /// What the characters shot and will not find again, in words.
    pub(crate) fn losses_in_words(&self) -> Option<String> {
        let losses = self.shots().into_iter().map(|(shot, (who, kind))| {
            format!("{}’s {kind}: {shot} shot, {} lost.", self.history.campaign().name(who), lost_of(shot))
        });
        Some(losses.sorted().join(" ")).filter(|losses| !losses.is_empty())
    }

    /// The same, for those whose sheets count it.
    pub(crate) fn losses_from_counters(&self) -> Vec<Spending> {
        let spent = self.shots().into_iter().filter_map(|(shot, (who, kind))| {
            let counters = self.history.creature_at(who, self.at)?.counters();
            let counter = counters.into_iter().find(|counter| same_name(&counter.name, kind))?;
            Some(Spending { who, counter: counter.name, amount: lost_of(shot) as i64 })
        });
        spent.collect()
    }
}

/// Half of what was shot is found again, rounded down.
fn lost_of(shot: usize) -> usize {
    shot.div_ceil(2)
}
