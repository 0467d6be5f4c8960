//! Runs scripts on the motor, to see where they really come down.

use super::flights::Start;
use super::gaits::{Cost, NodeId, TICK};
use super::glide::{can_glide, glide};
use super::ground::Terrain;
use super::script::Script;
use super::spans::Extent;
use super::spots::SpotId;
use crate::Footing;
use crate::fixed::Fixed;
use crate::platformer::BodyState;
use crate::platformer::margin::LEAST_CLEARANCE;

/// How long past its script a flight may take to come down.
pub(crate) const GRACE_TICKS: u32 = 8;

/// Tells apart the scripts of one start.
type ScriptKey = (u32, u32);

#[derive(Clone, Default)]
pub(super) struct Prover {
    nodes: Vec<(NodeId, Cost)>,
    others: Vec<(NodeId, Cost)>,
    /// The last flight, with its state before every tick.
    last: Option<(ScriptKey, Fixed)>,
    trace: Vec<BodyState>,
}

impl Prover {
    /// Call when the start changes.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// The nodes that a flight leads to from anywhere in the start's window, or only those of `spot`.
    pub fn prove(
        &mut self,
        terrain: &Terrain<'_>,
        start: &Start,
        (script, key): (&Script<'_>, ScriptKey),
        spot: Option<SpotId>,
        seen: &mut Extent,
    ) -> &[(NodeId, Cost)] {
        let Some([early, late]) = &start.window else {
            let landing = self.fly_from_shared_prefix(terrain, &start.body, (script, key), seen);
            list_nodes(terrain, landing, spot, seen, &mut self.nodes);
            return &self.nodes;
        };
        for (body, nodes) in [(early, &mut self.nodes), (late, &mut self.others)] {
            let landing = fly(terrain, body, script, 0, |body| seen.add(body.x, body.feet));
            list_nodes(terrain, landing, spot, seen, nodes);
            if nodes.is_empty() {
                return &[];
            }
        }
        self.nodes.retain_mut(|(node, cost)| {
            let other = self.others.iter().find(|other| other.0 == *node);
            other.map(|other| *cost = (*cost + other.1) / 2).is_some()
        });
        &self.nodes
    }

    /// Flights that differ only in their aims press the same buttons while both aims are out of a
    /// tick's reach on the same side, so those ticks are not run again.
    fn fly_from_shared_prefix(
        &mut self,
        terrain: &Terrain<'_>,
        from: &BodyState,
        (script, key): (&Script<'_>, ScriptKey),
        seen: &mut Extent,
    ) -> Option<(BodyState, u32)> {
        let physics = &terrain.motor.physics;
        let reach = physics.braking_lengths[0].max(physics.braking_lengths[1]);
        let shared = match self.last.replace((key, script.aim)) {
            Some((last_key, last_aim)) if last_key == key => {
                let (left, right) = (last_aim.min(script.aim), last_aim.max(script.aim));
                let before_the_end = &self.trace[..self.trace.len().saturating_sub(2)];
                before_the_end
                    .iter()
                    .take_while(|body| left - body.x > reach || body.x - right > reach)
                    .count()
            }
            _ => {
                self.trace.clear();
                self.trace.push(*from);
                0
            }
        };
        self.trace.truncate(shared + 1);
        let (resumed, trace) = (self.trace[shared], &mut self.trace);
        let visit = |body: &BodyState| {
            seen.add(body.x, body.feet);
            trace.push(*body);
        };
        fly(terrain, &resumed, script, shared as u32, visit)
            .map(|(landed, ticks)| (landed, ticks + shared as u32))
    }
}

fn list_nodes(
    terrain: &Terrain<'_>,
    landing: Option<(BodyState, u32)>,
    only: Option<SpotId>,
    seen: &mut Extent,
    nodes: &mut Vec<(NodeId, Cost)>,
) {
    nodes.clear();
    let has_room = |(landed, _): &(BodyState, u32)| {
        terrain.motor.physics.clearance < LEAST_CLEARANCE || terrain.has_room(landed)
    };
    let Some((landed, ticks)) = landing.filter(has_room) else { return };
    let mut found = |node: NodeId, cost: Cost| {
        if only.is_none_or(|id| id == terrain.gaits.spot(node)) {
            nodes.push((node, ticks * TICK + cost));
        }
    };
    match only.map(|id| (terrain.gaits.at_rest(id), &terrain.spots[id])) {
        Some((node, spot)) if landed.footing == Footing::Ladder => {
            terrain.climb_ticks(&landed, spot).into_iter().for_each(|ticks| found(node, ticks * TICK));
        }
        Some((node, spot))
            if (spot.x, spot.feet) == (landed.x, landed.feet) && !terrain.gaits.has_inertia() =>
        {
            found(node, 0);
        }
        _ => terrain.landings(&landed, seen, &mut found),
    }
}

/// Runs the rest of a script. Returns the landing and the ticks to it, unless the body dies or does
/// not come down.
#[inline]
pub(crate) fn fly(
    terrain: &Terrain<'_>,
    from: &BodyState,
    script: &Script<'_>,
    done: u32,
    mut visit: impl FnMut(&BodyState),
) -> Option<(BodyState, u32)> {
    let (mut body, mut tick, glides) = (*from, done, can_glide(terrain.level, terrain.motor));
    while tick < script.ticks() + GRACE_TICKS {
        let (intent, was_airborne) =
            (script.intent(&terrain.motor.physics, &body, tick), body.footing == Footing::Air);
        let death = terrain.motor.step_inline(terrain.level, &mut body, intent);
        visit(&body);
        if death.is_some() {
            return None;
        }
        tick += 1;
        if script.is_over(&body, tick, was_airborne) {
            return Some((body, tick - done));
        }
        if glides {
            tick = glide((terrain.level, terrain.motor), script, &mut body, tick, &mut visit);
        }
    }
    None
}
