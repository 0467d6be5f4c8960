use baddie::topdown::{BodyState, Hunter, HunterParams, Motor, Navigator};
use baddie::{Crowd, HunterState, Presence, Rng, Situation};
use baddie_testkit::rooms::{breadth_first, open_cells, pick, scattered};

use super::*;

/// Hunters that each have a cell to go to, driven as a game with its own entities would.
pub struct Errands {
    level: Level,
    navigator: Navigator,
    pub crowd: Crowd,
    pub walkers: Vec<(u64, Hunter, Motor, BodyState, Cell)>,
}

impl Errands {
    pub fn new(level: Level, diagonal: bool, errands: impl IntoIterator<Item = (Body, Cell, Cell)>) -> Self {
        let mut crowd = Crowd::new();
        let mut params = HunterParams::default();
        params.diagonal = diagonal;
        let walkers = (0..).zip(errands).map(|(id, (body, from, to))| {
            let motor = Motor::new(&body, 60).unwrap();
            let state = motor.place(&level, from).unwrap();
            crowd.set(&motor.observe(&state).with_id(id), Presence::Enemy);
            (id, Hunter::new(params.clone()).unwrap(), motor, state, to)
        });
        Self { walkers: walkers.collect(), level, navigator: Navigator::new(), crowd }
    }

    fn of(rows: &str, errands: &[[[i32; 2]; 2]]) -> Self {
        let errands = errands.iter().map(|&[from, to]| (Body::default(), from.into(), to.into()));
        Self::new(Room::new(rows).sim.level().clone(), false, errands)
    }

    pub fn think_and_move(&mut self) {
        for (id, hunter, motor, state, goal) in &mut self.walkers {
            let situation =
                Situation::new(&self.level, motor.observe(state).with_id(*id)).with_crowd(&mut self.crowd);
            let intent = hunter.pursue(situation, motor, &mut self.navigator, *goal);
            motor.step_among(&self.level, &mut self.crowd, *id, state, intent);
        }
    }

    pub fn step(&mut self) {
        self.think_and_move();
        let bodies: Vec<_> =
            self.walkers.iter().map(|(_, _, motor, state, _)| motor.observe(state)).collect();
        assert!(
            (1..bodies.len())
                .all(|index| !bodies[..index].iter().any(|other| other.overlaps(&bodies[index])))
        );
    }

    /// The ticks until all have arrived. If `leave`, each goes away as it does.
    pub fn finish(&mut self, leave: bool, most: u32) -> Result<u32, String> {
        let mut arrived = std::collections::BTreeSet::new();
        let all = self.walkers.len();
        for tick in 0..most {
            self.step();
            arrived.extend(
                self.walkers
                    .iter()
                    .filter(|walker| walker.1.state() == HunterState::Arrived)
                    .map(|walker| walker.0),
            );
            for gone in self.walkers.extract_if(.., |walker| leave && arrived.contains(&walker.0)) {
                self.crowd.remove(gone.0);
            }
            if arrived.len() == all {
                return Ok(tick);
            }
        }
        let places = self.walkers.iter().take(12).map(|(id, hunter, motor, state, goal)| {
            let seen = motor.observe(state);
            format!(
                "{id} {:?} {:?} {:?} to {goal} {}\n",
                seen.size(),
                seen.position(),
                seen.velocity(),
                hunter.state()
            )
        });
        Err(format!("{} of {all} arrived\n{}{}", arrived.len(), self.level, String::from_iter(places)))
    }
}

/// Two halls with a door in the wall between them, which is column 16.
pub fn halls() -> Level {
    let mut level = Level::new(48, 17).unwrap();
    (0..17).filter(|&row| row != 8).for_each(|row| level.set([16, row], Tile::Solid).unwrap());
    level
}

#[test]
fn doorway() {
    for knock_at in [None, Some(0), Some(5), Some(13), Some(27)] {
        for mut room in Room::both_ways("########## #......#.# #P.....EE# #......#E# ##########") {
            let hunters = [(); 3].map(|()| room.enemy("hunter"));
            for tick in 0..400 {
                if knock_at == Some(tick) {
                    room.sim.knock(hunters[2], room.at(hunters[1]), [-6.0, -6.0]).unwrap();
                }
                room.run(1);
                room.assert_apart();
            }
            let is_through = |id: &ActorId| room.cell(room.actor(*id).cell().column, 0).column < 7;
            assert!(hunters.iter().all(is_through) && room.is_caught(), "{room}");
        }
    }
}

#[test]
fn two_hundred_hunters_pass_through_a_one_tile_door() {
    for (size, step, diagonal) in [(1.0, 0.0, false), (0.8, 0.0, true), (1.0, 0.5, false)] {
        let mut room = Room::of(halls());
        room.sim.add_player(Placement::new("", [46, 8])).unwrap();
        for index in 0..200 {
            let body = body(|body| {
                (body.width, body.height, body.step, body.speed) = (size, size, Some(step), 10.0)
            });
            let hunter = brain("hunter", [("diagonal", ParamValue::Switch(diagonal))]);
            room.add(Cell::new(index / 17, index % 17), hunter, Facing::Right, body);
        }
        let ticks = room.until(6000, |room| {
            room.assert_apart();
            room.sim.actors().all(|actor| actor.cell().column > 16)
        });
        assert!(ticks < 200 * 18, "each takes no more than three tiles' time: {ticks}");
        room.run(2000);
        let settled: Vec<_> = room.sim.actors().map(Actor::observation).collect();
        room.run(300);
        assert!(room.sim.actors().map(Actor::observation).eq(settled), "they never settle:\n{room}");
    }
}

#[test]
fn crowds_pass_through_a_door_both_ways_at_once() {
    let errands = (0..60).map(|index| {
        let ends = [Cell::new(8 + index / 34, index / 2 % 17), Cell::new(24 + index / 34, index / 2 % 17)];
        let side = index as usize % 2;
        (body(|body| body.speed = 10.0), ends[side], Cell::new([40, 1][side], index % 17))
    });
    Errands::new(halls(), false, errands).finish(true, 60 * 30).unwrap_or_else(|stuck| panic!("{stuck}"));
}

#[test]
fn two_that_meet_get_past_each_other() {
    for (rows, errands) in [
        ("....... .......", [[[0, 0], [6, 0]], [[6, 0], [0, 0]]]),
        ("....... #.#####", [[[0, 0], [6, 0]], [[6, 0], [0, 0]]]),
        ("....... #####.#", [[[0, 0], [6, 0]], [[6, 0], [0, 0]]]),
        ("....... ..#####", [[[0, 0], [6, 0]], [[5, 0], [0, 1]]]),
        ("....... #####.#", [[[0, 0], [6, 0]], [[4, 0], [4, 0]]]),
        ("...#... ....... ...#...", [[[1, 1], [6, 1]], [[5, 1], [0, 1]]]),
    ] {
        Errands::of(rows, &errands).finish(false, 900).unwrap_or_else(|stuck| panic!("{stuck}"));
    }
}

#[test]
fn four_in_a_ring_do_not_wait_on_each_other() {
    let errands = [[[1, 1], [3, 1]], [[2, 1], [2, 3]], [[2, 2], [0, 2]], [[1, 2], [1, 0]]];
    Errands::of("#.## #... ...# ##.#", &errands)
        .finish(false, 1500)
        .unwrap_or_else(|stuck| panic!("{stuck}"));
}

#[test]
fn two_that_cannot_pass_come_to_rest() {
    let mut errands = Errands::of(".........", &[[[2, 0], [8, 0]], [[6, 0], [0, 0]]]);
    assert!(errands.finish(false, 3000).is_err());
    let states = |errands: &Errands| Vec::from_iter(errands.walkers.iter().map(|walker| walker.3));
    let before = states(&errands);
    assert!((0..600).all(|_| {
        errands.step();
        states(&errands) == before
    }));
}

#[test]
fn it_goes_round_an_enemy_that_never_moves() {
    let mut room = Room::new("E..E#.P .#.#... .#..... .#####. .......");
    room.sim.set_tile([3, 0], Tile::Empty).unwrap();
    room.enemy("hunter");
    room.spawns = vec![Cell::new(2, 1)];
    room.enemy("medusa");
    room.until(400, Room::is_caught);
}

#[test]
fn an_enemy_that_shuts_the_only_way_makes_the_target_unreachable_until_it_goes() {
    let mut room = Room::new("E..E. ####. P....");
    let hunter = room.enemy("hunter");
    let medusa = room.enemy("medusa");
    room.run(300);
    room.sim.remove(medusa).unwrap();
    room.until(200, Room::is_caught);
    assert_eq!(room.states(hunter), "chase unreachable chase");
}

#[test]
fn hunters_with_one_goal_all_get_there_in_random_rooms() {
    for seed in 0..cases(200) {
        let (mut errands, context) = random_errands(seed, 0.25, true);
        errands.finish(true, 12_000).unwrap_or_else(|stuck| panic!("{context}: {stuck}"));
    }
}

#[test]
fn hunters_with_their_own_goals_all_get_there_in_random_rooms() {
    let mut failed = 0;
    for seed in 0..cases(200) {
        let (mut errands, context) = random_errands(seed, 0.2, false);
        if let Err(stuck) = errands.finish(true, 12_000) {
            failed += 1;
            println!("{context}: {stuck}");
        }
    }
    assert_eq!(failed, 0);
}

pub fn random_errands(seed: u64, walls: f32, one_goal: bool) -> (Errands, String) {
    let rng = &mut Rng::new(seed);
    let mut level = scattered(rng, [14, 10], walls, &[Tile::Solid]);
    level.set_wrap(pick(rng, &[Wrap::None, Wrap::None, Wrap::Both]));
    let regions =
        open_cells(&level, [1, 1]).into_iter().step_by(9).map(|cell| breadth_first(&level, cell, [1, 1]));
    let mut cells: Vec<Cell> = regions.max_by_key(|region| region.len()).unwrap().into_keys().collect();
    let goals = cells.clone();
    let count = 2 + rng.below(cells.len() as u32 / 8);
    let diagonal = rng.below(2) == 0;
    let shared = pick(rng, &goals);
    let errands: Vec<_> = (0..count)
        .map(|_| {
            let mut body = random_body(rng);
            (body.width, body.height, body.speed) =
                (body.width.min(1.0), body.height.min(1.0), body.speed.max(3.75));
            let from = cells.swap_remove(rng.below(cells.len() as u32) as usize);
            (body, from, if one_goal { shared } else { pick(rng, &goals) })
        })
        .collect();
    let context = format!("seed {seed}, wrap {}, diagonal {diagonal}", level.wrap());
    (Errands::new(level, diagonal, errands), context)
}
