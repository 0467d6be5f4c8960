//! A game's own step function in the motor's place.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::collider::Collider;
use super::margin::{USUAL, clearance};
use super::measure::Rig;
use super::physics::Physics;
use super::{Body, BodyState, Motor};
use crate::base::error::check_range;
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::stored::{Stored, load_bytes, save_bytes};
use crate::{Death, Error, Footing, Intent, Level, Observation, Vec2};

const HAIR: Fixed = TILE / 2048;

/// A body as a game's step function sees it, in tiles and seconds with y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The centre of the box.
    pub position: Vec2,
    /// In tiles a second.
    pub velocity: Vec2,
    /// What holds the body up.
    pub footing: Footing,
    /// Whether the jump button was down on the tick before.
    pub jump_held: bool,
    /// The jumps made in the air since it last had footing.
    pub air_jumps_used: u32,
    /// The position and velocity that an [`InUnits`](crate::InUnits) left, before it converted them.
    pub(crate) in_units: [Vec2; 2],
}

impl Motion {
    /// A body that stands still with its centre here.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// The body as a brain sees it, given the size of its box.
    pub fn observe(&self, size: impl Into<Vec2>) -> Observation {
        Observation::new(self.position, size).with_velocity(self.velocity).with_footing(self.footing)
    }
}

/// A game's own movement code: one tick of one body, with some bytes that only it understands.
///
/// The planner learns what the buttons do by calling it, many times a tick and on bodies that are
/// only imagined. So it must depend on nothing but its arguments and the terrain near the body, and
/// change nothing else. Hazards and pits kill as they do in the built-in motor.
pub trait Controller: Send + Sync + 'static {
    /// How many bytes it remembers about each body, up to [`Memory::SIZE`].
    fn memory_size(&self) -> usize;

    /// Moves a body by one tick, and sets its velocity and footing. `memory` is aligned for any type, and
    /// all zeros must mean at rest on the ground.
    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent);
}

impl<T: Controller + ?Sized> Controller for Arc<T> {
    fn memory_size(&self) -> usize {
        T::memory_size(self)
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        T::step(self, level, body, memory, intent);
    }
}

struct Memoryless<F>(F);

impl<F: Fn(&Level, &mut Motion, Intent) + Send + Sync + 'static> Controller for Memoryless<F> {
    fn memory_size(&self) -> usize {
        0
    }

    fn step(&self, level: &Level, body: &mut Motion, _: &mut [u8], intent: Intent) {
        self.0(level, body, intent);
    }
}

/// What a [`Controller`] remembers about one body. The default is all zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct Memory {
    bytes: [u8; Self::SIZE],
    /// The position and velocity as the controller left them. Rounded, they could be inside a wall.
    exact: [Vec2; 2],
    /// The same in the game's own units, if it has any.
    in_units: [Vec2; 2],
}

impl Default for Memory {
    fn default() -> Self {
        Self { bytes: [0; Self::SIZE], exact: Default::default(), in_units: Default::default() }
    }
}

impl Memory {
    /// The most that a controller can remember.
    pub const SIZE: usize = 256;

    /// Its bytes. Those past the controller's own size stay zero.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Replaces its bytes. Any past [`Memory::SIZE`] are left out, and the rest become zero.
    pub fn set(&mut self, bytes: &[u8]) {
        let length = bytes.len().min(Self::SIZE);
        self.bytes[..length].copy_from_slice(&bytes[..length]);
        self.bytes[length..].fill(0);
    }
}

impl Stored for Memory {
    fn save(&self, out: &mut Vec<u8>) {
        save_bytes(
            &self.bytes[..self.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)],
            out,
        );
        self.exact.save(out);
        self.in_units.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let mut memory = Self::default();
        memory.set(load_bytes(input)?);
        Some(Self { exact: Stored::load(input)?, in_units: Stored::load(input)?, ..memory })
    }
}

pub(crate) struct Custom {
    controller: Arc<dyn Controller>,
    memory_size: usize,
    /// For a function that is shown the level: how far the body sinks on each tick of a jump that never lands,
    /// from least to most. It tells most such functions apart.
    pub arc: Option<Vec<Fixed>>,
}

// A step function only reads.
impl RefUnwindSafe for Custom {}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.controller, &other.controller)
    }
}

impl Eq for Custom {}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Custom").finish_non_exhaustive()
    }
}

impl Motor {
    /// A motor that moves bodies by a game's own [`Controller`]. Of `body` it needs only `width`,
    /// `height` and `steering`.
    ///
    /// # Errors
    /// As [`Motor::new`], or if the controller's memory is too large.
    pub fn with_controller(body: &Body, tick_rate: u32, controller: impl Controller) -> Result<Self, Error> {
        Self::with_shared_controller(body, tick_rate, Arc::new(controller))
    }

    /// Motors with one body and one `Arc` are equal.
    pub(crate) fn with_shared_controller(
        body: &Body,
        tick_rate: u32,
        controller: Arc<dyn Controller>,
    ) -> Result<Self, Error> {
        let custom = Custom::new(controller, None)?;
        Ok(Self { physics: Custom::physics(body, tick_rate)?, custom: Some(Arc::new(custom)) })
    }

    /// A stored motor has no step function, so it is given its own again.
    pub(crate) fn reconnected(&self, controller: Arc<dyn Controller>) -> Result<Self, Error> {
        Ok(Self { custom: Some(Arc::new(Custom::new(controller, None)?)), ..self.clone() })
    }

    /// Whether its controller may know no terrain but the game's own.
    pub(crate) fn has_own_terrain(&self) -> bool {
        self.custom.as_ref().is_some_and(|custom| custom.arc.is_none())
    }

    /// How many bytes its controller remembers.
    pub(crate) fn memory_size(&self) -> usize {
        self.custom.as_ref().map_or(0, |custom| custom.memory_size)
    }

    /// As [`Motor::with_controller`], for a step function that remembers nothing but its [`Motion`].
    ///
    /// # Errors
    /// As [`Motor::new`].
    pub fn custom(
        body: &Body,
        tick_rate: u32,
        step: impl Fn(&Level, &mut Motion, Intent) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let mut physics = Custom::physics(body, tick_rate)?;
        let speeds = Rig::new(Vec2::new(body.width, body.height), tick_rate, &step)?.arc();
        let mut arc: Vec<Fixed> = Vec::new();
        for sink in speeds.into_iter().map(|speed| from_tiles(speed.clamp(-600.0, 200.0) / tick_rate as f32))
        {
            if arc.last().is_none_or(|&last| sink > last) {
                arc.push(sink);
            }
        }
        match arc[..] {
            [first, .., last] if last > 0 => {
                physics.jump_speed = (-first).max(0) * physics.jump_speed.signum()
            }
            _ => arc.clear(),
        }
        Ok(Self { physics, custom: Some(Arc::new(Custom::new(Arc::new(Memoryless(step)), Some(arc))?)) })
    }

    /// As [`Motor::step`], with what the motor's [`Controller`] remembers. The built-in motor keeps its own
    /// in the body, and leaves `memory` alone.
    pub fn step_with(
        &self,
        level: &Level,
        body: &mut BodyState,
        memory: &mut Memory,
        intent: Intent,
    ) -> Option<Death> {
        match (level.machinery(), &self.custom) {
            (Some(machinery), _) => {
                self.step_among((level, machinery), machinery.tick(), (body, Some(memory)), intent)
            }
            (None, Some(custom)) => custom.step(self, level, (body, memory), intent),
            (None, None) => self.step_on_tiles(level, body, intent),
        }
    }
}

impl Custom {
    fn new(controller: Arc<dyn Controller>, arc: Option<Vec<Fixed>>) -> Result<Self, Error> {
        let memory_size = controller.memory_size();
        check_range("memory_size", memory_size as f32, (0.0, Memory::SIZE as f32), "bytes")?;
        Ok(Self { controller, memory_size, arc })
    }

    fn physics(body: &Body, tick_rate: u32) -> Result<Physics, Error> {
        let mut physics = Physics::new(body, tick_rate)?;
        // The code is what it is, so there is no weaker body to allow for.
        (physics.margin, physics.clearance) = (0, clearance(body.margin.max(USUAL), physics.half_width));
        Ok(physics)
    }

    #[inline(never)]
    pub fn step(
        &self,
        motor: &Motor,
        level: &Level,
        (body, memory): (&mut BodyState, &mut Memory),
        intent: Intent,
    ) -> Option<Death> {
        let seen = motor.observe(body);
        let air_jumps = motor.physics.air_jumps;
        let [position, velocity] = memory.exact;
        let is_kept =
            |exact: f32, rounded: Fixed, within: Fixed| (from_tiles(exact) - rounded).abs() <= within;
        let rate = motor.physics.tick_rate;
        let mut motion = Motion {
            position: Vec2::new(
                if is_kept(position.x, seen.x, 0) { position.x } else { seen.position().x },
                if is_kept(position.y, seen.y, 0) { position.y } else { seen.position().y },
            ),
            velocity: Vec2::new(
                if is_kept(velocity.x, seen.velocity[0], rate / 2) { velocity.x } else { seen.velocity().x },
                if is_kept(velocity.y, seen.velocity[1], rate / 2) { velocity.y } else { seen.velocity().y },
            ),
            footing: body.footing,
            jump_held: body.jump_held,
            air_jumps_used: air_jumps.wrapping_sub(body.air_jumps_left).into(),
            in_units: memory.in_units,
        };
        self.controller.step(level, &mut motion, &mut memory.bytes[..self.memory_size], intent);
        if ![motion.position, motion.velocity].iter().all(|pair| pair.x.is_finite() && pair.y.is_finite()) {
            // It is nowhere, so it stays where it was.
            (body.vx, body.vy) = (0, 0);
            return None;
        }
        memory.exact = [motion.position, motion.velocity];
        memory.in_units = motion.in_units;
        body.air_jumps_left = air_jumps.wrapping_sub(motion.air_jumps_used.min(100) as u8);
        body.jump_held = intent.jump;
        motor.adopt(body, &motion.observe(seen.size()));
        // Floats leave the box a hair inside what it only touches.
        let collider = Collider { half_width: (seen.half_width - HAIR).max(1), ..motor.collider(level) };
        let collider = Collider { height: (collider.height - 2 * HAIR).max(1), ..collider };
        if collider.touches_hazard(body.x, body.feet - HAIR) {
            Some(Death::Hazard)
        } else {
            collider.in_pit(body.feet).then_some(Death::Pit)
        }
    }
}
