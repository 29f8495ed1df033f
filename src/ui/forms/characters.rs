use crate::campaign::facts::Creature;
use crate::rules::characters::{Ability, CLASSES, Scores};
use crate::ui::prelude::*;

pub(super) fn creature(form: &mut Form<'_>, creature: &mut Creature) {
    let rules = form.history().rules_at(form.history().now());
    form.pair(
        |form| form.text("name", "Name", "A name is enough", &mut creature.name),
        |form| form.keyword("role", "Role", &mut creature.role),
    );
    form.choice(
        "race",
        "Race",
        &mut creature.race,
        rules.races.keys().map(|race| (race.clone(), capitalised(race))),
    );
    let changes = rules
        .race(&creature.race)
        .abilities
        .iter()
        .map(|(ability, &change)| format!("{} {ability}", signed(change.into())));
    if changes.len() > 0 {
        form.ui.caption(format!(
            "Scores are final: count the race’s {} yourself.",
            crate::words::listed(changes)
        ));
    }
    let class = creature.class.clone().unwrap_or_else(|| "None".to_owned());
    let classes = || {
        [(None, "None".to_owned())]
            .into_iter()
            .chain(CLASSES.iter().map(|class| (Some(class.name.clone()), class.name.clone())))
            .collect()
    };
    form.columns(3, |form, column| match column {
        0 => form.pick("class", "Class", &class, &mut creature.class, classes),
        1 => form.number("level", "Starting level", &mut creature.level),
        _ => form.optional_number(
            "xp",
            "Starting experience",
            &grouped(rules.experience.least_for(creature.level.clamp(0, 1000))),
            &mut creature.xp,
        ),
    });
    form.columns(Ability::ALL.len(), |form, column| {
        let ability = Ability::ALL[column];
        let mut score = creature.abilities.0.get(&ability).copied();
        form.optional_number("", ability.label(), &Scores::ORDINARY.to_string(), &mut score);
        creature.abilities.0.remove(&ability);
        creature.abilities.0.extend(score.map(|score| (ability, score)));
    });
    form.pair(
        |form| form.optional_number("max_hp", "Hit points", "By the rules", &mut creature.max_hp),
        |form| form.number("speed", "Speed in feet", &mut creature.speed),
    );
}
