use baddie::Facing::{Down, Left, Right, Up};
use baddie::topdown::Motor;
use baddie::{Outcome, Rng};
use baddie_testkit::rooms::{open_cells, pick, scattered};

use super::*;

fn walked(motor: &Motor, rows: &str, intent: Intent, ticks: u32) -> [f32; 2] {
    let level: Level = rows.replace(' ', "\n").parse().unwrap();
    let mut state = motor.place(&level, [0, 0]).unwrap();
    for _ in 0..ticks {
        motor.step(&level, &mut state, intent);
    }
    motor.observe(&state).position().into()
}

#[test]
fn each_tile_stops_whom_the_table_says() {
    let motors =
        [Motor::for_player(&Body::default(), 60).unwrap(), Motor::new(&Body::default(), 60).unwrap()];
    for (tile, passes) in [('#', [false; 2]), ('B', [false; 2]), ('T', [false; 2]), ('~', [false; 2])]
        .into_iter()
        .chain([('"', [true, false]), ('*', [true, false]), ('o', [true; 2]), ('+', [true; 2])])
    {
        let ends = motors.each_ref().map(|motor| walked(motor, &format!("..{tile}."), toward(Right), 99)[0]);
        assert_eq!(ends, passes.map(|passes| if passes { 3.5 } else { 1.5 }), "{tile}");
    }
}

#[test]
fn steps_cost_no_speed_and_a_diagonal_gains_none() {
    let open = vec![".".repeat(40); 40].join(" ");
    for step in [0.0, 0.25, 0.5, 1.0] {
        let motor = Motor::new(&body(|body| (body.speed, body.step) = (7.0, Some(step))), 60).unwrap();
        assert!((walked(&motor, &open, toward(Right), 300)[0] - 35.5).abs() < 0.02, "{step}");
    }
    let [x, y] = walked(&Motor::new(&Body::default(), 60).unwrap(), &open, Intent::new(1.0, 1.0), 240);
    assert!(x == y && ((x - 0.5).hypot(y - 0.5) - 15.0).abs() < 0.02);
}

#[test]
fn a_free_body_slides_along_a_wall() {
    let motor = Motor::new(&Body::default(), 60).unwrap();
    assert_eq!(walked(&motor, ".... ####", Intent::new(1.0, 1.0), 99), [3.5, 0.5]);
}

#[test]
fn a_step_is_finished_whatever_is_pressed() {
    let mut room = Room::new("P.. ...");
    room.walk(Right, 1);
    room.walk(Down, 7);
    assert_eq!(room.player_at(), [1.0, 0.5]);
}

#[test]
fn joined_edges_are_crossed_unless_a_wall_is_beyond() {
    let mut room = Room::build("#.. P.. ...", Wrap::Both, false);
    room.walk(Left, 16);
    assert_eq!(room.player_at(), [2.5, 1.5]);
    room.walk(Up, 16);
    room.walk(Right, 16);
    assert_eq!(room.player_at(), [2.5, 0.5]);
    room.walk(Up, 16);
    assert_eq!(room.player_at(), [2.5, 2.5]);
}

#[test]
fn a_player_collects_hearts_and_pills_and_dies_on_a_hazard() {
    let mut room = Room::new("P*o+.^");
    room.walk(Right, 99);
    assert_eq!((room.sim.level().to_string().as_str(), room.sim.level().hearts()), ("...+.^\n", 0));
    assert_eq!(room.count(|event| matches!(event, Event::Collected { .. })), 2);
    assert_eq!(room.sim.outcome(), Some(Outcome::Crashed));
}

#[test]
fn a_block_is_pushed_only_onto_empty_ground() {
    for (rows, after) in [("PB..#", "...B#"), ("PBB..", ".BB.."), ("PB*..", ".B*.."), ("PB.E.", "..B..")] {
        for mut room in Room::both_ways(rows) {
            if !room.spawns.is_empty() {
                room.enemy("medusa");
            }
            room.walk(Right, 99);
            assert_eq!(room.sim.level(), Room::build(after, Wrap::None, room.mirrored).sim.level(), "{rows}");
        }
    }
}

#[test]
fn an_enemy_pushes_no_block() {
    let mut room = Room::new("EB..P");
    room.enemy("skull");
    room.run(99);
    assert_eq!(room.sim.level().tile([1, 0]), Tile::Block);
}

#[test]
fn a_step_must_divide_a_tile() {
    let error = Motor::new(&body(|body| body.step = Some(0.3)), 60).unwrap_err();
    assert!(error.to_string().contains("`step` is 0.3") && error.to_string().contains("0.3333"), "{error}");
}

#[test]
fn no_body_ever_overlaps_what_stops_it() {
    use Tile::{Block, Empty, Grass, Heart, Pill, Solid, Tree, Water};
    let tiles = [Solid, Solid, Block, Block, Tree, Water, Grass, Heart, Pill, Empty];
    let names: Vec<_> = Brain::ALL.iter().filter(|(world, _)| *world == World::Topdown).collect();
    for seed in 0..cases(300) {
        let rng = &mut Rng::new(seed);
        let mut level = scattered(rng, [14, 11], 0.18, &tiles);
        level.set_wrap(pick(rng, Wrap::ALL));
        let mut room = Room::of(level);
        for index in 0..9 {
            let body = random_body(rng);
            let at = pick(rng, &open_cells(room.sim.level(), [1, 1]));
            let placement = Placement::new("", at).with_body(body).with_facing(pick(rng, Facing::ALL));
            match index {
                0 | 1 => room.sim.add_player(placement).ok(),
                _ => room.sim.add_enemy(placement, brain(pick(rng, &names).1, [])).ok(),
            };
        }
        for _ in 0..400 {
            let ids: Vec<_> = room.sim.actors().filter(|actor| actor.is_alive()).map(Actor::id).collect();
            let Some(&id) = ids.get(rng.below(ids.len() as u32) as usize) else { break };
            let mut lean = |most: f32| (2.0 * rng.unit() - 1.0) * most;
            let intent = Intent::new(lean(2.0), lean(2.0));
            let velocity = [lean(30.0), lean(30.0)];
            let [x, y] = room.at(id).map(|at| at + lean(1.0));
            match rng.below(60) {
                0 => drop(room.sim.knock(id, [x, y], velocity)),
                1 => room
                    .sim
                    .set_tile([rng.below(14) as i32, rng.below(11) as i32], pick(rng, &tiles))
                    .unwrap(),
                _ => room.sim.set_intent(id, intent).unwrap(),
            }
            room.run(1);
            let dead: Vec<_> = room.sim.actors().filter(|actor| !actor.is_alive()).map(Actor::id).collect();
            dead.into_iter().for_each(|id| room.sim.remove(id).unwrap());
            room.assert_apart();
        }
    }
}
