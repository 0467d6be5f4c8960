//! Says how sure the best reading is: in a guess, in a warning, or by asking.

use std::collections::BTreeSet;

use super::answer::{self, describe};
use super::evidence::Evidence;
use super::sample::Ground;
use super::search::{Reading, Rival};
use super::{Settled, Trial};
use crate::message::{list, quote};
use crate::recognise::verdict::Rank;
use crate::{Question, ReadOptions, World};

/// A rival that is less than this far behind is asked about.
pub(super) const TOO_CLOSE: f64 = 1.0;
/// One that is less than this far behind is warned of.
pub(super) const CLOSE: f64 = 2.4;
/// Readings that differ in a smaller share of a level's terrain are as good as the same.
const TRIFLE: f64 = 0.02;

/// `choice` is the best reading in the other world and the evidence between them, if the world is a guess.
pub(super) fn conclude<'a>(
    trial: Trial<'a>,
    choice: Option<(&Trial, &Evidence)>,
    options: &ReadOptions,
) -> Vec<Settled<'a>> {
    let doubts = Doubts::new(&trial, choice, options);
    let notes: Vec<_> = (0..trial.surveys.len()).map(|level| doubts.of_level(level)).collect();
    let reason = choice.map(|(_, signs)| {
        let strongest =
            signs.strongest(trial.world == World::Platformer).filter(|_| (signs.total() - 1.2).abs() > 0.5);
        strongest
            .unwrap_or("little says how it is seen; if it is from above, set the world to `topdown`")
            .to_owned()
    });
    let world = trial.world;
    let settled = |(layers, (guesses, warnings, question))| Settled {
        world,
        layers,
        reason: reason.clone(),
        guesses,
        warnings,
        question,
    };
    trial.into_surveys().into_iter().zip(notes).map(settled).collect()
}

pub(super) struct Doubts<'a> {
    pub trial: &'a Trial<'a>,
    pub choice: Option<(&'a Trial<'a>, &'a Evidence)>,
    pub options: &'a ReadOptions,
    /// The claims that each level has some of.
    pub present: Vec<Vec<usize>>,
}

impl<'a> Doubts<'a> {
    fn new(trial: &'a Trial, choice: Option<(&'a Trial, &'a Evidence)>, options: &'a ReadOptions) -> Self {
        let mut present = vec![Vec::new(); trial.surveys.len()];
        for (index, claim) in trial.board.claims.iter().enumerate() {
            claim.sizes.keys().for_each(|level| present[*level].push(index));
        }
        Self { trial, choice, options, present }
    }

    /// The guesses, the warnings and the question.
    fn of_level(&self, level: usize) -> (Vec<String>, Vec<String>, Option<Question>) {
        let Trial { board, weights, outcome, .. } = self.trial;
        let mut guesses = Vec::new();
        let mut warnings = Vec::new();
        for &index in &self.present[level] {
            let claim = &board.claims[index];
            let own = &weights[index];
            if outcome.best[index] != Ground::Open {
                warnings.extend(
                    own.caveat.iter().map(|caveat| format!("layer {}: {caveat}", quote(&claim.key.layer))),
                );
            } else if claim.key.rank != Rank::Unmarked
                && (claim.key.said != Ground::Water || self.trial.world == World::Topdown)
            {
                let reason = own.terrain.strongest(false).filter(|_| own.terrain.total() < 0.0);
                let reason = reason.unwrap_or("the level makes more sense without it");
                guesses.push(format!(
                    "{}: not solid despite {}, as {reason}",
                    describe(board, index),
                    claim.reason.replace("the layer ", "the ")
                ));
            }
        }
        warnings.extend(self.trial.set_aside.iter().map(|mark| {
            format!("{mark} is set aside, as the level makes no sense with it; if it is meant, name the tiles in a legend")
        }));
        let rivals: Vec<_> = outcome.rivals.iter().filter(|rival| self.matters(rival, level)).collect();
        let question = self.question(level, &rivals);
        if question.is_none() {
            warnings.extend(self.of_terrain(level, &rivals));
            if let Some((other, signs)) =
                self.choice.filter(|(_, signs)| (-CLOSE..TOO_CLOSE).contains(&signs.total()))
            {
                let reason = signs.strongest(signs.total() >= 0.0).unwrap_or("most levels are");
                warnings.push(format!(
                    "the level is taken to be {} only because {reason}; if that is wrong, set the world to `{}`",
                    answer::adjective(self.trial.world),
                    other.world
                ));
            }
        }
        (guesses, warnings, question)
    }

    pub(super) fn size(&self, index: usize, level: usize) -> f64 {
        self.trial.board.claims[index].sizes.get(&level).copied().unwrap_or_default()
    }

    fn terrain(&self, level: usize) -> f64 {
        let chosen =
            self.present[level].iter().filter(|index| self.trial.outcome.best[**index] != Ground::Open);
        chosen.map(|index| self.size(*index, level)).sum::<f64>() + self.trial.board.certain[level]
    }

    /// Whether a rival would make this level another one. One that has no ground is no rival.
    fn matters(&self, rival: &Rival, level: usize) -> bool {
        let changed = self.present[level]
            .iter()
            .filter(|index| rival.reading[**index] != self.trial.outcome.best[**index]);
        let cells: f64 = changed.map(|index| self.size(*index, level)).sum();
        let has_ground =
            rival.reading.iter().any(|own| own.is_terrain()) || self.trial.board.certain[level] > 0.0;
        cells * rival.effect > TRIFLE * self.terrain(level) && (has_ground || rival.gap < TOO_CLOSE)
    }

    /// A warning, if the terrain rests on little.
    fn of_terrain(&self, level: usize, rivals: &[&Rival]) -> Option<String> {
        let Trial { board, weights, outcome, .. } = self.trial;
        let is_unmarked = |index: &usize| board.claims[*index].key.rank == Rank::Unmarked;
        let is_guessed = |index: &usize| {
            outcome.best[*index] != Ground::Open && weights[*index].terrain.strongest(true).is_none()
        };
        let guessed: Vec<_> =
            self.present[level].iter().copied().filter(is_unmarked).filter(is_guessed).collect();
        if !guessed.is_empty() {
            let is_left = |index: &&usize| {
                outcome.best[**index] == Ground::Open && weights[**index].terrain.total() > -6.0
            };
            let left: BTreeSet<_> = self.present[level]
                .iter()
                .filter(is_left)
                .map(|index| board.claims[*index].key.layer.as_str())
                .collect();
            let left = if left.is_empty() {
                String::new()
            } else {
                format!(", and not {}", list(&Vec::from_iter(left)))
            };
            let example = answer::candidate(self.trial, &outcome.best, &guessed, self.options)
                .lines
                .pop()
                .unwrap_or_default();
            return Some(format!(
                "nothing says what is solid, so {} is taken to be{left}; if that is wrong, say what is in a legend, as in `{example}`",
                answer::join(guessed.iter().map(|index| describe(board, *index)))
            ));
        }
        let rival = rivals.first().filter(|rival| rival.gap < CLOSE && !board.is_told)?;
        let contested = contested(&outcome.best, [&rival.reading]);
        let [taken, other] = [&outcome.best, &rival.reading]
            .map(|own| answer::candidate(self.trial, own, &contested, self.options));
        let lines: Vec<_> = other.lines.into_iter().filter(|line| !line.starts_with("world")).collect();
        Some(format!(
            "it is only a guess that {}; if {}, put `{}` in a legend",
            taken.summary,
            other.summary,
            lines.join("` and `")
        ))
    }
}

/// The claims to which any of the readings gives another meaning.
pub(super) fn contested<'a>(
    best: &Reading,
    others: impl IntoIterator<Item = &'a Reading> + Clone,
) -> Vec<usize> {
    (0..best.len())
        .filter(|&index| others.clone().into_iter().any(|other| other[index] != best[index]))
        .collect()
}
