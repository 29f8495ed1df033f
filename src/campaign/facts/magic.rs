use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{ANY_ROLL, Fact, Gate, Record, StatusChange, forget, links, tidy_name};
use crate::campaign::{Campaign, CreatureId, EntryId, Id};
use crate::dice::Roll;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::healing::{Status, remedy};
use crate::rules::spells::{SPELLS, Spell, path};
use crate::words::same_name;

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
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        self.spell = gate.spell_meant(&self.spell, Some(self.who))?.id.clone();
        gate.all_known("target", self.target)?;
        self.roll = self.target.map(|_| self.roll.unwrap_or_else(|| gate.dice().open_ended()));
        within("roll", self.roll.unwrap_or(0), ANY_ROLL)
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.who]), links(self.target), Vec::from_iter(EntryId::from_tag(&self.spell))].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.target, gone);
    }

    /// A timed spell stays on whoever it takes hold of. A cure keeps its own time.
    fn companions(&self, gate: &Gate<'_>) -> Vec<Fact> {
        let timer = || {
            let spell = gate
                .campaign
                .spell(&self.spell)
                .filter(|spell| !spell.crafting && remedy(&spell.id).is_none())?;
            let caster = gate.history.creature_at(self.who, gate.at)?;
            let lasts = Some(spell.lasts(caster.level(), gate.rules())?);
            let check = gate.history.penetration(self, gate.at).and_then(|check| check.result);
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

    fn cautions(&self, gate: &Gate<'_>) -> Vec<String> {
        let caster = gate.history.creature_at(self.who, gate.at).zip(gate.campaign.spell(&self.spell));
        Vec::from_iter(caster.and_then(|(caster, spell)| caster.bar_to_casting(&spell)))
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
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("from", self.from)?;
        gate.known("to", self.to)?;
        if self.from == self.to {
            return Err(Refusal::of("to", "mana goes to someone else"));
        }
        within("mana", self.mana, 1..=10_000)
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.from, self.to])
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
    fn admit(&mut self, _: &Gate<'_>) -> Result<()> {
        tidy_name("name", &mut self.name)?;
        self.path = path(&self.path)?.title.clone();
        at_most("range", self.range.chars().count(), super::LONGEST_NAME)?;
        at_most("duration", self.duration.chars().count(), super::LONGEST_NAME)?;
        within("level", self.level, 1..=20)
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

impl Gate<'_> {
    /// Names repeat from path to path, so the one meant is the lowest that the caster knows.
    pub(super) fn spell_meant(&self, name: &str, caster: Option<CreatureId>) -> Result<Cow<'static, Spell>> {
        let caster = caster.and_then(|who| self.history.creature_at(who, self.at));
        let named =
            self.campaign.spells().filter(|spell| same_name(&spell.name, name) || same_name(&spell.id, name));
        let meant =
            named.min_by_key(|spell| (caster.is_none_or(|caster| !caster.build().knows(spell)), spell.level));
        meant.ok_or_else(|| Refusal::of("spell", format!("no spell is called \"{name}\"")))
    }
}
