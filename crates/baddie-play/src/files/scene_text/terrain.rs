//! Writes painted tiles into a scene's text. A level file stays linked, and they are laid over it.

use std::collections::BTreeMap;

use baddie::{Cell, Level, Tile};
use toml_edit::{InlineTable, Item, Table, TableLike, Value};

use super::lists;

pub fn patch(root: &mut Table, before: &Level, wanted: &Level) {
    let mut painted = BTreeMap::from_iter(wanted.tiles().filter(|&(cell, tile)| before.tile(cell) != tile));
    let mut overlaid = Vec::new();
    for key in ["floor", "edit"] {
        lists::retain(root, key, |entry| {
            let is_at_start = entry.get("tick").and_then(Item::as_integer).is_none_or(|tick| tick == 0);
            let cell = cell_of(entry).filter(|cell| is_at_start && painted.contains_key(cell));
            overlaid.extend(cell);
            cell.is_none()
        });
    }
    if !root.contains_key("legend") && !painted.is_empty() {
        redraw(root, before, &mut painted);
    }
    for (cell, tile) in painted {
        // `floor` is laid before anyone is placed and `edit` after, so a wall has to go by the first.
        let heights = match tile {
            Tile::Solid => Some([1.0; 2]),
            Tile::Floor(floor) => Some([floor.left(), floor.right()]),
            _ if tile == Tile::Empty || before.tile(cell) != Tile::Empty || overlaid.contains(&cell) => {
                Some([0.0; 2])
            }
            _ => None,
        };
        let at = ("at", Value::from_iter([cell.column, cell.row].map(i64::from)));
        if let Some(heights) = heights {
            let heights = ("heights", Value::from_iter(heights.map(f64::from)));
            lists::push(root, "floor", InlineTable::from_iter([at.clone(), heights]));
        }
        if !matches!(tile, Tile::Empty | Tile::Solid | Tile::Floor(_)) {
            let tile = ("tile", name_of(tile).into());
            lists::push(root, "edit", InlineTable::from_iter([("tick", 0.into()), at, tile]));
        }
    }
}

/// A legend can give a character another meaning, but not a name.
fn name_of(tile: Tile) -> String {
    match tile {
        Tile::OneWay => "one_way".into(),
        _ => format!("{tile:?}").to_lowercase(),
    }
}

fn cell_of(entry: &dyn TableLike) -> Option<Cell> {
    let number = |index: usize| i32::try_from(entry.get("at")?.as_array()?.get(index)?.as_integer()?).ok();
    Some(Cell::new(number(0)?, number(1)?))
}

/// Draws in `rows` whatever takes the place of a plain tile there, and leaves spawns' marks alone.
fn redraw(root: &mut Table, before: &Level, painted: &mut BTreeMap<Cell, Tile>) {
    let Some(drawn) = root.get("rows").and_then(Item::as_str) else { return };
    let mut rows = Vec::from_iter(drawn.split('\n').map(|row| Vec::from_iter(row.chars())));
    let is_whole = |row: &Vec<char>| row.len() == before.width() as usize;
    if rows.iter().take_while(|row| is_whole(row)).count() != before.height() as usize {
        return;
    }
    let left =
        BTreeMap::from_iter(painted.iter().map(|(&cell, &tile)| (cell, tile)).filter(|&(cell, tile)| {
            let mark = &mut rows[cell.row as usize][cell.column as usize];
            let is_plain = Tile::from_char(*mark).is_some() && Tile::from_char(tile.to_char()) == Some(tile);
            *mark = if is_plain { tile.to_char() } else { *mark };
            !is_plain
        }));
    let rows = Vec::from_iter(rows.into_iter().map(String::from_iter)).join("\n");
    if let Ok(rows) = format!("'''\n{rows}'''").parse() {
        lists::set(root, "rows", rows);
        *painted = left;
    }
}
