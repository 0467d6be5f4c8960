//! A tick of 10,000 hunters, against moving the same bodies with no brains.

use baddie::platformer::{BodyState, Hunter, Navigator};
use baddie::{Intent, Observation, Sim, Situation};

use super::stage::{Chase, courses};
use crate::table::{Levels, Row};
use crate::{Failure, timing};

const HUNTERS: usize = 10_000;
/// The first second is left out of the times, as the caches fill in it.
const WARM_UP: usize = 60;
pub(crate) const TICKS: usize = WARM_UP + 300;
/// The sides of a ratio take turns, so that a busy spell of the machine slows both.
pub(crate) const RUNS: usize = 3;
/// What a crowd costs depends on how its player runs, so the ticks of several chases are pooled.
pub(crate) const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];

/// The least time of each tick over several runs.
pub(crate) struct Ticks(Vec<f64>);

impl Default for Ticks {
    fn default() -> Self {
        Self(vec![f64::MAX; TICKS - WARM_UP])
    }
}

impl Ticks {
    fn run<S>(&mut self, mut state: S, mut tick: impl FnMut(&mut S, usize)) -> S {
        (0..WARM_UP).for_each(|index| tick(&mut state, index));
        for (index, least) in (WARM_UP..).zip(&mut self.0) {
            *least = least.min(timing::once(|| tick(&mut state, index)));
        }
        state
    }

    pub(crate) fn run_sim(&mut self, chase: &Chase) -> Result<Sim, Failure> {
        Ok(self.run(chase.sim()?, |sim, _| drop(chase.press(sim).map(|()| sim.step().len()))))
    }

    pub(crate) fn pool<const SIDES: usize>(chases: &[[Self; SIDES]]) -> [Self; SIDES] {
        std::array::from_fn(|side| Self(chases.iter().flat_map(|chase| &chase[side].0).copied().collect()))
    }

    pub(crate) fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    fn percentile_99(mut self) -> f64 {
        self.0.sort_unstable_by(f64::total_cmp);
        self.0[self.0.len() * 99 / 100]
    }
}

/// A game that keeps its own bodies: the players, then the hunters.
struct Game<'a> {
    chase: &'a Chase,
    bodies: Vec<BodyState>,
    brains: Vec<Hunter>,
    navigator: Navigator,
    players: Vec<Observation>,
}

impl<'a> Game<'a> {
    fn new(chase: &'a Chase) -> Result<Self, Failure> {
        let cells = chase.players.iter().map(|player| &player.0).chain(&chase.hunters);
        let bodies = cells.map(|&cell| chase.motor.place(&chase.level, cell)).collect::<Result<_, _>>()?;
        let brains = vec![Hunter::default(); chase.hunters.len()];
        let navigator = Navigator::new(&chase.level, &chase.motor);
        Ok(Self { chase, bodies, brains, navigator, players: Vec::new() })
    }

    fn tick(&mut self, tick: usize, mut record: impl FnMut(Intent)) {
        let Chase { level, motor, players, .. } = self.chase;
        let (chased, hunters) = self.bodies.split_at_mut(players.len());
        self.players.clear();
        for ((id, body), (_, intents)) in (0..).zip(chased).zip(players) {
            self.players.push(motor.observe(body).with_id(id));
            record(intents[tick]);
            motor.step(level, body, intents[tick]);
        }
        for (body, brain) in hunters.iter_mut().zip(&mut self.brains) {
            let situation = Situation::new(level, motor.observe(body)).with_opponents(&self.players);
            let intent = brain.think(situation, &mut self.navigator);
            record(intent);
            motor.step(level, body, intent);
        }
    }

    fn replay(&mut self, intents: &[Intent]) {
        for (body, &intent) in self.bodies.iter_mut().zip(intents) {
            self.chase.motor.step(&self.chase.level, body, intent);
        }
    }
}

/// The ticks of the hunters and of the replay, each in a game's own loop, and those of a simulation.
fn compare(chase: &Chase) -> Result<([Ticks; 3], Sim), Failure> {
    let mut recorded = Game::new(chase)?;
    let mut intents = Vec::new();
    (0..TICKS).for_each(|tick| recorded.tick(tick, |intent| intents.push(intent)));
    let count = recorded.bodies.len();
    let [mut hunting, mut replaying, mut simulating]: [Ticks; 3] = Default::default();
    let mut run = || {
        let hunted = hunting.run(Game::new(chase)?, |game, tick| game.tick(tick, drop));
        let replayed =
            replaying.run(Game::new(chase)?, |game, tick| game.replay(&intents[tick * count..][..count]));
        let sim = simulating.run_sim(chase)?;
        if replayed.bodies != hunted.bodies {
            return Err("the hunters and the replay ended in different places".into());
        }
        Ok::<_, Failure>(sim)
    };
    let sim = (1..RUNS).try_fold(run()?, |_, _| run())?;
    Ok(([hunting, replaying, simulating], sim))
}

/// `crowd`, and the figures that go with it.
///
/// # Errors
/// If the replay disagrees with the hunters, or a snapshot does not restore.
pub fn measure(levels: &Levels) -> Result<Vec<Row>, Failure> {
    let level = &courses(&levels.platformers)[0];
    let chases = SEEDS.iter().map(|&seed| compare(&Chase::new(level, HUNTERS, 1, TICKS, seed)?));
    let (chases, mut sims): (Vec<_>, Vec<_>) = chases.collect::<Result<_, _>>()?;
    let [hunting, replaying, simulating] = Ticks::pool(&chases);
    let mut sim = sims.swap_remove(0);
    let means = chases.iter().map(|[hunting, replaying, _]| [hunting.mean(), replaying.mean()]);
    let worst = means.max_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1]))).unwrap_or_default();
    let ([spread, spread_replay, _], _) = compare(&Chase::new(level, HUNTERS, 100, TICKS, SEEDS[0])?)?;
    let snapshot = sim.snapshot();
    let hash = sim.hash();
    let tick = simulating.mean();
    let saving = timing::least(|| sim.snapshot());
    let restoring = timing::least(|| sim.restore(&snapshot));
    if sim.hash() != hash {
        return Err("a snapshot restored another state".into());
    }
    Ok(vec![
        Row::ratio(
            "crowd",
            "10,000 hunters and their motors over the motors alone",
            [hunting.mean(), replaying.mean()],
        )
        .at_most(3.0),
        Row::ratio("crowd_worst", "The same in the worst of the chases", worst),
        Row::ratio("crowd_targets", "The same after 100 players", [spread.mean(), spread_replay.mean()])
            .at_most(4.0),
        Row::ratio(
            "crowd_sim",
            "A whole `Sim::step` of them over the motors alone",
            [tick, replaying.mean()],
        )
        .at_most(3.5),
        Row::ratio("tick_p99", "Its 99th-percentile tick over its mean", [simulating.percentile_99(), tick]),
        Row::ratio("snapshot", "A snapshot of it over a tick", [saving, tick]),
        Row::ratio("restore", "Restoring that over a tick", [restoring, tick]),
        Row::figure(
            "snapshot_bytes",
            "Bytes of snapshot for each hunter",
            (snapshot.as_bytes().len() / HUNTERS) as f64,
        ),
    ])
}
