//! Decides whether to ask, and which readings to offer.

use super::Trial;
use super::answer::{self, describe};
use super::claim::{Claim, Medium};
use super::doubt::{CLOSE, Doubts, TOO_CLOSE, contested};
use super::sample::Ground;
use super::search::{self, Reading, Rival};
use crate::recognise::verdict::Rank;
use crate::recognise::words::Sense;
use crate::{Candidate, Question, World};

/// Platformers come in every shape, so it takes more to be sure that a level is not one.
const SURELY_ABOVE: f64 = 1.6;
/// A rival must be further behind a reading that has no evidence but its fit.
const TOO_CLOSE_TO_GUESS: f64 = 1.4;
const MOST_CANDIDATES: usize = 6;

impl Doubts<'_> {
    pub(super) fn question(&self, level: usize, rivals: &[&Rival]) -> Option<Question> {
        let Trial { board, weights, outcome, .. } = self.trial;
        if board.is_told {
            return None;
        }
        let is_chosen = |index: &&usize| outcome.best[**index] != Ground::Open;
        let unknowable =
            self.present[level].iter().filter(is_chosen).find_map(|index| weights[*index].unknowable.clone());
        let is_bare = self.is_bare(level);
        // A shape can suggest what something is, but hardly prove it.
        let is_by_shape = |index: &usize| {
            let key = &board.claims[*index].key;
            ![Ground::Open, key.said].contains(&outcome.best[*index]) && key.sense != Some(Sense::Platform)
        };
        let is_guessed =
            |index: &usize| outcome.best[*index] != Ground::Open && weights[*index].terrain.total() < -1.0;
        let margin = match () {
            () if self.present[level].iter().any(is_by_shape) => CLOSE,
            () if self.present[level].iter().any(is_guessed) => TOO_CLOSE_TO_GUESS,
            () => TOO_CLOSE,
        };
        let is_close = rivals.first().is_some_and(|rival| rival.gap < margin);
        let in_alphabet = board.claims.iter().any(|claim| claim.in_alphabet);
        // The world shows in the terrain's shape, which says little if that is a guess too.
        let is_unmarked = |index: &usize| board.claims[*index].key.rank == Rank::Unmarked;
        let surely_above =
            if self.present[level].iter().filter(is_chosen).any(is_unmarked) { CLOSE } else { SURELY_ABOVE };
        let other_world = self
            .choice
            .filter(|(_, signs)| (-surely_above..TOO_CLOSE).contains(&signs.total()) && !in_alphabet)
            .map(|(other, _)| other);
        let (text, mut candidates) = match unknowable {
            _ if is_bare && self.trial.world != World::Flight => self.for_bare(level)?,
            Some(reason) => (
                reason,
                self.among(self.additions(level).into_iter().chain([outcome.best.clone()]).collect()),
            ),
            None if is_close => {
                let close =
                    rivals.iter().filter(|rival| rival.gap < CLOSE).map(|rival| rival.reading.clone());
                let readings: Vec<_> =
                    [outcome.best.clone()].into_iter().chain(close).take(MOST_CANDIDATES).collect();
                let names =
                    contested(&outcome.best, &readings).into_iter().map(|index| describe(board, index));
                (
                    format!("the file does not say what the game makes of {}", answer::join(names)),
                    self.among(readings),
                )
            }
            None => (
                "the file does not say whether the level is seen from the side or from above".into(),
                other_world.map(|_| self.among(vec![outcome.best.clone()]))?,
            ),
        };
        if let Some(other) = other_world {
            candidates.push(answer::candidate(other, &other.outcome.best, &[], self.options));
            let last = candidates.len() - 1;
            for (index, candidate) in candidates.iter_mut().enumerate() {
                let world = if index == last { other.world } else { self.trial.world };
                candidate.summary = format!("it is {}, and {}", answer::adjective(world), candidate.summary);
            }
        }
        Some(Question { level: String::new(), text, candidates })
    }

    /// Whether nothing is solid, or next to nothing beside what is drawn and left out.
    fn is_bare(&self, level: usize) -> bool {
        let Trial { board, outcome, .. } = self.trial;
        let claims = || board.claims.iter().zip(&outcome.best);
        let chosen = || claims().filter(|(_, own)| own.is_terrain()).map(|(claim, _)| claim);
        let terrain = chosen().map(Claim::size).sum::<f64>() + board.certain.iter().sum::<f64>();
        let left = claims().filter(|(claim, own)| {
            **own == Ground::Open && claim.key.medium == Medium::Art && claim.sizes.contains_key(&level)
        });
        let is_token = terrain < 8.0 && chosen().all(|claim| claim.key.rank != Rank::Collision);
        terrain == 0.0 || is_token && left.map(|(claim, _)| claim.size()).any(|size| size > 50.0 * terrain)
    }

    fn among(&self, readings: Vec<Reading>) -> Vec<Candidate> {
        let contested = contested(&readings[0], &readings);
        readings.iter().map(|own| answer::candidate(self.trial, own, &contested, self.options)).collect()
    }

    /// The best reading with each of the likeliest claims that it leaves out.
    fn additions(&self, level: usize) -> Vec<Reading> {
        let Trial { board, weights, outcome, .. } = self.trial;
        let mut left: Vec<_> = self.present[level]
            .iter()
            .copied()
            .filter(|index| outcome.best[*index] == Ground::Open)
            .collect();
        let area = outcome.cells.iter().filter(|own| **own != Ground::Outside).count();
        left.retain(|index| 10 * board.claims[*index].cells.len() < 9 * area);
        left.sort_by(|a, b| {
            search::regret(&weights[*a], Ground::Solid)
                .total_cmp(&search::regret(&weights[*b], Ground::Solid))
        });
        let with = |index: usize| {
            let mut reading = outcome.best.clone();
            reading[index] = Ground::Solid;
            reading
        };
        left.into_iter().take(MOST_CANDIDATES - 2).map(with).collect()
    }

    /// For a file in which nothing is likely to be solid, though something is drawn.
    fn for_bare(&self, level: usize) -> Option<(String, Vec<Candidate>)> {
        let Trial { board, outcome, .. } = self.trial;
        let tiles = self.present[level].iter().filter(|index| board.claims[**index].objects.is_empty());
        let largest = tiles.rev().max_by(|a, b| self.size(**a, level).total_cmp(&self.size(**b, level)));
        let mut text = "the file does not say what is solid".to_owned();
        let mut readings = self.additions(level);
        let mut candidates = Vec::new();
        if let Some((ids, by_id)) = largest.and_then(|index| answer::by_id(self.trial, *index, self.options))
        {
            text = format!("{text}, and the game may list it by id: {ids}");
            candidates = by_id;
        }
        if readings.is_empty() && candidates.is_empty() {
            return None;
        }
        let position = readings.len();
        readings.push(outcome.best.clone());
        let mut whole = self.among(readings);
        whole.splice(position..position, candidates);
        Some((text, whole))
    }
}
