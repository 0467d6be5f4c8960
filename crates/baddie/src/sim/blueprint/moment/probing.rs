//! Feels the terrain round a body.

use super::Moment;
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::sim::brains::AnyMotor;
use crate::{Facing, Footing, Tile, Vec2, platformer};

/// What is this near is touched, since other people's physics stops a hair short.
const TOUCH: Fixed = TILE / 16;
/// Pushing for this share of a second with no effect shows a wall that only the game knows of.
const STALL: u32 = 4;

impl Moment<'_, '_> {
    /// Whether its body would be clear of the terrain, moved by this much. A slope counts as its whole cell.
    pub fn fits(&self, offset: Vec2) -> bool {
        self.overrides().through || self.is_open(self.inner_rect().shifted(offset.to_fixed()))
    }

    /// Whether it could be centred there unharmed, inside the level and without passing through terrain.
    pub(in crate::sim::blueprint) fn has_room_at(&self, centre: Vec2) -> bool {
        let level = self.situation().level;
        let rect = self.inner_rect().shifted((centre - self.position()).to_fixed());
        let cells = rect.cells();
        (cells.left >= 0 && cells.top >= 0 && cells.right < level.width() && cells.bottom < level.height())
            && self.is_open(rect)
            && !level.any(Planes::HAZARD, cells)
    }

    /// Its box, less the hair by which other people's physics leaves it in a wall.
    pub(super) fn inner_rect(&self) -> Rect {
        let me = self.me();
        me.rect().grown(-me.half_width.min(me.half_height).min(TOUCH) / 2)
    }

    /// Whether it can go no further that way. From above, a hazard or another enemy stops it too.
    pub fn is_at_wall(&self, way: Facing) -> bool {
        let level = self.situation().level;
        let me = self.me();
        match self.turn.legs.motor() {
            _ if self.overrides().through => false,
            AnyMotor::Topdown(motor) if !self.overrides().floats() => {
                motor.is_stopped(level, self.situation().crowd.as_deref(), me, way)
            }
            AnyMotor::Platformer(motor) if self.has_weight() && way.axis() == 0 => {
                let body = motor.read(level, me);
                let by = way.sign() * TOUCH;
                let (x, _) =
                    motor.collider(level).slide(body.x, body.feet, by, body.footing == Footing::Ground);
                x != body.x + by
                    || self.meets_part(me.rect().grown(-TOUCH / 2).shifted([2 * by, 0]), Tile::Solid)
                    || way == self.heading() && self.blackboard.stalled >= self.tick_rate() / STALL
            }
            // A ship has to stop a tick short.
            AnyMotor::Flight(_) => {
                !self.fits(Vec2::from(way) * (0.1 + self.speed() / self.tick_rate() as f32))
            }
            _ => !self.fits(Vec2::from(way) * 0.1),
        }
    }

    /// Whether the ground ends under its middle, or so soon that it has to brake now. In a hop, it is the ground that it left.
    pub fn is_at_ledge(&self, way: Facing) -> bool {
        let Some((motor, x, floor)) = self.stopping_place(way) else { return false };
        let level = self.situation().level;
        let me = self.me();
        let mut collider = motor.collider(level);
        // A box rests on the highest ground under it, which on a slope is not that under its middle.
        let span = (x - me.x).abs() + me.half_width;
        let is_sloped = level.any(Planes::SHAPED, Rect::around([me.x, floor], [span + TOUCH; 2]).cells());
        let slack = 2 * TOUCH + if is_sloped { span } else { 0 };
        collider.half_width = 1;
        let deck = |machinery: &crate::level::machinery::Machinery| {
            let point =
                Rect::around([x, if me.footing == Footing::Ground { me.feet() } else { floor } - 1], [1, 1]);
            machinery.deck(point, 2 * TOUCH, machinery.tick())
        };
        collider.ground(x, floor - slack, 2 * slack, true).is_none()
            && level.machinery().and_then(deck).is_none()
    }

    /// Whether a body that runs has to brake now for a hazard that way.
    pub fn is_at_hazard(&self, way: Facing) -> bool {
        let Some((motor, x, floor)) = self.stopping_place(way) else { return false };
        motor.collider(self.situation().level).touches_hazard(x + way.sign() * TOUCH, floor - TOUCH)
    }

    /// Whether it is up against one of its own team that way. One who runs minds only those who stand.
    pub fn is_at_ally(&self, way: Facing) -> bool {
        let level = self.situation().level;
        let me = self.me();
        let axis = way.axis();
        self.situation().allies().any(|other| {
            let other = other.nearest_to(level, me);
            let gaps = me.rect().gaps(other.rect());
            let ahead = (other.centre()[axis] - me.centre()[axis]) * way.sign();
            // Of two on one spot, each has the other on one side.
            let is_ahead = ahead > 0 || ahead == 0 && (other.id > me.id) == (way.sign() > 0);
            is_ahead
                && gaps[axis] <= TOUCH
                && gaps[1 - axis] < -TOUCH
                && (!self.has_weight() || other.footing == Footing::Ground)
        })
    }

    pub(super) fn is_open(&self, rect: Rect) -> bool {
        let level = self.situation().level;
        let cells = rect.cells();
        match self.turn.legs.motor() {
            AnyMotor::Platformer(_) => {
                (cells.left >= 0 && cells.right < level.width() && (cells.top >= 0 || !level.has_ceiling()))
                    && !level.any(Planes::FULL.or(Planes::SHAPED), cells)
            }
            AnyMotor::Topdown(motor) => {
                motor.has_room(level, cells)
                    && !level.any_wrapped(Planes::HAZARD, cells)
                    && !self.meets_part(rect, Tile::Solid)
            }
            AnyMotor::Flight(_) => !level.blocks(Planes::CRASH, cells) && !self.meets_part(rect, Tile::Solid),
        }
    }

    fn meets_part(&self, rect: Rect, tile: Tile) -> bool {
        self.situation().level.machinery().is_some_and(|parts| parts.overlaps(rect, tile, parts.tick()))
    }

    /// Where its middle would stop if it ran on for one more tick, and the height of its ground.
    fn stopping_place(&self, way: Facing) -> Option<(&platformer::Motor, Fixed, Fixed)> {
        let AnyMotor::Platformer(motor) = self.turn.legs.motor() else { return None };
        let floor = self
            .blackboard
            .floor
            .filter(|_| self.has_weight() && !self.overrides().through && way.axis() == 0)?;
        let me = self.me();
        let rate = self.tick_rate() as i32;
        let per_tick = i64::from((me.velocity[0] / rate * way.sign()).max(0));
        let braking = motor.physics.acceleration;
        let step = from_tiles(self.speed() / rate as f32).min((per_tick as Fixed).saturating_add(braking));
        let skid = (per_tick * per_tick / (2 * i64::from(braking.max(1)))).min((16 * TILE).into()) as Fixed;
        Some((motor, me.x + way.sign() * (step + skid), from_tiles(floor)))
    }
}
