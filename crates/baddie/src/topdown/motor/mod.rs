//! The step function that moves top-down players and enemies alike.
//!
//! A free body moves across and then down, and slides along what it meets. A stepping body begins a
//! step only if all of it is free, and then finishes it whatever is pressed.

mod blocks;
mod inertia;
mod overridden;
mod placing;
mod pushing;

use super::Body;
use super::collider::Collider;
use super::lattice::Lattice;
use super::paths::Mover;
use crate::base::error::check_tick_rate;
use crate::base::fixed::{Fixed, TILE, from_tiles, hypotenuse};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::level::Planes;
use crate::{Crowd, Death, Error, Facing, Intent, Level, Observation, Params, Presence, Role, World};
use inertia::Inertia;

/// A stick that leans less than this begins no step.
const DEAD_ZONE: f32 = 0.05;
/// How fast a body that was knocked slows down, in tiles a second squared.
const FRICTION: i32 = 40;

/// One top-down body's place and motion. A [`Motor`] makes it, steps it and reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyState {
    centre: [Fixed; 2],
    /// The last tick's move.
    moved: [Fixed; 2],
    facing: Facing,
    /// The step that it has begun: its direction, what is left of it, and its speed.
    stride: Option<(Facing, Fixed, Fixed)>,
    /// What the last tick could have moved past the end of a step. It goes to the next, so that
    /// steps cost no speed.
    carried: Fixed,
    /// What is left of a knock, per tick.
    thrown: [Fixed; 2],
    /// With inertia: the way that it points, a tile long, or zeros for the way that it faces.
    heading: [Fixed; 2],
    /// With inertia: a stepping body's speed, or for a free one 1 while it is under way.
    pace: Fixed,
}
stored!(BodyState { centre, moved, facing, stride, carried, thrown } added "top-down body" { heading, pace });

impl BodyState {
    /// The same, facing this way.
    #[must_use]
    pub fn with_facing(self, facing: Facing) -> Self {
        Self { facing, heading: [0; 2], ..self }
    }

    fn still(centre: [Fixed; 2]) -> Self {
        Self {
            centre,
            moved: [0; 2],
            facing: Facing::default(),
            stride: None,
            carried: 0,
            thrown: [0; 2],
            heading: [0; 2],
            pace: 0,
        }
    }
}

/// A top-down [`Body`] made ready to move at a tick rate.
///
/// ```
/// use baddie::topdown::{Body, Motor};
/// use baddie::{Intent, Level};
///
/// let level: Level = "....~..".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let mut body = motor.place(&level, [0, 0])?;
/// for _ in 0..120 {
///     motor.step(&level, &mut body, Intent::new(1.0, 0.0));
/// }
/// assert_eq!(motor.observe(&body).position().x, 3.5);
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motor {
    pub(super) role: Role,
    tick_rate: i32,
    pub(super) half: [Fixed; 2],
    pub(super) speed: Fixed,
    dash_speed: Fixed,
    /// 0 if it moves freely.
    pub(super) steps_a_tile: i32,
    flies: bool,
    /// Whether it is in a platformer.
    has_sky: bool,
    pub(super) inertia: Inertia,
}
stored!(Motor {
    role, tick_rate, half, speed, dash_speed, steps_a_tile,
} added "top-down motor" { flies, has_sky, inertia } if |motor| (10..=240).contains(&motor.tick_rate));

impl Motor {
    /// An enemy's motor, which moves freely unless the body has a `step`. The classic brains each
    /// have a `motor` method that gives their own way of moving.
    ///
    /// # Errors
    /// If the body has a number out of range, or `tick_rate` is not from 10 to 240.
    pub fn new(body: &Body, tick_rate: u32) -> Result<Self, Error> {
        body.validate()?;
        check_tick_rate(tick_rate)?;
        let per_tick = |speed: f32| from_tiles(f64::from(speed) / f64::from(tick_rate));
        Ok(Self {
            role: Role::Enemy,
            tick_rate: tick_rate as i32,
            half: [body.width, body.height].map(|size| from_tiles(size / 2.0)),
            speed: per_tick(body.speed),
            dash_speed: per_tick(body.dash_speed.unwrap_or(body.speed)),
            steps_a_tile: body.steps_a_tile(),
            flies: body.flies,
            has_sky: false,
            inertia: Inertia::new(body, tick_rate),
        })
    }

    /// A player's motor. It crosses grass and hearts, and takes half steps unless the body has a
    /// `step`, an `acceleration` or a `turn_rate`.
    ///
    /// # Errors
    /// As [`Motor::new`].
    pub fn for_player(body: &Body, tick_rate: u32) -> Result<Self, Error> {
        let step = if body.has_inertia() { 0.0 } else { 0.5 };
        Self::new(&body.stepping(step), tick_rate).map(|motor| motor.with_role(Role::Player))
    }

    /// The same for a level of this world. In a platformer it [flies](Body::flies), and the sky is open to it. A
    /// [`Sim`](crate::Sim) calls this itself.
    #[must_use]
    pub fn in_world(self, world: World) -> Self {
        Self { has_sky: world == World::Platformer, ..self }
    }

    /// Its body as [routes](super::paths) see it, moving in four directions.
    #[inline]
    pub fn mover(&self) -> Mover {
        let world = if self.has_sky { World::Platformer } else { World::Topdown };
        Mover::of_block(self.lattice(1).block).with_role(self.role).with_flight(self.flies).in_world(world)
    }

    pub(crate) fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// For a brain that is made of others.
    pub(crate) fn joined_with(self, other: &Self) -> Self {
        let steps_a_tile = self.steps_a_tile.max(other.steps_a_tile);
        Self { steps_a_tile, dash_speed: self.dash_speed.max(other.dash_speed), ..self }
    }

    /// Ticks a second.
    #[inline]
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate as u32
    }

    /// The body as a brain sees it.
    #[inline]
    pub fn observe(&self, body: &BodyState) -> Observation {
        let velocity = body.moved.map(|moved| moved * self.tick_rate);
        Observation { velocity, facing: body.facing, ..Observation::exact(body.centre, self.half) }
    }

    /// Moves a body by one tick, and says what killed it if something did. The level's
    /// [moving parts](crate::machinery) go from its tick to the next.
    pub fn step(&self, level: &Level, body: &mut BodyState, intent: Intent) -> Option<Death> {
        self.advance(&self.collider(level, None, 0), body, intent)
    }

    /// As [`Motor::step`], for the member of a crowd that has this id. Other bodies stop it, and its
    /// place in the crowd is kept up to date.
    pub fn step_among(
        &self,
        level: &Level,
        crowd: &mut Crowd,
        id: u64,
        body: &mut BodyState,
        intent: Intent,
    ) -> Option<Death> {
        let death = self.advance(&self.collider(level, Some(crowd), id), body, intent);
        let presence = crowd.member(id).map_or(self.presence(), |member| member.presence);
        crowd.set(&self.observe(body).with_id(id), presence);
        // A brain may have claimed more than this step.
        if let Some((way, left, _)) = body.stride
            && crowd.member(id).is_some_and(|member| member.ahead[way.axis()] * way.sign() < left)
        {
            crowd.claim(id, way.times(left));
        }
        death
    }

    /// The input that makes as much of a move as it can in a tick, without passing its end.
    #[inline]
    pub(super) fn steer(&self, by: [Fixed; 2], pace: Throttle) -> Intent {
        let top = if pace.dash { self.dash_speed } else { self.speed };
        let [x, y] = if self.steps_a_tile > 0 {
            let axis = usize::from(by[0].abs() <= self.tolerance());
            Facing::along(axis, by[axis]).times(i32::from(by[axis] != 0)).map(|part| part as f32 * pace.share)
        } else {
            let length = hypotenuse(by[0], by[1]) as f32;
            let braked =
                || (self.inertia.speed_within(length.into()) as f32 / top as f32).max(f32::MIN_POSITIVE);
            let share = if self.inertia.is_some() { pace.share.min(braked()) } else { pace.share };
            let scale = (length / share).max(top as f32);
            // A hair's breadth is made up at once, or it would round to nothing.
            let is_at_once = !self.inertia.is_some() || self.is_a_hair(by);
            by.map(|part| {
                part as f32 / if is_at_once && part.abs() <= self.tolerance() { top as f32 } else { scale }
            })
        };
        Intent::new(x, y).with_dash(pace.dash)
    }

    /// The lines that are this many to a tile.
    #[inline]
    pub(super) fn lattice(&self, steps_a_tile: i32) -> Lattice {
        let block = self.half.map(|half| (2 * half + TILE - 1) / TILE);
        Lattice { block, steps_a_tile, tolerance: self.tolerance() }
    }

    /// Whether a stepping body is between two steps' ends and still going.
    pub(super) fn is_mid_step(&self, body: &Observation) -> bool {
        self.steps_a_tile > 0
            && (0..2).any(|axis| {
                body.velocity[axis] != 0
                    && self.lattice(self.steps_a_tile).to_nearest(body.centre(), axis) != 0
            })
    }

    #[inline]
    pub(super) fn collider<'a>(&self, level: &'a Level, crowd: Option<&'a Crowd>, id: u64) -> Collider<'a> {
        Collider::new(level, self.mover(), crowd, id, self.presence())
    }

    #[inline]
    pub(super) fn rect(&self, centre: [Fixed; 2]) -> Rect {
        Rect::around(centre, self.half)
    }

    fn presence(&self) -> Presence {
        if self.role == Role::Player { Presence::Player } else { Presence::Enemy }
    }

    /// Less than any tick's move, so that a body in mid-step never seems to be on a line.
    #[inline]
    fn tolerance(&self) -> Fixed {
        (self.speed.min(self.dash_speed) / 32).min(TILE / 1024)
    }

    #[inline]
    fn advance(&self, collider: &Collider<'_>, body: &mut BodyState, intent: Intent) -> Option<Death> {
        match collider.level.machinery() {
            Some(machinery) => self.advance_among((collider, machinery), body, intent),
            None => self.advance_alone(collider, body, intent),
        }
    }

    fn advance_alone(&self, collider: &Collider<'_>, body: &mut BodyState, intent: Intent) -> Option<Death> {
        let top = if intent.dash { self.dash_speed } else { self.speed };
        if self.inertia.is_some() {
            body.keep_heading();
        }
        let by = if body.thrown != [0; 2] {
            let by = body.thrown;
            let speed = hypotenuse(body.thrown[0], body.thrown[1]);
            let slower = (speed - i64::from(FRICTION * TILE / (self.tick_rate * self.tick_rate))).max(0);
            body.thrown = by.map(|part| (i64::from(part) * slower / speed) as Fixed);
            by
        } else if self.steps_a_tile > 0 {
            self.stride(collider, body, intent, top)
        } else if self.inertia.is_some() {
            self.glide(collider, body, free_move(intent, top))
        } else {
            body.facing = turn(body.facing, intent);
            free_move(intent, top)
        };
        body.facing = intent.look.unwrap_or(body.facing);
        if self.inertia.is_some() && self.goes_straight(collider, body.centre, by) {
            body.moved = by;
            body.centre = collider.level.wrapped_point([body.centre[0] + by[0], body.centre[1] + by[1]]);
            return None;
        }
        let mut burnt = collider.level.any_wrapped(Planes::HAZARD, self.rect(body.centre).cells());
        body.moved = [0; 2];
        for axis in (0..2).filter(|&axis| by[axis] != 0) {
            let from = self.rect(body.centre);
            let way = Facing::along(axis, by[axis]);
            let room = collider.room(from, way, by[axis].abs());
            if room < by[axis].abs() {
                (body.stride, body.carried, body.thrown[axis]) = (None, 0, 0);
            }
            burnt |= collider.level.any_wrapped(Planes::HAZARD, from.swept(way.times(room)).cells());
            body.moved[axis] = room * way.sign();
            body.centre[axis] += body.moved[axis];
        }
        body.centre = collider.level.wrapped_point(body.centre);
        burnt.then_some(Death::Hazard)
    }

    /// This tick's part of a step, which is begun if need be.
    fn stride(
        &self,
        collider: &Collider<'_>,
        body: &mut BodyState,
        intent: Intent,
        top: Fixed,
    ) -> [Fixed; 2] {
        let carried = std::mem::take(&mut body.carried);
        let speed_of = |way: Facing| Intent::speed([intent.x, intent.y][way.axis()], top).abs().max(1);
        let begins = body.stride.is_none();
        if begins {
            let residue = self.lattice(self.steps_a_tile).residue(body.centre);
            if residue != [0; 2] && collider.is_free(self.rect(body.centre), residue) {
                return residue;
            }
            body.facing = pressed(intent).next().unwrap_or(body.facing);
            let Some((wanted, way, length)) = self.next_step(collider, body.centre, intent) else {
                return [0; 2];
            };
            (body.facing, body.stride) = (wanted, Some((way, length, speed_of(wanted))));
        }
        let Some((way, left, mut speed)) = body.stride.take() else { return [0; 2] };
        if pressed(intent).any(|held| held == way) {
            speed = speed_of(way);
        }
        let asked = speed;
        if self.inertia.is_some() {
            speed = self.pace(body, way, (asked, begins));
        }
        let carried = if speed < asked { carried.min(speed) } else { carried };
        if left - speed - carried > self.tolerance() {
            body.stride = Some((way, left - speed - carried, asked));
            return way.times(speed + carried);
        }
        body.carried = (speed + carried - left).clamp(0, speed);
        way.times(left)
    }

    /// The direction that is obeyed, and the step's own direction and length. A body that was
    /// knocked out of line gets back into it first.
    fn next_step(
        &self,
        collider: &Collider<'_>,
        centre: [Fixed; 2],
        intent: Intent,
    ) -> Option<(Facing, Facing, Fixed)> {
        let lattice = self.lattice(self.steps_a_tile);
        pressed(intent).find_map(|wanted| {
            let ways = lattice.ways_onto(centre, 1 - wanted.axis()).chain([wanted]);
            let mut steps = ways.map(|way| (wanted, way, lattice.to_next(centre, way)));
            steps.find(|&(_, way, length)| collider.is_free(self.rect(centre), way.times(length)))
        })
    }
}

/// How fast to go: a share of the top speed, or of the dash speed.
#[derive(Clone, Copy)]
pub(super) struct Throttle {
    pub share: f32,
    pub dash: bool,
}

impl Throttle {
    pub const WALK: Self = Self { share: 1.0, dash: false };
    pub const DASH: Self = Self { share: 1.0, dash: true };
}

/// The directions held, the stronger first, and the horizontal on a tie.
fn pressed(intent: Intent) -> impl Iterator<Item = Facing> {
    let axes = if intent.y.abs() > intent.x.abs() {
        [(1, intent.y), (0, intent.x)]
    } else {
        [(0, intent.x), (1, intent.y)]
    };
    axes.into_iter()
        .filter(|(_, lean)| lean.abs() >= DEAD_ZONE)
        .map(|(axis, lean)| Facing::along(axis, lean.signum() as i32))
}

/// On a diagonal a free body keeps either of the two facings, so that it does not flicker.
pub(crate) fn turn(facing: Facing, intent: Intent) -> Facing {
    let lean = [intent.x, intent.y][facing.axis()] * facing.sign() as f32;
    if 2.0 * lean > intent.x.abs().max(intent.y.abs()) {
        facing
    } else {
        pressed(intent).next().unwrap_or(facing)
    }
}

/// A diagonal is no faster than a straight line.
fn free_move(intent: Intent, top: Fixed) -> [Fixed; 2] {
    let by = [intent.x, intent.y].map(|axis| Intent::speed(axis, top));
    match hypotenuse(by[0], by[1]) {
        // Rounding alone must not shorten a move that was meant to end on a mark.
        length if length > i64::from(top) + 1 => {
            by.map(|part| (i64::from(part) * i64::from(top) / length) as Fixed)
        }
        _ => by,
    }
}
