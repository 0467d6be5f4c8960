//! The memory of a graph, and of an enemy.

use baddie::platformer::{Body, Graph};
use baddie::{Actor, Brain, Placement, Sim, World};
use baddie_testkit::bodies;

use super::stage::courses;
use crate::Failure;
use crate::table::{Levels, Row};

pub(super) fn bytes_a_cell(graph: &Graph) -> f64 {
    graph.heap_bytes() as f64 / graph.standing_cells().len().max(1) as f64
}

/// `graph_bytes`, for the default body.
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
    let mut all = Vec::from_iter(levels.platformers.iter().map(|sample| size(&sample.level)));
    all.sort_unstable_by(f64::total_cmp);
    eprintln!("{all:.0?}");
    for (key, what, size) in [
        ("graph_bytes_median", "The median over every real level", all.get(all.len() / 2)),
        ("graph_bytes_worst", "The worst of them", all.last()),
    ] {
        rows.extend(size.map(|&size| Row::figure(key, what, size).at_most(512.0)));
    }
    Ok(rows)
}

/// tmp
pub fn enemies(_: &Levels) -> Result<Vec<Row>, Failure> {
    use baddie::platformer::*;
    eprintln!(
        "actor {} hunter {} guard {} ray {} patrol {} chaser {}",
        size_of::<Actor>(),
        size_of::<Hunter>(),
        size_of::<Guard>(),
        size_of::<RayFighter>(),
        size_of::<Patrol>(),
        size_of::<HintChaser>()
    );
    Ok(vec![])
}
