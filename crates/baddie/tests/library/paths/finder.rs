use baddie::topdown::paths::{Grid, Mover, PathFinder};
use baddie::{Level, TextLevel, Tile};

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
