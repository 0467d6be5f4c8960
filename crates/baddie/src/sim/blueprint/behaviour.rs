//! What a state can do.

use std::fmt;
use std::sync::Arc;

use super::Moment;
use super::locomotion::Locomotion;
use crate::base::fixed::ticks;
use crate::base::params::params;
use crate::{AttackParams, Brain, Error, Facing, Intent, Observation, Param, ParamValue, Params, World};

params! {
    /// The tuning of the behaviour `press`.
    pub struct PressParams {
        /// How far the stick leans to the right. Left is negative.
        x: f32 = 0.0, -1..=1 "of a full lean";
        /// How far the stick leans down. Up is negative.
        y: f32 = 0.0, -1..=1 "of a full lean";
        /// Whether `x` counts toward the opponent's side, and not to the right.
        toward: bool = false;
        /// Whether it holds jump.
        jump: bool = false;
        /// Whether it holds drop.
        drop: bool = false;
        /// Whether it holds attack.
        attack: bool = false;
        /// Whether it holds dash.
        dash: bool = false;
    }
}

params! {
    /// The tuning of the behaviour `strike`.
    pub struct StrikeParams {
        /// The warning before each strike. Too low, and nobody can dodge.
        wind_up: f32 = 0.4, 0..=600 "seconds";
    }
    include {
        /// The strike.
        attack: AttackParams;
    }
}

/// What a brain does while it is in a state. Its [`Params`] are those of what it runs.
///
/// | Name | Does |
/// |---|---|
/// | A brain's, as `hunter` | Runs that brain |
/// | A brain's and a state's, as `alma.roll` | Runs that brain, held in that state |
/// | `stand` | Nothing |
/// | `press` | Holds some buttons |
/// | `strike` | Stands, faces the opponent, and winds up and strikes again and again |
/// | `walk`, `wander`, `go`, `keep`, `charge`, `leap`, `drift`, `wave`, `crawl` | Moves in that way |
///
/// States in a row that run one brain with the same parameters share what it remembers.
#[derive(Clone)]
pub struct Behaviour(pub(super) Doing);

pub(super) type Function = Arc<dyn Fn(&mut Moment<'_, '_>) -> Intent + Send + Sync>;

#[derive(Clone)]
pub(super) enum Doing {
    Stand,
    Press(PressParams),
    Strike(StrikeParams),
    Locomotion(Locomotion),
    /// A built-in brain, and the number of the state to hold it in.
    Part(Box<Brain>, Option<usize>),
    Custom(&'static str, Function),
}

impl Behaviour {
    /// Doing nothing.
    pub fn stand() -> Self {
        Self(Doing::Stand)
    }

    /// A behaviour of the game's own. For replays and rollback it must keep its state in the moment.
    pub fn custom(
        name: &'static str,
        act: impl Fn(&mut Moment<'_, '_>) -> Intent + Send + Sync + 'static,
    ) -> Self {
        Self(Doing::Custom(name, Arc::new(act)))
    }

    /// The built-in behaviour of this name, with its default parameters.
    pub fn named(world: World, name: &str) -> Option<Self> {
        Some(Self(match name.split_once('.') {
            None if name == "stand" => Doing::Stand,
            None if name == "press" => Doing::Press(PressParams::default()),
            None if name == "strike" => Doing::Strike(StrikeParams::default()),
            None if let Some(locomotion) =
                Locomotion::all().find(|locomotion| locomotion.name() == name && locomotion.suits(world)) =>
            {
                Doing::Locomotion(locomotion)
            }
            None => Doing::Part(Box::new(Brain::named(world, name)?), None),
            Some((brain, state)) => {
                let brain = Brain::named(world, brain)?;
                let number = brain
                    .state_number(state)
                    .filter(|_| held_states(&brain).iter().any(|held| held == state))?;
                Doing::Part(Box::new(brain), Some(number))
            }
        }))
    }

    /// The name of every built-in behaviour of a world.
    pub fn names(world: World) -> Vec<String> {
        let brains = Brain::ALL
            .iter()
            .filter(|(of, _)| *of == world)
            .filter_map(|&(_, name)| Brain::named(world, name));
        let parts = brains.flat_map(|brain| {
            let name = brain.name();
            [name.to_owned()]
                .into_iter()
                .chain(held_states(&brain).into_iter().map(move |state| format!("{name}.{state}")))
        });
        let locomotion = Locomotion::all()
            .filter(|locomotion| locomotion.suits(world))
            .map(|locomotion| locomotion.name());
        ["stand", "press", "strike"].into_iter().chain(locomotion).map(String::from).chain(parts).collect()
    }

    fn params(&self) -> &dyn Params {
        match &self.0 {
            Doing::Press(params) => params,
            Doing::Strike(params) => params,
            Doing::Locomotion(locomotion) => locomotion.params(),
            Doing::Part(brain, _) => &**brain,
            Doing::Stand | Doing::Custom(..) => &(),
        }
    }
}

/// A hunter's or gazer's states only report on the one thing that it does.
fn held_states(brain: &Brain) -> Vec<String> {
    if brain.driver().states_only_report() { Vec::new() } else { brain.diagram().states }
}

impl Params for Behaviour {
    fn list(&self) -> Vec<Param> {
        self.params().list()
    }

    fn set(&mut self, key: &str, value: ParamValue) -> Result<(), Error> {
        match &mut self.0 {
            Doing::Press(params) => params.set(key, value),
            Doing::Strike(params) => params.set(key, value),
            Doing::Locomotion(locomotion) => locomotion.params_mut().set(key, value),
            Doing::Part(brain, _) => brain.set(key, value),
            Doing::Stand | Doing::Custom(..) => ().set(key, value),
        }
    }

    fn validate(&self) -> Result<(), Error> {
        self.params().validate()
    }
}

impl fmt::Debug for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match &self.0 {
            Doing::Stand => "stand",
            Doing::Press(_) => "press",
            Doing::Strike(_) => "strike",
            Doing::Locomotion(locomotion) => locomotion.name(),
            Doing::Part(brain, _) => brain.name(),
            Doing::Custom(name, _) => name,
        };
        f.debug_tuple("Behaviour").field(&name).finish()
    }
}

#[inline]
pub(super) fn press(params: &PressParams, me: &Observation, opponent: Option<&Observation>) -> Intent {
    let &PressParams { x, y, toward, jump, drop, attack, dash } = params;
    let side = if toward { opponent.map_or(0, |other| (other.x - me.x).signum()) } else { 1 };
    Intent { x: x * side as f32, y, jump, drop, attack, dash, look: None }
}

pub(super) fn strike(
    params: &StrikeParams,
    (ticks_in_state, tick_rate): (u32, u32),
    (me, opponent): (&Observation, Option<&Observation>),
    world: World,
) -> Intent {
    let [wind_up, cooldown] = [params.wind_up, params.attack.cooldown].map(|time| ticks(time, tick_rate));
    let cycle = (wind_up + cooldown).max(1);
    let attack = ticks_in_state % cycle == wind_up % cycle && ticks_in_state >= wind_up;
    let look = opponent.filter(|other| other.centre() != me.centre()).map(|other| {
        let offset = [other.x - me.x, other.y - me.y];
        let axis = usize::from(world == World::Topdown && offset[1].abs() > offset[0].abs());
        Facing::along(axis, offset[axis])
    });
    Intent { attack, look, ..Intent::default() }
}
