//! The budget that all top-down searches share.

use baddie::draw::Layer;
use baddie::topdown::{Body, Ghost, GhostParams, Guard, GuardParams, Hunter, HunterParams, Motor, Navigator};
use baddie::{
    Actor, ActorId, Brain, Cell, HunterState, Intent, Level, Noise, Observation, Placement, Rng, Sim,
    Situation, Tile, World, Wrap,
};
use baddie_testkit::rooms::{open_cells, pick, with_doors};

use super::{any_angle, body, brain, cases};

const CELLS_A_STEP: u64 = 24;

fn cell_of(body: &Observation) -> Cell {
    Cell::new(body.position().x as i32, body.position().y as i32)
}

fn guard_on(route: impl IntoIterator<Item = Cell>, any_angle: bool) -> Brain {
    let mut params = GuardParams::default();
    params.duty.route = route.into_iter().collect();
    params.hunter.any_angle = any_angle;
    Guard::new(params).unwrap().into()
}

/// Hunters that pass through each other, each with a goal of its own.
struct Errands {
    level: Level,
    motor: Motor,
    params: HunterParams,
    trips: Vec<[Cell; 2]>,
}

/// The cells that each entered, the ticks that it stood for on the way, and the most cells that one tick searched.
struct Walks {
    cells: Vec<Vec<Cell>>,
    pauses: Vec<u32>,
    busiest: u64,
}

impl Errands {
    fn new(rng: &mut Rng, count: usize) -> Self {
        let level = with_doors(rng, [256, 256]);
        let open = open_cells(&level, [1, 1]);
        let trips = (0..count).map(|_| [(); 2].map(|()| pick(rng, &open))).collect();
        let motor = Motor::new(&body(|body| body.speed = 15.0), 60).unwrap();
        Self { level, motor, params: HunterParams::default(), trips }
    }

    fn walk(&self, trips: &[[Cell; 2]], navigator: &mut Navigator) -> Walks {
        let Self { level, motor, .. } = self;
        let start = |trip: &[Cell; 2]| {
            (Hunter::new(self.params.clone()).unwrap(), motor.place(level, trip[0]).unwrap())
        };
        let mut hunters = Vec::from_iter(trips.iter().map(start));
        let cells = trips.iter().map(|trip| vec![trip[0]]).collect();
        let mut walks = Walks { cells, pauses: vec![0; trips.len()], busiest: 0 };
        for _ in 0..4000 {
            let before = navigator.cells_searched();
            navigator.begin_tick();
            for (index, (hunter, state)) in hunters.iter_mut().enumerate() {
                let me = motor.observe(state).with_id(index as u64);
                let intent = hunter.pursue(Situation::new(level, me), motor, navigator, trips[index][1]);
                motor.step(level, state, intent);
                let cells = &mut walks.cells[index];
                cells.extend(Some(cell_of(&me)).filter(|cell| cells.last() != Some(cell)));
                let is_on_its_way = cells.len() > 1 && cell_of(&me) != trips[index][1];
                walks.pauses[index] += u32::from(is_on_its_way && intent == Intent::default());
            }
            walks.busiest = walks.busiest.max(navigator.cells_searched() - before);
            if hunters.iter().all(|(hunter, _)| hunter.state() == HunterState::Arrived) {
                return walks;
            }
        }
        panic!("{:?}", Vec::from_iter(hunters.iter().map(|(hunter, _)| hunter.state())));
    }
}

#[test]
fn more_hunters_than_fields_keep_to_the_budget_and_walk_as_each_would_alone() {
    for seed in 0..cases(4) {
        let mut errands = Errands::new(&mut Rng::new(seed), 80);
        errands.level.set_wrap(Wrap::ALL[seed as usize % 4]);
        errands.params.diagonal = seed % 3 == 1;
        let walks = errands.walk(&errands.trips, &mut Navigator::on_demand());
        assert!(walks.busiest <= 6000 * CELLS_A_STEP, "{}", walks.busiest);
        let mut unlimited = Navigator::new();
        for (trip, cells) in errands.trips.iter().zip(&walks.cells) {
            assert_eq!(*cells, errands.walk(&[*trip], &mut unlimited).cells[0], "seed {seed}");
        }
        // Only a route with more bends than can be written down needs a second search.
        let paused = walks.pauses.iter().filter(|&&ticks| ticks > 0).count();
        assert!(paused <= 8, "seed {seed}: {:?}", walks.pauses);
    }
}

#[test]
fn hunters_at_any_angle_arrive_by_their_written_routes() {
    let mut errands = Errands::new(&mut Rng::new(1), 45);
    errands.params.any_angle = true;
    let walks = errands.walk(&errands.trips, &mut Navigator::on_demand());
    assert!(walks.busiest <= 6000 * CELLS_A_STEP, "{}", walks.busiest);
    for (cells, [from, to]) in walks.cells.iter().zip(&errands.trips) {
        let straight = from.column.abs_diff(to.column) + from.row.abs_diff(to.row);
        assert!(cells.len() as u32 <= straight * 3 / 2 + 40, "{} cells for {straight}", cells.len());
    }
}

#[test]
fn hunters_with_one_target_all_set_off_at_once_on_an_ordinary_level() {
    let level = with_doors(&mut Rng::new(1), [160, 160]);
    let mut sim = Sim::new(World::Topdown, level);
    sim.add_player(Placement::new("player", [158, 158])).unwrap();
    for room in 0..99 {
        let at = [room % 10 * 16 + 2, room / 10 * 16 + 2];
        sim.add_enemy(Placement::new("", at), Hunter::default()).unwrap();
    }
    sim.step();
    assert!(sim.actors().skip(1).all(|hunter| hunter.observation().velocity() != [0.0; 2].into()));
}

/// Guards on routes and a few of every other brain that searches, with a low budget.
fn throng(rng: &mut Rng, steps: u32) -> Sim {
    let level = with_doors(rng, [256, 256]);
    let open = open_cells(&level, [1, 1]);
    let near = Vec::from_iter(open.iter().copied().filter(|cell| cell.column.max(cell.row) < 40));
    let mut sim = Sim::new(World::Topdown, level);
    sim.set_planning_budget(steps);
    sim.add_player(Placement::new("player", pick(rng, &near)).with_health(u16::MAX, u16::MAX)).unwrap();
    for index in 0..90 {
        let others = [brain("hunter", []), brain("runner", []), brain("guard", []), any_angle("hunter")];
        let brain = if index < 60 {
            guard_on([(); 2].map(|()| pick(rng, &near)), false)
        } else {
            others[index % 4].clone()
        };
        let at = pick(rng, if index % 2 == 0 { &near } else { &open });
        sim.add_enemy(Placement::new("", at), brain).unwrap();
    }
    sim
}

#[test]
fn a_snapshot_of_those_who_wait_continues_exactly_with_any_caches() {
    for seed in 0..cases(3) {
        let rng = &mut Rng::new(seed);
        let mut sim = throng(rng, [100, 1000, 6000][seed as usize % 3]);
        let origin = sim.level().clone();
        let mut drawn = sim.clone();
        let mut restored = sim.clone();
        for tick in 0..400 {
            if tick % 37 == 1 {
                restored = Sim::new(World::Topdown, origin.clone());
                restored.restore(&sim.snapshot()).unwrap();
                [Layer::Escape, Layer::Route].into_iter().for_each(|layer| drop(drawn.draw(layer)));
            }
            let door = [16, 1 + rng.below(40) as i32];
            let intent = Intent::new(rng.unit() - 0.3, rng.unit() - 0.3);
            for sim in [&mut sim, &mut drawn, &mut restored] {
                sim.set_intent(ActorId::from(0), intent).unwrap();
                if tick % 50 == 49 {
                    sim.set_tile(door, Tile::Empty).unwrap();
                    sim.make_noise(Noise::new([20.5, 20.5], 100.0));
                }
                sim.step();
            }
            let snapshot = sim.snapshot();
            assert!(
                restored.snapshot() == snapshot && drawn.snapshot() == snapshot,
                "seed {seed}, tick {tick}"
            );
        }
    }
}

#[test]
fn guards_who_meet_in_doors_all_get_round_their_routes() {
    let rng = &mut Rng::new(1);
    let level = with_doors(rng, [512, 512]);
    let open = open_cells(&level, [1, 1]);
    let mut near = Vec::from_iter(open.into_iter().filter(|cell| cell.column.max(cell.row) < 48));
    let mut sim = Sim::new(World::Topdown, level);
    sim.set_planning_budget(500);
    let mut left = Vec::new();
    for index in 0..60 {
        let [at, there, back] = [(); 3].map(|()| near.swap_remove(rng.below(near.len() as u32) as usize));
        let id = sim.add_enemy(Placement::new("", at), guard_on([there, back], index % 6 == 0)).unwrap();
        left.extend([(id, there), (id, back)]);
    }
    for _ in 0..6000 {
        sim.step();
        left.retain(|&(id, cell)| sim.actor(id).unwrap().cell() != cell);
    }
    assert_eq!(left, []);
}

#[test]
fn a_chase_at_close_quarters_does_not_wait_for_long_searches() {
    let rng = &mut Rng::new(1);
    let level = with_doors(rng, [256, 256]);
    let open = open_cells(&level, [1, 1]);
    let mut sim = Sim::new(World::Topdown, level);
    for _ in 0..400 {
        sim.add_enemy(Placement::new("", pick(rng, &open)), guard_on([pick(rng, &open)], false)).unwrap();
    }
    (0..20).for_each(|_| _ = sim.step());
    let is_still = |actor: &Actor| actor.observation().velocity() == [0.0; 2].into();
    assert!(sim.actors().filter(|guard| is_still(guard)).count() > 200);
    sim.add_player(Placement::new("player", [3, 3])).unwrap();
    let hunter = sim.add_enemy(Placement::new("", [9, 9]), Hunter::default()).unwrap();
    (0..2).for_each(|_| _ = sim.step());
    assert!(!is_still(sim.actor(hunter).unwrap()));
}

#[test]
fn a_loud_noise_is_heard_late_but_by_all() {
    let rng = &mut Rng::new(1);
    let level = with_doors(rng, [128, 128]);
    let open = open_cells(&level, [1, 1]);
    let mut sim = Sim::new(World::Topdown, level);
    sim.set_planning_budget(500);
    for _ in 0..50 {
        sim.add_enemy(Placement::new("", pick(rng, &open)), Guard::default()).unwrap();
    }
    (0..30).for_each(|_| _ = sim.step());
    sim.make_noise(Noise::new([2.5, 2.5], 1000.0));
    let searching = [(); 50].map(|()| {
        sim.step();
        sim.actors().filter(|guard| guard.state() == "search").count()
    });
    assert!(searching[0] < 25 && searching[49] == 50, "{searching:?}");
}

#[test]
fn eaten_ghosts_wait_their_turn_and_all_get_home() {
    let rng = &mut Rng::new(1);
    let level = with_doors(rng, [256, 256]);
    let open = open_cells(&level, [1, 1]);
    let motor = Ghost::default().motor(&Body::default(), 10).unwrap();
    let mut navigator = Navigator::on_demand();
    let mut ghosts = Vec::from_iter((0..50).map(|id| {
        let mut params = GhostParams::default();
        params.home = Some(pick(rng, &open));
        let mut ghost = Ghost::new(params).unwrap();
        ghost.frighten();
        ghost.be_eaten();
        (id, ghost, motor.place(&level, pick(rng, &open)).unwrap())
    }));
    for _ in 0..1500 {
        let before = navigator.cells_searched();
        navigator.begin_tick();
        ghosts.retain_mut(|(id, ghost, state)| {
            let me: Observation = motor.observe(state).with_id(*id);
            motor.step(&level, state, ghost.think(Situation::new(&level, me), &motor, &mut navigator));
            assert!(!ghost.is_harmful() || Some(cell_of(&me)) == ghost.params().home);
            !ghost.is_harmful()
        });
        assert!(navigator.cells_searched() - before <= 6000 * CELLS_A_STEP);
    }
    assert_eq!(ghosts.len(), 0);
}
