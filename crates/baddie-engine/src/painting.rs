//! Puts one polygon, which is measured in tiles, into a level.

use baddie::{Cell, Level, Tile};

use crate::{Result, Stuff};

/// Ground within this share of a tile of a grid line is on it. Tilesets often draw their shapes a pixel small.
const SNAP: f32 = 0.1;

/// How far inside an edge a shape is measured, in tiles.
pub(crate) const INSET: f32 = 1.0 / 256.0;

pub(crate) fn bounds(points: impl Iterator<Item = [f32; 2]>) -> [[f32; 2]; 2] {
    points.fold([[f32::INFINITY; 2], [f32::NEG_INFINITY; 2]], |[least, most], [x, y]| {
        [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
    })
}

/// Returns the furthest that a side or a platform's top was moved.
pub(crate) fn paint(level: &mut Level, stuff: Stuff, polygon: &[[f32; 2]]) -> Result<f32> {
    let [[left, top], [right, bottom]] = bounds(polygon.iter().copied());
    let nearest = |start: f32, end: f32| match [start.round() as i32, end.round() as i32] {
        [first, last] if first < last => first..last,
        _ => start.midpoint(end).floor() as i32..start.midpoint(end).floor() as i32 + 1,
    };
    let columns = nearest(left, right);
    let mut moved = (columns.start as f32 - left).abs().max((columns.end as f32 - right).abs());
    for column in columns.start.max(0)..columns.end.min(level.width()) {
        let spans = [INSET, 0.5, 1.0 - INSET].map(|across| {
            span(polygon, (column as f32 + across).min(right - INSET).max(left + INSET))
                .unwrap_or([top, bottom])
        });
        let [high, low] =
            spans.iter().fold(spans[0], |[high, low], span| [high.min(span[0]), low.max(span[1])]);
        let rows = match stuff {
            Stuff::Solid => {
                let first = (high + INSET).floor() as i32;
                // Ground that is a hair above a line is on it.
                let first = if first as f32 + 1.0 - high < SNAP && low > first as f32 + 1.0 + INSET {
                    first + 1
                } else {
                    first
                };
                first..(low.round() as i32).max(first + 1)
            }
            Stuff::OneWay => {
                let row = spans[1][0].round();
                moved = spans.iter().fold(moved, |moved, span| moved.max((span[0] - row).abs()));
                row as i32..row as i32 + 1
            }
            _ => nearest(high, low),
        };
        for row in rows.start.max(0)..rows.end.min(level.height()) {
            let cell = Cell::new(column, row);
            let new = match stuff {
                Stuff::Solid => ground(spans.map(|[top, _]| row as f32 + 1.0 - top)),
                Stuff::OneWay => Tile::OneWay,
                Stuff::Ladder => Tile::Ladder,
                Stuff::Hazard => Tile::Hazard,
                Stuff::Cost(cost) => {
                    level.set_cost(cell, cost.max(level.cost(cell)))?;
                    continue;
                }
            };
            level.set(cell, merged(level.tile(cell), new))?;
        }
    }
    Ok(if matches!(stuff, Stuff::Solid | Stuff::OneWay) { moved } else { 0.0 })
}

/// The top and bottom of a polygon at one x.
fn span(polygon: &[[f32; 2]], x: f32) -> Option<[f32; 2]> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossings = edges.filter(|(a, b)| (a[0] <= x) != (b[0] <= x));
    let heights = crossings.map(|(a, b)| a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]));
    heights.map(|y| [y; 2]).reduce(|[top, bottom], [y, _]| [top.min(y), bottom.max(y)])
}

/// The tile with these heights at its left, middle and right. It is raised to cover a bulge.
fn ground(heights: [f32; 3]) -> Tile {
    let [left, middle, right] = heights.map(|height| height.clamp(0.0, 1.0));
    let bulge = Some(middle - left.midpoint(right)).filter(|&bulge| bulge > SNAP).unwrap_or(0.0);
    let [left, right] =
        [left, right].map(|side| Some(side + bulge).filter(|&side| side < 1.0 - SNAP).unwrap_or(1.0));
    // A slope's foot may be a little off the floor, but a thin plate is still ground.
    let [left, right] = [[left, right], [right, left]]
        .map(|[side, other]| if side < SNAP && other > 2.0 * SNAP { 0.0 } else { side });
    Tile::floor(left, right)
}

fn merged(old: Tile, new: Tile) -> Tile {
    let rank = |tile: &Tile| match tile {
        Tile::Hazard => 5,
        Tile::Solid => 4,
        Tile::Floor(_) => 3,
        Tile::Ladder => 2,
        Tile::OneWay => 1,
        _ => 0,
    };
    match (old, new) {
        (Tile::Floor(old), Tile::Floor(new)) => {
            Tile::floor(old.left().max(new.left()), old.right().max(new.right()))
        }
        _ => std::cmp::max_by_key(old, new, rank),
    }
}
