//! The debug shapes of a simulation.

use super::Sim;
use super::frame::Frame;
use crate::draw::{Layer, Scope, Shape};

impl Sim {
    /// The debug shapes of one layer, for every actor and graph.
    pub fn draw(&mut self, layer: Layer) -> Vec<Shape> {
        self.draw_only(layer, Scope::default())
    }

    /// The debug shapes of one layer, for one actor or one part of the level.
    ///
    /// ```
    /// use baddie::draw::{Layer, Scope};
    /// use baddie::{Placement, Sim, World, topdown::Skull};
    ///
    /// let mut sim = Sim::new(World::Topdown, "........".parse()?);
    /// let near = sim.add_enemy(Placement::new("near", [0, 0]), Skull::default())?;
    /// sim.add_enemy(Placement::new("far", [7, 0]), Skull::default())?;
    /// let on_screen = sim.draw_only(Layer::Bodies, Scope::default().within([0, 0], [3, 0]));
    /// assert_eq!(on_screen, sim.draw_only(Layer::Bodies, Scope::default().of(near)));
    /// assert_eq!(on_screen.len(), 1);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    pub fn draw_only(&mut self, layer: Layer, scope: Scope) -> Vec<Shape> {
        let mut shapes = Vec::new();
        if matches!(layer, Layer::Surfaces | Layer::Links | Layer::Refused) {
            self.draw_graphs(layer, scope, &mut shapes);
        }
        if layer == Layer::Bodies {
            let missiles = self
                .missiles
                .iter()
                .filter(|missile| scope.actor.is_none_or(|actor| missile.owner == Some(actor.0)));
            shapes.extend(missiles.map(|shot| Shape::line(layer, "missile", shot.body.rect().outline())));
        }
        self.list_sides();
        self.navigators.topdown.drawn = scope.area;
        self.navigators.platformer.navigators().for_each(|navigator| navigator.drawn = scope.area);
        self.navigators.platformer.budget().is_frozen = true;
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            let start = shapes.len();
            if !scope.actor.map_or_else(|| scope.holds(actor.observation().position()), |id| id == actor.id) {
                continue;
            }
            if actor.alive && !actor.is_in_link() && layer == Layer::Bodies {
                shapes.push(Shape::line(layer, "", actor.observation().rect().outline()));
            }
            if layer == Layer::Fight {
                actor.draw_fight(&mut shapes);
            }
            self.with_turn(index, |brain, turn| brain.driver().draw(turn, layer, &mut shapes));
            self.with_assistant(index, |assistant, situation, motor, intent| {
                assistant.draw(situation, motor, intent, layer, &mut shapes)
            });
            // Those who share a field would each draw all of it.
            if layer == Layer::Field && shapes[..start].ends_with(&shapes[start..]) {
                shapes.truncate(start);
            }
        }
        self.navigators.platformer.budget().is_frozen = false;
        shapes.retain(|shape| scope.meets(shape));
        shapes
    }

    fn draw_graphs(&mut self, layer: Layer, scope: Scope, shapes: &mut Vec<Shape>) {
        let index = scope.actor.map(|id| self.index(id).ok());
        let actors = &self.actors;
        let owner = index.map(|index| index.map(|index| &actors[index].frame));
        for navigator in self.navigators.platformer.navigators() {
            if owner.is_none_or(|frame| frame.and_then(Frame::platformer) == Some(navigator.graph().motor()))
            {
                navigator.draw_graph(&self.level, layer, shapes);
            }
        }
    }
}
