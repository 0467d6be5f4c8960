//! `crawl`: following a surface round its corners.
//!
//! It moves an exact box along the edges of cells, and the body steers after that. So a game's own rounding cannot lose it
//! a corner.

use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::params::params;
use crate::base::rect::Rect;
use crate::blueprint::Moment;
use crate::level::Planes;
use crate::sim::brains::AnyMotor;
use crate::{Facing, Intent, Vec2};

/// Its box is kept in multiples of this, which an `f32` holds exactly anywhere in a level.
const GRAIN: Fixed = TILE / 1024;
/// An edge this near to a line of the grid is on it.
const SNAP: Fixed = TILE / 16;

params! {
    /// The tuning of `crawl`.
    pub struct CrawlParams {
        /// Whether it goes clockwise round a block, which is rightward along a floor. Unset, it sets off the way that it is heading.
        clockwise: Option<bool> = None;
    }
}

#[derive(Clone, Copy)]
struct Crawler {
    rect: Rect,
    way: Facing,
    /// The side that the surface is on.
    grip: Facing,
}

pub(super) fn crawl(params: &CrawlParams, moment: &mut Moment<'_, '_>) -> Intent {
    let me = moment.situation().me();
    let level = moment.situation().level();
    let rate = moment.tick_rate() as f32;
    let [has_begun, x, y, way, grip, ..] = *moment.locals();
    let is_solid = |rect: Rect| match moment.turn.legs.motor() {
        AnyMotor::Topdown(motor) => {
            !motor.has_room(level, rect.cells()) || level.any_wrapped(Planes::HAZARD, rect.cells())
        }
        _ => level.blocks(Planes::FULL.or(Planes::SHAPED).or(Planes::ONE_WAY), rect.cells()),
    };
    let half = [me.half_width, me.half_height].map(|half| (half + GRAIN - 1) / GRAIN * GRAIN);
    let facing = |number: f32| Facing::Right.turned(number as u8 as i32);
    let mut crawler = Crawler {
        rect: Rect::around(Vec2::new(x, y).to_fixed(), half),
        way: facing(way),
        grip: facing(grip),
    };
    // It starts again if it has been knocked away, or held back.
    if has_begun == 0.0 || moment.offset_to(Vec2::new(x, y)).length() > 0.5 + moment.speed() / rate {
        let rect = snapped(Rect::around(me.centre().map(|at| at / GRAIN * GRAIN), half));
        let kept = (has_begun > 0.0).then(|| crawler.way.turned(1) == crawler.grip);
        crawler = Crawler::new(rect, moment.heading(), kept.or(params.clockwise), &is_solid);
    }
    crawler.advance((from_tiles(moment.speed() / rate) + GRAIN / 2).max(GRAIN) / GRAIN * GRAIN, &is_solid);
    let [x, y] = level.wrapped_point(crawler.rect.centre());
    let centre = Vec2::from_fixed(x, y);
    let Crawler { way, grip, .. } = crawler;
    moment.locals()[..5].copy_from_slice(&[1.0, centre.x, centre.y, way as u8 as f32, grip as u8 as f32]);
    moment.head(way);
    moment.fly((moment.offset_to(centre) * rate).limited(1.25 * moment.speed()))
}

fn snapped(rect: Rect) -> Rect {
    rect.shifted([0, 1].map(|axis| {
        let to_line = |edge: Fixed| (edge + TILE / 2).div_euclid(TILE) * TILE - edge;
        let moves = <[Fixed; 2]>::from(rect.span(axis)).map(to_line).into_iter();
        moves.filter(|by| by.abs() <= SNAP).min_by_key(|by| by.abs()).unwrap_or(0)
    }))
}

impl Crawler {
    /// It holds the nearest surface within a tile, or else makes for the floor.
    fn new(rect: Rect, heading: Facing, clockwise: Option<bool>, is_solid: &impl Fn(Rect) -> bool) -> Self {
        let gap =
            |side: Facing| (0..=16).find(|&step| is_solid(rect.shifted(side.times(1 + step * TILE / 16))));
        let sides = [Facing::Down, Facing::Up, Facing::Left, Facing::Right].into_iter();
        let grip = sides.min_by_key(|&side| gap(side).unwrap_or(i32::MAX)).unwrap_or(Facing::Down);
        let is_clockwise = clockwise.unwrap_or(heading != grip.turned(1));
        Self { rect, way: grip.turned(if is_clockwise { -1 } else { 1 }), grip }
    }

    /// It stops at a corner for the rest of the tick, so that the body does not cut it.
    fn advance(&mut self, mut left: Fixed, is_solid: &impl Fn(Rect) -> bool) {
        let whole = left;
        let mut turns = 0;
        while left > 0 && turns < 4 {
            let Self { rect, way, grip } = *self;
            let touches =
                |side: Facing, along: Fixed| is_solid(rect.shifted(side.times(1)).shifted(way.times(along)));
            let holds = touches(grip, 0) || touches(grip, 1);
            let is_buried = is_solid(rect);
            let toward = if is_buried {
                // It is on a slope, or inside a platform.
                Facing::Up
            } else if holds && !touches(way, 0) {
                way
            } else if !holds && !touches(grip, -1) {
                grip
            } else if left < whole {
                return;
            } else {
                (self.way, self.grip) = if holds { (grip.turned(2), way) } else { (grip, way.turned(2)) };
                turns += 1;
                continue;
            };
            // Nothing changes until an edge is on a line of the grid.
            let to_line = |edge: Fixed| TILE - (edge * toward.sign()).rem_euclid(TILE);
            let (near, far) = rect.span(toward.axis());
            let step = left.min(to_line(near)).min(to_line(far));
            (self.rect, left) = (rect.shifted(toward.times(step)), left - step);
        }
    }
}
