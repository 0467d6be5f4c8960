//! Enemies that come and go leave nothing behind, even if no two have the same body.

use std::collections::VecDeque;

use allocation_counter::measure;
use baddie::platformer::Hunter;
use baddie::{Placement, Sim, World};
use baddie_testkit::bodies::body;

const ROOM: &str = "\
..............................
..........................####
..............................
..............................
..............................
..............................
..............................
.........###..................
..............................
#####..#######################";
const AT_ONCE: usize = 4;

#[test]
fn ten_thousand_bodies_come_and_go_without_growing_memory() {
    let mut sim = Sim::new(World::Platformer, ROOM.parse().unwrap());
    sim.set_planning_budget(1000);
    sim.add_player(Placement::new("player", [28, 0])).unwrap();
    let mut present = VecDeque::with_capacity(AT_ONCE + 1);
    let mut turn_over = |indices: std::ops::Range<u16>| {
        for index in indices {
            let body = body(|body| {
                body.run_speed = 5.0 + f32::from(index % 100) / 50.0;
                body.jump_height = 2.5 + f32::from(index / 100) / 100.0;
            });
            let placement = Placement::new("hunter", [2, 8]).with_body(body);
            let hunter = sim.add_enemy(placement, Hunter::default()).unwrap();
            present.push_back(hunter);
            if present.len() > AT_ONCE {
                sim.remove(present.pop_front().unwrap()).unwrap();
            }
            sim.step();
            assert!(sim.graph(hunter).is_some(), "it has no graph to free");
        }
    };
    let held = measure(|| turn_over(0..100)).bytes_current;
    let grown = measure(|| turn_over(100..10_100)).bytes_current;
    // Eight bytes left by each would be too many.
    assert!(held > 0 && grown < 64 * 1024, "{held} bytes grew by {grown}");
}
