use baddie::draw::Layer;
use baddie::platformer::{Body, HintChaser, Navigator, Patrol, RayFighter};
use baddie::{Facing, Footing, Intent, Level, Observation, Rng, Situation};
use baddie_testkit::bodies::motor;

use crate::support::Case;

/// A game's own physics leaves boxes a hair off the floor, and reports no ids or facings.
#[test]
fn they_work_from_rough_observations() {
    let rows = "
        ............P.
        ...........###
        ..............
        .E............
        ####..########";
    for case in Case::both_ways(rows) {
        let motor = motor(&Body::default());
        let mut navigator = Navigator::new(&case.level, &motor);
        let mut rng = Rng::new(1);
        let players = [motor.observe(&motor.place(&case.level, case.player).unwrap())];
        let mut catches = |think: &mut dyn FnMut(Situation<'_>, &mut Navigator) -> Intent| {
            let mut body = motor.place(&case.level, case.enemy).unwrap();
            (0..900).any(|_| {
                let exact = motor.observe(&body);
                let at = [exact.position().x, exact.position().y + 0.02 * (rng.unit() - 0.5)];
                let me = Observation::new(at, exact.size())
                    .with_velocity(exact.velocity())
                    .with_footing(exact.footing());
                let intent = think(Situation::new(&case.level, me).with_opponents(&players), &mut navigator);
                assert_eq!(motor.step(&case.level, &mut body, intent), None);
                intent.attack || me.overlaps(&players[0])
            })
        };
        let mut patrol = Patrol::default();
        let mut chaser = HintChaser::default();
        let mut fighter = RayFighter::default();
        assert!(!catches(&mut |situation, _| patrol.think(situation, &motor)));
        assert!(catches(&mut |situation, navigator| chaser.think(situation, navigator)));
        assert!(catches(&mut |situation, navigator| fighter.think(situation, navigator)));
    }
}

#[test]
fn absurd_observations_and_changing_levels_give_sane_intents() {
    let levels: [Level; 3] = [".+..H.\n#/..H=\n###^##", ".", "#"].map(|rows| rows.parse().unwrap());
    let mut navigator = Navigator::new(&levels[0], &motor(&Body::default()));
    let mut rng = Rng::new(2);
    let mut patrol = Patrol::default();
    let mut chaser = HintChaser::default();
    let mut fighter = RayFighter::default();
    let numbers = [f32::NAN, f32::INFINITY, -1e30, 0.0, 0.5, 1.5625, 2.5, 4.5];
    for tick in 0..900 {
        let level = &levels[tick / 100 % 3];
        let [me, player] = [(); 2].map(|()| {
            let [position, size, velocity] =
                [(); 3].map(|()| [(); 2].map(|()| numbers[rng.below(8) as usize]));
            Observation::new(position, size)
                .with_velocity(velocity)
                .with_footing([Footing::Ground, Footing::Air, Footing::Ladder][rng.below(3) as usize])
                .with_facing(Facing::ALL[rng.below(4) as usize])
                .with_health(rng.below(3) as u16, rng.below(3) as u16)
        });
        let players = [player];
        let situation = || Situation::new(level, me).with_opponents(&players);
        let intents = [
            patrol.think(situation(), &mut navigator),
            chaser.think(situation(), &mut navigator),
            fighter.think(situation(), &mut navigator),
        ];
        assert!(intents.iter().all(|intent| intent.x.abs() <= 1.0 && intent.y.abs() <= 1.0));
        fighter.draw(situation(), &mut navigator, Layer::Rays, &mut Vec::new());
    }
}
