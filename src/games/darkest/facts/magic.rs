use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::Moment;
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Fact, LONGEST_NAME, Record, StatusChange, check_name, forget, links, trim,
};
use crate::campaign::history::Warning;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id};
use crate::dice::Roll;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::healing::{Status, remedy};
use crate::rules::spells::{SPELLS, Spell, path};
use crate::words::{grouped, same_name};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Casting {
    pub(crate) who: CreatureId,
    /// Given by name or id, and stored by id.
    pub(crate) spell: String,
    /// Whose save it must penetrate.
    pub(crate) target: Option<CreatureId>,
    #[serde(default)]
    pub(crate) willing: bool,
    /// The 1E20 against a target. Left out, the program rolls.
    pub(crate) roll: Option<i64>,
}

impl Record for Casting {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        context.campaign.known("who", self.who)?;
        self.spell = context.spell_meant(&self.spell, Some(self.who))?.id.clone();
        self.roll = self.target.map(|_| self.roll.unwrap_or_else(|| context.dice().open_ended()));
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        context.campaign.spell(&self.spell).map(drop).ok_or_else(|| unknown_spell(&self.spell))
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        campaign.all_known("target", self.target)?;
        within("roll", self.roll.unwrap_or(0), ANY_ROLL)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Sheets]
    }

    fn review(&self, entry: &Entry, history: &History) -> Vec<Warning> {
        history.review_magic(entry)
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let check = history.penetration(self, entry.at)?;
        let excess = check.result.and_then(|result| result.value);
        Some(json!({
            "roll": self.roll,
            "dc": check.dc.value,
            "chance": check.chance,
            "success": excess.is_some(),
            "excess": excess,
        }))
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.who]), links(self.target), Vec::from_iter(EntryId::from_tag(&self.spell))].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.target, gone);
    }

    /// A timed spell stays on whoever it takes hold of. A cure keeps its own time.
    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let timer = || {
            let spell = context
                .campaign
                .spell(&self.spell)
                .filter(|spell| !spell.crafting && remedy(&spell.id).is_none())?;
            let caster = context.history.creature_at(self.who, context.at)?;
            let lasts = Some(spell.lasts(caster.level(), context.rules())?);
            let check = context.history.penetration(self, context.at).and_then(|check| check.result);
            let (who, note) = (self.target.unwrap_or(self.who), spell.name.clone());
            check.is_none_or(|excess| excess.value.is_some()).then(|| StatusChange {
                who,
                status: Status::Spell,
                lasts,
                note,
                ..StatusChange::default()
            })
        };
        Vec::from_iter(timer().map(Fact::from))
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let caster =
            context.history.creature_at(self.who, context.at).zip(context.campaign.spell(&self.spell));
        Vec::from_iter(caster.and_then(|(caster, spell)| caster.bar_to_casting(&spell)))
    }

    fn is_routine(&self) -> bool {
        true
    }

    fn verdict(&self, entry: &Entry, history: &History) -> Option<String> {
        let roll = grouped(self.roll?);
        Some(match history.penetration(self, entry.at)?.result?.value {
            Some(excess) => format!("With a roll of {roll}, it takes hold by {excess}."),
            None => format!("With a roll of {roll}, it is resisted."),
        })
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let spell = campaign.spell(&self.spell).map(|spell| spell.name.clone()).unwrap_or_default();
        let on = self.target.map(|target| format!(" on {}", campaign.name(target))).unwrap_or_default();
        format!("{} casts {spell}{on}", campaign.name(self.who))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ManaTransfer {
    pub(crate) from: CreatureId,
    pub(crate) to: CreatureId,
    pub(crate) mana: i64,
}

impl Record for ManaTransfer {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("from", self.from)?;
        campaign.known("to", self.to)?;
        if self.from == self.to {
            return Err(Refusal::of("to", "mana goes to someone else"));
        }
        within("mana", self.mana, 1..=10_000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Sheets]
    }

    fn review(&self, entry: &Entry, history: &History) -> Vec<Warning> {
        history.review_magic(entry)
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        history.mana_received(self, entry.at).map(|received| json!({ "received": received.value }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.from, self.to])
    }

    fn is_routine(&self) -> bool {
        true
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} sends {} mana to {}", campaign.name(self.from), self.mana, campaign.name(self.to))
    }
}

/// A spell of the campaign's own, as for a path that the book leaves blank.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OwnSpell {
    pub(crate) name: String,
    pub(crate) path: String,
    pub(crate) level: i64,
    pub(crate) range: String,
    pub(crate) duration: String,
    pub(crate) free: bool,
    pub(crate) snap: bool,
}

impl OwnSpell {
    fn spell(&self, id: Id<Self>) -> Option<Spell> {
        let (path, Self { name, level, range, duration, free, snap, .. }) =
            (path(&self.path).ok()?, self.clone());
        let (path_id, spheres, class) = (path.id.clone(), path.spheres.clone(), path.class.clone());
        Some(Spell {
            id: id.entry().tag(),
            path_id,
            path: path.title.clone(),
            spheres,
            access: path.access,
            class,
            level,
            name,
            free,
            snap,
            range,
            duration,
            ..Spell::default()
        })
    }
}

impl Record for OwnSpell {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.path = path(&self.path)?.title.clone();
        Ok(())
    }

    fn check_fit(&self, _: &Context<'_>) -> Result<()> {
        path(&self.path).map(drop)
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        at_most("range", self.range.chars().count(), LONGEST_NAME)?;
        at_most("duration", self.duration.chars().count(), LONGEST_NAME)?;
        within("level", self.level, 1..=20)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Everything]
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("New spell: {} ({} {})", self.name, self.path, self.level)
    }
}

impl Campaign {
    /// The campaign's own spells, and then the book's.
    pub(crate) fn spells(&self) -> impl Iterator<Item = Cow<'static, Spell>> {
        self.all::<OwnSpell>()
            .filter_map(|(id, _, own)| own.spell(id))
            .map(Cow::Owned)
            .chain(SPELLS.iter().map(Cow::Borrowed))
    }

    pub(crate) fn spell(&self, id: &str) -> Option<Cow<'static, Spell>> {
        match EntryId::from_tag(id).map(Id::<OwnSpell>::new) {
            Some(own) => self.get(own).ok()?.spell(own).map(Cow::Owned),
            None => crate::rules::spells::spell(id).map(Cow::Borrowed),
        }
    }
}

impl Context<'_> {
    /// Names repeat from path to path, so the one meant is the lowest that the caster knows.
    pub(crate) fn spell_meant(&self, name: &str, caster: Option<CreatureId>) -> Result<Cow<'static, Spell>> {
        let caster = caster.and_then(|who| self.history.creature_at(who, self.at));
        let named =
            self.campaign.spells().filter(|spell| same_name(&spell.name, name) || same_name(&spell.id, name));
        let meant =
            named.min_by_key(|spell| (caster.is_none_or(|caster| !caster.build().knows(spell)), spell.level));
        meant.ok_or_else(|| unknown_spell(name))
    }
}

fn unknown_spell(name: &str) -> Refusal {
    Refusal::of("spell", format!("no spell is called \"{name}\""))
}
