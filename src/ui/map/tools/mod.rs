//! What a click or a drag on the map does.

mod panels;

use egui::{PointerButton, Response, Vec2};

use crate::campaign::facts::MapReveal;
use crate::campaign::map::{Line, Map, MapEdit, MapLayout, Tiles};
use crate::daybook::{Command, MapCommand};
use crate::rules::travel::Hex;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Tool {
        Route = "route", "Route";
        Terrain = "terrain", "Terrain";
        Lines = "lines", "Roads";
        Place = "place", "Place";
        Fog = "fog", "Fog";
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
pub(crate) struct Tools {
    pub(crate) tool: Tool,
    brush: Brush,
    /// Empty for open ground.
    terrain: String,
    line: Line,
    erases: bool,
    /// The hexes of the stroke in hand.
    stroke: Vec<Hex>,
    /// The hex in hand, and its name as it is being typed.
    label: Option<(Hex, String)>,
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
        let is_large = matches!(self.tool, Tool::Terrain | Tool::Fog) && self.brush == Brush::Large;
        [hex].into_iter().chain(hex.neighbours().into_iter().filter(move |_| is_large))
    }

    fn terrain(&self) -> String {
        if self.terrain.is_empty() { "open" } else { &self.terrain }.to_owned()
    }

    fn edit(&self) -> Option<MapEdit> {
        let last = *self.stroke.last()?;

        Some(match self.tool {
            Tool::Fog => return None,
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
            Tool::Terrain | Tool::Lines | Tool::Fog => {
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
                if (has_stopped || picked.is_some()) && (self.tool != Tool::Lines || self.stroke.len() > 1) {
                    if self.tool == Tool::Fog && !self.stroke.is_empty() {
                        let hexes = self
                            .stroke
                            .iter()
                            .flat_map(|&hex| self.reach(hex))
                            .filter(|hex| hex.is_in_range())
                            .collect();
                        scene.record(MapReveal {
                            hexes,
                            hide: self.erases,
                            party: Some(scene.campaign().header().party),
                        });
                    }
                    if let Some(edit) = self.edit().filter(|edit| !map.edited(edit).is_empty()) {
                        send(scene, MapCommand::Edit(edit));
                    }
                    self.stroke.clear();
                }
            }
            Tool::Place => {
                if let Some(hex) = picked {
                    let tile = map.tiles.get(&hex).cloned().unwrap_or_default();
                    (self.label, self.form) = (Some((hex, tile.place)), FormState::focused());
                }
            }
            Tool::Picture if is_dragging && map.picture.is_some() => {
                let layout = self.layout.get_or_insert(map.layout);
                (layout.picture_x, layout.picture_y) =
                    (layout.picture_x + f64::from(dragged.x), layout.picture_y + f64::from(dragged.y));
            }
            Tool::Picture => {
                if let Some(layout) = self.layout.take_if(|_| has_stopped) {
                    send(scene, MapCommand::Layout(layout));
                }
            }
        }
    }
}
