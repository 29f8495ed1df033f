//! One saving throw for several creatures: a fireball, a breath, a trap.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::campaign::CreatureId;
use crate::campaign::facts::Fact;
use crate::campaign::facts::Spending;
use crate::campaign::history::Side;
use crate::daybook::{Command, Draft};
use crate::dice::{Dice, Roll, Roller};
use crate::games::fifth::characters::spell_save_dc;
use crate::games::fifth::saves::{Threat, Verdict};
use crate::games::fifth::tables::CONDITIONS;
use crate::refusal::{Refusal, Result};
use crate::ui::dialogs::Contents;
use crate::ui::prelude::*;

pub(super) struct SavingThrows {
    threat: Threat,
    who: Vec<CreatureId>,
    /// Typed, or thrown when the dice were.
    damage: i64,
    caster: Option<CreatureId>,
    throws: BTreeMap<CreatureId, Throw>,
    form: FormState,
}

struct Throw {
    /// The app's d20, which a typed total takes the place of.
    die: i64,
    total: Option<i64>,
    /// By a trait that the program does not know.
    resists: bool,
}

impl SavingThrows {
    pub(super) fn new(scene: &Scene<'_>) -> Self {
        let caster = scene.desk().fighter;
        Self {
            caster,
            threat: Threat::unnamed(),
            who: Vec::new(),
            damage: 0,
            throws: BTreeMap::new(),
            form: FormState::default(),
        }
    }

    fn verdicts<'a>(&self, scene: &Scene<'a>) -> Vec<(CreatureAt<'a>, Verdict)> {
        let verdict = |who: &CreatureId| {
            let (creature, throw) = (scene.creature_at(*who)?, self.throws.get(who)?);
            let total = throw.total.unwrap_or_else(|| self.threat.total(&creature, throw.die));
            Some((creature, self.threat.verdict(&creature, total, self.damage, throw.resists)?))
        };
        self.who.iter().filter_map(verdict).collect()
    }

    fn slot(&self, scene: &Scene<'_>) -> Option<Spending> {
        self.threat.slot(&scene.creature_at(self.caster?)?)
    }

    fn command(&self, scene: &Scene<'_>) -> Result<Command> {
        self.threat.dc.ok_or_else(|| Refusal::of("dc", "type the DC"))?;
        self.who.first().ok_or_else(|| Refusal::of("who", "choose who has to save"))?;
        let facts = self
            .verdicts(scene)
            .into_iter()
            .flat_map(|(creature, verdict)| self.threat.facts(&creature, &verdict));
        let records = self
            .slot(scene)
            .map(Fact::from)
            .into_iter()
            .chain(facts)
            .map(|fact| Command::Record(Draft::new(scene.at, fact)))
            .collect_vec();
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
        let Self { threat, who, damage, caster, throws, form } = self;
        let before = (threat.clone(), *caster);
        let fighters =
            scene.history.fights_under_way(scene.at).flat_map(|fight| fight.present()).collect_vec();
        form.show(ui, Some(scene.history), |form| {
            let shown = if threat.name.is_empty() { "Choose one" } else { &threat.name }.to_owned();
            let known =
                || Threat::known(&fighters).into_iter().map(|known| (known.clone(), known.name)).collect();
            let casters = || {
                fighters
                    .iter()
                    .copied()
                    .chain(scene.history.everyone(scene.at))
                    .map(|creature| creature.id)
                    .unique()
            };
            form.pair(
                |form| form.pick("", "Spell or monster’s action", &shown, threat, known),
                |form| {
                    form.pick_or_none(
                        "",
                        ("By", "Nobody"),
                        caster,
                        |&who| scene.campaign().name(who).to_owned(),
                        casters,
                    )
                },
            );
            threat_fields(form, threat, damage);
            form.creatures("who", "Who has to save", who);
            let foes = fighters
                .iter()
                .filter(|fighter| fighter.side() == Side::Foes && fighter.can_act())
                .collect_vec();
            if foes.len() > 1 && form.ui.compact("All the foes").clicked() {
                *who = foes.iter().map(|foe| foe.id).collect();
            }
            for row in who.chunks(4) {
                form.columns(4, |form, column| {
                    let Some(creature) = row.get(column).and_then(|&who| scene.creature_at(who)) else {
                        return;
                    };
                    let throw = throws.entry(creature.id).or_insert_with(|| Throw {
                        die: Roller::fresh().die(20),
                        total: None,
                        resists: false,
                    });
                    let hint = format!("The app rolls {}", threat.total(&creature, throw.die));
                    form.optional_number(
                        "",
                        &format!("{}’s total", creature.name()),
                        &hint,
                        &mut throw.total,
                    );
                    if creature.fact.monster.is_none() {
                        form.switch(
                            &format!("{} resists", shortened(creature.name(), 10)),
                            &mut throw.resists,
                        );
                    }
                });
            }
        });
        let has_changed = threat.name != before.0.name && threat.dc.is_none() || *caster != before.1;
        if let Some(dc) =
            caster.and_then(|who| spell_save_dc(&scene.creature_at(who)?)).filter(|_| has_changed)
        {
            threat.dc = Some(dc.value);
        }
        if threat.dice != before.0.dice {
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
        if let Some(slot) = self.slot(scene) {
            ui.muted(Fact::from(slot).describe(scene.campaign()));
        }
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let command = self.command(scene);
        self.form.submit(ui, "Apply", || scene.submit(command?)) | ui.secondary("Cancel").clicked()
    }
}

fn threat_fields(form: &mut Form<'_>, threat: &mut Threat, damage: &mut i64) {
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
