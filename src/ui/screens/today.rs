//! The party at a glance, what is coming, and a strip of the timeline.

use super::world::today::Threads;
use super::{Screen, creature};
use crate::campaign::history::Prospect;
use crate::games::Offered;
use crate::rules::Feature;
use crate::ui::action::Action;
use crate::ui::lanes::Lanes;
use crate::ui::prelude::*;

const MOST_EVENTS: usize = 8;
const MOST_WARNINGS: usize = 4;

#[derive(Default)]
pub(super) struct Today {
    lanes: Lanes,
    threads: std::cell::RefCell<Threads>,
}

impl Today {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.scrolling("today", |ui| {
            let bottom = ui.max_rect().bottom();
            let aside = (ui.available_width() * 0.28).max(size::ASIDE);
            ui.split(
                ui.available_width() - aside - space::PAGE,
                |ui| {
                    self.threads.borrow_mut().questions(ui, scene);
                    super::travel::today::show(ui, scene);
                    super::workshop::stay::card(ui, scene);
                    party(ui, scene);
                    super::first_steps::show(ui, scene);
                },
                |ui| {
                    coming_up(ui, scene);
                    self.threads.borrow_mut().quests(ui, scene);
                },
            );
            let room = (bottom - ui.cursor().top() - space::WIDE).max(size::NOTICE);
            ui.card(|ui| self.lanes.show(ui, scene, room));
        });
    }
}

fn party(ui: &mut Ui, scene: &Scene<'_>) {
    ui.section("The party");
    let party: Vec<_> = scene.history.party(scene.at).collect();
    if party.is_empty() {
        let purpose = "Each player character gets a card here, with wounds, journeys, work and experience. A name is enough to begin.";
        ui.empty_state("Nobody has joined yet", purpose, |ui| {
            scene.first_steps(
                ui,
                &[Action::AddCharacter]
                    .into_iter()
                    .chain(scene.game_actions(Offered::AsAWayToAddACharacter).take(1))
                    .chain([Action::Import])
                    .collect::<Vec<_>>(),
            );
            if scene.history.players(scene.at).next().is_some()
                && ui.secondary("Bring someone over").clicked()
            {
                scene.go_to(Destination::RosterBoard);
            }
        });
        ui.add_space(space::ITEM);
        return;
    }
    ui.card_grid(party.len(), size::CARD, |ui, index| card(ui, scene, party[index]));
    ui.horizontal_wrapped(|ui| quick_entries(ui, scene));
    ui.add_space(space::ITEM);
}

fn card(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.spacing_mut().item_spacing.y = space::HAIR;
    scene.title_link(ui, creature.id);
    ui.caption(creature.summary());
    ui.add_space(space::HAIR);
    creature::hit_points(ui, scene, creature);
    ui.add_space(space::HAIR);
    creature::experience(ui, scene, creature, "Experience");
    ui.add_space(space::ITEM);
    creature::chips(ui, scene, creature);
    super::counters::buttons(ui, scene, creature);
    ui.add_space(space::SMALL);
    creature::doings(ui, scene, creature);
}

fn quick_entries(ui: &mut Ui, scene: &Scene<'_>) {
    ui.spacing_mut().item_spacing = egui::Vec2::splat(space::SMALL);
    let mut actions = vec![
        Action::Damage,
        Action::Injure,
        Action::Rest,
        Action::Pay,
        Action::Jot,
        Action::AddNote,
        Action::PrepareEncounter,
    ];
    actions.extend(scene.game_actions(Offered::OnToday).chain(scene.game_actions(Offered::AsAnAward)));
    actions.extend([Action::LogSession, Action::AddCharacter]);
    for action in actions.into_iter().filter(|action| action.is_offered(scene)) {
        scene.bind(ui.compact(action.label()), action);
    }
}

fn coming_up(ui: &mut Ui, scene: &Scene<'_>) {
    ui.section("Coming up");
    ui.card(|ui| {
        warnings(ui, scene);
        for member in scene.history.party(scene.at) {
            if let Some(job) = member.open_jobs().find(|job| {
                job.waits_for(scene.at, scene.history).is_some_and(|worker| worker.id == member.id)
            }) {
                ui.warning(format!(
                    "{} makes no progress until {} gets up",
                    scene.campaign().name(job.id),
                    member.name()
                ));
                ui.rule();
            }
        }
        let mut events = scene.history.agenda(scene.at).peekable();
        if events.peek().is_none() {
            ui.muted("Nothing is due. Wounds, journeys, work and levels will be listed here.");
        }
        for (index, event) in events.by_ref().take(MOST_EVENTS).enumerate() {
            if index > 0 {
                ui.rule();
            }
            scene.event_row(ui, event, event.at.relative_to(scene.at));
        }
        if events.next().is_some() && ui.compact("More on the timeline").clicked() {
            scene.act(Action::Show(Screen::Timeline));
        }
        recovery(ui, scene);
        last_session(ui, scene);
    });
    ui.add_space(space::ITEM);
}

fn recovery(ui: &mut Ui, scene: &Scene<'_>) {
    let fit = scene.history.everyone_fit(scene.at);
    let left_out: Vec<_> = scene.history.not_recovering(scene.at).take(MOST_WARNINGS).collect();
    if fit.is_none() && left_out.is_empty() {
        return;
    }
    ui.rule();
    for absent in &left_out {
        let prospect = match absent.prospect() {
            Prospect::NotHealing => "needs care to be fit".to_owned(),
            other => other.describe(|at| scene.date(at.day())),
        };
        ui.ends(|ui| scene.link(ui, absent.id), |ui| _ = ui.toned(Tone::Wound, prospect));
    }
    if let Some(fit) = fit {
        let is_undecided = scene.history.party(scene.at).any(|member| member.is_undecided());
        let who = match (left_out.is_empty(), is_undecided) {
            (true, false) => "Everyone is fit on",
            (true, true) => "All are likely fit on",
            (false, false) => "The rest are fit on",
            (false, true) => "The rest are likely fit on",
        };
        ui.fact_row(who, |ui| scene.explained(ui, fit, |at| scene.date(at.day())));
    }
    if scene.uses(Feature::Healing) && ui.compact("Compare ways to recover").clicked() {
        scene.go_to(Destination::RecoveryPlans);
    }
}

fn last_session(ui: &mut Ui, scene: &Scene<'_>) {
    let Some((id, ..)) = scene.history.sessions().rfind(|(_, at, _)| *at <= scene.at) else {
        return;
    };
    let recap = |ui: &mut Ui| {
        if ui.compact("Recap").accessible_name("Recap of the last session").clicked() {
            scene.choose(id);
            scene.go_to(Destination::Recap);
        }
    };
    ui.rule();
    ui.ends(|ui| _ = (ui.muted("Last session"), scene.link(ui, id)), recap);
}

fn warnings(ui: &mut Ui, scene: &Scene<'_>) {
    let (all, party) = (scene.warnings(), scene.campaign().header().party);
    let mut warnings =
        all.iter().filter(|warning| scene.history.is_affair_of(party, warning.entry, scene.at));
    for warning in warnings.by_ref().take(MOST_WARNINGS) {
        let text = warning.describe(scene.history);
        let look = |ui: &mut Ui| {
            scene.allow_button(ui, warning, &text);
            if ui.compact("Look").accessible_name(format!("Look: {text}")).clicked() {
                scene.reveal(warning.entry);
            }
        };
        ui.wrapping_ends(|ui| ui.warning(&text), look);
        ui.rule();
    }
    if let more @ 1.. = warnings.count() {
        if ui.compact(&count(more as i64, "more warning")).clicked() {
            scene.go_to(Destination::Warnings);
        }
        ui.rule();
    }
}
