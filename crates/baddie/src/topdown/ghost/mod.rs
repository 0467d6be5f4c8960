//! `ghost`: the maze ghost of the arcade.
//!
//! - It moves cell by cell, and takes the exit whose next cell is nearest its target in a straight
//!   line. Ties go up, left, down, right.
//! - It turns back only in a dead end, or at the first cell after a switch between scatter and
//!   chase or after a power pill.
//! - Frightened, it picks an exit at random and its timetable waits.
//! - Eaten, it goes home by the shortest way, since aiming at home could circle for ever.

mod params;

pub use params::{GhostParams, Personality};

use super::body::TOP_SPEED;
use super::motor::Throttle;
use super::navigator::{Answer, Goal, Navigator, Request, Route};
use super::paths::Step;
use super::stride::{Stride, arrow};
use super::{Body, Motor};
use crate::base::area::Area;
use crate::base::fixed::ticks;
use crate::base::names::named_enum;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::brain::nav_graph::Unfinished;
use crate::draw::{Layer, Shape};
use crate::machine::{Chart, Machine, Transition};
use crate::{Cell, Error, Facing, Focus, Intent, Rng, Situation, Vec2};
use params::squared_distance;

/// The order in which ties go.
const EXITS: [Facing; 4] = [Facing::Up, Facing::Left, Facing::Down, Facing::Right];

named_enum! {
    /// What a [`Ghost`] is doing.
    #[non_exhaustive]
    pub enum GhostState {
        /// It aims at its corner.
        Scatter = "scatter",
        /// It aims by its personality.
        Chase = "chase",
        /// It wanders, and can be eaten.
        Frightened = "frightened",
        /// It is harmless, and on its way home.
        Eaten = "eaten",
    }
}

named_enum! {
    enum Cause {
        Pill = "power pill",
        Timetable = "timetable",
        Eaten = "eaten",
        CalmInChase = "pill over, in chase time",
        CalmInScatter = "pill over, in scatter time",
        HomeInChase = "home, in chase time",
        HomeInScatter = "home, in scatter time",
    }
}

const CHART: Chart<'static, GhostState, Cause> = {
    use GhostState::{Chase, Eaten, Frightened, Scatter};
    Chart::new(
        Scatter,
        &[
            Transition::new(Scatter, Cause::Pill, Frightened),
            Transition::new(Scatter, Cause::Timetable, Chase),
            Transition::new(Chase, Cause::Pill, Frightened),
            Transition::new(Chase, Cause::Timetable, Scatter),
            Transition::new(Frightened, Cause::Pill, Frightened),
            Transition::new(Frightened, Cause::Eaten, Eaten),
            Transition::new(Frightened, Cause::CalmInChase, Chase),
            Transition::new(Frightened, Cause::CalmInScatter, Scatter),
            Transition::new(Eaten, Cause::HomeInChase, Chase),
            Transition::new(Eaten, Cause::HomeInScatter, Scatter),
        ],
    )
};

/// A maze ghost. Tell it of power pills with [`Ghost::frighten`], and of being caught while
/// frightened with [`Ghost::be_eaten`].
#[derive(Debug)]
pub struct Ghost {
    pub(crate) params: GhostParams,
    machine: Machine<GhostState, Cause>,
    focus: Focus,
    rng: Rng,
    /// Where it began, and the way that it is going. `None` before its first tick.
    course: Option<(Cell, Facing)>,
    target: Option<Cell>,
    /// The ticks of its timetable that have passed.
    clock: u64,
    /// The ticks left of a pill. They count while it is eaten too, which keeps ghosts in step.
    fright: u32,
    reverses: bool,
    pill: bool,
    eaten: bool,
    way_home: Route,
}
clone_in_place!(Ghost {
    params,
    machine,
    focus,
    rng,
    course,
    target,
    clock,
    fright,
    reverses,
    pill,
    eaten,
    way_home
});
stored!(Ghost { params, machine, focus, rng, course, target, clock, fright, reverses, pill, eaten } added "ghost" { way_home });

impl Default for Ghost {
    fn default() -> Self {
        Self {
            params: GhostParams::default(),
            machine: Machine::new(&CHART),
            focus: Focus::default(),
            rng: Rng::new(0),
            course: None,
            target: None,
            clock: 0,
            fright: 0,
            reverses: false,
            pill: false,
            eaten: false,
            way_home: Route::default(),
        }
    }
}

impl Ghost {
    brain_basics!(GhostState, GhostParams, CHART);

    /// Starts its random turns from a seed. A [`Sim`](crate::Sim) gives each ghost its own.
    pub fn seed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    /// Its motor for a body: whole steps unless the body has a `step`, and its speed when eaten.
    ///
    /// # Errors
    /// As [`Motor::new`].
    pub fn motor(&self, body: &Body, tick_rate: u32) -> Result<Motor, Error> {
        let dash_speed =
            body.dash_speed.or(Some((self.params.eaten_speed * body.speed).clamp(0.1, TOP_SPEED)));
        Motor::new(&Body { dash_speed, ..body.stepping(1.0) }, tick_rate)
    }

    /// Tells it that a power pill was taken.
    pub fn frighten(&mut self) {
        self.pill = true;
    }

    /// Tells it that a player has touched it. That changes nothing unless it is frightened.
    pub fn be_eaten(&mut self) {
        self.eaten |= !self.is_harmful() && self.state() != GhostState::Eaten;
    }

    /// Whether its touch catches a player.
    pub fn is_harmful(&self) -> bool {
        matches!(self.state(), GhostState::Scatter | GhostState::Chase)
            && !(self.pill && self.params.frightened_time > 0.0)
    }

    /// The cell that it last aimed at. A frightened ghost has none.
    pub fn target(&self) -> Option<Cell> {
        self.target
    }

    /// Decides one tick. A `flank` ghost with no [partner](Situation::with_partner) mirrors itself.
    pub fn think(
        &mut self,
        mut situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
    ) -> Intent {
        let partner = situation.partner;
        let level = situation.level;
        let me = situation.me;
        let within = |cell: Cell| level.wrapped(cell).unwrap_or(cell);
        let player = self.focus.pick(&situation).map(|player| (within(player.cell()), player.facing));
        let mut stride = Stride::new(&mut situation, motor, 1).indoors();
        let here = within(stride.lattice.cell_near(me.centre()));
        let (start, heading) = *self.course.get_or_insert((here, me.facing));
        let home = self.params.home.unwrap_or(start);
        let is_home = self.state() == GhostState::Eaten
            && stride.under_way().is_none()
            && self.step_home(stride.situation, (motor, navigator), [here, home]) == Ok(None);
        self.keep_time(motor.tick_rate(), is_home);

        let throttle = match self.state() {
            GhostState::Frightened => Throttle { share: self.params.frightened_speed, dash: false },
            GhostState::Eaten => Throttle::DASH,
            _ => Throttle::WALK,
        };
        if let Some(intent) = stride.finish(throttle) {
            return intent;
        }
        self.target = match (self.state(), player) {
            (GhostState::Frightened, _) => None,
            (GhostState::Eaten, _) => Some(home),
            (GhostState::Chase, Some(player)) => Some(self.params.aim(
                level,
                here,
                player,
                partner.map_or(here, |partner| within(partner.cell())),
            )),
            _ => Some(self.params.corner(level)),
        };
        let forced = match (self.state(), std::mem::take(&mut self.reverses)) {
            (GhostState::Eaten, _) => {
                match self.step_home(stride.situation, (motor, navigator), [here, home]) {
                    Ok(way) => way,
                    Err(Unfinished) => return stride.stand(),
                }
            }
            (_, reverses) => reverses.then_some(heading.turned(2)),
        };
        let step = forced.filter(|&way| stride.is_free(way)).or_else(|| self.choose(&stride, here, heading));
        self.course = Some((start, step.unwrap_or(heading)));
        match step {
            Some(way) => stride.take(way, throttle),
            None => stride.stand(),
        }
    }

    /// Adds the shapes of [`Layer::Target`] or [`Layer::Choices`].
    pub fn draw(&self, situation: Situation<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        let me = &situation.me;
        match (layer, self.target, self.course) {
            (Layer::Target, Some(target), _) => shapes.extend([
                Shape::line(layer, self.state().name(), vec![me.position(), target.centre()]),
                Shape::outline(layer, target.centre(), Vec2::new(1.0, 1.0)),
            ]),
            (Layer::Choices, _, Some((_, heading))) => shapes.push(arrow(me, heading, self.state().name())),
            _ => {}
        }
    }

    /// The first step of a shortest way home, or as near as there is one.
    fn step_home(
        &mut self,
        Situation { level, me, .. }: &Situation<'_>,
        (motor, navigator): (&Motor, &mut Navigator),
        [here, home]: [Cell; 2],
    ) -> Result<Option<Facing>, Unfinished> {
        let mut searches = navigator.searches(level, (motor, me.id), false).ok_or(Unfinished)?;
        let Some(goal) = searches.map.within_reach(here, Goal::Reach(Area::of(home))) else {
            return Ok(None);
        };
        let request = Request { goal, allowance: u32::MAX, heading: [0; 2], is_fixed: true };
        if matches!(
            searches.find_way(request, [here].into_iter(), &mut self.way_home),
            Answer::Short | Answer::Refused
        ) {
            return Err(Unfinished);
        }
        let (grid, slope) = self.way_home.slope(searches.map, Some(goal));
        let step = slope.best(grid, here, [0; 2]);
        Ok(step.map(|Step { by: [dx, dy], .. }| Facing::along(usize::from(dx == 0), dx + dy)))
    }

    fn keep_time(&mut self, tick_rate: u32, is_home: bool) {
        let mut pill = std::mem::take(&mut self.pill);
        let eaten = std::mem::take(&mut self.eaten);
        if pill {
            self.fright = ticks(self.params.frightened_time, tick_rate);
        }
        let scatters = self.params.scatters_at(self.clock, tick_rate);
        let is_calm = self.fright == 0;
        self.machine.tick();
        loop {
            let state = self.state();
            let change = self.machine.decide(&CHART, &mut |cause| match cause {
                Cause::Pill => pill,
                Cause::Timetable => scatters != (state == GhostState::Scatter),
                Cause::Eaten => eaten,
                Cause::CalmInChase | Cause::CalmInScatter => {
                    is_calm && scatters == (cause == Cause::CalmInScatter)
                }
                Cause::HomeInChase | Cause::HomeInScatter => {
                    is_home && scatters == (cause == Cause::HomeInScatter)
                }
            });
            let Some(change) = change else { break };
            // A timetable that starts with no scatter has nothing to turn back from.
            self.reverses |=
                change.cause == Cause::Pill || change.cause == Cause::Timetable && self.clock > 0;
            pill = false;
        }
        self.clock += u64::from(is_calm);
        self.fright = self.fright.saturating_sub(1);
    }

    fn choose(&mut self, stride: &Stride<'_, '_>, here: Cell, heading: Facing) -> Option<Facing> {
        let back = heading.turned(2);
        let mut exits = EXITS.into_iter().filter(|&way| way != back && stride.is_free(way));
        let chosen = match self.target {
            Some(target) => exits.min_by_key(|way| {
                let next = here.plus(way.times(1));
                squared_distance(stride.situation.level.wrapped(next).unwrap_or(next), target)
            }),
            None => exits.nth(self.rng.below(exits.clone().count() as u32) as usize),
        };
        chosen.or(stride.is_free(back).then_some(back))
    }
}
