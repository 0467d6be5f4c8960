//! What a simulation reports, as objects that cannot be changed. The stubs say what each field means.

use baddie::Cell;
use baddie_engine::ActorId;
use pyo3::prelude::*;

use crate::values::Intent;

type Name = &'static str;
type Pair = (i32, i32);

pub fn pair(cell: Cell) -> Pair {
    (cell.column, cell.row)
}

/// Such as `Spawn(column=1, row=2, is_player=True)`.
pub fn describe(object: &Bound<PyAny>, fields: &[&str]) -> PyResult<String> {
    let show = |field: &&str| Ok(format!("{field}={}", object.getattr(*field)?.repr()?));
    let fields: Vec<_> = fields.iter().map(show).collect::<PyResult<_>>()?;
    Ok(format!("{}({})", object.get_type().name()?, fields.join(", ")))
}

macro_rules! records {
    ($($name:ident { $($field:ident: $kind:ty),+ $(,)? })+) => {$(
        #[pyclass(frozen, eq, get_all, module = "baddie")]
        #[derive(Clone, PartialEq)]
        pub struct $name {
            $(pub $field: $kind,)+
        }

        #[pymethods]
        impl $name {
            fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
                describe(slf.as_any(), &[$(stringify!($field)),+])
            }
        }
    )+};
}

records! {
    Info {
        tick: u64, hash: u64, width: i32, height: i32, scrolled: f32,
        world: Name, outcome: Option<Name>, warnings: Vec<String>,
    }
    Spawn { column: i32, row: i32, is_player: bool }
    Actor {
        id: ActorId, x: f32, y: f32, vx: f32, vy: f32, footing: Name, facing: Option<Name>, width: f32, height: f32,
        health: u16, is_player: bool, is_alive: bool, state: Name, current_move: Option<Name>,
    }
    Fighter {
        team: String, stunned_for: u32, invulnerable_for: u32, knockback_x: f32, knockback_y: f32,
        lives: Option<u32>, max_health: u16, is_stunned: bool, is_invulnerable: bool, is_respawning: bool,
    }
    Push { actor: Option<ActorId>, by: Option<ActorId>, vx: f32, vy: f32 }
    Overrides {
        animation: Name, speed_x: Option<f32>, speed_y: Option<f32>, jump_height: Option<f32>, gravity: Option<f32>,
        floats: bool, through: bool, invulnerable: bool,
    }
    Missile {
        name: String, owner: Option<ActorId>, x: f32, y: f32, width: f32, height: f32, vx: f32, vy: f32,
        gravity: f32, altitude: Option<f32>, ticks_left: u32, damage: u16, through: bool,
    }
    Event {
        kind: Name, actor: Option<ActorId>, by: Option<ActorId>, cell: Option<Pair>, amount: u32, name: String,
        velocity: Option<(f32, f32)>, missile: Option<Missile>,
    }
    Mover { name: String, state: Name, x: Option<f32>, y: Option<f32>, width: f32, height: f32, tile: char }
    Timed { at: Pair, to: Pair, tile: char, is_on: bool }
    Link {
        name: String, team: Option<String>, at: Pair, to: Pair, time: f32,
        both_ways: bool, is_open: bool, is_custom: bool,
    }
    Line { start: (f32, f32), end: (f32, f32), label: Name }
    Route { arrives: bool, seconds: f32, reason: Option<Name>, fails_from: Option<Pair>, fails_to: Option<Pair> }
    Waypoint { x: f32, y: f32, vx: f32, vy: f32, footing: Name, intent: Intent, current_move: Option<Name> }
    Fit { error: f32, seconds: f32, tick_rate: u32, lag: u32, is_steady: bool, unseen: Vec<String> }
}
