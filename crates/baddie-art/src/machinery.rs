//! The art of a level's moving parts.

use std::f32::consts::TAU;

use baddie::machinery::{Conveyor, Link, Mover, Spring, Timed};
use baddie::{Cell, Level, Tile, Vec2, World};

use super::drawing::{Colour, Drawing, Pen, Point};
use super::theme::*;
use super::view::View;

/// The two ends of a link share one of these.
const DOORS: [Colour; 5] = [VIOLET, GREEN, PINK, YELLOW, PLAYER];
const TRACK: Pen = Pen::solid(RIM, 1.6).dashed(0.05, 3.2);

/// Where a level's parts are at one moment.
#[derive(Clone, Default)]
pub struct Pose {
    seconds: f64,
    /// Each mover's centre, unless it is gone.
    movers: Vec<Option<Vec2>>,
    timed: Vec<bool>,
}

impl Pose {
    /// How a level's parts stand now.
    pub fn of(level: &Level) -> Self {
        Self {
            seconds: level.tick() as f64 / f64::from(level.tick_rate()),
            movers: (0..level.movers().len()).map(|mover| level.mover_centre(mover)).collect(),
            timed: (0..level.timed().len()).map(|timed| level.is_timed_on(timed)).collect(),
        }
    }

    /// How far through a cycle something is that makes so many a second.
    fn phase(&self, rate: f32) -> f32 {
        (self.seconds * f64::from(rate)).rem_euclid(1.0) as f32
    }
}

/// Adds every moving part of a level, as it stands in `pose`.
pub fn draw(drawing: &mut Drawing, view: &View, world: World, level: &Level, pose: &Pose) {
    let mut painter = Painter { drawing, view, is_from_above: world == World::Topdown, pose };
    level.movers().iter().for_each(|mover| painter.track(mover));
    level.links().iter().zip(DOORS.into_iter().cycle()).for_each(|(link, colour)| painter.link(link, colour));
    level.conveyors().iter().for_each(|conveyor| painter.conveyor(conveyor));
    level.springs().iter().for_each(|spring| painter.spring(spring));
    level.timed().iter().zip(&pose.timed).for_each(|(timed, &is_on)| painter.timed(timed, is_on));
    for (mover, centre) in level.movers().iter().zip(&pose.movers) {
        centre.iter().for_each(|&centre| painter.mover(mover, centre));
    }
}

/// Paints in tiles.
struct Painter<'a> {
    drawing: &'a mut Drawing,
    view: &'a View,
    is_from_above: bool,
    pose: &'a Pose,
}

impl Painter<'_> {
    fn track(&mut self, mover: &Mover) {
        let down = if mover.tile == Tile::OneWay && !self.is_from_above {
            mover.size.y.min(0.4)
        } else {
            mover.size.y
        };
        let corners =
            [mover.at].into_iter().chain(mover.path.iter().copied()).chain(mover.is_loop.then_some(mover.at));
        let points = Vec::from_iter(corners.map(|at| [at.x + mover.size.x / 2.0, at.y + down / 2.0]));
        self.line(&points, TRACK);
        [points[0], points[points.len() - 1]].into_iter().for_each(|end| self.disc(end, 0.12, RIM));
    }

    fn mover(&mut self, mover: &Mover, centre: Vec2) {
        let centre = Point::from(centre);
        let size = Point::from(mover.size);
        let [from, to] = [-0.5, 0.5].map(|side| [0, 1].map(|axis| centre[axis] + side * size[axis]));
        if mover.tile != Tile::Hazard {
            return self.slab(from, to, mover.tile);
        }
        // A row of blades fills a long one, since all of its box kills.
        let long = usize::from(size[1] > size[0]);
        let across = size[0].min(size[1]);
        let blades = (size[long] / across).round().min(64.0);
        for blade in 0..blades as usize {
            let mut hub = centre;
            hub[long] += (size[long] - across)
                * ((blade as f32 / (blades - 1.0).max(1.0)) - f32::from(blades > 1.0) / 2.0);
            self.saw(hub, across / 2.0);
        }
    }

    fn saw(&mut self, [x, y]: Point, radius: f32) {
        const TEETH: u8 = 9;
        let phase = self.pose.phase(7.0);
        let point = |tooth: f32, reach: f32| {
            let (sin, cos) = ((tooth + phase) * TAU / f32::from(TEETH)).sin_cos();
            [x + cos * reach * radius, y + sin * reach * radius]
        };
        for tooth in (0..TEETH).map(f32::from) {
            self.polygon(&[point(tooth, 0.72), point(tooth + 0.8, 1.12), point(tooth + 1.0, 0.72)], SPIKE);
        }
        for (share, colour) in [(0.78, SPIKE), (0.52, SPIKE_SHADE), (0.17, PAPER)] {
            self.disc([x, y], share * radius, colour);
        }
    }

    /// A platform or a solid, edged so that it stands out from the tiles.
    fn slab(&mut self, [left, top]: Point, [right, bottom]: Point, tile: Tile) {
        let is_plank = tile == Tile::OneWay && !self.is_from_above;
        let bottom = if is_plank { bottom.min(top + 0.4) } else { bottom };
        let rim = 0.09_f32.min((bottom - top) / 4.0).min((right - left) / 4.0);
        self.block([left, top], [right, bottom], if tile == Tile::Solid { AMBER } else { DARK_WOOD });
        self.block(
            [left + rim, top + rim],
            [right - rim, bottom - rim],
            if tile == Tile::Solid { BRICK } else { WOOD },
        );
        self.block([left, top], [right, top + 1.3 * rim], AMBER);
    }

    fn timed(&mut self, timed: &Timed, is_on: bool) {
        let one = timed.at;
        let other = timed.to;
        let columns = one.column.min(other.column)..one.column.max(other.column) + 1;
        let rows = one.row.min(other.row)..one.row.max(other.row) + 1;
        let [left, top, right, bottom] =
            [columns.start, rows.start, columns.end, rows.end].map(|line| line as f32);
        if timed.tile == Tile::Hazard {
            let across = self.view.visible(0, columns.end);
            let down = self.view.visible(1, rows.end);
            for row in rows.start.max(down.start)..down.end {
                (columns.start.max(across.start)..across.end)
                    .for_each(|column| self.trap(Cell::new(column, row), is_on));
            }
        } else if is_on {
            self.slab([left, top], [right, bottom], timed.tile);
        } else {
            let bottom = if timed.tile == Tile::OneWay && !self.is_from_above { top + 0.4 } else { bottom };
            let outline = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
            self.line(&outline, Pen::solid(AMBER.toward(SKY, 0.4), 1.2).dashed(2.5, 3.0));
        }
    }

    /// Spikes, or the tips of them.
    fn trap(&mut self, cell: Cell, is_on: bool) {
        let [x, y] = corner(cell);
        let tip = y + if is_on { 0.1 } else { 0.74 };
        if self.is_from_above {
            self.block([x + 0.04, y + 0.04], [x + 0.96, y + 0.96], SPIKE_SHADE.toward(SKY, 0.8));
        }
        for left in [x, x + 0.5] {
            self.polygon(&[[left, y + 0.92], [left + 0.25, tip], [left + 0.5, y + 0.92]], SPIKE_SHADE);
            if is_on {
                self.polygon(&[[left, y + 0.92], [left + 0.25, tip], [left + 0.22, y + 0.92]], SPIKE);
            }
        }
        self.block([x, y + 0.9], [x + 1.0, y + 1.0], AMBER);
    }

    fn spring(&mut self, spring: &Spring) {
        let [x, y] = corner(spring.at);
        let coil = [[0.3, 0.96], [0.7, 0.88], [0.3, 0.8], [0.7, 0.72], [0.3, 0.64]];
        self.line(&coil.map(|[across, down]| [x + across, y + down]), Pen::solid(INK, 1.6));
        self.block([x + 0.08, y + 0.5], [x + 0.92, y + 0.64], GREEN);
    }

    fn conveyor(&mut self, conveyor: &Conveyor) {
        let [one, top] = corner(conveyor.at);
        let [other, _] = corner(conveyor.to);
        let left = one.min(other);
        let right = one.max(other) + 1.0;
        let way = conveyor.speed.signum();
        self.block([left, top], [right, top + 0.42], PAPER);
        self.block([left, top], [right, top + 0.07], AMBER);
        let seen = self.view.visible(0, right as i32);
        for column in (left as i32).max(seen.start)..seen.end {
            let x = column as f32 + (0.5 + self.pose.phase(conveyor.speed)).fract();
            if (left + 0.1..right - 0.1).contains(&x) {
                let chevron = [
                    [x - 0.08 * way, top + 0.14],
                    [x + 0.08 * way, top + 0.24],
                    [x - 0.08 * way, top + 0.34],
                ];
                self.line(&chevron, Pen::solid(AMBER, 1.8));
            }
        }
    }

    fn link(&mut self, link: &Link, colour: Colour) {
        let ends = [link.from, link.to].map(|cell| Point::from(cell.centre()));
        self.line(&ends, Pen::solid(colour.toward(SKY, 0.6), 1.0).dashed(4.0, 6.0));
        self.door(link.from, colour, link.is_open);
        self.door(link.to, if link.both_ways { colour } else { colour.toward(SKY, 0.6) }, link.is_open);
    }

    /// An arch, or from above a ring.
    fn door(&mut self, cell: Cell, colour: Colour, is_open: bool) {
        let [x, y] = Point::from(cell.centre());
        for (half, colour) in [(0.46, colour), (0.33, PAPER)] {
            if self.is_from_above {
                self.disc([x, y], half, colour);
            } else {
                self.disc([x, y - 0.3], half, colour);
                self.block([x - half, y - 0.3], [x + half, y + 0.5], colour);
            }
        }
        for side in [-0.24, 0.24].into_iter().filter(|_| !is_open) {
            self.line(&[[x - side, y - 0.24], [x + side, y + 0.24]], Pen::solid(SPIKE_SHADE, 3.0));
        }
    }

    fn pixels(&self, points: &[Point]) -> Option<Vec<Point>> {
        Some(Vec::from_iter(points.iter().map(|&point| self.view.pixel(point))))
            .filter(|pixels| self.view.shows(pixels))
    }

    fn block(&mut self, from: Point, to: Point, colour: Colour) {
        self.pixels(&[from, to]).into_iter().for_each(|ends| self.drawing.block(ends[0], ends[1], colour));
    }

    fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.pixels(&[centre])
            .into_iter()
            .for_each(|at| self.drawing.disc(at[0], radius * self.view.scale, colour));
    }

    fn polygon(&mut self, points: &[Point], colour: Colour) {
        self.pixels(points).into_iter().for_each(|pixels| self.drawing.polygon(pixels, colour));
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        self.pixels(points)
            .into_iter()
            .for_each(|pixels| self.drawing.line(pixels, pen.scaled(self.view.weight())));
    }
}

fn corner(cell: Cell) -> Point {
    [cell.column as f32, cell.row as f32]
}
