//! What every game's attack line has: an attack that is suggested afresh after each entry.

use std::sync::{Arc, Weak};

use egui::Ui;

use crate::campaign::EncounterId;
use crate::campaign::facts::Fact;
use crate::refusal::Refusal;
use crate::ui::action::Action;
use crate::ui::notice::Notice;
use crate::ui::prelude::*;
use crate::ui::screens::combat::{Command, CreatureId, Draft, Fight};

#[derive(Default)]
pub(crate) struct Line<T> {
    pub(crate) attack: T,
    pub(crate) form: FormState,
    suggested: T,
    suggested_for: (Weak<History>, EncounterId),
}

impl<T: Clone + PartialEq + Into<Fact>> Line<T> {
    pub(crate) fn renew(
        &mut self,
        ui: &Ui,
        scene: &Scene<'_>,
        fight: &Fight<'_>,
        suggest: impl FnOnce() -> T,
    ) {
        let is_stale =
            self.suggested_for.0.as_ptr() != Arc::as_ptr(scene.history) || self.suggested_for.1 != fight.id;
        if is_stale && scene.desk().dialog.is_none() {
            let suggested = suggest();
            // An entry beside the attack, such as a spent spell slot, leaves what is typed alone.
            if suggested != self.suggested || self.suggested_for.1 != fight.id {
                self.attack = suggested.clone();
            }
            (self.suggested, self.form) = (suggested, FormState::focused());
            self.suggested_for = (Arc::downgrade(scene.history), fight.id);
        }
        // A field always has the keyboard here, so with nothing typed Ctrl+Z means the last entry.
        if self.attack == self.suggested
            && ui.input_mut(|input| input.consume_shortcut(&Action::Undo.shortcut()))
        {
            scene.act(Action::Undo);
        }
    }

    pub(crate) fn fields(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<'_>,
        fields: impl FnOnce(&mut Form<'_>, &mut T),
    ) {
        let before = self.attack.clone();
        self.form.show(ui, Some(scene.history), |form| fields(form, &mut self.attack));
        self.form.refusal.take_if(|_| self.attack != before);
    }

    pub(crate) fn strike_button(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let command = Command::Record(Draft::new(scene.at, self.attack.clone()));
        if !self.form.submit(ui, "Strike", || scene.submit(command)) {
            return;
        }
        self.attack = self.suggested.clone();
        if let Some(Notice::Done { result, warnings, .. }) = &mut scene.desk().notice {
            // The log says it all.
            (*result, *warnings) = Default::default();
        }
    }
}

/// A field in which a few letters name a fighter.
pub(crate) fn fighter(
    form: &mut Form<'_>,
    key: &str,
    label: &str,
    fight: &Fight<'_>,
    who: &mut Option<CreatureId>,
) {
    let campaign = form.history().campaign();
    let write = |who: &Option<CreatureId>| who.map(|who| campaign.name(who).to_owned()).unwrap_or_default();
    let read = |text: &str| match text.trim() {
        "" => Ok(None),
        letters => {
            fight.fighter_called(letters).map(Some).ok_or_else(|| Refusal::new("nobody here is called that"))
        }
    };
    let reading =
        who.map_or_else(|| label.to_owned(), |who| format!("{label}: {}", shortened(campaign.name(who), 20)));
    form.field(key, &reading, |form| form.input(label, "A few letters", who, write, read));
}
