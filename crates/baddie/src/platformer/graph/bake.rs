//! Finds the links that leave each spot.

use std::ops::Range;

use super::Graph;
use super::flights::{Arrival, Flights, Start};
use super::gaits::{Cost, NodeId, TICK};
use super::ground::Terrain;
use super::link::{Link, Move};
use super::lists::Lists;
use super::packing::{Edge, PackedScript};
use super::spans::Extent;
use super::spots::{Side, SpotId};
use crate::Footing;
use crate::fixed::{Fixed, TILE, cell_of};

use crate::platformer::BodyState;
use crate::stored::stored;

/// The links of a run of spots.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Batch {
    /// For each node, the edges that leave it, flights first, and the scripts of those flights.
    pub edges: Lists<u32>,
    pub scripts: Lists<u8>,
    pub footprints: Vec<Footprint>,
}
stored!(Batch { edges, scripts, footprints });

/// No tile outside these can change a spot's links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Footprint {
    pub columns: [i16; 2],
    pub rows: [i16; 2],
}
stored!(Footprint { columns, rows });

impl Batch {
    pub fn bake(&mut self, terrain: &Terrain<'_>, spot: SpotId, flights: &mut Flights) {
        let place = &terrain.spots[spot];
        let mut seen = Extent::at(place.x, place.feet);
        for node in terrain.gaits.at_rest(spot)..terrain.gaits.at_rest(spot + 1) {
            let body = terrain.state(node);
            // A run into a wall ends at rest.
            let is_running =
                body.vx != 0 && place.footing != Footing::Ladder && place.side(body.vx) != Side::Wall;
            if is_running || node == terrain.gaits.at_rest(spot) {
                let start = Start { body, window: take_off_window(terrain, &body), spot: Some(spot) };
                let mut seen_from_node = Extent::at(place.x, place.feet);
                self.add_flights(terrain, node, &start, flights, &mut seen_from_node);
                self.add_ground_moves(terrain, node, &start, &mut seen_from_node);
                seen.add(seen_from_node.xs.left, seen_from_node.feet.left);
                seen.add(seen_from_node.xs.right, seen_from_node.feet.right);
            }
            self.close_node();
        }
        let physics = &terrain.motor.physics;
        // A spot depends on the tiles up to half a tile around its box, and a link on the spots
        // up to that far from where it went.
        let further = if terrain.gaits.sluggish { 2 * TILE } else { 0 };
        let (beside, around): (Fixed, Fixed) =
            (physics.half_width + 3 * TILE / 2 + further, 3 * TILE / 2 + further);
        let columns = [cell_of(seen.xs.left - beside), cell_of(seen.xs.right + beside)];
        let rows = [cell_of(seen.feet.left - physics.height - around) - 1, cell_of(seen.feet.right + around)];
        let [columns, rows] = [columns, rows].map(|lines| lines.map(|line| line as i16));
        self.footprints.push(Footprint { columns, rows });
    }

    /// Appends the links of one spot of a graph, with their nodes renumbered.
    pub fn copy(&mut self, graph: &Graph, spot: SpotId, renumber: impl Fn(NodeId) -> NodeId) {
        for node in graph.gaits.at_rest(spot)..graph.gaits.at_rest(spot + 1) {
            for link in graph.outgoing(node) {
                self.add(Link { from: renumber(node), to: renumber(link.to), ..link });
            }
            self.scripts.items.extend_from_slice(graph.baked.scripts.get(node as usize));
            self.close_node();
        }
        self.footprints.push(graph.baked.footprints[spot as usize]);
    }

    /// Puts all the spots of another batch in place of some of its own.
    pub fn replace(&mut self, spots: Range<usize>, nodes_a_spot: u32, new: &Self) {
        let nodes = spots.start * nodes_a_spot as usize..spots.end * nodes_a_spot as usize;
        self.edges.replace(nodes.clone(), &new.edges);
        self.scripts.replace(nodes, &new.scripts);
        self.footprints.splice(spots, new.footprints.iter().copied());
    }

    /// Its links in order, if its first node has this number.
    pub fn links(&self, first: NodeId) -> impl Iterator<Item = Link> + Clone + '_ {
        (0..self.edges.len()).flat_map(move |index| {
            Edge::unpack(self.edges.get(index)).map(move |edge| edge.out_of(first + index as NodeId))
        })
    }

    pub fn shrink_to_fit(&mut self) {
        self.edges.shrink_to_fit();
        self.scripts.shrink_to_fit();
        self.footprints.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        self.edges.heap_bytes()
            + self.scripts.heap_bytes()
            + self.footprints.capacity() * size_of::<Footprint>()
    }

    fn add(&mut self, link: Link) {
        Edge::leaving(link).pack(|word| self.edges.items.push(word));
    }

    fn close_node(&mut self) {
        self.edges.close();
        self.scripts.close();
    }

    fn add_ground_moves(&mut self, terrain: &Terrain<'_>, from: NodeId, start: &Start, seen: &mut Extent) {
        let spot = terrain.gaits.spot(from);
        let mut add = |kind: Move, to: NodeId, cost: Cost| {
            if to != from && (kind != Move::Walk || terrain.can_walk(spot, terrain.gaits.spot(to))) {
                self.add(Link { from, to, cost, kind });
            }
        };
        let body = &start.body;
        if body.footing == Footing::Ground && terrain.gaits.has_inertia() {
            terrain.runs(spot, body, seen, &mut |to, cost| add(Move::Walk, to, cost));
        } else {
            for next in [-1, 1].into_iter().filter_map(|direction| terrain.spots.neighbour(spot, direction)) {
                add(Move::Walk, next, terrain.gaits.stroll(terrain.spots[next].x - body.x));
            }
        }
        let collider = terrain.motor.collider(terrain.level);
        let at_ladder = collider.on_ladder(body.x, body.feet) || collider.ladder_underfoot(body.x, body.feet);
        if at_ladder && terrain.motor.physics.climb_speed > 0 {
            terrain.climbs(body, &mut |to, cost| {
                let place = &terrain.spots[terrain.gaits.spot(to)];
                if start.window.iter().flatten().all(|body| terrain.climb_ticks(body, place).is_some()) {
                    add(Move::Climb, to, cost);
                }
            });
        }
    }

    fn add_flights(
        &mut self,
        terrain: &Terrain<'_>,
        from: NodeId,
        start: &Start,
        flights: &mut Flights,
        seen: &mut Extent,
    ) {
        flights.explore(terrain, start, seen);
        if terrain.gaits.has_inertia() {
            drop_implied(terrain, &mut flights.arrivals, seen);
        }
        flights.arrivals.sort_unstable_by_key(|arrival| (arrival.script, arrival.node));
        let mut stored = None;
        for arrival in flights.arrivals.iter().filter(|arrival| arrival.node != from) {
            let is_new = stored.replace(arrival.script) != Some(arrival.script);
            let phases = if is_new { flights.script(arrival).phases } else { &[] };
            let aim = arrival.aim - terrain.spots[terrain.gaits.spot(arrival.node)].x;
            PackedScript::pack(aim, arrival.grabs, phases, start.body.x, &mut self.scripts.items);
            self.add(Link { from, to: arrival.node, cost: arrival.cost, kind: arrival.kind });
        }
    }
}

/// Drops each arrival, of a list sorted by node, that a short run from another matches for time.
fn drop_implied(terrain: &Terrain<'_>, arrivals: &mut Vec<Arrival>, seen: &mut Extent) {
    let mut order: Vec<usize> = (0..arrivals.len()).collect();
    order.sort_unstable_by_key(|&index| (arrivals[index].cost, index));
    let mut by_running = vec![Cost::MAX; arrivals.len()];
    let mut keep = vec![true; arrivals.len()];
    for index in order {
        let Arrival { node, cost, .. } = arrivals[index];
        let (spot, body) = (terrain.gaits.spot(node), terrain.state(node));
        keep[index] = by_running[index] > cost + TICK;
        let cost = if keep[index] { cost } else { by_running[index] };
        if body.footing == Footing::Ground
            && node != terrain.gaits.touch_down(spot)
            && (body.vx == 0 || terrain.spots[spot].side(body.vx) == Side::Open)
        {
            terrain.runs(spot, &body, seen, &mut |to, run| {
                if let Ok(next) = arrivals.binary_search_by_key(&to, |arrival| arrival.node) {
                    by_running[next] = by_running[next].min(cost + run);
                }
            });
        }
    }
    let mut keep = keep.into_iter();
    arrivals.retain(|_| keep.next().unwrap_or(true));
}

/// A running body cannot be at a spot exactly on a tick. It takes off on the last tick before it,
/// so it may be up to a tick early, and a little slow or fast.
fn take_off_window(terrain: &Terrain<'_>, body: &BodyState) -> Option<[BodyState; 2]> {
    (body.vx != 0).then(|| {
        let (direction, tolerance) = (body.vx.signum(), terrain.gaits.tolerance());
        let (x, feet) = (0..body.vx.abs() / (TILE / 2) + 1).fold((body.x, body.feet), |(x, feet), _| {
            let back = (body.x - body.vx + direction - x).clamp(-TILE / 2, TILE / 2);
            terrain.motor.collider(terrain.level).slide(x, feet, back, true)
        });
        let fast = (body.vx.abs() + tolerance).min(terrain.motor.physics.run_speed);
        [
            BodyState { x, feet, vx: body.vx - direction * tolerance, ..*body },
            BodyState { vx: direction * fast, ..*body },
        ]
    })
}
