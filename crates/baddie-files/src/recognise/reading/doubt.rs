//! Says how sure the best reading is: in a guess, in a warning, or by asking.

use std::collections::BTreeSet;

use super::super::verdict::Rank;
use super::answer::{self, describe};
use super::evidence::Evidence;
use super::sample::Ground;
use super::search::{self, Reading, Rival};
use super::{Settled, Trial};
use crate::message::{list, quote};
use crate::{Candidate, Question, ReadOptions, World};

/// A rival that is less than this far behind is asked about.
const TOO_CLOSE: f64 = 1.0;
/// One that is less than this far behind is warned of.
const CLOSE: f64 = 2.4;
/// Readings that differ in a smaller share of a level's terrain are as good as the same.
const TRIFLE: f64 = 0.02;
const MOST_CANDIDATES: usize = 6;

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

struct Doubts<'a> {
    trial: &'a Trial<'a>,
    choice: Option<(&'a Trial<'a>, &'a Evidence)>,
    options: &'a ReadOptions,
    /// The claims that each level has some of.
    present: Vec<Vec<usize>>,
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
        let (mut guesses, mut warnings) = (Vec::new(), Vec::new());
        for &index in &self.present[level] {
            let (claim, own) = (&board.claims[index], &weights[index]);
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

    fn size(&self, index: usize, level: usize) -> f64 {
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

    fn question(&self, level: usize, rivals: &[&Rival]) -> Option<Question> {
        let Trial { board, weights, outcome, .. } = self.trial;
        if board.is_told {
            return None;
        }
        let is_chosen = |index: &&usize| outcome.best[**index] != Ground::Open;
        let unknowable =
            self.present[level].iter().filter(is_chosen).find_map(|index| weights[*index].unknowable.clone());
        let is_bare = !outcome.best.iter().any(|own| own.is_terrain())
            && board.certain.iter().all(|cells| *cells == 0.0);
        let is_close = rivals.first().is_some_and(|rival| rival.gap < TOO_CLOSE);
        let in_alphabet = board.claims.iter().any(|claim| claim.in_alphabet);
        let other_world = self
            .choice
            .filter(|(_, signs)| signs.total().abs() < TOO_CLOSE && !in_alphabet)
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
        left.retain(|index| {
            10 * board.claims[*index].cells.len()
                < 9 * outcome.cells.iter().filter(|own| **own != Ground::Outside).count()
        });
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
        let all: Vec<_> = (0..board.claims.len()).collect();
        let mut whole = self.among(readings);
        whole[position] = answer::candidate(self.trial, &outcome.best, &all, self.options);
        whole.splice(position..position, candidates);
        Some((text, whole))
    }
}

/// The claims to which any of the readings gives another meaning.
fn contested<'a>(best: &Reading, others: impl IntoIterator<Item = &'a Reading> + Clone) -> Vec<usize> {
    (0..best.len())
        .filter(|&index| others.clone().into_iter().any(|other| other[index] != best[index]))
        .collect()
}
