//! Learns a body by watching a player.

use baddie::platformer::{Fit, Fitter, PlayStep};
use baddie::{Error, Footing, Units};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::places::Places;
use crate::{BaddieLevel, Controls, Motion};

/// Watches a platformer player, to work out the body that moves that way.
///
/// On every fixed tick it notes the entity's `Transform`, its [`Controls`] and the footing in its [`Motion`].
/// Write the buttons before [`BaddieSystems`](crate::BaddieSystems), and move the player after.
#[derive(Component, Clone, Debug)]
#[require(Transform, Controls, Motion)]
pub struct BodyFitter(Fitter);

impl BodyFitter {
    /// For a player whose box has this size. `units` are those of its [`BaddieLevel`].
    ///
    /// # Errors
    /// If that is not a size that a body can have.
    pub fn new(size: Vec2, units: Units) -> Result<Self, Error> {
        Fitter::new(size.to_array(), units).map(Self)
    }

    /// The body that best explains the play so far. It takes about a hundredth of the time that the play did.
    ///
    /// # Errors
    /// [`Error::Unfit`], with the cause, if there has been too little, or it was not in this level.
    pub fn fit(&self, level: &BaddieLevel) -> Result<Fit, Error> {
        self.0.fit(level.level())
    }
}

pub(crate) fn watch(
    time: Res<Time<Fixed>>,
    places: Res<Places>,
    mut players: Query<(Entity, &mut BodyFitter, &Transform, &Controls, &Motion)>,
) {
    for (entity, mut fitter, transform, controls, motion) in &mut players {
        let Some(place) = places.0.get(&entity) else { continue };
        let step = PlayStep::new(time.elapsed_secs_f64(), place.position(transform).to_array(), controls.0);
        fitter.0.push(step.with_grounded(motion.footing == Footing::Ground));
    }
}
