//! Tunes some of a body's numbers to a log, by Levenberg and Marquardt's method with a loss that ignores outliers.

use super::replay::Rig;
use crate::platformer::Body;
use crate::{ParamKind, ParamValue, Params};

/// In tiles. The loss levels off beyond each: the first makes a fit exact, and the second draws one in from afar.
const SCALES: [f32; 2] = [0.025, 0.2];
const MOST_ROUNDS: usize = 12;
/// It stops when a round gains less than this share of the loss.
const LEAST_GAIN: f32 = 0.004;

/// A body, and how badly it explains the log.
#[derive(Clone)]
pub(super) struct Trial {
    pub body: Body,
    pub loss: f32,
}

/// A number that is being tuned.
struct Knob {
    key: &'static str,
    value: f32,
    range: (f32, f32),
}

pub(super) struct Tuner<'a> {
    pub rig: Rig<'a>,
    errors: Vec<f32>,
    scratch: Vec<f32>,
    /// For each knob, how fast each error changes with it.
    slopes: Vec<Vec<f32>>,
}

impl<'a> Tuner<'a> {
    pub fn new(rig: Rig<'a>) -> Self {
        Self { rig, errors: Vec::new(), scratch: Vec::new(), slopes: Vec::new() }
    }

    pub fn judge(&mut self, body: Body) -> Trial {
        let loss = self.rig.errors(&body, &mut self.scratch).map_or(f32::INFINITY, |()| {
            sum(&self.scratch, &self.scratch, |error, _| {
                SCALES.iter().map(|scale| error * error / (scale * scale + error * error)).sum()
            })
        });
        Trial { body, loss }
    }

    /// Those of the keys that are unset stay so.
    pub fn tune(&mut self, body: Body, keys: &[&str]) -> Trial {
        let mut best = self.judge(body);
        let mut damping = 0.001;
        for _ in 0..if best.loss.is_finite() { MOST_ROUNDS } else { 0 } {
            std::mem::swap(&mut self.errors, &mut self.scratch);
            let knobs = knobs(&best.body, keys);
            let equations = self.normal_equations(&best.body, &knobs);
            let Some(better) = self.descend(&best, &knobs, &equations, &mut damping) else { break };
            if std::mem::replace(&mut best, better).loss - best.loss < LEAST_GAIN * best.loss + 0.5 {
                break;
            }
        }
        best
    }

    /// The first step that does any good. Its errors are left in `scratch`.
    fn descend(
        &mut self,
        from: &Trial,
        knobs: &[Knob],
        equations: &[Vec<f64>],
        damping: &mut f64,
    ) -> Option<Trial> {
        for _ in 0..4 {
            let step = solve(equations.to_vec(), *damping);
            let trial = self.judge(moved(&from.body, knobs, &step, 1.0));
            if trial.loss >= from.loss {
                *damping *= 20.0;
                continue;
            }
            *damping /= 10.0;
            // Weights that ignore outliers make for short steps.
            let further = self.judge(moved(&from.body, knobs, &step, 2.0));
            return Some(if further.loss < trial.loss { further } else { self.judge(trial.body) });
        }
        None
    }

    /// A row for each knob, with the right-hand side last.
    fn normal_equations(&mut self, body: &Body, knobs: &[Knob]) -> Vec<Vec<f64>> {
        let weight = |error: &f32| {
            let of = |scale: &f32| scale * scale / (scale * scale + error * error).powi(2);
            SCALES.iter().map(of).sum::<f32>().sqrt()
        };
        let weights = Vec::from_iter(self.errors.iter().map(weight));
        self.slopes.resize_with(knobs.len().max(self.slopes.len()), Vec::new);
        for (knob, slopes) in knobs.iter().zip(&mut self.slopes) {
            // Large enough to outweigh the motor's rounding.
            let nudge = (0.01 * knob.value).max(0.01).max(knob.range.1 * 2e-6);
            let nudge = if knob.value + nudge > knob.range.1 { -nudge } else { nudge };
            let nudged = moved(body, std::slice::from_ref(knob), &[nudge.into()], 1.0);
            if self.rig.errors(&nudged, slopes).is_none() {
                slopes.clone_from(&self.errors);
            }
            for ((slope, error), weight) in slopes.iter_mut().zip(&self.errors).zip(&weights) {
                *slope = (*slope - error) / nudge * weight;
            }
        }
        let wanted = Vec::from_iter(self.errors.iter().zip(weights).map(|(error, weight)| -error * weight));
        let slopes = &self.slopes[..knobs.len()];
        let row = |own: &Vec<f32>| {
            slopes.iter().chain([&wanted]).map(|other| sum(own, other, |a, b| a * b).into()).collect()
        };
        slopes.iter().map(row).collect()
    }
}

fn knobs(body: &Body, keys: &[&str]) -> Vec<Knob> {
    let wanted = body.list().into_iter().filter(|param| keys.contains(&param.key));
    let knobs = wanted.filter_map(|param| match (param.kind, param.value) {
        (ParamKind::Number { min, max, .. }, ParamValue::Number(value)) => {
            Some(Knob { key: param.key, value, range: (min, max) })
        }
        _ => None,
    });
    knobs.collect()
}

/// A number that would make the body invalid stays as it was.
fn moved(body: &Body, knobs: &[Knob], step: &[f64], stride: f32) -> Body {
    let mut body = body.clone();
    for (knob, &by) in knobs.iter().zip(step) {
        let value = (knob.value + by as f32 * stride).min(4.0 * knob.value + 1.0);
        body.set(knob.key, ParamValue::Number(value.clamp(knob.range.0, knob.range.1))).ok();
    }
    body
}

/// In lanes, which is quick and the same on every machine.
#[inline(always)]
fn sum(left: &[f32], right: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let (lefts, left_rest) = left.as_chunks::<8>();
    let (rights, right_rest) = right.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for (left, right) in lefts.iter().zip(rights) {
        lanes = std::array::from_fn(|lane| lanes[lane] + term(left[lane], right[lane]));
    }
    lanes.into_iter().chain(left_rest.iter().zip(right_rest).map(|(&a, &b)| term(a, b))).sum()
}

/// By elimination. A knob that changes nothing does not move.
fn solve(mut rows: Vec<Vec<f64>>, damping: f64) -> Vec<f64> {
    let count = rows.len();
    (0..count).for_each(|index| rows[index][index] = rows[index][index] * (1.0 + damping) + 1e-12);
    for index in 0..count {
        let pivot = rows[index].clone();
        for row in (0..count).filter(|&row| row != index) {
            let share = rows[row][index] / pivot[index];
            rows[row].iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= share * pivot);
        }
    }
    (0..count).map(|index| rows[index][count] / rows[index][index]).collect()
}
