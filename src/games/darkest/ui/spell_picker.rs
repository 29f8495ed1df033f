use crate::games::darkest::rules::spells::Spell;
use crate::refusal::Refusal;
use crate::ui::prelude::*;
use crate::words::{folded, mentions, same_name};

/// Any spell at all, with the likely ones first.
pub(crate) fn which_spell(
    form: &mut Form<'_>,
    key: &str,
    label: &str,
    id: &mut String,
    is_likely: impl Fn(&Spell) -> bool,
) {
    let campaign = form.history().campaign();
    let title = |spell: &Spell| format!("{} · {} {}", spell.name, spell.path, spell.level);
    let spells = || {
        let mut spells: Vec<_> = campaign.spells().collect();
        spells.sort_by_cached_key(|spell| !is_likely(spell));
        spells.iter().map(|spell| (spell.id.clone(), title(spell))).collect()
    };
    let write = |id: &String| campaign.spell(id).map(|spell| spell.name.clone()).unwrap_or_default();
    let read = |typed: &str| {
        let named = campaign.spells().filter(|spell| mentions(&spell.name, typed));
        let meant = named.min_by_key(|spell| {
            (
                !is_likely(spell),
                !same_name(&spell.name, typed),
                !folded(&spell.name).starts_with(&folded(typed)),
                spell.level,
            )
        });
        match meant {
            _ if typed.is_empty() => Ok(String::new()),
            Some(spell) => Ok(spell.id.clone()),
            None => Err(Refusal::new("no spell is called that")),
        }
    };
    let shown = campaign.spell(id).map_or_else(|| "Choose a spell".to_owned(), |spell| title(&spell));
    form.columns(2, |form, column| match column {
        0 => form.parsed("", "Type a spell", "A few letters of its name", id, write, read),
        _ => form.pick(key, label, &shown, id, spells),
    });
    if let Some(spell) = campaign.spell(id) {
        form.ui.label(spell.line(campaign));
        form.ui.caption(format!(
            "Range: {}. Duration: {}. Mana: {}.",
            spell.range,
            spell.duration.replace("Conc.", "Concentration"),
            spell.mana()
        ));
    }
}
