//! What stands beside a page: where it belongs, who is there, and what mentions it.

use super::dated;
use crate::calendar::{Day, Moment};
use crate::campaign::CreatureId;
use crate::campaign::facts::FACTION;
use crate::campaign::world::{Linked, PageKey, PageView};
use crate::daybook::{Command, WorldCommand};
use crate::ui::forms::pages::home_label;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;

const MOST_IN_A_LIST: usize = 12;
/// Finding bare mentions reads every text, which past this many entries would hold up each page.
const MOST_ENTRIES_READ_UNASKED: usize = 2_000;

#[derive(Default)]
pub(super) struct Aside {
    backlinks: Memo<PageKey, Vec<Linked>>,
    bare_mentions: Memo<PageKey, Vec<Linked>>,
    /// The page whose bare mentions were asked for.
    asked_for: Option<PageKey>,
    members: Memo<PageKey, Vec<Linked>>,
    visitors: Memo<(PageKey, Moment), (Vec<CreatureId>, Option<Day>)>,
}

impl Aside {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
        let has_facts = page.character.is_some() || page.home().is_some() || page.faction().is_some();
        if has_facts || page.whereabouts().is_some() || !page.attitude().is_empty() {
            ui.card(|ui| {
                facts(ui, scene, page);
                self.visitors(ui, scene, page);
            });
        }
        self.members(ui, scene, page);
        ui.card(|ui| dated::show(ui, scene, page));
        ui.card(|ui| self.mentions(ui, scene, page));
    }

    fn visitors(&mut self, ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
        let Some(hex) = page.whereabouts() else { return };
        let history = scene.history;
        let look = || (history.creatures_at(hex, scene.at), history.last_visit(hex, scene.at));
        let (present, last_visit) = self.visitors.get(history, &(page.key(), scene.at), look);
        let is_here =
            present.iter().filter_map(|&who| scene.creature_at(who)).any(|who| who.is_in_the_party());
        let (name, when) = match *last_visit {
            Some(day) if is_here => ("The party came", scene.date(day)),
            Some(day) => ("The party was last here", scene.date(day)),
            None => ("The party", "has not been here".to_owned()),
        };
        ui.fact_row(name, |ui| _ = ui.label(when));
        if !present.is_empty() {
            ui.muted("Here now");
            scene.links(ui, present);
        }
    }

    fn members(&mut self, ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
        let world = scene.campaign().world();
        let find = || page.members().map(|member| Linked::Page(member.key())).collect();
        let members = self.members.get(scene.history, &page.key(), find);
        if members.is_empty() {
            return;
        }
        ui.card(|ui| {
            ui.section(if page.kind() == FACTION { "Members and holdings" } else { "Who and what is here" });
            some_of(ui, "members", members, |ui, member| {
                let Some(page) = member.page().and_then(|key| world.page(key)) else { return };
                let state = page.status(scene.at).unwrap_or(page.kind());
                ui.ends(|ui| scene.link_to(ui, member), |ui| _ = ui.caption(state));
            });
        });
    }

    fn mentions(&mut self, ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
        let (world, key) = (scene.campaign().world(), page.key());
        let backlinks = self.backlinks.get(scene.history, &key, || world.backlinks(page));
        ui.section("Mentioned in");
        if backlinks.is_empty() {
            ui.muted("Nothing links here yet.");
        }
        some_of(ui, "backlinks", backlinks, |ui, source| source_row(ui, scene, source, |_| {}));
        if scene.campaign().entry_count() > MOST_ENTRIES_READ_UNASKED && self.asked_for != Some(key) {
            if !ui.compact("Look for mentions without a link").clicked() {
                return;
            }
            self.asked_for = Some(key);
        }
        let bare = self.bare_mentions.get(scene.history, &key, || world.bare_mentions(page));
        if bare.is_empty() {
            if self.asked_for == Some(key) {
                ui.muted("Every mention of it is a link.");
            }

            return;
        }
        let link = |only_in| scene.run(Command::World(WorldCommand::LinkMentions(key, only_in)));
        ui.rule();
        ui.ends(
            |ui| _ = ui.muted("Named without a link"),
            |ui| {
                if bare.len() > 1 && ui.compact("Link all").clicked() {
                    link(None);
                }
            },
        );
        some_of(ui, "bare mentions", bare, |ui, source| {
            source_row(ui, scene, source, |ui| {
                if ui.act_on("Link", &world.describe(source).0) {
                    link(Some(source));
                }
            });
        });
    }
}

/// A table that mentions a page is opened from here, and not rolled on.
fn source_row(ui: &mut Ui, scene: &Scene<'_>, source: Linked, buttons: impl FnOnce(&mut Ui)) {
    let (name, noun) = scene.campaign().world().describe(source);
    let link = |ui: &mut Ui| match source {
        Linked::Entry(id) if scene.campaign().world().table_at(source).is_some() => {
            if ui.name_link(name).clicked() {
                scene.reveal(id);
            }
        }
        _ => scene.link_to(ui, source),
    };
    ui.ends(link, |ui| {
        buttons(ui);
        ui.caption(noun);
    });
}

fn facts(ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
    if let Some(creature) = page.character.and_then(|(who, _)| scene.creature_at(who)) {
        let sheet = |ui: &mut Ui| {
            if ui.compact("Open the sheet").clicked() {
                scene.reveal(creature.id);
            }
        };
        ui.wrapping_ends(|ui| ui.label(creature.summary()), sheet);
        if !creature.is_alive() {
            ui.toned(Tone::Wound, "Dead");
        }
        if let Some(hex) = creature.whereabouts() {
            ui.fact_row("Now at", |ui| _ = ui.label(scene.campaign().map().name_of(hex)));
        }
    }
    for (name, other) in [(home_label(page.kind()), page.home()), ("Faction", page.faction())] {
        if let Some(other) = other {
            ui.fact_row(name, |ui| scene.link_to(ui, Linked::Page(other.key())));
        }
    }
    if !page.attitude().is_empty() {
        ui.fact_row("Attitude", |ui| _ = ui.label(page.attitude()));
    }
    if let Some(hex) = page.hex() {
        ui.fact_row("On the map", |ui| {
            if ui.name_link(format!("Hex {hex}")).clicked() {
                scene.go_to(Destination::Hex(hex));
            }
        });
    }
}

/// The first few of a list, and more at each press.
fn some_of(ui: &mut Ui, name: &str, things: &[Linked], mut row: impl FnMut(&mut Ui, Linked)) {
    let id = ui.make_persistent_id(name);
    let most: usize = ui.data(|data| data.get_temp(id)).unwrap_or(MOST_IN_A_LIST);
    for &thing in things.iter().take(most) {
        row(ui, thing);
    }
    if things.len() > most && ui.compact(&format!("{} more", things.len() - most)).clicked() {
        ui.data_mut(|data| data.insert_temp(id, most * 4));
    }
}
