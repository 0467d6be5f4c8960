//! Runs the simulation at its fixed tick, apart from the painting.

mod frame;
mod setup;
mod sketch;
mod timeline;

use std::path::PathBuf;

use baddie::blueprint::Blueprint;
use baddie::platformer::Graph;
use baddie::{Actor, Error, Intent, Recording, Sim};
use baddie_files::Playback;

use crate::files::{disk, save};
pub use frame::{Detail, Effect, EffectKind, Frame, Pick, Sprite, Walker, Wish};
pub use setup::Setup;
use sketch::Sketcher;
use timeline::Timeline;
pub use timeline::{Change, Marks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Paused,
    /// It makes new ticks, in place of any that followed.
    Live,
    /// It shows ticks that were made before.
    Replay,
}

pub enum Order {
    Go(Motion),
    /// Pauses, this many ticks from here.
    Step(i64),
    /// Pauses at this tick.
    Seek(u64),
    Restart,
    SaveRecording(PathBuf),
}

pub struct Request {
    pub orders: Vec<Order>,
    pub setup: Setup,
    /// The game time that has passed since the last request.
    pub seconds: f64,
    pub buttons: Intent,
    pub stops_when_caught: bool,
    pub wish: Wish,
}

/// A scene has a script to follow, and a recording has none.
enum Game {
    Scene(Playback),
    Recorded(Sim),
}

impl Game {
    fn sim(&mut self) -> &mut Sim {
        match self {
            Self::Scene(playback) => playback.sim_mut(),
            Self::Recorded(sim) => sim,
        }
    }
}

pub struct Engine {
    game: Game,
    timeline: Timeline,
    /// What the simulation has at this tick, and what it is to have when play goes on.
    applied: Setup,
    wanted: Setup,
    motion: Motion,
    /// The part of a tick that has passed and not been run.
    owed: f64,
    /// A tap that is over before the next tick still counts.
    tapped: Intent,
    sketcher: Sketcher,
    /// Each is either news or a failure.
    notes: Vec<Result<String, String>>,
}

impl Engine {
    /// Starts the setup's scene, or else plays the recording.
    pub fn new(setup: &Setup, recorded: Option<(Recording, Vec<Blueprint>)>) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let (game, timeline, motion) = match recorded {
            None => {
                let mut playback = setup.start(Vec::new())?;
                let timeline = Timeline::new(playback.sim_mut(), setup);
                (Game::Scene(playback), timeline, Motion::Live)
            }
            Some((recording, blueprints)) => {
                let mut sim = recording.start(&blueprints)?;
                let is_earlier = recording.version() < Recording::VERSION;
                let maker = if is_earlier { "An earlier version made this recording. " } else { "" };
                let (timeline, difference) = Timeline::of(recording, &mut sim, setup)?;
                let warn = |tick| {
                    format!("{maker}This version plays the recording differently, from tick {tick} on.")
                };
                notes.extend(difference.map(warn).map(Err));
                (Game::Recorded(sim), timeline, Motion::Replay)
            }
        };
        let applied = setup.clone();
        let wanted = setup.clone();
        let (owed, tapped, sketcher) = Default::default();
        Ok(Self { game, timeline, applied, wanted, motion, owed, tapped, sketcher, notes })
    }

    pub fn serve(&mut self, request: Request) -> Frame {
        if let Err(error) = self.obey(&request) {
            self.motion = Motion::Paused;
            self.notes.push(Err(error.to_string()));
        }
        self.notes.extend(self.timeline.take_warnings().map(Err));
        let lag = if self.motion == Motion::Paused { 0.0 } else { 1.0 - self.owed as f32 };
        let mut frame =
            self.sketcher.sketch(self.game.sim(), &self.timeline, &self.applied, &request.wish, lag);
        (frame.motion, frame.notes) = (self.motion, std::mem::take(&mut self.notes));
        frame
    }

    fn obey(&mut self, request: &Request) -> Result<(), Error> {
        let is_edited = std::mem::replace(&mut self.wanted, request.setup.clone()) != request.setup;
        for order in &request.orders {
            self.carry_out(order, request)?;
        }
        if is_edited {
            self.branch()?;
        }
        if self.motion == Motion::Paused {
            return Ok(());
        }
        self.tapped = merged(request.buttons, self.tapped);
        self.owed += request.seconds * f64::from(self.game.sim().tick_rate());
        // The margin keeps frames as long as a tick from running none and then two.
        while self.owed > 0.999 && self.motion != Motion::Paused {
            self.owed -= 1.0;
            let buttons = merged(request.buttons, std::mem::take(&mut self.tapped));
            if self.motion == Motion::Live {
                self.advance(buttons)?;
            } else {
                self.seek(self.timeline.now() + 1)?;
            }
            let has_run_out = self.motion == Motion::Replay && self.timeline.is_at_end();
            let goes_on = matches!(&self.game, Game::Scene(playback) if playback.has_revival_to_come());
            let is_over = self.timeline.ending().is_some() && !goes_on;
            if has_run_out || request.stops_when_caught && is_over {
                (self.motion, self.owed) = (Motion::Paused, 0.0);
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, order: &Order, request: &Request) -> Result<(), Error> {
        if matches!(order, Order::Step(_) | Order::Seek(_)) {
            self.motion = Motion::Paused;
        }
        match *order {
            Order::Go(Motion::Replay) if self.timeline.is_at_end() => {
                self.seek(0)?;
                self.motion = Motion::Replay;
            }
            Order::Go(motion) => self.motion = motion,
            Order::Step(1) if self.timeline.is_at_end() => self.advance(request.buttons)?,
            Order::Step(ticks) => self.seek(self.timeline.now().saturating_add_signed(ticks))?,
            Order::Seek(tick) => self.seek(tick)?,
            Order::Restart => self.restart()?,
            Order::SaveRecording(ref path) => {
                let saved = disk::write_whole(path, &self.timeline.recording().to_bytes());
                self.notes.push(saved.map(|()| format!("Saved {}", save::name_of(path))));
            }
        }
        Ok(())
    }

    fn advance(&mut self, buttons: Intent) -> Result<(), Error> {
        self.branch()?;
        let sim = match &mut self.game {
            Game::Scene(playback) => playback.prepare(),
            Game::Recorded(sim) => sim,
        };
        let player = sim.actors().find(|actor| actor.is_player()).map(Actor::id);
        if let Some(player) = player.filter(|_| self.applied.is_manual) {
            sim.set_intent(player, buttons)?;
        }
        self.timeline.record(sim, &self.applied)
    }

    /// Drops what followed this tick, and brings the edits to it.
    fn branch(&mut self) -> Result<(), Error> {
        if !self.applied.has_base_of(&self.wanted) {
            // It is another scene now, so there is no tick to go on from.
            return self.restart();
        }
        self.timeline.cut();
        if self.motion == Motion::Replay {
            self.motion = Motion::Live;
        }
        self.catch_up();
        Ok(())
    }

    fn catch_up(&mut self) {
        if self.applied != self.wanted && self.applied.has_base_of(&self.wanted) {
            self.notes.extend(self.wanted.apply(&self.applied, self.game.sim()).into_iter().map(Err));
            self.applied = self.wanted.clone();
            self.timeline.note_interference();
        }
    }

    fn seek(&mut self, tick: u64) -> Result<(), Error> {
        self.applied = self.timeline.seek(tick, self.game.sim())?;
        if self.timeline.is_at_end() {
            self.catch_up();
        }
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        let Game::Scene(playback) = &mut self.game else {
            self.motion = Motion::Replay;
            return self.seek(0);
        };
        // Those who have died since still have their graphs at the start.
        self.applied = self.timeline.seek(0, playback.sim_mut())?;
        let sim = playback.sim();
        let mut graphs = Vec::<Graph>::new();
        for graph in sim.actors().filter_map(|actor| sim.graph(actor.id())) {
            if !graphs.iter().any(|known| known.motor() == graph.motor()) {
                graphs.push(graph.clone());
            }
        }
        *playback = self.wanted.start(graphs)?;
        self.timeline = Timeline::new(playback.sim_mut(), &self.wanted);
        (self.applied, self.motion, self.sketcher) = (self.wanted.clone(), Motion::Live, Sketcher::default());
        Ok(())
    }
}

/// What is held, and whatever else was tapped.
pub fn merged(held: Intent, tapped: Intent) -> Intent {
    let axis = |held: f32, tapped| if held == 0.0 { tapped } else { held };
    Intent::new(axis(held.x, tapped.x), axis(held.y, tapped.y))
        .with_jump(held.jump || tapped.jump)
        .with_drop(held.drop || tapped.drop)
        .with_attack(held.attack || tapped.attack)
        .with_dash(held.dash || tapped.dash)
}
