//! How a game's numbers differ from the usual ones.

use baddie::Rng;

/// The default is the usual game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// Moves each number by up to 10% either way.
    pub seed: Option<u64>,
    /// Scales how fast it runs and dashes, and how high it jumps.
    pub strength: f32,
    /// Whether its wall jump or dash works.
    pub ability: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { seed: None, strength: 1.0, ability: true }
    }
}

impl Tuning {
    /// A function that varies each number given to it by the seed's next factor.
    pub(super) fn varier(self) -> impl FnMut(f32) -> f32 {
        let mut rng = self.seed.map(Rng::new);
        move |usual| rng.as_mut().map_or(usual, |rng| usual * (0.9 + 0.2 * rng.unit()))
    }
}
