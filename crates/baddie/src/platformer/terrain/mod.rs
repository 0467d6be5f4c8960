//! Where one body can rest in a level.
//!
//! Spots that it can walk between make a *surface*, and a surface or ladder is cut into *pieces* of up to
//! four spots. A block of the level is surveyed when it is first looked at.

mod spot;
mod survey;

use std::sync::OnceLock;

pub(crate) use spot::{Side, Spot, SpotId, side_index};

use super::BodyState;
use super::motor::OFF_GRID;
use super::motor::collider::Collider;
use super::motor::physics::Physics;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::{Cell, Footing, Level};
use spot::SKY;
use survey::Survey;

/// The most spots in a piece.
pub(crate) const PIECE: usize = 4;
/// The least that a span stops short of a lip or a hazard.
pub(crate) const INSET: Fixed = TILE / 32;
/// The side of a block, in cells.
pub(crate) const BLOCK: i32 = 8;
/// A surface has another name after each so many columns, so that finding its name is quick.
const NAMED_COLUMNS: i32 = 256;

#[derive(Clone)]
struct Block {
    /// By [`slot`], the index of a spot.
    indices: [u8; 2 * (BLOCK * BLOCK) as usize],
    /// Piece by piece.
    spots: Vec<Spot>,
}

#[derive(Clone)]
pub(crate) struct Terrain {
    pub level: Level,
    pub physics: Physics,
    climbs: bool,
    blocks: Vec<OnceLock<Option<Box<Block>>>>,
}

#[inline]
fn slot(id: SpotId) -> usize {
    let Cell { column, row } = id.cell();
    (((row & (BLOCK - 1)) * BLOCK + (column & (BLOCK - 1))) * 2) as usize + usize::from(id.is_ladder())
}

impl Terrain {
    pub fn new(level: &Level, physics: &Physics, climbs: bool) -> Self {
        let count = (level.width() + BLOCK - 1) / BLOCK * ((level.height() + SKY + BLOCK - 1) / BLOCK);
        Self {
            level: level.clone(),
            physics: *physics,
            climbs,
            blocks: vec![OnceLock::new(); count as usize],
        }
    }

    pub fn collider(&self) -> Collider<'_> {
        let Physics { half_width, height, max_rise, .. } = self.physics;
        Collider { level: &self.level, half_width, height, max_rise }
    }

    /// The cells round a change whose spots it can alter.
    pub fn around(&self, area: Area) -> Area {
        area.grown(cell_of(self.physics.half_width) + 3, cell_of(self.physics.height) + 4)
    }

    /// Takes an edited level of the same size, and forgets the spots near the cells that differ.
    pub fn edit(&mut self, level: &Level, changed: &[Cell]) {
        self.level.clone_from(level);
        for &cell in changed {
            self.blocks_in(self.around(Area::of(cell))).for_each(|block| _ = self.blocks[block].take());
        }
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    #[inline]
    fn blocks_across(&self) -> i32 {
        (self.level.width() + BLOCK - 1) / BLOCK
    }

    /// The index of the block that holds a cell.
    #[inline]
    pub fn block_of(&self, Cell { column, row }: Cell) -> Option<usize> {
        let is_inside =
            (0..self.level.width()).contains(&column) && (-SKY..self.level.height()).contains(&row);
        is_inside.then(|| ((row + SKY) / BLOCK * self.blocks_across() + column / BLOCK) as usize)
    }

    pub fn blocks_in(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let across = self.blocks_across();
        let [left, right] = [area.left.max(0), area.right.min(self.level.width() - 1)];
        let [top, bottom] = [area.top.max(-SKY), area.bottom.min(self.level.height() - 1)];
        let rows = (top + SKY) / BLOCK..=(bottom + SKY).div_euclid(BLOCK);
        rows.flat_map(move |row| {
            (left / BLOCK..=right.div_euclid(BLOCK)).map(move |at| (row * across + at) as usize)
        })
    }

    /// The whole level, with the sky that can be stood in.
    pub fn whole(&self) -> Area {
        Area::new((0, self.level.width() - 1), (-SKY, self.level.height() - 1))
    }

    #[inline]
    fn block(&self, index: usize) -> Option<&Block> {
        self.blocks[index].get_or_init(|| self.survey(index as i32)).as_deref()
    }

    /// A block's spots, piece by piece.
    #[inline]
    pub fn spots_of(&self, block: usize) -> &[Spot] {
        self.block(block).map_or(&[], |block| &block.spots)
    }

    pub fn spots_in(&self, area: Area) -> impl Iterator<Item = &Spot> {
        let near = self.blocks_in(area).flat_map(|block| self.spots_of(block));
        near.filter(move |spot| area.contains(spot.id.cell()))
    }

    /// The pieces of every block that meets an area.
    pub fn pieces_near(&self, area: Area) -> impl Iterator<Item = &[Spot]> {
        self.blocks_in(area).flat_map(|block| self.spots_of(block).chunk_by(|a, b| a.piece == b.piece))
    }

    /// A spot's block, and its index there.
    #[inline]
    pub fn locate(&self, id: SpotId) -> Option<(usize, usize)> {
        let block = self.block_of(id.cell())?;
        let index = self.block(block)?.indices[slot(id)];
        (index != u8::MAX).then_some((block, index.into()))
    }

    #[inline]
    pub fn spot(&self, id: SpotId) -> Option<&Spot> {
        let block = self.block(self.block_of(id.cell())?)?;
        block.spots.get(usize::from(block.indices[slot(id)]))
    }

    /// The spots of the piece that a spot is in, or none.
    #[inline]
    pub fn piece(&self, id: SpotId) -> &[Spot] {
        let Some((block, index)) = self.locate(id) else { return &[] };
        let spots = self.spots_of(block);
        &spots[index - usize::from(spots[index].index)..][..spots[index].count.into()]
    }

    /// This spot, then each further one of its surface or ladder in a direction.
    pub fn along<'a>(&'a self, spot: &'a Spot, direction: i32) -> impl Iterator<Item = &'a Spot> + Clone {
        std::iter::successors(Some(spot), move |spot| self.spot(spot.next(direction)?))
    }

    /// The furthest spot in a direction, at most so many on.
    pub fn end<'a>(&'a self, spot: &'a Spot, direction: i32, most: usize) -> &'a Spot {
        self.along(spot, direction).take(most.saturating_add(1)).last().unwrap_or(spot)
    }

    /// Names the surface or ladder that a spot is on.
    pub fn surface(&self, spot: &Spot) -> SpotId {
        self.end(spot, -1, spot.id.place().rem_euclid(NAMED_COLUMNS) as usize).id
    }

    /// Whether a body can walk or climb from one spot to another.
    pub fn joins(&self, from: &Spot, to: &Spot) -> bool {
        let places = to.id.place() - from.id.place();
        self.end(from, places, places.unsigned_abs() as usize).id == to.id
    }

    /// Whether a piece is at most so many spots along the surface or ladder from a spot.
    #[inline]
    pub fn leads_to(&self, spot: &Spot, piece: SpotId, most: usize) -> bool {
        let direction = if piece.place() < spot.id.place() { -1 } else { 1 };
        spot.piece == piece || self.along(spot, direction).take(most + 1).any(|spot| spot.piece == piece)
    }

    /// The spot that a body stands on or holds.
    #[inline]
    pub fn spot_of(&self, body: &BodyState) -> Option<&Spot> {
        match body.footing {
            Footing::Ground => self.under(body.x, body.feet),
            Footing::Ladder => self.rung_at(body.x, body.feet),
            Footing::Air => None,
        }
    }

    /// The spot of the ground that is at these feet, or very near.
    #[inline]
    pub fn under(&self, x: Fixed, feet: Fixed) -> Option<&Spot> {
        let cell = Cell::new(cell_of(x), cell_of(feet - 1));
        let usual = self.block_of(cell).and_then(|_| self.spot(SpotId::new(cell, false)));
        usual.filter(|spot| spot.feet == feet).or_else(|| self.nearly_under(cell, x, feet))
    }

    fn nearly_under(&self, cell: Cell, x: Fixed, feet: Fixed) -> Option<&Spot> {
        let cells = Area::of(cell).grown(1, 1).cells().filter(|&cell| self.block_of(cell).is_some());
        let off = |at: Fixed, [least, most]: [Fixed; 2]| (least - at).max(at - most).max(0);
        let fits = cells.filter_map(|cell| self.spot(SpotId::new(cell, false))).filter_map(|spot| {
            let aside = off(x, spot.span);
            let above = off(feet, spot.heights());
            (aside <= self.physics.clearance + TILE / 8 && above <= OFF_GRID).then_some((aside + above, spot))
        });
        fits.min_by_key(|fit| fit.0).map(|fit| fit.1)
    }

    fn rung_at(&self, x: Fixed, feet: Fixed) -> Option<&Spot> {
        let rows =
            (cell_of(feet - self.physics.height)..=cell_of(feet - 1)).rev().chain([cell_of(feet - 1) + 1]);
        let cells = rows.map(|row| Cell::new(cell_of(x), row)).filter(|&cell| self.block_of(cell).is_some());
        { cells }.find_map(|cell| self.spot(SpotId::new(cell, true)))
    }

    pub fn heap_bytes(&self) -> usize {
        let blocks = self.blocks.iter().filter_map(|block| block.get()?.as_ref());
        self.level.heap_bytes()
            + size_of_val(&self.blocks[..])
            + blocks.map(|block| size_of::<Block>() + size_of_val(&block.spots[..])).sum::<usize>()
    }

    #[cold]
    fn survey(&self, index: i32) -> Option<Box<Block>> {
        let left = index % self.blocks_across() * BLOCK;
        let top = index / self.blocks_across() * BLOCK - SKY;
        let inset = self.physics.clearance.max(INSET);
        let survey = Survey { collider: self.collider(), inset, climbs: self.climbs };
        let mut found = survey.spots(Area::new((left, left + BLOCK - 1), (top, top + BLOCK - 1)));
        if found.is_empty() {
            return None;
        }
        let mut block = Block { indices: [u8::MAX; _], spots: Vec::with_capacity(found.len()) };
        while !found.is_empty() {
            let start = block.spots.len();
            let mut next = Some(0);
            while let Some(spot) = next.map(|index| found.remove(index)) {
                let onward = spot.next(1).filter(|id| id.place().rem_euclid(PIECE as i32) != 0);
                next = found.iter().position(|other| Some(other.id) == onward);
                block.indices[slot(spot.id)] = block.spots.len() as u8;
                block.spots.push(spot);
            }
            let piece = block.spots[start].id;
            let count = (block.spots.len() - start) as u8;
            for (index, spot) in (0..).zip(&mut block.spots[start..]) {
                (spot.piece, spot.index, spot.count) = (piece, index, count);
            }
        }
        Some(Box::new(block))
    }
}
