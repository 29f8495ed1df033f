//! The roster board: everyone on their own date, and the expeditions that regroup them.

use egui::{Frame, Margin, Panel};

use crate::calendar::Day;
use crate::campaign::facts::{Holder, Project};
use crate::campaign::history::{Doing, Muster, RosterLine, Wait};
use crate::campaign::{CreatureId, PartyId};
use crate::daybook::{Draft, Expedition, PartyCommand};
use crate::rules::travel::Hex;
use crate::ui::composer::Composer;
use crate::ui::dialogs::Dialog;
use crate::ui::memo::Memo;
use crate::ui::parties;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Board {
    rows: Memo<(), Vec<Row>>,
    expedition: Expedition,
    form: FormState,
    /// The expedition that was started last, with those who waited for it.
    started: Option<(Vec<Wait>, PartyId)>,
    meetings: Memo<(), Vec<(Day, Hex, [PartyId; 2])>>,
}

enum Row {
    /// `None` heads those who are between expeditions.
    Party(Option<PartyId>),
    Member(RosterLine),
}

fn rows(history: &History) -> Vec<Row> {
    let lines = history.roster_board();
    let mut rows = Vec::new();
    for party in history.parties_in_play().into_iter().map(Some).chain([None]) {
        let members: Vec<_> =
            lines.iter().copied().filter(|line| line.party == party).map(Row::Member).collect();
        if party.is_some() || !members.is_empty() {
            rows.push(Row::Party(party));
            rows.extend(members);
        }
    }
    rows
}

impl Board {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.expedition.who.retain(|&who| scene.creature_at(who).is_some());
        let above = Margin { top: space::ITEM as i8, ..Margin::ZERO };
        let foot = Panel::bottom("expedition").frame(Frame::new().inner_margin(above));
        foot.show_separator_line(false).show(ui, |ui| ui.card(|ui| self.expedition(ui, scene)));

        for (day, hex, parties) in
            self.meetings.get(scene.history, &(), || scene.history.meetings_of_parties())
        {
            let [one, other] = parties.map(|party| Holder::Party(party).name(scene.campaign()));
            ui.warning(format!(
                "{one} and {other} would meet at {} on {}.",
                scene.campaign().map().name_of(*hex),
                scene.date(*day)
            ));
        }
        let columns = [
            Column::Wide("Who"),
            Column::Text("Own date", 1.3),
            Column::Text("Place", 1.3),
            Column::Wide("Doing"),
            Column::Text("Free on", 1.3),
        ];
        let rows = self.rows.get(scene.history, &(), || rows(scene.history));
        let (ticked, room) = (&mut self.expedition.who, ui.available_height() - space::WIDE);
        ui.card(|ui| {
            ui.table("roster board", &columns, rows, room, |ui, row, column| match row {
                Row::Party(party) => party_cell(ui, scene, *party, column),
                Row::Member(line) => member_cell(ui, scene, line, column, ticked),
            });
        });
    }

    fn expedition(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if self.expedition.who.is_empty() {
            self.expedition.at = None;
            ui.toolbar(
                |ui| _ = ui.muted("Tick those who set out together."),
                |ui| _ = ui.add_enabled_ui(false, |ui| ui.primary("New expedition")),
            );
            return self.waits_left(ui, scene);
        }
        let muster = scene.history.muster(&self.expedition.who, self.expedition.at);
        let suggested = Expedition::suggested_name(scene.campaign());
        self.form.show(ui, Some(scene.history), |form| {
            form.pair_of(
                &mut self.expedition,
                |form, expedition| {
                    form.text("name", "Name of the expedition", &suggested, &mut expedition.name)
                },
                |form, expedition| {
                    form.optional_moment("at", "Starts", &scene.moment(muster.starts), &mut expedition.at)
                },
            );
        });
        egui::ScrollArea::vertical().id_salt("muster").max_height(size::CELL).show(ui, |ui| {
            waits(ui, scene, &muster.waiting);
            self.busy(ui, scene, &muster);
        });
        self.form.show_refusal(ui);
        let summary = format!(
            "{} from {}",
            count(self.expedition.who.len() as i64, "character"),
            scene.moment(muster.starts)
        );
        let mut is_started = false;
        ui.toolbar(
            |ui| _ = ui.muted(summary),
            |ui| {
                let start = || scene.submit(PartyCommand::StartExpedition(self.expedition.clone()).into());
                is_started = self.form.submit(ui, "New expedition", start);
            },
        );
        if is_started {
            let party = scene.desk().daybook.history().campaign().header().party;
            *self = Self { started: Some((muster.waiting, party)), ..Self::default() };
            scene.desk().viewing = None;
        }
    }

    fn busy(&mut self, ui: &mut Ui, scene: &Scene<'_>, muster: &Muster) {
        for line in &muster.busy {
            ui.warning(line.why_not_free(scene.history));
        }
        if let Some(free) = muster.all_free()
            && ui.compact(&format!("Wait for everyone, until {}", scene.date(free.day()))).clicked()
        {
            self.expedition.at = Some(free);
        }
    }

    /// The offers stay after the start, for those who have been given nothing to do.
    fn waits_left(&self, ui: &mut Ui, scene: &Scene<'_>) {
        let Some((waiting, party)) = &self.started else { return };
        let is_still_idle = |who: CreatureId, wait: &Wait| {
            scene.creature_at(who).is_some_and(|creature| {
                creature.last_move().1 == Some(*party)
                    && !creature.jobs().any(|job| wait.period.contains(&job.ordered))
            })
        };
        let left = waiting.iter().map(|wait| Wait {
            who: wait.who.iter().copied().filter(|&who| is_still_idle(who, wait)).collect(),
            period: wait.period.clone(),
        });
        waits(ui, scene, &left.filter(|wait| !wait.who.is_empty()).collect::<Vec<_>>());
    }
}

fn waits(ui: &mut Ui, scene: &Scene<'_>, waiting: &[Wait]) {
    for wait in waiting {
        let offer = |ui: &mut Ui| {
            if ui.act_on("Downtime…", &scene.campaign().names(&wait.who)) {
                let project = Project { who: wait.who.clone(), days: wait.days(), ..Project::default() };
                scene.open(Dialog::entry(Composer::new(Draft::new(wait.period.start, project))));
            }
        };
        ui.wrapping_ends(|ui| ui.label(wait.describe(scene.history)), offer);
    }
}

fn party_cell(ui: &mut Ui, scene: &Scene<'_>, party: Option<PartyId>, column: usize) {
    let Some(party) = party else {
        if column == 0 {
            ui.bold("Between expeditions");
        }
        return;
    };
    let name = Holder::Party(party).name(scene.campaign());
    match column {
        0 => {
            ui.bold(name);
            if party == scene.campaign().header().party {
                ui.chip(Tone::Accent, "Playing");
            }
        }
        1 => _ = ui.bold(scene.date(scene.history.now_of(party).unwrap_or(scene.at).day())),
        3 => {
            if party != scene.campaign().header().party && ui.act_on("Play", name) {
                scene.turn_to_party(party);
            }
            if scene.history.last_members(party).next().is_some() && ui.act_on("Come home…", name) {
                scene.open(parties::coming_home(party));
            }
        }
        _ => {}
    }
}

fn member_cell(
    ui: &mut Ui,
    scene: &Scene<'_>,
    line: &RosterLine,
    column: usize,
    ticked: &mut Vec<CreatureId>,
) {
    match column {
        0 => {
            let mut is_ticked = ticked.contains(&line.who);
            if ui.checkbox(&mut is_ticked, scene.campaign().name(line.who)).changed() {
                ticked.retain(|&other| other != line.who);
                ticked.extend(is_ticked.then_some(line.who));
            }
        }
        1 => _ = ui.label(scene.date(line.date.day())).on_hover_text(scene.moment(line.date)),
        2 => match line.place {
            Some(hex) => {
                if ui.name_link(capitalised(&scene.campaign().map().name_of(hex))).clicked() {
                    scene.go_to(Destination::Hex(hex));
                }
            }
            None => _ = ui.muted("–").on_hover_text("No journey on the map has placed them yet"),
        },
        3 => {
            let text = line.doing.describe(scene.history);
            match line.doing {
                Doing::Nothing => _ = ui.muted(text),
                Doing::Dead | Doing::Recovering => _ = ui.toned(Tone::Wound, text),
                Doing::Travelling(entry) | Doing::Working(entry) => {
                    if ui.name_link(text).clicked() {
                        scene.reveal(entry);
                    }
                }
            }
        }
        _ => match line.free {
            Some(free) if free == line.date => _ = ui.toned(Tone::Travel, "Now"),
            Some(free) => _ = ui.label(scene.date(free.day())).on_hover_text(scene.moment(free)),
            None => _ = ui.muted("No end in sight"),
        },
    }
}
