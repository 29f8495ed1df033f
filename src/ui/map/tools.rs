//! What a click or a drag on the map does, and the settings of each tool.

use egui::{PointerButton, Response, Vec2};

use crate::campaign::map::{Line, Map, MapEdit, MapLayout, Tiles, WATER};
use crate::daybook::{Command, MapCommand};
use crate::refusal::{Refusal, Result};
use crate::rules::travel::{Hex, Miles};
use crate::ui::forms::travel::read_miles;
use crate::ui::prelude::*;
use crate::words::keywords;

const LARGEST_MAP_FILE: usize = 32 << 20;

keywords! {
    Tool {
        Route = "route", "Route";
        Terrain = "terrain", "Terrain";
        Lines = "lines", "Roads";
        Place = "place", "Place";
        Picture = "picture", "Picture and scale";
    }
}

keywords! {
    Brush {
        Small = "small", "One hex";
        Large = "large", "Seven hexes";
        Fill = "fill", "Fill";
    }
}

#[derive(Default)]
pub(in crate::ui) struct Tools {
    pub(in crate::ui) tool: Tool,
    brush: Brush,
    /// Empty for open ground.
    terrain: String,
    line: Line,
    erases: bool,
    /// The hexes of the stroke in hand.
    stroke: Vec<Hex>,
    label: Option<(Hex, String, String)>,
    /// While it is being dragged or typed, and not yet stored.
    layout: Option<MapLayout>,
    imported: bool,
    form: FormState,
}

fn send(scene: &Scene<'_>, command: MapCommand) {
    scene.run(Command::Map(command));
}

impl Tools {
    pub(super) fn layout(&self, map: &Map) -> MapLayout {
        self.layout.unwrap_or(map.layout)
    }

    pub(super) fn chosen_hex(&self) -> Option<Hex> {
        match self.tool {
            Tool::Place => self.label.as_ref().map(|(hex, ..)| *hex),
            _ => self.stroke.last().copied(),
        }
    }

    pub(super) fn has_imported(&mut self) -> bool {
        std::mem::take(&mut self.imported)
    }

    fn terrain(&self) -> String {
        if self.terrain.is_empty() { "open" } else { &self.terrain }.to_owned()
    }

    fn edit(&self) -> Option<MapEdit> {
        let last = *self.stroke.last()?;
        let halo = self.stroke.iter().filter(|_| self.brush == Brush::Large).flat_map(|hex| hex.neighbours());
        Some(match self.tool {
            Tool::Lines => MapEdit::Draw(self.stroke.clone(), self.line, !self.erases),
            _ if self.brush == Brush::Fill && !self.erases => MapEdit::Fill(last, self.terrain()),
            _ => MapEdit::Paint(
                self.stroke.iter().copied().chain(halo).collect(),
                (!self.erases).then(|| self.terrain()),
            ),
        })
    }

    pub(super) fn pending(&self, map: &Map) -> Tiles {
        self.edit()
            .filter(|edit| !matches!(edit, MapEdit::Fill(..)))
            .map(|edit| map.edited(&edit))
            .unwrap_or_default()
    }

    /// `dragged` is in lengths of a side.
    pub(super) fn work(
        &mut self,
        scene: &Scene<'_>,
        response: &Response,
        pointed: Option<Hex>,
        picked: Option<Hex>,
        dragged: Vec2,
    ) {
        let map = scene.campaign().map();
        let (is_dragging, has_stopped) =
            (response.dragged_by(PointerButton::Primary), response.drag_stopped_by(PointerButton::Primary));
        match self.tool {
            Tool::Route => {}
            Tool::Terrain | Tool::Lines => {
                let is_pressed = response.is_pointer_button_down_on()
                    && response.ctx.input(|input| input.pointer.primary_down());
                if let Some(hex) = pointed.filter(|_| is_pressed).or(picked) {
                    let from = self.stroke.last().copied();
                    self.stroke.extend(from.unwrap_or(hex).line_to(hex).skip(from.is_some().into()));
                }
                // A line needs two hexes, so after one click it waits for the next.
                if (has_stopped || picked.is_some()) && (self.tool == Tool::Terrain || self.stroke.len() > 1)
                {
                    self.edit()
                        .filter(|edit| !map.edited(edit).is_empty())
                        .into_iter()
                        .for_each(|edit| send(scene, MapCommand::Edit(edit)));
                    self.stroke.clear();
                }
            }
            Tool::Place => {
                if let Some(hex) = picked {
                    let tile = map.tiles.get(&hex).cloned().unwrap_or_default();
                    (self.label, self.form) = (Some((hex, tile.place, tile.note)), FormState::focused());
                }
            }
            Tool::Picture if is_dragging && map.picture.is_some() => {
                let layout = self.layout.get_or_insert(map.layout);
                (layout.picture_x, layout.picture_y) =
                    (layout.picture_x + f64::from(dragged.x), layout.picture_y + f64::from(dragged.y));
            }
            Tool::Picture => self
                .layout
                .take_if(|_| has_stopped)
                .into_iter()
                .for_each(|layout| send(scene, MapCommand::Layout(layout))),
        }
    }

    pub(in crate::ui) fn chooser(&mut self, ui: &mut Ui) {
        if ui.horizontal_wrapped(|ui| ui.options(&mut self.tool)).inner {
            *self = Self {
                tool: self.tool,
                terrain: std::mem::take(&mut self.terrain),
                line: self.line,
                ..Self::default()
            };
        }
    }

    /// The settings of every tool but the route.
    pub(in crate::ui) fn panel(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut form = std::mem::take(&mut self.form);
        match self.tool {
            Tool::Route => {}
            Tool::Terrain => form.show(ui, Some(scene.history), |form| self.terrains(form, scene)),
            Tool::Lines => form.show(ui, Some(scene.history), |form| {
                form.keyword("", "Draw", &mut self.line);
                form.switch("Rub out", &mut self.erases);
                form.ui.muted("Drag along its course, or click its two ends.");
            }),
            Tool::Place => self.place(ui, scene, &mut form),
            Tool::Picture => self.picture_and_scale(ui, scene, &mut form),
        }
        self.form = form;
        ui.rule();
        ui.caption("Drag with the right button to pan, and scroll to zoom. From the keyboard, the arrows move over the map and Enter clicks.");
    }

    fn terrains(&mut self, form: &mut Form<'_>, scene: &Scene<'_>) {
        let terrains =
            scene.history.rules_at(scene.at).travel.terrain.keys().map(String::as_str).chain([WATER]);
        self.terrain = self.terrain();
        form.choice(
            "",
            "Terrain",
            &mut self.terrain,
            terrains.map(|terrain| (terrain.to_owned(), capitalised(terrain))),
        );
        form.keyword("", "Brush", &mut self.brush);
        form.switch("Rub out", &mut self.erases);
    }

    fn place(&mut self, ui: &mut Ui, scene: &Scene<'_>, form: &mut FormState) {
        let Some((hex, place, note)) = &mut self.label else {
            return drop(ui.muted("Click a hex to name it or to write a note on it."));
        };
        ui.title(format!("Hex {hex}"));
        form.show(ui, Some(scene.history), |form| {
            form.text("name", "Place", "", place);
            form.notes("note", "Note", note);
        });
        form.show_refusal(ui);
        let edit = MapEdit::Label { hex: *hex, place: place.clone(), note: note.clone() };
        if form.submit(ui, "Save", || scene.submit(Command::Map(MapCommand::Edit(edit)))) {
            self.label = None;
        }
    }

    fn picture_and_scale(&mut self, ui: &mut Ui, scene: &Scene<'_>, form: &mut FormState) {
        let (map, mut layout) = (scene.campaign().map(), self.layout(scene.campaign().map()));
        form.show(ui, Some(scene.history), |form| {
            form.parsed(
                "",
                "Miles across a hex",
                "8",
                &mut layout.hex_miles,
                |&miles| f64::from(miles).to_string(),
                read_miles,
            );
            if map.picture.is_some() {
                form.ui.muted("Drag the picture on the map to line it up.");
                for (label, value, range) in [
                    ("Width", &mut layout.picture_width, 1.0..=2000.0),
                    ("Left edge", &mut layout.picture_x, -999.0..=999.0),
                    ("Top edge", &mut layout.picture_y, -999.0..=999.0),
                ] {
                    form.field("", label, |form| {
                        form.ui.add(egui::DragValue::new(value).range(range).speed(0.05).max_decimals(2))
                    });
                }
            }
        });
        self.layout = Some(layout).filter(|&layout| layout != map.layout);
        if self.layout.is_some() {
            form.submit(ui, "Apply", || scene.submit(Command::Map(MapCommand::Layout(layout))));
        }
        form.show_refusal(ui);
        if ui.secondary("Lay a picture under the grid…").clicked()
            && let Some(chosen) = picture::choose()
        {
            scene.report(chosen.map(|picture| send(scene, MapCommand::Picture(Some(picture)))));
        }
        if map.picture.is_some() && ui.secondary("Remove the picture").clicked() {
            send(scene, MapCommand::Picture(None));
        }
        if ui.secondary("Import a Text Mapper file…").clicked() {
            scene.report(import(scene, layout.hex_miles).map(|()| self.imported = true));
        }
        ui.caption(
            "Such a file has no scale, so it takes the one above. It must be a hex map, not a square one.",
        );
    }
}

fn import(scene: &Scene<'_>, hex_miles: Miles) -> Result<()> {
    let path = rfd::FileDialog::new().pick_file().ok_or_else(|| Refusal::new("no file was chosen"))?;
    scene.submit(Command::Map(MapCommand::Import(
        crate::files::text(&crate::files::read(&path, LARGEST_MAP_FILE)?)?,
        Some(hex_miles),
    )))
}
