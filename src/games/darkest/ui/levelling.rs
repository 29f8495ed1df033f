//! One level's choices and rolls, for a level-up and for the builder alike.

use itertools::Itertools;

use crate::campaign::facts::{LevelUp, Purchase};
use crate::dice::{Roll, Roller};
use crate::games::darkest::glossary;
use crate::games::darkest::rules::characters::{
    Build, Choices, LevelReport, SKILLS, Skill, SkillKind, generation,
};
use crate::games::darkest::rules::equipment::Outfit;
use crate::games::darkest::rules::spells::SPELLS;
use crate::rules::Rules;
use crate::rules::abilities::Ability;
use crate::ui::prelude::*;

pub(crate) fn choices(form: &mut Form<'_>, chosen: &mut LevelUp, level: i64, before: &Build, rules: &Rules) {
    let mut after = before.clone();
    let report = after.gain(level, Choices { path_roll: None, hit_dice: &[], ..chosen.choices() }, rules);
    if report.raises_due > 0 || !chosen.raise.is_empty() {
        form.field("raise", "Two abilities rise by one", |form| {
            form.wrapped(|ui| ui.toggles(Ability::ALL, &mut chosen.raise))
        });
    }
    form.wrapped(|ui| {
        if ui
            .secondary("Suggest a sound level")
            .on_hover_text("Spends the points as suits the class, and rolls the dice")
            .clicked()
        {
            let suggested = LevelUp::starting(
                chosen.who,
                level,
                generation::suggested_level(before, level, &mut Roller::fresh(), rules),
            );
            *chosen = LevelUp { starting_level: chosen.starting_level, ..suggested };
        }
        let offers = || {
            let priced = |offer: Purchase| {
                let text = format!("{} · {}", offer.skill, cost(&after, &offer.skill));
                (offer, text)
            };
            on_offer(&after, &chosen.skills, report.points_left(), rules).into_iter().map(priced).collect()
        };
        let bought = ui.picker("Buy a skill", "Buy a skill", offers);
        chosen.skills.extend(bought);
    });

    let sides = rules.race(&before.race).hit_die;
    // The dice stand above the long table, where they stay in sight.
    form.columns(2, |form, column| {
        if column == 0 && report.hit_dice_due > 0 {
            let label = format!("Hit dice, {}d{sides}", report.hit_dice_due);
            form.rolls(
                "hit_dice",
                &label,
                "Left empty, they count at their average",
                &mut chosen.hit_dice,
                |dice| (0..report.hit_dice_due).map(|_| dice.die(sides)).collect(),
            );
        }
        if let Some((study, needed)) = report.path_roll_due.filter(|_| column == 1) {
            form.roll(
                "path_roll",
                &format!("A d20 of {needed} or more learns {study}"),
                "Not rolled",
                &mut chosen.path_roll,
                |dice| dice.die(20),
            );
        }
    });
    form.field("skills", "Skills", |form| table(form, &mut chosen.skills, [before, &after], &report, rules));
}

fn cost(build: &Build, skill: &str) -> String {
    Skill::named(skill)
        .ok()
        .and_then(|skill| build.price(skill.row))
        .map_or_else(|| "no price".to_owned(), |price| price.cost_in_words())
}

/// What is bought comes first, and then all that could be.
fn table(
    form: &mut Form<'_>,
    bought: &mut Vec<Purchase>,
    [before, after]: [&Build; 2],
    report: &LevelReport,
    rules: &Rules,
) {
    const ROWS_IN_SIGHT: f32 = 11.0;
    let history = form.history();
    let offers = on_offer(after, bought, report.points_left(), rules).into_iter().map(|offer| (offer, false));
    let rows = bought.iter().cloned().map(|purchase| (purchase, true)).chain(offers).collect_vec();
    let columns = [
        Column::Wide("Skill"),
        Column::Text("Points for ranks", 2.0),
        Column::Figure("Has", 0.4),
        Column::Figure("Buys", 1.1),
        Column::Figure("Bonus", 1.0),
    ];
    let mut changed = None;
    form.ui.table(
        "skills",
        &columns,
        &rows,
        size::CONTROL * ROWS_IN_SIGHT,
        |ui, (purchase, is_bought), column| {
            let Ok(skill) = Skill::named(&purchase.skill) else { return };
            let name = skill.to_string();
            match column {
                0 => {
                    _ = if *is_bought { ui.bold(&name) } else { ui.label(&name) }
                        .on_hover_ui(|ui| about(ui, &skill, after, history))
                }
                1 => _ = ui.muted(cost(after, &name)),
                2 => _ = ui.muted(before.ranks(&name).to_string()),
                3 if *is_bought => {
                    let mut ranks = purchase.ranks;
                    ui.stepper(
                        &mut ranks,
                        [format!("One rank fewer in {name}"), format!("One more rank in {name}")],
                    );
                    if ranks != purchase.ranks {
                        changed = Some(Purchase { ranks, ..purchase.clone() });
                    }
                }
                3 if ui.act_on("Buy", &name) => changed = Some(purchase.clone()),
                4 if skill.is_rolled() => {
                    let [was, is] = [before, after]
                        .map(|build| signed(build.skill_total(&skill, &Outfit::default(), rules).value));
                    ui.label(if was == is { is } else { format!("{was} → {is}") });
                }
                _ => {}
            }
        },
    );
    if let Some(purchase) = changed {
        match bought.iter_mut().find(|old| old.skill == purchase.skill) {
            Some(old) => *old = purchase,
            None => bought.push(purchase),
        }
        bought.retain(|purchase| purchase.ranks > 0);
    }
    for (place, purchase) in (1..).zip(bought) {
        subject(form, purchase, place);
    }
}

/// What a skill is for, or the spells of a path.
fn about(ui: &mut Ui, skill: &Skill, build: &Build, history: &History) {
    let mut studies = build.studies.iter().copied().chain(build.open_studies());
    let Some(study) = studies.find(|study| study.skill() == skill.to_string()) else {
        ui.label(glossary::of_skill(skill.row));
        return;
    };
    for spell in study.spells() {
        ui.bold(format!("{} {}", spell.level, spell.name));
        ui.caption(spell.line(history.campaign()));
    }
}

/// Which animal or language a skill is for.
fn subject(form: &mut Form<'_>, purchase: &mut Purchase, place: usize) {
    let Some(skill) = Skill::named(&purchase.skill).ok().filter(|skill| skill.row.kind != SkillKind::Path)
    else {
        return;
    };
    let Some(subject) = &skill.row.subject else { return };
    let read =
        |text: &str| Skill::named(&format!("{}: {text}", skill.row.name)).map(|skill| skill.to_string());
    let write = |skill: &String| skill.split_once(": ").unwrap_or_default().1.to_owned();
    let label = format!("{}: which {subject}", skill.row.name);
    form.scoped(place, |form| form.parsed("", &label, subject, &mut purchase.skill, write, read));
}

fn on_offer(build: &Build, bought: &[Purchase], points_left: i64, rules: &Rules) -> Vec<Purchase> {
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
            rules.darkest().characters.path_ranks - build.ranks(&name)
        } else {
            1
        };
        let ranks = price.map_or(1, |price| price.affordable(wanted, points_left).max(1));
        Some(Purchase { skill: name, ranks })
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
    if let unspent @ 1.. = report.points_left() {
        ui.toned(Tone::Accent, format!("{} unspent", count(unspent, "point")));
    }
}
