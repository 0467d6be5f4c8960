//! What a script can ask of an agent, and tell it.

use baddie_engine::baddie::Facing;
use baddie_engine::{ActorId, Game, Result};
use godot::prelude::*;

use super::{BaddieAgent, Build};
use crate::convert::{self, point, present, vector, vectors};
use crate::level::sentence;

#[godot_api(secondary)]
impl BaddieAgent {
    /// The state of its brain, or an empty name if it is in no level.
    #[func]
    fn get_state(&self) -> StringName {
        self.ask(|game, actor, _| Ok(game.actor(actor)?.state)).unwrap_or("").into()
    }

    /// A cue for animation: `walk`, `climb`, `jump`, `air jump`, `wall jump`, `dash`, `fall`, `drop` or an empty name.
    #[func]
    fn get_move(&self) -> StringName {
        self.ask(|game, actor, _| Ok(game.actor(actor)?.current_move))
            .flatten()
            .map_or("", |made| made.name())
            .into()
    }

    /// The way that it looks, which is where it sees and strikes: `Vector2.RIGHT`, `LEFT`, `UP` or `DOWN`.
    #[func]
    fn get_facing(&self) -> Vector2 {
        match self.ask(|game, actor, _| Ok(game.actor(actor)?.body.facing)).flatten() {
            Some(Facing::Left) => Vector2::LEFT,
            Some(Facing::Up) => Vector2::UP,
            Some(Facing::Down) => Vector2::DOWN,
            _ => Vector2::RIGHT,
        }
    }

    /// What the state of its brain file changes about it, for your script to obey. It has `animation`, `floats`, `through` and
    /// `invulnerable`, and `speed`, `jump_height` and `gravity` if the state sets them. The velocity of one that floats is its
    /// two axes times its speed. One that goes `through` collides with nothing.
    #[func]
    fn get_overrides(&self) -> VarDictionary {
        let Some(own) = self.ask(|game, actor, _| game.overrides(actor)) else { return VarDictionary::new() };
        let mut all = vdict! {
            "animation" => own.animation, "floats" => own.floats, "through" => own.through, "invulnerable" => own.invulnerable
        };
        for (key, number) in [
            ("speed", own.speed.map(|speed| speed.x)),
            ("jump_height", own.jump_height),
            ("gravity", own.gravity),
        ] {
            number.into_iter().for_each(|number| all.set(key, number));
        }
        all
    }

    /// Tells its brain how much health it has left. With 0 it dies.
    #[func]
    fn set_health(&self, health: i32) {
        self.ask(|game, actor, _| game.set_health(actor, health.clamp(0, u16::MAX.into()) as u16));
    }

    /// Has it press nothing and hurt nobody for a time. Call it when you knock the character back, or it blames its route.
    #[func]
    fn stun(&self, seconds: f32) {
        self.ask(|game, actor, _| game.stun(actor, seconds));
    }

    /// Sends a signal that its brain file waits for.
    #[func]
    fn tell(&self, message: GString) {
        self.ask(|game, actor, _| game.signal(Some(actor), &message.to_string()));
    }

    /// Finds whether it can get to a global position, and changes nothing. The answer has `arrives`, `seconds`, the `points` that
    /// its centre would go through, and a `reason` such as `too high`. It is empty if the question is refused.
    #[func]
    fn find_route(&self, to: Vector2) -> VarDictionary {
        let found = self.ask(|game, actor, build| {
            let options = build.options(game)?;
            let from = game.cell_near(game.actor(actor)?.body.position, &options)?;
            let route = game.find_route(from, game.cell_near(point(to), &options)?, options)?;
            let points = PackedVector2Array::from_iter(game.waypoints().iter().map(|it| vector(it.body.position)));
            Ok(vdict! { "arrives" => route.arrives, "seconds" => route.seconds, "points" => &points, "reason" => route.reason })
        });
        found.unwrap_or_default()
    }

    /// What the editor draws for it: the global positions of the places that are `reachable` and `unreachable`, and of `traps`
    /// that it could never leave. It can take seconds in a large level.
    #[func]
    fn get_reach(&self) -> VarDictionary {
        let reach = self.ask(|game, actor, build| {
            let options = build.options(game)?;
            game.survey(game.cell_near(game.actor(actor)?.body.position, &options)?, &options)?.run()
        });
        let reach = reach.unwrap_or_default();
        vdict! {
            "reachable" => &vectors(&reach.reachable), "unreachable" => &vectors(&reach.unreachable), "traps" => &vectors(&reach.traps)
        }
    }

    /// What is wrong with how it is set up, each with the fix. The editor shows the same as warnings.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        convert::strings(&self.problems())
    }
}

impl BaddieAgent {
    /// Nothing, if it is in no level or is dead. A refusal goes to the debugger.
    fn ask<T>(&self, question: impl FnOnce(&mut Game, ActorId, &Build) -> Result<T>) -> Option<T> {
        let mut level = present(self.level.as_ref()?)?.clone();
        let answer = level.bind_mut().ask(self, question)?;
        answer.inspect_err(|error| godot_error!("{}: {}", self.base().get_path(), sentence(error))).ok()
    }
}
