//! What stands around every screen: the sidebar, the date and the advance buttons.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, vec2};

use super::action::{Action, Stride};
use super::notice::Notice;
use super::prelude::*;
use super::screens::Screen;
use super::theme::font;
use crate::daybook::{Direction, Trouble};
use crate::ui::players::PlayersAction;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let palette = ui.palette();
    let side = Frame::new().fill(palette.panel).inner_margin(vec2(space::ITEM, space::CARD));
    Panel::left("sidebar")
        .resizable(false)
        .exact_size(size::SIDEBAR)
        .frame(side)
        .show(ui, |ui| sidebar(ui, scene));
    let top = Frame::new().fill(palette.ground).inner_margin(vec2(space::PAGE, space::CARD));
    Panel::top("clock")
        .frame(top)
        .show(ui, |ui| ui.toolbar(|ui| date(ui, scene), |ui| clock_buttons(ui, scene)));
    let trouble = scene.desk().daybook.trouble();
    if let Some(trouble) = trouble {
        let banner =
            Frame::new().fill(palette.wash(Tone::Wound)).inner_margin(vec2(space::PAGE, space::SMALL));
        Panel::top("trouble").frame(banner).show(ui, |ui| file_trouble(ui, scene, trouble));
    }
    if scene.at != scene.history.now() {
        let banner =
            Frame::new().fill(palette.wash(Tone::Accent)).inner_margin(vec2(space::PAGE, space::SMALL));
        Panel::top("another day").frame(banner).show(ui, |ui| another_day(ui, scene));
    }
}

fn sidebar(ui: &mut Ui, scene: &Scene<'_>) {
    let inset = Frame::new().inner_margin(Margin::from(vec2(space::ITEM + space::HAIR, 0.0)));
    inset.show(ui, |ui| ui.title(&scene.campaign().header().name));
    ui.add_space(-space::ITEM);
    super::parties::switcher(ui, scene);
    ui.spacing_mut().item_spacing.y = space::HAIR;
    let current = scene.desk().screen;
    let find = Button::new(RichText::new("Find…").weak())
        .right_text(
            RichText::new(ui.ctx().format_shortcut(&Action::Find.shortcut())).font(font::SMALL).weak(),
        )
        .min_size(vec2(ui.available_width(), size::CONTROL));
    scene.bind(ui.add(find).accessible_name(Action::Find.label()), Action::Find);
    ui.add_space(space::SMALL);
    let count_all = || Screen::ALL.iter().map(|screen| screen.badge(scene)).collect();
    let badges = scene.desk().badges.get(scene.history, &scene.at, count_all).clone();
    for (&screen, badge) in Screen::ALL.iter().zip(badges) {
        scene.bind(navigation(ui, screen.label(), badge, screen == current), Action::Show(screen));
    }
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        let (status, path) = {
            let desk = scene.desk();
            let done = desk
                .notice
                .as_ref()
                .filter(|notice| matches!(notice, Notice::Done { .. }))
                .map(Notice::title);
            (
                match done {
                    _ if matches!(desk.daybook.trouble(), Some(Trouble::Unusable(_))) => {
                        "Not saving".to_owned()
                    }
                    _ if !desk.drafts.are_saved() => "Saving your words…".to_owned(),
                    Some(done) => format!("Saved · {done}"),
                    None => "Everything is saved".to_owned(),
                },
                desk.daybook.path().display().to_string(),
            )
        };
        inset.show(ui, |ui| {
            ui.add(Label::new(RichText::new(status).small().weak()).truncate()).on_hover_text(path)
        });
        ui.add_space(space::SMALL);
        scene.bind(navigation(ui, Action::Settings.label(), 0, false), Action::Settings);
        let row = vec2(ui.available_width(), space::WIDE);
        ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for action in [Action::Import, Action::Export] {
                let button = Button::new(RichText::new(action.label()).color(ui.palette().muted));
                scene.bind(ui.add(button.frame_when_inactive(false).min_size(vec2(0.0, row.y))), action);
            }
        });
        ui.add_space(space::SMALL);
        let table = scene.desk().dice.show(ui, scene.campaign().world());
        if let Some(table) = table {
            scene.roll_on(&table);
        }
    });
}

fn navigation(ui: &mut Ui, name: &str, badge: usize, is_current: bool) -> egui::Response {
    let palette = ui.palette();
    let text = RichText::new(name).color(if is_current { palette.text } else { palette.muted });
    let badge =
        RichText::new(if badge > 0 { badge.to_string() } else { String::new() }).font(font::SMALL).weak();
    let button = Button::new(text)
        .right_text(badge)
        .frame_when_inactive(is_current)
        .min_size(vec2(ui.available_width(), space::WIDE));
    let response = ui.add(button).accessible_name(name);
    if is_current {
        let edge = response.rect.shrink2(vec2(1.0, space::SMALL + space::HAIR));
        ui.painter().vline(edge.left(), edge.y_range(), palette.bold_line(Tone::Accent));
    }
    response
}

fn date(ui: &mut Ui, scene: &Scene<'_>) {
    let (calendar, now) = (scene.history.calendar(), scene.history.now());
    let headline = ui.headline(calendar.long_date(now.day())).interact(egui::Sense::CLICK);
    if headline
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text(Action::EditCalendar.label())
        .clicked()
    {
        scene.act(Action::EditCalendar);
    }
    let era = calendar.era(now.day()).map(|(era, year)| format!("{} {year}", era.name));
    let moons = calendar.moons(now.day()).map(|(moon, phase)| format!("{moon} {phase}"));
    let details = calendar
        .weekday_name(now.day())
        .map(str::to_owned)
        .into_iter()
        .chain([scene.history.clock()])
        .chain(era)
        .chain(moons);
    let details = details.collect::<Vec<_>>().join(" · ");
    ui.muted(details);
}

/// Laid out from the right.
fn clock_buttons(ui: &mut Ui, scene: &Scene<'_>) {
    scene.bind(ui.primary(Action::AdvanceUntil.label()), Action::AdvanceUntil);
    for stride in Stride::ALL.into_iter().rev() {
        let action = Action::Advance(stride);
        if ui.secondary(action.label()).on_hover_ui(|ui| stride_preview(ui, scene, stride)).clicked() {
            scene.act(action);
        }
    }
    ui.add_space(space::ITEM);
    for (action, direction, icon) in
        [(Action::Redo, Direction::Redo, Icon::Redo2), (Action::Undo, Direction::Undo, Icon::Undo2)]
    {
        let step = scene.desk().daybook.next_step(direction).map(str::to_owned);
        let button = ui.add_enabled_ui(step.is_some(), |ui| ui.icon_button(icon, action.label())).inner;
        scene.bind(button.on_hover_text(step.unwrap_or_default()), action);
    }
    ui.spacing_mut().item_spacing.x = space::HAIR;
    let (back, forward) = {
        let trail = &scene.desk().trail;
        (trail.leads_back(), trail.leads_forward())
    };
    for (action, icon, is_offered) in [
        (Action::Players(PlayersAction::Open), Icon::Tv, true),
        (Action::Jot, Icon::NotebookPen, true),
        (Action::Forward, Icon::ArrowRight, forward),
        (Action::Back, Icon::ArrowLeft, back),
    ] {
        if is_offered {
            scene.bind(ui.icon_button(icon, action.label()), action);
        }
    }
}

fn stride_preview(ui: &mut Ui, scene: &Scene<'_>, stride: Stride) {
    ui.set_width(size::NOTICE);
    let advance = scene.history.advance(scene.history.now() + stride.span(scene.history), false);
    let lead = if advance.wanted.is_some() { "Stops at" } else { "To" };
    let shortcut = ui.ctx().format_shortcut(&Action::Advance(stride).shortcut());
    ui.ends(|ui| _ = ui.bold(format!("{lead} {}", scene.moment(advance.to))), |ui| _ = ui.caption(shortcut));
    scene.event_list(ui, &advance.events);
    if advance.events.is_empty() {
        ui.muted("Nothing falls due.");
    }
}

fn file_trouble(ui: &mut Ui, scene: &Scene<'_>, trouble: Trouble) {
    let (what, why) = match trouble {
        Trouble::Unusable(refusal) => ("Nothing can be saved", refusal.to_string()),
        Trouble::ReadOnly => ("Nothing can be saved", "the file is read-only".to_owned()),
        Trouble::NotBackedUp(refusal) => ("No backup could be made", refusal.to_string()),
    };
    let which = |ui: &mut Ui| {
        ui.icon(Icon::TriangleAlert, Tone::Wound);
        ui.bold(what);
        ui.add(Label::new(capitalised(&why)).truncate());
    };
    ui.toolbar(which, |ui| scene.action_button(ui, Action::Backups));
}

fn another_day(ui: &mut Ui, scene: &Scene<'_>) {
    let which = |ui: &mut Ui| {
        ui.icon(Icon::Eye, Tone::Accent);
        ui.bold(format!(
            "Looking at {}",
            scene.history.calendar().short_moment(scene.at, scene.history.now())
        ));
        ui.toned(
            Tone::Accent,
            format!(
                "{}. New entries take this date.",
                capitalised(&scene.at.relative_to(scene.history.now()))
            ),
        );
    };
    ui.toolbar(which, |ui| scene.action_button(ui, Action::BackToNow));
}
