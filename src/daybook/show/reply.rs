//! What a command's reply says of its own effect.

use serde_json::Value;

use super::story::event;
use crate::campaign::{History, shown};
use crate::daybook::Outcome;

pub(in crate::daybook) fn result(outcome: &Outcome, before: &History) -> Value {
    let history = &*outcome.history;
    if let Some(moves) = &outcome.moves {
        let moves: Vec<_> = moves.iter().map(|effect| &*effect.text).collect();
        return shown!(history, { "now": history.now(), "moves": moves });
    }
    if let Some(entry) = outcome.entry.and_then(|id| history.campaign().entry(id).ok()) {
        return entry.fact.result(entry, history).unwrap_or_else(|| Value::Object(Default::default()));
    }
    let passed = history.agenda(before.now()).take_while(|coming| coming.at <= history.now());
    shown!(history, { "now": history.now(), "events": passed.map(|each| event(each, history)).collect::<Value>() })
}
