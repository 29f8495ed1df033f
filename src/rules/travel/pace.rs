//! How fast a group moves: its walkers, its mounts under their loads, and its carts.

use serde::{Deserialize, Serialize};

use crate::rules::{Explained, Figure, Rules, Source};
use crate::words::same_name;

/// An animal or a vehicle of the book's list.
#[derive(Debug, Deserialize)]
pub(crate) struct Carrier {
    category: String,
    pub(crate) name: String,
    pub(crate) capacity_lb: Option<i64>,
    pub(crate) speed_feet_per_round: Option<i64>,
    /// An animal's name among the monsters.
    pub(crate) monster: Option<String>,
}

impl Carrier {
    /// Whether a team of these breeds is enough for a vehicle, whose name in the book gives its
    /// teams: "Cart (1 horse or 2 mules/ponies)". An animal that it does not name counts as the weakest.
    pub(crate) fn is_drawn_by<'a>(&self, breeds: impl Iterator<Item = Option<&'a str>>) -> bool {
        const WHOLE_TEAM: i64 = 12;
        let teams = self.name.split_once('(').map_or("", |(_, teams)| teams).split(" or ");
        let teams: Vec<(i64, &str)> = teams
            .filter_map(|team| team.split_once(' '))
            .filter_map(|(size, of)| Some((size.parse().ok()?, of)))
            .collect();
        let share = |breed: Option<&str>| {
            let is_horse = breed.is_some_and(|breed| breed.starts_with("Horse"));
            let team = teams.iter().find(|(_, of)| is_horse && of.starts_with("horse")).or(teams.last());
            team.map_or(WHOLE_TEAM, |(size, _)| WHOLE_TEAM / size)
        };
        breeds.map(share).sum::<i64>() >= WHOLE_TEAM
    }
}

impl Rules {
    pub(crate) fn animals(&self) -> impl Iterator<Item = &'static Carrier> + Clone + use<> {
        self.game().carriers().iter().filter(|carrier| carrier.category == "animal")
    }

    pub(crate) fn vehicles(&self) -> impl Iterator<Item = &'static Carrier> + Clone + use<> {
        self.game().carriers().iter().filter(|carrier| carrier.category == "vehicle")
    }

    pub(crate) fn carrier(&self, name: &str) -> Option<&'static Carrier> {
        self.game().carriers().iter().find(|carrier| same_name(&carrier.name, name))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Vehicle {
    pub(crate) kind: String,
    /// In pounds, besides its passengers.
    #[serde(default)]
    pub(crate) cargo: i64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Capacity {
    /// In pounds: a breed's or a vehicle's, from the book's list.
    Listed(i64),
    /// That of any other creature, by its own weight in pounds.
    OfOneWeighing(i64),
}

impl Capacity {
    /// A riding horse weighs about 1,000 lb and carries 300.
    pub(crate) fn pounds(self) -> i64 {
        match self {
            Self::Listed(pounds) => pounds,
            Self::OfOneWeighing(weight) => weight * 3 / 10,
        }
    }
}

/// What one creature that is on its own feet has to move.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Burden {
    pub(crate) pounds: i64,
    pub(crate) capacity: Capacity,
    /// It is an animal with a rider.
    pub(crate) is_ridden: bool,
}

impl Burden {
    /// Half as much again as its own weight. It is only warned of, as the book has no such limit.
    pub(crate) fn is_too_much(self) -> bool {
        matches!(self.capacity, Capacity::OfOneWeighing(weight) if 2 * self.pounds > 3 * weight)
    }

    /// Full speed up to the capacity, and half beyond it. Double a listed capacity does not move.
    pub(crate) fn speed(self, unburdened: i64, rules: &Rules) -> Explained<i64> {
        let capacity = self.capacity.pounds();
        let percent = match self.capacity {
            Capacity::Listed(_) if self.pounds > 2 * capacity => 0,
            _ if self.pounds > capacity || self.is_ridden && rules.travel.riders_halve => 50,
            _ => 100,
        };
        let mut working = rules
            .working(
                Source::Ruling(9),
                &[
                    "travel.riders-halve",
                    "travel.person-weighs",
                    "travel.saddle-weighs",
                    "travel.laden-speed",
                ],
            )
            .step("By itself", Figure::Feet(unburdened));
        let load = format!("A load of {} lb, where it can take {capacity}", self.pounds);
        working.push(load, Figure::Times(percent));
        let speed = unburdened * percent / 100;
        working.total("Speed", Figure::Feet(speed)).gives(speed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cart_takes_one_horse_or_two_mules() {
        let (horse, mule) = (Some("Horse (Draft)"), Some("Mule"));
        for (vehicle, team, is_enough) in [
            ("Cart (1 horse or 2 mules/ponies)", &[horse][..], true),
            ("Cart (1 horse or 2 mules/ponies)", &[mule], false),
            ("Cart (2 horses or 4 mules/ponies)", &[horse, mule, mule], true),
            ("Wagon (4 horses)", &[horse; 3], false),
            ("Trap (1 donkey/mule/pony)", &[mule], true),
        ] {
            assert_eq!(
                Rules::of_the_default_game().carrier(vehicle).unwrap().is_drawn_by(team.iter().copied()),
                is_enough,
                "{vehicle}"
            );
        }
    }

    #[test]
    fn a_riding_horse_slows_to_half_over_300_pounds_and_stops_over_600() {
        let speed = |pounds, rules| {
            Burden { pounds, capacity: Capacity::Listed(300), is_ridden: true }.speed(80, rules).value
        };
        assert_eq!(
            [300, 301, 600, 601].map(|pounds| speed(pounds, Rules::of_the_default_game())),
            [80, 40, 40, 0]
        );
        assert_eq!(
            speed(190, &Rules::of_the_default_game().with("travel.riders-halve", &true.into()).unwrap()),
            40
        );
    }
}
