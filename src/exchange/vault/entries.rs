//! What only our own exports hold: sessions, tables and dated notes, and where pages belong.

use std::collections::{HashMap, HashSet};

use super::{Fate, Vault, VaultNote};
use crate::campaign::History;
use crate::campaign::facts::{Fact, Note, Page, PageId, Repeat, RollTable, Session, TableKind};
use crate::campaign::world::tables::rows_of_list;
use crate::daybook::{Command, Draft};
use crate::exchange::Plan;
use crate::exchange::html::paragraphs;
use crate::exchange::plan::prepare;
use crate::words::{Keyword, folded};

/// `ids` and `fates` are those of the vault's notes. An entry that is here already is left as it is.
pub(super) fn add_all(
    vault: &Vault,
    ids: &[Option<PageId>],
    fates: &mut [Fate],
    history: &History,
    plan: &mut Plan,
) {
    let pages: HashMap<_, _> =
        vault.notes.iter().zip(ids).filter_map(|(note, id)| Some((folded(&note.path), (*id)?))).collect();
    let linked = |note: &VaultNote, key: &str| {
        pages.get(&folded(note.matter.first(key)?.strip_prefix("[[")?.strip_suffix("]]")?)).copied()
    };
    let identity = |fact: &Fact, at| {
        (fact.verb(), folded(fact.name().unwrap_or_default()), fact.is_dated().then_some(at))
    };
    let known: HashSet<_> =
        history.campaign().chronicle().map(|entry| identity(&entry.fact, entry.at)).collect();
    for ((note, id), fate) in
        vault.notes.iter().zip(ids).zip(fates).filter(|((note, _), _)| note.is_our_own())
    {
        if let Some(id) = id.filter(|_| *fate == Fate::New) {
            let [home, faction] =
                ["home", "faction"].map(|key| linked(note, key).filter(|&other| other != id));
            let draft = &plan.drafts[(id.entry().0 - plan.first_id.0) as usize];
            // They may lead to pages that come later, so they are set once all are there.
            if let (Fact::Page(page), Some(_)) = (&draft.fact, home.or(faction)) {
                let fact = Page { home, faction, ..Page::clone(page) }.into();
                plan.amendments.push(Command::Amend(id.entry(), Draft { fact, ..draft.clone() }));
            }
        }
        let Some(fact) = fact_of(note) else { continue };
        let at = note.matter.first("at").and_then(|at| history.read_moment(at).ok()).unwrap_or(history.now());
        if known.contains(&identity(&fact, at)) {
            continue;
        }
        match prepare(Draft { secret: note.matter.says("secret", true), ..Draft::new(at, fact) }, history) {
            Ok(mut draft) => {
                if let Fact::Note(dated) = &mut draft.fact {
                    dated.page = linked(note, "page");
                }
                plan.drafts.push(draft);
                *fate = Fate::New;
            }
            Err(refusal) => plan.warnings.push(format!("The note {} is left out: {refusal}", note.path)),
        }
    }
}

fn fact_of(note: &VaultNote) -> Option<Fact> {
    let (Page { title, text, gm_text, .. }, matter) = (note.page.clone(), &note.matter);
    Some(match matter.first("entry")? {
        "session" => {
            let played = matter.first("played").and_then(|date| date.parse().ok());
            Session { title, played, notes: text, gm_notes: gm_text, ..Session::default() }.into()
        }
        "table" => {
            let rows = rows_of_list(&paragraphs([text, gm_text]));
            RollTable { name: Some(title), kind: TableKind::Other, rows, ..RollTable::default() }.into()
        }
        _ => Note {
            title,
            text: if gm_text.is_empty() { text } else { paragraphs([text, format!("%% {gm_text} %%")]) },
            repeats: matter
                .first("repeats")
                .and_then(|word| Repeat::from_word(word).ok())
                .unwrap_or_default(),
            moon: matter.first("moon").map(str::to_owned),
            days: matter.first("days").and_then(|days| days.parse().ok()),
            stops: matter.says("stops", true),
            known: matter.says("known", true),
            ..Note::default()
        }
        .into(),
    })
}
