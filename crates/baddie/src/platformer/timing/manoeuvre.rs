//! One move to a perch. It steers by where the body and the perch are on each tick, so it corrects errors in either.

use super::{Perch, Site};
use crate::base::fixed::{Fixed, HALF, TILE, from_tiles, to_tiles};
use crate::base::stored::stored;
use crate::platformer::graph::Ledge;
use crate::platformer::terrain::{Side, SpotId};
use crate::platformer::{BodyState, Move};
use crate::{Footing, Intent, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    /// Along the ground or a ladder and past the perch, or off an edge and down to it.
    Walk,
    /// The same, to rest there.
    Sidle,
    /// To rest, wherever that is.
    Halt,
    Drop,
    /// A jump that never slows down, for a body with inertia. It is from the last of the ground, or from where it is.
    Rush,
    Leap,
    /// A jump that is no higher than it needs, and one that is as high as it can be.
    Hop,
    Jump,
    /// A jump from the last of the ground.
    RunUp,
    /// One that keeps out from under its landing until it is above that.
    Round,
    /// A run-up with all its air jumps.
    Double,
    /// For a body that is in the air already.
    Fly,
    /// Into a link, whose exit is over the perch.
    Enter,
}
stored!(enum Style {
    0 => Walk, 1 => Sidle, 2 => Halt, 3 => Drop, 4 => Hop, 5 => Jump, 6 => RunUp, 7 => Round, 8 => Double, 9 => Fly, 10 => Enter, 11 => Rush, 12 => Leap,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Manoeuvre {
    pub(super) to: Perch,
    pub(super) style: Style,
    /// About how long it takes.
    pub(super) ticks: u32,
}
stored!(Manoeuvre { to, style, ticks } if |manoeuvre| manoeuvre.ticks < 1 << 24);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Progress {
    began: u64,
    /// The body on the tick before, and whether that tick pressed the jump button anew.
    last: BodyState,
    has_pressed: bool,
    /// The way that it set off, across and down.
    way: [i8; 2],
    /// For how long it has held the button, while it does, and how often it has jumped.
    held: Option<u8>,
    jumps: u8,
    has_left: bool,
    /// Where it began.
    from: [Fixed; 2],
}
stored!(Progress { began, last, has_pressed, way, held, jumps, has_left, from } if |progress| {
    progress.way.iter().all(|way| (-1..=1).contains(way)) && progress.from.iter().all(|at| at.unsigned_abs() < 14_000 << 16)
});

impl Progress {
    /// Whether it has been through a link, by where the body is now.
    fn has_jumped_to(&self, body: &BodyState) -> bool {
        (body.x - self.from[0]).abs().max((body.feet - self.from[1]).abs()) > TILE * 3 / 4
    }
}

impl Manoeuvre {
    pub fn begin(&self, site: &Site<'_>, body: &BodyState, tick: u64) -> Progress {
        let to = site.ledge(self.to, tick + u64::from(self.ticks)).or_else(|| site.ledge(self.to, tick));
        let on_board =
            site.ledge(self.to, tick).filter(|_| site.is_same_ground(site.perch_of(body, tick), self.to));
        let way = on_board
            .or(to)
            .map_or([0; 2], |to| [to.x - body.x, to.feet - body.feet].map(|by| by.signum() as i8));
        let has_left = body.footing == Footing::Air;
        let from = [body.x, body.feet];
        Progress { began: tick, last: *body, has_pressed: false, way, held: None, jumps: 0, has_left, from }
    }

    /// What it is, for an animation.
    pub fn kind(&self, body: &BodyState, progress: &Progress) -> Move {
        match (body.footing, progress.jumps, self.style) {
            (Footing::Ladder, 0, _) => Move::Climb,
            (_, 0, Style::Drop) => Move::Drop,
            (_, 0 | 1, Style::Fly) if body.vy < 0 => Move::Jump,
            (Footing::Air, 0, _) => Move::Fall,
            (_, 0, _) => Move::Walk,
            (_, 1, _) => Move::Jump,
            _ => Move::AirJump,
        }
    }

    /// The point under its feet that it is bound for.
    pub fn landing(&self, site: &Site<'_>, body: &BodyState, tick: u64) -> Option<[Fixed; 2]> {
        self.aim(site, body, tick).map(|(ledge, _)| [ledge.x, ledge.feet])
    }

    /// Where its perch will be when a body in the air comes down to it, and in how many ticks.
    fn aim(&self, site: &Site<'_>, body: &BodyState, tick: u64) -> Option<(Ledge, f32)> {
        let table = &site.graph.table;
        let speed = to_tiles(body.vy);
        let slowing = if table.jump.height > 0.0 {
            2.0 * table.jump.height / (table.jump.ticks * table.jump.ticks)
        } else {
            table.fall.gravity
        };
        let rising = (-speed).max(0.0) / slowing.max(1e-5);
        let ticks = |ledge: &Ledge| {
            let depth = to_tiles(ledge.feet - body.feet) - speed * rising / 2.0;
            (rising + table.fall.ticks(depth, speed.max(0.0))).min(1000.0)
        };
        let at = |ticks: f32| site.ledge(self.to, tick + ticks as u64);
        let first = at(0.0).or_else(|| at(self.ticks as f32))?;
        let second = at(ticks(&first)).unwrap_or(first);
        Some((at(ticks(&second)).unwrap_or(second), ticks(&second)))
    }

    /// The input for one tick.
    pub fn intent(&self, site: &Site<'_>, body: &BodyState, tick: u64, progress: &mut Progress) -> Intent {
        progress.has_left |= body.footing == Footing::Air;
        let mut intent = match self.style {
            Style::Halt => site.hold(body, body.x),
            Style::Enter if progress.has_jumped_to(body) => Intent::default(),
            Style::Enter => Intent::new(0.0, -1.0),
            _ if body.footing == Footing::Air => self.in_the_air(site, body, tick, progress),
            _ => self.on_foot(site, body, tick, progress),
        };
        if let Some(to) =
            site.ledge(self.to, tick).filter(|_| self.to.is_ladder() && body.footing != Footing::Ladder)
        {
            let is_beside = (to.span[0]..=to.span[1]).contains(&body.x);
            let is_level = body.footing == Footing::Ground
                || body.vy >= 0 && body.feet >= to.feet - TILE
                || body.vy < 0 && body.feet <= to.feet;
            if is_beside && is_level && (!intent.jump || progress.has_left) {
                intent.y = if body.footing == Footing::Ground && to.feet > body.feet { 1.0 } else { -1.0 };
            }
        }
        progress.has_pressed = intent.jump && progress.held.is_none_or(|held| held < 2);
        progress.held = intent.jump.then(|| progress.held.map_or(0, |held| held.saturating_add(1)));
        progress.last = *body;
        intent
    }

    fn on_foot(&self, site: &Site<'_>, body: &BodyState, tick: u64, progress: &mut Progress) -> Intent {
        let table = &site.graph.table;
        let way = f32::from(progress.way[0]);
        let Some(to) =
            site.ledge(self.to, tick).or_else(|| site.ledge(self.to, tick + u64::from(self.ticks)))
        else {
            return site.hold(body, body.x);
        };
        let jumps = match self.style {
            Style::Leap | Style::Hop | Style::Jump | Style::Round => true,
            Style::Rush | Style::RunUp | Style::Double => {
                is_at_edge(site, body, tick, progress.way[0].into())
            }
            _ => false,
        };
        if jumps || progress.held.is_some() {
            // A button that is still down has to be let go first.
            let jump = progress.held.is_some() || !body.jump_held;
            progress.jumps = u8::from(jump);
            let is_under = (to.x - body.x).abs() < TILE && self.to.block().is_none();
            let x = if self.style == Style::Round || is_under { 0.0 } else { way };
            return Intent::new(x, 0.0).with_jump(jump);
        }
        match self.style {
            Style::Drop => Intent { drop: true, ..Intent::default() },
            _ if body.footing == Footing::Ladder => {
                let along = if self.to.is_ladder() && (to.x - body.x).abs() < HALF {
                    progress.way[1].into()
                } else {
                    table.ladder.toward(to.feet - body.feet, 0)
                };
                let is_level =
                    self.to.is_ladder() || (to.feet - body.feet).abs() < TILE / 4 || to.feet > body.feet;
                Intent::new(if is_level { table.ladder.toward(to.x - body.x, 0) } else { 0.0 }, along)
            }
            Style::Sidle => Intent::new(table.ground.toward(to.x - body.x, body.vx), 0.0),
            _ if self.to.is_ladder() => Intent::new(table.ground.toward(to.x - body.x, body.vx), 0.0),
            _ => Intent::new(way, 0.0),
        }
    }

    fn in_the_air(&self, site: &Site<'_>, body: &BodyState, tick: u64, progress: &mut Progress) -> Intent {
        let table = &site.graph.table;
        let Some((to, ticks)) = self.aim(site, body, tick) else { return Intent::default() };
        let across = to_tiles(to.x - body.x).abs();
        let above = to_tiles(to.feet - body.feet);
        let is_enough = self.style == Style::Hop
            && table.lowest_jump < table.jump.height
            && above > 0.25
            && across < table.fall.ticks(above, 0.0) * table.air_speed;
        let mut jump =
            progress.held.is_some_and(|held| held < 2 || (body.vy < 0 || table.glides()) && !is_enough);
        let falls_short = above < 0.25 || across > ticks * table.air_speed;
        if matches!(self.style, Style::Double | Style::Fly)
            && body.vy >= 0
            && body.air_jumps_left > 0
            && falls_short
        {
            jump = progress.held.is_some_and(|held| held < 2) || !body.jump_held;
            progress.jumps = progress.jumps.saturating_add(u8::from(jump && progress.held.is_none()));
        }
        let x = match site
            .ledge(self.to, tick)
            .filter(|_| matches!(self.style, Style::Round | Style::Fly) && above < 0.0)
        {
            Some(now) if self.style == Style::Round || self.is_solid(site) => {
                let side = usize::from(progress.from[0] > now.x);
                let clear = site.motor.physics.half_width / 2 + TILE / 8;
                [now.span[0] - clear, now.span[1] + clear][side]
                    - [1, -1][side]
                        * if self.to.block().is_some() { 0 } else { site.motor.physics.half_width }
            }
            _ => to.x,
        };
        // It is enough not to fly past.
        let is_short = (to.x - body.x) * Fixed::from(progress.way[0])
            > from_tiles(to_tiles(body.vx.abs()) * ticks - 1.0);
        if matches!(self.style, Style::Rush | Style::Leap) && is_short {
            return Intent::new(progress.way[0].into(), 0.0).with_jump(jump);
        }
        let drop = self.style == Style::Drop && body.feet < progress.from[1] + TILE / 3;
        Intent { drop, ..Intent::new(table.air.toward(x - body.x, body.vx), 0.0).with_jump(jump) }
    }

    fn is_solid(&self, site: &Site<'_>) -> bool {
        match self.to {
            Perch::Deck(block, _) => {
                site.machinery.blocks().get(usize::from(block)).is_some_and(|block| block.tile == Tile::Solid)
            }
            Perch::Spot(id) => site.level.tile(id.cell().plus([0, 1])).fills_cell(),
            Perch::Air => false,
        }
    }

    /// The perch where it has ended, if it has. That is [`Perch::Air`] if it has gone on too long.
    pub fn end(&self, site: &Site<'_>, body: &BodyState, tick: u64, progress: &Progress) -> Option<Perch> {
        let is_thrown = body.footing == Footing::Air
            && body.vy < progress.last.vy.min(0) - TILE / 32
            && !progress.has_pressed;
        if is_thrown {
            let springs = [0, 1].map(|down| Perch::Spot(SpotId::new(body.cell().plus([0, down]), false)));
            if let Some(spring) = springs.into_iter().find(|&perch| site.spring(perch).is_some()) {
                return Some(spring);
            }
        }
        let elapsed = tick.saturating_sub(progress.began);
        let here = || site.perch_of(body, tick);
        let is_over = match self.style {
            _ if body.footing == Footing::Air => false,
            Style::Enter => progress.has_jumped_to(body),
            _ if progress.has_left => true,
            Style::Halt => site.is_resting(body),
            Style::Walk | Style::Sidle => site.ledge(self.to, tick).is_some_and(|to| {
                let axis = usize::from(self.to.is_ladder());
                let left = [to.x - body.x, to.feet - body.feet][axis] * Fixed::from(progress.way[axis]);
                let is_there = match self.style {
                    Style::Sidle => left < TILE / 3 && site.is_resting(body),
                    _ => left <= [body.vx, body.vy][axis].abs().max(TILE / 16),
                };
                let has_changed =
                    (progress.last.footing == Footing::Ladder) != (body.footing == Footing::Ladder);
                (is_there || has_changed) && site.is_same_ground(here(), self.to)
            }),
            _ => false,
        };
        let has_stalled = progress.held.is_some_and(|held| held > 4) && !progress.has_left;
        let limit =
            2 * u64::from(self.ticks) + site.tenths(if body.footing == Footing::Air { 20 } else { 4 });
        if is_over { Some(here()) } else { (elapsed > limit || has_stalled).then_some(Perch::Air) }
    }
}

/// Whether a body that runs on would be off its ground, or against a wall, before it could jump.
fn is_at_edge(site: &Site<'_>, body: &BodyState, tick: u64, way: i32) -> bool {
    let side = usize::from(way > 0);
    let perch = site.perch_of(body, tick);
    let is_open =
        |id| site.graph.terrain.spot(id).is_some_and(|spot| matches!(spot.side(way), Side::Open(_)));
    if matches!(perch, Perch::Spot(id) if !id.is_ladder() && is_open(id)) && way != 0 {
        return false;
    }
    let room = 2 * body.vx.abs() + from_tiles(if site.is_loose { 0.2 } else { 0.02 });
    perch.is_ladder() || site.ledge(perch, tick).is_none_or(|ledge| (ledge.span[side] - body.x) * way <= room)
}
