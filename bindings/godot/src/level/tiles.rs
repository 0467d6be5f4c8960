//! The outlines in a `TileMapLayer`.

use std::collections::BTreeMap;

use baddie_engine::baddie::Wrap;
use baddie_engine::{Outlines, Stuff};
use godot::classes::{TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;

use crate::convert::point;
use crate::shapes::corners_of;

/// In the data of a layer, a cell is its x and y and then its tile: a source, an atlas x and y, and an alternative.
/// Each takes two bytes, and so does a header.
const CELL_BYTES: usize = 12;

/// The bits of an alternative that turn its tile.
const FLIP_H: i16 = 1 << 12;
const FLIP_V: i16 = 1 << 13;
const TRANSPOSE: i16 = 1 << 14;

/// What counts as terrain.
#[derive(Clone, PartialEq)]
pub struct Rules {
    pub wrap: Wrap,
    pub collision_mask: u32,
    pub ladder: GString,
    pub hazard: GString,
    pub cost: GString,
}

/// A layer as it was seen. It compares unequal after any edit to its cells.
#[derive(Clone, PartialEq)]
pub struct Layer {
    pub transform: Transform2D,
    pub tile_size: Vector2,
    tile_set: Gd<TileSet>,
    cells: PackedByteArray,
    collides: bool,
}

/// The shapes of one tile, about its centre.
type Stamp = Vec<(Stuff, Vec<Vector2>)>;

impl Layer {
    pub fn of(layer: &Gd<TileMapLayer>) -> Option<Self> {
        let tile_set = layer.get_tile_set().filter(|_| layer.is_enabled())?;
        Some(Self {
            transform: layer.get_global_transform(),
            tile_size: tile_set.get_tile_size().to_vector2(),
            tile_set,
            cells: layer.get_tile_map_data_as_array(),
            collides: layer.is_collision_enabled(),
        })
    }

    pub fn is_square(&self) -> bool {
        self.tile_set.get_tile_shape() == godot::classes::tile_set::TileShape::SQUARE
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len() / CELL_BYTES
    }

    /// Whether it may hold more than art.
    pub fn matters(&self, rules: &Rules) -> bool {
        let has_data = [&rules.ladder, &rules.hazard, &rules.cost]
            .into_iter()
            .any(|name| self.data_layer(name).is_some());
        has_data || self.physics_layers(rules).next().is_some()
    }

    /// Returns how many of its cells have something to collide with. With `covers`, plain art adds to the level's extent.
    pub fn add_to(&self, outlines: &mut Outlines, rules: &Rules, covers: bool) -> usize {
        let mut stamps = BTreeMap::new();
        let mut colliding = 0;
        for cell in self.cells.as_slice().get(2..).unwrap_or_default().chunks_exact(CELL_BYTES) {
            let [x, y, tile @ ..] =
                std::array::from_fn::<_, 6, _>(|at| i16::from_le_bytes([cell[2 * at], cell[2 * at + 1]]));
            let centre = (Vector2::new(x.into(), y.into()) + Vector2::splat(0.5)) * self.tile_size;
            let stamp =
                stamps.entry(tile).or_insert_with(|| self.stamp(tile, rules, covers).unwrap_or_default());
            colliding +=
                usize::from(stamp.iter().any(|(stuff, _)| matches!(stuff, Stuff::Solid | Stuff::OneWay)));
            for (stuff, corners) in stamp {
                outlines.add(*stuff, corners.iter().map(|&corner| point(self.transform * (centre + corner))));
            }
        }
        colliding
    }

    fn physics_layers(&self, rules: &Rules) -> impl Iterator<Item = i32> {
        let count = if self.collides { self.tile_set.get_physics_layers_count() } else { 0 };
        (0..count).filter(|&index| {
            self.tile_set.get_physics_layer_collision_layer(index) & rules.collision_mask != 0
        })
    }

    fn data_layer(&self, name: &GString) -> Option<i32> {
        Some(self.tile_set.get_custom_data_layer_by_name(name))
            .filter(|&index| index >= 0 && !name.is_empty())
    }

    /// Nothing, for a scene tile or one that its tile set has lost.
    fn tile_data(&self, [source, x, y, alternative]: [i16; 4]) -> Option<Gd<TileData>> {
        let source = i32::from(source.cast_unsigned());
        let source = self.tile_set.has_source(source).then(|| self.tile_set.get_source(source))??;
        let atlas = source.try_cast::<TileSetAtlasSource>().ok()?;
        let place = Vector2i::new(x.into(), y.into());
        let alternative = (alternative & (FLIP_H - 1)).into();
        (atlas.has_tile(place) && atlas.has_alternative_tile(place, alternative))
            .then(|| atlas.get_tile_data(place, alternative))?
    }

    fn stamp(&self, tile: [i16; 4], rules: &Rules, covers: bool) -> Option<Stamp> {
        let data = self.tile_data(tile)?;
        let sign = |flag: i16| if tile[3] & flag == 0 { 1.0 } else { -1.0 };
        let turned = |&corner: &Vector2| {
            let corner = if tile[3] & TRANSPOSE == 0 { corner } else { Vector2::new(corner.y, corner.x) };
            corner * Vector2::new(sign(FLIP_H), sign(FLIP_V))
        };
        let mut stamp = Stamp::new();
        for layer in self.physics_layers(rules) {
            stamp.extend((0..data.get_collision_polygons_count(layer)).map(|index| {
                let stuff = if data.is_collision_polygon_one_way(layer, index) {
                    Stuff::OneWay
                } else {
                    Stuff::Solid
                };
                (
                    stuff,
                    data.get_collision_polygon_points(layer, index).as_slice().iter().map(turned).collect(),
                )
            }));
        }
        let custom = |name| self.data_layer(name).map(|index| data.get_custom_data_by_layer_id(index));
        let is = |name| custom(name).is_some_and(|value| value.booleanize());
        let cost =
            custom(&rules.cost).and_then(|cost| cost.try_to_relaxed::<f64>().ok()).unwrap_or(1.0).round();
        let marks = [
            is(&rules.ladder).then_some(Stuff::Ladder),
            is(&rules.hazard).then_some(Stuff::Hazard),
            (cost > 1.0 || covers && stamp.is_empty()).then_some(Stuff::Cost((cost as u8).max(1))),
        ];
        let square = corners_of(Rect2::new(self.tile_size / -2.0, self.tile_size));
        stamp.extend(marks.into_iter().flatten().map(|stuff| (stuff, square.to_vec())));
        Some(stamp)
    }
}
