//! The nearest corridor across the whole field, from one word of the rows round a ship.

use std::hint::select_unpredictable;

use super::Corridor;
use crate::Level;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::rect::Rect;

/// `None` if there is none, or the rows past the word could change the answer. Top and bottom must not
/// be joined.
#[inline(always)]
pub(super) fn nearest(level: &Level, ship: Rect, fewest_rows: i32) -> Option<Corridor> {
    let height = level.height();
    let home = cell_of(ship.top);
    if !(0..height).contains(&home) || fewest_rows >= 64 {
        return None;
    }
    let first = (home - 32).min(height - 64).max(0);
    let mut tall = !level.blocked_rows_from(first) & u64::MAX >> (64 - height.min(64));
    // Shrinking every band and growing it back leaves those that are tall enough.
    for _ in 1..fewest_rows {
        tall &= tall >> 1;
    }
    for _ in 1..fewest_rows {
        tall |= tall << 1;
    }
    // The band that holds the ship's top row is the first of those upward. A carry from that row clears it.
    let own = 1 << (home - first);
    let below = tall & tall.wrapping_add(tall & own) & !(own - 1);
    let above = tall ^ below;

    let up_end = first + 64 - above.leading_zeros() as i32;
    let down_top = first + below.trailing_zeros() as i32;
    let rise = select_unpredictable(above == 0, Fixed::MAX, (ship.bottom - up_end * TILE).max(0));
    let fall = select_unpredictable(below == 0, Fixed::MAX, down_top * TILE - ship.top);
    let up_top = first + 64 - (above & !(above << 1)).leading_zeros() as i32 - 1;
    let down_end = first + (below << 1 & !below).trailing_zeros() as i32;
    let top = select_unpredictable(fall < rise, down_top, up_top);
    let end = select_unpredictable(fall < rise, down_end, up_end);

    let distance = rise.min(fall);
    let last = first + 64;
    let is_sure_above =
        || (first == 0) | (top > first) & (distance < ship.bottom - (first + fewest_rows) * TILE);
    let is_sure_below =
        || (last >= height) | (end < last) & (distance < (last - fewest_rows) * TILE - ship.top);
    (tall != 0 && (height <= 64 || is_sure_above() & is_sure_below())).then(|| Corridor::new(top..end, ship))
}

#[cfg(test)]
mod tests {
    use super::super::Search;
    use super::*;
    use crate::flight::ScanParams;
    use crate::{Observation, Rng, Tile};

    #[test]
    fn it_agrees_with_a_search_of_every_row() {
        let mut rng = Rng::new(1);
        let mut answers = 0;
        for _ in 0..600 {
            let height = 1 + rng.below(200) as i32;
            let share = [0.0, 0.02, 0.3, 0.7, 0.9][rng.below(5) as usize];
            let mut level = Level::new(1, height as usize).unwrap();
            (0..height)
                .filter(|_| rng.unit() < share)
                .for_each(|row| level.set([0, row], Tile::Solid).unwrap());
            for _ in 0..50 {
                let y = rng.below(4 * height as u32 + 40) as f32 / 4.0 - 5.0;
                let [size, rows] = [(); 2].map(|()| [1, 1, 2, 3, 30, 64, 70][rng.below(7) as usize]);
                let ship = Observation::new([0.5, y], [1.0, size as f32]).rect();
                let params = ScanParams { corridor_rows: rows, ..ScanParams::default() };
                if let Some(found) = nearest(&level, ship, rows.max(size) as i32) {
                    assert_eq!(
                        Some(found),
                        Search::new(&level, ship, 1, &params).by_rows().next(),
                        "{ship:?}"
                    );
                    answers += 1;
                }
            }
        }
        assert!(answers > 3000, "{answers}");
    }
}
