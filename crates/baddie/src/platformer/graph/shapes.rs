//! The graph as debug shapes.

use std::collections::BTreeMap;

use super::link::Link;
use super::prover::fly;
use super::script::Script;
use super::{Graph, Move};
use crate::draw::{Layer, Shape};
use crate::platformer::BodyState;
use crate::{Footing, Vec2};

impl Graph {
    /// Adds the shapes of [`Layer::Surfaces`], [`Layer::Links`] or [`Layer::Refused`].
    ///
    /// Of the many links between two surfaces, only the quickest is drawn.
    pub fn draw(&self, layer: Layer, shapes: &mut Vec<Shape>) {
        match layer {
            Layer::Surfaces => self.draw_surfaces(shapes),
            Layer::Links => {
                let mut quickest: BTreeMap<_, Link> = BTreeMap::new();
                for link in self.links().filter(|link| link.kind.is_flight()) {
                    // All the rungs of a column count as one surface.
                    let ends = [link.from, link.to].map(|node| self.gaits.spot(node)).map(|id| {
                        match self.spots[id].footing {
                            Footing::Ladder => Err(self.spots[id].cell().column),
                            _ => Ok(self.spots.surface_id(id)),
                        }
                    });
                    let best = quickest.entry(ends).or_insert(link);
                    *best = if link.cost < best.cost { link } else { *best };
                }
                let between_two = quickest.into_iter().filter(|([from, to], _)| from != to);
                shapes.extend(between_two.map(|(_, link)| self.link_shape(&link, layer)));
            }
            Layer::Refused => shapes.extend(self.refused_links().iter().map(|refusal| refusal.shape())),
            _ => {}
        }
    }

    /// The path of the body's centre along a link.
    pub(in crate::platformer) fn link_shape(&self, link: &Link, layer: Layer) -> Shape {
        let (terrain, centre) = (self.terrain(), |body: &BodyState| self.motor.observe(body).position());
        let mut points = vec![centre(&terrain.state(link.from))];
        if link.kind.is_flight() {
            let (aim, grabs, phases) = self.script(link);
            let script = Script { phases: &Vec::from_iter(phases), aim, grabs };
            fly(&terrain, &terrain.state(link.from), &script, 0, |body| points.push(centre(body)));
        } else {
            points.push(centre(&terrain.state(link.to)));
        }
        Shape::line(layer, link.kind.name(), points)
    }

    fn draw_surfaces(&self, shapes: &mut Vec<Shape>) {
        let feet = |id: u32| Vec2::from_fixed(self.spots[id].x, self.spots[id].feet);
        for surface in self.spots.surfaces.iter().filter(|surface| surface.ends[0] != surface.ends[1]) {
            shapes.push(Shape::line(
                Layer::Surfaces,
                "ground",
                self.spots.along(surface.ends[0], 1).map(feet).collect(),
            ));
        }
        for link in self.links().filter(|link| link.kind == Move::Climb && self.gaits.speed(link.from) == 0) {
            let [from, to] = [link.from, link.to].map(|node| feet(self.gaits.spot(node)));
            if from.x == to.x && from.x.fract() == 0.5 && from.y > to.y {
                shapes.push(Shape::line(Layer::Surfaces, "ladder", vec![from, to]));
            }
        }
    }
}
