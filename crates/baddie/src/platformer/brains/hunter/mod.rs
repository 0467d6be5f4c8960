//! The `hunter`: it reaches any place that its body can reach, with no hints in the level.
//!
//! - It takes the quickest route, and among near-equal moves the calmest.
//! - It steers by what it observes, and plans again when it is off course, even in mid-air.
//! - Against a target in the air it heads for where that will land. It does not fall for
//!   feints: see `anticipation`.
//! - It finishes a flight before turning to a new goal.
//! - With no route it goes to the nearest place that it can come back from, clear of the edge, and waits. It jumps
//!   from there if that would touch the target.
//! - Among moving parts it plans through time: see `timing`.
//! - It comes at a target no faster than it can brake, so a dodge does not send it into a pit.

mod anticipation;
mod chase;
mod params;
mod preview;
mod standing;

pub use params::HunterParams;
pub use preview::{Trip, TripStep};

use crate::base::stored::Stored;
use crate::brain::brain_basics;
use crate::brain::hunting::{HUNTER_CHART, Hunt, HunterCause};
use crate::machine::Machine;
use crate::platformer::follower::{FailedLink, Follower, Scene};
use crate::platformer::graph::{Ending, Goal};
use crate::platformer::{Move, Navigator};
use crate::tactics::judgement::Judgement;
use crate::{Focus, Footing, HunterState, Intent, Observation, Situation, Vec2};
use anticipation::Anticipation;

/// One enemy's brain. Each tick it is shown where it is and what it is after, and says which
/// buttons to press. It never moves the body itself.
///
/// ```
/// use baddie::platformer::{Body, Hunter, Motor, Navigator};
/// use baddie::{Cell, HunterState, Level, Situation};
///
/// let level: Level = "........\n###..###".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let mut navigator = Navigator::new(&level, &motor);
/// let (mut hunter, mut body) = (Hunter::default(), motor.place(&level, [0, 0])?);
/// for _ in 0..120 {
///     let intent = hunter.pursue(Situation::new(&level, motor.observe(&body)), &mut navigator, Cell::new(7, 0));
///     motor.step(&level, &mut body, intent);
/// }
/// assert_eq!((hunter.state(), body.cell()), (HunterState::Arrived, Cell::new(7, 0)));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Hunter {
    // In the order that a tick reads them.
    pub(crate) params: HunterParams,
    machine: Machine<HunterState, HunterCause>,
    focus: Focus,
    pub(crate) judgement: Judgement,
    anticipation: Anticipation,
    follower: Follower,
}

/// Stands where version 1 has an `Option`'s tag, which is never this.
const SECOND_VERSION: u8 = 2;
/// All that version 1 has after the focus of a hunter that has yet to think. A blueprint is known by such bytes.
const UNUSED: [u8; 15] = [0; 15];

impl Stored for Hunter {
    fn save(&self, out: &mut Vec<u8>) {
        let Self { params, machine, focus, anticipation, follower, judgement } = self;
        params.save(out);
        (*machine, *focus).save(out);
        if follower.is_new() && *judgement == Judgement::default() {
            return out.extend(UNUSED);
        }
        out.push(SECOND_VERSION);
        anticipation.save(out);
        follower.save(out);
        judgement.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let (params, machine, focus) = Stored::load(input)?;
        let (anticipation, follower, judgement) = if let Some(rest) = input.strip_prefix(&[SECOND_VERSION]) {
            *input = rest;
            Stored::load(input)?
        } else {
            let mut follower = Follower::load_first_version(input)?;
            let anticipation = Anticipation::load(input)?;
            follower.load_rest_of_first_version(input)?;
            (anticipation, follower, Judgement::default())
        };
        Some(Self { params, machine, focus, anticipation, follower, judgement })
    }
}

impl Hunter {
    brain_basics!(HunterState, HunterParams, HUNTER_CHART);

    /// Gives the navigator this hunter's turn: its budget, and any edits.
    #[inline(always)]
    pub(super) fn prepare(&self, situation: &Situation<'_>, navigator: &mut Navigator) {
        navigator.budget.open(situation.me.id, self.params.search_budget);
        navigator.follow_edits(situation.level);
    }

    /// Whether it has got as near to its last target as it can.
    pub(crate) fn is_resting(&self, me: &Observation) -> bool {
        self.current_move().is_none()
            && !self.judgement.is_diverted()
            && me.footing != Footing::Air
            && self.follower.ticks_waited == 0
            && !matches!(self.state(), HunterState::Planning | HunterState::Idle)
    }

    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.follower.doing
    }

    /// The point, under its feet, that its jump or fall is bound for.
    pub fn landing(&self) -> Option<Vec2> {
        self.follower.landing()
    }

    /// Hands over what its body's real [`Controller`](crate::platformer::Controller) remembers, as of the coming
    /// tick. Without this it keeps its own copy, by running the controller on what it presses.
    pub fn set_memory(&mut self, bytes: &[u8]) {
        self.follower.set_memory(bytes);
    }

    /// For a game whose steps vary in length: call it before each `think`, with the seconds by which
    /// the body is about to be moved. A step counts as from 1/16 of a tick to 8 ticks, and NaN as one.
    pub fn set_time_step(&mut self, seconds: f32) {
        self.follower.set_time_step((!seconds.is_nan()).then_some(seconds));
    }

    /// The moves that have failed twice running in the game's physics, and that it has therefore
    /// been avoiding. It looks for them once it knows that the game moves the body.
    pub fn failed_links(&self) -> impl Iterator<Item = FailedLink> + '_ {
        self.follower.failed_links()
    }

    /// Gives every move another chance, such as when the game has held the body still for a while.
    pub fn forget_failed_links(&mut self) {
        self.follower.forget_failed_links();
    }

    /// For a body that has been stunned or thrown.
    pub(crate) fn interrupt(&mut self) {
        self.follower.interrupt();
        self.judgement.set_berth(None);
    }

    /// Drops all that rests on the terrain.
    pub(crate) fn forget_level(&mut self) {
        self.anticipation = Anticipation::default();
        self.follower.forget_level();
        self.judgement.forget_level();
    }

    #[inline(always)]
    fn steer(
        &mut self,
        navigator: &mut Navigator,
        &Situation { level, ref me, team, .. }: &Situation<'_>,
        prey: Option<&Observation>,
        pauses: bool,
    ) -> Intent {
        let tick_rate = navigator.graph.motor().tick_rate();
        let plan_interval = self.params.plan_interval * tick_rate as f32;
        let berth = self.judgement.berth();
        let (waits, destination, intent);
        if let Some(machinery) = level.machinery() {
            self.anticipation.see_rider(machinery, prey.filter(|_| !self.judgement.is_diverted()));
            // A moment's pause could cost it a whole lap.
            waits = pauses && !self.follower.is_timing()[1];
            destination = self.anticipation.destination(waits);
            let mut scene = Scene { navigator, level, destination, plan_interval, berth };
            intent = self.follower.steer_among(&mut scene, machinery, me, team);
        } else {
            let (sighting, body) = self.follower.observe(navigator, level, me);
            waits = pauses || self.anticipation.can_wait(&navigator.graph, &body, prey);
            destination = self.anticipation.destination(waits);
            intent = self
                .follower
                .steer(&mut Scene { navigator, level, destination, plan_interval, berth }, sighting);
        }
        let mut hunt =
            if waits { Hunt::default() } else { judge(&self.follower, &destination.goal, me, tick_rate) };
        hunt.at_goal |= berth.is_some() && me.velocity[0] == 0 && self.follower.has_arrived();
        let touching = prey.is_some_and(|prey| prey.overlaps(me) || self.follower.leans_on(me, prey));
        let mut hunt = self.judgement.amend(Hunt { touching, ..hunt });
        if self.machine.runs_free() && self.machine.state() == hunt.state() {
            self.machine.tick();
        } else {
            self.machine.step(&HUNTER_CHART, &mut hunt);
        }
        intent
    }
}

#[inline(always)]
fn judge(follower: &Follower, wanted: &Goal, me: &Observation, tick_rate: u32) -> Hunt {
    let plan = follower.plan.as_ref().filter(|plan| !plan.goal.is_any_rest());
    let is_still = follower.doing.is_none();
    Hunt {
        no_target: wanted.is_any_rest(),
        // A short search does not interrupt the last verdict, or the state would flicker.
        searching: is_still && follower.ticks_waited >= if plan.is_some() { tick_rate } else { 1 },
        no_route: plan.is_some_and(|plan| !plan.reaches),
        at_goal: is_still
            && wanted.ending != Ending::Safe
            && me.footing != Footing::Air
            && follower.has_arrived()
            && plan.is_some_and(|plan| plan.goal == *wanted),
        touching: false,
    }
}
