//! Finds the reading with the best evidence and fit, and the rivals that come close to it.

use super::claim::Board;
use super::evidence::Weights;
use super::fit::{Fit, Sketch};
use super::sample::{Ground, Sample};
use crate::World;

/// No fit makes up for a meaning that is this much less likely than a claim's likeliest.
const HOPELESS: f64 = 9.5;
/// The cells that may be drawn and tested in one search.
const EFFORT: usize = 1 << 25;
const MOST_ROUNDS: usize = 12;
/// The most claims of each sort that are tried in each other's place.
const MOST_SWAPPED: usize = 6;
/// Rivals further behind than this are of no interest.
const FAR: f64 = 4.0;

/// A meaning for each claim.
pub(super) type Reading = Vec<Ground>;

pub(super) struct Outcome {
    pub best: Reading,
    /// It, drawn on the sample.
    pub cells: Vec<Ground>,
    /// How sound the level can be made, less what that has to go against the evidence.
    pub soundness: f64,
    /// Closest first.
    pub rivals: Vec<Rival>,
}

pub(super) struct Rival {
    pub reading: Reading,
    /// How far it is behind.
    pub gap: f64,
    /// The share of the cells of the claims that it changes which come out differently.
    pub effect: f64,
}

struct Search<'a> {
    board: &'a Board<'a>,
    weights: &'a [Weights],
    sample: &'a Sample,
    world: World,
    wanted: Vec<usize>,
}

pub(super) fn best(board: &Board, weights: &[Weights], sample: &Sample, world: World) -> Outcome {
    let claims = board.claims.iter().zip(weights).filter(|(_, own)| own.wants_meaning);
    let mut wanted: Vec<_> = claims.flat_map(|(claim, _)| claim.cells.iter().copied()).collect();
    wanted.sort_unstable();
    wanted.dedup();
    let search = Search { board, weights, sample, world, wanted };
    let cost = board.base.len() + board.claims.iter().map(|claim| claim.cells.len() + 8).sum::<usize>();
    let mut trials = (EFFORT / cost).max(8);

    let mut best: Reading = weights.iter().map(|own| likeliest(own).0).collect();
    let unsearched = search.fit(&best, &search.draw(&best)).soundness;
    let mut score = search.score(&best);
    let mut rivals = Vec::new();
    for round in 1..=MOST_ROUNDS {
        rivals =
            search.neighbours(&best).take(trials.max(8)).map(|other| (search.score(&other), other)).collect();
        trials = trials.saturating_sub(rivals.len());
        rivals.sort_by(|a, b| b.0.total_cmp(&a.0));
        match rivals.first_mut() {
            Some((better, other)) if *better > score + 1e-9 => {
                std::mem::swap(better, &mut score);
                std::mem::swap(other, &mut best);
                if trials == 0 || round == MOST_ROUNDS {
                    break;
                }
            }
            _ => break,
        }
    }
    rivals.sort_by(|a, b| b.0.total_cmp(&a.0));
    let cells = search.draw(&best);
    let rival = |(own, reading): (f64, Reading)| {
        let changed = board.claims.iter().zip(reading.iter().zip(&best)).filter(|(_, (a, b))| a != b);
        let claimed: usize = changed.map(|(claim, _)| claim.cells.len()).sum();
        let differing = search.draw(&reading).iter().zip(&cells).filter(|(a, b)| a != b).count();
        Rival {
            gap: score - own,
            effect: if claimed == 0 { 1.0 } else { differing as f64 / claimed as f64 },
            reading,
        }
    };
    let rivals = rivals.into_iter().filter(|(own, _)| score - own < FAR).take(32).map(rival).collect();
    Outcome {
        soundness: unsearched.max(search.fit(&best, &cells).soundness - search.regret(&best)),
        best,
        cells,
        rivals,
    }
}

fn likeliest(weights: &Weights) -> (Ground, f64) {
    let best = weights.meanings.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1));
    best.copied().unwrap_or((Ground::Open, 0.0))
}

/// How much less likely a meaning is than the claim's likeliest.
pub(super) fn regret(weights: &Weights, meaning: Ground) -> f64 {
    let own = weights.meanings.iter().find(|(other, _)| *other == meaning);
    likeliest(weights).1 - own.map_or(f64::MIN, |(_, weight)| *weight)
}

impl Search<'_> {
    fn draw(&self, reading: &Reading) -> Vec<Ground> {
        let mut cells = self.board.base.clone();
        for (claim, &meaning) in
            self.board.claims.iter().zip(reading).filter(|(_, own)| **own != Ground::Open)
        {
            claim.cells.iter().for_each(|&cell| cells[cell] = cells[cell].max(meaning));
        }
        cells
    }

    fn fit(&self, reading: &Reading, cells: &[Ground]) -> Fit {
        let has_ground =
            reading.iter().any(|own| own.is_terrain()) || self.board.certain.iter().any(|cells| *cells > 0.0);
        Sketch { sample: self.sample, cells, actors: &self.board.actors }.fit(
            self.world,
            has_ground,
            &self.board.base,
            &self.wanted,
        )
    }

    fn regret(&self, reading: &Reading) -> f64 {
        self.weights.iter().zip(reading).map(|(weights, meaning)| regret(weights, *meaning)).sum()
    }

    fn score(&self, reading: &Reading) -> f64 {
        let fit = self.fit(reading, &self.draw(reading));
        fit.soundness + fit.support - self.regret(reading)
    }

    /// The readings that change one claim, likeliest first, then those that put one claim in another's place.
    fn neighbours<'a>(&self, reading: &'a Reading) -> impl Iterator<Item = Reading> + use<'a> {
        let mut changes = Vec::new();
        for (index, weights) in self.weights.iter().enumerate() {
            let others = weights.meanings.iter().filter(|(meaning, _)| *meaning != reading[index]);
            changes.extend(others.map(|(meaning, _)| (regret(weights, *meaning), index, *meaning)));
        }
        changes.retain(|(regret, ..)| *regret < HOPELESS);
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let dropped = changes.iter().filter(|(.., meaning)| *meaning == Ground::Open).take(MOST_SWAPPED);
        let added = changes.iter().filter(|(_, index, _)| reading[*index] == Ground::Open).take(MOST_SWAPPED);
        let swaps = dropped.flat_map(|one| added.clone().map(move |other| vec![*one, *other]));
        let all: Vec<_> = changes.iter().map(|change| vec![*change]).chain(swaps).collect();
        all.into_iter().map(|changes| {
            let mut other = reading.clone();
            changes.into_iter().for_each(|(_, index, meaning)| other[index] = meaning);
            other
        })
    }
}
