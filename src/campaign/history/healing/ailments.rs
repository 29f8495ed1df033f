//! What is wrong with a body at a moment, and which remedies would help.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Body;
use crate::calendar::Moment;
use crate::campaign::facts::Cure;
use crate::campaign::history::{CreatureAt, History, Holding};
use crate::campaign::{CreatureId, EntryId};
use crate::rules::Rules;
use crate::rules::healing::{Complaint, DECAYING_PARTS, Part, Remedy, Status, Treatment, Trend, Vigour};
use crate::words::same_name;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Ailment {
    pub(super) complaint: Complaint,
    /// The injury, status or exposure that it belongs to; a corpse's decay has none.
    pub(super) source: Option<EntryId>,
    /// Its place among the parts of a wound or of decay.
    pub(super) part: usize,
}

impl Body {
    /// Worst first, within each kind.
    fn ailments(&self, at: Moment, rules: &Rules) -> Vec<Ailment> {
        let of = |source, complaint| Ailment { complaint, source, part: 0 };
        let statuses =
            self.statuses.at(at).sorted_by_key(|active| Reverse(active.amount)).filter_map(|active| {
                match active.status {
                    Status::Bleeding => Some(of(Some(active.source), Complaint::Bleeding(active.amount))),
                    Status::Out | Status::Asleep => Some(of(Some(active.source), Complaint::Out)),
                    _ => None,
                }
            });
        let is_reeling = |at| self.statuses.at(at).any(|active| active.status.is_reeling());
        let wounds = self
            .wounds
            .iter()
            .filter(|wound| wound.taken() <= at && (wound.is_open_at(at) || wound.has_losses));
        let wounds = wounds.sorted_by_key(|wound| {
            Reverse((wound.injury().dies_in.is_some(), wound.injury().severity, -wound.penalty_at(at)))
        });
        let parts = wounds.flat_map(|wound| {
            let parts = wound.treatable_parts(at).map(|part| (part, wound.injury().anatomy(part)));
            parts.sorted_by_key(|(_, anatomy)| !anatomy.is_vital()).map(|(part, anatomy)| Ailment {
                part,
                ..of(Some(wound.id().entry()), Complaint::Part(anatomy, wound.injury().severity))
            })
        });
        let illnesses = self
            .afflictions
            .iter()
            .filter(|affliction| affliction.runs_at(at))
            .sorted_by_key(|affliction| Reverse(affliction.step_at(at).progress.stage));
        let illnesses = illnesses.map(|affliction| {
            let can_worsen = affliction.step_at(at).progress.trend == Trend::Succumbing;
            of(
                Some(affliction.id().entry()),
                Complaint::Illness { kind: affliction.illness.kind, can_worsen },
            )
        });
        let death = self.death_at(at);
        let decay = death.into_iter().flat_map(|death| death.rotten_parts(at, rules));
        let decay = decay.map(|(part, severity)| {
            // Only the living can drink what cures decay as such.
            let tissues = Part::named(DECAYING_PARTS[part]).tissues[..1].to_vec();
            Ailment { part, ..of(None, Complaint::Part(Part { tissues, is_lost: false }, severity)) }
        });
        let general = [
            (self.phase_at(at).lost > Vigour(0)).then_some(Complaint::HitPoints),
            (is_reeling(at) || is_reeling(crate::rules::healing::next_round(at)))
                .then_some(Complaint::Reeling),
            death.map(|_| Complaint::Corpse),
            death.map(|death| if death.is_in_grace(at) { Complaint::InGrace } else { Complaint::SoulGone }),
        ];
        statuses
            .chain(parts)
            .chain(illnesses)
            .chain(decay)
            .chain(general.into_iter().flatten().map(|complaint| of(None, complaint)))
            .collect()
    }

    /// What a cure acts on, or why it cannot help.
    pub(super) fn treated_by(
        &self,
        cure: &Cure,
        remedy: &Remedy,
        at: Moment,
        rules: &Rules,
    ) -> Result<Vec<Ailment>, String> {
        let bar = self
            .death_at(at)
            .filter(|_| remedy.treatment == Treatment::Raise)
            .and_then(|death| death.bar_to_raising(remedy, at, rules));
        if let Some(bar) = bar {
            return Err(format!("{} cannot help: {bar}", remedy.name()));
        }
        if remedy.self_only && cure.by.is_some_and(|caster| caster != cure.who) {
            return Err(format!("{} works only on its caster", remedy.name()));
        }
        if remedy.treatment == Treatment::Transfer && cure.by == Some(cure.who) {
            return Err(format!("{} cannot help: the wound is the caster’s own", remedy.name()));
        }
        let wound = cure.injury.and_then(|id| self.wounds.iter().find(|wound| wound.id() == id));
        let is_meant = |ailment: &Ailment| {
            let is_the_part = |name: &String| {
                wound.is_some_and(|wound| same_name(&wound.injury().part_names()[ailment.part], name))
            };
            cure.aim().is_none_or(|aim| ailment.source == Some(aim))
                && cure.part.as_ref().is_none_or(is_the_part)
        };
        let mut helped = self.ailments(at, rules);
        helped.retain(|ailment| remedy.helps(&ailment.complaint) && is_meant(ailment));
        let reached = remedy.reaches(helped, |ailment| &ailment.complaint, cure.level.unwrap_or(1));
        if reached.is_empty() && remedy.treatment != Treatment::ByHand {
            let lack = wound.map_or_else(
                || "the patient has nothing".to_owned(),
                |wound| format!("{} has nothing left", wound.injury().name),
            );
            return Err(format!(
                "{} cannot help: it {}, and {lack} of that kind",
                remedy.name(),
                remedy.purpose(rules)
            ));
        }
        Ok(reached)
    }
}

/// Where a remedy can be had, the readiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Supply {
    AtHand,
    Carried { by: CreatureId, doses: i64 },
    Known { lacks_mana: bool, by: CreatureId },
    ForSale,
    Unknown,
}

impl Supply {
    pub(crate) fn giver(self) -> Option<CreatureId> {
        if let Self::Carried { by, .. } | Self::Known { by, .. } = self { Some(by) } else { None }
    }
}

impl History {
    /// A patient, and then whoever is of its party or else of the present one.
    pub(crate) fn helpers_of(&self, patient: CreatureId, at: Moment) -> Vec<CreatureAt<'_>> {
        let patient = self.creature_at(patient, at);
        let party = patient.and_then(|patient| patient.party()).unwrap_or(self.campaign.header().party);
        let others = self.everyone(at).filter(|helper| {
            helper.party() == Some(party) && patient.is_none_or(|patient| patient.id != helper.id)
        });
        patient.into_iter().chain(others).collect()
    }
}

impl CreatureAt<'_> {
    pub(crate) fn doses_of(&self, herb: &str) -> Vec<Holding> {
        self.belongings()
            .into_iter()
            .filter(|holding| holding.listed.is_some_and(|ware| ware.name() == herb))
            .collect()
    }

    pub(crate) fn why_in_vain(&self, cure: &Cure) -> Option<String> {
        self.life.body.treated_by(cure, cure.remedy(&self.history.campaign)?, self.at, self.rules()).err()
    }

    /// The remedies that would help it, or one wound or illness: what the party has comes first.
    pub(crate) fn remedies(&self, aim: Option<EntryId>) -> Vec<(&'static Remedy, Supply)> {
        let mut ailments = self.life.body.ailments(self.at, self.rules());
        ailments.retain(|ailment| aim.is_none() || ailment.source == aim);
        let helpers = self.history.helpers_of(self.id, self.at);
        let helpful = self.rules().medicine().remedies().iter().filter(|remedy| {
            (aim.is_some() || remedy.treatment != Treatment::Transfer)
                && ailments.iter().any(|ailment| remedy.helps(&ailment.complaint))
        });
        let cost = |remedy: &Remedy| {
            remedy.price.map_or_else(|| remedy.spell.map_or(0, |spell| spell.level), |price| price.0)
        };
        helpful
            .map(|remedy| (remedy, self.supply_of(remedy, &helpers)))
            .sorted_by_key(|(remedy, supply)| {
                let heals_nobody =
                    [Treatment::Transfer, Treatment::ByHand].map(|kind| remedy.treatment == kind);
                (*supply >= Supply::ForSale, heals_nobody, *supply, remedy.self_only, cost(remedy))
            })
            .unique_by(|(remedy, supply)| (remedy.name(), supply.giver()))
            .collect()
    }

    fn supply_of(&self, remedy: &Remedy, helpers: &[CreatureAt<'_>]) -> Supply {
        if let Some(spell) = remedy.spell {
            let medicine = self.rules().medicine();
            let casters = helpers.iter().filter(|helper| {
                medicine.knows(remedy, **helper)
                    && spell.level <= helper.level()
                    && helper.can_act()
                    && if helper.id == self.id {
                        remedy.treatment != Treatment::Transfer
                    } else {
                        !remedy.self_only
                    }
            });
            let best = casters.map(|caster| (medicine.mana(*caster), caster.id)).max();
            return best
                .map_or(Supply::Unknown, |(mana, by)| Supply::Known { by, lacks_mana: mana < spell.mana });
        }
        let carried = helpers.iter().find_map(|helper| {
            let doses = helper.doses_of(&remedy.id).iter().map(|holding| holding.quantity).sum();
            (doses > 0).then_some(Supply::Carried { by: helper.id, doses })
        });
        carried.unwrap_or(if remedy.price.is_some() { Supply::ForSale } else { Supply::AtHand })
    }
}
