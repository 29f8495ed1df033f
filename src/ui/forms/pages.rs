//! Pages, their status, and the notes on them.

use crate::campaign::facts::{
    FACTION, Note, PAGE_KINDS, PERSON, PLACE, Page, PageId, PageStatus, Repeat, StepOutcome,
};
use crate::campaign::world::{Linked, PageKey};
use crate::ui::prelude::*;

const ATTITUDES: [&str; 5] = ["friendly", "helpful", "indifferent", "wary", "hostile"];

pub(crate) fn usual_statuses(kind: &str) -> &'static [&'static str] {
    PAGE_KINDS.iter().find(|(listed, _)| *listed == kind).map_or(&[], |(_, statuses)| statuses)
}

pub(crate) fn home_label(kind: &str) -> &'static str {
    if kind == PERSON { "Home" } else { "Lies in" }
}

/// All but its texts, which are written on the page itself.
pub(crate) fn page(form: &mut Form<'_>, page: &mut Page, home: &mut Option<PageKey>) {
    form.text("title", "Title", "", &mut page.title);
    word(form, "kind", "Kind", PAGE_KINDS.iter().map(|(kind, _)| *kind), &mut page.kind);
    form.pair(
        |form| form.words("aliases", "Also called", "Other names, with commas", &mut page.aliases),
        |form| form.words("tags", "Tags", "With commas", &mut page.tags),
    );
    let map = form.history().campaign().map();
    form.columns(3, |form, column| match column {
        0 => {
            let world = form.history().campaign().world();
            let places =
                || world.pages().into_iter().filter(|page| page.kind() == PLACE).map(|page| page.key());
            let name = |&key: &PageKey| world.describe(Linked::Page(key)).0;
            form.pick_or_none("home", (home_label(&page.kind), "None"), home, name, places);
        }
        1 => which_page(form, "faction", "Faction", Some(FACTION), &mut page.faction),
        _ => form.optional("hex", "Hex", "0304, or a place", &mut page.hex, ToString::to_string, |name| {
            map.find(name)
        }),
    });
    if matches!(page.kind.as_str(), PERSON | FACTION) || !page.attitude.is_empty() {
        word(form, "attitude", "Attitude to the party", ATTITUDES, &mut page.attitude);
    }
    form.switch("The players have always known of it", &mut page.known);
}

/// One of the usual words at a click, or any other typed.
fn word<'a>(
    form: &mut Form<'_>,
    key: &str,
    label: &str,
    usual: impl IntoIterator<Item = &'a str>,
    value: &mut String,
) {
    form.field(key, label, |form| {
        form.wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::SMALL;
            for word in usual {
                if ui.option(value == word, capitalised(word)).clicked() {
                    word.clone_into(value);
                }
            }
        });
        form.input(label, "Or a word of your own", value, String::clone, |text| Ok(text.to_owned()));
    });
}

fn which_page(form: &mut Form<'_>, key: &str, label: &str, kind: Option<&str>, value: &mut Option<PageId>) {
    let campaign = form.history().campaign();
    let pages = || campaign.all::<Page>().filter(|(.., page)| kind.is_none_or(|kind| page.kind == kind));
    form.pick_or_none(
        key,
        (label, "None"),
        value,
        |&id| campaign.name(id).to_owned(),
        || pages().map(|(id, ..)| id),
    );
}

pub(super) fn status(form: &mut Form<'_>, change: &mut PageStatus) {
    let Ok(page) = form.history().campaign().get(change.page) else { return };
    let mut status = change.status.take().unwrap_or_default();
    word(
        form,
        "status",
        &format!("{} is now", page.title),
        usual_statuses(&page.kind).iter().copied(),
        &mut status,
    );
    change.status = Some(status).filter(|status| !status.is_empty());
}

pub(super) fn note(form: &mut Form<'_>, note: &mut Note) {
    form.text("title", "Title", "", &mut note.title);
    form.notes("text", "Text", &mut note.text);
    form.keyword("repeats", "It comes round", &mut note.repeats);
    let moons = &form.history().calendar().spec().moons;
    if note.repeats == Repeat::Lunar && moons.len() > 1 {
        form.choice(
            "moon",
            "Moon",
            &mut note.moon,
            moons.iter().map(|moon| (Some(moon.name.clone()), moon.name.clone())),
        );
    }
    form.folded("It lasts several days", note.days.is_some(), |form| {
        form.optional_number("days", "Days", "1", &mut note.days)
    });
    form.pair(
        |form| which_page(form, "page", "About", None, &mut note.page),
        |form| {
            form.field("stops", "When it is reached", |form| form.switch("Stop the clock", &mut note.stops))
        },
    );
    if note.outcome.is_some() {
        form.optional_keyword::<StepOutcome>("outcome", "What came of it", "Undecided", &mut note.outcome);
    }
}
