//! What a game adds of its own: moving parts, and a step function.

use std::sync::Mutex;

use baddie::machinery::{Conveyor, Link, Mover, Spring, Timed};
use baddie::platformer::{Body, BodyState, Controller, Motion, Motor};
use baddie::{Cell, Footing, Intent, Level, Observation, Rng, Sim, Tile, Vec2, World};
use baddie_testkit::{bodies, levels};

/// The default body with a few ticks' grace after a ledge, which it keeps in its memory.
pub struct Lenient {
    motor: Motor,
    still: BodyState,
    /// The last level that it was shown, by its fingerprint, with no parts.
    tiles: Mutex<Option<(u64, Level)>>,
}

impl Lenient {
    pub fn new() -> Self {
        let motor = bodies::motor(&Body::default());
        let still = motor.place(&".\n#".parse().unwrap(), [0, 0]).unwrap();
        Self { motor, still, tiles: Mutex::default() }
    }
}

impl Controller for Lenient {
    fn memory_size(&self) -> usize {
        1
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let jumps = intent.jump && !body.jump_held;
        let is_late = jumps && body.footing == Footing::Air && memory[0] < 4;
        let footing = if is_late { Footing::Ground } else { body.footing };
        let seen = Observation::new(body.position, self.motor.observe(&self.still).size());
        let mut state = self.still;
        self.motor.adopt(&mut state, &seen.with_velocity(body.velocity).with_footing(footing));
        // The simulation carries it among the moving parts, so it needs only the tiles.
        let mut tiles = self.tiles.lock().unwrap();
        tiles.take_if(|known| known.0 != level.fingerprint());
        let (_, tiles) = tiles.get_or_insert_with(|| {
            let mut tiles = level.clone();
            tiles.clear_parts();
            (level.fingerprint(), tiles)
        });
        self.motor.step(tiles, &mut state, intent.with_jump(jumps));
        let seen = self.motor.observe(&state);
        (body.position, body.velocity, body.footing) = (seen.position(), seen.velocity(), seen.footing());
        memory[0] = match body.footing {
            Footing::Air if jumps => u8::MAX,
            Footing::Air => memory[0].saturating_add(1),
            _ => 0,
        };
    }
}

/// Parts of every kind that the world has, anywhere at all: the terrain changes round them.
pub fn add_parts(sim: &mut Sim, rng: &mut Rng) {
    let level = sim.level().clone();
    let mut anywhere = || {
        let cell = levels::random_cell(rng, &level);
        Cell::new(cell.column.min(level.width() - 3), cell.row)
    };
    let corner = |cell: Cell| Vec2::new(cell.column as f32, cell.row as f32);
    let is_platformer = sim.world() == World::Platformer;
    for tile in [if is_platformer { Tile::OneWay } else { Tile::Solid }, Tile::Solid, Tile::Hazard] {
        let mut mover = Mover::new(corner(anywhere()), [2.0, 1.0], [corner(anywhere())]);
        mover.tile = tile;
        sim.add_mover(mover).unwrap();
    }
    for tile in [Tile::Solid, Tile::Hazard] {
        let at = anywhere();
        sim.add_timed(Timed::new(at, [at.column + 1, at.row], tile, 1.0, 1.5)).unwrap();
    }
    if sim.world() != World::Flight {
        // These are refused in a wall, or with no floor.
        (0..1000).find_map(|_| sim.add_link(Link::new(anywhere(), anywhere())).ok()).unwrap();
    }
    if is_platformer {
        let belt = |at: Cell| Conveyor::new(at, [at.column + 1, at.row], -3.0);
        (0..1000).find_map(|_| sim.add_conveyor(belt(anywhere())).ok()).unwrap();
        (0..1000).find_map(|_| sim.add_spring(Spring::new(anywhere(), 6.0)).ok()).unwrap();
    }
}
