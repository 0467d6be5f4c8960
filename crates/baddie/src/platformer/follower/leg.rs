//! The part of a route that a body is on.

use crate::base::area::Area;
use crate::base::fixed::{FAR, Fixed};
use crate::base::stored::stored;
use crate::platformer::prover::{Cursor, Move, Script, Target};
use crate::platformer::terrain::SpotId;

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Leg {
    #[default]
    None,
    Walk(Walk),
    Move(Attempt),
}
stored!(enum Leg { 0 => None, 1 => Walk(walk), 2 => Move(attempt) });

impl Leg {
    pub fn amend(&mut self, change: impl FnOnce(&mut Attempt)) {
        if let Self::Move(attempt) = self {
            change(attempt);
        }
    }
}

/// Along one surface or ladder.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walk {
    /// The x and feet to stop at.
    pub to: [Fixed; 2],
    pub is_ladder: bool,
    /// The least and greatest x that it is known to be safe at.
    pub limits: [Fixed; 2],
    /// At the end of a route to a body, the stretch within which it follows that: in x, or on a ladder in feet.
    pub closing: Option<[Fixed; 2]>,
    pub hop: Option<Hop>,
    /// Where the body has been trying to leave, and for how many ticks.
    pub stuck_at: [Fixed; 2],
    pub stuck_for: f32,
}
stored!(Walk { to, is_ladder, limits, closing, hop, stuck_at, stuck_for } if |walk| {
    is_in_range(&[walk.to, walk.limits, walk.closing.unwrap_or_default(), walk.stuck_at])
});

/// The link that a walk leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub take_off: SpotId,
    pub landing: SpotId,
    /// Where the next walk ends, and where a link leads from there.
    pub onward: SpotId,
    pub beyond: Option<SpotId>,
    pub stage: Stage,
}
stored!(Hop { take_off, landing, onward, beyond, stage });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The route is not yet proven far enough to leave the surface.
    Held,
    /// It will look for a move from however it is going when it gets near.
    Approach,
    /// That failed, so it is going to where the link was proven from.
    FromRest,
}
stored!(enum Stage { 0 => Held, 1 => Approach, 2 => FromRest });

/// A script that is being run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub target: Target,
    pub window: Area,
    pub script: Script,
    /// The tick that was last run, if any has been.
    pub done: Option<Cursor>,
    /// How far the time is ahead of the script, in ticks.
    pub overdue: f32,
    pub kind: Move,
    pub landing: SpotId,
    pub lands_at: [Fixed; 2],
    /// Whether the body has left where it started from.
    pub has_left: bool,
    /// Whether its run-up has to keep the room for error that it was found with.
    pub is_strict: bool,
    /// The fingerprint of the level that the script was last tried in.
    pub tried_in: u64,
    /// How many of the route's later landings it has tried to fly straight on to.
    pub shortcuts: u8,
}
stored!(Attempt { target, window, script, done, overdue, kind, landing, lands_at, has_left, is_strict, tried_in, shortcuts } if |attempt| {
    attempt.overdue.abs() <= 16.0 && is_in_range(&[attempt.lands_at])
});

fn is_in_range(pairs: &[[Fixed; 2]]) -> bool {
    pairs.as_flattened().iter().all(|at| at.unsigned_abs() <= (FAR + FAR / 4) as u32)
}
