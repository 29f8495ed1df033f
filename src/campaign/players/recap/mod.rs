//! A session told as a story, to be read aloud. It tells all that a history holds, so it is only
//! ever made from the players' version.

mod deeds;
mod open;
mod road;

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::Session;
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

    fn experience(&self) -> Vec<String> {
        let everyone = self.session.links().into_iter();
        let awards = everyone.filter_map(|who| {
            let creature = self.history.creature_at(Id::new(who), self.session.at)?;
            Some((creature.award(self.session.id).filter(|&points| points != 0)?, creature.id))
        });
        let groups = awards.into_group_map().into_iter().sorted().rev();
        let shares = groups.map(|(points, who)| {
            let (verb, each) =
                (if points < 0 { "lost" } else { "earned" }, if who.len() > 1 { " each" } else { "" });
            format!("{} {verb} {}{each}", self.names(&who), grouped(points.abs()))
        });
        shares.collect()
    }

    /// The party's entries of the session.
    fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        let entries = self.history.campaign().between(self.after.0, self.session.at).map(AsRef::as_ref);
        entries
            .filter(|entry| self.after < entry.order() && entry.order() < self.session.order())
            .filter(|entry| entry.fact.is_dated() && self.is_ours(entry.id))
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
