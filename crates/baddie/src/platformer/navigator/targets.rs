//! Turns targets into goals, and remembers the answers, since a whole crowd asks the same.

use super::Navigator;
use crate::base::fixed::Fixed;
use crate::base::stored::stored;
use crate::platformer::graph::{Goal, resting_place};
use crate::platformer::terrain::SpotId;
use crate::{Footing, Observation, Target};

const SLOTS: usize = 256;

/// A target as a goal, and the exact point to close in on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Destination {
    pub goal: Goal,
    pub at: (Fixed, Fixed),
    /// The surface there, if the hunter can stand on it.
    pub surface: Option<SpotId>,
    /// How long until the target is there.
    pub ticks: u32,
}
stored!(Destination { goal, at, surface, ticks } if |to| to.at.0.unsigned_abs().max(to.at.1.unsigned_abs()) <= 14_000 << 16);

impl Destination {
    pub const NONE: Self = Self { goal: Goal::ANY_REST, at: Goal::ANY_REST.centre, surface: None, ticks: 0 };
}

impl From<Goal> for Destination {
    fn from(goal: Goal) -> Self {
        Self { goal, at: goal.centre, surface: None, ticks: 0 }
    }
}

/// Recent targets, each in its own slot with luck.
#[derive(Clone, Default)]
pub(super) struct Targets(Vec<Option<(Target, Option<Destination>)>>);

impl Targets {
    pub fn forget(&mut self) {
        self.0.fill(None);
    }

    fn keep(&mut self, slot: usize, target: Target, destination: Option<Destination>) {
        if self.0.len() <= slot {
            self.0.resize(slot + 1, None);
        }
        self.0[slot] = Some((target, destination));
    }
}

impl Navigator {
    /// `None` for a body that is falling to its death.
    pub(crate) fn destination(&mut self, target: &Target) -> Option<Destination> {
        let cell = match target {
            Target::None => return Some(Destination::NONE),
            Target::Body(body) => return self.destination_of(body).copied(),
            Target::Cell(cell) => *cell,
        };
        let slot = (cell.column as usize).wrapping_add((cell.row as usize).wrapping_mul(37)) % SLOTS;
        if !matches!(self.targets.0.get(slot), Some(Some((known, _))) if known == target) {
            self.targets.keep(slot, *target, Some(Goal::stop_in(&self.graph, cell).into()));
        }
        self.targets.0[slot]?.1
    }

    #[inline(always)]
    pub(crate) fn destination_of(&mut self, body: &Observation) -> Option<&Destination> {
        let slot = ((body.id as usize) << 1 | usize::from(body.footing == Footing::Air)) % SLOTS;
        if !matches!(self.targets.0.get(slot), Some(Some((Target::Body(known), _))) if known.moves_like(body))
        {
            self.find_destination(body, slot);
        }
        self.targets.0[slot].as_ref()?.1.as_ref()
    }

    #[inline(never)]
    fn find_destination(&mut self, body: &Observation, slot: usize) {
        let graph = &self.graph;
        let destination = resting_place(graph, body).map(|(at, ticks)| {
            let surface = graph.terrain.under(at.0, at.1).map(|spot| graph.terrain.surface(spot));
            Destination { goal: Goal::touching(graph, body, at), at, surface, ticks }
        });
        self.targets.keep(slot, Target::Body(*body), destination);
    }
}
