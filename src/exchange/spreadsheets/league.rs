//! The CSV that Adventurers League Log exports: one character, and what each session gave.

use std::collections::HashMap;

use super::sheet::Line;
use super::{Sheet, cells};
use crate::campaign::facts::{Fact, Item, Payment, Session};
use crate::campaign::{CreatureId, History};
use crate::daybook::Draft;
use crate::exchange::Plan;
use crate::exchange::html::paragraphs;
use crate::exchange::newcomer::{Newcomer, class_and_level};
use crate::exchange::plan::Problems;
use crate::refusal::{Refusal, Result};
use crate::words::{capitalised, folded, same_name};

const SESSIONS: [&str; 2] = ["CharacterLogEntry", "CampaignLogEntry"];
/// The columns that have a place of their own here, or mean nothing outside the site.
const PLACED: [&str; 9] = [
    "type",
    "name",
    "race",
    "adventure_title",
    "date_played",
    "xp_gained",
    "notes",
    "publicly_visible",
    "campaign_id",
];

pub(in crate::exchange) struct LeagueLog<'a> {
    character: Record<'a>,
    entries: Vec<Entry<'a>>,
    has_decimal_comma: bool,
}

/// A row under its own headings.
#[derive(Clone, Copy)]
struct Record<'a> {
    headings: &'a [String],
    line: &'a Line,
}

struct Entry<'a> {
    record: Record<'a>,
    /// Magic items, with whether each was gained or given away.
    items: Vec<(Record<'a>, bool)>,
}

impl<'a> Record<'a> {
    fn cells(self) -> impl Iterator<Item = (String, &'a str)> {
        let cells = self.headings.iter().zip(&self.line.cells);
        // The site writes some fields as Ruby prints an object.
        let cells = cells.filter(|(_, text)| !text.is_empty() && !text.starts_with("#<"));
        cells.map(|(heading, text)| (key(heading), text.as_str()))
    }

    fn text(self, wanted: &str) -> &'a str {
        self.cells().find(|(key, _)| key == wanted).map_or("", |(_, text)| text)
    }

    fn read<T>(self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let text = Some(self.text(key)).filter(|text| !text.is_empty() && !cells::means_nothing(text));
        text.map(read)
            .transpose()
            .map_err(|refusal| refusal.in_context(format!("row {}, {key}", self.line.number)))
    }

    /// The cells that have no place of their own, each with its heading as people write it.
    fn others(self) -> impl Iterator<Item = (String, &'a str)> {
        let others = self.cells().filter(|(key, _)| !PLACED.contains(&key.as_str()) && key != "magic_item");
        others.map(|(key, text)| (capitalised(&key.replace('_', " ")), text))
    }

    fn described(self) -> String {
        let lines = self.others().map(|(heading, text)| format!("- {heading}: {text}"));
        paragraphs([self.text("notes"), &itertools::join(lines, "\n")])
    }
}

fn key(heading: &str) -> String {
    folded(heading).replace([' ', '-'], "_")
}

impl<'a> LeagueLog<'a> {
    pub(in crate::exchange) fn of(sheet: &'a Sheet) -> Option<Self> {
        let has = |line: &Line, wanted: &str| line.cells.iter().any(|cell| key(cell) == wanted);
        let start = sheet
            .lines
            .iter()
            .take(30)
            .position(|line| has(line, "class_and_levels") && has(line, "name"))?;
        let [headings, character, rest @ ..] = &sheet.lines[start..] else { return None };
        let (of_entries, rest) = rest.split_first().filter(|(line, _)| has(line, "adventure_title"))?;
        let (mut of_items, mut entries) = (&[][..], Vec::<Entry<'_>>::new());
        for line in rest {
            let kind =
                line.cells.iter().find(|cell| !cell.is_empty()).map(|cell| key(cell)).unwrap_or_default();
            match entries.last_mut() {
                _ if line.is_a_total() => {}
                _ if has(line, "location_found") => of_items = &line.cells,
                Some(entry) if kind.ends_with("magic_item") => {
                    entry.items.push((Record { headings: of_items, line }, kind == "magic_item"));
                }
                _ => entries
                    .push(Entry { record: Record { headings: &of_entries.cells, line }, items: Vec::new() }),
            }
        }
        let character = Record { headings: &headings.cells, line: character };
        Some(Self { character, entries, has_decimal_comma: sheet.has_decimal_comma })
    }

    /// For a character who is here already, only the sessions that are new.
    pub(in crate::exchange) fn plan(&self, history: &History) -> Result<Plan> {
        let (mut plan, mut problems) = (Plan::on(history), Problems::default());
        let (campaign, name) = (history.campaign(), self.character.text("name"));
        let known = campaign.world().character(name);
        let who = known.unwrap_or(CreatureId::new(plan.next_id()));
        let order = cells::order_of(self.entries.iter().map(|entry| entry.record.text("date_played")));
        let logged: HashMap<_, _> =
            campaign.all::<Session>().map(|(.., old)| ((folded(&old.title), old.played), old)).collect();
        let (mut facts, mut asides, mut xp_aside, mut has_xp) =
            (Vec::<Fact>::new(), Vec::new(), 0_i64, false);
        for entry in &self.entries {
            let record = entry.record;
            let xp = problems
                .note(record.read("xp_gained", |text| cells::number(text, self.has_decimal_comma)))
                .flatten();
            let played = problems.note(record.read("date_played", |text| cells::date(text, order))).flatten();
            let kind = record.text("type");
            let title = Some(record.text("adventure_title")).filter(|title| !title.is_empty());
            let is_a_session = SESSIONS.iter().any(|session| same_name(session, kind));
            let title =
                title.unwrap_or(if is_a_session { "A session" } else { kind.trim_end_matches("LogEntry") });
            let is_logged =
                logged.get(&(folded(title), played)).is_some_and(|old| old.present.contains(&who));
            if known.is_some() && (is_logged || !is_a_session) {
                continue;
            }
            has_xp |= xp.is_some_and(|xp| xp > 0);
            if is_a_session {
                let (xp, notes) = (xp.map(|xp| (who, xp)).into_iter().collect(), record.described());
                facts.push(
                    Session {
                        title: title.to_owned(),
                        played,
                        notes,
                        present: vec![who],
                        xp,
                        ..Session::default()
                    }
                    .into(),
                );
            } else {
                xp_aside = xp_aside.saturating_add(xp.unwrap_or(0));
                asides.push(paragraphs([format!("### {title}"), record.described()]));
            }
            let gold =
                problems.note(record.read("gp_gained", |text| gold(text, self.has_decimal_comma))).flatten();
            facts.extend(gold.and_then(|gold| payment(gold, title, who, history)).map(Fact::from));
            entry.move_items(who, &mut facts);
        }
        if known.is_none() {
            let newcomer = self.newcomer(has_xp.then_some(xp_aside), &asides);
            let mut odd_words = Vec::new();
            let draft = newcomer.draft(history, &mut odd_words);
            plan.drafts.extend(problems.note(
                draft.map_err(|refusal| refusal.in_context(format!("row {}", self.character.line.number))),
            ));
            plan.warnings.extend(Newcomer::remark_on(odd_words));
        } else if facts.is_empty() {
            problems.add(Refusal::new(format!("{name} is here already, with every session of this log")));
        } else {
            plan.warnings.push(format!("{name} is here already, so only the new sessions come in"));
        }
        if !asides.is_empty() {
            plan.warnings.push(format!(
                "Purchases, trades and a DM’s rewards are no sessions, and are in {name}’s notes"
            ));
        }
        problems.refuse()?;
        plan.drafts.extend(facts.into_iter().map(|fact| Draft::new(history.now(), fact)));
        Ok(plan)
    }

    /// Where the log counts experience, the character begins with only what no session gave.
    fn newcomer(&self, xp: Option<i64>, asides: &[String]) -> Newcomer {
        let (mut newcomer, record) = (Newcomer::default(), self.character);
        newcomer.set("name", record.text("name"));
        if !record.text("race").is_empty() {
            newcomer.set("race", record.text("race"));
        }
        let classes = record.text("class_and_levels");
        let levels: Vec<_> = classes.split(['/', ',', ';']).filter_map(class_and_level).collect();
        match levels.first() {
            Some(&(class, _)) => newcomer.set_class(class, levels.iter().map(|(_, level)| level).sum()),
            None if classes.is_empty() => {}
            None => newcomer.set("class", classes),
        }
        for (heading, text) in record.others().filter(|&(_, text)| text != classes || levels.len() > 1) {
            newcomer.keep(&heading, text, false);
        }
        if let Some(xp) = xp {
            newcomer.set("xp", xp);
        }
        newcomer.set("notes", paragraphs(asides));
        newcomer
    }
}

fn gold(text: &str, has_decimal_comma: bool) -> Result<f64> {
    let plain = if has_decimal_comma { text.replace(',', ".") } else { text.to_owned() };
    match plain.parse::<f64>() {
        Ok(gold) if gold.abs() <= 1e9 => Ok(gold),
        _ => cells::number(text, has_decimal_comma).map(|gold| gold as f64),
    }
}

/// In a game without gold pieces, the sum is only in the notes.
fn payment(gold: f64, title: &str, who: CreatureId, history: &History) -> Option<Payment> {
    let amount = history.campaign().coins().parse(&format!("{:.0} cp", gold.abs() * 100.0)).ok()?;
    let (to, from) = if gold > 0.0 { (Some(who), None) } else { (None, Some(who)) };
    (amount.0 > 0).then(|| Payment { amount, from, to, note: title.to_owned(), ..Payment::default() })
}

impl Entry<'_> {
    /// Everything is dated today, so an item that was traded away need never come in.
    fn move_items(&self, who: CreatureId, facts: &mut Vec<Fact>) {
        for &(record, is_gained) in self.items.iter().filter(|(record, _)| !record.text("name").is_empty()) {
            let name = record.text("name").to_owned();
            let is_it = |fact: &Fact| matches!(fact, Fact::Item(item) if same_name(&item.name, &name));
            if is_gained {
                facts.push(
                    Item { who: Some(who), name, description: record.described(), ..Item::default() }.into(),
                );
            } else if let Some(index) = facts.iter().position(is_it) {
                facts.remove(index);
            }
        }
    }
}
