//! What is coming at a ship, and for how long it has known.

use super::traffic::{for_each_missile, for_each_ship};
use crate::base::fixed::{Fixed, TILE, from_tiles, ticks};
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::bins::Bins;
use crate::flight::course::Course;
use crate::flight::missile::SHIELD;
use crate::flight::scan::distance_ahead;
use crate::flight::{DodgeParams, Flight};
use crate::{Observation, Situation};

/// Something that will pass the ship, as seen from the ship. Times are in ticks from now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Threat {
    /// How far its centre is below the ship's.
    below: Fixed,
    climb: Fixed,
    /// When their columns overlap.
    passing: [i32; 2],
    /// They hit if their centres are nearer than this in height.
    reach: Fixed,
    /// The way to go if both are as good: -1 is up.
    pub favours: i8,
    /// Whether it is time to dodge it, and not only to keep out of its path.
    is_urgent: bool,
    /// The way that a ship is leaving the lane, or 0.
    leaves: i8,
}

impl Threat {
    fn below_at(&self, tick: i64) -> i64 {
        i64::from(self.below) + i64::from(self.climb) * tick
    }

    /// The least vertical gap as it passes a ship that moves by `offset` at `speed` and then flies
    /// level. It is negative if they hit.
    pub fn gap(&self, offset: Fixed, speed: Fixed) -> i64 {
        let offset = i64::from(offset);
        let speed = i64::from(speed);
        let [first, last] = self.passing.map(i64::from);
        let below = |tick: i64| self.below_at(tick) - offset.clamp(-speed * tick, speed * tick);
        let [a, b, c] = [first, last, (offset.abs() / speed).clamp(first, last)].map(below);
        a.min(b).min(c).max(-a.max(b).max(c)) - i64::from(self.reach)
    }

    /// A ship steers, so it is dodged as if it flew level: two that each went by where the other was
    /// heading would keep changing sides. Of two that meet, the one flying rightward goes first.
    fn of_ship(self, goes_first: bool, warning: u32) -> Self {
        let [is_in_lane, will_be] =
            [0, self.passing[0]].map(|tick| self.below_at(tick.into()).abs() < self.reach.into());
        let is_leaving = is_in_lane && !will_be && self.below.signum() * self.climb.signum() > 0;
        Self {
            below: if will_be { self.below.clamp(1 - self.reach, self.reach - 1) } else { self.below },
            climb: 0,
            favours: if goes_first { -1 } else { 1 },
            is_urgent: !is_leaving && (goes_first || 3 * self.passing[0] <= 2 * warning as i32),
            leaves: if is_leaving { self.climb.signum() as i8 } else { 0 },
            ..self
        }
    }

    /// The moves that just clear it above and below.
    pub fn ways_round(&self, margin: Fixed) -> [Fixed; 2] {
        let [a, b] = self.passing.map(|tick| self.below_at(tick.into()));
        let reach = i64::from(self.reach) + i64::from(margin);
        let most = i64::from(1024 * TILE);
        [a.min(b) - reach, a.max(b) + reach].map(|offset| offset.clamp(-most, most) as Fixed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sighting {
    id: u64,
    centre: [Fixed; 2],
    /// Since it was first seen.
    ticks: u32,
}
stored!(Sighting { id, centre, ticks });

/// Follows each thing from tick to tick by where it should be, so missiles need no names.
#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::flight) struct Lookout {
    /// While it watches, the last tick's come first.
    seen: Vec<Sighting>,
    /// Those that it has had time to react to.
    pub(super) threats: Vec<Threat>,
}
clone_in_place!(Lookout { seen, threats });
stored!(Lookout { seen } skip { threats });

impl Lookout {
    pub fn watch(
        &mut self,
        situation: &Situation<'_>,
        course: &Course<'_>,
        params: &DodgeParams,
        reaction_time: f32,
    ) {
        let earlier = self.seen.len();
        self.threats.clear();
        let me = &situation.me;
        let level = course.level;
        let motor = course.motor;
        let [reaction, missile_warning, ship_warning] =
            [reaction_time, params.missile_warning, params.ship_warning]
                .map(|time| ticks(time, motor.tick_rate()));
        let centre = course.rect.centre();
        let reach = |missiles: &Bins| range(course, missiles, 0, [missile_warning, reaction]);
        for_each_missile(situation, centre, reach, |missile| {
            if missile.owner == Some(me.id) {
                return;
            }
            let Some(threat) = approach(course, &missile.body, missile_warning, reaction) else { return };
            let per_tick = missile.body.velocity[0] / motor.tick_rate;
            let flown = (i64::from(per_tick.abs()) * i64::from(threat.passing[0]))
                .min(i64::from(level.width() * TILE)) as Fixed;
            let is_stopped = threat.climb == 0
                && distance_ahead(level, SHIELD, missile.body.rect(), per_tick.signum(), flown).is_some();
            if !is_stopped && threat.passing[0] as u32 <= missile.ticks_left {
                self.note(course, (&missile.body, earlier), threat, [missile_warning, reaction]);
            }
        });
        let margin = from_tiles(params.dodge_margin);
        let watch_ship = |ship: &Observation| {
            let wider = Observation { half_width: ship.half_width + margin, ..*ship };
            if let Some(threat) = approach(course, &wider, ship_warning, reaction) {
                let goes_first = ship.velocity[0] / motor.tick_rate <= course.per_tick;
                let threat = threat.of_ship(goes_first, ship_warning);
                self.note(course, (ship, earlier), threat, [ship_warning, reaction]);
            }
        };
        if motor.flight == Flight::Auto {
            for_each_ship(
                situation,
                centre,
                |ships| range(course, ships, margin, [ship_warning, reaction]),
                watch_ship,
            );
        }
        self.seen.drain(..earlier);
    }

    /// Whether anything would hit a ship that moved by `offset` and then flew level.
    pub fn is_hit(&self, course: &Course<'_>, offset: Fixed) -> bool {
        self.is_hit_steering(offset, course.motor.speed[1])
    }

    /// The same for a ship that moves at `speed`, and not as fast as it can.
    pub fn is_hit_steering(&self, offset: Fixed, speed: Fixed) -> bool {
        self.threats.iter().any(|threat| threat.is_urgent && threat.gap(offset, speed) < 0)
    }

    /// Whether a move would follow a ship that is getting out of the way.
    pub(super) fn would_follow(&self, offset: Fixed) -> bool {
        offset != 0 && self.threats.iter().any(|threat| i32::from(threat.leaves) == offset.signum())
    }

    /// Whether a move would bring the ship nearer than `margin` to the path of something.
    pub fn forbids(&self, course: &Course<'_>, climb: Fixed, margin: Fixed) -> bool {
        let speed = course.motor.speed[1];
        self.threats.iter().any(|threat| threat.gap(climb, speed) < threat.gap(0, speed).min(margin.into()))
    }

    fn note(
        &mut self,
        course: &Course<'_>,
        (body, earlier): (&Observation, usize),
        threat: Threat,
        [warning, reaction]: [u32; 2],
    ) {
        let known = self.seen[..earlier].iter().filter(|earlier| {
            let moved = course.level.offset(earlier.centre, body.centre());
            let is_on_course =
                |axis: usize| (moved[axis] - body.velocity[axis] / course.motor.tick_rate).abs() < TILE;
            earlier.id == body.id && is_on_course(0) && is_on_course(1)
        });
        let ticks = known.map(|earlier| earlier.ticks.saturating_add(1)).max().unwrap_or(0);
        self.seen.push(Sighting { id: body.id, centre: body.centre(), ticks });
        if ticks >= reaction && threat.passing[0] as u32 <= warning {
            self.threats.push(threat);
        }
    }
}

/// No body further off along either axis can [`approach`].
fn range(course: &Course<'_>, bodies: &Bins, margin: Fixed, times: [u32; 2]) -> [i64; 2] {
    let Course { motor, rect, per_tick, .. } = *course;
    let [warning, reaction] = times.map(i64::from);
    let [across, climb] = bodies.speed.map(|speed| speed / i64::from(motor.tick_rate));
    let width = i64::from((rect.right - rect.left) / 2 + margin) + bodies.half[0];
    let height = i64::from((rect.bottom - rect.top) / 2) + bodies.half[1];
    let speed = i64::from(motor.speed[1]);
    [
        width + (warning + reaction + 1) * (across + i64::from(per_tick.abs())),
        2 * height + (climb.max(speed) + speed) * (2 * warning + reaction),
    ]
}

/// How a body will pass the ship, if it is soon enough and near enough to be worth watching.
fn approach(course: &Course<'_>, body: &Observation, warning: u32, reaction: u32) -> Option<Threat> {
    let Course { level, motor, rect, per_tick } = *course;
    let [ahead, below] = level.offset(rect.centre(), body.centre()).map(i64::from);
    let [across, climb] = body.velocity.map(|speed| i64::from(speed / motor.tick_rate));
    let closing = across - i64::from(per_tick);
    let width = i64::from((rect.right - rect.left) / 2 + body.half_width);
    let passing = if closing == 0 {
        (ahead.abs() < width).then_some([0, warning.into()])?
    } else {
        let mut distance = -ahead * closing.signum();
        if distance <= -width && level.wrap().joins(0) {
            distance += i64::from(level.width() * TILE);
        }
        let first = (distance - width).max(0) / closing.abs();
        (distance > -width)
            .then_some([first, ((distance + width) / closing.abs() + 1).min(first + i64::from(warning))])?
    };
    let reach = i64::from((rect.bottom - rect.top) / 2 + body.half_height);
    // A ship that is flying level may yet turn toward it.
    let speed = i64::from(motor.speed[1]);
    let is_near = || below.abs() <= 2 * reach + (climb.abs().max(speed) + speed) * passing[1];
    (passing[0] <= i64::from(warning + reaction) && is_near()).then_some(Threat {
        below: below as Fixed,
        climb: climb as Fixed,
        passing: passing.map(|tick| tick as i32),
        reach: reach as Fixed,
        favours: -1,
        is_urgent: true,
        leaves: 0,
    })
}
