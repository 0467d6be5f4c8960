//! The key under a picture. It lists only what the picture holds.

use std::collections::{BTreeMap, BTreeSet};

use baddie::draw::Layer;
use baddie::machinery::{Conveyor, Link, Mover, Spring, Timed};
use baddie::{Cell, Level, Observation, Tile, World};

use super::drawing::{Drawing, Pen, Point, shortened, text_width};
use super::theme::{MARKED_MOVES, OUTLINE_PEN, REFUSED_PEN, SOFT_INK, shape_style};
use super::view::View;
use super::{Figure, Mark, Pose, Subject, Tint, machinery, paths, ship, terrain};

pub const ROW_HEIGHT: f32 = 26.0;
const TEXT_SIZE: f32 = 13.0;
const SWATCH: f32 = 16.0;
const GAP: f32 = 18.0;
const LONGEST_NAME: f32 = 240.0;
/// After this many, the colours of teams repeat.
const MOST_TEAMS: usize = 8;

enum Swatch {
    Figure(Figure),
    Missile,
    Line(Pen),
    Tint(Tint),
    /// A level of one cell.
    Terrain(World, Level),
    /// A level with one moving part, in its first cell.
    Part(World, Level),
    Start,
    Goal,
}

impl Swatch {
    fn width(&self) -> f32 {
        match self {
            Self::Line(_) => 22.0,
            Self::Part(_, sample) if !sample.links().is_empty() => 2.0 * SWATCH,
            _ => SWATCH,
        }
    }

    fn draw(&self, drawing: &mut Drawing, [left, middle]: Point) {
        let corner = [left, middle - SWATCH / 2.0];
        let view = View { corner, size: [SWATCH; 2], origin: [0.0; 2], scale: SWATCH };
        match *self {
            Self::Figure(figure) => figure.draw(drawing, &view),
            Self::Line(pen) => drawing.line([[left, middle], [left + self.width(), middle]], pen),
            Self::Missile => {
                ship::draw_missile(drawing, &view, Observation::new([0.7, 0.5], [0.6, 0.3]), None)
            }
            Self::Tint(tint) => tint.draw(drawing, &view, &[Cell::new(0, 0)]),
            Self::Start => paths::draw_start(drawing, view.pixel([0.5, 0.5]), 0.85),
            Self::Goal => paths::draw_flag(drawing, view.pixel([0.3, 1.0]), SWATCH + 2.0),
            Self::Part(world, ref sample) => {
                machinery::draw(drawing, &view, world, sample, &Pose::of(sample))
            }
            Self::Terrain(world, ref sample) => terrain::draw(drawing, &view, world, sample),
        }
    }
}

/// Each entry with its place, counted from the key's top left.
pub struct Key(Vec<(Point, Swatch, String)>);

impl Key {
    pub fn new(subject: &Subject<'_>, width: f32) -> Self {
        let mut x = 0.0;
        let mut y = 0.0;
        let placed = entries(subject).into_iter().map(|(swatch, name)| {
            let name = shortened(name, TEXT_SIZE, LONGEST_NAME);
            let needed = swatch.width() + 6.0 + text_width(&name, TEXT_SIZE);
            if x + needed > width {
                (x, y) = (0.0, y + ROW_HEIGHT);
            }
            let place = [x, y];
            x = (x + needed + GAP).round();
            (place, swatch, name)
        });
        Self(placed.collect())
    }

    pub fn height(&self) -> f32 {
        self.0.last().map_or(0.0, |([_, y], ..)| y + ROW_HEIGHT)
    }

    pub fn draw(&self, drawing: &mut Drawing, corner: Point) {
        for ([x, y], swatch, name) in &self.0 {
            let left = corner[0] + x;
            let middle = corner[1] + y + ROW_HEIGHT / 2.0;
            swatch.draw(drawing, [left, middle]);
            drawing.text([left + swatch.width() + 6.0, middle + 4.5], TEXT_SIZE, name, SOFT_INK);
        }
    }
}

fn entries<'a>(subject: &Subject<'a>) -> Vec<(Swatch, &'a str)> {
    let mut entries = Vec::new();
    let sample = Figure::enemy(Observation::new([0.5, 0.55], [0.9, 1.0]));
    for (is_player, name) in [(false, "enemy"), (true, "player")] {
        if let Some(&Figure { is_ship, .. }) =
            subject.figures.iter().find(|figure| figure.is_player == is_player && figure.team.is_none())
        {
            entries.push((Swatch::Figure(Figure { is_player, is_ship, ..sample }), name));
        }
    }
    let member = |team| Figure { team: Some(team), is_ship: subject.world == World::Flight, ..sample };
    entries.extend(
        subject.teams.iter().take(MOST_TEAMS).map(|&(team, name)| (Swatch::Figure(member(team)), name)),
    );
    if let Some(&Figure { is_player, is_ship, team, .. }) =
        subject.figures.iter().rfind(|figure| figure.is_faded)
    {
        entries.push((Swatch::Figure(Figure { is_player, is_ship, team, ..sample.faded() }), "start"));
    }
    entries.extend((!subject.missiles.is_empty()).then_some((Swatch::Missile, "missile")));
    entries.extend(subject.marks.iter().map(|mark| match mark {
        Mark::Start(_) => (Swatch::Start, "start"),
        Mark::Goal(_) => (Swatch::Goal, "goal"),
        Mark::Refused(_) => (Swatch::Line(REFUSED_PEN), "failed attempt"),
    }));
    entries.dedup_by_key(|(_, name)| *name);

    let tints = subject.tints.iter().filter(|(tint, cells)| *tint == Tint::Reachable && !cells.is_empty());
    entries.extend(tints.map(|&(tint, _)| (Swatch::Tint(tint), "reachable")));

    let motions: BTreeSet<_> = subject.trails.strokes().map(|stroke| stroke.motion).collect();
    entries.extend(motions.into_iter().map(|motion| (Swatch::Line(motion.pen()), motion.name())));
    let styles = subject.shapes.iter().map(|shape| (shape.layer, shape_style(shape)));
    let outline = subject.outlines.then_some((Layer::Bodies, (OUTLINE_PEN, Layer::Bodies.name())));
    let pens: BTreeMap<_, _> =
        styles.chain(outline).map(|(layer, (pen, name))| ((layer, name), pen)).collect();
    for ((_, name), pen) in pens {
        // A marked move looks the same in a trail, a link and a route.
        let is_marked = MARKED_MOVES.iter().any(|motion| motion.name() == name);
        if !is_marked || entries.iter().all(|entry| entry.1 != name) {
            entries.push((Swatch::Line(pen), name));
        }
    }

    let level = subject.level;
    let needs_no_key = |kind: Tile| matches!(kind, Tile::Empty | Tile::Solid | Tile::Floor(_));
    let tiles = Tile::KINDS
        .iter()
        .filter(|&&kind| !needs_no_key(kind) && level.tiles().any(|(_, tile)| tile == kind));
    let costly = level.tiles().any(|(cell, _)| level.cost(cell) > 1).then_some((Tile::Empty, 2, "costly"));
    entries.extend(
        tiles
            .map(|&tile| (tile, 1, if tile == Tile::OneWay { "one-way" } else { tile.name() }))
            .chain(costly)
            .filter_map(|(tile, cost, name)| {
                let mut sample = Level::new(1, 1).ok()?;
                sample.set([0, 0], tile).and_then(|()| sample.set_cost([0, 0], cost)).ok()?;
                Some((Swatch::Terrain(subject.world, sample), name))
            }),
    );
    entries.extend(parts(level).map(|(sample, name)| (Swatch::Part(subject.world, sample), name)));
    entries
}

/// A sample of each kind of moving part that a level has.
fn parts(level: &Level) -> impl Iterator<Item = (Level, &'static str)> {
    let sample = |name, is_there: bool, add: &dyn Fn(&mut Level) -> Result<usize, baddie::Error>| {
        let mut sample = Level::new(2, 1).ok().filter(|_| is_there)?;
        add(&mut sample).ok().map(|_| (sample, name))
    };
    let moving = |name, tile| {
        let mut mover = Mover::new([0.0, 0.0], [1.0, 1.0], [[0.1, 0.0]]);
        mover.tile = tile;
        sample(name, level.movers().iter().any(|mover| mover.tile == tile), &|sample| {
            sample.add_mover(mover.clone())
        })
    };
    let timed = level.timed().first().map(|timed| Timed::new([0, 0], [0, 0], timed.tile, 1.0, 1.0));
    let samples = [
        moving("mover", Tile::OneWay),
        moving("solid mover", Tile::Solid),
        moving("saw", Tile::Hazard),
        timed.and_then(|timed| sample("timed", true, &|sample| sample.add_timed(timed.clone()))),
        sample("spring", !level.springs().is_empty(), &|sample| sample.add_spring(Spring::new([0, 0], 1.0))),
        sample("conveyor", !level.conveyors().is_empty(), &|sample| {
            sample.set([0, 0], Tile::Solid)?;
            sample.add_conveyor(Conveyor::new([0, 0], [0, 0], 1.0))
        }),
        sample("link", !level.links().is_empty(), &|sample| sample.add_link(Link::new([0, 0], [1, 0]))),
    ];
    samples.into_iter().flatten()
}
