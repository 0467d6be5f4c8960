//! Top-down bodies that fly: in a platformer, or by their `flies` key.

use baddie::ParamValue::Switch;
use baddie::Rng;
use baddie::check::{Check, Fate};
use baddie::topdown::Motor;
use baddie::topdown::paths::{DistanceField, FleeField, Grid, Mover, PathFinder};
use baddie_testkit::rooms::{pick, scattered};

use super::*;

fn platformer(rows: &str) -> [Room; 2] {
    Room::both_ways(rows).map(|room| {
        let mut sim = Sim::new(World::Platformer, room.sim.level().clone());
        let player = room.player.map(|id| sim.add_player(Placement::new("", room.actor(id).cell())).unwrap());
        Room { sim, player, ..room }
    })
}

fn fate(room: &Room, world: World, body: Body) -> Fate {
    let check = Check::new(room.sim.level(), baddie::AnyBody::of(world))
        .with_player_start(room.actor(room.player.unwrap()).cell())
        .with_enemy(Placement::new("bat", room.spawns[0]).with_body(body), brain("hunter", []));
    check.run().unwrap().enemies[0].fate
}

#[test]
fn only_what_stops_flight_stops_a_flyer() {
    for (tiles, passes) in [("\"~*=H", true), ("#BT/^", false)] {
        for tile in tiles.chars() {
            let rows = format!("####### E..{tile}.P. #######");
            let from_above = Room::both_ways(&rows).map(|room| (room, World::Topdown));
            let from_the_side = platformer(&rows).map(|room| (room, World::Platformer));
            for (mut room, world) in from_above.into_iter().chain(from_the_side) {
                let bat = body(|body| body.flies = world == World::Topdown);
                assert_eq!(
                    fate(&room, world, bat.clone()),
                    if passes { Fate::Reaches } else { Fate::NoRoute }
                );
                let bat = room.spawn(brain("hunter", []), Facing::Right, bat);
                room.run(120);
                assert!(room.is_caught() == passes && room.actor(bat).is_alive(), "{world}\n{room}");
            }
        }
    }
}

#[test]
fn chasers_fly_too_and_so_does_a_body_that_is_refitted() {
    for name in ["skull", "alma", "guard"] {
        for mut room in platformer("######## E.\"~..P. ########") {
            let bat = room.enemy("medusa");
            room.sim.refit(bat, Body::default(), Some(brain(name, []))).unwrap();
            room.until(600, Room::is_caught);
        }
    }
}

#[test]
fn the_sky_is_open_over_a_platformer_only() {
    let rows = "...#... ...#... E..#..P #######";
    for (size, diagonal) in [(1.0, false), (0.6, true), (1.0, true)] {
        for mut room in platformer(rows) {
            let bat = body(|body| (body.width, body.height) = (size, size));
            assert_eq!(fate(&room, World::Platformer, bat.clone()), Fate::Reaches);
            for _ in 0..3 {
                let hunter = brain("hunter", [("diagonal", Switch(diagonal))]);
                room.add(room.spawns[0], hunter, Facing::Right, bat.clone());
            }
            room.until(300, Room::is_caught);
        }
    }
    assert_eq!(fate(&Room::new(rows), World::Topdown, body(|body| body.flies = true)), Fate::NoRoute);
}

#[test]
fn a_flyer_goes_after_a_player_who_is_above_the_top_row() {
    for mut room in platformer("E..... ...... P..... ######") {
        let bat = room.enemy("hunter");
        let aloft = Observation::new([3.5, -4.5], [0.75, 0.875]);
        room.sim.observe(room.player.unwrap(), aloft).unwrap();
        room.run(70);
        let saved = room.sim.snapshot();
        let ticks = room.until(99, Room::is_caught);
        assert!(room.actor(bat).cell().row < -2);
        room.sim.restore(&saved).unwrap();
        assert_eq!(room.until(99, Room::is_caught), ticks);
    }
}

#[test]
fn those_with_no_cause_to_go_up_keep_out_of_the_sky() {
    for name in ["don-medusa", "ghost", "guard"] {
        let [mut room, _] = platformer("... .E. ... ###");
        let bat = room.spawn(brain(name, []), Facing::Up, Body::default());
        for _ in 0..400 {
            room.run(1);
            assert!(room.at(bat)[1] >= 0.5, "{name}");
        }
    }
}

#[test]
fn the_sky_is_searched_as_sixteen_empty_rows_would_be() {
    for seed in 0..cases(60) {
        let rng = &mut Rng::new(seed);
        let mut level = scattered(rng, [12, 7], 0.3, &[Tile::Solid, Tile::Solid, Tile::Water]);
        let mut taller: Level = format!("{}{level}", "............\n".repeat(16)).parse().unwrap();
        if seed % 2 == 0 {
            level.set_cost([4, 0], 9).unwrap();
            taller.set_cost([4, 16], 9).unwrap();
        }
        let size = pick(rng, &[1.0, 2.0]);
        let motor = Motor::new(&body(|body| body.height = size), 60).unwrap().in_world(World::Platformer);
        let grid = Grid::new(&level, motor.mover().with_diagonal(true));
        let plain = Grid::new(&taller, Mover::new([1.0, size]).with_flight(true).with_diagonal(true));
        let lower = |cell: Cell| Cell::new(cell.column, cell.row + 16);
        let [from, to] = [(); 2].map(|()| Cell::new(rng.below(12) as i32, rng.below(11) as i32 - 4));
        let path = PathFinder::new().find(&grid, from, to).map(|path| path.cells().to_vec());
        let wanted = PathFinder::new().find(&plain, lower(from), lower(to)).map(|path| path.cells().to_vec());
        assert_eq!(path.map(|cells| Vec::from_iter(cells.into_iter().map(lower))), wanted);
        assert_eq!(grid.nearest(from, to).map(lower), plain.nearest(lower(from), lower(to)));
        let mut field = DistanceField::new(&grid, [to]);
        let mut wanted = DistanceField::new(&plain, [lower(to)]);
        field.fill(&grid);
        wanted.fill(&plain);
        assert_eq!(field.next(&grid, from).map(lower), wanted.next(&plain, lower(from)));
        let away = FleeField::new(&grid, to, 9.0);
        let wanted = FleeField::new(&plain, lower(to), 9.0);
        assert_eq!(away.next(&grid, from).map(lower), wanted.next(&plain, lower(from)));
    }
}
