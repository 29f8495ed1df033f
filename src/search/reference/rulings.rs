//! What the program does where a game is silent.

use crate::rules::{Feature, RULINGS, Rules, house};

/// Each ruling that bears on the rules in play, as its heading and a line of Markdown.
pub(crate) fn rulings(rules: &Rules) -> impl Iterator<Item = (&'static str, &'static str)> {
    let of_the_house = under_headings(house::RULINGS).filter(|_| rules.uses(Feature::Attributes));
    let is_in_play = |heading| subject(heading).is_none_or(|feature| rules.uses(feature));
    of_the_house.chain(under_headings(RULINGS).filter(move |&(heading, _)| is_in_play(heading)))
}

fn under_headings(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = text.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.flat_map(|(heading, lines)| {
        lines.lines().filter(|line| !line.trim().is_empty()).map(move |line| (heading, line))
    })
}

fn subject(heading: &str) -> Option<Feature> {
    match heading {
        "Time" => None,
        "Healing" | "Poison and disease" | "Death" => Some(Feature::Healing),
        "Travel" | "The map" | "Pace and supplies" => Some(Feature::Travel),
        "Crafting" => Some(Feature::Crafting),
        _ => Some(Feature::Sheets),
    }
}
