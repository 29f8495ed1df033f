//! Ctrl+K: anything by a few letters of its name.

use egui::{Key, Modifiers};

use super::Contents;
use super::task::Task;
use crate::calendar::Moment;
use crate::campaign::Id;
use crate::campaign::world::Linked;
use crate::markdown;
use crate::search::{self, Findable, Index, Target};
use crate::ui::action::Action;
use crate::ui::prelude::*;

const MOST_FOUND: usize = 7;
/// Enough for a row; a note may run to pages.
const LONGEST_DETAIL: usize = 400;

#[derive(Clone, Copy)]
enum Goal {
    Action(Action),
    Thing(Target),
    /// What was typed is a date ahead, or a length of time.
    Advance(Moment),
}

pub(super) struct Find {
    /// It is built while the first letters are being typed.
    building: Option<Task<Index<Goal>>>,
    index: Index<Goal>,
    query: String,
    rows: Vec<Row>,
    chosen: usize,
    is_done: bool,
}

struct Row {
    goal: Goal,
    title: String,
    kind: &'static str,
    detail: String,
}

fn actions(offered: Vec<Action>) -> impl Iterator<Item = Findable<Goal>> {
    offered.into_iter().filter(|&action| action != Action::Find).map(|action| Findable {
        target: Goal::Action(action),
        title: action.label().to_owned(),
        kind: if matches!(action, Action::Show(_)) { "screen" } else { "action" },
        text: action.other_words().to_owned(),
    })
}

impl Find {
    pub(super) fn new(scene: &Scene<'_>) -> Self {
        let (history, offered) = (scene.history.clone(), Action::offered(scene));
        let building = Task::start(move |_| {
            let things = search::everything(&history).map(|Findable { target, title, kind, text }| {
                Findable { target: Goal::Thing(target), title, kind, text }
            });
            Ok(Index::of(actions(offered).chain(things).collect()))
        });
        Self {
            building: Some(building),
            index: Index::of(Vec::new()),
            query: String::new(),
            rows: Vec::new(),
            chosen: 0,
            is_done: false,
        }
    }

    fn search(&mut self, ui: &Ui, scene: &Scene<'_>) {
        if let Some(built) = self.building.take().map(Task::wait) {
            scene.report(built.map(|index| self.index = index));
        }
        let found = self.index.find(&self.query, if self.query.trim().is_empty() { 0 } else { MOST_FOUND });
        let rows = found.into_iter().map(|found| Row {
            goal: found.target,
            title: found.title.clone(),
            kind: found.kind,
            detail: detail(found, ui, scene),
        });
        let ahead = scene
            .history
            .read_moment(&self.query)
            .ok()
            .filter(|&at| at > scene.history.now() && self.query.trim().contains(' '));
        let advance = ahead.map(|at| Row {
            goal: Goal::Advance(at),
            title: format!("Advance to {}", scene.moment(at)),
            kind: "action",
            detail: capitalised(&at.relative_to(scene.history.now())),
        });
        (self.rows, self.chosen) = (advance.into_iter().chain(rows).collect(), 0);
    }

    fn go(&mut self, index: usize, scene: &Scene<'_>) {
        let Some(row) = self.rows.get(index) else { return };
        match row.goal {
            Goal::Action(action) => scene.act(action),
            Goal::Advance(to) => scene.advance_or_say_why(to),
            Goal::Thing(Target::Entry(id)) => match scene.campaign().world().table_at(Linked::Entry(id)) {
                Some(table) if table.name.is_some() => scene.roll_on(table.title()),
                _ => scene.reveal(id),
            },
            Goal::Thing(Target::RollTable(name)) => scene.roll_on(name),
            Goal::Thing(Target::Place(hex)) => scene.go_to(Destination::Hex(hex)),
            Goal::Thing(Target::Table(title)) => {
                scene.go_to(Destination::Table { title, query: String::new() })
            }
            Goal::Thing(Target::Row(title)) => {
                scene.go_to(Destination::Table { title, query: row.title.clone() })
            }
            Goal::Thing(Target::Recipe(id)) => scene.go_to(Destination::Recipe(id)),
            Goal::Thing(Target::Ruling(line)) => {
                scene.go_to(Destination::Ruling { query: line.trim_start_matches("- ").to_owned() })
            }
        }
        self.is_done = true;
    }
}

fn detail(found: &Findable<Goal>, ui: &Ui, scene: &Scene<'_>) -> String {
    let text = match found.target {
        Goal::Thing(Target::Entry(_)) => markdown::opening(&found.text, LONGEST_DETAIL),
        _ => found.text.chars().take(LONGEST_DETAIL).collect(),
    };
    let text = itertools::join(text.split_whitespace(), " ");
    match found.target {
        Goal::Action(action) => ui.ctx().format_shortcut(&action.shortcut()),
        Goal::Thing(Target::Entry(id)) => {
            let date = || scene.campaign().entry(id).ok().map(|entry| scene.date(entry.at.day()));
            let lead = scene.creature_at(Id::new(id)).map(|found| found.summary()).or_else(date);
            itertools::join(lead.into_iter().chain(Some(text).filter(|text| !text.is_empty())), " · ")
        }
        Goal::Thing(_) | Goal::Advance(_) => text,
    }
}

impl Contents for Find {
    fn title(&self) -> String {
        "Find".to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = ui.search_box(&mut self.query, "A name, a rule or something to do");
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            self.search(ui, scene);
        }
        self.chosen = (self.chosen + usize::from(down))
            .min(self.rows.len().saturating_sub(1))
            .saturating_sub(usize::from(up));
        let mut wanted = enter.then_some(self.chosen);
        match (self.rows.is_empty(), self.query.trim().is_empty()) {
            (true, true) => {
                _ = ui.muted(
                    "Characters, items, places, notes, sessions, rules and actions. Typos are forgiven.",
                )
            }
            (true, false) => _ = ui.muted("Nothing matches."),
            (false, _) => {
                let room =
                    egui::vec2(ui.available_width(), self.rows.len() as f32 * (size::LIST_ROW + space::HAIR));
                let rows: Vec<_> = self.rows.iter().enumerate().collect();
                let list = ui.allocate_ui(room, |ui| {
                    let clicked = ui.chooser("found", &rows, |&(index, row)| ListRow {
                        title: row.title.clone(),
                        detail: row.detail.clone(),
                        badge: Some((Tone::Muted, capitalised(row.kind))),
                        is_chosen: index == self.chosen,
                    });
                    clicked.map(|&(index, _)| index)
                });
                wanted = wanted.or(list.inner);
            }
        }
        if let Some(index) = wanted {
            self.go(index, scene);
        }
    }

    /// A rule too long for its row is read here in full.
    fn summary(&mut self, ui: &mut Ui, _: &Scene<'_>) {
        const FITS_A_ROW: usize = 80;
        let row = self
            .rows
            .get(self.chosen)
            .filter(|row| matches!(row.goal, Goal::Thing(Target::Row(_) | Target::Ruling(_))));
        if let Some(row) = row.filter(|row| row.detail.len() > FITS_A_ROW) {
            ui.label(&row.detail);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, _: &Scene<'_>) -> bool {
        let is_closed = ui.secondary("Close").clicked();
        ui.caption("↑ ↓ to choose, Enter to go");
        self.is_done || is_closed
    }
}
