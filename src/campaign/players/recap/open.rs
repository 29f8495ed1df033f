//! What is unfinished as a session ends.

use itertools::Itertools;

use super::Telling;
use crate::campaign::facts::{OPEN, Page, QUEST};
use crate::words::listed;

impl Telling<'_> {
    pub(super) fn still_open(&self) -> Vec<String> {
        let (history, campaign, at) = (self.history, self.history.campaign(), self.session.at);
        let quests = campaign.all::<Page>().filter(|(.., page)| page.kind == QUEST);
        let quests = quests.filter_map(|(id, ..)| campaign.world().page(id.into()));
        let open = quests.filter(|quest| quest.is_known(at) && quest.status(at).is_none_or(|is| is == OPEN));
        let open = open.map(|quest| quest.title()).collect_vec();
        let mut sentences = Vec::new();
        if !open.is_empty() {
            sentences.push(format!("they have yet to see to this: {}", open.join("; ")));
        }
        for (_, journey) in self.trips().filter(|(trip, _)| at < trip.away.end) {
            let (who, goal) = (self.group(&journey.who, at), self.goal(journey));
            let verb = if journey.who.len() == 1 || who == "the party" { "is" } else { "are" };
            let way = goal.map_or_else(|| "on the road".to_owned(), |goal| format!("on the way to {goal}"));
            sentences.push(format!("{who} {verb} {way}"));
        }
        for job in history.jobs().filter(|job| job.is_open(at) && self.is_ours(job.id)) {
            let (maker, work) = (campaign.name(job.maker()), campaign.name(job.id));
            sentences.push(format!("{maker} has yet to finish {work}"));
        }
        for member in history.party(at).filter(|member| member.is_alive()) {
            let wounds = member.wounds().map(|wound| wound.injury().name.as_str());
            let illnesses = member.afflictions().filter(|ill| ill.onset().is_some_and(|onset| onset <= at));
            let troubles = listed(wounds.chain(illnesses.map(|ill| ill.exposure().to.as_str())));
            if !troubles.is_empty() {
                sentences.push(format!("{} still suffers from {troubles}", member.name()));
            }
        }
        sentences
    }
}
