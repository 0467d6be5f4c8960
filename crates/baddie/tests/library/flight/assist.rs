use baddie::flight::{Assist, Assistant, Body, Motor};
use baddie::{Intent, Level, Missile, Observation, Placement, Rng, Situation, Tile, Wrap};

use super::support::*;

fn random_intent(rng: &mut Rng) -> Intent {
    let [x, y] = [0, 1].map(|_| pick(rng, &[-1.0, -1.0, -0.4, 0.0, 0.7, 1.0, 1.0]));
    Intent::new(x, y).with_attack(rng.below(2) == 0)
}

/// What one assist makes of an intent, on its first tick.
fn filtered(
    assist: Assist,
    level: &Level,
    body: &Body,
    at: [f32; 2],
    missiles: &[Missile],
    [x, y]: [f32; 2],
) -> [f32; 2] {
    let situation = Situation::new(level, Observation::new(at, [1.0, 1.0])).with_missiles(missiles);
    let intent =
        Assistant::new([assist]).filter(situation, &Motor::new(body, 60).unwrap(), Intent::new(x, y));
    [intent.x, intent.y]
}

#[test]
fn a_million_ticks_of_random_input_under_bumpers_never_crash() {
    let rng = &mut Rng::new(2);
    let mut ticks = 0;
    let mut helped = 0;
    while ticks < 1_000_000 {
        let empty = open(70, 24, pick(rng, Wrap::ALL));
        let chance = pick(rng, &[0.05, 0.15, 0.3]);
        let level = scatter(rng, empty, 0, chance);
        let motor = Motor::new(&random_body(rng), pick(rng, &[20, 60]))
            .unwrap()
            .with_scroll(pick(rng, &[0.0, 0.0, -4.0]))
            .unwrap();
        let Some(mut ship) = place_anywhere(rng, &level, &motor) else { continue };
        let mut assistant = Assistant::new(Assist::ALL[..pick(rng, &[1, 1, 3])].iter().copied());
        let mut intent = Intent::default();
        for _ in 0..2000 {
            if rng.below(10) == 0 {
                intent = random_intent(rng);
            }
            let safe = assistant.filter(Situation::new(&level, motor.observe(&ship)), &motor, intent);
            assert_eq!(motor.step(&level, &mut ship, safe), None, "{motor:?} {ship:?} in {level:?}");
            (ticks, helped) = (ticks + 1, helped + u32::from(safe != intent));
        }
    }
    assert!(helped > 100_000);
}

#[test]
fn with_no_danger_or_no_assist_the_intent_is_unchanged() {
    let rng = &mut Rng::new(3);
    let missiles = [Missile::new([5.0, 5.5], [0.5, 0.25], [-20.0, 0.0])];
    let sky = open(30, 12, Wrap::Both);
    let trap = field("### #.# ###", Wrap::None);
    for body in [Body::default(), auto_body()] {
        let motor = Motor::new(&body, 60).unwrap();
        let mut all = Assistant::new(Assist::ALL.iter().copied());
        let mut none = Assistant::default();
        for intent in (0..100).map(|_| random_intent(rng)) {
            let safe = Situation::new(&sky, Observation::new([2.5, 1.5], [1.0; 2])).with_missiles(&missiles);
            assert_eq!(all.filter(safe, &motor, intent), intent);
            assert_eq!(
                none.filter(Situation::new(&trap, Observation::new([1.5; 2], [1.0; 2])), &motor, intent),
                intent
            );
        }
    }
}

#[test]
fn bumpers_cancel_one_axis_so_that_the_ship_slides() {
    let bumped = |rows, press| {
        filtered(Assist::Bumpers, &field(rows, Wrap::None), &Body::default(), [1.5, 1.5], &[], press)
    };
    assert_eq!(bumped("..# ..# ..#", [1.0, -1.0]), [0.0, -1.0]);
    assert_eq!(bumped("... ... ###", [1.0, 1.0]), [1.0, 0.0]);
    assert_eq!(bumped("... ... ..#", [1.0, 1.0]), [1.0, 0.0]);
    assert_eq!(bumped("..# ..# ###", [1.0, 1.0]), [0.0, 0.0]);
}

#[test]
fn in_auto_flight_bumpers_reach_four_tiles_ahead_inside_a_corridor_only() {
    let dives =
        |rows| filtered(Assist::Bumpers, &field(rows, Wrap::X), &auto_body(), [0.5, 1.5], &[], [0.0, 1.0])[1];
    assert_eq!(
        [
            "....... ....... ....#..",
            "....... ....... .....#.",
            "#...... ....... ....#..",
            "#...... ....... #......"
        ]
        .map(dives),
        [0.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn the_front_scan_is_half_as_long_while_the_human_steers() {
    let level = field("......... ......... ......#.. ......#.. ......#.. .........", Wrap::X);
    let steered = |x, y| filtered(Assist::FrontScan, &level, &auto_body(), [x, 2.5], &[], [0.0, y])[1];
    assert_eq!(
        [steered(1.5, 0.0), steered(1.6, 0.0), steered(3.5, 0.5), steered(3.6, 0.5)],
        [0.0, -1.0, 0.5, -1.0]
    );
}

#[test]
fn the_dodge_assist_moves_a_ship_out_of_a_lane_and_holds_it_back_from_one() {
    let level = open(30, 12, Wrap::None);
    let missiles = [Missile::new([6.0, 5.5], [0.5, 0.25], [-20.0, 0.0])];
    let steered =
        |y, press| filtered(Assist::Dodge, &level, &Body::default(), [2.5, y], &missiles, [0.0, press])[1];
    assert_eq!(
        [steered(5.5, 0.0), steered(5.6, 0.0), steered(5.5, 1.0), steered(4.5, 1.0)],
        [-1.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn each_assist_saves_a_ship_in_a_simulation_from_its_own_danger() {
    for (index, danger) in Assist::ALL.iter().enumerate() {
        for &assist in Assist::ALL {
            let mut sim = sim(open(40, 8, Wrap::None), 0, 0.0);
            let start = Placement::new("p", [0, 4]).with_body(auto_body());
            let ship = sim.add_player(start.with_assistant(Assistant::new([assist]))).unwrap();
            match index {
                0 => sim.set_intent(ship, Intent::new(0.0, 1.0)).unwrap(),
                1 => sim.set_tile([10, 4], Tile::Solid).unwrap(),
                _ => {
                    let gunner = sim.add_player(leftward("g", [22, 4])).unwrap();
                    sim.set_intent(gunner, Intent::default().with_attack(true)).unwrap();
                }
            }
            run(&mut sim, 240);
            assert_eq!(is_alive(&sim, ship), assist == *danger, "{assist} against {danger}");
        }
    }
}

#[test]
fn leaning_on_a_bumper_does_not_shorten_the_front_scan() {
    let mut sim =
        sim(field("............ ............ ........#... ........#... ........#...", Wrap::X), 0, 0.0);
    let assistant = Assistant::new([Assist::Bumpers, Assist::FrontScan]);
    let ship =
        sim.add_player(Placement::new("p", [0, 4]).with_body(auto_body()).with_assistant(assistant)).unwrap();
    sim.set_intent(ship, Intent::new(0.0, 1.0)).unwrap();
    run(&mut sim, 70);
    assert!(is_alive(&sim, ship));
}

#[test]
fn a_ship_that_the_game_moves_is_assisted_too() {
    let mut sim = baddie::Sim::new(baddie::World::Flight, field("..#. ..#. ..#.", Wrap::None));
    let ship = sim.add_player(Placement::new("ship", [1, 1])).unwrap();
    let mut pressed = |assistant| {
        sim.set_assistant(ship, assistant).unwrap();
        sim.observe(ship, Observation::new([1.5, 1.5], [1.0, 1.0])).unwrap();
        sim.set_intent(ship, Intent::new(1.0, 0.0)).unwrap();
        sim.step();
        sim.assist(ship).unwrap().x
    };
    assert_eq!([pressed(None), pressed(Some(Assistant::new([Assist::Bumpers])))], [1.0, 0.0]);
}
