//! A brain as its author describes it.

use super::action::only_in_platformers;
use super::behaviour::Doing;
use super::tuning::Tuning;
use super::{Action, Behaviour, Condition, Parameter, Way};
use crate::senses::SenseParams;
use crate::{Error, Overrides, Params, World};

/// The states and transitions of a brain. It starts in the first state.
#[derive(Clone, Debug)]
#[must_use]
pub struct Design {
    pub(super) name: &'static str,
    pub(super) world: World,
    pub(super) source: String,
    pub(super) senses: SenseParams,
    pub(super) states: Vec<State>,
    pub(super) from_any: Vec<Exit>,
    pub(super) tuning: Tuning,
}

/// One state of a [`Design`].
#[derive(Clone, Debug)]
#[must_use]
pub struct State {
    pub(super) name: &'static str,
    pub(super) behaviour: Behaviour,
    pub(super) exits: Vec<Exit>,
    pub(super) is_final: bool,
    pub(super) minimum_stay: f32,
    pub(super) harmful: Option<bool>,
    pub(super) sight_angle: Option<f32>,
    pub(super) overrides: Overrides,
    pub(super) stompable: Option<bool>,
    pub(super) face: Option<Way>,
    pub(super) animation: Option<&'static str>,
    /// The actions on entering it, and on leaving it.
    pub(super) actions: [Vec<Action>; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Exit {
    pub when: Condition,
    /// A reaction has none.
    pub to: Option<&'static str>,
    pub cause: &'static str,
    pub actions: Vec<Action>,
}

impl Design {
    /// A design with no states yet. A snapshot finds its brains again by `name`, so give each design its own.
    pub fn new(name: &'static str, world: World) -> Self {
        let (source, senses) = Default::default();
        Self {
            name,
            world,
            source,
            senses,
            states: Vec::new(),
            from_any: Vec::new(),
            tuning: Tuning::default(),
        }
    }

    /// The same with one more state.
    pub fn state(mut self, state: State) -> Self {
        self.states.push(state);
        self
    }

    /// The same with a transition from every state that is not final. These are tried first, and
    /// one that leads to the current state keeps it there.
    pub fn when(mut self, when: Condition, to: &'static str, cause: &'static str) -> Self {
        self.from_any.push(Exit { when, to: Some(to), cause, actions: Vec::new() });
        self
    }

    /// The same with a [reaction](State::upon) in every state.
    pub fn upon(mut self, when: Condition, cause: &'static str) -> Self {
        self.from_any.push(Exit { when, to: None, cause, actions: Vec::new() });
        self
    }

    /// The same, and its last transition or reaction takes these actions.
    pub fn then(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.from_any
            .last_mut()
            .into_iter()
            .zip([actions])
            .for_each(|(exit, more)| exit.actions.extend(more));
        self
    }

    /// The same with parameters that each of its brains can be [set](crate::Params::set) its own values of. This design has
    /// the defaults. `redesign` is given other values, in the same order, and makes the design that has those.
    pub fn with_params(
        self,
        parameters: Vec<Parameter>,
        redesign: impl Fn(&[f32]) -> Result<Design, String> + Send + Sync + 'static,
    ) -> Self {
        Self { tuning: Tuning::new(parameters, Box::new(redesign)), ..self }
    }

    /// The same with these senses for its conditions.
    pub fn with_senses(self, senses: SenseParams) -> Self {
        Self { senses, ..self }
    }

    /// The same with the text that it was made from, which a [`Recording`](crate::Recording) keeps.
    pub fn with_source(self, source: impl Into<String>) -> Self {
        Self { source: source.into(), ..self }
    }
}

impl State {
    /// A state with no transitions yet.
    pub fn new(name: &'static str, behaviour: Behaviour) -> Self {
        Self {
            name,
            behaviour,
            exits: Vec::new(),
            is_final: false,
            minimum_stay: 0.0,
            harmful: None,
            sight_angle: None,
            overrides: Overrides::default(),
            stompable: None,
            face: None,
            animation: None,
            actions: Default::default(),
        }
    }

    /// The same with a transition that is tried after those before it. `cause` names it in events
    /// and diagrams.
    pub fn when(mut self, when: Condition, to: &'static str, cause: &'static str) -> Self {
        self.exits.push(Exit { when, to: Some(to), cause, actions: Vec::new() });
        self
    }

    /// The same with a reaction, which takes its [actions](State::then) each time that its condition comes to hold, and
    /// stays in the state. All of them are tried before any transition, even where the state is final.
    pub fn upon(mut self, when: Condition, cause: &'static str) -> Self {
        self.exits.push(Exit { when, to: None, cause, actions: Vec::new() });
        self
    }

    /// The same, and its last transition or reaction takes these actions.
    pub fn then(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.exits.last_mut().into_iter().zip([actions]).for_each(|(exit, more)| exit.actions.extend(more));
        self
    }

    /// The same, taking these actions on being entered.
    pub fn on_entry(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.actions[0].extend(actions);
        self
    }

    /// The same, taking these actions on being left by a transition.
    pub fn on_exit(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.actions[1].extend(actions);
        self
    }

    /// The same with these changes to its body and its touch.
    pub fn with_overrides(self, overrides: Overrides) -> Self {
        Self { overrides, ..self }
    }

    /// The same, and an opponent can land on it unharmed or not. Otherwise one can if it has a `bounce` or waits for a stomp.
    pub fn with_stompable(self, stompable: bool) -> Self {
        Self { stompable: Some(stompable), ..self }
    }

    /// The same, turning this way on every tick, whichever way it moves.
    pub fn with_face(self, way: Way) -> Self {
        Self { face: Some(way), ..self }
    }

    /// The same with the name of an animation for the game to play.
    pub fn with_animation(self, name: &'static str) -> Self {
        Self { animation: Some(name), ..self }
    }

    /// Checks its settings.
    ///
    /// # Errors
    /// If one is out of range, or means nothing in this world or with its behaviour.
    pub fn validate(&self, world: World) -> Result<(), Error> {
        let Overrides { jump_height, gravity, bounce, through, .. } = self.overrides;
        self.overrides.validate()?;
        let given =
            [jump_height.is_some(), gravity.is_some(), bounce.is_some(), self.stompable == Some(true)];
        let keys = ["jump_height", "gravity", "bounce", "stompable"].into_iter().zip(given);
        keys.filter(|&(_, is_given)| is_given).try_for_each(|(key, _)| only_in_platformers(key, world))?;
        let (key, message) = match (&self.behaviour.0, self.face) {
            (Doing::Part(brain, _), _) if through || self.overrides.floats() => {
                let key = if through { "through" } else { "gravity" };
                (
                    key,
                    format!(
                        "is no use to a `{}`, which keeps to the terrain; use `go` or `drift`",
                        brain.name()
                    ),
                )
            }
            (Doing::Locomotion(locomotion), _) if !locomotion.suits(world) => {
                ("do", format!("cannot be `{}` in {world}", locomotion.name()))
            }
            (_, Some(way @ (Way::Round | Way::Random | Way::Clockwise | Way::Anticlockwise))) => {
                ("face", format!("cannot be `{way}`, or it would spin; use `toward`, `away` or a side"))
            }
            _ => return Ok(()),
        };
        Err(Error::Invalid { key, message })
    }

    /// The same, and nothing leaves it.
    pub fn with_final(self, is_final: bool) -> Self {
        Self { is_final, ..self }
    }

    /// The same, and nothing leaves it for this many seconds.
    pub fn with_minimum_stay(self, minimum_stay: f32) -> Self {
        Self { minimum_stay, ..self }
    }

    /// The same, with a touch that catches players or not. Otherwise that is up to its behaviour.
    pub fn with_harmful(self, harmful: bool) -> Self {
        Self { harmful: Some(harmful), ..self }
    }

    /// The same with a cone of sight of its own, in degrees.
    pub fn with_sight_angle(self, degrees: f32) -> Self {
        Self { sight_angle: Some(degrees), ..self }
    }
}
