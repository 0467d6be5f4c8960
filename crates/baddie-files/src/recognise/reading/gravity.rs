//! Looks for gravity in a level's shape. It shows: ground is wider than it is tall, there is more floor than
//! ceiling, actors and spikes are on it, and a body can jump from one floor to the next.

use super::evidence::Evidence;
use super::fit::{Poll, Sketch};
use super::sample::Ground;

/// What a body can spend between floors. A cell up costs two, and any other move one.
const JUMP: u8 = 11;

/// Adds signs that count above 0 for a platformer. Unless `is_attested`, the solids may not be the real ones.
pub(super) fn weigh(sketch: &Sketch, is_attested: bool, signs: &mut Evidence) {
    let stride = sketch.sample.stride;
    let cells = sketch.cells;
    let [mut flat, mut floors, mut chance, mut solid, mut spikes] = [Poll::default(); 5];
    let [mut top_row, mut bottom_row] = [Poll::default(); 2];
    for (top, height) in sketch.sample.columns() {
        top_row.add(1.0, cells[top] == Ground::Solid);
        bottom_row.add(1.0, cells[top + (height - 1) * stride] == Ground::Solid);
        for cell in (top..).step_by(stride).take(height) {
            let [above, below, left, right] =
                [cell - stride, cell + stride, cell - 1, cell + 1].map(|cell| f64::from(cells[cell].holds()));
            solid.add(1.0, cells[cell].holds());
            if cells[cell] == Ground::Hazard {
                spikes.add(1.0, above + below > 0.0 && cells[cell - stride] != Ground::Hazard);
            } else if cells[cell] == Ground::Open {
                flat.add(above + below, true);
                flat.add(left + right, false);
                floors.add(below, true);
                floors.add(above, false);
                chance.add(1.0, below > 0.0);
            }
        }
    }
    let windows = || sketch.sample.windows.iter().flatten();
    let levels = windows().count() as f64;
    // A doodle with nobody in it looks like no platformer, and is no sign of anything else.
    let is_peopled =
        sketch.actors.len() as f64 > 3.0 * levels || sketch.actors.iter().any(|actor| actor.is_spawn);
    let is_built = solid.share() > 0.2 || solid.share() > 0.05 && flat.all() >= 80.0 * levels;
    let is_telling = flat.all() >= 16.0 && (is_peopled || is_attested && is_built);
    // A real platformer nearly always shows some of these signs.
    signs.add(if is_telling && flat.all() >= 20.0 { -0.7 } else { 0.0 }, "");
    let mut add = |weight: f64, [side, above]: [&str; 2]| match weight > 0.0 {
        true => signs.add(weight, side),
        false => signs.add(if is_telling { weight } else { 0.0 }, above),
    };
    add(
        (14.0 * flat.above(0.6, 60.0)).clamp(-1.6, 2.5),
        ["its ground is wider than it is tall", "its walls run every way alike"],
    );
    add(
        (14.0 * floors.above(0.55, 40.0)).clamp(-0.7, 2.5),
        ["it has more floor than ceiling", "it has as much ceiling as floor"],
    );
    add(
        3.0 * flat.all() / (flat.all() + 20.0) * (bottom_row.share() - top_row.share() - 0.2).clamp(0.0, 0.5),
        ["it is closed below and open above", ""],
    );
    add((5.0 * spikes.above(0.3, 6.0)).clamp(0.0, 2.0), ["its hazards line floors and ceilings", ""]);
    let standing = (7.0 * sketch.standing().above(0.2 + 0.8 * chance.share(), 3.0)).clamp(-2.5, 4.0);
    add(
        if chance.share() > 0.0 { standing } else { 0.0 },
        ["its spawns stand on the ground", "its spawns and pickups are off the ground"],
    );
    add(
        (5.0 * climbable(sketch).above(0.75, 15.0)).clamp(-1.2, 0.0),
        ["", "its floors are too far apart to jump between"],
    );
    let proportions = windows().map(|window| match f64::from(window.size[0]) / f64::from(window.size[1]) {
        _ if window.area() < 60 => 0.0,
        2.3.. => 2.0,
        1.95.. => 1.0,
        1.0 => -1.1,
        0.7..1.2 => -0.6,
        _ => 0.0,
    });
    add(proportions.sum::<f64>() / levels, ["it is far wider than it is tall", "it is about square"]);
}

/// Whether the floors of each open region can be reached from its lowest.
fn climbable(sketch: &Sketch) -> Poll {
    let stride = sketch.sample.stride;
    let cells = sketch.cells;
    let is_free = |cell: usize| cells[cell] < Ground::Solid;
    let is_floor = |cell: usize| cells[cell + stride].holds() || cells[cell + stride] == Ground::Ladder;
    let mut seen = vec![false; cells.len()];
    let mut left = vec![None; cells.len()];
    let mut poll = Poll::default();
    for first in (0..cells.len()).filter(|cell| is_free(*cell)) {
        let mut pending = vec![first];
        let mut floors = Vec::new();
        while let Some(cell) = pending.pop() {
            if is_free(cell) && !std::mem::replace(&mut seen[cell], true) {
                floors.extend(is_floor(cell).then_some(cell));
                pending.extend([cell - stride, cell + stride, cell - 1, cell + 1]);
            }
        }
        let Some(lowest) = floors.iter().max().filter(|_| floors.len() > 5).map(|cell| cell / stride) else {
            continue;
        };
        let starts = floors.iter().filter(|cell| *cell / stride + 1 >= lowest);
        let mut pending: Vec<_> = starts.map(|cell| (*cell, JUMP)).collect();
        while let Some((cell, energy)) = pending.pop() {
            let energy = if is_free(cell) && is_floor(cell) { JUMP } else { energy };
            if is_free(cell) && left[cell] < Some(energy) {
                left[cell] = Some(energy);
                // A falling body can always drift.
                pending.push((cell + stride, energy.max(2) - 1));
                let moves = [(cell - stride, 2), (cell - 1, 1), (cell + 1, 1)];
                pending.extend(
                    moves.into_iter().filter_map(|(next, cost)| Some((next, energy.checked_sub(cost)?))),
                );
            }
        }
        floors.iter().for_each(|cell| poll.add(1.0, left[*cell].is_some()));
    }
    poll
}
