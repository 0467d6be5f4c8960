use baddie::draw::Layer;
use baddie::topdown::paths::{DistanceField, Grid, Mover, Search};
use baddie::{Cell, Level, Tile, Vec2};

use super::slow::Room;

#[test]
fn distances_are_least_however_the_search_is_paused() {
    let mut field = DistanceField::default();
    let mut found = 0;
    for seed in 0..300 {
        let mut room = Room::new(seed);
        let goals: Vec<Cell> = (0..=seed % 3).map(|_| room.any_cell()).collect();
        let grid = room.grid();
        let costs = room.costs_to(&goals);
        let mut whole = DistanceField::new(&grid, goals.clone());
        whole.fill(&grid);
        for cell in room.cells() {
            assert_eq!(whole.distance(cell).is_some(), costs.contains_key(&cell), "seed {seed}, {cell}");
            let Some(distance) = whole.distance(cell) else { continue };
            let is_least = |cost: f64| (cost - costs[&cell]).abs() <= 2e-5 * cost;
            assert!(is_least(distance.into()), "seed {seed}, {cell}");
            let by_next =
                whole.next(&grid, cell).map_or(0.0, |next| room.measure(cell, next).1 + costs[&next]);
            assert!(is_least(by_next), "seed {seed}, {cell}");
        }

        field.restart(&grid, goals);
        for asked in [room.any_cell(), room.any_cell()] {
            let Some(distance) = whole.distance(asked) else {
                let mut steps = 9;
                assert_eq!((field.search(&grid, asked, &mut steps), steps), (Search::NoRoute, 9));
                continue;
            };
            while field.search(&grid, asked, &mut (1 + seed as u32 % 7)) != Search::Found {}
            for &cell in costs.keys() {
                let answer = |field: &DistanceField| (field.distance(cell), field.next(&grid, cell));
                if whole.distance(cell) <= Some(distance) || field.distance(cell).is_some() {
                    assert_eq!(answer(&field), answer(&whole), "seed {seed}, {cell}");
                }
            }
            found += 1;
        }
    }
    assert!(found > 200, "{found}");
}

#[test]
fn a_search_goes_only_as_far_as_asked_and_a_restart_forgets_it() {
    let grid = Grid::new(&Level::new(300, 300).unwrap(), Mover::default());
    let mut field = DistanceField::new(&grid, [Cell::new(100, 100)]);
    let mut steps = 1000;
    assert_eq!(field.search(&grid, [103, 100], &mut steps), Search::Found);
    assert_eq!((1000 - steps, field.distance([104, 100])), (13, None));
    field.restart(&grid, [Cell::new(110, 100)]);
    field.fill(&grid);
    assert_eq!([100, 103].map(|column| field.distance([column, 100])), [Some(10.0), Some(7.0)]);
}

#[test]
fn a_field_starts_again_on_a_changed_grid() {
    let mut level = Level::new(3, 3).unwrap();
    let mut grid = Grid::new(&level, Mover::default());
    assert_eq!(DistanceField::default().search(&grid, [0, 0], &mut 9), Search::NoRoute);
    let mut field = DistanceField::new(&grid, [Cell::new(0, 0), Cell::new(i32::MIN, i32::MAX)]);
    assert_eq!(field.search(&grid, [2, 0], &mut 2), Search::OutOfSteps);
    level.set([1, 0], Tile::Block).unwrap();
    grid.update(&level);
    assert_eq!((field.search(&grid, [2, 0], &mut 99), field.distance([2, 0])), (Search::Found, Some(4.0)));

    let larger = Grid::new(&Level::new(70, 9).unwrap(), Mover::default());
    assert_eq!(field.next(&larger, [69, 8]), None);
    field.fill(&larger);
    assert_eq!(field.distance([69, 8]), Some(77.0));
}

#[test]
fn a_route_too_dear_to_count_is_no_route() {
    let mut level = Level::new(8000, 27).unwrap();
    for (column, row) in (0..27).flat_map(|row| (0..8000).map(move |column| (column, row))) {
        level.set_cost([column, row], 255).unwrap();
        if row % 2 == 1 && column != if row % 4 == 1 { 7999 } else { 0 } {
            level.set([column, row], Tile::Solid).unwrap();
        }
    }
    let grid = Grid::new(&level, Mover::default());
    let mut field = DistanceField::new(&grid, [Cell::new(0, 0)]);
    let mut steps = u32::MAX;
    assert_eq!(field.search(&grid, [0, 24], &mut steps), Search::Found);
    assert_eq!(field.search(&grid, [0, 26], &mut steps), Search::NoRoute);
}

#[test]
fn a_drawing_points_toward_the_goal() {
    let grid = Grid::new(&"..#.".parse().unwrap(), Mover::default());
    let mut field = DistanceField::new(&grid, [Cell::new(0, 0)]);
    let mut shapes = Vec::new();
    field.fill(&grid);
    field.draw(&grid, &mut shapes);
    let [line] = &shapes[..] else { panic!("{shapes:?}") };
    assert_eq!(
        (line.layer, &line.points[..]),
        (Layer::Field, &[Vec2::new(1.5, 0.5), Vec2::new(1.1, 0.5)][..])
    );
}
