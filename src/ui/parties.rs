//! Turning from one party to another, adding one, and bringing one home.

use super::dialogs::{Contents, Dialog};
use super::memo::Memo;
use super::notice::warning_list;
use super::prelude::*;
use crate::campaign::facts::Holder;
use crate::campaign::{Party, PartyId};
use crate::daybook::{PartyCommand, preview};
use crate::money::Money;

impl Scene<'_> {
    pub(crate) fn turn_to_party(&self, party: PartyId) {
        self.run(PartyCommand::TurnTo(party).into());
        self.desk().viewing = None;
    }
}

/// The present party's name, as a menu of them all.
pub(super) fn switcher(ui: &mut Ui, scene: &Scene<'_>) {
    let (campaign, present) = (scene.campaign(), scene.campaign().header().party);
    let name = egui::RichText::new(&campaign.party().name).small().weak();
    let button = egui::Button::new(name).right_text(glyph(Icon::ChevronDown).weak());
    let button = ui.add(button.frame_when_inactive(false).truncate()).accessible_name("Parties");
    egui::Popup::menu(&button).show(|ui| {
        ui.spacing_mut().button_padding.x = space::ITEM;
        let in_play = scene.history.parties_in_play();
        let (playing, dissolved): (Vec<_>, Vec<_>) =
            campaign.parties().iter().partition(|(id, _)| in_play.contains(id) || **id == present);
        choices(ui, scene, &playing);
        if !dissolved.is_empty() {
            ui.menu_button("Earlier parties", |ui| {
                egui::ScrollArea::vertical()
                    .max_height(size::NOTICE)
                    .show(ui, |ui| choices(ui, scene, &dissolved));
            });
        }
        ui.rule();
        if ui.menu_item("Roster board and expeditions").clicked() {
            scene.go_to(Destination::RosterBoard);
        }
        for (label, id, party) in [
            ("Rename this party…", Some(present), campaign.party().clone()),
            ("Add a party…", None, Party::new("", campaign.now())),
        ] {
            if ui.menu_item(label).clicked() {
                scene.open(Dialog::of(PartyForm { id, party, form: FormState::focused() }));
            }
        }
    });
}

fn choices(ui: &mut Ui, scene: &Scene<'_>, parties: &[(&PartyId, &Party)]) {
    for &(&id, party) in parties {
        let is_present = id == scene.campaign().header().party;
        let option = ui.option(is_present, format!("{} · {}", party.name, scene.date(party.now.day())));
        if option.accessible_name(format!("Turn to {}", party.name)).clicked() && !is_present {
            scene.turn_to_party(id);
            ui.close();
        }
    }
}

struct PartyForm {
    id: Option<PartyId>,
    party: Party,
    form: FormState,
}

impl Contents for PartyForm {
    fn title(&self) -> String {
        if self.id.is_some() { "Rename the party" } else { "Add a party" }.to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.form.show(ui, Some(scene.history), |form| {
            form.text("name", "Name", "", &mut self.party.name);
            if self.id.is_none() {
                form.moment("at", "Its date", &mut self.party.now);
                form.ui.muted(
                    "Each party has its own date, purse and Today. The roster board regroups characters.",
                );
            }
            if scene.campaign().parties().len() > 1 || self.id.is_none() {
                form.switch("Secret from the other parties’ players", &mut self.party.secret);
            }
        });
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        self.form.submit(ui, "Save", || scene.submit(PartyCommand::Put(self.id, self.party.clone()).into()))
            | ui.secondary("Cancel").clicked()
    }
}

pub(super) fn coming_home(party: PartyId) -> Dialog {
    Dialog::of(ComingHome { party, shares_out: true, warnings: Memo::default() })
}

struct ComingHome {
    party: PartyId,
    shares_out: bool,
    warnings: Memo<bool, Vec<String>>,
}

impl Contents for ComingHome {
    fn title(&self) -> String {
        "Come home".to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let Self { party, shares_out, .. } = *self;
        let (holder, now) = (Holder::Party(party), scene.history.now_of(party).unwrap_or(scene.at));
        ui.label(format!(
            "Dissolved, {} frees its members on {}, each for any new expedition. Kept, it plays on with its own date and purse.",
            holder.name(scene.campaign()),
            scene.date(now.day())
        ));
        let purse = scene.history.purse(holder, now).value;
        if purse > Money::ZERO {
            let label = format!("Share out its {} if it is dissolved", scene.history.coins().show(purse));
            ui.checkbox(&mut self.shares_out, label);
        }
        let warnings = self.warnings.get(scene.history, &shares_out, || {
            let outcome = preview(PartyCommand::Dissolve { party, shares_out }.into(), scene.history);
            outcome.map(|outcome| outcome.warnings).unwrap_or_default()
        });
        warning_list(ui, warnings);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let dissolves = ui.primary("Dissolve the party").clicked();
        if dissolves {
            scene.run(PartyCommand::Dissolve { party: self.party, shares_out: self.shares_out }.into());
            scene.desk().viewing = None;
        }
        dissolves | ui.secondary("Keep the party").clicked()
    }
}
