//! Each team in order across the level, so that a brain is shown only the allies near it.

use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::sim::{Actor, Team};
use crate::{Level, Observation};

#[derive(Clone, Debug, Default)]
pub(super) struct Allies {
    keys: Vec<(Team, Fixed, usize)>,
    /// In the same order.
    bodies: Vec<Observation>,
    widest: Fixed,
}

impl Allies {
    pub fn fill(&mut self, actors: &[Actor]) {
        let listed = actors.iter().enumerate().filter(|(_, actor)| actor.alive && !actor.is_in_link());
        self.keys.clear();
        self.keys.extend(listed.map(|(index, actor)| (actor.team(), actor.observation().x, index)));
        self.keys.sort_unstable();
        self.bodies.clear();
        self.bodies.extend(self.keys.iter().map(|key| actors[key.2].observation()));
        self.widest = self.bodies.iter().map(|body| body.half_width).max().unwrap_or(0);
    }

    /// All of a team who are within so many tiles of a body or touching it, and perhaps others.
    pub fn near(&self, level: &Level, team: Team, body: &Observation, range: f32) -> &[Observation] {
        let reach = from_tiles(range) + body.half_width + self.widest + TILE;
        let reach =
            if level.wrap().joins(0) || range.is_infinite() { i64::from(u32::MAX) } else { reach.into() };
        let first_from = |x: i64| self.keys.partition_point(|key| (key.0, i64::from(key.1)) < (team, x));
        &self.bodies[first_from(i64::from(body.x) - reach)..first_from(i64::from(body.x) + reach)]
    }
}
