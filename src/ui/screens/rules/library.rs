//! The tables in play, one open at a time, and the search through all of them.

use std::sync::{Arc, OnceLock, Weak};

use super::grid::Grid;
use crate::calendar::Moment;
use crate::campaign::facts::HouseRule;
use crate::search::reference::{self, Page, Parts, Row, RowAction, Sheet, Shelf};
use crate::ui::forms::house_rules::{addition_to, change_of};
use crate::ui::memo::Memo;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Library {
    bookmark: Bookmark,
    pages: Memo<Moment, Arc<[LazyPage]>>,
    view: Memo<(Moment, Bookmark, String), View>,
    /// With the table whose columns it has measured.
    grid: (Weak<Sheet>, Grid),
}

/// It is written out by whoever needs it first: the screen, or a thread that gets ready for a search.
type LazyPage = (Page, OnceLock<Arc<Sheet>>);

#[derive(Clone, Default, PartialEq)]
struct Bookmark {
    title: &'static str,
    /// The one that is open in place of the page itself.
    part: Option<usize>,
}

impl Bookmark {
    fn part_in_view(&self, parts: &Parts, is_searching: bool) -> Option<usize> {
        match parts.way_back {
            Some(_) => self.part,
            None => Some(self.part.unwrap_or(0)).filter(|_| !is_searching),
        }
    }
}

struct View {
    sheet: Arc<Sheet>,
    found: Vec<usize>,
    /// On each page, during a search.
    hits: Vec<usize>,
}

impl Library {
    /// Returns the page's shelf.
    pub(super) fn turn_to(&mut self, title: &'static str, scene: &Scene<'_>) -> Option<Shelf> {
        self.bookmark = Bookmark { title, part: None };
        let pages = self.pages.get(scene.history, &scene.at, || shelved(scene));
        pages.iter().find(|(page, _)| page.title == title).map(|(page, _)| page.shelf)
    }
    pub(super) fn shelves(&mut self, scene: &Scene<'_>) -> Vec<Shelf> {
        let pages = self.pages.get(scene.history, &scene.at, || shelved(scene));
        Shelf::ALL.iter().copied().filter(|&tab| pages.iter().any(|(page, _)| page.shelf == tab)).collect()
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<'_>,
        tab: &mut Shelf,
        query: &str,
        is_retyped: bool,
    ) {
        let pages = self.pages.get(scene.history, &scene.at, || shelved(scene));
        let sheet = |place: usize| written(&pages[place], scene.history, scene.at);
        let (bookmark, query) = (&mut self.bookmark, query.trim().to_lowercase());
        let on_the_shelf = || (0..pages.len()).filter(|&place| pages[place].0.shelf == *tab);
        let marked = on_the_shelf().find(|&place| pages[place].0.title == bookmark.title);
        let Some(mut open) = marked.or(on_the_shelf().next()) else { return };
        if is_retyped && !query.is_empty() {
            // A search turns to where the word is a name, unless the open page does as well.
            let promise =
                |&place: &usize| (sheet(place).fit(&query), place == open, pages[place].0.shelf == *tab);
            (open, bookmark.part) = ((0..pages.len()).rev().max_by_key(promise).unwrap_or(open), None);
        }
        let page = &pages[open].0;
        (*tab, bookmark.title) = (page.shelf, page.title);
        let view = self.view.get(scene.history, &(scene.at, bookmark.clone(), query.clone()), || {
            let part = page
                .parts
                .as_ref()
                .and_then(|parts| parts.all.get(bookmark.part_in_view(parts, !query.is_empty())?));
            let (shown, filter) = match part {
                Some(part) => (Arc::new((part.write)()), ""),
                None => (sheet(open).clone(), &*query),
            };
            let hits = (0..pages.len())
                .map(|place| if query.is_empty() { 0 } else { sheet(place).find(&query).count() });
            View { found: shown.find(filter).collect(), hits: hits.collect(), sheet: shown }
        });
        if self.grid.0.as_ptr() != Arc::as_ptr(&view.sheet) {
            self.grid = (Arc::downgrade(&view.sheet), Grid::default());
        } else if is_retyped {
            self.grid.1.forget_heights();
        }
        let before = bookmark.clone();
        ui.horizontal_wrapped(|ui| {
            const MOST_ELSEWHERE: usize = 5;
            let counted = pages.iter().map(|(page, _)| page).zip(view.hits.iter().copied());
            let here = counted.clone().filter(|(other, _)| other.shelf == page.shelf);
            let elsewhere = counted.filter(|(other, hits)| other.shelf != page.shelf && *hits > 0);
            for (other, hits) in here.chain(elsewhere.take(MOST_ELSEWHERE)) {
                let text = if hits > 0 {
                    format!("{} · {}", other.title, grouped(hits as i64))
                } else {
                    other.title.to_owned()
                };
                if ui.option(other.title == page.title, text).accessible_name(other.title).clicked() {
                    (*tab, bookmark.title, bookmark.part) = (other.shelf, other.title, None);
                }
            }
        });
        ui.card(|ui| {
            heading(ui, scene, page, view, bookmark, !query.is_empty());
            ui.push_id((page.title, &query, before.part), |ui| {
                let button = |ui: &mut Ui, row: &Row| bookmark.part = act(ui, scene, row).or(bookmark.part);
                self.grid.1.show(ui, &view.sheet, &view.found, button);
            });
        });
        if *bookmark != before {
            ui.ctx().request_repaint();
        }
    }
}

fn shelved(scene: &Scene<'_>) -> Arc<[LazyPage]> {
    let pages = reference::in_play(scene.history.rules_at(scene.at)).into_iter();
    let pages: Arc<[LazyPage]> = pages.map(|page| (page, OnceLock::new())).collect();
    let (shared, history, at) = (pages.clone(), scene.history.clone(), scene.at);
    std::thread::spawn(move || {
        for page in shared.iter() {
            written(page, &history, at);
        }
    });
    pages
}

fn written<'a>((page, sheet): &'a LazyPage, history: &History, at: Moment) -> &'a Arc<Sheet> {
    sheet.get_or_init(|| Arc::new(page.write(history, history.rules_at(at))))
}

fn heading(
    ui: &mut Ui,
    scene: &Scene<'_>,
    page: &Page,
    view: &View,
    bookmark: &mut Bookmark,
    is_searching: bool,
) {
    let Sheet { note, rows, .. } = &*view.sheet;
    let tally = |ui: &mut Ui| {
        ui.caption(format!("{} of {}", grouped(view.found.len() as i64), grouped(rows.len() as i64)))
    };
    if let Some(parts) = &page.parts
        && let Some(open) = bookmark.part_in_view(parts, is_searching)
    {
        ui.horizontal(|ui| {
            bookmark.part = which_part(ui, parts, open);
            ui.add(egui::Label::new(egui::RichText::new(note).small().weak()).wrap());
        });
        return;
    }
    ui.toolbar(
        |ui| _ = ui.caption(note),
        |ui| {
            let rules = scene.history.rules_at(scene.at);
            if let Some(list) = rules.collections().find(|list| list.key == page.key)
                && ui.secondary(format!("Add a {}", list.noun)).clicked()
            {
                scene.compose(addition_to(list));
            }
            if let Some((label, entry)) = &page.addition
                && ui.secondary(*label).clicked()
            {
                scene.compose(entry.clone());
            }
            tally(ui);
        },
    );
}

/// `None` once the GM goes back to the page itself.
fn which_part(ui: &mut Ui, parts: &Parts, open: usize) -> Option<usize> {
    let goes_back = parts.way_back.is_some_and(|label| ui.icon_button(Icon::ArrowLeft, label).clicked());
    let (shown, all) = (parts.all.get(open)?, parts.all.iter().enumerate());
    let others = || {
        let alike = all.clone().filter(|(_, part)| part.variant == shown.variant);
        alike.map(|(place, part)| (place, part.name.to_owned())).collect()
    };
    let mut chosen = ui.picker(parts.noun, shown.name, others).unwrap_or(open);
    for (place, part) in all.filter(|(_, part)| part.name == shown.name) {
        if let Some((text, name)) = &part.variant
            && ui.option(place == open, *text).accessible_name(name).clicked()
        {
            chosen = place;
        }
    }
    Some(chosen).filter(|_| !goes_back)
}

/// A row's button; returns the part that it opens.
fn act(ui: &mut Ui, scene: &Scene<'_>, row: &Row) -> Option<usize> {
    let (name, rules) = (&row.cells[0], scene.history.rules_at(scene.at));
    let mut changes = || ui.icon_button(Icon::Pencil, &format!("Change {name}")).clicked();
    match row.action.as_ref()? {
        RowAction::Change(key) => _ = changes().then(|| scene.compose(change_of(key, rules))),
        RowAction::Adapt(key, value) => {
            _ = changes().then(|| scene.compose(HouseRule::new(key, value.clone())))
        }
        RowAction::Amend(entry) => scene.amend_button(ui, *entry, name),
        RowAction::Open(part) => {
            return ui.icon_button(Icon::Table, &format!("Read {name}")).clicked().then_some(*part);
        }
    }
    None
}
