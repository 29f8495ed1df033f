//! A figure together with how it was reached.

use std::borrow::Cow;

use super::travel::Miles;
use crate::calendar::{Day, Moment, Span};
use crate::money::Money;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Explained<T> {
    pub(crate) value: T,
    pub(crate) working: Working,
}

/// The steps are data, so that each reader shows them its own way.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Working {
    pub(crate) steps: Vec<Step>,
    pub(crate) source: Source,
    /// The keys of the house rules that played a part.
    pub(crate) house_rules: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Step {
    pub(crate) label: Cow<'static, str>,
    pub(crate) figure: Figure,
    /// It sums up the steps above it.
    pub(crate) is_total: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Number(i64),
    Signed(i64),
    /// A multiplier, in percent.
    Times(i64),
    Span(Span),
    Days(i64),
    Money(Money),
    Miles(Miles),
    Feet(i64),
    Date(Day),
    Moment(Moment),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Chapter(u8),
    /// The chapter, and our ruling on what it leaves open.
    Ruling(u8),
    /// A book, or a place in one, in full.
    Cited(&'static str),
    /// What the game master entered.
    Entries,
}

impl Working {
    pub(crate) fn new(source: Source) -> Self {
        Self { steps: Vec::new(), source, house_rules: Vec::new() }
    }

    pub(crate) fn push(&mut self, label: impl Into<Cow<'static, str>>, figure: Figure) {
        self.steps.push(Step { label: label.into(), figure, is_total: false });
    }

    #[must_use]
    pub(crate) fn step(mut self, label: impl Into<Cow<'static, str>>, figure: Figure) -> Self {
        self.push(label, figure);
        self
    }

    /// A bonus or penalty, left out if it is zero.
    #[must_use]
    pub(crate) fn modifier(self, label: impl Into<Cow<'static, str>>, amount: i64) -> Self {
        if amount == 0 { self } else { self.step(label, Figure::Signed(amount)) }
    }

    #[must_use]
    pub(crate) fn total(mut self, label: impl Into<Cow<'static, str>>, figure: Figure) -> Self {
        self.steps.push(Step { label: label.into(), figure, is_total: true });
        self
    }

    pub(crate) fn gives<T>(self, value: T) -> Explained<T> {
        Explained { value, working: self }
    }

    /// Adds up the numbers among the steps, so that the figure cannot differ from its working.
    pub(crate) fn summed(self, label: &'static str, shown_as: fn(i64) -> Figure) -> Explained<i64> {
        let terms = self.steps.iter().filter(|step| !step.is_total).map(|step| match step.figure {
            Figure::Number(term) | Figure::Signed(term) => term,
            _ => 0,
        });
        let sum = terms.sum();
        self.total(label, shown_as(sum)).gives(sum)
    }
}

impl Explained<i64> {
    /// A sum with one more term before its total.
    #[must_use]
    pub(crate) fn plus(mut self, label: impl Into<Cow<'static, str>>, amount: i64) -> Self {
        if let Some(mut total) = self.working.steps.pop_if(|step| step.is_total && amount != 0) {
            self.value += amount;
            self.working.push(label, Figure::Signed(amount));
            if let Figure::Number(sum) | Figure::Signed(sum) | Figure::Feet(sum) = &mut total.figure {
                *sum = self.value;
            }
            self.working.steps.push(total);
        }
        self
    }
}
