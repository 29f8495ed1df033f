//! What only the house system has: training, a fight's pool of experience, turning and endurance.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Creature, Fact, Gate, LARGEST_FIGURE, Payment, Record, links, tidy_name};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::house::{Course, Difficulty, GivenRolls, HouseSystem, TrainingRolls, Undead};
use crate::words::{Keyword, capitalised, count, grouped, listed};

/// A course with an instructor. Its dice are stored at the start, and count at the end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Training {
    pub(crate) who: CreatureId,
    /// An attribute or a skill.
    pub(crate) subject: String,
    /// Times the usual fee.
    pub(crate) fee: i64,
    pub(crate) full_time: bool,
    /// These three are dice totals, before any bonus. The program rolls those left out.
    pub(crate) instructor: Option<i64>,
    pub(crate) improve: Option<i64>,
    pub(crate) gain: Option<i64>,
}

impl Default for Training {
    fn default() -> Self {
        let (who, subject, full_time, instructor, improve, gain) = Default::default();
        Self { who, subject, fee: 1, full_time, instructor, improve, gain }
    }
}

impl Training {
    pub(crate) fn course<'a>(&self, pupil: &Creature, game: &'a HouseSystem) -> Result<Course<'a>> {
        game.course(&self.subject, game.races.find("race", &pupil.race)?, self.fee, self.full_time)
    }

    pub(crate) fn rolls(&self) -> Option<TrainingRolls> {
        Some(TrainingRolls { instructor: self.instructor?, improve: self.improve?, gain: self.gain? })
    }
}

impl Record for Training {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        let course = self.course(gate.known("who", self.who)?, gate.rules().house_system()?)?;
        self.subject = course.subject.key.to_owned();
        // Dice that are stored stay sound when the race or the rules are corrected later.
        if gate.campaign.entry(gate.id).is_ok_and(|old| old.fact == Fact::from(self.clone())) {
            return Ok(());
        }
        // The dice of one subject say nothing of another's.
        if let Some(old) = gate.amended::<Self>().filter(|old| old.subject != self.subject) {
            self.improve.take_if(|roll| old.improve == Some(*roll) && !course.dice().range().contains(roll));
            self.gain.take_if(|roll| old.gain == Some(*roll) && *roll == 1);
        }
        let given = GivenRolls { instructor: self.instructor, improve: self.improve, gain: self.gain };
        let TrainingRolls { instructor, improve, gain } = course.rolls(given, &mut gate.dice())?;
        (self.instructor, self.improve, self.gain) = (Some(instructor), Some(improve), Some(gain));
        Ok(())
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn companions(&self, gate: &Gate<'_>) -> Vec<Fact> {
        let course =
            gate.known("who", self.who).and_then(|pupil| self.course(pupil, gate.rules().house_system()?));
        let fee = course.map(|course| Payment {
            coins: course.fee().into(),
            from: Some(self.who),
            note: format!("Training in {}", course.subject.name),
            ..Payment::default()
        });
        Vec::from_iter(fee.map(Fact::from))
    }

    /// The history warns of a journey that begins during it.
    fn cautions(&self, gate: &Gate<'_>) -> Vec<String> {
        let trip = gate.history.creature_at(self.who, gate.at).and_then(|pupil| pupil.trip());
        let begun = trip.filter(|trip| trip.away.start < gate.at);
        let name = |id: EntryId| gate.campaign.name(id);
        Vec::from_iter(
            begun
                .map(|trip| format!("{} is still on {} then", name(self.who.entry()), name(trip.id.entry()))),
        )
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} trains {}", campaign.name(self.who), HouseSystem::subject_name(&self.subject))
    }
}

/// The experience of one fight: a pool that is shared by class, and each mage's spells.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CombatAward {
    pub(crate) name: String,
    pub(crate) xp: i64,
    pub(crate) who: Vec<CreatureId>,
    pub(crate) spells: Vec<SpellTried>,
}

impl Default for CombatAward {
    fn default() -> Self {
        Self { name: "A fight".to_owned(), xp: 0, who: Vec::new(), spells: Vec::new() }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpellTried {
    pub(crate) who: CreatureId,
    pub(crate) spell: String,
    pub(crate) difficulty: Difficulty,
    #[serde(default)]
    pub(crate) failed: bool,
}

impl Record for CombatAward {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        tidy_name("name", &mut self.name)?;
        gate.some_of("who", &mut self.who)?;
        at_most("spells", self.spells.len(), 500)?;
        for tried in &mut self.spells {
            gate.known("spells", tried.who)?;
            tidy_name("spells", &mut tried.spell)?;
        }
        within("xp", self.xp, 0..=LARGEST_FIGURE)
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied().chain(self.spells.iter().map(|tried| tried.who)))
    }

    fn forget(&mut self, gone: EntryId) {
        self.spells.retain(|tried| tried.who.entry() != gone);
        // The others' shares must not grow because one has left the roster.
        if self.who.len() > 1 && self.who.iter().any(|who| who.entry() == gone) {
            self.xp -= self.xp / self.who.len() as i64;
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: {} experience for {}", self.name, grouped(self.xp), campaign.names(&self.who))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Turning {
    pub(crate) who: CreatureId,
    pub(crate) undead: Undead,
    pub(crate) count: i64,
    /// The rest of a mixed group.
    #[serde(default)]
    pub(crate) others: BTreeMap<Undead, i64>,
    /// The total of the dice. Left out, the program rolls.
    pub(crate) roll: Option<i64>,
}

impl Turning {
    pub(crate) fn group(&self) -> Vec<(Undead, i64)> {
        [(self.undead, self.count)].into_iter().chain(self.others.clone()).collect()
    }
}

impl Record for Turning {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        self.group().into_iter().try_for_each(|(_, count)| within("count", count, 1..=10_000))?;
        let dice = gate.rules().house_system()?.turning_dice();
        self.roll = Some(dice.given_or_rolled("roll", self.roll, &mut gate.dice())?);
        Ok(())
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn cautions(&self, gate: &Gate<'_>) -> Vec<String> {
        let Some(cleric) = gate.history.creature_at(self.who, gate.at) else { return Vec::new() };
        let is_a_layman = cleric.house().is_some_and(|sheet| !sheet.class.turns_undead);
        let beyond = cleric
            .house()
            .and_then(|sheet| sheet.turning(self).err())
            .map(|refusal| capitalised(&refusal.cause));
        is_a_layman
            .then(|| format!("{}’s class does not turn undead", cleric.name()))
            .into_iter()
            .chain(beyond)
            .collect()
    }

    fn name(&self) -> Option<&str> {
        Some("Turning undead")
    }

    fn awaits_dice(&self) -> bool {
        self.roll.is_none()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let group =
            self.group().into_iter().map(|(kind, count)| format!("{} ×{count}", kind.label().to_lowercase()));
        format!("{} tries to turn {}", campaign.name(self.who), listed(group))
    }
}

/// Endurance points that are lost; or won back, if negative.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exertion {
    pub(crate) who: CreatureId,
    pub(crate) ep: i64,
}

impl Record for Exertion {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        if self.ep == 0 {
            return Err(Refusal::of("ep", "say how many points"));
        }
        within("ep", self.ep, -LARGEST_FIGURE..=LARGEST_FIGURE)
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let verb = if self.ep < 0 { "wins back" } else { "loses" };
        format!("{} {verb} {}", campaign.name(self.who), count(self.ep.abs(), "endurance point"))
    }
}
