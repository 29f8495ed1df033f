//! What the players see of the kinds of fact that every game has.

mod belongings;
mod creatures;
mod downtime;
mod travel;
mod world;

use super::Knowledge;
use crate::campaign::Entry;
use crate::campaign::facts::*;

known_once_it_happens! {
    PartyChange, Portrait, Damage, Heal, Injury, CareChange, Mend, StatusChange, StatusEnd, Cure, Revival,
    Round, FightEnd, Pause, Resumption, Reordering, Halt, LevelUp,
    Payment, ShareOut, PageStatus, Reveal, MapReveal, Provisioning,
    Retirement, Resting, BrokenSleep, TurnEnd, XpAward,
}

// A jotting reaches them when a session gathers it.
for_the_gm_only!(Jotting, RollTable, TableRoll);

/// What the party means to do is no surprise to it.
fn is_their_plan(entry: &Entry, knowledge: &Knowledge<'_>) -> bool {
    knowledge.concerns_us(entry)
}
