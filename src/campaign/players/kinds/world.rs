//! Pages, notes and sessions.

use crate::campaign::facts::*;
use crate::campaign::players::Knowledge;
use crate::campaign::{Entry, Id};
use crate::markdown::{self, Address};
use crate::words::same_name;

/// They read its text. How the game master files it, and whom it really serves, they do not learn.
impl Sight for Page {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let world = knowledge.campaign().world();
        let Some(page) =
            world.page(Id::<Self>::new(entry.id).into()).filter(|page| page.is_known(knowledge.at))
        else {
            return Known::Nothing;
        };
        let mut namesakes = knowledge.campaign().called::<Self>(&self.title);
        let needs_its_folder = namesakes.any(|(id, _)| id.entry() != entry.id && knowledge.knows_page(id));
        // Whether a rumour is true, they know only once a dated change says so.
        let is_a_verdict =
            |status: &String| self.kind == RUMOUR && matches!(status.as_str(), "true" | "false");
        let known = Self {
            title: self.title.clone(),
            kind: self.kind.clone(),
            text: self.text.clone(),
            aliases: self.aliases.clone(),
            status: self.status.clone().filter(|status| !is_a_verdict(status)),
            hex: self.hex.filter(|hex| knowledge.explored.seen.contains(hex)),
            known: self.known,
            folder: if needs_its_folder { self.folder.clone() } else { String::new() },
            home: self.home,
            ..Self::default()
        };
        let revealed = page.reveals().next().filter(|_| !self.known);
        Known::Since(revealed.map_or(entry.at, |(_, at, _)| at), known.into())
    }
}

/// A picture that only the game master's text shows is part of that text.
impl Sight for PagePicture {
    fn known_to_players(&self, _: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let Some(page) = knowledge.campaign().world().page(self.page.into()) else { return Known::Nothing };
        let shows_it = |text: &str| {
            markdown::possible_targets(text).any(|target| same_name(Address::of(&target).name, &self.name))
        };
        let is_the_gms = shows_it(&page.gm_text()) || shows_it(page.text());
        if is_the_gms && !shows_it(&markdown::without_comments(page.text())) {
            Known::Nothing
        } else {
            Known::Whole
        }
    }
}

/// The steps of a page's plan are hidden even once they have happened, unless they are made known.
impl Sight for Note {
    fn known_to_players(&self, _: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let is_hidden = self.page.is_some_and(|page| self.stops || !knowledge.knows_page(page));
        if is_hidden && !self.known { Known::Nothing } else { Known::Whole }
    }

    fn is_common_knowledge(&self, _: &Entry, _: &Knowledge<'_>) -> bool {
        self.known || self.repeats != Repeat::Never
    }
}

/// Of another party's session they know only the experience that one of their own had from it.
impl Sight for Session {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let party = knowledge.truth.party_of_session(entry);
        let mut known = Self { gm_notes: String::new(), party, ..self.clone() };
        if party.is_some_and(|party| party != knowledge.party) {
            (known.notes, known.recap) = Default::default();
        }
        let mut known = Fact::from(known);
        for who in self.links().into_iter().filter(|&who| !knowledge.knows_creature(Id::new(who))) {
            known.forget(who);
        }
        Known::Part(known)
    }
}
