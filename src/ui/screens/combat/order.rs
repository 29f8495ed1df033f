//! The fighters, in the order that they act.

use itertools::Itertools;

use crate::campaign::CreatureId;
use crate::campaign::facts::Casting;
use crate::campaign::history::Fight;
use crate::rules::Explained;
use crate::rules::combat::{Action, Precedence, Tempo, Turn};
use crate::rules::healing::Status;
use crate::ui::prelude::*;
use crate::ui::theme::font;

/// Returns the fighter who was pressed to be the next target.
pub(super) fn show(
    ui: &mut Ui,
    scene: &Scene<'_>,
    fight: &Fight<'_>,
    target: CreatureId,
    most_height: f32,
) -> Option<CreatureId> {
    let (order, next) = (fight.order(), fight.next_to_strike().filter(|_| fight.is_under_way()));
    let has_room = ui.available_width() > size::DIALOG + size::CELL;

    let columns = [
        if fight.begun().is_some() { Column::Figure("Init.", 0.36) } else { Column::Text("", 0.0) },
        Column::Text("Fighter", if has_room { 2.0 } else { 1.12 }),
        Column::Figure("Hit points", 0.72),
        Column::Wide("State"),
        Column::Text("Orders", if has_room { 1.6 } else { 0.62 }),
    ];
    let columns = &columns[..columns.len() - usize::from(!fight.is_under_way())];
    let mut aimed = None;
    ui.table(
        "order",
        columns,
        &order,
        most_height - size::CONTROL,
        |ui, (each, turn), column| match column {
            0 => turn.iter().for_each(|turn| initiative(ui, scene, turn)),
            1 => {
                ui.spacing_mut().item_spacing.x = space::SMALL;
                if fight.is_under_way() && mark(ui, *each, next == Some(each.id), target == each.id) {
                    aimed = Some(each.id);
                }
                name(ui, scene, *each, if has_room { 22 } else { 10 });
            }
            2 => scene.explained(ui, each.hit_points(), |left| {
                format!("{} / {}", grouped(left), each.max_hit_points().value)
            }),
            3 => state(ui, scene, *each),
            _ if each.can_act() => orders(ui, scene, *each),
            _ => {}
        },
    );
    if let Some((round, ..)) = fight.rounds.last().filter(|_| fight.is_under_way())
        && ui.compact("Type the initiative rolls").clicked()
    {
        scene.amend(*round);
    }
    aimed
}

/// Who is next and who is aimed at; returns whether it was pressed.
fn mark(ui: &mut Ui, creature: CreatureAt<'_>, is_next: bool, is_the_target: bool) -> bool {
    let (icon, tone, hint) = match (is_the_target, is_next) {
        (true, _) => (Icon::Crosshair, Tone::Wound, "The target"),
        (_, true) => (Icon::Swords, Tone::Accent, "Next to strike"),
        _ => (Icon::Circle, Tone::Muted, "Make it the target"),
    };
    let mark = ui.icon(icon, tone).interact(egui::Sense::CLICK);
    mark.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Aim at {}", creature.name()))
    });
    mark.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(hint).clicked()
}

fn initiative(ui: &mut Ui, scene: &Scene<'_>, turn: &Explained<Turn>) {
    scene.explained(ui, turn.clone(), |turn| match turn.precedence {
        Precedence::First => "First".to_owned(),
        Precedence::Rolled => grouped(turn.total()),
        Precedence::Last => "Last".to_owned(),
    });
}

fn name(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, most_letters: usize) {
    let armour = format!(
        "{}: {}, dodge {}",
        creature.name(),
        creature.armour_class(),
        signed(creature.defence(false).value)
    );
    if ui
        .name_link(shortened(creature.name(), most_letters))
        .accessible_name(creature.name())
        .on_hover_text(armour)
        .clicked()
    {
        scene.reveal(creature.id);
    }
}

fn state(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let condition = (!creature.can_act()).then(|| creature.condition().to_string());
    let penalty = Some(creature.penalty().value)
        .filter(|&penalty| penalty != 0)
        .map(|penalty| format!("Penalty {}", signed(penalty)));
    let holds = creature.statuses().filter(|hold| hold.status != Status::Penalty);
    let holds = holds.map(|hold| hold.describe(creature.at, scene.history));
    let coming = creature.statuses_to_come().into_iter().map(|hold| format!("{} next", hold.status));
    let troubles = holds.chain(coming).chain(penalty).filter(|_| creature.is_alive());
    let text = condition.into_iter().chain(troubles).unique();
    // A line breaks between troubles, not within one.
    let text = text.map(|trouble| trouble.replace(' ', "\u{a0}")).join(" · ");
    let ink = ui.palette().ink(if creature.is_alive() { Tone::Wound } else { Tone::Muted });
    // Two small lines fit a row, and hovering shows the rest.
    let mut lines = egui::text::LayoutJob::simple(text, font::SMALL, ink, ui.available_width());
    lines.wrap.max_rows = 2;
    lines.sections.iter_mut().for_each(|section| section.format.line_height = Some(font::SMALL.size + 1.0));
    ui.label(ui.painter().layout_job(lines));
}

fn orders(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let (orders, preparation) = (creature.orders(), creature.preparation());
    let is_ready = preparation.as_ref().is_some_and(|spell| spell.rounds >= spell.needs);
    if (is_ready || orders.action == Action::CastSpell) && ui.act_on("Cast", creature.name()) {
        scene.compose(Casting {
            who: creature.id,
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
    if ui.name_link(text).accessible_name(format!("Orders: {}", creature.name())).clicked() {
        scene.compose(orders);
    }
}
