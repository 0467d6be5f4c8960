//! How often and how soon each platformer chaser catches a player who stands still.

use baddie::platformer::{Body, HintChaser, HintChaserParams, HintSource, Hunter, Navigator, RayFighter};
use baddie::{Cell, Intent, Level, Rng, Situation};
use baddie_testkit::{bodies, levels};

use crate::Failure;
use crate::corpus::Sample;

const PAIRS_A_LEVEL: usize = 20;
/// How far apart the two start, in tiles in a straight line.
const APART: std::ops::RangeInclusive<i32> = 5..=20;
const TICK_RATE: u32 = 60;
const TIME_LIMIT: u32 = 60 * TICK_RATE;
const RANDOM_LEVELS: u64 = 30;

const BRAINS: [&str; 4] =
    ["`hunter`", "`ray-fighter`", "`hint-chaser`, derived hints", "`hint-chaser`, no hints"];

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Caught(u32),
    Died,
    TimedOut,
}

/// Prints a row for each brain, on the real levels or with none on random ones.
///
/// # Errors
/// If no level has two places that a route joins.
pub fn report(real: &[Sample]) -> Result<(), Failure> {
    let random: Vec<Level> =
        (0..RANDOM_LEVELS).filter(|_| real.is_empty()).map(|seed| levels::random(seed, 40, 16)).collect();
    let mut results = Vec::new();
    let mut used = 0;
    for level in real.iter().map(|sample| &sample.level).chain(&random) {
        let mut navigator = Navigator::new(level, &bodies::motor(&Body::default()));
        let pairs = pairs(level, &navigator);
        used += usize::from(!pairs.is_empty());
        for pair in pairs {
            results.push(race(level, &mut navigator, pair)?);
        }
    }
    if results.is_empty() {
        return Err("no level has two places that a route joins".into());
    }
    println!(
        "{} pairs on {used} {} levels\n",
        results.len(),
        if real.is_empty() { "random" } else { "real" }
    );
    println!("| Brain | Caught | Died | Out of time | Median time | 90% time | Median, against `hunter` |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (index, name) in BRAINS.iter().enumerate() {
        let share = |count: usize| 100.0 * count as f32 / results.len() as f32;
        let ended = |ending: Ending| share(results.iter().filter(|result| result[index] == ending).count());
        let seconds = |ending: Ending| match ending {
            Ending::Caught(ticks) => Some(ticks as f32 / TICK_RATE as f32),
            _ => None,
        };
        let times: Vec<f32> = results.iter().filter_map(|result| seconds(result[index])).collect();
        let ratios: Vec<f32> =
            results.iter().filter_map(|result| Some(seconds(result[index])? / seconds(result[0])?)).collect();
        println!(
            "| {name} | {:.1}% | {:.1}% | {:.1}% | {:.1} s | {:.1} s | {:.2} |",
            share(times.len()),
            ended(Ending::Died),
            ended(Ending::TimedOut),
            quantile(&times, 0.5),
            quantile(&times, 0.9),
            quantile(&ratios, 0.5),
        );
    }
    Ok(())
}

fn quantile(values: &[f32], share: f32) -> f32 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted.get((sorted.len() as f32 * share) as usize).copied().unwrap_or(f32::NAN)
}

/// Seeded places for the enemy and the player, with a route from the one to the other.
fn pairs(level: &Level, navigator: &Navigator) -> Vec<[Cell; 2]> {
    let mut starts = levels::starts(level, navigator.graph().motor());
    starts.sort_unstable();
    let mut rng = Rng::new(level.fingerprint());
    let mut pick = |cells: &[Cell]| cells.get(rng.below(cells.len().max(1) as u32) as usize).copied();
    let pair = |_| {
        let enemy = pick(&starts)?;
        let mut places = navigator.graph().reachable_cells(enemy).ok()?;
        places.retain(|place| {
            let squared = (place.column - enemy.column).pow(2) + (place.row - enemy.row).pow(2);
            APART.contains(&squared.isqrt()) && starts.binary_search(place).is_ok()
        });
        Some([enemy, pick(&places)?])
    };
    (0..4 * PAIRS_A_LEVEL).filter_map(pair).take(PAIRS_A_LEVEL).collect()
}

/// How it ends for each of [`BRAINS`].
fn race(
    level: &Level,
    navigator: &mut Navigator,
    [enemy, player]: [Cell; 2],
) -> Result<[Ending; 4], Failure> {
    let motor = navigator.graph().motor().clone();
    let start = motor.place(level, enemy)?;
    let players = [motor.observe(&motor.place(level, player)?)];
    let run = |think: &mut dyn FnMut(Situation<'_>) -> Intent| {
        let mut body = start;
        for tick in 1..=TIME_LIMIT {
            let intent = think(Situation::new(level, motor.observe(&body)).with_opponents(&players));
            if motor.step(level, &mut body, intent).is_some() {
                return Ending::Died;
            }
            // A fighter strikes only a player who is within its reach.
            if intent.attack || motor.observe(&body).overlaps(&players[0]) {
                return Ending::Caught(tick);
            }
        }
        Ending::TimedOut
    };
    let chaser = |hints: HintSource| {
        // The others always know where the player is.
        let mut params = HintChaserParams::default();
        (params.hints, params.chase_distance) = (Some(hints), 10_000.0);
        HintChaser::new(params)
    };
    let mut hunter = Hunter::default();
    let mut fighter = RayFighter::default();
    let mut hinted = chaser(HintSource::Derived)?;
    let mut unhinted = chaser(HintSource::None)?;
    Ok([
        run(&mut |situation| hunter.think(situation, navigator)),
        run(&mut |situation| fighter.think(situation, navigator)),
        run(&mut |situation| hinted.think(situation, &mut *navigator)),
        run(&mut |situation| unhinted.think(situation, &motor)),
    ])
}
