//! Pages, tables and what the party or a place holds.

use itertools::Itertools;
use serde_json::{Value, json};

use super::creature::belonging;
use crate::calendar::Moment;
use crate::campaign::facts::Owner;
use crate::campaign::world::{Linked, PageView};
use crate::campaign::{History, shown};

pub(super) fn page(page: &PageView<'_>, at: Moment, history: &History) -> Value {
    let (campaign, whole) = (history.campaign(), page.as_page());
    let world = campaign.world();
    let names =
        |things: Vec<Linked>| things.into_iter().map(|thing| world.describe(thing).0).unique().collect_vec();
    let steps = page.notes().filter(|(.., note)| note.stops);
    let steps = steps.map(|(id, at, note)| {
        shown!(history, { "entry": id.entry(), "at": at, "title": note.title, "outcome": note.outcome })
    });
    shown!(history, {
        "title": whole.title,
        "kind": whole.kind,
        "status": page.status(at),
        "known": page.is_known(at),
        "text": whole.text,
        "gm_text": whole.gm_text,
        "links": names(world.links_from(page)),
        "backlinks": names(world.backlinks(page)),
        "aliases": whole.aliases,
        "tags": whole.tags,
        "folder": whole.folder,
        "hex": page.hex(),
        "home": whole.home.map(|home| campaign.name(home)),
        "faction": whole.faction.map(|faction| campaign.name(faction)),
        "attitude": whole.attitude,
        "pictures": page.pictures().map(|(.., picture)| &picture.name).collect_vec(),
        "steps": steps.collect::<Value>(),
        "belongings": page.id().map_or(json!([]), |id| belongings(Owner::Place(id), at, history)),
    })
}

pub(super) fn belongings(owner: Owner, at: Moment, history: &History) -> Value {
    history.held_by(owner, at).into_iter().map(|holding| belonging(holding, at, history)).collect()
}

pub(super) fn tables(history: &History) -> Value {
    let tables = history.campaign().world().tables().into_iter();
    tables.map(|(entry, table)| json!({ "entry": entry, "name": table.name, "rows": table.rows })).collect()
}
