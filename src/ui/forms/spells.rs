use crate::rules::spells::Spell;
use crate::ui::prelude::*;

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
    form.pick(
        key,
        label,
        &campaign.spell(id).map_or_else(|| "Choose a spell".to_owned(), |spell| title(&spell)),
        id,
        spells,
    );
    if let Some(spell) = campaign.spell(id) {
        form.ui.label(spell.line(campaign));
        form.ui.caption(format!("Range: {}. Duration: {}.", spell.range, spell.duration));
    }
}
