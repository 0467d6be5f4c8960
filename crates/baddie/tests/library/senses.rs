//! Rays, sight, hearing and memory: a test for each rule here, and random rooms in the modules.

mod awareness;
mod reference;
mod rooms;

use baddie::senses::{FieldOfView, Ray, Struck, is_audible, line_of_fire, line_of_sight};
use baddie::{Cell, Facing, Flag, Level, Noise, Observation, Tile, Vec2, Wrap};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

fn joined(text: &str, wrap: Wrap) -> Level {
    let mut level = level(text);
    level.set_wrap(wrap);
    level
}

fn body(x: f32, y: f32) -> Observation {
    Observation::new([x, y], [1.0, 1.0])
}

/// The level with `?` for each cell that is out of view.
fn picture(level: &Level, view: &FieldOfView) -> String {
    let shown = |cell: [i32; 2]| if view.contains(cell) { level.tile(cell).to_char() } else { '?' };
    let row = |row| (0..level.width()).map(|column| shown([column, row])).collect::<String>();
    Vec::from_iter((0..level.height()).map(row)).join("\n")
}

#[test]
fn fair_sight() {
    let text = "#######\n#.#...#\n#...#.#\n#..#..#\n#######";
    let mirrored = Vec::from_iter(text.lines().map(|line| String::from_iter(line.chars().rev()))).join("\n");
    let room = level(text);
    let mirror = level(&mirrored);
    let sees = |level: &Level, a: Cell, b: Cell| line_of_sight(level, a.centre(), b.centre());
    let flip = |cell: Cell| Cell::new(6 - cell.column, cell.row);
    let floor = Vec::from_iter(room.tiles().filter(|&(_, tile)| tile == Tile::Empty).map(|(cell, _)| cell));
    for &a in &floor {
        for &b in &floor {
            assert_eq!(sees(&room, a, b), sees(&room, b, a), "{a} and {b}");
            assert_eq!(sees(&room, a, b), sees(&mirror, flip(a), flip(b)), "{a} and {b}");
        }
    }
    assert!(sees(&room, Cell::new(1, 1), Cell::new(2, 2)));
    assert!(!sees(&room, Cell::new(1, 1), Cell::new(3, 2)));
    assert!(!sees(&room, Cell::new(3, 2), Cell::new(4, 3)));
}

#[test]
fn seams_stop_sight_and_grazes_do_not() {
    assert!(!line_of_sight(&level(".#\n#."), [0.5, 0.5], [1.5, 1.5]));
    assert!(!line_of_sight(&level(".#\n#."), [0.5, 1.0], [1.5, 1.0]));
    assert!(!line_of_sight(&level(".#.\n.#."), [0.5, 1.0], [2.5, 1.0]));
    assert!(line_of_sight(&level(".#\n.."), [0.5, 0.5], [1.5, 1.5]));
    assert!(line_of_sight(&level("...\n###"), [0.0, 1.0], [3.0, 1.0]));
    assert!(line_of_sight(&level("#..\n..#"), [0.0, 1.0], [3.0, 1.0]));
    assert!(line_of_sight(&level("#.#"), [1.0, 0.5], [2.0, 0.5]));
}

#[test]
fn each_tile_stops_the_lines_that_it_should() {
    let passes = |test: fn(&Level, Vec2, Vec2) -> bool| {
        let across = |tile: &char| test(&level(&tile.to_string()), Vec2::new(0.5, -1.0), Vec2::new(0.5, 2.0));
        String::from_iter("#B*/T~\"=H^o".chars().filter(across))
    };
    assert_eq!(passes(line_of_sight), "T~\"=H^o");
    assert_eq!(passes(line_of_fire), "~\"=H^o");
}

#[test]
fn a_floor_stops_lines_only_where_it_is_filled() {
    let hill = level("../\n./#\n/##");
    assert!(line_of_sight(&hill, [0.4, 2.4], [2.4, 0.4]));
    assert!(line_of_sight(&hill, [0.5, 2.5], [2.5, 0.5]));
    let hit = Ray::new([0.0, 1.25], [1.0, 0.0], 9.0).cast(&hill, &[]).unwrap();
    assert_eq!((hit.what, hit.at), (Struck::Tile(Cell::new(1, 1)), Vec2::new(1.75, 1.25)));
}

#[test]
fn a_ray_hits_the_nearest_thing_but_not_whoever_it_starts_in() {
    let room = level("....T.#.");
    let actors = [body(0.5, 0.5), body(7.5, 0.5), body(5.5, 0.5), body(5.5, 0.4)];
    let cast = |ray: Ray, actors: &[Observation]| ray.cast(&room, actors).map(|hit| (hit.what, hit.distance));
    let ray = |range: f32| Ray::new([0.5, 0.5], [0.001, 0.0], range);
    assert_eq!(cast(ray(9.0), &actors), Some((Struck::Actor(2), 4.5)));
    assert_eq!(cast(ray(9.0), &actors[..2]), Some((Struck::Tile(Cell::new(6, 0)), 5.5)));
    assert_eq!(cast(ray(9.0), &[body(6.5, 0.5)]), Some((Struck::Tile(Cell::new(6, 0)), 5.5)));
    let shot = ray(9.0).stopped_by(Flag::BlocksShots);
    assert_eq!(cast(shot, &actors), Some((Struck::Tile(Cell::new(4, 0)), 3.5)));
    assert_eq!(cast(ray(4.5), &actors), None);
    assert_eq!(cast(Ray::new([6.5, 0.5], [0.0, 0.0], 9.0), &actors), None);
}

#[test]
fn joined_edges_are_crossed_and_the_others_stop_nothing() {
    let ring = joined("..#..", Wrap::X);
    assert!(line_of_sight(&ring, [0.5, 0.5], [4.5, 0.5]));
    let ray = Ray::new([3.5, 0.5], [1.0, 0.0], 20.0);
    let hit = ray.cast(&ring, &[]).unwrap();
    assert_eq!((hit.what, hit.at), (Struck::Tile(Cell::new(2, 0)), Vec2::new(7.0, 0.5)));
    assert_eq!(ray.cast(&ring, &[body(1.5, 0.5)]).unwrap().distance, 2.5);
    assert_eq!(ray.cast(&level("..#.."), &[body(1.5, 0.5)]), None);
    assert!(line_of_sight(&level("..#.."), [0.5, 0.5], [4.5, -9.0]));
}

#[test]
fn the_view_holds_the_walls_that_face_it_and_can_be_a_cone() {
    let room = level("#######\n#.....#\n#..#..#\n#.....#\n#######");
    let mut view = FieldOfView::default();
    view.compute(&room, [1, 2], 9.0);
    assert_eq!(picture(&room, &view), "?####??\n#....??\n#..#???\n#....??\n?####??");
    view.compute_cone(&room, [1, 2], 9.0, Facing::Up, 90.0);
    assert_eq!(picture(&room, &view), "?###???\n#..????\n?.?????\n???????\n???????");
    view.compute_cone(&room, [1, 2], 9.0, Facing::Right, 0.0);
    assert_eq!(Vec::from_iter(view.cells()), [[1, 2], [2, 2], [3, 2]].map(Cell::from));
    view.compute(&room, [3, 2], 9.0);
    assert_eq!(Vec::from_iter(view.cells()), [Cell::new(3, 2)]);
}

#[test]
fn noise_goes_round_walls_and_out_of_walls_slopes_and_the_sky() {
    let needs = |level: &Level, at: [f32; 2], ear: [f32; 2]| {
        (0..40).find(|&loudness| is_audible(level, &Noise::new(at, loudness as f32), ear))
    };
    let bend = level("#####\n#.#.#\n#\"#.#\n#...#\n#####");
    assert_eq!(needs(&bend, [1.5, 1.5], [3.5, 1.5]), Some(6));
    assert_eq!(needs(&bend, [2.5, 2.5], [3.5, 1.5]), Some(2));
    assert_eq!(needs(&bend, [2.5, -3.0], [3.5, 1.5]), None);
    assert_eq!(needs(&bend, [1.5, 1.5], [1.5, 1.5]), Some(1), "a loudness of 0 is silent");
    let hill = level(".....\n./#\\.\n#####");
    assert_eq!(needs(&hill, [1.4, 1.4], [3.6, 1.4]), Some(4));
    assert_eq!(needs(&hill, [0.5, -8.5], [4.5, 1.5]), Some(14));
    assert_eq!(needs(&level(".#."), [0.5, 0.5], [2.5, 0.5]), None, "it does not go round the outside");
}
