//! The kinds of game, of actor and of death.

use crate::base::names::named_enum;

named_enum! {
    /// How bodies move.
    #[non_exhaustive]
    pub enum World {
        /// Seen from the side, with gravity.
        Platformer = "platformer",
        /// Seen from above.
        Topdown = "topdown",
        /// Seen from the side, by ships that fly.
        Flight = "flight",
    }
}

named_enum! {
    /// Whether an actor is a player, which also decides its default [`Team`](crate::Team). Some terrain stops only one of them.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Role {
        /// The one who is chased.
        Player = "player",
        /// One who chases.
        #[default]
        Enemy = "enemy",
    }
}

named_enum! {
    /// What killed a body.
    #[non_exhaustive]
    pub enum Death {
        /// It touched a hazard.
        Hazard = "hazard",
        /// It fell out of the bottom of the level.
        Pit = "pit",
        /// Terrain closed over it with no room nearby.
        Crushed = "crushed",
        /// Its health ran out.
        Wounds = "wounds",
        /// A ship flew into terrain, or an edge of the level.
        Terrain = "terrain",
        /// A missile hit a ship.
        Missile = "missile",
        /// Two ships met.
        Collision = "collision",
        /// Its brain took the action `die`.
        Scripted = "scripted",
        /// It floated or passed out of the level.
        Outside = "outside",
    }
}
