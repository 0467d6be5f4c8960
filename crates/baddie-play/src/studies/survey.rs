//! The layers that change only with the terrain and the body.

use baddie::Level;
use baddie::draw::Layer;
use baddie::platformer::Graph;

use crate::engine::Walker;
use crate::line::Atlas;
use crate::worker::{Shared, Study};

pub const LAYERS: [Layer; 4] = [Layer::Refused, Layer::Links, Layer::Surfaces, Layer::Hints];

#[derive(Clone, PartialEq)]
pub struct Question {
    pub level: Shared<Level>,
    pub walker: Walker,
    pub layers: Vec<Layer>,
}

pub fn spawn() -> Study<Question, Atlas> {
    let mut kept: Option<Graph> = None;
    Study::spawn(move |Question { level, walker, layers }| {
        kept.take_if(|graph| *graph.motor() != walker.motor);
        let graph = kept.get_or_insert_with(|| Graph::bake(&level, &walker.motor));
        graph.update(&level);
        let mut shapes = Vec::new();
        for layer in layers {
            match layer {
                Layer::Hints if walker.derives_hints || level.hints().is_empty() => {
                    graph.derive_hints().draw(&mut shapes)
                }
                Layer::Hints => level.hints().draw(&mut shapes),
                _ => graph.draw(layer, &mut shapes),
            }
        }
        Atlas::new(shapes)
    })
}
