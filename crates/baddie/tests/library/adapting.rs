//! Snapshots that are restored onto a changed level.

use baddie::platformer::{Body, Hunter};
use baddie::{
    Actor, ActorId, Adapted, Brain, Cell, Error, Event, Flag, Level, Observation, Outcome, Params, Placement,
    Rng, Sim, Tile, Vec2, World, Wrap, topdown,
};
use baddie_testkit::bodies::body;
use baddie_testkit::levels::{random, random_cell, random_tile};

use crate::support::{Case, run};

fn level(rows: &str) -> Level {
    rows.replace(' ', "\n").parse().unwrap()
}

fn onto(sim: &Sim, level: Level) -> (Sim, Adapted) {
    let mut patched = Sim::new(sim.world(), level);
    let adapted = patched.restore_adapted(&sim.snapshot()).unwrap();
    (patched, adapted)
}

fn resized(old: &Level, width: i32, height: i32) -> Level {
    let mut new = Level::new(width, height).unwrap();
    old.tiles().for_each(|(cell, tile)| _ = new.set(cell, tile));
    new
}

/// Where a player at a cell of an open level ends up in another.
fn moved_to(world: World, at: [i32; 2], rows: &str) -> Cell {
    let mut sim = Sim::new(world, Level::new(40, 40).unwrap());
    let player = sim.add_player(Placement::new("player", at)).unwrap();
    let (sim, adapted) = onto(&sim, level(rows));
    assert_eq!(adapted.moved, [player]);
    sim.actor(player).unwrap().cell()
}

#[test]
fn on_the_same_level_it_is_exact() {
    let case = Case::new("........... .E.......P. ####...#### ####^^^####");
    let (mut sim, ..) = case.sim(&Body::default(), Default::default());
    sim.set_tile([0, 0], Tile::Solid).unwrap();
    while sim.outcome().is_none() {
        let (restored, adapted) = onto(&sim, case.level.clone());
        assert_eq!((restored.snapshot(), adapted), (sim.snapshot(), Adapted::default()));
        sim.step();
    }
}

#[test]
fn a_buried_actor_goes_to_the_nearest_place_where_it_would_live() {
    let cell = Cell::new;
    assert_eq!(moved_to(World::Topdown, [4, 1], "########## .######..# ##########"), cell(7, 1));
    assert_eq!(moved_to(World::Topdown, [2, 0], ".^#^^."), cell(0, 0));
    assert_eq!(moved_to(World::Topdown, [30, 30], "... ..# ###"), cell(1, 1));
    assert_eq!(moved_to(World::Platformer, [2, 1], "..... ##### #####"), cell(2, 0));
    assert_eq!(moved_to(World::Platformer, [1, 0], ".###.. .#####"), cell(4, 0), "not over the pit");
    assert_eq!(moved_to(World::Platformer, [1, 0], ".###.. ^#####"), cell(4, 0), "not over the spikes");
    assert_eq!(moved_to(World::Platformer, [0, 0], "####. #####"), cell(4, 0), "not onto the roof");
    assert_eq!(moved_to(World::Platformer, [1, 9], "... ###"), cell(1, 0));
    assert_eq!(moved_to(World::Platformer, [1, 0], ".### .###"), cell(0, 0), "there is nothing better");
    assert_eq!(moved_to(World::Flight, [1, 1], "...... .##... ######").row, 0);
}

#[test]
fn nobody_is_put_on_an_opponent_or_a_neighbour() {
    let mut sim = Sim::new(World::Topdown, level("......"));
    sim.add_player(Placement::new("player", [2, 0])).unwrap();
    for column in 0..2 {
        sim.add_enemy(Placement::new("wolf", [column, 0]), topdown::Hunter::default()).unwrap();
    }
    let (sim, _) = onto(&sim, level("##...."));
    assert_eq!(Vec::from_iter(sim.actors().map(|actor| actor.cell().column)), [2, 3, 4]);
}

#[test]
fn a_body_that_the_game_moves_is_judged_where_it_was_seen() {
    let mut sim = Sim::new(World::Platformer, level("...... ######"));
    let [sunk, buried] = [1.5, 4.5].map(|x| {
        let id = sim.add_player(Placement::new("player", [3, 0])).unwrap();
        sim.observe(id, Observation::new([x, 0.7], [0.5, 0.8])).unwrap();
        id
    });
    let (sim, adapted) = onto(&sim, level("...##. ######"));
    assert_eq!(adapted.moved, [buried]);
    let seen = |id| sim.actor(id).unwrap().observation();
    assert_eq!((seen(sunk).position().x, seen(buried).position().x), (1.5, 5.5));
    assert_eq!(seen(buried).size(), seen(sunk).size());
}

#[test]
fn with_no_room_anywhere_nothing_changes() {
    let mut sim = Sim::new(World::Topdown, level("... ..."));
    sim.add_player(Placement::new("player", [1, 1])).unwrap();
    let mut solid = Sim::new(World::Topdown, level("### ###"));
    let before = solid.snapshot();
    assert!(matches!(solid.restore_adapted(&sim.snapshot()), Err(Error::InsideWall { .. })));
    assert_eq!(solid.snapshot(), before);
}

#[test]
fn the_games_edits_are_made_again_and_spare_the_rest_of_the_patch() {
    let mut sim = Sim::new(World::Topdown, level("#*....."));
    for (column, tile) in [(0, Tile::Empty), (1, Tile::Empty), (2, Tile::Block), (6, Tile::Solid)] {
        sim.set_tile([column, 0], tile).unwrap();
    }
    [1, 3, 4].into_iter().for_each(|column| sim.set_cost([column, 0], 9).unwrap());
    let mut patch = level("#*.#.~");
    patch.set_cost([0, 0], 4).unwrap();
    let (mut sim, adapted) = onto(&sim, patch.clone());
    let tiles = [Tile::Empty, Tile::Empty, Tile::Block, Tile::Solid, Tile::Empty, Tile::Water];
    assert_eq!(Vec::from_iter(sim.level().tiles().map(|(_, tile)| tile)), tiles);
    assert_eq!([0, 1, 2, 4].map(|column| sim.level().cost([column, 0])), [4, 9, 1, 9]);
    assert_eq!(adapted.lost_edits, [Cell::new(6, 0)]);
    assert_eq!(sim.step().len(), 3, "the edit that was lost is not reported");

    let mut again = Sim::new(World::Topdown, patch);
    again.restore(&sim.snapshot()).unwrap();
    assert_eq!(again.hash(), sim.hash());
}

#[test]
fn a_hunter_saved_at_any_tick_still_crosses_the_pits() {
    let case = Case::new(
        ".................. .................. .................. .E..............P. ###....##....#####",
    );
    let bodies = [
        Body::default(),
        body(|body| (body.variable_jump, body.acceleration) = (true, Some(40.0))),
        body(|body| (body.jump_height, body.air_jumps) = (1.0, 1)),
    ];
    for body in bodies {
        let (mut sim, ..) = case.sim(&body, Default::default());
        while sim.outcome().is_none() {
            assert!(sim.tick() < 600, "{body:?}");
            let (mut patched, _) = onto(&sim, resized(&case.level, 25, 7));
            run(&mut patched, 600);
            assert_eq!(patched.outcome(), Some(Outcome::Caught), "tick {}: {body:?}", sim.tick());
            sim.step();
        }
    }
}

#[test]
fn hunters_and_guards_follow_the_new_level_and_not_their_old_plans() {
    for (world, new) in [
        (World::Platformer, "............ .....#...... .....#...... ###^####^###"),
        (World::Topdown, "...#...#.... ...#.#.#.... .....#...... ############"),
    ] {
        let mut sim = Sim::new(world, level("............ ............ ............ ############"));
        sim.add_player(Placement::new("player", [11, 2])).unwrap();
        sim.add_enemy(Placement::new("enemy", [0, 2]), Brain::named(world, "hunter").unwrap()).unwrap();
        run(&mut sim, 12);
        let (mut sim, _) = onto(&sim, level(new));
        run(&mut sim, 900);
        assert_eq!(sim.outcome(), Some(Outcome::Caught), "{world}");

        let mut sim = Sim::new(world, level("............ ############"));
        let guard =
            sim.add_enemy(Placement::new("guard", [0, 0]), Brain::named(world, "guard").unwrap()).unwrap();
        run(&mut sim, 20);
        let (mut sim, _) = onto(&sim, level("####........ ############"));
        let paces = |_| {
            sim.step();
            sim.actor(guard).unwrap().cell().column == 11
        };
        assert!((0..600).any(paces), "{world}: its post is in the wall");
    }
}

fn is_in_terrain(level: &Level, actor: &Actor) -> bool {
    let Vec2 { x, y, .. } = actor.observation().position();
    let size = actor.observation().size();
    let span = |at: f32, side: f32| {
        (at - side / 2.0 + 0.01).floor() as i32..=(at + side / 2.0 - 0.01).floor() as i32
    };
    let mut cells = span(x, size.x).flat_map(|column| span(y, size.y).map(move |row| [column, row]));
    let is_outside = !level.contains([x.floor() as i32, y.max(0.0) as i32]);
    is_outside || cells.any(|cell| level.tile(cell) == Tile::Solid || level.has(cell, Flag::Hazard))
}

/// The distance to the nearest cell that a top-down player fits in, by trying them all.
fn slow_distance(level: &Level, from: Vec2) -> f32 {
    let open =
        level.tiles().filter(|&(cell, tile)| !level.has(cell, Flag::BlocksPlayers) && tile != Tile::Hazard);
    open.map(|(cell, _)| (cell.centre().x - from.x).hypot(cell.centre().y - from.y)).fold(f32::MAX, f32::min)
}

#[test]
fn the_nearest_place_is_the_one_that_a_look_at_every_cell_finds() {
    let mut rng = Rng::new(2);
    for _ in 0..300 {
        let mut patch = level(&vec!["#".repeat(30); 20].join(" "));
        (0..=rng.below(6)).for_each(|_| patch.set(random_cell(&mut rng, &patch), Tile::Empty).unwrap());
        let mut sim = Sim::new(World::Topdown, Level::new(30, 20).unwrap());
        let player = sim.add_player(Placement::new("player", [0, 0])).unwrap();
        let from = Vec2::new(0.5 + 29.0 * rng.unit(), 0.5 + 19.0 * rng.unit());
        sim.knock(player, from, [0.0, 0.0]).unwrap();
        let to = onto(&sim, patch.clone()).0.actor(player).unwrap().observation().position();
        assert!(((to.x - from.x).hypot(to.y - from.y) - slow_distance(&patch, from)).abs() < 0.01);
    }
}

#[test]
fn every_brain_outlives_random_patches_with_its_state() {
    let mut moved = 0;
    for seed in 0..60 {
        let old = random(seed, 30, 14);
        let mut rng = Rng::new(seed);
        let mut sim = Sim::new(World::Platformer, old.clone());
        while sim
            .add_player(Placement::new("player", random_cell(&mut rng, &old)).with_health(99, 99))
            .is_err()
        {}
        for &(world, name) in Brain::ALL {
            let mut brain = Brain::named(world, name).unwrap();
            let route = (0..2).map(|_| random_cell(&mut rng, &old)).collect();
            (seed % 2 == 0).then(|| brain.set("route", baddie::ParamValue::Cells(route)));
            while sim.add_enemy(Placement::new(name, random_cell(&mut rng, &old)), brain.clone()).is_err() {}
        }
        (0..rng.below(200)).for_each(|_| _ = sim.step());
        (0..3).for_each(|_| sim.set_tile(random_cell(&mut rng, &old), Tile::Empty).unwrap());

        let mut patch = resized(&old, 8 + rng.below(40) as i32, 6 + rng.below(14) as i32);
        (0..rng.below(60))
            .for_each(|_| patch.set(random_cell(&mut rng, &patch), random_tile(&mut rng)).unwrap());
        patch.set_wrap(if seed % 10 == 9 { Wrap::ALL[3] } else { Wrap::None });
        let (mut patched, adapted) = onto(&sim, patch.clone());
        moved += adapted.moved.len();
        assert_eq!((patched.tick(), patched.outcome()), (sim.tick(), sim.outcome()));
        let kept =
            |actor: &Actor| (actor.id(), actor.health(), actor.state(), actor.brain().map(Params::list));
        assert!(patched.actors().map(kept).eq(sim.actors().map(kept)), "seed {seed}");
        for (now, then) in patched.actors().zip(sim.actors()).filter(|(now, _)| now.is_alive()) {
            assert!(!is_in_terrain(patched.level(), now), "seed {seed}: {now:?}");
            assert_eq!(
                adapted.moved.contains(&now.id()),
                now.observation() != then.observation(),
                "seed {seed}"
            );
        }

        // From there on it is a game like any other.
        let mut twin = Sim::new(World::Platformer, patch);
        twin.restore(&patched.snapshot()).unwrap();
        for tick in 0..240 {
            let crushed = |event: &Event| matches!(event, Event::Died { cause: baddie::Death::Crushed, .. });
            assert!(tick > 0 || !twin.clone().step().iter().any(crushed), "seed {seed}");
            assert_eq!(patched.step(), twin.step(), "seed {seed}");
        }
    }
    assert!(moved > 200, "{moved}");
}

#[test]
fn a_brain_alone_forgets_where_it_was_going() {
    let case = Case::new("........... .E.......P. ####...#### ####^^^####");
    let (mut sim, _, enemy): (_, _, ActorId) = case.sim(&Body::default(), Default::default());
    let landing = |brain: &Brain| Hunter::try_from(brain.clone()).unwrap().landing();
    while landing(sim.actor(enemy).unwrap().brain().unwrap()).is_none() {
        sim.step();
    }
    let saved = sim.actor(enemy).unwrap().brain().unwrap();
    let mut brain = Brain::from(Hunter::default());
    brain.restore_adapted(&saved.snapshot(), &level("... ###")).unwrap();
    assert_eq!((brain.state(), landing(&brain)), (saved.state(), None));
}
