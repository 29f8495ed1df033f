//! The choice of a tool, and the settings of each.

use super::{Brush, Tool, Tools, send};
use crate::campaign::map::{MapEdit, WATER};
use crate::campaign::world::PageKey;
use crate::daybook::{Command, MapCommand};
use crate::exchange::{ImportKind, Topic};
use crate::ui::dialogs::Dialog;
use crate::ui::forms::travel::read_miles;
use crate::ui::map::paint::swatch;
use crate::ui::prelude::*;
use crate::ui::writing::{Audience, TextField};

impl Tools {
    /// Lies over the map. On a blank one, it also offers the ways to begin.
    pub(in crate::ui::map) fn chooser(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.spacing_mut().item_spacing.x = space::SMALL;
        if ui.horizontal_wrapped(|ui| ui.options(&mut self.tool)).inner {
            let terrain = std::mem::take(&mut self.terrain);
            *self = Self { tool: self.tool, terrain, line: self.line, ..Self::default() };
        }
        let map = scene.campaign().map();
        if self.tool == Tool::Route && map.tiles.is_empty() && map.picture.is_none() {
            ui.set_max_width(size::ASIDE);
            ui.card(|ui| {
                ui.title("No map yet");
                ui.muted("With a map, two clicks give the best route. Journeys typed as legs need none.");
                if ui.primary("Paint the ground").clicked() {
                    (self.tool, self.brush) = (Tool::Terrain, Brush::Large);
                }
                self.picture_button(ui, scene);
                import_button(ui, scene);
            });
        }
    }

    /// The settings of every tool but the route.
    pub(crate) fn panel(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut form = std::mem::take(&mut self.form);
        match self.tool {
            Tool::Route => {}
            Tool::Terrain => form.show(ui, Some(scene.history), |form| self.terrains(form, scene)),
            Tool::Lines => form.show(ui, Some(scene.history), |form| {
                form.ui.title("Roads, trails and rivers");
                form.keyword("", "Draw", &mut self.line);
                form.switch("Rub out", &mut self.erases);
                form.ui.muted("Drag along its course, or click its two ends.");
            }),
            Tool::Place => self.place(ui, scene, &mut form),
            Tool::Fog => form.show(ui, Some(scene.history), |form| self.fog(form, scene)),
            Tool::Picture => self.picture(ui, scene, &mut form),
            Tool::Setup => self.scale(ui, scene, &mut form),
        }
        self.form = form;
        ui.rule();
        ui.caption("Drag with the right button to pan, and scroll to zoom. From the keyboard, the arrows move over the map and Enter clicks.");
    }

    fn terrains(&mut self, form: &mut Form<'_>, scene: &Scene<'_>) {
        let rules = &scene.history.rules_at(scene.at).travel;
        let terrains: Vec<_> = rules.terrain.keys().map(String::as_str).chain([WATER]).collect();
        form.ui.title("Paint the ground");
        for pair in terrains.chunks(2) {
            form.columns(2, |form, column| {
                let Some(&terrain) = pair.get(column) else { return };
                form.ui.horizontal(|ui| {
                    swatch(ui, terrain);
                    if ui.option(!self.erases && terrain == self.terrain(), capitalised(terrain)).clicked() {
                        (self.terrain, self.erases) = (terrain.to_owned(), false);
                    }
                });
            });
        }
        form.keyword("", "Brush", &mut self.brush);
        form.switch("Rub out", &mut self.erases);
    }

    fn fog(&mut self, form: &mut Form<'_>, scene: &Scene<'_>) {
        form.ui.title("What the players know");
        form.ui.muted("They know the hexes that they have walked, or seen from there. The rest is shaded here, and absent from their map.");
        form.choice("", "Drag to", &mut self.erases, [(false, "Show".to_owned()), (true, "Hide".to_owned())]);
        form.choice(
            "",
            "Brush",
            &mut self.brush,
            [Brush::Small, Brush::Large].map(|brush| (brush, brush.to_string())),
        );
        if form.ui.secondary("Export the map…").clicked() {
            scene.open(Dialog::export_of(Topic::Map, scene));
        }
    }

    fn place(&mut self, ui: &mut Ui, scene: &Scene<'_>, form: &mut FormState) {
        let Some((hex, place)) = &mut self.label else {
            ui.title("Places and notes");
            return drop(ui.muted("Click a hex to name it or to write a note on it."));
        };
        let (key, tile) =
            (PageKey::Place(*hex), scene.campaign().map().tiles.get(hex).cloned().unwrap_or_default());
        ui.title(format!("Hex {hex}"));
        form.show(ui, Some(scene.history), |form| form.text("name", "Place", "", place));
        form.show_refusal(ui);
        if place.trim() != tile.place {
            let edit = MapEdit::Label { hex: *hex, place: place.clone(), note: tile.note };
            form.submit(ui, "Name it", || scene.submit(Command::Map(MapCommand::Edit(edit))));
        } else if !(tile.place.is_empty() && tile.note.is_empty()) && ui.secondary("Open its page").clicked()
        {
            scene.open_page(key);
        }
        ui.section("For the GM only");
        scene.text_in_place(ui, TextField::Page(key, Audience::Gm), "Note", "Click to write a note.");
    }

    fn picture(&mut self, ui: &mut Ui, scene: &Scene<'_>, form: &mut FormState) {
        let map = scene.campaign().map();
        ui.title("Your own picture");
        if map.picture.is_none() {
            ui.muted("A PNG or JPEG lies under the grid, and is kept in the campaign’s file.");
            return self.picture_button(ui, scene);
        }
        ui.muted("Drag the picture to line it up. Then paint its terrain, as routes go by what is painted.");
        let (mut layout, mut is_settled) = (self.layout(map), false);
        form.show(ui, Some(scene.history), |form| {
            let slider = form.field("", "Paint over the picture", |form| {
                form.ui.add(egui::Slider::new(&mut layout.paint, 0..=100).suffix("%"))
            });
            is_settled |= slider.drag_stopped() || slider.changed() && !slider.dragged();
            form.columns(3, |form, column| {
                let (label, value, range) = match column {
                    0 => ("Width", &mut layout.picture_width, 1.0..=2000.0),
                    1 => ("Left edge", &mut layout.picture_x, -999.0..=999.0),
                    _ => ("Top edge", &mut layout.picture_y, -999.0..=999.0),
                };
                let figure = egui::DragValue::new(value).range(range).speed(0.05).max_decimals(2);
                let figure = form.field("", label, |form| form.ui.add(figure));
                is_settled |= figure.drag_stopped() || figure.lost_focus();
            });
        });
        ui.caption("Drag or type a figure. Each counts sides of a hex; a column is 1.5 wide.");
        self.layout = Some(layout).filter(|&layout| layout != map.layout);
        if let Some(layout) = self.layout.take_if(|_| is_settled) {
            send(scene, MapCommand::Layout(layout));
        }
        self.picture_button(ui, scene);
        if ui.secondary("Remove the picture").clicked() {
            send(scene, MapCommand::Picture(None));
        }
    }

    fn picture_button(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if let Some(chosen) = picture::choose(&ui.secondary("Lay a picture under the grid…")) {
            scene.report(chosen.map(|picture| send(scene, MapCommand::Picture(Some(picture)))));
            (self.tool, self.wants_fitting) = (Tool::Picture, true);
        }
    }

    fn scale(&mut self, ui: &mut Ui, scene: &Scene<'_>, form: &mut FormState) {
        let (map, mut layout) = (scene.campaign().map(), self.layout(scene.campaign().map()));
        ui.title("Scale and import");
        form.show(ui, Some(scene.history), |form| {
            let write = |&miles: &_| f64::from(miles).to_string();
            form.parsed("", "Miles across a hex", "8", &mut layout.hex_miles, write, read_miles);
        });
        self.layout = Some(layout).filter(|&layout| layout != map.layout);
        if self.layout.is_some() {
            form.submit(ui, "Apply", || scene.submit(Command::Map(MapCommand::Layout(layout))));
        }
        form.show_refusal(ui);
        ui.add_space(space::ITEM);
        import_button(ui, scene);
        ui.caption("A hex map of Worldographer or Text Mapper takes this map’s place.");
    }
}

fn import_button(ui: &mut Ui, scene: &Scene<'_>) {
    if ui.secondary("Import a map…").clicked() {
        scene.open(Dialog::import_of(ImportKind::Map));
    }
}
