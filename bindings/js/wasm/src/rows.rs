//! Bodies, intents and actors as rows of numbers. `src/rows.ts` has the same layouts, and has checked the codes.

use std::cell::Cell;

use baddie_engine::baddie::platformer::Move;
use baddie_engine::baddie::{Facing, Footing, Intent, Vec2};
use baddie_engine::{Actor, Body, Game, Result};

const FOOTINGS: [Footing; 3] = [Footing::Ground, Footing::Air, Footing::Ladder];

pub fn footing_of(code: f64) -> Footing {
    FOOTINGS.get(code as usize).copied().unwrap_or(Footing::Air)
}

pub fn footing_code(footing: Footing) -> f64 {
    FOOTINGS.iter().position(|&known| known == footing).unwrap_or(0) as f64
}

const FACINGS: [Option<Facing>; 5] =
    [None, Some(Facing::Right), Some(Facing::Down), Some(Facing::Left), Some(Facing::Up)];

fn facing_code(facing: Option<Facing>) -> u8 {
    FACINGS.iter().position(|&known| known == facing).unwrap_or(0) as u8
}

/// Its axes, and then a bit for each button with its look above them.
pub fn intent_row(intent: Intent) -> [f64; 3] {
    let buttons = u8::from(intent.jump)
        | u8::from(intent.drop) << 1
        | u8::from(intent.attack) << 2
        | u8::from(intent.dash) << 3
        | facing_code(intent.look) << 4;
    [intent.x.into(), intent.y.into(), buttons.into()]
}

pub fn think(game: &mut Game, numbers: &mut Vec<f64>) -> Result {
    // The engine has read every body before it gives an intent, which the borrow checker cannot know.
    let cells = Cell::from_mut(&mut numbers[..]).as_slice_of_cells();
    let rows = cells.as_chunks().0;
    let bodies = rows.iter().map(|row| {
        let [actor, x, y, vx, vy, footing, facing, width, height] = row.each_ref().map(Cell::get);
        Ok(Body {
            actor: actor as u32,
            position: Vec2::new(x as f32, y as f32),
            velocity: Vec2::new(vx as f32, vy as f32),
            footing: footing_of(footing),
            facing: FACINGS.get(facing as usize).copied().flatten(),
            size: (width > 0.0).then_some(Vec2::new(width as f32, height as f32)),
        })
    });
    for (intent, row) in game.think(bodies)?.zip(cells.chunks_exact(3)) {
        row.iter().zip(intent_row(intent)).for_each(|(cell, number)| cell.set(number));
    }
    let length = 3 * rows.len();
    numbers.truncate(length);
    Ok(())
}

pub fn actors(game: &Game, actor: u32, numbers: &mut Vec<f64>) -> Result {
    numbers.clear();
    match actor {
        0 => game.actors().for_each(|actor| numbers.extend_from_slice(&actor_row(&actor))),
        _ => numbers.extend_from_slice(&actor_row(&game.actor(actor)?)),
    }
    Ok(())
}

fn actor_row(actor: &Actor) -> [f64; 16] {
    let Body { position, velocity, .. } = actor.body;
    let current_move = actor.current_move.map_or("", Move::name);
    [
        actor.body.actor.into(),
        position.x.into(),
        position.y.into(),
        velocity.x.into(),
        velocity.y.into(),
        footing_code(actor.body.footing),
        facing_code(actor.body.facing).into(),
        actor.size.x.into(),
        actor.size.y.into(),
        actor.health.into(),
        u8::from(actor.is_player).into(),
        u8::from(actor.is_alive).into(),
        // These are static, so JavaScript decodes each of them once.
        actor.state.as_ptr().addr() as f64,
        actor.state.len() as f64,
        current_move.as_ptr().addr() as f64,
        current_move.len() as f64,
    ]
}
