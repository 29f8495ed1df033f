//! What is left of each counter, and a whole sheet with them on it.

use serde_json::json;

use super::CreatureAt;
use crate::calendar::Moment;
use crate::campaign::facts::{RestKind, Spending};
use crate::games::sheet::{Row, Section};
use crate::rules::own_sheet::{ByName, Counter, Refill};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{grouped, same_name};

pub(crate) struct CounterAt {
    pub(crate) name: String,
    pub(crate) left: Explained<i64>,
    pub(crate) max: i64,
    pub(crate) resets: Option<Refill>,
}

impl CreatureAt<'_> {
    /// Those that its game gives it, and its own. Its own take the place of any of the same name.
    pub(crate) fn counters(&self) -> Vec<CounterAt> {
        let mut all = ByName(self.rules().game().counters(*self));
        for (name, counter) in &self.fact.counters.0 {
            all.set(name.clone(), *counter);
        }
        all.0.into_iter().map(|(name, counter)| self.counter(name, counter)).collect()
    }

    fn counter(&self, name: String, Counter { max, resets }: Counter) -> CounterAt {
        let so_far = self.history.campaign.all_about::<Spending>(self.id);
        let so_far = so_far.filter(|(_, at, spending)| *at <= self.at && same_name(&spending.counter, &name));
        let so_far: Vec<_> = so_far.map(|(_, at, spending)| (at, spending.amount)).collect();
        let first_spent = so_far.first().map_or(self.at, |(at, _)| *at);
        let refilled = resets.and_then(|refill| match refill {
            Refill::Dawn => Some(self.last_dawn()),
            Refill::ShortRest => self.last_rest(RestKind::Short, first_spent),
            Refill::LongRest => self.last_rest(RestKind::Long, first_spent),
        });
        let since = so_far.iter().filter(|(at, _)| refilled.is_none_or(|refilled| *at >= refilled));
        let spent = since.fold(0, |spent: i64, (_, amount)| (spent + amount).clamp(0, max));
        let mut working = Working::new(Source::Entries).step("When full", Figure::Number(max));
        if let Some(refilled) = refilled {
            working.push("Last refilled", Figure::Moment(refilled));
        }
        CounterAt {
            name,
            left: working.modifier("Spent", -spent).summed("Left", Figure::Number),
            max,
            resets,
        }
    }

    fn last_dawn(&self) -> Moment {
        let (today, sunrise) = (self.at.day(), self.rules().day.sunrise);
        if today.at(sunrise) <= self.at { today.at(sunrise) } else { (today - 1).at(sunrise) }
    }

    /// The game's sections, and then the game master's own.
    pub(crate) fn sheet(&self) -> Vec<Section> {
        let fields = self.fact.fields.0.iter().map(|(name, text)| Row::text(name, text).keyed(name));
        let counters = self.counters();
        let printed = counters.iter().map(|counter| {
            Row::text(&counter.name, format!("{} / {}", grouped(counter.left.value), grouped(counter.max)))
        });
        let scripted = counters.iter().map(|counter| {
            Row::value(
                &counter.name,
                json!({ "left": counter.left.value, "max": counter.max, "resets": counter.resets }),
            )
        });
        let mut sections = self.rules().game().sheet(*self);
        sections.extend([
            Section::new("Details", fields).keyed("fields"),
            Section::new("Counters", printed).on_paper(),
            Section::for_scripts(scripted).keyed("counters"),
        ]);
        sections
    }
}
