//! The levels, bodies and blueprints that the samples were made with. Like them, these never change.

use baddie::blueprint::{Behaviour, Blueprint, Condition, Design, State};
use baddie::platformer::{Body, Motion, Motor};
use baddie::{Cell, Footing, Intent, Level, Params, Sim, Tile, Vec2, World};

pub const PIT: &str = "
    ................
    ................
    ................
    ................
    ................
    ######...#######";

/// It takes a jump in the air to cross.
pub const CHASM: &str = "
    ................
    ................
    ................
    ................
    ................
    ................
    ................
    ####.......#####";

pub const TOWER: &str = "
    ........
    .####H..
    .....H..
    .....H..
    .....H..
    .....H..
    .....H..
    ########";

pub const ARENA: &str = "
    ........................
    ........................
    ..+.....................
    =====...........=====...
    ........................
    ........................
    #########..#############";

/// The body that is declared can jump onto the block. The real one must take the tunnel and the ladder,
/// and then jump the spikes.
pub const DETOUR: &str = "
    ................
    ................
    ................
    ...#####^^#####H
    ...############H
    ...............H
    ################";

/// Nothing reaches the ledge.
pub const STEP: &str = "
    .......
    ......#
    .......
    .......
    .......
    .......
    ##..###";

pub fn level(rows: &str) -> Level {
    Vec::from_iter(rows.split_whitespace()).join("\n").parse().unwrap()
}

pub fn body(name: &str) -> Body {
    let mut body = Body::default();
    match name {
        "default" => {}
        "inertia" => body.acceleration = Some(30.0),
        "margin" => body.margin = 0.05,
        "air-jump" => body.air_jumps = 1,
        "slight-inertia" => body.acceleration = Some(150.0),
        "climber" => body.jump_height = 0.0,
        "weak" => body.jump_height = 2.6,
        _ => panic!("no body {name:?}"),
    }
    body
}

pub fn motor(name: &str) -> Motor {
    match name {
        "custom" => Motor::custom(&Body::default(), 60, own_step).unwrap(),
        _ => Motor::new(&body(name), 60).unwrap(),
    }
}

/// A game's own movement, which falls faster than it rises.
fn own_step(level: &Level, motion: &mut Motion, intent: Intent) {
    const HALF: [f32; 2] = [0.375, 0.4375];
    let hits = |x: f32, y: f32| {
        let ends = |at: f32, half: f32| [at - half + 0.001, at + half - 0.001].map(|end| end.floor() as i32);
        let is_solid = |column, row| level.tile(Cell::new(column, row)) == Tile::Solid;
        ends(x, HALF[0]).iter().any(|&column| ends(y, HALF[1]).iter().any(|&row| is_solid(column, row)))
    };
    let Vec2 { mut x, mut y, .. } = motion.position;
    let mut speed = Vec2::new(6.0 * intent.x.clamp(-1.0, 1.0), motion.velocity.y);
    if intent.jump && !motion.jump_held && motion.footing == Footing::Ground {
        speed.y = -18.5;
    }
    speed.y = (speed.y + if speed.y < 0.0 { 50.0 } else { 60.0 } / 60.0).min(20.0);
    if hits(x + speed.x / 60.0, y) {
        speed.x = 0.0;
    }
    x += speed.x / 60.0;
    y += speed.y / 60.0;
    motion.footing = Footing::Air;
    if hits(x, y) {
        if speed.y > 0.0 {
            y = (y + HALF[1]).floor() - HALF[1];
            motion.footing = Footing::Ground;
        } else {
            y = (y - HALF[1]).ceil() + HALF[1];
        }
        speed.y = 0.0;
    }
    motion.position = Vec2::new(x, y);
    motion.velocity = speed;
    motion.jump_held = intent.jump;
}

/// It has no text, so it is known by its parts, among which is every platformer brain.
pub fn sprinter(first: &str, seconds: f32) -> Blueprint {
    let run = |name| Behaviour::named(World::Platformer, name).unwrap();
    let mut design = Design::new("sprinter", World::Platformer)
        .state(State::new("go", run(first)).when(Condition::Time(seconds), "rest", "tired"))
        .state(State::new("rest", Behaviour::stand()));
    for name in ["hunter", "guard", "patrol", "hint-chaser", "ray-fighter"] {
        design = design.state(State::new(name, run(name)));
    }
    Blueprint::new(design).unwrap()
}

/// What can be seen of a simulation, one fact to a line.
pub fn facts(sim: &Sim) -> Vec<String> {
    let mut facts = vec![format!("tick {}, hash {:016x}", sim.tick(), sim.hash())];
    for actor in sim.actors() {
        let seen = actor.observation();
        let [at, speed] = [seen.position(), seen.velocity()].map(|vector| [vector.x, vector.y]);
        facts.push(format!(
            "{} at {at:?}, moving {speed:?}, {:?}, facing {}, health {}, state {:?}",
            actor.name(),
            seen.footing(),
            actor.facing(),
            actor.health(),
            actor.state(),
        ));
        let params = actor.brain().map(Params::list).unwrap_or_default();
        facts.extend(
            params.iter().map(|param| format!("{} has {} {:?}", actor.name(), param.key, param.value)),
        );
    }
    facts
}
