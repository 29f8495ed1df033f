//! The best way between hexes.

use super::{Line, Map, Tile, WATER};
use crate::refusal::{Refusal, Result};
use crate::rules::travel::{Conveyance, Hex, Leg, Rate, TravelRules, Way, Weather};
use crate::words::keywords;

keywords! {
    RouteBy {
        Fastest = "fastest", "Fastest";
        Shortest = "shortest", "Shortest";
    }
}

/// Divisible by every usual rate, so that equal routes cost exactly the same.
const SLOWEST_TIME: u64 = 2520 * 100;

/// With the rate at which a walker would keep up with it.
type Vessel = (Conveyance, Rate);

impl RouteBy {
    /// What a unit of time and a step cost. The lesser only breaks ties, and straying from the
    /// straight line breaks those that are left.
    fn weights(self) -> (u64, u64) {
        match self {
            Self::Fastest => (1 << 24, 1 << 10),
            Self::Shortest => (1 << 10, 1 << 44),
        }
    }
}

/// About how many half hexes lie between a hex and the straight line through two others.
fn straying(hex: Hex, from: Hex, to: Hex) -> u64 {
    let half_rows = |hex: Hex| 2 * hex.row - hex.column.rem_euclid(2);
    let offset = |hex: Hex| (hex.column - from.column, half_rows(hex) - half_rows(from));
    let ((x, y), (goal_x, goal_y)) = (offset(hex), offset(to));
    ((x * goal_y - y * goal_x) / from.steps_to(to).max(1)).unsigned_abs().into()
}

impl Tile {
    /// The way by which it is entered from one side.
    fn way(&self, side: usize, rules: &TravelRules) -> Option<Way> {
        let ways = [(Line::Trail, Way::Trail), (Line::Road, Way::Road)]
            .into_iter()
            .filter(|&(line, way)| self.has(line, side) && (way == Way::Road || self.terrain != WATER));
        ways.map(|(_, way)| way).max_by_key(|&way| rules.rate(&self.terrain, Some(way), Weather::Clear))
    }

    /// How it is entered from one side, and how long that takes; `None` if it cannot be.
    fn entering(
        &self,
        side: usize,
        vessel: Option<Vessel>,
        rules: &TravelRules,
    ) -> Option<(u64, Option<Conveyance>)> {
        let time = |rate: i64| SLOWEST_TIME / rate.clamp(1, 1000).cast_unsigned();
        let way = self.way(side, rules);
        let on_foot = (self.terrain != WATER || way.is_some())
            .then(|| (time(rules.rate(&self.terrain, way, Weather::Clear).0), None));
        match vessel.map(|(by, rate)| (time(rate.0), Some(by))) {
            flight @ Some((_, Some(Conveyance::Flight))) => flight,
            Some(boat) if self.terrain == WATER || self.has(Line::River, side) => {
                on_foot.filter(|walk| walk.0 < boat.0).or(Some(boat))
            }
            _ => on_foot,
        }
    }
}

/// What entering each hex from each side costs, in an array, as a search asks many times over.
struct Costs {
    corner: Hex,
    rows: usize,
    by_side: Vec<[u32; 6]>,
    cheapest: u64,
}

impl Costs {
    fn of(map: &Map, vessel: Option<Vessel>, rules: &TravelRules) -> Self {
        let rows = || map.tiles.keys().map(|hex| hex.row);
        let (left, right) = (
            map.tiles.keys().next().map_or(0, |hex| hex.column),
            map.tiles.keys().next_back().map_or(0, |hex| hex.column),
        );
        let corner = Hex { column: left - 1, row: rows().min().unwrap_or(0) - 1 };
        let rows = (rows().max().unwrap_or(0) - corner.row + 2) as usize;
        let mut costs = Self {
            corner,
            rows,
            by_side: vec![[0; 6]; rows * (right - left + 3) as usize],
            cheapest: u64::MAX,
        };
        for (&hex, tile) in &map.tiles {
            let time = |side| tile.entering(side, vessel, rules).map_or(0, |(time, _)| time as u32);
            let by_side = if tile.roads | tile.trails | tile.rivers == 0 {
                [time(0); 6]
            } else {
                std::array::from_fn(time)
            };
            costs.cheapest =
                by_side.into_iter().filter(|&time| time > 0).map(u64::from).fold(costs.cheapest, u64::min);
            let place = costs.place(hex);
            costs.by_side[place] = by_side;
        }
        costs
    }

    fn place(&self, hex: Hex) -> usize {
        (hex.column - self.corner.column) as usize * self.rows + (hex.row - self.corner.row) as usize
    }

    fn path(&self, from: Hex, to: Hex, by: RouteBy) -> Option<Vec<Hex>> {
        let (per_time, per_step) = by.weights();
        let onwards = |hex: &Hex| {
            let per_step = per_step + straying(*hex, from, to);
            let steps = hex
                .neighbours()
                .into_iter()
                .enumerate()
                .map(|(side, next)| (next, u64::from(self.by_side[self.place(next)][(side + 3) % 6])));
            steps.filter(|&(_, time)| time > 0).map(move |(next, time)| (next, time * per_time + per_step))
        };
        let at_least =
            |hex: &Hex| hex.steps_to(to) as u64 * (self.cheapest.min(SLOWEST_TIME) * per_time + per_step);
        pathfinding::prelude::astar(&from, onwards, at_least, |hex| *hex == to).map(|(path, _)| path)
    }
}

impl Map {
    /// A leg for each hex entered on the way through `stops`, in fair weather.
    pub(crate) fn route(
        &self,
        stops: &[Hex],
        by: RouteBy,
        vessel: Option<Vessel>,
        rules: &TravelRules,
    ) -> Result<Vec<Leg>> {
        if let Some(hex) = stops.iter().find(|hex| !self.tiles.contains_key(hex)) {
            return Err(Refusal::of("to", format!("hex {hex} is not on the map: it has no terrain")));
        }
        let (costs, mut legs) = (Costs::of(self, vessel, rules), Vec::new());
        for pair in stops.windows(2) {
            let no_route = || {
                Refusal::of(
                    "to",
                    format!(
                        "there is no route from {} to {}: water or the map’s edge lies between",
                        self.name_of(pair[0]),
                        self.name_of(pair[1])
                    ),
                )
            };
            for step in costs.path(pair[0], pair[1], by).ok_or_else(no_route)?.windows(2) {
                let (tile, side) = (&self.tiles[&step[1]], step[1].side_towards(step[0]).unwrap_or(0));
                let by = tile.entering(side, vessel, rules).and_then(|(_, by)| by);
                let terrain = match by {
                    Some(Conveyance::Boat) => WATER,
                    // A causeway is open ground when snow hides the road.
                    None if tile.terrain == WATER => rules.plainest_terrain(),
                    _ => &tile.terrain,
                };
                let way = tile.way(side, rules).filter(|_| by.is_none());
                legs.push(Leg { way, hex: Some(step[1]), by, ..Leg::over(terrain, self.layout.hex_miles) });
            }
        }
        Ok(legs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::map::MapEdit;
    use crate::dice::{Roll, Roller};
    use crate::rules::Rules;

    /// Hours to enter a hex at 40 feet, in thirds, straight from the book's rates.
    fn time(tile: &Tile, side: usize) -> Option<i64> {
        let by_ground = [("open", 6), ("forest", 9), ("mountain", 12)]
            .into_iter()
            .find(|(terrain, _)| *terrain == tile.terrain);
        if tile.has(Line::Road, side) { Some(4) } else { by_ground.map(|(_, time)| time) }
    }

    fn quickest_of_all_paths(map: &Map, path: &mut Vec<Hex>, goal: Hex) -> Option<i64> {
        let here = path[path.len() - 1];
        if here == goal {
            return Some(0);
        }
        let steps: Vec<_> = here.neighbours().into_iter().filter(|next| !path.contains(next)).collect();
        let totals = steps.into_iter().filter_map(|next| {
            let step = time(map.tiles.get(&next)?, next.side_towards(here)?)?;
            path.push(next);
            let rest = quickest_of_all_paths(map, path, goal);
            path.pop();
            Some(step + rest?)
        });
        totals.min()
    }

    #[test]
    fn no_other_path_is_quicker_than_the_one_chosen() {
        let hexes: Vec<_> = (1..=4).flat_map(|column| (1..=3).map(move |row| Hex { column, row })).collect();
        for seed in 0..60 {
            let (mut dice, mut map) = (Roller::seeded(seed, 0), Map::default());
            let mut any_hex = || hexes[dice.die(12) as usize - 1];
            let (from, to, road) = (any_hex(), any_hex(), vec![any_hex(), any_hex()]);
            let mut edits: Vec<_> = hexes
                .iter()
                .map(|&hex| {
                    MapEdit::Paint(
                        vec![hex],
                        dice.one_of(&["open", "forest", "mountain", WATER])
                            .map(|&terrain| terrain.to_owned()),
                    )
                })
                .collect();
            edits.push(MapEdit::Draw(road, Line::Road, true));
            for edit in edits {
                map.tiles.extend(map.edited(&edit).into_iter().filter_map(|(hex, tile)| Some((hex, tile?))));
            }
            let chosen = map
                .route(&[from, to], RouteBy::Fastest, None, &Rules::of_the_default_game().travel)
                .ok()
                .map(|legs| {
                    let path: Vec<_> =
                        [from].into_iter().chain(legs.iter().filter_map(|leg| leg.hex)).collect();
                    path.windows(2)
                        .map(|step| {
                            time(&map.tiles[&step[1]], step[1].side_towards(step[0]).unwrap()).unwrap()
                        })
                        .sum()
                });
            assert_eq!(chosen, quickest_of_all_paths(&map, &mut vec![from], to), "seed {seed}");
        }
    }
}
