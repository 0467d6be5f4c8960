//! Slopes that have no collision shape: those given by numbers, by a legend, or only by name.

use baddie::{Cell, Level, Tile};

use super::words::{self, fold};
use crate::map::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Labels, Point, TileRef};

/// Where a line meets the tile's left side, beside a `slope` that is its gradient.
const INTERCEPTS: [&str; 4] = ["offset", "intercept", "yintercept", "yoffset"];

fn number(labels: &Labels, keys: &[&str]) -> Option<f64> {
    let (_, value) = labels.properties.iter().find(|(key, _)| keys.contains(&fold(key).as_str()))?;
    value.trim().parse().ok()
}

/// A tile's heights in pixels, from properties such as `LeftTop` and `right_height`, or `slope` and `offset`.
pub(super) fn heights(labels: &Labels, tile_height: f64) -> Option<Point> {
    let height = |side: &str| {
        labels.properties.iter().find_map(|(key, value)| {
            let words = words::split(key);
            let about_height =
                |word: &String| matches!(word.as_str(), "top" | "height" | "slope" | "floor" | "y");
            let fits = words.len() > 1
                && words.iter().any(|word| word == side)
                && words.iter().all(|word| word == side || about_height(word));
            value.trim().parse::<f64>().ok().filter(|height| fits && (0.0..=tile_height).contains(height))
        })
    };
    let of_line = || {
        let gradient = number(labels, &["slope"])?;
        let start = number(labels, &INTERCEPTS)?;
        let left = if start > 1.0 { start / tile_height } else { start };
        Some([left, left + gradient]).filter(|ends| ends.iter().all(|end| (-0.01..=1.01).contains(end)))
    };
    let in_pixels = |heights: Point| heights.map(|height| height.clamp(0.0, 1.0) * tile_height);
    let heights = match height("left").zip(height("right")) {
        Some((left, right)) if left.max(right) > 1.0 => [left, right],
        Some((left, right)) => in_pixels([left, right]),
        None => in_pixels(of_line()?),
    };
    (heights != [0.0; 2]).then_some(heights)
}

/// Whether its `slope` is no switch, but picks one of the game's shapes. Other tiles have other numbers then.
pub(super) fn is_numbered(tile: &TileRef) -> bool {
    let shape =
        |labels: &Labels| number(labels, &["slope"]).filter(|_| number(labels, &INTERCEPTS).is_none());
    let has_others =
        || tile.tileset.tiles.values().filter_map(|other| shape(&other.labels)).any(|own| own > 1.0);
    let info = tile.info();
    info.shapes.is_empty()
        && shape(&info.labels).is_some_and(|own| own != 0.0)
        && heights(&info.labels, info.pixels[1]).is_none()
        && *tile.tileset.numbers_slopes.get_or_init(has_others)
}

/// A legend's slope after a tile's flips. One on the ceiling fills its cell.
pub(super) fn flipped(fill: Tile, flips: u32) -> Tile {
    let Tile::Floor(floor) = fill else { return fill };
    // The corner that it fills. Tiled swaps the axes first.
    let corner = [floor.right() > floor.left(), true];
    let [right, low] = if flips & FLIP_DIAGONAL == 0 { corner } else { [corner[1], corner[0]] };
    match (right != (flips & FLIP_X != 0), low != (flips & FLIP_Y != 0)) {
        (true, true) => Tile::SLOPE_UP,
        (false, true) => Tile::SLOPE_DOWN,
        (_, false) => Tile::Solid,
    }
}

/// The slope for a solid cell that is only called one: it rises toward the ground beside it, or along
/// the chain that it is in. None if it hangs from the ceiling.
pub(super) fn lean(level: &Level, cell: Cell, flips: u32) -> Option<Tile> {
    let solid = |right: i32, down: i32| level.tile([cell.column + right, cell.row + down]) == Tile::Solid;
    let hangs = solid(0, -1) && !solid(0, 1);
    let rests = solid(0, 1) && !solid(0, -1);
    let sides = match (solid(-1, 0), solid(1, 0)) {
        _ if hangs || flips & FLIP_Y != 0 && !rests => return None,
        (false, false) => (solid(-1, -1), solid(1, -1)),
        sides => sides,
    };
    match sides {
        (false, true) => Some(Tile::SLOPE_UP),
        (true, false) => Some(Tile::SLOPE_DOWN),
        _ => None,
    }
}
