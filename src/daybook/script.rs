//! Commands as JSON Lines.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::map::MapVerb;
use super::{
    Acceptance, Command, Daybook, Direction, Draft, Expedition, NpcWish, Outcome, PartyCommand, shorthand,
    show, world,
};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Fact;
use crate::campaign::{EntryId, History, Party};
use crate::refusal::{Refusal, Result, at_most, in_plain_words};
use crate::words::same_name;

pub(super) type Fields = Map<String, Value>;

const MOST_COMMANDS: usize = 200_000;
/// A value takes many times the room in memory that it does as text.
const MOST_VALUES: usize = 1_000_000;

/// The commands that record no entry of their own.
const OTHER_VERBS: &[&str] = &[
    "accept",
    "advance",
    "amend",
    "generate-npc",
    "remove",
    "rename-campaign",
    "set-calendar",
    "add-party",
    "rename-party",
    "turn-to",
    "start-expedition",
    "dissolve-party",
    "undo",
    "redo",
];

impl Daybook {
    /// Applies JSON Lines, all or nothing, and gives one reply for each command.
    pub fn apply_script(&mut self, script: &str) -> Result<Vec<Value>> {
        self.transact(|daybook| {
            each_line(script, |line| {
                let before = daybook.history.clone();
                let (verb, fields) = read_line(line)?;
                let marks = ["label", "secret"].map(|field| fields.get(field).cloned().unwrap_or_default());
                let mut outcome = daybook.step(interpret(&verb, fields, &before)?)?;
                outcome.warnings.extend(unheeded(&verb, &marks, &outcome));
                Ok(reply(&outcome, &before))
            })
        })
    }
}

pub(super) fn each_line<T>(script: &str, mut run: impl FnMut(&str) -> Result<T>) -> Result<Vec<T>> {
    let lines = (1..).zip(script.lines()).filter(|(_, line)| !line.trim().is_empty());
    at_most("commands in a script", lines.clone().count(), MOST_COMMANDS)?;
    lines
        .map(|(number, line)| run(line).map_err(|refusal| refusal.in_context(format!("line {number}"))))
        .collect()
}

fn reply(outcome: &Outcome, before: &History) -> Value {
    let result = show::result(outcome, before);
    json!({ "entry": outcome.entry, "warnings": outcome.warnings, "result": result })
}

/// A warning for a label or a secret that a command had nothing to put on.
fn unheeded(verb: &str, [label, secret]: &[Value; 2], outcome: &Outcome) -> Vec<String> {
    let campaign = outcome.history.campaign();
    let (has_label, is_secret) = match outcome.entry.and_then(|id| campaign.entry(id).ok()) {
        Some(entry) => (entry.label.as_deref(), entry.secret),
        None if verb == "add-party" => (campaign.party().label.as_deref(), campaign.party().secret),
        None => (None, false),
    };
    let mut warnings = Vec::new();
    if label.as_str().is_some_and(|label| !has_label.is_some_and(|given| same_name(given, label))) {
        warnings.push(format!("{verb} records no entry of its own, so `label` is ignored"));
    }
    if *secret == true && !is_secret {
        warnings.push(format!("{verb} records no entry of its own, so `secret` is ignored"));
    }
    warnings
}

pub(super) fn parse(line: &str, history: &History) -> Result<Command> {
    let (verb, fields) = read_line(line)?;
    interpret(&verb, fields, history)
}

/// A command's name, and its other fields.
fn read_line(line: &str) -> Result<(String, Fields)> {
    at_most("values in a command", crate::files::values_in_json(line), MOST_VALUES)?;
    let mut fields: Fields = serde_json::from_str(line).map_err(|error| {
        let cause = in_plain_words(error).replace(" at line 1 column", " at column");
        Refusal::new(format!("each line must be one JSON object: {cause}"))
    })?;
    for value in fields.values_mut() {
        drop_empty_fractions(value);
    }
    let Some(Value::String(verb)) = fields.shift_remove("do") else {
        return Err(Refusal::new("a command needs \"do\", with the command's name"));
    };
    Ok((verb.trim().to_lowercase(), fields))
}

fn interpret(verb: &str, fields: Fields, history: &History) -> Result<Command> {
    world::script::with_pages(verb, fields, history, |fields, history| command(verb, fields, history))
}

/// Many programs write 5 as 5.0.
fn drop_empty_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for value in items.iter_mut() {
                drop_empty_fractions(value);
            }
        }
        Value::Object(fields) => {
            for value in fields.values_mut() {
                drop_empty_fractions(value);
            }
        }
        _ => {
            if let Some(number) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            {
                *value = (number as i64).into();
            }
        }
    }
}

fn command(verb: &str, mut fields: Fields, history: &History) -> Result<Command> {
    if Fact::VERBS.contains(&verb) {
        return draft(verb, fields, true, history).map(Command::Record);
    }
    if verb == "end-session" {
        let session = draft("log-session", fields, true, history)?;
        let plan = history.campaign().world().planned_sessions().first().and_then(|plan| plan.id());
        return Ok(Command::World(super::WorldCommand::EndSession(Box::new(session), plan)));
    }
    let CommonFields { at, label, secret } = CommonFields::take(&mut fields, history)?;
    let command = match verb {
        "advance" => advance(&mut fields, at.unwrap_or(history.now()), history)?,
        "accept" => Command::Accept(Acceptance {
            entry: take(&mut fields, "entry", history)?,
            only: None,
            accepted: take::<Option<bool>>(&mut fields, "accepted", history)?.unwrap_or(true),
        }),
        "amend" => amend(take(&mut fields, "entry", history)?, take(&mut fields, "set", history)?, history)?,
        "generate-npc" => {
            let wish: NpcWish = read(&std::mem::take(&mut fields).into(), verb, history)?;
            history
                .campaign()
                .header()
                .ruleset
                .generate(&wish, history)?
                .command(at.unwrap_or(history.now()), history)
        }
        "remove" => Command::Remove(take(&mut fields, "entry", history)?),
        "rename-campaign" => Command::RenameCampaign(take(&mut fields, "name", history)?),
        "set-calendar" => Command::SetCalendar(take(&mut fields, "calendar", history)?, Vec::new()),
        "add-party" => {
            let (name, now) = (take(&mut fields, "name", history)?, at.unwrap_or(history.now()));
            PartyCommand::Put(
                None,
                Party { name, now, label: label.clone(), secret: secret.unwrap_or(false) },
            )
            .into()
        }
        "rename-party" => {
            let party =
                Party { name: take(&mut fields, "name", history)?, ..history.campaign().party().clone() };
            PartyCommand::Put(Some(history.campaign().header().party), party).into()
        }
        "turn-to" => PartyCommand::TurnTo(take(&mut fields, "party", history)?).into(),
        "start-expedition" => {
            let name = take::<Option<String>>(&mut fields, "name", history)?.unwrap_or_default();
            PartyCommand::StartExpedition(Expedition { name, who: take(&mut fields, "who", history)?, at })
                .into()
        }
        "dissolve-party" => Command::Party(PartyCommand::Dissolve {
            party: take::<Option<_>>(&mut fields, "party", history)?
                .unwrap_or(history.campaign().header().party),
            shares_out: take::<Option<bool>>(&mut fields, "share_out", history)?.unwrap_or(false),
        }),
        _ if MapVerb::NAMES.contains(&verb) => {
            let written: MapVerb = read(&json!({ verb: std::mem::take(&mut fields) }), "", history)?;
            written.marked_command(label.clone(), secret, history)?
        }
        _ if world::script::VERBS.contains(&verb) => {
            world::script::command(verb, &mut fields, at.unwrap_or(history.now()), history)?
        }
        "undo" => Command::Step(Direction::Undo),
        "redo" => Command::Step(Direction::Redo),
        _ => {
            return Err(Refusal::not_among(
                "do",
                verb,
                OTHER_VERBS
                    .iter()
                    .chain(MapVerb::NAMES)
                    .chain(world::script::VERBS)
                    .chain(Fact::VERBS)
                    .copied(),
            ));
        }
    };
    match fields.keys().next() {
        Some(field) => Err(Refusal::new(format!("unknown field `{field}` for {verb}"))),
        None => Ok(command.marked(label, secret)),
    }
}

/// The fields that any command may carry.
struct CommonFields {
    at: Option<Moment>,
    label: Option<String>,
    secret: Option<bool>,
}

impl CommonFields {
    fn take(fields: &mut Fields, history: &History) -> Result<Self> {
        Ok(Self {
            at: take(fields, "at", history)?,
            label: take(fields, "label", history)?,
            secret: take(fields, "secret", history)?,
        })
    }
}

fn draft(verb: &str, mut fields: Fields, is_new: bool, history: &History) -> Result<Draft> {
    let common = CommonFields::take(&mut fields, history)?;

    let has_ends = ["from", "to"].iter().any(|end| fields.get(*end).is_some_and(|place| !place.is_null()));
    if verb == "travel" && is_new && has_ends && fields.contains_key("legs") {
        return Err(Refusal::new("a journey takes either `legs`, or `from` and `to`"));
    }
    let at = shorthand::expand(verb, &mut fields, common.at, is_new, history)?;
    Ok(Draft {
        at,
        label: common.label,
        secret: common.secret.unwrap_or(false),
        fact: read(&json!({ verb: fields }), "", history)?,
    })
}

fn advance(fields: &mut Fields, from: Moment, history: &History) -> Result<Command> {
    let wanted = match (take_span(fields, "by", history)?, take(fields, "to", history)?) {
        (Some(span), None) => from + span,
        (None, Some(moment)) => moment,
        _ => return Err(Refusal::new("advance needs either `by` or `to`")),
    };
    if take::<Option<bool>>(fields, "stop", history)? != Some(true) {
        return Ok(Command::Advance(wanted));
    }
    history.calendar().check_reach(wanted.day())?;
    Ok(Command::Advance(history.advance(wanted, false).to))
}

/// A week is the calendar's own here.
pub(super) fn take_span(fields: &mut Fields, field: &'static str, history: &History) -> Result<Option<Span>> {
    let span = take::<Option<Value>>(fields, field, history)?.map(|span| {
        let words = span.as_str().map_or_else(|| span.to_string(), str::to_owned);
        history.read_span(&words, history.calendar().week()).map_err(|refusal| refusal.in_context(field))
    });
    span.transpose()
}

/// Writes the entry out as the command that made it, and reads that back with the new values.
fn amend(id: EntryId, set: Fields, history: &History) -> Result<Command> {
    let entry = history.campaign().entry(id)?;
    let verb = entry.fact.verb();
    let mut fields: Fields = read(&history.to_words(&entry.fact)[verb], "", history)?;
    fields.extend([
        ("at".to_owned(), history.to_words(&entry.at)),
        ("label".to_owned(), json!(entry.label)),
        ("secret".to_owned(), entry.secret.into()),
    ]);
    for &(given, displaced) in RIVAL_FIELDS {
        if set.get(given).is_some_and(|value| !value.is_null()) {
            fields.shift_remove(displaced);
        }
    }
    if verb == "set-rule" && set.contains_key("at") {
        fields.insert("dated".to_owned(), true.into());
    }
    for (field, value) in set {
        match (fields.get_mut(&field), value) {
            // Correcting one score must not reset the other five.
            (Some(Value::Object(scores)), Value::Object(new))
                if field == "abilities" || field == "design" =>
            {
                scores.extend(new)
            }
            (_, value) => drop(fields.insert(field, value)),
        }
    }
    draft(verb, fields, false, history).map(|draft| Command::Amend(id, draft))
}

/// Setting the first of a pair drops the old value of the second, as an entry has one or the other.
const RIVAL_FIELDS: &[(&str, &str)] = &[
    ("recipe", "spells"),
    ("recipe", "implant_level"),
    ("recipe", "design"),
    ("spells", "recipe"),
    ("spells", "design"),
    ("design", "recipe"),
    ("design", "spells"),
    ("design", "implant_level"),
    ("from", "legs"),
    ("to", "legs"),
    ("via", "legs"),
    ("route", "legs"),
    ("turn_back", "legs"),
];

pub(super) fn take<T: DeserializeOwned>(
    fields: &mut Fields,
    field: &'static str,
    history: &History,
) -> Result<T> {
    // Anything can be read from no value if it is optional.
    match fields.shift_remove(field) {
        Some(value) => read(&value, field, history),
        None => T::deserialize(serde::de::value::UnitDeserializer::<serde_json::Error>::new())
            .map_err(|_| Refusal::new(format!("missing field `{field}`"))),
    }
}

pub(super) fn read<T: DeserializeOwned>(value: &Value, field: &str, history: &History) -> Result<T> {
    serde_path_to_error::deserialize(history.in_words(value)).map_err(|error| {
        let place = format!("{field}{}", error.path());
        Refusal::new(in_plain_words(error.inner())).in_context(place.trim_end_matches('.'))
    })
}
