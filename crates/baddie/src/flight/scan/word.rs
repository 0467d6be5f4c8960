//! The nearest corridor across the whole field, from one word of the rows round a ship.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::Level;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::rect::Rect;

/// Its rows. `None` if there is none, or the rows past the word could change the answer. Top and bottom must not
/// be joined.
#[inline(always)]
pub(super) fn nearest(level: &Level, ship: Rect, fewest_rows: i32) -> Option<Range<i32>> {
    let height = level.height();
    let home = cell_of(ship.top);
    if !(0..height).contains(&home) {
        return None;
    }
    let first = (home - 32).min(height - 64).max(0);
    let clear = !level.blocked_rows_from(first) & u64::MAX >> (64 - height.min(64));
    // The rows at which a band could start and still be tall enough.
    let mut tops = clear;
    for _ in 1..fewest_rows {
        tops &= tops >> 1;
        if tops == 0 {
            return None;
        }
    }
    let tops = tops & !(clear << 1);
    // The band that holds the ship's top row is the first of those upward.
    let below = tops & !1 << (home - first);
    let above = tops ^ below;
    let end_of = |top: u32| first + (top + (!clear.wrapping_shr(top)).trailing_zeros()) as i32;
    let up_top = (above | 1).ilog2();
    let down_top = below.trailing_zeros();
    let rise = select_unpredictable(above == 0, Fixed::MAX, ship.bottom - end_of(up_top) * TILE);
    let fall = select_unpredictable(below == 0, Fixed::MAX, (first + down_top as i32) * TILE - ship.top);
    let top = select_unpredictable(fall < rise, down_top, up_top);
    let rows = first + top as i32..end_of(top);
    // The band may go on past the word, and another may lie there.
    let is_sure = || {
        (rows.start.max(1) > first)
            & (rows.end.min(height - 1) < first + 64)
            & (rise.min(fall).max(0) < (32 - fewest_rows) * TILE)
    };
    (tops != 0 && (height <= 64 || is_sure())).then_some(rows)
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
                        Search::new(&level, ship, 1, &params).by_rows().next().map(|band| band.rows()),
                        "{ship:?}"
                    );
                    answers += 1;
                }
            }
        }
        assert!(answers > 3000, "{answers}");
    }
}
