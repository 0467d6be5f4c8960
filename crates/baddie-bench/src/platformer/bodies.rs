//! What each kind of body costs to bake.

use baddie::platformer::{Baker, Body, Graph};
use baddie_testkit::{bodies, levels};

use super::memory::bytes_a_cell;
use super::stage::courses;
use crate::corpus::Sample;
use crate::{Failure, timing};

/// Prints a row for each body on the first side-scroller, and for the default one on a crowded level.
///
/// # Errors
/// Never.
pub fn report(real: &[Sample]) -> Result<(), Failure> {
    let course = courses(real).swap_remove(0);
    let crowded = levels::random(1, 200, 14);
    let on_the_course =
        bodies::standard().into_iter().map(|(name, body)| ("side-scroller", &course, name, body));
    println!("| Level | Body | One thread, ms | Links | Bytes a cell |\n|---|---|--:|--:|--:|");
    for (kind, level, name, body) in on_the_course.chain([("crowded", &crowded, "default", Body::default())])
    {
        let motor = bodies::motor(&body);
        let time = timing::least(|| Baker::new(level, &motor).finish());
        let graph = Graph::bake(level, &motor);
        let width = level.width();
        let height = level.height();
        let links = graph.link_count();
        let bytes = bytes_a_cell(&graph);
        println!("| {kind} {width}×{height} | {name} | {:.1} | {links} | {bytes:.0} |", time * 1000.0);
    }
    Ok(())
}
