//! What a vault would change in one campaign. A page remembers the fingerprints of the note that it
//! came from, which tell on which side it has been edited since.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;

use super::note::content;
use super::{Vault, VaultNote, dates, entries, fingerprint};
use crate::campaign::facts::{Note, Page, PageId, PagePicture, tidy_name};
use crate::campaign::{Campaign, History, Id};
use crate::daybook::{Command, Draft, preview};
use crate::exchange::{Plan, Progress};
use crate::refusal::Result;
use crate::words::{folded, keywords, listed_briefly, same_name};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct VaultChoices {
    /// For a note or a whole folder, by its path. The longest path counts.
    pub(crate) kinds: BTreeMap<String, String>,
    pub(crate) takes_calendar: bool,
    /// Where both have been edited, the note takes the page's place.
    pub(crate) overwrites: bool,
}

keywords! {
    Fate {
        New = "new", "New";
        Updated = "updated", "Updated";
        Unchanged = "unchanged", "Unchanged";
        Kept = "kept", "Edited here";
    }
}

#[derive(Clone)]
pub(crate) struct VaultPlan {
    pub(crate) plan: Plan,
    /// Of each of the vault's notes.
    pub(crate) fates: Vec<Fate>,
}

impl VaultChoices {
    pub(crate) fn kind_of(&self, note: &VaultNote) -> Option<&str> {
        let fitting = self.kinds.iter().filter(|(start, _)| note.is_within(start));
        fitting.max_by_key(|(start, _)| start.len()).map(|(_, kind)| kind.as_str())
    }
}

impl Vault {
    pub(crate) fn plan(
        &self,
        choices: &VaultChoices,
        history: &History,
        progress: &Progress,
    ) -> Result<VaultPlan> {
        let mut plan = Plan::on(history);
        plan.warnings.clone_from(&self.warnings);
        let mut history = history.clone();
        if let Some(calendar) = self.calendar.as_ref().filter(|_| choices.takes_calendar) {
            let command = calendar.command(&history)?;
            history = History::clone(&preview(command.clone(), &history)?.history);
            (plan.first, plan.first_id) = (Some(command), history.campaign().header().next_entry);
            plan.warnings.extend_from_slice(&calendar.left_out);
        }
        let (campaign, mut ids, mut fates) = (history.campaign(), Vec::new(), Vec::new());
        let mut titles = HashSet::new();
        for (index, (note, old)) in self.notes.iter().zip(self.counterparts(campaign)).enumerate() {
            progress.step("Comparing the notes", index, self.notes.len())?;
            let (id, fate) = if !note.is_a_page() {
                (None, Fate::Unchanged)
            } else if let Some(old) = old {
                (Some(old), update(note, old, choices, campaign, &mut plan)?)
            } else {
                add(note, choices, &history, &mut titles, &mut plan)?
            };
            ids.push(id);
            fates.push(fate);
        }
        let kept = self.notes.iter().zip(&fates).filter(|(_, fate)| **fate == Fate::Kept);
        let kept = listed_briefly(kept.map(|(note, _)| &note.page.title));
        if !kept.is_empty() {
            plan.warnings.push(format!(
                "Pages that were edited here and differ in the vault are kept as they are here: {kept}"
            ));
        }
        self.add_pictures(&ids, choices, &history, &mut plan)?;
        self.add_dates(&ids, &fates, &history, &mut plan)?;
        entries::add_all(self, &ids, &mut fates, &history, &mut plan);
        Ok(VaultPlan { plan, fates })
    }

    /// For each note, the page that it became before, even if that was renamed; or else the page
    /// of its path; or else the page of a note that has moved.
    fn counterparts(&self, campaign: &Campaign) -> Vec<Option<PageId>> {
        let pages = campaign.all::<Page>().map(|(id, _, page)| (id, page)).collect_vec();
        let by_source: HashMap<_, _> =
            pages.iter().filter_map(|(id, page)| Some((page.source?, *id))).collect();
        let by_path: HashMap<_, _> =
            pages.iter().map(|(id, page)| (fingerprint(folded(&page.path())), *id)).collect();
        let by_title = pages
            .iter()
            .filter(|(_, page)| page.source.is_some())
            .into_group_map_by(|(_, page)| folded(&page.title));
        let (mut found, mut claimed) = (vec![None; self.notes.len()], HashSet::new());
        for way in 0..3 {
            for (note, found) in
                self.notes.iter().zip(&mut found).filter(|(note, found)| note.is_a_page() && found.is_none())
            {
                let (new, source) = (&note.page, note.page.source.unwrap_or_default());
                let has_moved = |old: &Page| {
                    let (old_path, new_path) = (old.path(), new.path());
                    old.imported == new.imported
                        || Path::new(&old_path).ends_with(&new_path)
                        || Path::new(&new_path).ends_with(&old_path)
                };
                let namesakes = by_title.get(&folded(&new.title)).into_iter().flatten();
                let moved = || {
                    namesakes
                        .filter(|(id, old)| !claimed.contains(id) && has_moved(old))
                        .map(|(id, _)| *id)
                        .exactly_one()
                        .ok()
                };
                *found = match way {
                    0 => by_source.get(&source).copied(),
                    1 => by_path.get(&source).copied(),
                    _ => moved(),
                };
                found.take_if(|id| !claimed.insert(*id));
            }
        }
        found
    }

    fn add_pictures(
        &self,
        ids: &[Option<PageId>],
        choices: &VaultChoices,
        history: &History,
        plan: &mut Plan,
    ) -> Result<()> {
        let campaign = history.campaign();
        let known: HashMap<_, _> =
            campaign.all::<PagePicture>().map(|(id, _, old)| (folded(&old.name), (id, old))).collect();
        let mut kept = Vec::new();
        for new in &self.pictures {
            let Some(&Some(page)) = ids.get(new.note) else { continue };
            let fact = PagePicture { page, name: new.name.clone(), picture: new.picture.clone() };
            match known.get(&folded(&new.name)) {
                None => plan.drafts.push(Draft { secret: new.secret, ..Draft::new(history.now(), fact) }),
                Some((_, old)) if old.picture == new.picture => {}
                Some(&(id, old)) if choices.overwrites => {
                    let fact = PagePicture { page: old.page, ..fact }.into();
                    plan.amendments
                        .push(Command::Amend(id.entry(), Draft { fact, ..Draft::of(campaign.entry(id)?) }));
                }
                Some(_) => kept.push(&new.name),
            }
        }
        if !kept.is_empty() {
            plan.warnings.push(format!(
                "Other pictures of these names are here already, and are kept: {}",
                listed_briefly(kept)
            ));
        }
        Ok(())
    }

    fn add_dates(
        &self,
        ids: &[Option<PageId>],
        fates: &[Fate],
        history: &History,
        plan: &mut Plan,
    ) -> Result<()> {
        let (campaign, mut has_dates) = (history.campaign(), false);
        for ((note, &page), &fate) in self.notes.iter().zip(ids).zip(fates) {
            let Some((page, dated)) =
                page.zip(dates::dated_note(note, history.calendar(), history.now().day()))
            else {
                continue;
            };
            has_dates = true;
            let (at, new) = match dated {
                Ok((at, new)) => (at, Note { page: Some(page), ..new }),
                Err(refusal) => {
                    plan.warnings
                        .push(format!("The date of {} is not on the calendar: {refusal}", note.page.title));
                    continue;
                }
            };
            match campaign.all_about::<Note>(page).find(|(.., old)| same_name(&old.title, &new.title)) {
                None => plan.drafts.push(Draft { secret: true, ..Draft::new(at, new) }),
                Some((id, old_at, old))
                    if fate == Fate::Updated
                        && (old_at.day(), old.repeats, old.days) != (at.day(), new.repeats, new.days) =>
                {
                    let fact = Note { repeats: new.repeats, days: new.days, ..old.clone() }.into();
                    plan.amendments.push(Command::Amend(
                        id.entry(),
                        Draft { at, fact, ..Draft::of(campaign.entry(id)?) },
                    ));
                }
                Some(_) => {}
            }
        }
        let is_another = |calendar: &&crate::exchange::ImportedCalendar| {
            calendar.calendar.spec().months != history.calendar().spec().months
        };
        if has_dates && self.calendar.as_ref().filter(is_another).is_some() {
            plan.warnings.push(
                "The notes’ dates are read by this campaign’s calendar, whose months are not the vault’s"
                    .to_owned(),
            );
        }
        Ok(())
    }
}

fn add(
    note: &VaultNote,
    choices: &VaultChoices,
    history: &History,
    paths: &mut HashSet<String>,
    plan: &mut Plan,
) -> Result<(Option<PageId>, Fate)> {
    let (world, mut page) = (history.campaign().world(), note.page.clone());
    page.kind = choices.kind_of(note).unwrap_or(&page.kind).to_owned();
    tidy_name("kind", &mut page.kind)?;
    let namesake = |page: &Page| {
        world
            .resolve(&page.path(), "")
            .and_then(|found| world.page(found.page()?))
            .filter(|old| same_name(&old.as_page().path(), &page.path()))
    };
    // A character or a place that we exported has a page already, though no entry for it.
    if let Some(old) = namesake(&page).filter(|old| old.written.is_none() && note.is_our_own()) {
        if [Some(content(&old.as_page())), note.as_exported(1)].contains(&page.imported) {
            return Ok((None, Fate::Unchanged));
        }
        page.gm_text =
            page.gm_text.strip_prefix(&*old.gm_text()).unwrap_or(&page.gm_text).trim_start().to_owned();
    }
    // Files may differ in letter case alone, and pages may not.
    for number in 2.. {
        if namesake(&page).is_none_or(|old| old.written.is_none()) && paths.insert(folded(&page.path())) {
            break;
        }
        page.title = format!("{:.190} {number}", note.page.title);
    }
    if page.title != note.page.title {
        plan.warnings.push(format!("{} is called {}, as its title is taken", note.path, page.title));
    }
    let id = Id::new(plan.next_id());
    let secret = note.is_our_own() && note.matter.says("secret", true);
    plan.drafts.push(Draft { secret, ..Draft::new(history.now(), page) });
    Ok((Some(id), Fate::New))
}

/// Its title, and whatever else a note does not say, stay as they are here.
fn update(
    note: &VaultNote,
    id: PageId,
    choices: &VaultChoices,
    campaign: &Campaign,
    plan: &mut Plan,
) -> Result<Fate> {
    let (old, new) = (campaign.get(id)?, &note.page);
    let as_shown = campaign.world().page(id.into()).map(|page| content(&page.as_page()));
    let (here, there) = (Some(content(old)), new.imported);
    let is_the_players_version = note.is_our_own() && note.as_exported(1).is_none();
    let as_last_met = [old.imported, note.as_exported(1)];
    let fate = match () {
        () if there == here || there == as_shown => Fate::Unchanged,
        () if choices.overwrites => Fate::Updated,
        () if as_last_met.contains(&there) => Fate::Unchanged,
        () if as_last_met.contains(&here) && !is_the_players_version => Fate::Updated,
        () => Fate::Kept,
    };
    let mut page = old.clone();
    if fate == Fate::Updated {
        let Page { text, gm_text, aliases, tags, status, imported, .. } = new.clone();
        page = Page {
            text,
            gm_text,
            aliases,
            tags,
            status,
            imported,
            source: old.source.or(new.source),
            ..page
        };
    }
    page.kind = choices.kind_of(note).map_or(page.kind.clone(), |kind| kind.trim().to_lowercase());
    if page == *old {
        return Ok(fate);
    }
    plan.amendments
        .push(Command::Amend(id.entry(), Draft { fact: page.into(), ..Draft::of(campaign.entry(id)?) }));
    Ok(if fate == Fate::Kept { fate } else { Fate::Updated })
}
