//! A floating-point box against tiles, one axis at a time.

use baddie::platformer::Motion;
use baddie::{Cell, Flag, Footing, Level, Tile, Vec2};

/// An overlap this small is rounding.
const SKIN: f32 = 1.0 / 2048.0;
/// The highest lip that it walks over, besides those of floors that are off the grid.
const LIP: f32 = 0.0625;
/// How far a floor can be from the grid line.
const OFF_GRID: f32 = 0.25;

/// A box, and how its game reads the terrain.
#[derive(Clone, Copy, Debug)]
pub struct Hull {
    pub size: Vec2,
    pub floors: Floors,
}

/// Where the tops of blocks and platforms are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Floors {
    /// All are this far below the grid line.
    Sunk(f32),
    /// A seed picks those that are off it.
    Uneven(u64),
}

/// The highest thing that a box overlaps.
struct Obstacle {
    top: f32,
    is_slope: bool,
}

/// `f32::floor` is a library call on some targets.
fn cell_of(at: f32) -> i32 {
    let whole = at as i32;
    whole - i32::from(whole as f32 > at)
}

fn cells(from: f32, to: f32) -> std::ops::Range<i32> {
    cell_of(from)..cell_of(to).saturating_add(1)
}

fn is_solid(tile: Tile) -> bool {
    matches!(tile, Tile::Solid | Tile::Tree | Tile::Water | Tile::Block | Tile::Floor(_))
}

impl Hull {
    pub const fn new(width: f32, height: f32) -> Self {
        Self { size: Vec2::new(width, height), floors: Floors::Sunk(0.0) }
    }

    /// Moves a body and sets its footing. What it runs into takes its speed on that axis.
    /// Returns whether its head hit a ceiling.
    pub fn slide(&self, level: &Level, body: &mut Motion, by: Vec2, one_ways: bool) -> bool {
        let walking = body.footing == Footing::Ground && by.y >= 0.0;
        let mut x = body.position.x;
        let mut feet = body.position.y + self.size.y / 2.0;
        let pieces = (by.x.abs() * 2.0).min(16.0) as u32 + 1;
        let piece = by.x / pieces as f32;
        if by.x != 0.0 && !(0..pieces).all(|_| self.go_across(level, &mut x, &mut feet, piece, walking)) {
            body.velocity.x = 0.0;
        }
        let stop = if by.y < 0.0 {
            self.ceiling(level, x, feet, -by.y)
        } else {
            let snap = if walking { by.x.abs() + self.lip() } else { 0.0 };
            self.ground(level, x, feet, by.y.max(snap), one_ways)
        };
        if stop.is_some() {
            body.velocity.y = 0.0;
        }
        body.position = Vec2::new(x, stop.unwrap_or(feet + by.y) - self.size.y / 2.0);
        body.footing = if stop.is_some() && by.y >= 0.0 { Footing::Ground } else { Footing::Air };
        stop.is_some() && by.y < 0.0
    }

    /// The side, -1 or 1, on which it touches a wall. The ends of the level are not walls.
    pub fn wall(&self, level: &Level, centre: Vec2) -> Option<f32> {
        [-1.0, 1.0].into_iter().find(|side| {
            let column = cell_of(centre.x + side * (self.size.x / 2.0 + 0.02));
            let tile = level.tile([column, cell_of(centre.y)]);
            is_solid(tile) && !matches!(tile, Tile::Floor(_))
        })
    }

    /// Where its centre is when it stands in the middle of a cell, on that cell's own ground.
    pub fn stand(&self, level: &Level, cell: Cell) -> Option<Vec2> {
        let x = cell.centre().x;
        let row = cell.row as f32;
        let feet = match level.tile(cell) {
            Tile::Floor(_) => self.ground(level, x, row, 1.0, false)?,
            tile if is_solid(tile) || !level.contains(cell) => return None,
            _ if matches!(level.tile([cell.column, cell.row + 1]), Tile::Floor(_)) => return None,
            _ => self.ground(level, x, row + 1.0 - self.off_grid(), 2.0 * self.off_grid(), true)?,
        };
        self.obstacle(level, x, feet).is_none().then_some(Vec2::new(x, feet - self.size.y / 2.0))
    }

    /// Whether it touches a hazard or has fallen out of the level.
    pub fn is_killed(&self, level: &Level, centre: Vec2) -> bool {
        let head = centre.y - self.size.y / 2.0;
        let is_deadly = |row| self.columns(centre.x).any(|column| level.tile([column, row]) == Tile::Hazard);
        head >= level.height() as f32 || cells(head + SKIN, head + self.size.y - SKIN).any(is_deadly)
    }

    fn off_grid(&self) -> f32 {
        if self.floors == Floors::Sunk(0.0) { 0.0 } else { OFF_GRID }
    }

    fn lip(&self) -> f32 {
        LIP + self.off_grid()
    }

    fn columns(&self, x: f32) -> std::ops::Range<i32> {
        cells(x - self.size.x / 2.0 + SKIN, x + self.size.x / 2.0 - SKIN)
    }

    /// The top of a block or platform. A third of the rows are off the grid. The hash is of the row,
    /// so that a platform of any length moves as a whole and a step reads only the tiles near it.
    fn flat_top(&self, level: &Level, column: i32, row: i32) -> f32 {
        let seed = match self.floors {
            Floors::Sunk(by) if by == 0.0 || is_solid(level.tile([column, row - 1])) => return row as f32,
            Floors::Sunk(by) => return row as f32 + by,
            Floors::Uneven(seed) => seed,
        };
        let hash = (seed ^ row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
        let is_off = hash.is_multiple_of(3) && !is_solid(level.tile([column, row - 1]));
        row as f32 + if is_off { ((hash / 3 % 33) as f32 / 16.0 - 1.0) * OFF_GRID } else { 0.0 }
    }

    /// The highest point of a cell under a box at `x`.
    #[inline(always)]
    fn top(&self, level: &Level, [column, row]: [i32; 2], x: f32, one_ways: bool) -> Option<Obstacle> {
        let holds = match level.tile([column, row]) {
            Tile::Empty => false,
            Tile::Floor(floor) => {
                let rise = floor.right() - floor.left();
                let corner = x + (self.size.x / 2.0).copysign(rise) - column as f32;
                let top = row as f32 + 1.0 - floor.left() - rise * corner.clamp(0.0, 1.0);
                return Some(Obstacle { top, is_slope: rise != 0.0 });
            }
            Tile::OneWay => one_ways,
            Tile::Ladder => one_ways && level.has([column, row], Flag::OneWay),
            tile => is_solid(tile),
        };
        holds.then(|| Obstacle { top: self.flat_top(level, column, row), is_slope: false })
    }

    fn obstacle(&self, level: &Level, x: f32, feet: f32) -> Option<Obstacle> {
        let columns = self.columns(x);
        if columns.start < 0 || columns.end > level.width() {
            return Some(Obstacle { top: f32::MIN, is_slope: false });
        }
        let mut all = Obstacle { top: f32::MAX, is_slope: false };
        for row in cells(feet - self.size.y + SKIN, feet - SKIN + self.off_grid()) {
            for column in columns.clone() {
                if let Some(found) = self.top(level, [column, row], x, false)
                    && found.top < feet - SKIN
                {
                    all = Obstacle { top: all.top.min(found.top), is_slope: all.is_slope || found.is_slope };
                }
            }
        }
        (all.top < feet).then_some(all)
    }

    /// Moves by up to half a tile, and says whether it got all the way.
    fn go_across(&self, level: &Level, x: &mut f32, feet: &mut f32, by: f32, walking: bool) -> bool {
        let from = *x;
        let mut go_to = |to: f32| {
            if let Some(Obstacle { top, is_slope }) = self.obstacle(level, to, *feet) {
                let lift = if is_slope { by.abs() } else { 0.0 }
                    + if is_slope || walking { self.lip() } else { 0.0 };
                if *feet - top > lift || self.obstacle(level, to, top).is_some() {
                    return false;
                }
                *feet = top;
            }
            *x = to;
            true
        };
        if go_to(from + by) {
            return true;
        }
        let side = (self.size.x / 2.0).copysign(by);
        let contact = (cell_of(from + side + by) + i32::from(by < 0.0)) as f32 - side;
        if (contact - from) * by > 0.0 {
            go_to(contact);
        }
        false
    }

    /// Where the feet are if the head meets a ceiling within `rise`.
    fn ceiling(&self, level: &Level, x: f32, feet: f32, rise: f32) -> Option<f32> {
        let head = feet - self.size.y;
        let blocks = |&row: &i32| self.columns(x).any(|column| is_solid(level.tile([column, row])));
        let row = (cell_of(head - rise)..cell_of(head + SKIN)).rev().find(blocks)?;
        Some(row as f32 + 1.0 + self.size.y)
    }

    /// The first ground within `reach` below the feet.
    fn ground(&self, level: &Level, x: f32, feet: f32, reach: f32, one_ways: bool) -> Option<f32> {
        let range = feet - 2.0 * SKIN..=feet + reach + SKIN;
        let mut highest = f32::MAX;
        for row in cells(*range.start(), range.end() + self.off_grid()) {
            for column in self.columns(x) {
                if let Some(found) = self.top(level, [column, row], x, one_ways)
                    && range.contains(&found.top)
                {
                    highest = highest.min(found.top);
                }
            }
        }
        range.contains(&highest).then_some(highest)
    }
}
