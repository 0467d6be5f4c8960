//! Patrol, follow and attack for 10,000 agents: a brain file against `bonsai-bt` and a `match`.

mod rivals;

use std::hash::{DefaultHasher, Hash, Hasher};

use baddie::blueprint::Custom;
use baddie::topdown::{Body, Motor, Navigator};
use baddie::{Intent, Legs, Level, Observation, Rng, Situation, Vec2};
use baddie_files::{LoadedBrain, Vocabulary};

use crate::table::{Levels, Row};
use crate::{Failure, timing};
use rivals::{Match, Tree};

const SENTRY: &str = include_str!("sentry.toml");
/// A transition from any state, which is never taken here.
const IF_HURT: &str = r#"on = [{ when = { health = { max = 0.5 } }, to = "west" }]"#;
const AGENTS: usize = 10_000;
const TICK_RATE: u32 = 60;
const TICKS: u32 = 5 * TICK_RATE;
const RUNS: usize = 5;
/// The arena, in tiles.
const SIZE: [u32; 2] = [64, 8];
/// Places and speeds are in these parts of a tile, which every side holds exactly.
const PARTS: u32 = 16;

/// One side's brain.
trait Agent: Clone {
    /// How it is shown a body.
    type Body: Shown;
    type Shared;

    fn decide(&mut self, me: &Self::Body, player: &Self::Body, shared: &mut Self::Shared) -> Intent;
}

trait Shown {
    fn at(position: Vec2) -> Self;
}

impl Shown for Vec2 {
    fn at(position: Vec2) -> Self {
        position
    }
}

impl Shown for Observation {
    fn at(position: Vec2) -> Self {
        Self::new(position, [1.0; 2])
    }
}

impl Agent for Custom {
    type Body = Observation;
    type Shared = (Level, Motor, Navigator);

    #[inline]
    fn decide(&mut self, me: &Observation, player: &Observation, shared: &mut Self::Shared) -> Intent {
        let (level, motor, navigator) = shared;
        let situation = Situation::new(level, *me).with_opponents(std::slice::from_ref(player));
        self.think(situation, Legs::topdown(motor, navigator))
    }
}

pub(crate) fn measure(_: &Levels) -> Result<Vec<Row>, Failure> {
    let read = |text: &str| LoadedBrain::parse(text, "sentry", &Vocabulary::default());
    let file = read(SENTRY)?;
    let wary = read(&format!("{IF_HURT}\n{SENTRY}"))?;
    let level = Level::new(SIZE[0], SIZE[1])?;
    let mut shared = (level, Motor::new(&Body::default(), TICK_RATE)?, Navigator::new());
    let (ours, decisions) = time(&file.blueprint.brain(), &mut shared);
    let tree = time(&Tree::new(), &mut ());
    let by_hand = time(&Match::Patrol(0), &mut ());
    let wary = time(&wary.blueprint.brain(), &mut shared);
    if [tree.1, by_hand.1, wary.1] != [decisions; 3] {
        return Err("the file, the tree and the match do not all decide alike".into());
    }
    Ok(vec![
        Row::ratio("brain", "`bonsai-bt` over a brain file, for one of 10,000 agents", [tree.0, ours])
            .at_least(5.0),
        Row::ratio("brain.match", "The brain file over a hand-written `match`", [ours, by_hand.0]),
        Row::ratio("brain.health", "`bonsai-bt` over the file with a test of health added", [tree.0, wary.0])
            .at_least(8.0),
    ])
}

/// The time of one agent's decision, and a hash of them all. The agents move as they decide, while the
/// player runs through them. Only the deciding is timed.
fn time<A: Agent>(fresh: &A, shared: &mut A::Shared) -> (f64, u64) {
    let mut least = [f64::MAX; TICKS as usize];
    let mut hash = DefaultHasher::new();
    for _ in 0..RUNS {
        let mut agents = vec![fresh.clone(); AGENTS];
        let mut rng = Rng::new(1);
        let mut place = || Vec2::from(SIZE.map(|side| rng.below(side * PARTS) as f32 / PARTS as f32));
        let mut places: Vec<Vec2> = (0..AGENTS).map(|_| place()).collect();
        let mut bodies = Vec::new();
        let mut intents = vec![Intent::default(); AGENTS];
        for (tick, least) in (0..).zip(&mut least) {
            let player = A::Body::at(Vec2::new((12 * PARTS + 2 * tick) as f32 / PARTS as f32, 4.0));
            bodies.clear();
            bodies.extend(places.iter().map(|&place| A::Body::at(place)));
            *least = least.min(timing::once(|| {
                for ((agent, me), intent) in agents.iter_mut().zip(&bodies).zip(&mut intents) {
                    *intent = agent.decide(me, &player, shared);
                }
                std::hint::black_box(&mut intents);
            }));
            for (place, intent) in places.iter_mut().zip(&intents) {
                place.x += intent.x / PARTS as f32;
                (intent.x as i8, intent.attack).hash(&mut hash);
            }
        }
    }
    (least.iter().sum::<f64>() / f64::from(TICKS) / AGENTS as f64, hash.finish())
}
