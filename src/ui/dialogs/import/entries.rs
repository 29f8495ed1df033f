//! The entries that a file comes to, each with how it was read.

use super::{Preview, all_warnings};
use crate::campaign::facts::Fact;
use crate::campaign::world::tables::numbers_of;
use crate::daybook::Draft;
use crate::exchange::Plan;
use crate::refusal::Result;
use crate::ui::prelude::*;
use crate::words::listed;

impl Preview for Plan {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.add_space(space::SMALL);
        ui.section("What comes in");
        list(ui, self, scene);
    }

    fn amount(&self) -> Option<String> {
        Some(Self::amount(self))
    }

    fn plan(&self, _: &History) -> Option<Result<Plan>> {
        Some(Ok(self.clone()))
    }
}

pub(super) fn list(ui: &mut Ui, plan: &Plan, scene: &Scene<'_>) {
    all_warnings(ui, &plan.warnings);
    let room = ui.available_height().max(2.0 * size::CELL);
    if let [Draft { fact: Fact::RollTable(table), .. }] = &plan.drafts[..] {
        ui.bold(table.title());
        let rows: Vec<_> = numbers_of(&table.rows).zip(&table.rows).collect();
        let columns = [Column::Text("Roll", 0.7), Column::Wide("Result")];
        ui.table("rows", &columns, &rows, room, |ui, (numbers, row), column| {
            ui.label(if column == 0 { numbers } else { &row.result });
        });
        return;
    }
    let columns = [Column::Text("Name", 1.5), Column::Wide("Read as")];
    ui.table("drafts", &columns, &plan.drafts, room, |ui, draft, column| {
        match column {
            0 => ui.label(draft.fact.name().map_or_else(|| capitalised(draft.fact.noun()), str::to_owned)),
            _ => ui.muted(gist(draft, plan, scene)),
        };
    });
}

fn gist(draft: &Draft, plan: &Plan, scene: &Scene<'_>) -> String {
    let mut parts = match &draft.fact {
        Fact::Creature(creature) => vec![
            creature.role.to_string(),
            capitalised(&creature.race),
            creature.class.clone().unwrap_or_default(),
            format!("level {}", creature.level),
            creature.xp.map(|xp| format!("{} XP", grouped(xp))).unwrap_or_default(),
            creature.max_hp.map(|hp| format!("{hp} hp")).unwrap_or_default(),
        ],
        Fact::Session(session) => {
            // A log may bring its own character, who comes first.
            let newcomer = plan.drafts.first().and_then(|first| first.fact.name()).unwrap_or_default();
            let name = |who| {
                scene
                    .campaign()
                    .get(who)
                    .map_or(newcomer, |creature: &crate::campaign::facts::Creature| &creature.name)
            };
            let awards = session.xp.iter().map(|(&who, &points)| format!("{} {}", name(who), signed(points)));
            vec![
                session.played.map(|date| date.format("%-d %b %Y").to_string()).unwrap_or_default(),
                listed(awards),
            ]
        }
        Fact::Item(item) => vec![count(item.quantity, "belonging")],
        Fact::Payment(payment) => {
            let way = if payment.to.is_some() { "Received" } else { "Paid" };
            vec![format!("{way} {}", scene.campaign().coins().show(payment.amount)), payment.note.clone()]
        }
        Fact::Damage(damage) => vec![count(damage.hp, "hit point")],
        _ => Vec::new(),
    };
    if draft.secret {
        parts.insert(0, "GM only".to_owned());
    }
    itertools::join(parts.into_iter().filter(|part| !part.is_empty()), " · ")
}
