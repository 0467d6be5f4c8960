//! Guards who go to and fro through one door for as long as the game runs.

use baddie::ParamValue::{Cells, Switch};
use baddie::Rng;
use baddie_testkit::rooms::pick;

use super::*;

/// Two rooms with a wall between them, which has a door.
#[derive(Clone, Debug)]
struct Doorway {
    /// The columns of each room, and of the wall.
    depth: i32,
    thickness: i32,
    rows: i32,
    door: i32,
    /// How far from the wall the waypoints are.
    reach: i32,
    guards: usize,
    body: Body,
    switch: Option<&'static str>,
    mirrored: bool,
    transposed: bool,
}

impl Doorway {
    fn jam() -> Self {
        Self {
            depth: 3,
            thickness: 1,
            rows: 5,
            door: 2,
            reach: 1,
            guards: 8,
            body: Body::default(),
            switch: None,
            mirrored: false,
            transposed: false,
        }
    }

    fn random(rng: &mut Rng) -> Self {
        let rows = pick(rng, &[5, 5, 7]);
        let depth = pick(rng, &[3, 3, 4]);
        let size = pick(rng, &[1.0, 1.0, 0.6]);
        let step = pick(rng, &[0.0, 0.0, 0.5, 1.0]);
        let speed = pick(rng, &[3.75, 3.75, 6.0]);
        Self {
            depth,
            thickness: pick(rng, &[1, 1, 2]),
            rows,
            door: 1 + rng.below(rows as u32 - 2) as i32,
            reach: pick(rng, &[1, 1, 2, 3]),
            guards: 2 + rng.below(9) as usize,
            body: body(|body| {
                (body.width, body.height, body.step, body.speed) = (size, size, Some(step), speed)
            }),
            switch: pick(rng, &[None, None, Some("diagonal"), Some("any_angle")]),
            mirrored: rng.below(2) == 0,
            transposed: rng.below(2) == 0,
        }
    }

    /// The most seconds that any guard goes without passing from one room to the other.
    fn longest_wait(&self, seconds: u64) -> u64 {
        let width = 2 * self.depth + self.thickness;
        let cell = |column: i32, row: i32| {
            let column = if self.mirrored { width - 1 - column } else { column };
            if self.transposed { Cell::new(row, column) } else { Cell::new(column, row) }
        };
        let sides = if self.transposed { [self.rows, width] } else { [width, self.rows] };
        let mut level = Level::new(sides[0], sides[1]).unwrap();
        for row in (0..self.rows).filter(|&row| row != self.door) {
            (0..self.thickness)
                .for_each(|part| level.set(cell(self.depth + part, row), Tile::Solid).unwrap());
        }
        let mut room = Room::of(level);
        let ends =
            [width - 1 - self.depth + self.reach, self.depth - self.reach].map(|at| cell(at, self.door));
        let half = self.guards.div_ceil(2);
        let mut guards = Vec::from_iter((0..self.guards).map(|index| {
            let side = index / half;
            let row = [0, 1, 3, 4, 2][index % half];
            let mut guard = brain("guard", [("route", Cells(vec![ends[side], ends[1 - side]]))]);
            self.switch.iter().for_each(|key| guard.set(key, Switch(true)).unwrap());
            (room.add(cell([0, width - 1][side], row), guard, Facing::Right, self.body.clone()), None, 0)
        }));
        let mut longest = 0;
        for tick in 0..60 * seconds {
            room.sim.step();
            for (id, side, since) in &mut guards {
                let along = room.at(*id)[usize::from(self.transposed)] - width as f32 / 2.0;
                if along.abs() > self.thickness as f32 / 2.0 && side.replace(along > 0.0) != Some(along > 0.0)
                {
                    *since = tick;
                }
                longest = longest.max(tick - *since);
            }
            if tick % 8 == 0 {
                room.assert_apart();
            }
        }
        longest.div_ceil(60)
    }
}

#[test]
fn door_jam() {
    for (mirrored, transposed) in [(false, false), (true, false), (false, true), (true, true)] {
        let wait = Doorway { mirrored, transposed, ..Doorway::jam() }.longest_wait(600);
        assert!(wait <= 30, "{wait} s, mirrored {mirrored}, transposed {transposed}");
    }
}

#[test]
fn every_guard_gets_its_turn_at_any_door() {
    let doorways = (0..cases(60)).map(|seed| Doorway::random(&mut Rng::new(seed)));
    let waits = doorways.map(|doorway| (doorway.longest_wait(180), doorway));
    let late = Vec::from_iter(
        waits
            .filter(|(wait, doorway)| *wait > 30.max(5 * doorway.guards as u64))
            .map(|late| format!("{late:?}")),
    );
    assert!(late.is_empty(), "{}", late.join("\n"));
}
