//! Turns a log into ticks of one length, each with what the body was touching.

use super::events::Launch;
use super::{PlayStep, Unfit, quantile};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, cell_of, from_tiles};
use crate::level::Planes;
use crate::platformer::Body;
use crate::platformer::motor::OFF_GRID;
use crate::platformer::motor::collider::Collider;
use crate::{Footing, Intent, Level, Vec2};

/// The tick rate for a game that has no steady one.
const USUAL_RATE: u32 = 60;
/// A step this many times as long as most is a pause.
const PAUSE: f64 = 4.0;
/// A wall or ceiling this near is touched, and feet this near to the last step's have not moved.
const TOUCH: Fixed = TILE / 20;
const STILL: f32 = 0.004;
/// An overlap this small is rounding.
const HAIR: Fixed = TILE / 512;

/// What the body touches at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contact {
    pub footing: Footing,
    /// The side that a wall is on, or 0.
    pub wall: i8,
    /// Whether that wall is beside the middle of the box, and near enough for any game to count it.
    pub grips: bool,
    pub ceiling: bool,
    /// Whether all that it stands on is a one-way platform.
    pub platform: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tick {
    /// The centre before it, and how far that moved.
    pub at: Vec2,
    pub by: Vec2,
    pub intent: Intent,
    pub before: Contact,
    pub after: Contact,
    /// False from a break in the log or a ladder until the body is next on the ground.
    pub is_known: bool,
    /// The jump or dash that was seen to start on it.
    pub launch: Option<Launch>,
}

pub(super) struct Play {
    pub ticks: Vec<Tick>,
    pub rate: u32,
    /// Whether the game's own steps were of that one length.
    pub is_steady: bool,
}

/// The mean length of a step, without the pauses.
pub(super) fn period(steps: &[PlayStep]) -> Result<f64, Unfit> {
    // A clock that stands still in a pause must not count, and one that is only rounded must.
    let moving = steps.windows(2).filter(|pair| pair[0].position != pair[1].position);
    let lengths =
        Vec::from_iter(moving.map(|pair| pair[1].time - pair[0].time).filter(|&length| length >= 0.0));
    let usual = quantile(lengths.iter().map(|&length| length as f32), 0.8);
    let usual = f64::from(usual.ok_or(Unfit::TooShort { seconds: 0.0, jumps: 0 })?);
    let (sum, count) = (lengths.iter().filter(|&&length| length <= PAUSE * usual))
        .fold((0.0, 0.0), |(sum, count), length| (sum + length, count + 1.0));
    let period = sum / count;
    if (0.0005..=0.125).contains(&period) { Ok(period) } else { Err(Unfit::TimeUnit { step: period as f32 }) }
}

impl Play {
    /// The steps are in tiles.
    pub fn new(level: &Level, body: &Body, steps: &[PlayStep], period: f64) -> Self {
        let runs = unbroken_runs(steps, period);
        let own_rate = (1.0 / period).round() as u32;
        let is_steady = (10..=240).contains(&own_rate) && is_steady(&runs, period);
        let rate = if is_steady { own_rate } else { USUAL_RATE };
        let half_width = from_tiles(body.width / 2.0);
        let height = from_tiles(body.height);
        let collider = Collider { level, half_width, height, max_rise: u8::MAX };
        let mut ticks = Vec::new();
        for run in runs {
            let time = |(index, step): (usize, &PlayStep)| match is_steady {
                true => index as f64,
                false => (step.time - run[0].time) * f64::from(rate),
            };
            let times = Vec::from_iter(run.iter().enumerate().map(time));
            resample(run, &times, &contacts(&collider, run), &mut ticks);
        }
        Self { ticks, rate, is_steady }
    }

    /// A distance in one tick, as tiles a second.
    pub fn speed(&self, by: f32) -> f32 {
        by * self.rate as f32
    }

    pub fn seconds(&self, ticks: usize) -> f32 {
        ticks as f32 / self.rate as f32
    }

    pub fn ticks_in(&self, seconds: f32) -> usize {
        (seconds * self.rate as f32).round() as usize
    }
}

/// Splits the log at pauses, at jumps of the clock, and where the body was put somewhere else.
fn unbroken_runs(steps: &[PlayStep], period: f64) -> Vec<&[PlayStep]> {
    let distance = |index: usize| {
        let pair = steps.get(index..index + 2).map(|pair| [pair[0].position, pair[1].position]);
        pair.map_or(0.0, |[from, to]| (to.x - from.x).abs().max((to.y - from.y).abs()))
    };
    let mut runs = Vec::new();
    let mut start = 0;
    for index in 1..=steps.len() {
        let length = steps.get(index).map_or(-1.0, |step| step.time - steps[index - 1].time);
        let is_frozen = length == 0.0 && index >= 3 && steps[index - 3].time == steps[index].time;
        let beside = distance(index.saturating_sub(2)).max(distance(index));
        let is_moved = distance(index - 1) > (1.0 + 2.0 * beside).min(16.0);
        if !(0.0..=PAUSE * period.max(0.005)).contains(&length) || is_frozen && period > 0.004 || is_moved {
            runs.push(&steps[std::mem::replace(&mut start, index)..index]);
        }
    }
    runs.retain(|run| run.len() > 4);
    runs
}

/// Whether the body moves by the step or by the clock. Times can be ragged in a game whose steps are not.
fn is_steady(runs: &[&[PlayStep]], period: f64) -> bool {
    let mut by_step = 0.0;
    let mut by_clock = 0.0;
    for three in runs.iter().flat_map(|run| run.windows(3)) {
        let [first, second] = [0, 1].map(|at| {
            (f64::from(three[at + 1].position.x - three[at].position.x), three[at + 1].time - three[at].time)
        });
        let paced = |(by, length): (f64, f64)| by * period / length.max(period / 8.0);
        by_step += (second.0 - first.0).abs();
        by_clock += (paced(second) - paced(first)).abs();
    }
    by_step <= 1.05 * by_clock
}

fn contacts(collider: &Collider<'_>, run: &[PlayStep]) -> Vec<Contact> {
    let mut is_climbing = false;
    let contact = |(index, step): (usize, &PlayStep)| {
        let x = from_tiles(step.position.x);
        let feet = from_tiles(step.position.y) + collider.height / 2;
        let [before, after] = [index.saturating_sub(1), (index + 1).min(run.len() - 1)]
            .map(|other| (other != index).then(|| step.position.y - run[other].position.y));
        let wide = Collider { half_width: collider.half_width + TOUCH, ..*collider };
        let ground = wide.ground(x, feet - OFF_GRID, 2 * OFF_GRID, true);
        let is_level = [before, after].into_iter().flatten().any(|below| below.abs() <= STILL);
        // The top of a jump is level too, but the body comes to it from below.
        let is_apex = before.is_some_and(|below| below < -STILL) && after.is_some_and(|below| below <= STILL);
        let bounces = before.is_some_and(|below| below > 0.0) && after.is_some_and(|below| below > 0.0);
        let slope = collider.ground(x, feet - TOUCH, 3 * TOUCH, true).filter(|_| {
            collider
                .level
                .any(Planes::SHAPED, Area::new(collider.columns(x), collider.rows(feet)).grown(0, 1))
        });
        let stands = step.grounded != Some(false)
            && (slope.is_some() || ground.is_some() && (is_level && !is_apex || bounces));
        let lift = OFF_GRID.min(collider.height / 2);
        let upper = Collider { height: collider.height - lift - TOUCH.min(lift / 2), ..*collider };
        let whole = Collider {
            half_width: (collider.half_width - HAIR).max(1),
            height: collider.height - 2 * HAIR,
            ..*collider
        };
        // Its feet may be in ground that is off the grid, which is no wall.
        let (probe, sole) =
            if !stands && whole.fits(x, feet - HAIR) { (whole, feet - HAIR) } else { (upper, feet - lift) };
        let side = [-1, 1].into_iter().find(|&side| !probe.fits(x + i32::from(side) * TOUCH, sole));
        let narrow = Collider { half_width: (collider.half_width - TOUCH).max(1), ..*collider };
        is_climbing = collider.on_ladder(x, feet + TOUCH)
            && (step.intent.y.abs() >= 0.5
                || is_climbing && !stands && !step.intent.jump && !step.intent.drop);
        let footing = if stands { Footing::Ground } else { Footing::Air };
        Contact {
            footing: if is_climbing { Footing::Ladder } else { footing },
            wall: side.unwrap_or(0),
            grips: side.is_some_and(|side| {
                let beside = x + i32::from(side) * (collider.half_width + TOUCH / 3);
                collider.level.tile([cell_of(beside), cell_of(feet - collider.height / 2)]).fills_cell()
            }),
            ceiling: narrow.ceiling(x, feet + TOUCH, 2 * TOUCH).is_some() && cell_of(feet) >= 0,
            platform: stands && wide.ground(x, feet - OFF_GRID, 2 * OFF_GRID, false).is_none(),
        }
    };
    run.iter().enumerate().map(contact).collect()
}

/// `times` are in ticks. A tick starts at each change of the buttons, so that no press is smeared over two.
fn resample(run: &[PlayStep], times: &[f64], contacts: &[Contact], ticks: &mut Vec<Tick>) {
    let row_at = |time: f64| times.partition_point(|&start| start <= time + 1e-6) - 1;
    let position = |time: f64| {
        let row = row_at(time).min(run.len() - 2);
        let share = ((time - times[row]) / (times[row + 1] - times[row]).max(1e-6)) as f32;
        let [from, to] = [run[row].position, run[row + 1].position];
        Vec2::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
    };
    let differ = |a: usize, b: usize| {
        let [a, b] = [run[a].intent, run[b].intent];
        (a.x - b.x).abs() > 0.15 || a.jump != b.jump || a.dash != b.dash
    };
    let mut time = 0.0;
    let mut is_known = false;
    while time + 1.0 <= times[run.len() - 1] {
        let row = row_at(time);
        let mut soon = (row + 1..run.len()).take_while(|&next| times[next] < time + 1.5);
        let end = soon.find(|&next| differ(next, row)).map_or(time + 1.0, |next| times[next]);
        let next = row_at(end);
        let before = contacts[row];
        let [at, to] = [time, end].map(position);
        // A tick that ends part of the way to a contact has been slowed by it already.
        let later = if times[next] < end - 1e-6 { contacts.get(next + 1) } else { None };
        let is_new =
            |later: &&Contact| later.footing != contacts[next].footing || later.ceiling || later.wall != 0;
        let after = *later.filter(is_new).unwrap_or(&contacts[next]);
        // And one that starts part of the way through a step has made any take-off already.
        let has_left = times[row] < time - 1e-6 && contacts[row + 1].footing == Footing::Air;
        let before = if has_left { Contact { footing: Footing::Air, ..before } } else { before };
        is_known = before.footing == Footing::Ground || is_known && before.footing != Footing::Ladder;
        let length = (end - time).max(1e-3) as f32;
        let by = Vec2::new((to.x - at.x) / length, (to.y - at.y) / length);
        ticks.push(Tick { at, by, intent: run[row].intent, before, after, is_known, launch: None });
        time = end;
    }
    ticks.push(Tick::default());
}

impl Tick {
    /// Whether it is in the air throughout, and touches nothing.
    pub fn is_free(&self) -> bool {
        let is_open =
            |contact: Contact| contact.footing == Footing::Air && contact.wall == 0 && !contact.ceiling;
        self.is_known && is_open(self.before) && is_open(self.after)
    }

    pub fn is_on_ground(&self) -> bool {
        self.is_known && self.before.footing == Footing::Ground
    }

    /// Whether it is in the air and steering into a wall.
    pub fn leans_on_wall(&self) -> bool {
        let is_airborne = self.before.footing == Footing::Air && self.after.footing == Footing::Air;
        self.is_known
            && is_airborne
            && self.before.grips
            && self.intent.x * f32::from(self.before.wall) >= 0.5
    }
}
