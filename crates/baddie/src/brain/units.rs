//! Converts between a game's own coordinates and the library's tiles.

use crate::base::error::check_range;
use crate::base::fixed::{cell_of, from_tiles};
use crate::machinery::Mover;
use crate::{Cell, Error, Intent, Observation, Vec2};

/// How a game measures its world: the size of a tile, where the level lies and which way y grows.
/// "Pixels" here are whatever the game counts in, metres too.
///
/// ```
/// use baddie::{Cell, Units};
///
/// // Tiles of 16 pixels, y upward, and a level 10 rows high with its bottom left corner at 0,0.
/// let units = Units::y_up(16.0, 10)?;
/// let rising = units.observe([24.0, 7.0], [12.0, 14.0], [0.0, 80.0]);
/// assert_eq!((rising.position().y, rising.velocity().y), (9.5625, -5.0));
/// assert_eq!(units.cell_at([24.0, 7.0]), Cell::new(1, 9));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    /// The pixels in one tile rightward and one downward. The second is negative if y grows upward.
    scale: [f64; 2],
    /// The row line on which the origin lies.
    origin_row: f64,
    origin: Vec2,
}

/// The library's own: tiles, with y downward from the top left corner.
impl Default for Units {
    fn default() -> Self {
        Self { scale: [1.0; 2], origin_row: 0.0, origin: Vec2::default() }
    }
}

impl Units {
    /// Tiles of this many pixels, with y growing downward from the level's top left corner.
    ///
    /// # Errors
    /// If `tile_size` is not from 0.001 to 100,000.
    pub fn y_down(tile_size: f32) -> Result<Self, Error> {
        check_range("tile_size", tile_size, (0.001, 100_000.0), "of the game's units")?;
        Ok(Self { scale: [tile_size.into(); 2], ..Self::default() })
    }

    /// Tiles of this many pixels, with y growing upward from the bottom left corner of a level
    /// that is `rows` high. With `rows` as 0, it grows from the top left corner.
    ///
    /// # Errors
    /// If `tile_size` is not from 0.001 to 100,000.
    pub fn y_up(tile_size: f32, rows: i32) -> Result<Self, Error> {
        let [size, _] = Self::y_down(tile_size)?.scale;
        Ok(Self { scale: [size, -size], origin_row: rows.into(), ..Self::default() })
    }

    /// The same with that corner of the level at this point of the game's world, and not at 0,0.
    #[must_use]
    pub fn with_origin(self, origin: impl Into<Vec2>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// The same with tiles of this height, for ones that are not square.
    ///
    /// # Errors
    /// If `height` is not from 0.001 to 100,000.
    pub fn with_tile_height(self, height: f32) -> Result<Self, Error> {
        let [height, _] = Self::y_down(height)?.scale;
        Ok(Self { scale: [self.scale[0], height.copysign(self.scale[1])], ..self })
    }

    pub(crate) fn is_y_up(&self) -> bool {
        self.scale[1] < 0.0
    }

    /// The same with another size of tile, and with y growing downward or else upward in a level of so many rows.
    pub(crate) fn resized(self, [width, height]: [f32; 2], rows: Option<i32>) -> Self {
        let origin_row = rows.map_or(0.0, |rows| if self.is_y_up() { self.origin_row } else { rows.into() });
        let height = if rows.is_some() { -height } else { height };
        Self { scale: [width.into(), height.into()], origin_row, ..self }
    }

    /// The pixels across a tile. Divide a length, speed or acceleration by it to fill in a body.
    pub fn tile_size(&self) -> f32 {
        self.scale[0] as f32
    }

    /// A body from its centre, size and velocity in pixels. Add its footing to the result.
    pub fn observe(
        &self,
        centre: impl Into<Vec2>,
        size: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Observation {
        let size = self.vector_to_tiles(size);
        Observation::new(self.point_to_tiles(centre), [size.x.abs(), size.y.abs()])
            .with_velocity(self.vector_to_tiles(velocity))
    }

    /// An intent whose `y` grows the way that the game's does.
    pub fn intent(&self, mut intent: Intent) -> Intent {
        if self.is_y_up() {
            intent.y = 0.0 - intent.y;
        }
        intent
    }

    /// A point of the game's world, in tiles.
    pub fn point_to_tiles(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        let x = (f64::from(point.x) - f64::from(self.origin.x)) / self.scale[0];
        let y = (f64::from(point.y) - f64::from(self.origin.y)) / self.scale[1] + self.origin_row;
        Vec2::new(x as f32, y as f32)
    }

    /// A point in tiles, such as a cell's centre or part of a debug shape, in the game's world.
    pub fn point_to_pixels(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        let x = f64::from(point.x) * self.scale[0] + f64::from(self.origin.x);
        let y = (f64::from(point.y) - self.origin_row) * self.scale[1] + f64::from(self.origin.y);
        Vec2::new(x as f32, y as f32)
    }

    /// A velocity or an offset in the game's world, in tiles.
    pub fn vector_to_tiles(&self, vector: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = vector.into();
        Vec2::new((f64::from(x) / self.scale[0]) as f32, (f64::from(y) / self.scale[1]) as f32)
    }

    /// A velocity or an offset in tiles, in the game's world.
    pub fn vector_to_pixels(&self, vector: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = vector.into();
        Vec2::new((f64::from(x) * self.scale[0]) as f32, (f64::from(y) * self.scale[1]) as f32)
    }

    /// A one-way platform of this size, whose centre goes through these places at this speed, and back.
    pub fn mover<P: Into<Vec2>>(
        &self,
        path: impl IntoIterator<Item = P>,
        size: impl Into<Vec2>,
        speed: f32,
    ) -> Mover {
        let size: Vec2 = size.into();
        let size = Vec2::new(size.x / self.tile_size(), size.y / self.vector_to_pixels([0.0, 1.0]).y.abs());
        let centres = Vec::from_iter(path.into_iter().map(Into::into));
        let corner = |&centre: &Vec2| {
            let Vec2 { x, y } = self.point_to_tiles(centre);
            Vec2::new(x - size.x / 2.0, y - size.y / 2.0)
        };
        let corners = Vec::from_iter(centres.iter().map(corner));
        let mut mover =
            Mover::new(corners.first().copied().unwrap_or_default(), size, corners.iter().skip(1).copied());
        // Where tiles are not square, a lap still takes as long.
        let length = |places: &[Vec2]| -> f64 {
            let legs = places.windows(2).map(|leg| [leg[1].x - leg[0].x, leg[1].y - leg[0].y].map(f64::from));
            legs.map(|[x, y]| (x * x + y * y).sqrt()).sum()
        };
        let tiles_a_unit = Some(length(&corners) / length(&centres)).filter(|share| share.is_finite());
        mover.speed =
            tiles_a_unit.map_or(speed / self.tile_size(), |share| (f64::from(speed) * share) as f32);
        mover
    }

    /// The cell that holds a point of the game's world. It may be outside the level.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Cell {
        let Vec2 { x, y } = self.point_to_tiles(point);
        Cell::new(cell_of(from_tiles(x)), cell_of(from_tiles(y)))
    }
}
