//! The move table: what a controller can do with nothing in the way, learnt by running it.
//!
//! It bounds the coarse graph and guides the prover. It never proves a move.

mod handling;
mod learn;
mod rig;

pub(crate) use handling::Handling;

use crate::base::stored::stored;

/// A rise under the button, in tiles and ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leap {
    pub height: f32,
    pub ticks: f32,
}
stored!(Leap { height, ticks } if |leap| (0.0..=256.0).contains(&leap.height));

impl Leap {
    /// How long it takes to pass a height on the way up.
    #[inline]
    pub fn ticks_to(self, height: f32) -> f32 {
        self.ticks * (1.0 - (1.0 - height / self.height.max(1e-3)).clamp(0.0, 1.0).sqrt())
    }

    /// How long a rise of this height takes if it ends at rest.
    #[inline]
    pub fn ticks_for(self, height: f32) -> f32 {
        self.ticks * (height / self.height.max(1e-3)).max(0.0).sqrt()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fall {
    pub gravity: f32,
    pub top_speed: f32,
}
stored!(Fall { gravity, top_speed });

impl Fall {
    /// How long a fall takes that starts at this speed.
    #[inline]
    pub fn ticks(self, depth: f32, speed: f32) -> f32 {
        let depth = depth.max(0.0);
        let top = self.top_speed.max(speed);
        let speeding = (top * top - speed * speed) / (2.0 * self.gravity);
        if depth >= speeding {
            (top - speed) / self.gravity + (depth - speeding) / top
        } else {
            ((speed * speed + 2.0 * self.gravity * depth).sqrt() - speed) / self.gravity
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dash {
    /// How many there are in one flight.
    pub in_air: u8,
    pub on_ground: bool,
    pub distance: f32,
    pub ticks: f32,
    /// How high one goes with the stick up.
    pub rise: f32,
}
stored!(Dash { in_air, on_ground, distance, ticks, rise });

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MoveTable {
    pub ground: Handling,
    pub air: Handling,
    pub ladder: Handling,
    pub is_digital: bool,
    /// The fastest that it crosses the air, which a run-up can raise.
    pub air_speed: f32,
    pub jump: Leap,
    /// The height of a tap.
    pub lowest_jump: f32,
    pub air_jump: Leap,
    pub air_jumps: u8,
    /// For how long after leaving the ground it can still jump.
    pub coyote_ticks: u8,
    pub wall_jump: Leap,
    pub fall: Fall,
    /// With the jump button held.
    pub glide: Fall,
    pub dash: Dash,
    pub drops: bool,
    /// Whether every flight is one arc, as `jump` and `glide` give it, on terrain that is ours.
    pub is_ballistic: bool,
}
stored!(MoveTable {
    ground,
    air,
    ladder,
    is_digital,
    air_speed,
    jump,
    lowest_jump,
    air_jump,
    air_jumps,
    coyote_ticks,
    wall_jump,
    fall,
    glide,
    dash,
    drops,
    is_ballistic,
});

impl MoveTable {
    pub fn climbs(&self) -> bool {
        self.ladder.top_speed > 0
    }

    #[inline]
    pub fn glides(&self) -> bool {
        self.glide != self.fall
    }

    #[inline]
    pub fn jumps_off_walls(&self) -> bool {
        self.wall_jump.height > 0.0
    }

    /// The length of ground that it needs to reach its top speed and stop again.
    #[inline]
    pub fn runway(&self) -> f32 {
        self.ground.run_up() + self.ground.braking.distance(self.ground.speed()).min(32.0)
    }

    /// Whether some platforms are too short for that, so that a move may have to cross them at a run.
    #[inline]
    pub fn carries_momentum(&self) -> bool {
        self.runway() > 1.75
    }

    /// How high one flight rises with no help from walls.
    pub fn highest(&self) -> f32 {
        self.jump.height + self.rise_left(0, 0)
    }

    /// How much higher it can get after so many air jumps and dashes.
    #[inline]
    pub fn rise_left(&self, jumps: u8, dashes: u8) -> f32 {
        f32::from(self.air_jumps.saturating_sub(jumps)) * self.air_jump.height
            + f32::from(self.dash.in_air.saturating_sub(dashes)) * self.dash.rise
    }

    /// How far a flight that ends this much higher can carry it.
    pub fn reach(&self, up: f32) -> f32 {
        // Falls speed up, so the longest flight shares its depth among its jumps and dashes.
        let air_jumps = f32::from(self.air_jumps);
        let dashes = f32::from(self.dash.in_air);
        let falls = 1.0 + air_jumps + dashes;
        let falling = falls * self.glide.ticks((self.highest() - up) / falls, 0.0);
        let rising = self.jump.ticks + air_jumps * self.air_jump.ticks + f32::from(self.coyote_ticks);
        let dashes = dashes + f32::from(self.dash.on_ground) / 2.0;
        (rising + falling + 1.0) * self.air_speed + dashes * self.dash.distance
    }

    /// The least time of a flight that peaks `rise` above its start and ends `up` above it. One that ends on
    /// a ladder need not come down.
    pub fn flight_ticks(&self, rise: f32, up: f32, grabs: bool) -> f32 {
        if rise <= 0.0 {
            return self.fall.ticks(-up, 0.0);
        }
        if rise > self.jump.height {
            let more = [self.air_jump, self.wall_jump]
                .into_iter()
                .find(|leap| leap.height > 0.0)
                .unwrap_or(self.jump);
            let rising = self.jump.ticks + more.ticks * (rise - self.jump.height) / more.height.max(0.5);
            return rising + self.fall.ticks(rise - up, 0.0);
        }
        if grabs && rise <= up {
            return self.jump.ticks_to(up);
        }
        let peak = (rise + 0.125).max(self.lowest_jump).min(self.jump.height);
        self.jump.ticks_for(peak) + self.fall.ticks(peak - up, 0.0)
    }
}
