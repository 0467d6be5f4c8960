//! Where the motor hands over to the further moves.

use super::Timers;
use super::tick::Tick;
use super::timers::Clocks;
use crate::platformer::{BodyState, Motor};
use crate::{Death, Facing, Footing, Intent, Level};

impl Motor {
    #[inline(never)]
    pub(in crate::platformer) fn step_extended(
        &self,
        level: &Level,
        body: &mut BodyState,
        intent: Intent,
    ) -> Option<Death> {
        match Tick::new(self, level, body, intent) {
            Some(tick) => tick.run(body),
            None => self.step_plain(level, body, self.physics.rounded(intent)),
        }
    }

    /// Whether the next step starts a jump of any kind.
    pub(crate) fn will_jump(&self, level: &Level, body: &BodyState, intent: Intent) -> bool {
        match Tick::new(self, level, body, intent) {
            Some(tick) => tick.jumps(body),
            None => self.starts_jump(body, intent),
        }
    }

    /// The same body, whose first dash with no steering goes the way that it is seen to face.
    pub(crate) fn facing(&self, body: BodyState, facing: Facing) -> BodyState {
        let steered_left = self.physics.has_dash() && facing == Facing::Left;
        BodyState { timers: Clocks { steered_left, ..body.timers.unpack() }.pack(), ..body }
    }

    /// The timers of a body that something else has moved from `before` to `after`. A blow ends a dash
    /// or a powered jump, which would undo it, and the small errors of other physics do not.
    #[cold]
    pub(in crate::platformer) fn carried_timers(&self, before: &BodyState, after: &BodyState) -> Timers {
        let Some(moves) = &self.physics.moves else { return Timers::REST };
        let mut clocks = before.timers.unpack();
        let change = (after.vx - before.vx).abs().max((after.vy - before.vy).abs());
        if change > before.vx.abs().max(before.vy.abs()) / 4 {
            if !(moves.skims && after.vy.abs() < before.vy.abs()) {
                clocks.cut_power();
            }
            if clocks.dashing {
                (clocks.dashing, clocks.dash) = (false, moves.dash.map_or(0, |dash| dash.cooldown));
            }
        }
        if moves.committed_jump && after.vx != 0 {
            clocks.course = after.vx.signum() as i8;
        }
        if after.footing != Footing::Air {
            clocks.land();
        }
        clocks.pack()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::base::stored::Stored;
    use crate::platformer::Body;

    #[test]
    fn damaged_bytes_are_refused_or_step_without_a_panic() {
        let level: Level = "#...#\n#.H/#\n#####".parse().unwrap();
        let body = Body {
            jump_hold: 0.2,
            jump_curve: vec![0.5, 0.1],
            apex_gravity: Some(20.0),
            braking: Some(9.0),
            wall_slide_speed: Some(2.0),
            wall_jump_height: 2.0,
            dash_speed: 20.0,
            ..Body::default()
        };
        let motor = Motor::new(&body, 60).unwrap();
        let mut bytes = Vec::new();
        let mut rng = Rng::new(1);
        let mut state = motor.place(&level, [1, 1]).unwrap();
        motor.step(&level, &mut state, Intent::default().with_jump(true));
        (motor.clone(), state).save(&mut bytes);
        assert_eq!(Stored::load(&mut &bytes[..]), Some((motor, state)));
        let mut loaded = 0;
        for _ in 0..20_000 {
            let mut damaged = bytes.clone();
            let at = rng.below(bytes.len() as u32) as usize;
            // Extra bytes with the top bit set make a number huge.
            damaged.splice(at..at, (0..rng.below(4)).map(|_| 0xFF));
            damaged[at] ^= rng.below(128) as u8;
            let Some((motor, mut state)) = <(Motor, BodyState)>::load(&mut &damaged[..]) else { continue };
            loaded += 1;
            for _ in 0..20 {
                let intent = Intent::new(rng.below(3) as f32 - 1.0, rng.below(3) as f32 - 1.0);
                motor.step(
                    &level,
                    &mut state,
                    intent.with_jump(rng.below(3) > 0).with_dash(rng.below(9) == 0),
                );
                motor.observe(&state);
            }
        }
        assert!((1000..19_000).contains(&loaded), "{loaded}");
    }
}
