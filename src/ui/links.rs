//! Links in the window: what one shows on hover, and where a click on it goes.

use std::cell::RefCell;
use std::collections::HashMap;

use egui::TextureHandle;

use super::dialogs::Dialog;
use super::memo::Memo;
use super::prelude::*;
use super::screens::{Screen, SheetTab, WorldTab};
use super::theme::font;
use crate::campaign::facts::{Fact, Owner, Page, PagePicture, TableKind, TableRoll};
use crate::campaign::world::{Linked, PageKey, PageView};
use crate::campaign::{Entry, EntryId, Id};
use crate::markdown::{self, Address};
use crate::picture::Picture;

const PREVIEW_LETTERS: usize = 280;
const MOST_TEXTURES: usize = 64;

/// By target, and the folder that it is read from.
type Targets = HashMap<(String, String), Option<Linked>>;

#[derive(Default)]
pub(crate) struct LinkCache {
    targets: Memo<(), RefCell<Targets>>,
    textures: HashMap<EntryId, picture::Texture>,
}

/// The links of a text that lies in a folder.
pub(super) struct LinksIn<'a, 'b> {
    pub(super) scene: &'a Scene<'b>,
    pub(super) folder: &'a str,
}

impl LinksIn<'_, '_> {
    fn resolve(&self, target: &str) -> Option<Linked> {
        let mut desk = self.scene.desk();
        let mut targets = desk.links.targets.get(self.scene.history, &(), RefCell::default).borrow_mut();
        let known = targets.entry((target.to_owned(), self.folder.to_owned()));
        *known.or_insert_with(|| self.scene.campaign().world().resolve(target, self.folder))
    }
}

impl Links for LinksIn<'_, '_> {
    fn kind(&self, target: &str) -> LinkKind {
        match self.resolve(target) {
            Some(linked) if self.scene.campaign().world().table_at(linked).is_some() => LinkKind::Rolls,
            Some(_) => LinkKind::Opens,
            None => LinkKind::LeadsNowhere,
        }
    }

    fn preview(&self, ui: &mut Ui, target: &str) {
        match (self.resolve(target), Address::of(target).name) {
            (Some(linked), _) => self.scene.preview(ui, linked),
            (None, "") => _ = ui.muted("A heading on this page."),
            (None, name) => _ = ui.label(format!("There is no page called {name} yet. Click to make it.")),
        }
    }

    fn follow(&self, target: &str) {
        match (self.resolve(target), Address::of(target)) {
            (Some(linked), _) => self.scene.follow(linked),
            (None, Address { name: "", .. }) => {}
            (None, Address { folder, name, .. }) => {
                let page = Page { title: name.to_owned(), folder: folder.to_owned(), ..Page::default() };
                self.scene.open(Dialog::new_page(page));
            }
        }
    }

    fn picture(&self, ui: &Ui, target: &str) -> Option<TextureHandle> {
        let Linked::Entry(id) = self.resolve(target)? else { return None };
        self.scene.texture(ui, id, &self.scene.campaign().get::<PagePicture>(Id::new(id)).ok()?.picture)
    }
}

impl Scene<'_> {
    /// With its links alive, and its pictures.
    pub(crate) fn markdown(&self, ui: &mut Ui, text: &str) {
        let links = LinksIn { scene: self, folder: "" };
        Rendering { font: font::BODY, links: Some(&links), is_editable: false }.show(ui, text);
    }

    /// Of the picture that an entry holds.
    pub(crate) fn texture(&self, ui: &Ui, entry: EntryId, picture: &Picture) -> Option<TextureHandle> {
        self.desk().links.textures.entry(entry).or_default().of(ui.ctx(), picture).cloned()
    }

    pub(crate) fn open_page(&self, key: PageKey) {
        let Some(page) = self.campaign().world().page(key) else { return };
        let mut desk = self.desk();
        if desk.links.textures.len() > MOST_TEXTURES {
            desk.links.textures.clear();
        }
        if page.is_a_planned_session() {
            desk.chosen.session = page.id().map(Id::entry);
            desk.turn_to(Screen::Sessions);
        } else {
            desk.turn_to_page(page.key());
        }
    }

    pub(crate) fn open_table(&self, table: Linked) {
        let mut desk = self.desk();
        (desk.chosen.table, desk.chosen.world_tab) = (Some(table), WorldTab::Tables);
        desk.turn_to(Screen::World);
    }

    pub(crate) fn open_loot(&self) {
        let mut desk = self.desk();
        desk.chosen.world_tab = WorldTab::Loot;
        desk.turn_to(Screen::World);
    }

    pub(crate) fn roll_on(&self, table: &str) {
        self.record(TableRoll { table: table.to_owned(), ..TableRoll::default() });
    }

    /// A table is rolled on, and anything else is opened.
    pub(crate) fn follow(&self, linked: Linked) {
        match (self.campaign().world().table_at(linked), linked) {
            (Some(table), _) => self.roll_on(table.title()),
            (_, Linked::Page(key)) => self.open_page(key),
            (_, Linked::Entry(id)) => self.reveal(id),
            (_, Linked::Spell(name)) => self.look_up_spell(name),
            (_, Linked::Table(_)) => {}
        }
    }

    fn look_up_spell(&self, name: &str) {
        self.go_to(Destination::Table { title: "Spells", query: name.to_owned() });
    }

    /// Turns to an entry if the World screen is what shows it, and returns whether it is.
    pub(super) fn reveal_in_the_world(&self, entry: &Entry) -> bool {
        match &entry.fact {
            Fact::Page(_) => self.open_page(PageKey::Entry(entry.id)),
            Fact::PageStatus(change) => self.open_page(change.page.into()),
            Fact::Reveal(reveal) => self.open_page(reveal.page.into()),
            Fact::PagePicture(picture) => self.open_page(picture.page.into()),
            Fact::Note(note) if let Some(page) = note.page => self.open_page(page.into()),
            Fact::Jotting(_) | Fact::TableRoll(_) => self.amend(entry.id),
            Fact::RollTable(table) if table.kind == TableKind::Other => {
                self.open_table(Linked::Entry(entry.id))
            }
            Fact::Item(item) => match self.history.holder_of(entry.id, self.at).unwrap_or(item.owner()) {
                Owner::Party(_) => self.open_loot(),
                Owner::Place(place) => self.open_page(place.into()),
                Owner::Creature(who) if item.who == Some(who) => return false,
                Owner::Creature(who) => {
                    self.choose(who);
                    self.go_to(Destination::Sheet(SheetTab::Belongings));
                }
            },
            _ => return false,
        }
        true
    }

    /// A name that shows a preview on hover, and is followed on a click.
    pub(crate) fn link_to(&self, ui: &mut Ui, linked: Linked) {
        let link = ui.name_link(self.campaign().world().describe(linked).0);
        if link.on_hover_ui(|ui| self.preview(ui, linked)).clicked() {
            self.follow(linked);
        }
    }

    /// [`Self::link_to`] on a line of its own, with what sort of thing it is.
    pub(crate) fn link_row(&self, ui: &mut Ui, linked: Linked) {
        let noun = self.campaign().world().describe(linked).1;
        ui.ends(|ui| self.link_to(ui, linked), |ui| _ = ui.caption(noun));
    }

    fn preview(&self, ui: &mut Ui, linked: Linked) {
        let world = self.campaign().world();
        let (title, noun) = world.describe(linked);
        ui.set_max_width(size::NOTICE);
        ui.title(title);
        if let Some(page) = linked.page().and_then(|key| world.page(key)) {
            ui.caption(self.page_summary(&page));
            opening(ui, Tone::Plain, "", page.text());
            return opening(ui, Tone::Muted, "For the GM: ", &page.gm_text());
        }
        if let Some(table) = world.table_at(linked) {
            ui.caption(format!("A table of {}. Click to roll on it.", count(table.rows.len() as i64, "row")));
            return;
        }
        ui.caption(capitalised(noun));
        match linked {
            Linked::Entry(id) if let Ok(entry) = self.campaign().entry(id) => {
                for text in entry.fact.texts().into_iter().take(2) {
                    opening(ui, Tone::Plain, "", text);
                }
            }
            Linked::Spell(name) => opening(ui, Tone::Plain, "", world.spell_effect(name)),
            _ => {}
        }
    }

    /// "Person · missing · Greyford · wary"
    pub(crate) fn page_summary(&self, page: &PageView<'_>) -> String {
        let creature = page.character.and_then(|(who, _)| self.creature_at(who));
        let what = creature.map_or_else(|| capitalised(page.kind()), |creature| creature.summary());
        let belongs =
            [page.home(), page.faction()].into_iter().flatten().map(|page| page.title().into_owned());
        let parts = [what].into_iter().chain(page.status(self.at).map(str::to_owned)).chain(belongs);
        itertools::join(parts.chain([page.attitude().to_owned()]).filter(|part| !part.is_empty()), " · ")
    }
}

fn opening(ui: &mut Ui, tone: Tone, lead: &str, text: &str) {
    let words = markdown::opening(text, PREVIEW_LETTERS);
    if !words.is_empty() {
        ui.toned(tone, format!("{lead}{words}"));
    }
}
