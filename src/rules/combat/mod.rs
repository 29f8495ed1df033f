//! Rounds, attacks, criticals and hazards.
