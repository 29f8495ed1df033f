use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::Entry;
use crate::campaign::facts::{Casting, Fact, ManaTransfer, OwnSpell};
use crate::dice::{Roll, percent};
use crate::games::darkest::magic::Description;
use crate::games::darkest::rules::monsters::Monster;
use crate::games::darkest::rules::spells::{PATHS, Spell};
use crate::games::darkest::ui::spell_picker::which_spell;
use crate::ui::forms::concerned;
use crate::ui::prelude::*;

pub(super) fn casting(form: &mut Form<'_>, casting: &mut Casting, at: Moment, is_new: bool) {
    let history = form.history();
    let (caster, before) = (history.creature_at(casting.who, at), casting.spell.clone());
    if caster.is_none() || !is_new {
        form.creature("who", "Who", &mut casting.who);
    }
    let label = caster.map_or_else(|| "Spell".to_owned(), |caster| format!("{} casts", caster.name()));
    which_spell(form, "spell", &label, &mut casting.spell, |spell| {
        caster.is_some_and(|caster| {
            spell.level <= caster.level() && caster.build().knows(spell) || caster.has_as_a_monster(spell)
        })
    });
    let Some(spell) = history.campaign().spell(&casting.spell) else { return };
    if casting.spell != before {
        (casting.path, casting.summons) = (None, None);
    }
    let (mut targets, earlier) = (casting.all_targets().collect_vec(), casting.target);
    form.creatures("target", "On", &mut targets);
    casting.aim_at(targets);
    if casting.target != earlier || casting.spell != before {
        casting.willing = is_likely_willing(casting, &spell, at, history);
    }
    summons(form, casting, &Description::of(&spell, history.campaign()));
    form.columns(3, |form, column| match column {
        0 => form.roll("roll", "1E20", "The app rolls", &mut casting.roll, Roll::open_ended),
        1 => form.optional_number("feet", "Distance in feet", "In range", &mut casting.feet),
        _ if spell.is_an_attack() || casting.target.is_none() => {}
        _ => form.field("willing", "The target", |form| form.switch("Is willing", &mut casting.willing)),
    });
    if !spell.is_an_attack() {
        odds(form, casting, at);
    }
}

/// Friends accept a spell that does them no harm.
fn is_likely_willing(casting: &Casting, spell: &Spell, at: Moment, history: &History) -> bool {
    let side = |who| history.creature_at(who, at).map(|creature| creature.side());
    !spell.is_an_attack()
        && casting.all_targets().all(|target| side(target) == side(casting.who))
        && casting.target.is_some()
}

fn summons(form: &mut Form<'_>, casting: &mut Casting, description: &Description) {
    let (rules, levels) = (form.rules(), description.summoned_levels());
    let Some(kind) = description.summoned_kind().or(levels.map(|_| "")) else { return };
    let fits = move |monster: &&Monster| {
        monster.name.ends_with(kind) && levels.is_none_or(|most| monster.level <= most)
    };
    let names = || rules.all_monsters().filter(fits).map(|monster| monster.name.clone());
    form.pick_or_none("summons", ("It calls", "The strongest"), &mut casting.summons, String::clone, names);
}

fn odds(form: &mut Form<'_>, casting: &Casting, at: Moment) {
    const MOST_TARGETS: usize = 4;
    let history = form.history();
    let targets = [casting.target].into_iter().chain(casting.targets.iter().copied().map(Some));
    for target in targets.take(MOST_TARGETS) {
        let Some(check) = history.penetration_of(casting, target, at) else { continue };
        let whose = target.map(|who| format!("{}’s ", history.campaign().name(who))).unwrap_or_default();
        form.ui.horizontal_wrapped(|ui| {
            ui.label("Penetration");
            working::figure(ui, history, signed(check.bonus.value), || check.bonus.working);
            ui.label(format!("against {whose}").trim_end());
            working::figure(ui, history, format!("DC {}", check.dc.value), || check.dc.working);
            ui.label(format!("takes hold {} of the time.", percent(check.chance)));
        });
    }
}

pub(super) fn transfer(form: &mut Form<'_>, transfer: &mut ManaTransfer) {
    form.number("mana", "Mana sent", &mut transfer.mana);
    form.creature("from", "From", &mut transfer.from);
    form.creature("to", "To", &mut transfer.to);
}

pub(super) fn own_spell(form: &mut Form<'_>, spell: &mut OwnSpell) {
    form.pair(
        |form| form.text("name", "Name", "", &mut spell.name),
        |form| form.number("level", "Level", &mut spell.level),
    );
    let paths = || {
        let mut paths: Vec<_> = PATHS.iter().collect();
        paths.sort_by_key(|path| !path.is_blank);
        paths
            .iter()
            .map(|path| {
                (
                    path.title.clone(),
                    format!("{}{}", path.title, if path.is_blank { " · blank in the book" } else { "" }),
                )
            })
            .collect()
    };
    form.pick(
        "path",
        "Path",
        &if spell.path.is_empty() { "Choose a path".to_owned() } else { spell.path.clone() },
        &mut spell.path,
        paths,
    );
    form.pair(
        |form| form.text("range", "Range", "Touch", &mut spell.range),
        |form| form.text("duration", "Duration", "1 min/lvl", &mut spell.duration),
    );
    form.pair(
        |form| form.switch("Free: it costs no mana", &mut spell.free),
        |form| form.switch("Snap: it needs no preparation", &mut spell.snap),
    );
    form.notes("text", "What it does", &mut spell.text);
    form.pair(
        |form| form.text("effects", "Effects to apply", "+2 dodge; asleep for 1m/excess", &mut spell.effects),
        |form| form.text("targets", "Targets", "One; or 3, 1/level, any", &mut spell.targets),
    );
    form.ui.caption(
        "Also: damage 25%, critical fire B, hasted for 3r, summon 5 levels, food 3, -2 attack (in daylight).",
    );
    form.ui.label(Description::of_own(spell).line(&Spell::default()));
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    ui.rule();
    if let Fact::ManaTransfer(sent) = &entry.fact
        && let Some(received) = history.mana_received(sent, entry.at)
    {
        ui.fact_row("Arrives", |ui| {
            _ = working::figure(ui, history, grouped(received.value), || received.working)
        });
    }
    for caster in concerned(history, entry) {
        let mana = caster.mana();
        ui.fact_row(format!("{}’s mana then", caster.name()), |ui| {
            _ = working::figure(ui, history, grouped(mana.value), || mana.working)
        });
    }
}
