//! Things to buy and make, wounds and their remedies, and the road.

use itertools::Itertools;

use super::{Row, Sheet, or_blank, row};
use crate::calendar::Span;
use crate::campaign::History;
use crate::money::Money;
use crate::rules::abilities::DEFAULT_RACE;
use crate::rules::healing::{Care, Severity, Stage, Symptoms, healing_time};
use crate::rules::travel::{Miles, Way, Weather};
use crate::rules::{Rules, patch};
use crate::words::{Keyword, capitalised, grouped, signed};

pub(crate) fn coins(history: &History, _: &Rules) -> Sheet {
    let coins = &history.coins().0;
    let rows =
        coins.iter().map(|coin| row![capitalised(&coin.name), coin.symbol, grouped(coin.worth.get().into())]);
    let smallest = history.coins().show(Money(1));
    Sheet::new(
        history.coins().rates(),
        ["Coin".to_owned(), "Symbol".to_owned(), format!("Worth, in {smallest} pieces")],
        rows,
    )
}

pub(super) fn wounds(_: &History, rules: &Rules) -> Sheet {
    let rows = Severity::ALL.iter().map(|&severity| {
        let need = healing_time(severity, DEFAULT_RACE, rules).value;
        let times = Care::ALL.iter().map(|&care| Span(need.0 * 100 / rules.healing.pace(care)).to_string());
        Row::new([severity.to_string()].into_iter().chain(times).collect()).of_member(
            "healing.time",
            severity.key(),
            rules,
        )
    });
    let columns = ["Wound"].into_iter().chain(Care::ALL.iter().map(|care| care.label()));
    Sheet::new("How long a human takes to heal.", columns, rows)
}

pub(super) fn remedies(history: &History, rules: &Rules) -> Sheet {
    let rows = rules.medicine().remedies().iter().map(|remedy| {
        let spell = remedy.spell.map(|spell| format!("{} {}", spell.path, spell.level));
        let source = spell.or(remedy.price.map(|price| format!("{} a dose", history.coins().show(price))));
        let note = Some(&remedy.note).filter(|note| !note.is_empty()).map(|note| format!(" ({note})"));
        row![remedy.name(), or_blank(source), capitalised(&remedy.purpose(rules)) + &or_blank(note)]
    });
    Sheet::new("", ["Remedy", "Price, or path and level", "What it does"], rows)
}

fn stage(symptoms: Symptoms) -> String {
    let effect = match symptoms.penalty() {
        _ if symptoms.fatal => return "Death".to_owned(),
        _ if symptoms.coma => "Coma".to_owned(),
        0 => "No sign".to_owned(),
        penalty => signed(penalty),
    };
    format!("{effect} for {}", symptoms.lasts.map_or("good".to_owned(), |lasts| lasts.to_string()))
}

pub(super) fn illnesses(_: &History, rules: &Rules) -> Sheet {
    let rows = rules.illnesses.iter().sorted_by_key(|(_, illness)| illness.kind).map(|(name, illness)| {
        let cells = [capitalised(name), illness.kind.to_string(), signed(illness.penetration.into())];
        let stages = Stage::ALL.iter().map(|&level| stage(illness.symptoms(level)));
        Row::new(cells.into_iter().chain(stages).collect()).of_member("illnesses", name, rules)
    });
    let columns =
        ["Name", "Kind", "Penetration"].into_iter().chain(Stage::ALL.iter().map(|stage| stage.label()));
    Sheet::new("Each stage ends with a check. The penalty is to all actions.", columns, rows)
}

pub(super) fn terrains(_: &History, rules: &Rules) -> Sheet {
    const SPEEDS: [i64; 8] = [10, 20, 30, 40, 50, 60, 70, 80];
    let ways = Way::ALL.iter().map(|&way| (patch::joined("travel", way.key()), way.key(), Some(way)));
    let terrains =
        rules.names_in("travel.terrain").map(|name| (patch::joined("travel.terrain", name), name, None));
    let rows = ways.chain(terrains).map(|(key, name, way)| {
        let rate = rules.travel.rate(name, way, Weather::Clear);
        let miles = SPEEDS.map(|speed| Miles::per_day(speed, rate).to_string());
        Row::new([capitalised(name), format!("{}%", rate.0)].into_iter().chain(miles).collect())
            .of_key(key, rules)
    });
    let columns =
        ["Ground", "Rate"].map(str::to_owned).into_iter().chain(SPEEDS.map(|speed| format!("{speed} ft")));
    Sheet::new("In fair weather, by the speed of the slowest.", columns, rows)
}

pub(super) fn carriers(_: &History, rules: &Rules) -> Sheet {
    let rows = rules.animals().chain(rules.vehicles()).map(|mover| {
        row![mover.name, or_blank(mover.speed_feet_per_round), or_blank(mover.capacity_lb.map(grouped))]
    });
    Sheet::new(
        "Half speed above its load, and none above double.",
        ["Animal or vehicle", "Speed in feet", "Load in pounds"],
        rows,
    )
}

pub(crate) fn levels(_: &History, rules: &Rules) -> Sheet {
    let (levels, is_house_ruled) = (&rules.experience, rules.way_back("experience.levels").is_some());
    let rows = (1..=levels.top_level()).map(|level| {
        row![
            level,
            grouped(levels.least_for(level)),
            grouped(levels.least_for(level) - levels.least_for(level - 1))
        ]
    });
    Sheet::new(
        if is_house_ruled { "By house rule." } else { "" },
        ["Level", "Begins at", "More than the last"],
        rows,
    )
}
