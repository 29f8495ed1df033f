use crate::calendar::Moment;
use crate::campaign::facts::{Commission, OwnRecipe};
use crate::campaign::history::Job;
use crate::campaign::{CommissionId, Entry};
use crate::money::Money;
use crate::rules::characters::{SKILLS, Save, SkillKind};
use crate::rules::crafting::{Design, ItemKind, PriceBy, Quote, RECIPES, crafting_spells, recipe};
use crate::rules::equipment::{Piece, WARES, Ware};
use crate::ui::prelude::*;

pub(crate) fn name_of_enchantment(order: &Commission, history: &History) -> String {
    if order.is_typed() {
        return "Commission".to_owned();
    }
    let Some(design) = order.enchanted_design() else { return "Enchanted item".to_owned() };
    let spell = order.effect.as_deref().and_then(|id| history.campaign().spell(id));
    match (spell, &order.base, order.recipe.as_deref().and_then(|id| recipe(id).ok())) {
        (Some(spell), ..) if design.kind.charges().is_some() || design.kind == ItemKind::Potion => {
            format!("{} of {}", design.kind, spell.name)
        }
        (_, Some(base), _) => format!("{base} {}", signed(design.power)),
        (_, _, Some(recipe)) => recipe.title(),
        _ => design.title(),
    }
}

pub(super) fn commission(form: &mut Form<'_>, order: &mut Commission, at: Moment, is_new: bool) {
    let history = form.history();
    let quoting = history.rules_at(at).quoting();
    quoting.order_fields(form, order);
    form.text("name", "Name", &quoting.suggested_name(order, history), &mut order.name);
    form.person("maker", "Maker", &mut order.maker);
    if let Some(free) = history.end_of_played_work(order.maker, at).filter(|_| is_new) {
        // `Some(at)` is the GM's choice to go first.
        let mut waits = order.not_before != Some(at);
        form.switch(
            &format!("After what other parties have played, from {}", history.date_in_words(free)),
            &mut waits,
        );
        order.not_before = Some(if waits { free } else { at });
    } else if is_new {
        order.not_before = None;
    } else if order.not_before.is_some() {
        form.optional_moment("not_before", "Not before", "At once", &mut order.not_before);
    }
    if quoting.is_often_assisted() {
        form.optional_creature("assistant", "Assistant", "Nobody", &mut order.assistant);
    }
    form.optional_creature("client", "For", "Nobody", &mut order.client);
    let mut party_pays = order.paid_by.is_some();
    form.pair(
        |form| form.switch("The party’s purse pays", &mut party_pays),
        |form| form.switch("It waits to be collected", &mut order.collected),
    );
    order.paid_by = party_pays.then(|| order.paid_by.unwrap_or(history.campaign().header().party));
    let has_help = order.assistant.is_some() && !quoting.is_often_assisted();
    let is_unusual = has_help
        || order.price.is_some() && !order.is_typed()
        || order.deposit.is_some()
        || order.trade_in.is_some();
    form.folded("Deposit, trade-in and other terms", is_unusual, |form| terms(form, order, at));
}

/// For work that no rule prices.
pub(crate) fn typed_terms(form: &mut Form<'_>, order: &mut Commission) {
    let (mut days, mut price) = (order.days.unwrap_or(1), order.price.unwrap_or_default());
    form.pair(
        |form| form.number("days", "Days of work", &mut days),
        |form| form.money("price", "Price", &mut price),
    );
    (order.days, order.price) = (Some(days), Some(price).filter(|&price| price != Money::ZERO));
}

pub(crate) fn enchantment(form: &mut Form<'_>, order: &mut Commission) {
    if order.is_typed() {
        typed_terms(form, order);
    } else if order.recharges.is_none() {
        what_it_is(form, order);
    }
}

fn what_it_is(form: &mut Form<'_>, order: &mut Commission) {
    let recipes = || RECIPES.iter().map(|recipe| (recipe.id.clone(), recipe.title())).collect();
    let (picked, by_spells) = form.wrapped(|ui| {
        (
            ui.picker("Recipe", "Search the book’s recipes", recipes),
            ui.option(order.enchanted_design().is_none(), "By spells").clicked(),
        )
    });
    if picked.is_some() || by_spells {
        let design = (picked.is_none() && order.enchanted_design().is_none()).then(Design::default);
        *order = Commission {
            recipe: picked,
            design,
            name: order.name.clone(),
            maker: order.maker,
            client: order.client,
            ..Commission::default()
        };
    }
    let Some(before) = order.enchanted_design() else {
        form.field("spells", "Spells", |form| form.wrapped(|ui| spell_list(ui, &mut order.spells)));
        return form.optional_number(
            "implant_level",
            "Level of the implanted spell",
            "None",
            &mut order.implant_level,
        );
    };
    let mut changed = before.clone();
    design(form, &mut changed);
    if changed.kind != before.kind {
        (order.base, order.effect) = (None, None);
    }
    let old_base = order.base.clone();
    base(form, changed.kind, &mut order.base);
    if order.base != old_base && order.is_too_soft(&changed.material, form.rules()) {
        let fitting = changed
            .materials(form.rules())
            .into_iter()
            .find(|material| !order.is_too_soft(material, form.rules()));
        changed.material = fitting.map_or(changed.material.clone(), str::to_owned);
    }
    effect(form, &mut changed, &mut order.effect);
    if changed != before {
        (order.recipe, order.design) = (None, Some(changed));
    }
}

fn design(form: &mut Form<'_>, design: &mut Design) {
    let rules = form.history().rules_at(form.history().now());
    let mut kind = design.kind;
    form.keyword("kind", "Item", &mut kind);
    if kind != design.kind {
        design.become_a(kind, rules);
    }
    let materials = design.materials(rules);
    let materials = || materials.iter().map(|&name| (name.to_owned(), capitalised(name))).collect();
    form.pair(
        |form| {
            form.pick(
                "material",
                if kind == ItemKind::Construct { "Kind" } else { "Material" },
                &capitalised(&design.material),
                &mut design.material,
                materials,
            )
        },
        |form| match kind {
            _ if kind.is_arms() => form.listed_keyword("ability", "Combat ability", &mut design.ability),
            _ if kind.holds_a_spell() => form.listed_keyword("sphere", "Sphere", &mut design.sphere),
            _ => {}
        },
    );
    if let Some((label, powers)) = kind.power() {
        form.choice(
            "power",
            label,
            &mut design.power,
            powers.map(|power| (power, if kind.has_a_bonus() { signed(power) } else { power.to_string() })),
        );
    }
    if kind.is_used() {
        form.choice(
            "spell_level",
            "Spell level",
            &mut design.spell_level,
            (1..=kind.charges().map_or(10, |(_, highest)| highest)).map(|level| (level, level.to_string())),
        );
    }
}

fn base(form: &mut Form<'_>, kind: ItemKind, base: &mut Option<String>) {
    let fits = |ware: &&Ware| match kind {
        ItemKind::Weapon => ware.weapon.is_some(),
        ItemKind::Shield => ware.armour.is_some_and(|armour| armour.piece == Piece::Shield),
        _ => ware.armour.is_some_and(|armour| armour.piece == Piece::Body) || ware.category == "Barding",
    };
    if kind.is_arms() {
        let wares = || {
            WARES.iter().filter(fits).map(|ware| (Some(ware.name.to_owned()), ware.name.to_owned())).collect()
        };
        form.pick(
            "base",
            &format!("Which {}", kind.key()),
            &base.clone().unwrap_or_else(|| "Choose one".to_owned()),
            base,
            wares,
        );
    }
}

/// The spell, skill or ability that a design calls for. A chosen spell sets its level and sphere.
pub(crate) fn effect(form: &mut Form<'_>, design: &mut Design, effect: &mut Option<String>) {
    if design.kind.holds_a_spell() {
        let mut id = effect.clone().unwrap_or_default();
        super::spells::which_spell(form, "effect", "Implanted spell", &mut id, |spell| {
            spell.level == design.spell_level && spell.spheres.contains(&design.sphere)
        });
        if let Some(spell) = form.history().campaign().spell(&id).filter(|_| effect.as_ref() != Some(&id)) {
            (design.spell_level, design.sphere, *effect) = (spell.level, spell.spheres[0], Some(id));
        }
    } else if design.kind == ItemKind::SkillItem {
        let skills = SKILLS
            .iter()
            .filter(|row| matches!(row.kind, SkillKind::Check | SkillKind::Martial) && row.subject.is_none())
            .map(|row| (Some(row.name.clone()), row.name.clone()));
        let saves = Save::ALL.iter().map(|save| (Some(save.to_string()), format!("{save} save")));
        form.pick(
            "effect",
            "It helps with",
            &effect.clone().unwrap_or_else(|| "Choose a skill or save".to_owned()),
            effect,
            || skills.chain(saves).collect(),
        );
    } else if design.ability != Default::default() {
        form.optional("effect", "The ability", "In your own words", effect, String::clone, |text| {
            Ok(text.to_owned())
        });
    }
}

fn terms(form: &mut Form<'_>, order: &mut Commission, at: Moment) {
    let (history, coins) = (form.history(), form.history().coins());
    if !history.rules_at(at).quoting().is_often_assisted() {
        form.optional_creature("assistant", "Assistant", "Nobody", &mut order.assistant);
    }
    let sum = |form: &mut Form<'_>, key, label, hint, sum: &mut Option<Money>| {
        form.optional(key, label, hint, sum, |&sum| coins.show(sum), |text| coins.parse(text))
    };
    form.pair(
        |form| sum(form, "price", "Agreed price", "The book’s", &mut order.price),
        |form| sum(form, "deposit", "Deposit", "All up front", &mut order.deposit),
    );
    if let Some(client) = order.client.and_then(|client| history.creature_at(client, at)) {
        let offer =
            |&id: &_| format!("{} · {}", history.campaign().name(id), coins.show(history.value_of(id)));
        let belongings = || client.belongings().into_iter().map(|holding| holding.id);
        form.pick_or_none("trade_in", ("Traded in", "Nothing"), &mut order.trade_in, offer, belongings);
    }
}

fn spell_list(ui: &mut Ui, spells: &mut Vec<String>) {
    spells.retain(|spell| {
        !ui.option(true, format!("{spell}  ×")).accessible_name(format!("Take out {spell}")).clicked()
    });
    let all = || {
        crafting_spells()
            .iter()
            .map(|spell| (spell.name.clone(), format!("{} · {} {}", spell.name, spell.path, spell.level)))
            .collect()
    };
    spells.extend(ui.picker("Add a spell", "Add a spell", all));
}

pub(super) fn own_recipe(form: &mut Form<'_>, own: &mut OwnRecipe) {
    form.text("name", "Name", "", &mut own.name);
    design(form, own.design.get_or_insert_default());
}

pub(super) fn which_commission(form: &mut Form<'_>, id: &mut CommissionId) {
    let campaign = form.history().campaign();
    let commissions =
        || campaign.all::<Commission>().rev().map(|(id, _, order)| (id, order.name.clone())).collect();
    form.pick("commission", "Commission", campaign.name(*id), id, commissions);
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let about = [entry.id].into_iter().chain(entry.links());
    let Some(job) = about.filter_map(|id| history.job(id)).next() else { return };
    let date = |day| history.calendar().short_date(day, history.now());
    ui.rule();
    match job.ends_on(history) {
        Some(ends) => {
            let verb = if job.ready_on().is_some() { "ready" } else { "ruined" };
            ui.fact_row(format!("Begins {}, {verb}", date(job.period().start.day())), |ui| {
                _ = working::figure(ui, history, date(ends.value), || ends.working)
            });
        }
        None => _ = ui.muted("It has no date until its makers are free."),
    }
    ui.horizontal(|ui| terms_of(ui, history, job));
}

/// "5 weeks, level 4, 3S 2C"
fn terms_text(quote: Quote, history: &History) -> String {
    format!("{}, level {}, {}", count(quote.weeks, "week"), quote.level, history.coins().show(quote.price))
}

pub(crate) fn misprint(printed: Quote, history: &History) -> String {
    format!("The book prints {}, against its own rule.", terms_text(printed, history))
}

pub(crate) fn terms_of(ui: &mut Ui, history: &History, job: &Job) {
    if let Some(quoted) = job.quoted(history) {
        working::figure(ui, history, quoted.value.describe(history), || quoted.working);
    }
}

/// The working of a draft's price, and whether its maker is up to it.
pub(crate) fn quote(ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
    let quoting = scene.history.rules_at(scene.at).quoting();
    ui.title(quoting.suggested_name(order, scene.history));
    match scene.history.quote(order, scene.at) {
        Ok(quoted) => working::steps(ui, scene.history, &quoted.working),
        Err(refusal) => return ui.error(refusal.cause),
    }
    quoting.remarks(ui, scene, order);
}

/// What an enchantment asks of its maker.
pub(crate) fn requirements(ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
    let (history, crafting) = (scene.history, &scene.history.rules_at(scene.at).crafting);
    let Some(quote) = history.quote(order, scene.at).ok().and_then(|quoted| quoted.value.enchantment) else {
        return;
    };
    if let Some(printed) = order.recipe.as_deref().and_then(|id| recipe(id).ok()?.misprint()) {
        ui.warning(misprint(printed, history));
    }
    let Some(maker) = scene.creature_at(order.maker) else { return };
    if crafting.price_by == PriceBy::Item && maker.level() != quote.level {
        ui.caption(format!(
            "At the maker’s own level it would be {}.",
            history.coins().show(crafting.wages(quote.weeks, maker.level()))
        ));
    }
    ui.add_space(space::SMALL);
    ui.section(&format!("Can {} make it?", maker.name()));
    for requirement in history.requirements(order, scene.at) {
        match requirement.remedy {
            Some(remedy) => ui.warning(format!("{}. It would take {remedy}.", requirement.text)),
            None => {
                _ = ui
                    .horizontal_wrapped(|ui| (ui.icon(Icon::Check, Tone::Travel), ui.label(requirement.text)))
            }
        }
    }
}
