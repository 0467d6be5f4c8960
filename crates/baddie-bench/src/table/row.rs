//! One figure, and what it is meant to be.

use std::fmt;

/// A bound on a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// This or more.
    AtLeast(f64),
    /// This or less.
    AtMost(f64),
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(bound) => write!(out, "≥ {bound}"),
            Self::AtMost(bound) => write!(out, "≤ {bound}"),
        }
    }
}

/// A line of the table, and a key of the JSON.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) key: String,
    pub(super) what: String,
    /// For a ratio, the seconds above and below the line.
    pub(super) times: Option<[f64; 2]>,
    pub(super) value: f64,
    pub(super) target: Option<Target>,
}

impl Row {
    /// One time in seconds over another. `what` names them in that order.
    pub fn ratio(key: impl Into<String>, what: impl Into<String>, [above, below]: [f64; 2]) -> Self {
        Self { times: Some([above, below]), ..Self::figure(key, what, above / below) }
    }

    /// The geometric mean of several ratios, shown with the geometric means of their times.
    pub fn mean(key: impl Into<String>, what: impl Into<String>, times: &[[f64; 2]]) -> Self {
        let mean = |side: usize| times.iter().map(|pair| pair[side].ln()).sum::<f64>() / times.len() as f64;
        Self::ratio(key, what, [mean(0).exp(), mean(1).exp()])
    }

    /// A number that is not a ratio. `what` gives its unit.
    pub fn figure(key: impl Into<String>, what: impl Into<String>, value: f64) -> Self {
        Self { key: key.into(), what: what.into(), times: None, value, target: None }
    }

    /// Sets the target.
    #[must_use]
    pub fn at_least(self, bound: f64) -> Self {
        Self { target: Some(Target::AtLeast(bound)), ..self }
    }

    /// Sets the target.
    #[must_use]
    pub fn at_most(self, bound: f64) -> Self {
        Self { target: Some(Target::AtMost(bound)), ..self }
    }

    /// Whether the target is met, if there is one.
    pub(super) fn is_met(&self) -> Option<bool> {
        self.target.map(|target| match target {
            Target::AtLeast(bound) => self.value >= bound,
            Target::AtMost(bound) => self.value <= bound,
        })
    }
}
