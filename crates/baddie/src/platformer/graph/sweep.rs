//! Proposes flights by moving a whole interval of positions through the terrain.
//!
//! In the air, height does not depend on steering until the body hits something. So everywhere that
//! a body could be on one tick of a jump is an interval of x, which widens each tick, is clipped by
//! walls, and is split by floors and ceilings. Each piece that meets a floor or a ladder is a
//! [`Touch`], and the bounds that shaped it are the script that gets there. A touch is only a
//! proposal: the motor has the last word.

use super::script::{Buttons, Phase};
use super::spans::{Span, Spans};
use crate::Footing;
use crate::fixed::{FAR, Fixed, HALF, TILE, cell_of};
use crate::level::{Area, Planes, Tile};
use crate::platformer::BodyState;
use crate::platformer::collider::Collider;
use crate::platformer::physics::Physics;

const LONGEST_FLIGHT: u16 = 60_000;
const NO_PHASE: u32 = u32::MAX;

/// How far above a tile line a jump that is timed to clear it should peak.
const CLEARANCE: Fixed = TILE / 16;

/// Everywhere that one way of pressing the buttons and passing obstacles can have reached.
#[derive(Clone, Copy)]
pub(super) struct Front {
    pub span: Span,
    /// The speeds at the two ends of the span.
    pub speeds: [Fixed; 2],
    pub feet: Fixed,
    vy: Fixed,
    /// The narrowest that obstacles have cut the span: the room for error.
    pub room: Fixed,
    /// The phase in progress. Its `until` is the number of ticks so far.
    phase: Phase,
    earlier: u32,
    /// What to press on the next tick.
    next: Buttons,
    /// The next tick is on the ground, the one after it starts a jump, and so on.
    grounded: bool,
    jump_in: Option<u8>,
    air_jumps_left: u8,
    may_jump_again: bool,
    /// Whether it is the plain form of its launch: not cut short, with no air jump.
    pub plain: bool,
    /// Whether its head has hit a ceiling.
    pub bumped: bool,
    spent_ladder: Option<i32>,
}

impl Front {
    pub fn ticks(&self) -> u16 {
        self.phase.until
    }
}

/// A piece of a front that meets ground, or that could take hold of a ladder.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub front: Front,
    pub footing: Footing,
    /// The highest that the ground can be. The front's feet are the lowest.
    pub top: Fixed,
}

/// Reusable working space.
#[derive(Clone, Default)]
pub(super) struct Sweep {
    pub touches: Vec<Touch>,
    /// Finished phases, each with the index of the one before.
    trail: Vec<(Phase, u32)>,
    fronts: Vec<Front>,
    air_jumps: Vec<Front>,
    kept: Vec<Front>,
    open: Spans,
    met: Spans,
}

impl Sweep {
    pub fn clear(&mut self) {
        self.touches.clear();
        self.trail.clear();
    }

    /// Adds a way to leave: from `body`, as it is after the `lead_in`, with these buttons.
    pub fn launch(&mut self, body: &BodyState, lead_in: Phase, buttons: Buttons) {
        let on_ladder = body.footing == Footing::Ladder;
        let own_ladder = (on_ladder && buttons.jump).then_some(cell_of(body.x));
        let starts_jump = buttons.jump && body.footing != Footing::Air;
        self.fronts.push(Front {
            span: Span::new(body.x, body.x),
            speeds: [if on_ladder { 0 } else { body.vx }; 2],
            feet: body.feet,
            vy: if on_ladder { 0 } else { body.vy },
            room: FAR,
            phase: Phase { buttons: Buttons { jump: body.jump_held, drop: false }, ..lead_in },
            earlier: NO_PHASE,
            next: buttons,
            grounded: body.footing == Footing::Ground && !buttons.jump,
            jump_in: starts_jump.then_some(0),
            air_jumps_left: body.air_jumps_left,
            may_jump_again: true,
            plain: true,
            bumped: false,
            spent_ladder: own_ladder.or(body.spent_ladder()),
        });
    }

    /// Follows every launch to its end. `seen` grows to hold every position reached.
    pub fn run(&mut self, collider: &Collider<'_>, physics: &Physics, seen: &mut Extent) {
        loop {
            while let Some(mut front) = self.fronts.pop() {
                while self.advance(collider, physics, &mut front, seen) {}
            }
            if self.air_jumps.is_empty() {
                break;
            }
            self.choose_air_jumps(physics);
        }
        self.touches.sort_by_key(|touch| touch.front.ticks());
    }

    /// Writes out the phases that lead to a front.
    pub fn phases(&self, front: &Front, phases: &mut Vec<Phase>) {
        let earlier = |&(_, index): &(Phase, u32)| self.trail.get(index as usize).copied();
        let start = phases.len();
        phases.extend(
            std::iter::successors(Some((front.phase, front.earlier)), earlier).map(|(phase, _)| phase),
        );
        phases[start..].reverse();
    }

    /// Moves a front by one tick. Returns false once it has ended or been split.
    #[inline(always)]
    fn advance(
        &mut self,
        collider: &Collider<'_>,
        physics: &Physics,
        front: &mut Front,
        seen: &mut Extent,
    ) -> bool {
        if physics.variable_jump || front.air_jumps_left > 0 {
            self.branch(collider, physics, front);
        }
        let jumps = front.jump_in == Some(0);
        let buttons = Buttons { jump: jumps || front.next.jump && front.vy < 0, ..front.next };
        front.jump_in = front.jump_in.and_then(|ticks| ticks.checked_sub(1));
        front.next = Buttons { drop: false, ..buttons };
        front.vy = match jumps {
            true => -physics.jump_speed,
            false => physics.fall(front.vy, front.phase.buttons.jump && !buttons.jump),
        };
        let mut phase = Phase::free(front.ticks() + 1, buttons);
        widen(collider, physics, front, &mut phase);
        let (from, to) = (front.feet, front.feet + front.vy);
        seen.add(front.span.left, to);
        seen.add(front.span.right, to);
        let (rows, planes) = if to < from {
            let rows = (cell_of(to - collider.height), cell_of(from - collider.height) - 1);
            (rows, Planes::FULL.or(Planes::SHAPED).or(Planes::HAZARD))
        } else {
            let first =
                if collider.level.uses(Planes::SHAPED) { cell_of(from - 1) } else { cell_of(from - 1) + 1 };
            ((first, cell_of(to)), Planes::FULL.or(Planes::SHAPED).or(Planes::HAZARD).or(Planes::ONE_WAY))
        };
        if rows.0 <= rows.1 && collider.level.any(planes, Area::new(front.span.columns(collider), rows)) {
            self.split(collider, physics, front, phase, rows);
            return false;
        }
        front.feet = to;
        self.record(front, phase);
        self.carry_on(collider, physics, front, from)
    }

    /// Notes ladders in reach, and says whether the front is still in play.
    #[inline(always)]
    fn carry_on(&mut self, collider: &Collider<'_>, physics: &Physics, front: &Front, from: Fixed) -> bool {
        let passed_a_rung = from.div_euclid(HALF) != front.feet.div_euclid(HALF);
        if collider.level.uses(Planes::LADDER)
            && physics.climb_speed > 0
            && (passed_a_rung || front.ticks() % 3 == 0)
        {
            self.touch_ladders(collider, front);
        }
        !collider.in_pit(front.feet) && front.ticks() < LONGEST_FLIGHT && front.feet > -FAR / 2
    }

    fn touch_ladders(&mut self, collider: &Collider<'_>, front: &Front) {
        let (columns, rows) =
            ((cell_of(front.span.left), cell_of(front.span.right)), collider.rows(front.feet));
        if !collider.level.any(Planes::LADDER, Area::new(columns, rows)) {
            return;
        }
        for column in (columns.0..=columns.1).filter(|&column| Some(column) != front.spent_ladder) {
            if collider.on_ladder(column * TILE, front.feet) {
                let mut before = *front;
                // Reopens the last tick, to bound it by the ladder's column.
                before.phase.until -= 1;
                let ladder = Span::new(column * TILE, (column + 1) * TILE - 1);
                let mut front = self.piece(&before, front.phase, ladder.meet(front.span), front.feet);
                (front.phase.min_x, front.phase.max_x) =
                    (front.phase.min_x.max(ladder.left), front.phase.max_x.min(ladder.right));
                self.touches.push(Touch { front, footing: Footing::Ladder, top: front.feet });
            }
        }
    }

    /// Starts the fronts that let go of the button or jump again now. Each is timed by the tile
    /// line that it just clears, not by the clock.
    fn branch(&mut self, collider: &Collider<'_>, physics: &Physics, front: &Front) {
        if front.jump_in.is_some() || front.grounded {
            return;
        }
        let line = |feet: Fixed| cell_of(feet + CLEARANCE);
        let holding = front.next.jump && front.vy < 0;
        if physics.variable_jump && holding && front.vy < -4 * physics.gravity {
            let cut_peak = |feet: Fixed, vy: Fixed| feet - physics.rise(-physics.fall(vy, true));
            let now = cut_peak(front.feet, front.vy);
            let before = cut_peak(front.feet - front.vy, front.vy - physics.gravity);
            let later = cut_peak(front.feet + front.vy + physics.gravity, front.vy + physics.gravity);
            let shortest = front.vy == -physics.jump_speed || front.ticks() == 0;
            let ducks = collider.level.uses(Planes::HAZARD)
                && cell_of(now - collider.height) != cell_of(later - collider.height);
            if shortest || ducks || line(now) != line(before) {
                let may_jump_again = shortest && front.plain;
                self.fronts.push(Front { next: Buttons::default(), may_jump_again, plain: false, ..*front });
            }
        }
        if front.air_jumps_left > 0 && front.may_jump_again {
            let peak = front.feet - physics.jump_height;
            let at_the_top = (0..physics.gravity).contains(&front.vy);
            let next_line = if front.vy < 0 { peak - front.vy } else { peak + front.vy };
            let last_chance =
                front.vy > 0 && cell_of(front.feet - 1) != cell_of(front.feet + front.vy + physics.gravity);
            // High above the level, the same jump made later does as well.
            let near_terrain = front.vy < physics.max_fall_speed || cell_of(front.feet + front.vy) >= -2;
            let timely = at_the_top || last_chance || line(peak) != line(next_line);
            if timely && near_terrain || front.ticks() == 0 {
                // The button has to come up for a tick first.
                let jump_in = Some(u8::from(front.phase.buttons.jump));
                let (next, air_jumps_left) = (Buttons::default(), front.air_jumps_left - 1);
                self.air_jumps.push(Front { jump_in, next, air_jumps_left, plain: false, ..*front });
            }
        }
    }

    /// Of the air jumps from about the same height, keeps the first in each place and the widest.
    fn choose_air_jumps(&mut self, physics: &Physics) {
        let band = |front: &Front| strip(front.feet - physics.jump_height + CLEARANCE);
        self.air_jumps.sort_by_key(|front| (band(front), front.ticks()));
        for rivals in self.air_jumps.chunk_by(|a, b| band(a) == band(b)) {
            self.kept.clear();
            for front in rivals {
                if !self.kept.iter().any(|kept| !kept.span.meet(front.span).is_empty()) {
                    self.kept.push(*front);
                }
            }
            for front in rivals.iter().rev() {
                if !self.kept.iter().any(|kept| kept.span.meet(front.span) == front.span) {
                    self.kept.push(*front);
                }
            }
            self.fronts.extend(&self.kept);
        }
        self.air_jumps.clear();
    }

    /// Cuts a front by the tiles that its head or feet meet in these rows.
    #[inline(never)]
    fn split(
        &mut self,
        collider: &Collider<'_>,
        physics: &Physics,
        front: &Front,
        mut phase: Phase,
        rows: (i32, i32),
    ) {
        let (from, to) = (front.feet, front.feet + front.vy);
        self.open.reset(front.span);
        for index in 0..=rows.1 - rows.0 {
            let row = if to < from { rows.1 - index } else { rows.0 + index };
            let top = row * TILE;
            if to < from {
                self.cut(collider, row, |tile, whole| tile.stops_bodies().then_some(whole));
                for index in 0..self.met.len() {
                    let bumped = self.piece(front, phase, self.met[index], top + TILE + collider.height);
                    self.fronts.push(Front { vy: 0, bumped: true, ..bumped });
                }
                self.open.remove_all(&self.met);
            } else {
                if top >= from {
                    self.cut(collider, row, |tile, whole| tile.fills_cell().then_some(whole));
                    self.land(front, phase, top, top);
                    self.open.remove_all(&self.met);
                    self.meet_platforms(collider, physics, front, &mut phase, row);
                }
                if collider.level.uses(Planes::SHAPED) {
                    self.cut(collider, row, |tile, whole| whole.over_floor(tile, top + TILE - to));
                    self.land(front, phase, top, to.min(top + TILE));
                    self.open.remove_all(&self.met);
                }
            }
            if collider.level.uses(Planes::HAZARD) && (to < from || top < to) {
                self.cut(collider, row, |tile, whole| (tile == Tile::Hazard).then_some(whole));
                self.open.remove_all(&self.met);
            }
        }
        for index in 0..self.open.len() {
            let piece = self.piece(front, phase, self.open[index], to);
            if self.carry_on(collider, physics, &piece, from) {
                self.fronts.push(piece);
            }
        }
    }

    /// Lands on the one-way platforms of a row, and passes through them too if the body can.
    fn meet_platforms(
        &mut self,
        collider: &Collider<'_>,
        physics: &Physics,
        front: &Front,
        phase: &mut Phase,
        row: i32,
    ) {
        let platforms = |column: i32, whole: Span| {
            collider.level.any(Planes::ONE_WAY, Area::new((column, column), (row, row))).then_some(whole)
        };
        if !collider.level.uses(Planes::ONE_WAY) || phase.buttons.drop && physics.drop_through {
            return;
        }
        self.met.gather(&self.open, collider, platforms);
        self.land(front, *phase, row * TILE, row * TILE);
        if physics.drop_through {
            phase.buttons.drop = self.met.len() > 0;
        } else {
            self.open.remove_all(&self.met);
        }
    }

    /// Finds where the open spans meet some tiles of a row. `hit` gets each tile with the positions
    /// that overlap its column.
    fn cut(&mut self, collider: &Collider<'_>, row: i32, hit: impl Fn(Tile, Span) -> Option<Span>) {
        self.met.gather(&self.open, collider, |column, whole| hit(collider.level.tile([column, row]), whole));
    }

    fn land(&mut self, front: &Front, phase: Phase, top: Fixed, bottom: Fixed) {
        for index in 0..self.met.len() {
            let front = self.piece(front, phase, self.met[index], bottom);
            self.touches.push(Touch { front, footing: Footing::Ground, top });
        }
    }

    /// The part of a front that ends this tick within `span`.
    fn piece(&mut self, front: &Front, mut phase: Phase, span: Span, feet: Fixed) -> Front {
        let mut piece = Front { span, feet, ..*front };
        if span.left > front.span.left {
            phase.min_x = span.left;
        }
        if span.right < front.span.right {
            phase.max_x = span.right;
        }
        if span != front.span {
            piece.room = piece.room.min(span.right - span.left);
        }
        self.record(&mut piece, phase);
        piece
    }

    #[inline(always)]
    fn record(&mut self, front: &mut Front, phase: Phase) {
        let earlier_until = self.trail.get(front.earlier as usize).map_or(0, |(phase, _)| phase.until);
        if (Phase { until: phase.until, ..front.phase }) != phase && front.phase.until > earlier_until {
            self.trail.push((front.phase, front.earlier));
            front.earlier = self.trail.len() as u32 - 1;
        }
        front.phase = phase;
    }
}

fn strip(feet: Fixed) -> i32 {
    feet.div_euclid(HALF)
}

/// Spreads a front sideways by one tick, as far as walls and hazards allow.
#[inline(always)]
fn widen(collider: &Collider<'_>, physics: &Physics, front: &mut Front, phase: &mut Phase) {
    let grounded = std::mem::take(&mut front.grounded);
    let (top_speed, acceleration) = physics.control(grounded);
    let coasts = physics.keep_momentum && !grounded;
    let push = |speed: Fixed| match speed > top_speed {
        true if coasts => speed,
        true => (speed - acceleration).max(top_speed),
        false => (speed + acceleration).min(top_speed),
    };
    front.speeds = [-push(-front.speeds[0]), push(front.speeds[1])];
    let Span { left, right } = front.span;
    let mut span = Span::new(left + front.speeds[0], right + front.speeds[1]);
    span = Span::new(span.left.min(span.right), span.right.max(span.left));
    if let Some(wall) = wall_ahead(collider, front.feet, right, span.right, 1) {
        if span.left >= wall {
            front.speeds = [0, 0];
        }
        (span, phase.max_x) = (Span::new(span.left.min(wall), wall), wall);
    }
    if let Some(wall) = wall_ahead(collider, front.feet, left, span.left, -1) {
        if span.right <= wall {
            front.speeds = [0, 0];
        }
        (span, phase.min_x) = (Span::new(wall, span.right.max(wall)), wall);
    }
    front.span = span;
}

/// Where a box moving from `x` to `to` in a direction is stopped, if it is.
#[inline(always)]
fn wall_ahead(collider: &Collider<'_>, feet: Fixed, x: Fixed, to: Fixed, direction: i32) -> Option<Fixed> {
    let leading = |x: Fixed| if direction > 0 { collider.columns(x).1 } else { collider.columns(x).0 };
    let column = (1..=(leading(to) - leading(x)) * direction)
        .map(|count| leading(x) + count * direction)
        .find(|&column| {
            let (level, (top, bottom)) = (collider.level, collider.rows(feet));
            let stopped_by_floor = || match level.tile([column, bottom]) {
                Tile::Floor(floor) => floor.height_facing(-direction) > (bottom + 1) * TILE - feet,
                _ => false,
            };
            !(0..level.width()).contains(&column)
                || level.any(Planes::FULL.or(Planes::HAZARD), Area::new((column, column), (top, bottom)))
                || level.uses(Planes::SHAPED)
                    && (level.any(Planes::SHAPED, Area::new((column, column), (top, bottom - 1)))
                        || stopped_by_floor())
        })?;
    Some(if direction > 0 {
        column * TILE - collider.half_width
    } else {
        (column + 1) * TILE + collider.half_width
    })
}

/// The bounds of the positions that baking one spot has looked at.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub xs: Span,
    pub feet: Span,
}

impl Extent {
    pub fn at(x: Fixed, feet: Fixed) -> Self {
        Self { xs: Span::new(x, x), feet: Span::new(feet, feet) }
    }

    #[inline(always)]
    pub fn add(&mut self, x: Fixed, feet: Fixed) {
        self.xs = Span::new(self.xs.left.min(x), self.xs.right.max(x));
        self.feet = Span::new(self.feet.left.min(feet), self.feet.right.max(feet));
    }
}
