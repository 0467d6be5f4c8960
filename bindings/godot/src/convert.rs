//! Between Godot's types and the engine's.

use baddie_engine::Setting;
use baddie_engine::baddie::{Vec2, World};
use godot::prelude::*;

/// The worlds, in the order of the inspector's lists.
const WORLDS: [World; 3] = [World::Platformer, World::Topdown, World::Flight];

pub fn world(index: i32) -> Option<World> {
    WORLDS.get(usize::try_from(index).ok()?).copied()
}

pub fn point(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn vector(point: Vec2) -> Vector2 {
    Vector2::new(point.x, point.y)
}

pub fn vectors(points: &[Vec2]) -> PackedVector2Array {
    points.iter().copied().map(vector).collect()
}

pub fn strings(lines: &[String]) -> PackedStringArray {
    lines.iter().map(GString::from).collect()
}

pub fn variant(setting: &Setting) -> Variant {
    match setting {
        // By way of its text, so that 0.1 is not shown and saved as 0.100000001.
        Setting::Number(number) => number.to_string().parse::<f64>().unwrap_or_default().to_variant(),
        Setting::Switch(switch) => switch.to_variant(),
        Setting::Name(name) => name.to_variant(),
        Setting::Point(point) => vector(*point).to_variant(),
        Setting::Points(points) => vectors(points).to_variant(),
        Setting::Numbers(numbers) => PackedFloat32Array::from(numbers.as_slice()).to_variant(),
    }
}

pub fn setting(value: &Variant) -> Option<Setting> {
    Some(match value.get_type() {
        VariantType::INT => Setting::Number(value.to::<i64>() as f32),
        VariantType::FLOAT => Setting::Number(value.to::<f64>() as f32),
        VariantType::BOOL => Setting::Switch(value.to()),
        VariantType::STRING | VariantType::STRING_NAME => Setting::Name(value.to_string()),
        VariantType::VECTOR2 => Setting::Point(point(value.to())),
        VariantType::PACKED_VECTOR2_ARRAY => {
            Setting::Points(value.to::<PackedVector2Array>().as_slice().iter().copied().map(point).collect())
        }
        VariantType::PACKED_FLOAT32_ARRAY => Setting::Numbers(value.to::<PackedFloat32Array>().to_vec()),
        _ => return None,
    })
}

/// The value of a key, if it has this type.
pub fn field<T: FromGodot>(dictionary: &VarDictionary, key: &str) -> Option<T> {
    dictionary.get(key)?.try_to().ok()
}

/// The node, unless it has been freed or taken out of the tree.
pub fn present<T: Inherits<Node>>(node: &Gd<T>) -> Option<&Gd<T>> {
    (node.is_instance_valid() && node.upcast_ref().is_inside_tree()).then_some(node)
}

/// Emits a signal once the physics step is over, when a handler may safely free or add any node.
pub fn emit_later<T: Inherits<Node>>(node: &Gd<T>, signal: &str, arguments: &[Variant]) {
    let all = [&[StringName::from(signal).to_variant()], arguments].concat();
    node.clone().upcast::<Node>().call_deferred("emit_signal", &all);
}
