//! A character's sheet, as a list of small sections. One with nothing to say leaves no trace.

use itertools::Itertools;

use super::View;
use super::document::{Block, Document, Panel};
use super::table::{Cell, Table, row};
use crate::campaign::facts::Holder;
use crate::campaign::history::CreatureAt;
use crate::games::sheet::Readers;
use crate::rules::Feature;
use crate::words::{Keyword, capitalised, grouped, signed};

type Section = fn(CreatureAt<'_>, View<'_>) -> Vec<Block>;

const SECTIONS: &[Section] = &[figures, injuries, illnesses, losses, belongings, long_lists, notes];
const COLUMNS: usize = 3;
/// A section with more rows than this runs across the page.
const LONGEST_PANEL: usize = 18;

pub(super) fn of(creature: CreatureAt<'_>, view: View<'_>) -> Document {
    let party = creature.party().and_then(|party| view.history.campaign().parties().get(&party));
    let subtitle = [creature.summary()].into_iter().chain(party.map(|party| party.name.clone()));
    Document {
        portrait: creature.portrait().map(|(_, portrait)| portrait.picture.clone()),
        blocks: SECTIONS.iter().flat_map(|section| section(creature, view)).collect(),
        ..view.document(creature.name(), itertools::join(subtitle, " · "))
    }
}

/// The game's sections, a few abreast.
fn figures(creature: CreatureAt<'_>, view: View<'_>) -> Vec<Block> {
    let (mut short, mut long) = (vec![state(creature, view)], Vec::new());
    for section in creature.sheet() {
        let rows = section.rows.into_iter().filter(|row| !row.name.is_empty());
        let rows: Vec<_> = rows.map(|row| (row.name, row.text)).collect();
        if section.readers == Readers::Scripts || rows.is_empty() {
            continue;
        }
        if rows.len() <= LONGEST_PANEL {
            short.push(Panel::new(&section.heading, rows));
            continue;
        }
        let columns = rows.chunks(rows.len().div_ceil(COLUMNS)).zip([section.heading.as_str(), "", ""]);
        long.push(Block::Panels(columns.map(|(rows, heading)| Panel::new(heading, rows.to_vec())).collect()));
    }
    let abreast = short.into_iter().chunks(COLUMNS);
    abreast.into_iter().map(|panels| Block::Panels(panels.collect())).chain(long).collect()
}

fn long_lists(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    let lists = creature.rules().game().sheet_tables(creature).into_iter().map(|list| {
        let rows = list.rows.into_iter().map(|cells| cells.into_iter().map(Cell::from).collect());
        Block::table(&list.heading, Table::new(list.columns, rows))
    });
    lists.flatten().collect()
}

fn state(creature: CreatureAt<'_>, view: View<'_>) -> Panel {
    let out_of =
        |some: i64, all: Option<i64>| itertools::join([some].into_iter().chain(all).map(grouped), " / ");
    let figures = [
        ("Hit points", out_of(creature.hit_points().value, Some(creature.max_hit_points().value))),
        ("Condition", creature.condition().to_string()),
        ("Experience", out_of(creature.xp().value, creature.xp_range().1)),
        ("Purse", view.history.purse_text(Holder::Creature(creature.id), creature.at)),
    ];
    let speed =
        creature.rules().uses(Feature::Travel).then(|| ("Speed", format!("{} ft", creature.speed().value)));
    let pools = creature.rules().game().pools(creature).into_iter();
    let pools = pools.map(|pool| (pool.name, out_of(pool.left.value, Some(pool.full))));
    let figures = figures.into_iter().chain(speed).map(|(name, figure)| (name.to_owned(), figure));
    Panel::new("State", figures.chain(pools))
}

fn injuries(creature: CreatureAt<'_>, view: View<'_>) -> Vec<Block> {
    let rows = creature.wounds().map(|wound| {
        let heals = capitalised(&creature.prospect_of(wound).describe(|ends| view.date(ends.day())));
        row![
            &wound.injury().name,
            wound.injury().severity.label(),
            heals,
            Cell::figure(signed(wound.penalty_at(creature.at)))
        ]
    });
    Block::table("Injuries", Table::new(["Injury", "Severity", "Heals", "Penalty"], rows))
}

fn illnesses(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    let rows = creature.afflictions().map(|affliction| {
        let progress = affliction.step_at(creature.at).progress;
        row![
            capitalised(&affliction.exposure().to),
            progress.stage.label(),
            progress.trend.label(),
            Cell::figure(signed(affliction.symptoms_at(creature.at).penalty()))
        ]
    });
    Block::table("Poison and disease", Table::new(["Illness", "Stage", "Course", "Penalty"], rows))
}

fn losses(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    let rows = creature.losses().map(|(wound, part)| row![capitalised(part), &wound.injury().name]);
    Block::table("Lasting harm", Table::new(["Loss", "Injury"], rows))
}

fn belongings(creature: CreatureAt<'_>, view: View<'_>) -> Vec<Block> {
    let rows = creature.belongings().into_iter().map(|holding| {
        let charges = view
            .history
            .charges(holding.id, creature.at)
            .map(|charges| Cell::figure(format!("{} / {}", charges.left, charges.full)));
        let pounds = Some(holding.pounds())
            .filter(|&pounds| pounds > 0.0)
            .map(|pounds| Cell::figure(format!("{pounds:.1}")));
        row![holding.name(view.history), holding.worn, charges, holding.quantity, pounds]
    });
    Block::table("Belongings", Table::new(["Item", "Worn", "Charges", "Count", "Pounds"], rows).trimmed())
}

fn notes(creature: CreatureAt<'_>, _: View<'_>) -> Vec<Block> {
    Block::prose("Notes", &creature.fact.notes)
}
