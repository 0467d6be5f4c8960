//! Finds the spots of a block of cells by trying the body's box against the terrain.

use super::spot::{Side, Spot, SpotId};
use crate::Cell;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, HALF, TILE, cell_of};
use crate::level::{Planes, Tile};
use crate::platformer::motor::collider::{Collider, last_where};

/// Slopes are walked in steps this long, so that no lip is jumped.
const STRIDE: Fixed = TILE / 16;
const GROUND: Planes = Planes::FULL.or(Planes::ONE_WAY).or(Planes::SHAPED);

/// An x and the feet there.
type Point = (Fixed, Fixed);

pub(super) struct Survey<'a> {
    pub collider: Collider<'a>,
    /// How much of the box stays on the ground at a lip.
    pub inset: Fixed,
    pub climbs: bool,
}

impl Survey<'_> {
    /// Column by column. They are not yet in pieces.
    pub fn spots(&self, area: Area) -> Vec<Spot> {
        let level = self.collider.level;
        let beside = cell_of(self.collider.half_width) + 1;
        let mut spots = Vec::new();
        if !level.any(GROUND.or(Planes::LADDER), area.grown(beside, 1)) || level.all(Planes::FULL, area) {
            return spots;
        }
        for column in area.left..=area.right.min(level.width() - 1) {
            for row in area.top..=area.bottom.min(level.height() - 1) {
                let cell = Cell::new(column, row);
                if level.any(GROUND, Area::new((column - beside, column + beside), (row, row + 1))) {
                    spots.extend(self.ground(cell).or_else(|| self.nook(cell)));
                }
                if self.climbs {
                    spots.extend(self.rung(cell));
                }
            }
        }
        spots
    }

    /// The feet of a body that stands at `x` with them in a row.
    fn stands(&self, x: Fixed, row: i32) -> Option<Fixed> {
        let collider = &self.collider;
        let feet = collider.ground(x, row * TILE + 1, TILE - 1, true).filter(|ground| ground.slide == 0)?.y;
        (collider.fits(x, feet) && !collider.touches_hazard(x, feet)).then_some(feet)
    }

    fn ground(&self, cell: Cell) -> Option<Spot> {
        let x = cell.column * TILE + HALF;
        Some(self.spot(cell, (x, self.stands(x, cell.row)?), [TILE; 2]))
    }

    /// A surface that holds no column's middle. It has an end where a side of the box meets a tile line.
    fn nook(&self, cell: Cell) -> Option<Spot> {
        let left = cell.column * TILE;
        let overhang = self.collider.half_width % TILE;
        let nudges: &[Fixed] = if self.collider.level.uses(Planes::SHAPED) { &[0, -1, 1] } else { &[0] };
        let lines = [overhang, (TILE - overhang) % TILE].into_iter();
        let offsets = lines.flat_map(|line| nudges.iter().map(move |nudge| line + nudge));
        offsets.filter(|offset| (0..TILE).contains(offset)).find_map(|offset| {
            let at = (left + offset, self.stands(left + offset, cell.row)?);
            let to_middles = [(offset - HALF).rem_euclid(TILE), (HALF - offset).rem_euclid(TILE)];
            let is_cut_off = self.go(at, -to_middles[0]).is_err() && self.go(at, to_middles[1]).is_err();
            is_cut_off.then(|| self.spot(cell, at, to_middles))
        })
    }

    /// `to_middles` is how far it is to the middle of the next column on each side.
    fn spot(&self, cell: Cell, at: Point, to_middles: [Fixed; 2]) -> Spot {
        let [left, right] = [(-1, to_middles[0]), (1, to_middles[1])].map(|(direction, distance)| {
            let go = |distance: Fixed| self.go(at, direction * distance);
            if let Ok((_, feet)) = go(distance) {
                let edge = go(HALF - Fixed::from(direction > 0)).unwrap_or(at);
                return (Side::Open((cell_of(feet - 1) - cell.row) as i8), edge);
            }
            let furthest = last_where(0, distance, |distance| go(distance).is_ok());
            let side = go(furthest + 1).err().unwrap_or(Side::Wall);
            let distance = if side == Side::Wall { furthest } else { (furthest - self.inset).max(0) };
            (side, go(distance).unwrap_or(at))
        });
        let id = SpotId::new(cell, false);
        Spot {
            id,
            piece: id,
            x: at.0,
            feet: at.1,
            span: [left.1.0, right.1.0],
            ends: [left.1.1, right.1.1],
            sides: [left.0, right.0],
            index: 0,
            count: 1,
        }
    }

    /// Where a walk ends, or what stops it.
    fn go(&self, mut at: Point, mut dx: Fixed) -> Result<Point, Side> {
        let collider = &self.collider;
        let around = Area::new(collider.columns(at.0), collider.rows(at.1)).grown(2, 2);
        let sloped = collider.level.uses(Planes::SHAPED) && collider.level.any(Planes::SHAPED, around);
        while dx != 0 {
            // On the flat every gap is centred on a half tile, so a step that ends on those crosses none.
            let to_half = HALF - (at.0 * dx.signum()).rem_euclid(HALF);
            let stride = if sloped { STRIDE } else { to_half };
            let part = dx.clamp(-stride, stride);
            (at, dx) = (self.step(at, part)?, dx - part);
        }
        Ok(at)
    }

    /// One step that can also be walked back.
    fn step(&self, (x, feet): Point, dx: Fixed) -> Result<Point, Side> {
        let collider = &self.collider;
        let (to_x, to_feet) = collider.slide(x, feet, dx, true);
        if to_x != x + dx {
            Err(Side::Wall)
        } else if collider.touches_hazard(to_x, to_feet) {
            Err(Side::Hazard)
        } else if !collider.is_supported(to_x, to_feet)
            || collider.slide(to_x, to_feet, -dx, true) != (x, feet)
        {
            Err(Side::Lip)
        } else {
            Ok((to_x, to_feet))
        }
    }

    fn is_clear(&self, (x, feet): Point) -> bool {
        self.collider.fits(x, feet) && !self.collider.touches_hazard(x, feet)
    }

    /// Where a body holds a cell of a ladder: as near to its middle as there is room.
    fn hold(&self, cell: Cell) -> Option<Point> {
        if self.collider.level.tile(cell) != Tile::Ladder {
            return None;
        }
        let left = cell.column * TILE;
        let top = cell.row * TILE;
        let overhang = self.collider.half_width % TILE;
        let offsets = [HALF, overhang, (TILE - overhang) % TILE];
        let depths = [HALF, TILE - STRIDE, TILE + self.collider.height - STRIDE];
        let places = depths.into_iter().flat_map(|depth| offsets.map(|offset| (left + offset, top + depth)));
        { places }.find(|&at| self.is_clear(at) && !self.collider.is_supported(at.0, at.1))
    }

    fn rung(&self, cell: Cell) -> Option<Spot> {
        let (x, feet) = self.hold(cell)?;
        let sides = [-1, 1].map(|rows: i8| match self.hold(cell.plus([0, rows.into()])) {
            Some((next_x, next_feet)) if self.is_clear((next_x, feet)) && self.is_clear((x, next_feet)) => {
                Side::Open(rows)
            }
            _ => Side::Wall,
        });
        // At a ladder's foot a body can hang by its head.
        let top = cell.row * TILE + 1;
        let hanging = (cell.row + 1) * TILE + self.collider.height - 1;
        let hangs = sides[1] == Side::Wall && self.is_clear((x, (cell.row + 1) * TILE + 1));
        let bottom = if hangs { hanging } else { feet.max((cell.row + 1) * TILE) };
        let id = SpotId::new(cell, true);
        let left = cell.column * TILE;
        let span = [left, left + TILE - 1];
        Some(Spot { id, piece: id, x, feet, span, ends: [top, bottom], sides, index: 0, count: 1 })
    }
}
