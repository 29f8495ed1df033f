//! The world's commands as a script writes them.

use serde_json::{Value, json};

use super::{HandOver, WorldCommand};
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, ItemChange, Owner};
use crate::campaign::{History, Id};
use crate::daybook::script::{Fields, read, take, take_span};
use crate::daybook::{Command, preview};
use crate::refusal::{Refusal, Result};
use crate::words::same_name;

pub(in crate::daybook) const VERBS: &[&str] =
    &["write-page", "link-mentions", "put-off", "end-session", "hand-over"];

/// Has `parse` read a command in which each page is named by its entry. A character or place that
/// has none gets one in the same step.
pub(in crate::daybook) fn with_pages(
    verb: &str,
    mut fields: Fields,
    history: &History,
    parse: impl FnOnce(Fields, &History) -> Result<Command>,
) -> Result<Command> {
    let names: &[&'static str] = match verb {
        "set-page-status" | "reveal" | "add-picture" | "note" => &["page"],
        "add-page" | "write-page" => &["home", "faction"],
        "add-item" | "change-item" | "hand-over" => &["place", "to_place"],
        "amend" => &["page", "home", "faction", "to_place"],
        _ => &[],
    };
    let mut commands = Vec::new();
    let mut later: Option<std::sync::Arc<History>> = None;
    for &field in names {
        let value = match verb {
            "amend" | "write-page" => fields.get_mut("set").and_then(|set| set.get_mut(field)),
            _ => fields.get_mut(field),
        };
        let Some(Value::String(name)) = value else { continue };
        let history = later.as_deref().unwrap_or(history);
        let page = history.campaign().world().find(name).map_err(|refusal| refusal.in_context(field))?;
        if let Some(id) = page.id() {
            *name = id.entry().tag();
            continue;
        }
        let (command, id) = Command::page_entry(&page, history);
        *name = id.entry().tag();
        later = Some(preview(command.clone(), history)?.history);
        commands.push(command);
    }
    let Some(later) = later else { return parse(fields, history) };
    commands.push(parse(fields, &later)?);
    Ok(Command::Together(None, commands))
}

/// Takes from `fields` all that one of [`VERBS`] knows.
pub(in crate::daybook) fn command(
    verb: &str,
    fields: &mut Fields,
    at: Moment,
    history: &History,
) -> Result<Command> {
    let world = history.campaign().world();
    Ok(Command::World(match verb {
        "write-page" => {
            let page = world.find(&take::<String>(fields, "page", history)?)?;
            let mut whole: Fields = read(&history.to_words(&page.as_page()), "", history)?;
            whole.extend(take::<Fields>(fields, "set", history)?);
            WorldCommand::Write(page.key(), read(&whole.into(), "set.", history)?)
        }
        "link-mentions" => {
            WorldCommand::LinkMentions(world.find(&take::<String>(fields, "page", history)?)?.key(), None)
        }
        "put-off" => {
            let by = take_span(fields, "by", history)?.ok_or_else(|| Refusal::new("missing field `by`"))?;
            WorldCommand::PutOff(Id::new(take(fields, "entry", history)?), by)
        }
        _ => {
            let (quantity, price) = (
                take::<Option<i64>>(fields, "quantity", history)?,
                take::<Option<_>>(fields, "price", history)?,
            );
            let mut sides = std::mem::take(fields);
            owners(&mut sides, at, history)?;
            let change: ItemChange = read(&sides.into(), "", history)?;
            WorldCommand::HandOver(HandOver {
                at,
                item: change.item,
                from: change.owner(),
                to: change.receiver(),
                quantity: quantity.unwrap_or(1),
                price: price.unwrap_or_default(),
            })
        }
    }))
}

/// Whether a field holds the word "party", and no character is called that.
pub(in crate::daybook) fn means_the_party(value: Option<&Value>, history: &History) -> bool {
    let name = value.and_then(Value::as_str).filter(|name| same_name(name, "party"));
    name.is_some_and(|name| history.campaign().find::<Creature>(name).is_err())
}

/// Spells out `"party"` as an owner, and looks an `item` up among its owner's.
pub(in crate::daybook) fn owners(fields: &mut Fields, at: Moment, history: &History) -> Result<()> {
    for (creature, party) in
        [("who", "party"), ("to", "to_party"), ("client", "paid_by"), ("paid_by", "paid_by")]
    {
        if means_the_party(fields.get(creature), history) {
            fields.shift_remove(creature);
            fields.insert(party.to_owned(), json!(history.campaign().header().party));
        }
    }
    let Some(Value::String(name)) = fields.get("item").filter(|_| !fields.contains_key("maker")) else {
        return Ok(());
    };
    let given = |field| fields.get(field).unwrap_or(&Value::Null);
    let owner = Owner::of(
        read(given("who"), "who", history)?,
        read(given("party"), "party", history)?,
        read(given("place"), "place", history)?,
    );
    let owner = owner.ok_or_else(|| Refusal::new("missing field `who`"))?;
    let id = history.belonging_of(owner, name, at)?;
    fields.insert("item".to_owned(), id.tag().into());
    Ok(())
}
