//! Cuts the sweep's fronts by floors, ceilings and hazards.

use super::clearance::Room;
use super::{Front, Sweep, Touch};
use crate::Footing;
use crate::fixed::{Fixed, TILE};
use crate::level::{Area, Planes, Tile};
use crate::platformer::collider::Collider;
use crate::platformer::graph::script::{Buttons, Phase};
use crate::platformer::graph::spans::Span;
use crate::platformer::physics::Physics;

/// Fronts that have passed fewer obstacles than this are too few to be worth merging.
const FEW_OBSTACLES: u8 = 2;
/// A flight that has passed this many lands at the next chance.
const MOST_OBSTACLES: u8 = 7;

impl Sweep {
    /// Cuts a front by the tiles that its head or feet meet in these rows.
    #[inline(never)]
    pub(super) fn split(
        &mut self,
        collider: &Collider<'_>,
        physics: &Physics,
        front: &Front,
        mut phase: Phase,
        rows: (i32, i32),
    ) {
        let (from, to) = (front.feet, front.feet + front.vy);
        self.open.reset(front.span);
        let mut room = Room::Wanted;
        for index in 0..=rows.1 - rows.0 {
            let row = if to < from { rows.1 - index } else { rows.0 + index };
            let top = row * TILE;
            if to < from {
                self.cut(collider, row, |tile, whole| tile.stops_bodies().then_some(whole));
                for index in 0..self.met.len() {
                    let under = (self.met[index], top + TILE + collider.height);
                    let bumped = self.roomy_piece(front, phase, under, Room::Wanted);
                    self.fronts.extend(bumped.map(|bumped| Front { vy: 0, bumped: true, ..bumped }));
                }
                self.open.remove_all(&self.met);
            } else {
                if top >= from {
                    self.cut(collider, row, |tile, whole| tile.fills_cell().then_some(whole));
                    self.land(front, phase, (top, top), Room::Needed);
                    self.open.remove_all(&self.met);
                    self.leave_the_rest_to_landings(physics, front);
                    self.meet_platforms(collider, physics, front, &mut phase, row);
                }
                if collider.level.uses(Planes::SHAPED) {
                    self.cut(collider, row, |tile, whole| whole.over_floor(tile, top + TILE - to));
                    self.land(front, phase, (top, to.min(top + TILE)), Room::Needless);
                    if self.met.len() > 0 && room == Room::Wanted {
                        room = Room::Needless;
                    }
                    self.open.remove_all(&self.met);
                }
            }
            if collider.level.uses(Planes::HAZARD) && (to < from || top < to) {
                self.cut(collider, row, |tile, whole| (tile == Tile::Hazard).then_some(whole));
                if self.met.len() > 0 {
                    room = Room::Needed;
                }
                self.open.remove_all(&self.met);
            }
        }
        if front.obstacles >= FEW_OBSTACLES {
            self.drop_what_is_followed(front, to);
        }
        let cut = self.open.len() != 1 || self.open[0] != front.span || phase.buttons.has(Buttons::DROP);
        for index in 0..self.open.len() {
            let Some(mut piece) = self.roomy_piece(front, phase, (self.open[index], to), room) else {
                continue;
            };
            piece.obstacles = piece.obstacles.saturating_add(cut.into());
            if self.carry_on(collider, physics, &piece, from) {
                self.fronts.push(piece);
            }
        }
    }

    /// Lands on the one-way platforms of a row, and passes through them too if the body can.
    fn meet_platforms(
        &mut self,
        collider: &Collider<'_>,
        physics: &Physics,
        front: &Front,
        phase: &mut Phase,
        row: i32,
    ) {
        let platforms = |column: i32, whole: Span| {
            collider.level.any(Planes::ONE_WAY, Area::new((column, column), (row, row))).then_some(whole)
        };
        if !collider.level.uses(Planes::ONE_WAY) || phase.buttons.has(Buttons::DROP) && physics.drop_through {
            return;
        }
        self.met.gather(&self.open, collider, platforms);
        self.land(front, *phase, (row * TILE, row * TILE), Room::Needed);
        if physics.drop_through {
            phase.buttons = phase.buttons.with(Buttons::DROP, self.met.len() > 0);
        } else {
            self.open.remove_all(&self.met);
        }
        self.leave_the_rest_to_landings(physics, front);
    }

    /// Ends a long fall near the ground that it has just met. Landing there and stepping off gets
    /// to the same places a little later, and without this every ledge of a tall level would link
    /// to all those below it.
    fn leave_the_rest_to_landings(&mut self, physics: &Physics, front: &Front) {
        if front.obstacles >= MOST_OBSTACLES {
            // A fall from rest is behind one at this speed by half the ticks it takes to get to it.
            let gain = i64::from(physics.air_speed) * i64::from(front.vy / physics.gravity / 2);
            let gain = gain.min((8 * TILE).into()) as Fixed;
            for index in 0..self.met.len() {
                self.open.remove(Span::new(self.met[index].left - gain, self.met[index].right + gain));
            }
        }
    }

    /// Two ways round an obstacle meet again below it. Only the first goes on from there, or the
    /// fronts would double at every obstacle.
    fn drop_what_is_followed(&mut self, front: &Front, feet: Fixed) {
        let key = (front.ticks(), feet, front.vy, front.air_jumps_left);
        let start = self.followed.partition_point(|known| known.0 < key);
        self.followed[start..]
            .iter()
            .take_while(|known| known.0 == key)
            .for_each(|known| self.open.remove(known.1));
        self.followed.splice(start..start, (0..self.open.len()).map(|index| (key, self.open[index])));
    }

    /// Finds where the open spans meet some tiles of a row. `hit` gets each tile with the positions
    /// that overlap its column.
    fn cut(&mut self, collider: &Collider<'_>, row: i32, hit: impl Fn(Tile, Span) -> Option<Span>) {
        self.met.gather(&self.open, collider, |column, whole| hit(collider.level.tile([column, row]), whole));
    }

    fn land(&mut self, front: &Front, phase: Phase, (top, bottom): (Fixed, Fixed), room: Room) {
        for index in 0..self.met.len() {
            let front = self.roomy_piece(front, phase, (self.met[index], bottom), room);
            self.touches.extend(front.map(|front| Touch { front, footing: Footing::Ground, top }));
        }
    }
}
