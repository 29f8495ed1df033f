//! The campaign's hex map. It has no dates: a journey keeps its own copy of the ground it crossed.

mod drawing;
mod geometry;
mod route;
mod terrains;
mod text_mapper;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use self::drawing::Drawing;
pub(crate) use self::route::RouteBy;
pub(crate) use self::terrains::Terrains;
pub(crate) use self::text_mapper::read_text_mapper;
use crate::picture::Picture;
use crate::refusal::{Refusal, Result, within};
use crate::rules::travel::{Hex, Miles};
use crate::words::{keywords, listed, same_name};

/// The one terrain that only maps have. Nothing but a road crosses it.
pub(crate) const WATER: &str = "water";

keywords! {
    Line {
        Road = "road", "Road";
        Trail = "trail", "Trail";
        River = "river", "River";
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Map {
    pub(crate) tiles: BTreeMap<Hex, Tile>,
    pub(crate) layout: MapLayout,
    pub(crate) picture: Option<Picture>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct MapLayout {
    pub(crate) hex_miles: Miles,
    /// Where the picture lies, in lengths of a hex's side from the middle of hex 0000.
    pub(crate) picture_x: f64,
    pub(crate) picture_y: f64,
    pub(crate) picture_width: f64,
    /// How much of the picture the paint over it hides, in percent.
    #[serde(default = "MapLayout::usual_paint")]
    pub(crate) paint: i64,
}

impl Default for MapLayout {
    fn default() -> Self {
        Self {
            hex_miles: Miles::whole(8),
            picture_x: 0.0,
            picture_y: 0.0,
            picture_width: 30.0,
            paint: Self::usual_paint(),
        }
    }
}

impl MapLayout {
    fn usual_paint() -> i64 {
        45
    }

    pub(crate) fn check(self) -> Result<()> {
        within("paint", self.paint, 0..=100)?;
        if (1.0..=2000.0).contains(&self.picture_width)
            && self.picture_x.abs().max(self.picture_y.abs()) <= 5000.0
        {
            return Ok(());
        }
        Err(Refusal::of(
            "picture_width",
            "the picture must be 1 to 2,000 sides of a hex wide, and near the map",
        ))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tile {
    pub(crate) terrain: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) place: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) note: String,
    /// A bit for each side that one leaves by, in the order of [`Hex::neighbours`].
    pub(crate) roads: u8,
    pub(crate) trails: u8,
    pub(crate) rivers: u8,
}

impl Tile {
    pub(crate) fn has(&self, line: Line, side: usize) -> bool {
        [self.roads, self.trails, self.rivers][line as usize] & (1 << side) != 0
    }

    fn set(&mut self, line: Line, side: usize, is_there: bool) {
        let sides = [&mut self.roads, &mut self.trails, &mut self.rivers].into_iter().nth(line as usize);
        if let Some(sides) = sides {
            *sides = *sides & !(1 << side) | u8::from(is_there) << side;
        }
    }
}

/// What hexes are to become; `None` takes one off the map.
pub(crate) type Tiles = BTreeMap<Hex, Option<Tile>>;

/// One stroke on the map.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum MapEdit {
    Paint(Vec<Hex>, Option<String>),
    /// Paints the hex and all of its terrain that touch it.
    Fill(Hex, String),
    /// Through waypoints; `false` rubs the line out.
    Draw(Vec<Hex>, Line, bool),
    Label {
        hex: Hex,
        place: String,
        note: String,
    },
}

impl Map {
    /// A hex by its number or its place's name.
    pub(crate) fn find(&self, name: &str) -> Result<Hex> {
        let named: Vec<_> =
            self.places().filter(|(_, place)| same_name(place, name)).map(|(hex, _)| hex).collect();
        match named[..] {
            _ if let Some(hex) = Hex::parse(name) => hex,
            [hex] => Ok(hex),
            [] => Err(Refusal::new(format!("no place on the map is called \"{name}\""))),
            _ => Err(Refusal::new(format!(
                "more than one place is called \"{name}\": name one of {}",
                listed(named)
            ))),
        }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = (Hex, &str)> {
        self.tiles
            .iter()
            .filter(|(_, tile)| !tile.place.is_empty())
            .map(|(&hex, tile)| (hex, tile.place.as_str()))
    }

    pub(crate) fn name_of(&self, hex: Hex) -> String {
        self.tiles
            .get(&hex)
            .map(|tile| tile.place.clone())
            .filter(|place| !place.is_empty())
            .unwrap_or_else(|| format!("hex {hex}"))
    }

    /// The hexes that an edit changes.
    pub(crate) fn edited(&self, edit: &MapEdit) -> Tiles {
        let tile = |hex: &Hex| {
            self.tiles
                .get(hex)
                .cloned()
                .unwrap_or_else(|| Tile { terrain: "open".to_owned(), ..Tile::default() })
        };
        let painted = |hex: &Hex, terrain: Option<&String>| {
            (*hex, terrain.map(|terrain| Tile { terrain: terrain.clone(), ..tile(hex) }))
        };
        let mut tiles = match edit {
            MapEdit::Paint(hexes, terrain) => {
                hexes.iter().map(|hex| painted(hex, terrain.as_ref())).collect()
            }
            MapEdit::Fill(hex, terrain) => {
                self.area_around(*hex).iter().map(|hex| painted(hex, Some(terrain))).collect()
            }
            MapEdit::Label { hex, place, note } => {
                [(*hex, Some(Tile { place: place.clone(), note: note.clone(), ..tile(hex) }))].into()
            }
            MapEdit::Draw(waypoints, line, is_there) => {
                let mut tiles = Tiles::new();
                for (hex, side) in
                    sides_along(waypoints).filter(|(hex, _)| *is_there || self.tiles.contains_key(hex))
                {
                    tiles
                        .entry(hex)
                        .or_default()
                        .get_or_insert_with(|| tile(&hex))
                        .set(*line, side, *is_there);
                }
                tiles
            }
        };
        tiles.retain(|hex, tile| hex.is_in_range() && tile.as_ref() != self.tiles.get(hex));
        tiles
    }

    /// Blank paper has no edge, so there a fill stops a few hexes beyond the map.
    fn area_around(&self, start: Hex) -> Vec<Hex> {
        const BLANK_REACH: i32 = 10;
        let terrain = |hex: &Hex| self.tiles.get(hex).map(|tile| &tile.terrain);
        let is_alike = |hex: &Hex| {
            terrain(hex) == terrain(&start)
                && (terrain(hex).is_some()
                    || (hex.column - start.column).abs().max((hex.row - start.row).abs()) <= BLANK_REACH)
        };
        pathfinding::prelude::bfs_reach(start, |hex| hex.neighbours().into_iter().filter(is_alike)).collect()
    }
}

/// Each hex and side that a line through the waypoints passes, seen from both hexes of each step.
fn sides_along(waypoints: &[Hex]) -> impl Iterator<Item = (Hex, usize)> {
    use itertools::Itertools;
    let steps = waypoints.iter().tuple_windows().flat_map(|(from, to)| from.line_to(*to).tuple_windows());
    steps
        .flat_map(|(from, to): (Hex, Hex)| [(from, to), (to, from)])
        .filter_map(|(from, to)| Some((from, from.side_towards(to)?)))
}
