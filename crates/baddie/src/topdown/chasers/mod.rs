//! The chasers, after the enemies of the Eggerland games. They share two states.
//!
//! - `charge` wants the first direction that is closer among ahead, clockwise, anticlockwise and
//!   behind. If that step is not free, it patrols in the same decision.
//! - `patrol` follows the wall, with its hand toward the direction that was blocked, until it has
//!   stepped that way. It can circle for ever, and that is part of the character.

mod alma;
mod leeper;
mod skull;

pub use alma::{Alma, AlmaParams};
pub use leeper::Leeper;
pub use skull::Skull;

use super::Motor;
use super::motor::Throttle;
use super::stride::{Stride, arrow};
use crate::base::fixed::{Fixed, HALF};
use crate::base::names::named_enum;
use crate::base::stored::stored;
use crate::draw::{Layer, Shape};
use crate::machine::{Chart, Hooks, Machine, Transition};
use crate::{Facing, Focus, Intent, Level, Observation, Situation};

named_enum! {
    /// What an [`Alma`], [`Skull`] or [`Leeper`] is doing.
    #[non_exhaustive]
    pub enum ChaserState {
        /// It steps toward the player.
        Charge = "charge",
        /// It follows the wall that stopped its charge.
        Patrol = "patrol",
        /// An alma rolls along its row.
        Roll = "roll",
        /// A skull is still and harmless.
        Waiting = "waiting",
        /// A leeper is still for good.
        Sleeping = "sleeping",
    }
}

named_enum! {
    enum Cause {
        Blocked = "step blocked",
        PastTheWall = "stepped the way it charged",
        InRow = "player in its row",
        Stopped = "roll stopped",
        NoHearts = "no hearts left",
        Touched = "touched the player",
    }
}

const BLOCKED: Transition<ChaserState, Cause> =
    Transition::new(ChaserState::Charge, Cause::Blocked, ChaserState::Patrol);
const PAST_THE_WALL: Transition<ChaserState, Cause> =
    Transition::new(ChaserState::Patrol, Cause::PastTheWall, ChaserState::Charge);

/// What every chaser remembers.
#[derive(Clone, Copy, Debug, Default)]
struct Bearings {
    focus: Focus,
    /// `None` until it has seen which way its body faces.
    heading: Option<Facing>,
    charge_direction: Facing,
    /// The quarter turn toward the wall: 1 is clockwise and -1 anticlockwise.
    hand: i32,
    past_the_wall: bool,
    touched: bool,
    /// Whether it wanted a step at its last decision and had none.
    is_blocked: bool,
    /// How far below it the player was on its last tick.
    depth: Fixed,
    /// Whether the player has been in its row, or through it, since its last decision.
    has_crossed: bool,
}
stored!(Bearings { focus, heading, charge_direction, hand, past_the_wall, touched, is_blocked }
    added "crossing" { depth, has_crossed });

/// One decision.
struct Decision<'a, 'b, 'c> {
    bearings: &'a mut Bearings,
    stride: &'a Stride<'b, 'c>,
    /// From its centre to the player's.
    to_player: Option<[Fixed; 2]>,
    /// The way to roll at a player in its row, once that has been found free.
    roll: Option<Facing>,
}

impl Bearings {
    fn think(
        &mut self,
        (machine, chart): (&mut Machine<ChaserState, Cause>, &Chart<'_, ChaserState, Cause>),
        mut situation: Situation<'_>,
        motor: &Motor,
    ) -> Intent {
        machine.tick();
        let me = situation.me;
        let watched = self.focus;
        let player = self.focus.pick(&situation);
        self.watch_row(situation.level, player.map_or(0, |player| player.y - me.y), self.focus == watched);
        self.heading.get_or_insert(me.facing);
        let mut stride = Stride::of_motor(&mut situation, motor);
        let throttle =
            |state: ChaserState| if state == ChaserState::Roll { Throttle::DASH } else { Throttle::WALK };
        let is_still = matches!(machine.state(), ChaserState::Waiting | ChaserState::Sleeping);
        if !is_still
            && (!self.touched || stride.under_way().is_some())
            && let Some(intent) = stride.finish(throttle(machine.state()))
        {
            return intent;
        }
        let to_player = player.map(|player| [player.x - me.x, player.y - me.y]);
        let mut decision = Decision { bearings: self, stride: &stride, to_player, roll: None };
        while machine.decide(chart, &mut decision).is_some() {}
        let step = match machine.state() {
            ChaserState::Charge => decision.wanted(),
            ChaserState::Patrol if player.is_some() => decision.along_the_wall(),
            ChaserState::Roll => Some(decision.heading()),
            _ => None,
        };
        // Only a chaser that is held in its state can want a step that is not free.
        let is_moving = matches!(machine.state(), ChaserState::Patrol | ChaserState::Roll) || step.is_some();
        let step = step.filter(|&way| stride.is_free(way));
        let boxed_in =
            decision.toward_in_row().filter(|_| step.is_none() && machine.state() == ChaserState::Patrol);
        self.has_crossed = false;
        self.heading = step.or(boxed_in).or(self.heading);
        self.is_blocked = is_moving && step.is_none();
        self.past_the_wall = step == Some(self.charge_direction);
        match step {
            Some(way) => stride.take(way, throttle(machine.state())),
            None => Intent { look: boxed_in, ..stride.stand() },
        }
    }

    /// It looks on every tick, since a player can be across its row and back within one of its steps.
    fn watch_row(&mut self, level: &Level, depth: Fixed, is_same_player: bool) {
        let before = std::mem::replace(&mut self.depth, depth);
        // Half way round a joined edge, a player goes from above to below without coming near.
        let is_far_side = level.wrap().joins(1) && (depth - before).abs() > level.height() * HALF;
        let crosses = before != 0 && depth.signum() != before.signum() && !is_far_side;
        self.has_crossed = is_same_player && (self.has_crossed || crosses);
    }

    fn draw(&self, state: ChaserState, me: &Observation, layer: Layer, shapes: &mut Vec<Shape>) {
        if layer != Layer::Choices || matches!(state, ChaserState::Waiting | ChaserState::Sleeping) {
            return;
        }
        shapes.extend(self.heading.map(|way| arrow(me, way, state.name())));
        if state == ChaserState::Patrol {
            shapes.push(arrow(me, self.charge_direction, "blocked"));
        }
    }
}

impl Decision<'_, '_, '_> {
    fn heading(&self) -> Facing {
        self.bearings.heading.unwrap_or_default()
    }

    /// How far the player is in a direction. It is negative if the player is the other way.
    fn player_along(&self, way: Facing) -> Fixed {
        self.to_player.map_or(0, |offset| offset[way.axis()] * way.sign())
    }

    fn wanted(&self) -> Option<Facing> {
        let mut ways = [0, 1, -1, 2].into_iter().map(|quarters| self.heading().turned(quarters));
        ways.find(|&way| self.player_along(way) > self.stride.length(way) / 2)
    }

    fn along_the_wall(&self) -> Option<Facing> {
        let hand = self.bearings.hand;
        let mut ways = [hand, 0, -hand, 2].into_iter().map(|quarters| self.heading().turned(quarters));
        ways.find(|&way| self.stride.is_free(way))
    }

    /// The way to a player whose centre is at exactly its own height.
    fn toward_in_row(&self) -> Option<Facing> {
        self.toward_across().filter(|_| self.bearings.depth == 0)
    }

    fn toward_across(&self) -> Option<Facing> {
        self.to_player.filter(|&[dx, _]| dx != 0).map(|[dx, _]| Facing::along(0, dx))
    }
}

impl Hooks<ChaserState, Cause> for Decision<'_, '_, '_> {
    fn holds(&mut self, cause: Cause) -> bool {
        match cause {
            Cause::Blocked => self.wanted().is_some_and(|way| !self.stride.is_free(way)),
            Cause::PastTheWall => self.bearings.past_the_wall,
            Cause::InRow => {
                let way = if self.bearings.has_crossed { self.toward_across() } else { self.toward_in_row() };
                self.roll = way.filter(|&way| self.stride.is_free(way));
                self.roll.is_some()
            }
            Cause::Stopped => !self.stride.is_free(self.heading()),
            Cause::NoHearts => self.stride.situation.level.hearts() == 0,
            Cause::Touched => self.bearings.touched,
        }
    }

    fn enter(&mut self, state: ChaserState) {
        match (state, self.wanted()) {
            (ChaserState::Patrol, Some(blocked)) => {
                let turn = if self.player_along(blocked.turned(1)) >= 0 { 1 } else { -1 };
                let heading = Some(blocked.turned(turn));
                *self.bearings = Bearings {
                    heading,
                    charge_direction: blocked,
                    hand: -turn,
                    past_the_wall: false,
                    ..*self.bearings
                };
            }
            (ChaserState::Patrol, None) => self.bearings.hand = 1,
            (ChaserState::Roll, _) => {
                let ways = Facing::ALL.iter().copied().filter(|&way| self.player_along(way) > 0);
                let farthest = ways.max_by_key(|&way| self.player_along(way));
                self.bearings.heading = self.roll.or(farthest).or(self.bearings.heading);
            }
            _ => {}
        }
    }
}

/// The methods that the three share.
macro_rules! chaser_basics {
    () => {
        /// Adds the shapes of [`Layer::Choices`](crate::draw::Layer::Choices): the way that it is going,
        /// and on patrol the way that was blocked.
        pub fn draw(
            &self,
            situation: crate::Situation<'_>,
            layer: crate::draw::Layer,
            shapes: &mut Vec<crate::draw::Shape>,
        ) {
            self.bearings.draw(self.state(), &situation.me, layer, shapes);
        }

        pub(crate) fn is_blocked(&self) -> bool {
            self.bearings.is_blocked
        }
    };
}
use chaser_basics;
