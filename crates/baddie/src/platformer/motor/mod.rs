//! The step function that moves players and enemies alike.
//!
//! A tick reads the buttons, moves sideways, then moves vertically. Long moves are cut into pieces,
//! so no speed passes through a tile.

pub(super) mod body;
pub(super) mod collider;
pub(super) mod controller;
mod imagined;
mod ladders;
pub(super) mod margin;
mod measure;
mod moves;
mod overridden;
pub(super) mod physics;
mod placing;
mod riding;
pub(super) mod state;

use std::sync::Arc;

pub(crate) use imagined::OFF_GRID;
pub(crate) use imagined::State;
pub(crate) use riding::GRIP;

use body::{Body, Steering};
use collider::Collider;
use controller::{Custom, Memory, Motion};
use moves::Timers;
use physics::Physics;
use state::BodyState;

use crate::base::fixed::{FAR, Fixed, HALF, TILE, cell_of};
use crate::base::random::StateHash;
use crate::base::stored::{Stored, stored};
use crate::{Death, Error, Footing, Intent, Level, Observation};

/// A [`Body`] made ready to move at a tick rate.
///
/// ```
/// use baddie::platformer::{Body, Motor};
/// use baddie::{Intent, Level};
///
/// let level: Level = "........\n########".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let mut body = motor.place(&level, [0, 0])?;
/// for _ in 0..60 {
///     motor.step(&level, &mut body, Intent::new(1.0, 0.0));
/// }
/// assert_eq!(body.cell().column, 6);
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motor {
    pub(crate) physics: Physics,
    /// A game's own step function. A simulation's motors, which are the ones stored, have none.
    pub(crate) custom: Option<Arc<Custom>>,
}
stored!(Motor { physics } skip { custom });

impl Motor {
    /// # Errors
    /// If the body has a number out of range, or `tick_rate` is not from 10 to 240.
    pub fn new(body: &Body, tick_rate: u32) -> Result<Self, Error> {
        Physics::new(body, tick_rate).map(Self::of)
    }

    pub(crate) fn of(physics: Physics) -> Self {
        Self { physics, custom: None }
    }

    /// The motor at the weak end of its margin, or of the usual one if it has none.
    pub(crate) fn wary(&self) -> Self {
        Self {
            physics: if self.custom.is_some() { self.physics } else { self.physics.wary() },
            ..self.clone()
        }
    }

    /// As slow as its margin allows, but with its whole jump.
    pub(crate) fn slowest(&self) -> Self {
        Self { physics: self.physics.slowest(), ..self.clone() }
    }

    /// `None` if it has no margin to lose.
    pub(crate) fn without_margin(&self) -> Option<Self> {
        (self.physics.margin > 0).then(|| Self::of(Physics { margin: 0, clearance: 0, ..self.physics }))
    }

    /// Equal only for motors that move alike.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut bytes = Vec::new();
        let mut hash = StateHash::default();
        self.save(&mut bytes);
        self.custom.iter().for_each(|custom| custom.arc.clone().unwrap_or_default().save(&mut bytes));
        hash.add_bytes(&bytes);
        hash.finish()
    }

    /// Ticks a second.
    #[inline]
    pub fn tick_rate(&self) -> u32 {
        self.physics.tick_rate as u32
    }

    /// The body as a brain sees it.
    #[inline]
    pub fn observe(&self, body: &BodyState) -> Observation {
        let Physics { half_width, height, tick_rate, .. } = self.physics;
        Observation {
            velocity: [body.vx * tick_rate, body.vy * tick_rate],
            footing: body.footing,
            ..Observation::exact([body.x, body.feet - height / 2], [half_width, height / 2])
        }
    }

    /// Gives a body the place, velocity and footing of an observation: a knock-back or a teleport.
    /// Speeds are limited to 600 tiles a second. A large change of speed ends a dash or a powered jump.
    #[inline]
    pub fn adopt(&self, body: &mut BodyState, seen: &Observation) {
        let rate = self.physics.tick_rate;
        let before = *body;
        let per_tick =
            |speed: Fixed| (speed.clamp(-600 * TILE, 600 * TILE) + speed.signum() * (rate / 2)) / rate;
        (body.x, body.feet) = (seen.x, seen.y + self.physics.height / 2);
        (body.vx, body.vy) = (per_tick(seen.velocity[0]), per_tick(seen.velocity[1]));
        body.footing = seen.footing;
        if seen.footing != Footing::Air {
            self.support(body, seen.footing);
        }
        if before.timers != Timers::REST {
            body.timers = self.carried_timers(&before, body);
        }
    }

    /// Moves a body by one tick, and says what killed it if something did. A [`Controller`](super::Controller)
    /// with memory needs [`Motor::step_with`]. The level's [moving parts](crate::machinery) go from its tick to the next.
    #[inline]
    pub fn step(&self, level: &Level, body: &mut BodyState, intent: Intent) -> Option<Death> {
        if level.machinery().is_some() {
            return self.step_with(level, body, &mut Memory::default(), intent);
        }
        self.step_on_tiles(level, body, intent)
    }

    /// A step in which nothing else moves.
    pub(crate) fn step_on_tiles(&self, level: &Level, body: &mut BodyState, intent: Intent) -> Option<Death> {
        if let Some(custom) = &self.custom {
            return custom.step(self, level, (body, &mut Memory::default()), intent);
        }
        if self.physics.is_extended() {
            return self.step_extended(level, body, intent);
        }
        self.step_plain(level, body, intent)
    }

    #[inline(always)]
    pub(crate) fn step_plain(&self, level: &Level, body: &mut BodyState, intent: Intent) -> Option<Death> {
        let collider = self.collider(level);
        self.press_buttons(&collider, body, intent);
        body.vx = self.physics.steer_plain(body.vx, intent.x, body.footing == Footing::Ground);
        self.travel(&collider, body, intent)
    }

    /// Moves a body at its speeds, or as it climbs.
    #[inline(always)]
    pub(crate) fn travel(
        &self,
        collider: &Collider<'_>,
        body: &mut BodyState,
        intent: Intent,
    ) -> Option<Death> {
        let touched = if body.footing == Footing::Ladder {
            self.climb(collider, body, intent)
        } else {
            let one_ways = !(intent.drop && self.physics.drop_through);
            move_across(collider, body) || self.move_vertically(collider, body, one_ways)
        };
        if touched || collider.touches_hazard(body.x, body.feet) {
            Some(Death::Hazard)
        } else {
            collider.in_pit(body.feet).then_some(Death::Pit)
        }
    }

    #[inline(always)]
    pub(crate) fn starts_jump(&self, body: &BodyState, intent: Intent) -> bool {
        let can_jump =
            self.physics.jump_speed > 0 && (body.footing != Footing::Air || body.air_jumps_left > 0);
        intent.jump && !body.jump_held && can_jump
    }

    #[inline(always)]
    pub(crate) fn collider<'a>(&self, level: &'a Level) -> Collider<'a> {
        let Physics { half_width, height, max_rise, .. } = self.physics;
        Collider { level, half_width, height, max_rise }
    }

    pub(crate) fn still(&self, x: Fixed, feet: Fixed, footing: Footing) -> BodyState {
        BodyState::still(x, feet, footing, self.physics.air_jumps)
    }

    #[inline(always)]
    fn support(&self, body: &mut BodyState, footing: Footing) {
        (body.footing, body.air_jumps_left, body.spent_ladder) = (footing, self.physics.air_jumps, None);
        // A body that has timers writes them after this. One refitted to have none loses them here.
        body.timers = Timers::REST;
    }

    /// Starts jumps, takes and leaves ladders, and applies gravity.
    #[inline(always)]
    fn press_buttons(&self, collider: &Collider<'_>, body: &mut BodyState, intent: Intent) {
        let jumps = self.starts_jump(body, intent);
        let was_held = std::mem::replace(&mut body.jump_held, intent.jump);
        if jumps {
            if body.footing == Footing::Ladder {
                (body.vx, body.spent_ladder) = (0, Some(cell_of(body.x) as i16));
            }
            body.air_jumps_left -= u8::from(body.footing == Footing::Air);
            (body.footing, body.vy) = (Footing::Air, -self.physics.jump_speed);
        } else {
            self.use_ladders(collider, body, intent);
            body.vy = self.physics.fall_plain(body.vy, was_held && !intent.jump);
        }
    }

    /// Returns whether it met a hazard on the way.
    #[inline(always)]
    fn move_vertically(&self, collider: &Collider<'_>, body: &mut BodyState, one_ways: bool) -> bool {
        body.footing = Footing::Air;
        let mut left = body.vy;
        loop {
            let piece = left.clamp(-HALF, HALF);
            left -= piece;
            if piece < 0 {
                if let Some(feet) = collider.ceiling(body.x, body.feet, -piece) {
                    (body.feet, body.vy) = (feet, 0);
                    return false;
                }
            } else if let Some(ground) = collider.ground(body.x, body.feet, piece, one_ways) {
                body.feet = ground.y;
                if ground.slide == 0 {
                    body.vy = 0;
                    self.support(body, Footing::Ground);
                } else {
                    slip(collider, body, ground.slide * piece);
                }
                return false;
            }
            body.feet = (body.feet + piece).clamp(-FAR, FAR);
            if left == 0 {
                return false;
            }
            if collider.touches_hazard(body.x, body.feet) {
                return true;
            }
        }
    }
}

/// Returns whether it met a hazard on the way.
#[inline(always)]
fn move_across(collider: &Collider<'_>, body: &mut BodyState) -> bool {
    let mut left = body.vx;
    while left != 0 {
        let piece = left.clamp(-HALF, HALF);
        let wanted = body.x + piece;
        (body.x, body.feet) = collider.slide(body.x, body.feet, piece, body.footing == Footing::Ground);
        if body.x != wanted {
            body.vx = 0;
            break;
        }
        left -= piece;
        if left != 0 && collider.touches_hazard(body.x, body.feet) {
            return true;
        }
    }
    false
}

/// Slides down ground that is too steep to stand on.
#[cold]
fn slip(collider: &Collider<'_>, body: &mut BodyState, dx: Fixed) {
    (body.x, body.feet) = collider.slide(body.x, body.feet, dx, false);
    if let Some(ground) = collider.ground(body.x, body.feet, dx.abs(), true) {
        body.feet = ground.y;
    }
}
