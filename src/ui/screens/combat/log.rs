//! All that has happened in a fight, the latest first.

use egui::Ui;
use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::Entry;
use crate::campaign::facts::Fact;
use crate::campaign::history::{Event, Happening};
use crate::games::KindForm;
use crate::ui::prelude::*;
use crate::ui::screens::combat::Fight;
use crate::words::grouped;

const MOST_LINES: usize = 40;

enum Line<'a> {
    Entry(&'a Entry),
    Event(Event),
}

fn lines<'a>(scene: &Scene<'_>, fight: &Fight<'a>) -> Vec<(Moment, Line<'a>)> {
    // What came with an entry is told by that entry, but for the venom and what a spell leaves.
    let is_told = |entry: &&Entry| match (&entry.fact, entry.came_with) {
        (Fact::Round(_) | Fact::TurnEnd(_), _) => false,
        (Fact::Exposure(_) | Fact::Cure(_), _) | (_, None) => true,
        _ => false,
    };
    let entries =
        fight.entries().rev().filter(is_told).take(MOST_LINES).map(|entry| (entry.at, Line::Entry(entry)));
    let until = fight.moment();
    let events = fight.begun().into_iter().flat_map(|begun| scene.history.events_between(begun, until));
    let events = events.filter(|event| {
        event.subject(scene.history) == Subject::Healing && !matches!(event.what, Happening::Planned(_))
    });
    // Within one moment, what follows from an entry is later than the entry.
    let mut lines = events.map(|event| (event.at, Line::Event(event))).chain(entries).collect_vec();
    lines.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
    lines.truncate(MOST_LINES);
    lines
}

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    let mut round = 0;
    for (age, (at, line)) in lines(scene, fight).into_iter().enumerate() {
        let its_round = fight.rounds.partition_point(|(_, begun, _)| *begun <= at);
        if std::mem::replace(&mut round, its_round) != its_round {
            ui.add_space(space::SMALL);
            ui.section(&format!("In round {round}"));
        }
        let entry = match line {
            Line::Entry(entry) => entry,
            Line::Event(event) => {
                let is_good = matches!(
                    event.what,
                    Happening::Wakes(_) | Happening::Revives(_) | Happening::HitPointsFull(_)
                );
                ui.toned(if is_good { Tone::Plain } else { Tone::Wound }, event.describe(scene.history));
                continue;
            }
        };
        let deed = entry.fact.describe(scene.campaign());
        let roll = entry.fact.game_form().and_then(KindForm::roll);
        let told = roll.map_or_else(|| deed.clone(), |roll| format!("{deed} (rolled {})", grouped(roll)));
        ui.wrapping_ends(
            |ui| if age == 0 { ui.bold(&told) } else { ui.label(&told) },
            |ui| scene.amend_button(ui, entry.id, &deed),
        );
        if let Some(result) = scene.history.result_of(entry.id) {
            if age == 0 {
                ui.label(result)
            } else {
                ui.caption(result)
            };
        }
    }
}
