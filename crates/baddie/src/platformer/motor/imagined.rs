//! A body with its controller's memory, as the planner imagines it. This is all that the planner knows of physics.

use super::controller::Memory;
use super::{BodyState, Motor};
use crate::base::fixed::{Fixed, TILE};
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::{Death, Footing, Intent, Level, Observation};

/// How far a game's own ground may be from the grid's.
pub(crate) const OFF_GRID: Fixed = TILE * 5 / 16;
/// Enough to keep a box out of what it touches, whatever rounding does.
const HAIR: Fixed = 4;

#[derive(Debug)]
pub(crate) struct State {
    pub body: BodyState,
    /// Only for a game's own controller.
    pub memory: Option<Box<Memory>>,
}
clone_in_place!(State { body, memory });
stored!(State { body, memory });

impl From<BodyState> for State {
    fn from(body: BodyState) -> Self {
        Self { body, memory: None }
    }
}

impl Default for State {
    fn default() -> Self {
        BodyState::still(0, 0, Footing::Air, 0).into()
    }
}

impl Motor {
    /// Moves a body by one tick among the tiles alone, and says what killed it if something did.
    #[inline(always)]
    pub(crate) fn advance(&self, level: &Level, state: &mut State, intent: Intent) -> Option<Death> {
        match &self.custom {
            None => self.step_on_tiles(level, &mut state.body, intent),
            Some(custom) => {
                custom.step(self, level, (&mut state.body, state.memory.get_or_insert_default()), intent)
            }
        }
    }

    /// The same among the level's moving parts, from a tick to the next.
    #[inline]
    pub(crate) fn advance_at(
        &self,
        level: &Level,
        tick: u64,
        state: &mut State,
        intent: Intent,
    ) -> Option<Death> {
        let Some(machinery) = level.machinery() else { return self.advance(level, state, intent) };
        let memory = self.custom.as_ref().map(|_| &mut **state.memory.get_or_insert_default());
        self.step_among((level, machinery), tick, (&mut state.body, memory), intent)
    }

    /// A body at rest at an x and feet. A game's controller is left to find its own floor from a little above.
    pub(crate) fn at_rest(&self, level: &Level, [x, feet]: [Fixed; 2], footing: Footing) -> State {
        let mut state = State::from(self.still(x, feet, footing));
        if self.custom.is_none() || footing == Footing::Air {
            return state;
        } else if footing == Footing::Ladder {
            self.advance(level, &mut state, Intent::new(0.0, -1.0));
            state.body = self.still(x, feet, state.body.footing);
            return state;
        }
        let collider = self.collider(level);
        let lifts = [OFF_GRID, TILE / 16].into_iter().filter(|_| self.has_own_terrain());
        let lift = { lifts }.find(|lift| collider.fits(x, feet - lift)).unwrap_or(HAIR);
        let aside =
            [-1, 1].into_iter().filter(|way| !collider.fits(x - way * HAIR, feet - lift)).sum::<i32>();
        state.body = self.still(x + aside * HAIR, feet - lift, Footing::Air);
        for _ in 0..self.tick_rate() / 2 {
            self.advance(level, &mut state, Intent::default());
            if state.body.footing != Footing::Air {
                // Once more, for a controller that finds its footing before it loses its speed.
                self.advance(level, &mut state, Intent::default());
                break;
            }
        }
        state
    }

    /// Gives a body what an observation shows of it, with the slack of other people's physics taken up.
    pub(crate) fn follow(&self, level: &Level, body: &mut BodyState, seen: &Observation) {
        let expected = *body;
        self.adopt(body, seen);
        if self.custom.is_some() {
            // Its terrain may not be ours, so only rounding is allowed for.
            let collider = self.collider(level);
            if (expected.x, expected.feet) != (body.x, body.feet) {
                body.feet -= if body.footing == Footing::Ground { HAIR } else { 0 };
                let is_clear = |way: &i32| collider.fits(body.x + way * HAIR, body.feet);
                body.x += HAIR * [-1, 1].into_iter().filter(is_clear).sum::<i32>();
            }
            return;
        }
        let adopted = *body;
        self.settle(level, body);
        // A controller with a skin can stand a hair beyond a lip. It is taken to be on it.
        for by in [-1, 1, -2, 2].into_iter().map(|count| count * TILE / 32) {
            if seen.footing == Footing::Ground && body.footing != Footing::Ground {
                let mut shifted = BodyState { x: adopted.x + by, feet: adopted.feet - TILE / 16, ..adopted };
                self.settle(level, &mut shifted);
                *body = if shifted.footing == Footing::Ground { shifted } else { *body };
            }
        }
    }
}
