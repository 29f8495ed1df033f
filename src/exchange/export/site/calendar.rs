//! This month, and what the players can see coming.

use itertools::Itertools;

use super::html::text;
use crate::calendar::Day;
use crate::campaign::history::{Event, Happening};
use crate::exchange::export::View;

const MOST_EVENTS: usize = 30;
/// A longer week does not fit across a phone.
const MOST_COLUMNS: usize = 10;

pub(super) fn of(view: View<'_>) -> String {
    let (calendar, today) = (view.history.calendar(), view.at.day());
    let events = view.history.agenda(view.at).filter(|event| !matches!(event.what, Happening::RestDay(_)));
    let events = events.take(MOST_EVENTS).collect_vec();
    let date = calendar.date(today);
    let moons = calendar.moons(today).map(|(moon, phase)| format!("{moon} {phase}"));
    let sky = calendar.season(today).map(str::to_owned).into_iter().chain(moons).join(" · ");
    let coming: String = events
        .iter()
        .map(|event| {
            let (when, what) = (calendar.short_date(event.at.day(), view.at), event.describe(view.history));
            format!("<dt>{}</dt><dd>{}</dd>\n", text(&when), text(&what))
        })
        .collect();
    let coming = if coming.is_empty() {
        coming
    } else {
        format!("<h4>Coming up</h4>\n<dl class=\"index\">\n{coming}</dl>\n")
    };
    format!(
        "<article>\n<h3>{} {}</h3><p class=\"about\">{}</p>\n{}{coming}</article>\n",
        text(date.month_name),
        date.year,
        text(&sky),
        month(view, &events)
    )
}

fn month(view: View<'_>, events: &[Event]) -> String {
    let (calendar, today) = (view.history.calendar(), view.at.day());
    let (date, week) = (calendar.date(today), &calendar.spec().weekdays);
    let has_columns = (1..=MOST_COLUMNS).contains(&week.len());
    let heading = |name: &String| format!("<b>{}</b>", text(&name.chars().take(3).collect::<String>()));
    let headings = week.iter().filter(|_| has_columns).map(heading);
    let cell = |day: Day| {
        let class = match day == today {
            true => "today",
            false if events.iter().any(|event| event.at.day() == day) => "marked",
            false => "",
        };
        let date = calendar.date(day);
        let column = match date.weekday {
            _ if !has_columns => "auto".to_owned(),
            Some(weekday) => (weekday + 1).to_string(),
            None => "1/-1".to_owned(),
        };
        let label =
            date.number.map_or_else(|| date.name.unwrap_or_default().to_owned(), |number| number.to_string());
        format!("<span class=\"{class}\" style=\"grid-column:{column}\">{}</span>", text(&label))
    };
    let days = (1..=date.month_length).map(|position| cell(today + (position - date.position)));
    let columns = if has_columns { week.len() } else { MOST_COLUMNS };
    let cells: String = headings.chain(days).collect();
    format!("<div class=\"month\" style=\"grid-template-columns:repeat({columns},1fr)\">{cells}</div>\n")
}
