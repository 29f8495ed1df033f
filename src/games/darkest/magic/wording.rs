//! A spell's effects in words.

use itertools::Itertools;

use super::Description;
use super::effects::{Effect, Length, Targets, What};
use crate::calendar::{Span, Term};
use crate::campaign::facts::Bonus;
use crate::games::darkest::rules::characters::Save;
use crate::games::darkest::rules::combat::{Attack, Tempo};
use crate::games::darkest::rules::spells::Spell;
use crate::rules::healing::Status;
use crate::words::{Keyword, capitalised, count, listed, signed};

impl Description {
    pub(crate) fn line(&self, spell: &Spell) -> String {
        let attack = Attack::of_spell(&spell.id).map(|attack| {
            let size = attack
                .size
                .map(|size| format!(", up to {}", size.label().to_lowercase()))
                .unwrap_or_default();
            format!("Attacks on the {} table{size}.", attack.table.name)
        });
        let effects = self.effects().iter().map(Effect::in_words).join("; ");
        let effects = (!effects.is_empty()).then(|| format!("{}.", capitalised(&effects)));
        let save = match self.penetration.parse::<i64>() {
            Ok(bonus) => Some(format!("Penetration {}.", signed(bonus))),
            Err(_) => (!self.allows_a_save()).then(|| "No save.".to_owned()),
        };
        let text = Some(self.text.clone()).filter(|text| !text.is_empty());
        let targets = self.targets().in_words().filter(|_| effects.is_some());
        [attack, effects, targets, save, text].into_iter().flatten().join(" ")
    }
}

impl Targets {
    fn in_words(self) -> Option<String> {
        match self {
            Self::One | Self::Any => None,
            Self::Caster => Some("For the caster.".to_owned()),
            Self::UpTo(most) => Some(format!("Up to {most} targets.")),
            Self::OneALevel => Some("A target for each level.".to_owned()),
            Self::Levels(most) => Some(format!("Up to {most} levels of targets.")),
            Self::Within(feet) => Some(format!("For all within {feet} ft.")),
        }
    }
}

impl Effect {
    fn in_words(&self) -> String {
        let span = |span: Span| Term::of(span).to_string();
        let lasts = match self.lasts {
            None => String::new(),
            Some(Length::UntilEnded) => " until it is ended".to_owned(),
            Some(Length::Fixed(fixed)) => format!(" for {}", span(fixed)),
            Some(Length::ByExcess(each, 1)) => format!(" for {} a point of excess", span(each)),
            Some(Length::ByExcess(each, points)) => {
                format!(" for {} for every {points} points of excess", span(each))
            }
            Some(Length::Shared(in_all)) => format!(" for {} shared among them", span(in_all)),
        };
        let then = if self.follows { "then " } else { "" };
        let needs = if self.least_excess > 0 {
            format!(" at an excess of {}", self.least_excess)
        } else {
            String::new()
        };
        format!("{then}{}{lasts}{needs}", self.what.in_words())
    }
}

impl What {
    fn in_words(&self) -> String {
        match self {
            Self::Bonuses(bonuses) => bonuses_in_words(bonuses),
            Self::Status(Status::Spell, _) => "it lasts".to_owned(),
            Self::Status(Status::Dying, _) => "kills".to_owned(),
            Self::Status(Status::Fled, _) => "puts to flight".to_owned(),
            Self::Status(Status::Penalty, amount) => format!("−{amount} to all actions"),
            Self::Status(status, 0) => format!("target: {}", status.label().to_lowercase()),
            Self::Status(status, amount) => format!("{} {amount}", status.label().to_lowercase()),
            Self::Word(word) => format!("target: {}", word.to_lowercase()),
            Self::Ends(Status::Airless) => "lets it breathe".to_owned(),
            Self::Ends(status) => format!("it is no longer {}", status.label().to_lowercase()),
            Self::Damage(percent) => format!("takes {percent}% of the hit points that it has"),
            Self::Critical(kind, least, most) => {
                let kind = kind.map_or_else(
                    || "any kind of".to_owned(),
                    |kind| format!("a {}", kind.label().to_lowercase()),
                );
                let rises = if least == most {
                    String::new()
                } else {
                    format!(", one higher for every 2 excess after the first 2, up to {most}")
                };
                format!("{kind} critical of grade {least}{rises}")
            }
            Self::Wound(wound) => format!(
                "a {} wound at {}: {}",
                wound.suggested_severity().key(),
                signed(wound.penalty),
                wound.name().to_lowercase()
            ),
            Self::SummonsLevels(levels) => format!("summons {} of creatures", count(*levels, "level")),
            Self::SummonsKind(kind) => format!("calls an {}", kind.to_lowercase()),
            Self::Food(days, false) => format!("a day’s food for {days}"),
            Self::Food(days, true) => format!("a day’s food for {days} a level"),
            Self::Dispels(Some(sphere), _) => format!("ends the {} spells at work on a target", sphere.key()),
            Self::Dispels(None, _) => "ends the spells at work on a target".to_owned(),
            Self::Drains => "the target cannot cast".to_owned(),
        }
    }
}

/// They share their amount and circumstance.
fn bonuses_in_words(bonuses: &[Bonus]) -> String {
    let Some(Bonus { to, amount, when }) = bonuses.first() else { return String::new() };
    match to.as_str() {
        Tempo::BONUS => if *amount > 0 { "hasted" } else { "slowed" }.to_owned(),
        Bonus::SPEED => format!("a speed of {amount} ft"),
        Bonus::SPEED_TIMES => format!("speed × {amount}"),
        _ => format!(
            "{} to {} {when}",
            signed(*amount),
            listed(bonuses.iter().map(|bonus| figure_in_words(&bonus.to)))
        )
        .trim_end()
        .to_owned(),
    }
}

fn figure_in_words(figure: &str) -> String {
    match figure {
        "attack" => "attacks".to_owned(),
        "attackers" => "attacks against it".to_owned(),
        "checks" => "ability checks".to_owned(),
        save if Save::from_word(save).is_ok() => format!("{save} saves"),
        other => other.replace('-', " "),
    }
}
