//! Picks the few actors that may have a contact to judge, with no second look at the others.

use crate::base::fixed::Fixed;
use crate::base::rect::Rect;
use crate::sim::perception::Sides;
use crate::{Actor, Level, Observation, Team};

const EVERYWHERE: Rect = Rect { left: Fixed::MIN, top: Fixed::MIN, right: Fixed::MAX, bottom: Fixed::MAX };
/// With more opponents than this, one box round them would rule out too few.
const MOST_OPPONENTS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct BroadPhase {
    /// For each actor, its team and a box round where it has been in this tick.
    bounds: Vec<(Team, Rect)>,
    picked: Vec<usize>,
}

impl BroadPhase {
    /// Call it for each actor in order, when it has moved.
    #[inline(always)]
    pub fn note(&mut self, actor: &Actor, tick_rate: u32) {
        let bounds = if actor.only_touches() { swept(&actor.observation(), tick_rate) } else { EVERYWHERE };
        self.bounds.push((actor.team(), bounds));
    }

    /// Picks among those noted, or with `picks_all` takes everyone. Returns how many it has.
    pub fn pick(&mut self, level: &Level, sides: &Sides, tick_rate: u32, picks_all: bool) -> usize {
        self.picked.clear();
        let mut index = 0;
        for run in self.bounds.chunk_by(|a, b| a.0 == b.0) {
            let (opponents, _) = sides.shown_to(run[0].0);
            let near = if picks_all { EVERYWHERE } else { around(opponents, level, tick_rate) };
            for &(_, bounds) in run {
                // One branch in place of four that cannot be foreseen.
                if (bounds.left <= near.right)
                    & (near.left <= bounds.right)
                    & (bounds.top <= near.bottom)
                    & (near.top <= bounds.bottom)
                {
                    self.picked.push(index);
                }
                index += 1;
            }
        }
        self.bounds.clear();
        self.picked.len()
    }

    /// The index of one that was picked. They are in order.
    pub fn picked(&self, place: usize) -> usize {
        self.picked[place]
    }
}

/// A box round all of where a body has been in the last tick.
#[inline(always)]
fn swept(body: &Observation, tick_rate: u32) -> Rect {
    // A shift is quicker than a division, and errs toward more.
    let [across, down] = body.velocity.map(|speed| speed.abs() >> tick_rate.ilog2());
    Rect::around(body.centre(), [body.half_width + across, body.half_height + down])
}

/// The same for several. Round none it is inside out, and meets only [`EVERYWHERE`].
fn around(bodies: &[Observation], level: &Level, tick_rate: u32) -> Rect {
    if bodies.len() > MOST_OPPONENTS {
        return EVERYWHERE;
    }
    let nowhere = Rect { left: Fixed::MAX, top: Fixed::MAX, right: Fixed::MIN, bottom: Fixed::MIN };
    bodies.iter().map(|body| swept(body, tick_rate)).fold(nowhere, |all, body| {
        let across = if level.wrap().joins(0) { EVERYWHERE } else { body };
        let down = if level.wrap().joins(1) { EVERYWHERE } else { body };
        Rect {
            left: all.left.min(across.left),
            top: all.top.min(down.top),
            right: all.right.max(across.right),
            bottom: all.bottom.max(down.bottom),
        }
    })
}

impl Actor {
    /// Whether it can do nothing on this tick but to an opponent that its own box has met. A ghost also meets one that it
    /// has swapped cells with.
    #[inline(always)]
    fn only_touches(&self) -> bool {
        let is_active = self.catching | self.intent.attack | (self.cooling > 0) | self.is_scripted();
        !is_active && self.brain.as_ref().is_some_and(|brain| !brain.gazes() && brain.ghost().is_none())
    }
}
