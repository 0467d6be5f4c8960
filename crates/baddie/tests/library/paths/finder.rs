use baddie::topdown::paths::{DistanceField, Grid, Mover, PathFinder};
use baddie::{Cell, Level, Rng, TextLevel, Tile};

use super::slow::Room;

fn length(text: &str, size: f32) -> f64 {
    let TextLevel { level, players, enemies, .. } = TextLevel::parse(text).unwrap();
    let grid = Grid::new(&level, Mover::new([size, size]));
    PathFinder::new().find(&grid, enemies[0], players[0]).unwrap().length()
}

#[test]
fn a_route_goes_round_corners() {
    assert_eq!(length("#######\n#E....#\n#####.#\n#P....#\n#######", 0.9), 10.0);
}

#[test]
fn a_wide_body_takes_the_gap_that_it_fits() {
    let room = "##########\n#E.......#\n#........#\n##.####..#\n#P.......#\n#........#\n##########";
    assert_eq!([length(room, 1.0), length(room, 2.0)], [5.0, 15.0]);
}

#[test]
fn paths_are_legal_and_cheapest() {
    let mut finder = PathFinder::new();
    let mut found = 0;
    for seed in 0..600 {
        let mut room = Room::new(seed);
        let grid = room.grid();
        let to = room.any_cell();
        let costs = room.costs_to(&[to]);
        for from in [(); 12].map(|()| room.any_cell()) {
            let path = finder.find(&grid, from, to);
            assert_eq!(path.is_some(), costs.contains_key(&from), "seed {seed}, {from} to {to}");
            let Some(path) = path else { continue };
            assert_eq!((path.cells().first(), path.cells().last()), (Some(&from), Some(&to)));
            let moves = path.cells().windows(2).map(|pair| room.measure(pair[0], pair[1]));
            let (length, cost) = moves.fold((0.0, 0.0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
            let errors = [path.length() - length, path.cost() - cost, cost - costs[&from]];
            assert!(errors.iter().all(|error| error.abs() < 1e-6), "seed {seed}, {from} to {to}: {errors:?}");
            found += 1;
        }
    }
    assert!(found > 2000, "{found}");
}

#[test]
fn the_longest_leaps_stay_in_order() {
    let mut level = Level::new(Level::MAX_SIDE, 3).unwrap();
    (1..8191).for_each(|column| level.set([column, 1], Tile::Solid).unwrap());
    for diagonal in [false, true] {
        let grid = Grid::new(&level, Mover::default().with_diagonal(diagonal));
        let path = PathFinder::new().find(&grid, [4100, 0], [4100, 2]).unwrap();
        assert_eq!(path.length(), 2.0 * 4091.0 + 2.0);
    }
}

#[test]
fn a_kept_finder_follows_edits_as_the_slow_rules_do() {
    let mut finder = PathFinder::new();
    let mut found = 0;
    for seed in 0..120 {
        let mut room = Room::new(seed);
        let mut grid = room.grid();
        let starts = [(); 6].map(|()| room.any_cell());
        let to = room.any_cell();
        for round in 0..6 {
            let costs = room.costs_to(&[to]);
            for from in starts {
                let cost = finder.find(&grid, from, to).map(|path| path.cost());
                let error = cost.unwrap_or(-1.0) - costs.get(&from).unwrap_or(&-1.0);
                assert!(error.abs() < 1e-6, "seed {seed}, round {round}, {from} to {to}");
                found += u32::from(cost.is_some());
            }
            for _ in 0..=round {
                room.edit();
                grid.update(&room.level);
            }
        }
    }
    assert!(found > 1000, "{found}");
}

fn any_cell(rng: &mut Rng, level: &Level) -> Cell {
    let [column, row] = [level.width(), level.height()].map(|side| rng.below(side as u32) as i32);
    Cell::new(column, row)
}

/// Walls of one cell or of many, straight and diagonal.
fn walled(rng: &mut Rng) -> Level {
    let mut level = Level::new(20 + rng.below(130), 20 + rng.below(70)).unwrap();
    let length = [1, 1, 4, 25][rng.below(4) as usize];
    let percent = [1, 4, 10, 25][rng.below(4) as usize];
    for _ in 0..level.width() * level.height() * percent / 100 / length {
        let start = any_cell(rng, &level);
        let [across, down] = [[1, 0], [0, 1], [1, 1], [1, -1]][rng.below(4) as usize];
        for along in 0..length {
            _ = level.set([start.column + across * along, start.row + down * along], Tile::Solid);
        }
    }
    level
}

/// Checks that a finder's route is legal, as cheap as a field's, and the one that a new finder gives.
fn checked_route(finder: &mut PathFinder, grid: &Grid, from: Cell, to: Cell) -> Vec<Cell> {
    let path = finder.find(grid, from, to);
    assert_eq!(path, PathFinder::new().find(grid, from, to), "{from} to {to}");
    let Some(path) = path else { return Vec::new() };
    let mut field = DistanceField::new(grid, [to]);
    field.search(grid, from, &mut { u32::MAX });
    assert!((path.length() - f64::from(field.distance(from).unwrap())).abs() < 0.005, "{from} to {to}");
    assert_eq!((path.cells().first(), path.cells().last()), (Some(&from), Some(&to)));
    for &[one, other] in path.cells().array_windows() {
        assert_eq!(one.column.abs_diff(other.column).max(one.row.abs_diff(other.row)), 1);
        assert!(grid.is_open(other) && grid.is_open([one.column, other.row]));
        assert!(grid.is_open([other.column, one.row]));
    }
    path.cells().to_vec()
}

#[test]
fn what_a_finder_remembers_changes_no_route() {
    let mut finder = PathFinder::new();
    let mut found = 0;
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let first = walled(rng);
        let mut level = first.clone();
        // Now and then, more kinds of body than a finder remembers.
        let movers = (0..[1, 2, 2, 6][seed as usize % 4]).map(|kind: u64| {
            Mover::new([1.0 + (kind / 2) as f32, 1.0]).with_diagonal((kind + seed / 4).is_multiple_of(2))
        });
        let mut grids = Vec::from_iter(movers.map(|mover| Grid::new(&level, mover)));
        let ends = [(); 4].map(|()| [(); 2].map(|()| any_cell(rng, &level)));
        for round in 0..16 {
            let mut used = vec![any_cell(rng, &level)];
            for [from, to] in ends {
                for grid in &grids {
                    let route = checked_route(&mut finder, grid, from, to);
                    found += u32::from(!route.is_empty());
                    used.extend(route);
                }
            }
            // Edits on and beside the routes, with no search between them.
            for _ in 0..[1, 1, 2, 12][round % 4] {
                let on = used[rng.below(used.len() as u32) as usize];
                let cell = Cell::new(on.column + rng.below(5) as i32 - 2, on.row + rng.below(5) as i32 - 2);
                _ = level.set(cell, if level.tile(cell) == Tile::Empty { Tile::Solid } else { Tile::Empty });
                grids.iter_mut().for_each(|grid| _ = grid.update(&level));
            }
            if round == 10 {
                level = first.clone();
                grids.iter_mut().for_each(|grid| _ = grid.update(&level));
            }
        }
    }
    assert!(found > 4000, "{found}");
}

#[test]
fn a_corner_may_have_hundreds_of_edges() {
    // A sweep along the top row jumps down to a corner on each side of every post.
    let mut level = Level::new(1200, 6).unwrap();
    (1..1199).step_by(3).for_each(|column| level.set([column, 3], Tile::Solid).unwrap());
    level.set([5, 0], Tile::Solid).unwrap();
    let grid = Grid::new(&level, Mover::default());
    let mut finder = PathFinder::new();
    for column in (1..1199).step_by(51) {
        assert!(!checked_route(&mut finder, &grid, Cell::new(0, 0), Cell::new(column, 4)).is_empty());
    }
}
