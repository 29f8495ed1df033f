//! One page to send the players: a single HTML file without scripts, which asks nothing of any server.

mod calendar;
mod html;

use itertools::Itertools;

use self::html::{Html, text};
use super::document::Block;
use super::map::MapDrawing;
use super::table::{Cell, Table, row};
use super::{View, sheet};
use crate::campaign::facts::{Holder, OPEN, Owner, QUEST, SESSION};
use crate::campaign::world::{Linked, PageView};
use crate::exchange::Progress;
use crate::picture::Picture;
use crate::refusal::Result;
use crate::words::{capitalised, sort_key};

const STYLE: &str = include_str!("../../../../assets/site.css");
/// Whatever a text holds, the browser may run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MAP_PIXELS: u16 = 1800;

pub(super) fn write(view: View<'_>, progress: &Progress) -> Result<String> {
    let campaign = view.history.campaign();
    let pages = shown_pages(view);
    let members = view.history.party(view.at).map(|member| campaign.world().link_to(member.id.entry()));
    let sessions = view.history.sessions().map(|(id, ..)| Linked::Entry(id.entry()));
    let html =
        Html::new(campaign, pages.iter().map(|page| Linked::Page(page.key())).chain(members).chain(sessions));
    let (quests, others): (Vec<_>, Vec<_>) = pages.into_iter().partition(|page| page.kind() == QUEST);
    progress.begin("Writing the page");
    let sections = [
        ("Recaps", recaps(view, &html)),
        ("Quests", self::quests(quests, view, &html)),
        ("Map", map(view, &html)?),
        ("World", world(others, view, &html)),
        ("Party", sheets(view, &html)),
        ("Loot", loot(view, &html)),
        ("Calendar", calendar::of(view)),
    ];
    let (mut links, mut body) = (String::new(), String::new());
    for (name, contents) in sections.iter().filter(|(_, contents)| !contents.is_empty()) {
        let id = name.to_lowercase();
        links += &format!("<a href=\"#{id}\">{name}</a>");
        body += &format!("<section id=\"{id}\">\n<h2>{name}</h2>\n{contents}</section>\n");
    }
    let (title, party) = (text(&campaign.header().name), text(&campaign.party().name));
    let date = text(&view.date(view.at.day())).into_owned();
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <title>{title}</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <header><h1>{title}</h1><p>{party} · {date}</p></header>\n<nav>{links}</nav>\n\
         <main>\n{body}</main>\n<footer>Made with Dungeon Daybook</footer>\n</body>\n</html>\n"
    ))
}

/// By title. A member of the party has its sheet instead, and a bare name is no page.
fn shown_pages(view: View<'_>) -> Vec<PageView<'_>> {
    let members = view.history.party(view.at).map(|member| member.id).collect_vec();
    let mut pages = view.history.campaign().world().pages();
    pages.retain(|page| {
        page.written.is_some()
            && page.kind() != SESSION
            && page.character.is_none_or(|(who, _)| !members.contains(&who))
    });
    pages.sort_by_cached_key(|page| sort_key(&page.title()));
    pages
}

/// The latest first.
fn recaps(view: View<'_>, html: &Html<'_>) -> String {
    let recaps = view.history.sessions().rev().map(|(id, at, session)| {
        let story = view.history.story_of(id).unwrap_or_default();
        let (_, below_its_title) = story.split_once('\n').unwrap_or_default();
        let played = session.played.map(|date| format!("played on {}", date.format("%-d %B %Y")));
        let dates = [view.date(at.day())].into_iter().chain(played).join(" · ");
        html.article(Linked::Entry(id.entry()), &session.title, &dates, &html.prose(below_its_title, ""))
    });
    recaps.collect()
}

/// The open ones first.
fn quests(mut quests: Vec<PageView<'_>>, view: View<'_>, html: &Html<'_>) -> String {
    quests.sort_by_key(|quest| quest.status(view.at).is_some_and(|status| status != OPEN));
    quests.iter().map(|quest| page(quest, view, html)).collect()
}

fn world(pages: Vec<PageView<'_>>, view: View<'_>, html: &Html<'_>) -> String {
    let kinds =
        pages.iter().into_group_map_by(|page| page.kind()).into_iter().sorted_by_key(|(kind, _)| *kind);
    let (mut index, mut articles) = (String::new(), String::new());
    for (kind, pages) in kinds {
        let mut links = pages.iter().map(|page| html.link(Linked::Page(page.key()), &page.title()));
        index += &format!("<dt>{}</dt><dd>{}</dd>\n", text(&capitalised(kind)), links.join(" · "));
        articles.extend(pages.iter().map(|written| page(written, view, html)));
    }
    if articles.is_empty() { articles } else { format!("<dl class=\"index\">\n{index}</dl>\n{articles}") }
}

fn page(page: &PageView<'_>, view: View<'_>, html: &Html<'_>) -> String {
    let kind = Some(page.kind()).filter(|&kind| kind != QUEST);
    let about = kind.into_iter().chain(page.status(view.at)).map(capitalised).join(" · ");
    html.article(Linked::Page(page.key()), &page.title(), &about, &html.page_text(page))
}

fn map(view: View<'_>, html: &Html<'_>) -> Result<String> {
    let Some(drawing) = MapDrawing::of(view.history, view.at) else { return Ok(String::new()) };
    let campaign = view.history.campaign();
    let picture =
        html::picture(&Picture::of_pixels(&drawing.pixels(MAP_PIXELS)?)?, "The map, as far as it is known");
    let places = campaign.map().places().sorted_by_cached_key(|(_, place)| sort_key(place));
    let places = places.map(|(_, place)| match campaign.world().resolve(place, "") {
        Some(page) => html.link(page, place),
        None => text(place).into_owned(),
    });
    let scale = format!("One hex is {} miles", campaign.map().layout.hex_miles);
    let caption = [scale].into_iter().chain(places).join(" · ");
    Ok(format!("<figure>{picture}<figcaption>{caption}</figcaption></figure>\n"))
}

/// Each is folded up, so that a phone shows the whole party at once.
fn sheets(view: View<'_>, html: &Html<'_>) -> String {
    let world = view.history.campaign().world();
    let sheets = view.history.party(view.at).map(|member| {
        let sheet = sheet::of(member, view);
        let portrait = sheet.portrait.as_ref().map(|portrait| html::picture(portrait, member.name()));
        let (left, most) = (member.hit_points().value, member.max_hit_points().value);
        let about = format!("{} · {left} of {most} hit points", member.summary());
        let story = world.page(member.id.into()).map(|page| html.page_text(&page)).unwrap_or_default();
        let contents = format!(
            "<div class=\"portrait\">{}</div>{story}<details><summary>Sheet</summary>\n{}</details>\n",
            portrait.unwrap_or_default(),
            html.blocks(&sheet.blocks)
        );
        html.article(world.link_to(member.id.entry()), member.name(), &about, &contents)
    });
    sheets.collect()
}

fn loot(view: View<'_>, html: &Html<'_>) -> String {
    let (history, party) = (view.history, view.history.campaign().header().party);
    let purses = [Holder::Party(party)]
        .into_iter()
        .chain(history.party(view.at).map(|member| Holder::Creature(member.id)));
    let purses = purses.map(|holder| {
        row![
            holder.name(history.campaign()),
            Cell::figure(history.coins().show(history.purse(holder, view.at).value))
        ]
    });
    let held = history.held_by(Owner::Party(party), view.at).into_iter().map(|holding| {
        let value = Some(history.value_of(holding.id)).filter(|value| value.0 > 0);
        let description = crate::markdown::opening(holding.description(history), 400);
        let value = value.map(|value| Cell::figure(history.coins().show(value)));
        row![holding.name(history), description, holding.quantity, value]
    });
    let held =
        Block::table("Held in common", Table::new(["Item", "", "Count", "Each worth"], held).trimmed());
    let blocks = held.into_iter().chain(Block::table("Purses", Table::new(["Whose", "Holds"], purses)));
    format!("<article>\n{}</article>\n", html.blocks(&blocks.collect_vec()))
}
