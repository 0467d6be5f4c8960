//! Finds a step function's numbers by trying it in an empty room.

use super::body::TOP_SPEED;
use super::{Body, Motion};
use crate::base::error::check_tick_rate;
use crate::{Error, Footing, Intent, Level, Tile, Vec2};

/// The room holds the largest body at the top of the highest jump, or after a tick at top speed.
const WIDTH: i32 = 64;
const MIDDLE: i32 = WIDTH / 2;
const FLOOR: i32 = 96;
const MID_AIR: f32 = 48.0;
/// How many seconds a body is given to reach a steady speed.
const PATIENCE: u32 = 12;

impl Body {
    /// The nearest body to a step function of your own, which moves a box of this size by one tick.
    /// See [`Motor::custom`](super::Motor::custom) for what that must do.
    ///
    /// Where gravity differs on the way up and down, the one returned gives the same time in the
    /// air. Where speeding up and braking differ, the lower rate is returned.
    ///
    /// # Errors
    /// If the size, the tick rate or something measured is outside the range of a body's key.
    pub fn measure(
        size: impl Into<Vec2>,
        tick_rate: u32,
        step: impl Fn(&Level, &mut Motion, Intent),
    ) -> Result<Self, Error> {
        let rig = Rig::new(size.into(), tick_rate, &step)?;
        let ground = rig.handling(Footing::Ground);
        let air = rig.handling(Footing::Air);
        let arc = rig.arc();
        let jump_height = rig.rise(u32::MAX);
        let steers = air.top_speed > 0.01;
        let keep_momentum = steers && air.braking < air.speeding.min(ground.braking) / 3.0;
        let on_ground = ground.speeding.min(ground.braking);
        let in_air = if keep_momentum { air.speeding } else { air.speeding.min(air.braking) };
        let in_air = if steers { in_air } else { 0.0 };
        let differs = |a: f32, b: f32| a != b && (a - b).abs() > 0.01 * a.min(b);
        let body = Self {
            width: rig.size.x,
            height: rig.size.y,
            run_speed: ground.top_speed,
            air_speed: (steers && differs(air.top_speed, ground.top_speed)).then_some(air.top_speed),
            acceleration: on_ground.is_finite().then_some(on_ground.max(0.5)),
            air_acceleration: differs(in_air, on_ground).then_some(in_air.min(100_000.0)),
            keep_momentum,
            jump_height,
            variable_jump: rig.rise(1) < 0.9 * jump_height,
            air_jumps: rig.air_jumps(),
            gravity: gravity(&arc, jump_height, rig.rate),
            max_fall_speed: arc.last().map_or(0.0, |speed| speed.clamp(0.0, TOP_SPEED)),
            max_slope: rig.max_slope(),
            climb_speed: rig.climb_speed(),
            drop_through: rig.drops_through(),
            ..Self::default()
        };
        body.validate().map(|()| body)
    }
}

/// The steady gravity that takes as long to go up and come down as an arc does.
fn gravity(arc: &[f32], height: f32, rate: f32) -> f32 {
    let (rising, falling) = arc.split_at(arc.iter().take_while(|&&speed| speed < 0.0).count());
    let limit = 0.85 * arc.last().copied().unwrap_or(0.0);
    let mut fallen = 0.0;
    let within_the_jump = |&&speed: &&f32| {
        fallen += speed / rate;
        speed < limit && fallen <= height.max(1.0)
    };
    let falling = &falling[..falling.iter().take_while(within_the_jump).count()];
    // The tick at the peak is partly of each gravity.
    let falling = &falling[usize::from(falling.len() > 2)..];
    let pull = |speeds: &[f32]| match speeds {
        [first, .., last] if last > first => Some((last - first) * rate / (speeds.len() - 1) as f32),
        _ => None,
    };
    match (pull(rising), pull(falling)) {
        (Some(up), Some(down)) => 4.0 * up * down / (up + down + 2.0 * (up * down).sqrt()),
        (up, down) => up.or(down).unwrap_or(limit * rate),
    }
}

/// Sideways motion on one footing. An instant rate is infinite.
struct Handling {
    top_speed: f32,
    speeding: f32,
    braking: f32,
}

pub(crate) struct Rig<'a> {
    step: &'a dyn Fn(&Level, &mut Motion, Intent),
    size: Vec2,
    rate: f32,
    ticks: u32,
    room: Level,
}

impl<'a> Rig<'a> {
    pub fn new(
        size: Vec2,
        tick_rate: u32,
        step: &'a dyn Fn(&Level, &mut Motion, Intent),
    ) -> Result<Self, Error> {
        Body { width: size.x, height: size.y, ..Body::default() }.validate()?;
        check_tick_rate(tick_rate)?;
        let mut room = Level::new(WIDTH as usize, FLOOR as usize + 32)?;
        (0..WIDTH).try_for_each(|column| room.set([column, FLOOR], Tile::Solid))?;
        Ok(Self { step, size, rate: tick_rate as f32, ticks: PATIENCE * tick_rate, room })
    }

    /// The speed downward on each tick of a jump that never lands.
    pub fn arc(&self) -> Vec<f32> {
        let mut body = self.placed(Footing::Ground);
        let mut speeds = Vec::new();
        for _ in 0..self.ticks {
            let rising = speeds.last().is_none_or(|&speed| speed < 0.0);
            let from_ground = body.footing == Footing::Ground;
            let speed = self.tick(&self.room, &mut body, Intent::default().with_jump(rising)).y;
            if !from_ground || speed < 0.0 {
                speeds.push(speed);
            }
            (body.position.y, body.footing) = (MID_AIR, Footing::Air);
        }
        speeds
    }

    fn placed(&self, footing: Footing) -> Motion {
        let y = if footing == Footing::Ground { FLOOR as f32 - self.size.y / 2.0 } else { MID_AIR };
        Motion { footing, ..Motion::new([MIDDLE as f32 + 0.5, y]) }
    }

    /// The velocity that the body really had, whatever it says.
    fn tick(&self, level: &Level, body: &mut Motion, intent: Intent) -> Vec2 {
        let from = body.position;
        (self.step)(level, body, intent);
        body.jump_held = intent.jump;
        Vec2::new((body.position.x - from.x) * self.rate, (body.position.y - from.y) * self.rate)
    }

    fn room_with(&self, tiles: impl Iterator<Item = ([i32; 2], Tile)>) -> Level {
        let mut room = self.room.clone();
        tiles.for_each(|(cell, tile)| drop(room.set(cell, tile)));
        room
    }

    /// Runs on a treadmill, and then lets go.
    fn handling(&self, footing: Footing) -> Handling {
        let mut body = self.placed(footing);
        let mut run = |axis: f32| -> Vec<f32> {
            let tick = |_| {
                (body.position, body.velocity.y) = (self.placed(footing).position, 0.0);
                self.tick(&self.room, &mut body, Intent::new(axis, 0.0)).x
            };
            (0..self.ticks).map(tick).collect()
        };
        let speeding = run(1.0);
        let braking = run(0.0);
        let top_speed = speeding.last().copied().unwrap_or(0.0);
        // The mean rate over most of a change, since drag never quite finishes one.
        let rate = |changes: &mut dyn Iterator<Item = f32>| {
            let last = (1..).zip(changes).take_while(|&(_, change)| change < 0.9 * top_speed).last();
            last.map_or(f32::INFINITY, |(ticks, change): (u32, f32)| change * self.rate / ticks as f32)
        };
        Handling {
            top_speed,
            speeding: rate(&mut speeding.iter().copied()),
            braking: rate(&mut braking.iter().map(|speed| top_speed - speed)),
        }
    }

    /// How high it gets with the button held for this many ticks.
    fn rise(&self, held: u32) -> f32 {
        let mut body = self.placed(Footing::Ground);
        let start = body.position.y;
        let height = |tick: u32| {
            self.tick(&self.room, &mut body, Intent::default().with_jump(tick < held));
            start - body.position.y
        };
        (0..self.ticks).map(height).fold(0.0, f32::max)
    }

    fn air_jumps(&self) -> u32 {
        let mut body = self.placed(Footing::Air);
        let jumps = |_: &u32| {
            (body.position.y, body.velocity.y, body.jump_held) = (MID_AIR, 0.0, false);
            self.tick(&self.room, &mut body, Intent::default().with_jump(true)).y < 0.0
        };
        (0..8).take_while(jumps).count() as u32
    }

    fn climb_speed(&self) -> f32 {
        let room = self.room_with((0..FLOOR).map(|row| ([MIDDLE, row], Tile::Ladder)));
        let mut body = self.placed(Footing::Air);
        let climb = |_, _| {
            body.position.y = MID_AIR;
            -self.tick(&room, &mut body, Intent::new(0.0, -1.0)).y
        };
        (0..self.rate as u32).fold(0.0, climb).max(0.0)
    }

    fn drops_through(&self) -> bool {
        let room = self.room_with((0..WIDTH).map(|column| ([column, FLOOR], Tile::OneWay)));
        let mut body = self.placed(Footing::Ground);
        (0..self.rate as u32).any(|_| {
            self.tick(&room, &mut body, Intent::default().with_drop(true));
            body.position.y + self.size.y / 2.0 > FLOOR as f32 + 0.25
        })
    }

    /// A little over the steepest of the usual slopes that it walks up.
    fn max_slope(&self) -> f32 {
        let foot = MIDDLE + 2 + (self.size.x / 2.0) as i32;
        let walks_up = |rise: f32| {
            let tile = |column: i32| Tile::floor(if column == foot { 0.0 } else { rise }, rise);
            let room = self.room_with((foot..WIDTH).map(|column| ([column, FLOOR - 1], tile(column))));
            let mut body = self.placed(Footing::Ground);
            let passes = (0..self.ticks).any(|_| {
                self.tick(&room, &mut body, Intent::new(1.0, 0.0));
                body.position.x > foot as f32 + 1.0
            });
            passes && body.position.y + self.size.y / 2.0 < FLOOR as f32 - rise / 2.0
        };
        let slopes = [(1.0, 50.0), (0.5, 30.0), (0.25, 15.0)];
        slopes.into_iter().find(|&(rise, _)| walks_up(rise)).map_or(0.0, |(_, degrees)| degrees)
    }
}
