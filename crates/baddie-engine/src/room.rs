//! Finds a cell for a body that a game has put anywhere at all.

use baddie::{AnyBody, Cell, Vec2, flight, platformer, topdown};

use crate::error::finite;
use crate::{Error, Game, Result, RouteOptions};

/// How many cells from its own a body is looked for room.
const FURTHEST: i32 = 3;

impl Game {
    /// The nearest cell in which a body fits, if its centre is at a point. That may be in the air, a little way into the
    /// terrain, or outside the level. Give it to [`Game::add_enemy`] or [`Game::find_route`].
    pub fn cell_near(&self, centre: impl Into<Vec2>, options: &RouteOptions) -> Result<Cell> {
        let centre = self.units.point_to_tiles(finite("the position", centre)?);
        let level = self.sim.level();
        let rate = self.sim.tick_rate();
        let nearest = |point: Vec2, fits: &dyn Fn(Cell) -> bool| {
            let x = point.x.clamp(0.5, level.width() as f32 - 0.5);
            let y = point.y.clamp(0.5, level.height() as f32 - 0.5);
            let around = |middle: f32| middle as i32 - FURTHEST..=middle as i32 + FURTHEST;
            let cells = around(y).flat_map(|row| around(x).map(move |column| Cell::new(column, row)));
            let distance = |cell: &Cell| (cell.centre().x - x).powi(2) + (cell.centre().y - y).powi(2);
            let free = cells.filter(|&cell| level.contains(cell) && fits(cell));
            free.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let found = match options.body(self)? {
            AnyBody::Platformer(body) => {
                let motor = platformer::Motor::new(&body, rate)?;
                // A cell is the one that its feet are in.
                let feet = Vec2::new(centre.x, centre.y + body.height / 2.0 - 0.25);
                nearest(feet, &|cell| motor.place(level, cell).is_ok())
            }
            AnyBody::Topdown(body) => {
                let motor = topdown::Motor::new(&body, rate)?;
                nearest(centre, &|cell| motor.place(level, cell).is_ok())
            }
            AnyBody::Flight(body) => {
                let motor = flight::Motor::new(&body, rate)?;
                nearest(centre, &|cell| motor.place(level, cell).is_ok())
            }
            _ => None,
        };
        found.ok_or_else(|| Error::invalid("the body is inside the terrain; move it out, or make it smaller"))
    }
}
