//! What a ray hits first.

use super::line::{Along, Line};
use super::terrain::Terrain;
use super::{exact_point, exact_range};
use crate::base::fixed::{Fixed, TILE, to_tiles};
use crate::base::rect::Rect;
use crate::{Cell, Flag, Level, Observation, Vec2};

/// A line from a point, to find what lies that way. Tiles stop it by the rules of
/// [`line_of_sight`](super::line_of_sight).
///
/// ```
/// use baddie::senses::{Ray, Struck};
/// use baddie::{Cell, Flag, Level};
///
/// let level: Level = "..T.#".parse()?;
/// let shot = Ray::new([0.5, 0.5], [1.0, 0.0], 10.0).stopped_by(Flag::BlocksShots);
/// let hit = shot.cast(&level, &[]).unwrap();
/// assert_eq!((hit.what, hit.distance), (Struck::Tile(Cell::new(2, 0)), 1.5));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// `None` if it has no direction or no range.
    line: Option<Line>,
    flag: Flag,
}

/// Where a [`Ray`] ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What stopped it.
    pub what: Struck,
    /// The point of impact. If the ray crossed a joined edge, it is past that edge.
    pub at: Vec2,
    /// From the ray's start, in tiles.
    pub distance: f32,
}

/// What a [`Ray`] can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Struck {
    /// The tile in this cell of the level.
    Tile(Cell),
    /// The actor at this index.
    Actor(usize),
}

impl Ray {
    /// A ray that goes `range` tiles, and 12,000 at most. The length of `direction` does not matter.
    /// With no direction or no range, it hits nothing.
    pub fn new(from: impl Into<Vec2>, direction: impl Into<Vec2>, range: f32) -> Self {
        let line = Line::segment(exact_point(from.into()), exact_direction(direction.into()));
        Self { line: line.and_then(|line| line.with_length(exact_range(range))), flag: Flag::BlocksSight }
    }

    /// The same, stopped by tiles with this flag and not by those that block sight.
    #[must_use]
    pub fn stopped_by(self, flag: Flag) -> Self {
        Self { flag, ..self }
    }

    /// The first tile or actor on its way. An actor whose box holds the start is skipped. On a tie,
    /// a tile comes first, and then the lowest index.
    pub fn cast(&self, level: &Level, actors: &[Observation]) -> Option<Hit> {
        let mut line = self.line?;
        let stop = Terrain::new(level, self.flag).first_stop(&line);
        let mut first = stop.map(|(along, cell)| (along, Struck::Tile(cell)));
        for (index, actor) in actors.iter().enumerate() {
            line = first.map_or(line, |(along, _)| line.ending_at(along));
            first = enters(level, &line, actor).map(|along| (along, Struck::Actor(index))).or(first);
        }
        first.map(|(along, what)| {
            let [x, y] = line.point(along);
            Hit {
                what,
                at: Vec2::from_fixed(x, y),
                distance: to_tiles(along.of(line.step_length()) as Fixed),
            }
        })
    }
}

/// Scales by a power of two, which keeps the slope exact, until the longer side has 30 bits.
fn exact_direction(direction: Vec2) -> [Fixed; 2] {
    const EXPONENT: u64 = 0x7FF << 52;
    let sides = [direction.x, direction.y]
        .map(|side| if side.is_nan() { 0.0 } else { f64::from(side.clamp(f32::MIN, f32::MAX)) });
    let longer = sides[0].abs().max(sides[1].abs()).max(f64::MIN_POSITIVE);
    let power_of_two = f64::from_bits(longer.to_bits() & EXPONENT);
    sides.map(|side| (side / power_of_two * f64::from(1 << 29)).round() as Fixed)
}

/// Where the line first enters an actor, or one of its copies beyond joined edges.
fn enters(level: &Level, line: &Line, actor: &Observation) -> Option<Along> {
    let start = line.from.map(|at| at as Fixed);
    let offset = level.offset(start, actor.centre());
    let mut halves = [actor.half_width, actor.half_height];
    if offset[0].abs() < halves[0] && offset[1].abs() < halves[1] {
        return None;
    }
    let periods = [0, 1].map(|axis| if level.wrap().joins(axis) { level.sides()[axis] * TILE } else { 0 });
    for axis in (0..2).filter(|&axis| periods[axis] > 0) {
        // Any more would only overlap the next copy.
        halves[axis] = halves[axis].min(periods[axis]);
    }
    let rect = Rect::around([start[0] + offset[0], start[1] + offset[1]], halves);
    // The shifts along an axis that make the box meet a span.
    let shifts = |axis: usize, (low, high): (i64, i64)| {
        let (near, far) = rect.span(axis);
        let period = i64::from(periods[axis]);
        let least = low - i64::from(far);
        let most = high - i64::from(near);
        let (first, last) = match period {
            0 => (i64::from(least > 0 || most < 0), 0),
            _ => (-(-least).div_euclid(period), most.div_euclid(period)),
        };
        (first..=last).map(move |copy| (copy * period) as Fixed)
    };
    let axis = line.main_axis();
    let span_across = line.span_across();
    let copies = shifts(axis, line.span(axis)).flat_map(|along| {
        let (near, far) = rect.span(axis);
        let across = span_across(((near + along).into(), (far + along).into()));
        shifts(1 - axis, across).map(move |across| if axis == 0 { [along, across] } else { [across, along] })
    });
    copies.filter_map(|shift| line.enters(rect.shifted(shift))).min()
}
