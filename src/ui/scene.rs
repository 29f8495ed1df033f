//! What a screen is handed for one frame: the campaign as of one moment, and the way to ask for
//! changes.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use egui::{Response, Ui};
use lucide_icons::Icon;

use super::action::Action;
use super::composer::Composer;
use super::desk::{Chosen, Desk};
use super::dialogs::Dialog;
use super::notice::Notice;
use super::theme::Tone;
use super::widgets::{Controls, Texts, shortened, working};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::Fact;
use crate::campaign::history::{Advance, CreatureAt, Trip, Warning};
use crate::campaign::world::PageKey;
use crate::campaign::{Campaign, CreatureId, EntryId, History};
use crate::daybook::{Command, Draft};
use crate::refusal::{Refusal, Result};
use crate::rules::{Explained, Feature, Working};

pub(crate) struct Scene<'a> {
    pub(crate) history: &'a Arc<History>,
    /// Now, unless another day is being looked at.
    pub(crate) at: Moment,
    pub(crate) chosen: Chosen,
    desk: RefCell<&'a mut Desk>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(history: &'a Arc<History>, desk: &'a mut Desk) -> Self {
        Self {
            history,
            at: desk.viewing.unwrap_or(history.now()),
            chosen: desk.chosen,
            desk: RefCell::new(desk),
        }
    }

    pub(crate) fn desk(&self) -> RefMut<'_, &'a mut Desk> {
        self.desk.borrow_mut()
    }

    pub(crate) fn campaign(&self) -> &'a Campaign {
        self.history.campaign()
    }

    pub(crate) fn creature_at(&self, id: CreatureId) -> Option<CreatureAt<'a>> {
        self.history.creature_at(id, self.at)
    }

    /// Those that matter at the moment in view. A long story has thousands that no longer do.
    pub(crate) fn warnings(&self) -> Rc<[Warning]> {
        self.desk()
            .warnings
            .get(self.history, &self.at, || self.history.warnings(self.at).cloned().collect())
            .clone()
    }

    pub(crate) fn trips_under_way(&self) -> Vec<&'a Trip> {
        let under_way = || self.history.trips_under_way(self.at).map(|trip| trip.id).collect();
        let mut desk = self.desk();
        desk.trips_under_way
            .get(self.history, &self.at, under_way)
            .iter()
            .filter_map(|&id| self.history.trip(id))
            .collect()
    }

    /// Who is in on something, until the game master says otherwise.
    pub(crate) fn living_party(&self) -> Vec<CreatureId> {
        self.history.party(self.at).filter(CreatureAt::is_alive).map(|member| member.id).collect()
    }

    pub(crate) fn uses(&self, feature: Feature) -> bool {
        self.history.rules_at(self.at).uses(feature)
    }

    pub(crate) fn date(&self, day: Day) -> String {
        self.history.calendar().short_date(day, self.at)
    }

    pub(crate) fn moment(&self, at: Moment) -> String {
        self.history.calendar().short_moment(at, self.at)
    }

    /// For a form, which shows a refusal itself.
    pub(crate) fn submit(&self, command: Command) -> Result<()> {
        self.desk().apply(command)
    }

    /// For a single press. What would reach further than it says is shown first.
    pub(crate) fn run(&self, command: Command) {
        match Dialog::preview(&command, self.history) {
            Some(preview) => self.open(preview),
            None => self.report(self.submit(command)),
        }
    }

    /// Tells the user of a failure that has no form to stand in.
    pub(crate) fn report(&self, result: Result<()>) {
        if let Err(refusal) = result {
            self.desk().notice = Some(Notice::Refused(refusal));
        }
    }

    /// Records a fact at the moment in view, without a form.
    pub(crate) fn record(&self, fact: impl Into<Fact>) {
        self.run(Command::Record(Draft::new(self.at, fact)));
    }

    /// For one click that could do harm elsewhere: any warning is shown in its form first.
    pub(crate) fn record_unless_it_warns(&self, fact: impl Into<Fact>) {
        let draft = Draft::new(self.at, fact);
        match crate::daybook::preview(Command::Record(draft.clone()), self.history) {
            Ok(outcome) if !outcome.warnings.is_empty() => self.compose(draft.fact),
            _ => self.run(Command::Record(draft)),
        }
    }

    /// Opens the form for a new fact.
    pub(crate) fn compose(&self, fact: impl Into<Fact>) {
        self.open(Dialog::entry(Composer::new(Draft::new(self.at, fact))));
    }

    pub(crate) fn amend(&self, id: impl Into<EntryId>) {
        let Ok(entry) = self.campaign().entry(id) else { return };
        let page = self
            .campaign()
            .world()
            .page(PageKey::Entry(entry.id))
            .filter(|_| matches!(entry.fact, Fact::Page(_)));
        self.open(
            page.map_or_else(|| Dialog::entry(Composer::amending(entry)), |page| Dialog::page_details(&page)),
        );
    }

    pub(crate) fn open(&self, dialog: Dialog) {
        self.desk().dialog = Some(dialog);
    }

    pub(crate) fn look_at(&self, at: Moment) {
        if self.history.calendar().check_reach(at.day()).is_ok() {
            self.desk().viewing = (at != self.history.now()).then_some(at);
        }
    }

    pub(crate) fn choose(&self, id: impl Into<EntryId>) {
        self.desk().choose(id.into());
    }

    pub(crate) fn advance(&self, wanted: Moment, run_on: bool) -> Result<()> {
        let advance = self.history.advance(wanted, run_on);
        if advance.to != advance.from || advance.danger.is_none() {
            self.submit(Command::Advance(advance.to))?;
        }
        if let Some(danger) = advance.danger {
            let (what, left) = (danger.describe(self.history), self.history.time_left(advance.to, danger.at));
            self.desk().notice = Some(Notice::Refused(Refusal::new(format!(
                "The fight goes on, so the clock stops here. In {left}: {what}."
            ))));
            return Ok(());
        }
        let mut desk = self.desk();
        // Checks on the way have only now been rolled.
        let events = desk.daybook.history().events_between(advance.from, advance.to).collect();
        let advance = Advance { events, ..advance };
        let stops = advance.events.iter().filter(|event| event.at == advance.to && !run_on);
        let stops: Vec<_> = stops.copied().collect();
        (desk.viewing, desk.notice) = (None, Some(Notice::Digest(advance)));
        drop(desk);
        for event in stops {
            self.attend_to(event);
        }
        Ok(())
    }

    pub(crate) fn advance_or_say_why(&self, wanted: Moment) {
        self.report(self.advance(wanted, false));
    }

    /// Makes a control stand for an action, with its shortcut as the tooltip.
    pub(crate) fn bind(&self, control: Response, action: Action) {
        let shortcut = control.ctx.format_shortcut(&action.shortcut());
        if control.on_hover_text(shortcut).clicked() {
            self.act(action);
        }
    }

    pub(crate) fn action_button(&self, ui: &mut Ui, action: Action) {
        self.bind(ui.secondary(action.label()), action);
    }

    /// For an empty screen. The first is the likeliest.
    pub(crate) fn first_steps(&self, ui: &mut Ui, actions: &[Action]) {
        for (place, &action) in actions.iter().filter(|action| action.is_offered(self)).enumerate() {
            self.bind(
                if place == 0 { ui.primary(action.label()) } else { ui.secondary(action.label()) },
                action,
            );
        }
    }

    pub(crate) fn amend_button(&self, ui: &mut Ui, id: impl Into<EntryId>, what: &str) {
        if ui.icon_button(lucide_icons::Icon::Pencil, &format!("Edit {what}")).clicked() {
            self.amend(id);
        }
    }

    /// A name that leads to what it names.
    pub(crate) fn link(&self, ui: &mut Ui, id: impl Into<EntryId> + Copy) {
        self.mark_if_secret(ui, id.into());
        if ui.name_link(self.campaign().name(id)).clicked() {
            self.reveal(id);
        }
    }

    pub(crate) fn mark_if_secret(&self, ui: &mut Ui, id: EntryId) {
        if self.campaign().entry(id).is_ok_and(|entry| entry.secret) {
            ui.icon(Icon::EyeOff, Tone::Muted).on_hover_text("For the GM only");
        }
    }

    /// The first few of a group, side by side.
    pub(crate) fn links(&self, ui: &mut Ui, group: &[CreatureId]) {
        const MOST: usize = 12;
        const LONGEST_NAME: usize = 30;
        ui.horizontal_wrapped(|ui| {
            for &who in group.iter().take(MOST) {
                if ui.compact(&shortened(self.campaign().name(who), LONGEST_NAME)).clicked() {
                    self.reveal(who);
                }
            }
            if let more @ 1.. = group.len().saturating_sub(MOST) {
                ui.caption(format!("and {more} more"));
            }
        });
    }

    pub(crate) fn title_link(&self, ui: &mut Ui, id: impl Into<EntryId> + Copy) {
        if ui.title_link(self.campaign().name(id)).clicked() {
            self.reveal(id);
        }
    }

    pub(crate) fn figure(&self, ui: &mut Ui, text: impl Into<String>, working: impl FnOnce() -> Working) {
        working::figure(ui, self.history, text, working);
    }

    pub(crate) fn explained<T>(&self, ui: &mut Ui, figure: Explained<T>, written: impl FnOnce(T) -> String) {
        self.figure(ui, written(figure.value), || figure.working);
    }
}
