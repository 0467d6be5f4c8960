//! How keen the senses are.

use crate::base::params::params;

params! {
    /// How keen one body's [`Senses`](super::Senses) are.
    pub struct SenseParams {
        /// How far it sees, from centre to centre. Too high, and it notices players from off the screen.
        sight_range: f32 = 8.0, 0..=1000 "tiles";
        /// The width of the whole cone about the way that it faces. At 360 it sees all round, and
        /// cannot be crept up on.
        sight_angle: f32 = 120.0, 0..=360 "degrees";
        /// Within this distance the cone does not matter, though walls do. Too low, and it ignores a
        /// player who is touching its back.
        feel_range: f32 = 1.5, 0..=1000 "tiles";
        /// Multiplies how far a noise carries to it. At 0 it is deaf.
        hearing: f32 = 1.0, 0..=100 "times";
        /// How long it takes to know what it has sensed. Too high, and it strikes at where the player was.
        reaction_time: f32 = 0.0, 0..=5 "seconds";
        /// How long it remembers a place after last sensing something there. Too low, and it forgets
        /// on the way.
        memory_time: f32 = 10.0, 0..=3600 "seconds";
    }
}
