//! One saving throw for several creatures: a fireball, a breath, a trap.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::campaign::CreatureId;
use crate::daybook::{Command, Draft};
use crate::dice::{Dice, Roll, Roller};
use crate::games::fifth::saves::{Threat, Verdict};
use crate::games::fifth::tables::CONDITIONS;
use crate::refusal::Refusal;
use crate::refusal::Result;
use crate::ui::dialogs::Contents;
use crate::ui::prelude::*;

pub(super) struct SavingThrows {
    threat: Threat,
    who: Vec<CreatureId>,
    /// Typed, or thrown when the dice were.
    damage: i64,
    /// The app's d20 for each, which a typed total takes the place of.
    rolls: BTreeMap<CreatureId, (i64, Option<i64>)>,
    form: FormState,
}

impl SavingThrows {
    pub(super) fn new() -> Self {
        Self {
            threat: Threat::unnamed(),
            who: Vec::new(),
            damage: 0,
            rolls: BTreeMap::new(),
            form: FormState::focused(),
        }
    }

    fn verdicts<'a>(&self, scene: &Scene<'a>) -> Vec<(CreatureAt<'a>, Verdict)> {
        let verdict = |who: &CreatureId| {
            let (creature, &(die, typed)) = (scene.creature_at(*who)?, self.rolls.get(who)?);
            let total = typed.unwrap_or_else(|| self.threat.total(&creature, die));
            Some((creature, self.threat.verdict(&creature, total, self.damage)?))
        };
        self.who.iter().filter_map(verdict).collect()
    }

    fn command(&self, scene: &Scene<'_>) -> Result<Command> {
        self.threat.dc.ok_or_else(|| Refusal::of("dc", "type the DC"))?;
        self.who.first().ok_or_else(|| Refusal::of("who", "choose who has to save"))?;
        let facts = self
            .verdicts(scene)
            .into_iter()
            .flat_map(|(creature, verdict)| self.threat.facts(&creature, &verdict));
        let records = facts.map(|fact| Command::Record(Draft::new(scene.at, fact))).collect_vec();
        records.first().ok_or_else(|| Refusal::new("Nobody is harmed, so there is nothing to record."))?;
        let title = if self.threat.name.is_empty() { "Saving throws" } else { &self.threat.name };
        Ok(Command::Together(Some(title.to_owned()), records))
    }
}

impl Contents for SavingThrows {
    fn title(&self) -> String {
        "Saving throws".to_owned()
    }

    fn width(&self) -> f32 {
        size::PAGE
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let Self { threat, who, damage, rolls, form } = self;
        let dice_before = threat.dice.clone();
        form.show(ui, Some(scene.history), |form| {
            threat_fields(form, threat, damage, scene);
            form.creatures("who", "Who has to save", who);
            for row in who.chunks(4) {
                form.columns(4, |form, column| {
                    let Some(creature) = row.get(column).and_then(|&who| scene.creature_at(who)) else {
                        return;
                    };
                    let (die, typed) =
                        rolls.entry(creature.id).or_insert_with(|| (Roller::fresh().die(20), None));
                    let hint = format!("The app rolls {}", threat.total(&creature, *die));
                    form.optional_number("", &format!("{}’s total", creature.name()), &hint, typed);
                });
            }
        });
        if threat.dice != dice_before {
            *damage = threat.dice.as_ref().map_or(0, |dice| dice.throw(&mut Roller::fresh()).0.max(0));
        }
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.horizontal_wrapped(|ui| {
            for (creature, Verdict { is_saved, damage }) in self.verdicts(scene) {
                let (tone, outcome) = if is_saved { (Tone::Travel, "saves") } else { (Tone::Wound, "fails") };
                let harm = if damage > 0 { format!(", {damage} damage") } else { String::new() };
                ui.chip(tone, format!("{} {outcome}{harm}", creature.name()));
            }
        });
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let command = self.command(scene);
        self.form.submit(ui, "Apply", || scene.submit(command?)) | ui.secondary("Cancel").clicked()
    }
}

fn threat_fields(form: &mut Form<'_>, threat: &mut Threat, damage: &mut i64, scene: &Scene<'_>) {
    let shown = if threat.name.is_empty() {
        "Choose one, or fill in the rest".to_owned()
    } else {
        threat.name.clone()
    };
    form.pick("", "Spell or monster’s action", &shown, threat, || {
        let fighters =
            scene.history.fights_under_way(scene.at).flat_map(|fight| fight.fighters()).collect_vec();
        Threat::known(&fighters).into_iter().map(|known| (known.clone(), known.name)).collect()
    });
    form.columns(3, |form, column| match column {
        0 => form.optional_number("dc", "DC", "8 + proficiency + ability", &mut threat.dc),
        1 => form.listed_keyword("", "Save", &mut threat.ability),
        _ => form.pick_or_none(
            "",
            ("A failure leaves", "No condition"),
            &mut threat.condition,
            String::clone,
            || CONDITIONS.iter().map(|condition| condition.name.clone()),
        ),
    });
    form.columns(4, |form, column| match column {
        0 => form.optional("", "Dice", "None", &mut threat.dice, Dice::to_string, str::parse),
        1 => form.number("hp", "Damage rolled", damage),
        2 => form.text("", "Of type", "Any", &mut threat.damage_type),
        _ => form.field("", "On a save", |form| form.switch("Half damage", &mut threat.is_halved)),
    });
}
