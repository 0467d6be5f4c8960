//! Starting cells seen from the side: on firm ground, and joined by a route.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use baddie::platformer::{Body, BodyState, Graph, Motor};
use baddie::{Cell, Error, Footing, Intent, Level, Tile};

use super::Picked;
use crate::Scene;

/// Each stage of a choice floods about this many links, so that a huge level stays quick.
const LINKS_A_STAGE: usize = 50_000_000;
/// The starts compared within the best area.
const SAMPLES: usize = 48;

pub(super) fn pick(
    scene: &Scene,
    enemy_body: &Body,
    player: Option<Cell>,
    enemies: &[Cell],
) -> Result<Picked, Error> {
    let level = &scene.level.level;
    let graph = Graph::bake(level, &Motor::new(enemy_body, scene.tick_rate)?);
    let player_motor = Motor::new(&Body::default(), scene.tick_rate)?;
    let mut cells = graph.standing_cells();
    let floods = (LINKS_A_STAGE / (graph.link_count() + 8 * cells.len() + 1)).clamp(8, 2000);
    cells.retain(|&cell| stands_firm(level, graph.motor(), cell) && stands_firm(level, &player_motor, cell));
    let picker = Picker { graph, cells, floods };

    Ok(match player {
        Some(player) => {
            let rest = settle(level, &player_motor, player_motor.place(level, player)?);
            picker.enemy_for(rest).map(|enemy| (Some(enemy), None))
        }
        None if enemies.is_empty() => picker.pair().map(|(enemy, player)| (Some(enemy), Some(player))),
        None => picker.player_for(enemies).map(|player| (None, Some(player))),
    })
}

/// Whether a body placed here is alive, with ground under its middle.
fn stands_firm(level: &Level, motor: &Motor, cell: Cell) -> bool {
    let Ok(mut body) = motor.place(level, cell) else { return false };
    let over_a_drop = matches!(level.tile([cell.column, cell.row + 1]), Tile::Empty | Tile::Hazard);
    (!over_a_drop || matches!(level.tile(cell), Tile::Floor(_)))
        && body.footing() == Footing::Ground
        && motor.step(level, &mut body, Intent::default()).is_none()
}

/// The last cell in the level of a body that is left to fall.
fn settle(level: &Level, motor: &Motor, mut body: BodyState) -> Cell {
    let mut cell = body.cell();
    for _ in 0..60 * motor.tick_rate() {
        if body.footing() != Footing::Air || motor.step(level, &mut body, Intent::default()).is_some() {
            break;
        }
        cell = if level.contains(body.cell()) { body.cell() } else { cell };
    }
    cell
}

/// Going up counts double, since it takes more than falling does.
fn distance(from: Cell, to: Cell) -> i32 {
    let rise = from.row - to.row;
    (to.column - from.column).abs() + rise.abs() + rise.max(0)
}

/// Many cells on many floors make a better chase than a flat roof or a small pocket.
fn interest(area: &[Cell]) -> usize {
    area.len() * area.iter().map(|cell| cell.row).collect::<BTreeSet<_>>().len()
}

struct Picker {
    graph: Graph,
    /// Where both an enemy and the player can start, in order.
    cells: Vec<Cell>,
    floods: usize,
}

impl Picker {
    fn area(&self, from: Cell) -> Vec<Cell> {
        let reached = self.graph.reachable_cells(from).unwrap_or_default();
        reached.into_iter().filter(|cell| self.cells.binary_search(cell).is_ok()).collect()
    }

    /// The starts, each with what it reaches, skipping any that an earlier one reached.
    fn explore(&self, starts: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = (Cell, Vec<Cell>)> {
        let mut seen = BTreeSet::new();
        let fresh = starts.into_iter().filter_map(move |start| {
            let area = (!seen.contains(&start)).then(|| self.area(start))?;
            seen.extend(area.iter().copied());
            Some((start, area))
        });
        fresh.take(self.floods)
    }

    fn pair(&self) -> Option<(Cell, Cell)> {
        // A coarse pass comes first, in case the floods run out before the fine one ends.
        let seeds = spread(&self.cells, self.floods / 2).chain(self.cells.iter().copied());
        let (seed, best) = self.explore(seeds).max_by_key(|(_, area)| interest(area))?;
        let starts = spread(&best, SAMPLES.min(self.floods)).chain(best.last().copied()).chain([seed]);
        let trips = starts.filter_map(|start| {
            let area = self.area(start);
            let end = area.iter().copied().max_by_key(|&end| distance(start, end))?;
            (end != start && 3 * interest(&area) >= interest(&best)).then_some((start, end))
        });
        trips.min_by_key(|&(start, end)| Reverse(distance(start, end)))
    }

    fn player_for(&self, enemies: &[Cell]) -> Option<Cell> {
        let (_, area) = self.explore(enemies.iter().copied()).max_by_key(|(_, area)| interest(area))?;
        let clearance = |cell: Cell| enemies.iter().map(|&enemy| distance(enemy, cell)).min();
        let tried = spread(&area, LINKS_A_STAGE / enemies.len());
        tried.filter(|cell| !enemies.contains(cell)).max_by_key(|&cell| clearance(cell))
    }

    fn enemy_for(&self, player: Cell) -> Option<Cell> {
        // Starting where the player could walk to keeps the enemy off the roof.
        [self.area(player), self.cells.clone()].into_iter().find_map(|mut starts| {
            starts.retain(|&start| start != player);
            starts.sort_by_key(|&start| Reverse(distance(start, player)));
            // If a start has no route to the player, then nor has any cell that it reaches.
            let joined = |start: &Cell| matches!(self.graph.why_no_route(*start, player), Ok(None));
            self.explore(starts).map(|(start, _)| start).find(joined)
        })
    }
}

/// At most `count` cells, evenly spaced.
fn spread(cells: &[Cell], count: usize) -> impl Iterator<Item = Cell> {
    cells.iter().copied().step_by(cells.len().div_ceil(count.max(1)).max(1))
}
