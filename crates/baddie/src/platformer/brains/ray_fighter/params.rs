//! The ray-fighter's tuning.

use crate::AttackParams;
use crate::base::params::params;
use crate::platformer::HunterParams;

params! {
    /// The tuning of a [`RayFighter`](super::RayFighter).
    pub struct RayFighterParams {
        /// How far each ray reaches.
        ray_range: f32 = 32.0, 0..=1000 "tiles";
        /// How many rays go up or down.
        vertical_rays: u32 = 9, 0..=64 "rays";
        /// The width that those are spread over. Too high, and a player fits between two of them.
        band_width: f32 = 4.0, 0..=256 "tiles";
        /// It keeps to the place that it chose until the player has moved this far. Too low, and it
        /// turns back whenever its rays lose the player.
        rethink_distance: f32 = 3.0, 0..=1000 "tiles";
        /// How many of the platforms that it last chose it remembers, to try others first. At 0 it can
        /// go round the same few for ever.
        platform_memory: u32 = 16, 0..=16 "platforms";
        /// It evades with this much of its health or less. At 0 it never does.
        evade_health: f32 = 0.3, 0..=1 "of its full health";
    }
    include {
        /// Its strike.
        attack: AttackParams;
        /// How it finds its way.
        hunter: HunterParams;
    }
}
