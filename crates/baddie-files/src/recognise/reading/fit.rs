//! Tests a reading against the level: could this be played?

use super::claim::Actor;
use super::sample::{Ground, Sample};
use crate::World;

/// What a level with nothing to stop or hold a body loses.
const NO_GROUND: f64 = 5.0;
/// What one with no room to move loses. No name outweighs it.
const NO_ROOM: f64 = 12.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// What holds in any world: there is ground and open space, and nobody is inside a wall. It is never above 0.
    pub soundness: f64,
    /// How well the rest of the level agrees with this terrain.
    pub support: f64,
}

/// A reading, drawn on the sample.
pub(super) struct Sketch<'a> {
    pub sample: &'a Sample,
    pub cells: &'a [Ground],
    pub actors: &'a [Actor],
}

/// A share, which counts for less the fewer things it was taken over.
#[derive(Clone, Copy, Default)]
pub(super) struct Poll {
    yes: f64,
    all: f64,
}

impl Poll {
    pub(super) fn add(&mut self, weight: f64, holds: bool) {
        self.all += weight;
        self.yes += if holds { weight } else { 0.0 };
    }

    pub(super) fn all(self) -> f64 {
        self.all
    }

    pub(super) fn share(self) -> f64 {
        if self.all > 0.0 { self.yes / self.all } else { 0.0 }
    }

    /// How far the share is above `usual`. With `half` things, that counts for half.
    pub(super) fn above(self, usual: f64, half: f64) -> f64 {
        (self.share() - usual) * self.all / (self.all + half)
    }
}

impl Sketch<'_> {
    /// `certain` is what all readings share, and `wanted` are the cells of everything that is drawn as if it mattered.
    pub(super) fn fit(&self, world: World, has_ground: bool, certain: &[Ground], wanted: &[usize]) -> Fit {
        let stride = self.sample.stride;
        let [mut open, mut lethal, mut spanned, mut ladders, mut hazards] = [Poll::default(); 5];
        for (top, height) in self.sample.columns() {
            let mut has_floor = false;
            for cell in (top..).step_by(stride).take(height) {
                let own = self.cells[cell];
                let above = self.cells[cell - stride];
                let below = self.cells[cell + stride];
                open.add(1.0, !matches!(own, Ground::Solid | Ground::Hazard));
                lethal.add(1.0, own == Ground::Hazard);
                has_floor |= own.holds();
                let is_beside_ground = || self.cells[cell - 1].holds() || self.cells[cell + 1].holds();
                if own == Ground::Ladder && below != Ground::Ladder {
                    ladders.add(1.0, below.holds());
                }
                if own == Ground::Ladder && above != Ground::Ladder {
                    ladders.add(1.0, above != Ground::Solid && is_beside_ground());
                }
                // A reading gets no credit for hazards of its own making.
                if own == Ground::Hazard && below != Ground::Hazard && certain[cell] == Ground::Hazard {
                    hazards.add(1.0, below.holds() || above.holds() || is_beside_ground());
                }
            }
            spanned.add(1.0, has_floor);
        }
        let mut buried = Poll::default();
        self.actors.iter().for_each(|actor| buried.add(actor.weight, self.is_buried(actor, world)));
        let mut soundness = -6.0 * buried.above(0.0, 1.5) - if has_ground { 0.0 } else { NO_GROUND };
        // A level of a few cells is a test of something else.
        if open.all > 8.0 {
            soundness -= if open.share() < 0.04 { NO_ROOM } else { 0.0 }
                + if lethal.share() > 0.4 { 5.0 } else { 0.0 };
        }
        if world != World::Platformer {
            return Fit { soundness, support: 0.0 };
        }
        let [mut explained, mut caught] = [Poll::default(); 2];
        wanted.iter().for_each(|&cell| explained.add(1.0, self.cells[cell] != Ground::Open));
        for actor in self.actors.iter().filter(|actor| actor.is_spawn) {
            let mut fall =
                self.cells[actor.feet..].iter().step_by(stride).take_while(|own| **own != Ground::Outside);
            caught.add(actor.weight, fall.any(|own| own.holds()));
        }
        let support = 4.0 * self.standing().above(0.0, 1.5)
            + 3.0 * caught.above(0.0, 1.5)
            + 3.0 * ladders.above(0.0, 2.0)
            + 2.0 * hazards.above(0.0, 4.0)
            + 1.5 * spanned.share()
            + 2.0 * explained.share();
        Fit { soundness, support }
    }

    /// Seen from the side, a marker is often sunk into the ground that it stands on.
    fn is_buried(&self, actor: &Actor, world: World) -> bool {
        let is_solid = |cell: usize| self.cells[cell] == Ground::Solid;
        is_solid(actor.centre)
            && (world == World::Topdown && actor.centre == actor.feet
                || is_solid(actor.centre - self.sample.stride))
    }

    /// Whether there is a floor at this cell's top or bottom.
    pub(super) fn has_footing(&self, cell: usize) -> bool {
        let [above, own, below] =
            [cell - self.sample.stride, cell, cell + self.sample.stride].map(|cell| self.cells[cell]);
        if own.holds() { above != Ground::Solid } else { below.holds() }
    }

    /// Whether the actors are on the ground. Pickups are often not.
    pub(super) fn standing(&self) -> Poll {
        let mut poll = Poll::default();
        for actor in self.actors {
            poll.add(
                if actor.is_spawn { actor.weight } else { actor.weight / 2.0 },
                self.has_footing(actor.feet),
            );
        }
        poll
    }
}
