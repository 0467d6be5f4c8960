//! Each kind of part, as a game declares it. Lengths are in tiles and times in seconds.

use super::{MOST_PARTS, Parts};
use crate::base::error::check_range;
use crate::base::fixed::from_tiles;
use crate::base::names::named_enum;
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::{Cell, Error, Level, Tile, Vec2};

/// The most places in a path.
const LONGEST_PATH: usize = 256;
/// How far outside the largest level a part may go.
const PLACES: (f32, f32) = (-256.0, Level::MAX_SIDE as f32 + 256.0);
const TIMES: (f32, f32) = (0.0, 3600.0);

/// A platform or a saw that goes along a path for ever. It sets off from `at` on tick 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// For the game's own use. It may be empty.
    pub name: String,
    /// Its top left corner, which for one on the grid is the cell there.
    pub at: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// The further places of that corner.
    pub path: Vec<Vec2>,
    /// Whether it goes on from the last place to `at`, and not back the way that it came.
    pub is_loop: bool,
    /// In tiles a second. The default is 2.
    pub speed: f32,
    /// How long it rests at each end, or on a loop at `at`.
    pub pause: f32,
    /// [`Tile::OneWay`], the default, and [`Tile::Solid`] carry bodies. [`Tile::Hazard`] is a saw.
    pub tile: Tile,
}
stored!(Mover { name, at, size, path, is_loop, speed, pause, tile });

/// Cells that are there for a time and gone for a time. They are first there on the tick of `offset`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timed {
    /// One corner.
    pub at: Cell,
    /// The opposite one.
    pub to: Cell,
    /// [`Tile::OneWay`], [`Tile::Solid`] or [`Tile::Hazard`].
    pub tile: Tile,
    /// How long they are there.
    pub on: f32,
    /// How long they are gone.
    pub off: f32,
    /// How much later than usual each change comes.
    pub offset: f32,
}
stored!(Timed { at, to, tile, on, off, offset });

/// Throws up a platformer body that stands in its cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring {
    /// The cell over the floor.
    pub at: Cell,
    /// How far the body rises.
    pub height: f32,
}
stored!(Spring { at, height });

/// Floor tiles that carry the platformer bodies on them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conveyor {
    /// The tile at one end.
    pub at: Cell,
    /// The one at the other.
    pub to: Cell,
    /// In tiles a second, rightward.
    pub speed: f32,
}
stored!(Conveyor { at, to, speed });

/// A door, a teleporter, or a move of the game's own. A platformer body takes it by standing in `from` and pressing up,
/// and a top-down one by entering that cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// For the game's own use. It may be empty.
    pub name: String,
    /// The entrance.
    pub from: Cell,
    /// The exit.
    pub to: Cell,
    /// How long it takes. For one of the game's own, that is what routes expect.
    pub time: f32,
    /// Whether the exit is an entrance too.
    pub both_ways: bool,
    /// Whether it can be taken now.
    pub is_open: bool,
    /// The only team that may take it.
    pub team: Option<String>,
    /// Whether the game moves the body through it, and says when that is done.
    pub is_custom: bool,
}
stored!(Link { name, from, to, time, both_ways, is_open, team, is_custom });

named_enum! {
    /// Whether a mover is switched on.
    #[non_exhaustive]
    #[derive(Default)]
    pub enum MoverState {
        /// It goes along its path.
        #[default]
        Running = "running",
        /// It stays where it is, and goes on from there.
        Stopped = "stopped",
        /// It is not there. It comes back where it was.
        Gone = "gone",
    }
}

impl Mover {
    /// A one-way platform that goes there and back.
    pub fn new<P: Into<Vec2>>(
        at: impl Into<Vec2>,
        size: impl Into<Vec2>,
        path: impl IntoIterator<Item = P>,
    ) -> Self {
        let at = at.into();
        let size = size.into();
        let path = path.into_iter().map(Into::into).collect();
        Self {
            name: String::new(),
            at,
            size,
            path,
            is_loop: false,
            speed: 2.0,
            pause: 0.0,
            tile: Tile::OneWay,
        }
    }

    pub(super) fn home(&self) -> Rect {
        let [left, top, width, height] = [self.at.x, self.at.y, self.size.x, self.size.y].map(from_tiles);
        Rect { left, top, right: left + width, bottom: top + height }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_point("at", self.at)?;
        self.path.iter().try_for_each(|&place| check_point("path", place))?;
        [self.size.x, self.size.y]
            .into_iter()
            .try_for_each(|side| check_range("size", side, (0.05, 256.0), "tiles"))?;
        check_range("speed", self.speed, (0.01, 60.0), "tiles a second")?;
        check_range("pause", self.pause, TIMES, "seconds")?;
        let is_elsewhere =
            |place: &Vec2| (place.x - self.at.x).abs().max((place.y - self.at.y).abs()) >= 1.0 / 256.0;
        if !self.path.iter().any(is_elsewhere) {
            return Err(invalid("path", "goes nowhere; give it a place other than `at`"));
        } else if self.path.len() > LONGEST_PATH {
            return Err(invalid(
                "path",
                &format!("has {} places; use at most {LONGEST_PATH}", self.path.len()),
            ));
        }
        check_tile(self.tile)
    }
}

impl Timed {
    /// With no offset.
    pub fn new(at: impl Into<Cell>, to: impl Into<Cell>, tile: Tile, on: f32, off: f32) -> Self {
        Self { at: at.into(), to: to.into(), tile, on, off, offset: 0.0 }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_cell("at", self.at).and(check_cell("to", self.to))?;
        check_range("on", self.on, (0.01, TIMES.1), "seconds")?;
        check_range("off", self.off, (0.01, TIMES.1), "seconds")?;
        check_range("offset", self.offset, (-TIMES.1, TIMES.1), "seconds")?;
        check_tile(self.tile)
    }
}

impl Spring {
    /// One that throws so many tiles high.
    pub fn new(at: impl Into<Cell>, height: f32) -> Self {
        Self { at: at.into(), height }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_cell("at", self.at).and(check_range("height", self.height, (0.25, 64.0), "tiles"))
    }
}

impl Conveyor {
    /// A negative speed is leftward.
    pub fn new(at: impl Into<Cell>, to: impl Into<Cell>, speed: f32) -> Self {
        Self { at: at.into(), to: to.into(), speed }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_cell("at", self.at).and(check_cell("to", self.to))?;
        if self.at.row != self.to.row {
            return Err(invalid("to", "is in another row than `at`; give each row a conveyor of its own"));
        }
        check_range("speed", self.speed, (-60.0, 60.0), "tiles a second")
    }
}

impl Link {
    /// One that is open to all, goes one way, and takes one tick.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        let name = String::new();
        let from = from.into();
        let to = to.into();
        Self { name, from, to, time: 0.0, both_ways: false, is_open: true, team: None, is_custom: false }
    }

    /// Whether a member of a team can take it now.
    pub fn admits(&self, team: &str) -> bool {
        self.is_open && self.team.as_ref().is_none_or(|only| only == team)
    }

    /// The entrance and the exit of each way that it goes.
    pub fn ways(&self) -> impl Iterator<Item = [Cell; 2]> + use<> {
        [[self.from, self.to], [self.to, self.from]].into_iter().take(1 + usize::from(self.both_ways))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_cell("from", self.from).and(check_cell("to", self.to))?;
        if self.from == self.to {
            return Err(invalid("to", "is the same cell as `from`; choose another"));
        }
        check_range("time", self.time, TIMES, "seconds")
    }
}

impl Parts {
    pub fn check(&self) -> Result<(), Error> {
        let Self { movers, timed, springs, conveyors, links } = self;
        let counts = [movers.len(), timed.len(), springs.len(), conveyors.len(), links.len()];
        counts.into_iter().try_for_each(|count| check_count("part", count))?;
        movers.iter().try_for_each(Mover::check)?;
        timed.iter().try_for_each(Timed::check)?;
        springs.iter().try_for_each(Spring::check)?;
        conveyors.iter().try_for_each(Conveyor::check)?;
        links.iter().try_for_each(Link::check)
    }
}

pub(super) fn invalid(key: &'static str, message: &str) -> Error {
    Error::Invalid { key, message: message.into() }
}

pub(super) fn check_count(kind: &'static str, count: usize) -> Result<(), Error> {
    let message = || format!("is one too many; a level can have {MOST_PARTS} of each kind");
    if count > MOST_PARTS { Err(invalid(kind, &message())) } else { Ok(()) }
}

pub(super) fn check_point(key: &'static str, point: Vec2) -> Result<(), Error> {
    check_range(key, point.x, PLACES, "tiles").and(check_range(key, point.y, PLACES, "tiles"))
}

fn check_cell(key: &'static str, cell: Cell) -> Result<(), Error> {
    check_point(key, Vec2::new(cell.column as f32, cell.row as f32))
}

fn check_tile(tile: Tile) -> Result<(), Error> {
    match tile {
        Tile::OneWay | Tile::Solid | Tile::Hazard => Ok(()),
        _ => Err(invalid("tile", "cannot move or blink; use `=`, `#` or `^`")),
    }
}
