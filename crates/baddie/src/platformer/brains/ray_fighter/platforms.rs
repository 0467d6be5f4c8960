//! The graph as a fighter knows it: platforms, their ends, which are one link apart, and where health is.

use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of, hypotenuse};
use crate::base::rect::Rect;
use crate::brain::nav_graph::{Direction, NavGraph, Place, Scratch, Unfinished, with_scratch};
use crate::platformer::brains::classic::{Trial, holds_jump};
use crate::platformer::brains::ends::last_safe_spot;
use crate::platformer::graph::Goal;
use crate::platformer::navigator::GraphView;
use crate::platformer::terrain::{Spot, SpotId};
use crate::platformer::{BodyState, Graph, Navigator};
use crate::{Cell, Footing, Level, Tile};

/// It looks for a route to this many of the nearest pickups.
const MOST_PICKUPS: usize = 8;

/// The last places on the left and right of a spot's platform where a body can wait.
pub(super) fn ends<'a>(graph: &'a Graph, spot: &'a Spot) -> [&'a Spot; 2] {
    [-1, 1].map(|direction| last_safe_spot(graph, spot, direction))
}

/// Visits a spot of each platform that is one link or one ladder from a spot's, and is no trap: from each, `goal`
/// can still be reached. If it cannot be from here either, they are those with a way back.
pub(super) fn nearby(
    navigator: &mut Navigator,
    from: &Spot,
    goal: Option<Goal>,
    mut visit: impl FnMut(&Graph, &Spot),
) -> Result<(), Unfinished> {
    let is_on_the_way = |navigator: &Navigator, place: Place| {
        let spot = navigator.spot_at(place);
        place.is_ladder() || spot.is_some_and(|spot| navigator.graph.terrain.leads_to(from, spot.piece, 64))
    };
    let motor = navigator.graph.motor();
    let me = &motor.observe(&motor.still(from.x, from.feet, from.footing()));
    let nav = &mut GraphView { navigator, me, landing: Some(from.id), avoided: &[] };
    with_scratch(nav, |nav, Scratch { searches: [search, _], .. }| {
        nav.survey()?;
        search.restart([(from.id.into(), 0)]);
        while let Some(step) = search.settle(u32::MAX, |from, to| nav.holds(from, to))? {
            if is_on_the_way(nav.navigator, step.0) {
                search.expand(nav, step, Direction::Forward, |_, edge| Some((edge.cost, 0)))?;
            }
        }
        let navigator = &mut *nav.navigator;
        let reaches = |navigator: &mut Navigator, goal: &Goal, spot: SpotId| {
            let route = navigator.route(goal, &[], spot)?.first;
            if route.is_proven { Ok(route.reaches) } else { Err(Unfinished) }
        };
        let home = Goal::rest_at(from);
        let goal = match goal {
            Some(goal) if reaches(navigator, &goal, from.id)? => goal,
            _ => home,
        };
        for &(place, _) in &search.reached {
            if let Some(&spot) = navigator.spot_at(place).filter(|_| !is_on_the_way(navigator, place))
                && reaches(navigator, &goal, spot.id)?
            {
                visit(&navigator.graph, &spot);
            }
        }
        Ok(())
    })
}

/// The spot that it is quickest to take health from, and whether that takes a jump.
pub(super) fn nearest_health(
    navigator: &mut Navigator,
    level: &Level,
    from: &Spot,
) -> Result<Option<(SpotId, bool)>, Unfinished> {
    let (fingerprint, mut cells) = navigator.pickups.take().unwrap_or_default();
    if fingerprint != level.fingerprint() {
        cells.clear();
        cells.extend(level.tiles().filter(|&(_, tile)| tile == Tile::Health).map(|(cell, _)| cell));
    }
    cells.sort_unstable_by_key(|cell| {
        (hypotenuse(cell.column * TILE - from.x, cell.row * TILE - from.feet), *cell)
    });
    let mut best = None;
    let searched = cells.iter().take(MOST_PICKUPS).try_for_each(|&cell| {
        for index in 0.. {
            let Some((spot, jumps)) = places_for(&navigator.graph, cell).nth(index) else { break };
            let route = navigator.route(&Goal::rest_at(&spot), &[], from.id)?.first;
            if !route.is_proven {
                return Err(Unfinished);
            } else if route.reaches && best.is_none_or(|(cost, _)| route.cost < cost) {
                best = Some((route.cost, (spot.id, jumps)));
            }
        }
        Ok(())
    });
    navigator.pickups = Some((level.fingerprint(), cells));
    searched.map(|()| best.map(|best| best.1))
}

/// The spots from which a pickup can be taken, and whether that takes a jump.
fn places_for(graph: &Graph, cell: Cell) -> impl Iterator<Item = (Spot, bool)> {
    let motor = graph.motor();
    let trial = Trial::on_tiles(graph.level(), graph.motor());
    // A margin, because other people's physics does not stop exactly.
    let pickup = Rect::block(cell, [1, 1]).grown(-TILE / 16);
    let takes = move |body: &BodyState| motor.observe(body).rect().overlaps(pickup);
    let reach: Fixed = motor.physics.height + motor.physics.jump_height;
    let beside = cell_of(motor.physics.half_width) + 1;
    let area =
        Area::new((cell.column - beside, cell.column + beside), (cell.row, cell.row + cell_of(reach) + 1));
    graph.terrain.spots_in(area).filter_map(move |spot| {
        let body = motor.still(spot.x, spot.feet, spot.footing());
        let rise = std::iter::successors(trial.step(body, 0, true), |body| {
            trial.step(*body, 0, true).filter(|_| holds_jump(motor, body))
        });
        let hops = || {
            body.footing == Footing::Ground
                && rise.take(4096).any(|body| takes(&body))
                && trial.leap(body, 0).is_some()
        };
        (takes(&body) || hops()).then_some((*spot, !takes(&body)))
    })
}
