//! The memory of a graph, and of an enemy.

use baddie::platformer::{Body, Graph};
use baddie::{Actor, Brain};
use baddie_testkit::bodies;

use super::stage::courses;
use crate::Failure;
use crate::cast::{self, Stage};
use crate::table::{Levels, Row};

const ENEMIES: u16 = 24;
const TICKS: u32 = 600;

pub(super) fn bytes_a_cell(graph: &Graph) -> f64 {
    graph.heap_bytes() as f64 / graph.standing_cells().len().max(1) as f64
}

/// `graph_bytes` for the default body, and the median real level for each standard body.
///
/// # Errors
/// Never.
pub fn graphs(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let motor = bodies::motor(&Body::default());
    let size = |level| bytes_a_cell(&Graph::bake(level, &motor));
    let courses = courses(&levels.platformers);
    let worst = courses.iter().map(size).fold(0.0, f64::max);
    let mut rows = vec![
        Row::figure("graph_bytes", "Bytes for each standing cell, on the worst side-scroller", worst)
            .at_most(512.0),
    ];
    if levels.platformers.is_empty() {
        return Ok(rows);
    }
    let sorted_sizes = |body: &Body| {
        let motor = bodies::motor(body);
        let graphs = levels.platformers.iter().map(|sample| Graph::bake(&sample.level, &motor));
        let mut sizes = Vec::from_iter(graphs.map(|graph| bytes_a_cell(&graph)));
        sizes.sort_unstable_by(f64::total_cmp);
        sizes
    };
    let median = |(name, body)| (name, sorted_sizes(&body)[levels.platformers.len() / 2]);
    let medians = Vec::from_iter(bodies::standard().into_iter().map(median));
    let largest = medians.iter().map(|&(_, size)| size).fold(0.0, f64::max);
    let what = "The median over every real level, for the worst body";
    rows.push(Row::figure("graph_bytes_median", what, largest).at_most(512.0));
    for (name, size) in medians {
        rows.push(Row::figure(format!("graph_bytes_median.{name}"), "The same for one body", size));
    }
    let worst = levels.platformers.iter().map(|sample| size(&sample.level)).fold(0.0, f64::max);
    rows.push(Row::figure("graph_bytes_worst", "The default body's worst real level", worst).at_most(512.0));
    Ok(rows)
}

/// `enemy_bytes`, for the largest kind of enemy and then for each.
///
/// # Errors
/// If an enemy cannot be placed, or none of a kind survives.
pub fn enemies(_: &Levels) -> Result<Vec<Row>, Failure> {
    let mut rows = Vec::new();
    let mut worst = 0.0;
    for (name, brain) in cast::brains()? {
        let bytes = enemy_bytes(&brain).map_err(|error| format!("{name}: {error}"))?;
        rows.push(Row::figure(format!("enemy_bytes.{name}"), "The same for one kind", bytes).at_most(512.0));
        worst = bytes.max(worst);
    }
    rows.insert(
        0,
        Row::figure("enemy_bytes", "Bytes for an enemy of the largest kind", worst).at_most(512.0),
    );
    Ok(rows)
}

/// An `Actor`, and the heap that is freed when one that has been at work is removed.
fn enemy_bytes(brain: &Brain) -> Result<f64, Failure> {
    // A first cast grows the simulation's lists, so that removing the second allocates nothing.
    let mut stage = Stage::new(brain.world())?;
    stage.add(brain, 2 * ENEMIES)?;
    stage.run(1)?;
    stage.clear()?;
    stage.add(brain, ENEMIES)?;
    stage.run(TICKS)?;
    // The graph is shared, and would otherwise be freed with the last of them.
    let graph = stage.sim.actors().find_map(|actor| stage.sim.graph(actor.id())).cloned();
    graph.into_iter().for_each(|graph| stage.sim.add_graph(graph));
    let mut count = Ok(0);
    let freed = -allocation_counter::measure(|| count = stage.clear()).bytes_current;
    match count? {
        0 => Err("none survived".into()),
        count => Ok(size_of::<Actor>() as f64 + freed as f64 / count as f64),
    }
}
