//! What the world has to say on Today: steps that wait for an answer, open quests, and deadlines.

use crate::calendar::Moment;
use crate::campaign::Id;
use crate::campaign::facts::Note;
use crate::campaign::world::{Linked, PageKey};
use crate::ui::action::Action;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::ui::screens::Screen;

const MOST_QUESTS: usize = 5;
const MOST_STEPS: usize = 3;

#[derive(Default)]
pub(in crate::ui::screens) struct Threads(Memo<Moment, Open>);

struct Open {
    due: Vec<Id<Note>>,
    /// Each with its next deadline. The most pressing comes first.
    quests: Vec<(Option<Moment>, PageKey)>,
    /// Those of no open quest.
    deadlines: Vec<(Moment, Id<Note>)>,
}

impl Open {
    fn of(scene: &Scene<'_>) -> Self {
        let world = scene.campaign().world();
        let open = world.open_quests(scene.at);
        let mut quests: Vec<_> =
            open.iter().map(|quest| (quest.next_deadline(scene.at), quest.key())).collect();
        quests.sort_by_key(|&(deadline, key)| (deadline.unwrap_or(Moment::LAST), key));
        let steps = || scene.campaign().all::<Note>().filter(|(.., note)| note.is_undecided());
        let is_of_a_quest =
            |note: &Note| note.page.is_some() && open.iter().any(|quest| quest.id() == note.page);
        let ahead = steps().filter(|(_, at, note)| *at > scene.at && !is_of_a_quest(note));
        let due = steps().map(|(id, ..)| id).filter(|&id| world.step_due(id, scene.history.now()).is_some());
        Self {
            due: due.take(MOST_STEPS).collect(),
            deadlines: ahead.map(|(id, at, _)| (at, id)).take(MOST_STEPS).collect(),
            quests,
        }
    }
}

impl Threads {
    pub(in crate::ui::screens) fn questions(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let open = self.0.get(scene.history, &scene.at, || Open::of(scene));
        if open.due.is_empty() {
            return;
        }
        ui.section("For you to decide");
        ui.card(|ui| open.due.iter().for_each(|&step| scene.step_question(ui, step)));
        ui.add_space(space::ITEM);
    }

    pub(in crate::ui::screens) fn quests(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let open = self.0.get(scene.history, &scene.at, || Open::of(scene));
        if open.quests.is_empty() && open.deadlines.is_empty() {
            return;
        }
        ui.section("Quests and deadlines");
        ui.card(|ui| {
            for &(deadline, quest) in open.quests.iter().take(MOST_QUESTS) {
                let when = deadline.map_or_else(|| "open".to_owned(), |at| at.relative_to(scene.at));
                row(ui, Icon::ScrollText, when, |ui| scene.link_to(ui, Linked::Page(quest)));
            }
            if open.quests.len() > MOST_QUESTS
                && ui.compact(&count((open.quests.len() - MOST_QUESTS) as i64, "more quest")).clicked()
            {
                scene.act(Action::Show(Screen::World));
            }
            for &(at, step) in &open.deadlines {
                row(ui, Icon::Flag, at.relative_to(scene.at), |ui| {
                    scene.link_to(ui, Linked::Entry(step.entry()))
                });
            }
        });
        ui.add_space(space::ITEM);
    }
}

fn row(ui: &mut Ui, icon: Icon, when: String, link: impl FnOnce(&mut Ui)) {
    let what = |ui: &mut Ui| {
        ui.icon(icon, Tone::Accent);
        link(ui);
    };
    ui.ends(what, |ui| _ = ui.caption(when));
}
