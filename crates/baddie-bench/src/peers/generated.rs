//! Maps of the five kinds that the Moving AI benchmarks have, for when those are not at hand.

use baddie::{Cell, Level, Rng, Tile};
use baddie_testkit::rooms;

use super::map::Map;
use super::scenarios::{Problem, Scenario};
use crate::Failure;

const SIDE: usize = 257;
const PROBLEMS: usize = 100;

/// The maps, with problems between random cells. The lengths are the peer's.
pub(super) fn scenarios() -> Result<Vec<Scenario>, Failure> {
    let rng = &mut Rng::new(1);
    let shelf = |Cell { column, row }| column % 11 != 0 && row % 3 != 0 && (22..143).contains(&column);
    let maps = [
        ("city", city(rng)?),
        ("warehouse", drawn([165, 64], shelf)?),
        ("maze", chambers(rng, 15, 0.0)?),
        ("random", rooms::scattered(rng, [SIDE; 2], 0.1, &[Tile::Solid])),
        ("rooms", chambers(rng, 1, 0.7)?),
    ];
    Ok(maps.into_iter().map(|(name, level)| with_problems(rng, name, level)).collect())
}

fn with_problems(rng: &mut Rng, name: &str, level: Level) -> Scenario {
    let map = Map::new(&level, true);
    let open = rooms::open_cells(&level, [1, 1]);
    let ends = std::iter::repeat_with(|| [(); 2].map(|()| rooms::pick(rng, &open)));
    let joined = ends.filter_map(|[from, to]| Some(Problem { from, to, length: map.astar(from, to)? }));
    Scenario { name: name.to_owned(), problems: joined.take(PROBLEMS).collect(), level }
}

fn drawn([width, height]: [usize; 2], is_solid: impl Fn(Cell) -> bool) -> Result<Level, Failure> {
    let mut level = Level::new(width, height)?;
    for (cell, _) in level.clone().tiles().filter(|&(cell, _)| is_solid(cell)) {
        level.set(cell, Tile::Solid)?;
    }
    Ok(level)
}

/// Buildings of many sizes, half of them turned by 45 degrees.
fn city(rng: &mut Rng) -> Result<Level, Failure> {
    let mut building = || [SIDE as u32, SIDE as u32, 10, 10, 2].map(|limit| rng.below(limit) as i32);
    let buildings: Vec<_> = (0..130).map(|_| building()).collect();
    drawn([SIDE; 2], |cell| {
        buildings.iter().any(|&[column, row, width, height, turned]| {
            let x = cell.column - column;
            let y = cell.row - row;
            (x + turned * y).abs() < width + 3 && (y - turned * x).abs() < height + 3
        })
    })
}

/// Square chambers, joined as a tree by gaps of some width, with gaps in this share of the other walls.
fn chambers(rng: &mut Rng, gap: i32, share: f32) -> Result<Level, Failure> {
    const PITCH: i32 = 16;
    const ACROSS: i32 = SIDE as i32 / PITCH;
    let mut level = drawn([SIDE; 2], |cell| cell.column % PITCH == 0 || cell.row % PITCH == 0)?;
    let mut walls: Vec<_> = (0..ACROSS * ACROSS)
        .flat_map(|chamber| [true, false].map(|left| (chamber % ACROSS, chamber / ACROSS, left)))
        .filter(|&(column, row, left)| if left { column > 0 } else { row > 0 })
        .collect();
    let mut groups: Vec<i32> = (0..ACROSS * ACROSS).collect();
    while !walls.is_empty() {
        let (column, row, left) = walls.swap_remove(rng.below(walls.len() as u32) as usize);
        let chamber = row * ACROSS + column;
        let [one, other] = [chamber, chamber - if left { 1 } else { ACROSS }].map(|at| groups[at as usize]);
        if one != other || rng.unit() < share {
            groups.iter_mut().filter(|group| **group == other).for_each(|group| *group = one);
            let start = 1 + rng.below((PITCH - gap) as u32) as i32;
            for along in start..start + gap {
                let [x, y] = if left { [0, along] } else { [along, 0] };
                level.set([column * PITCH + x, row * PITCH + y], Tile::Empty)?;
            }
        }
    }
    Ok(level)
}
