//! What a script may leave out or say more briefly, written out as the fields of a fact.

use serde_json::{Value, json};

use super::script::{Fields, read};
use super::world;
use crate::calendar::Moment;
use crate::campaign::facts::{Coins, Creature, Owner};
use crate::campaign::{CreatureId, EncounterId, History};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::healing::Status;
use crate::rules::own_sheet::as_text;
use crate::words::{Keyword, same_name};

/// Gives the entry's date, which is `at` if that was given.
pub(super) fn expand(
    verb: &str,
    fields: &mut Fields,
    at: Option<Moment>,
    is_new: bool,
    history: &History,
) -> Result<Moment> {
    let (moment, party) = (at.unwrap_or(history.now()), json!(history.campaign().header().party));
    if matches!(verb, "add-item" | "change-item" | "commission") {
        world::script::owners(fields, moment, history)?;
    }

    match verb {
        "add-table" if fields.contains_key("name") && !fields.contains_key("chance") => {
            fields.entry("kind").or_insert("other".into());
        }
        "set-rule" => _ = fields.entry("dated").or_insert(at.is_some().into()),
        "add-character" => {
            figures_of_its_kind(fields, moment, history);
            own_sheet(fields, is_new, history.rules_at(moment));
        }
        "add-status" | "end-status" => own_status(verb, fields, history),
        "add-item" if history.counts_coins() => counted_coins(fields, "paid", history)?,
        "share-out" => _ = fields.entry("party").or_insert(party),
        "pay" => {
            party_purses(fields, &party, history);
            if history.counts_coins() {
                counted_coins(fields, "amount", history)?;
            }
        }
        "attack" | "hazard" => critical(verb, fields, history)?,
        "end-turn" => {
            if let Some(who) = history.fights_under_way(moment).next().and_then(|fight| fight.whose_turn()) {
                fields.entry("who").or_insert(history.to_words(&who));
            }
        }
        "next-round" | "end-fight" => {
            if let Some(fight) = history.fights_under_way(moment).next() {
                fields.entry("encounter").or_insert(history.to_words(&fight.id));
            }
            if !fields.contains_key("encounter") {
                return Err(Refusal::of("encounter", "no fight is under way: name the one that is meant"));
            }
            let encounter = fields
                .get("encounter")
                .map(|name| read::<EncounterId>(name, "encounter", history))
                .transpose()?;
            let fight = encounter.and_then(|id| history.fight(id, moment)).filter(|_| verb == "next-round");
            return Ok(at.or(fight.map(|fight| fight.next_round_begins())).unwrap_or(moment));
        }
        _ => {}
    }
    history.rules_at(moment).game().expand(verb, fields)?;

    own_things(fields, moment, history)?;
    Ok(moment)
}

/// An animal or monster of the book's lists has its listed figures unless given others.
fn figures_of_its_kind(fields: &mut Fields, at: Moment, history: &History) {
    let named = |field| fields.get(field).and_then(Value::as_str);
    let figures =
        match (named("breed").and_then(|breed| history.rules_at(at).carrier(breed)), named("monster")) {
            (_, Some(name)) if let Ok(monster) = history.rules_at(at).monster_called("monster", name) => {
                let Creature { role, level, max_hp, speed, .. } = monster;
                json!({ "role": role, "level": level, "max_hp": max_hp, "speed": speed })
            }
            (Some(breed), _) => json!({ "role": "animal", "speed": breed.speed_feet_per_round }),
            _ => return,
        };
    for (field, value) in figures.as_object().into_iter().flatten() {
        fields.entry(field).or_insert(value.clone());
    }
}

/// A sum in coins without rates is kept as a count of each, so that rates can come later.
fn counted_coins(fields: &mut Fields, field: &'static str, history: &History) -> Result<()> {
    let Some(text) = fields.get(field).and_then(Value::as_str).filter(|text| text.trim() != "0") else {
        return Ok(());
    };
    match text.parse::<Coins>() {
        Ok(coins) => fields.extend([(field.to_owned(), "0".into()), ("coins".to_owned(), json!(coins))]),
        // The borrowed rules charge in their own coins.
        Err(_) if read::<Money>(&text.into(), field, history).is_ok() => {}
        Err(refusal) => return Err(Refusal::of(field, refusal.cause)),
    }
    Ok(())
}

/// `"party"` names the party's purse, unless a character is called that.
fn party_purses(fields: &mut Fields, party: &Value, history: &History) {
    for side in ["from", "to"] {
        if world::script::means_the_party(fields.get(side), history) {
            fields.shift_remove(side);
            fields.insert(format!("{side}_party"), party.clone());
        }
    }
}

/// `"critical": {"type", "rolls"}`. One type holds for all three columns that a grade can split into.
fn critical(verb: &str, fields: &mut Fields, history: &History) -> Result<()> {
    let Some(critical) = fields.shift_remove("critical") else { return Ok(()) };
    for (field, value) in read::<Option<Fields>>(&critical, "critical", history)?.unwrap_or_default() {
        let (field, list) = match (field.as_str(), value) {
            (_, Value::Null) => continue,
            ("type", list @ Value::Array(_)) if verb == "attack" => ("critical_types", list),
            ("type", one) if verb == "attack" => ("critical_types", vec![one; 3].into()),
            ("rolls", list) => ("critical_rolls", list),
            _ => return Err(Refusal::of("critical", format!("unknown field `{field}`"))),
        };
        fields.insert(field.to_owned(), list);
    }
    Ok(())
}

/// Many wounds and belongings share a name, so one is looked up among its owner's.
fn own_things(fields: &mut Fields, at: Moment, history: &History) -> Result<()> {
    for (field, whose) in
        [("injury", "who"), ("item", "who"), ("recharges", "client"), ("trade_in", "client")]
    {
        let (Some(who), Some(Value::String(name))) = (fields.get(whose), fields.get(field)) else { continue };
        let Some(owner) = history.creature_at(read::<CreatureId>(who, "who", history)?, at) else { continue };
        let id = match field {
            "injury" => owner.injury_named(name)?.entry(),
            _ => history.belonging_of(Owner::Creature(owner.id), name, at)?,
        };
        fields.insert(field.to_owned(), id.tag().into());
    }
    Ok(())
}

/// A field may be typed as a number, and a new character starts with the campaign's fields and counters.
fn own_sheet(fields: &mut Fields, is_new: bool, rules: &Rules) {
    for text in
        fields.get_mut("fields").and_then(Value::as_object_mut).into_iter().flat_map(|own| own.values_mut())
    {
        *text = as_text(text).into();
    }
    if !is_new {
        return;
    }
    let starting = Creature::starting(rules);
    fields.entry("race").or_insert(starting.race.into());
    if fields.get("role").is_some_and(|role| role == "animal") {
        return;
    }
    for (list, usual) in [("fields", json!(starting.fields)), ("counters", json!(starting.counters))] {
        let Some(typed) = fields.entry(list).or_insert(json!({})).as_object_mut() else { continue };
        for (name, value) in usual.as_object().into_iter().flatten() {
            if !typed.keys().any(|own| same_name(own, name)) {
                typed.insert(name.clone(), value.clone());
            }
        }
    }
}

/// A status in the GM's own words, or one that the game names, is stored as its word.
fn own_status(verb: &str, fields: &mut Fields, history: &History) {
    let is_own = fields.shift_remove("own").is_some_and(|own| own == true);
    let Some(word) = fields.get("status").and_then(Value::as_str).map(str::to_owned) else { return };
    let conditions = history.campaign().header().ruleset.conditions();
    let named = conditions.iter().find(|named| named.status == Status::Own && same_name(named.name, &word));
    if is_own || named.is_some() || verb == "end-status" && Status::from_word(&word).is_err() {
        fields.insert("status".to_owned(), json!(Status::Own));
        let field = if verb == "add-status" { "note" } else { "word" };
        fields.insert(field.to_owned(), named.map_or(&*word, |named| named.name).into());
    }
}
