//! When to let go of a variable jump, and when to jump again in the air.

use super::{Front, Sweep};
use crate::fixed::{Fixed, HALF, TILE, cell_of};
use crate::level::Planes;
use crate::platformer::collider::Collider;
use crate::platformer::graph::script::Buttons;
use crate::platformer::physics::Physics;

/// How far above a tile line a jump that is timed to clear it should peak.
const CLEARANCE: Fixed = TILE / 16;

impl Sweep {
    /// Starts the fronts that let go of the button or jump again now. Each is timed by the tile
    /// line that it just clears, not by the clock.
    pub(super) fn branch(&mut self, collider: &Collider<'_>, physics: &Physics, front: &Front) {
        if front.jump_in.is_some() || front.grounded {
            return;
        }
        let line = |feet: Fixed| cell_of(feet + CLEARANCE);
        let holding = front.next.has(Buttons::JUMP) && front.vy < 0;
        if physics.variable_jump && holding && front.vy < -4 * physics.gravity {
            let cut_peak = |feet: Fixed, vy: Fixed| feet - physics.rise(-physics.fall(vy, true));
            let now = cut_peak(front.feet, front.vy);
            let before = cut_peak(front.feet - front.vy, front.vy - physics.gravity);
            let later = cut_peak(front.feet + front.vy + physics.gravity, front.vy + physics.gravity);
            let shortest = front.vy == -physics.jump_speed || front.ticks() == 0;
            let ducks = collider.level.uses(Planes::HAZARD)
                && cell_of(now - collider.height) != cell_of(later - collider.height);
            if shortest || ducks || line(now) != line(before) {
                let may_jump_again = shortest && front.plain;
                self.fronts.push(Front { next: Buttons::default(), may_jump_again, plain: false, ..*front });
            }
        }
        if front.air_jumps_left > 0 && front.may_jump_again {
            let peak = front.feet - physics.jump_height;
            let at_the_top = (0..physics.gravity).contains(&front.vy);
            let next_line = if front.vy < 0 { peak - front.vy } else { peak + front.vy };
            let last_chance =
                front.vy > 0 && cell_of(front.feet - 1) != cell_of(front.feet + front.vy + physics.gravity);
            // High above the level, the same jump made later does as well.
            let near_terrain = front.vy < physics.max_fall_speed || cell_of(front.feet + front.vy) >= -2;
            let timely = at_the_top || last_chance || line(peak) != line(next_line);
            if timely && near_terrain || front.ticks() == 0 {
                // The button has to come up for a tick first.
                let jump_in = Some(u8::from(front.phase.buttons.has(Buttons::JUMP)));
                let (next, air_jumps_left) = (Buttons::default(), front.air_jumps_left - 1);
                self.air_jumps.push(Front { jump_in, next, air_jumps_left, plain: false, ..*front });
            }
        }
    }

    /// Of the air jumps from about the same height, keeps the first in each place and the widest.
    pub(super) fn choose_air_jumps(&mut self, physics: &Physics) {
        let band = |front: &Front| (front.feet - physics.jump_height + CLEARANCE).div_euclid(HALF);
        self.air_jumps.sort_by_key(|front| (band(front), front.ticks()));
        for rivals in self.air_jumps.chunk_by(|a, b| band(a) == band(b)) {
            self.kept.clear();
            for front in rivals {
                if !self.kept.iter().any(|kept| !kept.span.meet(front.span).is_empty()) {
                    self.kept.push(*front);
                }
            }
            for front in rivals.iter().rev() {
                if !self.kept.iter().any(|kept| kept.span.meet(front.span) == front.span) {
                    self.kept.push(*front);
                }
            }
            self.fronts.extend(&self.kept);
        }
        self.air_jumps.clear();
    }
}
