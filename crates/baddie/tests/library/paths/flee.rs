use baddie::topdown::paths::{DistanceField, FleeField, Grid, Mover};
use baddie::{Cell, Level, TextLevel};

use super::slow::Room;

const DEAD_END: &str = "
##########
#P...E..##
#####.####
#####.####
#........#
#.######.#
#........#
##########";

const LONG_POCKET: &str = "
P...E..............................
#####.#############################
####...############################
####.#.############################
####...############################";

const WIDE_POCKET: &str = "
######..............
P...E...............
#####.#.............
#####.##############
#.........##########
#.#######.##########
#.........##########";

const ROOM_WITH_ONE_DOOR: &str = "
########............
########............
P...E...............
#####.##............
#####.##............
#.......############
#.#####.############
#.......############";

const IN_THE_MOUTH: &str = "
P...........E...
##########.#####
########.....###
########.###.###
########.....###";

/// A level in one of its forms, with cells named as in the original.
struct Scene {
    grid: Grid,
    threat: Cell,
    body: Cell,
    mirrored_width: Option<i32>,
}

impl Scene {
    /// As drawn and mirrored, in four directions and in eight.
    fn all(text: &str) -> impl Iterator<Item = Self> {
        [(false, false), (false, true), (true, false), (true, true)].into_iter().map(|(mirror, diagonal)| {
            let flipped: Vec<String> = text.lines().map(|line| line.chars().rev().collect()).collect();
            let read = TextLevel::parse(&if mirror { flipped.join("\n") } else { text.to_owned() }).unwrap();
            Self {
                grid: Grid::new(&read.level, Mover::default().with_diagonal(diagonal)),
                threat: read.players[0],
                body: read.enemies[0],
                mirrored_width: mirror.then_some(read.level.width()),
            }
        })
    }

    /// Where the body ends up if the threat stands still.
    fn refuge(&self, range: f32) -> Cell {
        let field = FleeField::new(&self.grid, self.threat, range);
        let end = route(&field, &self.grid, self.body).pop().unwrap();
        Cell::new(self.mirrored_width.map_or(end.column, |width| width - 1 - end.column), end.row)
    }

    /// Whether a chaser as fast as the body fails to come beside it.
    fn escapes(mut self, range: f32) -> bool {
        let mut flee = FleeField::default();
        let mut chase = DistanceField::default();
        (0..200).all(|_| {
            flee.restart(&self.grid, self.threat, range);
            self.body = flee.next(&self.grid, self.body).unwrap_or(self.body);
            chase.restart(&self.grid, [self.body]);
            chase.fill(&self.grid);
            self.threat = chase.next(&self.grid, self.threat).unwrap();
            chase.distance(self.threat) > Some(1.5)
        })
    }
}

fn route(field: &FleeField, grid: &Grid, from: Cell) -> Vec<Cell> {
    let cells: Vec<_> =
        std::iter::successors(Some(from), |&cell| field.next(grid, cell)).take(5000).collect();
    assert!(cells.len() < 5000, "it circles from {from}");
    cells
}

#[test]
fn it_takes_the_loop_and_stays_ahead_on_it() {
    let cases =
        [(DEAD_END, 4), (LONG_POCKET, 2), (WIDE_POCKET, 4), (ROOM_WITH_ONE_DOOR, 5), (IN_THE_MOUTH, 2)];
    for (text, top_of_loop) in cases {
        for scene in Scene::all(text) {
            assert!(scene.refuge(60.0).row > top_of_loop, "{text}");
            assert!(scene.escapes(60.0), "{text}");
        }
    }
}

#[test]
fn it_stays_ahead_on_loops_of_any_width_with_pockets_off_them() {
    let rings = [
        "P..\n.#.\n..E",
        "P...E.......\n............\n..########..\n..########..\n............\n............",
        "P...E..............\n.######.###########\n.######............\n.######.###########\n........###########\n\
         ##..###.###########\n##..###.###########\n##..###.###########",
        "P...E........\n.#####.#####.\n.............\n.#####.#####.\n.............",
    ];
    for text in rings {
        assert!(Scene::all(text).all(|scene| scene.escapes(40.0)), "{text}");
    }
}

#[test]
fn without_a_loop_it_takes_the_deeper_dead_end() {
    let fork = "P...E....\n#####.###\n#####.###\n#####.###\n#####.###\n#####.###\n#####.###";
    assert!(Scene::all(fork).all(|scene| scene.refuge(40.0) == Cell::new(5, 6)));
}

#[test]
fn a_short_range_still_avoids_the_dead_end() {
    for range in [8.0, 12.0, 16.0] {
        assert!(Scene::all(DEAD_END).all(|scene| scene.refuge(range).row >= 4 && scene.escapes(range)));
    }
    assert!(Scene::all(LONG_POCKET).all(|scene| scene.refuge(16.0).row == 4));
}

#[test]
fn it_does_not_race_the_threat_to_a_junction_and_lose() {
    let too_late = IN_THE_MOUTH.replace("P...........E...", "........P...E...");
    assert!(Scene::all(&too_late).all(|scene| scene.refuge(60.0) == Cell::new(15, 0)));
}

#[test]
fn in_a_corridor_it_goes_to_its_own_end_and_stays() {
    for gap in 0..6 {
        let corridor = format!("{}P{}E..", ".".repeat(40), ".".repeat(gap));
        for range in [12.0, f32::INFINITY] {
            assert!(Scene::all(&corridor).all(|scene| scene.refuge(range).column == 43 + gap as i32));
        }
    }
    assert!(Scene::all("........PE").all(|scene| scene.refuge(20.0).column == 9));
}

#[test]
fn in_an_open_room_it_makes_for_the_far_side() {
    let room = "...........\n..P.E......\n...........\n...........\n...........\n...........";
    assert!(Scene::all(room).all(|scene| scene.refuge(60.0) == Cell::new(10, 5)));
}

#[test]
fn it_stops_at_the_range_even_of_a_threat_that_stands_where_it_cannot() {
    let level: Level = "..........\"\"\"..........".parse().unwrap();
    let grid = Grid::new(&level, Mover::default());
    let field = FleeField::new(&grid, [11, 0], 6.0);
    let end = |column: i32| route(&field, &grid, Cell::new(column, 0)).pop().unwrap().column;
    assert_eq!([2, 9, 13, 19].map(end), [2, 5, 17, 19]);
}

#[test]
fn every_escape_is_legal_and_ends() {
    let mut field = FleeField::default();
    let mut moves = 0;
    for seed in 0..200 {
        let mut room = Room::new(seed);
        let grid = room.grid();
        let start = room.any_cell();
        // It still holds the last room.
        route(&field, &grid, start);
        let threat = if seed % 20 == 0 { Cell::new(i32::MIN, i32::MAX) } else { room.any_cell() };
        let range = [f32::NAN, -1.0, 2.0, 7.5, 20.0, 50.0, f32::INFINITY][seed as usize % 7];
        field.restart(&grid, threat, range);
        let fresh = FleeField::new(&grid, threat, range);
        for cell in room.cells().into_iter().step_by(3) {
            let cells = route(&field, &grid, cell);
            assert_eq!(cells, route(&fresh, &grid, cell), "seed {seed}");
            if let [from, to, ..] = cells[..] {
                room.measure(from, to);
                // A larger body may start on top of the threat.
                assert!(room.block != [1, 1] || !cells[1..].contains(&threat), "seed {seed}");
                moves += 1;
            }
        }
    }
    assert!(moves > 1500, "{moves}");
}
