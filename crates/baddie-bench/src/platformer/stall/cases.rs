//! The levels and bodies of `stall`.

use baddie::platformer::Body;
use baddie::{Cell, Level, Tile};
use baddie_testkit::bodies;

use super::room;
use crate::Failure;
use crate::platformer::stage::{self, ends, modern, shaft};

// The tick of each catch with a planner that bakes every flight before the hunter sets off.
const MARIO: [u32; 1] = [2007];
const ROOM: [u32; 1] = [290];
const SHAFT: [u32; 1] = [5158];
const LADDER: [u32; 1] = [5936];
const VINES: [u32; 1] = [215];
const AIR_JUMPS: [u32; 1] = [2003];
const TWENTY: [u32; 20] = [
    2015, 1957, 1916, 1870, 1832, 1790, 1749, 1708, 1689, 1641, 1604, 1576, 1551, 1520, 1490, 1461, 1445,
    1422, 1389, 1362,
];

/// Hunters, and a player who stands still.
pub struct Case {
    pub name: &'static str,
    pub what: &'static str,
    pub level: Level,
    pub player: Cell,
    pub hunters: Vec<(Cell, Body)>,
    pub is_edited: bool,
    /// For each hunter, the tick of the catch that its target comes from. Empty on a level without one.
    pub baseline: &'static [u32],
}

/// Every case. Those on the side-scroller have a baseline only if it is the real Mario 1-1.
pub fn all(course: &Level, is_real: bool) -> Result<Vec<Case>, Failure> {
    let [left, right] = ends(course)?;
    let if_real = |baseline: &'static [u32]| if is_real { baseline } else { &[] };
    let case = |name, what, level, [hunter, player]: [Cell; 2], body, baseline| Case {
        name,
        what,
        level,
        player,
        hunters: vec![(hunter, body)],
        is_edited: false,
        baseline,
    };
    let on_course =
        |name, what, body, baseline| case(name, what, course.clone(), [left, right], body, if_real(baseline));
    let in_room = |name, what, body, baseline| -> Result<Case, Failure> {
        Ok(case(name, what, room::level()?, [room::HUNTER, room::PLAYER], body, baseline))
    };
    let climb = |name, what, level: Level, column, baseline| {
        let cells = [Cell::new(1, level.height() - 2), Cell::new(column, 2)];
        case(name, what, level, cells, Body::default(), baseline)
    };
    let floaty = bodies::body(|body| {
        body.air_jumps = 8;
        body.gravity = 10.0;
    });
    let twenty = (0..20).map(|index| (left, one_of_twenty(index))).collect();
    let edited = "The modern body in a crowded 32×32 room, edited every 20 ticks";
    Ok(vec![
        on_course("mario", "The modern body, from end to end of a side-scroller", modern(4.25), &MARIO),
        Case { is_edited: true, ..in_room("room", edited, modern(Body::default().jump_height), &ROOM)? },
        climb("shaft", "Up a 20×400 shaft of ledges", shaft(400)?, 10, &SHAFT),
        climb("ladder", "Up a ladder 400 high", ladders(1, 400)?, 3, &LADDER),
        climb("vines", "Across 20×20 vines", ladders(20, 20)?, 22, &VINES),
        on_course(
            "air_jumps",
            "Eight air jumps with a gravity of 10, on the side-scroller",
            floaty,
            &AIR_JUMPS,
        ),
        Case {
            hunters: twenty,
            ..on_course("twenty", "Twenty different bodies added at once", stage::body(), &TWENTY)
        },
    ])
}

/// A block of ladders on a floor, with three clear cells above it and at each side.
fn ladders(width: i32, height: i32) -> Result<Level, Failure> {
    let mut level = Level::new(width + 6, height + 4)?;
    (0..level.width()).try_for_each(|column| level.set([column, height + 3], Tile::Solid))?;
    for row in 3..height + 3 {
        (3..width + 3).try_for_each(|column| level.set([column, row], Tile::Ladder))?;
    }
    Ok(level)
}

/// No two have the same speed or jump. A quarter each are plain, have inertia, jump twice, or do both.
fn one_of_twenty(index: u8) -> Body {
    let mut body = modern(4.25 + 0.025 * f32::from(index));
    body.run_speed = 6.0 + 0.15 * f32::from(index);
    if index & 1 == 0 {
        body.acceleration = None;
        body.air_acceleration = None;
    }
    if index & 2 == 0 {
        body.variable_jump = false;
        body.air_jumps = 0;
    }
    body
}
