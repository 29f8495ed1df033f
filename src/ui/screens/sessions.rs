//! The log of sessions, and how far each player character is from a level.

use super::creature;
use crate::calendar::Moment;
use crate::campaign::Id;
use crate::campaign::facts::Session;
use crate::ui::action::Action;
use crate::ui::prelude::*;

type Logged<'a> = (Id<Session>, Moment, &'a Session);

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let sessions: Vec<Logged<'_>> = scene.campaign().all().rev().collect();
    let chosen =
        sessions.iter().find(|(id, ..)| Some(id.entry()) == scene.chosen.session).or(sessions.first());
    let Some(&chosen) = chosen else {
        if ui.empty_state(
            "No session yet",
            "Log an evening’s notes and experience, and see who has a level waiting.",
            Some(Action::LogSession.label()),
        ) {
            scene.act(Action::LogSession);
        }
        return;
    };
    let list = |ui: &mut Ui| {
        scene.bind(ui.primary(Action::LogSession.label()), Action::LogSession);
        let row = |logged: &Logged<'_>| ListRow {
            title: logged.2.title.clone(),
            detail: dates(scene, *logged),
            badge: None,
            is_chosen: logged.0 == chosen.0,
        };
        ui.chooser("sessions", &sessions, row).into_iter().for_each(|(id, ..)| scene.choose(*id));
    };
    ui.split(size::LIST, list, |ui| {
        ui.scrolling("session", |ui| {
            ui.card(|ui| session(ui, scene, chosen));
            ui.add_space(space::ITEM);
            ui.section("Towards the next level");
            let party: Vec<_> = scene.history.party(scene.at).collect();
            ui.card_grid(party.len(), size::CARD, |ui, index| {
                scene.title_link(ui, party[index].id);
                creature::experience(ui, scene, party[index], &format!("Level {}", party[index].level()));
                creature::level(ui, scene, party[index]);
            });
        });
    });
}

fn dates(scene: &Scene<'_>, (_, at, session): Logged<'_>) -> String {
    let played =
        session.played.map(|played| format!(" · played {}", played.format("%-d %b %Y"))).unwrap_or_default();
    scene.date(at.day()) + &played
}

fn session(ui: &mut Ui, scene: &Scene<'_>, logged @ (id, _, session): Logged<'_>) {
    ui.toolbar(|ui| _ = ui.headline(&session.title), |ui| scene.amend_button(ui, id, &session.title));
    ui.muted(dates(scene, logged));
    ui.horizontal_wrapped(|ui| {
        for (&who, &points) in &session.xp {
            ui.chip(Tone::Experience, format!("{} {}", scene.campaign().name(who), signed(points)));
        }
    });
    if !session.notes.is_empty() {
        ui.rule();
        ui.add(egui::Label::new(&session.notes).selectable(true));
    }
}
