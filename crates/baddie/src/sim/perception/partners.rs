//! Finds the ghost that a `flank` ghost works with, without a look at everyone.

use crate::topdown::{GhostParams, Personality};
use crate::{Actor, Observation};

/// Lists of actors by index, each made when first needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Partners {
    /// The `direct` ghosts, and then the others.
    ghosts: Vec<usize>,
    by_name: Vec<usize>,
}

#[inline(always)]
fn ghost_params(actor: &Actor) -> Option<&GhostParams> {
    Some(actor.brain.as_ref()?.ghost()?.params())
}

impl Partners {
    /// Call it when actors may have been added or removed.
    pub fn forget(&mut self) {
        self.ghosts.clear();
        self.by_name.clear();
    }

    #[inline(always)]
    pub fn of(&mut self, actors: &[Actor], me: usize) -> Option<Observation> {
        let params = ghost_params(&actors[me]).filter(|params| params.personality == Personality::Flank)?;
        self.find(actors, me, params)
    }

    fn find(&mut self, actors: &[Actor], me: usize, params: &GhostParams) -> Option<Observation> {
        let choices = match &params.partner {
            Some(name) => self.named(actors, name),
            None => self.ghosts(actors),
        };
        let partner = choices.iter().find(|&&other| other != me && actors[other].alive)?;
        Some(actors[*partner].observation())
    }

    fn ghosts(&mut self, actors: &[Actor]) -> &[usize] {
        if self.ghosts.is_empty() {
            for direct in [true, false] {
                self.ghosts.extend((0..actors.len()).filter(|&index| {
                    ghost_params(&actors[index])
                        .is_some_and(|params| (params.personality == Personality::Direct) == direct)
                }));
            }
        }
        &self.ghosts
    }

    fn named(&mut self, actors: &[Actor], name: &str) -> &[usize] {
        if self.by_name.is_empty() {
            self.by_name.extend(0..actors.len());
            self.by_name.sort_unstable_by_key(|&index| (actors[index].name(), index));
        }
        let rest = &self.by_name[self.by_name.partition_point(|&index| actors[index].name() < name)..];
        &rest[..rest.partition_point(|&index| actors[index].name() == name)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::topdown::{Alma, Ghost};
    use crate::{Brain, Level, Placement, Rng, Sim, World};

    fn slowly(actors: &[Actor], me: &Actor) -> Option<Observation> {
        let params = ghost_params(me).filter(|params| params.personality == Personality::Flank)?;
        let mut others = actors.iter().filter(|other| other.alive && other.id != me.id);
        let is_direct =
            |other: &&Actor| ghost_params(other).is_some_and(|it| it.personality == Personality::Direct);
        let partner = match &params.partner {
            Some(name) => others.find(|other| other.name() == name),
            None => others.clone().find(is_direct).or(others.find(|other| ghost_params(other).is_some())),
        };
        partner.map(Actor::observation)
    }

    #[test]
    fn it_finds_whom_a_look_at_everyone_does() {
        let mut rng = Rng::new(1);
        let mut partners = Partners::default();
        let mut found = 0;
        for _ in 0..300 {
            let mut sim = Sim::new(World::Topdown, Level::new(8, 1).unwrap());
            for column in 0..rng.below(8) as i32 {
                let [name, partner, personality, kind] = [3, 8, 4, 5].map(|limit| rng.below(limit) as usize);
                let partner = ["a", "b", "c", "d"].get(partner).map(|&name| name.into());
                let params = GhostParams {
                    personality: Personality::ALL[personality],
                    partner,
                    ..GhostParams::default()
                };
                let brain =
                    if kind == 0 { Brain::from(Alma::default()) } else { Ghost::new(params).unwrap().into() };
                sim.add_enemy(Placement::new(["a", "b", "c"][name], [column, 0]), brain).unwrap();
            }
            partners.forget();
            for index in 0..sim.cast.actors.len() {
                let partner = partners.of(&sim.cast.actors, index);
                assert_eq!(partner, slowly(&sim.cast.actors, &sim.cast.actors[index]));
                found += usize::from(partner.is_some());
                sim.cast.actors[index].alive = rng.below(4) > 0;
            }
        }
        assert!(found > 100, "{found}");
    }
}
