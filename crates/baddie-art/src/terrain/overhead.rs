//! The art of tiles that look different from above, and of what only routes care about.

use baddie::{Tile, Wrap};

use super::Brush;
use crate::drawing::{Colour, Pen};
use crate::theme::*;

/// Each neighbour, and the strip of the cell that borders it.
const SIDES: [([i32; 2], [f32; 2], [f32; 2]); 4] = [
    ([-1, 0], [0.0, 0.0], [0.08, 1.0]),
    ([1, 0], [0.92, 0.0], [1.0, 1.0]),
    ([0, -1], [0.0, 0.0], [1.0, 0.08]),
    ([0, 1], [0.0, 0.92], [1.0, 1.0]),
];

impl Brush<'_> {
    /// Returns false for a tile that looks the same from the side.
    pub(super) fn paint_from_above(&mut self) -> bool {
        match self.level.tile(self.cell) {
            Tile::Solid => {
                self.border(RIM);
                // The wall's front face gives it height.
                if self.neighbour([0, 1]).is_some_and(|below| below != Tile::Solid) {
                    self.block([0.0, 0.78], [1.0, 1.0], GRID);
                    self.block([0.0, 0.72], [1.0, 0.8], RIM);
                }
            }
            Tile::Water => {
                self.block([0.0, 0.0], [1.0, 1.0], WATER);
                self.border(WATER.toward(PLAYER, 0.5));
                let y = if (self.cell.column + self.cell.row) % 2 == 0 { 0.38 } else { 0.66 };
                let wave = [[0.25, y], [0.38, y - 0.08], [0.5, y], [0.62, y - 0.08], [0.75, y]];
                self.line(&wave, WATER.toward(PLAYER, 0.5), 0.06);
            }
            Tile::Tree => {
                self.block([0.4, 0.6], [0.6, 0.98], DARK_WOOD);
                for centre in [[0.3, 0.52], [0.7, 0.52], [0.5, 0.31]] {
                    self.disc(centre, 0.28, LEAF);
                }
                self.disc([0.44, 0.26], 0.11, LEAF.toward(GREEN, 0.6));
            }
            Tile::Grass => {
                self.block([0.0, 0.0], [1.0, 1.0], LEAF.toward(SKY, 0.6));
                for [x, y] in [[0.28, 0.42], [0.7, 0.84]] {
                    self.line(&[[x - 0.12, y - 0.2], [x, y], [x + 0.12, y - 0.2]], GREEN, 0.05);
                }
            }
            _ => return false,
        }
        true
    }

    pub(super) fn cost(&mut self) {
        self.block([0.0, 0.0], [1.0, 1.0], DARK_WOOD.toward(SKY, 0.6));
        for centre in [[0.25, 0.3], [0.72, 0.45], [0.4, 0.76]] {
            self.disc(centre, 0.06, DARK_WOOD);
        }
    }

    /// A chevron in each open cell of a joined edge, pointing out.
    pub(super) fn exits(&mut self) {
        let wrap = self.level.wrap();
        for ([x, y], ..) in SIDES {
            let is_joined = wrap == Wrap::Both || wrap == if y == 0 { Wrap::X } else { Wrap::Y };
            if is_joined && self.neighbour([x, y]).is_none() {
                let x = x as f32;
                let y = y as f32;
                let point = |out: f32, side: f32| [0.5 + x * out + y * side, 0.5 + y * out + x * side];
                self.line(&[point(0.15, -0.2), point(0.35, 0.0), point(0.15, 0.2)], SOFT_INK, 0.08);
            }
        }
    }

    /// Edges the cell wherever a different tile is next to it.
    fn border(&mut self, colour: Colour) {
        for (offset, from, to) in SIDES {
            if self.neighbour(offset).is_some_and(|other| other != self.level.tile(self.cell)) {
                self.block(from, to, colour);
            }
        }
    }

    fn line(&mut self, points: &[[f32; 2]], colour: Colour, width: f32) {
        let points: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        self.drawing.line(points, Pen::solid(colour, (width * self.view.scale).max(1.0)));
    }
}
