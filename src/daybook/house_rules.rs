//! What a command owes when it changes the rules.

use crate::campaign::facts::Fact;
use crate::campaign::history::RuleEffect;
use crate::campaign::{Change, History};
use crate::refusal::Result;

/// What has moved between two histories, if a house rule is among the entries made or replaced.
pub(super) fn moves<'a>(
    changes: impl Iterator<Item = &'a Change>,
    before: &History,
    after: &History,
) -> Result<Option<Vec<RuleEffect>>> {
    let begins = changes.filter_map(|change| match change {
        Change::Entry(_, Some(entry)) => match &entry.fact {
            Fact::HouseRule(rule) => Some(if rule.dated { entry.at.max(after.now()) } else { after.now() }),
            _ => None,
        },
        _ => None,
    });
    let Some(at) = begins.max() else { return Ok(None) };
    after.check_nothing_is_orphaned(before)?;
    Ok(Some(after.moves_since(before, at)))
}
