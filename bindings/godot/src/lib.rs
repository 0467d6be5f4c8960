//! baddie as an addon for Godot 4. It reads nodes and resources, and leaves every decision to `baddie-engine`.
//!
//! The doc comments of the classes, and of their properties, methods and signals, are Godot's built-in help.

mod agent;
mod brain;
mod buttons;
mod convert;
mod help;
mod inspector;
mod job;
mod level;
mod movement;
mod mover;
mod plugin;
mod shapes;

use godot::prelude::*;

struct Addon;

// SAFETY: the addon's own threads never call Godot.
#[gdextension]
unsafe impl ExtensionLibrary for Addon {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Editor {
            help::load();
        }
    }
}
