//! The tables in play, one open at a time, and the search through all of them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::grid::Grid;
use crate::calendar::Moment;
use crate::campaign::facts::{HouseRule, OwnSpell};
use crate::rules::combat::{ATTACK_TABLES, AttackTable, Critical, Grade};
use crate::search::reference::{self, Page, Row, RowAction, Sheet, Shelf, combat};
use crate::ui::forms::house_rules::{addition_to, change_of};
use crate::ui::memo::Memo;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Library {
    bookmark: Bookmark,
    pages: Memo<Moment, Vec<LazyPage>>,
    view: Memo<(Moment, Bookmark, String), View>,
}

/// It is written out when it is first read or searched.
type LazyPage = (Page, OnceCell<Rc<Sheet>>);

#[derive(Clone, PartialEq)]
struct Bookmark {
    title: &'static str,
    /// Open in place of the list of attack tables.
    attack: Option<&'static AttackTable>,
    column: Critical,
}

impl Default for Bookmark {
    fn default() -> Self {
        Self { title: "", attack: None, column: Critical { kind: Default::default(), grade: Grade::A } }
    }
}

struct View {
    sheet: Rc<Sheet>,
    found: Vec<usize>,
    /// On each page, during a search.
    hits: Vec<usize>,
    grid: RefCell<Grid>,
}

impl Library {
    /// Returns the page's shelf.
    pub(super) fn turn_to(&mut self, title: &'static str, scene: &Scene<'_>) -> Option<Shelf> {
        self.bookmark = Bookmark { title, ..Bookmark::default() };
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
        let sheet = |place: usize| {
            pages[place].1.get_or_init(|| {
                Rc::new(pages[place].0.write(scene.history, scene.history.rules_at(scene.at)))
            })
        };
        let (bookmark, query) = (&mut self.bookmark, query.trim().to_lowercase());
        let on_the_shelf = || (0..pages.len()).filter(|&place| pages[place].0.shelf == *tab);
        let marked = on_the_shelf().find(|&place| pages[place].0.title == bookmark.title);
        let Some(mut open) = marked.or(on_the_shelf().next()) else { return };
        if is_retyped && !query.is_empty() {
            // A search turns to where the word is a name, unless the open page does as well.
            let promise =
                |&place: &usize| (sheet(place).fit(&query), place == open, pages[place].0.shelf == *tab);
            (open, bookmark.attack) = ((0..pages.len()).rev().max_by_key(promise).unwrap_or(open), None);
        }
        let page = &pages[open].0;
        (*tab, bookmark.title) = (page.shelf, page.title);
        let view = self.view.get(scene.history, &(scene.at, bookmark.clone(), query.clone()), || {
            let (shown, filter) = match (page.title, bookmark.attack) {
                (combat::ATTACKS, Some(table)) => (Rc::new(combat::attack(table)), ""),
                (combat::CRITICALS, _) if query.is_empty() => (Rc::new(combat::column(bookmark.column)), ""),
                _ => (sheet(open).clone(), &*query),
            };
            let hits = (0..pages.len())
                .map(|place| if query.is_empty() { 0 } else { sheet(place).find(&query).count() });
            View {
                found: shown.find(filter).collect(),
                hits: hits.collect(),
                sheet: shown,
                grid: RefCell::default(),
            }
        });
        let before = bookmark.clone();
        ui.horizontal_wrapped(|ui| {
            const MOST_ELSEWHERE: usize = 5;
            let counted = pages.iter().map(|(page, _)| page).zip(view.hits.iter().copied());
            let here = counted.clone().filter(|(each, _)| each.shelf == page.shelf);
            let elsewhere = counted.filter(|(each, hits)| each.shelf != page.shelf && *hits > 0);
            for (each, hits) in here.chain(elsewhere.take(MOST_ELSEWHERE)) {
                let text = if hits > 0 {
                    format!("{} · {}", each.title, grouped(hits as i64))
                } else {
                    each.title.to_owned()
                };
                if ui.option(each.title == page.title, text).accessible_name(each.title).clicked() {
                    (*tab, bookmark.title, bookmark.attack) = (each.shelf, each.title, None);
                }
            }
        });
        ui.card(|ui| {
            heading(ui, scene, page, view, bookmark, !query.is_empty());
            ui.push_id((page.title, &query, before.column.kind, before.column.grade), |ui| {
                let button =
                    |ui: &mut Ui, row: &Row| bookmark.attack = act(ui, scene, row).or(bookmark.attack);
                ui.push_id(before.attack.is_some(), |ui| {
                    view.grid.borrow_mut().show(ui, &view.sheet, &view.found, button)
                });
            });
        });
        if *bookmark != before {
            ui.ctx().request_repaint();
        }
    }
}

fn shelved(scene: &Scene<'_>) -> Vec<(Page, OnceCell<Rc<Sheet>>)> {
    reference::in_play(scene.history.rules_at(scene.at))
        .into_iter()
        .map(|page| (page, OnceCell::new()))
        .collect()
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
    match (page.title, bookmark.attack) {
        (combat::ATTACKS, Some(table)) => {
            ui.horizontal(|ui| {
                let tables = || ATTACK_TABLES.iter().map(|table| (table, table.name.clone())).collect();
                let goes_back = ui.icon_button(Icon::ArrowLeft, "All attack tables").clicked();
                bookmark.attack =
                    ui.picker("Attack table", &table.name, tables).or(Some(table)).filter(|_| !goes_back);
                ui.add(egui::Label::new(egui::RichText::new(note).small().weak()).wrap());
            });
        }
        (combat::CRITICALS, _) if !is_searching => {
            let Critical { kind, grade } = &mut bookmark.column;
            ui.horizontal(|ui| {
                let kinds =
                    || Keyword::ALL.iter().map(|&kind| (kind, Keyword::label(kind).to_owned())).collect();
                *kind = ui.picker("Critical table", kind.label(), kinds).unwrap_or(*kind);
                for &each in Grade::ALL.iter().filter(|&&each| each <= Grade::E) {
                    if ui
                        .option(each == *grade, each.label())
                        .accessible_name(format!("Grade {each}"))
                        .clicked()
                    {
                        *grade = each;
                    }
                }
                ui.add(egui::Label::new(egui::RichText::new(note).small().weak()).wrap());
            });
        }
        _ => ui.toolbar(
            |ui| _ = ui.caption(note),
            |ui| {
                let rules = scene.history.rules_at(scene.at);
                if let Some(list) = rules.collections().find(|list| list.key == page.key)
                    && ui.secondary(format!("Add a {}", list.noun)).clicked()
                {
                    scene.compose(addition_to(list));
                }
                if page.key == reference::SPELLS && ui.secondary("Add a spell").clicked() {
                    scene.compose(OwnSpell { level: 1, ..OwnSpell::default() });
                }
                tally(ui);
            },
        ),
    }
}

/// A row's button; returns the attack table that it opens.
fn act(ui: &mut Ui, scene: &Scene<'_>, row: &Row) -> Option<&'static AttackTable> {
    let (name, rules) = (&row.cells[0], scene.history.rules_at(scene.at));
    let mut changes = || ui.icon_button(Icon::Pencil, &format!("Change {name}")).clicked();
    match row.action.as_ref()? {
        RowAction::Change(key) => _ = changes().then(|| scene.compose(change_of(key, rules))),
        RowAction::Adapt(key, value) => {
            _ = changes().then(|| scene.compose(HouseRule::new(key, value.clone())))
        }
        RowAction::Amend(entry) => scene.amend_button(ui, *entry, name),
        RowAction::Open(table) => {
            return ui.icon_button(Icon::Table, &format!("Read {name}")).clicked().then_some(table);
        }
    }
    None
}
