//! A game's own step functions, on their way from the plugin to each level.

use std::fmt;
use std::sync::Arc;

use baddie::platformer::Controller;
use bevy_ecs::prelude::*;

use crate::BaddieLevel;

/// What the real controller of an [`Agent`](crate::Agent) remembers, in as many bytes as it says. It is
/// [handed over](baddie::Sim::set_memory) whenever it changes.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct ControllerMemory(pub Vec<u8>);

/// The plugin's, by name.
#[derive(Resource, Clone, Default)]
pub(crate) struct Controllers(pub Vec<(String, Arc<dyn Controller>)>);

impl fmt::Debug for Controllers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

pub(crate) fn add_to_levels(controllers: Res<Controllers>, mut levels: Query<&mut BaddieLevel>) {
    for mut level in levels.iter_mut().filter(|level| !level.has_controllers) {
        level.has_controllers = true;
        for (name, controller) in &controllers.0 {
            if let Err(error) = level.add_controller(name, Arc::clone(controller)) {
                log::error!("the level cannot take the plugin's controller {name:?}: {error}");
            }
        }
    }
}
