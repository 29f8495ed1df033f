//! What the program does where a game is silent.

use crate::games::Ruleset;
use crate::rules::{Feature, Rules};

/// Each ruling that bears on the rules in play, as its heading and a line of Markdown.
pub(crate) fn rulings(rules: &Rules) -> impl Iterator<Item = (&'static str, &'static str)> {
    let may_borrow = rules.plays_with("uses");
    let lent = under_headings(if may_borrow { Ruleset::default().rulings() } else { "" });
    under_headings(rules.game().rulings()).chain(lent.filter(|&(heading, _)| is_borrowed(heading, rules)))
}

fn under_headings(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = text.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.flat_map(|(heading, lines)| {
        lines.lines().filter(|line| !line.trim().is_empty()).map(move |line| (heading, line))
    })
}

fn is_borrowed(heading: &str, rules: &Rules) -> bool {
    match heading {
        "Time" => true,
        "Healing" | "Poison and disease" | "Death" => rules.uses(Feature::Healing),
        "Travel" | "The map" | "Pace and supplies" => rules.uses(Feature::Travel),
        "Crafting" => rules.uses(Feature::Crafting),
        _ => false,
    }
}
