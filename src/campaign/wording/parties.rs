//! What one party does to the past of another.

use crate::campaign::History;
use crate::campaign::facts::Holder;
use crate::campaign::history::PastChange;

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
