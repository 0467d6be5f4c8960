//! Blocks that a player pushes.

use super::{BodyState, Motor, pressed};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;
use crate::topdown::collider::leading_edge;
use crate::{Cell, Crowd, Intent, Level, Presence, Tile};

impl Motor {
    /// The blocks that a body is about to push, each with the cell that it goes to.
    ///
    /// A block moves a whole cell at once, onto empty ground with no other body on it. Nothing moves
    /// unless that clears the way, and a body pushes no more blocks than it is cells wide.
    pub(crate) fn pushes(
        &self,
        level: &Level,
        (crowd, id): (&Crowd, u64),
        body: &BodyState,
        intent: Intent,
    ) -> Vec<(Cell, Cell)> {
        let (Some(way), None, [0, 0]) = (pressed(intent).next(), body.stride, body.thrown) else {
            return Vec::new();
        };
        let from = self.rect(body.centre);
        let collider = self.collider(level, Some(crowd), id);
        let reach: Fixed = match self.steps_a_tile {
            0 => 1,
            steps => self.lattice(steps).to_next(body.centre, way),
        };
        let room = collider.room_in_terrain(from, way, reach);
        if room == reach || collider.any_blocker(from, way.times(reach), |_| true) {
            return Vec::new();
        }
        let ahead = leading_edge(from, way).shifted(way.times(room + 1)).cells().cells();
        let in_the_way = ahead
            .map(|cell| level.wrapped(cell))
            .filter(|cell| cell.is_none_or(|cell| !self.has_room(level, Area::of(cell))));
        let pushed = in_the_way.map(|cell| {
            let cell = cell.filter(|&cell| level.tile(cell) == Tile::Block)?;
            let to = level.wrapped(cell.plus(way.times(1))).filter(|&to| level.tile(to) == Tile::Empty)?;
            let space = Rect::block(to, [1, 1]);
            let taken = crowd
                .any(level, space, |other| other.presence != Presence::Player || other.body.overlaps(space));
            (!taken).then_some((cell, to))
        });
        let most = (2 * self.half[1 - way.axis()] + TILE - 1) / TILE;
        pushed.collect::<Option<Vec<_>>>().filter(|pushed| pushed.len() <= most as usize).unwrap_or_default()
    }
}
