//! The hunter on real levels, inside games' own controllers.
//!
//! `BADDIE_SEED` gives other numbers, starts and goals. `BADDIE_GAME` picks a game, `BADDIE_LEVEL` the
//! levels with that in their names, and `BADDIE_TRIP` the trips that start or end in a cell such as `3,12`.

mod cache;
mod film;

use std::path::Path;

use baddie::Rng;
use baddie::platformer::Motor;
use baddie_testkit::games::arcade::{Game, Kind, Score, Trip};

use crate::Failure;
use crate::corpus::Sample;

const TRIPS_A_LEVEL: usize = 8;

const PRACTICE_SECONDS: f64 = 90.0;

/// What a hunter is told of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// Its controller.
    StepFunction,
    /// A body that was fitted to aimless play in one room.
    Fitted,
    /// A body with its numbers up to 5% off, and no `steering` or `margin`.
    Typed,
}

impl Knowledge {
    /// By the name of its benchmark.
    pub fn named(name: &str) -> Option<Self> {
        let all = [("games", Self::StepFunction), ("fitted", Self::Fitted), ("typed", Self::Typed)];
        all.into_iter().find(|known| known.0 == name).map(|known| known.1)
    }

    fn games(self) -> Vec<Kind> {
        match self {
            Self::StepFunction => Kind::ALL.to_vec(),
            Self::Fitted => [&Kind::ALL[..], &Kind::FURTHER].concat(),
            Self::Typed => Kind::TYPED.to_vec(),
        }
    }
}

/// One game on one level.
struct Round<'a> {
    sample: &'a Sample,
    game: Game,
    seed: u64,
    trips: Vec<Trip>,
}

impl Round<'_> {
    fn motor(&self, knowledge: Knowledge) -> Result<Motor, Failure> {
        Ok(match knowledge {
            Knowledge::StepFunction => self.game.motor(),
            Knowledge::Typed => Motor::new(&self.game.typed_body(), self.game.tick_rate())?,
            Knowledge::Fitted => {
                let fit = self.game.fit(&self.game.practise(PRACTICE_SECONDS, self.seed));
                let fit = fit.map_err(|error| format!("seed {}: {error}", self.seed))?;
                Motor::new(&fit.body, fit.tick_rate)?
            }
        })
    }
}

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn kinds(knowledge: Knowledge) -> Result<Vec<Kind>, Failure> {
    let all = knowledge.games();
    let Some(name) = setting("BADDIE_GAME") else { return Ok(knowledge.games()) };
    let names = Vec::from_iter(all.iter().map(|kind| kind.name()));
    let kind = all.into_iter().find(|kind| kind.name() == name);
    Ok(vec![kind.ok_or_else(|| format!("BADDIE_GAME must be one of {names:?}"))?])
}

fn rounds(samples: &[Sample], kind: Kind) -> Result<Vec<Round<'_>>, Failure> {
    let offset = setting("BADDIE_SEED").map_or(Ok(0), |seed| seed.parse::<u64>());
    let offset = offset.map_err(|error| format!("BADDIE_SEED: {error}"))?;
    let name = setting("BADDIE_LEVEL").unwrap_or_default();
    let end = setting("BADDIE_TRIP");
    let mut rounds = Vec::new();
    for sample in samples.iter().filter(|sample| sample.name.contains(&name)) {
        // From the terrain and not its place in the list, so that a filter changes no trip.
        let mixed = Rng::new(offset).next_u64() ^ sample.level.fingerprint().wrapping_add(kind as u64);
        let seed = Rng::new(mixed).next_u64() >> 32;
        let mut trips = cache::trips(&sample.level, kind, seed, TRIPS_A_LEVEL);
        if let Some(end) = &end {
            trips.retain(|trip| [trip.start, trip.goal].iter().any(|cell| cell.to_string() == *end));
        }
        rounds.push(Round { sample, game: Game::new(kind, seed), seed, trips });
    }
    if rounds.iter().all(|round| round.trips.is_empty()) {
        return Err("there are no trips: check BADDIE_LEVELS, BADDIE_LEVEL and BADDIE_TRIP".into());
    }
    Ok(rounds)
}

/// Makes every trip, and prints the lost ones and each game's score as it goes.
///
/// # Errors
/// If a setting is wrong, or leaves no trips.
pub fn measure(
    samples: &[Sample],
    knowledge: Knowledge,
    kinds: &[Kind],
) -> Result<Vec<(Kind, Score)>, Failure> {
    let mut scores = Vec::new();
    for &kind in kinds {
        let mut score = Score::default();
        for round in rounds(samples, kind)?.iter().filter(|round| !round.trips.is_empty()) {
            let Round { sample, game, trips, .. } = round;
            let printed = score.lost.len();
            match round.motor(knowledge) {
                Ok(motor) => trips
                    .iter()
                    .for_each(|&trip| score.add(&sample.name, game, &game.hunt(&sample.level, &motor, trip))),
                Err(error) => {
                    score.trips += trips.len() as u32;
                    score.lost.push(format!("{}: all, as no body was fitted with {error}", sample.name));
                }
            }
            score.lost[printed..].iter().for_each(|line| println!("  lost: {line}"));
        }
        println!("{}: {score}", kind.name());
        scores.push((kind, score));
    }
    Ok(scores)
}

/// [`measure`], for what it prints.
///
/// # Errors
/// As [`measure`].
pub fn report(samples: &[Sample], knowledge: Knowledge) -> Result<(), Failure> {
    measure(samples, knowledge, &kinds(knowledge)?).map(drop)
}

/// Chooses the trips without making them, which fills the cache, and prints what they are like.
///
/// # Errors
/// As [`measure`].
pub fn list_goals(samples: &[Sample]) -> Result<(), Failure> {
    println!("| Game | Trips | Need the ability | Median, s | Longest, s |\n|---|--:|--:|--:|--:|");
    for kind in kinds(Knowledge::StepFunction)? {
        let rounds = rounds(samples, kind)?;
        let mut trips = Vec::from_iter(rounds.iter().flat_map(|round| &round.trips));
        trips.sort_by_key(|trip| trip.ticks);
        let special = trips.iter().filter(|trip| trip.needs_ability).count();
        let seconds = |index: usize| trips[index].ticks as f32 / rounds[0].game.tick_rate() as f32;
        let [median, longest] = [trips.len() / 2, trips.len() - 1].map(seconds);
        println!("| {} | {} | {special} | {median:.1} | {longest:.1} |", kind.name(), trips.len());
    }
    Ok(())
}

/// Writes one trip of each game into a folder, as a trace and a GIF: the longest that the settings
/// leave, of those that need the ability if any do.
///
/// # Errors
/// As [`measure`], or if a file cannot be written.
pub fn watch(samples: &[Sample], knowledge: Knowledge, folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)?;
    for kind in kinds(knowledge)? {
        let rounds = rounds(samples, kind)?;
        let trips = rounds.iter().flat_map(|round| round.trips.iter().map(move |&trip| (round, trip)));
        let chosen = trips.max_by_key(|(_, trip)| (trip.needs_ability, trip.ticks));
        let (round @ Round { sample, game, .. }, trip) = chosen.ok_or("there are no trips")?;
        let run = game.hunt(&sample.level, &round.motor(knowledge)?, trip);
        let file = folder.join(kind.name());
        std::fs::write(file.with_extension("txt"), film::trace(&run))?;
        std::fs::write(file.with_extension("gif"), film::gif(&sample.level, game, &run)?)?;
        println!(
            "{}.gif: {}, {} to {}: {:?}",
            file.display(),
            sample.name,
            trip.start,
            trip.goal,
            run.ending
        );
    }
    Ok(())
}
