//! The roster board, and what one party does to the past of another.

use crate::campaign::History;
use crate::campaign::facts::Holder;
use crate::campaign::history::{Doing, Muster, PastChange, RosterLine, Wait};
use crate::words::count;

impl PastChange {
    pub(crate) fn describe(&self, before: &History, after: &History) -> String {
        let campaign = after.campaign();
        let name = Holder::Party(self.party()).name(campaign);
        let reached = campaign.parties().get(&self.party()).map_or(after.now(), |party| party.now);
        let reached = after.calendar().short_date(reached.day(), after.now());
        match self {
            Self::Entry(_) => format!("This is in the past of {name}, who have reached {reached}"),
            Self::Event(_, shift) => {
                format!("This changes what {name} have played. {}", shift.describe(before, after))
            }
            Self::Purse { holder, was, is, .. } => format!(
                "This changes what {name} have played. On {reached} {} has {}, not {}",
                holder.name(campaign),
                after.coins().show(*is),
                after.coins().show(*was)
            ),
        }
    }
}

impl Doing {
    pub(crate) fn describe(self, history: &History) -> String {
        let campaign = history.campaign();
        match self {
            Self::Nothing => "Nothing".to_owned(),
            Self::Dead => "Dead".to_owned(),
            Self::Recovering => "Recovering".to_owned(),
            Self::Travelling(journey) => format!("On the road: {}", campaign.name(journey)),
            Self::Working(work) => match campaign.entry(work).map(|entry| &entry.fact) {
                Ok(fact) => fact.name().map_or_else(|| fact.describe(campaign), str::to_owned),
                Err(_) => String::new(),
            },
        }
    }
}

impl RosterLine {
    pub(crate) fn why_not_free(&self, history: &History) -> String {
        let (name, doing) = (history.campaign().name(self.who), self.doing.describe(history));
        match (self.doing, self.free.map(|free| history.date_in_words(free))) {
            (Doing::Dead, _) => format!("{name} is dead"),
            (Doing::Nothing, _) => {
                format!("{name} has been played up to {}", history.date_in_words(self.date))
            }
            (_, Some(free)) => format!("{name} is not free until {free} ({doing})"),
            (_, None) => format!("{name} is not free, with no end in sight ({doing})"),
        }
    }
}

impl Wait {
    pub(crate) fn describe(&self, history: &History) -> String {
        format!(
            "{} {} {}, from {}",
            history.campaign().names(&self.who),
            if self.who.len() == 1 { "waits" } else { "wait" },
            count(self.days(), "day"),
            history.date_in_words(self.period.start)
        )
    }
}

impl Muster {
    pub(crate) fn describe(&self, history: &History) -> Vec<String> {
        let waits = self.waiting.iter().map(|wait| wait.describe(history));
        waits.chain(self.busy.iter().map(|line| line.why_not_free(history))).collect()
    }
}
