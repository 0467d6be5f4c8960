//! What a brain can do at once: on entering or leaving a state, or when a condition holds.

use std::fmt;

use crate::base::error::check_range;
use crate::base::names::named_enum;
use crate::base::params::{choice_field, params};
use crate::brain::missile::Label;
use crate::{Error, Params, World};

/// Something that takes no time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Presses jump, and holds it to the top.
    Jump,
    /// Changes the way that it is heading.
    Turn(Way),
    /// Launches missiles.
    Fire(Aim, FireParams),
    /// Tells its team where the opponent was last sensed, with a noise that carries so many tiles of walking.
    Shout(f32),
    /// Adds another enemy of the same blueprint, in the state of this name.
    Spawn(&'static str, SpawnParams),
    /// Ends its life.
    Die,
    /// Adds to the counter of this name.
    Count(&'static str, i32),
    /// Puts the counter of this name back to 0.
    Reset(&'static str),
    /// Sends the game an event of this name.
    Tell(&'static str),
}

named_enum! {
    /// A way to head.
    #[non_exhaustive]
    pub enum Way {
        /// The opposite of its own.
        Round = "round",
        /// Toward the opponent.
        Toward = "toward",
        /// Away from the opponent.
        Away = "away",
        /// Any that it can face.
        Random = "random",
        /// Left.
        Left = "left",
        /// Right.
        Right = "right",
        /// Up, for one that floats or is seen from above.
        Up = "up",
        /// Down, for the same.
        Down = "down",
        /// A quarter turn, for the same.
        Clockwise = "clockwise",
        /// A quarter turn the other way.
        Anticlockwise = "anticlockwise",
    }
}

named_enum! {
    /// Where a missile is sent. With no opponent, all go the way that it is heading.
    #[non_exhaustive]
    pub enum Aim {
        /// The way that it is heading.
        Straight = "straight",
        /// At the opponent.
        Aimed = "aimed",
        /// At where the opponent will be.
        Leading = "leading",
        /// In an arc that clears the terrain and comes down on the opponent.
        Lobbed = "lobbed",
    }
}

params! {
    /// The tuning of [`Action::Fire`].
    pub struct FireParams {
        /// How fast a missile flies. For a lob, it is the most across the ground.
        speed: f32 = 10.0, 0.1..=200 "tiles a second";
        /// How many go at once.
        missiles: u32 = 1, 1..=64 "missiles";
        /// The angle from each of them to the next.
        spread: f32 = 15.0, 0..=360 "degrees";
        /// Turns them all from their aim. Facing left or right, it is upward.
        angle: f32 = 0.0, -360..=360 "degrees";
        /// What pulls a missile down. Unset, it is 30 for a lob and otherwise nothing.
        gravity: Option<f32> = None, 1..=1000 "tiles a second squared";
        /// How far a lob rises over the higher of its two ends. It goes higher or lower if terrain is in the way.
        arc: f32 = 2.0, 0.1..=64 "tiles";
        /// The side of a missile's box.
        size: f32 = 0.3, 0.05..=16 "tiles";
        /// How far above the feet it starts. Unset, it starts from the middle.
        height: Option<f32> = None, 0.05..=64 "tiles";
        /// How long it flies if it hits nothing.
        lifetime: f32 = 5.0, 0.01..=60 "seconds";
        /// Whether it passes through terrain.
        through: bool = false;
        /// The health that it takes.
        damage: u32 = 1, 0..=65_535 "points";
        /// How far it throws its victim.
        knockback: f32 = 0.0, 0..=64 "tiles";
        /// How long it stuns its victim.
        stun: f32 = 0.0, 0..=600 "seconds";
        /// What the game is told that it is.
        name: Option<String> = None;
    }
    check check_name;
}

fn check_name(params: &FireParams) -> Result<(), Error> {
    let is_fit = |name: &str| Label::new(name).is_some() && !name.contains(char::is_control);
    if params.name.as_deref().is_none_or(is_fit) {
        return Ok(());
    }
    let message = format!("cannot be that; use at most {} bytes, with no control characters", Label::LONGEST);
    Err(Error::Invalid { key: "name", message })
}

named_enum! {
    /// Where a new enemy starts.
    #[non_exhaustive]
    pub enum Spot {
        /// Where its parent is.
        Here = "here",
        /// In its parent's column, at the opponent's height.
        Row = "row",
        /// At its parent's height, in the opponent's column.
        Column = "column",
    }
}
choice_field!(Spot);

params! {
    /// The tuning of [`Action::Spawn`]. The new enemy has its parent's body, team, heading and parameters.
    pub struct SpawnParams {
        /// Where it starts: `here`, or in the opponent's `row` or `column`.
        at: Spot = Spot::Here;
        /// How far on from there, the way that its parent is heading. One that starts behind heads the other way.
        ahead: f32 = 0.0, -64..=64 "tiles";
        /// How far above there.
        above: f32 = 0.0, -64..=64 "tiles";
        /// Its size.
        size: f32 = 1.0, 0.1..=10 "times its parent's";
        /// Its health. Unset, it is the most that its parent can have.
        health: Option<u32> = None, 1..=65_535 "points";
        /// None is added while so many that this parent has spawned are alive.
        most: Option<u32> = None, 1..=1000 "enemies";
    }
}

impl Action {
    /// # Errors
    /// If a number is out of range, or it means nothing in this world.
    pub fn validate(&self, world: World) -> Result<(), Error> {
        match self {
            Self::Jump => only_in_platformers("jump", world),
            Self::Fire(_, params)
                if world == World::Topdown && params.gravity.or(params.height).is_some() =>
            {
                let key = if params.gravity.is_some() { "gravity" } else { "height" };
                Err(Error::Invalid {
                    key,
                    message: "is for worlds that are seen from the side; leave it out".into(),
                })
            }
            Self::Fire(_, params) => params.validate(),
            Self::Spawn(_, params) => params.validate(),
            Self::Shout(range) => check_range("shout", *range, (0.0, 1024.0), "tiles"),
            _ => Ok(()),
        }
    }
}

pub(super) fn only_in_platformers(key: &'static str, world: World) -> Result<(), Error> {
    if world == World::Platformer {
        return Ok(());
    }
    Err(Error::Invalid { key, message: format!("is for a platformer, not a {world} world; leave it out") })
}

/// A few words, for diagrams.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Jump => f.write_str("jump"),
            Self::Turn(way) => write!(f, "turn {way}"),
            Self::Fire(aim, FireParams { missiles: 1, .. }) => write!(f, "fire {aim}"),
            Self::Fire(aim, params) => write!(f, "fire {} {aim}", params.missiles),
            Self::Shout(_) => f.write_str("shout"),
            Self::Spawn(state, _) => write!(f, "spawn {state}"),
            Self::Die => f.write_str("die"),
            Self::Count(name, 1) => write!(f, "count {name}"),
            Self::Count(name, by) => write!(f, "count {name} by {by}"),
            Self::Reset(name) => write!(f, "reset {name}"),
            Self::Tell(name) => write!(f, "tell {name}"),
        }
    }
}
