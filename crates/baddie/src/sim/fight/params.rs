//! How one actor gives and takes blows.

use crate::base::params::params;
use crate::{Error, Params, Role};

params! {
    /// What an actor's touch does, and what becomes of it when it is hit.
    pub struct FightParams {
        /// The health that its touch or gaze takes, in place of a catch. It arms a guard's or a player's touch too.
        /// Unset, a catch ends a player's run, and takes `damage` from anyone else.
        contact_damage: Option<u32> = None, 0..=65_535 "points";
        /// The least time from one touch that hurts to the next.
        contact_cooldown: f32 = 0.5, 0..=600 "seconds";
        /// How far a touch that hurts throws its victim.
        contact_knockback: f32 = 0.0, 0..=64 "tiles";
        /// How long a touch that hurts stuns its victim.
        contact_stun: f32 = 0.0, 0..=600 "seconds";
        /// How long nobody can hurt or catch it after it has been hurt or revived.
        invulnerability: f32 = 0.0, 0..=600 "seconds";
        /// How much of each blow's stun and knock-back it shrugs off. A boss may want 1.
        poise: f32 = 0.0, 0..=1 "of the blow";
        /// A player who dies or is caught comes back where it started after this long, and its run goes on.
        respawn: Option<f32> = None, 0..=600 "seconds";
        /// How many lives a player with `respawn` has, counting the first. Unset, they never run out.
        lives: Option<u32> = None, 1..=65_535 "lives";
    }
}

impl FightParams {
    /// The rules that span keys. They are not in `validate`, because keys are set one at a time and in any order.
    pub(in crate::sim) fn check_for(&self, role: Role) -> Result<(), Error> {
        self.validate()?;
        let (key, message) = match (self.respawn, self.lives) {
            (Some(_), _) if role != Role::Player => {
                ("respawn", "is for players, and this is an enemy; leave it out")
            }
            (None, Some(_)) => ("lives", "counts a player's respawns; set `respawn` too, or leave it out"),
            _ => return Ok(()),
        };
        Err(Error::Invalid { key, message: message.into() })
    }
}
