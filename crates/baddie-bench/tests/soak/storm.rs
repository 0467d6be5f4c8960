//! Everything that a game can do to a simulation, at random.

use baddie::draw::Layer;
use baddie::platformer::{self, Navigator};
use baddie::{Actor, ActorId, Brain, Intent, Level, Noise, Placement, Rng, Sim, Snapshot, Tile, World};
use baddie_files::{Vocabulary, read_brain};
use baddie_testkit::overlap::overlapped_by;
use baddie_testkit::rooms::{pick, scattered};
use baddie_testkit::{bodies, levels};

use crate::extras::{Lenient, add_parts};

const SIZE: [usize; 2] = [32, 16];
const ENEMIES: usize = 8;
const ROOM_TILES: &[Tile] = &[Tile::Solid, Tile::Solid, Tile::Solid, Tile::Tree, Tile::Water, Tile::Block];

#[derive(Debug, Default)]
pub struct Counts {
    pub ticks: u64,
    pub edits: u64,
    pub spawns: u64,
    pub removals: u64,
    pub restores: u64,
    /// Ticks with a missile in flight, looks that found a pack at work, and enemies with a controller.
    pub missiles: u64,
    pub packs: u64,
    pub controlled: u64,
    /// Hunters that got to a player in a calm, and those that did not and had no route.
    pub arrivals: u64,
    pub cut_off: u64,
}

pub struct Soak {
    pub sim: Sim,
    pub counts: Counts,
    /// One for each platformer body in use, apart from the simulation's own.
    pub guides: Vec<(platformer::Body, Option<Navigator>)>,
    rng: Rng,
    /// Each with whether it has been placed.
    brains: Vec<(Brain, bool)>,
    saved: Option<(Snapshot, u64)>,
}

fn terrain(world: World, rng: &mut Rng) -> Level {
    match world {
        World::Platformer => levels::random(rng.next_u64(), SIZE[0] as i32, SIZE[1] as i32),
        World::Topdown => scattered(rng, SIZE, 0.2, ROOM_TILES),
        _ => scattered(rng, SIZE, 0.04, &[Tile::Solid]),
    }
}

fn brains(world: World) -> impl Iterator<Item = Brain> {
    let folder =
        |name| std::fs::read_dir(format!("{}/../../scenes/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut files = Vec::from_iter(
        ["brains", "classics/brains"].into_iter().flat_map(folder).map(|entry| entry.unwrap().path()),
    );
    files.sort();
    let load = |path| read_brain(path, &Vocabulary::default()).unwrap().blueprint.brain().into();
    let built_in = Brain::ALL.iter().map(|&(world, name)| Brain::named(world, name).unwrap());
    built_in.chain(files.into_iter().map(load)).filter(move |brain| brain.world() == world)
}

impl Soak {
    pub fn new(world: World, has_parts: bool, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let level = terrain(world, &mut rng);
        // The other standard bodies would spend the whole soak baking.
        let bodies = bodies::standard().into_iter().take(if world == World::Platformer { 2 } else { 0 });
        let guides = bodies.map(|(_, body)| (body, None)).collect();
        let brains = brains(world).map(|brain| (brain, false)).collect();
        let mut sim = Sim::new(world, level);
        sim.add_controller("lenient", Lenient::new()).unwrap();
        if has_parts {
            add_parts(&mut sim, &mut rng);
        }
        Self { sim, counts: Counts::default(), guides, rng, brains, saved: None }
    }

    pub fn has_used_every_brain(&self) -> bool {
        self.brains.iter().all(|brain| brain.1)
    }

    /// The test's own memory goes too, so that what is left is the simulation's.
    pub fn remove_everyone(&mut self) {
        self.saved = None;
        self.guides.iter_mut().for_each(|(_, guide)| *guide = None);
        Vec::from_iter(self.sim.actors().map(Actor::id)).into_iter().for_each(|actor| self.remove(actor));
        self.step();
    }

    pub fn new_terrain(&mut self) {
        for (cell, tile) in terrain(self.sim.world(), &mut self.rng).tiles() {
            self.sim.set_tile(cell, tile).unwrap();
        }
    }

    pub fn step(&mut self) {
        if self.counts.ticks.is_multiple_of(101) {
            self.sim.step_twice().unwrap();
            self.counts.packs += u64::from(!self.sim.draw(Layer::Pack).is_empty());
        } else {
            self.sim.step();
        }
        self.counts.ticks += 1;
        self.counts.missiles += u64::from(!self.sim.missiles().is_empty());
        // An edit may leave a controller's body a hair inside a tile, as its game's terrain need not be ours.
        let is_held_out = |actor: &&Actor| !actor.overrides().through && actor.controller().is_none();
        for actor in self.sim.actors().filter(|actor| actor.is_alive()).filter(is_held_out) {
            let is_solid = |tile| matches!(tile, Tile::Solid | Tile::Block | Tile::Floor(_));
            if let Some(found) = overlapped_by(self.sim.level(), &actor.observation(), is_solid) {
                panic!("tick {}: inside {found:?}: {actor:?}\n{}", self.counts.ticks, self.sim.level());
            }
        }
    }

    pub fn storm_tick(&mut self) {
        let cell = levels::random_cell(&mut self.rng, self.sim.level());
        let anyone = self.anyone();
        match (self.rng.below(1000), anyone) {
            (0..4, _) => {
                let tile = match self.sim.world() {
                    World::Platformer => levels::random_tile(&mut self.rng),
                    World::Topdown => {
                        pick(&mut self.rng, &[Tile::Empty, Tile::Solid, Tile::Pill, Tile::Health])
                    }
                    _ => pick(&mut self.rng, &[Tile::Empty, Tile::Solid]),
                };
                self.sim.set_tile(cell, tile).unwrap();
                self.counts.edits += 1;
            }
            (4..12, Some(actor)) => self.remove(actor),
            (12..18, Some(actor)) => {
                let velocity = [(); 2].map(|()| (self.rng.unit() - 0.5) * 60.0);
                // There may be no room there.
                let _ = self.sim.knock(actor, cell.centre(), velocity);
            }
            (18..22, _) => self.sim.make_noise(Noise::new(cell.centre(), 12.0)),
            (22..25, _) => self.saved = Some((self.sim.snapshot(), self.sim.hash())),
            (25, _) => self.restore(),
            (26..126, _) => self.spawn(),
            (126..300, Some(actor)) => self.press_anything(actor),
            _ => {}
        }
        self.step();
    }

    fn anyone(&mut self) -> Option<ActorId> {
        let index = self.rng.below(self.sim.actors().count() as u32 + 1);
        self.sim.actors().nth(index as usize).map(Actor::id)
    }

    fn remove(&mut self, actor: ActorId) {
        self.sim.remove(actor).unwrap();
        self.counts.removals += 1;
    }

    fn restore(&mut self) {
        let Some((snapshot, hash)) = &self.saved else { return };
        self.sim.restore(snapshot).unwrap();
        assert_eq!(self.sim.hash(), *hash);
        self.counts.restores += 1;
    }

    fn press_anything(&mut self, actor: ActorId) {
        let [x, y] = [(); 2].map(|()| pick(&mut self.rng, &[-1.0, -0.3, 0.0, 0.0, 0.6, 1.0]));
        let [jump, drop, attack] = [2, 8, 8].map(|odds| self.rng.below(odds) == 0);
        let intent = Intent::new(x, y).with_jump(jump).with_drop(drop).with_attack(attack);
        self.sim.set_intent(actor, intent).unwrap();
    }

    /// Tries to make up the numbers. The cell may have no room.
    fn spawn(&mut self) {
        let dead = self.sim.actors().find(|actor| !actor.is_alive()).map(Actor::id);
        dead.into_iter().for_each(|player| self.remove(player));
        let players = self.sim.actors().filter(|actor| actor.is_player()).count();
        let mut placement = Placement::new("", levels::random_cell(&mut self.rng, self.sim.level()));
        if players == 0 || players == 1 && self.rng.below(200) == 0 {
            self.counts.spawns += u64::from(self.sim.add_player(placement.with_health(200, 200)).is_ok());
        } else if self.sim.actors().count() < players + ENEMIES {
            let is_controlled = !self.guides.is_empty() && self.rng.below(4) == 0;
            if is_controlled {
                placement = placement.with_controller("lenient");
            } else if !self.guides.is_empty() {
                let body = &self.guides[self.rng.below(self.guides.len() as u32) as usize].0;
                placement = placement.with_body(body.clone());
            }
            // The first brain, which is the hunter if the world has one, is drawn most.
            let index = (self.rng.below(self.brains.len() as u32 + 2) as usize).saturating_sub(2);
            let (brain, used) = &mut self.brains[index];
            let placed = self.sim.add_enemy(placement, brain.clone()).is_ok();
            *used |= placed;
            self.counts.controlled += u64::from(placed && is_controlled);
            self.counts.spawns += u64::from(placed);
        }
    }
}
