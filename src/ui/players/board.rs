//! The layout of the players' window. Every size follows from the window's own, so that it reads
//! across a room on a television, and the same drawing serves as the game master's miniature.

use egui::{Align, Color32, FontFamily, FontId, Label, Layout, Rect, RichText, UiBuilder, Vec2, pos2, vec2};
use itertools::Itertools;

use super::page;
use super::slide::{Slide, Stage, Textures};
use crate::campaign::history::Fight;
use crate::ui::prelude::*;
use crate::ui::screens::creature::tone_of_health;
use crate::ui::theme::font;

/// How many lines of ordinary text would fill the window's height.
const LINES: f32 = 30.0;
/// The share of the width that the party or the turn order takes.
const ASIDE: f32 = 0.3;

/// One creature's line.
struct Row {
    name: String,
    state: String,
    /// How much of its hit points it has left, if the players know that.
    health: Option<f32>,
    is_acting: bool,
    is_out: bool,
}

pub(super) fn serif(size: f32) -> FontId {
    FontId::new(size.round().max(1.0), FontFamily::Name(font::SERIF.into()))
}

pub(super) fn plain(size: f32) -> FontId {
    FontId::proportional(size.round().max(1.0))
}

/// One line of text in a rectangle, cut short if it is too long.
fn write(ui: &mut Ui, room: Rect, align: Align, text: &str, font: FontId, ink: Color32) -> Rect {
    let layout = if align == Align::Max { Layout::right_to_left } else { Layout::left_to_right };
    let mut line = ui.new_child(UiBuilder::new().max_rect(room).layout(layout(Align::Center)));
    line.add(Label::new(RichText::new(text).font(font).color(ink)).truncate().show_tooltip_when_elided(false))
        .rect
}

pub(super) fn show(ui: &mut Ui, whole: Rect, slide: &Slide, textures: &Textures) {
    let (history, at) = (&slide.known.history, slide.known.at);
    let unit = (whole.height() / LINES).min(whole.width() / (1.5 * LINES));
    let inside = whole.shrink(unit);
    ui.shrink_clip_rect(whole);
    if let (Stage::Picture, Some(texture)) = (&slide.stage, &textures.picture) {
        return picture(ui, inside, texture, 0.0);
    }
    let (top, below) = inside.split_top_bottom_at_y(inside.top() + 5.0 * unit);
    date(ui, top, unit, history);
    let (stage, aside) = below.split_left_right_at_fraction(1.0 - ASIDE);
    let stage = stage.with_max_x(stage.right() - unit);
    let aside = match (&slide.stage, &textures.picture) {
        (Stage::Page { title, text }, texture) => {
            let mut room = stage;
            if let Some(texture) = texture {
                let (words, beside) =
                    stage.split_left_right_at_fraction(if text.trim().is_empty() { 0.0 } else { 0.55 });
                picture(ui, beside.with_min_y(beside.top() + 3.0 * unit), texture, 0.3 * unit);
                room = words.with_max_x(words.right() - unit);
            }
            let (heading, _) = stage.split_top_bottom_at_y(stage.top() + 2.6 * unit);
            write(ui, heading, Align::Min, title, serif(1.8 * unit), ui.palette().accent);
            page::show(ui, room.with_min_y(heading.bottom() + 0.4 * unit), text, unit);
            aside
        }
        (_, Some(map)) => {
            picture(ui, stage, map, 0.3 * unit);
            aside
        }
        (_, None) => below.shrink2(vec2(below.width() / 5.0, 0.0)),
    };
    match history.fights_under_way(at).next() {
        Some(fight) => rows(ui, aside, unit, &format!("Round {}", fight.rounds.len()), &turn_order(&fight)),
        None => {
            rows(ui, aside, unit, &history.campaign().party().name, &history.party(at).map(row).collect_vec())
        }
    }
}

fn date(ui: &mut Ui, room: Rect, unit: f32, history: &History) {
    let (calendar, now, palette) = (history.calendar(), history.now(), ui.palette());
    let (first, second) = room.split_top_bottom_at_y(room.top() + 2.9 * unit);
    let clock = write(ui, first, Align::Max, &now.to_the_minute().clock(), serif(2.2 * unit), palette.accent);
    write(
        ui,
        first.with_max_x(clock.left() - unit),
        Align::Min,
        &calendar.long_date(now.day()),
        serif(2.2 * unit),
        palette.text,
    );
    let moons = calendar.moons(now.day()).map(|(moon, phase)| format!("{moon} {phase}"));
    let mut days = history.party(now).filter_map(|member| member.trip()).flat_map(|trip| &trip.days);
    let weather = days.find(|day| day.day == now.day()).map(|day| day.weather.to_string());
    let names = [calendar.weekday_name(now.day()), calendar.season(now.day())].into_iter().flatten();
    let sky = names.map(str::to_owned).chain(moons).chain(weather).join(" · ");
    write(ui, second.with_max_y(second.top() + 1.4 * unit), Align::Min, &sky, plain(unit), palette.muted);
}

/// As large as fits.
fn picture(ui: &mut Ui, room: Rect, texture: &egui::TextureHandle, rounding: f32) {
    let size = texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem();
    egui::Image::new(texture)
        .corner_radius(rounding)
        .paint_at(ui, Rect::from_center_size(room.center(), size));
}

/// The party's own have figures; anyone else only looks hurt.
fn row(creature: CreatureAt<'_>) -> Row {
    let (left, most) = (creature.hit_points().value, creature.max_hit_points().value);
    let (is_ours, looks) = (creature.is_in_the_party(), creature.looks());
    Row {
        name: capitalised(creature.name()),
        state: if is_ours && creature.can_act() {
            format!("{} / {most}", grouped(left))
        } else {
            looks.to_owned()
        },
        health: is_ours.then(|| left as f32 / most.max(1) as f32),
        is_acting: false,
        is_out: !creature.can_act(),
    }
}

/// Foes of a kind that look alike share a line, and those that are down have none.
fn turn_order(fight: &Fight<'_>) -> Vec<Row> {
    let acting = fight.whose_turn();
    let mut order = fight.order().into_iter().map(|(fighter, _)| fighter).collect_vec();
    order.retain(|fighter| fighter.can_act() || !fighter.is_an_extra());
    let are_alike = |a: &CreatureAt<'_>, b: &CreatureAt<'_>| {
        a.is_an_extra() && a.fact.kind_in_a_fight() == b.fact.kind_in_a_fight() && a.looks() == b.looks()
    };
    let line = |alike: &[CreatureAt<'_>]| {
        let mut line =
            Row { is_acting: alike.iter().any(|fighter| acting == Some(fighter.id)), ..row(alike[0]) };
        if let Some(kind) = alike[0].fact.kind_in_a_fight().filter(|_| alike.len() > 1) {
            line.name = format!("{} ×{}", capitalised(kind), alike.len());
        }
        line
    };
    order.chunk_by(are_alike).map(line).collect()
}

/// Rows shrink so that all fit, down to half their size; the rest are then counted.
fn rows(ui: &mut Ui, room: Rect, unit: f32, heading: &str, rows: &[Row]) {
    let palette = ui.palette();
    let (top, room) = room.split_top_bottom_at_y(room.top() + 1.8 * unit);
    write(ui, top, Align::Min, heading, serif(1.2 * unit), palette.accent);
    let pitch = (room.height() / rows.len().max(1) as f32).clamp(1.3 * unit, 3.0 * unit);
    let fit = (room.height() / pitch + 0.01) as usize;
    let shown = if rows.len() > fit { fit.saturating_sub(1) } else { rows.len() };
    // Whoever is acting stays in sight.
    let first =
        rows.iter().position(|row| row.is_acting).map_or(0, |acting| (acting + 1).saturating_sub(shown));
    let line = |index: usize| {
        Rect::from_min_size(
            pos2(room.left(), room.top() + index as f32 * pitch),
            vec2(room.width(), 0.88 * pitch),
        )
    };
    let letters = (0.58 * pitch).min(1.15 * unit);
    for (index, row) in rows.iter().skip(first).take(shown).enumerate() {
        let (card, inside) = (line(index), line(index).shrink2(Vec2::X * 0.6 * unit));
        ui.painter().rect_filled(
            card,
            0.3 * unit,
            if row.is_acting { palette.fill(Tone::Accent) } else { palette.card },
        );
        if let Some(health) = row.health {
            let track =
                inside.with_min_y(card.bottom() - 0.14 * pitch).with_max_y(card.bottom() - 0.07 * pitch);
            let tone = tone_of_health(health);
            ui.painter().rect_filled(track, unit, palette.line);
            ui.painter().rect_filled(
                track.split_left_right_at_fraction(health.clamp(0.0, 1.0)).0,
                unit,
                palette.ink(tone),
            );
        }
        let ink = if row.is_out { palette.muted } else { palette.text };
        let state = write(ui, inside, Align::Max, &row.state, plain(0.85 * letters), ink);
        let name = format!("{}{}", if row.is_acting { "▶ " } else { "" }, row.name);
        write(ui, inside.with_max_x(state.left() - 0.3 * unit), Align::Min, &name, plain(letters), ink);
    }
    if shown < rows.len() {
        write(
            ui,
            line(shown),
            Align::Min,
            &format!("and {} more", rows.len() - shown),
            plain(letters),
            palette.muted,
        );
    }
}
