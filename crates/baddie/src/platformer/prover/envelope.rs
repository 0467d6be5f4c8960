//! The envelope of a plain jump: every x, at each height, from which there is still time to reach the target.
//!
//! A sweep knows space but not time, so it offers many links that fall just short, and a search can refuse one only by
//! running out of steps. Traced back to the ground, the envelope says where to take off, if anywhere. It errs toward yes.

use super::Problem;
use super::sweep::bits;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of, to_tiles};
use crate::level::Planes;
use crate::platformer::motor::collider::Collider;
use crate::platformer::terrain::{INSET, Spot};

/// The most heights at which a flight is followed, and the most separate stretches at one of them.
const MOST_BANDS: usize = 64;
const MOST_STRETCHES: usize = 8;
/// In ticks: how far the table's arc may be from the body's.
const SLACK: f32 = 1.0;
/// The box is this much shorter and its jump this much higher, so that an exact fit or an exact height has a band.
const HAIR: Fixed = TILE / 64;

/// Heights of the feet, above the take-off, between which the box is in the same rows.
#[derive(Clone, Copy, Default)]
struct Band {
    low: f32,
    high: f32,
    /// A bit for each column from the origin that is clear in all of those rows.
    clear: u128,
}

/// Stretches of x, from an origin, that the body's centre could be in.
#[derive(Clone, Copy, Default)]
struct Stretches {
    all: [[f32; 2]; MOST_STRETCHES],
    count: usize,
}

impl Stretches {
    fn iter(&self) -> impl Iterator<Item = [f32; 2]> {
        self.all[..self.count].iter().copied()
    }

    /// Past the most, the last grows to take it in.
    fn push(&mut self, stretch: [f32; 2]) {
        match self.all.get_mut(self.count) {
            Some(next) => (*next, self.count) = (stretch, self.count + 1),
            None => self.all[MOST_STRETCHES - 1] = hull(self.all[MOST_STRETCHES - 1], stretch),
        }
    }
}

fn hull(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Where on a surface a flight to the target could start.
#[derive(Clone, Copy, Default)]
pub(crate) struct TakeOffs {
    /// The x that the stretches count from.
    origin: Fixed,
    jumps: Stretches,
    falls: Stretches,
    /// What working that out cost.
    pub steps: u32,
}

impl TakeOffs {
    pub fn is_empty(&self) -> bool {
        self.jumps.count + self.falls.count == 0
    }

    /// Whether one is on the way from an x to another, which a body went in the tick that it left the ground.
    pub fn allow(&self, [from, to]: [Fixed; 2], jumps: bool) -> bool {
        let [least, most] = [from.min(to), from.max(to)].map(|x| to_tiles(x - self.origin));
        (if jumps { &self.jumps } else { &self.falls })
            .iter()
            .any(|[left, right]| left <= most && right >= least)
    }
}

struct Envelope<'a> {
    problem: &'a Problem<'a>,
    /// From the lowest.
    bands: &'a [Band],
    /// The first band above the take-off, and above the landing.
    first: usize,
    last: usize,
    origin: Fixed,
    take_off: [f32; 2],
    landing: [f32; 2],
    /// Half the box's width, less the tick's travel by which it can slip past a corner.
    half_width: f32,
    steps: u32,
}

impl Problem<'_> {
    /// From a spot's surface. `None` for a move that may be more than one plain arc between level floors.
    pub fn take_offs(&self, from: &Spot) -> Option<TakeOffs> {
        let mut bands = [Band::default(); MOST_BANDS];
        let mut envelope = Envelope::new(self, from, &mut bands)?;
        let bands = envelope.bands;
        let highest = self.table.jump.height + to_tiles(HAIR);
        let is_variable = self.table.lowest_jump < self.table.jump.height;
        let mut take_offs = TakeOffs { origin: envelope.origin, ..TakeOffs::default() };
        // A jump turns down at its full height, at a ceiling, or on letting go.
        for (index, band) in bands.iter().enumerate().skip(envelope.first).rev() {
            let is_roofed = bands.get(index + 1).is_none_or(|above| band.clear & !above.clear != 0);
            if is_roofed || is_variable || self.level.has_ceiling() {
                let high = band.high.min(highest);
                envelope.trace(
                    index + 1,
                    [if is_variable { band.low } else { high }, high],
                    &mut take_offs.jumps,
                );
            }
        }
        if self.table.coyote_ticks > 0 {
            take_offs.falls = take_offs.jumps;
        }
        envelope.trace(envelope.first, [0.0; 2], &mut take_offs.falls);
        Some(TakeOffs { steps: envelope.steps / 2, ..take_offs })
    }
}

impl<'a> Envelope<'a> {
    fn new(problem: &'a Problem<'a>, from: &Spot, bands: &'a mut [Band]) -> Option<Self> {
        let Problem { level, table, terrain, target, window, .. } = *problem;
        // The window holds only the centre of the box.
        let area = window.grown(cell_of(terrain.physics.half_width) + 1, 0);
        let area = Area { left: area.left.max(0), right: area.right.min(level.width() - 1), ..area };
        let columns = area.right - area.left + 1;
        let is_plain = table.is_ballistic
            && !from.id.is_ladder()
            && !target.is_ladder()
            && columns < u128::BITS as i32
            && !(level.uses(Planes::SHAPED) && level.any(Planes::SHAPED, area));
        is_plain.then_some(())?;
        let collider = Collider { height: terrain.physics.height - HAIR, ..terrain.collider() };
        let rows_clear = |feet| {
            let (top, bottom) = collider.rows(feet);
            let blocked = |row| bits(level, Planes::FULL.or(Planes::HAZARD), area, row);
            (top..=bottom).fold(u128::MAX >> (128 - columns), |clear, row| clear & !blocked(row))
        };
        let mut count = 0;
        let mut feet = from.feet.max(target.heights[1]);
        let mut first = None;
        let mut last = None;
        loop {
            first = first.or((feet == from.feet).then_some(count));
            last = last.or((feet == target.heights[1]).then_some(count));
            let low = to_tiles(from.feet - feet);
            if low >= table.jump.height + to_tiles(HAIR) {
                break;
            }
            // The next height at which the feet or the head cross a row.
            let rise = [feet, feet - collider.height].map(|edge| (edge - 1).rem_euclid(TILE) + 1);
            let next = feet - rise[0].min(rise[1]);
            *bands.get_mut(count)? =
                Band { low, high: to_tiles(from.feet - next), clear: rows_clear((feet + next) / 2) };
            count += 1;
            feet = next;
        }
        let along = |x| to_tiles(x - area.left * TILE);
        let late = (f32::from(table.coyote_ticks) + 1.0) * table.air_speed.max(table.ground.speed());
        let lip = to_tiles(terrain.physics.clearance.max(INSET));
        let overhang = late + lip;
        let end = |way: i32| terrain.end(from, way, columns as usize).span[usize::from(way > 0)];
        let take_off = [along(end(-1)) - overhang, along(end(1)) + overhang];
        // The tick that lands it counts in full.
        let beyond = lip + table.air_speed;
        let landing = [along(target.span[0]) - beyond, along(target.span[1]) + beyond];
        // A gap that is hardly wider than the box can be walked over.
        let is_walkable = first == last && take_off[0] <= landing[1] && landing[0] <= take_off[1];
        (!is_walkable).then_some(Self {
            problem,
            bands: &bands[..count],
            first: first?,
            last: last?,
            origin: area.left * TILE,
            take_off,
            landing,
            half_width: to_tiles(collider.half_width) - table.air_speed,
            steps: 0,
        })
    }

    /// Adds the take-offs of the flights that rise through the bands before `top`, and peak between two heights.
    fn trace(&mut self, top: usize, [least, most]: [f32; 2], take_offs: &mut Stretches) {
        let table = self.problem.table;
        if top <= self.last {
            return;
        }
        let mut stretches = Stretches::default();
        stretches.push(self.landing);
        // The lower the peak, the slower a band beneath it is crossed.
        let depths = |band: Band| {
            if band.high > least { [most - band.low, 0.0] } else { [least - band.low, least - band.high] }
        };
        for index in self.last..top {
            let band = self.bands[index];
            let [far, near] = depths(band);
            let ticks = table.glide.ticks(far, 0.0) - table.glide.ticks(near, 0.0);
            stretches = self.cross(&stretches, band, ticks + if index + 1 == top { SLACK } else { 0.0 });
        }
        for index in (self.first..top).rev() {
            let band = self.bands[index];
            let [far, near] = depths(band);
            let ticks = if least < most {
                table.jump.ticks_for(far) - table.jump.ticks_for(near)
            } else {
                table.jump.ticks_to(band.high) - table.jump.ticks_to(band.low)
            };
            stretches = self.cross(&stretches, band, ticks);
        }
        // A late jump is made from beyond where it leaves the ground.
        let late = f32::from(table.coyote_ticks) * table.air_speed;
        for [left, right] in stretches.iter() {
            if left <= self.take_off[1] && right >= self.take_off[0] {
                take_offs.push([left - late, right + late]);
            }
        }
    }

    /// Where a body could have been so many ticks earlier, all of them in one band.
    fn cross(&mut self, later: &Stretches, band: Band, ticks: f32) -> Stretches {
        let travel = ticks * self.problem.table.air_speed;
        let mut earlier = Stretches::default();
        let mut clear = band.clear;
        self.steps += 1;
        while clear != 0 {
            let start = clear.trailing_zeros();
            let end = start + (clear >> start).trailing_ones();
            clear = clear >> end << end;
            let least = start as f32 + self.half_width;
            let most = end as f32 - self.half_width;
            let inside = later.iter().filter(|&[left, right]| left.max(least) <= right.min(most));
            let Some([left, right]) = inside.reduce(hull) else {
                continue;
            };
            earlier.push([(left - travel).max(least), (right + travel).min(most)]);
        }
        earlier
    }
}
