//! Which game a campaign is played in.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{GAMES, Game};
use crate::rules::Rules;
use crate::words::Keyword;

/// A handle to one game, stored as its key.
#[derive(Clone, Copy)]
pub(crate) struct Ruleset(&'static dyn Game);

impl Ruleset {
    pub(super) const fn of(game: &'static dyn Game) -> Self {
        Self(game)
    }

    pub(crate) fn game(self) -> &'static dyn Game {
        self.0
    }

    /// Without house rules. They are read when first needed.
    pub(crate) fn rules(self) -> &'static Arc<Rules> {
        static READ: [OnceLock<Arc<Rules>>; GAMES.len()] = [const { OnceLock::new() }; GAMES.len()];
        let place = GAMES.iter().position(|game| *game == self).unwrap_or_default();
        READ[place].get_or_init(|| Arc::new(Rules::printed_for(self)))
    }
}

impl Deref for Ruleset {
    type Target = dyn Game;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl Keyword for Ruleset {
    const ALL: &'static [Self] = GAMES;

    fn key(self) -> &'static str {
        self.0.id()
    }

    fn label(self) -> &'static str {
        self.0.title()
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        GAMES[0]
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key())
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label())
    }
}

impl Serialize for Ruleset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

impl<'de> Deserialize<'de> for Ruleset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_word(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
