//! The layers that change only with the terrain and the body.

use baddie::Level;
use baddie::draw::{Layer, Shape};

use super::oven::Oven;
use super::{Stop, Study};
use crate::engine::Walker;
use crate::line::Atlas;
use crate::worker::Shared;

pub const LAYERS: [Layer; 4] = [Layer::Refused, Layer::Links, Layer::Surfaces, Layer::Hints];

#[derive(Clone)]
pub struct Question {
    pub level: Shared<Level>,
    pub walker: Walker,
    pub layers: Vec<Layer>,
}

/// An edit that is undone leaves the same question, though the level is another copy.
impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        (self.level.fingerprint(), &self.walker, &self.layers)
            == (other.level.fingerprint(), &other.walker, &other.layers)
    }
}

/// The shapes that are added between looks at whether to stop.
const SHAPES: usize = 256;

pub fn spawn() -> Study<Question, Atlas> {
    let mut oven = Oven::default();
    let mut unfinished = None;
    Study::spawn(move |question: Question, stop| {
        let (mut shapes, mut atlas) = match unfinished.take() {
            Some((earlier, rest)) if question == earlier => rest,
            _ => (draw(&question, &mut oven, stop)?.into_iter(), Atlas::default()),
        };
        loop {
            shapes.by_ref().take(SHAPES).for_each(|shape| atlas.add(shape));
            if shapes.len() == 0 {
                return Some(atlas);
            } else if stop.is_due() {
                unfinished = Some((question, (shapes, atlas)));
                return None;
            }
        }
    })
}

fn draw(Question { level, walker, layers }: &Question, oven: &mut Oven, stop: &Stop) -> Option<Vec<Shape>> {
    let graph = oven.graph(level, &walker.motor, stop)?;
    let mut shapes = Vec::new();
    for &layer in layers {
        stop.check();
        match layer {
            Layer::Hints if walker.derives_hints || level.hints().is_empty() => {
                graph.derive_hints().draw(&mut shapes)
            }
            Layer::Hints => level.hints().draw(&mut shapes),
            _ => graph.draw(layer, &mut shapes),
        }
    }
    Some(shapes)
}
