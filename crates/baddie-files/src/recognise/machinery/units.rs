//! Turns a game's numbers into tiles and seconds. A file seldom names its units, so they are mostly guessed by size.

use std::collections::BTreeMap;

use super::fields::{Field, Fields, number};
use crate::legend::PartRule;
use crate::map::{Labels, Map};

const FRAMES: f64 = 60.0;
/// A speed this high is in pixels a second.
const MANY: f64 = 10.0;
/// In tiles a second. A unit that gives a speed outside this is passed over.
const LIKELY: (f64, f64) = (0.5, 15.0);
/// A length of this many is in pixels, and so is one of two cells' pixels.
const LONG: f64 = 32.0;

/// The largest value of each property of each kind of object. A property has one unit throughout a file, so that is
/// guessed from this, and not from each value.
#[derive(Default)]
pub(in crate::recognise) struct Peaks<'a>(BTreeMap<&'a str, BTreeMap<&'a str, f64>>);

impl<'a> Peaks<'a> {
    pub(in crate::recognise) fn of(maps: &'a [Map]) -> Self {
        let mut peaks = Self::default();
        for (_, object) in maps.iter().flat_map(Map::objects) {
            let own = peaks.0.entry(object.labels.names().next().unwrap_or_default()).or_default();
            for (key, value) in
                object.labels.properties.iter().filter_map(|(key, text)| Some((key, number(text)?)))
            {
                own.entry(key).and_modify(|peak| *peak = peak.max(value.abs())).or_insert(value.abs());
            }
        }
        peaks
    }

    /// Some labels' fields, with the peaks of the kind that has this name.
    pub(super) fn fields<'b>(&self, name: &str, labels: &'b Labels) -> Fields<'b> {
        let mut fields = Fields::of(labels);
        let own = self.0.get(name);
        fields
            .0
            .iter_mut()
            .for_each(|field| field.peak = own.and_then(|own| own.get(field.key)).map_or(0.0, |peak| *peak));
        fields
    }
}

/// Whether some lengths along one axis or two are in pixels.
pub(super) fn are_pixels(lengths: &[(f64, usize)], field: &Field, rule: &PartRule, map: &Map) -> bool {
    let is_long = |&(length, axis): &(f64, usize)| {
        length.abs() >= LONG.min(2.0 * map.cell_pixels[axis])
            || length.abs() > [map.width, map.height][axis] as f64
    };
    match rule.text("length_unit") {
        Some(unit) => unit == "pixels",
        None if field.has("tile tiles cell cells block blocks") => false,
        None => {
            field.has("px pixel pixels")
                || field.text.ends_with("px")
                || field.peak >= LONG
                || lengths.iter().any(is_long)
        }
    }
}

pub(super) fn length_unit(is_pixels: bool) -> &'static str {
    if is_pixels { "pixels" } else { "tiles" }
}

/// A speed in tiles a second, and the unit that it was taken to be in. `path` is the length of one trip, and `cell` a
/// cell's side in the game's pixels.
pub(super) fn speed(
    value: f64,
    field: &Field,
    rule: &PartRule,
    [cell, path]: [f64; 2],
) -> Option<(f64, String)> {
    let value = value.abs() * rule.number("speed_scale").unwrap_or(1.0);
    let peak = value.max(field.peak);
    let in_tiles = |value: f64, unit: &str| match unit {
        "pixels/s" => value / cell,
        "pixels/frame" => value * FRAMES / cell,
        "tiles/frame" => value * FRAMES,
        "paths/s" => value * path,
        _ => value,
    };
    let likely: &[&str] = match rule.text("speed_unit") {
        Some(unit) => &[unit],
        None if rule.number("speed_scale").is_some() || field.has("tile tiles cell cells") => &["tiles/s"],
        None if field.has("change") => &["pixels/frame"],
        None if peak >= MANY => &["pixels/s"],
        None if field.has("px pixel pixels vel velocity dx dy vx vy") => &["pixels/frame", "tiles/s"],
        None => &["tiles/s", "pixels/frame", "tiles/frame"],
    };
    let is_likely = |unit: &&&str| {
        likely.len() == 1 || in_tiles(peak, unit) > LIKELY.0 && in_tiles(peak, unit) <= LIKELY.1
    };
    let unit = likely.iter().find(is_likely).unwrap_or(&likely[0]);
    let note = format!("speed from {}, taken to be in {unit}", field.title());
    Some((in_tiles(value, unit), note)).filter(|(speed, _)| (0.01..=60.0).contains(speed))
}
