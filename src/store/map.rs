//! The map's hexes, scale and picture.

use rusqlite::{Connection, Result};

use super::ONLY_ROW;
use super::rows::{Stored, each_row};
use crate::campaign::map::{Map, MapLayout, Tile, Tiles};
use crate::picture::Picture;
use crate::rules::travel::Hex;

pub(super) fn put_tiles(db: &Connection, tiles: &Tiles) -> Result<()> {
    let mut delete = db.prepare_cached("DELETE FROM hex WHERE x = ? AND y = ?")?;
    let mut insert = db.prepare_cached("REPLACE INTO hex (x, y, terrain, place, note, roads, trails, rivers) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (hex, tile) in tiles {
        match tile {
            Some(Tile { terrain, place, note, roads, trails, rivers }) => {
                insert.execute((hex.column, hex.row, terrain, place, note, roads, trails, rivers))?
            }
            None => delete.execute((hex.column, hex.row))?,
        };
    }
    Ok(())
}

pub(super) fn put_picture(db: &Connection, picture: Option<&Picture>) -> Result<()> {
    db.execute("DELETE FROM map_picture", [])?;
    picture.into_iter().try_for_each(|picture| {
        db.execute("INSERT INTO map_picture (id, picture) VALUES (?, ?)", (ONLY_ROW, picture)).map(drop)
    })
}

pub(super) fn load(db: &Connection) -> Result<Map> {
    let (mut tiles, mut picture) = (Vec::new(), None);
    each_row(
        db,
        "hex",
        &["x", "y", "terrain", "place", "note", "roads", "trails", "rivers"],
        "x, y",
        &mut |row| {
            let hex = Hex { column: row.take()?, row: row.take()? };
            tiles.push((
                hex,
                Tile {
                    terrain: row.take()?,
                    place: row.take()?,
                    note: row.take()?,
                    roads: row.take()?,
                    trails: row.take()?,
                    rivers: row.take()?,
                },
            ));
            Ok(())
        },
    )?;
    each_row(db, "map_picture", &["picture"], "id", &mut |row| {
        row.take().map(|taken| picture = Some(taken))
    })?;
    Ok(Map {
        tiles: tiles.into_iter().collect(),
        layout: MapLayout::load_all(db)?.take(ONLY_ROW).unwrap_or_default(),
        picture,
    })
}
