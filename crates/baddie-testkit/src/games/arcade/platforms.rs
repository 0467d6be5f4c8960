//! Platforms that the game moves and carries bodies on, by its own code. baddie is only told their paths and places.

use baddie::machinery::{Mover, MoverState};
use baddie::platformer::{Hunter, Navigator};
use baddie::{Footing, Intent, Level, Situation, Vec2};

use super::{Character, Ending, Frame, Game, Kind, Run, Trip};

/// How a platform keeps to the path that was declared. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// Exactly.
    Steady,
    /// It is so far behind.
    Late(f32),
    /// It starts and stops gently, and takes as long.
    Eased,
    /// It stands between two times, and baddie is not told.
    Paused([f32; 2]),
    /// The same, and baddie is told.
    SwitchedOff([f32; 2]),
}

/// A one-way platform that goes to and fro.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// The places of its top left corner.
    pub ends: [Vec2; 2],
    /// In tiles.
    pub width: f32,
    /// In tiles a second.
    pub speed: f32,
    /// How it keeps to all that.
    pub timing: Timing,
}

impl Platform {
    fn declared(&self) -> Mover {
        let mut mover = Mover::new(self.ends[0], [self.width, 1.0], [self.ends[1]]);
        mover.speed = self.speed;
        mover
    }

    fn corner(&self, time: f32) -> Vec2 {
        let [from, to] = self.ends;
        let time = match self.timing {
            Timing::Late(by) => time - by,
            Timing::Paused([start, end]) | Timing::SwitchedOff([start, end]) => {
                time - (time.clamp(start, end) - start)
            }
            Timing::Steady | Timing::Eased => time,
        };
        let length = ((to.x - from.x).powi(2) + (to.y - from.y).powi(2)).sqrt();
        let share = 1.0 - ((time * self.speed / length).rem_euclid(2.0) - 1.0).abs();
        let share = if self.timing == Timing::Eased { share * share * (3.0 - 2.0 * share) } else { share };
        Vec2::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
    }

    fn state(&self, time: f32) -> MoverState {
        match self.timing {
            Timing::SwitchedOff([start, end]) if (start..end).contains(&time) => MoverState::Stopped,
            _ => MoverState::Running,
        }
    }
}

impl Game {
    /// As [`Game::hunt`], among platforms. The controller must look at its footing before it moves, since its own
    /// collisions are with tiles alone.
    ///
    /// # Panics
    /// If the body cannot stand at the start, or the library refuses a platform.
    pub fn hunt_among(&self, tiles: &Level, platforms: &[Platform], trip: Trip) -> Run {
        let mut level = tiles.clone();
        platforms
            .iter()
            .for_each(|platform| _ = level.add_mover(platform.declared()).expect("a valid platform"));
        level.set_clock(0, self.tick_rate).expect("a valid tick rate");
        let mut hunter = Hunter::default();
        let mut navigator = Navigator::on_demand(&level, &self.motor());
        let mut body = self.place(tiles, trip.start).expect("a start to stand on");
        let mut frames = Vec::new();
        for tick in 0..3 * trip.ticks + 10 * self.tick_rate {
            let times = [tick, tick + 1].map(|tick| tick as f32 / self.tick_rate as f32);
            level.set_clock(tick.into(), self.tick_rate).expect("a valid tick rate");
            for (index, platform) in platforms.iter().enumerate() {
                let corner = self.corner(platform, times[0]);
                level.set_mover_state(index, platform.state(times[0])).expect("a mover");
                level
                    .report_mover(index, [corner.x + platform.width / 2.0, corner.y + 0.5])
                    .expect("a mover");
            }
            navigator.begin_tick();
            let situation = Situation::new(&level, body.motion.observe(self.size()));
            let intent = hunter.pursue(situation, &mut navigator, trip.goal);
            let lives = self.step_among((tiles, platforms), times, &mut body, intent);
            frames.push(Frame { intent, state: hunter.state().name(), motion: body.motion });
            if !lives || self.stands_in(tiles, &body.motion, trip.goal) {
                return Run { trip, ending: if lives { Ending::Arrived } else { Ending::Died }, frames };
            }
        }
        Run { trip, ending: Ending::TimedOut, frames }
    }

    /// A game of whole pixels keeps its platforms on them too.
    fn corner(&self, platform: &Platform, time: f32) -> Vec2 {
        let corner = platform.corner(time);
        let pixels = super::curve::TILE;
        let snap =
            |at: f32, pixels: f32| if self.kind == Kind::Curve { (at * pixels).round() / pixels } else { at };
        Vec2::new(snap(corner.x, pixels.x), snap(corner.y, pixels.y))
    }

    /// Carries a body, steps it, and stands it on any platform that it has come down on.
    fn step_among(
        &self,
        (tiles, platforms): (&Level, &[Platform]),
        times: [f32; 2],
        body: &mut Character,
        intent: Intent,
    ) -> bool {
        const SKIN: f32 = 1.0 / 256.0;
        let half = Vec2::new(self.size().x / 2.0, self.size().y / 2.0);
        let start = body.motion;
        let is_over = |platform: &Platform, corner: Vec2, x: f32| {
            x + half.x > corner.x && x - half.x < corner.x + platform.width
        };
        let ridden = platforms.iter().map(|it| (it, times.map(|time| self.corner(it, time)))).find(
            |(it, [from, _])| {
                start.footing == Footing::Ground
                    && is_over(it, *from, start.position.x)
                    && (start.position.y + half.y - from.y).abs() < SKIN
            },
        );
        if let Some((_, [from, to])) = ridden {
            let mut carried = start;
            self.hull.slide(tiles, &mut carried, Vec2::new(to.x - from.x, to.y - from.y), true);
            body.motion.position = carried.position;
        }
        let lives = self.step(tiles, body, intent);
        for platform in platforms.iter().filter(|_| !intent.drop) {
            let [from, to] = times.map(|time| self.corner(platform, time));
            let motion = &mut body.motion;
            // A game that rounds to pixels may leave its feet half of one over the top.
            let reach = if ridden.is_some() && motion.velocity.y >= 0.0 { 1.0 / 32.0 } else { 0.0 };
            if is_over(platform, to, motion.position.x)
                && start.position.y + half.y <= from.y + SKIN
                && motion.position.y + half.y >= to.y - reach
            {
                (motion.position.y, motion.velocity.y, motion.footing) =
                    (to.y - half.y, 0.0, Footing::Ground);
            }
        }
        lives
    }
}
