//! The vocabulary of spell effects, and how it is read.

use crate::calendar::Span;
use crate::campaign::facts::Bonus;
use crate::games::darkest::rules::characters::{SKILLS, Save};
use crate::games::darkest::rules::combat::{CriticalKind, Grade, Notation, Tempo, Trauma};
use crate::games::darkest::rules::spells::Sphere;
use crate::rules::healing::Status;
use crate::words::Keyword;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    pub(super) what: What,
    /// `None` for as long as the spell lasts.
    pub(super) lasts: Option<Length>,
    /// It begins as the effect before it ends.
    pub(super) follows: bool,
    pub(super) least_excess: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum What {
    Bonuses(Vec<Bonus>),
    /// With its amount.
    Status(Status, i64),
    /// A condition that only the GM applies.
    Word(&'static str),
    Ends(Status),
    /// A percentage of the hit points that the target has.
    Damage(i64),
    /// The grade rises with the excess, from the first to the second. No kind leaves it to the caster.
    Critical(Option<CriticalKind>, Grade, Grade),
    Wound(Trauma),
    SummonsLevels(i64),
    SummonsKind(&'static str),
    /// Days of food for one, and whether that is for each of the caster's levels.
    Food(i64, bool),
    /// With a bonus to the check.
    Dispels(Option<Sphere>, i64),
    Drains,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Length {
    UntilEnded,
    Fixed(Span),
    /// So long for every so many points of excess.
    ByExcess(Span, i64),
    /// In all, shared out among the targets or the summoned.
    Shared(Span),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Targets {
    #[default]
    One,
    Caster,
    UpTo(i64),
    OneALevel,
    Levels(i64),
    Within(i64),
    Any,
}

impl Targets {
    pub(super) fn read(text: &str) -> Option<Self> {
        Some(match text.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Self::One,
            ["caster"] => Self::Caster,
            ["any"] => Self::Any,
            ["1/level"] => Self::OneALevel,
            [most] => Self::UpTo(small(most)?),
            [most, "levels"] => Self::Levels(small(most)?),
            [feet, "ft"] => Self::Within(small(feet)?),
            _ => return None,
        })
    }
}

/// Small enough that no sum of such overflows, and that a status can hold it.
fn small(number: &str) -> Option<i64> {
    number.parse().ok().filter(|number: &i64| (-1000..=1000).contains(number))
}

fn positive(number: &str) -> Option<i64> {
    small(number).filter(|&number| number > 0)
}

impl Effect {
    pub(super) fn read(text: &str) -> Option<Self> {
        let (follows, text) = text.strip_prefix("then ").map_or((false, text), |rest| (true, rest));
        // A circumstance is free words, so it is taken out before anything is looked for.
        let (before, rest) = text.split_once('(').unwrap_or((text, ")"));
        let (when, after) = rest.rsplit_once(')')?;
        let text = format!("{} {}", before.trim(), after.trim());
        let (text, least_excess) = match text.split_once(" if ") {
            Some((text, excess)) => (text, positive(excess.trim().strip_suffix(" excess")?)?),
            None => (text.as_str(), 0),
        };
        let (text, lasts) = match text.split_once(" for ") {
            Some((text, length)) => (text, Some(Length::read(length.trim())?)),
            None => (text, None),
        };
        Some(Self { what: What::read(text.trim(), when)?, lasts, follows, least_excess })
    }
}

impl What {
    fn read(text: &str, when: &str) -> Option<Self> {
        let bonus = |to: &str, amount| Bonus { to: to.to_owned(), amount, when: when.to_owned() };
        Some(match text.split(' ').collect::<Vec<_>>()[..] {
            [amount, figures] if amount.starts_with(['+', '-']) => {
                let amount = small(amount)?;
                let all_saves = Save::ALL.iter().map(|save| save.key()).collect::<Vec<_>>();
                let figures = figures
                    .split(',')
                    .flat_map(|figure| if figure == "saves" { all_saves.clone() } else { vec![figure] });
                Self::Bonuses(
                    figures
                        .map(|figure| is_a_figure(figure).then(|| bonus(figure, amount)))
                        .collect::<Option<_>>()?,
                )
            }
            ["hasted"] => Self::Bonuses(vec![bonus(Tempo::BONUS, 1)]),
            ["slowed"] => Self::Bonuses(vec![bonus(Tempo::BONUS, -1)]),
            ["speed", speed] => Self::Bonuses(vec![match speed.strip_prefix('x') {
                Some(times) => bonus(Bonus::SPEED_TIMES, positive(times)?),
                None => bonus(Bonus::SPEED, positive(speed)?),
            }]),
            ["damage", percent] => Self::Damage(positive(percent.strip_suffix('%')?)?),
            ["critical", kind, grades] => {
                let (least, most) = grades.split_once('-').unwrap_or((grades, grades));
                let kind = if kind == "any" { None } else { Some(CriticalKind::from_word(kind).ok()?) };
                Self::Critical(kind, Grade::from_word(least).ok()?, Grade::from_word(most).ok()?)
            }
            ["wound", ..] => Self::Wound(Trauma::read(text.strip_prefix("wound ")?)?),
            ["summon", levels, "levels"] => Self::SummonsLevels(positive(levels)?.min(100)),
            ["summon", "elemental", "wisp"] => Self::SummonsKind("Elemental Wisp"),
            ["summon", "lesser", "elemental"] => Self::SummonsKind("Elemental (Lesser)"),
            ["summon", "greater", "elemental"] => Self::SummonsKind("Elemental (Greater)"),
            ["food", days] => {
                Self::Food(positive(days.trim_end_matches("/level"))?, days.ends_with("/level"))
            }
            ["dispel", "any", bonus] => Self::Dispels(None, small(bonus)?),
            ["dispel", sphere, bonus] => Self::Dispels(Some(Sphere::from_word(sphere).ok()?), small(bonus)?),
            ["drain"] => Self::Drains,
            ["ends", status] => Self::Ends(Status::from_word(status).ok()?),
            ["calm"] => Self::Word("Calm"),
            ["charmed"] => Self::Word("Charmed"),
            ["deaf"] => Self::Word("Deaf"),
            ["invisible"] => Self::Word("Invisible"),
            [status] => Self::Status(
                Status::from_word(status).ok().filter(|status| status.amount_means().is_none())?,
                0,
            ),
            [status, amount] => Self::Status(Status::from_word(status).ok()?, positive(amount)?),
            _ => return None,
        })
    }
}

fn is_a_figure(word: &str) -> bool {
    ["attack", "attackers", "dodge", "initiative", "checks", "skills"].contains(&word)
        || Save::ALL.iter().any(|save| save.key() == word)
        || SKILLS.iter().any(|skill| skill.name.to_lowercase().replace(' ', "-") == word)
}

impl Length {
    fn read(text: &str) -> Option<Self> {
        if text == "ever" {
            return Some(Self::UntilEnded);
        }
        let (span, for_each) = text.split_once('/').unwrap_or((text, ""));
        let span = Span::parse(span, Span::WEEK).ok().filter(|&span| span <= Span::DAY * 1000)?;
        Some(match for_each {
            "" => Self::Fixed(span),
            "excess" => Self::ByExcess(span, 1),
            "target" | "summoned" => Self::Shared(span),
            points => Self::ByExcess(span, positive(points.strip_suffix(" excess")?)?),
        })
    }

    /// Any success gives at least one unit. `None` is until it is ended.
    pub(super) fn span(self, excess: i64, sharers: usize) -> Option<Span> {
        match self {
            Self::UntilEnded => None,
            Self::Fixed(span) => Some(span),
            Self::ByExcess(span, points) => Some(span * (excess / points).max(1)),
            Self::Shared(span) => Some(Span::ROUND * (span.0 / Span::ROUND.0 / sharers.max(1) as i64).max(1)),
        }
    }
}
