//! All that could be seen of a scene as it was played.

use baddie::{Death, Event, Footing, Level, Observation, World};

use super::Scene;

/// One actor on one tick.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub body: Observation,
    pub state: &'static str,
}

pub(super) struct Film<'a> {
    pub scene: &'a Scene,
    /// By tick, for as long as each lives: the enemies, and then the players.
    pub tracks: Vec<Vec<Sight>>,
    /// What killed each.
    pub deaths: Vec<Option<Death>>,
    /// Each form that the terrain took, and which it had on each tick.
    pub levels: Vec<Level>,
    pub level_at: Vec<usize>,
}

impl<'a> Film<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let mut sim = scene.start();
        let mut ids = Vec::from_iter(sim.actors().map(baddie::Actor::id));
        ids.rotate_left(scene.players.len());
        let tracks = vec![Vec::new(); ids.len()];
        let deaths = vec![None; ids.len()];
        let mut film = Self { scene, tracks, deaths, levels: Vec::new(), level_at: Vec::new() };
        for _ in 0..=scene.ticks {
            for (index, &id) in ids.iter().enumerate() {
                let actor = sim.actor(id).filter(|actor| actor.is_alive());
                film.tracks[index]
                    .extend(actor.map(|actor| Sight { body: actor.observation(), state: actor.state() }));
            }
            let known = film.levels.iter().position(|level| level.fingerprint() == sim.level().fingerprint());
            film.level_at.push(known.unwrap_or(film.levels.len()));
            film.levels.extend(known.is_none().then(|| sim.level().clone()));
            scene.step(&mut sim);
            for event in sim.events() {
                if let Event::Died { actor, cause, .. } = *event {
                    film.deaths[ids.iter().position(|&id| id == actor).expect("one of the cast")] =
                        Some(cause);
                }
            }
        }
        film
    }

    fn team(&self, actor: usize) -> &str {
        self.scene.enemies.get(actor).map_or("players", |enemy| enemy.team)
    }

    pub fn opponents(&self, of: usize) -> impl Iterator<Item = usize> {
        (0..self.tracks.len()).filter(move |&other| self.team(other) != self.team(of))
    }

    /// The other enemies of its team.
    pub fn allies(&self, of: usize) -> impl Iterator<Item = usize> {
        (0..self.scene.enemies.len()).filter(move |&other| other != of && self.team(other) == self.team(of))
    }

    pub fn sight(&self, actor: usize, tick: usize) -> Option<&Sight> {
        self.tracks[actor].get(tick)
    }

    pub fn is_flying(&self, sight: &Sight) -> bool {
        self.scene.world == World::Platformer && sight.body.footing() == Footing::Air
    }

    /// Whether an actor's box is at most this far from an opponent's.
    pub fn is_near_opponent(&self, actor: usize, tick: usize, tiles: f32) -> bool {
        let mut others = self.opponents(actor).filter_map(|other| self.sight(other, tick));
        self.sight(actor, tick).is_some_and(|me| others.any(|other| gap(&me.body, &other.body) <= tiles))
    }
}

impl Sight {
    pub fn at(&self) -> [f32; 2] {
        self.body.position().into()
    }

    /// Whether its state says that it is going for someone.
    pub fn is_after_someone(&self) -> bool {
        matches!(self.state, "chase" | "follow")
    }
}

/// The gap between two boxes along the axis where it is widest. It is negative if they overlap.
pub(super) fn gap(a: &Observation, b: &Observation) -> f32 {
    let [at, other, size, other_size] =
        [a.position(), b.position(), a.size(), b.size()].map(<[f32; 2]>::from);
    let [x, y] = [0, 1].map(|axis| (at[axis] - other[axis]).abs() - (size[axis] + other_size[axis]) / 2.0);
    x.max(y)
}

/// How far apart two points are along the axis where that is most.
pub(super) fn apart(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}
