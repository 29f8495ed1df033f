use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::calendar::Moment;
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Creature, Fact, LARGEST_FIGURE, Record, Role, check_name, check_note, links,
    trim,
};
use crate::campaign::{Campaign, CreatureId, EncounterId, EntryId, Id};
use crate::refusal::{Result, at_most, within};
use crate::rules::Rules;
use crate::words::listed;

const MOST_FIGHTERS: usize = 500;

/// Who is to fight. It has no date until its first round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Encounter {
    pub(crate) name: String,
    pub(crate) who: Vec<CreatureId>,
    /// Each becomes a creature that belongs to the encounter, and is on no roster.
    pub(crate) monsters: Vec<Band>,
    /// Those that need more than a bestiary's name and a number.
    pub(crate) foes: Vec<Foe>,
    pub(crate) notes: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Band {
    pub(crate) monster: String,
    pub(crate) count: i64,
}

/// Foes that are typed on the spot, or monsters with a name, figures or arrival of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Foe {
    pub(crate) name: String,
    pub(crate) count: i64,
    pub(crate) hp: Option<i64>,
    /// A bonus to the roll.
    pub(crate) initiative: Option<i64>,
    pub(crate) ac: Option<i64>,
    pub(crate) notes: String,
    /// The round in which they join; `None` for the first.
    pub(crate) arrives: Option<i64>,
    /// Whose figures they have.
    pub(crate) monster: Option<String>,
    pub(crate) class: Option<String>,
    pub(crate) level: Option<i64>,
}

impl Default for Foe {
    fn default() -> Self {
        let (name, hp, initiative, ac, notes, arrives, monster, class, level) = Default::default();
        Self { name, count: 1, hp, initiative, ac, notes, arrives, monster, class, level }
    }
}

impl Foe {
    fn creature(&self, rules: &Rules) -> Option<Creature> {
        let kind = match &self.monster {
            Some(monster) => rules.game().monster(monster, rules)?,
            None => Creature { role: Role::Npc, ..rules.game().blank_creature() },
        };
        Some(Creature {
            name: self.name.clone(),
            class: self.class.clone(),
            level: self.level.unwrap_or(kind.level),
            max_hp: self.hp.or(kind.max_hp),
            initiative: self.initiative,
            ac: self.ac,
            notes: self.notes.clone(),
            arrives: self.arrives.filter(|&round| round > 1),
            ..kind
        })
    }

    fn validate(&self) -> Result<()> {
        check_name("foes", &self.name)?;
        check_note("foes", &self.notes)?;
        within("hp", self.hp.unwrap_or(1), 1..=LARGEST_FIGURE)?;
        within("initiative", self.initiative.unwrap_or(0), ANY_ROLL)?;
        within("ac", self.ac.unwrap_or(0), ANY_ROLL)?;
        within("arrives", self.arrives.unwrap_or(1), 1..=1000)?;
        within("level", self.level.unwrap_or(0), 0..=1000)
    }
}

impl Encounter {
    /// The bands and the foes, all as foes.
    fn all_foes(&self) -> impl Iterator<Item = Foe> {
        let of_band = |Band { monster, count }: &Band| Foe {
            name: monster.clone(),
            count: *count,
            monster: Some(monster.clone()),
            ..Foe::default()
        };
        self.monsters.iter().map(of_band).chain(self.foes.iter().cloned())
    }

    fn check_bands(&self) -> Result<()> {
        self.all_foes().try_for_each(|foe| within("monsters", foe.count, 1..=MOST_FIGHTERS as i64))?;
        at_most("monsters", self.all_foes().map(|foe| foe.count as usize).sum(), MOST_FIGHTERS)
    }

    /// "Wolf ×6 and Bear"
    pub(crate) fn foes_in_words(&self) -> String {
        let in_all =
            |name: &str| self.all_foes().filter(|foe| foe.name == name).map(|foe| foe.count).sum::<i64>();
        let names = self.all_foes().map(|foe| foe.name).unique();
        listed(names.map(|name| match in_all(&name) {
            1 => name,
            count => format!("{name} ×{count}"),
        }))
    }

    /// What a fight is called wherever players may read it.
    pub(crate) fn open_name(begun: Moment, campaign: &Campaign) -> String {
        format!("The fight on {}", campaign.calendar().day_and_month(begun.day()))
    }
}

impl Record for Encounter {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.who = self.who.iter().copied().unique().collect();
        self.check_bands()?;
        let mut bands = Vec::<Band>::new();
        for Band { monster, count } in &self.monsters {
            let monster = context.rules().monster_called("monsters", monster)?.name;
            match bands.iter_mut().find(|band| band.monster == monster) {
                Some(band) => band.count += count,
                None => bands.push(Band { monster, count: *count }),
            }
        }
        self.monsters = bands;
        for foe in &mut self.foes {
            trim(&mut foe.name);
            if foe.name.is_empty() {
                foe.name = crate::words::capitalised(
                    foe.monster.as_ref().or(foe.class.as_ref()).map_or("", String::as_str),
                );
            }
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        for monster in self.all_foes().filter_map(|foe| foe.monster) {
            context.rules().monster_called("monsters", &monster)?;
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        check_note("notes", &self.notes)?;
        at_most("who", self.who.len(), MOST_FIGHTERS)?;
        campaign.all_known("who", self.who.iter().copied())?;
        self.foes.iter().try_for_each(Foe::validate)?;
        self.check_bands()
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        self.who.retain(|who| who.entry() != gone);
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let foes = self.all_foes().collect_vec();
        let mut creatures = Vec::new();
        for (place, foe) in foes.iter().enumerate() {
            let Some(kind) = foe.creature(context.rules()) else { continue };
            let namesakes = |foes: &[Foe]| {
                foes.iter().filter(|other| other.name == foe.name).map(|other| other.count).sum::<i64>()
            };
            // Reinforcements are numbered on from those who came before.
            for number in (1..=foe.count).map(|number| number + namesakes(&foes[..place])) {
                let name =
                    if namesakes(&foes) == 1 { foe.name.clone() } else { format!("{} {number}", foe.name) };
                creatures
                    .push(Creature { name, encounter: Some(Id::new(context.id)), ..kind.clone() }.into());
            }
        }
        creatures
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("Encounter: {}", self.name)
    }
}

impl Campaign {
    /// Those named in an encounter, and then its monsters.
    pub(crate) fn fighters(&self, id: EncounterId) -> Vec<CreatureId> {
        let named = self.get(id).into_iter().flat_map(|encounter| encounter.who.iter().copied());
        named.chain(self.all_about::<Creature>(id).map(|(who, ..)| who)).unique().collect()
    }
}
