//! A step among a level's moving parts.
//!
//! The controller knows only tiles. So a body is first carried by its deck, then stepped, and then set right against the
//! blocks where they have got to. One that stands on a block is stepped on a floor of tiles elsewhere, as on a treadmill.
//! That works for a game's own controller as it does for ours.

use std::sync::OnceLock;

use super::controller::Memory;
use super::{BodyState, Motor, Timers};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, HALF, TILE, cell_of, from_tiles, to_tiles};
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::level::machinery::Machinery;
use crate::{Death, Footing, Intent, Level, Tile};

/// A body this near to the top of a block is on it.
pub(crate) const GRIP: Fixed = TILE / 64;
/// Enough to keep a box out of what it touches, whatever rounding does.
const HAIR: Fixed = 4;
/// The treadmill's width, and the row of its floor. The left half is solid, and the right one-way.
const WIDTH: i32 = 160;
const FLOOR: i32 = 48;

type Rider<'a> = (&'a mut BodyState, Option<&'a mut Memory>);

fn treadmill() -> Option<&'static Level> {
    static LEVEL: OnceLock<Option<Level>> = OnceLock::new();
    let build = || {
        let mut level = Level::new(WIDTH, FLOOR + 32).ok()?;
        let tile = |column: i32| if column < WIDTH / 2 { Tile::Solid } else { Tile::OneWay };
        (0..WIDTH).try_for_each(|column| level.set([column, FLOOR], tile(column))).ok()?;
        Some(level)
    };
    LEVEL.get_or_init(build).as_ref()
}

impl Motor {
    #[inline]
    pub(crate) fn rect_at(&self, x: Fixed, feet: Fixed) -> Rect {
        let half_width = self.physics.half_width;
        Rect { left: x - half_width, top: feet - self.physics.height, right: x + half_width, bottom: feet }
    }

    /// The block that carries a body, and where that is. Ground under its middle comes first.
    pub(crate) fn deck_of(
        &self,
        level: &Level,
        tick: u64,
        body: &BodyState,
        slack: Fixed,
    ) -> Option<(usize, Rect)> {
        let machinery = level.machinery().filter(|_| body.footing == Footing::Ground)?;
        let (index, deck) = machinery.deck(self.rect_at(body.x, body.feet), slack, tick)?;
        let is_ashore = || self.collider(level).ground(body.x, body.feet - slack, 2 * slack, true).is_some();
        ((deck.left..deck.right).contains(&body.x) || !is_ashore()).then_some((index, deck))
    }

    #[inline(never)]
    pub(super) fn step_among(
        &self,
        (level, machinery): (&Level, &Machinery),
        tick: u64,
        (body, mut memory): Rider<'_>,
        intent: Intent,
    ) -> Option<Death> {
        let before = *body;
        let collider = self.collider(level);
        let climbs = intent.y <= -super::ladders::GRAB_AXIS && collider.on_ladder(body.x, body.feet);
        let deck = self.deck_of(level, tick, body, GRIP).filter(|_| !climbs);
        let moved = deck.and_then(|(index, from)| Some((index, from, machinery.rect(index, tick + 1)?)));
        let death = match moved {
            Some((index, from, to)) if self.carry(level, body, from, to) => {
                self.tread(level, (to, machinery.blocks()[index].tile), (body, memory.as_deref_mut()), intent)
            }
            _ => self.step_alone(level, (body, memory.as_deref_mut()), intent),
        };
        if before.footing == Footing::Ground
            && body.footing == Footing::Ground
            && let Some(by) =
                machinery.belt_under(self.rect_at(before.x, before.feet), GRIP).filter(|_| deck.is_none())
        {
            self.shove(level, body, by);
            if self.custom.is_none() && !collider.is_supported(body.x, body.feet) {
                body.footing = Footing::Air;
            }
        }
        let is_whole = self.meet_blocks((level, machinery), tick, (&before, body), intent);
        if body.footing == Footing::Ground
            && let Some(height) = machinery.spring_in(body.cell())
        {
            self.launch(level, (body, memory), height);
        }
        let rect = self.rect_at(body.x, body.feet).grown(-HAIR);
        if machinery.overlaps(rect, Tile::Hazard, tick + 1) || level.any(Planes::HAZARD, rect.cells()) {
            return Some(Death::Hazard);
        }
        death.or((!is_whole).then_some(Death::Crushed))
    }

    fn step_alone(&self, level: &Level, (body, memory): Rider<'_>, intent: Intent) -> Option<Death> {
        match self.custom.as_ref().zip(memory) {
            Some((custom, memory)) => custom.step(self, level, (body, memory), intent),
            None => self.step_on_tiles(level, body, intent),
        }
    }

    /// Moves a body sideways until a wall stops it. Returns whether none did.
    fn shove(&self, level: &Level, body: &mut BodyState, by: Fixed) -> bool {
        let collider = self.collider(level);
        let end = body.x + by;
        while body.x != end {
            let from = body.x;
            let piece = (end - body.x).clamp(-HALF, HALF);
            (body.x, body.feet) = collider.slide(body.x, body.feet, piece, body.footing == Footing::Ground);
            if body.x != from + piece {
                return false;
            }
        }
        true
    }

    /// Returns whether the body is still on its deck, and has not been set down or held back by tiles.
    pub(crate) fn carry(&self, level: &Level, body: &mut BodyState, from: Rect, to: Rect) -> bool {
        let collider = self.collider(level);
        if collider.fits(body.x, from.top) {
            body.feet = from.top;
        }
        self.shove(level, body, to.left - from.left);
        let stop = match to.top - body.feet {
            rise @ ..0 => collider.ceiling(body.x, body.feet, -rise),
            0 => None,
            fall => collider.ground(body.x, body.feet, fall, false).map(|ground| ground.y),
        };
        body.feet = stop.unwrap_or(to.top);
        body.feet == to.top
    }

    fn tread(
        &self,
        level: &Level,
        (deck, tile): (Rect, Tile),
        (body, memory): Rider<'_>,
        intent: Intent,
    ) -> Option<Death> {
        let column = WIDTH / 4 + if tile == Tile::OneWay { WIDTH / 2 } else { 0 };
        let own =
            self.has_own_terrain().then(|| self.flat_floor(level)).flatten().map(|floor| (level, floor));
        let (room, [x, feet]) = own.or(treadmill().map(|room| (room, [column * TILE, FLOOR * TILE])))?;
        // A game that rounds to pixels must find the body on the same part of one each time.
        let start =
            [x + (body.x - deck.left).rem_euclid(TILE), feet - if self.custom.is_some() { HAIR } else { 0 }];
        let real = std::mem::replace(&mut body.x, start[0]);
        body.feet = start[1];
        self.step_alone(room, (body, memory), intent);
        let across = body.x - start[0];
        let down = if body.footing == Footing::Ground { 0 } else { body.feet - start[1] };
        (body.x, body.feet) = (real, deck.top);
        if !self.shove(level, body, across.clamp(-32 * TILE, 32 * TILE)) {
            body.vx = 0;
        }
        let collider = self.collider(level);
        match collider.ceiling(body.x, body.feet, (-down).clamp(0, 32 * TILE)).filter(|_| down < 0) {
            Some(feet) => (body.feet, body.vy) = (feet, 0),
            None if collider.fits(body.x, body.feet + down) => body.feet += down,
            None => {}
        }
        let is_off = self.rect_at(body.x, body.feet).gaps(deck)[0] >= 0;
        if body.footing == Footing::Ground && is_off && !collider.is_supported(body.x, body.feet) {
            body.footing = Footing::Air;
        }
        collider.in_pit(body.feet).then_some(Death::Pit)
    }

    /// The left and the feet of a cell on level ground, with as much room round it as can be found.
    fn flat_floor(&self, level: &Level) -> Option<[Fixed; 2]> {
        let anything =
            Planes::FULL.or(Planes::SHAPED).or(Planes::ONE_WAY).or(Planes::HAZARD).or(Planes::LADDER);
        let beside = cell_of(self.physics.half_width) + 1;
        let above = cell_of(self.physics.height) + 2;
        [beside + 1, beside].into_iter().find_map(|beside| {
            let mut tops = level.cells_in(Planes::FULL).filter(|cell| cell.row >= above);
            tops.find_map(|cell| {
                let columns = (cell.column - beside, cell.column + beside);
                let is_flat = !level.any(anything, Area::new(columns, (cell.row - above, cell.row - 1)))
                    && (columns.0..=columns.1).all(|column| level.tile([column, cell.row]).fills_cell());
                is_flat.then_some([cell.column * TILE, cell.row * TILE])
            })
        })
    }

    /// Lands a body on the blocks that it has come down on, and moves it out of solid ones. Returns whether there was room.
    fn meet_blocks(
        &self,
        (level, machinery): (&Level, &Machinery),
        tick: u64,
        (before, body): (&BodyState, &mut BodyState),
        intent: Intent,
    ) -> bool {
        let collider = self.collider(level);
        let was = self.rect_at(before.x, before.feet);
        let way = was.swept([body.x - before.x, body.feet - before.feet]).grown(TILE);
        let mut is_pressed = false;
        for (index, block) in machinery.near(way).filter(|(_, block)| block.carries()) {
            let Some(now) = machinery.rect(index, tick + 1) else { continue };
            let then = machinery.rect(index, tick).unwrap_or(now);
            let rect = self.rect_at(body.x, body.feet);
            let is_solid = block.tile == Tile::Solid;
            if rect.gaps(now)[0] >= 0 {
                continue;
            } else if was.bottom <= then.top + GRIP && rect.bottom >= now.top {
                let passes = body.footing == Footing::Ladder || intent.drop && self.physics.drop_through;
                let rises = body.footing == Footing::Air && body.vy < 0 && body.vy <= now.top - then.top;
                let has_room = || {
                    let standing = self.rect_at(body.x, now.top).grown(-GRIP);
                    collider.fits(body.x, now.top) && !machinery.overlaps(standing, Tile::Solid, tick + 1)
                };
                if (is_solid || !passes && has_room()) && !(rises && rect.bottom == now.top) {
                    is_pressed |= is_solid;
                    self.land(level, body, now.top);
                }
            } else if is_solid && rect.overlaps(now) {
                is_pressed = true;
                self.push_clear(level, body, (was, then), now);
            }
        }
        let rect = self.rect_at(body.x, body.feet).grown(-GRIP);
        !is_pressed
            || !level.any(Planes::FULL, rect.cells()) && !machinery.overlaps(rect, Tile::Solid, tick + 1)
    }

    /// A ceiling keeps it in the block, which then crushes it.
    fn land(&self, level: &Level, body: &mut BodyState, feet: Fixed) {
        let before = *body;
        let rise = (body.feet - feet).max(0);
        (body.feet, body.vy) = (self.collider(level).ceiling(body.x, body.feet, rise).unwrap_or(feet), 0);
        if before.footing != Footing::Ground {
            self.support(body, Footing::Ground);
            if before.timers != Timers::REST {
                body.timers = self.carried_timers(&BodyState { vy: 0, ..before }, body);
            }
        }
    }

    /// Out of the side that it came in by. Tiles that have just appeared on it push it out of the nearest with room.
    fn push_clear(&self, level: &Level, body: &mut BodyState, (was, then): (Rect, Rect), block: Rect) {
        let rect = self.rect_at(body.x, body.feet);
        let collider = self.collider(level);
        let sides = [
            (was.top >= then.bottom - GRIP, [0, block.bottom - rect.top]),
            (was.right <= then.left + GRIP, [block.left - rect.right, 0]),
            (was.left >= then.right - GRIP, [block.right - rect.left, 0]),
            (false, [0, block.top - rect.bottom]),
        ];
        let has_room = |[dx, dy]: [Fixed; 2]| {
            dx.abs() + dy.abs() <= 2 * collider.half_width.max(collider.height)
                && collider.fits(body.x + dx, body.feet + dy)
        };
        let nearest = || {
            sides.iter().filter(|side| has_room(side.1)).min_by_key(|side| side.1[0].abs() + side.1[1].abs())
        };
        let Some(&(_, [dx, dy])) = sides.iter().find(|side| side.0).or_else(nearest) else { return };
        if dy < 0 {
            return self.land(level, body, block.top);
        }
        self.shove(level, body, dx);
        body.feet = collider.ground(body.x, body.feet, dy, false).map_or(body.feet + dy, |ground| ground.y);
        body.vx = if body.vx.signum() == -dx.signum() { 0 } else { body.vx };
        if dy > 0 {
            body.vy = body.vy.max(0);
        }
    }

    /// Throws a body up. One step of a copy in the air tells how fast its controller slows a rise.
    pub(crate) fn launch(&self, level: &Level, (body, memory): Rider<'_>, height: f32) {
        let fast = 20 * TILE / self.physics.tick_rate;
        let gravity = if self.custom.is_some() {
            let mut copy = BodyState {
                feet: body.feet - TILE / 8,
                vy: -fast,
                footing: Footing::Air,
                jump_held: false,
                ..*body
            };
            self.step_alone(level, (&mut copy, memory.copied().as_mut()), Intent::default());
            Some(copy.vy + fast).filter(|&gravity| (1..fast).contains(&gravity))
        } else {
            None
        };
        let gravity = f64::from(to_tiles(gravity.unwrap_or(self.physics.gravity)));
        let speed = from_tiles((2.0 * gravity * f64::from(height)).sqrt() + gravity / 2.0).min(8 * TILE);
        (body.vy, body.footing) = (-speed, Footing::Air);
    }
}
