//! What the engine reports, as the objects in `src/types.ts`.

use baddie_engine::baddie::machinery::{Link, Timed};
use baddie_engine::baddie::platformer::Move;
use baddie_engine::baddie::{Outcome, Role, Vec2};
use baddie_engine::{Event, EventKind, Fighter, Fit, Game, Line, Missile, Mover, Overrides};
use baddie_engine::{Route, Spawn, Waypoint};
use serde_json::{Map, Value};

use crate::rows::{footing_code, intent_row};

/// As `json!`, in a fraction of the code, and with no key for `None`.
macro_rules! object {
    ($($key:literal: $value:expr),+ $(,)?) => {
        object(&mut [$(($key, Value::from($value))),+])
    };
}

fn object(fields: &mut [(&str, Value)]) -> Value {
    let present = fields.iter_mut().filter(|(_, value)| !value.is_null());
    Map::from_iter(present.map(|(key, value)| ((*key).into(), value.take()))).into()
}

pub fn to_bytes(value: &Value) -> Vec<u8> {
    value.to_string().into()
}

pub fn list(items: impl Iterator<Item = Value>) -> Value {
    items.collect()
}

/// As the `baddie` program prints one. A JavaScript number would lose bits.
pub fn hash(hash: u64) -> String {
    format!("{hash:016x}")
}

fn point(point: Vec2) -> Value {
    [point.x, point.y].into()
}

pub fn cell(cell: baddie_engine::baddie::Cell) -> Value {
    [cell.column, cell.row].into()
}

fn some(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

pub fn info(game: &Game) -> Value {
    let info = game.info();
    object! {
        "tick": info.tick,
        "hash": hash(info.hash),
        "width": info.width,
        "height": info.height,
        "scrolled": info.scrolled,
        "world": info.world.name(),
        "outcome": info.outcome.map(Outcome::name),
        "warnings": game.warnings(),
    }
}

pub fn outcome(game: &Game) -> Option<Value> {
    game.sim().outcome().map(|outcome| outcome.name().into())
}

pub fn spawn(spawn: &Spawn) -> Value {
    object! { "column": spawn.at.column, "row": spawn.at.row, "isPlayer": spawn.role == Role::Player }
}

pub fn fighter(fighter: &Fighter) -> Value {
    object! {
        "team": fighter.team,
        "stunnedFor": fighter.stunned_for,
        "invulnerableFor": fighter.invulnerable_for,
        "knockbackX": fighter.knockback.x,
        "knockbackY": fighter.knockback.y,
        "lives": fighter.lives,
        "maxHealth": fighter.max_health,
        "isStunned": fighter.is_stunned,
        "isInvulnerable": fighter.is_invulnerable,
        "isRespawning": fighter.is_respawning,
    }
}

pub fn event(event: &Event) -> Value {
    let is_tile = matches!(event.kind, EventKind::Collected | EventKind::TileChanged);
    let mut words = event.kind.name().split('_');
    let first = words.next().unwrap_or_default().to_owned();
    object! {
        "kind": words.fold(first, |kind, word| kind + &word[..1].to_ascii_uppercase() + &word[1..]),
        "actor": event.actor,
        "by": event.by,
        "column": event.cell.map(|cell| cell.column),
        "row": event.cell.map(|cell| cell.row),
        "amount": if is_tile { 0 } else { event.amount },
        "tile": char::from_u32(event.amount).filter(|_| is_tile).map(String::from),
        "name": some(&event.name),
        "vx": event.velocity.map(|velocity| velocity.x),
        "vy": event.velocity.map(|velocity| velocity.y),
        "missile": event.missile.as_ref().map(missile),
    }
}

pub fn fit(fit: &Fit, movement: Value) -> Value {
    object! {
        "movement": movement,
        "error": fit.error,
        "seconds": fit.seconds,
        "tickRate": fit.tick_rate,
        "lag": fit.lag,
        "isSteady": fit.is_steady,
        "unseen": &fit.unseen[..],
    }
}

pub fn overrides(own: &Overrides) -> Value {
    object! {
        "animation": own.animation,
        "speedX": own.speed.map(|speed| speed.x),
        "speedY": own.speed.map(|speed| speed.y),
        "jumpHeight": own.jump_height,
        "gravity": own.gravity,
        "floats": own.floats,
        "through": own.through,
        "invulnerable": own.invulnerable,
    }
}

pub fn missile(missile: &Missile) -> Value {
    object! {
        "name": missile.name,
        "owner": missile.owner,
        "x": missile.position.x,
        "y": missile.position.y,
        "width": missile.size.x,
        "height": missile.size.y,
        "vx": missile.velocity.x,
        "vy": missile.velocity.y,
        "gravity": missile.gravity,
        "altitude": missile.altitude,
        "ticksLeft": missile.ticks_left,
        "damage": missile.damage,
        "through": missile.through,
    }
}

pub fn mover(mover: &Mover) -> Value {
    object! {
        "name": mover.name,
        "state": mover.state.name(),
        "x": mover.position.map(|centre| centre.x),
        "y": mover.position.map(|centre| centre.y),
        "width": mover.size.x,
        "height": mover.size.y,
        "tile": String::from(mover.tile),
    }
}

pub fn timed((timed, is_on): (&Timed, bool)) -> Value {
    object! { "at": cell(timed.at), "to": cell(timed.to), "tile": String::from(timed.tile.to_char()), "isOn": is_on }
}

pub fn link(link: &Link) -> Value {
    object! {
        "name": &link.name[..],
        "team": link.team.as_deref(),
        "from": cell(link.from),
        "to": cell(link.to),
        "time": link.time,
        "bothWays": link.both_ways,
        "isOpen": link.is_open,
        "isCustom": link.is_custom,
    }
}

pub fn route(route: &Route) -> Value {
    object! {
        "arrives": route.arrives,
        "seconds": route.seconds,
        "reason": some(route.reason),
        "failsFrom": route.fails.map(|[from, _]| cell(from)),
        "failsTo": route.fails.map(|[_, to]| cell(to)),
    }
}

/// Its footing and intent are coded as in a row.
pub fn waypoint(waypoint: &Waypoint) -> Value {
    object! {
        "x": waypoint.body.position.x,
        "y": waypoint.body.position.y,
        "vx": waypoint.body.velocity.x,
        "vy": waypoint.body.velocity.y,
        "footing": footing_code(waypoint.body.footing),
        "intent": intent_row(waypoint.intent),
        "currentMove": waypoint.current_move.map(Move::name),
    }
}

#[cfg(feature = "importers")]
pub fn reach(reach: &baddie_engine::Reach) -> Value {
    let points = |points: &[Vec2]| list(points.iter().copied().map(point));
    let jumps =
        reach.failed_jumps.iter().map(|(path, reason)| object! { "path": points(path), "reason": *reason });
    object! {
        "reachable": points(&reach.reachable),
        "traps": points(&reach.traps),
        "unreachable": points(&reach.unreachable),
        "failedJumps": list(jumps),
    }
}

pub fn line(line: &Line) -> Value {
    object! { "from": point(line.from), "to": point(line.to), "label": line.label }
}
