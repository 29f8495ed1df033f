//! One page: its heading, its pictures and its two texts.

use super::aside::Aside;
use super::loot;
use crate::calendar::Moment;
use crate::campaign::facts::{PLACE, PagePicture, PageStatus, Reveal};
use crate::campaign::world::{Linked, PageKey, PageView};
use crate::daybook::{Command, Draft, WorldCommand};
use crate::ui::dialogs::Dialog;
use crate::ui::forms::pages::usual_statuses;
use crate::ui::memo::Memo;
use crate::ui::players::Handout;
use crate::ui::prelude::*;
use crate::ui::writing::{Audience, TextField};
use crate::words::listed_briefly;

#[derive(Default)]
pub(super) struct OpenPage {
    aside: Aside,
    /// What its texts lead to, as a picture that they show is not shown again.
    links: Memo<PageKey, Vec<Linked>>,
    hidden_names: Memo<(PageKey, Moment), Vec<String>>,
}

impl OpenPage {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
        let links = self.links.get(scene.history, &page.key(), || scene.campaign().world().links_from(page));
        let hidden =
            self.hidden_names.get(scene.history, &(page.key(), scene.at), || page.hidden_names(scene.at));
        let sheet = |ui: &mut Ui| {
            ui.card(|ui| { heading(ui, scene, page);
if !hidden.is_empty() { ui.warning(format!("Whoever reads this learns the names of hidden pages: {}. Make them links, and they stay hidden.", listed_briefly(hidden))); }
                pictures(ui, scene, page, links);
                let hint = "What the players may read, once they know of it. Click to write.";
                scene.text_in_place(ui, TextField::Page(page.key(), Audience::Players), "Text", hint);
            });
            gm_text(ui, scene, TextField::Page(page.key(), Audience::Gm));
            if page.kind() == PLACE {
                loot::of_a_place(ui, scene, page);
            }
        };
        ui.page_with_aside(sheet, |ui| self.aside.show(ui, scene, page));
    }
}

fn gm_text(ui: &mut Ui, scene: &Scene<'_>, field: TextField) {
    ui.card(|ui| {
        ui.horizontal(|ui| {
            ui.icon(Icon::EyeOff, Tone::Muted);
            ui.section("For the GM only");
        });
        scene.text_in_place(ui, field, "GM’s text", "Secrets, motives and what to do if. Click to write.");
    });
}

/// The two texts of a session, the GM's first.
pub(in crate::ui::screens) fn texts(ui: &mut Ui, scene: &Scene<'_>, field: impl Fn(Audience) -> TextField) {
    gm_text(ui, scene, field(Audience::Gm));
    ui.card(|ui| {
        ui.horizontal(|ui| {
            ui.icon(Icon::Eye, Tone::Muted);
            ui.section("For the players’ recap");
        });
        scene.text_in_place(
            ui,
            field(Audience::Players),
            "Text",
            "What happened, as they saw it. Click to write.",
        );
    });
}

fn heading(ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
    let title = page.title();
    ui.toolbar(
        |ui| _ = ui.headline(&*title),
        |ui| {
            ui.spacing_mut().item_spacing.x = space::HAIR;
            if ui.icon_button(Icon::Pencil, "Edit the title and details").clicked() {
                scene.open(Dialog::page_details(page));
            }
            if let Some(chosen) = picture::choose(&ui.icon_button(Icon::ImagePlus, "Add a picture")) {
                scene.report(chosen.and_then(|picture| {
                    let name = scene.campaign().world().unused_picture_name(page);
                    let draft = |page| Draft::new(scene.at, PagePicture { page, name, picture });
                    scene.submit(Command::about_page(page, scene.history, draft))
                }));
            }
        },
    );
    let aliases = (!page.aliases().is_empty()).then(|| format!("also called {}", page.aliases().join(", ")));
    let tags = page.tags().iter().map(|tag| format!("#{tag}"));
    ui.muted(itertools::join([capitalised(page.kind())].into_iter().chain(aliases).chain(tags), " · "));
    ui.horizontal_wrapped(|ui| {
        status(ui, scene, page);
        knowledge(ui, scene, page);
        let show = ui
            .compact(if page.is_known(scene.at) { "Show" } else { "Reveal and show" })
            .accessible_name("Show it in the players’ window");
        if show
            .on_hover_text("All of the text below, in the players’ window. The GM’s text stays here.")
            .clicked()
        {
            scene.show_players(Handout::Page(page.key()));
        }
    });
    ui.add_space(space::HAIR);
    ui.rule();
    ui.add_space(space::HAIR);
}

fn status(ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
    let status = page.status(scene.at);
    let button =
        ui.compact(&status.map_or_else(|| "Set a status…".to_owned(), |status| format!("Status: {status}")));
    egui::Popup::menu(&button.accessible_name("Change the status")).show(|ui| {
        ui.caption(format!("From {}", scene.moment(scene.at)));
        let usual = usual_statuses(page.kind()).iter().map(|&word| (Some(word), capitalised(word)));
        for (word, label) in usual.chain([(None, "No status".to_owned())]).filter(|(word, _)| *word != status)
        {
            if ui.menu_item(&label).clicked() {
                let draft = |page| Draft::new(scene.at, PageStatus { page, status: word.map(str::to_owned) });
                scene.run(Command::about_page(page, scene.history, draft));
            }
        }
        if ui.menu_item("Another word or date…").clicked() {
            scene.compose_about(page, |page| Draft::new(scene.at, PageStatus { page, status: None }));
        }
    });
}

fn knowledge(ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
    if page.is_known(scene.at) {
        ui.chip(Tone::Travel, "The players know of it");
        if ui.compact("Hide").accessible_name("Hide it from the players").clicked() {
            scene.run(Command::World(WorldCommand::Hide(page.key())));
        }
        return;
    }
    let was_visited = page.place.is_some_and(|(hex, _)| scene.history.last_visit(hex, scene.at).is_some());
    ui.chip(
        Tone::Muted,
        if was_visited { "The players know only its name" } else { "Unknown to the players" },
    );
    if ui.compact("Reveal").accessible_name("Reveal it to the players").clicked() {
        let party = Some(scene.campaign().header().party).filter(|_| scene.campaign().parties().len() > 1);
        scene.run(Command::about_page(page, scene.history, |page| {
            Draft::new(scene.at, Reveal { page, party })
        }));
    }
}

fn pictures(ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>, shown_in_texts: &[Linked]) {
    let portrait = page.character.and_then(|(who, _)| scene.creature_at(who)?.portrait());
    let own = page.pictures().filter(|(id, ..)| !shown_in_texts.contains(&Linked::Entry(id.entry())));
    let pictures: Vec<_> = (portrait.map(|(id, portrait)| (id, "Portrait", &portrait.picture)).into_iter())
        .chain(own.map(|(id, _, own)| (id.entry(), own.name.as_str(), &own.picture)))
        .collect();
    if pictures.is_empty() {
        return;
    }
    let most = egui::vec2(ui.available_width(), size::CARD);
    ui.horizontal_wrapped(|ui| {
        for (id, name, picture) in pictures {
            let Some(texture) = scene.texture(ui, id, picture) else { continue };
            let image = egui::Image::new(&texture).max_size(most).corner_radius(size::RADIUS);
            let shown = ui.add(image.sense(egui::Sense::click())).accessible_name(name).on_hover_text(name);
            egui::Popup::menu(&shown).show(|ui| {
                if ui.menu_item("Show the players").clicked() {
                    scene.show_players(Handout::Picture(picture.clone()));
                }
                if ui.menu_item("Rename or remove…").clicked() {
                    scene.amend(id);
                }
            });
        }
    });
}
