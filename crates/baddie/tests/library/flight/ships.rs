//! Motors, missiles, crashes, wrapping and scrolling.

use baddie::draw::Layer;
use baddie::flight::{Assist, Assistant, Motor};
use baddie::{
    Death, Event, Facing, Intent, Missile, Observation, Outcome, Placement, Rng, Sim, SimConfig, Situation,
    Tile, World, Wrap, topdown,
};

use super::support::*;

const FIRE: Intent = Intent::new(0.0, 0.0).with_attack(true);

fn deaths(events: &[(u64, Event)]) -> Vec<Death> {
    events
        .iter()
        .filter_map(|(_, event)| if let Event::Died { cause, .. } = event { Some(*cause) } else { None })
        .collect()
}

#[test]
fn manual_flight_goes_eight_ways_and_auto_flight_only_steers() {
    for (x, y) in (0..9).map(|index| ((index % 3 - 1) as f32, (index / 3 - 1) as f32)) {
        let mut sim = sim(open(40, 40, Wrap::None), 0, 0.0);
        let manual = sim
            .add_player(Placement::new("a", [10, 10]).with_body(body(|body| body.vertical_speed = Some(4.0))))
            .unwrap();
        let auto = sim.add_player(leftward("b", [30, 30]).with_body(auto_body())).unwrap();
        [manual, auto].into_iter().for_each(|ship| sim.set_intent(ship, Intent::new(x, y)).unwrap());
        run(&mut sim, 60);
        for (ship, wanted) in [(manual, [10.5 + 8.0 * x, 10.5 + 4.0 * y]), (auto, [22.5, 30.5 + 8.0 * y])] {
            let at = position(&sim, ship);
            assert!((at.x - wanted[0]).abs() < 0.001 && (at.y - wanted[1]).abs() < 0.001, "{at:?}");
        }
        assert_eq!(sim.actor(manual).unwrap().facing() == Facing::Left, x < 0.0);
        assert_eq!(sim.actor(auto).unwrap().facing(), Facing::Left);
    }
}

#[test]
fn a_ship_crashes_on_solids_hazards_and_edges_at_any_speed_and_not_by_sliding() {
    for (speed, size) in [(8.0, 1.0), (200.0, 1.0), (200.0, 0.05)] {
        for (rows, cause, x) in [
            ("....#.... #########", Death::Terrain, 4.0),
            ("....^....", Death::Hazard, 4.0),
            (".........", Death::Terrain, 9.0),
        ] {
            let mut sim = sim(field(rows, Wrap::None), 0, 0.0);
            let ship = sim
                .add_player(
                    Placement::new("a", [0, 0])
                        .with_body(body(|body| (body.speed, body.width) = (speed, size))),
                )
                .unwrap();
            sim.set_intent(ship, Intent::new(1.0, 0.0)).unwrap();
            assert_eq!((deaths(&run(&mut sim, 90)), sim.outcome()), (vec![cause], Some(Outcome::Crashed)));
            assert!((0.0..0.3).contains(&(position(&sim, ship).x + size / 2.0 - x)));
        }
    }
}

#[test]
fn a_small_ship_cannot_slip_between_two_corners() {
    let level = field(".# #.", Wrap::Both);
    let motor = Motor::new(&body(|body| (body.width, body.height) = (0.05, 0.05)), 60).unwrap();
    let mut ship = motor.place(&level, [0, 0]).unwrap();
    assert_eq!(
        (0..5).find_map(|_| motor.step(&level, &mut ship, Intent::new(1.0, 1.0))),
        Some(Death::Terrain)
    );
}

#[test]
fn ships_and_missiles_cross_joined_edges_and_a_missile_spares_its_owner() {
    let mut sim = sim(open(8, 8, Wrap::Both), 0, 0.0);
    let ship = sim.add_player(Placement::new("a", [0, 0])).unwrap();
    sim.set_intent(ship, Intent::new(-1.0, -1.0)).unwrap();
    run(&mut sim, 15);
    assert_eq!(sim.actor(ship).unwrap().cell(), [6, 6].into());
    sim.set_intent(ship, FIRE).unwrap();
    assert_eq!(deaths(&run(&mut sim, 200)), []);
    sim.add_player(Placement::new("b", [1, 6])).unwrap();
    assert_eq!(deaths(&run(&mut sim, 30)), [Death::Missile]);
}

#[test]
fn missiles_keep_the_cooldown_and_end_at_terrain_or_their_range() {
    for (rows, stops) in [("..........#.............................", 3), (&".".repeat(40), 0)] {
        let mut sim = sim(field(rows, Wrap::None), 0, 0.0);
        let ship = sim.add_player(Placement::new("a", [0, 0])).unwrap();
        let behind = Placement::new("b", [26, 0]);
        sim.add_player(behind).unwrap();
        sim.set_intent(ship, FIRE).unwrap();
        let events = run(&mut sim, 90);
        let fired: Vec<u64> = events
            .iter()
            .filter(|(_, event)| matches!(event, Event::Fired { .. }))
            .map(|event| event.0)
            .collect();
        let stopped = events
            .iter()
            .filter(|(_, event)| matches!(event, Event::MissileStopped { cell, .. } if cell.column == 9));
        assert_eq!(
            (fired, stopped.count(), sim.missiles().len()),
            (vec![1, 31, 61], stops, 2 - 2 * stops / 3)
        );
        assert_eq!(deaths(&events), []);
    }
}

#[test]
fn nothing_passes_through_a_ship_at_any_speed() {
    for (speed, column) in
        [8.0, 200.0].into_iter().flat_map(|speed| (14..22).map(move |column| (speed, column)))
    {
        for (intent, wanted) in
            [(FIRE, vec![Death::Missile]), (Intent::new(1.0, 0.0), vec![Death::Collision; 2])]
        {
            let mut sim = sim(open(60, 1, Wrap::None), 0, 0.0);
            let ship = sim
                .add_player(Placement::new("a", [0, 0]).with_body(body(|body| body.speed = speed)))
                .unwrap();
            sim.add_player(Placement::new("b", [column, 0])).unwrap();
            sim.set_intent(ship, intent).unwrap();
            assert_eq!((deaths(&run(&mut sim, 200)), sim.outcome()), (wanted, Some(Outcome::Crashed)));
        }
    }
}

#[test]
fn a_missile_hurts_a_body_that_is_no_ship() {
    let mut sim = Sim::new(World::Topdown, open(20, 1, Wrap::None));
    let walker = sim.add_player(Placement::new("a", [15, 0]).with_body(topdown::Body::default())).unwrap();
    let crawling = body(|body| (body.speed, body.missile_speed) = (0.1, Some(20.0)));
    sim.add_enemy(Placement::new("b", [1, 0]).with_body(crawling), pilot("manual-pilot", "")).unwrap();
    run(&mut sim, 50);
    assert_eq!(sim.actor(walker).unwrap().health(), 2);
    run(&mut sim, 100);
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
}

#[test]
fn terrain_that_scrolls_or_is_put_onto_a_ship_crashes_it() {
    let mut scrolling = sim(field("#.......", Wrap::X), 0, 4.0);
    let ship = scrolling.add_player(Placement::new("a", [3, 0])).unwrap();
    assert_eq!(deaths(&run(&mut scrolling, 60)), []);
    assert!((scrolling.scrolled() - 4.0).abs() < 0.001 && (position(&scrolling, ship).x - 7.5).abs() < 0.001);
    assert_eq!(deaths(&run(&mut scrolling, 1)), [Death::Terrain]);

    let mut edited = sim(open(8, 3, Wrap::X), 0, 0.0);
    edited.add_player(Placement::new("a", [3, 1])).unwrap();
    edited.set_tile([3, 1], Tile::Solid).unwrap();
    assert_eq!(
        (deaths(&run(&mut edited, 1)), edited.outcome()),
        (vec![Death::Crushed], Some(Outcome::Crashed))
    );
}

#[test]
fn bad_settings_are_refused_by_key() {
    let mut config = SimConfig::default();
    config.scroll = f32::NAN;
    assert_eq!(
        Sim::with_config(World::Flight, open(3, 3, Wrap::X), config).unwrap_err().key(),
        Some("scroll")
    );
    let mut sim = sim(open(3, 3, Wrap::X), 0, 0.0);
    let start = || Placement::new("a", [0, 0]);
    for (placement, key) in [
        (start().with_facing(Facing::Up), "facing"),
        (start().with_body(body(|body| body.vertical_speed = Some(0.0))), "vertical_speed"),
        (
            start().with_body(topdown::Body::default()).with_assistant(Assistant::new([Assist::Dodge])),
            "assist",
        ),
    ] {
        assert_eq!(sim.add_player(placement).unwrap_err().key(), Some(key));
    }
}

#[test]
fn no_number_makes_a_pilot_or_an_assistant_panic() {
    let rng = &mut Rng::new(2);
    let numbers = [f32::NAN, f32::INFINITY, -1e30, -3.0, 0.0, 1.0, 1.5, 2.5];
    let mut pilots = (
        baddie::flight::ManualPilot::default(),
        baddie::flight::AutoPilot::default(),
        baddie::flight::Ace::default(),
    );
    let mut assistant = Assistant::new(Assist::ALL.iter().copied());
    for round in 0..4000 {
        let level = field("#... .... .... ....", Wrap::ALL[round % 4]);
        let motor = pilots
            .1
            .motor(&random_body(rng), pick(rng, &[10, 60]))
            .unwrap()
            .with_scroll(pick(rng, &[0.0, -8.0, 200.0]))
            .unwrap();
        let mut pair = || [0, 1].map(|_| pick(rng, &numbers));
        let [me, other] = [0, 1].map(|_| Observation::new(pair(), pair()).with_velocity(pair()));
        let others = [other];
        let missiles = [Missile::new(pair(), pair(), pair())];
        let [x, y] = pair();
        let situation = || Situation::new(&level, me).with_opponents(&others).with_missiles(&missiles);
        let intents = [
            pilots.0.think(situation(), &motor),
            pilots.1.think(situation(), &motor),
            pilots.2.think(situation(), &motor),
        ];
        assert!(intents.iter().all(|intent| intent.x.abs() <= 1.0 && intent.y.abs() <= 1.0));
        assistant.filter(situation(), &motor, Intent::new(x, y));
    }
}

fn melee(seed: u64) -> Sim {
    let mut sim = sim(
        field(&format!("{0} {0} {0} {1}#. {0} {0} {0} {0} {0} {0}", ".".repeat(40), ".".repeat(38)), Wrap::X),
        seed,
        1.0,
    );
    let helped = Placement::new("p", [2, 8])
        .with_body(auto_body())
        .with_assistant(Assistant::new(Assist::ALL.iter().copied()));
    let player = sim.add_player(helped).unwrap();
    sim.set_intent(player, FIRE).unwrap();
    for (name, at) in [("manual-pilot", [20, 1]), ("auto-pilot", [30, 5]), ("ace", [36, 9])] {
        sim.add_enemy(leftward(name, at), pilot(name, "")).unwrap();
    }
    sim
}

#[test]
fn a_run_depends_on_its_seed_and_on_nothing_else() {
    let [mut plain, mut drawn, mut other] = [1, 1, 2].map(melee);
    let mut layers = std::collections::BTreeSet::new();
    for _ in 0..200 {
        layers.extend(
            Layer::ALL.iter().flat_map(|&layer| drawn.draw(layer)).map(|shape| (shape.layer, shape.label)),
        );
        assert_eq!((run(&mut plain, 1), plain.hash()), (run(&mut drawn, 1), drawn.hash()));
    }
    run(&mut other, 200);
    assert_ne!(plain.missiles(), other.missiles());
    for wanted in [
        (Layer::Bumpers, "free"),
        (Layer::Scan, "free"),
        (Layer::Corridors, "corridor"),
        (Layer::Corridors, "safe"),
        (Layer::Attack, "ready"),
        (Layer::Choices, "dodge"),
        (Layer::Bodies, "missile"),
    ] {
        assert!(layers.contains(&wanted), "{wanted:?}");
    }
}
