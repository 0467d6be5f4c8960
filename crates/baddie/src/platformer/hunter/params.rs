//! The hunter's tuning.

use crate::Error;
use crate::error::check_range;

/// How a [`Hunter`](super::Hunter) spends its time. The fields are the keys of `params` in a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct HunterParams {
    /// The least time between changes of goal, 0 to 10 seconds; the default is 0. It steers on every
    /// tick regardless. Too high, and it runs to where the target used to be.
    pub plan_interval: f32,
    /// The most nodes that it adds to a search in one tick, 1 to 100,000,000; the default is 20,000.
    /// Too low, and it is slow to react in a large level. Too high, and a new target there costs a
    /// long frame.
    pub search_budget: u32,
}

impl Default for HunterParams {
    fn default() -> Self {
        Self { plan_interval: 0.0, search_budget: 20_000 }
    }
}

impl HunterParams {
    /// Checks every number against its range.
    ///
    /// # Errors
    /// Names the first key that is NaN or out of range.
    pub fn validate(&self) -> Result<(), Error> {
        check_range("plan_interval", self.plan_interval, (0.0, 10.0), "seconds")?;
        check_range("search_budget", self.search_budget as f32, (1.0, 1e8), "nodes a tick")
    }
}
