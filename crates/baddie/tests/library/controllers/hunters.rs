//! Enemies that plan with a controller.

use baddie::Outcome;
use baddie::platformer::Hunter;

use super::*;

fn chase(controller: impl Controller) -> (Sim, ActorId) {
    let mut sim = room_with(controller);
    sim.add_player(Placement::new("player", [14, 4])).unwrap();
    let hunter = sim.add_enemy(hopper(1), Hunter::default()).unwrap();
    (sim, hunter)
}

#[test]
fn enemies_share_a_graph_if_they_share_a_body_and_a_controller() {
    let (mut sim, first) = chase(Hopper);
    sim.add_controller("twin", Hopper).unwrap();
    let [second, twin] = [hopper(2), hopper(3).with_controller("twin")]
        .map(|placement| sim.add_enemy(placement, Hunter::default()).unwrap());
    for _ in 0..2 {
        sim.step();
        let share = |a, b| std::ptr::eq(sim.graph(a).unwrap(), sim.graph(b).unwrap());
        assert!(share(first, second) && !share(first, twin));
        sim.restore(&sim.snapshot()).unwrap();
    }
}

#[test]
fn a_hunter_whose_controller_answers_nan_or_infinity_waits() {
    for wild in [f32::NAN, f32::INFINITY] {
        let (mut sim, hunter) = chase(Simple(0, move |body: &mut Motion| body.position.x = wild));
        crate::support::run(&mut sim, 120);
        assert_eq!(seen(&sim, hunter).position().x, 1.5);
    }
}

#[test]
fn a_hunter_that_the_simulation_moves_crosses_a_gap_with_exact_rollback() {
    let (mut sim, _) = chase(Hopper);
    while sim.outcome().is_none() && sim.tick() < 300 {
        sim.step_twice().unwrap();
    }
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
}

#[test]
fn an_observed_hunter_crosses_a_gap_whether_or_not_it_is_handed_its_memory() {
    for hands_over in [false, true] {
        let (mut sim, hunter) = chase(Hopper);
        let mut motion = Motion::new([1.5, 4.625]);
        let mut memory = [0];
        while sim.outcome().is_none() && sim.tick() < 300 {
            sim.observe(hunter, motion.observe([SIDE; 2])).unwrap();
            if hands_over {
                sim.set_memory(hunter, &memory).unwrap();
            }
            sim.step();
            let intent = sim.actor(hunter).unwrap().intent();
            Hopper.step(sim.level(), &mut motion, &mut memory, intent);
            motion.jump_held = intent.jump;
        }
        assert_eq!(sim.outcome(), Some(Outcome::Caught), "{hands_over}");
    }
}
