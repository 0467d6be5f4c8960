use baddie::draw::Layer;
use baddie::platformer::{Body, Hunter, HunterParams};
use baddie::{Death, Error, Event, Facing, Intent, Outcome, Placement, Sim, SimConfig, Tile, World};
use baddie_testkit::bodies::body;

use crate::support::{Case, run};

const COURSE: &str = r"
    ...............P
    .........H..====
    .........H......
    .........H......
    .........H......
    E../#\...H......
    ######^^########";

#[test]
fn the_hash_of_a_run_is_pinned() {
    let hashes = [Body::default(), body(|body| (body.acceleration, body.variable_jump) = (Some(30.0), true))]
        .map(|body| {
            let (mut sim, ..) = Case::new(COURSE).sim(&body, HunterParams::default());
            run(&mut sim, 600);
            (sim.outcome(), sim.tick(), sim.hash())
        });
    assert_eq!(
        hashes,
        [
            (Some(Outcome::Caught), 143, 13544621424416396209),
            (Some(Outcome::Caught), 155, 14495123983924350888)
        ]
    );
}

#[test]
fn the_seed_and_each_draw_are_part_of_the_state() {
    let seeded = |seed: u64| {
        let mut config = SimConfig::default();
        config.seed = seed;
        Sim::with_config(World::Platformer, Case::new(COURSE).level, config).unwrap()
    };
    let mut first = seeded(7);
    let mut second = seeded(7);
    assert_ne!(first.hash(), seeded(8).hash());
    let drawn = first.rng().next_u64();
    assert_ne!(first.hash(), second.hash());
    assert_eq!((second.rng().next_u64(), second.hash()), (drawn, first.hash()));
}

#[test]
fn the_same_course_takes_about_as_long_at_any_tick_rate() {
    for tick_rate in [20, 30, 60, 144, 240] {
        let case = Case::new(COURSE);
        let mut config = SimConfig::default();
        config.tick_rate = tick_rate;
        let mut sim = Sim::with_config(World::Platformer, case.level, config).unwrap();
        sim.add_player(Placement::new("player", case.player)).unwrap();
        sim.add_enemy(Placement::new("enemy", case.enemy), Hunter::default()).unwrap();
        run(&mut sim, 10 * tick_rate);
        assert!(
            (2.3..3.2).contains(&(sim.tick() as f32 / tick_rate as f32)),
            "{} at {tick_rate}",
            sim.tick()
        );
    }
}

#[test]
fn a_player_who_meets_a_hazard_has_crashed_and_stays_listed() {
    let (mut sim, player, enemy) =
        Case::new("E........P^ ###########").sim(&Body::default(), HunterParams::default());
    sim.set_intent(player, Intent::new(1.0, 0.0)).unwrap();
    let events = run(&mut sim, 60);
    assert!(
        matches!(events.last(), Some(&Event::Died { actor, cause: Death::Hazard, .. }) if actor == player)
    );
    sim.step();
    assert_eq!((sim.outcome(), sim.actors().count()), (Some(Outcome::Crashed), 2));
    assert_eq!(sim.actor(enemy).unwrap().state(), "idle");
}

#[test]
fn an_enemy_that_dies_leaves_and_the_run_goes_on() {
    let (mut sim, _, enemy) =
        Case::new("E........P .........#").sim(&Body::default(), HunterParams::default());
    while !sim.step().iter().any(|event| matches!(event, Event::Died { cause: Death::Pit, .. })) {}
    assert_eq!((sim.actors().count(), sim.actor(enemy).unwrap().name()), (1, "enemy"));
    sim.step();
    assert_eq!((sim.outcome(), sim.set_intent(enemy, Intent::default())), (None, Err(Error::UnknownActor)));
}

#[test]
fn a_tile_placed_on_a_body_pushes_it_out_or_crushes_it() {
    let (mut sim, player, enemy) = Case::new("#####... #####... ##E##.P. ######## ########")
        .sim(&Body::default(), HunterParams::default());
    sim.set_tile([2, 2], Tile::Solid).unwrap();
    sim.set_tile([6, 2], Tile::Solid).unwrap();
    assert!(
        sim.step().iter().any(
            |event| matches!(*event, Event::Died { actor, cause: Death::Crushed, .. } if actor == enemy)
        )
    );
    assert_eq!(
        baddie_testkit::overlap::overlapped(sim.level(), &sim.actor(player).unwrap().observation()),
        None
    );
    assert!(sim.actor(player).unwrap().is_alive());
}

#[test]
fn an_enemy_takes_the_nearest_player_and_the_first_on_a_tie() {
    for (second, facing) in [([10, 0], Facing::Left), ([8, 0], Facing::Right)] {
        let (mut sim, _, enemy) =
            Case::new("P....E..... ###########").sim(&Body::default(), HunterParams::default());
        sim.add_player(Placement::new("second", second)).unwrap();
        run(&mut sim, 100);
        assert_eq!((sim.outcome(), sim.actor(enemy).unwrap().facing()), (Some(Outcome::Caught), facing));
    }
}

#[test]
fn a_catch_is_reported_once_and_needs_an_overlap() {
    let square = body(|body| (body.width, body.height) = (1.0, 1.0));
    let (mut sim, ..) = Case::new("E...P #####").sim(&square, HunterParams::default());
    let catches: Vec<u64> =
        (1..=90).filter(|_| sim.step().iter().any(|event| matches!(event, Event::Caught { .. }))).collect();
    assert_eq!(catches, [32]);
}

#[test]
fn drawing_shows_the_route_ahead_and_changes_nothing() {
    let (mut sim, ..) = Case::new(COURSE).sim(&Body::default(), HunterParams::default());
    sim.step();
    let mut undrawn = sim.clone();
    let route = sim.draw(Layer::Route);
    assert!(route.iter().any(|shape| shape.label == "jump"));
    assert!(route.windows(2).all(|pair| pair[0].points.last() == pair[1].points.first()));
    assert!(route.last().unwrap().points.last().unwrap().x > 14.5);
    for layer in [Layer::Surfaces, Layer::Links, Layer::Refused, Layer::Field, Layer::Target, Layer::Bodies] {
        let shapes = sim.draw(layer);
        assert!(
            !shapes.is_empty()
                && shapes.iter().all(|shape| shape.layer == layer && shape.segments().count() > 0),
            "{layer:?}"
        );
    }
    assert_eq!((run(&mut sim, 600), sim.hash()), (run(&mut undrawn, 600), undrawn.hash()));
}
