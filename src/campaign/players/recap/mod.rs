//! A session told as a story, to be read aloud. It tells all that a history holds, so it is only
//! ever made from the players' version.

mod deeds;
mod open;
mod road;

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Session};
use crate::campaign::history::CreatureAt;
use crate::campaign::{CreatureId, Entry, EntryId, History, Id, Order};
use crate::markdown::escaped;
use crate::words::{Keyword, capitalised, grouped, keywords, listed};

const MOST_IN_A_CHAPTER: usize = 60;
/// In letters, of a note that is quoted.
const LONGEST_NOTE: usize = 400;

keywords! {
    Chapter {
        Road = "road", "Where they went";
        Meetings = "meetings", "Whom they met";
        Deeds = "deeds", "What they did";
        Fates = "fates", "What befell them";
        Finds = "finds", "What they found";
    }
}

struct Sentence {
    chapter: Chapter,
    at: Moment,
    /// Plain text, without its date or its full stop. It begins in small letters, but for a name.
    text: String,
}

/// One session's stretch of a history.
struct Telling<'a> {
    history: &'a History,
    after: Order,
    session: &'a Entry,
}

impl History {
    /// In Markdown, under the session's title: the game master's own recap, or else one written from
    /// its entries.
    pub(crate) fn story_of(&self, id: Id<Session>) -> Option<String> {
        let (entry, session) = (self.campaign().entry(id).ok()?, self.campaign().get(id).ok()?);
        let body = match session.recap.trim() {
            "" => {
                Telling { history: self, after: self.session_start(entry), session: entry }.written(session)
            }
            own => own.to_owned(),
        };
        Some(format!("# {}\n\n{body}\n", escaped(&session.title)))
    }
}

impl<'a> Telling<'a> {
    fn written(&self, session: &Session) -> String {
        let mut sentences =
            [self.travels(), self.deeds(), self.outcomes()].into_iter().flatten().collect_vec();
        sentences.sort_by_key(|sentence| sentence.at);
        let chapters = Chapter::ALL.iter().map(|&chapter| {
            let own = sentences.iter().filter(|sentence| sentence.chapter == chapter);
            paragraph(chapter.label(), self.dated(own))
        });
        let endings =
            [paragraph("Still open", self.still_open()), paragraph("Experience", self.experience())];
        let paragraphs = [crate::markdown::closed(&session.notes)].into_iter().chain(chapters).chain(endings);
        paragraphs.filter(|paragraph| !paragraph.is_empty()).join("\n\n")
    }

    /// The first sentence of each day says which it is.
    fn dated<'s>(&self, sentences: impl Iterator<Item = &'s Sentence>) -> Vec<String> {
        let mut last_day = None;
        let dated = |sentence: &Sentence| match last_day.replace(sentence.at.day()) {
            Some(day) if day == sentence.at.day() => sentence.text.clone(),
            Some(day) if day + 1 == sentence.at.day() => format!("The next day, {}", sentence.text),
            _ => format!("On {}, {}", self.date(sentence.at), sentence.text),
        };
        sentences.map(dated).collect()
    }

    /// That of the session itself, and of all that was awarded in the course of it.
    fn experience(&self) -> Vec<String> {
        let mut earned = BTreeMap::<CreatureId, i64>::new();
        for award in self.history.awards_in(Some(Id::new(self.session.id))).into_iter().chain([self.session])
        {
            for earner in award
                .links()
                .into_iter()
                .filter_map(|who| self.history.creature_at(Id::new(who), self.session.at))
            {
                *earned.entry(earner.id).or_default() += earner.award(award.id).unwrap_or(0);
            }
        }
        let groups = earned
            .into_iter()
            .filter(|&(_, points)| points != 0)
            .map(|(who, points)| (points, who))
            .into_group_map();
        let shares = groups.into_iter().sorted().rev().map(|(points, who)| {
            let (verb, each) =
                (if points < 0 { "lost" } else { "earned" }, if who.len() > 1 { " each" } else { "" });
            format!("{} {verb} {}{each}", self.names(&who), grouped(points.abs()))
        });
        let is_due_a_level =
            |member: &CreatureAt<'_>| member.levels_ready() > 0 || member.level_pending().is_some();
        let due =
            self.history.party(self.session.at).filter(is_due_a_level).map(|member| member.id).collect_vec();
        let levels = (!due.is_empty()).then(|| format!("that is a new level for {}", self.names(&due)));
        let mut sentences = shares.collect_vec();
        sentences.extend(levels.filter(|_| !sentences.is_empty()));
        sentences
    }

    /// The party's entries of the session.
    fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        let entries = self.history.campaign().between(self.after.0, self.session.at).map(AsRef::as_ref);
        entries
            .filter(|entry| self.after < entry.order() && entry.order() < self.session.order())
            .filter(|entry| entry.fact.is_dated() && self.is_ours(entry.id) && !self.is_starting_kit(entry))
    }

    /// Money and common gear that were entered along with the characters, before anything else happened.
    fn is_starting_kit(&self, entry: &Entry) -> bool {
        let owner = match &entry.fact {
            Fact::Item(item) => item.who.filter(|_| item.base.is_some()),
            Fact::Payment(payment) => payment.to,
            _ => None,
        };
        let is_setting_up = |id| {
            self.history.campaign().entry(EntryId(id)).map_or(true, |other| {
                other.at == entry.at
                    && matches!(
                        other.fact,
                        Fact::Creature(_)
                            | Fact::LevelUp(_)
                            | Fact::Item(_)
                            | Fact::ItemChange(_)
                            | Fact::Payment(_)
                    )
            })
        };
        owner.is_some_and(|who| who.entry() < entry.id && (who.entry().0..entry.id.0).all(is_setting_up))
    }

    /// They know what a newcomer did with another party, but it is no part of their story.
    fn is_ours(&self, id: EntryId) -> bool {
        let campaign = self.history.campaign();
        campaign.entry(id).is_ok_and(|entry| self.history.is_affair_of(campaign.header().party, id, entry.at))
    }

    fn covers(&self, at: Moment) -> bool {
        self.after.0 < at && at <= self.session.at
    }

    fn date(&self, at: Moment) -> String {
        self.history.calendar().short_date(at.day(), self.session.at)
    }

    fn names(&self, who: &[CreatureId]) -> String {
        listed(who.iter().map(|&who| self.history.campaign().name(who)))
    }

    /// "the party", if all of it is among them.
    fn group(&self, who: &[CreatureId], at: Moment) -> String {
        let party = self.history.party(at).filter(|member| member.is_alive()).collect_vec();
        let is_whole = party.len() > 2 && party.iter().all(|member| who.contains(&member.id));
        if is_whole { "the party".to_owned() } else { self.names(who) }
    }
}

/// Nothing, if there are no sentences.
fn paragraph(heading: &str, sentences: Vec<String>) -> String {
    if sentences.is_empty() {
        return String::new();
    }
    let mut told = sentences.iter().take(MOST_IN_A_CHAPTER).map(|sentence| {
        let stop = if sentence.ends_with(['.', '!', '?']) { "" } else { "." };
        escaped(&capitalised(sentence)) + stop
    });
    let rest = if sentences.len() > MOST_IN_A_CHAPTER { " And there was more besides." } else { "" };
    format!("**{heading}.** {}{rest}", told.join(" "))
}

/// A title as part of a sentence: "A drover with news" loses its capital, and a name keeps its own.
fn mid_sentence(title: &str) -> String {
    match title.split_once(' ') {
        Some((first @ ("A" | "An" | "Some"), rest)) => format!("{} {rest}", first.to_lowercase()),
        _ => title.to_owned(),
    }
}
