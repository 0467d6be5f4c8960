//! Lengths as integers, so that a move gives the same bits everywhere in a level and on every machine.

/// A length in 1/65536 of a tile, or a speed in those units per tick.
pub(crate) type Fixed = i32;

const SHIFT: u32 = 16;
pub(crate) const TILE: Fixed = 1 << SHIFT;
pub(crate) const HALF: Fixed = TILE / 2;

/// Beyond the largest level, yet small enough that the difference of two positions fits.
pub(crate) const FAR: Fixed = 12_000 * TILE;

/// Rounds to the nearest unit. NaN becomes zero, and huge values are clamped.
pub(crate) fn from_tiles(tiles: impl Into<f64>) -> Fixed {
    ((tiles.into() * f64::from(TILE)).round() as Fixed).clamp(-FAR, FAR)
}

#[inline]
pub(crate) fn to_tiles(length: Fixed) -> f32 {
    length as f32 / TILE as f32
}

/// A time as a whole number of ticks.
pub(crate) fn ticks(seconds: f32, tick_rate: u32) -> u32 {
    (f64::from(seconds) * f64::from(tick_rate)).round() as u32
}

/// Half of a body's side, for one so many times as large. It stays within what a body may have.
pub(crate) fn resized(half: Fixed, size: f32) -> Fixed {
    from_tiles(to_tiles(half) * size).clamp(half.min(TILE / 32), half.max(4 * TILE))
}

/// The column or row that holds a coordinate.
#[inline]
pub(crate) const fn cell_of(coordinate: Fixed) -> i32 {
    coordinate >> SHIFT
}

/// The length of a straight line with these two sides.
#[inline]
pub(crate) fn hypotenuse(dx: Fixed, dy: Fixed) -> i64 {
    let square = i64::from(dx).unsigned_abs().pow(2) + i64::from(dy).unsigned_abs().pow(2);
    // A float's root is several times quicker than `isqrt`, and out by at most one.
    let root = (square as f64).sqrt() as u64;
    (root + u64::from((root + 1).pow(2) <= square) - u64::from(root.pow(2) > square)) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_hypotenuse_is_the_whole_square_root() {
        let mut rng = Rng::new(1);
        let random = (0..20_000).map(|_| [(); 2].map(|()| rng.next_u64() as Fixed >> rng.below(32)));
        for [dx, dy] in random.chain([[Fixed::MIN; 2], [Fixed::MAX, 0], [3 << 28, 4 << 28], [0, 0]]) {
            let square = i128::from(dx).pow(2) + i128::from(dy).pow(2);
            assert_eq!(i128::from(hypotenuse(dx, dy)), square.isqrt(), "{dx} {dy}");
        }
    }
}
