//! Begins a link: from however the body is going, or else from where it was proven.

use super::leg::{Hop, Leg, Stage, Walk};
use super::planning::walk_to;
use super::searching::LOOK;
use super::{FailedLink, Follower, Scene};
use crate::Cell;
use crate::base::area::Area;
use crate::base::fixed::to_tiles;
use crate::platformer::BodyState;
use crate::platformer::graph::{Ending, Ends, Proof};
use crate::platformer::navigator::{Navigator, Scope};
use crate::platformer::prover::{Cursor, Effort, Script, Target, window};
use crate::platformer::terrain::Spot;

/// In a race, a finish this many cells from a landing is part of the move.
const FINISH: u32 = 12;

impl Follower {
    /// The end of a hop, and the cells that the way there keeps to.
    pub(super) fn aim(
        &self,
        scene: &Scene<'_>,
        (from, cell): (&Spot, Cell),
        hop: &Hop,
    ) -> Option<(Target, Area)> {
        let graph = &scene.navigator.graph;
        let goal = self.plan?.goal;
        let terrain = &graph.terrain;
        let table = &graph.table;
        let [take_off, landing, onward] = [hop.take_off, hop.landing, hop.onward].map(|id| terrain.spot(id));
        let take_off = take_off?;
        let landing = landing?;
        let onward = onward?;
        let mut target = graph.target(from, landing, onward);
        if let Some(beyond) = hop.beyond.and_then(|id| terrain.spot(id)) {
            target = target.leaving(terrain, table, [onward, beyond]);
        } else if goal.ending == Ending::Flying
            && goal.includes(onward)
            && !target.is_ladder()
            && hop.onward.place().abs_diff(hop.landing.place()) <= FINISH
        {
            target = target.finishing([goal.xs.0, goal.xs.1]);
        }
        let areas = [cell, take_off.piece.cell()].map(|cell| window(table, [cell, landing.piece.cell()]));
        Some((target, areas[0].joined(areas[1]).grown(2, 0)))
    }

    /// Whether the link that it is making lacks the room for error of the body's margin.
    pub fn is_on_tight_link(&self, graph: &crate::platformer::Graph) -> bool {
        let pieces = |cell: Cell| graph.terrain.spots_in(Area::of(cell)).map(|spot| spot.piece);
        let is_tight = |ends| {
            graph.verdict(ends).and_then(|known| known.0.proof.as_ref()).is_some_and(|proof| proof.is_tight)
        };
        self.link.is_some_and(|link| {
            pieces(link.from).any(|from| pieces(link.to).any(|to| is_tight(Ends { from, to })))
        })
    }

    /// Looks for the hop's move from however the body is going. Failing that, it turns to the link's own proof.
    pub(super) fn take_off(&mut self, scene: &mut Scene<'_>, spot: &Spot) {
        let Leg::Walk(Walk { hop: Some(hop), .. }) = self.leg else { return };
        let (Some(aim), Some(proof)) =
            (self.aim(scene, (spot, spot.id.cell()), &hop), proof_of(scene.navigator, &hop))
        else {
            return self.leg = Leg::None;
        };
        let graph = &scene.navigator.graph;
        let body = self.tracker.state.body;
        let table = &graph.table;
        let start = proof.start;
        let x = proof.x;
        let kind = proof.kind;
        let script = if start == spot.id { proof.script() } else { Script::default() };
        let polish =
            LOOK.polish.max(3 * u32::from(proof.ticks)) * if table.carries_momentum() { 4 } else { 1 };
        let effort =
            self.afford(scene.navigator, Effort { polish, is_bold: proof.is_tight, ..graph.effort() });
        // A body that is slow to turn may do better to stop than to overshoot.
        let landing = graph.terrain.spot(proof.landing);
        let from_rest =
            landing.filter(|to| table.carries_momentum() && !to.id.is_ladder() && !start.is_ladder());
        let from_rest = from_rest.map_or(f32::MAX, |landing| {
            table.ground.ticks_to_rest(to_tiles(x - body.x).abs(), to_tiles(body.vx * (x - body.x).signum()))
                + f32::from(proof.ticks)
                + aim.0.ticks_onward(table, &BodyState { x: landing.x, vx: 0, ..body })
        });
        let earlier = self.leg;
        let found = self.search(scene, aim, (&script, Cursor::default()), effort);
        let graph = &scene.navigator.graph;
        if found.is_some_and(|found| {
            found.ticks as f32 + aim.0.ticks_onward(&graph.table, &found.landed) < from_rest
        }) {
            self.link =
                Some(FailedLink { from: hop.take_off.cell(), to: hop.landing.cell(), kind, failures: 1 });
        } else if hop.stage == Stage::FromRest {
            self.leg = earlier;
        } else {
            self.leg = graph.terrain.spot(start).map_or(Leg::None, |start| {
                let hop = Some(Hop { stage: Stage::FromRest, ..hop });
                Leg::Walk(Walk { to: [x, start.feet], hop, ..walk_to(graph, spot, start) })
            });
        }
    }

    /// Runs the link's proof, mended if the body is not exactly where that began.
    pub(super) fn take_off_from_rest(&mut self, scene: &mut Scene<'_>, spot: &Spot) {
        let Leg::Walk(Walk { hop: Some(hop), .. }) = self.leg else {
            return;
        };
        let graph = &scene.navigator.graph;
        let known =
            proof_of(scene.navigator, &hop).and_then(|proof| Some((proof, graph.terrain.spot(proof.aim)?)));
        let (Some((proof, aim)), Some((wanted, window))) =
            (known, self.aim(scene, (spot, spot.id.cell()), &hop))
        else {
            return self.leg = Leg::None;
        };
        let script = proof.script();
        let finish = wanted.finish.filter(|_| !proof.is_safe());
        let target = Target { finish, ..graph.target(spot, aim, aim) };
        let link =
            FailedLink { from: hop.take_off.cell(), to: hop.landing.cell(), kind: proof.kind, failures: 1 };
        let full = graph.effort();
        let effort = self.afford(scene.navigator, graph.effort());
        let rest = (&script[..], Cursor::default());
        // The link has what room for error it can, so a hair's difference in the start need not lose it.
        let quick = Effort { polish: 0, is_bold: proof.is_tight, ..effort };
        if self.search_or_dare(scene, (target, window), rest, quick).is_some() {
            self.link = Some(link);
        } else if effort.most < full.most.min(LOOK.most) {
            scene.navigator.budget.note_denial();
        } else if scene.navigator.is_behind(scene.level) && !scene.navigator.budget.is_frozen {
            scene.navigator.take_level(scene.level);
        } else {
            // It would fail in just the same way again.
            self.fail(scene.navigator, FailedLink { failures: 2, ..link }, Scope::Link);
        }
    }
}

fn proof_of<'a>(navigator: &'a Navigator, hop: &Hop) -> Option<&'a Proof> {
    let [from, to] =
        [hop.take_off, hop.landing].map(|id| navigator.graph.terrain.spot(id).map(|spot| spot.piece));
    navigator.paid_proof(Ends { from: from?, to: to? })
}
