use crate::calendar::Moment;
use crate::campaign::facts::{Declaration, Mishap, Strike};
use crate::campaign::{Entry, Order};
use crate::dice::{Roll, percent};
use crate::games::darkest::history::Aim;
use crate::games::darkest::rules::combat::{ATTACK_TABLES, Action, AttackTable, CriticalKind, Hazard};
use crate::refusal::Result;
use crate::ui::prelude::*;

pub(crate) const ATTACK_ROLL: &str = "1E20";

pub(super) fn declaration(form: &mut Form<'_>, orders: &mut Declaration, at: Moment) {
    form.creature("who", "Who", &mut orders.who);
    form.keyword("action", "From this round on", &mut orders.action);
    let fighter = form.history().creature_at(orders.who, at);
    if let Some(fighter) = fighter {
        let feet = orders.action.feet(orders.tempo.speed(fighter.speed().value));
        form.ui.caption(format!("It can move {feet} ft while doing so."));
    }
    if orders.needs_a_spell() {
        let mut spell = orders.spell.take().unwrap_or_default();
        let is_known = |spell: &_| fighter.is_some_and(|fighter| fighter.build().knows(spell));
        crate::games::darkest::ui::spell_picker::which_spell(form, "spell", "Spell", &mut spell, is_known);
        orders.spell = Some(spell).filter(|spell| !spell.is_empty());
    }
    if matches!(orders.action, Action::Attack | Action::Withdraw) {
        form.number("shift", "Attack bonus moved to dodge", &mut orders.shift);
    }
    form.keyword("declared", "Declared", &mut orders.declared);
    form.keyword("tempo", "Speed", &mut orders.tempo);
}

/// In a dialog. The combat screen has quicker fields for who strikes whom.
pub(super) fn strike(form: &mut Form<'_>, strike: &mut Strike, order: Order) {
    form.optional_creature("attacker", "Attacker", "Nobody", &mut strike.attacker);
    form.creature("target", "Target", &mut strike.target);
    form.pair_of(strike, attack_roll, critical_rolls);
    form.pair_of(strike, |form, strike| weapon(form, strike, order), attack_bonus);
    particulars(form, strike, order);
}

pub(crate) fn attack_roll(form: &mut Form<'_>, strike: &mut Strike) {
    form.optional_number("roll", ATTACK_ROLL, "The app rolls", &mut strike.roll);
}

pub(crate) fn critical_rolls(form: &mut Form<'_>, strike: &mut Strike) {
    form.numbers("critical_rolls", "Critical d20", "The app rolls", &mut strike.critical_rolls);
}

fn which_table(form: &mut Form<'_>, none: &str, table: &mut Option<&'static AttackTable>) {
    form.pick_or_none("table", ("Table", none), table, |table| table.name.clone(), || ATTACK_TABLES.iter());
}

/// One of the attacker's own ways of attacking, or any table.
pub(crate) fn weapon(form: &mut Form<'_>, strike: &mut Strike, (at, _): Order) {
    let attacker = strike.attacker.and_then(|who| form.history().creature_at(who, at));
    let usual = || attacker.and_then(|attacker| attacker.attacks().into_iter().next()).map(|arm| arm.name);
    let shown = strike.with.clone().or(strike.table.map(|table| table.name.clone())).or_else(usual);
    let choices = || {
        let own = attacker.into_iter().flat_map(|attacker| attacker.arms());
        let own = own
            .map(|arm| ((Some(arm.name.clone()), None), format!("{} {}", arm.name, signed(arm.bonus.value))));
        own.chain(ATTACK_TABLES.iter().map(|table| ((None, Some(table)), format!("{} table", table.name))))
            .collect()
    };
    let shown = shown.as_deref().unwrap_or("Choose a table");
    if let Some(picked) = form.field("with", "With", |form| form.ui.picker("With", shown, choices)) {
        (strike.with, strike.table) = picked;
        (strike.bonus, strike.size, strike.critical_types) = Default::default();
    }
}

pub(crate) fn attack_bonus(form: &mut Form<'_>, strike: &mut Strike) {
    form.optional_number("bonus", "Attack bonus", "From the sheet", &mut strike.bonus);
}

pub(crate) fn particulars(form: &mut Form<'_>, strike: &mut Strike, order: Order) {
    form.folded("Range, cover and the rest", true, |form| {
        form.pair(
            |form| form.optional_number("feet", "Distance in feet", "In melee", &mut strike.feet),
            |form| form.listed_keyword("cover", "Cover", &mut strike.cover),
        );
        form.wrapped(|ui| {
            ui.checkbox(&mut strike.off_hand, "Off hand");
            ui.checkbox(&mut strike.mounted, "From the saddle");
            ui.checkbox(&mut strike.attacker_unseen, "From behind or unseen");
            ui.checkbox(&mut strike.target_unseen, "Target unseen");
            ui.checkbox(&mut strike.target_running, "Target running");
            ui.checkbox(&mut strike.centred, "At the centre of a ball");
            ui.checkbox(&mut strike.kills, "Kills, given the choice");
        });
        let attacker = strike.attacker.and_then(|who| form.history().creature_at(who, order.0));
        if let Some(reach) = attacker.and_then(|attacker| attacker.sneak_attack_reach(strike)) {
            form.choice(
                "sneak",
                "The sneak attack moves the critical by",
                &mut strike.sneak,
                (-reach..=reach).map(|by| (by, signed(by))),
            );
        }

        let table = form.history().aim(strike, order).ok().and_then(|aim| aim.snapshot.table);
        let own =
            table.into_iter().flat_map(|table| table.critical_kinds.iter().chain(&table.optional_kinds));
        let kinds = own.chain(CriticalKind::ALL.iter().filter(|_| table.is_none()));
        let kinds = kinds.map(|&kind| (vec![kind], kind.to_string()));
        let choices = [(Vec::new(), "The usual".to_owned())].into_iter().chain(kinds);
        form.choice("critical_types", "Kind of critical", &mut strike.critical_types, choices);
    });
    form.folded("Overrule the sheets or the table", false, |form| {
        form.pair(
            |form| form.optional_number("dodge", "Dodge", "From the sheet", &mut strike.dodge),
            |form| form.optional_keyword("ac", "Armour class", "From the sheet", &mut strike.ac),
        );
        form.pair(
            |form| which_table(form, "Its own", &mut strike.table),
            |form| form.optional_keyword("size", "Size", "Its own", &mut strike.size),
        );
        form.pair(
            |form| form.optional_number("damage", "Damage", "As rolled", &mut strike.damage),
            |form| form.optional_keyword("grade", "Critical grade", "As rolled", &mut strike.grade),
        );
        form.switch("No critical", &mut strike.no_critical);
    });
}

/// The figures on both sides, the odds, and the result of a typed roll.
pub(crate) fn prospects(
    ui: &mut Ui,
    history: &History,
    strike: &Strike,
    at: Moment,
    aim: &Aim,
) -> Result<()> {
    let (campaign, rules) = (history.campaign(), history.rules_at(at));
    let strike = Strike { footing: Some(aim.snapshot.clone()), ..strike.clone() };
    strike.check()?;
    let Some(blow) = strike.blow(campaign, rules) else { return Ok(()) };
    match aim.arm.as_ref().filter(|_| strike.bonus.is_none()) {
        Some(arm) => working::figure(ui, history, signed(arm.bonus.value), || arm.bonus.working.clone()),
        None => ui.label(signed(blow.bonus)),
    };
    ui.muted("against dodge");
    match strike.dodge {
        Some(typed) => ui.label(signed(typed)),
        None => working::figure(ui, history, signed(aim.dodge.value), || aim.dodge.working.clone()),
    };
    ui.muted(format!("({}):", blow.armour_class.label().to_lowercase()));
    let modifier = blow.modifier();
    working::figure(ui, history, signed(modifier.value), || modifier.working);
    ui.muted("in all ·");
    if let Some(reach) =
        strike.attacker.and_then(|who| history.creature_at(who, at)?.sneak_attack_reach(&strike))
    {
        ui.muted(format!("sneak attack: move the critical by up to {reach}"));
    }
    let resolution = strike.resolution(campaign, rules);
    match &resolution.hit {
        Some(hit) => {
            _ = working::figure(ui, history, capitalised(&resolution.verdict()), || hit.working.clone())
        }
        None => {
            let odds = blow.odds(&strike.nature(campaign, rules));
            ui.label(format!("hit {}, critical {}", percent(odds.hit), percent(odds.critical)));
        }
    }
    Ok(())
}

pub(super) fn mishap(form: &mut Form<'_>, mishap: &mut Mishap, at: Moment) {
    form.creature("who", "Who", &mut mishap.who);
    form.keyword("hazard", "Hazard", &mut mishap.hazard);
    match mishap.hazard {
        Hazard::Fall => form.columns(3, |form, column| match column {
            0 => form.number("feet", "Height in feet", &mut mishap.feet),
            1 => form.number("jump_check", "Strength check, if it jumped", &mut mishap.jump_check),
            _ => form.number("softness", "Soft landing, 0 to 3", &mut mishap.softness),
        }),
        Hazard::BurningOil => form.pair(
            |form| form.number("bonus", "The thrower’s Brawling", &mut mishap.bonus),
            |form| form.field("aimed", "Aim", |form| form.switch("Thrown at the target", &mut mishap.aimed)),
        ),
        Hazard::Drowning => form.switch("There was time for a deep breath", &mut mishap.deep_breath),
        Hazard::Trap => form.columns(3, |form, column| match (column, mishap.table) {
            (0, _) => which_table(form, "Plain damage", &mut mishap.table),
            (1, None) => form.number("damage", "Damage", &mut mishap.damage),
            (1, _) => form.number("bonus", "Attack bonus", &mut mishap.bonus),
            (_, Some(_)) => form.optional_keyword("size", "Size", "No limit", &mut mishap.size),
            _ => {}
        }),
        Hazard::CampFire | Hazard::BurningBuilding | Hazard::Lava | Hazard::AboveLava => {}
    }
    let Ok(peril) = mishap.peril(at, form.history()) else { return };
    form.pair(
        |form| {
            if peril.value.is_an_attack() {
                form.roll("roll", "1E20", "The app rolls", &mut mishap.roll, Roll::open_ended);
            }
        },
        |form| {
            if peril.value.gives_criticals() {
                form.numbers("critical_rolls", "Critical d20", "The app rolls", &mut mishap.critical_rolls);
            }
        },
    );
    let history = form.history();
    working::steps(form.ui, history, &peril.working);
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    ui.rule();
    ui.bold(entry.fact.describe(history.campaign()));
    for sentence in history.account_of(entry) {
        ui.label(sentence);
    }
}
