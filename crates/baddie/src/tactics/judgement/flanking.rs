//! Finds a member of a pack its own way to the target.
//!
//! The nearest goes straight there. Each of the others pays a toll for the ground that the ways of those before it cover,
//! and so comes from another side if that is not too far round. That is also what cuts off an escape.

use crate::brain::nav_graph::{
    Cost, Direction, Edge, End, NavGraph, Place, STRIDE, Scratch, Unfinished, straight, with_scratch,
};
use crate::brain::pack::{Pack, Way};
use crate::brain::search::Search;
use crate::{Cell, Level, Observation, Target};

/// What it would pay to follow the whole of another's way, and so the furthest that it goes round.
const TOLL: Cost = 24 * STRIDE;
/// What it pays to turn back, so that it does not dither between two ways.
const TURNING: Cost = 6 * STRIDE;
/// A way covers the ground this far to each side.
const WIDTH: Cost = 3 * STRIDE;
/// A way of fewer places also covers some ground behind its start, or it would cover too little to matter.
const SHORT: Cost = 8;

/// The way of the one who goes straight there.
pub(super) fn lead(nav: &mut dyn NavGraph, target: &Observation) -> Way {
    with_scratch(nav, |nav, Scratch { path, .. }| {
        nav.trace(&End::Target(Target::Body(*target)), 96, path);
        way_of(nav, path)
    })
}

/// The way of a member of some rank, and the place to head for on it, unless that is the target.
pub(super) fn flank(
    (level, me): (&Level, &Observation),
    nav: &mut dyn NavGraph,
    (pack, rank): (&Pack, u8),
    (target, direct): (&Observation, Cost),
) -> Result<Option<(Way, Option<Place>)>, Unfinished> {
    let Some(here) = nav.here() else { return Ok(None) };
    let Some((goal, _)) = nav.place_of(target) else { return Ok(None) };
    nav.admit()?;
    with_scratch(nav, |nav, Scratch { searches: [covered, search], path, .. }| {
        let length = cover(nav, covered, pack.ways(target.id, rank))?;
        let is_covered = |cell: Cell| {
            [false, true].into_iter().any(|is_ladder| covered.cost(Place::new(cell, is_ladder)) < Cost::MAX)
        };
        let toll = |edge: &Edge, to: Place| {
            let under = if edge.is_link {
                flown_over(to, edge.place).filter(|&cell| is_covered(cell)).count()
            } else {
                0
            };
            (under as Cost * STRIDE + Cost::from(is_covered(edge.place.cell())) * edge.cost).min(edge.cost)
                * TOLL
                / length
        };
        let turns_back = |next: Place| {
            let [dx, dy] = level.offset(here.centre(), next.centre()).map(i64::from);
            dx * i64::from(me.velocity[0]) + dy * i64::from(me.velocity[1]) < 0
        };
        search.restart([(goal, 0)]);
        let limit = direct + 2 * TOLL;
        while let Some(from) = search.settle(limit, |_, _| Ok(true))?.filter(|from| from.0 != here) {
            search.expand(nav, from, Direction::Backward, |nav, edge| {
                let turning = if edge.place == here && turns_back(from.0) { TURNING } else { 0 };
                Some((edge.cost + toll(edge, from.0) + turning, nav.least(here, edge.place)))
            })?;
        }
        if search.cost(here) == Cost::MAX {
            return Ok(None);
        }
        for (from, to) in search.chain(here).zip(search.chain(here).skip(1)) {
            if !nav.holds(from.0, to.0)? {
                return Err(Unfinished);
            }
        }
        path.clear();
        path.extend(search.chain(here));
        let ahead = (nav.cost_per_second() * 3 / 2).max(4 * STRIDE);
        let mut last = here;
        let mut gone = 0;
        let next = search.chain(here).find(|&(place, _)| {
            gone += straight(level, std::mem::replace(&mut last, place).centre(), place.centre());
            gone >= ahead && nav.is_restful(place)
        });
        let is_shared = 2 * path.iter().filter(|step| is_covered(step.0.cell())).count() > path.len();
        let next = next
            .map(|step| step.0)
            .filter(|&next| !is_shared && straight(level, next.centre(), goal.centre()) > STRIDE);
        Ok(Some((way_of(nav, path), next)))
    })
}

/// Marks the ground on and beside some ways, and returns their mean length. The cover narrows toward the target, or it would
/// hide the far side too, and toward the start, where others may be who are yet to turn off.
fn cover<'a>(
    nav: &mut dyn NavGraph,
    covered: &mut Search,
    ways: impl Iterator<Item = &'a Way> + Clone,
) -> Result<Cost, Unfinished> {
    let marks = ways.clone().flat_map(|way| {
        let length = way.places().len() as Cost;
        (1..).zip(way.places()).map(move |(index, &place): (Cost, _)| {
            let from_end = index.min((length + 1 - index).max(SHORT.saturating_sub(length)));
            (place, WIDTH.saturating_sub(from_end * STRIDE / 2))
        })
    });
    covered.restart(marks);
    covered.walk(nav, WIDTH)?;
    let (count, total) =
        ways.fold((0, 0), |(count, total), way| (count + 1, total + way.places().len() as Cost));
    Ok((total / count.max(1)).max(2) * STRIDE)
}

/// The cells that a link passes over, at the height of its landing and from there back.
fn flown_over(landing: Place, take_off: Place) -> impl Iterator<Item = Cell> {
    let to = landing.cell();
    let columns = take_off.cell().column - landing.cell().column;
    (1..columns.abs()).map(move |count| to.plus([count * columns.signum(), 0]))
}

/// The end of a route, with what its jumps pass over.
fn way_of(nav: &dyn NavGraph, path: &[(Place, Cost)]) -> Way {
    let steps = path.windows(2).rev().flat_map(|pair| {
        let [(from, _), (to, _)] = [pair[0], pair[1]];
        // A step across a joined edge is no jump.
        let is_link = nav.least(from, to) > 2 * STRIDE;
        flown_over(to, from).filter(move |_| is_link).map(|cell| Place::new(cell, false)).chain([from])
    });
    Way::new(path.last().map(|last| last.0).into_iter().chain(steps))
}
