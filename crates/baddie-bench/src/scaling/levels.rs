//! Levels of any size that are alike throughout.

use baddie::{Level, Rng, Tile, World};
use baddie_testkit::rooms;

use crate::Failure;
use crate::peers::corridor;
use crate::platformer::stage::courses;

pub(super) fn of(world: World, size: [i32; 2]) -> Result<Level, Failure> {
    match world {
        World::Platformer => storeys(size),
        World::Flight => corridor::field(size, 0.002, 12),
        _ => Ok(rooms::with_doors(&mut Rng::new(1), size)),
    }
}

/// A side-scroller's course, repeated across and downward. A ladder in each copy joins it to the one above.
fn storeys([width, height]: [i32; 2]) -> Result<Level, Failure> {
    let course = courses(&[]).swap_remove(0);
    let mut level = Level::new(width, height)?;
    for row in 0..height {
        for column in 0..width {
            let within = [column % course.width(), row % course.height()];
            let is_ladder = within[0] == 2 && (course.height() - 1..height - 1).contains(&row);
            level.set([column, row], if is_ladder { Tile::Ladder } else { course.tile(within) })?;
        }
    }
    Ok(level)
}
