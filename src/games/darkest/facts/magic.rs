use std::borrow::Cow;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Fact, LONGEST_NAME, Record, StatusChange, check_name, check_note, links,
    trim,
};
use crate::campaign::history::Warning;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id};
use crate::dice::Roll;
use crate::games::darkest::magic::{Cast, Description};
use crate::games::darkest::medicine::remedy;
use crate::games::darkest::rules::spells::{SPELLS, Spell, path};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::healing::Status;
use crate::words::{grouped, listed, same_name};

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
    /// Its effects come with it as entries. Without this, whoever wrote it records them.
    #[serde(default)]
    pub(crate) apply: bool,
    /// Those besides `target`.
    #[serde(default)]
    pub(crate) targets: Vec<CreatureId>,
    /// Says which is meant where two spells share a name.
    #[serde(default)]
    pub(crate) path: Option<String>,
    /// How far off the target is.
    #[serde(default)]
    pub(crate) feet: Option<i64>,
    /// The monster that it calls; `None` for the strongest that it can.
    #[serde(default)]
    pub(crate) summons: Option<String>,
    /// The wand or scroll that it comes from, in place of mana.
    #[serde(default)]
    pub(crate) item: Option<EntryId>,
}

impl Casting {
    /// The status of one whose magic has been shut off.
    pub(crate) const DRAINED: &str = "Cannot cast";

    /// As the window casts.
    pub(crate) fn applied(who: CreatureId, spell: String) -> Self {
        Self { who, spell, apply: true, ..Self::default() }
    }

    pub(crate) fn all_targets(&self) -> impl Iterator<Item = CreatureId> {
        self.target.into_iter().chain(self.targets.iter().copied())
    }

    pub(crate) fn aim_at(&mut self, targets: impl IntoIterator<Item = CreatureId>) {
        let mut targets = targets.into_iter().unique();
        (self.target, self.targets) = (targets.next(), targets.collect());
    }

    fn spell_meant(&self, context: &Context<'_>) -> Result<String> {
        let is_an_id = context.campaign.spell(&self.spell).is_some();
        let Some(path) = self.path.as_deref().filter(|_| !is_an_id) else {
            return Ok(context.spell_meant(&self.spell, Some(self.who))?.id.clone());
        };
        let is_of_the_path = |spell: &Spell| {
            same_name(&spell.path, path)
                || crate::games::darkest::rules::spells::path(path).is_ok_and(|path| path.id == spell.path_id)
        };
        let meant = context.likeliest_spell(&self.spell, Some(self.who), is_of_the_path);
        meant
            .map(|spell| spell.id.clone())
            .ok_or_else(|| Refusal::of("path", format!("{path} has no spell called \"{}\"", self.spell)))
    }
}

impl Record for Casting {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        context.campaign.known("who", self.who)?;
        self.spell = self.spell_meant(context)?;
        self.aim_at(self.all_targets().collect_vec());
        if let Some(monster) = &mut self.summons {
            *monster = context.rules().monster_called("summons", monster)?.name;
        }
        let is_rolled = self.apply || self.target.is_some();
        self.roll = is_rolled.then(|| self.roll.unwrap_or_else(|| context.dice().open_ended()));
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        context.campaign.spell(&self.spell).map(drop).ok_or_else(|| unknown_spell(&self.spell))
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        at_most("targets", self.targets.len(), 500)?;
        campaign.all_known("target", self.all_targets())?;
        if let Some(item) = self.item {
            campaign.belonging("item", item)?;
        }
        self.path.iter().chain(&self.summons).try_for_each(|name| check_name("path", name))?;
        within("feet", self.feet.unwrap_or(0), 0..=100_000)?;
        within("roll", self.roll.unwrap_or(0), ANY_ROLL)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::SheetsThatDay]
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
        [
            links([self.who]),
            links(self.all_targets()),
            Vec::from_iter(self.item),
            Vec::from_iter(EntryId::from_tag(&self.spell)),
        ]
        .concat()
    }

    fn forget(&mut self, gone: EntryId) {
        self.aim_at(self.all_targets().filter(|target| target.entry() != gone).collect_vec());
    }

    /// A timed spell stays on whoever it takes hold of. A cure keeps its own time.
    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        if self.apply {
            return Cast::of(self, context).map(|cast| cast.entries()).unwrap_or_default();
        }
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
        let bar =
            caster.filter(|_| self.item.is_none()).and_then(|(caster, spell)| caster.bar_to_casting(&spell));
        let others = Cast::of(self, context).filter(|_| self.apply).map(|cast| cast.cautions());
        bar.into_iter().chain(others.into_iter().flatten()).collect()
    }

    fn awaits_dice(&self) -> bool {
        self.apply && self.roll.is_none()
    }

    fn verdict(&self, entry: &Entry, history: &History) -> Option<String> {
        if history.campaign().spell(&self.spell)?.is_an_attack() && self.apply {
            return Some(history.account_of(entry).join(" ")).filter(|account| !account.is_empty());
        }
        let targets =
            if self.targets.is_empty() { vec![self.target] } else { self.all_targets().map(Some).collect() };
        let outcomes = targets.into_iter().filter_map(|target| {
            let name = target.filter(|_| !self.targets.is_empty()).map(|who| history.campaign().name(who));
            Some(match (history.penetration_of(self, target, entry.at)?.result?.value, name) {
                (Some(excess), None) => format!("it works, with {excess} to spare"),
                (Some(excess), Some(name)) => format!("it takes hold of {name} by {excess}"),
                (None, Some(name)) => format!("{name} resists"),
                (None, None) => if target.is_some() { "it is resisted" } else { "it fails" }.to_owned(),
            })
        });
        let harms = history
            .campaign()
            .about(entry.id)
            .filter(|other| other.came_with == Some(entry.id) && matches!(other.fact, Fact::Damage(_)));
        let effects =
            harms.map(|harm| harm.fact.describe(history.campaign()) + ".").chain(history.account_of(entry));
        Some(
            [format!("With a roll of {}, {}.", grouped(self.roll?), listed(outcomes))]
                .into_iter()
                .chain(effects)
                .join(" "),
        )
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let spell = campaign.spell(&self.spell).map(|spell| spell.name.clone()).unwrap_or_default();
        let on = self
            .target
            .map(|_| format!(" on {}", campaign.names(&self.all_targets().collect_vec())))
            .unwrap_or_default();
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
        &[Affected::SheetsThatDay]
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
    /// What it does, in the GM's words.
    pub(crate) text: String,
    /// In the notation of the printed spells' effects.
    pub(crate) effects: String,
    pub(crate) targets: String,
}

impl OwnSpell {
    /// A blank spell that lasts as the duration says, if that is like "10 min" or "1 min/lvl".
    fn timing(&self) -> Spell {
        let (length, each) = self.duration.split_once('/').unwrap_or((&self.duration, ""));
        let Ok(span) = Span::parse(&length.replace("rnd", "round"), Span::WEEK) else {
            return Spell::default();
        };
        Spell {
            duration_kind: "timed".to_owned(),
            duration_amount: Some(span.0),
            duration_unit: "second".to_owned(),
            duration_per_level: !each.is_empty(),
            ..Spell::default()
        }
    }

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
            ..self.timing()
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
        check_note("text", &self.text)?;
        at_most("effects", self.effects.len(), 1000)?;
        Description::of_own(self).check()?;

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
            None => crate::games::darkest::rules::spells::spell(id).map(Cow::Borrowed),
        }
    }
}

impl Context<'_> {
    /// Names repeat from path to path, so the one meant is the lowest that the caster knows.
    pub(crate) fn spell_meant(&self, name: &str, caster: Option<CreatureId>) -> Result<Cow<'static, Spell>> {
        self.likeliest_spell(name, caster, |_| true).ok_or_else(|| unknown_spell(name))
    }

    fn likeliest_spell(
        &self,
        name: &str,
        caster: Option<CreatureId>,
        fits: impl Fn(&Spell) -> bool,
    ) -> Option<Cow<'static, Spell>> {
        let caster = caster.and_then(|who| self.history.creature_at(who, self.at));
        let named = self
            .campaign
            .spells()
            .filter(|spell| (same_name(&spell.name, name) || same_name(&spell.id, name)) && fits(spell));
        named.min_by_key(|spell| {
            let knows = caster.is_some_and(|caster| caster.build().knows(spell));
            let could_learn = caster.is_some_and(|caster| caster.build().is_open_to(spell));
            (!knows, !could_learn, spell.level)
        })
    }

    /// Whether the mana for this entry has been paid by the one that brings it about.
    pub(crate) fn comes_with_a_casting(&self) -> bool {
        self.came_with.is_some_and(|cause| self.campaign.get::<Casting>(Id::new(cause)).is_ok())
    }
}

fn unknown_spell(name: &str) -> Refusal {
    Refusal::of("spell", format!("no spell is called \"{name}\""))
}
