//! The log of sessions with their recaps, and the party's progress from level to level.

use itertools::Itertools;

use super::creature;
use crate::calendar::Moment;
use crate::campaign::Id;
use crate::campaign::facts::Session;
use crate::games::Offered;
use crate::ui::action::Action;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::keywords;

type Logged<'a> = (Id<Session>, Moment, &'a Session);

keywords! {
    Tab {
        Notes = "notes", "Notes";
        Recap = "recap", "Recap";
        Progress = "progress", "Progress";
    }
}

#[derive(Default)]
pub(super) struct Sessions {
    pub(super) tab: Tab,
    recap: Memo<Id<Session>, String>,
}

impl Sessions {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let sessions: Vec<Logged<'_>> = scene.campaign().all().rev().collect();
        let chosen =
            sessions.iter().find(|(id, ..)| Some(id.entry()) == scene.chosen.session).or(sessions.first());
        let Some(&chosen) = chosen else {
            let purpose = "Log an evening’s notes and experience, and see who has a level waiting.";
            ui.empty_state("No session yet", purpose, |ui| scene.first_steps(ui, &[Action::LogSession]));
            return unlogged_awards(ui, scene);
        };
        let list = |ui: &mut Ui| {
            scene.bind(ui.primary(Action::LogSession.label()), Action::LogSession);
            let row = |&(id, at, session): &Logged<'_>| ListRow {
                title: session.title.clone(),
                detail: scene.date(at.day()) + &played(session),
                badge: None,
                is_chosen: id == chosen.0,
            };
            ui.searchable_chooser("sessions", &sessions, |&(.., session)| &session.title, row)
                .into_iter()
                .for_each(|(id, ..)| scene.choose(*id));
        };
        ui.split(size::LIST, list, |ui| {
            ui.tabs(&mut self.tab);
            ui.scrolling("session", |ui| match self.tab {
                Tab::Notes => {
                    unlogged_awards(ui, scene);
                    ui.card(|ui| notes(ui, scene, chosen));
                }
                Tab::Recap => ui.card(|ui| self.recap(ui, scene, chosen.0)),
                Tab::Progress => progress(ui, scene, &sessions),
            });
        });
    }

    fn recap(&mut self, ui: &mut Ui, scene: &Scene<'_>, id: Id<Session>) {
        let recap = self.recap.get(scene.history, &id, || scene.history.recap(id).unwrap_or_default());
        ui.toolbar(
            |ui| _ = ui.muted("To read out. It keeps the GM’s secrets."),
            |ui| {
                if ui.secondary("Print…").clicked() {
                    scene.choose(id);
                    scene.act(Action::Export);
                }
                if ui.secondary("Copy").clicked() {
                    ui.ctx().copy_text(recap.clone());
                }
            },
        );
        ui.markdown(recap);
    }
}

fn played(session: &Session) -> String {
    session.played.map(|played| format!(" · played {}", played.format("%-d %b %Y"))).unwrap_or_default()
}

fn notes(ui: &mut Ui, scene: &Scene<'_>, (id, _, session): Logged<'_>) {
    ui.toolbar(|ui| _ = ui.headline(&session.title), |ui| scene.amend_button(ui, id, &session.title));
    if let Some((since, until)) = scene.history.session_covers(id) {
        let days = [since, until].into_iter().map(|at| scene.date(at.day()));
        ui.muted(days.dedup().join(" to ") + &played(session));
    }
    ui.horizontal_wrapped(|ui| {
        for (each, points) in scene
            .history
            .everyone(scene.at)
            .filter_map(|each| Some((each, each.award(id.entry()).filter(|&points| points != 0)?)))
        {
            let chip =
                ui.chip(Tone::Experience, format!("{} {}", shortened(each.name(), 30), signed(points)));
            if chip.interact(egui::Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                scene.reveal(each.id);
            }
        }
    });
    awards(ui, scene, Some(id));
    for (heading, text) in [("Notes", &session.notes), ("For the GM only", &session.gm_notes)] {
        if !text.trim().is_empty() {
            ui.add_space(space::ITEM);
            ui.section(heading);
            ui.markdown(text);
        }
    }
}

fn unlogged_awards(ui: &mut Ui, scene: &Scene<'_>) {
    if let Some(award) = scene.game_actions(Offered::AsAnAward).next() {
        ui.card(|ui| {
            ui.toolbar(|ui| _ = ui.section("Since the last session"), |ui| scene.action_button(ui, award));
            awards(ui, scene, None);
        });
    }
}

fn awards(ui: &mut Ui, scene: &Scene<'_>, session: Option<Id<Session>>) {
    for entry in scene.history.awards_in(session) {
        let earners = entry.links().into_iter().filter_map(|who| scene.creature_at(Id::new(who)));
        let earned =
            earners.map(|each| format!("{} {}", each.name(), signed(each.award(entry.id).unwrap_or(0))));
        let name = scene.campaign().name(entry.id);
        ui.ends(|ui| _ = ui.label(name), |ui| scene.amend_button(ui, entry.id, name));
        ui.caption(itertools::join(earned, ", "));
    }
}

fn progress(ui: &mut Ui, scene: &Scene<'_>, latest_first: &[Logged<'_>]) {
    let party: Vec<_> = scene.history.party(scene.at).collect();
    let lines: Vec<(_, Vec<_>)> = party
        .iter()
        .map(|each| {
            let totals = each.xp_after(latest_first.iter().rev().map(|(id, at, _)| (*at, id.entry())));
            (
                each.name().to_owned(),
                totals.enumerate().map(|(session, xp)| [session as f64, xp as f64]).collect(),
            )
        })
        .collect();
    let rules = &scene.history.rules_at(scene.at).experience;
    let reached = || lines.iter().flat_map(|(_, points)| points).map(|[_, xp]| rules.level_for(*xp as i64));
    let levels = (reached().min().unwrap_or(1)..=(reached().max().unwrap_or(1) + 1).min(rules.top_level()))
        .map(|level| (format!("Level {level}"), rules.least_for(level) as f64));
    let x_label = &|session: f64| {
        if session.fract() == 0.0 && session >= 1.0 { format!("{session}") } else { String::new() }
    };
    ui.card(|ui| {
        ui.section("Experience by session");
        Chart {
            name: "Experience by session",
            height: size::CARD,
            levels: levels.collect(),
            lines,
            marker: None,
            x_label,
        }
        .show(ui);
    });
    ui.add_space(space::SMALL);
    ui.card_grid(party.len(), size::CARD, |ui, index| {
        let each = party[index];
        scene.title_link(ui, each.id);
        creature::experience(ui, scene, each, &format!("Level {}", each.level()));
        if let Some(sessions) = each.sessions_to_level() {
            ui.fact_row("The next level in", |ui| {
                scene.explained(ui, sessions, |sessions| count(sessions, "session"))
            });
        }
        creature::level(ui, scene, each);
    });
}
