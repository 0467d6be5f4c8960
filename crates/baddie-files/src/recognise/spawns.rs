//! Turns marked places into cells where a body can start.

use baddie::platformer::{Body, Motor};
use baddie::{Cell, Flag, Level};

use super::routes;
use super::survey::Surveyed;
use super::verdict::Rank;
use crate::limits::Budget;
use crate::map::{Link, Map, Object, Point};
use crate::message::{count, printable, quote};
use crate::{LevelFile, Role, Spawn, World};

/// Feet on a cell's top edge, give or take rounding, are in the cell above.
const ON_EDGE: f64 = 0.01;
/// A marker is often sunk this far into the ground. Moving it further is worth a warning.
const SMALL_MOVE: i32 = 3;
const SEARCH_RADIUS: i32 = 8;
/// About how many cells are within that.
const SEARCH: usize = 150;

pub(super) struct Candidate {
    pub role: Role,
    pub object: Object,
    pub rank: Rank,
}

impl Candidate {
    /// One drawn as its own route starts where that does.
    pub(super) fn feet(&self) -> Point {
        routes::drawn_path(&self.object).map_or_else(|| self.object.feet(), |points| points[0])
    }

    pub(super) fn name(&self) -> String {
        self.object.labels.names().last().unwrap_or(self.role.name()).chars().take(80).collect()
    }
}

/// Adds the spawns to a finished level. Only the best attested players are kept.
pub(super) fn settle(
    mut candidates: Vec<Candidate>,
    map: &Map,
    layers: &[Surveyed],
    steps: &mut Budget,
    file: &mut LevelFile,
) -> Result<(), String> {
    let best = candidates.iter().filter(|spawn| spawn.role == Role::Player).map(|spawn| spawn.rank).min();
    let doubtful =
        candidates.extract_if(.., |spawn| spawn.role == Role::Player && Some(spawn.rank) != best).count();
    if doubtful > 0 {
        file.guesses.push(format!(
            "{}: left out, as another is marked more plainly",
            count(doubtful, "possible player spawn")
        ));
    }
    candidates.sort_by_key(|spawn| spawn.role);
    let routes = routes::find(&candidates, map, layers, steps, &mut file.guesses)?;

    let motor = Motor::new(&Body::default(), 60).ok().filter(|_| file.world == World::Platformer);
    let level = &file.level;
    let is_open = |cell: &Cell| match &motor {
        Some(motor) => motor.place(level, *cell).is_ok(),
        None => level.contains(*cell) && !level.has(*cell, Flag::BlocksPlayers),
    };
    for (candidate, route) in candidates.into_iter().zip(routes) {
        let role = candidate.role;
        let name = candidate.name();
        let marked = cell_of(candidate.feet());
        let spawn = format!("the {} spawn {} at {marked}", role.name(), quote(&name));
        let Some(at) = nearby(level, marked).find(is_open) else {
            steps.spend(level.height() as usize + SEARCH)?;
            file.warnings.push(format!("{spawn} is left out, as it has no open cell near it"));
            continue;
        };
        if at != marked {
            let fault = if level.contains(marked) { "inside a solid" } else { "outside the level" };
            let is_far = (at.column - marked.column).abs().max((at.row - marked.row).abs()) > SMALL_MOVE;
            let notes = if is_far { &mut file.warnings } else { &mut file.guesses };
            notes.push(format!("{spawn} is {fault}, so it is moved to {at}"));
        }
        let points = candidate.object.links.iter().filter(|(_, link)| matches!(link, Link::Place(_)));
        let mut point_fields = Vec::from_iter(points.map(|(field, _)| field.clone()));
        point_fields.dedup();
        let mut fields = candidate.object.labels.properties;
        let mut cells = Vec::new();
        if let Some(route) = route {
            steps.spend(route.points.len() * SEARCH)?;
            cells.extend(
                route
                    .points
                    .iter()
                    .filter_map(|&point| nearby(level, cell_of(point)).take(SEARCH).find(is_open)),
            );
            if cells.len() < route.points.len() {
                file.warnings.push(format!(
                    "the route of {spawn} has points deep in solids, which are left out; move them"
                ));
            }
            cells.dedup();
            if cells.len() > 1 && cells.first() == cells.last() {
                cells.pop();
            }
            file.guesses.push(format!(
                "route of {spawn}: {}, from {}",
                count(cells.len(), "cell"),
                route.reason
            ));
            // It is in the editor's terms, which mean nothing as a parameter.
            fields.retain(|key, _| !route.fields.contains(key));
        }
        file.spawns.push(Spawn { role, at, name: printable(&name), fields, route: cells, point_fields });
    }
    Ok(())
}

pub(crate) fn cell_of([x, y]: Point) -> Cell {
    Cell::from([x, y - ON_EDGE].map(|at| at.floor().clamp(-1e9, 1e9) as i32))
}

/// Cells to try, best first: just above, then all around, then further above.
fn nearby(level: &Level, marked: Cell) -> impl Iterator<Item = Cell> {
    let column = marked.column.clamp(0, level.width() - 1);
    let row = marked.row.clamp(0, level.height() - 1);
    let ring = |radius: i32| {
        let square =
            (-radius..=radius).flat_map(move |down| (-radius..=radius).map(move |right| (right, down)));
        square.filter(move |(right, down)| right.abs() + down.abs() == radius)
    };
    let above = |rows: std::ops::RangeInclusive<i32>| rows.map(|up| (0, -up));
    let offsets =
        above(0..=SMALL_MOVE).chain((1..=SEARCH_RADIUS).flat_map(ring)).chain(above(SEARCH_RADIUS..=row));
    offsets.map(move |(right, down)| Cell::new(column + right, row + down))
}
