//! A step of a working, in the campaign's own calendar and coins.

use super::History;
use crate::rules::Figure;
use crate::words::{count, grouped, signed};

impl History {
    pub(crate) fn written(&self, figure: Figure) -> String {
        match figure {
            Figure::Number(number) => grouped(number),
            Figure::Signed(number) => signed(number),
            Figure::Times(percent) => format!("× {}", percent as f64 / 100.0),
            Figure::Span(span) => span.to_string(),
            Figure::Days(days) => count(days, "day"),
            Figure::Money(sum) => self.coins().show(sum),
            Figure::Miles(miles) => format!("{miles} mi"),
            Figure::Feet(feet) => format!("{feet} ft"),
            Figure::Date(day) => self.calendar().long_date(day),
            Figure::Moment(at) => format!("{}, {}", self.calendar().long_date(at.day()), at.clock()),
        }
    }
}
