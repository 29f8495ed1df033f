//! The campaign's lists, for spreadsheets. Those of characters and sessions import again.

use itertools::Itertools;

use super::table::{Cell, Table, row};
use super::{Format, View};
use crate::calendar::{Day, Moment};
use crate::campaign::Id;
use crate::campaign::facts::{Commission, Holder, Journey, Note, Session};
use crate::words::Keyword;

impl View<'_> {
    /// Spreadsheets get the fixed form, which sorts and imports again; people get the date's name.
    fn listed_date(&self, day: Day) -> String {
        if self.format == Format::Csv { self.history.calendar().fixed_date(day) } else { self.date(day) }
    }

    fn listed_moment(&self, at: Moment) -> String {
        let gap = if self.format == Format::Csv { " " } else { ", " };
        format!("{}{gap}{}", self.listed_date(at.day()), at.clock())
    }
}

pub(super) fn characters(view: View<'_>) -> Table {
    let campaign = view.history.campaign();
    let headings = (["name", "role", "race", "class", "sphere", "level", "xp"].into_iter())
        .chain(view.history.rules_at(view.at).game().score_names().into_iter().map(|(key, _)| key))
        .chain([
            "max_hp",
            "hp",
            "condition",
            "speed",
            "purse_mites",
            "party",
            "monster",
            "breed",
            "notes",
            "secret",
        ]);
    let rows = view.history.everyone(view.at).map(|subject| {
        let creature = subject.fact;
        let who = row![
            subject.name(),
            creature.role.key(),
            &creature.race,
            creature.class.as_ref(),
            creature.sphere.map(Keyword::key),
            subject.level(),
            subject.xp().value,
        ];
        let abilities = subject.scores().into_iter().map(|(_, score)| Cell::from(score)).collect();
        let state = row![
            subject.max_hit_points().value,
            subject.hit_points().value,
            subject.condition().key(),
            creature.speed,
            subject.purse().value.0,
            subject.party().map(|party| Holder::Party(party).name(campaign)),
            creature.monster.as_ref(),
            creature.breed.as_ref(),
            &creature.notes,
            campaign.is_secret(subject.id.entry()),
        ];
        [who, abilities, state].concat()
    });
    Table::new(headings, rows)
}

/// A row for each award, with the notes in the session's first.
pub(super) fn sessions(view: View<'_>) -> Table {
    let campaign = view.history.campaign();
    let rows = campaign.all::<Session>().flat_map(|(id, at, session)| {
        let players = session
            .present
            .iter()
            .chain(session.xp.keys())
            .unique()
            .filter_map(|&who| view.history.creature_at(who, at));
        let awards = players.map(Some).pad_using(1, |_| None).enumerate().map(|(index, player)| {
            row![
                &session.title,
                session.played.map(|date| date.to_string()),
                view.listed_moment(at),
                player.map(|player| player.name()),
                player.and_then(|player| player.award(id.entry())),
                (index == 0).then_some(&session.notes),
                (index == 0).then_some(&session.gm_notes),
                campaign.entry(id).is_ok_and(|entry| entry.secret),
            ]
        });
        awards.collect_vec()
    });
    Table::new(["title", "played", "at", "character", "xp", "notes", "gm_notes", "secret"], rows)
}

pub(super) fn commissions(view: View<'_>) -> Table {
    let campaign = view.history.campaign();
    let rows = campaign.all::<Commission>().filter_map(|(id, at, order)| {
        let job = view.history.job(id)?;
        Some(row![
            &order.name,
            campaign.name(order.maker),
            order.client.map(|client| campaign.name(client)),
            view.listed_date(at.day()),
            job.enchantment().map(|quote| quote.weeks),
            job.enchantment().map(|quote| quote.level),
            job.estimate.map(|estimate| estimate.cost().0),
            job.status(view.at).key(),
            job.ready_on().map(|day| view.listed_date(day)),
            job.ruined_on().map(|day| view.listed_date(day)),
        ])
    });
    Table::new(
        [
            "name",
            "maker",
            "client",
            "ordered",
            "weeks",
            "level",
            "cost_mites",
            "status",
            "ready_on",
            "ruined_on",
        ],
        rows,
    )
}

pub(super) fn journeys(view: View<'_>) -> Table {
    let campaign = view.history.campaign();
    let rows = campaign.all::<Journey>().filter_map(|(id, _, journey)| {
        let trip = view.history.trip(id)?;
        Some(row![
            &journey.name,
            campaign.names(&journey.who),
            view.listed_date(trip.away.start.day()),
            trip.arrives.then(|| view.listed_date(trip.arrives_on())),
            trip.miles(),
            trip.days.len() as i64,
        ])
    });
    Table::new(["name", "who", "sets_out", "arrives_on", "miles", "days"], rows)
}

pub(super) fn injuries(view: View<'_>) -> Table {
    let rows = view.history.everyone(view.at).flat_map(|subject| {
        subject.wounds().map(move |wound| {
            let heals = wound.ends.map(|ends| view.listed_moment(ends));
            row![
                subject.name(),
                &wound.injury().name,
                wound.injury().severity.key(),
                wound.penalty_at(view.at),
                heals
            ]
        })
    });
    Table::new(["who", "name", "severity", "penalty", "heals_at"], rows)
}

pub(super) fn belongings(view: View<'_>) -> Table {
    let rows = view.history.everyone(view.at).flat_map(|subject| {
        subject.belongings().into_iter().map(move |holding| {
            let charges = view.history.charges(holding.id, view.at).map(|charges| charges.left);
            row![subject.name(), holding.name(view.history), holding.quantity, holding.worn, charges]
        })
    });
    Table::new(["who", "name", "quantity", "worn", "charges"], rows)
}

pub(super) fn ledger(view: View<'_>) -> Table {
    let (history, campaign) = (view.history, view.history.campaign());
    let parties = campaign.parties().keys().map(|&party| Holder::Party(party));
    let rows = parties.chain(history.everyone(view.at).map(|subject| Holder::Creature(subject.id))).flat_map(
        |holder| {
            history.ledger(holder, view.at).into_iter().map(move |line| {
                row![
                    holder.name(campaign),
                    view.listed_moment(line.at),
                    line.describe(history),
                    line.change.0,
                    line.balance.0
                ]
            })
        },
    );
    Table::new(["purse", "at", "text", "change_mites", "balance_mites"], rows)
}

pub(super) fn places(view: View<'_>) -> Table {
    let named = view.history.campaign().map().tiles.iter().filter(|(_, tile)| !tile.place.is_empty());
    Table::new(
        ["name", "hex", "terrain", "note"],
        named.map(|(hex, tile)| row![&tile.place, hex.to_string(), &tile.terrain, &tile.note]),
    )
}

pub(super) fn notes(view: View<'_>) -> Table {
    let campaign = view.history.campaign();
    let rows = campaign.all::<Note>().map(|(id, at, note): (Id<Note>, _, _)| {
        row![
            view.listed_moment(at),
            &note.title,
            &note.text,
            note.repeats.key(),
            campaign.is_secret(id.entry())
        ]
    });
    Table::new(["at", "title", "text", "repeats", "secret"], rows)
}

pub(super) fn agenda(view: View<'_>) -> Table {
    let events = view.history.agenda(view.at);
    Table::new(
        ["at", "kind", "text"],
        events.map(|event| row![view.listed_moment(event.at), event.kind(), event.describe(view.history)]),
    )
}

pub(super) fn entries(view: View<'_>) -> Table {
    let campaign = view.history.campaign();
    let rows = campaign.chronicle().map(|entry| {
        row![
            entry.id.0,
            view.listed_moment(entry.at),
            entry.fact.verb(),
            entry.fact.describe(campaign),
            entry.secret
        ]
    });
    Table::new(["entry", "at", "do", "text", "secret"], rows)
}
