use serde::{Deserialize, Serialize};

use super::{Gate, Kind, LARGEST_FIGURE, Record, links, tidy_name};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, InjuryId};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::healing::{Care, Severity};
use crate::words::{Keyword, count, same_name};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Damage {
    pub(crate) who: CreatureId,
    pub(crate) hp: i64,
}

impl Record for Damage {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        within("hp", self.hp, 0..=LARGEST_FIGURE)
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} loses {}", campaign.name(self.who), count(self.hp, "hit point"))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Heal {
    pub(crate) who: CreatureId,
    pub(crate) hp: i64,
}

impl Record for Heal {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        Damage { who: self.who, hp: self.hp }.admit(gate)
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is healed of {}", campaign.name(self.who), count(self.hp, "hit point"))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Injury {
    pub(crate) who: CreatureId,
    pub(crate) name: String,
    pub(crate) severity: Severity,
    #[serde(default)]
    pub(crate) penalty: i64,
    /// What can be mended apart, such as bone and muscle.
    #[serde(default)]
    pub(crate) parts: Vec<String>,
}

impl Record for Injury {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        tidy_name("name", &mut self.name)?;
        within("penalty", self.penalty, -1000..=0)?;
        at_most("parts", self.parts.len(), 50)?;
        self.parts.iter_mut().try_for_each(|part| tidy_name("parts", part))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is injured: {} ({})", campaign.name(self.who), self.name, self.severity)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CareChange {
    pub(crate) who: CreatureId,
    pub(crate) care: Care,
    /// Left out, the whole creature.
    pub(crate) injury: Option<InjuryId>,
}

impl Record for CareChange {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        match self.injury {
            Some(_) if self.care == Care::BedRest => {
                Err(Refusal::of("care", "bed rest is for the whole patient, not one injury"))
            }
            Some(injury) => injury_of(self.who, injury, gate).map(|_| ()),
            None => Ok(()),
        }
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.who]), links(self.injury)].concat()
    }

    fn follow(&mut self, amended: &Entry) -> Result<()> {
        self.who = Injury::within(&amended.fact).map_or(self.who, |injury| injury.who);
        Ok(())
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let of_injury = self.injury.map(|injury| format!(" ({})", campaign.name(injury))).unwrap_or_default();
        format!("{}’s care{of_injury}: {}", campaign.name(self.who), self.care.label().to_lowercase())
    }
}

/// An injury, or one part of it, made whole at once.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mend {
    pub(crate) who: CreatureId,
    pub(crate) injury: InjuryId,
    pub(crate) part: Option<String>,
}

impl Record for Mend {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        let injury = injury_of(self.who, self.injury, gate)?;
        if let Some(part) = &mut self.part {
            let known = injury.parts.iter().find(|each| same_name(each, part));
            *part = known.cloned().ok_or_else(|| {
                Refusal::of("part", format!("{} has no part called \"{part}\"", injury.name))
            })?;
        }
        Ok(())
    }

    fn links(&self) -> Vec<EntryId> {
        vec![self.who.entry(), self.injury.entry()]
    }

    fn follow(&mut self, amended: &Entry) -> Result<()> {
        let Some(injury) = Injury::within(&amended.fact) else { return Ok(()) };
        self.who = injury.who;
        match &self.part {
            Some(part) if !injury.parts.iter().any(|each| same_name(each, part)) => {
                Err(Refusal::of("parts", format!("another entry mends \"{part}\": change that one first")))
            }
            _ => Ok(()),
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let part = self.part.as_ref().map(|part| format!(" ({part})")).unwrap_or_default();
        format!("{} is mended: {}{part}", campaign.name(self.who), campaign.name(self.injury))
    }
}

fn injury_of<'a>(who: CreatureId, injury: InjuryId, gate: &'a Gate<'_>) -> Result<&'a Injury> {
    let patient = gate.known("who", who)?;
    let injury = gate.campaign().get(injury).ok().filter(|injury| injury.who == who);
    injury.ok_or_else(|| Refusal::of("injury", format!("choose one of {}’s injuries", patient.name)))
}
