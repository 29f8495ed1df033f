//! The campaign as JSON, for scripts. Keys may be added here, but never renamed or removed.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Daybook, Outcome};
use crate::calendar::Moment;
use crate::campaign::facts::{Commission, Fact, Holder, Project, Session, Strike};
use crate::campaign::history::{Affliction, Event, Fight, Holding, Job, Standing, Trip};
use crate::campaign::{Entry, History, Id, in_words_of};
use crate::refusal::{Refusal, Result};
use crate::rules::characters::{Ability, Save};
use crate::rules::house::Points;
use crate::words::{Keyword, keywords};

keywords! {
    Topic {
        Date = "date", "date";
        Characters = "characters", "characters";
        Character = "character", "character";
        Commissions = "commissions", "commissions";
        Commission = "commission", "commission";
        Projects = "projects", "projects";
        Journeys = "journeys", "journeys";
        Journey = "journey", "journey";
        Encounters = "encounters", "encounters";
        Encounter = "encounter", "encounter";
        Map = "map", "map";
        Sessions = "sessions", "sessions";
        Recap = "recap", "recap";
        Party = "party", "party";
        Agenda = "agenda", "agenda";
        Warnings = "warnings", "warnings";
        Entries = "entries", "entries";
        Rules = "rules", "rules";
    }
}

impl Daybook {
    /// One JSON value about the campaign, as of the moment `at` or else now.
    pub fn show(&self, kind: &str, name: Option<&str>, at: Option<&str>) -> Result<Value> {
        let history = &self.history;
        let topic = Topic::from_word(kind).map_err(Refusal::new)?;
        let at = at.map_or(Ok(history.now()), |text| history.read_moment(text))?;
        in_words_of(history, || show(topic, name, at, history))
    }
}

fn show(topic: Topic, name: Option<&str>, at: Moment, history: &History) -> Result<Value> {
    let campaign = history.campaign();
    Ok(match (topic, name) {
        (Topic::Character, Some(name)) => {
            history.standing(campaign.find(name)?, at).map(|each| character(each, history)).into()
        }
        (Topic::Commission, Some(name)) => {
            history.job(campaign.find::<Commission>(name)?).map(|job| commission(job, at, history)).into()
        }
        (Topic::Journey, Some(name)) => {
            history.trip(campaign.find(name)?).map(|trip| journey(trip, at, history)).into()
        }
        (Topic::Encounter, Some(name)) => {
            history.fight(campaign.find(name)?, at).map(|each| fight(&each, history)).into()
        }
        (Topic::Recap, Some(title)) => json!({ "markdown": history.recap(campaign.find(title)?) }),
        (Topic::Character | Topic::Commission | Topic::Journey | Topic::Encounter | Topic::Recap, None) => {
            return Err(Refusal::new(format!("show {topic} needs a name")));
        }
        (_, Some(name)) => {
            return Err(Refusal::new(format!("show {topic} takes no name, but was given \"{name}\"")));
        }
        (Topic::Map, _) => {
            json!({ "hex_miles": campaign.map().layout.hex_miles, "hexes": campaign.map().tiles })
        }
        (Topic::Date, _) => date(at, history),
        (Topic::Rules, _) => history.rules_at(at).changes().iter().cloned().collect(),
        (Topic::Party, _) => {
            json!({ "name": campaign.party().name, "purse_mites": history.purse(Holder::Party(campaign.header().party), at).value.0 })
        }
        (Topic::Characters, _) => history.everyone(at).map(|each| character(each, history)).collect(),
        (Topic::Commissions, _) => campaign
            .all::<Commission>()
            .filter_map(|(id, ..)| history.job(id))
            .map(|job| commission(job, at, history))
            .collect(),
        (Topic::Projects, _) => campaign
            .all::<Project>()
            .filter_map(|(id, ..)| history.job(id))
            .map(|job| commission(job, at, history))
            .collect(),
        (Topic::Journeys, _) => campaign
            .all()
            .filter_map(|(id, ..)| history.trip(id))
            .map(|trip| journey(trip, at, history))
            .collect(),
        (Topic::Encounters, _) => campaign
            .all()
            .filter_map(|(id, ..)| history.fight(id, at))
            .map(|each| fight(&each, history))
            .collect(),
        (Topic::Sessions, _) => campaign.all().map(|(id, at, each)| session(id, each, at, history)).collect(),
        (Topic::Agenda, _) => history.agenda(at).map(|each| event(each, history)).collect(),
        (Topic::Warnings, _) => history
            .warnings(at)
            .map(|warning| json!({ "entry": warning.entry, "text": warning.describe(history) }))
            .collect(),
        (Topic::Entries, _) => campaign.chronicle().iter().map(|each| entry(each, history)).collect(),
    })
}

/// What a command's reply says of its own effect.
pub(super) fn result(outcome: &Outcome, before: &History) -> Value {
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
        Fact::Check(check) => history.standing(check.who, *at).and_then(|each| {
            let (total, success) = each.result_of(check)?;
            Some(json!({ "roll": check.roll, "total": total, "success": success, "chance": each.chance_of(check) }))
        }),
        Fact::ManaTransfer(sent) => history.mana_received(sent, *at).map(|received| json!({ "received": received.value })),
        Fact::Injury(_) => history.wound(Id::new(*id)).map(|wound| json!({ "heals_at": wound.ends })),
        Fact::Exposure(exposure) => Some(json!({ "roll": exposure.roll(0), "affected": history.affliction(Id::new(*id)).is_some() })),
        Fact::Cure(cure) => Some(json!({ "roll": cure.roll })),
        Fact::Training(_) => history.course(Id::new(*id)).map(|course| json!({ "ends_at": course.period.end, "chance": course.chance })),
        Fact::Turning(turning) => {
            let result = history.standing(turning.who, *at).and_then(|cleric| cleric.house()?.turned(turning));
            let (turned, dispelled) = result.map_or((0, 0), |result| (result.value.turned, result.value.dispelled));
            Some(json!({ "roll": turning.roll, "turned": turned, "dispelled": dispelled }))
        }
        Fact::CombatAward(award) => {
            let earners = award.who.iter().filter_map(|&who| history.standing(who, *at));
            Some(json!({ "xp": earners.map(|each| (each.name(), each.award(*id))).collect::<BTreeMap<_, _>>() }))
        }
        Fact::Strike(each) => Some(strike(each, *at, history)),
        Fact::Mishap(_) => history.campaign().all_about(*id).next().map(|(_, at, each)| strike(each, at, history)),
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

fn date(at: Moment, history: &History) -> Value {
    let (calendar, day) = (history.calendar(), at.day());
    json!({
        "now": at,
        "month": calendar.date(day).month_name,
        "weekday": calendar.weekday_name(day),
        "days_in_year": calendar.days_in_year(day),
        "text": calendar.long_date(day),
        "season": calendar.season(day),
        "moons": calendar.moons(day).collect::<BTreeMap<_, _>>(),
    })
}

fn character(each: Standing<'_>, history: &History) -> Value {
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
            "abilities": house.attributes(),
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
        "abilities": Ability::ALL.iter().map(|&ability| (ability, build.scores.of(ability))).collect::<BTreeMap<_, _>>(),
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

fn fight(fight: &Fight<'_>, history: &History) -> Value {
    let order = fight.order().into_iter().map(|(each, turn)| {
        let preparation =
            each.preparation().map(|spell| json!({ "rounds": spell.rounds, "needs": spell.needs }));
        json!({
            "name": each.name(),
            "initiative": turn.map(|turn| turn.value.total()),
            "hp": each.hit_points().value,
            "condition": each.condition(),
            "action": each.orders().action,
            "dodge": each.defence(false).value,
            "preparation": preparation,
        })
    });
    json!({
        "name": fight.encounter.name,
        "round": fight.rounds.len(),
        "under_way": fight.is_under_way(),
        "next": fight.next_to_strike().map(|who| history.campaign().name(who)),
        "order": order.collect::<Value>(),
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

fn commission(job: &Job, at: Moment, history: &History) -> Value {
    json!({
        "name": history.campaign().name(job.id),
        "maker": history.campaign().name(job.maker()),
        "weeks": job.quote.map(|quote| quote.weeks),
        "level": job.quote.map(|quote| quote.level),
        "cost_mites": job.quote.map(|quote| quote.price.0),
        "status": job.status(at),
        "days_worked": job.days_worked(at),
        "days_off_left": job.days_off_left(at, history).value,
        "ready_on": job.ready_on(),
        "ruined_on": job.ruined_on(),
    })
}

fn journey(trip: &Trip, at: Moment, history: &History) -> Value {
    let log = trip.days.iter().map(|day| {
        let evening = trip.evening_of(day.day, history);
        let fatigue: BTreeMap<_, _> = evening.map(|each| (each.name(), each.fatigue().value)).collect();
        json!({ "date": day.day, "miles": day.miles, "weather": day.weather, "fatigue": fatigue, "encounter": day.encounter, "supplies": day.supplies })
    });
    json!({
        "name": history.campaign().name(trip.id),
        "miles": trip.miles(),
        "miles_done": trip.miles_by(at),
        "speed": trip.pace.speed.value,
        "slowest": history.campaign().name(trip.pace.slowest),
        "hex": trip.place_after(trip.miles_by(at), history).map(|(hex, ..)| hex),
        "days": trip.days.len(),
        "arrives_on": trip.arrives.then(|| trip.arrives_on()),
        "log": log.collect::<Value>(),
    })
}

fn session(id: Id<Session>, session: &Session, at: Moment, history: &History) -> Value {
    let xp: BTreeMap<_, _> =
        history.everyone(at).filter_map(|each| Some((each.name(), each.award(id.entry())?))).collect();
    let since = history.session_covers(id).map(|(since, _)| since);
    json!({ "title": session.title, "since": since, "at": at, "played": session.played, "notes": session.notes, "xp": xp })
}

fn event(event: Event, history: &History) -> Value {
    json!({ "at": event.at, "kind": event.kind(), "text": event.describe(history) })
}

fn entry(entry: &Entry, history: &History) -> Value {
    let verb = entry.fact.verb();
    let text = entry.fact.describe(history.campaign());
    json!({ "entry": entry.id, "at": entry.at, "label": entry.label, "secret": entry.secret, "came_with": entry.came_with, "do": verb, "text": text, "fields": json!(entry.fact)[verb] })
}
