//! Springs and conveyors, which belong to the floor that they are drawn on or in.

use baddie::machinery::{Conveyor, Spring};
use baddie::platformer::Body;
use baddie::{Cell, Level, Tile};

use super::movers::cells;
use super::pieces::Piece;
use super::ranges::VELOCITIES;
use super::units;
use crate::map::Map;

/// A spring whose strength is unknown throws a body this many times as high as the default one jumps.
const BOOST: f64 = 2.0;
const BELT_SPEED: f64 = 2.0;

pub(super) fn is_floor(level: &Level, cell: Cell) -> bool {
    level.tile(cell).fills_cell() || level.tile(cell) == Tile::OneWay
}

/// Whether a body can stand in a cell.
pub(super) fn is_over_floor(level: &Level, cell: Cell) -> bool {
    let under = Cell::new(cell.column, cell.row + 1);
    let is_open = !is_floor(level, cell) || level.tile(cell) == Tile::OneWay;
    level.contains(cell) && is_open && (is_floor(level, under) || matches!(level.tile(cell), Tile::Floor(_)))
}

pub(super) fn add_springs(
    piece: &Piece,
    map: &Map,
    level: &mut Level,
    notes: &mut Vec<String>,
) -> Result<(), String> {
    let rule = piece.rule;
    let fields = piece.fields();
    if !piece.is_from_legend()
        && fields
            .heading(&piece.labels)
            .is_some_and(|(way, _)| way[0] != 0.0 || way[1] > 0.0 && piece.is_called(&["down"]))
    {
        return Err("it does not throw upward".into());
    }
    let given = || {
        let field = fields.amount("jumpheight bounceheight launchheight height")?;
        let is_pixels = units::are_pixels(&[(field.value(), 1)], &field, rule, map);
        let height = field.value().abs() / if is_pixels { map.cell_pixels[1] } else { 1.0 };
        // A `height` no greater than its own is its picture's.
        (height > piece.corners[1][1] - piece.corners[0][1]).then(|| {
            (
                height,
                format!("height from {}, taken to be in {}", field.title(), units::length_unit(is_pixels)),
            )
        })
    };
    let height = rule.number("height").unwrap_or_else(|| {
        let usual = BOOST * f64::from(Body::default().jump_height);
        let (height, note) = given().unwrap_or((usual, format!("no height is given, so {usual} tiles")));
        notes.push(note);
        height
    });
    let [first, last] = cells(piece.corners, map);
    let before = level.springs().len();
    for column in first.column..=last.column {
        let mut rows =
            (first.row..=last.row).chain([first.row - 1, last.row + 1]).map(|row| Cell::new(column, row));
        let mut at = rows.find(|&cell| is_over_floor(level, cell));
        if at.is_none() && piece.is_from_legend() && !is_floor(level, Cell::new(column, first.row)) {
            at = level.set([column, first.row], Tile::OneWay).ok().map(|()| Cell::new(column, first.row - 1));
        }
        if let Some(at) = at {
            level.add_spring(Spring::new(at, height as f32)).map_err(|error| error.to_string())?;
        }
    }
    if level.springs().len() > before {
        Ok(())
    } else {
        Err("it is on no floor; a legend's `[[spring]]` gives it one".into())
    }
}

pub(super) fn add_conveyor(
    piece: &Piece,
    map: &Map,
    level: &mut Level,
    notes: &mut Vec<String>,
) -> Result<(), String> {
    let speed = piece.rule.number("speed").or_else(|| belt_speed(piece, map, notes));
    let speed = speed.ok_or("nothing says which way it runs; a legend's `[[conveyor]]` can")?;
    let [first, last] = cells(piece.corners, map);
    let is_surface = |row: &i32| {
        (first.column..=last.column).all(|column| {
            is_over_floor(level, Cell::new(column, row - 1)) && is_floor(level, Cell::new(column, *row))
        })
    };
    // An object over a floor is a zone that pushes what stands there. Any other is itself the floor.
    let lowest = last.row + i32::from(piece.object().is_some());
    let row = (first.row..=lowest).find(is_surface).unwrap_or(first.row);
    for cell in (first.column..=last.column).map(|column| Cell::new(column, row)) {
        if !is_floor(level, cell) {
            level.set(cell, Tile::Solid).map_err(|error| error.to_string())?;
        }
    }
    let conveyor = Conveyor::new([first.column, row], [last.column, row], speed as f32);
    level.add_conveyor(conveyor).map(drop).map_err(|error| error.to_string())
}

fn belt_speed(piece: &Piece, map: &Map, notes: &mut Vec<String>) -> Option<f64> {
    let fields = piece.fields();
    let bare =
        || fields.0.iter().find(|field| field.has("conveyor belt") && field.number().is_some()).cloned();
    let field = fields.amount(VELOCITIES).or_else(|| fields.on_axis(VELOCITIES, 0)).or_else(bare);
    let said = fields
        .heading(&piece.labels)
        .filter(|(way, is_signed)| *is_signed && way[0] != 0.0)
        .map(|(way, _)| way[0]);
    let sign = field.as_ref().map(|field| field.value().signum());
    let way = said
        .or(fields.amount("direction dir").map(|it| it.value().signum() * sign.unwrap_or(1.0)))
        .or(sign)?;
    let given =
        field.and_then(|field| units::speed(field.value(), &field, piece.rule, [map.cell_pixels[0], 1.0]));
    let (speed, note) =
        given.unwrap_or((BELT_SPEED, format!("no speed is given, so {BELT_SPEED} tiles a second")));
    notes.push(note);
    Some(way * speed)
}
