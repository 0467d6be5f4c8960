//! Hunters with different bodies share one budget, and none is starved of it.

use baddie::platformer::Hunter;
use baddie::{Placement, Sim, World};
use baddie_testkit::bodies;

use crate::level_of;

#[test]
fn no_hunter_stands_waiting_while_others_prove_the_far_ends_of_their_routes() {
    let hurdles = level_of([160, 12], |column, row| row == 11 || column % 8 == 7 && row >= 9);
    let mut sim = Sim::new(World::Platformer, hurdles);
    sim.add_player(Placement::new("player", [157, 10])).unwrap();
    let hunters = Vec::from_iter((0..20_u8).map(|index| {
        let mut body = bodies::modern();
        body.run_speed = 6.0 + 0.15 * f32::from(index);
        sim.add_enemy(Placement::new("", [0, 10]).with_body(body), Hunter::default()).unwrap()
    }));
    let mut ticks_still = [0; 20];
    for _ in 0..600 {
        sim.step();
        for (ticks, &id) in ticks_still.iter_mut().zip(&hunters) {
            let velocity = sim.actor(id).unwrap().observation().velocity();
            *ticks += u32::from(velocity.x == 0.0 && velocity.y == 0.0);
        }
    }
    assert!(ticks_still.iter().all(|&ticks| ticks <= 90), "{ticks_still:?}");
}
