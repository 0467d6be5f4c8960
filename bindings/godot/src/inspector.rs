//! Shows the keys of a body or a brain as properties.

use baddie_engine::Setting;
use baddie_engine::baddie::{Param, ParamKind};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use crate::convert;

/// The property for a key. One with no default has a box to tick, and only one that `is_set` is saved.
pub fn property(name: &str, param: &Param, has_default: bool, is_set: bool) -> PropertyInfo {
    let (variant_type, hint, text) = match (param.kind, Setting::time_power(param)) {
        (_, Some(power)) => {
            let unit = ["px", "px/s", "px/s²"][power];
            (
                VariantType::FLOAT,
                PropertyHint::RANGE,
                format!("0,4096,0.01,or_greater,hide_slider,suffix:{unit}"),
            )
        }
        (ParamKind::Number { min, max, whole: true, .. }, _) => {
            (VariantType::INT, PropertyHint::RANGE, format!("{min},{max},1"))
        }
        (ParamKind::Number { min, max, unit, .. }, _) => {
            let suffix = match unit {
                "seconds" => ",suffix:s",
                "degrees" => ",degrees",
                _ => "",
            };
            (VariantType::FLOAT, PropertyHint::RANGE, format!("{min},{max},0.001{suffix}"))
        }
        (ParamKind::Choice(names), _) => (VariantType::STRING, PropertyHint::ENUM, names.join(",")),
        (kind, _) => (plain_type(kind), PropertyHint::NONE, String::new()),
    };
    let mut usage = PropertyUsageFlags::EDITOR;
    if is_set {
        usage |= PropertyUsageFlags::STORAGE;
    }
    if !has_default && !is_list(param) {
        usage |= PropertyUsageFlags::CHECKABLE;
        if is_set {
            usage |= PropertyUsageFlags::CHECKED;
        }
    }
    let hint_info = PropertyHintInfo { hint, hint_string: GString::from(&text) };
    PropertyInfo {
        variant_type,
        class_name: StringName::default(),
        property_name: name.into(),
        hint_info,
        usage,
    }
}

/// A value as its property has it: a count is an `int`, and no value is `null`.
pub fn value(param: &Param, setting: Option<&Setting>) -> Variant {
    match (setting, param.kind) {
        (Some(&Setting::Number(count)), ParamKind::Number { whole: true, .. })
            if Setting::time_power(param).is_none() =>
        {
            (count as i64).to_variant()
        }
        _ => setting.map(convert::variant).unwrap_or_default(),
    }
}

fn is_list(param: &Param) -> bool {
    matches!(param.kind, ParamKind::Cells | ParamKind::Numbers { .. })
}

fn plain_type(kind: ParamKind) -> VariantType {
    match kind {
        ParamKind::Switch => VariantType::BOOL,
        ParamKind::Cell => VariantType::VECTOR2,
        ParamKind::Cells => VariantType::PACKED_VECTOR2_ARRAY,
        ParamKind::Numbers { .. } => VariantType::PACKED_FLOAT32_ARRAY,
        _ => VariantType::STRING,
    }
}
