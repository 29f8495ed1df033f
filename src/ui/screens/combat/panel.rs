//! The next blow, in a few keys: attacker, target, roll, Enter.

use std::sync::{Arc, Weak};

use crate::campaign::facts::Strike;
use crate::campaign::history::Fight;
use crate::campaign::{CreatureId, EncounterId, EntryId};
use crate::daybook::{Command, Draft};
use crate::refusal::Refusal;
use crate::rules::combat::Action;
use crate::ui::forms::combat as fields;
use crate::ui::notice::Notice;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Panel {
    strike: Strike,
    /// What the panel suggested, before anything was typed.
    suggested: Strike,
    /// The campaign and the fight that it was suggested for.
    suggested_for: (Weak<History>, EncounterId),
    form: FormState,
}

impl Panel {
    pub(super) fn target(&self) -> CreatureId {
        self.strike.target
    }

    /// And moves on to the roll.
    pub(super) fn aim_at(&mut self, target: CreatureId) {
        self.strike.target = target;
        self.form.focus(fields::ATTACK_ROLL.to_owned());
    }
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
        let is_stale =
            self.suggested_for.0.as_ptr() != Arc::as_ptr(scene.history) || self.suggested_for.1 != fight.id;
        if is_stale && scene.desk().dialog.is_none() {
            self.suggest(scene, fight);
        }
        // The fields keep the keyboard, so with nothing typed in them undo means the last blow.
        let undo = crate::ui::action::Action::Undo;
        if self.strike == self.suggested && ui.input_mut(|input| input.consume_shortcut(&undo.shortcut())) {
            scene.act(undo);
        }
        let (order, before) = ((scene.at, EntryId::LAST), self.strike.clone());
        self.form.show(ui, Some(scene.history), |form| {
            let mut target = scene.creature_at(self.strike.target).map(|each| each.id);
            form.pair(
                |form| fighter(form, "attacker", "Attacker", fight, &mut self.strike.attacker),
                |form| fighter(form, "target", "Target", fight, &mut target),
            );
            if self.strike.attacker != before.attacker {
                self.strike = usual_strike(scene, self.strike.attacker);
            }
            self.strike.target = target.unwrap_or_default();
            form.pair_of(&mut self.strike, fields::attack_roll, fields::critical_rolls);
            fields::means(form, &mut self.strike, order);
            fields::particulars(form, &mut self.strike, order);
        });
        self.form.refusal.take_if(|_| self.strike != before);
        self.prospects(ui, scene);
        let command = Command::Record(Draft::new(scene.at, self.strike.clone()));
        let mut is_struck = false;
        ui.toolbar(
            |ui| _ = ui.caption("Tab between fields, Enter to strike"),
            |ui| is_struck = self.form.submit(ui, "Strike", || scene.submit(command)),
        );
        // The list of blows tells it all, so the notice need not.
        if let (true, Some(Notice::Done { result, warnings, .. })) = (is_struck, &mut scene.desk().notice) {
            (*result, *warnings) = Default::default();
        }
    }

    /// Whoever is next, against their last target if that still stands.
    fn suggest(&mut self, scene: &Scene<'_>, fight: &Fight<'_>) {
        let attacker = fight.next_to_strike();
        let mut strikes = fight.blows().into_iter().filter_map(|entry| Some(entry.as_kind::<Strike>()?.2));
        let last_target = strikes.find(|strike| strike.attacker == attacker).map(|strike| strike.target);
        let target = last_target.filter(|&who| scene.creature_at(who).is_some_and(|each| each.can_act()));
        let strike = Strike { target: target.unwrap_or_default(), ..usual_strike(scene, attacker) };
        *self = Self {
            suggested: strike.clone(),
            strike,
            suggested_for: (Arc::downgrade(scene.history), fight.id),
            form: FormState::focused(),
        };
    }

    fn prospects(&self, ui: &mut Ui, scene: &Scene<'_>) {
        let attacker = self.strike.attacker.and_then(|who| scene.creature_at(who));
        attacker.and_then(|each| each.bar_to(Action::Attack)).into_iter().for_each(|bar| ui.warning(bar));
        if let Ok(aim) = scene.history.aim(&self.strike, (scene.at, EntryId::LAST)) {
            ui.rule();
            let obstacle = fields::prospects(ui, scene.history, &self.strike, scene.at, &aim).err();
            obstacle
                .filter(|_| self.form.refusal.is_none())
                .into_iter()
                .for_each(|refusal| ui.warning(capitalised(&refusal.cause)));
        }
        self.form.show_refusal(ui);
    }
}

fn usual_strike(scene: &Scene<'_>, attacker: Option<CreatureId>) -> Strike {
    attacker.and_then(|who| scene.creature_at(who)).map(|each| each.usual_strike()).unwrap_or_default()
}

/// Its label says who the letters were taken for.
fn fighter(form: &mut Form<'_>, key: &str, label: &str, fight: &Fight<'_>, who: &mut Option<CreatureId>) {
    let campaign = form.history().campaign();
    let write = |who: &Option<CreatureId>| who.map(|who| campaign.name(who).to_owned()).unwrap_or_default();
    let read = |text: &str| match text.trim() {
        "" => Ok(None),
        letters => {
            fight.fighter_called(letters).map(Some).ok_or_else(|| Refusal::new("nobody here is called that"))
        }
    };
    let reading =
        who.map_or_else(|| label.to_owned(), |who| format!("{label}: {}", shortened(campaign.name(who), 12)));
    form.field(key, &reading, |form| form.input(label, "A few letters", who, write, read));
}
