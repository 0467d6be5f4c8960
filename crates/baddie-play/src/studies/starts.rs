//! Where a player and an enemy start in a level that has no spawns.

use baddie::Cell;
use baddie_files::{Cast, Scene};
use serde::{Deserialize, Serialize};

use super::Stop;
use super::errand::Errand;

/// The cells of the player and the enemies that were lacking, unless no route joins any two.
#[derive(Serialize, Deserialize)]
pub struct Starts(Option<(Option<Cell>, Vec<Cell>)>);

impl Starts {
    pub fn find(scene: &Scene) -> Result<Self, String> {
        let cast = scene.missing_cast().map_err(|error| error.to_string())?;
        Ok(Self(cast.map(|cast| (cast.player, cast.enemies))))
    }

    pub fn cast(self) -> Option<Cast> {
        let mut cast = Cast::default();
        (cast.player, cast.enemies) = self.0?;
        Some(cast)
    }
}

impl Errand for Starts {
    #[cfg(any(test, target_arch = "wasm32"))]
    const NAME: &str = "starts";

    fn run(scene: &Scene, _: Option<&str>, _: &Stop) -> Result<Self, String> {
        Self::find(scene)
    }
}
