//! Turning from one party to another, and adding one.

use super::dialogs::{Contents, Dialog};
use super::prelude::*;
use crate::campaign::{Party, PartyId};
use crate::daybook::Command;

/// The present party's name, as a menu of them all.
pub(super) fn switcher(ui: &mut Ui, scene: &Scene<'_>) {
    let (campaign, present) = (scene.campaign(), scene.campaign().header().party);
    let name = egui::RichText::new(&campaign.party().name).small().weak();
    let button = ui
        .add(
            egui::Button::new(name)
                .right_text(glyph(Icon::ChevronDown).weak())
                .frame_when_inactive(false)
                .truncate(),
        )
        .accessible_name("Parties");
    egui::Popup::menu(&button).show(|ui| {
        ui.spacing_mut().button_padding.x = space::ITEM;
        for (&id, party) in campaign.parties() {
            let text = format!("{} · {}", party.name, scene.date(party.now.day()));
            if ui.option(id == present, text).accessible_name(format!("Turn to {}", party.name)).clicked()
                && id != present
            {
                scene.run(Command::TurnTo(id));
                scene.desk().viewing = None;
            }
        }
        ui.rule();
        for (label, id, name) in [
            ("Rename this party…", Some(present), campaign.party().name.clone()),
            ("Add a party…", None, String::new()),
        ] {
            if ui.button(label).clicked() {
                scene.open(Dialog::of(PartyForm {
                    id,
                    party: if id.is_some() {
                        campaign.party().clone()
                    } else {
                        Party::new(name, campaign.now())
                    },
                    form: FormState::focused(),
                }));
            }
        }
    });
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
                    "Each party has its own date, purse and Today. Move a character over from the sheet.",
                );
            }
        });
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        self.form.submit(ui, "Save", || scene.submit(Command::PutParty(self.id, self.party.clone())))
            | ui.secondary("Cancel").clicked()
    }
}
