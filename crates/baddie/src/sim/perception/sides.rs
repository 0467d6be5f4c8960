//! The living actors by team, as brains are shown them.

use super::nearby::Nearby;
use crate::base::fixed::{Fixed, TILE};
use crate::{Actor, Level, Observation, Team, World};

/// Up to this many are looked at one by one.
const FEW: usize = 8;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Sides {
    /// The indices of all but the plain enemies, so that listing a few players reads no other actor.
    watched: Vec<usize>,
    /// Those who are listed, with their indices, in order of team and then of index.
    order: Vec<(Team, usize)>,
    /// Their bodies twice over, so that all but one team's are in a row.
    ring: Vec<Observation>,
    /// Where each team ends in `order` and in `players`.
    ends: Vec<[usize; 2]>,
    players: Vec<Observation>,
    /// `enemies` are listed only if anyone else has a brain to show them to, or there are many to strike them.
    lists_enemies: bool,
    /// Filled when it is first needed.
    nearby: Nearby,
    /// The living ships of all teams.
    pub ships: Vec<Observation>,
}

impl Sides {
    /// Call it when actors may have come, gone or changed sides.
    pub fn watch(&mut self, actors: &[Actor]) {
        let is_watched = |actor: &Actor| {
            actor.is_player() || actor.team() != Team::ENEMIES || actor.world() == World::Flight
        };
        self.watched.clear();
        self.watched.extend((0..actors.len()).filter(|&index| is_watched(&actors[index])));
    }

    pub fn lists_enemies(&self) -> bool {
        self.lists_enemies
    }

    pub fn list(&mut self, actors: &[Actor]) {
        let Self { watched, order, ring, ends, players, lists_enemies, nearby, ships } = self;
        let watched = watched.iter().map(|&index| (index, &actors[index])).filter(|(_, actor)| actor.alive);
        let others = watched.clone().filter(|(_, actor)| actor.team() != Team::ENEMIES);
        *lists_enemies =
            others.clone().enumerate().any(|(count, (_, actor))| count >= FEW || actor.brain.is_some());
        ships.clear();
        let flying =
            watched.clone().filter(|(_, actor)| actor.world() == World::Flight && !actor.overrides().through);
        ships.extend(flying.map(|(_, actor)| actor.observation()));

        let entry = |(index, actor): (usize, &Actor)| (actor.team(), index);
        order.clear();
        if *lists_enemies {
            order.extend(
                actors
                    .iter()
                    .enumerate()
                    .map(entry)
                    .filter(|&(team, index)| team == Team::ENEMIES && actors[index].alive),
            );
        } else {
            order.extend(
                watched.filter(|(_, actor)| actor.team() == Team::ENEMIES && actor.is_player()).map(entry),
            );
        }
        let first_other = order.len();
        order.extend(others.map(entry));
        order[first_other..].sort_unstable();

        ring.clear();
        ends.clear();
        players.clear();
        for &(team, index) in &*order {
            ends.resize(team.index() + 1, [ring.len(), players.len()]);
            ring.push(actors[index].as_shown());
            players.extend(ring.last().filter(|_| actors[index].is_player()));
            ends[team.index()] = [ring.len(), players.len()];
        }
        ring.extend_from_within(..);
        nearby.clear();
    }

    /// Where a team begins and ends, in `order` and in `players`.
    #[inline]
    fn span(&self, team: Team) -> [[usize; 2]; 2] {
        let end_of =
            |index: usize| self.ends.get(index).copied().unwrap_or([self.order.len(), self.players.len()]);
        [team.index().checked_sub(1).map_or([0; 2], end_of), end_of(team.index())]
    }

    /// A team's opponents, and its own players.
    #[inline]
    pub fn shown_to(&self, team: Team) -> (&[Observation], &[Observation]) {
        let [start, end] = self.span(team);
        (&self.ring[end[0]..start[0] + self.order.len()], &self.players[start[1]..end[1]])
    }

    /// An actor's body as it was when it was listed.
    pub fn body_of(&self, actor: &Actor) -> Observation {
        let [[start, _], [end, _]] = self.span(actor.team());
        let team = &self.ring[start..end];
        team.binary_search_by_key(&actor.id.0, |body| body.id)
            .map_or_else(|_| actor.observation(), |place| team[place])
    }

    /// For one with a brain. False only if no opponent has been within a tile of it in the last tick.
    #[inline]
    pub fn may_meet(&self, level: &Level, team: Team, body: &Observation) -> bool {
        let (opponents, _) = self.shown_to(team);
        // No tick is as long as an eighth of a second.
        let reach = |body: &Observation| body.half_width.unsigned_abs() + body.velocity[0].unsigned_abs() / 8;
        let is_near = |other: &Observation| {
            level.offset(body.centre(), other.centre())[0].unsigned_abs()
                <= reach(body).saturating_add(reach(other)).saturating_add(TILE as u32)
        };
        opponents.len() > FEW || opponents.iter().any(is_near)
    }

    /// Fills `found` with the indices, in order, of the opponents that pass a test. None may pass that has been further
    /// than `range` from the body in the last tick.
    #[inline]
    pub fn find(
        &mut self,
        (level, actors, tick_rate): (&Level, &[Actor], i32),
        (team, body, range): (Team, &Observation, Fixed),
        test: impl Fn(&Observation) -> bool,
        found: &mut Vec<usize>,
    ) {
        found.clear();
        let [[start, _], [end, _]] = self.span(team);
        let count = self.order.len();
        if team != Team::ENEMIES && !self.lists_enemies {
            let passes = |actor: &Actor| actor.alive && actor.team() != team && test(&actor.observation());
            return found.extend((0..actors.len()).filter(|&index| passes(&actors[index])));
        }
        let ring = &self.ring;
        let order = &self.order;
        let mut visit = |place: usize| {
            if test(&ring[place]) {
                found.push(order[place % count].1);
            }
        };
        let is_few = count - (end - start) <= FEW;
        if !is_few && self.nearby.is_empty() {
            self.nearby.fill(level, &ring[..count], tick_rate);
        }
        if is_few || !self.nearby.visit(level, (body, range, tick_rate), start..end, &mut visit) {
            (end..start + count).for_each(visit);
        }
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::fixed::from_tiles;
    use crate::{Placement, Rng, Sim, Wrap, topdown::Medusa};

    #[test]
    fn it_lists_and_finds_whom_a_look_at_everyone_does() {
        let mut rng = Rng::new(1);
        let mut found = Vec::new();
        let mut meetings = 0;
        for round in 0..120 {
            let mut level = Level::new(10 + rng.below(50) as usize, 10 + rng.below(30) as usize).unwrap();
            level.set_wrap(Wrap::ALL[round % 4]);
            let mut sim = Sim::new(World::Topdown, level.clone());
            let teams = ["enemies", "players", "a", "b", "c"];
            teams.iter().for_each(|team| _ = sim.add_team(team));
            for place in 0..[3, 12, 80][round % 3] {
                let team = teams[rng.below(1 + round as u32 % 5) as usize];
                let placement = Placement::new("", [place % 10, place / 10]).with_team(team);
                let is_player = rng.below(4) == 0 || round % 7 == 0 && team != "enemies";
                let id = if is_player {
                    sim.add_player(placement)
                } else {
                    sim.add_enemy(placement, Medusa::default())
                };
                let [x, y, width, across, down] = [70.0, 45.0, 3.0, 60.0, 60.0].map(|most| most * rng.unit());
                let body =
                    Observation::new([x - 5.0, y - 2.0], [width, 1.0]).with_velocity([across - 30.0, down]);
                sim.observe(id.unwrap(), body).unwrap();
                sim.cast.actors[place as usize].alive = rng.below(8) > 0;
            }
            sim.perception.survey(&sim.cast);
            let living = || sim.cast.actors.iter().filter(|actor| actor.alive);
            for actor in living() {
                let me = actor.observation();
                let team = actor.team();
                let range = from_tiles(6.0 * rng.unit());
                let (opponents, leaders) = sim.perception.sides.shown_to(team);
                let mut opponents = Vec::from_iter(opponents.iter().map(Observation::id));
                opponents.sort_unstable();
                let others = || living().filter(|other| other.team() != team);
                assert!(actor.brain.is_none() || others().map(|other| other.id.0).eq(opponents));
                let own = living().filter(|other| other.team() == team && other.is_player());
                assert!(own.map(Actor::observation).eq(leaders.iter().copied()));

                let test = |other: &Observation| {
                    other.nearest_to(&level, &me).rect().overlaps(me.rect().grown(range))
                };
                sim.perception.sides.find(
                    (&level, &sim.cast.actors, 60),
                    (team, &me, range),
                    test,
                    &mut found,
                );
                let slow = others().filter(|other| test(&other.observation()));
                assert_eq!(found, Vec::from_iter(slow.map(|other| other.id.0 as usize)));
                meetings += found.len();
                let touches = others().any(|other| other.observation().nearest_to(&level, &me).overlaps(&me));
                assert!(
                    actor.brain.is_none() || !touches || sim.perception.sides.may_meet(&level, team, &me)
                );
            }
        }
        assert!(meetings > 2000, "{meetings}");
    }
}
