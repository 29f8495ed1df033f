//! The panel for jotting in play. It stays beside every screen, or under it in a narrow window.

use egui::{Frame, Id, Panel, ScrollArea, vec2};

use super::action::Action;
use super::memo::Memo;
use super::notice::Notice;
use super::prelude::*;
use super::screens::Screen;
use crate::campaign::Entry;
use crate::campaign::facts::Jotting;
use crate::campaign::world::Linked;
use crate::daybook::{Command, Draft};
use crate::markdown;

const DRAFT_NAME: &str = "jotting";
const MOST_PINS: usize = 8;
/// Any narrower, and a screen beside it would have less than the smallest window gives it.
const ROOM_BESIDE: f32 = size::SMALLEST_WINDOW[0] + size::ASIDE;

#[derive(Default)]
pub(crate) struct Jotter {
    pub(crate) is_open: bool,
    wants_focus: bool,
    /// Whether the next line goes into the players' recap.
    is_shared: bool,
    pins: Memo<(), Vec<Linked>>,
}

fn field() -> Id {
    Id::unique("jotting")
}

/// Whether it is open, with all the jottings in sight.
pub(super) fn is_a_column(ui: &Ui, scene: &Scene<'_>) -> bool {
    scene.desk().jotter.is_open && ui.ctx().content_rect().width() >= ROOM_BESIDE
}

impl Jotter {
    pub(crate) fn open(&mut self) {
        (self.is_open, self.wants_focus) = (true, true);
    }

    pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
        if !scene.desk().jotter.is_open {
            return;
        }
        let has_room = is_a_column(ui, scene);
        let mut jotter = std::mem::take(&mut scene.desk().jotter);
        let frame = Frame::new().fill(ui.palette().panel);
        if has_room {
            let panel = Panel::right("jottings").resizable(false).exact_size(size::ASIDE);
            panel.frame(frame.inner_margin(space::CARD)).show(ui, |ui| jotter.column(ui, scene));
        } else {
            let frame = frame.inner_margin(vec2(space::PAGE, space::ITEM));
            Panel::bottom("jotting line").frame(frame).show(ui, |ui| jotter.strip(ui, scene));
        }
        scene.desk().jotter = jotter;
    }

    fn column(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let world = scene.campaign().world();
        let plan = world.planned_sessions().first().copied();
        let title = |ui: &mut Ui| match plan {
            Some(plan) if ui.title_link(&plan.title()).clicked() => scene.open_page(plan.key()),
            Some(_) => {}
            None => _ = ui.title("This session"),
        };
        ui.toolbar(title, |ui| self.close_button(ui));
        let pins = self
            .pins
            .get(scene.history, &(), || plan.map(|plan| world.links_from(&plan)).unwrap_or_default());
        for &pin in pins.iter().take(MOST_PINS) {
            scene.link_row(ui, pin);
        }
        if let Some(plan) = plan.filter(|_| pins.len() > MOST_PINS)
            && ui.compact(&format!("{} more pinned", pins.len() - MOST_PINS)).clicked()
        {
            scene.open_page(plan.key());
        }
        ui.rule();
        self.line(ui, scene, 2);
        ui.toolbar(|ui| self.audience(ui), |ui| end_button(ui, scene, "End…"));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (entry, jotting) in world.jottings().rev() {
                jotted(ui, scene, entry, jotting);
            }
        });
    }

    fn strip(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let last = scene.campaign().world().jottings().next_back();
        let last = last
            .map(|(entry, jotting)| (scene.moment(entry.at), crate::markdown::opening(&jotting.text, 200)));
        let latest = |ui: &mut Ui| {
            let (when, words) = last.unwrap_or_else(|| (String::new(), "Nothing is jotted yet".to_owned()));
            ui.caption(when);
            if ui.name_link(words).clicked() {
                scene.desk().chosen.session = None;
                scene.act(Action::Show(Screen::Sessions));
            }
        };
        ui.ends(latest, |ui| {
            self.close_button(ui);
            end_button(ui, scene, "End the session…");
            self.audience(ui);
        });
        self.line(ui, scene, 1);
    }

    fn close_button(&mut self, ui: &mut Ui) {
        self.is_open &= !ui.icon_button(Icon::X, "Close the jottings").clicked();
    }

    fn audience(&mut self, ui: &mut Ui) {
        let switch = ui.checkbox(&mut self.is_shared, "For the players’ recap");
        self.wants_focus |= switch.on_hover_text("Otherwise the line is for the GM only.").changed();
    }

    fn line(&mut self, ui: &mut Ui, scene: &Scene<'_>, rows: usize) {
        let mut text = scene.desk().drafts.get(DRAFT_NAME).unwrap_or_default();
        let hint = "Jot a line, and press Enter";
        let editor =
            Editor { hint, rows, enter_submits: true, ..Editor::new(field(), Some(scene.campaign())) };
        let edited = editor.show(ui, &mut text);
        edited.response.accessible_name("Jotting");
        if std::mem::take(&mut self.wants_focus) {
            put_cursor(ui.ctx(), field(), &text, text.len());
        }
        if edited.is_submitted && !text.trim().is_empty() {
            let jotting = Jotting { text: text.clone(), party: None };
            let draft = Draft { secret: !self.is_shared, ..Draft::new(scene.at, jotting) };
            // A jotting must not sweep away a question that the clock has just put.
            let jotted = scene.desk().daybook.apply(Command::Record(draft));
            if jotted.is_ok() {
                // The next line may be a secret, jotted in haste.
                if std::mem::take(&mut self.is_shared) {
                    warn_of_hidden_names(scene, &text);
                }
                text.clear();
            }
            scene.report(jotted.map(drop));
        }
        scene.desk().drafts.set(DRAFT_NAME, Some(text).filter(|text| !text.is_empty()));
    }
}

fn end_button(ui: &mut Ui, scene: &Scene<'_>, label: &str) {
    if ui.compact(label).accessible_name("End the session…").clicked() {
        scene.end_session(scene.campaign().world().planned_sessions().first().and_then(|plan| plan.id()));
    }
}

/// One line, under its time.
pub(super) fn jotted(ui: &mut Ui, scene: &Scene<'_>, entry: &Entry, jotting: &Jotting) {
    let words = crate::markdown::opening(&jotting.text, 40);
    let (icon, whose, change) = match entry.secret {
        true => (Icon::EyeOff, "GM only", "Put in the recap"),
        false => (Icon::Eye, "in the recap", "Keep from the players"),
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        scene.amend_button(ui, entry.id, &words);
        if ui.icon_button(icon, change).accessible_name(format!("{change}: {words}")).clicked() {
            scene.run(Command::Amend(entry.id, Draft { secret: !entry.secret, ..Draft::of(entry) }));
        }
    };
    ui.ends(|ui| _ = ui.caption(format!("{} · {whose}", scene.moment(entry.at))), buttons);
    ui.add_space(-space::SMALL);
    scene.markdown(ui, &jotting.text);
}

fn warn_of_hidden_names(scene: &Scene<'_>, line: &str) {
    let world = scene.campaign().world();
    let pages = markdown::links(line)
        .into_iter()
        .filter_map(|link| world.page(world.resolve(&link.target, "")?.page()?));
    let hidden = pages.filter(|page| !page.is_known(scene.at) && page.character.is_none());
    let warnings: Vec<_> = hidden
        .map(|page| format!("The recap may not name {}, until you reveal its page", page.title()))
        .collect();
    if !warnings.is_empty() {
        scene.desk().notice =
            Some(Notice::Done { title: "Jotted for the players".to_owned(), result: None, warnings });
    }
}
