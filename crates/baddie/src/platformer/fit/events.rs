//! Finds the input lag, and which presses started a jump or a dash.
//!
//! The replay makes just those, so that what a move is like is fitted apart from when it is allowed.

use super::guess::climb_speed;
use super::ticks::{Play, Tick};
use super::{median, quantile};
use crate::Footing;
use crate::platformer::Body;

/// The longest input lag and the longest coyote time that are looked for, in seconds.
const LONGEST_LAG: f32 = 0.1;
const LONGEST_COYOTE: f32 = 0.25;
/// The least speed of a jump or a drop, in tiles a second.
const LEAST_SPEED: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Launch {
    /// From the ground, or just after leaving it.
    Jump,
    AirJump,
    WallJump,
    Dash,
}

/// How often a press did something, and how often it did not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attempts {
    pub worked: u32,
    pub failed: u32,
}

impl Attempts {
    fn add(&mut self, worked: bool) {
        *if worked { &mut self.worked } else { &mut self.failed } += 1;
    }

    /// A knock can look like a move now and then.
    pub fn works(self) -> bool {
        self.worked > self.failed
    }

    pub fn is_untried(self) -> bool {
        self.worked + self.failed == 0
    }
}

#[derive(Debug, Default)]
pub(super) struct Events {
    pub lag: usize,
    /// By how many had been made since the ground.
    pub air_jumps: [Attempts; 8],
    pub air_dashes: [Attempts; 8],
    pub ground_dashes: Attempts,
    pub wall_jumps: Attempts,
    pub drops: Attempts,
    /// The most ticks after leaving a lip that a jump started.
    coyote: usize,
}

/// A press of the jump button in the air.
struct Press {
    index: usize,
    worked: bool,
    /// The ticks since the body walked off a lip, if it did.
    late: Option<usize>,
}

impl Events {
    /// Moves each intent to the tick on which it took effect, and marks the launches.
    pub fn mark(play: &mut Play) -> Self {
        let mut events = Self { lag: lag(play), ..Self::default() };
        for index in (events.lag..play.ticks.len()).rev() {
            play.ticks[index].intent = play.ticks[index - events.lag].intent;
        }
        events.mark_dashes(play);
        let presses = mark_ground_jumps(play);
        events.mark_air_jumps(play, &presses);
        events.count_drops(play);
        events
    }

    fn mark_dashes(&mut self, play: &mut Play) {
        let pressed = Vec::from_iter(edges(&play.ticks, |tick| tick.intent.dash));
        let is_near = |index: usize| {
            let earlier = pressed.partition_point(|&press| press <= index);
            earlier > 0 && index - pressed[earlier - 1] < play.ticks_in(0.5)
        };
        let others = play.ticks.iter().enumerate().filter(|&(index, tick)| tick.is_known && !is_near(index));
        let fastest = quantile(others.map(|(_, tick)| tick.by.x.abs()), 0.97).unwrap_or(0.0);
        let mut used = 0;
        let mut since = 0;
        for &index in &pressed {
            let [before, tick] = [play.ticks[index - 1], play.ticks[index]];
            if play.ticks[since..=index].iter().any(|tick| tick.before.footing != Footing::Air) {
                used = 0;
            }
            since = index;
            let is_sudden = (tick.by.x - before.by.x).abs() > 0.15 * fastest;
            let worked =
                tick.by.x.abs() > 1.15 * fastest && is_sudden && tick.by.y.abs() < tick.by.x.abs() / 4.0;
            play.ticks[index].launch = worked.then_some(Launch::Dash);
            // With no direction or against a wall, a dash may show nothing.
            if worked || tick.intent.x != 0.0 && tick.after.wall == 0 {
                match tick.before.footing {
                    Footing::Air => self.air_dashes[used.min(7)].add(worked),
                    _ => self.ground_dashes.add(worked),
                }
            }
            used += usize::from(worked && tick.before.footing == Footing::Air);
        }
        if play.launches(Launch::Dash).count() >= 2 {
            pressed.into_iter().for_each(|press| forget_after_crash(play, press));
        }
    }

    fn mark_air_jumps(&mut self, play: &mut Play, presses: &[Press]) {
        let is_late = |press: &Press| press.late.is_some_and(|late| late <= play.ticks_in(LONGEST_COYOTE));
        let wall = |press: &Press| f32::from(play.ticks[press.index].before.wall);
        let mut in_open = Attempts::default();
        let mut is_first = true;
        for (at, press) in presses.iter().enumerate() {
            let earlier = at.checked_sub(1).map_or(0, |at| presses[at].index);
            is_first |= play.ticks[earlier..press.index].iter().any(Tick::is_on_ground);
            if is_first && wall(press) == 0.0 && !is_late(press) {
                in_open.add(press.worked);
            }
            is_first &= !press.worked;
        }
        let kicks_off = |press: &&Press| {
            let tick = &play.ticks[press.index];
            press.worked && tick.by.x * wall(press) < 0.0 && tick.intent.x * wall(press) >= 0.0
        };
        let has_wall_jump = !in_open.works() || presses.iter().filter(kicks_off).count() >= 2;
        let kind =
            |press: &Press| match (wall(press) != 0.0 && has_wall_jump, is_late(press) && !in_open.works()) {
                (false, true) => Launch::Jump,
                (true, _) => Launch::WallJump,
                _ => Launch::AirJump,
            };
        let kinds = Vec::from_iter(presses.iter().map(kind));
        let mut used = 0;
        let mut since = 0;
        for (press, kind) in presses.iter().zip(kinds) {
            if play.ticks[std::mem::replace(&mut since, press.index)..press.index]
                .iter()
                .any(Tick::is_on_ground)
            {
                used = 0;
            }
            match kind {
                Launch::Jump if press.worked => self.coyote = self.coyote.max(press.late.unwrap_or(0)),
                Launch::AirJump => self.air_jumps[used.min(7)].add(press.worked),
                _ => {}
            }
            if play.ticks[press.index].before.grips || press.worked && kind == Launch::WallJump {
                self.wall_jumps.add(press.worked && kind == Launch::WallJump);
            }
            used += usize::from(press.worked && kind == Launch::AirJump);
            play.ticks[press.index].launch = press.worked.then_some(kind);
        }
    }

    fn count_drops(&mut self, play: &Play) {
        let is_tried = |tick: &Tick| tick.intent.drop && tick.before.platform && !tick.intent.jump;
        for index in edges(&play.ticks, is_tried) {
            let soon = &play.ticks[index..(index + 3).min(play.ticks.len())];
            let falls = soon.iter().any(|tick| tick.after.footing == Footing::Air && tick.by.y >= 0.0);
            if soon.iter().all(|tick| tick.is_known && tick.launch.is_none() && (falls || tick.intent.drop)) {
                self.drops.add(falls);
            }
        }
    }

    pub fn has_wall_jump(&self) -> bool {
        // Many games refuse one that comes too soon.
        self.wall_jumps.worked >= 2 || self.wall_jumps.works()
    }

    /// Allows a body each move only as often and as soon as it was seen.
    pub fn set_limits(&self, play: &Play, body: &mut Body) {
        body.air_jumps = self.air_jumps.iter().take_while(|attempts| attempts.works()).count() as u32;
        body.air_jump_height.take_if(|_| body.air_jumps == 0);
        body.coyote_time = play.seconds(self.coyote);
        body.jump_cut = if body.variable_jump { body.jump_cut } else { Body::default().jump_cut };
        // A drop that does not work does no harm, and the hunter learns to go another way.
        let has_button = play.ticks.iter().any(|tick| tick.intent.drop);
        body.drop_through = self.drops.works() || self.drops.is_untried() && has_button;
        let skims = skims(play, body.jump_hold);
        body.ceiling_ends_hold = !skims.works();
        body.climb_speed = climb_speed(play, body.max_fall_speed).unwrap_or(0.0);
        if body.dash_speed > 0.0 {
            let dashes = Vec::from_iter(play.launches(Launch::Dash));
            let least = dashes.windows(2).map(|pair| play.seconds(pair[1] - pair[0])).fold(1.0, f32::min);
            body.dash_cooldown = (least - body.dash_time).max(0.0);
            // A press in the cooldown fails too.
            body.air_dashes =
                self.air_dashes.iter().take_while(|attempts| 3 * attempts.worked > attempts.failed).count()
                    as u32;
        } else {
            let Body { dash_cooldown, air_dashes, .. } = Body::default();
            (body.dash_cooldown, body.air_dashes) = (dash_cooldown, air_dashes);
        }
    }
}

impl Play {
    /// The ticks on which a kind of move started.
    pub fn launches(&self, kind: Launch) -> impl Iterator<Item = usize> + '_ {
        (0..self.ticks.len()).filter(move |&index| self.ticks[index].launch == Some(kind))
    }
}

/// The ticks on which something becomes true.
fn edges<'a>(ticks: &'a [Tick], test: impl Fn(&Tick) -> bool + 'a) -> impl Iterator<Item = usize> + 'a {
    (1..ticks.len()).filter(move |&index| {
        ticks[index].is_known && ticks[index - 1].is_known && test(&ticks[index]) && !test(&ticks[index - 1])
    })
}

/// Games differ in whether a wall ends a dash, so the rest of such a flight teaches nothing.
fn forget_after_crash(play: &mut Play, press: usize) {
    let soon = play.ticks_in(0.3);
    let Some(crash) = play.ticks[press..].iter().take(soon).position(|tick| tick.after.wall != 0) else {
        return;
    };
    let rest = play.ticks[press + crash..].iter_mut().enumerate();
    rest.take_while(|(age, tick)| crash + age < soon || tick.before.footing == Footing::Air)
        .for_each(|(_, tick)| tick.is_known = false);
}

/// How often a jump that was still powered stayed up against a ceiling.
fn skims(play: &Play, hold: f32) -> Attempts {
    let mut attempts = Attempts::default();
    let moment = play.ticks_in(0.05).max(2);
    for start in play.launches(Launch::Jump) {
        let flight = play.ticks[start..].iter().take(play.ticks_in(hold));
        let powered = flight.take_while(|tick| tick.is_known && tick.intent.jump);
        let after = Vec::from_iter(powered.skip_while(|tick| !tick.after.ceiling).skip(1).take(moment));
        if after.len() == moment {
            attempts.add(after.iter().all(|tick| tick.by.y <= 0.0));
        }
    }
    attempts
}

fn takes_off(play: &Play, tick: &Tick) -> bool {
    tick.is_on_ground() && tick.after.footing == Footing::Air && play.speed(tick.by.y) < -LEAST_SPEED
}

/// The commonest number of ticks from a press to leaving the ground.
fn lag(play: &Play) -> usize {
    let mut votes = vec![0; play.ticks_in(LONGEST_LAG) + 1];
    for press in edges(&play.ticks, |tick| tick.intent.jump).filter(|&press| play.ticks[press].is_on_ground())
    {
        let lag = play.ticks[press..].iter().take(votes.len()).position(|tick| takes_off(play, tick));
        lag.into_iter().for_each(|lag| votes[lag] += 1);
    }
    (0..votes.len()).rev().max_by_key(|&lag| votes[lag]).unwrap_or(0)
}

/// Returns the presses that were made in the air.
fn mark_ground_jumps(play: &mut Play) -> Vec<Press> {
    for index in 0..play.ticks.len() {
        // Some games jump while the button is down, or remember a press from before the landing.
        let recent = &play.ticks[index.saturating_sub(play.ticks_in(0.2))..=index];
        if takes_off(play, &play.ticks[index]) && recent.iter().any(|tick| tick.intent.jump) {
            play.ticks[index].launch.get_or_insert(Launch::Jump);
        }
    }
    let launch = median(play.launches(Launch::Jump).map(|index| -play.ticks[index].by.y)).unwrap_or(f32::MAX);
    let in_air = |&index: &usize| {
        let tick = &play.ticks[index];
        tick.before.footing == Footing::Air && tick.after.footing == Footing::Air && tick.launch.is_none()
    };
    let press = |index: usize| {
        let [before, tick] = [play.ticks[index - 1].by.y, play.ticks[index].by.y];
        let worked = tick < -0.3 * launch && tick < before - 0.2 * launch;
        let flight = play.ticks[..index].iter().rev().take(play.ticks_in(LONGEST_COYOTE) + 1);
        let late = flight.take_while(|tick| tick.launch.is_none()).position(Tick::is_on_ground);
        // A jump in a rise as quick as its own does not show.
        let shows = worked || before > -0.5 * launch && !play.ticks[index].after.ceiling;
        shows.then_some(Press { index, worked, late: late.map(|late| late + 1) })
    };
    edges(&play.ticks, |tick| tick.intent.jump).filter(in_air).filter_map(press).collect()
}
