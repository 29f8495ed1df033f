//! The fighters, in the order that they act.

use itertools::Itertools;

use crate::campaign::facts::Casting;
use crate::campaign::history::Fight;
use crate::rules::Explained;
use crate::rules::combat::{Action, Precedence, Tempo, Turn};
use crate::ui::prelude::*;
use crate::ui::screens::creature;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    for each in fight.unsettled().into_iter().filter(|_| fight.is_under_way()) {
        ui.card(|ui| {
            scene.link(ui, each.id);
            creature::emergency(ui, scene, each);
        });
    }
    let (order, next) = (fight.order(), fight.next_to_strike().filter(|_| fight.is_under_way()));
    let has_room = ui.available_width() > size::DIALOG + size::CELL;
    let columns = [
        Column::Figure("Init.", 0.38),
        Column::Text("Fighter", if has_room { 1.8 } else { 1.0 }),
        Column::Figure("Hit points", 0.72),
        Column::Wide("State"),
        Column::Text("Orders", if has_room { 1.6 } else { 0.75 }),
    ];
    ui.card(|ui| {
        ui.table("order", &columns, &order, f32::INFINITY, |ui, (each, turn), column| match column {
            0 => turn.iter().for_each(|turn| initiative(ui, scene, turn)),
            1 => name(ui, scene, *each, next == Some(each.id)),
            2 => scene.explained(ui, each.hit_points(), |left| {
                format!("{} / {}", grouped(left), each.max_hit_points().value)
            }),
            3 => state(ui, scene, *each),
            _ if each.can_act() && fight.is_under_way() => orders(ui, scene, *each),
            _ => {}
        });
        if let Some((round, ..)) = fight.rounds.last().filter(|_| fight.is_under_way())
            && ui.compact("Type the initiative rolls").clicked()
        {
            scene.amend(*round);
        }
    });
}

fn initiative(ui: &mut Ui, scene: &Scene<'_>, turn: &Explained<Turn>) {
    scene.explained(ui, turn.clone(), |turn| match turn.precedence {
        Precedence::First => "First".to_owned(),
        Precedence::Rolled => grouped(turn.total()),
        Precedence::Last => "Last".to_owned(),
    });
}

fn name(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>, is_next: bool) {
    if is_next {
        ui.icon(Icon::Swords, Tone::Accent).on_hover_text("Next to strike");
    }
    let armour = format!("{}, dodge {}", each.armour_class(), signed(each.defence(false).value));
    if ui.name_link(each.name()).on_hover_text(armour).clicked() {
        scene.reveal(each.id);
    }
}

fn state(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    let condition = (!each.can_act()).then(|| each.condition().to_string());
    let penalty = Some(each.penalty().value)
        .filter(|&penalty| penalty != 0)
        .map(|penalty| format!("Penalty {}", signed(penalty)));
    let holds = each.holds().filter(|hold| hold.status != crate::rules::healing::Status::Penalty);
    let holds = holds.map(|hold| hold.describe(each.at, scene.history));
    let coming = each.holds_to_come().into_iter().map(|hold| format!("{} next", hold.status));
    let troubles = holds.chain(coming).chain(penalty).filter(|_| each.is_alive());
    let text = condition.into_iter().chain(troubles).unique().join(" · ");
    ui.toned(if each.is_alive() { Tone::Wound } else { Tone::Muted }, text);
}

fn orders(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    let (orders, preparation) = (each.orders(), each.preparation());
    let is_ready = preparation.as_ref().is_some_and(|spell| spell.rounds >= spell.needs);
    if (is_ready || orders.action == Action::CastSpell) && ui.act_on("Cast", each.name()) {
        scene.compose(Casting {
            who: each.id,
            spell: orders.spell.clone().unwrap_or_default(),
            ..Casting::default()
        });
    }
    let text = match (preparation, orders.shift, orders.tempo) {
        (Some(spell), ..) => format!("{}/{} {}", spell.rounds.min(spell.needs), spell.needs, spell.spell),
        (None, 0, Tempo::Normal) => orders.action.to_string(),
        (None, 0, tempo) => format!("{}, {}", orders.action, tempo.key()),
        (None, shift, _) => format!("{} {}", orders.action, signed(-shift)),
    };
    if ui.name_link(text).accessible_name(format!("Orders: {}", each.name())).clicked() {
        scene.compose(orders);
    }
}
