//! The heights from which a way through remains.
//!
//! The flight ahead is cut into stretches, in each of which the ship covers the same columns. Working
//! backward from the last, a height is safe if it is free and a safe one of the next stretch can be
//! reached from it. Heights are exact, so this is the same as trying every input.

use std::ops::Range;

use super::bands::Bands;
use super::heights::{EVERYWHERE, Heights, Span};
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;
use crate::base::reuse::clone_in_place;
use crate::draw::{Layer, Shape};
use crate::flight::Motor;
use crate::flight::course::{Course, ticks_in_cells};

#[derive(Clone, Debug)]
struct Stretch {
    ticks: i64,
    free: Range<usize>,
    safe: Range<usize>,
}

/// A cache: what it answers depends only on the last call to [`Survey::update`].
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// What the stretches were made from: the level, the motor, the pace and the horizon.
    source: Option<(u64, Motor, Fixed, u32)>,
    /// The box that is tested first in the second stretch, and first after the last.
    second: Rect,
    beyond: Rect,
    heights: Heights,
    stretches: Vec<Stretch>,
    free: Vec<Span>,
    safe: Vec<Span>,
    old_safe: Vec<Span>,
    /// How many stretches `safe` leads through.
    depth: usize,
    /// The heights that are safe at the end of this tick.
    now: Vec<Span>,
    spare: Vec<Span>,
    terrain: Bands,
    top: i64,
    speed: i64,
    /// How far a ship can move as it enters a stretch, outside the heights that are free there.
    leeway: i64,
}
clone_in_place!(Survey {
    source,
    second,
    beyond,
    heights,
    stretches,
    free,
    safe,
    old_safe,
    depth,
    now,
    spare,
    terrain,
    top,
    speed,
    leeway
});

impl Survey {
    /// Looks ahead from where the ship is. With no way to the horizon, it finds the longest.
    pub fn update(&mut self, course: &Course<'_>, horizon: u32) {
        let Course { level, motor, rect, per_tick } = *course;
        let tested = Rect { top: 0, bottom: rect.bottom - rect.top, ..motor.tested(rect, [per_tick, 0]) };
        let ticks = ticks_in_cells(tested, 0, per_tick).min(TILE) + 1;
        let source = Some((level.fingerprint(), *motor, per_tick, horizon));
        let second = tested.shifted([ticks * per_tick, 0]);
        (self.top, self.speed) = (rect.top.into(), motor.speed[1].into());
        self.leeway = if motor.sweeps() { 0 } else { self.speed };
        if self.source != source || self.second != second {
            let is_next = self.source == source
                && self.second == tested
                && self.depth == self.stretches.len()
                && self.depth > 1;
            if is_next {
                self.drop_first();
            } else {
                self.stretches.clear();
                self.free.clear();
                self.terrain.forget();
                self.beyond = tested;
            }
            (self.source, self.second) = (source, second);
            let known = self.stretches.len();
            self.cut_stretches(course, tested, horizon as i32);
            self.work_backward(self.stretches.len(), known);
        }
        self.stretches[0].ticks = ticks.into();
        self.find_now();
        if self.depth < self.stretches.len() || self.nearest_safe_move(0).is_none() {
            let depth = self.deepest();
            if depth != self.depth {
                self.work_backward(depth, 0);
            }
            self.find_now();
        }
    }

    /// The safe move for this tick that is nearest to `climb`.
    pub fn nearest_safe_move(&self, climb: Fixed) -> Option<Fixed> {
        let band =
            if self.leeway == 0 { self.heights.containing(self.free(0), self.top)? } else { EVERYWHERE };
        let window = (band.0.max(self.top - self.speed), band.1.min(self.top + self.speed));
        self.heights
            .nearest(&self.now, window, self.top + i64::from(climb))
            .map(|top| (top - self.top) as Fixed)
    }

    /// The moves up and down that are safe for as long as its own height is, within `ticks`.
    pub fn room(&self, ticks: i64) -> (Fixed, Fixed) {
        let (low, high) = self.held(self.top, 0, ticks).0;
        (self.offset(low), self.offset(high))
    }

    /// Where to move to, if its own height stops being safe within `ticks`: the end of the shortest
    /// climb or dive that is safe, and `clearance` further if there is room.
    pub fn escape(&self, ticks: i64, clearance: Fixed) -> Option<Fixed> {
        let mut index = self.held(self.top, 0, ticks).1?;
        let mut top = self.top;
        let mut way = 0;
        while index < self.depth {
            let band =
                index.checked_sub(1).and_then(|before| self.heights.containing(self.free(before), top));
            let window = band.map_or((top - self.speed, top + self.speed), |band| {
                (band.0 - self.leeway, band.1 + self.leeway)
            });
            let next = self
                .heights
                .nearest(self.safe(index), window, top)
                .filter(|next| *next != top && (next - top) * way >= 0);
            let Some(next) = next else { break };
            (way, top, index) = ((next - top).signum(), next, index + 1);
        }
        let (low, high) = self.held(top, index.saturating_sub(1), ticks).0;
        Some(self.offset((top + way * i64::from(clearance).min((high - low) / 2)).clamp(low, high)))
    }

    /// Outlines where the ship's centre can be, a stretch at a time.
    pub fn draw(&self, course: &Course<'_>, shapes: &mut Vec<Shape>) {
        let half = (course.rect.bottom - course.rect.top) / 2;
        let floor = course.level.height() * TILE;
        let mut x = course.rect.centre()[0];
        for index in 0..self.depth {
            let start = course.level.wrapped_point([x, 0])[0];
            let length = self.stretches[index].ticks as Fixed * course.per_tick;
            self.heights.touching(self.safe(index), ((-half).into(), (floor - half).into()), |span| {
                let [top, bottom] =
                    [span.0, span.1].map(|top| (top + i64::from(half)).clamp(0, floor.into()) as Fixed);
                let edge = Rect { left: start, right: start, top, bottom };
                shapes.push(Shape::line(Layer::Corridors, "safe", edge.swept([length, 0]).outline()));
            });
            x += length;
        }
    }

    /// The heights round `top` that stay safe from a stretch onward, and the stretch within `ticks` at
    /// which `top` does not.
    fn held(&self, top: i64, from: usize, mut ticks: i64) -> (Span, Option<usize>) {
        let mut room: Option<Span> = None;
        for index in from..self.depth {
            let Some((low, high)) = self.heights.containing(self.safe(index), top) else {
                return (room.unwrap_or((top, top)), Some(index));
            };
            room = Some(room.map_or((low, high), |room| (room.0.max(low), room.1.min(high))));
            ticks -= self.stretches[index].ticks;
            if ticks < 0 {
                break;
            }
        }
        (room.unwrap_or((top, top)), None)
    }

    fn offset(&self, top: i64) -> Fixed {
        (top - self.top).clamp((-8192 * TILE).into(), (8192 * TILE).into()) as Fixed
    }

    fn free(&self, index: usize) -> &[Span] {
        &self.free[self.stretches[index].free.clone()]
    }

    fn safe(&self, index: usize) -> &[Span] {
        if index == 0 { &self.now } else { &self.safe[self.stretches[index].safe.clone()] }
    }

    fn moves(&self, index: usize) -> [i64; 2] {
        [self.leeway, self.stretches[index].ticks * self.speed - self.leeway]
    }

    fn drop_first(&mut self) {
        let count = self.stretches.remove(0).free.len();
        self.free.drain(..count);
        for Stretch { free, .. } in &mut self.stretches {
            *free = free.start - count..free.end - count;
        }
    }

    /// Adds stretches as far as the horizon, or the end of the level.
    fn cut_stretches(&mut self, course: &Course<'_>, first: Rect, horizon: i32) {
        let level = course.level;
        let per_tick = course.per_tick;
        let tile = i64::from(TILE);
        self.heights.period = level.wrap().joins(1).then_some(i64::from(level.height()) * tile);
        let lead = |rect: Rect| if per_tick < 0 { -rect.cells().left } else { rect.cells().right };
        let end = if per_tick < 0 { 0 } else { level.width() - 1 };
        let mut tested = self.beyond;
        let last = (lead(first) + horizon).min(if level.wrap().joins(0) { i32::MAX } else { end });
        while self.stretches.is_empty() || per_tick != 0 && lead(tested) <= last {
            let start = self.free.len();
            self.spare.clear();
            self.terrain.for_each_band(level, tested.cells(), course.way(), |band| {
                self.spare.push((i64::from(band.start) * tile, i64::from(band.end) * tile - 1));
            });
            self.heights.tidy(&mut self.spare);
            let fit = |&band: &Span| {
                if band == EVERYWHERE { band } else { (band.0, band.1 + 1 - i64::from(tested.bottom)) }
            };
            self.free.extend(self.spare.iter().map(fit).filter(|span| span.0 <= span.1));
            let ticks = ticks_in_cells(tested, 0, per_tick).min(TILE) + 1;
            self.stretches.push(Stretch { ticks: ticks.into(), free: start..self.free.len(), safe: 0..0 });
            tested = tested.shifted([ticks * per_tick, 0]);
        }
        self.beyond = tested;
    }

    fn after(&self, index: usize) -> &[Span] {
        if index + 1 < self.depth { self.safe(index + 1) } else { &[EVERYWHERE] }
    }

    /// The first `known` stretches have safe heights for a nearer horizon. Once one of them comes out
    /// the same, so would all before it.
    fn work_backward(&mut self, depth: usize, known: usize) {
        self.depth = depth;
        std::mem::swap(&mut self.safe, &mut self.old_safe);
        self.safe.clear();
        let mut spans = std::mem::take(&mut self.spare);
        for index in (1..depth).rev() {
            self.heights.spread(self.after(index), self.free(index), self.moves(index), &mut spans);
            let old = self.stretches[index].safe.clone();
            let start = self.safe.len();
            if index < known && spans == self.old_safe[old.clone()] {
                self.safe.extend_from_slice(&self.old_safe[old.start..self.stretches[1].safe.end]);
                for Stretch { safe, .. } in &mut self.stretches[1..=index] {
                    *safe = safe.start - old.start + start..safe.end - old.start + start;
                }
                break;
            }
            self.stretches[index].safe = start..start + spans.len();
            self.safe.extend_from_slice(&spans);
        }
        self.spare = spans;
    }

    fn find_now(&mut self) {
        let mut now = std::mem::take(&mut self.now);
        let moves = [self.leeway, (self.stretches[0].ticks - 1) * self.speed];
        self.heights.spread(self.after(0), self.free(0), moves, &mut now);
        self.now = now;
    }

    /// How many stretches the ship can get through.
    fn deepest(&mut self) -> usize {
        let mut reached = std::mem::take(&mut self.now);
        let mut next = std::mem::take(&mut self.spare);
        reached.clear();
        reached.push((self.top, self.top));
        self.heights.tidy(&mut reached);
        let closed = (0..self.stretches.len()).find(|&index| {
            self.heights.spread(&reached, self.free(index), self.moves(index), &mut next);
            std::mem::swap(&mut reached, &mut next);
            reached.is_empty()
        });
        (self.now, self.spare) = (reached, next);
        closed.unwrap_or(self.stretches.len())
    }
}
