//! Keeps a hunter to one route while doors open and shut.
//!
//! The shortest route changes with each swing of a door, and one who follows it runs to and fro. So once its way has
//! been shut twice, a hunter writes down the route that it then has, and follows that. Where it is shut, it waits.

use crate::base::fixed::{FAR, Fixed, from_tiles};
use crate::base::stored::stored;
use crate::brain::nav_graph::{
    Cost, End, Estimate, NavGraph, Place, STRIDE, Scratch, straight, with_scratch,
};
use crate::{Level, Situation, Target};

/// An edit that changes a route by less, and does not turn it round, has not shut or opened a way.
const SLACK: Cost = 4 * STRIDE;
/// The distance between waypoints, and how near to one counts as there.
const SPACING: Cost = 3 * STRIDE;
const NEAR: Cost = 3 * STRIDE / 2;
const LONGEST_TRAIL: usize = 256;
/// In seconds: how long the level must leave its way alone for it to trust the level again, and the most that it waits.
const CALM: u32 = 12;
const LONGEST_WAIT: u32 = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Course {
    /// How often its way has been shut. Losing every way counts twice.
    setbacks: u8,
    /// The ticks since a way last shut or opened.
    calm: u32,
    /// Each waypoint with the cost that is left from it. The next is last.
    trail: Vec<(Place, Cost)>,
    /// Where the target was when the trail was laid.
    laid_for: [Fixed; 2],
    /// The ticks that it has waited for the trail to open.
    waited: Option<u32>,
    has_no_route: bool,
    /// Whether it had none before the last change.
    was_cut_off: bool,
    /// The least that its route has cost as a way opened, and how often running it has then been no nearer.
    record: Cost,
    futile: u8,
    /// The ticks for which its way was last open.
    opening: u32,
}
stored!(Course { setbacks, calm, trail, laid_for, waited, has_no_route, was_cut_off, record, futile, opening } if |course| {
    course.laid_for.iter().all(|at| (-FAR..=FAR).contains(at)) && course.trail.iter().all(|step| step.1 < 1 << 30) && course.opening < 1 << 30
});

pub(super) fn point_of(target: &Target) -> [Fixed; 2] {
    match target {
        Target::Body(body) => body.centre(),
        Target::Cell(cell) => <[f32; 2]>::from(cell.centre()).map(from_tiles),
        Target::None => [0; 2],
    }
}

/// What an edit has done to the shortest route.
#[derive(Clone, Copy, Default)]
pub(super) struct Upset {
    pub is_shut: bool,
    is_opened: bool,
}

impl Upset {
    /// A change that `turns_back` counts however small it is.
    pub fn new(before: Estimate, after: Estimate, turns_back: bool) -> Self {
        let slack = if turns_back { 0 } else { SLACK };
        let is_worse = |one: Estimate, other: Estimate| {
            other.reaches && (!one.reaches || one.cost > other.cost.saturating_add(slack))
        };
        let is_lost_either_way = turns_back && !before.reaches && !after.reaches;
        Self { is_shut: is_worse(after, before) || is_lost_either_way, is_opened: is_worse(before, after) }
    }
}

/// The way that the shortest route sets off.
pub(super) fn bearing(level: &Level, nav: &mut dyn NavGraph, target: &Target) -> [i8; 2] {
    with_scratch(nav, |nav, Scratch { path, .. }| {
        nav.trace(&End::Target(*target), 2, path);
        let [(from, _), (to, _)] = path[..] else { return [0; 2] };
        level.offset(from.centre(), to.centre()).map(|part| part.signum() as i8)
    })
}

impl Course {
    pub fn is_cut_off(&self) -> bool {
        self.has_no_route
    }

    pub fn is_waiting(&self) -> bool {
        // A door that has only ever shoved it back is tried again once it stays open for longer.
        let is_wary = self.futile >= 2 && self.calm <= self.opening + 2 && self.was_cut_off;
        self.waited.is_some() || is_wary
    }

    pub fn waypoints(&self) -> impl Iterator<Item = Place> + '_ {
        self.trail.iter().rev().map(|waypoint| waypoint.0)
    }

    /// Takes in a new estimate of the shortest route.
    pub fn review(
        &mut self,
        nav: &mut dyn NavGraph,
        target: &Target,
        now: Estimate,
        Upset { is_shut, is_opened }: Upset,
    ) {
        if is_opened && self.has_no_route {
            let is_futile = now.cost.abs_diff(self.record) < STRIDE / 2;
            (self.record, self.futile) =
                (now.cost, if is_futile { self.futile.saturating_add(1) } else { 0 });
        } else if is_shut && !self.has_no_route {
            self.opening = self.calm.min(nav.tick_rate());
        }
        if is_shut || is_opened {
            (self.calm, self.was_cut_off) = (0, self.has_no_route);
        }
        self.setbacks = self.setbacks.saturating_add(u8::from(is_shut) * (2 - u8::from(now.reaches)));
        let was_cut_off = std::mem::replace(&mut self.has_no_route, !now.reaches);
        if let Some(&(next, _)) = self.trail.last()
            && let Ok(hop) = nav.estimate(&End::Place(next), true)
        {
            let is_open = hop.reaches && hop.cost <= 2 * SPACING + SLACK;
            self.waited = (!is_open).then_some(self.waited.unwrap_or(0));
            // While the shortest route is the trail's own, it is laid again for a target that moves.
            if is_open && now.reaches && self.is_shortest(nav, target) {
                self.lay(nav, target);
            }
        } else if self.trail.is_empty() && self.setbacks >= 2 && now.reaches && (is_shut || was_cut_off) {
            self.lay(nav, target);
        }
        // With no trail to wait on, it waits where it is, and gains ground each time that the way opens.
        if self.trail.is_empty() {
            self.waited =
                if is_shut && self.setbacks > 2 { Some(0) } else { self.waited }.filter(|_| !now.reaches);
        }
    }

    fn is_shortest(&self, nav: &mut dyn NavGraph, target: &Target) -> bool {
        with_scratch(nav, |nav, Scratch { path, .. }| {
            nav.trace(&End::Target(*target), 16, path);
            self.waypoints().take(2).all(|waypoint| path.iter().any(|step| step.0 == waypoint))
        })
    }

    fn lay(&mut self, nav: &mut dyn NavGraph, target: &Target) {
        self.trail.clear();
        with_scratch(nav, |nav, scratch| {
            nav.trace(&End::Target(*target), LONGEST_TRAIL, &mut scratch.path);
            let mut last = scratch.path.first().map_or(0, |first| first.1);
            for &(place, left) in &scratch.path {
                if left + SPACING <= last && left >= SPACING {
                    self.trail.push((place, left));
                    last = left;
                }
            }
        });
        self.trail.reverse();
        (self.laid_for, self.waited) = (point_of(target), None);
    }

    /// One tick. Returns false once it trusts the level again.
    pub fn tick(&mut self, situation: &Situation<'_>, nav: &mut dyn NavGraph, target: &Target) -> bool {
        let level = situation.level;
        let second = nav.tick_rate();
        self.calm = self.calm.saturating_add(1);
        self.waited = self.waited.map(|waited| waited.saturating_add(1));
        let patience = if self.has_no_route { LONGEST_WAIT } else { 2 };
        let left = self.trail.last().map_or(Cost::MAX, |next| next.1);
        let has_moved = straight(level, self.laid_for, point_of(target)) > SPACING.max(left / 2);
        if has_moved
            || *target == Target::None
            || self.waited.is_some_and(|waited| waited > patience * second)
        {
            self.trail.clear();
            self.waited = None;
        } else if let Some((&(next, _), here)) = self.trail.last().zip(nav.here())
            && straight(level, here.centre(), next.centre()) <= NEAR
        {
            self.trail.pop();
            let next = self.trail.last().map(|next| nav.estimate(&End::Place(next.0), true));
            let is_shut =
                next.is_some_and(|hop| hop.is_ok_and(|hop| !hop.reaches || hop.cost > 2 * SPACING + SLACK));
            self.waited = is_shut.then_some(0);
        }
        self.calm < CALM * second
    }
}
