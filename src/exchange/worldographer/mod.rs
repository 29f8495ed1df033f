//! The maps of Worldographer: XML, which is usually in UTF-16 and gzipped.

mod file;
mod grid;

use std::collections::{BTreeSet, HashSet};

use self::file::{File, Mark};
use self::grid::Grid;
use super::html::{markdown, paragraphs};
use super::{Progress, unread};
use crate::campaign::facts::{check_name, check_note};
use crate::campaign::map::{Drawing, Line, Terrains};
use crate::files;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Hex;
use crate::words::{Keyword, count, folded, listed_briefly};

const MOST_UNPACKED: usize = 128 << 20;
const GZIP: &[u8] = &[0x1F, 0x8B];

pub(super) fn recognises(bytes: &[u8]) -> bool {
    let (start, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(400)]);
    bytes.starts_with(GZIP) || start.trim_start().starts_with('<') && start.contains("<map")
}

/// What a file comes to.
#[derive(Default)]
pub(super) struct Read {
    pub(super) drawing: Drawing,
    /// Those for the GM only, which the drawing does not name.
    pub(super) hidden_places: Vec<(Hex, String)>,
    pub(super) warnings: Vec<String>,
}

pub(super) fn read(bytes: &[u8], terrains: &Terrains<'_>, progress: &Progress) -> Result<Read> {
    progress.begin("Unpacking the map");
    let file = file::read(&unpacked(bytes)?)?;
    if file.orientation == "SQUARE" {
        return Err(Refusal::new("this is a map of squares, such as a battle mat, and only hexes are read"));
    }
    let rows = file.columns.iter().map(Vec::len).max().unwrap_or(0);
    let mut grid = Grid::new(file.orientation == "ROWS", rows);
    let mut read = Read::default();
    if grid.has_pointed_tops {
        read.warnings.push(
            "Its hexes have pointed tops, and here they are flat. The map is turned 30° clockwise, which keeps every distance and changes the hexes’ numbers".to_owned(),
        );
    }
    let sheet = read.paint(&file, &grid, terrains, progress)?;
    let is_of_this_level = |level: &str| level.is_empty() || file.level.as_deref() == Some(level);
    let mut astray = 0;
    for mark in file.marks.iter().filter(|mark| !mark.kind.contains("Coast") || !mark.label.is_empty()) {
        progress.check()?;
        match mark
            .at
            .map(|at| grid.hex_at(at))
            .filter(|hex| sheet.contains(hex) && is_of_this_level(&mark.level))
        {
            Some(hex) => read.mark(hex, mark)?,
            None => astray += 1,
        }
    }
    for path in &file.paths {
        progress.check()?;
        let Some(&line) = Line::ALL.iter().find(|line| path.tags.contains(line.key())) else { continue };
        if !is_of_this_level(&path.level) {
            astray += 1;
            continue;
        }
        for stroke in grid.strokes(&path.steps)? {
            for part in stroke.split(|hex| !sheet.contains(hex)) {
                read.draw(part, line, path.is_hidden);
            }
        }
    }
    if astray > 0 {
        read.warnings.push(format!(
            "Off the map or on another of its levels, and left out: {}",
            count(astray, "mark")
        ));
    }
    if read.drawing.is_empty() {
        return Err(Refusal::new("nothing is drawn on this map"));
    }
    Ok(read)
}

fn unpacked(bytes: &[u8]) -> Result<String> {
    if !bytes.starts_with(GZIP) {
        return files::text(bytes);
    }
    let bytes = files::read_from(flate2::read::GzDecoder::new(bytes), MOST_UNPACKED);
    let bytes = bytes.map_err(|refusal| refusal.in_context("as it is unpacked"))?;
    unread::check_bytes(&bytes)?;
    files::text(&bytes)
}

impl Read {
    /// Gives every hex of the sheet, painted or not.
    fn paint(
        &mut self,
        file: &File,
        grid: &Grid,
        terrains: &Terrains<'_>,
        progress: &Progress,
    ) -> Result<HashSet<Hex>> {
        let (mut sheet, mut unknown, mut hidden) = (HashSet::new(), BTreeSet::new(), 0);
        let mut meanings = std::collections::HashMap::new();
        for (column, grounds) in file.columns.iter().enumerate() {
            progress.step("Painting the hexes", column, file.columns.len())?;
            for (row, ground) in grounds.iter().enumerate() {
                let hex = grid.hex(column as i32, row as i32);
                if !hex.is_in_range() {
                    let (first, last) = (Hex::RANGE.start(), Hex::RANGE.end());
                    return Err(Refusal::new(format!(
                        "it is too large: columns and rows run from {first} to {last}"
                    )));
                }
                sheet.insert(hex);
                let name = file.terrains.get(&ground.terrain).map_or("no name", |name| without_its_set(name));
                if matches!(name, "Blank" | "Border Only") {
                    continue;
                }
                let meaning = *meanings.entry(ground.terrain).or_insert_with(|| terrains.of_name(name));
                if meaning.is_none() {
                    unknown.insert(name);
                }
                let is_plain = meaning.is_none_or(|terrain| Some(terrain) == terrains.of_name("open"));
                let icy = (ground.is_icy && is_plain).then(|| terrains.of_name("snow")).flatten();
                self.drawing.paint(hex, icy.or(meaning));
                if ground.is_hidden {
                    self.drawing.note(hex, "Its ground is for the GM only");
                    hidden += 1;
                }
            }
        }
        if !unknown.is_empty() {
            self.warnings.push(format!(
                "Terrains that mean none here, and are open ground: {}",
                listed_briefly(unknown)
            ));
        }
        if hidden > 0 {
            self.warnings.push(format!(
                "Hexes for the GM only stay under the fog until the party sees them: {hidden}"
            ));
        }
        Ok(sheet)
    }

    /// A label names its hex, unless another has; all else is the hex's note, which is the GM's.
    fn mark(&mut self, hex: Hex, mark: &Mark) -> Result<()> {
        if let Some(html) = &mark.note {
            let texts = markdown(html).map_err(|refusal| refusal.in_context(format!("the note at {hex}")))?;
            self.drawing.note(hex, &paragraphs([&mark.label, &texts.open, &texts.secret]));
            return check_note("note", self.drawing.note_of(hex));
        }
        let kind = without_its_set(&mark.kind);
        self.drawing
            .note(hex, kind.strip_prefix("Building ").or(kind.strip_prefix("Settlement ")).unwrap_or(kind));
        if !mark.is_hidden && !mark.is_label_hidden {
            self.drawing.label(hex, &mark.label);
        } else if check_name("name", &mark.label).is_ok() {
            self.drawing.paint(hex, None);
            self.hidden_places.push((hex, mark.label.clone()));
        } else {
            self.drawing.note(hex, &mark.label);
        }
        check_note("note", self.drawing.note_of(hex))
    }

    /// A line cannot be hidden, so one for the GM only is noted in each of its hexes instead.
    fn draw(&mut self, hexes: &[Hex], line: Line, is_hidden: bool) {
        for &hex in hexes {
            self.drawing.paint(hex, None);
            if is_hidden {
                self.drawing.note(hex, &format!("A hidden {}", folded(line.label())));
            }
        }
        if !is_hidden {
            self.drawing.draw(hexes, line);
        }
    }
}

/// `Classic/Flat Beach` is of the set Classic.
fn without_its_set(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or_default().trim()
}
