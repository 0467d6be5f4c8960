//! The actions of the states of `patrol` and `hint-chaser`. Call one of them on every tick.

use super::BeatParams;
use super::overshoot::Heeds;
use super::surroundings::{Ahead, Beyond, Surroundings};
use super::trial::holds_jump;
use crate::base::fixed::from_tiles;
use crate::base::stored::stored;
use crate::platformer::{BodyState, Move};
use crate::{Facing, Footing, Hint, Intent, Observation};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walker {
    /// -1 or 1, and 0 before its first tick.
    way: i32,
    /// The ticks until it may turn.
    turn_in: u32,
    jump_held: bool,
    /// What it did on its last tick.
    pub motion: Option<Move>,
    /// Whether it keeps steering if it finds itself in the air.
    steers: bool,
}
stored!(Walker { way, turn_in, jump_held, motion, steers });

enum Step {
    Stand,
    /// On, where it does not mean to leave the ground.
    Walk,
    /// On, and over any ledge.
    Run,
    Jump(i32),
    /// It stands instead if it has turned too lately.
    Turn,
}

impl Walker {
    /// Walks back and forth.
    pub fn patrol(&mut self, surroundings: &Surroundings<'_>, beat: &BeatParams) -> Intent {
        let heeds = if beat.turn_at_ledges { Heeds::AllLedges } else { Heeds::Nothing };
        let surroundings = &Surroundings { heeds, ..*surroundings };
        self.act(surroundings, beat, |way| {
            let limit = if way < 0 { beat.min_x } else { beat.max_x };
            let is_beyond = limit.is_some_and(|limit| (surroundings.body.x - from_tiles(limit)) * way > 0);
            match surroundings.ahead(way) {
                _ if is_beyond && !surroundings.is_committed(way) => Step::Turn,
                Ahead::Jump => Step::Jump(way),
                Ahead::Wall | Ahead::Brink { beyond: Beyond::Hazard, .. } => Step::Turn,
                _ if !beat.turn_at_ledges => Step::Run,
                Ahead::Brink { .. } => Step::Turn,
                Ahead::Clear => Step::Walk,
            }
        })
    }

    /// Walks toward a body. It turns only for one that is wholly behind it, so it cannot shake.
    pub fn chase(
        &mut self,
        surroundings: &Surroundings<'_>,
        beat: &BeatParams,
        target: &Observation,
    ) -> Intent {
        self.act(surroundings, beat, |way| {
            let reach = surroundings.trial.motor.physics.half_width + target.half_width;
            let stop = surroundings.trial.skid(surroundings.body).unwrap_or(surroundings.body);
            if (target.x - stop.x) * way <= 0 && !surroundings.is_committed(way) {
                return if (surroundings.body.x - target.x) * way >= reach {
                    Step::Turn
                } else {
                    Step::Stand
                };
            }
            match surroundings.ahead(way) {
                Ahead::Jump => Step::Jump(way),
                Ahead::Wall => Step::Stand,
                Ahead::Brink { marked, beyond }
                    if beyond != Beyond::SafeDrop && (marked || surroundings.is_wary) =>
                {
                    Step::Stand
                }
                _ => Step::Run,
            }
        })
    }

    /// Keeps its direction and obeys the hints. It takes up hints only for a body `above`.
    pub fn find(
        &mut self,
        surroundings: &Surroundings<'_>,
        beat: &BeatParams,
        above: Option<&Observation>,
    ) -> Intent {
        self.act(surroundings, beat, |way| {
            let up = above.and_then(|target| {
                let first = if (target.x - surroundings.body.x) * way < 0 { -way } else { way };
                [first, -first].into_iter().find(|&way| surroundings.climbs(way))
            });
            if let Some(way) = up {
                return Step::Jump(way);
            }
            match surroundings.ahead(way) {
                Ahead::Jump => Step::Jump(way),
                _ if surroundings.is_on(&surroundings.body, Hint::edge(way))
                    && !surroundings.is_committed(way) =>
                {
                    Step::Turn
                }
                Ahead::Wall if surroundings.is_wary => Step::Turn,
                Ahead::Wall => Step::Stand,
                Ahead::Brink { marked, beyond }
                    if marked && !surroundings.is_committed(way)
                        || surroundings.is_wary && beyond != Beyond::SafeDrop =>
                {
                    Step::Turn
                }
                _ => Step::Run,
            }
        })
    }

    /// `choose` is given its direction, and is asked only on the ground.
    fn act(
        &mut self,
        surroundings: &Surroundings<'_>,
        beat: &BeatParams,
        choose: impl FnOnce(i32) -> Step,
    ) -> Intent {
        let body = &surroundings.body;
        let motor = surroundings.trial.motor;
        let interval = (beat.turn_interval * motor.tick_rate() as f32).ceil() as u32;
        if self.way == 0 {
            self.way = if surroundings.facing == Facing::Left { -1 } else { 1 };
        }
        // A turn is not over until the body has stopped sliding the old way.
        let is_holding = self.motion.is_none() && surroundings.trial.belt(body) != 0;
        self.turn_in =
            if body.vx * self.way < 0 && !is_holding { interval } else { self.turn_in.saturating_sub(1) };
        let mut intent = Intent::default();
        match body.footing {
            Footing::Ground => {
                let step = choose(self.way);
                let way = match step {
                    Step::Jump(way) => way,
                    Step::Turn if self.turn_in == 0 => -self.way,
                    _ => self.way,
                };
                if std::mem::replace(&mut self.way, way) != way {
                    self.turn_in = interval;
                }
                self.steers = matches!(step, Step::Run | Step::Jump(_));
                self.motion = match step {
                    Step::Stand | Step::Turn => None,
                    Step::Walk | Step::Run => Some(Move::Walk),
                    Step::Jump(_) => Some(Move::Jump),
                };
                intent.x = if self.motion.is_some() { way as f32 } else { surroundings.hold() };
                intent.jump = self.motion == Some(Move::Jump) && !self.jump_held;
            }
            Footing::Air => {
                self.motion = self.motion.filter(|&motion| motion == Move::Jump).or(Some(Move::Fall));
                let flying = BodyState { jump_held: self.jump_held, ..*body };
                intent.x = if self.steers { surroundings.lean(flying, self.way) as f32 } else { 0.0 };
                intent.jump = self.jump_held && holds_jump(motor, body);
            }
            Footing::Ladder => intent.drop = true,
        }
        self.jump_held = intent.jump;
        intent.with_look(Facing::along(0, self.way))
    }
}
