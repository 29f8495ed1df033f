//! The kinds of fact that only fifth edition has.

mod attack;
mod health;

pub(crate) use self::attack::{AttackRoll, Edge, Outcome};
pub(crate) use self::health::{DeathSave, Exhaustion, Lack, Privation, Stabilising, TemporaryHitPoints};

crate::campaign::facts::known_once_it_happens!(
    AttackRoll,
    DeathSave,
    Exhaustion,
    Stabilising,
    TemporaryHitPoints
);
