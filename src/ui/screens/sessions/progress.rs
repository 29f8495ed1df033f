//! The party's progress from level to level.

use super::Logged;
use crate::ui::prelude::*;
use crate::ui::screens::creature;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, latest_first: &[Logged<'_>]) {
    let party: Vec<_> = scene.history.party(scene.at).collect();
    let lines: Vec<(_, Vec<_>)> = party
        .iter()
        .map(|member| {
            let totals = member.xp_after(latest_first.iter().rev().map(|(id, at, _)| (*at, id.entry())));
            (
                member.name().to_owned(),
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
        let member = party[index];
        scene.title_link(ui, member.id);
        creature::experience(ui, scene, member, &format!("Level {}", member.level()));
        if let Some(sessions) = member.sessions_to_level() {
            ui.fact_row("The next level in", |ui| {
                scene.explained(ui, sessions, |sessions| count(sessions, "session"))
            });
        }
        creature::level(ui, scene, member);
    });
}
