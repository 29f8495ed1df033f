//! What a command's reply says of its own effect.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::story::{commission, event, fight};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Strike};
use crate::campaign::{Entry, History, Id};
use crate::daybook::Outcome;

pub(in crate::daybook) fn result(outcome: &Outcome, before: &History) -> Value {
    let history = &*outcome.history;
    if let Some(moves) = &outcome.moves {
        return json!({ "now": history.now(), "moves": moves.iter().map(|each| &*each.text).collect::<Vec<_>>() });
    }
    let Some(Entry { id, at, fact, .. }) =
        outcome.entry.and_then(|id| history.campaign().entry(id).ok()).map(AsRef::as_ref)
    else {
        let passed = history.agenda(before.now()).take_while(|each| each.at <= history.now());
        return json!({ "now": history.now(), "events": passed.map(|each| event(each, history)).collect::<Value>() });
    };
    let found = match fact {
        Fact::Check(check) => history.creature_at(check.who, *at).and_then(|each| {
            let (total, success) = each.result_of(check)?;
            Some(json!({ "roll": check.roll, "total": total, "success": success, "chance": each.chance_of(check) }))
        }),
        Fact::ManaTransfer(sent) => history.mana_received(sent, *at).map(|received| json!({ "received": received.value })),
        Fact::Injury(_) => history.wound(Id::new(*id)).map(|wound| json!({ "heals_at": wound.ends })),
        Fact::Exposure(exposure) => Some(json!({ "roll": exposure.roll(0), "affected": history.affliction(Id::new(*id)).is_some() })),
        Fact::Cure(cure) => Some(json!({ "roll": cure.roll })),
        Fact::Training(_) => history.course(Id::new(*id)).map(|course| json!({ "ends_at": course.period.end, "chance": course.chance })),
        Fact::Turning(turning) => {
            let result = history.creature_at(turning.who, *at).and_then(|cleric| cleric.house_before(*id)?.turned(turning));
            let (turned, dispelled) = result.map_or((0, 0), |result| (result.value.turned, result.value.dispelled));
            Some(json!({ "roll": turning.roll, "turned": turned, "dispelled": dispelled }))
        }
        Fact::CombatAward(award) => {
            let earners = award.who.iter().filter_map(|&who| history.creature_at(who, *at));
            Some(json!({ "xp": earners.map(|each| (each.name(), each.award(*id))).collect::<BTreeMap<_, _>>() }))
        }
        Fact::Strike(each) => Some(strike(each, *at, history)),
        Fact::Mishap(_) => history.campaign().all_about(*id).next().map(|(_, at, each)| strike(each, at, history)),
        Fact::FightEnd(_) => Some(json!({ "ammunition": history.result_of(*id) })),
Fact::Round(round) => history.fight(round.encounter, *at).map(|each| fight(&each, history)),
        Fact::Casting(casting) => history.penetration(casting, *at).map(|check| {
            let excess = check.result.and_then(|result| result.value);
            json!({ "roll": casting.roll, "dc": check.dc.value, "chance": check.chance, "success": excess.is_some(), "excess": excess })
        }),
        Fact::Commission(_) | Fact::Project(_) => history.job(*id).map(|job| commission(job, *at, history)),
        Fact::Journey(_) => history
            .trip(Id::new(*id))
            .map(|trip| json!({ "days": trip.days.len(), "arrives_on": trip.arrives_on() })),
        _ => None,
    };
    found.unwrap_or_else(|| json!({}))
}

fn strike(strike: &Strike, at: Moment, history: &History) -> Value {
    let resolution = strike.resolve(history.campaign(), history.rules_at(at));
    let criticals =
        resolution.criticals.iter().zip(&resolution.outcomes).map(|((critical, roll), outcome)| {
            let text = outcome.sentence(history.campaign().name(strike.target));
            json!({ "type": critical.kind, "grade": critical.grade, "roll": roll, "text": text })
        });
    json!({
        "roll": strike.roll,
        "total": resolution.hit.as_ref().map(|hit| hit.value.total),
        "damage": resolution.damage,
        "grade": resolution.grade,
        "criticals": criticals.collect::<Value>(),
        "hp_lost": resolution.hit_points(),
    })
}
