//! Adds, reads and changes players and enemies, and settles their fights.

use std::path::PathBuf;

use baddie::Facing;
use baddie::platformer::Move;
use baddie_engine::{self as engine, ActorId, Game};
use pyo3::prelude::*;

use crate::options::{Keywords, read, text};
use crate::records::{Actor, Fighter, Overrides};
use crate::sim::Sim;
use crate::values::{Intent, footing_name};

fn describe(actor: engine::Actor) -> Actor {
    let engine::Actor { body, size, health, is_player, is_alive, state, current_move, .. } = actor;
    Actor {
        id: body.actor,
        x: body.position.x,
        y: body.position.y,
        vx: body.velocity.x,
        vy: body.velocity.y,
        footing: footing_name(body.footing),
        facing: body.facing.map(Facing::name),
        width: size.x,
        height: size.y,
        health,
        is_player,
        is_alive,
        state,
        current_move: current_move.map(Move::name),
    }
}

#[pymethods]
impl Sim {
    #[pyo3(signature = (brain, column, row, **options))]
    fn add_enemy(
        &self,
        brain: PathBuf,
        column: i32,
        row: i32,
        options: Option<Keywords>,
    ) -> PyResult<ActorId> {
        let brain = text(brain)?;
        let options = read(options)?;
        self.undoably(|game| game.add_enemy(&brain, [column, row], options))
    }

    #[pyo3(signature = (brain, column, row, **options))]
    fn add_player(
        &self,
        brain: Option<PathBuf>,
        column: i32,
        row: i32,
        options: Option<Keywords>,
    ) -> PyResult<ActorId> {
        let brain = brain.map(text).transpose()?;
        let options = read(options)?;
        self.undoably(|game| game.add_player(brain.as_deref(), [column, row], options))
    }

    fn remove(&self, actor: ActorId) -> PyResult<()> {
        self.with(|game| game.remove(actor))
    }

    fn get_actors(&self) -> PyResult<Vec<Actor>> {
        self.read(|game| game.actors().map(describe).collect())
    }

    fn get_actor(&self, actor: ActorId) -> PyResult<Actor> {
        self.with(|game| game.actor(actor).map(describe))
    }

    fn press(&self, actor: ActorId, intent: Intent) -> PyResult<()> {
        self.with(|game| game.press(actor, intent.into()))
    }

    #[pyo3(signature = (actor, **options))]
    fn set_assist(&self, actor: ActorId, options: Option<Keywords>) -> PyResult<()> {
        let options = read(options)?;
        self.with(|game| game.set_assist(actor, options))
    }

    fn set_health(&self, actor: ActorId, health: u16) -> PyResult<()> {
        self.with(|game| game.set_health(actor, health))
    }

    fn knock(&self, actor: ActorId, x: f32, y: f32, vx: f32, vy: f32) -> PyResult<()> {
        self.with(|game| game.knock(actor, [x, y], [vx, vy]))
    }

    fn make_noise(&self, x: f32, y: f32, reach: f32) -> PyResult<()> {
        self.with(|game| game.make_noise([x, y], reach))
    }

    #[pyo3(signature = (actor, name))]
    fn signal(&self, actor: Option<ActorId>, name: &str) -> PyResult<()> {
        self.with(|game| game.signal(actor, name))
    }

    fn add_team(&self, name: &str) -> PyResult<()> {
        self.with(|game| game.add_team(name))
    }

    fn set_team(&self, actor: ActorId, team: &str) -> PyResult<()> {
        self.with(|game| game.set_team(actor, team))
    }

    fn stun(&self, actor: ActorId, seconds: f32) -> PyResult<()> {
        self.with(|game| game.stun(actor, seconds))
    }

    fn make_invulnerable(&self, actor: ActorId, seconds: f32) -> PyResult<()> {
        self.with(|game| game.make_invulnerable(actor, seconds))
    }

    fn knock_back(&self, actor: ActorId, vx: f32, vy: f32) -> PyResult<()> {
        self.with(|game| game.knock_back(actor, [vx, vy]))
    }

    #[pyo3(signature = (actor, column, row, health = None))]
    fn revive(&self, actor: ActorId, column: i32, row: i32, health: Option<u16>) -> PyResult<()> {
        self.with(|game| {
            let health = health.unwrap_or(game.fighter(actor)?.max_health);
            game.revive(actor, [column, row], health)
        })
    }

    fn clear_outcome(&self) -> PyResult<()> {
        self.read(Game::clear_outcome)
    }

    fn get_fighter(&self, actor: ActorId) -> PyResult<Fighter> {
        self.with(|game| {
            game.fighter(actor).map(|it| Fighter {
                team: it.team.into(),
                stunned_for: it.stunned_for,
                invulnerable_for: it.invulnerable_for,
                knockback_x: it.knockback.x,
                knockback_y: it.knockback.y,
                lives: it.lives,
                max_health: it.max_health,
                is_stunned: it.is_stunned,
                is_invulnerable: it.is_invulnerable,
                is_respawning: it.is_respawning,
            })
        })
    }

    fn get_overrides(&self, actor: ActorId) -> PyResult<Overrides> {
        let engine::Overrides {
            animation, speed, jump_height, gravity, floats, through, invulnerable, ..
        } = self.with(|game| game.overrides(actor))?;
        let speed_x = speed.map(|speed| speed.x);
        let speed_y = speed.map(|speed| speed.y);
        Ok(Overrides { animation, speed_x, speed_y, jump_height, gravity, floats, through, invulnerable })
    }
}
