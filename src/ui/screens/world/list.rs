//! The list of pages, narrowed by kind, tag, status and words.

use std::cell::OnceCell;

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::Page;
use crate::campaign::world::{PageKey, PageView};
use crate::ui::action::Action;
use crate::ui::dialogs::Dialog;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::{folded, same_name, sort_key};

#[derive(Clone, Default, PartialEq)]
struct Filter {
    query: String,
    kind: Option<String>,
    tag: Option<String>,
    status: Option<String>,
}

struct Listed {
    key: PageKey,
    /// Its title, aliases and tags, folded.
    names: String,
    /// Likewise its texts, once they are first searched.
    words: OnceCell<String>,
}

#[derive(Default)]
pub(super) struct PageList {
    filter: Filter,
    all: Memo<(), Vec<Listed>>,
    found: Memo<(Filter, Moment), Vec<PageKey>>,
}

fn listed(scene: &Scene<'_>) -> Vec<Listed> {
    let mut pages = scene.campaign().world().pages();
    pages.retain(|page| !page.is_a_planned_session());
    pages.sort_by_cached_key(|page| sort_key(&page.title()));
    let names = |page: &PageView<'_>| {
        format!("{} {}", page.title(), page.aliases().iter().chain(page.tags()).join(" "))
    };
    pages
        .iter()
        .map(|page| Listed { key: page.key(), names: folded(&names(page)), words: OnceCell::new() })
        .collect()
}

impl Listed {
    fn words(&self, scene: &Scene<'_>) -> &str {
        self.words.get_or_init(|| {
            let page = scene.campaign().world().page(self.key);
            page.map(|page| folded(&format!("{} {}", page.text(), page.gm_text()))).unwrap_or_default()
        })
    }
}

/// Folds some more of the texts in each frame, so that they are ready before the first letter is typed.
fn prepare_to_search(ui: &Ui, all: &[Listed], scene: &Scene<'_>) {
    const IN_A_FRAME: usize = 1500;
    for listed in all.iter().filter(|listed| listed.words.get().is_none()).take(IN_A_FRAME) {
        listed.words(scene);
    }
    if all.last().is_some_and(|listed| listed.words.get().is_none()) {
        ui.ctx().request_repaint();
    }
}

impl Filter {
    fn lets_through(&self, page: &PageView<'_>, at: Moment) -> bool {
        self.kind.as_deref().is_none_or(|kind| page.kind() == kind)
            && self.tag.as_ref().is_none_or(|tag| page.tags().iter().any(|own| same_name(own, tag)))
            && self.status.as_deref().is_none_or(|status| page.status(at) == Some(status))
    }

    /// Those with the words in their names come before those with them only in their texts.
    fn apply(&self, all: &[Listed], scene: &Scene<'_>) -> Vec<PageKey> {
        let (world, query) = (scene.campaign().world(), folded(&self.query));
        let (mut named, mut mentioned) = (Vec::new(), Vec::new());
        for listed in all {
            let mut missing = query.split_whitespace().filter(|word| !listed.names.contains(word)).peekable();
            if missing.peek().is_none() {
                named.push(listed.key);
            } else if missing.all(|word| listed.words(scene).contains(word)) {
                mentioned.push(listed.key);
            }
        }
        named.append(&mut mentioned);
        if self.kind.is_some() || self.tag.is_some() || self.status.is_some() {
            named.retain(|&key| world.page(key).is_some_and(|page| self.lets_through(&page, scene.at)));
        }
        named
    }
}

impl PageList {
    pub(super) fn first(&mut self, scene: &Scene<'_>) -> Option<PageKey> {
        self.all.get(scene.history, &(), || listed(scene)).first().map(|listed| listed.key)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, chosen: PageKey) {
        let world = scene.campaign().world();
        let (mut is_entered, mut has_focus, mut wants_a_page) = (false, false, false);
        ui.toolbar(
            |ui| {
                let search = ui.search_box(&mut self.filter.query, "Search the pages");
                (is_entered, has_focus) = (was_entered(&search), search.has_focus());
            },
            |ui| wants_a_page = ui.primary("New").accessible_name(Action::NewPage.label()).clicked(),
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::SMALL;
            ui.spacing_mut().button_padding.x = space::SMALL + space::HAIR;
            narrow(ui, scene, "Kind", &mut self.filter.kind, |page| vec![page.kind()]);
            narrow(ui, scene, "Tag", &mut self.filter.tag, |page| {
                page.tags().iter().map(String::as_str).collect()
            });
            narrow(ui, scene, "Status", &mut self.filter.status, |page| {
                Vec::from_iter(page.status(scene.at))
            });
        });
        let all = self.all.get(scene.history, &(), || listed(scene));
        if has_focus {
            prepare_to_search(ui, all, scene);
        }
        let found =
            self.found.get(scene.history, &(self.filter.clone(), scene.at), || self.filter.apply(all, scene));
        let title = if found.is_empty() { self.filter.query.trim() } else { "" };
        if found.is_empty() {
            ui.muted("Nothing matches.");
            wants_a_page |= !title.is_empty() && (ui.secondary("Make this page").clicked() || is_entered);
        }
        if wants_a_page {
            let kind = self.filter.kind.clone().unwrap_or_default();
            scene.open(Dialog::new_page(Page { title: title.to_owned(), kind, ..Page::default() }));
        }
        let row = |&key: &PageKey| {
            let page = world.page(key);
            ListRow {
                title: page.map(|page| page.title().into_owned()).unwrap_or_default(),
                detail: page.map(|page| detail(&page)).unwrap_or_default(),
                badge: page
                    .and_then(|page| page.status(scene.at))
                    .map(|status| (Tone::Accent, shortened(status, 12))),
                is_chosen: key == chosen,
            }
        };
        if let Some(&key) = ui.chooser("pages", found, row).or(found.first().filter(|_| is_entered)) {
            scene.open_page(key);
        }
    }
}

fn detail(page: &PageView<'_>) -> String {
    let home = page.home().map(|home| home.title().into_owned());
    let folder = page.folder().rsplit('/').next().map(str::to_owned).filter(|folder| !folder.is_empty());
    let tags = page.tags().iter().map(|tag| format!("#{tag}"));
    [capitalised(page.kind())].into_iter().chain(home).chain(folder).chain(tags).join(" · ")
}

/// A choice among the words that the pages have, each with how many have it.
fn narrow<'a>(
    ui: &mut Ui,
    scene: &Scene<'a>,
    name: &str,
    chosen: &mut Option<String>,
    words_of: impl Fn(&PageView<'a>) -> Vec<&'a str>,
) {
    let choices = || {
        let pages = scene.campaign().world().pages();
        let listed = pages.iter().filter(|page| !page.is_a_planned_session());
        let counts = listed.flat_map(words_of).counts().into_iter().sorted();
        let words =
            counts.map(|(word, pages)| (Some(word.to_owned()), format!("{} · {pages}", capitalised(word))));
        [(None, "Any".to_owned())].into_iter().chain(words).collect()
    };
    let shown = chosen.as_deref().map_or_else(|| name.to_owned(), |word| capitalised(&shortened(word, 12)));
    if let Some(picked) = ui.picker(name, &shown, choices) {
        *chosen = picked;
    }
}
