//! A ship's front scan and corridor search, against loops over tiles.

use std::ops::Range;

use baddie::flight::{ScanParams, scan};
use baddie::{Level, Observation, Rng, Tile, Wrap};

use crate::table::{Levels, Row};
use crate::{Failure, timing};

const SHIPS: usize = 2000;

/// The gap ahead, and the nearest corridor's rows and the move into it.
type Answer = (Option<f32>, Option<(Range<i32>, f32)>);

/// Each field's size, the share of it that is rock, and the rows from one corridor to the next.
pub(crate) const FIELDS: [([i32; 2], f32, i32); 2] = [([40, 24], 0.05, 12), ([512, 128], 0.01, 32)];

pub(crate) fn measure(_: &Levels) -> Result<Vec<Row>, Failure> {
    let times = FIELDS.map(|(size, share, spacing)| compare(&field(size, share, spacing)?));
    let times = times.into_iter().collect::<Result<Vec<_>, _>>()?;
    let what = "A front scan and corridor search by tile over ours, mean of the fields";
    let each = FIELDS.iter().zip(&times).map(|(([width, height], ..), &times)| {
        Row::ratio(format!("corridor.{width}x{height}"), "The same on one field", times)
    });
    Ok([Row::mean("corridor", what, &times).at_least(15.0)].into_iter().chain(each).collect())
}

/// Scattered rocks between joined sides, with a corridor every `spacing` rows.
pub(crate) fn field([width, height]: [i32; 2], share: f32, spacing: i32) -> Result<Level, Failure> {
    let mut level = Level::new(width, height)?;
    let mut rng = Rng::new(1);
    level.set_wrap(Wrap::X);
    for index in (0..width * height).filter(|index| index / width % spacing >= 2 && rng.unit() < share) {
        level.set([index % width, index / width], Tile::Solid)?;
    }
    Ok(level)
}

fn compare(level: &Level) -> Result<[f64; 2], Failure> {
    // A game reads these from a file, so neither side may treat them as constants.
    let tiles = Tiles::new(level);
    let params = std::hint::black_box(ScanParams::default());
    let mut rng = Rng::new(2);
    let mut place = |side: i32| 0.5 + rng.below(8 * (side as u32 - 1)) as f32 / 8.0;
    let mut ship = || Observation::new([place(level.width()), place(level.height())], [1.0; 2]);
    let ships: Vec<Observation> = (0..SHIPS).map(|_| ship()).collect();
    let theirs = |ship: &Observation| -> Answer {
        (tiles.front(ship, params.scan_length), tiles.corridor(ship, params.corridor_rows as i32))
    };
    let ours = |ship: &Observation| -> Answer {
        let nearest = scan::corridors(level, ship, &params).next();
        (scan::front(level, ship, params.scan_length), nearest.map(|band| (band.rows(), band.offset())))
    };
    if let Some(ship) = ships.iter().find(|ship| ours(ship) != theirs(ship)) {
        return Err(format!("{ship:?} finds {:?} or {:?}", ours(ship), theirs(ship)).into());
    }
    Ok([timing::each(&ships, theirs), timing::each(&ships, ours)])
}

/// A byte for each tile, read with early exits and no division. It serves only ships that face right,
/// between joined sides.
struct Tiles {
    solid: Vec<bool>,
    width: i32,
    height: i32,
}

impl Tiles {
    fn new(level: &Level) -> Self {
        let solid = level.tiles().map(|(_, tile)| tile == Tile::Solid).collect();
        Self { solid, width: level.width(), height: level.height() }
    }

    fn front(&self, ship: &Observation, length: f32) -> Option<f32> {
        let at = ship.position();
        let size = ship.size();
        let nose = at.x + size.x / 2.0;
        let top = at.y - size.y / 2.0;
        let bottom = at.y + size.y / 2.0;
        let rows = top as i32..ceiling(bottom);
        let column = (nose as i32..ceiling(nose + length)).find(|&column| {
            let column = if column >= self.width { column - self.width } else { column };
            rows.clone().any(|row| self.solid[(row * self.width + column) as usize])
        })?;
        Some((column as f32 - nose).max(0.0))
    }

    fn is_clear(&self, row: i32) -> bool {
        (0..self.height).contains(&row)
            && !self.solid[(row * self.width) as usize..][..self.width as usize].iter().any(|&solid| solid)
    }

    /// Searches outward from the ship, always on the nearer side. It reads no row twice, and none that is
    /// further than the answer.
    fn corridor(&self, ship: &Observation, fewest_rows: i32) -> Option<(Range<i32>, f32)> {
        let y = ship.position().y;
        let half = ship.size().y / 2.0;
        let home = (y - half) as i32;
        let fewest_rows = fewest_rows.max(ceiling(2.0 * half));
        let end_of_run = |mut row: i32, way: i32| {
            while self.is_clear(row) {
                row += way;
            }
            row
        };
        let mut best: Option<(Range<i32>, f32)> = None;
        let mut offer = |rows: Range<i32>| {
            if rows.end - rows.start >= fewest_rows {
                let offset = y.clamp(rows.start as f32 + half, rows.end as f32 - half) - y;
                if best.as_ref().is_none_or(|(_, known)| (offset.abs(), offset) < (known.abs(), *known)) {
                    best = Some((rows, offset));
                }
            }
            best.as_ref().map_or(f32::MAX, |(_, offset)| offset.abs())
        };
        // These two rows are blocked, and those between them have been read.
        let mut below = end_of_run(home, 1);
        let mut above = if below == home { home } else { end_of_run(home - 1, -1) };
        let mut least = offer(above + 1..below);
        loop {
            let up = if above > 0 { y + half - above as f32 } else { f32::INFINITY };
            let down = if below + 1 < self.height { (below + 1) as f32 - (y - half) } else { f32::INFINITY };
            if up.min(down) > least {
                return best;
            } else if up <= down {
                let end = above;
                above = end_of_run(end - 1, -1);
                least = offer(above + 1..end);
            } else {
                let start = below + 1;
                below = end_of_run(start, 1);
                least = offer(start..below);
            }
        }
    }
}

/// Of a number that is not negative. `f32::ceil` is a function call on plain x86-64.
fn ceiling(number: f32) -> i32 {
    number as i32 + i32::from((number as i32 as f32) < number)
}
