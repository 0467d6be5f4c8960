//! The `hint-chaser`: the level tells it what is around it, through hints on the tile under its feet.
//!
//! - On one tile an up hint comes first, then a jump hint, then an edge. Of two up hints it takes the
//!   one toward the player.
//! - Heights are compared at the feet, and not while it is in the air itself. There it holds its
//!   direction until it lands, and brakes only so as not to overshoot an edge hint.
//! - In `chase` an edge hint stops it only if what lies beyond would kill it.
//! - It stands still directly under or over the player, and keeps to `turn_interval` in every state.
//! - With no player it patrols.

use super::walker::Walker;
use super::{BeatParams, Guide, HintSource};
use crate::base::fixed::{from_tiles, hypotenuse};
use crate::base::names::named_enum;
use crate::base::params::params;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::machine::{Chart, Machine, Transition};
use crate::platformer::Move;
use crate::{Focus, Footing, Intent, Level, Situation};

params! {
    /// The tuning of a [`HintChaser`].
    pub struct HintChaserParams {
        /// Where its hints come from. Unset, they are the level's if it has any, and otherwise derived.
        hints: Option<HintSource> = None;
        /// It gives chase within this distance, in a straight line between centres.
        chase_distance: f32 = 10.0, 0..=10_000 "tiles";
        /// It returns to its patrol beyond this distance, or `chase_distance` if that is more. Too low,
        /// and it gives up on the way round to a ledge.
        give_up_distance: f32 = 15.0, 0..=10_000 "tiles";
        /// Whether it also gives up in `find-up` and `find-down`. The classic form does not.
        give_up_while_finding: bool = true;
        /// How far above or below the player must be for it to look for a way up or down.
        height_gap: f32 = 1.0, 0..=100 "player's heights";
    }
    include {
        /// Where it turns on patrol.
        beat: BeatParams;
    }
}

impl HintChaserParams {
    /// The hints that it obeys in a level. Only [`HintSource::Derived`] needs a navigator.
    pub(crate) fn hint_source(&self, level: &Level) -> HintSource {
        self.hints.unwrap_or(if level.hints().is_empty() { HintSource::Derived } else { HintSource::Level })
    }
}

named_enum! {
    /// What a [`HintChaser`] is doing.
    #[non_exhaustive]
    pub enum HintChaserState {
        /// It walks back and forth.
        Patrol = "patrol",
        /// It walks toward the player.
        Chase = "chase",
        /// It keeps its direction and obeys every hint.
        FindUp = "find-up",
        /// It keeps its direction and obeys jump and edge hints.
        FindDown = "find-down",
    }
}

named_enum! {
    enum Cause {
        NoPlayer = "no player",
        Near = "player near",
        Far = "player far",
        GivesUp = "gives up",
        Above = "player above",
        Below = "player below",
        NotAbove = "no longer above",
        NotBelow = "no longer below",
    }
}

const CHART: Chart<'static, HintChaserState, Cause> = {
    use HintChaserState::{Chase, FindDown, FindUp, Patrol};
    Chart::new(
        Patrol,
        &[
            Transition::from_any(Cause::NoPlayer, Patrol),
            Transition::new(Patrol, Cause::Near, Chase),
            Transition::new(Chase, Cause::Far, Patrol),
            Transition::new(Chase, Cause::Above, FindUp),
            Transition::new(Chase, Cause::Below, FindDown),
            Transition::new(FindUp, Cause::GivesUp, Patrol),
            Transition::new(FindUp, Cause::NotAbove, Chase),
            Transition::new(FindDown, Cause::GivesUp, Patrol),
            Transition::new(FindDown, Cause::NotBelow, Chase),
        ],
    )
};

/// An enemy that patrols, chases a player who comes near, and changes floor by the [hints](crate::Hint)
/// under its feet. It never searches.
///
/// ```
/// use baddie::platformer::{Body, HintChaser, Motor};
/// use baddie::{Hint, Level, Observation, Situation};
///
/// let mut level: Level = ".........\n###..####".parse()?;
/// level.set_hint([2, 1], Hint::JumpRight, true)?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let (mut chaser, mut body) = (HintChaser::default(), motor.place(&level, [0, 0])?);
/// let players = [Observation::new([8.5, 0.5], [1.0, 1.0])];
/// for _ in 0..120 {
///     let situation = Situation::new(&level, motor.observe(&body)).with_opponents(&players);
///     motor.step(&level, &mut body, chaser.think(situation, &motor));
/// }
/// assert!(motor.observe(&body).overlaps(&players[0]));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HintChaser {
    pub(crate) params: HintChaserParams,
    machine: Machine<HintChaserState, Cause>,
    focus: Focus,
    walker: Walker,
}
stored!(HintChaser { params, machine, focus, walker });

impl Default for HintChaser {
    fn default() -> Self {
        let machine = Machine::new(&CHART);
        Self {
            params: HintChaserParams::default(),
            machine,
            focus: Focus::default(),
            walker: Walker::default(),
        }
    }
}

impl HintChaser {
    brain_basics!(HintChaserState, HintChaserParams, CHART);

    /// Decides one tick. Pass its `&mut Navigator`, or just its `&Motor` if its hints are not
    /// [derived](HintChaserParams::hints).
    pub fn think<'a>(&mut self, situation: Situation<'a>, guide: impl Into<Guide<'a>>) -> Intent {
        let me = situation.me;
        let params = &self.params;
        let player = self.focus.pick(&situation);
        let is_within = |distance: f32| {
            player.is_some_and(|player| {
                hypotenuse(player.x - me.x, player.y - me.y) <= from_tiles(distance).into()
            })
        };
        // -1 if the player is well above, and 1 if well below.
        let side = player.filter(|_| me.footing != Footing::Air).map(|player| {
            let depth = player.feet() - me.feet();
            if depth.abs() > from_tiles(params.height_gap * player.size().y) { depth.signum() } else { 0 }
        });
        let is_far = || !is_within(params.give_up_distance.max(params.chase_distance));
        self.machine.step(&CHART, &mut |cause| match cause {
            Cause::NoPlayer => player.is_none(),
            Cause::Near => is_within(params.chase_distance),
            Cause::Far => is_far(),
            Cause::GivesUp => params.give_up_while_finding && is_far(),
            Cause::Above => side == Some(-1),
            Cause::Below => side == Some(1),
            Cause::NotAbove => side.is_some_and(|side| side != -1),
            Cause::NotBelow => side.is_some_and(|side| side != 1),
        });
        let surroundings = guide.into().surroundings(&situation, params.hint_source(situation.level));
        match (self.machine.state(), &player) {
            (HintChaserState::Patrol, _) | (_, None) => self.walker.patrol(&surroundings, &params.beat),
            (HintChaserState::Chase, Some(player)) => self.walker.chase(&surroundings, &params.beat, player),
            (HintChaserState::FindUp, above) => self.walker.find(&surroundings, &params.beat, above.as_ref()),
            (HintChaserState::FindDown, _) => self.walker.find(&surroundings, &params.beat, None),
        }
    }

    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.walker.motion
    }

    /// Adds its [`Layer::Hints`], or in [`Layer::Target`] its player or the limits of its patrol.
    pub fn draw<'a>(
        &self,
        situation: Situation<'a>,
        guide: impl Into<Guide<'a>>,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        guide.into().surroundings(&situation, self.params.hint_source(situation.level)).draw(layer, shapes);
        match (layer, self.state()) {
            (Layer::Target, HintChaserState::Patrol) => self.params.beat.draw(&situation.me, shapes),
            (Layer::Target, _) => {
                let player = { self.focus }.pick(&situation);
                shapes.extend(player.map(|player| Shape::outline(layer, player.position(), player.size())));
            }
            _ => {}
        }
    }
}
