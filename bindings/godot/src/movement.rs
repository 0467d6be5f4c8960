//! A body's keys as a resource, in pixels.

use baddie_engine::baddie::{AnyBody, Param, Params, Units, World};
use baddie_engine::{Setting, Settings};
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::{convert, inspector};

/// The inspector's groups, each with the words of the keys in it. Other keys come first.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Walls", &["wall_"]),
    ("Dash", &["dash"]),
    ("Missiles", &["missile", "cooldown"]),
    ("Handling", &["braking", "drag", "turn_", "momentum", "air_speed", "air_acceleration"]),
    ("Jump Shape", &["_gravity", "apex", "jump_hold", "jump_cu", "committed", "ceiling", "air_jump_height"]),
    ("Terrain", &["slope", "climb", "drop"]),
];

/// How a character's script moves it, in pixels and seconds.
///
/// An agent plans its jumps from these numbers, and never moves the character itself. A [BaddieLevel] learns them by
/// watching the player, or you can type them. A new one describes Godot's own template for a `CharacterBody2D`.
///
/// It has only the properties of its `world`. One with a box to tick has no value until that is ticked.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct BaddieMovement {
    /// The kind of movement that it describes.
    #[export(enum = (Platformer, TopDown, Flight))]
    #[var(set)]
    world: i32,
    /// How much of the player's movement it was learned from, or 0 if it was typed. Learning never replaces one with 0.
    #[export(range = (0.0, 600.0, or_greater, suffix = "s"))]
    pub learned_seconds: f32,
    settings: Settings,
    base: Base<Resource>,
}

#[godot_api]
impl BaddieMovement {
    #[func]
    fn set_world(&mut self, world: i32) {
        self.world = world;
        self.base_mut().notify_property_list_changed();
    }
}

#[godot_api]
impl IResource for BaddieMovement {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let defaults = template(self.kind());
        let group_of = |param: &Param| {
            GROUPS.iter().position(|(_, words)| words.iter().any(|word| param.key.contains(word)))
        };
        let mut params = keys(self.kind());
        params.sort_by_key(group_of);
        let mut properties = Vec::new();
        for group in params.chunk_by(|a, b| group_of(a) == group_of(b)) {
            properties.extend(group_of(&group[0]).map(|index| PropertyInfo::new_group(GROUPS[index].0, "")));
            properties.extend(group.iter().map(|param| {
                inspector::property(
                    param.key,
                    param,
                    defaults.contains_key(param.key),
                    self.settings.contains_key(param.key),
                )
            }));
        }
        properties
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let param = self.param(&property)?;
        Some(inspector::value(&param, self.settings().get(param.key)))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let Some(param) = self.param(&property) else { return false };
        match convert::setting(&value) {
            Some(setting) => self.settings.insert(param.key.into(), setting),
            None => self.settings.remove(param.key),
        };
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        let param = self.param(&property)?;
        Some(inspector::value(&param, template(self.kind()).get(param.key)))
    }
}

impl BaddieMovement {
    /// One that describes a fitted body.
    pub fn learned(body: &dyn Params, units: &Units, seconds: f32) -> Gd<Self> {
        let settings = settings_of(&body.list(), units);
        Gd::from_init_fn(|base| Self { world: 0, learned_seconds: seconds, settings, base })
    }

    pub fn kind(&self) -> World {
        convert::world(self.world).unwrap_or(World::Platformer)
    }

    /// Every key that has a value.
    pub fn settings(&self) -> Settings {
        template(self.kind()).into_iter().chain(self.settings.clone()).collect()
    }

    fn param(&self, property: &StringName) -> Option<Param> {
        let key = property.to_string();
        keys(self.kind()).into_iter().find(|param| param.key == key)
    }
}

/// The size comes from each character's collision shape.
pub fn keys(world: World) -> Vec<Param> {
    AnyBody::of(world).list().into_iter().filter(|param| !["width", "height"].contains(&param.key)).collect()
}

fn settings_of(params: &[Param], units: &Units) -> Settings {
    params.iter().filter_map(|param| Some((param.key.into(), Setting::of(param, units)?))).collect()
}

/// The movement that Godot's script template gives. Keys that it has no use for are those of tiles of 16 pixels.
pub fn template(world: World) -> Settings {
    const SPEED: f32 = 300.0;
    const JUMP_VELOCITY: f32 = 400.0;
    let mut settings = settings_of(&keys(world), &Units::y_down(16.0).unwrap_or_default());
    let mut set = |key: &str, number: f32| settings.insert(key.into(), Setting::Number(number));
    if world != World::Platformer {
        set("speed", SPEED);
        return settings;
    }
    let gravity = ProjectSettings::singleton().get_setting("physics/2d/default_gravity");
    let gravity = gravity.try_to_relaxed::<f32>().ok().filter(|&gravity| gravity > 0.0).unwrap_or(980.0);
    set("run_speed", SPEED);
    set("gravity", gravity);
    // It moves for one step before gravity acts.
    set("jump_height", (JUMP_VELOCITY * JUMP_VELOCITY / (2.0 * gravity) + JUMP_VELOCITY / 120.0).round());
    set("max_fall_speed", 1600.0);
    set("max_slope", 46.0);
    set("climb_speed", 0.0);
    set("margin", 0.03);
    settings.insert("drop_through".into(), Setting::Switch(false));
    settings
}
