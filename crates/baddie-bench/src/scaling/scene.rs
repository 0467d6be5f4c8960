//! Enemies of one kind, scattered over a level in which one player roams, strikes and makes noise.
//!
//! Twice a second the player changes course, and whoever has died is replaced. The simulation has its default budget.
//! Each call counts at the least of three runs, and the scenes that are compared take turns.

use baddie::{ActorId, Brain, Cell, Intent, Level, Noise, Placement, Rng, Sim, World, topdown};
use baddie_testkit::{bodies, levels, rooms};

use crate::platformer::stage::body;
use crate::{Failure, cast, timing};

const RUNS: usize = 3;
/// The ticks between two changes of the player's course.
const WHIM: usize = 30;
const WAYPOINTS: usize = 4;

/// A brain to measure.
pub(super) struct Case {
    pub name: String,
    pub world: World,
    /// With none, each enemy is a top-down guard with a route of its own, through places anywhere in the level.
    brain: Option<Brain>,
}

impl Case {
    pub fn chosen() -> Option<String> {
        std::env::var("BADDIE_CASE").ok().filter(|name| !name.is_empty())
    }

    /// Every built-in brain and sample file, and guards on routes. `BADDIE_CASE` picks one of them, or one world.
    pub fn all() -> Result<Vec<Self>, Failure> {
        let brains = cast::brains()?.into_iter();
        let mut cases = Vec::from_iter(brains.map(|(name, brain)| Self {
            name,
            world: brain.world(),
            brain: Some(brain),
        }));
        cases.push(Self { name: "topdown.guard.routes".into(), world: World::Topdown, brain: None });
        let Some(chosen) = Self::chosen() else { return Ok(cases) };
        let names = Vec::from_iter(cases.iter().map(|case| case.name.as_str())).join(", ");
        cases.retain(|case| case.name == chosen || case.world.to_string() == chosen);
        if cases.is_empty() {
            return Err(format!("BADDIE_CASE is {chosen:?}; choose a world, or one of {names}").into());
        }
        Ok(cases)
    }
}

pub(super) struct Scene<'a> {
    case: &'a Case,
    level: &'a Level,
    enemies: usize,
    places: Vec<Cell>,
}

/// The seconds of each call.
#[derive(Default)]
pub(super) struct Times {
    ticks: Vec<f64>,
    spawns: Vec<f64>,
}

impl Times {
    pub fn mean_from(&self, first: usize) -> f64 {
        self.ticks[first..].iter().sum::<f64>() / self.ticks[first..].len() as f64
    }

    /// The slowest call's name and time.
    pub fn slowest(&self) -> (String, f64) {
        let ticks = (1..).zip(&self.ticks).map(|(number, &time)| ("Tick", number, time));
        let spawns = (1..).zip(&self.spawns).map(|(number, &time)| ("Spawn", number, time));
        let (kind, number, time) = ticks.chain(spawns).max_by(|a, b| a.2.total_cmp(&b.2)).unwrap_or_default();
        (format!("{kind} {number}"), time)
    }

    fn keep_least(&mut self, run: &Self) {
        let calls = self.ticks.iter_mut().zip(&run.ticks).chain(self.spawns.iter_mut().zip(&run.spawns));
        calls.for_each(|(least, &time)| *least = least.min(time));
    }
}

pub(super) fn least_times(scenes: &[Scene<'_>], ticks: usize) -> Result<Vec<Times>, Failure> {
    let mut least = scenes.iter().map(|scene| scene.run(ticks)).collect::<Result<Vec<_>, _>>()?;
    for _ in 1..RUNS {
        for (scene, least) in scenes.iter().zip(&mut least) {
            least.keep_least(&scene.run(ticks)?);
        }
    }
    Ok(least)
}

impl<'a> Scene<'a> {
    pub fn new(case: &'a Case, level: &'a Level, enemies: usize) -> Self {
        let places = match case.world {
            World::Platformer => levels::starts(level, &bodies::motor(&body())),
            _ => rooms::open_cells(level, [1, 1]),
        };
        Self { case, level, enemies, places }
    }

    fn run(&self, ticks: usize) -> Result<Times, Failure> {
        let mut sim = Sim::new(self.case.world, self.level.clone());
        let mut times = Times::default();
        // The player does the same however many enemies there are.
        let mut whims = Rng::new(1);
        let mut spawns = Rng::new(2);
        let mut player = self.add_player(&mut sim, &mut whims)?;
        for tick in 0..ticks {
            if tick % WHIM == 0 {
                if !sim.actor(player).is_some_and(baddie::Actor::is_alive) {
                    sim.remove(player)?;
                    player = self.add_player(&mut sim, &mut spawns)?;
                }
                for _ in sim.actors().count()..=self.enemies {
                    times.spawns.push(self.add_enemy(&mut sim, &mut spawns)?);
                }
                let [x, y, button] = [(); 3].map(|()| whims.below(3) as f32 - 1.0);
                sim.set_intent(player, Intent::new(x, y).with_jump(button > 0.0).with_attack(button < 0.0))?;
                let position = sim.actor(player).ok_or("the player is gone")?.observation().position();
                sim.make_noise(Noise::new(position, 8.0));
            }
            times.ticks.push(timing::once(|| sim.step().len()));
        }
        Ok(times)
    }

    fn anywhere(&self, rng: &mut Rng) -> Placement {
        let placement = Placement::new("", rooms::pick(rng, &self.places));
        if self.case.world == World::Platformer { placement.with_body(body()) } else { placement }
    }

    fn add_player(&self, sim: &mut Sim, rng: &mut Rng) -> Result<ActorId, Failure> {
        Ok(sim.add_player(self.anywhere(rng).with_health(u16::MAX, u16::MAX))?)
    }

    /// Adds one with any share of its health, so that some flee, and returns the time that this took.
    fn add_enemy(&self, sim: &mut Sim, rng: &mut Rng) -> Result<f64, Failure> {
        let mut placement = self.anywhere(rng);
        let brain = if let Some(brain) = &self.case.brain {
            placement = placement.with_health(600 * (1 + rng.below(100) as u16), 60_000);
            brain.clone()
        } else {
            let mut params = topdown::GuardParams::default();
            params.duty.route = (0..WAYPOINTS).map(|_| rooms::pick(rng, &self.places)).collect();
            topdown::Guard::new(params)?.into()
        };
        if brain.name() == "companion" {
            placement = placement.with_team("players");
        }
        let mut added = Ok(());
        let time = timing::once(|| added = sim.add_enemy(placement, brain).map(drop));
        Ok(added.map(|()| time)?)
    }
}
