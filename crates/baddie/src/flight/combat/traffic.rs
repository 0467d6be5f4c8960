//! The ships and missiles round a pilot.
//!
//! Each function shows those whose centres are within a reach of a point, in any order, and perhaps others. The reach is worked
//! out from the greatest size and speed among them.

use crate::base::fixed::Fixed;
use crate::brain::bins::Bins;
use crate::{Missile, Observation, Situation};

/// Every body but its own that a ship could fly into, each once.
pub(in crate::flight) fn for_each_ship(
    situation: &Situation<'_>,
    point: [Fixed; 2],
    reach: impl FnOnce(&Bins) -> [i64; 2],
    mut visit: impl FnMut(&Observation),
) {
    situation.opponents.iter().for_each(&mut visit);
    for_each_bystander(situation, point, reach, visit);
}

/// The other ships that are not opponents.
pub(super) fn for_each_bystander(
    situation: &Situation<'_>,
    point: [Fixed; 2],
    reach: impl FnOnce(&Bins) -> [i64; 2],
    mut visit: impl FnMut(&Observation),
) {
    let Situation { level, me, opponents, ships, .. } = situation;
    let is_same = |a: &Observation, b: &Observation| (a.id, a.centre()) == (b.id, b.centre());
    let visit = |place: usize| {
        let ship = &ships[place];
        if !is_same(ship, me) && !opponents.iter().any(|other| is_same(ship, other)) {
            visit(ship);
        }
    };
    match situation.airspace {
        Some(airspace) => airspace.ships.for_each_near(level, point, reach(&airspace.ships), visit),
        None => (0..ships.len()).for_each(visit),
    }
}

pub(super) fn for_each_missile(
    situation: &Situation<'_>,
    point: [Fixed; 2],
    reach: impl FnOnce(&Bins) -> [i64; 2],
    mut visit: impl FnMut(&Missile),
) {
    let Situation { level, missiles, .. } = situation;
    let mut filed = 0;
    if let Some(bins) = situation.airspace.map(|airspace| &airspace.missiles) {
        bins.for_each_near(level, point, reach(bins), |place| visit(&missiles[place]));
        filed = bins.len();
    }
    missiles[filed..].iter().for_each(visit);
}

#[cfg(test)]
mod tests {
    use crate::brain::bins::Airspace;
    use crate::flight::{AutoPilot, Body, ManualPilot};
    use crate::{Brain, Facing, Legs, Level, Missile, Observation, Rng, Situation, Wrap};

    #[test]
    fn pilots_do_just_what_they_would_with_a_look_at_everyone() {
        let mut rng = Rng::new(1);
        let mut dodges = 0;
        let mut shots = 0;
        for round in 0..24 {
            let mut level = Level::new(20 + rng.below(200), 10 + rng.below(100)).unwrap();
            level.set_wrap(Wrap::ALL[round % 4]);
            let brain = if round % 3 == 0 {
                Brain::from(ManualPilot::default())
            } else {
                AutoPilot::default().into()
            };
            let motor = brain.flight_motor(&Body::default(), 10).unwrap();
            let mut bodies = Vec::from_iter((0..120).map(|id| {
                let position = level.sides().map(|side| side as f32 * rng.unit());
                let velocity = [40.0, 6.0].map(|range| range * (rng.unit() - 0.5));
                let body = Observation::new(position, [3.0, 2.0].map(|most| most * rng.unit())).with_id(id);
                body.with_velocity(velocity).with_facing([Facing::Left, Facing::Right][id as usize % 2])
            }));
            let mut pilots = vec![[brain.clone(), brain]; 30];
            let mut airspace = Airspace::default();
            for _ in 0..10 {
                let (ships, fired) = bodies.split_at(80);
                let missile =
                    |body: &Observation| Missile::new(body.position(), body.size(), body.velocity());
                let missiles = Vec::from_iter(fired.iter().map(missile));
                airspace.ships.fill(&level, ships.iter());
                airspace.missiles.fill(&level, missiles[..35].iter().map(|missile| &missile.body));
                for (&me, [quick, slow]) in ships.iter().zip(&mut pilots) {
                    let think = |pilot: &mut Brain, airspace| {
                        let situation = Situation::new(&level, me).with_opponents(&ships[60..]);
                        let situation = situation.with_ships(ships).with_missiles(&missiles);
                        (
                            pilot.think(Situation { airspace, ..situation }, Legs::flight(&motor)),
                            pilot.state(),
                        )
                    };
                    let (intent, state) = think(quick, Some(&airspace));
                    assert_eq!((intent, state), think(slow, None));
                    dodges += u32::from(state == "dodge");
                    shots += u32::from(intent.attack);
                }
                for body in &mut bodies {
                    [body.x, body.y] = level
                        .wrapped_point([0, 1].map(|axis| body.centre()[axis] + body.velocity[axis] / 10));
                }
            }
        }
        assert!(dodges > 200 && shots > 50, "{dodges} dodges, {shots} shots");
    }
}
