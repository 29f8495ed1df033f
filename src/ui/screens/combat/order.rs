//! The turn order: a row for each fighter, or for several that are alike.

use egui::{Align2, Rect, Sense, Ui, vec2};
use itertools::Itertools;
use lucide_icons::Icon;

use crate::campaign::history::Side;
use crate::rules::Explained;
use crate::rules::healing::Status;
use crate::rules::turns::{Precedence, Turn};
use crate::ui::prelude::*;
use crate::ui::screens::combat::{CreatureId, Fight};
use crate::ui::theme::{Tone, font, size, space};
use crate::words::{grouped, signed};

/// Fewer than this keep a row each.
const FEWEST_FOLDED: usize = 3;
/// As many as fit in the column.
const MOST_FOLDED: usize = 6;

/// A fighter, its turn and its state in words.
type Place<'a> = (CreatureAt<'a>, Option<Explained<Turn>>, String);

struct Row<'a> {
    fighters: Vec<CreatureAt<'a>>,
    turn: Option<Explained<Turn>>,
    state: String,
}

/// Who is marked in the list.
pub(super) struct Marks<'a> {
    pub(super) acting: Option<CreatureId>,
    pub(super) target: Option<CreatureId>,
    pub(super) selected: &'a [CreatureId],
}

fn rows<'a>(scene: &Scene<'_>, fight: &Fight<'a>) -> Vec<Row<'a>> {
    let mut order = fight
        .order()
        .into_iter()
        .map(|(fighter, turn)| (fighter, turn, state(scene, fight, fighter)))
        .collect_vec();
    let are_of_a_kind = |(a, a_turn, _): &Place<'_>, (b, b_turn, _): &Place<'_>| {
        let place = |turn: &Option<Explained<Turn>>| turn.as_ref().map(|turn| turn.value);
        a.is_an_extra()
            && a.fact.kind_in_a_fight() == b.fact.kind_in_a_fight()
            && place(a_turn) == place(b_turn)
    };
    for kind in order.chunk_by_mut(are_of_a_kind) {
        kind.sort_by(|a, b| a.2.cmp(&b.2));
    }
    let alike = order.chunk_by(|a, b| are_of_a_kind(a, b) && a.2 == b.2);
    let folded =
        alike.flat_map(|alike| alike.chunks(if alike.len() < FEWEST_FOLDED { 1 } else { MOST_FOLDED }));
    let row = |alike: &[Place<'a>]| Row {
        fighters: alike.iter().map(|(fighter, ..)| *fighter).collect(),
        turn: alike[0].1.clone(),
        state: alike[0].2.clone(),
    };
    folded.map(row).collect()
}

/// Returns the fighters that were clicked.
pub(super) fn show(
    ui: &mut Ui,
    scene: &Scene<'_>,
    fight: &Fight<'_>,
    marks: &Marks<'_>,
    most_height: f32,
) -> Vec<CreatureId> {
    let has_room = ui.available_width() > size::DIALOG + size::CELL;
    let columns = [
        if fight.begun().is_some() { Column::Figure("Init.", 0.36) } else { Column::Text("", 0.0) },
        Column::Text("Fighter", if has_room { 2.1 } else { 1.75 }),
        Column::Text(
            if fight.moment() < scene.at { "Hit points then" } else { "Hit points" },
            if has_room { 2.1 } else { 1.4 },
        ),
        Column::Wide("State"),
    ];
    let mut clicked = Vec::new();
    ui.table("order", &columns, &rows(scene, fight), most_height, |ui, row, column| match column {
        0 => {
            if let Some(turn) = &row.turn {
                initiative(ui, scene, fight, turn)
            }
        }
        1 => {
            if name(ui, row, marks, if has_room { 20 } else { 15 }) {
                clicked = row.fighters.iter().map(|fighter| fighter.id).collect()
            }
        }
        2 => {
            ui.spacing_mut().item_spacing.x = space::HAIR;
            let width = (ui.available_width() + space::HAIR) / row.fighters.len() as f32 - space::HAIR;
            for &fighter in &row.fighters {
                if bar(ui, scene, fighter, marks, width, row.fighters.len() == 1) {
                    clicked = vec![fighter.id];
                }
            }
        }
        _ => state_text(ui, row),
    });
    clicked
}

fn tone_of(fighter: CreatureAt<'_>) -> Tone {
    if fighter.side() == Side::Party { Tone::Travel } else { Tone::Wound }
}

/// A click on it opens the round's rolls.
fn initiative(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>, turn: &Explained<Turn>) {
    let text = match turn.value.precedence {
        Precedence::First => "First".to_owned(),
        Precedence::Rolled => grouped(turn.value.total()),
        Precedence::Last => "Last".to_owned(),
    };
    let figure = working::figure(ui, scene.history, text, || turn.working.clone()).interact(Sense::CLICK);
    if let Some(&(round, ..)) = fight.rounds.last().filter(|_| figure.clicked()) {
        scene.amend(round);
    }
}

fn name(ui: &mut Ui, row: &Row<'_>, marks: &Marks<'_>, most_letters: usize) -> bool {
    let (first, has) = (row.fighters[0], |who| row.fighters.iter().any(|fighter| Some(fighter.id) == who));
    ui.spacing_mut().item_spacing.x = space::SMALL;
    let (icon, tone, hint) = match first.side() {
        _ if has(marks.acting) => (Icon::Play, Tone::Accent, "Its turn"),
        _ if has(marks.target) => (Icon::Crosshair, tone_of(first), "The target"),
        Side::Party => (Icon::Shield, tone_of(first), "With the party"),
        Side::Foes => (Icon::Swords, tone_of(first), "A foe"),
    };
    ui.icon(icon, tone).on_hover_text(hint);
    let (shown, whole) = match row.fighters.len() {
        1 => (shortened(first.name(), most_letters), first.name().to_owned()),
        number => {
            let kind = first.fact.kind_in_a_fight().unwrap_or_default();
            (format!("{} ×{number}", shortened(kind, most_letters - 3)), format!("{kind} ×{number}"))
        }
    };
    let is_selected = row.fighters.iter().all(|fighter| marks.selected.contains(&fighter.id));
    let button = egui::Button::selectable(is_selected, shown);
    ui.add(button)
        .accessible_name(format!("Select {whole}"))
        .on_hover_text("Ctrl+click selects several")
        .clicked()
}

/// Alone it gives the hit points, and among its like the fighter's number.
fn bar(
    ui: &mut Ui,
    scene: &Scene<'_>,
    fighter: CreatureAt<'_>,
    marks: &Marks<'_>,
    width: f32,
    is_alone: bool,
) -> bool {
    let (left, most) = (fighter.hit_points(), fighter.max_hit_points().value);
    let figures = format!("{} / {}", grouped(left.value), grouped(most));
    let (rect, response) = ui.allocate_exact_size(vec2(width, size::LINE - space::HAIR), Sense::CLICK);
    let (palette, filled) = (ui.palette(), (left.value as f32 / most.max(1) as f32).clamp(0.0, 1.0));
    ui.painter().rect_filled(
        Rect::from_min_size(rect.min, vec2(width * filled, rect.height())),
        space::HAIR,
        palette.ink(tone_of(fighter)).gamma_multiply(0.3),
    );
    let rim = if marks.selected.contains(&fighter.id) {
        palette.bold_line(Tone::Accent)
    } else {
        palette.hairline()
    };
    ui.painter().rect_stroke(rect, space::HAIR, rim, egui::StrokeKind::Inside);
    let number = fighter.name().rsplit(' ').next().unwrap_or_default();
    ui.painter_at(rect).text(
        rect.center(),
        Align2::CENTER_CENTER,
        if is_alone { &figures } else { number },
        font::SMALL,
        palette.text,
    );
    let name = format!("{}: {figures}", fighter.name());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    working::explain(&response, scene.history, &name, || left.working);
    response.clicked()
}

fn state(scene: &Scene<'_>, fight: &Fight<'_>, fighter: CreatureAt<'_>) -> String {
    if let Some(round) = fighter.fact.arrives.filter(|_| !fight.has_arrived(&fighter)) {
        return format!("Arrives in round {round}");
    }
    if !fighter.is_alive() && fighter.is_an_extra() {
        return fighter.condition().to_string();
    }
    let countdown = crate::ui::screens::creature::countdown(fighter)
        .into_iter()
        .take(1)
        .map(|(what, left)| format!("{what} in {left}"));
    let condition =
        (!fighter.can_act() && !fighter.has(Status::Asleep)).then(|| fighter.condition().to_string());
    let penalty = Some(fighter.penalty().value)
        .filter(|&penalty| penalty != 0)
        .map(|penalty| format!("Penalty {}", signed(penalty)));
    let statuses = fighter
        .statuses()
        .filter(|active| active.status != Status::Penalty)
        .map(|active| active.describe(fighter.at, scene.history));
    let coming = fighter.statuses_to_come().into_iter().map(|active| format!("{} next", active.status));
    let states = scene.game().states(fighter).into_iter().map(|(_, state)| state);
    let intent = scene.game().intent(fighter).filter(|_| fighter.can_act() && fight.is_under_way());
    let troubles =
        states.chain(statuses).chain(coming).chain(penalty).chain(intent).filter(|_| fighter.is_alive());
    countdown
        .chain(condition)
        .chain(troubles)
        .unique()
        .map(|trouble| trouble.replace(' ', "\u{a0}"))
        .join(" · ")
}

fn state_text(ui: &mut Ui, row: &Row<'_>) {
    let fighter = row.fighters[0];
    let is_grave = fighter.is_alive()
        && (!fighter.can_act() || fighter.statuses().any(|active| active.status.is_an_ailment()));
    let ink = ui.palette().ink(if is_grave { Tone::Wound } else { Tone::Muted });
    let mut lines = egui::text::LayoutJob::simple(row.state.clone(), font::SMALL, ink, ui.available_width());
    lines.wrap.max_rows = 2;
    for section in &mut lines.sections {
        section.format.line_height = Some(font::SMALL.size + 1.0);
    }
    ui.label(ui.painter().layout_job(lines));
}
