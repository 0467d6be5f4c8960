//! Moving at any angle, for as long as that gets a hunter on.
//!
//! Steering alone can jam in a door or a corridor. So a hunter that is held up, or is asked for room, goes from cell
//! to cell by the rules of `traffic`, until it is nearer its goal than it was. It also ends each trip that way.

use super::avoidance::Neighbours;
use super::course::{Aim, Bearing, Course};
use super::leg::{Footwork, Nearby};
use super::steering::Steering;
use super::traffic::Road;
use super::{Hunter, planning};
use crate::base::fixed::{Fixed, TILE, hypotenuse};
use crate::base::stored::stored;
use crate::level::Planes;
use crate::topdown::navigator::{Directions, Goal, Slope};
use crate::topdown::paths::{Cost, STRAIGHT};
use crate::topdown::sweep::{minus, plus};
use crate::topdown::vector::Vector;
use crate::topdown::{Motor, Navigator};
use crate::{Cell, Intent, Observation, Situation};

/// It goes straight for prey that it can see within this distance.
const POUNCE: f64 = 12.0 * TILE as f64;
/// A game's own physics may leave a body this far inside a wall.
const SUNK: Fixed = TILE / 8;
/// After this much walking from where it was held up, it is somewhere else.
const ELSEWHERE: Cost = 6 * STRAIGHT;
/// A swerve comes and goes over about this many seconds, so that a choice that flickers does not show.
const LAG: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct AnyAngle {
    /// Its direction, a tile long. It is `None` while the hunter goes from cell to cell.
    heading: Option<[Fixed; 2]>,
    /// What it adds to its move to keep clear of others.
    swerve: [Fixed; 2],
    course: Course,
    was_at: Option<[Fixed; 2]>,
    /// The ticks for which it has hardly moved.
    stalled: u32,
    /// Its goal, the nearest that it has been to that, and the ticks since.
    record: (u64, Cost, u32),
    /// The goal and the cost at which it last gave up, and the ticks before it may try again.
    held_up: Option<(u64, Cost, u32)>,
}
stored!(AnyAngle { heading, swerve, course, was_at, stalled, record, held_up } if |any_angle| any_angle.swerve.iter().all(|part| part.unsigned_abs() < 1 << 24));

impl AnyAngle {
    pub fn is_active(&self) -> bool {
        self.heading.is_some()
    }

    fn give_up<T>(&mut self, (key, cost): (u64, Cost), wait: u32) -> Option<T> {
        let earlier = self.held_up.filter(|held| held.0 == key).map_or(cost, |held| held.1);
        self.held_up = Some((key, cost.min(earlier), wait));
        None
    }

    fn may_resume(&self, (key, cost): (u64, Cost)) -> bool {
        let is_still_there = |at: Cost| (at..at.saturating_add(ELSEWHERE)).contains(&cost);
        !self.held_up.is_some_and(|(goal, at, _)| goal == key && is_still_there(at))
    }

    /// Notes a tick's progress, and says whether it has made too little for too long.
    fn is_stuck(&mut self, motor: &Motor, (key, cost): (u64, Cost), progress: f64) -> bool {
        let (goal, record, since) = self.record;
        self.record = if goal != key || cost < record {
            (key, cost, 0)
        } else {
            (key, record, since.saturating_add(1))
        };
        let crawl = motor.speed / 8;
        self.stalled = if progress < crawl.into() {
            self.stalled.saturating_add(1)
        } else {
            self.stalled.saturating_sub(1)
        };
        let second = motor.tick_rate();
        let turning = motor.inertia.ticks_to_turn();
        let three_tiles = (3 * TILE / motor.speed.max(1)) as u32;
        self.stalled > second / 2 + turning + 2 * motor.inertia.ticks_to(crawl)
            || self.record.2 > second + three_tiles + turning + 3 * motor.inertia.ticks_to(motor.speed)
    }

    /// The move to ask for.
    fn steer(&mut self, steering: &Steering<'_>, (aim, speed): (&Aim, f64), near: &Neighbours) -> [Fixed; 2] {
        let motor = steering.footwork.motor;
        let heading = Vector::of(self.heading.unwrap_or(steering.last)).unit();
        let straight = aim.to.unit() * speed;
        let is_open = |way: Vector| steering.is_open(way.unit() * aim.to.length().min(TILE.into()), aim.rate);
        let before = Vector::of(self.swerve);
        let chosen = if near.is_empty() {
            straight
        } else {
            near.choose([straight, straight + before, aim.to], is_open)
        };
        let share = (LAG * f64::from(motor.tick_rate())).recip().min(1.0);
        let mut swerve = before + (chosen - straight - before) * share;
        let is_spent =
            chosen == straight && (swerve.length() < speed / 64.0 || aim.to.length() < speed * 2.0);
        if is_spent || swerve != Vector::ZERO && !is_open(straight + swerve) {
            swerve = chosen - straight;
        }
        self.swerve = swerve.0.map(|part| part as Fixed);
        let mut direction = if swerve == Vector::ZERO { aim.to } else { straight + swerve }.unit();
        if !motor.inertia.is_some() {
            direction = steering.eased(heading, direction, aim);
        }
        let limit = near.speed_limit(direction, |room| motor.inertia.speed_within(room));
        let speed = speed.min((straight + swerve).length()).min(limit);
        self.heading = Some((direction * f64::from(TILE)).rounded());
        let wanted = direction * speed;
        let by = steering.made_safe(wanted);
        if direction == aim.to.unit() && by == wanted.rounded() && !motor.inertia.is_some() {
            self.course.expected = Some(plus(steering.at, by));
        }
        by
    }
}

impl Hunter {
    /// Decides one tick at any angle, or leaves it to be decided from cell to cell.
    pub(super) fn any_angle(
        &mut self,
        situation: &mut Situation<'_>,
        legs: (&Motor, &mut Navigator),
        (wanted, prey): (Option<Goal>, Option<Observation>),
        steps: u32,
    ) -> Option<Intent> {
        let motor = legs.0;
        let was_active = self.any_angle.is_active();
        let waits = self
            .any_angle
            .held_up
            .as_mut()
            .is_some_and(|(.., wait)| std::mem::replace(wait, wait.saturating_sub(1)) > 0);
        let may_try = wanted.is_some() && !waits && self.traffic.is_plain();
        let Some(by) = may_try.then(|| self.try_to_glide(situation, legs, (wanted, prey), steps)).flatten()
        else {
            self.any_angle = AnyAngle { held_up: self.any_angle.held_up, ..AnyAngle::default() };
            if was_active {
                situation.claim([0; 2]);
            }
            return None;
        };
        (self.leg, self.settled, self.coasted) = (None, false, 0);
        self.traffic.move_on();
        // What is left of the claim after the move tells others that it is moving.
        let footwork = Footwork::new(situation, motor);
        let next = motor.next_move(motor.last_move(&situation.me), by);
        let is_free = |by: &[Fixed; 2]| !footwork.collider.any_blocker(footwork.rect(), *by, |_| true);
        let claim = [plus(next, next), next].into_iter().find(is_free).unwrap_or_default();
        situation.claim(claim);
        if let Some(crowd) = &mut situation.crowd {
            crowd.announce(self.traffic.rank(), None);
        }
        let [x, y] = by.map(|part| (part as f32 / motor.speed as f32).clamp(-1.0, 1.0));
        Some(Intent::new(x, y))
    }

    fn try_to_glide(
        &mut self,
        situation: &Situation<'_>,
        (motor, navigator): (&Motor, &mut Navigator),
        (wanted, prey): (Option<Goal>, Option<Observation>),
        mut steps: u32,
    ) -> Option<[Fixed; 2]> {
        let level = situation.level;
        let me = &situation.me;
        let mut plan = self.plan;
        let mut searches = navigator.searches(level, (motor, me.id), Directions::Any)?;
        let footwork = Footwork::new(situation, motor);
        let cells = footwork.cells_in_reach(&searches.map.grid);
        let near = cells.into_iter().flatten().map(|(cell, _)| cell);
        let goal = plan.update(&mut searches, (near, self.heading), wanted, &mut steps)?;
        let (grid, slope) = plan.route.slope(searches.map, Some(goal));
        let (cell, _) = cells.into_iter().flatten().min_by_key(|(_, by)| hypotenuse(by[0], by[1]))?;
        let place = (planning::key_of(Some(goal), grid), slope.cost(cell));
        // A written route has other costs than its field had, and no bends.
        let course_key = place.0 ^ u64::from(matches!(slope, Slope::Along(_)));
        let resumes = !self.any_angle.is_active();
        if resumes && !self.any_angle.may_resume(place) {
            return None;
        }

        let lift = lift_out(&footwork, cells)?;
        let centre = plus(me.centre(), lift);
        let at = minus(centre, motor.lattice(1).centre_at(Cell::default()));
        let steering = Steering { footwork, grid, centre, at, last: motor.last_move(me) };
        let top = f64::from(motor.speed);
        let is_careful = motor.inertia.is_some() || level.uses(Planes::HAZARD);
        // Across and then down bulges off a line by up to half a move.
        let margin = (motor.speed * 2 / 5).clamp(if is_careful { TILE / 16 } else { 0 }, TILE / 8);
        let bearing = Bearing { grid, at, cell, margin, speed: top };
        let Some(mut aim) = self.any_angle.course.aim(bearing, (slope, course_key), cells) else {
            return self.any_angle.give_up(place, 0);
        };

        let to_prey = prey.map(|prey| Vector::of(minus(prey.centre(), centre)));
        let in_sight = |&to: &Vector| to.length() < POUNCE && steering.is_open(to, aim.rate);
        let to_prey = to_prey.filter(|_| aim.then.is_none() && Some(goal) == wanted).filter(in_sight);
        aim.to = to_prey.unwrap_or(aim.to);
        let mut speed = steering.speed_for(&aim, to_prey.is_some());
        if let Some(prey) = prey.filter(|prey| prey.overlaps(me)) {
            // It keeps up with prey that walks on, rather than stop and start.
            speed = speed.min(Vector::of(motor.last_move(&prey)).dot(aim.to.unit()));
            if resumes || speed < top / 8.0 {
                return None;
            }
        }
        let last_move = if motor.inertia.is_some() { motor.lattice(1).tolerance.into() } else { top };
        if aim.then.is_none() && to_prey.is_none() && aim.to.length() <= last_move {
            return self.any_angle.give_up((place.0, 0), 0);
        }

        let road = Road { footwork, grid, slope };
        self.traffic.set_goal(me.id, place.0, place.1);
        let near = Neighbours::new(&footwork, self.traffic.rank());
        let ahead = aim.to.capped(f64::from(TILE) / 2.0);
        if resumes && self.any_angle.held_up.is_some() && near.is_queue_ahead(aim.to.unit() * top) {
            return None;
        }
        let progress =
            Vector::of(level.offset(self.any_angle.was_at.replace(centre).unwrap_or(centre), centre))
                .dot(aim.to.unit());
        if self.traffic.is_on_a_lane(&road, footwork.rect().swept(ahead.rounded()))
            || self.any_angle.is_stuck(motor, (course_key, place.1), progress)
        {
            return self.any_angle.give_up(place, motor.tick_rate() * 3 / 10);
        }
        self.plan = plan;
        let by = self.any_angle.steer(&steering, (&aim, speed), &near);
        if to_prey.is_some() {
            self.any_angle.course.expected = None;
        }
        Some(plus(by, lift))
    }
}

/// The move that takes a body out of any wall that a game has let it sink into, if a short one does.
fn lift_out(footwork: &Footwork<'_>, cells: Nearby) -> Option<[Fixed; 2]> {
    let is_out = |by: &[Fixed; 2]| !footwork.collider.hits_terrain(footwork.rect().shifted(*by));
    if is_out(&[0; 2]) {
        return Some([0; 2]);
    }
    let slack = footwork.motor.mover().at_any_angle(footwork.motor.half).slack();
    let lifts = cells.into_iter().flatten().flat_map(|(_, by)| {
        let [x, y] = [0, 1].map(|axis| by[axis] - by[axis].clamp(-slack[axis], slack[axis]));
        [[x, 0], [0, y], [x, y]]
    });
    let length = |by: &[Fixed; 2]| by[0].abs() + by[1].abs();
    lifts.filter(|by| length(by) <= SUNK).filter(is_out).min_by_key(length)
}
