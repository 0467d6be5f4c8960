//! How a top-down character walks, in the designer's units.

use crate::Error;
use crate::base::params::params;

/// No body moves faster, in tiles a second.
pub(super) const TOP_SPEED: f32 = 200.0;
const MOST_STEPS: f32 = 16.0;

params! {
    /// The size and speed of a top-down character. The fields are the keys of a body file.
    pub struct Body {
        /// The width of the box. Over 1, it no longer fits a one-tile gap.
        width: f32 = 1.0, 0.05..=16 "tiles";
        /// The height of the box.
        height: f32 = 1.0, 0.05..=16 "tiles";
        /// Its top speed. A stepping body takes at most one step a tick.
        speed: f32 = 3.75, 0.1..=200 "tiles a second";
        /// Its speed while `dash` is held. Unset, it is as `speed`.
        dash_speed: Option<f32> = None, 0.1..=200 "tiles a second";
        /// It moves along one axis at a time in steps of this size, which must divide a tile. 0 moves
        /// freely. Unset, it is the brain's choice, or 0.5 for a player that has no `acceleration` or `turn_rate`.
        step: Option<f32> = None, 0..=1 "tiles";
        /// Whether it crosses water, grass and hearts. In a platformer, every top-down body does.
        flies: bool as added = false;
        /// How quickly it speeds up, slows down and swerves. Unset, it does so at once. A stepping body only speeds
        /// up by it, and still stops dead at the end of a step.
        acceleration: Option<f32> as added = None, 1..=10_000 "tiles a second squared";
        /// How quickly its direction of travel turns. From rest, it turns on the spot before it sets off. Unset, it
        /// turns at once.
        turn_rate: Option<f32> as added = None, 30..=10_000 "degrees a second";
    }
    check check_step;
}

impl Body {
    pub(super) fn has_inertia(&self) -> bool {
        self.acceleration.or(self.turn_rate).is_some()
    }

    /// The same with this step, unless it has its own. With inertia, only steps keep a classic brain on its lines.
    pub(super) fn stepping(&self, step: f32) -> Self {
        Self {
            step: self.step.filter(|&own| own > 0.0 || !self.has_inertia()).or(Some(step)),
            ..self.clone()
        }
    }

    /// How many steps make a tile, or 0 if it moves freely.
    pub(super) fn steps_a_tile(&self) -> i32 {
        self.step.filter(|&step| step > 0.0).map_or(0, |step| step.recip().round().min(MOST_STEPS) as i32)
    }
}

/// Any other step would leave a body out of line with every door.
fn check_step(body: &Body) -> Result<(), Error> {
    let step = body.step.unwrap_or(0.0);
    let steps = body.steps_a_tile() as f32;
    if step == 0.0 || (step * steps - 1.0).abs() <= 0.011 {
        return Ok(());
    }
    let nearest = (10_000.0 / steps).round() / 10_000.0;
    let message = format!(
        "is {step}; use 0 or a size that divides a tile into 1 to {MOST_STEPS} steps, the nearest being {nearest}"
    );
    Err(Error::Invalid { key: "step", message })
}
