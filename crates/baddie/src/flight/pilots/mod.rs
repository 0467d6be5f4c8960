//! The three pilots, and what they share.

mod ace;
mod auto;
mod legs;
mod manual;

pub use ace::{Ace, AceParams};
pub use auto::{AutoPilot, AutoPilotParams};
pub use manual::{ManualPilot, ManualPilotParams};

use super::combat::{Dodge, Gun, Lookout};
use super::course::Course;
use super::motor::nose;
use super::{Flight, Motor, PilotParams};
use crate::base::fixed::{Fixed, from_tiles, ticks};
use crate::base::names::named_enum;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::draw::{Layer, Shape};
use crate::machine::{Chart, Transition};
use crate::{Focus, Intent, Observation, Situation};
use legs::Legs;

named_enum! {
    /// What a [`ManualPilot`], [`AutoPilot`] or [`Ace`] is doing.
    #[non_exhaustive]
    pub enum PilotState {
        /// A manual pilot flies any way that it likes.
        Meander = "meander",
        /// A manual pilot moves up or down to line up with its opponent.
        Intercept = "intercept",
        /// In auto flight, it meanders and intercepts by moving up and down.
        Cruise = "cruise",
        /// In auto flight, it steers clear of terrain that is ahead.
        Evacuate = "evacuate",
        /// It gets out of the way of a missile or a ship.
        Dodge = "dodge",
    }
}

named_enum! {
    enum Cause {
        PickedIntercept = "picked intercept",
        PickedMeander = "picked meander",
        Blocked = "all motion cancelled",
        Restless = "still for too long",
        SolidAhead = "solid ahead",
        Inside = "inside the corridor",
        DeadEndAhead = "height unsafe ahead",
        Safe = "at a safe height",
        Threatened = "about to be hit",
        Clear = "out of the way",
    }
}

type PilotChart = Chart<'static, PilotState, Cause>;

const THREATENED: Transition<PilotState, Cause> =
    Transition::new(PilotState::Cruise, Cause::Threatened, PilotState::Dodge);
const CLEAR: Transition<PilotState, Cause> =
    Transition::new(PilotState::Dodge, Cause::Clear, PilotState::Cruise);

/// What every pilot remembers.
#[derive(Debug, Default)]
struct Cockpit {
    focus: Focus,
    legs: Legs,
    lookout: Lookout,
    dodge: Dodge,
    gun: Gun,
    /// The sign of its last move up or down, and the ticks that it has flown level since.
    last_climb: (i32, u32),
}
clone_in_place!(Cockpit { focus, legs, lookout, dodge, gun, last_climb });
stored!(Cockpit { focus, legs, lookout, dodge, gun, last_climb });

impl Cockpit {
    /// Begins a tick, and returns the opponent.
    fn look(
        &mut self,
        situation: &Situation<'_>,
        course: &Course<'_>,
        params: &PilotParams,
    ) -> Option<Observation> {
        if params.dodge {
            self.lookout.watch(situation, course, &params.dodging, params.skill().reaction_time);
        } else {
            self.lookout = Lookout::default();
        }
        self.legs.tick(params, course.motor.tick_rate());
        self.focus.pick(situation)
    }

    /// The move that `cruise` would like, terrain aside.
    fn cruise(
        &mut self,
        me: &Observation,
        course: &Course<'_>,
        opponent: Option<Observation>,
        params: &PilotParams,
    ) -> Fixed {
        let climb = match opponent.filter(|_| self.legs.intercepts) {
            Some(opponent) => course.limited(self.legs.line_up(me, &opponent)),
            None => self.legs.up_or_down() * course.motor.speed[1],
        };
        if self.is_too_soon(course, climb, params) || self.is_in_harms_way(course, climb, params) {
            0
        } else {
            climb
        }
    }

    /// Whether a move would turn it round with no pause, which looks like a twitch.
    fn is_too_soon(&self, course: &Course<'_>, climb: Fixed, params: &PilotParams) -> bool {
        let (sign, level_for) = self.last_climb;
        climb.signum() * sign < 0 && level_for < ticks(params.turn_pause, course.motor.tick_rate())
    }

    fn is_in_harms_way(&self, course: &Course<'_>, climb: Fixed, params: &PilotParams) -> bool {
        self.lookout.forbids(course, climb, from_tiles(params.dodging.dodge_margin))
    }

    /// Ends a tick: notes the move, and fires if it can.
    fn finish(
        &mut self,
        situation: &Situation<'_>,
        motor: &Motor,
        intent: Intent,
        params: &PilotParams,
    ) -> Intent {
        let me = situation.me;
        let [dx, dy] = motor.travel(me.facing, intent);
        self.last_climb =
            if dy == 0 { (self.last_climb.0, self.last_climb.1.saturating_add(1)) } else { (dy.signum(), 0) };
        let facing = if motor.flight == Flight::Manual { me.facing.steered(intent) } else { me.facing };
        let moved = Observation { x: me.x + dx, y: me.y + dy, facing, ..me };
        intent.with_attack(
            params.fire && self.gun.fires(situation, motor, &moved, from_tiles(params.skill().aim_error)),
        )
    }

    fn draw(&self, situation: &Situation<'_>, course: &Course<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        match layer {
            Layer::Attack => self.gun.draw(situation, course.motor, shapes),
            Layer::Choices => self.dodge.draw(course, shapes),
            _ => {}
        }
    }
}

/// The stick held the way that the ship faces, so that an auto pilot can fly a manual ship too.
fn forward(situation: &Situation<'_>) -> f32 {
    nose(situation.me.facing) as f32
}

/// The methods that the three share.
macro_rules! pilot_basics {
    ($flight:ident) => {
        #[doc = concat!("Its motor for a body: [`Flight::", stringify!($flight), "`](crate::flight::Flight) unless the body has a `flight`.")]
        ///
        /// # Errors
        /// As [`Motor::new`].
        pub fn motor(&self, body: &crate::flight::Body, tick_rate: u32) -> Result<Motor, crate::Error> {
            Motor::new(&body.flying(crate::flight::Flight::$flight), tick_rate)
        }

        /// Restarts its random choices. Give each pilot its own seed, or they all fly alike.
        pub fn seed(&mut self, seed: u64) {
            self.cockpit.legs.rng = crate::Rng::new(seed);
        }
    };
}
use pilot_basics;
