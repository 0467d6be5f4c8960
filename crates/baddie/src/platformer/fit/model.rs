//! Chooses which keys a body needs. Each has to earn its place by explaining more of the log.

use super::events::{Events, Launch};
use super::guess::{fastest_fall, first_guess, jump_shapes, slide_speed, terminal_speed};
use super::least_squares::{Trial, Tuner};
use super::replay::Rig;
use super::ticks::Play;
use crate::platformer::{Body, Steering};
use crate::{ParamValue, Params};

/// The loss that a key must save: so much for each second of the log, and a share of what is left.
const PRICE: (f32, f32) = (0.1, 0.006);

/// For the ground and for the air: the top speed, the rates of speeding up, braking and turning, and drag.
const HANDLING: [[&str; 5]; 2] = [
    ["run_speed", "acceleration", "braking", "turn_acceleration", "drag"],
    ["air_speed", "air_acceleration", "air_braking", "air_turn_acceleration", "air_drag"],
];

struct Search<'a> {
    play: &'a Play,
    tuner: Tuner<'a>,
    best: Trial,
}

/// The body may make its moves at any time. [`Events::set_limits`] says when it really can.
pub(super) fn fit(play: &Play, events: &Events, body: Body) -> Body {
    let mut tuner = Tuner::new(Rig::new(play));
    let mut search = Search { play, best: tuner.judge(first_guess(play, events, body)), tuner };
    search.time_moves();
    search.fit_handling();
    search.add_wall_slide();
    search.fit_jump();
    search.fit_further_moves();
    search.time_moves();
    search.tune(handling_keys);
    search.simplify_handling();
    search.simplify_jump();
    search.best.body
}

/// The keys of a group that are worth tuning in a body. Drag is tuned only once it has been added.
type Keys = fn(&Body) -> Vec<&'static str>;

fn handling_keys(body: &Body) -> Vec<&'static str> {
    let is_used =
        |key: &&str| (*key != "drag" || body.drag > 0.0) && (*key != "air_drag" || body.air_drag > 0.0);
    HANDLING.into_iter().flatten().filter(is_used).collect()
}

fn jump_keys(body: &Body) -> Vec<&'static str> {
    let mut keys =
        vec!["jump_height", "gravity", "max_fall_speed", "fall_gravity", "apex_gravity", "release_gravity"];
    keys.extend(["jump_cut", "jump_cut_speed"].into_iter().filter(|_| body.variable_jump));
    keys.extend((body.vertical_drag > 0.0).then_some("vertical_drag"));
    keys
}

fn move_keys(body: &Body) -> Vec<&'static str> {
    let mut keys = vec!["air_jump_height", "wall_slide_speed"];
    keys.extend(["wall_jump_height", "wall_jump_speed"].into_iter().filter(|_| body.wall_jump_height > 0.0));
    keys.extend((body.dash_speed > 0.0).then_some("dash_speed"));
    keys
}

impl Search<'_> {
    fn price(&self) -> f32 {
        PRICE.0 * self.play.ticks.len() as f32 / 60.0 + PRICE.1 * self.best.loss
    }

    fn changed(&self, change: impl FnOnce(&mut Body)) -> Body {
        let mut body = self.best.body.clone();
        change(&mut body);
        body
    }

    /// Tunes a body that has so many more keys than the best, and keeps it if that pays for them.
    fn offer(&mut self, body: Body, keys: Keys, added: f32) {
        let keys = keys(&body);
        let trial = self.tuner.tune(body, &keys);
        if trial.loss + added * self.price() <= self.best.loss {
            self.best = trial;
        }
    }

    fn add(&mut self, keys: Keys, change: impl FnOnce(&mut Body)) {
        self.offer(self.changed(change), keys, 1.0);
    }

    fn remove(&mut self, keys: Keys, change: impl FnOnce(&mut Body)) {
        let trial = self.tuner.judge(self.changed(change));
        if trial.loss <= self.best.loss + 0.1 * self.price() {
            self.best = trial;
        } else {
            self.offer(trial.body, keys, -1.0);
        }
    }

    fn tune(&mut self, keys: Keys) {
        self.offer(self.best.body.clone(), keys, 0.0);
    }

    /// Tries each value of a number that has no slope to follow.
    fn scan(&mut self, values: impl IntoIterator<Item = f32>, set: impl Fn(&mut Body, f32)) {
        for value in values {
            let trial = self.tuner.judge(self.changed(|body| set(body, value)));
            if trial.loss < self.best.loss {
                self.best = trial;
            }
        }
    }

    /// The times from none to so many seconds, a tick or a sixtieth apart.
    fn times(&self, most: f32) -> Vec<f32> {
        let ticks = (0..=self.play.ticks_in(most)).step_by((self.play.rate as usize / 60).max(1));
        ticks.map(|ticks| self.play.seconds(ticks)).collect()
    }

    fn fit_handling(&mut self) {
        let is_partial = |x: f32| (0.05..0.95).contains(&x.abs());
        if self.play.ticks.iter().any(|tick| is_partial(tick.intent.x)) {
            self.offer(self.changed(|body| body.steering = Steering::Analog), |_| Vec::new(), 0.0);
        }
        let instant = self.best.body.clone();
        let speed = self.best.body.run_speed;
        // Rates start low, since one that is high enough to be instant has no slope.
        let ramps = [2.0, 8.0].map(|rate| [speed, rate * speed, rate * speed, rate * speed, 0.0]);
        let drags = [3.0, 20.0].map(|drag| [1.5 * speed, drag * speed, 0.0, drag * speed, drag]);
        for (numbers, price) in ramps.into_iter().zip([0.0; 2]).chain(drags.into_iter().zip([1.0; 2])) {
            let mut body = instant.clone();
            for (key, number) in HANDLING.into_iter().flat_map(|keys| keys.into_iter().zip(numbers)) {
                body.set(key, ParamValue::Number(number)).ok();
            }
            self.offer(body, handling_keys, price);
        }
        self.add(handling_keys, |body| body.keep_momentum = true);
        self.offer(Body { committed_jump: true, ..instant }, handling_keys, 1.0);
        self.remove(handling_keys, |body| {
            (body.air_acceleration, body.air_braking, body.air_turn_acceleration) = (Some(0.0), None, None);
        });
    }

    fn simplify_handling(&mut self) {
        let speed = self.best.body.run_speed.min(top_speed(&self.best.body));
        self.remove(handling_keys, |body| {
            let [ground, air] = HANDLING;
            for key in ground[1..4].iter().chain(&air[1..4]) {
                body.set(key, ParamValue::Unset).ok();
            }
            let air_speed = body.air_speed.map(|air| air.min(body.run_speed).min(speed));
            (body.run_speed, body.air_speed, body.drag, body.air_drag) = (speed, air_speed, 0.0, 0.0);
        });
        self.remove(handling_keys, |body| body.drag = 0.0);
        self.remove(handling_keys, |body| body.air_drag = 0.0);
        let [ground, air] = HANDLING;
        for key in [air[3], ground[3], air[2], ground[2], air[0], air[1], ground[1]] {
            self.remove(handling_keys, |body| _ = body.set(key, ParamValue::Unset));
        }
        // Where drag sets the top speed, the planner should not count on more.
        let body = &mut self.best.body;
        let in_air =
            body.air_acceleration.or(body.acceleration).map_or(f32::MAX, |rate| rate / body.air_drag);
        let air_speed = body.air_speed.unwrap_or(body.run_speed);
        body.run_speed = body.run_speed.min(top_speed(body)).max(0.1);
        let air_speed = if body.air_drag > 0.0 && in_air > 0.0 { air_speed.min(in_air) } else { air_speed };
        body.air_speed = Some(air_speed).filter(|air| (air - body.run_speed).abs() > 0.005 * air);
    }

    fn fit_jump(&mut self) {
        let start = self.best.body.clone();
        let mut winner = self.best.clone();
        let fastest = fastest_fall(self.play).max(5.0);
        for (shape, price) in jump_shapes(self.play, &start).into_iter().zip([0.0, 1.0, 3.0]) {
            self.best = self.tuner.judge(shape);
            let gravity = self.best.body.gravity;
            self.tune(jump_keys);
            let launch = (2.0 * gravity * self.best.body.jump_height).sqrt().min(199.0);
            // Each starts afresh, as the wrong one bends gravity to make up for it.
            let plain = Body { gravity, ..self.best.body.clone() };
            let vertical_drag = (1.5 * gravity / fastest).min(200.0);
            let max_fall_speed = (3.0 * fastest).min(199.0);
            let resisted =
                Body { gravity: (1.5 * gravity).min(2000.0), vertical_drag, max_fall_speed, ..plain.clone() };
            self.offer(resisted, jump_keys, 1.0);
            let resisted = Some(self.best.body.clone()).filter(|body| body.vertical_drag > 0.0);
            for cut in [plain].into_iter().chain(resisted).flat_map(|uncut| cuts(uncut, launch)) {
                self.offer(cut, jump_keys, 1.0);
            }
            self.add(jump_keys, |body| body.fall_gravity = Some(1.2 * body.gravity));
            self.add(jump_keys, |body| {
                (body.apex_gravity, body.apex_speed) = (Some(0.6 * body.gravity), 0.2 * launch);
                body.gravity *= 1.1;
            });
            if self.best.body.vertical_drag == 0.0 {
                self.add(jump_keys, |body| {
                    (body.vertical_drag, body.max_fall_speed) = (1.0, 1.1 * body.max_fall_speed)
                });
            }
            if self.best.body.apex_gravity.is_some() {
                self.scan((2..=24).map(|part| launch * part as f32 / 50.0), |body, speed| {
                    body.apex_speed = speed
                });
                self.tune(jump_keys);
            }
            let hold = self.best.body.jump_hold;
            let is_steady = self.best.body.jump_curve.is_empty();
            for ticks in [-1.0, 1.0].into_iter().filter(|_| hold > 0.0 && is_steady) {
                let hold = hold + ticks * self.play.seconds(1);
                self.offer(self.changed(|body| body.jump_hold = hold), jump_keys, 0.1);
            }
            let price = if is_steady { price } else { 3.0 };
            if self.best.loss + price * self.price() < winner.loss {
                winner = self.best.clone();
            }
        }
        self.best = winner;
    }

    fn simplify_jump(&mut self) {
        self.tune(jump_keys);
        self.remove(jump_keys, |body| {
            (body.apex_gravity, body.apex_speed) = (None, Body::default().apex_speed)
        });
        self.remove(jump_keys, |body| body.fall_gravity = None);
        // A difference this small comes only from how a game adds up a step.
        let Body { gravity, fall_gravity, apex_gravity, .. } = self.best.body;
        let is_alike =
            |other: Option<f32>| other.is_some_and(|other| (other - gravity).abs() < 0.03 * gravity);
        if is_alike(fall_gravity) || is_alike(apex_gravity) && fall_gravity.is_none() {
            let plain = self.changed(|body| {
                body.fall_gravity = None;
                if body.apex_gravity.take_if(|_| is_alike(apex_gravity)).is_some() {
                    body.apex_speed = Body::default().apex_speed;
                }
            });
            self.best = self.tuner.tune(plain.clone(), &jump_keys(&plain));
        }
        self.remove(jump_keys, |body| body.vertical_drag = 0.0);
        self.remove(jump_keys, |body| body.release_gravity = None);
        self.remove(jump_keys, |body| body.jump_cut_speed = None);
        self.remove(jump_keys, |body| (body.variable_jump, body.jump_cut_speed) = (false, None));
        self.remove(move_keys, |body| body.air_jump_height = None);
        // A limit that was never met is taken to be far off, which errs toward falling short.
        let far = (3.0 * fastest_fall(self.play)).clamp(60.0, 200.0);
        let gravity = self.best.body.fall_gravity.unwrap_or(self.best.body.gravity);
        let seen = terminal_speed(self.play, gravity).filter(|_| self.best.body.vertical_drag == 0.0);
        self.remove(
            |body| jump_keys(body).into_iter().filter(|&key| key != "max_fall_speed").collect(),
            |body| body.max_fall_speed = seen.unwrap_or(far),
        );
    }

    fn add_wall_slide(&mut self) {
        if let Some(speed) = slide_speed(self.play).filter(|_| self.best.body.wall_slide_speed.is_none()) {
            self.add(move_keys, |body| body.wall_slide_speed = Some(speed));
        }
    }

    fn fit_further_moves(&mut self) {
        if self.play.launches(Launch::AirJump).next().is_some() {
            self.add(move_keys, |body| body.air_jump_height = Some(0.8 * body.jump_height));
        }
        self.add_wall_slide();
        self.tune(move_keys);
        let body = &self.best.body;
        if body.wall_slide_speed.is_some() {
            let delayed = |delay: f32| self.changed(|body| body.wall_grab_delay = Some(delay));
            let bodies = Vec::from_iter(self.times(0.6).into_iter().map(delayed));
            let mut trials = Vec::from_iter(bodies.into_iter().map(|body| self.tuner.judge(body)));
            let least = trials.iter().map(|trial| trial.loss).fold(f32::MAX, f32::min);
            if least + self.price() <= self.best.loss {
                // A log seldom meets a wall at just that moment, so many delays fit alike.
                trials.retain(|trial| trial.loss <= least + 0.1 * self.price());
                self.best = trials.swap_remove((trials.len() - 1) / 2);
            }
            self.tune(move_keys);
        }
    }

    fn time_moves(&mut self) {
        let Body { wall_jump_height, dash_speed, dash_time, .. } = self.best.body;
        let dashes = [-2.0, -1.0, 1.0, 2.0].map(|ticks| dash_time + ticks * self.play.seconds(1));
        if wall_jump_height > 0.0 {
            self.scan(self.times(0.8), |body, lock| body.wall_jump_lock = lock);
        }
        if dash_speed > 0.0 {
            self.scan(dashes, |body, time| body.dash_time = time);
        }
    }
}

/// The ways that letting go may cut a jump short: by a share of its speed, down to a speed, or with more gravity.
fn cuts(uncut: Body, launch: f32) -> [Body; 3] {
    let by_share = Body { variable_jump: true, ..uncut.clone() };
    let by_speed = Body { jump_cut: 1.0, jump_cut_speed: Some(launch / 2.0), ..by_share.clone() };
    [by_share, by_speed, Body { release_gravity: Some((2.0 * uncut.gravity).min(2000.0)), ..uncut }]
}

/// The speed at which drag on the ground balances thrust.
fn top_speed(body: &Body) -> f32 {
    body.acceleration.filter(|_| body.drag > 0.0).map_or(f32::MAX, |rate| rate / body.drag)
}
