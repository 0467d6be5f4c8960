//! Rough answers about a flight between two places, for those that move and so have no links.

use super::Graph;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of, from_tiles, to_tiles};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::platformer::terrain::Spot;

/// No such flight is tried that falls further, or goes further across, in tiles.
const DEEPEST: f32 = 14.0;
const WIDEST: f32 = 24.0;

/// Somewhere to stand, at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ledge {
    /// The least and greatest x of a body on it, and where one would rest.
    pub span: [Fixed; 2],
    pub x: Fixed,
    pub feet: Fixed,
}

impl From<&Spot> for Ledge {
    fn from(spot: &Spot) -> Self {
        Self { span: spot.span, x: spot.x, feet: spot.feet }
    }
}

impl Ledge {
    pub fn gap(&self, other: &Self) -> Fixed {
        (other.span[0] - self.span[1]).max(self.span[0] - other.span[1]).max(0)
    }
}

impl Graph {
    pub(crate) fn ledge_on(&self, deck: Rect) -> Ledge {
        let overhang = self.motor().physics.half_width * 2 / 3;
        Ledge { span: [deck.left - overhang, deck.right + overhang], x: deck.centre()[0], feet: deck.top }
    }

    /// How high a flight can rise, if it is not a jump but is thrown so high.
    pub(crate) fn rise(&self, thrown: Option<f32>) -> f32 {
        thrown.map_or(self.table.highest(), |height| height + self.table.rise_left(0, 0))
    }

    /// How far across a flight that ends so much higher can go.
    fn range(&self, up: f32, thrown: Option<f32>) -> f32 {
        let table = &self.table;
        let rise = self.rise(thrown);
        match thrown {
            Some(_) => {
                (table.fall.ticks(rise, 0.0) + table.glide.ticks(rise - up, 0.0) + 1.0) * table.air_speed
            }
            None => table.reach(up),
        }
    }

    /// The box that holds every ledge within a flight of one in this box, either way.
    pub(crate) fn within_flight(&self, rect: Rect, thrown: Option<f32>) -> Rect {
        let across = from_tiles(self.range(-DEEPEST, thrown).min(WIDEST) + 2.0);
        let down = from_tiles(self.rise(thrown).clamp(DEEPEST, 128.0) + 1.0);
        Rect {
            left: rect.left - across,
            top: rect.top - down,
            right: rect.right + across,
            bottom: rect.bottom + down,
        }
    }

    /// About how many ticks a flight takes, or else how far out of reach its end is.
    pub(crate) fn flight(&self, from: &Ledge, to: &Ledge, thrown: Option<f32>) -> Result<f32, Fixed> {
        let table = &self.table;
        let up = to_tiles(from.feet - to.feet);
        let gap = to_tiles(from.gap(to));
        let too_steep = (up - self.rise(thrown)).max(-up - DEEPEST);
        let too_far = gap - self.range(up.clamp(-DEEPEST, self.rise(thrown)), thrown).min(WIDEST);
        if too_steep > 0.0 || too_far > 0.0 {
            // Falling further also carries further.
            return Err(from_tiles(too_steep.max(too_far / 3.0)));
        }
        let falls = up <= 0.0 && gap <= (table.fall.ticks(-up, 0.0) + 1.0) * table.air_speed;
        let air = match thrown {
            Some(height) => table.fall.ticks(height, 0.0) + table.fall.ticks(height - up, 0.0),
            None => table.flight_ticks(if falls { 0.0 } else { up.max(0.25) }, up, false),
        };
        let across = (to.span[0] - from.x).max(from.x - to.span[1]).max(0);
        Ok(air.max(to_tiles(across) / table.air_speed.max(table.ground.speed()).max(1e-4)))
    }

    /// Whether tiles leave a way up, across and down between two ledges.
    pub(crate) fn is_open_between(&self, from: &Ledge, to: &Ledge, thrown: Option<f32>) -> bool {
        let is_free = |[one, other]: [Fixed; 2], [top, bottom]: [i32; 2]| {
            let columns = (cell_of(one.min(other)), cell_of(one.max(other)));
            !self.level().any(Planes::FULL, Area::new(columns, (top, bottom)))
        };
        let [start, end] = [from.feet, to.feet].map(|feet| cell_of(feet - TILE / 4));
        let highest = cell_of(from.feet - from_tiles(self.rise(thrown).min(128.0)) - TILE / 4);
        let near = from.x.clamp(to.span[0].min(to.x), to.span[1].max(to.x));
        [
            [from.x, near],
            [from.x, to.x],
            [from.x, to.span[0]],
            [from.x, to.span[1]],
            [from.span[0], to.x],
            [from.span[1], to.x],
        ]
        .into_iter()
        .any(|[take_off, landing]| {
            let mut peaks = (highest.min(start)..=start.min(end)).rev().take(5);
            peaks.any(|peak| {
                is_free([take_off; 2], [peak, start])
                    && is_free([take_off, landing], [peak; 2])
                    && is_free([landing; 2], [peak, end])
            })
        })
    }
}
