use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{ANY_ROLL, Affected, Bonus, Context, Fact, Record, StatusChange, links};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::dice::Roll;
use crate::games::darkest::rules::characters::{Skill, USUAL_DIFFICULTY};
use crate::games::darkest::rules::combat::Tempo;
use crate::refusal::{Refusal, Result, within};
use crate::rules::abilities::Ability;
use crate::rules::healing::Status;
use crate::words::{Keyword, grouped};

/// A roll of a skill or an ability against a difficulty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Check {
    pub(crate) who: CreatureId,
    /// A skill or an ability.
    pub(crate) skill: String,
    pub(crate) dc: i64,
    /// For the circumstances.
    #[serde(default)]
    pub(crate) modifier: i64,
    /// The 1E20. Left out, the program rolls.
    pub(crate) roll: Option<i64>,
    /// What a Ki skill gives for the next round comes with it.
    #[serde(default)]
    pub(crate) apply: bool,
}

impl Check {
    /// What forcing each kind of door adds to a Strength check.
    pub(crate) const DOORS: [(&str, i64); 3] = [("Stuck door", 0), ("Locked door", -4), ("Barred door", -8)];

    pub(crate) fn usual(who: CreatureId, skill: &str) -> Self {
        Self { who, skill: skill.to_owned(), dc: USUAL_DIFFICULTY, apply: true, ..Self::default() }
    }
}

impl Record for Check {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        self.skill = match Ability::from_word(&self.skill) {
            Ok(ability) => ability.to_string(),
            Err(_) if Skill::named(&self.skill)?.is_rolled() => Skill::named(&self.skill)?.to_string(),
            Err(_) => return Err(Refusal::of("skill", format!("{} is never rolled", self.skill))),
        };
        self.roll.get_or_insert_with(|| context.dice().open_ended());
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("dc", self.dc, ANY_ROLL)?;
        within("modifier", self.modifier, ANY_ROLL)?;
        within("roll", self.roll.unwrap_or(0), ANY_ROLL)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let creature = history.creature_at(self.who, entry.at)?;
        let ((total, success), chance) = (creature.result_of(self)?, creature.chance_of(self));
        Some(json!({ "roll": self.roll, "total": total, "success": success, "chance": chance }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let Some(creature) = context.history.creature_at(self.who, context.at).filter(|_| self.apply) else {
            return Vec::new();
        };
        let ranks = crate::rules::tables::row_for(
            &context.rules().darkest().characters.rank_bonus,
            creature.build().ranks(&self.skill),
        );
        let (to, amount, when) = match self.skill.as_str() {
            "Ki Speed" => (Tempo::BONUS, 1, ""),
            "Ki Strength" => ("attack", 2, ""),
            "Ki Grace" => ("checks", ranks, "for balance"),
            "Ki Leap" => ("checks", ranks, "to jump"),
            _ => return Vec::new(),
        };
        let feat = StatusChange {
            who: self.who,
            status: Status::AfterEffect,
            note: self.skill.clone(),
            after: Some(crate::rules::healing::next_round(context.at) - context.at),
            lasts: Some(Span::ROUND),
            bonuses: vec![Bonus { to: to.to_owned(), amount, when: when.to_owned() }],
            ..StatusChange::default()
        };
        Vec::from_iter(creature.result_of(self).filter(|(_, succeeds)| *succeeds).map(|_| feat.into()))
    }

    fn verdict(&self, entry: &Entry, history: &History) -> Option<String> {
        let (total, succeeds) = history.creature_at(self.who, entry.at)?.result_of(self)?;
        let [roll, total] = [self.roll?, total].map(grouped);
        Some(format!("{}: a roll of {roll} makes {total}.", if succeeds { "Success" } else { "Failure" }))
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} tries {} against {}", campaign.name(self.who), self.skill, self.dc)
    }
}
