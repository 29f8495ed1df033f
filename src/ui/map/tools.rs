//! What a click or a drag on the map does, and the settings of each tool.

use egui::{PointerButton, Response, Vec2};

use super::paint::swatch;
use crate::campaign::map::{Line, Map, MapEdit, MapLayout, Tiles, WATER};
use crate::daybook::{Command, MapCommand};
use crate::rules::travel::Hex;
use crate::ui::forms::travel::read_miles;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Tool {
        Route = "route", "Route";
        Terrain = "terrain", "Terrain";
        Lines = "lines", "Roads";
        Place = "place", "Place";
        Picture = "picture", "Picture";
        Setup = "setup", "Set up";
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
    /// A whole map or picture has just come in.
    wants_fitting: bool,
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

    pub(super) fn wants_fitting(&mut self) -> bool {
        std::mem::take(&mut self.wants_fitting)
    }

    /// The hexes that the tool touches when it is put on one.
    pub(super) fn reach(&self, hex: Hex) -> impl Iterator<Item = Hex> + use<> {
        let is_large = self.tool == Tool::Terrain && self.brush == Brush::Large;
        [hex].into_iter().chain(hex.neighbours().into_iter().filter(move |_| is_large))
    }

    fn terrain(&self) -> String {
        if self.terrain.is_empty() { "open" } else { &self.terrain }.to_owned()
    }

    fn edit(&self) -> Option<MapEdit> {
        let last = *self.stroke.last()?;

        Some(match self.tool {
            Tool::Lines => MapEdit::Draw(self.stroke.clone(), self.line, !self.erases),
            _ if self.brush == Brush::Fill && !self.erases => MapEdit::Fill(last, self.terrain()),
            _ => MapEdit::Paint(
                self.stroke.iter().flat_map(|&hex| self.reach(hex)).collect(),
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
            Tool::Route | Tool::Setup => {}
            Tool::Terrain | Tool::Lines => {
                if response.ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
                    self.stroke.clear();
                }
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

    /// Lies over the map. On a blank one, it also offers the ways to begin.
    pub(super) fn chooser(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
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
                self.import_button(ui, scene);
            });
        }
    }

    /// The settings of every tool but the route.
    pub(in crate::ui) fn panel(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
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

    fn place(&mut self, ui: &mut Ui, scene: &Scene<'_>, form: &mut FormState) {
        let Some((hex, place, note)) = &mut self.label else {
            ui.title("Places and notes");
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
        if ui.secondary("Lay a picture under the grid…").clicked()
            && let Some(chosen) = picture::choose()
        {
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
        self.import_button(ui, scene);
        ui.caption("It takes this map’s place, at the scale above. It must be a hex map, not a square one.");
    }

    fn import_button(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if ui.secondary("Import a Text Mapper file…").clicked()
            && let Some(path) = crate::ui::file_dialogs::ask(rfd::FileDialog::pick_file)
        {
            let hex_miles = self.layout(scene.campaign().map()).hex_miles;
            scene.report(MapCommand::import(&path, Some(hex_miles)).map(|import| send(scene, import)));
            self.wants_fitting = true;
        }
    }
}
