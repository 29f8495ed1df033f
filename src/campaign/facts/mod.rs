//! Every kind of thing that a game master can write down. A fact's fields are also the fields of
//! the command that records it.

mod belongings;
mod characters;
mod combat;
mod crafting;
mod cures;
mod enchantments;
mod experience;
mod gate;
mod healing;
mod house;
mod house_rules;
mod illness;
mod magic;
mod money;
mod notes;
mod projects;
mod roll_tables;
mod statuses;
mod travel;

use serde::{Deserialize, Serialize};

pub(crate) use self::belongings::*;
pub(crate) use self::characters::*;
pub(crate) use self::combat::*;
pub(crate) use self::crafting::*;
pub(crate) use self::cures::*;
pub(crate) use self::enchantments::*;
pub(crate) use self::experience::*;
pub(crate) use self::gate::*;
pub(crate) use self::healing::*;
pub(crate) use self::house::*;
pub(crate) use self::house_rules::*;
pub(crate) use self::illness::*;
pub(crate) use self::magic::*;
pub(crate) use self::money::*;
pub(crate) use self::notes::*;
pub(crate) use self::projects::*;
pub(crate) use self::roll_tables::*;
pub(crate) use self::statuses::*;
pub(crate) use self::travel::*;
use super::{Campaign, Entry, EntryId, Id, Subject};
use crate::refusal::{Refusal, Result};
use crate::rules::{Feature, Rules};
use crate::words::Keyword;

/// The one list of the kinds of fact: type, command, what one is called, and subject.
macro_rules! for_each_kind {
    ($callback:ident) => {
        $callback! {
            Creature, "add-character", "character", Characters;
            PartyChange, "join-party", "change of party", Characters;
            Note, "note", "note", Notes;
            Portrait, "set-portrait", "portrait", Characters;
            Check, "check", "check", Characters;
            Casting, "cast", "casting", Characters;
            ManaTransfer, "transfer-mana", "transfer of mana", Characters;
            Training, "train", "training", Characters;
            Turning, "turn-undead", "turning", Characters;
            Exertion, "exert", "change of endurance", Characters;
            Item, "add-item", "belonging", Characters;
            ItemChange, "change-item", "change of belongings", Characters;
            Damage, "damage", "damage", Healing;
            Heal, "heal", "healing", Healing;
            Injury, "injure", "injury", Healing;
            CareChange, "set-care", "change of care", Healing;
            Mend, "mend", "mending", Healing;
            StatusChange, "add-status", "status", Healing;
            StatusEnd, "end-status", "end of a status", Healing;
            Exposure, "expose", "exposure", Healing;
            Cure, "cure", "cure", Healing;
            Revival, "revive", "return to life", Healing;
            Encounter, "add-encounter", "encounter", Combat;
            Round, "next-round", "round", Combat;
            Declaration, "declare", "declaration", Combat;
            Strike, "attack", "attack", Combat;
            Mishap, "hazard", "hazard", Combat;
            FightEnd, "end-fight", "end of a fight", Combat;
            Commission, "commission", "commission", Crafting;
            Pause, "pause-work", "pause", Crafting;
            Resumption, "resume-work", "return to work", Crafting;
            Reordering, "move-work", "change of queue", Crafting;
            Project, "project", "project", Crafting;
            ItemUse, "use-item", "use of an item", Crafting;
            OwnRecipe, "add-recipe", "recipe", Crafting;
            Journey, "travel", "journey", Travel;
            Halt, "halt", "halt", Travel;
            RollTable, "add-table", "table", Travel;
            Session, "log-session", "session", Experience;
            CombatAward, "award-combat", "award", Experience;
            LevelUp, "level-up", "level", Experience;
            Payment, "pay", "payment", Money;
            ShareOut, "share-out", "sharing out", Money;
            OwnSpell, "add-spell", "spell", Rules;
            HouseRule, "set-rule", "house rule", Rules;
        }
    };
}
pub(crate) use for_each_kind;

/// What each kind of fact says for itself.
pub(crate) trait Record {
    /// Refuses what cannot be computed, and puts names in the rules' own spelling.
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()>;

    /// The entries that it refers to.
    fn links(&self) -> Vec<EntryId>;

    /// Drops its reference to an entry if it can stand without; otherwise it is removed too.
    fn forget(&mut self, _gone: EntryId) {}

    /// Facts that are recorded along with it, and renewed when it is amended.
    fn companions(&self, _gate: &Gate<'_>) -> Vec<Fact> {
        Vec::new()
    }

    /// Keeps in step with an entry that it refers to, which is being amended; or objects.
    fn follow(&mut self, _amended: &Entry) -> Result<()> {
        Ok(())
    }

    fn name(&self) -> Option<&str> {
        None
    }

    /// Of several that share a name, the one with the highest claim is meant.
    fn claim_to_name(&self, _campaign: &Campaign) -> EntryId {
        EntryId::LAST
    }

    /// Warnings that matter only as it is recorded.
    fn cautions(&self, _gate: &Gate<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Whether recording it ahead of now takes the clock there.
    fn moves_the_clock(&self) -> bool {
        false
    }

    /// Whether recording it would have the program roll.
    fn awaits_dice(&self) -> bool {
        false
    }

    /// Whether its date matters, or it holds at every date.
    fn is_dated(&self) -> bool {
        true
    }

    /// One line for lists.
    fn describe(&self, campaign: &Campaign) -> String;
}

pub(crate) trait Kind: Record + Into<Fact> + 'static {
    const VERB: &'static str;
    const NOUN: &'static str;

    fn within(fact: &Fact) -> Option<&Self>;
}

macro_rules! declare_facts {
    ($($kind:ident, $verb:literal, $noun:literal, $subject:ident;)+) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub(crate) enum Fact {
            $(#[serde(rename = $verb)] $kind($kind)),+
        }

        impl Fact {
            pub(crate) const VERBS: &[&str] = &[$($verb),+];

            pub(crate) fn verb(&self) -> &'static str {
                match self { $(Self::$kind(_) => $verb),+ }
            }

            pub(crate) fn noun(&self) -> &'static str {
                match self { $(Self::$kind(_) => $noun),+ }
            }

            pub(crate) fn subject(&self) -> Subject {
                match self { $(Self::$kind(_) => Subject::$subject),+ }
            }
        }

        impl std::ops::Deref for Fact {
            type Target = dyn Record;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$kind(fact) => fact),+ }
            }
        }

        impl std::ops::DerefMut for Fact {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $(Self::$kind(fact) => fact),+ }
            }
        }

        $(
            impl From<$kind> for Fact {
                fn from(fact: $kind) -> Self {
                    Self::$kind(fact)
                }
            }

            impl Kind for $kind {
                const VERB: &'static str = $verb;
                const NOUN: &'static str = $noun;

                fn within(fact: &Fact) -> Option<&Self> {
                    if let Fact::$kind(fact) = fact { Some(fact) } else { None }
                }
            }
        )+
    };
}
for_each_kind!(declare_facts);

impl Fact {
    /// Refuses a kind of fact that the campaign's rules have no use for.
    pub(crate) fn check_use(&self, rules: &Rules) -> Result<()> {
        use Fact::*;
        let feature = match self {
            Check(_) | Casting(_) | ManaTransfer(_) | OwnSpell(_) => Feature::Sheets,
            Training(_) | Turning(_) | Exertion(_) | CombatAward(_) => Feature::Attributes,
            CareChange(_) | Exposure(_) | Cure(_) => Feature::Healing,
            Commission(_) | OwnRecipe(_) => Feature::Crafting,
            _ if self.subject() == Subject::Combat => Feature::Combat,
            _ => return Ok(()),
        };
        let remedy = match feature {
            _ if rules.uses(feature) => return Ok(()),
            Feature::Healing | Feature::Crafting => {
                format!("; the house rule uses.{} switches them on", feature.key())
            }
            _ => String::new(),
        };
        Err(Refusal::new(format!(
            "{} needs rules that this campaign does not use ({feature}){remedy}",
            self.verb()
        )))
    }
}

fn links<K>(ids: impl IntoIterator<Item = Id<K>>) -> Vec<EntryId> {
    ids.into_iter().map(Id::entry).collect()
}

fn forget<K>(reference: &mut Option<Id<K>>, gone: EntryId) {
    reference.take_if(|id| id.entry() == gone);
}
