//! baddie as an addon for Godot 4. It reads nodes and resources, and leaves every decision to `baddie-engine`.
//!
//! The doc comments of the classes, and of their properties, methods and signals, are Godot's built-in help.

mod agent;
mod brain;
mod buttons;
mod convert;
mod inspector;
mod job;
mod level;
mod movement;
mod mover;
mod shapes;

use godot::prelude::*;

struct Addon;

// SAFETY: the addon has no other unsafe code, and its own threads never call Godot.
#[gdextension]
unsafe impl ExtensionLibrary for Addon {}
