//! Chapter 8: how hit points return and wounds close.

mod anatomy;
mod death;
mod illness;
mod remedies;
mod status;

use std::collections::BTreeMap;

use serde::Deserialize;

pub(crate) use self::anatomy::{Anatomy, Part, Place, Tissue};
pub(crate) use self::death::{DECAYING_PARTS, Decay};
pub(crate) use self::illness::{Illness, IllnessKind, Outlook, Progress, Stage, Symptoms, Trend};
pub(crate) use self::remedies::{Complaint, HealingSpell, Remedy, Treatment};
pub(crate) use self::status::{Status, next_round, rounds_between};
use super::figures::{Percent, between};
use super::{Explained, Figure, Rules, Source};
use crate::calendar::{Day, Moment, Span, Term};
use crate::words::{Keyword, capitalised, keywords};

keywords! {
    Severity {
        Light = "light", "Light";
        Serious = "serious", "Serious";
        Critical = "critical", "Critical";
    }
}

keywords! {
    Care {
        Treated = "treated", "Treated";
        BedRest = "bed-rest", "Bed rest";
        Untreated = "untreated", "Untreated";
    }
}

keywords! {
    Condition {
        Conscious = "conscious", "Conscious";
        Unconscious = "unconscious", "Unconscious";
        Dead = "dead", "Dead";
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct HealingRules {
    time: BTreeMap<Severity, Term>,
    pace: BTreeMap<Care, Percent>,
    #[serde(deserialize_with = "between::<_, 0, 1000>")]
    pub(crate) hit_points_active: i64,
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) hit_points_resting: i64,
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    death_at_con_times: i64,
    pub(crate) ask_for_checks: bool,
    decay: BTreeMap<Decay, Term>,
    decay_penalty: BTreeMap<Severity, i8>,
    #[serde(deserialize_with = "between::<_, -1000, 1000>")]
    raising_dc: i64,
    #[serde(deserialize_with = "between::<_, 0, 1000>")]
    pub(crate) raising_recovery_days: i64,
}

impl HealingRules {
    /// How fast a wound heals, in percent.
    pub(crate) fn pace(&self, care: Care) -> i64 {
        self.pace.get(&care).map_or(100, |pace| pace.0)
    }

    /// The hit points at which a creature dies.
    pub(crate) fn death_threshold(&self, constitution: i64) -> i64 {
        -self.death_at_con_times * constitution
    }
}

/// Time that a wound needs under ordinary care.
pub(crate) fn healing_time(severity: Severity, race: &str, rules: &Rules) -> Explained<Span> {
    let (base, percent) = (base_time(severity, rules), rules.medicine().healing_percent(race, rules));
    let need = time_to_heal(severity, race, rules);
    rules
        .working(
            Source::Ruling(8),
            &[
                &format!("healing.time.{}", severity.key()),
                "healing.pace",
                "month-days",
                &format!("races.{race}.healing"),
            ],
        )
        .step(format!("{severity} injury"), Figure::Span(base))
        .step(capitalised(race), Figure::Times(percent))
        .total("Needs", Figure::Span(need))
        .gives(need)
}

pub(crate) fn time_to_heal(severity: Severity, race: &str, rules: &Rules) -> Span {
    Span(base_time(severity, rules).0 * rules.medicine().healing_percent(race, rules) / 100)
}

fn base_time(severity: Severity, rules: &Rules) -> Span {
    rules.span(rules.healing.time.get(&severity).copied().unwrap_or_default())
}

/// What is left of a penalty when only some of a wound's parts are; rounds towards zero.
pub(crate) fn penalty_left(penalty: i64, parts_left: usize, parts: usize) -> i64 {
    if parts == 0 { penalty } else { penalty * parts_left as i64 / parts as i64 }
}

/// Hit points in 3,600ths, so that a second's recovery is a whole number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Vigour(pub(crate) i64);

impl Vigour {
    pub(crate) fn of(hit_points: i64) -> Self {
        Self(hit_points * Span::HOUR.0)
    }

    /// When this much a round will have come to `total`.
    fn adds_up_to(self, total: Self, from: Moment) -> Option<Moment> {
        (self.0 > 0).then(|| next_round(from) + Span::ROUND * ((total.0 - 1) / self.0))
    }

    /// As a loss: a hit point is missing until all of it is back.
    pub(crate) fn hit_points_missing(self) -> i64 {
        (self.0 + Span::HOUR.0 - 1) / Span::HOUR.0
    }
}

/// How hit points are coming back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recovery {
    Stopped,
    /// Active by day, asleep by night.
    UpAndAbout,
    Resting,
    /// Regeneration less bleeding, as each round begins. Nothing comes back by itself meanwhile.
    ByTheRound(Vigour),
}

impl Recovery {
    /// The stretches of a day with the hit points an hour that each gives.
    fn routine(self, rules: &Rules) -> [(Span, i64); 3] {
        let (night, day) = match self {
            Self::Stopped | Self::ByTheRound(_) => (0, 0),
            Self::UpAndAbout => (rules.healing.hit_points_resting, rules.healing.hit_points_active),
            Self::Resting => (rules.healing.hit_points_resting, rules.healing.hit_points_resting),
        };
        [
            (rules.day.sunrise, night),
            (rules.day.bedtime - rules.day.sunrise, day),
            (Span::DAY - rules.day.bedtime, night),
        ]
    }

    fn since_midnight(self, mut time: Span, rules: &Rules) -> i64 {
        let mut gained = 0;
        for (length, rate) in self.routine(rules) {
            gained += length.min(time).0 * rate;
            time = time - length.min(time);
        }
        gained
    }

    pub(crate) fn between(self, from: Moment, to: Moment, rules: &Rules) -> Vigour {
        if let Self::ByTheRound(gain) = self {
            return Vigour(gain.0.saturating_mul(rounds_between(from, to)));
        }
        let whole_days = (to.day() - from.day()) * self.since_midnight(Span::DAY, rules);
        Vigour(
            whole_days + self.since_midnight(to.time_of_day(), rules)
                - self.since_midnight(from.time_of_day(), rules),
        )
    }

    /// When so much more will have been lost, if ever.
    pub(crate) fn loses(self, more: Vigour, from: Moment) -> Option<Moment> {
        let Self::ByTheRound(gain) = self else { return None };
        Vigour(-gain.0).adds_up_to(more, from)
    }

    /// When `wanted` will have come back, if ever.
    pub(crate) fn regains(self, wanted: Vigour, from: Moment, rules: &Rules) -> Option<Moment> {
        if let Self::ByTheRound(gain) = self {
            return gain.adds_up_to(wanted, from);
        }
        let daily = self.since_midnight(Span::DAY, rules);
        let wanted = wanted.0 + self.since_midnight(from.time_of_day(), rules);
        let whole_days = (wanted - 1).checked_div_euclid(daily)?;
        let mut left = wanted - whole_days * daily;
        let mut moment = Day::midnight(from.day() + whole_days);
        for (length, rate) in self.routine(rules) {
            if rate > 0 && left <= length.0 * rate {
                return Some(moment + Span((left + rate - 1) / rate));
            }
            left -= length.0 * rate;
            moment = moment + length;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn healing_time_is_severity_times_race() {
        for (severity, race, hours) in [
            (Severity::Light, "human", 2 * 24),
            (Severity::Serious, "human", 14 * 24),
            (Severity::Critical, "gnome", 60 * 24),
            (Severity::Serious, "dwarf", 7 * 24),
            (Severity::Critical, "troll", 45 * 24),
            (Severity::Light, "lupine", 36),
            (Severity::Serious, "fee", 21 * 24),
            (Severity::Light, "ratling", 12),
        ] {
            assert_eq!(
                healing_time(severity, race, Rules::of_the_default_game()).value,
                Span::HOUR * hours,
                "{severity} {race}"
            );
        }
    }

    #[test]
    fn curing_parts_lowers_the_penalty_in_proportion() {
        assert_eq!(
            [penalty_left(-8, 1, 2), penalty_left(-8, 2, 3), penalty_left(-1, 1, 2), penalty_left(-3, 0, 0)],
            [-4, -5, 0, -3]
        );
    }

    #[test]
    fn hit_points_return_one_an_hour_by_day_and_three_by_night() {
        let (rules, morning) = (Rules::of_the_default_game(), Day(-3).at(Span::HOUR * 8));
        for (hours, hit_points) in [(1, 1), (14, 14), (18, 26), (24, 40), (240, 400)] {
            let later = morning + Span::HOUR * hours;
            assert_eq!(Recovery::UpAndAbout.between(morning, later, rules), Vigour::of(hit_points));
            assert_eq!(Recovery::UpAndAbout.regains(Vigour::of(hit_points), morning, rules), Some(later));
        }
        assert_eq!(
            Recovery::Resting.regains(Vigour::of(1), morning, rules),
            Some(morning + Span::MINUTE * 20)
        );
        assert_eq!(Recovery::Stopped.regains(Vigour::of(1), morning, rules), None);
    }
}
