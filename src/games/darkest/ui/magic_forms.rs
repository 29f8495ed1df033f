use crate::calendar::Moment;
use crate::campaign::Entry;
use crate::campaign::facts::{Casting, Fact, ManaTransfer, OwnSpell};
use crate::dice::{Roll, percent};
use crate::rules::spells::PATHS;
use crate::ui::forms::concerned;
use crate::ui::forms::spells::which_spell;
use crate::ui::prelude::*;

pub(super) fn casting(form: &mut Form<'_>, casting: &mut Casting, at: Moment) {
    form.creature("who", "Who", &mut casting.who);
    let caster = form.history().creature_at(casting.who, at);
    which_spell(form, "spell", "Spell", &mut casting.spell, |spell| {
        caster.is_some_and(|caster| caster.build().knows(spell))
    });
    form.optional_creature("target", "Against the save of", "Nobody", &mut casting.target);
    let history = form.history();
    let Some(check) = history.penetration(casting, at) else { return };
    form.pair(
        |form| form.roll("roll", "1E20", "The app rolls", &mut casting.roll, Roll::open_ended),
        |form| form.field("willing", "The target", |form| form.switch("Is willing", &mut casting.willing)),
    );
    form.wrapped(|ui| {
        ui.label("Penetration");
        working::figure(ui, history, signed(check.bonus.value), || check.bonus.working);
        ui.label("against");
        working::figure(ui, history, format!("DC {}", check.dc.value), || check.dc.working);
        ui.label(format!("takes hold {} of the time.", percent(check.chance)));
    });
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
    for each in concerned(history, entry) {
        let mana = each.mana();
        ui.fact_row(format!("{}’s mana then", each.name()), |ui| {
            _ = working::figure(ui, history, grouped(mana.value), || mana.working)
        });
    }
}
