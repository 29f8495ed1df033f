use crate::calendar::Moment;
use crate::campaign::facts::{Check, Creature, Role};
use crate::dice::{Roll, Roller, percent};
use crate::games::darkest::rules::characters::{Build, CLASSES, DIFFICULTIES, class};
use crate::rules::abilities::{Ability, Scores};
use crate::ui::prelude::*;
use crate::words::{listed, same_name};

pub(super) fn creature(form: &mut Form<'_>, creature: &mut Creature) {
    let rules = form.history().rules_at(form.history().now());
    identity(form, ("A name is enough", "None"), creature);
    form.columns(3, |form, column| match column {
        0 => form.optional_number(
            "xp",
            "Starting experience",
            &grouped(rules.experience.least_for(creature.level.clamp(0, 1000))),
            &mut creature.xp,
        ),
        1 => form.optional_number("max_hp", "Hit points", "By the rules", &mut creature.max_hp),
        _ => form.number("speed", "Speed in feet", &mut creature.speed),
    });
    form.columns(Ability::ALL.len(), |form, column| {
        let ability = Ability::ALL[column];
        let mut score = creature.abilities.0.remove(&ability);
        form.optional_number("", ability.label(), &Scores::ORDINARY.to_string(), &mut score);
        creature.abilities.0.extend(score.map(|score| (ability, score)));
    });
    if creature.max_hp.is_none() && creature.role != Role::Animal && creature.level > 0 {
        let level = creature.level.min(rules.experience.top_level());
        let typical = crate::games::darkest::rules::characters::generation::typical_hit_points(
            Build::first(creature),
            level,
            rules,
        );
        if form.ui.compact(&format!("Take the {typical} hit points typical of level {level}")).clicked() {
            creature.max_hp = Some(typical);
        }
    }

    if let Some(changes) = racial_changes(form.history(), &creature.race) {
        form.ui.caption(format!("These scores are final: count the race’s {changes} yourself."));
    }
    form.columns(3, |form, column| match column {
        0 if creature.role == Role::Animal => {
            let breeds = || rules.animals().map(|animal| (animal, animal.name.clone())).collect();
            let shown = creature.breed.clone().unwrap_or_else(|| "Choose one".to_owned());
            if let Some(breed) = form.field("breed", "Breed", |form| form.ui.picker("Breed", &shown, breeds))
            {
                (creature.breed, creature.speed) =
                    (Some(breed.name.clone()), breed.speed_feet_per_round.unwrap_or(creature.speed));
            }
        }
        0 => form.optional_number(
            "pounds",
            "Weight in pounds",
            &rules.travel.person_weighs.to_string(),
            &mut creature.pounds,
        ),
        1 => form.field("", "On the road", |form| form.switch("Laden", &mut creature.laden)),
        _ => {}
    });
    crate::ui::forms::characters::notes(form, creature);
}

/// Name, role, race, class and level, with what stands in for a name and a class until they are given.
pub(crate) fn identity(form: &mut Form<'_>, (no_name, no_class): (&str, &str), creature: &mut Creature) {
    let rules = form.history().rules_at(form.history().now());
    form.pair(
        |form| form.text("name", "Name", no_name, &mut creature.name),
        |form| form.keyword("role", "Role", &mut creature.role),
    );
    form.choice(
        "race",
        "Race",
        &mut creature.race,
        rules.darkest().races.keys().map(|race| (race.clone(), capitalised(race))),
    );
    let chooses_sphere = creature
        .class
        .as_deref()
        .and_then(|name| class(name).ok())
        .is_some_and(|class| class.spheres().is_empty());
    form.columns(3, |form, column| match column {
        0 => which_class(form, no_class, &mut creature.class),
        1 => form.number("level", "Starting level", &mut creature.level),
        _ if chooses_sphere => {
            form.optional_keyword("sphere", "Sphere of magic", "By best ability", &mut creature.sphere)
        }
        _ => {}
    });
    if let Some(class) = creature.class.as_deref().and_then(|name| class(name).ok()) {
        form.ui.caption(crate::games::darkest::glossary::of_class(class));
    }
}

pub(crate) fn which_class(form: &mut Form<'_>, none: &str, class: &mut Option<String>) {
    form.pick_or_none("class", ("Class", none), class, String::clone, || {
        CLASSES.iter().map(|class| class.name.clone())
    });
}

/// "+2 Strength and −2 Intelligence"
pub(crate) fn racial_changes(history: &History, race: &str) -> Option<String> {
    let changes = &history.rules_at(history.now()).race(race).abilities;
    (!changes.is_empty()).then(|| {
        listed(changes.iter().map(|(ability, &change)| format!("{} {ability}", signed(change.into()))))
    })
}

pub(super) fn check(form: &mut Form<'_>, check: &mut Check, at: Moment) {
    let history = form.history();
    let Some(creature) = history.creature_at(check.who, at) else { return };
    if let Some(bonus) = creature.check_bonus(check) {
        form.ui.ends(
            |ui| _ = ui.bold(format!("{}: {}", creature.name(), check.skill)),
            |ui| _ = working::figure(ui, history, signed(bonus.value), || bonus.working),
        );
    }
    let chance = |dc| creature.chance_of(&Check { dc, ..check.clone() }).map(percent).unwrap_or_default();
    let difficulties = DIFFICULTIES.map(|(name, dc)| (dc, format!("{name} {dc} · {}", chance(dc))));
    let odds = format!("The chance of success is {}.", chance(check.dc));
    form.choice("", "Difficulty", &mut check.dc, difficulties);
    form.columns(3, |form, column| match column {
        0 => form.roll("roll", "1E20", "The app rolls", &mut check.roll, Roll::open_ended),
        1 => form.number("dc", "DC", &mut check.dc),
        _ => form.number("modifier", "Circumstances", &mut check.modifier),
    });
    form.wrapped(|ui| {
        for (label, roll, hint) in [
            ("Take 10", 10, "With no hurry or danger"),
            ("Take 20", 20, "With twenty times as long, and no harm in failing"),
        ] {
            if ui.option(check.roll == Some(roll), label).on_hover_text(hint).clicked() {
                check.roll = Some(roll);
            }
        }
        if Ability::from_word(&check.skill) == Ok(Ability::Str) {
            for (door, modifier) in Check::DOORS {
                if ui.compact(&format!("{door} {}", signed(modifier))).clicked() {
                    check.modifier = modifier;
                }
            }
        }
        let rivals = || {
            history
                .everyone(at)
                .chain(history.extras(at))
                .filter(|other| other.id != creature.id)
                .map(|other| (other.id, other.name().to_owned()))
                .collect()
        };
        if let Some(rival) =
            ui.picker("Opposed by", "Opposed by…", rivals).and_then(|who| history.creature_at(who, at))
        {
            check.dc = rival.opposing(check, Roller::fresh().open_ended());
        }
        let is_a_skill = Ability::from_word(&check.skill).is_err();
        let applies = |to: &str| {
            to == if is_a_skill { "skills" } else { "checks" }
                || same_name(&to.replace('-', " "), &check.skill)
        };
        for (spell, bonus) in creature.bonuses_on_offer().into_iter().filter(|(_, bonus)| applies(&bonus.to))
        {
            if ui.compact(&format!("{} {}", signed(bonus.amount), bonus.when)).on_hover_text(spell).clicked()
            {
                check.modifier += bonus.amount;
            }
        }
    });
    form.ui.label(odds);
}
