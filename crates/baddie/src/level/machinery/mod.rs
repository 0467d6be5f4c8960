//! Terrain that moves: platforms, saws, timed tiles, springs, conveyors and links.
//!
//! A [`Level`] holds them beside its tiles, with a clock. Where each is on a tick follows from that tick alone, so
//! brains can plan through time. A [`Sim`](crate::Sim) keeps the clock; without one, call [`Level::set_clock`].
//!
//! ```
//! use baddie::machinery::Mover;
//! use baddie::{Level, Vec2};
//!
//! let mut level: Level = "........\n#......#".parse()?;
//! let ferry = level.add_mover(Mover::new([1.0, 1.0], [2.0, 1.0], [[5.0, 1.0]]))?;
//! level.set_clock(30, 60)?;
//! assert_eq!(level.mover_centre(ferry), Some(Vec2::new(3.0, 1.5)));
//! # Ok::<(), baddie::Error>(())
//! ```

mod calls;
mod changes;
mod parts;
mod schedule;
mod spells;
mod sweep;
mod tracking;

use std::sync::Arc;

pub(crate) use changes::Changes;
pub use parts::{Conveyor, Link, Mover, MoverState, Spring, Timed};

use super::{Area, Level, Tile};
use crate::Cell;
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::random::StateHash;
use crate::base::rect::Rect;
use crate::base::stored::{Stored, stored};
use schedule::{Blink, Schedule};
use tracking::Tracking;

/// The most parts of each kind in a level.
pub const MOST_PARTS: usize = 1024;

/// The parts as they were declared.
#[derive(Clone, Debug, Default, PartialEq)]
struct Parts {
    movers: Vec<Mover>,
    timed: Vec<Timed>,
    springs: Vec<Spring>,
    conveyors: Vec<Conveyor>,
    links: Vec<Link>,
}
stored!(Parts { movers, timed, springs, conveyors, links });

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Machinery {
    parts: Arc<Parts>,
    /// The movers and then the timed tiles, at the clock's rate.
    blocks: Arc<Vec<Block>>,
    /// One for each mover.
    tracking: Vec<Tracking>,
    tick: u64,
    tick_rate: u32,
    /// Of all that routes depend on: the parts, and which movers run.
    hash: u64,
}

// No part holds a NaN.
impl Eq for Machinery {}

/// A box that comes and goes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Block {
    /// [`Tile::OneWay`], [`Tile::Solid`] or [`Tile::Hazard`].
    pub tile: Tile,
    /// Where it starts, and all that it ever covers.
    pub home: Rect,
    pub bounds: Rect,
    motion: Motion,
}

#[derive(Clone, Debug, PartialEq)]
enum Motion {
    Moves(Schedule),
    Blinks(Blink),
}

impl Block {
    #[inline]
    pub fn carries(&self) -> bool {
        self.tile != Tile::Hazard
    }

    #[inline]
    pub fn moves(&self) -> bool {
        matches!(self.motion, Motion::Moves(_))
    }

    /// The ticks after which it repeats, rounded up.
    pub fn period(&self) -> u64 {
        match &self.motion {
            Motion::Moves(schedule) => schedule.ticks(),
            Motion::Blinks(blink) => blink.ticks(),
        }
    }
}

impl Machinery {
    fn new(tick: u64, tick_rate: u32) -> Self {
        Self { parts: Arc::default(), blocks: Arc::default(), tracking: Vec::new(), tick, tick_rate, hash: 0 }
    }

    /// Brings all that follows from the parts up to date.
    fn compile(&mut self) {
        let movers = self.parts.movers.iter().map(|mover| {
            let schedule = Schedule::new(mover, self.tick_rate);
            let home = mover.home();
            Block { tile: mover.tile, home, bounds: schedule.bounds(home), motion: Motion::Moves(schedule) }
        });
        let timed = self.parts.timed.iter().map(|timed| {
            let home = rect_of(timed.at, timed.to);
            let motion = Motion::Blinks(Blink::new(timed, self.tick_rate));
            Block { tile: timed.tile, home, bounds: home, motion }
        });
        self.blocks = Arc::new(movers.chain(timed).collect());
        self.tracking.resize(self.parts.movers.len(), Tracking::default());
        self.rehash();
    }

    fn rehash(&mut self) {
        let mut bytes = Vec::new();
        let mut hash = StateHash::default();
        self.parts.save(&mut bytes);
        self.tracking.iter().for_each(|tracking| tracking.state.save(&mut bytes));
        hash.add_bytes(&bytes);
        self.hash = hash.finish();
    }

    /// The tick that bodies are at. A step takes them to the next.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    #[inline]
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    #[inline]
    pub fn springs(&self) -> &[Spring] {
        &self.parts.springs
    }

    #[inline]
    pub fn conveyors(&self) -> &[Conveyor] {
        &self.parts.conveyors
    }

    #[inline]
    pub fn links(&self) -> &[Link] {
        &self.parts.links
    }

    /// Where a block is on a tick, as far as is known now, if it is there at all.
    #[inline]
    pub fn rect(&self, block: usize, tick: u64) -> Option<Rect> {
        let Block { home, motion, .. } = self.blocks.get(block)?;
        match motion {
            Motion::Moves(schedule) => Some(home.shifted(self.tracking[block].shift(schedule, tick)?)),
            Motion::Blinks(blink) => blink.is_on(tick).then_some(*home),
        }
    }

    /// The blocks that ever come into a box.
    #[inline]
    pub fn near(&self, rect: Rect) -> impl Iterator<Item = (usize, &Block)> + Clone {
        let is_near = move |&(index, block): &(usize, &Block)| {
            block.bounds.shifted(self.tracking.get(index).map_or([0; 2], |it| it.error)).overlaps(rect)
        };
        self.blocks.iter().enumerate().filter(is_near)
    }

    /// Whether a box overlaps a block of some tile on a tick.
    #[inline]
    pub fn overlaps(&self, rect: Rect, tile: Tile, tick: u64) -> bool {
        let mut near = self.near(rect).filter(|(_, block)| block.tile == tile);
        near.any(|(index, _)| self.rect(index, tick).is_some_and(|block| block.overlaps(rect)))
    }

    /// The block that a box stands on, to within some slack, and where that is. It prefers the one under its middle.
    pub fn deck(&self, rect: Rect, slack: Fixed, tick: u64) -> Option<(usize, Rect)> {
        let near = self.near(rect.grown(slack + 1));
        let x = rect.centre()[0];
        let decks = near.filter(|(_, block)| block.carries()).filter_map(|(index, _)| {
            let deck = self.rect(index, tick)?;
            ((deck.top - rect.bottom).abs() <= slack && rect.gaps(deck)[0] < 0).then_some((index, deck))
        });
        decks.min_by_key(|(_, deck)| (deck.left - x).max(x - deck.right))
    }

    /// The furthest that a block goes in a tick.
    pub fn speed(&self, block: usize) -> Fixed {
        let mover = self.parts.movers.get(block).filter(|_| !self.tracking[block].is_held());
        mover.map_or(0, |mover| from_tiles(mover.speed / self.tick_rate as f32) + 1)
    }

    /// Whether any part ever comes into a box, or acts on a body that is in it. Links do not, as they have to be asked.
    pub fn is_busy(&self, rect: Rect) -> bool {
        let cells = self.springs().iter().map(|spring| rect_of(spring.at, spring.at));
        let belts = self.conveyors().iter().map(|belt| rect_of(belt.at, belt.to).shifted([0, -TILE / 8]));
        self.near(rect).next().is_some() || cells.chain(belts).any(|part| part.overlaps(rect))
    }

    /// Whether the game says where a block is.
    pub fn is_reported(&self, block: usize) -> bool {
        self.tracking.get(block).is_some_and(Tracking::is_reported)
    }

    /// The ticks by which a mover that the game reports has lately been off its schedule.
    pub fn doubt(&self, block: usize) -> u32 {
        self.tracking.get(block).map_or(0, Tracking::doubt)
    }

    /// The height of the spring in a cell.
    pub fn spring_in(&self, cell: Cell) -> Option<f32> {
        self.parts.springs.iter().find(|spring| spring.at == cell).map(|spring| spring.height)
    }

    /// How far the floor under a box carries it in a tick. The tile under its middle counts first.
    pub fn belt_under(&self, rect: Rect, slack: Fixed) -> Option<Fixed> {
        let x = rect.centre()[0];
        let belts =
            self.parts.conveyors.iter().map(|conveyor| (rect_of(conveyor.at, conveyor.to), conveyor.speed));
        let under =
            belts.filter(|(belt, _)| (belt.top - rect.bottom).abs() <= slack && rect.gaps(*belt)[0] < 0);
        let (_, speed) = under.min_by_key(|(belt, _)| (belt.left - x).max(x - belt.right))?;
        Some(from_tiles(f64::from(speed) / f64::from(self.tick_rate)))
    }

    /// The open links that a team may take, each way that they go: the index, the entrance and the exit.
    pub fn ways<'a>(&'a self, team: &'a str) -> impl Iterator<Item = (usize, Cell, Cell)> + 'a {
        let open = self.parts.links.iter().enumerate().filter(move |(_, link)| link.admits(team));
        open.flat_map(|(index, link)| link.ways().map(move |[from, to]| (index, from, to)))
    }

    /// The ticks that a link takes, which are at least one.
    pub fn ticks_through(&self, link: usize) -> u32 {
        self.parts
            .links
            .get(link)
            .map_or(1, |link| crate::base::fixed::ticks(link.time, self.tick_rate).max(1))
    }
}

impl Stored for Machinery {
    fn save(&self, out: &mut Vec<u8>) {
        self.parts.save(out);
        self.tracking.save(out);
        (self.tick, self.tick_rate).save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let (parts, tracking): (Arc<Parts>, Vec<Tracking>) = Stored::load(input)?;
        let (tick, tick_rate): (u64, u32) = Stored::load(input)?;
        let is_sound = parts.check().is_ok()
            && tracking.len() == parts.movers.len()
            && tick <= calls::LAST_TICK
            && crate::base::error::check_tick_rate(tick_rate).is_ok();
        let mut machinery = is_sound.then(|| Self { parts, tracking, ..Self::new(tick, tick_rate) })?;
        machinery.compile();
        Some(machinery)
    }
}

impl Level {
    /// `None` if nothing in it moves.
    #[inline(always)]
    pub(crate) fn machinery(&self) -> Option<&Machinery> {
        self.machinery.as_deref()
    }

    /// Replaces all of it, with its clock and state.
    pub(crate) fn set_machinery(&mut self, machinery: Option<Box<Machinery>>) {
        let hash =
            |machinery: &Option<Box<Machinery>>| machinery.as_ref().map_or(0, |machinery| machinery.hash);
        self.fingerprint ^= hash(&self.machinery) ^ hash(&machinery);
        self.machinery = machinery;
    }
}

/// The cells between two corners.
pub(crate) fn rect_of(one: Cell, other: Cell) -> Rect {
    let Area { left, right, top, bottom } = Area::of(one).joined(Area::of(other));
    Rect { left: left * TILE, top: top * TILE, right: (right + 1) * TILE, bottom: (bottom + 1) * TILE }
}
