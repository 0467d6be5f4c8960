//! Checks that a log happened in a level, and if not, looks for the units in which it did.

use std::collections::BTreeMap;

use super::{PlayStep, Unfit};
use crate::base::fixed::{Fixed, from_tiles};
use crate::platformer::motor::OFF_GRID;
use crate::platformer::motor::collider::Collider;
use crate::{Level, Units, Vec2};

/// The tile sizes that are tried, in pixels. Each is also tried at 100 pixels to the unit.
const SIZES: [f32; 27] = [
    1.0, 2.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 14.0, 16.0, 18.0, 20.0, 24.0, 25.0, 30.0, 32.0, 36.0, 40.0,
    48.0, 50.0, 60.0, 64.0, 70.0, 80.0, 96.0, 128.0, 256.0,
];
/// A body that keeps its height for this many seconds is on the ground, unless it has just dashed.
const REST: f64 = 0.2;
const LONGEST_DASH: f64 = 0.6;
/// The shares of its places that must be clear of walls, and of its rests that must be on ground.
const CLEAR: f32 = 0.95;
const SUPPORTED: f32 = 0.85;
const MOST_PLACES: usize = 400;

/// Where the body has been and where it has stood, each place once however long it stayed.
struct Places {
    visits: Vec<Vec2>,
    rests: Vec<Vec2>,
    size: Vec2,
}

pub(super) fn check(level: &Level, steps: &[PlayStep], size: Vec2, units: Units) -> Result<(), Unfit> {
    let places = Places::new(steps, size);
    let [clear, supported] = places.agreement(level, units);
    if clear >= CLEAR && supported >= SUPPORTED {
        return Ok(());
    }
    let tile = units.vector_to_pixels([1.0, 1.0]);
    let is_up = units.is_y_up();
    let given = [tile.x, tile.y.abs()];
    let squares = SIZES.into_iter().chain(SIZES.map(|size| size / 100.0)).map(|size| [size; 2]);
    let oblongs = SIZES.into_iter().flat_map(|size| [[given[0], size], [size, given[1]]]);
    let score = |tile: [f32; 2], y_up: bool| {
        let units = units.resized(tile, y_up.then_some(level.height()));
        let [clear, supported] = places.agreement(level, units);
        // Far too large a tile would put the whole log in one cell, where it might fit by chance.
        let is_sane = (0.2..=4.0).contains(&(size.y / tile[1]));
        (is_sane && clear >= 0.99 && supported >= 0.97).then_some((tile, y_up))
    };
    let mut tiles = [given].into_iter().chain(squares).chain(oblongs);
    Err(match tiles.find_map(|tile| score(tile, is_up).or_else(|| score(tile, !is_up))) {
        Some((tile, y_up)) if tile == given && y_up != is_up => Unfit::YDirection { y_up },
        Some((tile, y_up)) if tile != given => Unfit::TileSize { size: tile.into(), y_up },
        _ => Unfit::OtherLevel { buried: 1.0 - clear, afloat: 1.0 - supported },
    })
}

impl Places {
    fn new(steps: &[PlayStep], size: Vec2) -> Self {
        let key = |at: Vec2| [(at.x / size.x) as i64, (at.y / size.y * 2.0) as i64];
        let mut visits = BTreeMap::new();
        let mut rests = BTreeMap::new();
        let mut since = 0;
        let mut dashed = f64::MIN;
        for (index, step) in steps.iter().enumerate() {
            let first = &steps[since];
            if (step.position.y - first.position.y).abs() > size.y / 100.0 || step.time < first.time {
                since = index;
            }
            dashed = if step.intent.dash { step.time } else { dashed };
            visits.entry(key(step.position)).or_insert(step.position);
            // A game may be paused, or a ladder held, anywhere.
            let first = &steps[since];
            let has_walked = (step.position.x - first.position.x).abs() > size.x / 4.0;
            if step.time - first.time >= REST
                && has_walked
                && (step.time - dashed).abs() > LONGEST_DASH
                && step.grounded != Some(false)
            {
                rests.entry(key(step.position)).or_insert(step.position);
            }
        }
        let some = |all: BTreeMap<[i64; 2], Vec2>| {
            let stride = all.len().div_ceil(MOST_PLACES).max(1);
            Vec::from_iter(all.into_values().step_by(stride))
        };
        Self { visits: some(visits), rests: some(rests), size }
    }

    /// The shares of visits that are clear of walls, and of rests that are on ground.
    fn agreement(&self, level: &Level, units: Units) -> [f32; 2] {
        let size = units.vector_to_tiles(self.size);
        let [width, height] = [size.x, size.y].map(|length| from_tiles(length.abs().min(16.0)));
        let collider =
            |half_width: Fixed, height: Fixed| Collider { level, half_width, height, max_rise: u8::MAX };
        let feet_of = |at: Vec2| {
            let at = units.point_to_tiles(at);
            (from_tiles(at.x), from_tiles(at.y) + height / 2)
        };
        // The middle of the box, as its edges may be in ground that is off the grid.
        let is_clear = |(x, feet)| collider(width / 4 + 1, height / 4 + 1).fits(x, feet - height / 2);
        let is_supported = |(x, feet): (Fixed, Fixed)| {
            let wide = collider(width / 2 + OFF_GRID / 2, height);
            wide.ground(x, feet - OFF_GRID, 2 * OFF_GRID, true).is_some() || wide.on_ladder(x, feet)
        };
        let share = |places: &[Vec2], test: &dyn Fn((Fixed, Fixed)) -> bool| {
            let failed = places.iter().filter(|&&at| !test(feet_of(at))).count();
            1.0 - failed as f32 / places.len().max(1) as f32
        };
        [share(&self.visits, &is_clear), share(&self.rests, &is_supported)]
    }
}
