//! The graph as debug shapes.

use std::collections::BTreeMap;

use super::{Ends, Graph, Proof};
use crate::Vec2;
use crate::draw::{Layer, Shape};
use crate::platformer::prover::Cursor;
use crate::platformer::terrain::{Spot, SpotId};

impl Graph {
    /// Adds the shapes of [`Layer::Surfaces`], [`Layer::Links`] or [`Layer::Refused`].
    ///
    /// Of the many links between two surfaces, only the quickest is drawn.
    pub fn draw(&self, layer: Layer, shapes: &mut Vec<Shape>) {
        match layer {
            Layer::Surfaces => self.draw_surfaces(shapes),
            Layer::Links => {
                let graph = self.baked();
                let mut quickest = BTreeMap::new();
                for (ends, proof) in graph.proofs().filter(|(_, proof)| proof.kind.is_flight()) {
                    let best = quickest.entry(graph.surfaces(ends)).or_insert((ends, proof));
                    *best = if proof.ticks < best.1.ticks { (ends, proof) } else { *best };
                }
                let between_two = quickest.into_iter().filter(|([from, to], _)| from != to);
                shapes.extend(between_two.map(|(_, (ends, proof))| graph.proof_shape(ends, proof, layer).0));
            }
            Layer::Refused => shapes.extend(self.refused_links().iter().map(|refusal| refusal.shape())),
            _ => {}
        }
    }

    pub(super) fn surfaces(&self, ends: Ends) -> [Option<SpotId>; 2] {
        [ends.from, ends.to].map(|id| self.terrain.spot(id).map(|spot| self.terrain.surface(spot)))
    }

    /// The path of the body's centre along a proof, from the last spot that it is on, and that spot.
    pub(in crate::platformer) fn proof_shape(
        &self,
        ends: Ends,
        proof: &Proof,
        layer: Layer,
    ) -> (Shape, Option<SpotId>) {
        let mut points = Vec::new();
        let mut take_off = None;
        let mut has_left = false;
        if let Some((start, aim)) = self.terrain.spot(proof.start).zip(self.terrain.spot(proof.aim)) {
            let mut state = self.at_rest(start, proof.x);
            let target = self.target(start, aim, aim);
            points.push(self.motor.observe(&state.body).position());
            self.problem(&target, self.window(ends), !proof.is_tight && self.motor.physics.margin > 0).play(
                &mut state,
                (&proof.script(), Cursor::default()),
                |body| {
                    has_left |= body.footing != start.footing();
                    if let Some(spot) = self.terrain.spot_of(body).filter(|_| !has_left) {
                        take_off = Some(spot.id);
                        points.clear();
                    }
                    points.push(self.motor.observe(body).position());
                },
            );
        }
        (Shape::line(layer, proof.kind.name(), points), take_off)
    }

    fn draw_surfaces(&self, shapes: &mut Vec<Shape>) {
        for first in self.terrain.spots_in(self.terrain.whole()).filter(|spot| spot.next(-1).is_none()) {
            let last = self.terrain.end(first, 1, usize::MAX);
            let end = |spot: &Spot, side: usize| {
                let x = if spot.id.is_ladder() { spot.x } else { spot.span[side] };
                Vec2::from_fixed(
                    x,
                    spot.ends[side].min(if spot.id.is_ladder() {
                        spot.feet + crate::base::fixed::HALF
                    } else {
                        i32::MAX
                    }),
                )
            };
            let middles = self.terrain.along(first, 1).map(|spot| Vec2::from_fixed(spot.x, spot.feet));
            let points = [end(first, 0)].into_iter().chain(middles).chain([end(last, 1)]).collect();
            shapes.push(Shape::line(
                Layer::Surfaces,
                if first.id.is_ladder() { "ladder" } else { "ground" },
                points,
            ));
        }
    }
}
