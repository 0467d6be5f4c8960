//! The whole run so far: a recording, with snapshots to reach any tick of it quickly.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use baddie::{ActorId, Death, Error, Event, Limit, Recording, Sim, Snapshot};

use super::{Effect, Setup};

/// Past this many bytes of snapshots, the older ones are thinned, and take longer to seek among.
const SNAPSHOT_BYTES: usize = 96 << 20;
/// How many transitions are kept for each actor.
const MOST_CHANGES: usize = 512;

/// What happened on one tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Marks {
    pub state: bool,
    /// The selected actor changed state.
    pub selected: bool,
    pub edit: bool,
    pub ending: bool,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub tick: u64,
    pub from: &'static str,
    pub to: &'static str,
    pub cause: &'static str,
}

/// Its ticks count from the start of the recording.
pub struct Timeline {
    recording: Recording,
    now: u64,
    /// Whether the simulation has been changed since the tick that it is at.
    is_altered: bool,
    snapshots: BTreeMap<u64, Snapshot>,
    setups: BTreeMap<u64, Setup>,
    /// One for each tick, from 0.
    marks: Vec<Marks>,
    changes: BTreeMap<ActorId, VecDeque<Change>>,
    endings: BTreeMap<u64, String>,
    effects: Vec<Effect>,
    /// Each that has been met, with its message until that is taken.
    limits: Vec<(Limit, Option<String>)>,
    /// How far the field scrolled on the last tick.
    scroll_step: f32,
}

impl Timeline {
    pub fn new(sim: &Sim, setup: &Setup) -> Self {
        Self {
            recording: Recording::new(sim),
            now: 0,
            is_altered: false,
            snapshots: [(0, sim.snapshot())].into(),
            setups: [(0, setup.clone())].into(),
            marks: vec![Marks::default()],
            changes: BTreeMap::new(),
            endings: BTreeMap::new(),
            effects: Vec::new(),
            limits: Vec::new(),
            scroll_step: 0.0,
        }
    }

    /// Plays a recording through as it was recorded, and goes back. Also returns the first tick that
    /// could not be played so.
    pub fn of(recording: Recording, sim: &mut Sim, setup: &Setup) -> Result<(Self, Option<u64>), Error> {
        let mut timeline = Self { recording, ..Self::new(sim, setup) };
        let mut difference = None;
        while !timeline.is_at_end() {
            let matches = timeline.replay(sim)?;
            difference = difference.or((!matches).then_some(timeline.now));
            timeline.index(sim);
        }
        timeline.seek(0, sim)?;
        Ok((timeline, difference))
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn end(&self) -> u64 {
        self.recording.ticks() as u64
    }

    pub fn is_at_end(&self) -> bool {
        self.now == self.end()
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// What ended the player's run on this tick, if anything did.
    pub fn ending(&self) -> Option<&String> {
        self.endings.get(&self.now)
    }

    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// A message for each limit that brains have met, given once in a run.
    pub fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.limits.iter_mut().filter_map(|(_, message)| message.take())
    }

    pub fn scroll_step(&self) -> f32 {
        self.scroll_step
    }

    /// Oldest first.
    pub fn changes_of(&self, actor: ActorId) -> impl DoubleEndedIterator<Item = &Change> {
        self.changes.get(&actor).into_iter().flatten()
    }

    pub fn marks(&self, ticks: RangeInclusive<u64>, selected: Option<ActorId>) -> Vec<Marks> {
        let mut marks = self.marks[*ticks.start() as usize..=*ticks.end() as usize].to_vec();
        let changes = selected.into_iter().flat_map(|actor| self.changes_of(actor));
        for change in changes.filter(|change| ticks.contains(&change.tick)) {
            marks[(change.tick - ticks.start()) as usize].selected = true;
        }
        marks
    }

    pub fn note_interference(&mut self) {
        self.is_altered = true;
    }

    /// Forgets every tick after this one.
    pub fn cut(&mut self) {
        if self.is_at_end() {
            return;
        }
        let now = self.now;
        self.recording.truncate(now as usize);
        self.marks.truncate(now as usize + 1);
        self.snapshots.split_off(&(now + 1));
        self.setups.split_off(&(now + 1));
        self.endings.split_off(&(now + 1));
        self.changes.values_mut().for_each(|changes| changes.retain(|change| change.tick <= now));
    }

    /// Steps the simulation from the end.
    pub fn record(&mut self, sim: &mut Sim, setup: &Setup) -> Result<(), Error> {
        let scrolled = sim.scrolled();
        self.recording.step(sim)?;
        self.arrive(sim, scrolled);
        self.index(sim);
        let last = self.setup();
        if last != setup {
            self.marks[self.now as usize].edit = last.draft != setup.draft;
            self.setups.insert(self.now, setup.clone());
        }
        Ok(())
    }

    /// Takes the simulation to a tick, and returns the setup that it had there.
    pub fn seek(&mut self, tick: u64, sim: &mut Sim) -> Result<Setup, Error> {
        let tick = tick.min(self.end());
        if let Some((&nearest, snapshot)) = self.snapshots.range(..tick.max(1)).next_back()
            && (self.is_altered || !(nearest..=tick).contains(&self.now))
        {
            sim.restore(snapshot)?;
            (self.now, self.is_altered) = (nearest, false);
            self.effects.clear();
        }
        while self.now < tick {
            self.replay(sim)?;
        }
        Ok(self.setup().clone())
    }

    fn setup(&self) -> &Setup {
        self.setups.range(..=self.now).next_back().map(|(_, setup)| setup).expect("tick 0 has one")
    }

    fn replay(&mut self, sim: &mut Sim) -> Result<bool, Error> {
        let scrolled = sim.scrolled();
        let matches = self.recording.play_as_recorded(self.now as usize, sim)? == baddie::Replayed::Same;
        self.arrive(sim, scrolled);
        Ok(matches)
    }

    fn arrive(&mut self, sim: &Sim, scrolled: f32) {
        (self.now, self.is_altered) = (self.now + 1, false);
        self.scroll_step = Some(sim.scrolled() - scrolled).filter(|step| step.abs() < 1.0).unwrap_or(0.0);
        self.effects.retain(|effect| effect.age(self.now, sim.tick_rate()) < 1.0);
        self.effects.extend(sim.events().iter().filter_map(|event| Effect::of(event, sim, self.now)));
    }

    /// Notes a tick that has been run for the first time.
    fn index(&mut self, sim: &Sim) {
        let tick = self.now;
        let mut marks = Marks::default();
        for event in sim.events() {
            if let Event::StateChanged { actor, from, to, cause, .. } = *event {
                let changes = self.changes.entry(actor).or_default();
                changes.push_back(Change { tick, from, to, cause });
                changes.drain(..changes.len().saturating_sub(MOST_CHANGES));
                marks.state = true;
            } else if let Event::Limited { actor, limit, .. } = *event
                && self.limits.iter().all(|(known, _)| *known != limit)
            {
                let name = sim.actor(actor).map_or("An enemy", |actor| actor.name());
                self.limits.push((limit, Some(format!("{name} has met a limit: {limit}."))));
            }
        }
        if let Some(ending) = sim.events().iter().find_map(|event| ending(event, sim)) {
            self.endings.insert(tick, ending);
            marks.ending = true;
        }
        self.marks.push(marks);
        if tick.is_multiple_of(u64::from(sim.tick_rate()) / 2) {
            let snapshot = sim.snapshot();
            if (snapshot.as_bytes().len() + 64) * self.snapshots.len() > SNAPSHOT_BYTES {
                let older = self.snapshots.len() / 2;
                let mut numbers = 0..;
                self.snapshots.retain(|_, _| numbers.next().is_some_and(|at| at >= older || at % 2 == 0));
            }
            self.snapshots.insert(tick, snapshot);
        }
    }
}

fn ending(event: &Event, sim: &Sim) -> Option<String> {
    let name = |actor| sim.actor(actor).map_or("an enemy", |actor| actor.name());
    let is_player = |actor| sim.actor(actor).is_some_and(|actor| actor.is_player());
    // A player who will respawn has lost a life, and not its run.
    sim.outcome()?;
    Some(match *event {
        Event::Caught { by, .. } => format!("Caught by {}", name(by)),
        Event::Shot { actor, by, .. } if is_player(actor) && !sim.actor(actor)?.is_alive() => {
            format!("Shot by {}", name(by))
        }
        Event::Died { actor, cause, .. } if is_player(actor) => match cause {
            Death::Hazard => "Killed by a hazard".into(),
            Death::Pit => "Fell into a pit".into(),
            Death::Crushed => "Crushed".into(),
            Death::Terrain => "Crashed into the terrain".into(),
            Death::Collision => {
                let other = sim.events().iter().find_map(|event| match *event {
                    Event::Died { actor: other, cause: Death::Collision, .. } if other != actor => {
                        Some(other)
                    }
                    _ => None,
                });
                format!("Collided with {}", other.map_or("a ship", name))
            }
            cause => format!("Died of {cause}"),
        },
        _ => return None,
    })
}
