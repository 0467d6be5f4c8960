use baddie::topdown::paths::{DistanceField, Grid, Mover, PathFinder};
use baddie::{Cell, Level, Tile, Wrap};

use super::slow::Room;

#[test]
fn open_cells_regions_and_nearest_cells_follow_the_rules() {
    for seed in 0..250 {
        let mut room = Room::new(seed);
        let grid = room.grid();
        let from = room.any_cell();
        let reached = room.costs_to(&[from]);
        for cell in room.cells() {
            assert_eq!(grid.is_open(cell), room.terrain(cell).is_some(), "seed {seed}, {cell}");
            assert_eq!(grid.region(cell).is_some(), grid.is_open(cell), "seed {seed}, {cell}");
            assert_eq!(grid.is_connected(from, cell), reached.contains_key(&cell), "seed {seed}, {cell}");
        }
        let wrap = room.level.wrap();
        let squared = |from: i32, to: i32, side: i32, only: Wrap| {
            let gap = i128::from(from) - i128::from(to);
            let side = i128::from(side);
            let joined = wrap == only || wrap == Wrap::Both;
            if joined { gap.rem_euclid(side).min((-gap).rem_euclid(side)) } else { gap }.pow(2)
        };
        for to in [room.any_cell(), room.any_cell(), Cell::new(-7, 3), Cell::new(i32::MAX, i32::MIN)] {
            let nearest = reached.keys().copied().min_by_key(|cell| {
                let across = squared(cell.column, to.column, room.level.width(), Wrap::X);
                (across + squared(cell.row, to.row, room.level.height(), Wrap::Y), cell.row, cell.column)
            });
            assert_eq!(grid.nearest(from, to), nearest, "seed {seed}, {from} to {to}");
        }
    }
}

#[test]
fn an_updated_grid_answers_as_a_fresh_one() {
    let mut finder = PathFinder::new();
    for seed in 0..120 {
        let mut room = Room::new(seed);
        let mut grid = room.grid();
        for round in 0..8 {
            let terrain =
                |room: &Room| room.cells().into_iter().map(|cell| room.terrain(cell)).collect::<Vec<_>>();
            let before = terrain(&room);
            room.edit();
            if round == 5 {
                room.level.set_wrap(if room.level.wrap() == Wrap::None { Wrap::Both } else { Wrap::None });
            }
            assert!(grid.update(&room.level) || before == terrain(&room), "seed {seed}");
            let goal = room.any_cell();
            let starts = [(); 6].map(|()| room.any_cell());
            let mut answers = |grid: &Grid| {
                let mut field = DistanceField::new(grid, [goal]);
                field.fill(grid);
                let cells = room.cells().into_iter().map(|cell| (grid.region(cell), field.distance(cell)));
                (cells.collect::<Vec<_>>(), starts.map(|start| finder.find(grid, start, goal)))
            };
            assert!(answers(&grid) == answers(&room.grid()), "seed {seed}, round {round}");
        }
    }
}

#[test]
fn only_edits_that_matter_count_as_changes() {
    let mut level: Level = ".o.#\n....".parse().unwrap();
    let mut grid = Grid::new(&level, Mover::default());
    assert!(!grid.update(&level));
    level.set([1, 0], Tile::Empty).unwrap();
    level.set([3, 0], Tile::Water).unwrap();
    assert!(!grid.update(&level));
    for cost in [4, 1] {
        level.set_cost([0, 0], cost).unwrap();
        assert!(grid.update(&level));
    }
    assert!(grid.update(&Level::new(9, 9).unwrap()) && grid.is_open([8, 8]));
}

#[test]
fn sizes_are_rounded_up_and_clamped() {
    assert_eq!(Mover::new([f32::NAN, -3.0]), Mover::default());
    assert_eq!(Mover::new([1.01, f32::INFINITY]), Mover::new([2.0, 16.0]));
    assert_ne!(Mover::new([2.0, 15.0]), Mover::new([2.0, 16.0]));
}
