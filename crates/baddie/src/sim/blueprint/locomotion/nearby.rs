//! Picks a random place near the opponent.

use crate::blueprint::Moment;
use crate::senses::line_of_fire;
use crate::{Cell, Facing, Tile, World};

const TRIES: u32 = 64;

/// A cell with room for its body, in the opponent's row or column if `is_in_line`. One with a line of fire is
/// preferred. In a platformer it has ground under it, unless the state's `gravity` is 0.
pub(super) fn nearby(moment: &mut Moment<'_, '_>, [min, max]: [f32; 2], is_in_line: bool) -> Option<Cell> {
    let level = moment.situation().level();
    let other = *moment.opponent()?;
    let middle = moment.cell_of(&other);
    let here = moment.cell_at(moment.position());
    let stands = moment.table.world == World::Platformer && moment.overrides().gravity != Some(0.0);
    let reach = max.ceil() as u32;
    let mut blind = None;
    let tile = |cell: Cell, down: i32| level.tile(Cell::new(cell.column, cell.row + down));
    for _ in 0..TRIES {
        let [x, y] = [(); 2].map(|()| moment.rng().below(2 * reach + 1) as i32 - reach as i32);
        let [x, y] =
            if is_in_line { Facing::Right.turned(moment.rng().below(2) as i32).times(x) } else { [x, y] };
        let mut cell = Cell::new(middle.column + x, middle.row + y);
        if stands {
            let Some(fall) = (0..=reach as i32).find(|&fall| tile(cell, fall + 1) != Tile::Empty) else {
                continue;
            };
            cell.row += fall;
        }
        let centre = moment.centre_in(cell);
        let is_fit = (min..=max).contains(&other.position().distance(centre))
            && (!is_in_line || cell.column == middle.column || cell.row == middle.row)
            && (!stands || matches!(tile(cell, 1), Tile::Solid | Tile::OneWay))
            && cell != here
            && moment.has_room_at(centre);
        if is_fit && line_of_fire(level, centre, other.position()) {
            return Some(cell);
        }
        blind = blind.or(is_fit.then_some(cell));
    }
    blind
}
