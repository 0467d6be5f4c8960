//! The open space from which a piece can be reached, cell by cell and with no flight run.
//!
//! It goes back in time from the piece: up through where a body was falling, then down through where it was
//! rising. It errs toward yes. The coarse graph reads its links from it, and the prover its heuristic.

use std::ops::Range;

use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::level::Planes;
use crate::platformer::table::MoveTable;
use crate::platformer::terrain::{Side, Spot, SpotId, Terrain};
use crate::{Cell, Level};

/// The most that a link goes sideways, down, and up by way of walls, in cells.
pub(crate) const WIDEST: i32 = 60;
pub(crate) const DEEPEST: i32 = 512;
pub(crate) const HIGHEST: i32 = 64;
/// Above [`NEAR_ROWS`], the sweep ends after this many rows with something to fall from.
const MOST_LEDGES: u32 = 4;
const NEAR_ROWS: i32 = 12;
/// A ledge counts only with this many open rows above it, as a longer fall has to be able to break there.
const HEADROOM: i32 = 4;

/// What is known of a cell. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label(u32);

impl Label {
    const NONE: Self = Self(u32::MAX);
    const COLUMN: u32 = 1 << 20;
    const RELAYED: u32 = 1 << 2;

    /// The columns to cross before the piece, or before a wall or platform to jump from again.
    #[inline]
    pub fn columns(self) -> i32 {
        (self.0 >> 20) as i32
    }

    /// Whether there is such a wall or platform.
    pub fn is_relayed(self) -> bool {
        self.0 & Self::RELAYED != 0
    }

    /// The index of the spot that it comes to first.
    pub fn entry(self) -> usize {
        self.0 as usize & 3
    }

    #[inline]
    fn peak(self) -> i32 {
        (self.0 >> 3 & 0xFFF) as i32
    }

    #[inline]
    fn with_peak(self, peak: i32) -> Self {
        if self == Self::NONE { self } else { Self(self.0 & !(0xFFF << 3) | (peak as u32) << 3) }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sweep {
    /// The cells that it has looked at.
    pub area: Area,
    /// The lowest row of the piece.
    base: i32,
    /// Whether it is for one move's window, where columns are counted all the way to the piece.
    pub is_guide: bool,
    /// Row by row upward from `base`, and downward from the top.
    falling: Vec<Label>,
    rising: Vec<Label>,
    /// For each row of `falling`, where the body fits.
    open: Vec<u128>,
}

/// The bits of a row of the level, from a column that is in it.
pub(super) fn bits(level: &Level, planes: Planes, area: Area, row: i32) -> u128 {
    if !(0..level.height()).contains(&row) || !level.uses(planes) {
        return 0;
    }
    let word = |first: i32| match (area.right + 1 - first).min(64) {
        count @ 1.. => u128::from(level.row_bits(planes, Cell::new(first, row), count)),
        _ => 0,
    };
    word(area.left) | word(area.left + 64) << 64
}

impl Sweep {
    /// Returns its cost in steps. With no `window` it goes as far as any link could come from.
    pub fn run(&mut self, terrain: &Terrain, table: &MoveTable, piece: &[Spot], window: Option<Area>) -> u32 {
        let level = &terrain.level;
        let Some(first) = piece.first() else { return 0 };
        let rows = piece.iter().flat_map(Spot::heights).map(|feet| cell_of(feet - 1));
        let (top, base) = rows.fold((i32::MAX, i32::MIN), |(top, base), row| (top.min(row), base.max(row)));
        let relays = table.jumps_off_walls() || table.carries_momentum();
        // A guide should lead to a wall when a jump would only nearly do.
        let slack = if window.is_some() && table.jumps_off_walls() { 0.25 } else { 1.0 };
        let rise = (table.highest().min(HIGHEST as f32) + slack) as i32;
        let beside =
            (table.reach(-(top + 1).min(40) as f32) * if relays { 1.5 } else { 1.0 }).min(99.0) as i32 + 3;
        let column = first.id.cell().column;
        let bounds = window.unwrap_or(Area::new((column - beside, column + 3 + beside), (-1, i32::MAX)));
        let columns = (
            bounds.left.max(column - WIDEST).max(0),
            bounds.right.min(column + 3 + WIDEST).min(level.width() - 1),
        );
        let depth = if table.jumps_off_walls() { HIGHEST } else { rise * (1 + i32::from(relays)) };
        let bottom = (base + depth).min(bounds.bottom).min(level.height() - 1).max(base);
        (self.area, self.base, self.is_guide) = (Area::new(columns, (base, bottom)), base, window.is_some());
        self.sweep_up(terrain, table, piece, (top, bounds.top.max(base - DEEPEST).max(-1)));
        self.sweep_down(terrain, table, rise);
        ((self.falling.len() + self.rising.len()) / 16) as u32 + 8
    }

    #[inline]
    fn width(&self) -> usize {
        (self.area.right - self.area.left + 1) as usize
    }

    fn sweep_up(&mut self, terrain: &Terrain, table: &MoveTable, piece: &[Spot], (top, last): (i32, i32)) {
        let width = self.width();
        let mut ledges = 0;
        // Air jumps and dashes can be saved for the end of a fall, and the rest of a flight cannot.
        let saved = table.reach(0.0)
            - (table.jump.ticks + table.glide.ticks(table.jump.height, 0.0)) * table.air_speed;
        self.falling.clear();
        self.open.clear();
        for row in (last.min(top)..=self.base).rev() {
            let open = self.open_cells(terrain, row);
            let start = self.falling.len();
            let passes = open & !self.floors(terrain, table, row, true);
            self.falling.resize(start + width, Label::NONE);
            if let Some(below) = start.checked_sub(width) {
                for run in runs(passes) {
                    self.falling.copy_within(below + run.start..below + run.end, start + run.start);
                }
            }
            let labels = &mut self.falling[start..];
            for spot in piece
                .iter()
                .filter(|spot| cell_of(spot.heights()[0] - 1) <= row && row <= cell_of(spot.heights()[1] - 1))
            {
                let label = &mut labels[(cell_of(spot.x) - self.area.left) as usize];
                *label = Label(spot.index.into()).min(*label);
            }
            let drift = table.glide.ticks((top - row + 1) as f32, 0.0) * table.air_speed + saved;
            let most = drift.min(200.0) as i32 + 2 + cell_of(2 * terrain.collider().half_width);
            let relays = self.relays(terrain, table, row, open);
            let most = if self.is_guide && relays != 0 { 2 * WIDEST } else { most };
            let is_reached = spread(&mut self.falling[start..], open, (relays, 0, self.is_guide), most);
            self.open.push(open);
            self.area.top = row;
            let is_ledge = |spot: &Spot| {
                let over = Area { top: row - HEADROOM, ..Area::of(spot.id.cell()) };
                self.falling[start + (spot.id.cell().column - self.area.left) as usize] != Label::NONE
                    && !terrain.level.any(Planes::FULL.or(Planes::HAZARD), over)
            };
            let line = Area { top: row, bottom: row, ..self.area };
            ledges += u32::from(!self.is_guide && row < top && terrain.spots_in(line).any(is_ledge));
            if row < top && (!is_reached || ledges >= MOST_LEDGES && top - row >= NEAR_ROWS) {
                break;
            }
        }
    }

    fn sweep_down(&mut self, terrain: &Terrain, table: &MoveTable, rise: i32) {
        let width = self.width();
        // By column, the way with the lowest peak. A shorter way that is higher would hide it.
        let mut lowest = [Label::NONE; 128];
        self.rising.clear();
        for row in self.area.top..=self.area.bottom {
            let above_base = usize::try_from(self.base - row).ok();
            let start = self.rising.len();
            let open = above_base.map_or_else(|| self.open_cells(terrain, row), |index| self.open[index]);
            let passes = open & !self.floors(terrain, table, row - 1, false);
            let height = self.height(row);
            self.rising.resize(start + width, Label::NONE);
            if let Some(above) = start.checked_sub(width) {
                for run in runs(passes) {
                    self.rising.copy_within(above + run.start..above + run.end, start + run.start);
                }
            }
            runs(!passes).for_each(|run| lowest[run].fill(Label::NONE));
            let falling = above_base.map_or(&[Label::NONE; 128][..], |index| &self.falling[index * width..]);
            let within =
                |label: Label, rise: i32| if label.peak() - height <= rise { label } else { Label::NONE };
            for ((label, lowest), &falls) in self.rising[start..].iter_mut().zip(&mut lowest).zip(falling) {
                *lowest = if falls == Label::NONE { within(*lowest, rise) } else { falls.with_peak(height) };
                *label = within(*label, rise - i32::from(*lowest != Label::NONE)).min(*lowest);
            }
            let relays = self.relays(terrain, table, row, open);
            if !spread(&mut self.rising[start..], open, (relays, height, self.is_guide), 2 * WIDEST)
                && row > self.base
            {
                self.area.bottom = row;
            }
            if row == self.area.bottom {
                break;
            }
        }
    }

    fn height(&self, row: i32) -> i32 {
        self.base + 2 * HIGHEST + 2 - row
    }

    /// The columns that the body's centre can be in with its feet in a row.
    fn open_cells(&self, terrain: &Terrain, row: i32) -> u128 {
        let collider = terrain.collider();
        let rows = row - cell_of(collider.height - 1)..=row;
        let blocked = rows
            .fold(0, |all, row| all | bits(&terrain.level, Planes::FULL.or(Planes::HAZARD), self.area, row));
        let free = !blocked & u128::MAX >> (128 - self.width());
        let more = cell_of(2 * collider.half_width - 1);
        let fits = (1..=more).fold(free, |fits, by| fits & free >> by);
        (1..=more).fold(fits, |open, by| open | fits << by)
    }

    /// The columns where a body cannot pass between a row and the next below.
    fn floors(&self, terrain: &Terrain, table: &MoveTable, row: i32, falls: bool) -> u128 {
        let bits = |planes: Planes, row: i32| bits(&terrain.level, planes, self.area, row);
        let holds = falls && !table.drops;
        let ladders = if holds && table.climbs() { bits(Planes::LADDER, row + 1) } else { 0 };
        bits(Planes::SHAPED, row) | if holds { bits(Planes::ONE_WAY, row + 1) & !ladders } else { 0 }
    }

    /// The columns where a flight can begin again: beside a wall, or on a platform too short to stop on.
    fn relays(&self, terrain: &Terrain, table: &MoveTable, row: i32, open: u128) -> u128 {
        let mut relays = 0;
        if table.jumps_off_walls() {
            let walls = (row - cell_of(terrain.collider().height - 1)..=row)
                .fold(0, |all, row| all | bits(&terrain.level, Planes::FULL, self.area, row));
            let sides = u128::from(self.area.left == 0)
                | u128::from(self.area.right == terrain.level.width() - 1) << (self.width() - 1);
            relays = (walls << 1 | walls >> 1 | sides) & open;
        }
        if table.carries_momentum() {
            for spot in terrain.spots_in(Area { top: row, bottom: row, ..self.area }) {
                let is_short = !spot.id.is_ladder() && length(terrain, spot, table.runway()) < table.runway();
                relays |= u128::from(is_short) << (spot.id.cell().column - self.area.left);
            }
        }
        relays
    }

    /// For a body that can still rise, or else one that can only fall.
    #[inline]
    pub fn label(&self, cell: Cell, rises: bool) -> Option<Label> {
        let row = cell.row.max(self.area.top);
        if !self.area.contains(Cell { row, ..cell }) {
            return None;
        }
        let (labels, row) =
            if rises { (&self.rising, row - self.area.top) } else { (&self.falling, self.base - row) };
        let index = usize::try_from(row).ok()? * self.width() + (cell.column - self.area.left) as usize;
        labels.get(index).copied().filter(|&label| label != Label::NONE)
    }

    /// How high the feet have to get, for a label of a body that can rise.
    #[inline]
    pub fn peak(&self, label: Label) -> Fixed {
        (self.height(label.peak()) + 1) * TILE
    }

    /// Follows the labels down from a cell at the pace of a fall. Returns the columns that it has no time to cross.
    pub fn columns_lacking(&self, table: &MoveTable, mut cell: Cell) -> f32 {
        let top = cell.row;
        let columns = |cell: Cell| self.label(cell, false).map(Label::columns);
        if table.jumps_off_walls()
            || self.label(cell, false).is_none_or(|label| {
                label.is_relayed() || Some(label.columns()) != self.label(cell, true).map(Label::columns)
            })
        {
            return 0.0;
        }
        let leap = (table.jump.ticks + table.glide.ticks(table.jump.height, 0.0)) * table.air_speed;
        // Until it has to wait for a way sideways, it has all that a jump gives it. Air jumps and dashes can be saved.
        let mut spare = leap + 2.0;
        let mut lacking = leap - table.reach(0.0);
        while let Some(here) = columns(cell).filter(|&here| here > 0) {
            let nearer = [-1, 1]
                .map(|by| cell.plus([by, 0]))
                .into_iter()
                .find(|&next| columns(next).is_some_and(|next| next < here));
            let falls = columns(cell.plus([0, 1])) == Some(here);
            if let Some(next) = nearer.filter(|_| spare >= 1.0 || !falls) {
                (cell, lacking, spare) = (next, lacking + (1.0 - spare).max(0.0), (spare - 1.0).max(0.0));
                continue;
            } else if !falls {
                break;
            }
            cell.row += 1;
            let [before, after] = [-1, 0].map(|by| table.glide.ticks((cell.row - top + by) as f32, 0.0));
            spare = if nearer.is_some() { spare } else { 0.4 } + (after - before) * table.air_speed;
        }
        lacking.max(0.0)
    }

    pub fn label_of(&self, spot: SpotId) -> Option<Label> {
        self.area.contains(spot.cell()).then(|| self.label(spot.cell(), true))?
    }
}

/// The length of a spot's surface, as far as `enough` each way.
pub(crate) fn length(terrain: &Terrain, spot: &Spot, enough: f32) -> f32 {
    let [left, right] = [-1, 1].map(|direction| terrain.end(spot, direction, enough as usize + 1));
    let is_walled = |end: &Spot, direction: i32| end.side(direction) == Side::Wall;
    let length = crate::base::fixed::to_tiles(right.span[1] - left.span[0]);
    // Walls at both ends stop anything.
    if is_walled(left, -1) && is_walled(right, 1) { length.max(enough) } else { length }
}

/// Spreads labels along the open cells of a row, up to so many columns. Returns whether there are any.
fn spread(
    labels: &mut [Label],
    open: u128,
    (relays, height, counts_on): (u128, i32, bool),
    most: i32,
) -> bool {
    let limit = u64::from((most as u32 + 1) * Label::COLUMN);
    for run in runs(open) {
        let ends = [run.start.wrapping_sub(1), run.end];
        let [left, right] = ends.map(|index| u64::from(labels.get(index).unwrap_or(&Label::NONE).0));
        let visit = |carried: u64, (index, label): (usize, &mut Label)| {
            let best = u64::from(label.0).min(carried + u64::from(Label::COLUMN));
            *label = if best < limit { Label(best as u32) } else { *label };
            let is_relay = relays != 0 && relays >> (run.start + index) & 1 != 0;
            if is_relay && *label != Label::NONE && (label.columns() > 0 || label.peak() > height) {
                *label =
                    Label(if counts_on { label.0 } else { label.0 & 3 } | Label::RELAYED).with_peak(height);
                return label.0.into();
            }
            best
        };
        labels[run.clone()].iter_mut().enumerate().fold(left, visit);
        labels[run.clone()].iter_mut().enumerate().rev().fold(right, visit);
    }
    labels.iter().any(|&label| label != Label::NONE)
}

/// Each run of set bits.
fn runs(mut bits: u128) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = Some(bits.trailing_zeros()).filter(|_| bits != 0)?;
        // The carry clears the run, and stops just past it.
        let carried = bits.wrapping_add(1 << start);
        bits &= carried;
        Some(start as usize..carried.trailing_zeros() as usize)
    })
}
