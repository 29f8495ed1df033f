use crate::campaign::facts::Commission;
use crate::campaign::{CommissionId, Entry, Id};
use crate::rules::crafting::{RECIPES, crafting_spells, recipe};
use crate::ui::prelude::*;

pub(super) fn suggested_name(order: &Commission) -> String {
    order
        .recipe
        .as_deref()
        .and_then(|id| recipe(id).ok())
        .map_or_else(|| "Enchanted item".to_owned(), |recipe| recipe.title())
}

pub(super) fn commission(form: &mut Form<'_>, order: &mut Commission) {
    let shown = order
        .recipe
        .as_ref()
        .map_or_else(|| "Search the book’s recipes".to_owned(), |_| suggested_name(order));
    let recipes = || RECIPES.iter().map(|recipe| (recipe.id.clone(), recipe.title())).collect();
    if let Some(id) = form.field("recipe", "Recipe", |form| form.ui.picker("Recipe", &shown, recipes)) {
        (order.recipe, order.spells, order.implant_level) = (Some(id), Vec::new(), None);
    }
    form.field("spells", "Or a list of spells", |form| form.wrapped(|ui| spell_list(ui, order)));
    if !order.spells.is_empty() {
        form.optional_number(
            "implant_level",
            "Level of the implanted spell",
            "None",
            &mut order.implant_level,
        );
    }
    form.text("name", "Name", &suggested_name(order), &mut order.name);
    form.creature("maker", "Maker", &mut order.maker);
    form.optional_creature("client", "Paid for by", "Nobody", &mut order.client);
}

fn spell_list(ui: &mut Ui, order: &mut Commission) {
    order.spells.retain(|spell| {
        !ui.option(true, format!("{spell}  ×")).accessible_name(format!("Take out {spell}")).clicked()
    });
    let spells = || {
        crafting_spells()
            .iter()
            .map(|spell| (spell.name.clone(), format!("{} · {} {}", spell.name, spell.path, spell.level)))
            .collect()
    };
    if let Some(spell) = ui.picker("Add a spell", "Add a spell", spells) {
        order.spells.push(spell);
        order.recipe = None;
    }
}

pub(super) fn which_commission(form: &mut Form<'_>, id: &mut CommissionId) {
    let campaign = form.history().campaign();
    let commissions =
        || campaign.all::<Commission>().rev().map(|(id, _, order)| (id, order.name.clone())).collect();
    form.pick("commission", "Commission", campaign.name(*id), id, commissions);
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let about = [entry.id].into_iter().chain(entry.links());
    let Some(job) = about.filter_map(|id| history.job(Id::new(id))).next() else { return };
    let (date, quote) = (|day| history.calendar().short_date(day, history.now()), job.quote);
    ui.rule();
    if let Some(quoted) = job.quoted(history) {
        let terms = format!(
            "{} at level {}, {}",
            count(quote.weeks, "week"),
            quote.level,
            history.coins().show(quote.price)
        );
        ui.fact_row("Takes", |ui| _ = working::figure(ui, history, terms, || quoted.working));
    }
    match job.ends_on(history) {
        Some(ends) => ui.fact_row(if job.ready_on().is_some() { "Ready" } else { "Ruined" }, |ui| {
            _ = working::figure(ui, history, date(ends.value), || ends.working)
        }),
        None => _ = ui.muted("It cannot begin until its maker is free."),
    }
}

/// The quote for a draft, before it has a maker.
pub(in crate::ui) fn quote(ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
    let Ok(formula) = order.formula() else {
        ui.muted("Choose a recipe or some spells to see the weeks, level and price.");
        return;
    };
    ui.title(suggested_name(order));
    working::steps(ui, scene.history, &formula.quote(scene.history.rules_at(scene.at)).working);
    if let Some(printed) = order.recipe.as_deref().and_then(|id| recipe(id).ok()?.misprint()) {
        let price = scene.history.coins().show(printed.price);
        ui.warning(format!(
            "The book prints {}, level {} and {price}, against its own rule.",
            count(printed.weeks, "week"),
            printed.level
        ));
    }
}
