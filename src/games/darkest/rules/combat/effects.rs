//! What criticals do, and the notation that the tables write it in.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Hindered, Hindrance};
use crate::calendar::Span;
use crate::rules::healing::Severity;
use crate::words::{Keyword, keywords};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Effect {
    pub(crate) harm: Harm,
    /// `None` where the harm sets its own end, or has none.
    pub(crate) lasts: Option<Lasting>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Harm {
    Damage(i64),
    /// For so many rounds, queued; or in every round, if it lasts for a grab.
    Hinders(Hindered, i64),
    /// Hit points a round.
    Bleeds(i64),
    /// To all actions; negative.
    Penalty(i64),
    /// In feet.
    KnockedBack(i64),
    /// After so many rounds; 0 is at once.
    Dies(i64),
    /// On the attacker's next action, if that is an attack.
    AttackerBonus(i64),
    Drops(Dropped),
    /// An item, such as "shield" or "wooden bow".
    Destroys(String),
    /// A part of the body.
    Disables(String),
    /// By a part of the body.
    Grabbed(String),
    Down,
    /// For 1d20 minutes, unless it is timed.
    Out,
    Coma,
    /// The attacker chooses.
    OutOrDies,
    Blind,
    Mute,
    Immobile,
    Strangled,
    Burning,
}

keywords! {
    Dropped {
        Weapon = "weapon", "their weapon";
        Shield = "shield", "their shield";
        Everything = "everything", "everything held";
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Lasting {
    Rounds(i64),
    Days(i64),
    /// Until the same critical's grab ends.
    Grab,
    /// Until the same critical's flames are out.
    Fire,
}

impl Lasting {
    pub(crate) fn span(self) -> Option<Span> {
        match self {
            Self::Rounds(rounds) => Some(Span::ROUND * rounds),
            Self::Days(days) => Some(Span::DAY * days),
            Self::Grab | Self::Fire => None,
        }
    }
}

/// An injury as a critical gives it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trauma {
    /// `None` for a loss that the book does not rate.
    pub(crate) severity: Option<Severity>,
    pub(crate) penalty: i64,
    pub(crate) components: Vec<Component>,
}

impl Trauma {
    /// Its own; failing that, Critical for a lost limb or worse, and Serious for a lost feature.
    pub(crate) fn suggested_severity(&self) -> Severity {
        let is_feature = |lost: &Component| ["ear", "nose", "lips", "finger"].contains(&lost.part.as_str());
        self.severity.unwrap_or(if self.losses().all(is_feature) {
            Severity::Serious
        } else {
            Severity::Critical
        })
    }

    /// What stays missing once the wound has closed.
    pub(crate) fn losses(&self) -> impl Iterator<Item = &Component> {
        self.components.iter().filter(|part| part.tissue == Tissue::Whole || part.form == Form::Destroyed)
    }
}

/// What can be mended apart from the rest of an injury.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Component {
    /// Such as "rib" or "weapon arm"; empty if the book names none.
    pub(crate) part: String,
    pub(crate) tissue: Tissue,
    pub(super) form: Form,
    pub(crate) count: i64,
}

keywords! {
    Tissue {
        Bone = "bone", "Bone";
        Joint = "joint", "Joint";
        Muscle = "muscle", "Muscle";
        Tendon = "tendon", "Tendon";
        Ligament = "ligament", "Ligament";
        Cartilage = "cartilage", "Cartilage";
        Nerve = "nerve", "Nerve";
        Organ = "organ", "Organ";
        Artery = "artery", "Artery";
        Burn = "burn", "Burn";
        Frostbite = "frostbite", "Frostbite";
        Whole = "sever", "The whole part";
    }
}

keywords! {
    Form {
        Damaged = "damaged", "Damaged";
        Fractured = "fractured", "Fractured";
        Broken = "broken", "Broken";
        Shattered = "shattered", "Shattered";
        Torn = "torn", "Torn";
        Crushed = "crushed", "Crushed";
        Destroyed = "destroyed", "Destroyed";
        Severed = "severed", "Severed";
        Lost = "lost", "Lost";
    }
}

pub(crate) trait Notation: Sized {
    fn read(text: &str) -> Option<Self>;
}

/// A cell of items in the tables' notation, separated by `;`.
pub(super) fn notation<'de, D: Deserializer<'de>, T: Notation>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let read = |item| T::read(item).ok_or_else(|| de::Error::custom(format!("cannot read \"{item}\"")));
    let cell = String::deserialize(deserializer)?;
    cell.split_terminator(';').map(read).collect()
}

/// `BLD 6 for fire`.
impl Notation for Effect {
    fn read(text: &str) -> Option<Self> {
        Some(match text.split_once(" for ") {
            Some((harm, lasts)) => Self { harm: Harm::read(harm)?, lasts: Some(Lasting::read(lasts)?) },
            None => Self { harm: Harm::read(text)?, lasts: None },
        })
    }
}

/// `DMG 5`, `DEF 2 -4`, `DOWN`.
impl Notation for Harm {
    fn read(text: &str) -> Option<Self> {
        let (code, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (number, words) = (|| rest.parse().ok(), || rest.replace('_', " "));
        let hinders = |hindrance| {
            let (rounds, penalty) = rest.split_once(' ').unwrap_or((rest, "0"));
            Some(Self::Hinders(Hindered { hindrance, penalty: penalty.parse().ok()? }, rounds.parse().ok()?))
        };
        Some(match code {
            "DMG" => Self::Damage(number()?),
            "STN" => hinders(Hindrance::Stunned)?,
            "DAZ" => hinders(Hindrance::Dazed)?,
            "DEF" => hinders(Hindrance::Defensive)?,
            "INI" => hinders(Hindrance::LostInitiative)?,
            "BLD" => Self::Bleeds(number()?),
            "PEN" => Self::Penalty(number()?),
            "BACK" => Self::KnockedBack(number()?),
            "DIE" => Self::Dies(number()?),
            "BON" => Self::AttackerBonus(number()?),
            "DROP" => Self::Drops(Dropped::from_word(rest).ok()?),
            "DESTROY" => Self::Destroys(words()),
            "USELESS" => Self::Disables(words()),
            "GRAB" => Self::Grabbed(words()),
            "DOWN" => Self::Down,
            "OUT" => Self::Out,
            "COMA" => Self::Coma,
            "OUT_OR_DIE" => Self::OutOrDies,
            "BLIND" => Self::Blind,
            "MUTE" => Self::Mute,
            "IMMOBILE" => Self::Immobile,
            "STRANGLE" => Self::Strangled,
            "BURNING" => Self::Burning,
            _ => return None,
        })
    }
}

/// `3r`, `6d`, `2w`, `grab`, `fire`.
impl Notation for Lasting {
    fn read(text: &str) -> Option<Self> {
        let amount = |unit| text.strip_suffix(unit)?.parse::<i64>().ok();
        match text {
            "grab" => Some(Self::Grab),
            "fire" => Some(Self::Fire),
            _ => amount('r')
                .map(Self::Rounds)
                .or(amount('d').or(amount('w').map(|weeks| 7 * weeks)).map(Self::Days)),
        }
    }
}

/// `Light -8 arm:ligament:torn+arm:muscle:damaged`.
impl Notation for Trauma {
    fn read(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        Some(Self {
            severity: match words.next()? {
                "Unrated" => None,
                rated => Some(Severity::from_word(rated).ok()?),
            },
            penalty: words.next()?.parse().ok()?,
            components: words.next()?.split('+').map(Component::read).collect::<Option<_>>()?,
        })
    }
}

/// `rib:bone:broken:2`.
impl Notation for Component {
    fn read(text: &str) -> Option<Self> {
        let mut fields = text.split(':');
        Some(Self {
            part: fields.next()?.replace("unspecified", "").replace('_', " "),
            tissue: Tissue::from_word(fields.next()?).ok()?,
            form: Form::from_word(fields.next()?).ok()?,
            count: fields.next().unwrap_or("1").parse().ok()?,
        })
    }
}
