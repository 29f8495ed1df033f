//! A journey's itinerary, the map, a commission's quote and a session's recap.

use itertools::Itertools;

use super::document::{Block, Document, Panel};
use super::map::MapDrawing;
use super::table::{Cell, Table, row};
use super::{Audience, Format, View};
use crate::campaign::Id;
use crate::campaign::facts::{Commission, Session};
use crate::campaign::history::{Job, PlaceNames, Trip};
use crate::markdown::escaped;
use crate::picture::Picture;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Miles;
use crate::words::{Keyword, count, grouped};

/// With all its changes of course.
/// The longest side of a map, in pixels.
const WHOLE_MAP: u16 = 4000;
const JOURNEYS_MAP: u16 = 1600;

pub(super) fn itinerary(trip: &Trip, view: View<'_>) -> Result<Document> {
    let (history, campaign) = (view.history, view.history.campaign());
    let whole = trip.whole(history);
    let first = whole.parts().next().unwrap_or(trip);
    let goal = whole.last().route(campaign).legs.last().and_then(|leg| leg.hex);
    let ends = [("From", first.route(campaign).from), ("To", goal)];
    let mut way: Vec<_> =
        ends.into_iter().filter_map(|(name, hex)| Some((name, campaign.map().name_of(hex?)))).collect();
    way.push(("Distance", format!("{} miles", whole.miles())));
    if trip.goes_by_speed(history) {
        let pace = trip.pace(history);
        way.push(("Speed", format!("{} ft", pace.speed.value)));
        way.push(("Slowest", campaign.name(pace.slowest).to_owned()));
    }
    let (resting, moving): (Vec<_>, Vec<_>) = whole.days().partition(|(_, day)| day.is_rest());
    let time = [
        ("Sets out", view.date(whole.away().start.day())),
        (if whole.last().arrives { "Arrives" } else { "Breaks off" }, view.date(whole.away().end.day())),
        ("On the move", count(moving.len() as i64, "day")),
        ("At rest", count(resting.len() as i64, "day")),
        ("Food, in days for one", grouped(whole.days().map(|(_, day)| day.group.mouths.people).sum())),
    ];
    let travellers = campaign.names(&campaign.get(trip.id)?.who);
    let mut document = view.document(whole.name(), format!("Itinerary for {travellers}"));
    document.blocks.push(Block::Panels(vec![Panel::new("Route", way), Panel::new("The time", time)]));
    if let Some(drawing) =
        MapDrawing::of_journey(trip, view.history, view.at).filter(|_| view.format == Format::Pdf)
    {
        document.blocks.push(Block::Picture(Picture::of_pixels(&drawing.pixels(JOURNEYS_MAP)?)?));
    }
    document.blocks.extend(Block::table("Day by day", log(trip, view).trimmed()));
    Ok(document)
}

pub(super) fn log(trip: &Trip, view: View<'_>) -> Table {
    let (history, whole) = (view.history, trip.whole(view.history));
    let (places, mut walked) = (PlaceNames::of(history.campaign()), Miles::ZERO);
    let rows = whole.days().map(|(trip, day)| {
        let fatigue = trip.evening_of(day, history).map(|creature| creature.fatigue_penalty()).min();
        let met = trip.encounters_on(day.day, history).map(|met| met.what);
        let note = history.campaign().get(trip.id).ok().and_then(|journey| journey.notes.get(&day.day));
        let reached = trip.places_on(day.day, &places).into_iter().map(str::to_owned);
        walked = walked + day.miles;
        row![
            view.date(day.day),
            trip.ground(day, history),
            day.weather.label(),
            reached.chain(met).chain(note.cloned()).join(" · "),
            day.miles,
            walked,
            fatigue.filter(|&worst| worst < 0),
            day.supplies.map(|left| left.food()),
        ]
    });
    Table::new(["Day", "Ground", "Weather", "Notes", "Miles", "In all", "Fatigue", "Food left"], rows)
}

pub(super) fn map_picture(view: View<'_>) -> Result<Picture> {
    let blank = match view.audience {
        Audience::GameMaster => "this campaign has no map yet",
        Audience::Players => "the players know none of the map yet: they must walk it, or be shown some",
    };
    let drawing = MapDrawing::of(view.history, view.at).ok_or_else(|| Refusal::new(blank))?;
    Picture::of_pixels(&drawing.pixels(WHOLE_MAP)?)
}

pub(super) fn map(view: View<'_>) -> Result<Document> {
    let campaign = view.history.campaign();
    let scale = format!("One hex is {} miles", campaign.map().layout.hex_miles);
    let mut document = view.document(&campaign.header().name, scale);
    document.blocks.push(Block::Picture(map_picture(view)?));
    // The game master's has its key.
    let places =
        campaign.map().tiles.iter().filter(|(_, tile)| !(tile.place.is_empty() && tile.note.is_empty()));
    let rows = places.map(|(hex, tile)| row![hex.to_string(), &tile.place, &tile.note]);
    if view.audience == Audience::GameMaster {
        document.blocks.extend(Block::table("Places", Table::new(["Hex", "Place", "Note"], rows).trimmed()));
    }
    Ok(document)
}

pub(super) fn quote(job: &Job, view: View<'_>) -> Result<Document> {
    let (history, campaign, coins) = (view.history, view.history.campaign(), view.history.coins());
    let order = campaign.get::<Commission>(Id::new(job.id))?;
    let quoted = history.quote(order, job.ordered)?;
    let (quote, maker) = (quoted.value, campaign.name(order.maker));
    let work = [
        ("Ordered", Some(view.date(job.ordered.day()))),
        (
            "Working time",
            Some(quote.enchantment.map_or(count(quote.days, "day"), |quote| count(quote.weeks, "week"))),
        ),
        ("Level needed", quote.enchantment.map(|quote| quote.level.to_string())),
        ("Status", Some(job.status(view.at).to_string())),
        ("Ready on", job.ready_on().map(|day| view.date(day))),
        ("Ruined on", job.ruined_on().map(|day| view.date(day))),
    ];
    let terms = [
        ("Price", Some(coins.show(quote.price))),
        (
            "Payment",
            Some(if order.deposit.is_some() { "The rest on delivery" } else { "On ordering" }.to_owned()),
        ),
        ("Deposit", order.deposit.map(|sum| coins.show(sum))),
        ("In part exchange", order.trade_in.map(|item| campaign.name(item).to_owned())),
        ("Made as", order.base.clone()),
        ("Holds", order.effect.clone()),
    ];
    let given = |(name, figure): (&'static str, Option<String>)| Some((name, figure?));
    let client = order.client.map(|client| format!(" for {}", campaign.name(client))).unwrap_or_default();
    let mut document = view.document(&order.name, format!("A quote by {maker}{client}"));
    document.blocks.push(Block::Panels(vec![
        Panel::new("The terms", terms.into_iter().filter_map(given)),
        Panel::new("The work", work.into_iter().filter_map(given)),
    ]));
    let steps = quoted
        .working
        .steps
        .iter()
        .map(|step| row![step.label.as_ref(), Cell::figure(history.written(step.figure))]);
    document.blocks.extend(Block::table("How it adds up", Table::new(["", ""], steps)));
    Ok(document)
}

pub(super) fn recap(id: Id<Session>, view: View<'_>) -> Result<Document> {
    let (history, campaign) = (view.history, view.history.campaign());
    let (session, covers) = (campaign.get(id)?, history.session_covers(id));
    let played = session.played.map(|date| format!("Played on {}", date.format("%-d %B %Y")));
    let dates =
        covers.map(|(since, until)| [since, until].iter().map(|at| view.date(at.day())).dedup().join(" to "));
    let mut document = view.document(&session.title, played.into_iter().chain(dates).join(" · "));
    let recap = history.recap(id).unwrap_or_default();
    let below_its_title = recap.split_once('\n').unwrap_or_default().1;
    document.blocks.push(Block::Prose(below_its_title.trim().to_owned()));
    let mut secrets = campaign
        .chronicle()
        .filter(|entry| covers.is_some_and(|(since, until)| (since..=until).contains(&entry.at)))
        .filter(|entry| entry.id != id.entry() && entry.fact.is_dated() && view.is_secret(entry.id))
        .map(|entry| {
            format!(
                "- **{}.** {}.",
                escaped(&view.date(entry.at.day())),
                escaped(&entry.fact.describe(campaign))
            )
        });
    document
        .blocks
        .extend(Block::prose("For the GM only", &format!("{}\n\n{}", session.gm_notes, secrets.join("\n"))));
    Ok(document)
}
