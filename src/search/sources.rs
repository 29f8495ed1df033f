//! All that there is to find in a campaign and its rules.

use itertools::Itertools;

use super::Findable;
use super::reference::{self, Page};
use crate::campaign::facts::Fact;
use crate::campaign::world::tables::SHIPPED;
use crate::campaign::world::{Linked, PageKey};
use crate::campaign::{EntryId, History};
use crate::games::ListedOrder;
use crate::rules::Rules;
use crate::rules::travel::Hex;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Entry(EntryId),
    Place(Hex),
    /// One to roll on.
    RollTable(&'static str),
    /// A page of the reference, by its title.
    Table(&'static str),
    /// A row of that page.
    Row(&'static str),
    /// By its id.
    Recipe(&'static str),
    /// Its line, as it is written.
    Ruling(&'static str),
}

/// The campaign's own first, and of those the latest.
pub(crate) fn everything(history: &History) -> impl Iterator<Item = Findable<Target>> {
    let rules = history.rules_at(history.now());
    let tables = reference::in_play(rules).into_iter().flat_map(|page| table(&page, history, rules));
    entries(history)
        .chain(places(history))
        .chain(shipped_tables())
        .chain(tables)
        .chain(recipes(history, rules))
        .chain(rulings(rules))
}

/// Every entry that has a name, of whatever kind.
fn entries(history: &History) -> impl Iterator<Item = Findable<Target>> {
    let is_an_extra = |who| history.creature_at(who, history.now()).is_some_and(|found| found.is_an_extra());
    history.campaign().chronicle().rev().filter_map(move |entry| {
        let text = match &entry.fact {
            // A fight's nameless monsters, and their wounds, are found by way of the fight.
            Fact::Creature(creature) if creature.encounter.is_some() => return None,
            Fact::Injury(injury) if is_an_extra(injury.who) => return None,
            Fact::Page(page)
                if history.campaign().world().link_to(entry.id) != Linked::Page(PageKey::Entry(entry.id))
                    && page.text.is_empty() =>
            {
                return None;
            }
            Fact::Page(page) => [&page.aliases.join(", "), &page.text, &page.gm_text].into_iter().join("\n"),
            fact @ (Fact::Creature(_) | Fact::Note(_) | Fact::Session(_) | Fact::RollTable(_)) => {
                fact.texts().into_iter().join("\n")
            }
            fact => fact.name().map(|_| fact.describe(history.campaign()))?,
        };
        Some(Findable {
            target: Target::Entry(entry.id),
            title: entry.fact.name()?.to_owned(),
            kind: entry.fact.noun(),
            text,
        })
    })
}

fn shipped_tables() -> impl Iterator<Item = Findable<Target>> {
    SHIPPED.iter().map(|table| Findable {
        target: Target::RollTable(table.title()),
        title: table.title().to_owned(),
        kind: "table to roll",
        text: String::new(),
    })
}

fn places(history: &History) -> impl Iterator<Item = Findable<Target>> {
    let named = history.campaign().map().tiles.iter().filter(|(_, tile)| !tile.place.is_empty());
    named.map(|(hex, tile)| Findable {
        target: Target::Place(*hex),
        title: tile.place.clone(),
        kind: "place",
        text: format!("Hex {hex}, {}. {}", tile.terrain, tile.note),
    })
}

/// The page itself, and each thing that it names.
fn table(page: &Page, history: &History, rules: &Rules) -> Vec<Findable<Target>> {
    let sheet = page.write(history, rules);
    let whole = Findable {
        target: Target::Table(page.title),
        title: page.title.to_owned(),
        kind: "table",
        text: sheet.columns.join(", "),
    };
    let named =
        sheet.rows.iter().filter(|row| page.lists_things() && row.cells[0].starts_with(char::is_alphabetic));
    let rows = named.map(|row| {
        let cells = sheet.columns.iter().zip(&row.cells).skip(1).filter(|(_, cell)| !cell.is_empty());
        Findable {
            target: Target::Row(page.title),
            title: row.cells[0].clone(),
            kind: page.title,
            text: cells.map(|(column, cell)| format!("{column}: {cell}")).join(" · "),
        }
    });
    [whole].into_iter().chain(rows).collect()
}

fn recipes(history: &History, rules: &Rules) -> impl Iterator<Item = Findable<Target>> {
    rules.quoting().listed_orders(history, rules).into_iter().map(|ListedOrder { id, title, terms }| {
        Findable { target: Target::Recipe(id), title, kind: "recipe", text: terms }
    })
}

fn rulings(rules: &Rules) -> impl Iterator<Item = Findable<Target>> {
    reference::rulings(rules).map(|(heading, line)| Findable {
        target: Target::Ruling(line),
        title: heading.to_owned(),
        kind: "ruling",
        text: line.trim_start_matches("- ").replace(['*', '`'], ""),
    })
}
