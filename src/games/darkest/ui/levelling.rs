//! One level's choices and rolls, for a level-up and for the builder alike.

use crate::campaign::facts::LevelUp;
use crate::dice::Roll;
use crate::rules::Rules;
use crate::rules::characters::{Ability, Build, Choices, LevelReport, Purchase, SKILLS, Skill, SkillKind};
use crate::rules::spells::SPELLS;
use crate::ui::prelude::*;

pub(crate) fn choices(form: &mut Form<'_>, chosen: &mut LevelUp, level: i64, before: &Build, rules: &Rules) {
    let mut after = before.clone();
    let report = after.gain(level, Choices { path_roll: None, hit_dice: &[], ..chosen.choices() }, rules);
    if report.raises_due > 0 || !chosen.raise.is_empty() {
        form.field("raise", "Two abilities rise by one", |form| {
            form.wrapped(|ui| ui.toggles(Ability::ALL, &mut chosen.raise))
        });
    }
    form.field("skills", "Skills", |form| {
        let mut costs = report.costs.iter();
        let mut place = 0;
        chosen.skills.retain_mut(|each| {
            place += 1;
            purchase(form, each, place, costs.next().copied().unwrap_or_default(), before)
        });
        if let Some(bought) = form.ui.picker("Buy a skill", "Buy a skill", || {
            on_offer(&after, &chosen.skills, report.points_left(), rules)
        }) {
            chosen.skills.push(bought);
        }
    });
    let sides = rules.race(&before.race).hit_die;
    if report.hit_dice_due > 0 {
        let label = format!("Hit dice, {}d{sides}", report.hit_dice_due);
        form.rolls(
            "hit_dice",
            &label,
            "Left empty, they count at their average",
            &mut chosen.hit_dice,
            |dice| (0..report.hit_dice_due).map(|_| dice.die(sides)).collect(),
        );
    }
    if let Some((study, needed)) = report.path_roll_due {
        form.roll(
            "path_roll",
            &format!("A d20 of {needed} or more learns {study}"),
            "Not rolled",
            &mut chosen.path_roll,
            |dice| dice.die(20),
        );
    }
}

/// Returns whether any ranks are left in it.
fn purchase(
    form: &mut Form<'_>,
    purchase: &mut Purchase,
    place: usize,
    (price, cost): (&str, i64),
    before: &Build,
) -> bool {
    let Ok(skill) = Skill::named(&purchase.skill) else { return true };
    let (name, had) = (skill.to_string(), before.ranks(&skill.to_string()));
    let what = |form: &mut Form<'_>| match &skill.row.subject {
        Some(subject) if skill.row.kind != SkillKind::Path => {
            form.ui.label(&skill.row.name);
            let read = |text: &str| {
                Skill::named(&format!("{}: {text}", skill.row.name)).map(|skill| skill.to_string())
            };
            form.input(
                &format!("Which {subject}, line {place}"),
                subject,
                &mut purchase.skill,
                |skill| skill.split_once(": ").unwrap_or_default().1.to_owned(),
                read,
            );
        }
        _ => _ = form.ui.label(&name),
    };
    form.ends(what, |ui| {
        ui.add_sized([size::CELL * 0.7, size::LINE], egui::Label::new(count(cost, "point")));
        ui.stepper(
            &mut purchase.ranks,
            [format!("One rank fewer in {name}"), format!("One more rank in {name}")],
        );
        ui.caption(format!("has {had} · costs {price}"));
    });
    purchase.ranks > 0
}

fn on_offer(build: &Build, bought: &[Purchase], points_left: i64, rules: &Rules) -> Vec<(Purchase, String)> {
    let mut names: Vec<_> = SKILLS
        .iter()
        .filter(|row| row.subject.is_none() && row.kind != SkillKind::Penetration)
        .map(|row| row.name.clone())
        .collect();
    names.extend(
        build.bought.keys().filter(|name| name.contains(':') && !name.starts_with("Spell Path")).cloned(),
    );
    names.extend(["Ride: Horse", "Ride: Other", "Language: Other"].map(str::to_owned));
    names.extend(
        SPELLS
            .iter()
            .filter(|spell| spell.weapon_like == "skilled" && build.knows(spell))
            .map(|spell| format!("Aimed Spell: {}", spell.family())),
    );
    names.sort();
    names.dedup();
    names.extend(build.open_studies().iter().map(|study| study.skill()));
    let offer = |name: String| {
        let skill =
            Skill::named(&name).ok().filter(|_| !bought.iter().any(|purchase| purchase.skill == name))?;
        let price = build.price(skill.row);
        // Research is bought by the score, so it starts with as much as can be afforded.
        let wanted = if skill.row.kind == SkillKind::Path {
            rules.characters.path_ranks - build.ranks(&name)
        } else {
            1
        };
        let ranks = price.map_or(1, |price| price.affordable(wanted, points_left).max(1));
        let text = format!("{name} · {}", price.map_or("no price", |price| &price.cost));
        Some((Purchase { skill: name, ranks }, text))
    };
    names.into_iter().filter_map(offer).collect()
}

pub(crate) fn points(ui: &mut Ui, history: &History, report: &LevelReport) {
    ui.rule();
    let left = |ui: &mut Ui| {
        working::figure(ui, history, report.points.value.to_string(), || report.points.working.clone());
        ui.toned(
            if report.points_left() < 0 { Tone::Wound } else { Tone::Plain },
            format!("{} left of", grouped(report.points_left())),
        );
    };
    ui.fact_row("Skill points, which cannot be saved", left);
}
