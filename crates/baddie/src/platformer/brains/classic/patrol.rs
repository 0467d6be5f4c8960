//! The `patrol`: it walks back and forth, unaware of the player.
//!
//! - It sets off the way that it faces.
//! - It turns at a wall or a hazard, when its centre reaches a ledge, and once its centre is beyond
//!   `min_x` or `max_x`. A body that needs room to stop turns that much before a ledge.
//! - It turns at most once in `turn_interval`, and stands still in between if it has no room.
//! - A jump hint overrides a ledge or a wall, but not `min_x` or `max_x`. Other hints are ignored.
//! - It brakes in the air rather than overshoot the ledge that it lands on.
//! - A mover's ends are ledges, and so is the ground beside one. It neither boards nor gets off.

use super::walker::Walker;
use super::{Guide, HintSource};
use crate::base::names::named_enum;
use crate::base::params::params;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::machine::{Chart, Machine};
use crate::platformer::Move;
use crate::{Error, Intent, Named, Observation, Situation, Vec2};

params! {
    /// Where a [`Patrol`] or a patrolling [`HintChaser`](super::HintChaser) turns round.
    pub struct BeatParams {
        /// Whether it turns where the ground ends. If not, it walks off, even into a pit.
        turn_at_ledges: bool = true;
        /// It turns once its centre is left of this.
        min_x: Option<f32> = None, 0..=8192 "tiles";
        /// It turns once its centre is right of this.
        max_x: Option<f32> = None, 0..=8192 "tiles";
        /// The least time between two turns. Too low, and it shakes where it has no room.
        turn_interval: f32 = 0.5, 0..=60 "seconds";
    }
    check Self::check_limits;
}

impl BeatParams {
    fn check_limits(&self) -> Result<(), Error> {
        match self.min_x.zip(self.max_x) {
            Some((min, max)) if min > max => {
                let message = format!("is {min}, which is right of `max_x`, {max}; swap them");
                Err(Error::Invalid { key: "min_x", message })
            }
            _ => Ok(()),
        }
    }

    /// A post at each limit.
    pub(super) fn draw(&self, me: &Observation, shapes: &mut Vec<Shape>) {
        for (label, limit) in [("min_x", self.min_x), ("max_x", self.max_x)] {
            let post =
                |x: f32| [-1.0, 1.0].map(|end| Vec2::new(x, me.position().y + end * me.size().y)).to_vec();
            shapes.extend(limit.map(|x| Shape::line(Layer::Target, label, post(x))));
        }
    }
}

params! {
    /// The tuning of a [`Patrol`].
    pub struct PatrolParams {
        /// Where its jump hints come from.
        hints: HintSource = HintSource::Level;
    }
    include {
        /// Where it turns.
        beat: BeatParams;
    }
}

named_enum! {
    /// What a [`Patrol`] is doing.
    #[non_exhaustive]
    pub enum PatrolState {
        /// It walks back and forth.
        Patrol = "patrol",
    }
}

const CHART: Chart<'static, PatrolState, &str> = Chart::new(PatrolState::Patrol, &[]);

/// An enemy that walks back and forth, and jumps where a hint says so.
///
/// ```
/// use baddie::platformer::{Body, Motor, Patrol};
/// use baddie::{Level, Situation};
///
/// let level: Level = "......\n.####.".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let (mut patrol, mut body) = (Patrol::default(), motor.place(&level, [2, 0])?);
/// for _ in 0..600 {
///     let intent = patrol.think(Situation::new(&level, motor.observe(&body)), &motor);
///     assert_eq!(motor.step(&level, &mut body, intent), None);
/// }
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patrol {
    pub(crate) params: PatrolParams,
    machine: Machine<PatrolState, &'static str>,
    walker: Walker,
}
stored!(Patrol { params, machine, walker });

impl Default for Patrol {
    fn default() -> Self {
        Self { params: PatrolParams::default(), machine: Machine::new(&CHART), walker: Walker::default() }
    }
}

impl Patrol {
    brain_basics!(PatrolState, PatrolParams, CHART);

    /// Decides one tick. Pass its `&Motor`, or its `&mut Navigator` for derived hints.
    pub fn think<'a>(&mut self, situation: Situation<'a>, guide: impl Into<Guide<'a>>) -> Intent {
        self.machine.step(&CHART, &mut |_| false);
        self.walker.patrol(&guide.into().surroundings(&situation, self.params.hints), &self.params.beat)
    }

    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.walker.motion
    }

    /// Adds its [`Layer::Hints`], or its limits in [`Layer::Target`].
    pub fn draw<'a>(
        &self,
        situation: Situation<'a>,
        guide: impl Into<Guide<'a>>,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        guide.into().surroundings(&situation, self.params.hints).draw(layer, shapes);
        if layer == Layer::Target {
            self.params.beat.draw(&situation.me, shapes);
        }
    }
}
