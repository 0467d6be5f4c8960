//! The debug shapes of a simulation.

use super::body::Frame;
use super::brains::{Navigators, Planner};
use super::cast::Cast;
use super::perception::Perception;
use super::stage::Stage;
use crate::Missile;
use crate::draw::{Layer, Scope, Shape};

pub(super) fn shapes(
    layer: Layer,
    scope: Scope,
    stage: &Stage,
    cast: &mut Cast,
    perception: &mut Perception,
    navigators: &mut Navigators,
    missiles: &[Missile],
) -> Vec<Shape> {
    let mut shapes = Vec::new();
    if matches!(layer, Layer::Surfaces | Layer::Links | Layer::Refused) {
        draw_graphs(layer, scope, stage, cast, &mut navigators.platformer, &mut shapes);
    }
    if layer == Layer::Bodies {
        let missiles =
            missiles.iter().filter(|missile| scope.actor.is_none_or(|actor| missile.owner == Some(actor.0)));
        shapes.extend(missiles.map(|shot| Shape::line(layer, "missile", shot.body.rect().outline())));
    }
    perception.survey(cast);
    navigators.topdown.drawn = scope.area;
    navigators.platformer.navigators().for_each(|navigator| navigator.drawn = scope.area);
    navigators.platformer.budget().is_frozen = true;
    for index in 0..cast.actors.len() {
        let actor = &cast.actors[index];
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
        perception.with_turn(index, stage, cast, navigators, missiles, |brain, turn| {
            brain.driver().draw(turn, layer, &mut shapes)
        });
        let traffic = perception.traffic(missiles);
        cast.actors[index].with_assistant(&stage.level, traffic, |assistant, situation, motor, intent| {
            assistant.draw(situation, motor, intent, layer, &mut shapes)
        });
        // Those who share a field would each draw all of it.
        if layer == Layer::Field && shapes[..start].ends_with(&shapes[start..]) {
            shapes.truncate(start);
        }
    }
    navigators.platformer.budget().is_frozen = false;
    shapes.retain(|shape| scope.meets(shape));
    shapes
}

fn draw_graphs(
    layer: Layer,
    scope: Scope,
    stage: &Stage,
    cast: &Cast,
    planner: &mut Planner,
    shapes: &mut Vec<Shape>,
) {
    let index = scope.actor.map(|id| cast.index(id).ok());
    let actors = &cast.actors;
    let owner = index.map(|index| index.map(|index| &actors[index].frame));
    for navigator in planner.navigators() {
        if owner.is_none_or(|frame| frame.and_then(Frame::platformer) == Some(navigator.graph().motor())) {
            navigator.draw_graph(&stage.level, layer, shapes);
        }
    }
}
