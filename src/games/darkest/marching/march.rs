//! One day's march, over one kind of ground or several.

use crate::rules::travel::{Ahead, Leg, Miles, MixedTerrain, Rate, Weather};
use crate::rules::{Explained, Figure, Rules, Source};

/// The part of one leg that a day covers.
#[derive(Debug, Clone, Copy)]
struct Stretch<'a> {
    leg: &'a Leg,
    rate: Rate,
    miles: Miles,
}

/// One day's march of a group whose slowest member moves `speed` feet a round.
#[derive(Debug, Clone)]
pub(super) struct March<'a> {
    speed: i64,
    weather: Weather,
    stretches: Vec<Stretch<'a>>,
    /// The rate that set the whole day's distance, when going by majority.
    majority: Option<Rate>,
}

impl<'a> March<'a> {
    pub(super) fn plan(ahead: Ahead<'a>, speed: i64, weather: Weather, rules: &Rules) -> Self {
        let rated = || {
            ahead.stretches().map(|(leg, miles)| Stretch {
                leg,
                rate: rules.travel.rate_of(leg, weather),
                miles,
            })
        };
        let estimate = proportionally(rated(), speed);
        let is_mixed = estimate.iter().any(|stretch| stretch.rate != estimate[0].rate);
        let majority = (is_mixed && rules.mixed_terrain == MixedTerrain::Majority)
            .then(|| most_travelled(&estimate))
            .flatten();
        let stretches = majority.map_or(estimate, |rate| by_majority(rated(), speed, rate));
        Self { speed, weather, stretches, majority }
    }

    pub(super) fn miles(&self) -> Miles {
        self.stretches.iter().map(|stretch| stretch.miles).sum()
    }

    pub(super) fn explained(&self, rules: &Rules) -> Explained<Miles> {
        let mut working = rules
            .working(Source::Ruling(9), &["mixed-terrain"])
            .step("Slowest speed", Figure::Feet(self.speed));
        for alike in self.stretches.chunk_by(|a, b| a.rate == b.rate && a.leg.ground() == b.leg.ground()) {
            let (ground, rate) = (alike[0].leg.ground(), alike[0].rate);
            alike[0].leg.mark(&mut working, self.weather, rules);
            let label = format!(
                "{ground}, {}: {}% is {} a day",
                self.weather.to_string().to_lowercase(),
                rate.0,
                Miles::per_day(self.speed, rate)
            );
            working.push(label, Figure::Miles(alike.iter().map(|stretch| stretch.miles).sum()));
        }
        if let Some(rate) = self.majority {
            working.push(
                format!("Most of the day is at {}%, so at most", rate.0),
                Figure::Miles(Miles::per_day(self.speed, rate)),
            );
        }
        working.total("Covered", Figure::Miles(self.miles())).gives(self.miles())
    }
}

/// Spends the day on each stretch at that stretch's own rate.
fn proportionally<'a>(ahead: impl Iterator<Item = Stretch<'a>>, speed: i64) -> Vec<Stretch<'a>> {
    // What is left of the day, as the distance that it would cover at 100%.
    let mut day_left = Miles::whole(speed).0;
    let mut covered = Vec::new();
    for stretch in ahead {
        let reach = Miles((day_left * stretch.rate.0 + 99) / 100);
        covered.push(Stretch { miles: stretch.miles.min(reach), ..stretch });
        if stretch.miles >= reach {
            break;
        }
        day_left -= stretch.miles.0 * 100 / stretch.rate.0;
    }
    covered
}

fn miles_at(rate: Rate, stretches: &[Stretch<'_>]) -> Miles {
    stretches.iter().filter(|stretch| stretch.rate == rate).map(|stretch| stretch.miles).sum()
}

/// The slower rate wins a tie.
fn most_travelled(stretches: &[Stretch<'_>]) -> Option<Rate> {
    stretches
        .iter()
        .map(|stretch| stretch.rate)
        .max_by_key(|&rate| (miles_at(rate, stretches), std::cmp::Reverse(rate)))
}

/// Goes as far as `majority` allows, but never over more of a ground than a whole day of it.
fn by_majority<'a>(ahead: impl Iterator<Item = Stretch<'a>>, speed: i64, majority: Rate) -> Vec<Stretch<'a>> {
    let mut day_left = Miles::per_day(speed, majority);
    let mut covered = Vec::new();
    for stretch in ahead {
        let reach = day_left.min(Miles::per_day(speed, stretch.rate) - miles_at(stretch.rate, &covered));
        covered.push(Stretch { miles: stretch.miles.min(reach), ..stretch });
        if stretch.miles >= reach {
            break;
        }
        day_left = day_left - stretch.miles;
    }
    covered
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::rules::travel::Way;

    fn leg(miles: i64, terrain: &str, way: Option<Way>) -> Leg {
        Leg { way, ..Leg::over(terrain, Miles::whole(miles)) }
    }

    fn first_day(legs: &[Leg], speed: i64, weather: Weather, rules: &Rules) -> f64 {
        March::plan(Ahead::of(legs, Miles::ZERO), speed, weather, rules).miles().into()
    }

    #[test]
    fn every_cell_of_the_overland_table() {
        #[rustfmt::skip]
        const TABLE_9_1: [[u8; 4]; 8] = [
            [9, 6, 4, 3], [18, 12, 8, 6], [27, 18, 12, 9], [36, 24, 16, 12],
            [45, 30, 20, 15], [54, 36, 24, 18], [63, 42, 28, 21], [72, 48, 32, 24],
        ];
        let grounds = [
            leg(99, "swamp", Some(Way::Road)),
            leg(99, "open", None),
            leg(99, "forest", None),
            leg(99, "mountain", None),
        ];
        for (speed, row) in (10..).step_by(10).zip(TABLE_9_1) {
            let miles = grounds
                .clone()
                .map(|ground| first_day(&[ground], speed, Weather::Clear, Rules::of_the_default_game()));
            assert_eq!(miles, row.map(f64::from), "{speed} ft");
        }
    }

    #[test]
    fn bad_weather_leaves_the_ground_beneath_at_forty_percent_at_most() {
        for (terrain, way, weather, miles) in [
            ("open", Some(Way::Road), Weather::HeavyRain, 36.0),
            ("open", Some(Way::Road), Weather::Snow, 16.0),
            ("open", Some(Way::Trail), Weather::Rain, 36.0),
            ("open", Some(Way::Trail), Weather::HeavyRain, 16.0),
            ("mountain", Some(Way::Road), Weather::Snow, 12.0),
            ("forest", None, Weather::HeavyRain, 16.0),
        ] {
            assert_eq!(
                first_day(&[leg(99, terrain, way)], 40, weather, Rules::of_the_default_game()),
                miles,
                "{terrain} {way:?} {weather}"
            );
        }
    }

    #[test]
    fn mixed_terrain_goes_by_majority_up_to_a_full_day_of_the_slower_ground() {
        let proportional =
            Rules::of_the_default_game().with("mixed-terrain", &json!("proportional")).unwrap();
        // Road miles before the mountain; then the day by majority, and proportionally.
        for (road, majority, estimate) in [(10, 19.0, 15.667), (3, 9.0, 11.0), (24, 27.0, 25.0)] {
            let legs = [leg(road, "open", Some(Way::Road)), leg(99, "mountain", None)];
            assert_eq!(first_day(&legs, 30, Weather::Clear, Rules::of_the_default_game()), majority);
            assert_eq!(first_day(&legs, 30, Weather::Clear, &proportional), estimate);
        }
    }
}
