use crate::campaign::facts::Creature;
use crate::campaign::facts::Role;
use crate::ui::prelude::*;

/// For a game that has no lists of races and classes.
pub(crate) fn in_free_words(form: &mut Form<'_>, creature: &mut Creature) {
    form.pair(
        |form| form.text("name", "Name", "A name is enough", &mut creature.name),
        |form| form.keyword("role", "Role", &mut creature.role),
    );
    form.columns(3, |form, column| match column {
        0 => form.text("race", "Race", "", &mut creature.race),
        1 => form.optional("class", "Class", "None", &mut creature.class, String::clone, |word| {
            Ok(word.to_owned())
        }),
        _ => form.number("level", "Starting level", &mut creature.level),
    });
    form.pair(
        |form| form.optional_number("max_hp", "Hit points", "10", &mut creature.max_hp),
        |form| form.optional_number("xp", "Starting experience", "The least for its level", &mut creature.xp),
    );
    notes(form, creature);
}

pub(crate) fn notes(form: &mut Form<'_>, creature: &mut Creature) {
    form.notes("notes", "Notes", &mut creature.notes);
    if creature.role == Role::Player {
        form.ui.caption("The players can read these, except what stands between %% and %%.");
    }
}
