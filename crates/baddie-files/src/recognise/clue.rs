//! What names and properties say about the thing that carries them.

use super::words::{self, Sense, fold};
use crate::map::{Labels, Layer, TileRef};
use crate::message::quote;

/// Properties whose value is a name, as in `type = "ladder"`.
const NAMING_KEYS: [&str; 8] =
    ["type", "kind", "class", "tiletype", "collision", "collisiontype", "tag", "role"];
const SPAWNED_KEYS: [&str; 5] = ["nodetype", "objecttype", "entitytype", "itemtype", "pickuptype"];

/// Properties whose value can be the class that the game builds.
const BUILDING_KEYS: [&str; 12] = [
    "script",
    "entity",
    "actor",
    "prefab",
    "component",
    "behavior",
    "behaviour",
    "classname",
    "name",
    "category",
    "terrain",
    "material",
];
/// Scenery as nouns, but only a look before another word.
const SHADES: [&str; 5] = ["light", "shadow", "sky", "cloud", "art"];

#[derive(Clone)]
pub(super) struct Clue {
    pub sense: Sense,
    /// The evidence, such as "the name `Ground`".
    pub reason: String,
}

pub(super) fn of_names(labels: &Labels) -> Option<Clue> {
    labels.names().find_map(|name| {
        Some(Clue { sense: words::sense_of_name(name)?, reason: format!("the name {}", quote(name)) })
    })
}

pub(super) fn of_properties(labels: &Labels) -> Option<Clue> {
    if let Some(key) = only_top_collides(labels) {
        return Some(Clue { sense: Sense::OneWay, reason: format!("the property {}", quote(key)) });
    }
    let senses =
        labels.properties.iter().filter_map(|(key, value)| Some((property_sense(key, value)?, key, value)));
    // A hazard or ladder often has `collides = false` too.
    let order = |sense| (sense == Sense::Open, sense);
    let (sense, key, value) = senses.min_by_key(|(sense, ..)| order(*sense))?;
    let written = if value.is_empty() { key.clone() } else { format!("{key}={value}") };
    Some(Clue { sense, reason: format!("the property {}", quote(&written)) })
}

/// The more telling of the two: `collides = false` outranks the name `wall`, and the name `ladder`
/// outranks `collides` either way.
pub(super) fn of_labels(labels: &Labels) -> Option<Clue> {
    if labels
        .properties
        .iter()
        .any(|(key, value)| key.eq_ignore_ascii_case("brain") && truth(value).is_none())
    {
        return Some(Clue { sense: Sense::Enemy, reason: "the property `brain`".into() });
    }
    let spawns = |key: &&String| SPAWNED_KEYS.contains(&fold(key).as_str());
    match (of_names(labels), of_properties(labels)) {
        // A bare `spawn` that says what it makes is not the player's.
        (Some(Clue { sense: Sense::Start, .. }), None)
            if let Some((key, value)) = labels.properties.iter().find(|(key, _)| spawns(key))
                && truth(value).is_none()
                && !matches!(words::sense_of_name(value), Some(Sense::Player | Sense::Start)) =>
        {
            Some(Clue { sense: Sense::Thing, reason: format!("the property {}", quote(key)) })
        }
        (Some(name), Some(property)) => {
            let refines = name.sense.is_solid() && !matches!(property.sense, Sense::Collision | Sense::Thing);
            let vague = matches!(
                name.sense,
                Sense::Floor | Sense::Material | Sense::Scenery | Sense::Start | Sense::Thing
            );
            Some(if refines || vague { property } else { name })
        }
        (name, property) => name.or(property),
    }
}

/// A layer's own clue, or else its nearest group's. All of a scenery group is scenery, unless it is
/// plainly for collision.
pub(super) fn of_layer(layer: &Layer) -> Option<Clue> {
    // A layer of walls can be only their picture, but not if it is marked to collide.
    let collides = || of_properties(&layer.labels).filter(|clue| clue.sense == Sense::Collision);
    let own =
        of_labels(&layer.labels).map(|own| collides().filter(|_| own.sense == Sense::Wall).unwrap_or(own));
    let group = layer.groups.iter().find_map(|group| of_labels(group));
    match (own, group) {
        (Some(own), Some(group)) if own.sense != Sense::Collision && group.sense == Sense::Scenery => {
            Some(group)
        }
        (Some(own), Some(group)) if own.sense.is_solid() && group.sense == Sense::Collision => Some(group),
        (own, group) => own.or(group),
    }
}

/// What a tile's surroundings say: its tileset's class and properties, or the name of its image or
/// tileset. Those names are often just themes, such as `lava`, so only some count.
pub(super) fn of_picture(tile: &TileRef, trusts_tilesets: bool) -> Option<Clue> {
    let set = &tile.tileset.labels;
    let picture = &tile.info().picture;
    let of_set = || of_tileset(tile).filter(|_| trusts_tilesets);
    let named = |sense: Option<Sense>, what: &str, name: &str| {
        Some(Clue { sense: sense?, reason: format!("the {what} {}", quote(name)) })
    };
    let of_image =
        words::agreed_sense(picture).filter(|sense| matches!(sense, Sense::Ladder | Sense::Hazard));
    let of_sheet =
        words::sole_sense(&set.name).filter(|sense| matches!(sense, Sense::Collision | Sense::Ladder));
    named(of_image, "image", picture).or_else(of_set).or_else(|| named(of_sheet, "tileset", &set.name))
}

/// What a tile's tileset says of all its tiles, by its class or properties.
pub(super) fn of_tileset(tile: &TileRef) -> Option<Clue> {
    let clue = of_labels(&Labels { name: String::new(), ..tile.tileset.labels.clone() })?;
    matches!(clue.sense, Sense::Collision | Sense::OneWay | Sense::Ladder | Sense::Hazard).then_some(clue)
}

/// A property such as `collide_top`, if no other side collides.
fn only_top_collides(labels: &Labels) -> Option<&str> {
    let sides =
        labels.properties.iter().filter(|(_, value)| truth(value) == Some(true)).filter_map(|(key, _)| {
            let words = words::split(key);
            let collides = words.iter().any(|word| words::sense_of_name(word) == Some(Sense::Collision));
            let has = |sides: &[&str]| words.iter().any(|word| sides.contains(&word.as_str()));
            let is_top = has(&["top", "up"]);
            (collides && (is_top || has(&["bottom", "down", "left", "right"])))
                .then_some((key.as_str(), is_top))
        });
    match sides.collect::<Vec<_>>()[..] {
        [(key, true)] => Some(key),
        _ => None,
    }
}

/// Whether a name is one for solid terrain.
pub(crate) fn names_solids(labels: &Labels) -> bool {
    of_names(labels).is_some_and(|clue| clue.sense.is_solid())
}

/// Whether a name is one for what can be walked on.
pub(crate) fn names_floor(labels: &Labels) -> bool {
    labels.names().any(|name| words::has_word(name, &["floor", "walkable", "passable"]))
        && of_names(labels).is_some_and(|clue| matches!(clue.sense, Sense::Floor | Sense::Open))
}

/// Whether a property's value switches it on, if it is a switch. One with no value is on.
pub(super) fn truth(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "" => Some(true),
        "false" | "no" | "off" | "none" | "null" => Some(false),
        number => number.parse::<f64>().ok().map(|number| number != 0.0),
    }
}

pub(super) fn property_sense(key: &str, value: &str) -> Option<Sense> {
    // A class's member speaks for itself.
    let key = key.rsplit('.').next().unwrap_or(key);
    let switch = truth(value);
    match (fold(key).as_str(), fold(value).as_str()) {
        ("body" | "bodytype", "static") => Some(Sense::Collision),
        ("body" | "bodytype", "dynamic") => Some(Sense::Thing),
        ("body" | "bodytype", "kinematic") => Some(Sense::Moving),
        ("static", "true") => Some(Sense::Collision),
        ("floating", "true") | ("collision" | "collides" | "solid", "top" | "up") => Some(Sense::OneWay),
        ("collision" | "collides" | "solid", "full" | "all") => Some(Sense::Collision),
        (key, _) if switch.is_none() && NAMING_KEYS.contains(&key) => words::sense_of_name(value),
        ("enemytype", _) if switch.is_none() => Some(Sense::Enemy),
        // These tell a spawner of enemies or pickups from the player's spawn.
        (key, _) if switch.is_none() && key.ends_with("type") => {
            words::sense_of_name(value).filter(|sense| matches!(sense, Sense::Enemy | Sense::Thing))
        }
        _ if switch.is_none() => built_class(key, value),
        (_, value) => {
            // Engines put short prefixes on their keys, as in `ge_collide`.
            let unprefixed = key.split_once(['_', ':']).filter(|(prefix, _)| prefix.len() == 2);
            let sense = words::sole_sense(key)
                .or_else(|| words::sole_sense(unprefixed?.1).filter(|sense| *sense == Sense::Collision))?;
            // An amount of damage makes a hazard, but `floor = 12` or `coins = 3` says nothing.
            let is_amount =
                !matches!(value, "0" | "1") && value.starts_with(|first: char| first.is_ascii_digit());
            match (sense, switch?) {
                (Sense::Thing | Sense::Scenery, _) => None,
                (Sense::Hazard, true) => Some(sense),
                _ if is_amount => None,
                (_, true) => Some(sense),
                (Sense::Collision, false) => Some(Sense::Open),
                (Sense::Open, false) if fold(key).ends_with("able") => words::opposite(sense),
                (_, false) => None,
            }
        }
    }
}

/// The class that the game builds, as in `script = actors.Ladder`, if it is one for terrain.
fn built_class(key: &str, value: &str) -> Option<Sense> {
    let (package, class) = value.trim().rsplit_once(['.', ':', '/']).unwrap_or(("", value));
    let is_class = !package.is_empty() && class.starts_with(char::is_uppercase) && !value.contains(' ');
    let sense =
        words::agreed_sense(class).filter(|_| is_class || BUILDING_KEYS.contains(&fold(key).as_str()))?;
    matches!(sense, Sense::OneWay | Sense::Ladder | Sense::Hazard | Sense::Collision | Sense::Wall)
        .then_some(sense)
}

/// The labels of a `light_rock` without its shade, which on its own would be scenery.
pub(super) fn without_shade(labels: &Labels) -> Option<Labels> {
    let plain = |name: &String| {
        let words = words::split(name);
        let (first, rest) = words.split_first()?;
        (SHADES.contains(&first.as_str()) && !rest.is_empty()).then(|| rest.join(" "))
    };
    labels.classes.iter().chain([&labels.name]).find_map(plain)?;
    let rename = |name: &String| plain(name).unwrap_or_else(|| name.clone());
    Some(Labels {
        name: rename(&labels.name),
        classes: labels.classes.iter().map(rename).collect(),
        ..labels.clone()
    })
}
