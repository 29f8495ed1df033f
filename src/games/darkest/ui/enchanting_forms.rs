//! The designer of enchanted items.

use crate::campaign::facts::{Commission, OwnRecipe};
use crate::games::darkest::rules::characters::{SKILLS, Save, SkillKind};
use crate::games::darkest::rules::enchanting::{Design, ItemKind, PriceBy, RECIPES, crafting_spells, recipe};
use crate::games::darkest::rules::equipment::{Piece, WARES, Ware};
use crate::rules::bench::Quote;
use crate::ui::forms::crafting::typed_terms;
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
        super::spell_picker::which_spell(form, "effect", "Implanted spell", &mut id, |spell| {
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

/// "5 weeks, level 4, 3S 2C"
fn terms_text(quote: Quote, history: &History) -> String {
    format!("{}, level {}, {}", count(quote.weeks, "week"), quote.level, history.coins().show(quote.price))
}

pub(crate) fn misprint(printed: Quote, history: &History) -> String {
    format!("The book prints {}, against its own rule.", terms_text(printed, history))
}

/// What an enchantment asks of its maker.
pub(crate) fn requirements(ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
    let (history, crafting) = (scene.history, &scene.history.rules_at(scene.at).darkest().crafting);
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
