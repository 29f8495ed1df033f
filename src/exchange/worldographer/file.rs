//! As much of a Worldographer file as is read. Positions are in its units, 300 to a hex.

use std::collections::HashMap;

use crate::exchange::xml::{self, Attributes, Piece};
use crate::refusal::{Refusal, Result, at_most};

const MOST_HEXES: usize = 250_000;
const MOST_MARKS: usize = 100_000;
const MOST_POINTS: usize = 1_000_000;

pub(super) type Point = (f64, f64);

#[derive(Default)]
pub(super) struct File {
    pub(super) orientation: String,
    /// By their numbers.
    pub(super) terrains: HashMap<u32, String>,
    pub(super) columns: Vec<Vec<Ground>>,
    /// The view that the hexes are of, such as `WORLD`.
    pub(super) level: Option<String>,
    pub(super) marks: Vec<Mark>,
    pub(super) paths: Vec<Path>,
}

pub(super) struct Ground {
    pub(super) terrain: u32,
    pub(super) is_icy: bool,
    pub(super) is_hidden: bool,
}

/// A feature, a free label or a note.
#[derive(Default)]
pub(super) struct Mark {
    pub(super) at: Option<Point>,
    pub(super) level: String,
    /// A feature's type.
    pub(super) kind: String,
    pub(super) label: String,
    /// A note's, in HTML.
    pub(super) note: Option<String>,
    pub(super) is_hidden: bool,
    pub(super) is_label_hidden: bool,
}

pub(super) struct Path {
    pub(super) tags: String,
    pub(super) level: String,
    pub(super) is_hidden: bool,
    pub(super) steps: Vec<Step>,
}

pub(super) enum Step {
    Move(Point),
    /// Through two controls, to the third point.
    Curve([Point; 3]),
    Line(Point),
}

#[derive(Default)]
struct Reader {
    file: File,
    /// The elements that are open.
    within: Vec<String>,
    text: String,
    /// Only the first set of hexes is read.
    sets_of_hexes: usize,
    hexes: usize,
    points: usize,
    hidden_layers: Vec<String>,
}

pub(super) fn read(text: &str) -> Result<File> {
    let mut reader = Reader::default();
    xml::read(text, |piece| match piece {
        Piece::Open(name, attributes) => reader.open(name, attributes),
        Piece::Text(text) => {
            reader.text.push_str(text);
            Ok(())
        }
        Piece::Close(_) => reader.close(),
    })?;
    if reader.file.level.is_none() {
        return Err(Refusal::new(
            "this is no map of Worldographer: it has no hexes. One of Hexographer must be saved in Worldographer first",
        ));
    }
    Ok(reader.file)
}

fn point(attributes: Attributes<'_>, [x, y]: [&str; 2]) -> Option<Point> {
    attributes.number::<f64>(x).zip(attributes.number(y)).filter(is_in_reach)
}

fn is_in_reach(&(x, y): &Point) -> bool {
    x.abs() < 1e6 && y.abs() < 1e6
}

impl Reader {
    fn open(&mut self, name: &str, attributes: Attributes<'_>) -> Result<()> {
        let is_hidden =
            || attributes.is_true("isGMOnly") || self.hidden_layers.contains(&attributes.text("mapLayer"));
        let file = &mut self.file;
        match (self.within.last().map_or("", String::as_str), name) {
            ("", "map") => file.orientation = attributes.text("hexOrientation"),
            ("map", "maplayer") if attributes.text("isVisible") == "false" => {
                self.hidden_layers.push(attributes.text("name"));
                at_most("hidden layers", self.hidden_layers.len(), 100)?;
            }
            ("map", "tiles") => {
                self.sets_of_hexes += 1;
                file.level.get_or_insert_with(|| attributes.text("viewLevel"));
            }
            ("features", "feature") | ("labels", "label") => {
                file.marks.push(Mark {
                    kind: attributes.text("type"),
                    is_hidden: is_hidden(),
                    ..Mark::default()
                });
            }
            ("feature", "label") if let Some(mark) = file.marks.last_mut() => {
                mark.is_label_hidden = is_hidden()
            }
            // The feature's own place comes first; its label's may be stale.
            ("feature" | "label" | "note", "location")
                if let Some(mark @ Mark { at: None, .. }) = file.marks.last_mut() =>
            {
                (mark.at, mark.level) = (point(attributes, ["x", "y"]), attributes.text("viewLevel"));
            }
            ("notes", "note") => file.marks.push(note(attributes)),
            ("shapes", "shape") => file.paths.push(Path {
                tags: if attributes.text("type") == "Path" {
                    attributes.text("tags").to_lowercase()
                } else {
                    String::new()
                },
                level: attributes.text("currentShapeViewLevel"),
                is_hidden: is_hidden(),
                steps: Vec::new(),
            }),
            ("shape", "p")
                if let Some((path, to)) = file.paths.last_mut().zip(point(attributes, ["x", "y"])) =>
            {
                let controls = point(attributes, ["cx1", "cy1"]).zip(point(attributes, ["cx2", "cy2"]));
                path.steps.push(match (attributes.text("type").as_str(), controls) {
                    ("m", _) => Step::Move(to),
                    ("c", Some((first, second))) => Step::Curve([first, second, to]),
                    _ => Step::Line(to),
                });
                self.points += 1;
            }
            _ => {}
        }
        if ["terrainmap", "tilerow", "label", "notetext"].contains(&name) {
            self.text.clear();
        }
        self.within.push(name.to_owned());
        at_most("levels of XML", self.within.len(), 100)?;
        at_most("features, labels, notes and shapes", file.marks.len() + file.paths.len(), MOST_MARKS)?;
        at_most("points of shapes", self.points, MOST_POINTS)
    }

    fn close(&mut self) -> Result<()> {
        let (name, file) = (self.within.pop().unwrap_or_default(), &mut self.file);
        match (self.within.last().map_or("", String::as_str), name.as_str()) {
            ("map", "terrainmap") => {
                let pairs = itertools::Itertools::tuples(self.text.trim().split('\t')).take(10_000);
                file.terrains = pairs
                    .filter_map(|(name, number)| Some((number.trim().parse().ok()?, name.to_owned())))
                    .collect();
            }
            ("tiles", "tilerow") if self.sets_of_hexes == 1 => {
                let lines = self.text.lines().filter(|line| !line.trim().is_empty());
                self.hexes += lines.clone().count().max(1);
                at_most("hexes", self.hexes, MOST_HEXES)?;
                file.columns.push(lines.map(ground).collect::<Result<_>>()?);
            }
            ("feature" | "labels", "label") if let Some(mark) = file.marks.last_mut() => {
                mark.label = itertools::join(self.text.replace("\\n", " ").split_whitespace(), " ");
            }
            ("note", "notetext") if let Some(mark) = file.marks.last_mut() => {
                mark.note = Some(self.text.clone())
            }
            _ => {}
        }
        Ok(())
    }
}

/// Its key is `level,x,y`.
fn note(attributes: Attributes<'_>) -> Mark {
    let key = attributes.text("key");
    let mut parts = key.split(',');
    let level = parts.next().unwrap_or_default().to_owned();
    let mut numbers = parts.filter_map(|number| number.trim().parse().ok());
    let at = numbers.next().zip(numbers.next()).filter(is_in_reach).or(point(attributes, ["x", "y"]));
    Mark { at, level, label: attributes.text("title"), note: Some(String::new()), ..Mark::default() }
}

/// Terrain, elevation, icy, for the GM only, and then its resources.
fn ground(line: &str) -> Result<Ground> {
    let fields: Vec<_> = line.trim().split('\t').take(4).collect();
    let terrain = fields[0].parse().map_err(|_| Refusal::new(format!("\"{line:.40}\" is no hex")))?;
    Ok(Ground { terrain, is_icy: fields.get(2) == Some(&"1"), is_hidden: fields.get(3) == Some(&"1") })
}
