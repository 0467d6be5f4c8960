//! The usual collision code: a box against tiles, one axis at a time.

use baddie::{Flag, Level, Tile, Vec2};

use super::{Push, Solids};

/// An overlap this small is rounding.
const HAIR: f32 = 1e-3;
/// The highest lip that it walks over.
const LIP: f32 = 0.0625;

/// Plain floating-point collisions.
pub struct Boxes;

struct Mover<'a> {
    level: &'a Level,
    size: Vec2,
    x: f32,
    feet: f32,
}

impl Solids for Boxes {
    fn slide(&self, level: &Level, push: &Push) -> (Vec2, bool) {
        let Push { centre, size, by, walking, one_ways } = *push;
        let mut mover = Mover { level, size, x: centre.x, feet: centre.y + size.y / 2.0 };
        let pieces = (by.x.abs().max(by.y.abs()) * 4.0).clamp(1.0, 100.0).ceil();
        let dx = by.x / pieces;
        let dy = by.y / pieces;
        let mut stands = false;
        for _ in 0..pieces as u32 {
            mover.go_across(dx);
            if dy < 0.0 {
                mover.rise(-dy);
            } else {
                stands = mover.sink(dy, if walking { dx.abs() + LIP } else { 0.0 }, one_ways);
            }
        }
        (Vec2::new(mover.x, mover.feet - size.y / 2.0), stands)
    }
}

impl Mover<'_> {
    /// The top of each thing that a box at `x` would overlap between two heights.
    fn tops(&self, x: f32, (above, below): (f32, f32), one_ways: bool) -> impl Iterator<Item = f32> {
        let left = x - self.size.x / 2.0 + HAIR;
        let right = x + self.size.x / 2.0 - HAIR;
        let rows = above.floor() as i32..=below.floor() as i32;
        let cells = rows.flat_map(move |row| {
            (left.floor() as i32..=right.floor() as i32).map(move |column| [column, row])
        });
        let top = move |cell @ [column, row]: [i32; 2]| match self.level.tile(cell) {
            _ if !(0..self.level.width()).contains(&column) => Some(f32::MIN),
            _ if !self.level.contains(cell) => None,
            Tile::Floor(floor) => {
                let height = |x: f32| {
                    floor.left() + (floor.right() - floor.left()) * (x - column as f32).clamp(0.0, 1.0)
                };
                Some(row as f32 + 1.0 - height(left).max(height(right)))
            }
            Tile::Solid | Tile::Tree | Tile::Water | Tile::Block => Some(row as f32),
            _ => (one_ways && self.level.has(cell, Flag::OneWay)).then_some(row as f32),
        };
        cells.filter_map(top).filter(move |&top| top <= below)
    }

    fn obstacle(&self, x: f32, feet: f32) -> Option<f32> {
        self.tops(x, (feet - self.size.y + HAIR, feet - HAIR), false).reduce(f32::min)
    }

    fn go_across(&mut self, dx: f32) {
        let x = self.x + dx;
        match self.obstacle(x, self.feet) {
            None => self.x = x,
            Some(top)
                if self.feet - top <= dx.abs() + LIP
                    && self.is_ramp(x)
                    && self.obstacle(x, top).is_none() =>
            {
                (self.x, self.feet) = (x, top);
            }
            Some(_) => self.stop_at_wall(dx),
        }
    }

    /// Whether its feet are at a slope, as opposed to just below the corner of a ledge.
    fn is_ramp(&self, x: f32) -> bool {
        let corners = [self.x, x].into_iter().flat_map(|x| [x - self.size.x / 2.0, x + self.size.x / 2.0]);
        let row = (self.feet - HAIR).floor() as i32;
        corners.map(|x| self.level.tile([x.floor() as i32, row])).any(|tile| matches!(tile, Tile::Floor(_)))
    }

    fn stop_at_wall(&mut self, dx: f32) {
        let side = self.size.x / 2.0 * dx.signum();
        let wall = if dx > 0.0 { (self.x + side + dx).floor() } else { (self.x + side + dx).ceil() };
        if (wall - side - self.x).abs() <= dx.abs() + HAIR {
            self.x = wall - side;
        }
    }

    fn rise(&mut self, by: f32) {
        let head = self.feet - self.size.y;
        let blocked = self.tops(self.x, (head - by + HAIR, head + HAIR), false).next().is_some();
        self.feet = if blocked { (head - by).ceil() + self.size.y } else { self.feet - by };
    }

    fn sink(&mut self, by: f32, snap: f32, one_ways: bool) -> bool {
        let reach = (self.feet - 2.0 * HAIR, self.feet + by + snap + HAIR);
        let ground = self.tops(self.x, reach, one_ways).filter(|&top| top >= reach.0).reduce(f32::min);
        self.feet = ground.unwrap_or(self.feet + by);
        ground.is_some()
    }
}
