//! What a hunter of any world decides before it takes a step: whom to go after, and which way.
//!
//! Its legs are then told to go to the target, to go to a place on the way there, or to stand.

mod choice;
mod course;
mod flanking;
mod lapses;
mod member;
mod retreat;

pub(crate) use lapses::reaction_time;

use crate::base::fixed::Fixed;
use crate::base::stored::stored;
use crate::brain::hunting::Hunt;
use crate::brain::nav_graph::{End, Estimate, NavGraph, Place};
use crate::brain::pack::{Berth, Stand};
use crate::draw::{Layer, Shape};
use crate::{Level, Observation, Rng, Situation, Target};
use choice::Choice;
use course::{Course, Upset, bearing};
use lapses::Lapses;
use member::Member;

/// What a hunter's legs are wanted for.
#[derive(Clone, Copy)]
pub(crate) enum Task {
    /// To go somewhere, or with no target to stand.
    Go(Target),
    /// To touch an opponent.
    Touch(Observation),
    /// To stop beside a body.
    Approach(Approach),
    /// To run to a place.
    Run(Place),
}

#[derive(Clone, Copy)]
pub(crate) struct Approach {
    pub body: Observation,
    /// The gap to leave between the boxes, where others stand near it.
    pub gap: Fixed,
    /// Whether it is near enough to stand.
    pub is_near: bool,
    pub is_opponent: bool,
}

impl Task {
    pub fn target(&self) -> Target {
        match *self {
            Self::Go(target) => target,
            Self::Touch(body) | Self::Approach(Approach { body, .. }) => Target::Body(body),
            Self::Run(_) => Target::None,
        }
    }

    fn end(&self) -> End {
        match *self {
            Self::Run(place) => End::Place(place),
            Self::Approach(Approach { is_near: true, .. }) => End::Target(Target::None),
            _ => End::Target(self.target()),
        }
    }

    fn opponent(&self) -> Option<&Observation> {
        match self {
            Self::Touch(body) | Self::Approach(Approach { body, is_opponent: true, .. }) => Some(body),
            _ => None,
        }
    }
}

/// The parameters that the hunters of both worlds have.
#[derive(Clone, Copy)]
pub(crate) struct Temper {
    pub skill: f32,
    pub pack: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Judgement {
    /// The state of its randomness.
    pub seed: u64,
    pub choice: Choice,
    /// Whether it has nothing to decide until its next review, unless the level changes or its pack meets.
    is_plain: bool,
    /// The ticks until it times its route again, what that last came to, and in which level.
    wait: u16,
    estimate: Option<Estimate>,
    stamp: u64,
    /// The way that the route then set off, once it knows that the level changes.
    bearing: Option<[i8; 2]>,
    /// Whether its legs are not making for the target.
    is_diverted: bool,
    member: Member,
    course: Option<Box<Course>>,
    lapses: Option<Box<Lapses>>,
}
stored!(Judgement {
    seed,
    choice,
    is_plain,
    wait,
    estimate,
    stamp,
    bearing,
    is_diverted,
    member,
    course,
    lapses
});

impl Judgement {
    /// Whether the legs can simply make for the target on this tick, as on most. If not, call [`Judgement::aim`].
    #[inline(always)]
    pub fn is_quiet(&mut self, situation: &Situation<'_>, stamp: u64) -> bool {
        let is_meeting = situation.pack.as_ref().is_some_and(|pack| pack.is_meeting());
        let is_quiet = self.is_plain & (self.wait > 1) & (self.stamp == stamp) & !is_meeting;
        self.wait -= u16::from(is_quiet);
        is_quiet
    }

    /// An opponent as a hunter of this skill knows of it, if it does yet.
    pub fn perceive(
        &mut self,
        skill: f32,
        tick_rate: u32,
        opponent: Option<Observation>,
    ) -> Option<Observation> {
        if skill >= 1.0 {
            return opponent;
        }
        self.lapses.get_or_insert_default().perceive(skill, tick_rate, opponent)
    }

    /// What a hunter of this skill does about a target.
    pub fn task_for(&mut self, skill: f32, tick_rate: u32, target: Target) -> Task {
        let prey = if let Target::Body(body) = target { Some(body) } else { None };
        match self.perceive(skill, tick_rate, prey) {
            Some(seen) => Task::Touch(seen),
            None => Task::Go(if prey.is_some() { Target::None } else { target }),
        }
    }

    /// Where the legs are to go on this tick. `None` is a pause on the way. `stand` is where it would come to rest.
    pub fn aim(
        &mut self,
        situation: &mut Situation<'_>,
        nav: &mut dyn NavGraph,
        (task, temper): (&Task, Temper),
        stand: Option<Stand>,
    ) -> Option<End> {
        let target = task.target();
        let mut rng = Rng::new(self.seed);
        self.wait = self.wait.saturating_sub(1);
        self.review(situation.level, nav, &target);
        if self.course.as_mut().is_some_and(|course| !course.tick(situation, nav, &target)) {
            self.course = None;
        }
        let is_keen = task.opponent().is_some() || matches!(task, Task::Run(_));
        if temper.skill >= 1.0 {
            self.lapses = None;
        } else if is_keen {
            self.lapses.get_or_insert_default().tick(temper.skill, nav, &mut rng);
        } else if let Some(lapses) = &mut self.lapses {
            lapses.left = 0;
        }
        let is_wary = self.course.as_ref().is_some_and(|course| course.waypoints().next().is_some());
        let estimate = self.estimate.filter(|_| !is_wary);
        self.member.tick(situation, nav, (task, temper), (estimate, stand), &mut rng);
        self.seed = rng.state();

        let detour = self.detour(task);
        self.is_diverted = detour.is_some() || self.member.aside().is_some();
        self.is_plain = self.course.is_none() && self.lapses.is_none() && self.member.is_plain();
        detour.map_or_else(|| Some(task.end()), |place| place.map(End::Place))
    }

    /// Where it goes in place of its target, if it does not go there.
    fn detour(&self, task: &Task) -> Option<Option<Place>> {
        if let Some(lapses) = self.lapses.as_ref().filter(|lapses| lapses.left > 0) {
            return Some(lapses.stray);
        } else if let Some(place) = self.member.retreat() {
            return Some(Some(place));
        } else if matches!(task, Task::Go(Target::None) | Task::Approach(Approach { is_near: true, .. })) {
            return None;
        } else if self.member.is_holding_back()
            || self.course.as_ref().is_some_and(|course| course.is_waiting())
        {
            return Some(None);
        }
        let waypoint = self.course.as_ref().and_then(|course| course.waypoints().next());
        waypoint.or(self.member.waypoint()).map(Some)
    }

    /// Times its route twice a second, and after each edit.
    fn review(&mut self, level: &Level, nav: &mut dyn NavGraph, target: &Target) {
        let is_edited = self.stamp != nav.stamp();
        if *target == Target::None {
            (self.estimate, self.stamp) = (None, nav.stamp());
            self.wait = 0;
            return;
        } else if self.wait > 0 && !is_edited {
            return;
        }
        let Ok(now) = nav.estimate(&End::Target(*target), self.is_diverted) else {
            return self.wait = 3;
        };
        let before = self.estimate.replace(now).filter(|_| is_edited);
        let new = (before.is_some() || self.bearing.is_some()).then(|| bearing(level, nav, target));
        let old = std::mem::replace(&mut self.bearing, new);
        let turns_back = old.zip(new).is_some_and(|(old, new)| {
            (0..2).map(|axis| i32::from(old[axis]) * i32::from(new[axis])).sum::<i32>() < 0
        });
        let upset = before.map(|before| Upset::new(before, now, turns_back)).unwrap_or_default();
        if upset.is_shut {
            self.course.get_or_insert_default();
        }
        self.course.iter_mut().for_each(|course| course.review(nav, target, now, upset));
        (self.stamp, self.wait) = (nav.stamp(), (nav.tick_rate() / 2) as u16);
    }

    /// Where it is to stop, so that its pack does not stack up.
    #[inline(always)]
    pub fn berth(&self) -> Option<Berth> {
        self.member.berth
    }

    pub fn set_berth(&mut self, berth: Option<Berth>) {
        self.member.berth = berth;
    }

    /// Whether it is waiting for a door to open.
    pub fn is_cut_off(&self) -> bool {
        self.course.as_ref().is_some_and(|course| course.is_cut_off() && course.is_waiting())
    }

    pub fn is_diverted(&self) -> bool {
        self.is_diverted
    }

    /// Whether it is hesitating or has taken a wrong turn, and so does not strike.
    pub fn is_lapsing(&self) -> bool {
        self.lapses.as_ref().is_some_and(|lapses| lapses.left > 0)
    }

    /// A pause or a waypoint is still part of the chase.
    #[inline(always)]
    pub fn amend(&self, hunt: Hunt) -> Hunt {
        if !self.is_diverted {
            return hunt;
        }
        let no_route = self.course.as_ref().is_some_and(|course| course.is_cut_off())
            || self.estimate.is_some_and(|estimate| !estimate.reaches);
        Hunt { touching: hunt.touching, no_route, ..Hunt::default() }
    }

    /// Drops all that rests on the terrain.
    pub fn forget_level(&mut self) {
        *self = Self { seed: self.seed, ..Self::default() };
    }

    /// Adds its shapes of [`Layer::Pack`] and [`Layer::Choices`].
    pub fn draw(&self, situation: &Situation<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        let me = &situation.me;
        match (layer, &self.lapses) {
            (Layer::Pack, _) => self.member.draw(situation, shapes),
            (Layer::Choices, Some(lapses)) if lapses.left > 0 => shapes.push(match lapses.stray {
                Some(place) => Shape::arrow(layer, "wrong turn", me.position(), place.cell().centre()),
                None => Shape::line(layer, "hesitates", me.rect().outline()),
            }),
            (Layer::Choices, _) => {
                let waypoints = self.course.iter().flat_map(|course| course.waypoints());
                let points = Vec::from_iter(
                    [me.position()].into_iter().chain(waypoints.map(|place| place.cell().centre())),
                );
                shapes.extend((points.len() > 1).then(|| Shape::line(layer, "kept route", points)));
            }
            _ => {}
        }
    }
}
