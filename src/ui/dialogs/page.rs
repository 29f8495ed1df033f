//! A page's title and details. Its texts are written on the page itself.

use super::Contents;
use crate::campaign::Id;
use crate::campaign::facts::{OPEN, Page, PageId, PageStatus, QUEST};
use crate::campaign::world::{PageKey, PageView};
use crate::daybook::{Command, Draft, WorldCommand};
use crate::refusal::{Refusal, Result};
use crate::ui::composer::Composer;
use crate::ui::dialogs::Dialog;
use crate::ui::forms;
use crate::ui::prelude::*;
use crate::ui::writing::{Audience, TextField};

pub(super) struct PageDetails {
    /// None for a new page.
    edits: Option<PageKey>,
    page: Page,
    /// It may be a place on the map that has no entry yet.
    home: Option<PageKey>,
    form: FormState,
}

impl PageDetails {
    pub(super) fn new(page: Page) -> Self {
        Self { edits: None, home: None, page, form: FormState::focused() }
    }

    pub(super) fn of(page: &PageView<'_>) -> Self {
        Self {
            edits: Some(page.key()),
            home: page.home().map(|home| home.key()),
            ..Self::new(page.as_page())
        }
    }

    fn command(&self, scene: &Scene<'_>) -> Result<Command> {
        let world = scene.campaign().world();
        let mut commands = Vec::new();
        let mut next_entry = scene.campaign().header().next_entry;
        let home = self.home.and_then(|home| world.page(home)).map(|home| {
            home.id().unwrap_or_else(|| {
                let (entry, id) = Command::page_entry(&home, scene.history);
                commands.push(entry);
                next_entry.0 += 1;
                id
            })
        });
        let page = Page { home, ..self.page.clone() };
        commands.push(match self.edits {
            Some(key) => {
                let Page { text, gm_text, .. } =
                    world.page(key).ok_or_else(|| Refusal::new("that page is gone"))?.as_page();
                Command::World(WorldCommand::Write(key, Box::new(Page { text, gm_text, ..page })))
            }
            // A quest is open from the day in view, and not at every date.
            None if page.kind == QUEST => {
                let opening = PageStatus { page: Id::new(next_entry), status: Some(OPEN.to_owned()) };
                Command::RecordAll(vec![Draft::new(scene.at, page), Draft::new(scene.at, opening)])
            }
            None => Command::Record(Draft::new(scene.at, page)),
        });
        Ok(Command::Together(None, commands))
    }

    fn remove_button(&self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let page = self.edits.and_then(|key| scene.campaign().world().page(key));
        let Some(id) = page.filter(|page| page.character.is_none()).and_then(|page| page.id()) else {
            return false;
        };
        let left = egui::Layout::left_to_right(egui::Align::Center);
        let is_pressed = ui.with_layout(left, |ui| ui.secondary("Remove").clicked()).inner;
        if is_pressed {
            scene.run(Command::Remove(id.entry()));
        }
        is_pressed
    }
}

impl Contents for PageDetails {
    fn title(&self) -> String {
        if self.edits.is_some() { "Edit the page" } else { "New page" }.to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.form
            .show(ui, Some(scene.history), |form| forms::pages::page(form, &mut self.page, &mut self.home));
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let command = self.command(scene);
        let label = if self.edits.is_some() { "Save" } else { "Make it" };
        let is_stored = self.form.submit(ui, label, || scene.submit(command?));
        if is_stored && self.edits.is_none() {
            let history = scene.desk().daybook.history().clone();
            let made = history.campaign().world().resolve(&self.page.path(), "").and_then(|made| made.page());
            if let Some(key) = made {
                scene.desk().turn_to_page(key);
                scene.desk().begins_writing = Some(TextField::Page(key, Audience::Players));
            }
        }
        is_stored | ui.secondary("Cancel").clicked() | self.remove_button(ui, scene)
    }
}

impl Scene<'_> {
    /// Opens the form for a fact about a page. A character or place gets its page's entry first.
    pub(crate) fn compose_about(&self, page: &PageView<'_>, draft: impl FnOnce(PageId) -> Draft) {
        let id = match page.id() {
            Some(id) => Ok(id),
            None => {
                let (entry, id) = Command::page_entry(page, self.history);
                self.submit(entry).map(|()| id)
            }
        };
        self.report(id.map(|id| self.open(Dialog::entry(Composer::new(draft(id))))));
    }
}
