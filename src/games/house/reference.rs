//! Where each of the game's tables stands on the Rules screen.

use super::rules::HouseSystem;
use crate::search::reference::{Page, Row, Sheet, Shelf};

pub(super) fn pages(game: &HouseSystem) -> Vec<Page> {
    let page = |table: super::rules::Table| {
        let (shelf, key) = place_of(table.title);
        Page::new(shelf, table.title, key, move |_, rules| {
            let mut members = rules.names_in(key).filter(|_| !key.is_empty());
            let rows = table.rows.iter().map(|cells| match members.next() {
                Some(name) => Row::new(cells.clone()).of_member(key, name, rules),
                None => Row::new(cells.clone()),
            });
            Sheet::new("", table.columns.clone(), rows)
        })
    };
    game.tables().into_iter().map(page).collect()
}

/// Its shelf, and the list of the rules that its rows are.
fn place_of(title: &str) -> (Shelf, &'static str) {
    match title {
        "Races" => (Shelf::People, "house.races"),
        "Classes" => (Shelf::People, "house.classes"),
        "Metals" => (Shelf::Gear, "house.materials"),
        "Armour" => (Shelf::Gear, "house.armour.suits"),
        "Helmets" => (Shelf::Gear, "house.armour.helmets"),
        "Shields" => (Shelf::Gear, "house.armour.shields"),
        "Weapons" | "Ammunition and strings" | "Extras" | "Coins" => (Shelf::Gear, ""),
        "Chance to cast" | "Experience for spells" | "Turning undead" => (Shelf::Magic, ""),
        "Attack modes" | "Situations" | "Crossbow rates" => (Shelf::Fighting, ""),
        "Hit point states" | "Endurance states" => (Shelf::Health, ""),
        _ => (Shelf::People, ""),
    }
}
