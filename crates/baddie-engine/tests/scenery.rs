//! Terrain, keys and places that a game gives in its own units.

use baddie::platformer::Body;
use baddie::{Cell, Level, Params, Rng, Tile, Units, Vec2};
use baddie_engine::{
    ActorOptions, Game, Options, Outlines, RouteOptions, Setting, Settings, SimOptions, Stuff,
};

fn rectangle([left, top, right, bottom]: [f32; 4]) -> [[f32; 2]; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// On a grid of 10 by 10, with the number of shapes that were rounded.
fn tiles(shapes: &[(Stuff, [f32; 4])]) -> (Vec<Tile>, usize) {
    let mut outlines = Outlines::default();
    shapes.iter().for_each(|&(stuff, sides)| outlines.add(stuff, rectangle(sides)));
    let tiling = outlines.tiling(&outlines.grid([0.0, 0.0], [10.0, 10.0]).unwrap()).unwrap();
    (tiling.level.tiles().map(|(_, tile)| tile).collect(), tiling.rounded.len())
}

#[test]
fn the_outlines_of_any_level_give_that_level_back_wherever_it_lies() {
    let kinds = [
        Tile::Empty,
        Tile::Solid,
        Tile::OneWay,
        Tile::Ladder,
        Tile::Hazard,
        Tile::SLOPE_UP,
        Tile::floor(0.5, 0.25),
    ];
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let origin = [(); 2].map(|()| 4000.0 * (rng.unit() - 0.5));
        let size = [(); 2].map(|()| 4.0 + 60.0 * rng.unit());
        let mut level = Level::new(7, 5).unwrap();
        let mut outlines = Outlines::default();
        for cell in (0..35).map(|index| Cell::new(index % 7, index / 7)) {
            let tile = kinds[rng.below(kinds.len() as u32) as usize];
            level.set(cell, tile).unwrap();
            let whole = rectangle([0.0, 0.0, 1.0, 1.0]);
            let (stuff, corners) = match tile {
                Tile::Solid => (Stuff::Solid, whole),
                Tile::OneWay => (Stuff::OneWay, rectangle([0.0, 0.0, 1.0, 0.2])),
                Tile::Ladder => (Stuff::Ladder, whole),
                Tile::Hazard => (Stuff::Hazard, whole),
                Tile::Floor(floor) => (
                    Stuff::Solid,
                    [[0.0, 1.0 - floor.left()], [1.0, 1.0 - floor.right()], [1.0, 1.0], [0.0, 1.0]],
                ),
                _ => (Stuff::Cost(1), whole),
            };
            let place = |[x, y]: [f32; 2]| {
                [origin[0] + (cell.column as f32 + x) * size[0], origin[1] + (cell.row as f32 + y) * size[1]]
            };
            outlines.add(stuff, corners.map(place));
        }
        let tiling = outlines.tiling(&outlines.grid(origin, size).unwrap()).unwrap();
        assert_eq!(tiling.level, level, "seed {seed}");
        assert!(tiling.rounded.is_empty());
    }
}

#[test]
fn shapes_off_the_grid_keep_their_tops_and_never_vanish() {
    let solid = |sides| tiles(&[(Stuff::Solid, sides)]);
    assert_eq!(solid([0.6, 0.6, 9.4, 9.4]), (vec![Tile::Solid], 0));
    assert_eq!(solid([0.0, 5.0, 10.0, 7.0]), (vec![Tile::floor(0.5, 0.5)], 0));
    assert_eq!(solid([4.0, 0.0, 5.0, 20.0]), (vec![Tile::Solid; 2], 1));
    assert_eq!(solid([0.0, 9.5, 10.0, 20.0]), (vec![Tile::Empty, Tile::Solid], 0));
    assert_eq!(solid([-1.0, 0.0, 11.0, 10.0]), (vec![Tile::Empty, Tile::Solid, Tile::Empty], 0));
    // A platform low in the last row holds a body from the line below it.
    let (low, rounded) = tiles(&[(Stuff::OneWay, [0.0, 8.0, 10.0, 10.0])]);
    assert_eq!((low, rounded), (vec![Tile::Empty, Tile::OneWay], 0));
}

#[test]
fn the_order_of_overlapping_shapes_does_not_matter() {
    let whole = |stuff| (stuff, [0.0, 0.0, 10.0, 10.0]);
    let pairs = [
        (Stuff::Solid, Stuff::Hazard, Tile::Hazard),
        (Stuff::OneWay, Stuff::Ladder, Tile::Ladder),
        (Stuff::Ladder, Stuff::Solid, Tile::Solid),
    ];
    for (one, other, tile) in pairs {
        assert_eq!(tiles(&[whole(one), whole(other)]).0, [tile]);
        assert_eq!(tiles(&[whole(other), whole(one)]).0, [tile]);
    }
}

#[test]
fn absurd_terrain_is_refused() {
    let grid = |sides, tile| {
        let mut outlines = Outlines::default();
        outlines.add(Stuff::Solid, rectangle(sides));
        outlines
            .grid([0.0, 0.0], [tile; 2])
            .and_then(|grid| outlines.tiling(&grid))
            .err()
            .map(|error| error.message)
    };
    assert!(grid([0.0, 0.0, f32::NAN, 1.0], 1.0).unwrap().contains("no terrain"));
    assert!(grid([0.0, 0.0, 1e30, 1.0], 1.0).unwrap().contains("million"));
    assert!(grid([0.0, 0.0, 1.0, 1.0], 0.0).is_some());
    assert!(grid([0.0, 0.0, 1e5, 1e5], 1.0).is_some());
}

#[test]
fn settings_are_scaled_along_their_own_axes_and_refused_in_the_games_units() {
    let units = Units::y_down(10.0).unwrap().with_tile_height(20.0).unwrap();
    let params = Body::default().list();
    let table = |keys: &[(&str, f32)]| {
        let settings =
            Settings::from_iter(keys.iter().map(|&(key, number)| (key.into(), Setting::Number(number))));
        Setting::table(&settings, &params, &units)
    };
    let keys = [
        ("run_speed", 50.0),
        ("jump_height", 40.0),
        ("gravity", 400.0),
        ("air_jumps", 2.0),
        ("coyote_time", 0.25),
    ];
    let body: Body = table(&keys).unwrap().try_into().unwrap();
    assert_eq!([body.run_speed, body.jump_height, body.gravity, body.coyote_time], [5.0, 2.0, 20.0, 0.25]);
    for (key, number) in keys {
        let param = body.list().into_iter().find(|param| param.key == key).unwrap();
        assert_eq!(Setting::of(&param, &units), Some(Setting::Number(number)));
    }
    assert_eq!(table(&[("gravity", 5.0)]).unwrap_err().message, "`gravity` is 5; use 20 to 40000");
}

#[test]
fn a_body_finds_room_and_its_reach_follows_the_level_and_its_jump() {
    let rows = "....\n...#\n...#\n...#\n...#\n####";
    let mut game = Game::parse(rows, SimOptions::from_toml("tile_size = 10").unwrap()).unwrap();
    let usual = RouteOptions::default();
    assert_eq!(game.cell_near([31.0, 46.0], &usual), Ok(Cell::new(2, 4)));
    assert_eq!(game.cell_near([-500.0, -500.0], &usual), Ok(Cell::new(0, 0)));
    let ledge = Vec2::new(35.0, 5.0);
    let reach = game.survey([0, 4], &usual).unwrap().run().unwrap();
    assert!(reach.unreachable.contains(&ledge) && reach.reachable.contains(&Vec2::new(25.0, 45.0)));
    assert_eq!(reach.failed_jumps[0].1, "too high");

    game.add_player(None, [3, 0], ActorOptions::default()).unwrap();
    let enemy = game.add_enemy("hunter", [0, 4], ActorOptions::default()).unwrap();
    game.set_body(enemy, &RouteOptions::from_toml("body = { jump_height = 4.5 }").unwrap()).unwrap();
    (0..200).for_each(|_| game.step());
    assert!(game.info().outcome.is_some());

    game.match_level(&"....\n...#\n...#\n.=.#\n...#\n####".parse().unwrap()).unwrap();
    assert!(game.survey([0, 4], &usual).unwrap().run().unwrap().reachable.contains(&ledge));
}
