//! One creature's sheet and health.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::calendar::Moment;
use crate::campaign::History;
use crate::campaign::facts::Holder;
use crate::campaign::history::{Affliction, Holding, Standing};
use crate::rules::characters::Save;
use crate::rules::house::Points;
use crate::words::Keyword;

pub(super) fn character(each: Standing<'_>, history: &History) -> Value {
    let mut shown = sheet(each, history);
    if let (Some(house), Some(keys)) = (each.house(), shown.as_object_mut()) {
        const OF_THE_OTHER_GAME: [&str; 9] = [
            "armour_penalty",
            "dodge",
            "attacks",
            "ranks",
            "paths",
            "mana",
            "saves",
            "max_mana",
            "skill_points",
        ];
        keys.retain(|key, _| !OF_THE_OTHER_GAME.contains(&key.as_str()));
        let skills = house.skills().into_iter().map(|(name, score)| (name, score.value));
        let armour_class = each.kit().and_then(|kit| kit.armour_class(Default::default(), &[]).ok());
        let own = json!({
            "skills": skills.collect::<BTreeMap<_, _>>(),
            "ep": each.endurance().map(|left| left.value),
            "max_ep": each.max_endurance(),
            "hp_state": each.state(Points::Hit),
            "ep_state": each.state(Points::Endurance),
            "armour_class": armour_class.map(|class| class.value),
            "coins": history.loose_coins(Holder::Creature(each.id), each.at),
        });
        keys.extend(own.as_object().cloned().unwrap_or_default());
    }
    shown
}

fn sheet(each: Standing<'_>, history: &History) -> Value {
    let (build, rules) = (each.build(), each.rules());
    let injuries = each.wounds().map(|wound| {
        json!({
            "name": wound.injury().name,
            "severity": wound.injury().severity,
            "penalty": wound.penalty_at(each.at),
            "parts": wound.parts_left(each.at).map(|(_, part)| part).collect::<Vec<_>>(),
            "place": wound.injury().whereabouts(),
            "heals_at": wound.ends,
        })
    });
    let statuses = each.holds().map(|hold| json!({ "status": hold.status, "amount": hold.amount, "until": (hold.period.end < Moment::LAST).then_some(hold.period.end) }));
    let countdown = each.countdown().map(
        |next| json!({ "unconscious_at": next.faints, "dead_at": next.dies, "grace_ends": next.soul_leaves }),
    );
    json!({
        "name": each.name(),
        "role": each.creature.role,
        "party": each.party().map(|party| Holder::Party(party).name(history.campaign())),
        "race": each.creature.race,
        "class": each.creature.class.as_deref().map(str::to_lowercase),
        "abilities": each.scores().into_iter().collect::<Value>(),
        "level": each.level(),
        "xp": each.xp().value,
        "levels_ready": each.levels_ready(),
        "hp": each.hit_points().value,
        "max_hp": each.max_hit_points().value,
        "condition": each.condition(),
        "care": each.care(),
        "penalty": each.penalty().value,
        "fatigue": each.fatigue().value,
        "speed": each.speed().value,
        "armour_penalty": each.armour_penalty().value,
        "dodge": each.dodge(false).value,
        "attacks": each.attacks().into_iter().map(|attack| (attack.name, attack.bonus.value)).collect::<BTreeMap<_, _>>(),
        "skills": each.skills().iter().filter(|skill| skill.is_rolled()).map(|skill| (skill.to_string(), each.skill(skill).value)).collect::<BTreeMap<_, _>>(),
        "ranks": build.bought,
        "paths": build.studies.iter().filter(|study| study.is_learnt).map(ToString::to_string).collect::<Vec<_>>(),
        "belongings": each.belongings().into_iter().map(|holding| belonging(holding, each.at, history)).collect::<Value>(),
        "mana": each.mana().value,
        "purse_mites": each.purse().value.0,
        "saves": Save::ALL.iter().map(|&save| (save, each.save(save).value)).collect::<BTreeMap<_, _>>(),
        "max_mana": each.max_mana().value,
        "skill_points": build.skill_points(rules).value,
        "injuries": injuries.collect::<Value>(),
        "afflictions": each.afflictions().map(|ill| affliction(ill, each)).collect::<Value>(),
        "statuses": statuses.collect::<Value>(),
        "bleeding": each.bleeding(),
        "countdown": countdown,
        "losses": each.losses().map(|(_, part)| part).collect::<Value>(),
        "death": death(each),
        "fit_at": each.fit_at(),
        "journey": each.trip().map(|trip| history.campaign().name(trip.id)),
    })
}

fn affliction(affliction: &Affliction, patient: Standing<'_>) -> Value {
    let (step, outlook) = (affliction.step_at(patient.at), patient.prognosis(affliction).outlook);
    json!({
        "name": affliction.exposure().to,
        "stage": step.progress.stage,
        "course": step.progress.trend,
        "shows": affliction.symptoms_at(patient.at).show(),
        "next_check": step.next_check,
        "chance_of_recovery": outlook.recovery,
        "chance_of_death": outlook.death,
    })
}

fn death(corpse: Standing<'_>) -> Option<Value> {
    let death = corpse.death()?;
    let raisings = corpse.raisings().into_iter().map(|way| json!({ "with": way.remedy.name(), "dc": way.dc.map(|dc| dc.value), "chance": way.chance, "barred": way.bar }));
    Some(json!({
        "at": death.at,
        "in_grace": death.is_in_grace(corpse.at),
        "decay": death.decay(corpse.at, corpse.rules()).value,
        "needs": corpse.bars_to_life(),
        "raisings": raisings.collect::<Value>(),
    }))
}

fn belonging(holding: Holding, at: Moment, history: &History) -> Value {
    json!({ "name": holding.name(history), "quantity": holding.quantity, "worn": holding.worn, "charges": history.charges(holding.id, at).map(|charges| charges.left) })
}
