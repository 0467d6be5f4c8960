//! Lays out what the engine reports as the header's structs, whose strings the simulation lends.

use std::ffi::c_char;

use baddie::platformer::Move;
use baddie::{Cell, Outcome, Role, machinery};
use baddie_engine::{self as engine, Game};

use crate::api::*;

pub fn info(game: &Game) -> Info {
    let engine::Info { tick, hash, width, height, scrolled, world, outcome, .. } = game.info();
    Info {
        tick,
        hash,
        width,
        height,
        scrolled,
        world: game.lend(world.name()),
        outcome: game.lend(outcome.map_or("", Outcome::name)),
        warnings: game.lend(&game.warnings().join("\n")),
    }
}

pub fn spawn(spawn: &engine::Spawn) -> Spawn {
    Spawn { column: spawn.at.column, row: spawn.at.row, is_player: (spawn.role == Role::Player).into() }
}

pub fn actor(game: &Game, actor: engine::Actor) -> Actor {
    Actor {
        body: actor.body.into(),
        width: actor.size.x,
        height: actor.size.y,
        health: actor.health,
        is_player: actor.is_player.into(),
        is_alive: actor.is_alive.into(),
        state: game.lend(actor.state),
        current_move: game.lend(actor.current_move.map_or("", Move::name)),
    }
}

pub fn fighter(game: &Game, fighter: engine::Fighter) -> Fighter {
    Fighter {
        team: game.lend(fighter.team),
        stunned_for: fighter.stunned_for,
        invulnerable_for: fighter.invulnerable_for,
        knockback_x: fighter.knockback.x,
        knockback_y: fighter.knockback.y,
        lives: fighter.lives.map_or(-1, |lives| lives as i32),
        max_health: fighter.max_health,
        is_stunned: fighter.is_stunned.into(),
        is_invulnerable: fighter.is_invulnerable.into(),
        is_respawning: fighter.is_respawning.into(),
    }
}

/// Nothing, for an event that this version of the header has no kind for.
pub fn event(game: &Game, event: engine::Event) -> Option<Event> {
    macro_rules! same {
        ($($kind:ident)+) => {
            match event.kind {
                $(engine::EventKind::$kind => EventKind::$kind,)+
                _ => return None,
            }
        };
    }
    let kind = same!(
        Started Stopped StateChanged Jumped Landed Died Caught Attacked
        Hurt Fired Shot MissileStopped Collected Pushed TileChanged Stunned
        Recovered Invulnerable Vulnerable Knocked Revived TeamChanged Sprung EnteredLink
        LeftLink Stomped Spawned Shouted Told Animated Hit Limited
    );
    let [column, row] = event.cell.map(pair).unwrap_or_default();
    let [actor, by] = [event.actor, event.by].map(Option::unwrap_or_default);
    Some(Event { kind, actor, by, column, row, amount: event.amount, name: game.lend(&event.name) })
}

/// The knock-backs of the last tick, or its bounces, which throw the one who did the stomping.
pub fn pushes(game: &Game, kind: engine::EventKind) -> impl Iterator<Item = Push> {
    game.events().filter(move |event| event.kind == kind).filter_map(move |event| {
        let pair = if kind == engine::EventKind::Stomped {
            [event.by, event.actor]
        } else {
            [event.actor, event.by]
        };
        let [actor, by] = pair.map(Option::unwrap_or_default);
        event.velocity.map(|velocity| Push { actor, by, vx: velocity.x, vy: velocity.y })
    })
}

pub fn fit(game: &Game, fit: engine::Fit) -> Fit {
    let engine::Fit { error, seconds, tick_rate, lag, is_steady, unseen, .. } = fit;
    Fit { error, seconds, tick_rate, lag, is_steady: is_steady.into(), unseen: game.lend(&unseen.join("\n")) }
}

pub fn overrides(game: &Game, own: engine::Overrides) -> Overrides {
    Overrides {
        animation: game.lend(own.animation),
        speed_x: own.speed.map_or(-1.0, |speed| speed.x),
        speed_y: own.speed.map_or(-1.0, |speed| speed.y),
        jump_height: own.jump_height.unwrap_or(-1.0),
        gravity: own.gravity.unwrap_or(-1.0),
        floats: own.floats.into(),
        through: own.through.into(),
        invulnerable: own.invulnerable.into(),
    }
}

pub fn missile(game: &Game, missile: engine::Missile) -> Missile {
    Missile {
        name: game.lend(missile.name),
        owner: missile.owner.unwrap_or(0),
        x: missile.position.x,
        y: missile.position.y,
        width: missile.size.x,
        height: missile.size.y,
        vx: missile.velocity.x,
        vy: missile.velocity.y,
        gravity: missile.gravity,
        altitude: missile.altitude.unwrap_or(0.0),
        ticks_left: missile.ticks_left,
        damage: missile.damage,
        through: missile.through.into(),
        is_aloft: missile.altitude.is_some().into(),
    }
}

pub fn mover(game: &Game, mover: engine::Mover) -> Mover {
    let [x, y] = mover.position.unwrap_or_default().into();
    Mover {
        name: game.lend(mover.name),
        state: game.lend(mover.state.name()),
        x,
        y,
        width: mover.size.x,
        height: mover.size.y,
        tile: mover.tile as c_char,
    }
}

pub fn timed((timed, is_on): (&machinery::Timed, bool)) -> TimedTiles {
    TimedTiles {
        at: pair(timed.at),
        to: pair(timed.to),
        tile: timed.tile.to_char() as c_char,
        is_on: is_on.into(),
    }
}

pub fn link(game: &Game, link: &machinery::Link) -> Link {
    Link {
        name: game.lend(&link.name),
        team: game.lend(link.team.as_deref().unwrap_or("")),
        from: pair(link.from),
        to: pair(link.to),
        time: link.time,
        both_ways: link.both_ways.into(),
        is_open: link.is_open.into(),
        is_custom: link.is_custom.into(),
    }
}

pub fn route(game: &Game, route: engine::Route) -> Route {
    let [fails_from, fails_to] = route.fails.map(|ends| ends.map(pair)).unwrap_or_default();
    Route {
        arrives: route.arrives.into(),
        seconds: route.seconds,
        reason: game.lend(route.reason),
        fails_from,
        fails_to,
    }
}

pub fn waypoint(game: &Game, waypoint: &engine::Waypoint) -> Waypoint {
    Waypoint {
        body: waypoint.body.into(),
        intent: waypoint.intent.into(),
        current_move: game.lend(waypoint.current_move.map_or("", Move::name)),
    }
}

pub fn line(game: &Game, line: engine::Line) -> Line {
    Line { from: line.from.into(), to: line.to.into(), label: game.lend(line.label) }
}

fn pair(Cell { column, row }: Cell) -> [i32; 2] {
    [column, row]
}
