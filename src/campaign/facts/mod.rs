//! Every kind of thing that a game master can write down. A fact's fields are also the fields of
//! the command that records it.

mod belongings;
mod characters;
mod combat;
mod context;
mod counters;
mod crafting;
mod cures;
mod downtime;

mod experience;
mod fog;
mod healing;
mod house_rules;
mod illness;
mod item_use;
mod money;
mod notes;
mod on_the_road;
mod pages;
mod projects;
pub(crate) mod reports;
mod resting;
mod roll_tables;
mod rolls_by_creature;
mod sight;
mod statuses;
mod travel;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use self::belongings::*;
pub(crate) use self::characters::*;
pub(crate) use self::combat::*;
pub(crate) use self::context::*;
pub(crate) use self::counters::*;
pub(crate) use self::crafting::*;
pub(crate) use self::cures::*;
pub(crate) use self::downtime::*;
pub(crate) use self::experience::*;
pub(crate) use self::fog::*;
pub(crate) use self::healing::*;
pub(crate) use self::house_rules::*;
pub(crate) use self::illness::*;
pub(crate) use self::item_use::*;
pub(crate) use self::money::*;
pub(crate) use self::notes::*;
pub(crate) use self::on_the_road::*;
pub(crate) use self::pages::*;
pub(crate) use self::projects::*;
pub(crate) use self::resting::*;
pub(crate) use self::roll_tables::*;
pub(crate) use self::rolls_by_creature::*;
pub(crate) use self::sight::*;
pub(crate) use self::statuses::*;
pub(crate) use self::travel::*;
use super::{Campaign, Entry, EntryId, Id, Subject};
use crate::calendar::{Moment, Span};
use crate::campaign::history::Warning;
use crate::campaign::{History, PartyId};
use crate::games::Ruleset;
pub(crate) use crate::games::kinds::*;
use crate::refusal::{Refusal, Result};
use crate::rules::{Feature, Rules};
use crate::words::Keyword;

/// The kinds of fact that any game may have, and then the games' own: type, command, what one is called, and subject.
macro_rules! for_each_kind {
    ($callback:ident) => {
        $crate::games::kinds::with_game_kinds! {
            $callback;
            Creature, "add-character", "character", Characters;
            PartyChange, "join-party", "change of party", Characters;
            Note, "note", "note", Notes;
            Jotting, "jot", "jotting", Notes;
            Page, "add-page", "page", World;
            PageStatus, "set-page-status", "change of status", World;
            Reveal, "reveal", "revelation", World;
            PagePicture, "add-picture", "picture", World;
            TableRoll, "roll-table", "roll on a table", Notes;
            Portrait, "set-portrait", "portrait", Characters;
            Retirement, "retire", "retirement", Characters;
            Spending, "spend", "use of a counter", Characters;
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
            Resting, "rest", "rest", Healing;
            BrokenSleep, "break-sleep", "broken night", Healing;
            Encounter, "add-encounter", "encounter", Combat;
            Round, "next-round", "round", Combat;
            TurnEnd, "end-turn", "end of a turn", Combat;
            FightEnd, "end-fight", "end of a fight", Combat;
            Commission, "commission", "commission", Crafting;
            Pause, "pause-work", "pause", Crafting;
            Resumption, "resume-work", "return to work", Crafting;
            Reordering, "move-work", "change of queue", Crafting;
            Project, "project", "project", Downtime;
            ProjectResult, "end-project", "result of a project", Downtime;
            Stay, "stay", "stay", Downtime;
            LivingCosts, "set-living-costs", "living costs", Downtime;
            ItemUse, "use-item", "use of an item", Crafting;
            Journey, "travel", "journey", Travel;
            Halt, "halt", "halt", Travel;
            MapReveal, "reveal-map", "change of the fog", Travel;
            Provisioning, "provision", "restocking", Travel;
            Meeting, "meet", "meeting on the road", Travel;
            RollTable, "add-table", "table", Travel;
            Session, "log-session", "session", Experience;
            XpAward, "award-xp", "award of experience", Experience;
            LevelUp, "level-up", "level", Experience;
            Payment, "pay", "payment", Money;
            ShareOut, "share-out", "sharing out", Money;
            HouseRule, "set-rule", "house rule", Rules;
        }
    };
}
pub(crate) use for_each_kind;

/// A part of the history that reads a fact. Each is worked out again for the creatures that the fact
/// is or refers to; and so is whatever the belongings, jobs and journeys that it refers to affect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Affected {
    /// Levels, training and experience.
    Careers,
    /// Only the training, which wants its pupil at home.
    Courses,
    /// Who has and wears what.
    Gear,
    Trips,
    /// Hit points, wounds, illness and death.
    Bodies,
    /// Commissions and projects.
    Jobs,
    /// Those of its parties too.
    Purses,
    /// The reviews of the creatures' later entries.
    Sheets,
    /// Only the reviews of that day's, as when mana is spent.
    SheetsThatDay,
    /// The whole history, for everyone.
    Everything,
}

/// What each kind of fact says for itself.
pub(crate) trait Record: Sight {
    /// Completes a draft: rolls the dice that were not typed, fills in defaults, and puts names in
    /// the rules' own spelling. It runs when the entry is recorded or amended, and never again.
    fn resolve(&mut self, _context: &Context<'_>) -> Result<()> {
        Ok(())
    }

    /// Whether the rules know its names, and it agrees with the entries that it refers to. A draft
    /// that fails is refused. A stored entry that has come to fail gets a warning.
    fn check_fit(&self, _context: &Context<'_>) -> Result<()> {
        Ok(())
    }

    /// Its own limits, and the kinds of the entries that it refers to. Nothing that a later command
    /// or release can change may be asked here, since a stored entry that fails is damage.
    fn validate(&self, at: Moment, campaign: &Campaign) -> Result<()>;

    /// What must be worked out again when it comes, goes or changes.
    fn affects(&self) -> &'static [Affected];

    /// The part of the rules without which it cannot be recorded.
    fn needs(&self) -> Option<Feature> {
        None
    }

    /// The parties that it refers to.
    fn parties(&self) -> Vec<PartyId> {
        Vec::new()
    }

    /// Lasting warnings that need a whole sheet. They are found after every other stage.
    fn review(&self, _entry: &Entry, _history: &History) -> Vec<Warning> {
        Vec::new()
    }

    /// The `result` in the reply to its command.
    fn result(&self, _entry: &Entry, _history: &History) -> Option<Value> {
        None
    }

    /// What its dice decided, in a sentence.
    fn verdict(&self, _entry: &Entry, _history: &History) -> Option<String> {
        None
    }

    /// The entries that it refers to.
    fn links(&self) -> Vec<EntryId>;

    /// Drops its reference to an entry if it can stand without; otherwise it is removed too.
    fn forget(&mut self, _gone: EntryId) {}

    /// Facts that are recorded along with it, and renewed when it is amended.
    fn companions(&self, _gate: &Context<'_>) -> Vec<Fact> {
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
    fn cautions(&self, _gate: &Context<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Whether recording it ahead of now takes the clock there.
    fn moves_the_clock(&self) -> bool {
        false
    }

    /// How long it lasts, if it moves the clock to its end.
    fn takes(&self, _rules: &Rules) -> Span {
        Span(0)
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
    const TAG: KindTag;

    fn within(fact: &Fact) -> Option<&Self>;
}

macro_rules! declare_facts {
    ($($kind:ident, $verb:literal, $noun:literal, $subject:ident;)+) => {
        /// Each is boxed, or a payment would take the room of a character.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub(crate) enum Fact {
            $(#[serde(rename = $verb)] $kind(Box<$kind>)),+
        }

        /// A kind as a value, to sort by.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum KindTag {
            $($kind),+
        }

        impl Fact {
            pub(crate) const VERBS: &[&str] = &[$($verb),+];

            pub(crate) fn tag(&self) -> KindTag {
                match self { $(Self::$kind(_) => KindTag::$kind),+ }
            }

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
                match self { $(Self::$kind(fact) => &**fact),+ }
            }
        }

        impl std::ops::DerefMut for Fact {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $(Self::$kind(fact) => &mut **fact),+ }
            }
        }

        $(
            impl From<$kind> for Fact {
                fn from(fact: $kind) -> Self {
                    Self::$kind(Box::new(fact))
                }
            }

            impl Kind for $kind {
                const VERB: &'static str = $verb;
                const NOUN: &'static str = $noun;
                const TAG: KindTag = KindTag::$kind;

                fn within(fact: &Fact) -> Option<&Self> {
                    if let Fact::$kind(fact) = fact { Some(fact) } else { None }
                }
            }
        )+
    };
}
for_each_kind!(declare_facts);

impl Fact {
    /// Turns a draft into a fact that can be stored, or refuses it.
    pub(crate) fn prepare(&mut self, context: &Context<'_>) -> Result<()> {
        self.resolve(context)?;
        self.check_fit(context)?;
        self.check_sound(context.at, context.campaign)
    }

    /// What every stored entry passes, unless its file is damaged.
    pub(crate) fn check_sound(&self, at: Moment, campaign: &Campaign) -> Result<()> {
        self.parties().into_iter().try_for_each(|party| campaign.known_party(party))?;
        self.validate(at, campaign)
    }

    /// Refuses a kind of fact that the campaign's rules have no use for.
    pub(crate) fn check_use(&self, rules: &Rules) -> Result<()> {
        let verb = self.verb();
        if !rules.game().verbs().contains(&verb)
            && let Some(game) = Ruleset::ALL.iter().find(|game| game.verbs().contains(&verb))
        {
            return Err(Refusal::new(format!("{verb} needs rules that this campaign does not use ({game})")));
        }
        let Some(feature) = self.needs() else { return Ok(()) };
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

pub(crate) fn links<K>(ids: impl IntoIterator<Item = Id<K>>) -> Vec<EntryId> {
    ids.into_iter().map(Id::entry).collect()
}

pub(crate) fn forget<K>(reference: &mut Option<Id<K>>, gone: EntryId) {
    reference.take_if(|id| id.entry() == gone);
}
