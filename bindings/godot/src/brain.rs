//! A brain file as a resource, so that it is exported with the scenes that use it.

use godot::prelude::*;

/// An enemy written as states and transitions.
///
/// Each brain file in the project loads as one of these. Drag it to an agent's `brain_file`. There are some to start
/// from in `addons/baddie/brains`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct BaddieBrain {
    /// The text of the brain file.
    #[export(multiline)]
    pub source: GString,
    base: Base<Resource>,
}

impl BaddieBrain {
    /// The path that its errors name. A snapshot knows the brain by it too.
    pub fn path(&self) -> String {
        let path = self.base().get_path().to_string();
        match path.as_str() {
            "" => format!("brain-{:08x}.toml", self.source.hash_u32()),
            _ if path.ends_with(".toml") => path,
            _ => format!("{path}.toml"),
        }
    }
}
