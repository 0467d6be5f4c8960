//! Small seeded levels with moving parts between a start and a goal. Each is drawn left to right, and half are mirrored.

use baddie::machinery::{Conveyor, Link, Spring};
use baddie::{Cell, Level, Rng, Tile};

use super::sketch::{FLOOR, SHORE, Sketch};
use crate::rooms::pick;

/// What lies between the start and the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A platform over a pit.
    Ferry,
    /// Two with different periods, each over half of a pit.
    Change,
    /// A platform that goes up a cliff.
    Lift,
    /// A solid ferry or lift, or two presses in a corridor.
    Solid,
    /// Two of these in a corridor: a saw that goes up and down, one that goes along the floor, and timed spikes.
    Saws,
    /// Timed tiles over a pit, in one part or in two that take turns.
    Bridge,
    /// A spring under a cliff.
    Spring,
    /// A conveyor on each side of a gap, which may be a ferry's.
    Conveyor,
    /// A door through a wall, and another that leads back.
    Link,
    /// A ferry, and a ladder to a walkway over it. Which is quicker depends on the phase.
    Detour,
}

impl Kind {
    /// Each with its name.
    pub const ALL: [(&str, Self); 10] = [
        ("ferry", Self::Ferry),
        ("change", Self::Change),
        ("lift", Self::Lift),
        ("solid", Self::Solid),
        ("saws", Self::Saws),
        ("bridge", Self::Bridge),
        ("spring", Self::Spring),
        ("conveyor", Self::Conveyor),
        ("link", Self::Link),
        ("detour", Self::Detour),
    ];
}

/// A level and a trip across it. A body can stand safely at each end for ever.
#[derive(Clone, Debug)]
pub struct Course {
    /// With its clock at 0.
    pub level: Level,
    /// Where the body starts.
    pub start: Cell,
    /// Where it must stand.
    pub goal: Cell,
}

impl Course {
    /// The one of a kind for a seed.
    pub fn new(kind: Kind, seed: u64) -> Self {
        let rng = &mut Rng::new(seed * 16 + kind as u64);
        match kind {
            Kind::Ferry => ferry(rng, Tile::OneWay),
            Kind::Change => change(rng),
            Kind::Lift => lift(rng, Tile::OneWay),
            Kind::Solid => [ferry, lift, presses][(seed % 3) as usize](rng, Tile::Solid),
            Kind::Saws => saws(rng),
            Kind::Bridge => bridge(rng),
            Kind::Spring => spring(rng),
            Kind::Conveyor => conveyors(rng),
            Kind::Link => doors(rng),
            Kind::Detour => detour(rng),
        }
        .course()
    }
}

fn between(rng: &mut Rng, low: i32, high: i32) -> i32 {
    low + rng.below((high - low + 1) as u32) as i32
}

fn ferry(rng: &mut Rng, tile: Tile) -> Sketch {
    let pit = between(rng, 8, 12);
    let mut sketch = Sketch::new(rng, pit, 0);
    let ends = [SHORE + between(rng, 0, 1), SHORE + pit - between(rng, 0, 1)];
    let row = FLOOR - between(rng, 0, 1);
    let speed = pick(rng, &[2.0, 3.0, 4.0]);
    sketch.ferry(rng, ends, row, speed, tile);
    sketch
}

fn change(rng: &mut Rng) -> Sketch {
    let first = between(rng, 7, 8);
    let second = between(rng, 7, 8);
    let gap = between(rng, 0, 1);
    let mut sketch = Sketch::new(rng, first + gap + second, 0);
    let mut speeds = [pick(rng, &[2.3, 2.9]), pick(rng, &[3.7, 4.3])];
    speeds.rotate_left(rng.below(2) as usize);
    let middle = SHORE + first;
    let row = FLOOR - between(rng, 0, 1);
    sketch.ferry(rng, [SHORE, middle], FLOOR, speeds[0], Tile::OneWay);
    sketch.ferry(rng, [middle + gap, middle + gap + second], row, speeds[1], Tile::OneWay);
    sketch
}

fn lift(rng: &mut Rng, tile: Tile) -> Sketch {
    let rise = between(rng, 5, 7);
    let gap = between(rng, 0, 1);
    let width = between(rng, 2, 3);
    let mut sketch = Sketch::new(rng, width + 2 * gap, rise);
    let ends = [FLOOR - between(rng, 0, 1), FLOOR - rise + between(rng, 0, 1)].map(|row| [SHORE + gap, row]);
    let speed = pick(rng, &[2.0, 3.0, 4.0]);
    sketch.mover(rng, ends, [width, 1], speed, tile);
    sketch
}

fn presses(rng: &mut Rng, tile: Tile) -> Sketch {
    let mut sketch = Sketch::corridor(rng, 8);
    for column in [SHORE + 1, SHORE + 5] {
        let size = [between(rng, 1, 2), 3];
        let speed = pick(rng, &[2.0, 3.0, 4.0]);
        sketch.mover(rng, [[column, FLOOR - 6], [column, FLOOR - 3]], size, speed, tile);
    }
    sketch
}

fn saws(rng: &mut Rng) -> Sketch {
    let mut sketch = Sketch::corridor(rng, 13);
    let first = rng.below(3);
    for (left, kind) in [(SHORE, first), (SHORE + 7, (first + 1 + rng.below(2)) % 3)] {
        let speed = pick(rng, &[2.0, 3.0, 4.0]);
        let low = FLOOR - 1;
        match kind {
            0 => sketch.mover(rng, [[left + 2, low - 3], [left + 2, low - 1]], [2, 2], speed, Tile::Hazard),
            1 => sketch.mover(rng, [[left, low], [left + 5, low]], [1, 1], speed, Tile::Hazard),
            _ => {
                let times = [pick(rng, &[0.5, 1.0, 1.5]), pick(rng, &[1.25, 1.5, 2.0]), rng.unit()];
                sketch.timed([left, left + between(rng, 3, 5)], low, Tile::Hazard, times);
            }
        }
    }
    sketch
}

fn bridge(rng: &mut Rng) -> Sketch {
    let half = between(rng, 4, 6);
    let tile = pick(rng, &[Tile::OneWay, Tile::Solid]);
    let mut sketch = Sketch::new(rng, 2 * half, 0);
    let on = pick(rng, &[1.5, 2.0, 2.5]);
    let off = pick(rng, &[1.0, 1.5]);
    let end = SHORE + 2 * half - 1;
    if rng.below(2) == 0 {
        sketch.timed([SHORE, end], FLOOR, tile, [on, off, rng.unit()]);
    } else {
        sketch.timed([SHORE, SHORE + half - 1], FLOOR, tile, [on, off, 0.0]);
        sketch.timed([SHORE + half, end], FLOOR, tile, [on, off, (on + off) / 2.0]);
    }
    sketch
}

fn spring(rng: &mut Rng) -> Sketch {
    let length = between(rng, 4, 7);
    let rise = between(rng, 5, 7);
    let mut sketch = Sketch::new(rng, length, rise);
    sketch.fill([SHORE, SHORE + length - 1], [FLOOR, FLOOR], Tile::Solid);
    let at = sketch.cell(SHORE + length - between(rng, 1, 3), FLOOR - 1);
    let height = rise as f32 + pick(rng, &[0.75, 1.25, 2.0]);
    sketch.level.add_spring(Spring::new(at, height)).expect("a valid spring");
    sketch
}

fn conveyors(rng: &mut Rng) -> Sketch {
    let belt = between(rng, 3, 4);
    let gap = pick(rng, &[2, 3, 8]);
    let mut sketch = Sketch::new(rng, 2 * belt + gap, 0);
    for left in [SHORE, SHORE + belt + gap] {
        sketch.fill([left, left + belt - 1], [FLOOR, FLOOR], Tile::Solid);
        let [at, to] = [left, left + belt - 1].map(|column| sketch.cell(column, FLOOR));
        let speed = pick(rng, &[-4.0, -2.0, 2.0, 4.0]);
        sketch.level.add_conveyor(Conveyor::new(at, to, speed)).expect("a valid conveyor");
    }
    if gap > 3 {
        sketch.ferry(rng, [SHORE + belt, SHORE + belt + gap], FLOOR, 3.0, Tile::OneWay);
    }
    sketch
}

fn doors(rng: &mut Rng) -> Sketch {
    let rise = between(rng, 0, 5);
    let mut sketch = Sketch::new(rng, 11, rise);
    sketch.fill([SHORE, SHORE + 4], [FLOOR, FLOOR], Tile::Solid);
    sketch.fill([SHORE + 5, SHORE + 5], [0, FLOOR], Tile::Solid);
    sketch.fill([SHORE + 6, SHORE + 10], [FLOOR - rise, FLOOR], Tile::Solid);
    let near = sketch.cell(SHORE + between(rng, 0, 4), FLOOR - 1);
    let [far, back] = [between(rng, 6, 8), 10].map(|column| sketch.cell(SHORE + column, FLOOR - rise - 1));
    let mut door = Link::new(near, far);
    (door.time, door.both_ways) = (pick(rng, &[0.0, 0.5, 1.0]), rng.below(2) == 0);
    for link in [door, Link::new(back, sketch.cell(0, FLOOR - 1))] {
        sketch.level.add_link(link).expect("a valid link");
    }
    sketch
}

fn detour(rng: &mut Rng) -> Sketch {
    let pit = between(rng, 8, 10);
    let top = FLOOR - between(rng, 6, 8);
    let mut sketch = Sketch::new(rng, pit, 0);
    sketch.fill([0, 0], [top, FLOOR - 1], Tile::Ladder);
    sketch.fill([1, SHORE + pit], [top, top], Tile::Solid);
    let speed = pick(rng, &[2.0, 3.0]);
    sketch.ferry(rng, [SHORE, SHORE + pit], FLOOR, speed, Tile::OneWay);
    sketch
}
