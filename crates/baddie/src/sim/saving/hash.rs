//! A hash of all that can be seen in a simulation.

use crate::base::random::StateHash;
use crate::sim::cast::Cast;
use crate::sim::stage::Stage;
use crate::{Actor, Missile, Observation, Rng};

/// `state` says what is to count as each actor's.
pub(in crate::sim) fn hash(
    stage: &Stage,
    cast: &Cast,
    rng: &Rng,
    missiles: &[Missile],
    state: impl Fn(&Actor) -> &'static str,
) -> u64 {
    let mut hash = StateHash::default();
    for part in [stage.tick, stage.config.tick_rate.into(), stage.level.fingerprint(), rng.state()] {
        hash.add(part);
    }
    for actor in &cast.actors {
        let Observation { x, y, velocity, footing, facing, health, id, .. } = actor.observation();
        let parts =
            [[x, y], velocity, [footing as i32, facing as i32], [health[0].into(), actor.alive.into()]];
        parts.as_flattened().iter().for_each(|&part| hash.add(part));
        hash.add(id);
        actor.cold.fight.add_to(&mut hash);
        actor.cold.passage.add_to(&mut hash);
        hash.add_bytes(state(actor).as_bytes());
    }
    for centre in (0..stage.level.movers().len()).filter_map(|mover| stage.level.mover_centre(mover)) {
        [centre.x, centre.y].into_iter().for_each(|part| hash.add(part.to_bits()));
    }
    for Missile { body, owner, ticks_left, .. } in missiles {
        [body.x, body.y, body.velocity[0]].into_iter().for_each(|part| hash.add(part));
        hash.add(owner.unwrap_or(u64::MAX));
        hash.add(*ticks_left);
    }
    hash.finish()
}
