//! One creature's sheet and health.

use serde_json::Value;

use crate::calendar::Moment;
use crate::campaign::facts::Holder;
use crate::campaign::history::{Affliction, CreatureAt, Holding};
use crate::campaign::{History, shown};
use crate::games::sheet::Section;
use crate::words::Keyword;

pub(super) fn character(creature: CreatureAt<'_>, history: &History) -> Value {
    let mut shown = sheet(creature, history);
    if let Some(keys) = shown.as_object_mut() {
        keys.extend(creature.sheet().into_iter().flat_map(Section::into_json));
    }
    shown
}

fn sheet(creature: CreatureAt<'_>, history: &History) -> Value {
    let injuries = creature.wounds().map(|wound| {
        shown!(history, {
            "name": wound.injury().name,
            "severity": wound.injury().severity,
            "penalty": wound.penalty_at(creature.at),
            "parts": wound.parts_left(creature.at).map(|(_, part)| part).collect::<Vec<_>>(),
            "place": wound.injury().whereabouts(),
            "heals_at": wound.ends,
        })
    });
    let statuses = creature.statuses().map(|active| shown!(history, { "status": active.own_word(history).unwrap_or(active.status.key()), "note": active.note(history), "amount": active.amount, "until": (active.period.end < Moment::LAST).then_some(active.period.end) }));
    let countdown = creature.countdown().map(
        |next| shown!(history, { "unconscious_at": next.faints, "dead_at": next.dies, "grace_ends": next.soul_leaves }),
    );
    shown!(history, {
        "name": creature.name(),
        "role": creature.fact.role,
        "retired": creature.is_retired(),
        "party": creature.party().map(|party| Holder::Party(party).name(history.campaign())),
        "race": creature.fact.race,
        "class": creature.fact.class.as_deref().map(str::to_lowercase),
        "abilities": creature.scores().into_iter().collect::<Value>(),
        "level": creature.level(),
        "xp": creature.xp().value,
        "levels_ready": creature.levels_ready(),
        "hp": creature.hit_points().value,
        "max_hp": creature.max_hit_points().value,
        "condition": creature.condition(),
        "care": creature.care(),
        "penalty": creature.penalty().value,
        "fatigue": creature.fatigue().value,
        "speed": creature.speed().value,
        "belongings": creature.belongings().into_iter().map(|holding| belonging(holding, creature.at, history)).collect::<Value>(),
        "purse_mites": creature.purse().value.0,
        "injuries": injuries.collect::<Value>(),
        "afflictions": creature.afflictions().map(|ill| affliction(ill, creature, history)).collect::<Value>(),
        "statuses": statuses.collect::<Value>(),
        "bleeding": creature.bleeding(),
        "countdown": countdown,
        "losses": creature.losses().map(|(_, part)| part).collect::<Value>(),
        "death": death(creature, history),
        "fit_at": creature.fit_at(),
        "journey": creature.trip().map(|trip| history.campaign().name(trip.id)),
    })
}

fn affliction(affliction: &Affliction, patient: CreatureAt<'_>, history: &History) -> Value {
    let (step, outlook) = (affliction.step_at(patient.at), patient.prognosis(affliction).outlook);
    shown!(history, {
        "name": affliction.exposure().to,
        "stage": step.progress.stage,
        "course": step.progress.trend,
        "shows": affliction.symptoms_at(patient.at).show(),
        "next_check": step.next_check,
        "chance_of_recovery": outlook.recovery,
        "chance_of_death": outlook.death,
    })
}

fn death(corpse: CreatureAt<'_>, history: &History) -> Option<Value> {
    let death = corpse.death()?;
    let raisings = corpse.raisings().into_iter().map(|way| shown!(history, { "with": way.remedy.name(), "dc": way.dc.map(|dc| dc.value), "chance": way.chance, "barred": way.bar }));
    Some(shown!(history, {
        "at": death.at,
        "in_grace": death.is_in_grace(corpse.at),
        "decay": death.decay(corpse.at, corpse.rules()).value,
        "needs": corpse.bars_to_life(),
        "raisings": raisings.collect::<Value>(),
    }))
}

pub(super) fn belonging(holding: Holding, at: Moment, history: &History) -> Value {
    shown!(history, {
        "name": holding.name(history),
        "quantity": holding.quantity,
        "worn": holding.worn,
        "charges": history.charges(holding.id, at).map(|charges| charges.left),
        "value_mites": history.value_of(holding.id).0,
        "pounds": holding.pounds_each,
        "description": holding.description(history),
    })
}
