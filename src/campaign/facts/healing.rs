use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Affected, Context, Kind, LARGEST_FIGURE, Record, check_name, links, sort_once, trim};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Fact, StatusEnd};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id, InjuryId, shown};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::healing::{Anatomy, Care, Part, Place, Severity, Status, healing_time, time_to_heal};
use crate::rules::{Explained, Feature, Figure, Rules, Source, Working};
use crate::words::{Keyword, count, same_name};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Damage {
    pub(crate) who: CreatureId,
    pub(crate) hp: i64,
}

impl Record for Damage {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("hp", self.hp, 0..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let victim = context.history.creature_at(self.who, context.at).filter(|_| self.hp > 0);
        let was_concentrating = victim.is_some_and(|victim| victim.has(Status::Concentrating));
        Vec::from_iter(was_concentrating.then(|| StatusEnd::of_all(self.who, Status::Concentrating).into()))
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
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("hp", self.hp, 0..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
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
    /// Of each part, or of the whole if it has none. Left out, what the words suggest.
    #[serde(default)]
    pub(crate) anatomy: Vec<Anatomy>,
    /// Left out, that of its anatomy.
    pub(crate) place: Option<Place>,
    /// Hit points a round.
    #[serde(default)]
    pub(crate) bleeding: i64,
    /// In place of the rules' time. Where they give none, a wound without this stays until it is mended.
    pub(crate) heals_in: Option<Span>,
    /// Rounds, unless it is healed first.
    pub(crate) dies_in: Option<i64>,
    /// What holds for as long as it is open, such as a coma.
    #[serde(default)]
    pub(crate) statuses: Vec<Status>,
}

impl Injury {
    /// An injury without parts is one part, which goes by its name.
    pub(crate) fn part_names(&self) -> &[String] {
        if self.parts.is_empty() { std::slice::from_ref(&self.name) } else { &self.parts }
    }

    pub(crate) fn healing_time(&self, race: &str, rules: &Rules) -> Option<Explained<Span>> {
        let typed = self
            .heals_in
            .map(|span| Working::new(Source::Entries).total("Needs", Figure::Span(span)).gives(span));
        typed.or_else(|| rules.uses(Feature::Healing).then(|| healing_time(self.severity, race, rules)))
    }

    /// The same without its working, which a replay would only throw away.
    pub(crate) fn time_to_heal(&self, race: &str, rules: &Rules) -> Option<Span> {
        self.heals_in
            .or_else(|| rules.uses(Feature::Healing).then(|| time_to_heal(self.severity, race, rules)))
    }

    pub(crate) fn whereabouts(&self) -> Option<Place> {
        self.place.or_else(|| self.anatomy.iter().find_map(|part| part.place))
    }

    /// What `read` makes of each part's words. A place in the wound's own name holds for all of them.
    pub(crate) fn anatomy_by(&self, read: fn(&str) -> Anatomy) -> Vec<Anatomy> {
        let place = Place::named_in(&self.name);
        let parts = self.part_names().iter().map(|words| read(words));
        parts.map(|part| Anatomy { place: place.or(part.place), ..part }).collect()
    }

    #[must_use]
    pub(crate) fn with_suggested_anatomy(self) -> Self {
        Self { anatomy: self.anatomy_by(Anatomy::suggested_by), ..self }
    }

    /// After its name or parts have changed from `old`’s: new words suggest anew, and the rest is kept.
    pub(crate) fn follow_words(&mut self, old: &Self) {
        let [suggested, was_suggested] = [&*self, old].map(|injury| injury.anatomy_by(Anatomy::suggested_by));
        let kept = |words: &String, suggested: Anatomy| {
            let part = old.part_names().iter().position(|other| other == words);
            let part = part.or((self.parts.is_empty() && old.parts.is_empty()).then_some(0))?;
            old.anatomy.get(part).copied().filter(|_| was_suggested[part] == suggested)
        };
        let parts = self.part_names().iter().zip(suggested);
        self.anatomy = parts.map(|(words, suggested)| kept(words, suggested).unwrap_or(suggested)).collect();
    }

    pub(crate) fn anatomy(&self, part: usize) -> Part {
        self.anatomy.get(part).copied().unwrap_or_default().into()
    }
}

impl Record for Injury {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.parts.iter_mut().for_each(trim);
        match context.amended::<Self>() {
            _ if self.anatomy.is_empty() => self.anatomy = self.anatomy_by(Anatomy::suggested_by),
            Some(old) if old.anatomy == self.anatomy => self.follow_words(old),
            _ => {}
        }
        sort_once(&mut self.statuses);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        check_name("name", &self.name)?;
        within("penalty", self.penalty, -1000..=0)?;
        within("bleeding", self.bleeding, 0..=1000)?;
        within("dies_in", self.dies_in.unwrap_or(0), 0..=1_000_000)?;
        let has_a_figure = |status: &&Status| status.is_timed() || status.amount_means().is_some();
        if let Some(status) = self.statuses.iter().find(has_a_figure) {
            let cause = format!("{} needs a figure: record it by itself", status.key());
            return Err(Refusal::of("statuses", cause));
        }
        at_most("parts", self.parts.len(), 50)?;
        if self.anatomy.len() != self.part_names().len() {
            return Err(Refusal::of("anatomy", "give one for each part, or one for a wound without parts"));
        }
        self.parts.iter().try_for_each(|part| check_name("parts", part))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        history.wound(Id::new(entry.id)).map(|wound| shown!(history, { "heals_at": wound.ends }))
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
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        match self.injury {
            Some(_) if self.care == Care::BedRest => {
                Err(Refusal::of("care", "bed rest is for the whole patient, not one injury"))
            }
            Some(injury) => injury_of(self.who, injury, campaign).map(drop),
            None => Ok(()),
        }
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Healing)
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
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        resolve_part(&mut self.part, injury_of(self.who, self.injury, context.campaign)?)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        still_has(self.part.as_deref(), injury_of(self.who, self.injury, campaign)?)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        vec![self.who.entry(), self.injury.entry()]
    }

    fn follow(&mut self, amended: &Entry) -> Result<()> {
        let Some(injury) = Injury::within(&amended.fact) else { return Ok(()) };
        self.who = injury.who;
        still_has(self.part.as_deref(), injury)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let part = self.part.as_ref().map(|part| format!(" ({part})")).unwrap_or_default();
        format!("{} is mended: {}{part}", campaign.name(self.who), campaign.name(self.injury))
    }
}

pub(super) fn resolve_part(part: &mut Option<String>, injury: &Injury) -> Result<()> {
    let Some(part) = part else { return Ok(()) };
    let known = injury.parts.iter().find(|known| same_name(known, part)).cloned();
    *part =
        known.ok_or_else(|| Refusal::of("part", format!("{} has no part called \"{part}\"", injury.name)))?;
    Ok(())
}

pub(super) fn still_has(part: Option<&str>, amended: &Injury) -> Result<()> {
    match part {
        Some(part) if !amended.parts.iter().any(|known| same_name(known, part)) => {
            Err(Refusal::of("parts", format!("another entry mends \"{part}\": change that one first")))
        }
        _ => Ok(()),
    }
}

pub(super) fn injury_of(who: CreatureId, injury: InjuryId, campaign: &Campaign) -> Result<&Injury> {
    let patient = campaign.known("who", who)?;
    let injury = campaign.get(injury).ok().filter(|injury| injury.who == who);
    injury.ok_or_else(|| Refusal::of("injury", format!("choose one of {}’s injuries", patient.name)))
}
