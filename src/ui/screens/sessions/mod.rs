//! Sessions: the next ones as they are prepared and played, and the log of those that were.

mod plan;
mod progress;

use itertools::Itertools;

use super::world::texts;
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, PageId, Session};
use crate::campaign::world::PageView;
use crate::campaign::{EntryId, Id};
use crate::daybook::Draft;
use crate::games::Offered;
use crate::ui::action::Action;
use crate::ui::composer::Composer;
use crate::ui::dialogs::{Dialog, EndSession};
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::ui::writing::TextField;
use crate::words::keywords;

type Logged<'a> = (Id<Session>, Moment, &'a Session);

keywords! {
    Tab {
        Notes = "notes", "Notes";
        Recap = "recap", "Recap";
        Progress = "progress", "Progress";
    }
}

#[derive(Clone, Copy)]
enum Listed<'a> {
    Planned(PageView<'a>),
    Logged(Logged<'a>),
}

impl<'a> Listed<'a> {
    fn entry(self) -> EntryId {
        match self {
            Self::Planned(plan) => plan.id().unwrap_or_default().entry(),
            Self::Logged((id, ..)) => id.entry(),
        }
    }

    fn row(self, scene: &Scene<'_>, chosen: EntryId) -> ListRow {
        let (detail, badge) = match self {
            Self::Planned(plan) if is_in_play(scene, &plan) => {
                ("Being played".to_owned(), Some((Tone::Travel, "Now".to_owned())))
            }
            Self::Planned(_) => ("In preparation".to_owned(), Some((Tone::Accent, "To play".to_owned()))),
            Self::Logged((_, at, session)) => (scene.date(at.day()) + &played(session), None),
        };
        let title = scene.campaign().name(self.entry()).to_owned();
        ListRow { title, detail, badge, is_chosen: self.entry() == chosen }
    }
}

#[derive(Default)]
pub(super) struct Sessions {
    pub(super) tab: Tab,
    plan: plan::Plan,
    recap: Memo<Id<Session>, String>,
}

impl Sessions {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let campaign = scene.campaign();
        let logged: Vec<Logged<'_>> = scene.history.sessions().rev().collect();
        let plans = campaign.world().planned_sessions().into_iter().map(Listed::Planned);
        let listed = plans.chain(logged.iter().copied().map(Listed::Logged)).collect_vec();
        let chosen = listed.iter().find(|listed| Some(listed.entry()) == scene.chosen.session);
        let Some(&chosen) = chosen.or(listed.first()) else {
            return ui.scrolling("no session", |ui| {
                let purpose =
                    "Prepare an evening, jot as you play, and end it with a recap and its experience.";
                ui.empty_state("No session yet", purpose, |ui| {
                    if campaign.world().jottings().next().is_none() {
                        scene.first_steps(ui, &[Action::PrepareSession, Action::LogSession]);
                    } else if ui.primary("End the session…").clicked() {
                        scene.end_session(None);
                    }
                });
                plan::jottings(ui, scene);
                unlogged_awards(ui, scene);
            });
        };
        let list = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                let prepare = ui.secondary("Prepare one").accessible_name(Action::PrepareSession.label());
                scene.bind(prepare, Action::PrepareSession);
                scene.action_button(ui, Action::LogSession);
            });
            let title = |listed: &Listed<'_>| campaign.name(listed.entry());
            let row = |listed: &Listed<'_>| listed.row(scene, chosen.entry());
            if let Some(picked) = ui.searchable_chooser("sessions", &listed, title, row) {
                scene.choose(picked.entry());
            }
        };
        ui.split(size::LIST, list, |ui| {
            ui.tabs(&mut self.tab);
            ui.scrolling("session", |ui| match (self.tab, chosen) {
                (Tab::Notes, Listed::Planned(plan)) => self.plan.show(ui, scene, &plan),
                (Tab::Notes, Listed::Logged(session)) => notes(ui, scene, session),
                (Tab::Recap, Listed::Logged((id, ..))) => ui.card(|ui| self.recap(ui, scene, id)),
                // What is read out before a session is the recap of the last.
                (Tab::Recap, Listed::Planned(_)) => match logged.first() {
                    Some(&(id, ..)) => ui.card(|ui| self.recap(ui, scene, id)),
                    None => _ = ui.muted("There is a recap to read out once a session has ended."),
                },
                (Tab::Progress, _) => progress::show(ui, scene, &logged),
            });
        });
    }

    fn recap(&mut self, ui: &mut Ui, scene: &Scene<'_>, id: Id<Session>) {
        let recap = self.recap.get(scene.history, &id, || scene.history.recap(id).unwrap_or_default());
        let field = TextField::Recap(id);
        let is_reworded = scene.campaign().get(id).is_ok_and(|session| !session.recap.is_empty());
        ui.toolbar(
            |ui| _ = ui.muted("To read out. It keeps the GM’s secrets."),
            |ui| {
                if ui.secondary("Print…").clicked() {
                    scene.choose(id);
                    scene.act(Action::Export);
                }
                if ui.secondary("Copy").clicked() {
                    ui.ctx().copy_text(recap.clone());
                }
                if is_reworded
                    && ui
                        .secondary("Write it afresh")
                        .on_hover_text("From the entries, without your changes")
                        .clicked()
                {
                    scene.set_text(field, String::new());
                }
                if !is_reworded && ui.secondary("Edit").clicked() {
                    let (_, below_its_title) = recap.split_once('\n').unwrap_or_default();
                    scene.set_text(field, below_its_title.trim().to_owned());
                    scene.desk().begins_writing = Some(field);
                }
            },
        );
        if is_reworded {
            scene.text_in_place(ui, field, "Recap", "");
        } else {
            scene.markdown(ui, recap);
        }
    }
}

impl Scene<'_> {
    fn session_draft(&self) -> Draft {
        let played = Some(chrono::Local::now().date_naive());
        Draft::new(self.at, Session { played, present: self.living_party(), ..Session::default() })
    }

    /// If anything has been jotted, the session in play is the one that is logged.
    pub(crate) fn log_session(&self) {
        let world = self.campaign().world();
        if world.jottings().next().is_some() {
            return self.end_session(world.planned_sessions().first().and_then(PageView::id));
        }
        self.open(Dialog::entry(Composer::new(self.session_draft())));
    }

    pub(crate) fn end_session(&self, plan: Option<PageId>) {
        let mut draft = self.session_draft();
        if let (Fact::Session(session), Some(plan)) = (&mut draft.fact, plan) {
            self.campaign().name(plan).clone_into(&mut session.title);
        }
        self.open(Dialog::of(EndSession::new(draft, plan)));
    }
}

fn played(session: &Session) -> String {
    session.played.map(|played| format!(" · played {}", played.format("%-d %b %Y"))).unwrap_or_default()
}

fn notes(ui: &mut Ui, scene: &Scene<'_>, (id, _, session): Logged<'_>) {
    let sheet = |ui: &mut Ui| {
        ui.card(|ui| heading(ui, scene, id, session));
        texts(ui, scene, |audience| TextField::Session(id, audience));
    };
    ui.page_with_aside(sheet, |ui| {
        plan::jottings(ui, scene);
        unlogged_awards(ui, scene);
    });
}

fn heading(ui: &mut Ui, scene: &Scene<'_>, id: Id<Session>, session: &Session) {
    ui.toolbar(|ui| _ = ui.headline(&session.title), |ui| scene.amend_button(ui, id, &session.title));
    if let Some((since, until)) = scene.history.session_covers(id) {
        let days = [since, until].into_iter().map(|at| scene.date(at.day()));
        ui.muted(days.dedup().join(" to ") + &played(session));
    }
    ui.horizontal_wrapped(|ui| {
        for creature in scene.history.everyone(scene.at) {
            let Some(points) = creature.award(id.entry()).filter(|&points| points != 0) else { continue };
            let chip =
                ui.chip(Tone::Experience, format!("{} {}", shortened(creature.name(), 30), signed(points)));
            if chip.interact(egui::Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                scene.reveal(creature.id);
            }
        }
    });
    awards(ui, scene, Some(id));
}

fn unlogged_awards(ui: &mut Ui, scene: &Scene<'_>) {
    if let Some(award) = scene.game_actions(Offered::AsAnAward).next() {
        ui.card(|ui| {
            ui.toolbar(|ui| _ = ui.section("Since the last session"), |ui| scene.action_button(ui, award));
            awards(ui, scene, None);
        });
    }
}

fn awards(ui: &mut Ui, scene: &Scene<'_>, session: Option<Id<Session>>) {
    for entry in scene.history.awards_in(session) {
        let earners = entry.links().into_iter().filter_map(|who| scene.creature_at(Id::new(who)));
        let earned = earners
            .map(|earner| format!("{} {}", earner.name(), signed(earner.award(entry.id).unwrap_or(0))));
        let name = scene.campaign().name(entry.id);
        ui.ends(|ui| _ = ui.label(name), |ui| scene.amend_button(ui, entry.id, name));
        ui.caption(itertools::join(earned, ", "));
    }
}

/// The next session is being played once the GM jots, or is ready to.
fn is_in_play(scene: &Scene<'_>, plan: &PageView<'_>) -> bool {
    let world = scene.campaign().world();
    let is_next = world.planned_sessions().first().is_some_and(|next| next.key() == plan.key());
    is_next && (scene.desk().jotter.is_open || world.jottings().next().is_some())
}
