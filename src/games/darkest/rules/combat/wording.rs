//! A critical in plain words, made from its data.

use std::fmt;

use itertools::Itertools;

use super::{Component, CriticalResult, Effect, Harm, Hindrance, Lasting, Tissue, Trauma};
use crate::words::{Keyword, capitalised, count, listed, signed};

impl CriticalResult {
    /// "Brann is hit in the chest, takes 5 more damage and is stunned for 2 rounds."
    pub(crate) fn sentence(&self, target: &str) -> String {
        if self.effects.is_empty() && self.injuries.is_empty() {
            return format!("{target} comes to no further harm.");
        }
        let place = self.location.iter().map(|place| format!("is hit in the {place}"));
        let injuries = self.injuries.iter().map(|injury| format!("suffers {}", injury.described()));
        let (deaths, others): (Vec<_>, Vec<_>) =
            self.effects.iter().partition(|effect| matches!(effect.harm, Harm::Dies(_)));
        let said = |effects: Vec<&Effect>| effects.into_iter().map(Effect::to_string).collect_vec();
        format!("{target} {}.", listed(place.chain(said(others)).chain(injuries).chain(said(deaths))))
    }
}

/// What follows the target's name: "loses 6 hit points a round while on fire".
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.harm, self.lasts) {
            (Harm::Hinders(hindered, _), Some(lasts)) => write!(f, "{} {lasts}", hindered.hindrance.verb()),
            (Harm::Dies(_), Some(Lasting::Grab)) => write!(f, "{} unless freed", self.harm),
            (Harm::Bleeds(points), Some(lasts)) => {
                write!(f, "loses {} a round {lasts}", count(*points, "hit point"))
            }
            (harm, Some(lasts)) => write!(f, "{harm} {lasts}"),
            (harm, None) => write!(f, "{harm}"),
        }
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let their =
            |part: &str| if part.starts_with("both") { part.to_owned() } else { format!("the {part}") };
        match self {
            Self::Damage(points) => write!(f, "takes {points} more damage"),
            Self::Hinders(hindered, rounds) => {
                let at = if hindered.penalty == 0 {
                    String::new()
                } else {
                    format!(" at {}", signed(hindered.penalty))
                };
                write!(f, "{}{at} for {}", hindered.hindrance.verb(), count(*rounds, "round"))
            }
            Self::Bleeds(points) => write!(f, "bleeds {} a round", count(*points, "hit point")),
            Self::Penalty(penalty) => write!(f, "acts at {}", signed(*penalty)),
            Self::KnockedBack(feet) => write!(f, "is driven back {feet} ft"),
            Self::Dies(0) => f.write_str("dies at once"),
            Self::Dies(rounds) => write!(f, "will die after {}", count(*rounds, "more round")),
            Self::AttackerBonus(bonus) => {
                write!(f, "gives the attacker {} on the next attack", signed(*bonus))
            }
            Self::Drops(dropped) => write!(f, "drops {dropped}"),
            Self::Destroys(item) if item.contains(' ') => write!(f, "has any {item} destroyed"),
            Self::Destroys(item) => write!(f, "has their {item} destroyed"),
            Self::Disables(part) => write!(f, "loses the use of {}", their(part)),
            Self::Grabbed(part) => write!(f, "is held by {}", their(part)),
            Self::Down => f.write_str("is down"),
            Self::Out => f.write_str("is knocked out"),
            Self::Coma => f.write_str("lies in a coma"),
            Self::OutOrDies => f.write_str("is knocked out or killed (the attacker chooses)"),
            Self::Blind => f.write_str("is blind"),
            Self::Mute => f.write_str("cannot speak"),
            Self::Immobile => f.write_str("cannot move"),
            Self::Strangled => f.write_str("cannot breathe"),
            Self::Burning => f.write_str("catches fire"),
        }
    }
}

impl Hindrance {
    fn verb(self) -> &'static str {
        match self {
            Self::Stunned => "is stunned",
            Self::Dazed => "is dazed",
            Self::Defensive => "is on the defensive",
            Self::LostInitiative => "loses initiative",
        }
    }
}

impl fmt::Display for Lasting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rounds(rounds) => write!(f, "for {}", count(rounds, "round")),
            Self::Days(days) => write!(f, "for {}", count(days, "day")),
            Self::Grab => f.write_str("while held"),
            Self::Fire => f.write_str("while on fire"),
        }
    }
}

impl Trauma {
    /// "Broken rib and damaged lung".
    pub(crate) fn name(&self) -> String {
        capitalised(&listed(&self.components))
    }

    /// "a light injury (broken rib, −4)".
    fn described(&self) -> String {
        let rating = self.severity.map_or("an".to_owned(), |severity| format!("a {}", severity.key()));
        let penalty = if self.penalty == 0 { String::new() } else { format!(", {}", signed(self.penalty)) };
        format!("{rating} injury ({}{penalty})", listed(&self.components))
    }
}

/// "torn arm ligament", "broken rib ×2".
impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (form, part) = (self.form.key(), self.part.as_str());
        let words = match self.tissue {
            Tissue::Burn if part.is_empty() => ["burns", "", ""],
            Tissue::Frostbite if part.is_empty() => ["frostbite", "", ""],
            Tissue::Burn => ["burnt", part, ""],
            Tissue::Frostbite => ["frostbitten", part, ""],
            Tissue::Organ if part == "internal" => [form, part, "organs"],
            Tissue::Bone | Tissue::Organ | Tissue::Whole if !part.is_empty() => [form, part, ""],
            tissue => [form, part, tissue.key()],
        };
        write!(f, "{}", words.iter().filter(|word| !word.is_empty()).format(" "))?;
        if self.count > 1 { write!(f, " ×{}", self.count) } else { Ok(()) }
    }
}
