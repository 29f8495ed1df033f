//! What each entry, and each setting out, does to a body.

use std::sync::Arc;

use super::BodySimulation;
use crate::calendar::Span;
use crate::campaign::facts::{CareChange, Fact, Injury, Mend, StatusChange};
use crate::campaign::history::Concern;
use crate::campaign::history::healing::{ActiveStatus, Wound};
use crate::campaign::{Entry, EntryId, InjuryId, JourneyId};
use crate::rules::healing::{Care, Status, Vigour, next_round};

impl BodySimulation<'_, '_> {
    pub(super) fn take(&mut self, entry: &Arc<Entry>) {
        self.state.last_entry = entry.id;
        match &entry.fact {
            Fact::Damage(damage) => {
                self.restore(Vigour::of(-damage.hp));
                self.state
                    .body
                    .statuses
                    .end(entry.at, |active| active.status == Status::Asleep && damage.hp > 0);
            }
            Fact::Heal(heal) => self.restore(Vigour::of(heal.hp)),
            Fact::Injury(injury) => self.injure(injury, entry),
            Fact::CareChange(change) => self.change_care(change, entry),
            Fact::Mend(mend) => {
                let Mend { injury, part, .. } = &**mend;
                if !self.wound(injury.entry()).is_some_and(|wound| wound.mend(part.as_deref(), entry.at)) {
                    self.replay.warn(entry.id, Concern::NothingToMend(*injury), entry.at);
                }
                self.stop_dying_of(injury.entry());
            }
            Fact::StatusChange(change) => self.add_status(change, entry),
            Fact::StatusEnd(end) => {
                let campaign = self.replay.campaign;
                self.state
                    .body
                    .statuses
                    .end(entry.at, |active| end.ends(active.status, active.source, campaign));
                self.state.body.statuses.queue_reeling(entry.at, None, Span(0));
            }
            Fact::Exposure(exposure) => self.expose(exposure, entry),
            Fact::Cure(cure) if cure.who == self.who => self.treat(cure, entry.id),
            Fact::Revival(_) => self.revive(),
            _ => {}
        }
    }

    fn injure(&mut self, injury: &Injury, entry: &Arc<Entry>) {
        let need = injury.time_to_heal(&self.creature.race, self.rules());
        self.state.open.push(self.state.body.wounds.len());
        self.state.body.wounds.push(Arc::new(Wound::new(entry.clone(), need, self.state.open[0])));
        let bleeding = (injury.bleeding > 0).then_some((Status::Bleeding, injury.bleeding));
        let dying = injury.dies_in.map(|rounds| (Status::Dying, rounds));
        for (status, amount) in injury.statuses.iter().map(|&status| (status, 0)).chain(bleeding).chain(dying)
        {
            self.state.body.statuses.add(ActiveStatus::until_ended(entry.id, status, amount, entry.at));
        }
    }

    fn add_status(&mut self, change: &StatusChange, entry: &Entry) {
        let begins = entry.at + change.after.unwrap_or(Span(0));
        let (active, statuses) = (
            ActiveStatus::until_ended(entry.id, change.status, change.amount, begins),
            &mut self.state.body.statuses,
        );
        match change.lasts {
            None => statuses.add(active),
            Some(lasts) if change.status == Status::Dying => {
                statuses.add(ActiveStatus { amount: lasts.0 / Span::ROUND.0, ..active })
            }
            Some(lasts) if change.status.is_reeling() => {
                let from = next_round(begins);
                statuses.queue_reeling(
                    from,
                    Some(ActiveStatus { period: from..from + lasts, ..active }),
                    Span(0),
                );
            }
            Some(lasts) => statuses.add(ActiveStatus { period: begins..begins + lasts, ..active }),
        }
    }

    pub(super) fn wound(&mut self, injury: EntryId) -> Option<&mut Wound> {
        let place = self.state.body.place_of_wound(self.replay.campaign.entries.get(injury)?)?;
        Some(self.state.body.wound_mut(place))
    }

    pub(super) fn stop_dying_of(&mut self, injury: EntryId) {
        let at = self.state.now.from;
        let kills = |active: &ActiveStatus| active.source == injury && active.status == Status::Dying;
        if self.state.body.statuses.unfinished().any(kills)
            && self.wound(injury).is_some_and(|wound| wound.has_its_vitals_mended(at))
        {
            self.state.body.statuses.end(at, kills);
        }
    }

    fn open_wound(&mut self, injury: InjuryId) -> Option<&mut Wound> {
        let at = self.state.now.from;
        self.wound(injury.entry()).filter(|wound| wound.is_open_at(at))
    }

    fn change_care(&mut self, change: &CareChange, entry: &Entry) {
        if let Some(injury) = change.injury {
            match self.open_wound(injury) {
                Some(wound) => wound.own_care = Some(change.care),
                None => self.replay.warn(entry.id, Concern::NothingToMend(injury), entry.at),
            }
            return;
        }
        self.state.now.care = change.care;
        for &index in self.state.open.iter() {
            self.state.body.wound_mut(index).own_care = None;
        }
        let has_set_out = |journey: JourneyId| {
            self.replay.campaign.entry(journey).is_ok_and(|journey| journey.order() < entry.order())
        };
        if change.care == Care::BedRest && self.itinerary.journey_at(entry.at).is_some_and(has_set_out) {
            self.replay.warn(entry.id, Concern::BedRestOnTheRoad(self.who), entry.at);
        }
    }

    pub(super) fn set_out(&mut self, journey: JourneyId) {
        if self.state.now.care == Care::BedRest {
            self.state.now.care = Care::Treated;
            if !self.state.open.is_empty() {
                self.replay.warn(journey, Concern::LosesBedRest(self.who), self.state.now.from);
            }
        }
    }
}
