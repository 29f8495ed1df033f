//! What only the house system has: training, a fight's pool of experience, turning and endurance.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::rules::{Course, Difficulty, GivenRolls, HouseSystem, TrainingRolls, Undead};
use crate::calendar::Moment;
use crate::campaign::facts::{
    Affected, Context, Creature, Fact, LARGEST_FIGURE, Payment, Record, check_name, links, sort_once, trim,
};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, shown};
use crate::refusal::{Refusal, Result, at_most, within};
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
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let course =
            self.course(context.campaign.known("who", self.who)?, context.rules().house_system()?)?;
        self.subject = course.subject.key.to_owned();
        // Dice that are stored stay sound when the race or the rules are corrected later.
        if context.campaign.entry(context.id).is_ok_and(|old| old.fact == Fact::from(self.clone())) {
            return Ok(());
        }
        // The dice of one subject say nothing of another's.
        if let Some(old) = context.amended::<Self>().filter(|old| old.subject != self.subject) {
            self.improve.take_if(|roll| old.improve == Some(*roll) && !course.dice().range().contains(roll));
            self.gain.take_if(|roll| old.gain == Some(*roll) && *roll == 1);
        }
        let given = GivenRolls { instructor: self.instructor, improve: self.improve, gain: self.gain };
        let TrainingRolls { instructor, improve, gain } = course.rolls(given, &mut context.dice())?;
        (self.instructor, self.improve, self.gain) = (Some(instructor), Some(improve), Some(gain));
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        self.course(context.campaign.known("who", self.who)?, context.rules().house_system()?).map(drop)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        let rolls = [("instructor", self.instructor), ("improve", self.improve), ("gain", self.gain)];
        for (field, roll) in rolls {
            within(field, roll.unwrap_or(0), -LARGEST_FIGURE..=LARGEST_FIGURE)?;
        }
        within("fee", self.fee, 0..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let course = history.course(entry.id)?;
        Some(shown!(history, { "ends_at": course.period.end, "chance": course.chance }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let course = context
            .campaign
            .known("who", self.who)
            .and_then(|pupil| self.course(pupil, context.rules().house_system()?));
        let fee = course.map(|course| Payment {
            coins: course.fee().into(),
            from: Some(self.who),
            note: format!("Training in {}", course.subject.name),
            ..Payment::default()
        });
        Vec::from_iter(fee.map(Fact::from))
    }

    /// The history warns of a journey that begins during it.
    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let trip = context.history.creature_at(self.who, context.at).and_then(|pupil| pupil.trip());
        let begun = trip.filter(|trip| trip.away.start < context.at);
        let name = |id: EntryId| context.campaign.name(id);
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
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        sort_once(&mut self.who);
        for tried in &mut self.spells {
            trim(&mut tried.spell);
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        campaign.known_group("who", &self.who)?;
        at_most("spells", self.spells.len(), 500)?;
        for tried in &self.spells {
            campaign.known("spells", tried.who)?;
            check_name("spells", &tried.spell)?;
        }
        within("xp", self.xp, 0..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let earners = self.who.iter().filter_map(|&who| history.creature_at(who, entry.at));
        let xp: BTreeMap<_, _> = earners.map(|earner| (earner.name(), earner.award(entry.id))).collect();
        Some(shown!(history, { "xp": xp }))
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
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let dice = context.rules().house_system()?.turning_dice();
        self.roll = Some(dice.given_or_rolled("roll", self.roll, &mut context.dice())?);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        self.group().into_iter().try_for_each(|(_, count)| within("count", count, 1..=10_000))?;
        within("roll", self.roll.unwrap_or(0), -LARGEST_FIGURE..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let cleric = history.creature_at(self.who, entry.at)?;
        let result = cleric.house_before(entry.id).and_then(|sheet| sheet.turned(self));
        let (turned, dispelled) =
            result.map_or((0, 0), |result| (result.value.turned, result.value.dispelled));
        Some(shown!(history, { "roll": self.roll, "turned": turned, "dispelled": dispelled }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let Some(cleric) = context.history.creature_at(self.who, context.at) else { return Vec::new() };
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

    fn verdict(&self, entry: &Entry, history: &History) -> Option<String> {
        let result = history.creature_at(self.who, entry.at)?.house_before(entry.id)?.turned(self)?.value;
        let may_save = result.dispelled_by_kind.iter().any(|(kind, _)| kind.saves());
        let unless = if may_save { ", unless they save against magic" } else { "" };
        let (roll, turned, dispelled) = (self.roll?, result.turned, result.dispelled);
        Some(format!("With a roll of {roll}: {turned} turned, {dispelled} dispelled{unless}."))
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
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        if self.ep == 0 {
            return Err(Refusal::of("ep", "say how many points"));
        }
        within("ep", self.ep, -LARGEST_FIGURE..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let verb = if self.ep < 0 { "wins back" } else { "loses" };
        format!("{} {verb} {}", campaign.name(self.who), count(self.ep.abs(), "endurance point"))
    }
}
