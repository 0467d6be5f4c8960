//! What holds in random rooms, with every kind of tile and every wrap.

use baddie::draw::Layer;
use baddie::senses::{FieldOfView, Ray, SenseParams, Senses, is_audible, line_of_fire, line_of_sight};
use baddie::{
    Cell, Crowd, Facing, Flag, Level, Noise, Observation, Presence, Rng, Situation, Tile, Vec2, Wrap,
};

use super::reference::{self, Point};

fn rooms(count: usize, [most_columns, most_rows]: [u32; 2]) -> impl Iterator<Item = (Level, Rng)> {
    (0..count).map(move |seed| {
        let mut rng = Rng::new(seed as u64);
        let [width, height] = [most_columns, most_rows].map(|most| 1 + rng.below(most) as usize);
        let mut level = Level::new(width, height).unwrap();
        level.set_wrap([Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][seed % 4]);
        let kinds = 11 + 3 * rng.below(3);
        let sparseness = 2 << rng.below(4);
        for (cell, _) in level.clone().tiles() {
            let floor = Tile::floor(rng.below(5) as f32 / 4.0, rng.below(5) as f32 / 4.0);
            let tile = "####B*T~\"=H/\\".chars().nth(rng.below(kinds) as usize).and_then(Tile::from_char);
            if rng.below(sparseness) == 0 {
                level.set(cell, tile.unwrap_or(floor)).unwrap();
            }
        }
        (level, rng)
    })
}

/// In the level or up to two tiles outside, and often on a grid line or at a cell's centre.
fn point(rng: &mut Rng, level: &Level) -> Point {
    let grain = 1 << rng.below(3);
    [level.width(), level.height()].map(|side| i64::from(rng.below(4 * side as u32 + 16) / grain * grain) - 8)
}

fn tiles(point: Point) -> Vec2 {
    point.map(|quarters| quarters as f32 / 4.0).into()
}

fn cell(rng: &mut Rng, level: &Level) -> Cell {
    point(rng, level).map(|quarters| quarters.div_euclid(4) as i32).into()
}

fn centre(cell: Cell) -> Point {
    [cell.column, cell.row].map(|at| 4 * i64::from(at) + 2)
}

#[test]
fn lines_are_symmetric_and_lines_and_rays_equal_the_reference() {
    for (level, mut rng) in rooms(400, [9, 9]) {
        for _ in 0..60 {
            let a = point(&mut rng, &level);
            let b = point(&mut rng, &level);
            let way = reference::offset(&level, a, b);
            let context = || format!("{a:?} to {b:?}, {:?}\n{level}", level.wrap());
            let stop = |flag| reference::first_stop(&level, flag, a, way).filter(|_| way != [0; 2]);
            let sight = line_of_sight(&level, tiles(a), tiles(b));
            let fire = line_of_fire(&level, tiles(a), tiles(b));
            let expected = [Flag::BlocksSight, Flag::BlocksShots].map(|flag| stop(flag).is_none());
            assert_eq!([sight, fire], expected, "{}", context());
            assert_eq!(sight, line_of_sight(&level, tiles(b), tiles(a)), "{}", context());
            assert!(sight || !fire, "{}", context());

            // A little short of the whole way, so that rounding cannot take it past the end.
            let way = [b[0] - a[0], b[1] - a[1]];
            let length = f64::from(tiles(way).x.hypot(tiles(way).y));
            let hit = Ray::new(tiles(a), tiles(way), length as f32 - 0.001).cast(&level, &[]);
            let share = reference::first_stop(&level, Flag::BlocksSight, a, way).filter(|_| way != [0; 2]);
            let [found, expected] = [hit.map(|hit| hit.distance.into()), share.map(|share| share * length)];
            assert!(
                (found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 0.001,
                "{hit:?} {}",
                context()
            );
        }
    }
}

#[test]
fn a_ray_hits_an_actor_where_it_would_hit_a_block() {
    for (room, mut rng) in rooms(400, [9, 9]) {
        let place = baddie_testkit::levels::random_cell(&mut rng, &room);
        let mut empty = Level::new(room.width() as usize, room.height() as usize).unwrap();
        empty.set_wrap(room.wrap());
        let mut level = empty.clone();
        level.set(place, Tile::Solid).unwrap();
        let actor = [Observation::new(place.centre(), [1.0, 1.0])];
        for _ in 0..20 {
            let from = [rng.unit() * level.width() as f32, rng.unit() * level.height() as f32];
            let ray = Ray::new(from, [rng.unit() - 0.5, rng.unit() - 0.5], 60.0 * rng.unit());
            let block = ray.cast(&level, &[]).filter(|hit| hit.distance > 0.0);
            assert_eq!(ray.cast(&empty, &actor).map(|hit| hit.at), block.map(|hit| hit.at), "{ray:?}");
        }
    }
}

#[test]
fn the_view_equals_a_line_to_each_cell() {
    let mut view = FieldOfView::default();
    for (level, mut rng) in rooms(300, [16, 16]).chain(rooms(150, [40, 40])).chain(rooms(60, [200, 7])) {
        for _ in 0..8 {
            let from = cell(&mut rng, &level);
            let range = [rng.below(36) as f32 / 2.0, 1e9][rng.below(2) as usize];
            view.compute(&level, from, range);
            let is_lit = |cell: Cell| line_of_sight(&level, from.centre(), cell.centre());
            let expected = level.tiles().map(|(cell, _)| cell).filter(|&cell| {
                let way = reference::offset(&level, centre(from), centre(cell));
                let [x, y] = way.map(|side| side.signum() as i32);
                let in_front = [[cell.column - x, cell.row], [cell.column, cell.row - y]];
                let is_faced = || {
                    in_front.into_iter().filter_map(|cell| level.wrapped(cell)).any(|front| {
                        is_lit(front) && (level.wrapped(from) != Some(front) || !fills_centre(&level, front))
                    })
                };
                (way[0].pow(2) + way[1].pow(2)) as f32 <= (4.0 * range).powi(2)
                    && (is_lit(cell) || level.has(cell, Flag::BlocksSight) && is_faced())
            });
            let expected = Vec::from_iter(expected);
            let mut found = Vec::from_iter(view.cells());
            found.sort_by_key(|cell| (cell.row, cell.column));
            assert_eq!(found, expected, "from {from} within {range}, {:?}\n{level}", level.wrap());
            assert!(level.tiles().map(|(cell, _)| cell).filter(|&cell| view.contains(cell)).eq(expected));
        }
    }
}

/// Whether a viewer in this cell is inside a whole wall, and so sees no faces.
fn fills_centre(level: &Level, cell: Cell) -> bool {
    level.has(cell, Flag::BlocksSight) && !matches!(level.tile(cell), Tile::Floor(_))
}

#[test]
fn hearing_equals_a_breadth_first_search() {
    for (level, mut rng) in rooms(300, [12, 12]) {
        let from = Cell::from([level.width(), level.height()].map(|side| rng.below(side as u32) as i32));
        let walks = reference::walks(&level, from);
        let hears =
            |ear: Cell, loudness: f32| is_audible(&level, &Noise::new(from.centre(), loudness), ear.centre());
        for (&ear, &steps) in &walks {
            let heard = [-0.5, 0.0, 1e9].map(|extra| hears(ear, steps as f32 + extra));
            assert_eq!(heard, [false, steps > 0, true], "{from} to {ear}, {:?}\n{level}", level.wrap());
        }
        assert!(level.tiles().all(|(ear, _)| walks.contains_key(&ear) || !hears(ear, f32::INFINITY)));
    }
}

#[test]
fn wild_input_neither_panics_nor_hangs() {
    let wild =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, 11_999.0, 1e-42, 0.0, 0.5, -1.0, 3.0];
    let mut view = FieldOfView::default();
    let mut senses = Senses::default();
    let mut shapes = Vec::new();
    for (level, mut rng) in rooms(400, [4, 4]) {
        let mut number = || wild[rng.below(wild.len() as u32) as usize];
        let [a, b, size] = [(); 3].map(|()| Vec2::new(number(), number()));
        let me = Observation::new(a, size);
        let others = [Observation::new(b, size).with_id(1)];
        assert_eq!(line_of_sight(&level, a, b), line_of_sight(&level, b, a));
        let hit = Ray::new(a, [number(), number()], number()).cast(&level, &others);
        assert!(hit.is_none_or(|hit| (0.0..=12_000.0).contains(&hit.distance)));
        view.compute_cone(&level, [a.x as i32, a.y as i32], number(), Facing::Up, number());
        assert!(view.cells().all(|cell| level.contains(cell) && view.contains(cell)));
        view.contains([i32::MIN, i32::MAX]);

        let mut params = SenseParams::default();
        let mut crowd = Crowd::new();
        let noises = [Noise::new(b, number())];
        (params.sight_range, params.sight_angle, params.feel_range) = (number(), number(), number());
        (params.hearing, params.reaction_time, params.memory_time) = (number(), number(), number());
        crowd.set(&Observation::new([number(), number()], size).with_id(2), Presence::Enemy);
        let situation = Situation::new(&level, me).with_opponents(&others).with_noises(&noises);
        senses.update(&params, &situation.with_crowd(&mut crowd), number() as u32);
        senses.draw(&params, &level, &me, Layer::Sight, &mut shapes);
        assert!(shapes.drain(..).flat_map(|shape| shape.points).all(|at| (at.x + at.y).is_finite()));
    }
}
