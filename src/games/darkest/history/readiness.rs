//! Whether a maker can make an item, and what would mend it if not.

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::Commission;
use crate::campaign::history::{Concern, CreatureAt, History, Warning};
use crate::campaign::{CreatureId, Entry};
use crate::games::darkest::rules::enchanting::Formula;
use crate::words::{count, listed};

/// One thing that the book asks of a maker.
pub(crate) struct Requirement {
    pub(crate) text: String,
    /// What would mend it, if it is not met.
    pub(crate) remedy: Option<String>,
}

impl<'a> CreatureAt<'a> {
    /// A maker with only a name and a level is taken to have the paths and the mana.
    pub(crate) fn requirements(
        &self,
        formula: &Formula,
        spell: Option<&str>,
        assistant: Option<CreatureId>,
    ) -> Vec<Requirement> {
        self.requirements_with(self.history.everyone(self.at), formula, spell, assistant)
    }

    /// One of the `candidates` is named if an assistant would help.
    fn requirements_with(
        &self,
        mut candidates: impl Iterator<Item = CreatureAt<'a>>,
        formula: &Formula,
        spell: Option<&str>,
        assistant: Option<CreatureId>,
    ) -> Vec<Requirement> {
        let (build, quote) = (self.build(), formula.quote(self.rules()).value);
        let level = Requirement {
            text: format!("Level {}, where {} is needed", build.level, quote.level),
            remedy: (build.level < quote.level).then(|| count(quote.level - build.level, "more level")),
        };
        let paths = (!build.bought.is_empty()).then(|| {
            let unknown = formula
                .spells
                .iter()
                .filter(|spell| !build.knows(spell))
                .map(|spell| format!("{} to level {}", spell.path, spell.level));
            let remedy = Some(listed(unknown.unique()))
                .filter(|paths| !paths.is_empty())
                .map(|paths| format!("researching {paths}"));
            Requirement {
                text: format!(
                    "{} its crafting spells",
                    if remedy.is_some() { "Does not know all" } else { "Knows" }
                ),
                remedy,
            }
        });
        let mana = (!self.fact.abilities.0.is_empty())
            .then(|| self.mana_for(formula, quote.weeks, assistant.is_some()));
        let caster = assistant.and_then(|id| self.history.creature_at(id, self.at)).unwrap_or(*self);
        let implant = spell
            .and_then(|id| self.history.campaign().spell(id))
            .filter(|_| formula.implant_level.is_some())
            .map(|spell| {
                let can_cast = |candidate: &CreatureAt<'_>| {
                    spell.level <= candidate.level() && candidate.build().knows(&spell)
                };
                let remedy = (spell.level > caster.level()
                    || !caster.build().bought.is_empty() && !can_cast(&caster))
                .then(|| {
                    let able =
                        candidates.find(can_cast).map(|candidate| format!(", such as {}", candidate.name()));
                    format!("an assistant who can{}", able.unwrap_or_default())
                });
                Requirement {
                    text: format!(
                        "{} {} {} each day",
                        caster.name(),
                        if remedy.is_some() { "cannot cast" } else { "casts" },
                        spell.name
                    ),
                    remedy,
                }
            });
        [Some(level), paths, mana, implant].into_iter().flatten().collect()
    }

    /// Every spell is cast each day, so a day's mana is the item's weeks.
    fn mana_for(&self, formula: &Formula, weeks: i64, is_assisted: bool) -> Requirement {
        let implant = formula.implant_level.unwrap_or(0);
        let covered: i64 =
            formula.spells.iter().map(|spell| spell.level).sorted().rev().take(self.free_spells()).sum();
        let (needed, has) = (weeks - covered - if is_assisted { implant } else { 0 }, self.max_mana().value);
        let per_level = self.build().max_mana(self.rules()).value / self.level().max(1);
        let remedies = [
            (!is_assisted && has >= needed - implant).then_some("an assistant"),
            (has + per_level >= needed).then_some("one more level"),
            (has * 3 >= needed).then_some("a mana enhancer"),
            Some("mana sent by another"),
        ];
        Requirement {
            text: format!("{has} mana a day, where {needed} is needed"),
            remedy: (has < needed).then(|| remedies.into_iter().flatten().join(", or ")),
        }
    }
}

impl History {
    pub(crate) fn requirements(&self, order: &Commission, at: Moment) -> Vec<Requirement> {
        let maker = self.creature_at(order.maker, at).zip(order.formula(self.rules_at(at)).ok());
        maker
            .map(|(maker, formula)| maker.requirements(&formula, order.effect.as_deref(), order.assistant))
            .unwrap_or_default()
    }

    /// It names no assistant, or it would go stale whenever anyone learnt a spell.
    pub(crate) fn review_maker(&self, entry: &Entry) -> Vec<Warning> {
        let Some((id, _, order)) = entry.as_kind::<Commission>() else { return Vec::new() };
        let Some(period) = self.job(id).map(|job| job.period()) else { return Vec::new() };
        let maker = self.creature_at(order.maker, period.start);
        let Some((maker, formula)) = maker.zip(order.formula(self.rules_at(period.start)).ok()) else {
            return Vec::new();
        };
        let asked =
            maker.requirements_with(std::iter::empty(), &formula, order.effect.as_deref(), order.assistant);
        // The first is the level, which the bench has already weighed.
        let unmet = asked.into_iter().skip(1).filter_map(|Requirement { text, remedy }| {
            Some(format!("{}: {text}. It would take {}", order.name, remedy?))
        });
        unmet.map(|fault| Warning::new(id, Concern::Flagged(fault), period.end)).collect()
    }
}
