//! The layers that change only with the terrain and the body.

use baddie::Level;
use baddie::draw::Layer;

use super::Study;
use super::oven::Oven;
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

pub fn spawn() -> Study<Question, Atlas> {
    let mut oven = Oven::default();
    Study::spawn(move |Question { level, walker, layers }, stop| {
        let graph = oven.graph(&level, &walker.motor, stop)?;
        let mut shapes = Vec::new();
        for layer in layers {
            stop.check();
            match layer {
                Layer::Hints if walker.derives_hints || level.hints().is_empty() => {
                    graph.derive_hints().draw(&mut shapes)
                }
                Layer::Hints => level.hints().draw(&mut shapes),
                _ => graph.draw(layer, &mut shapes),
            }
        }
        Some(Atlas::new(shapes))
    })
}
