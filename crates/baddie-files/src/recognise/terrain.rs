//! Refines the verdicts once the world is known.
//!
//! Trees, grass, blocks, hearts and pills are terrain only when seen from above, and there `dirt` and
//! `stone` can be floors. Health is a pickup in every world.

use baddie::{Level, Mark, Tile};

use super::canvas::nearest_cell;
use super::clue::truth;
use super::survey::{Items, Surveyed};
use super::verdict::{EMPTY, Rank, SOLID, Verdict};
use super::words::{Sense, has_word, is_among, telling};
use crate::World;
use crate::map::{Labels, Map, Object};
use crate::message::{count, quote};

/// By a name's last word, so that a `pine tree` is a tree and a `tree top` is not.
const NAMES: [(Tile, &[&str]); 6] = [
    (Tile::Tree, &["tree"]),
    (Tile::Grass, &["grass"]),
    (Tile::Block, &["block", "crate", "pushable", "pushblock"]),
    (Tile::Heart, &["heart"]),
    (Tile::Pill, &["pill", "powerpill", "powerpellet", "energizer"]),
    (Tile::Health, &["health", "medkit", "healthpack", "medikit"]),
];
const WALKWAYS: [&str; 7] = ["bridge", "grass", "sand", "land", "island", "path", "road"];

pub(super) fn refine(map: &Map, layers: &mut [Surveyed], world: World) {
    let has_collision_layer =
        layers.iter().any(|layer| layer.is_collision() && layer.count(|verdict| verdict.mark == SOLID) > 0);
    let solids = layers
        .iter()
        .map(|layer| layer.count(|verdict| verdict.mark == SOLID && verdict.rank <= Rank::Named))
        .sum();
    for layer in layers.iter_mut().filter(|layer| !layer.verdict.as_ref().is_some_and(Verdict::is_final)) {
        let setting = Setting {
            is_top_down: world == World::Topdown,
            is_art: has_collision_layer && !layer.is_collision(),
            sense: layer.sense(),
            area: map.width * map.height,
            solids,
        };
        let objects: Vec<_> = layer.objects().map(|(object, verdict)| (object, verdict.cloned())).collect();
        let of_layer = named(&layer.layer.labels).filter(|(tile, _)| *tile != Tile::Block);
        match &mut layer.items {
            Items::Tiles(_, kinds) => {
                let found: Vec<_> = kinds
                    .values()
                    .map(|kind| (named(&kind.tile.info().labels).or(of_layer.clone()), kind.cells))
                    .collect();
                let cells = NAMES.map(|(tile, _)| {
                    found
                        .iter()
                        .filter(|(found, _)| found.as_ref().is_some_and(|found| found.0 == tile))
                        .map(|(_, cells)| cells)
                        .sum()
                });
                for (kind, (found, _)) in kinds.values_mut().zip(found) {
                    let share = NAMES
                        .iter()
                        .position(|(tile, _)| found.as_ref().is_some_and(|found| found.0 == *tile));
                    if let Some(better) =
                        setting.improve(Some(&kind.verdict), found, share.map_or(0, |index| cells[index]))
                    {
                        kind.verdict = better;
                    }
                }
            }
            Items::Objects(judged) => {
                let is_block =
                    |object: &Object| named(&object.labels).is_some_and(|(tile, _)| tile == Tile::Block);
                let is_wall = |verdict: &Option<Verdict>| {
                    verdict.as_ref().is_some_and(|own| own.sense == Some(Sense::Collision))
                };
                let blocks =
                    objects.iter().filter(|(object, verdict)| is_wall(verdict) && is_block(object)).count();
                let refined = objects.into_iter().filter_map(|(object, verdict)| {
                    let of_tile = || named(&object.tile.as_ref()?.0.info().labels);
                    let found = named(&object.labels).or_else(of_tile).or(of_layer.clone());
                    Some((object, setting.improve(verdict.as_ref(), found, blocks).or(verdict)?))
                });
                *judged = refined.collect();
            }
        }
    }
}

/// What bears on everything in one layer.
struct Setting {
    is_top_down: bool,
    /// Another layer says what is solid.
    is_art: bool,
    sense: Option<Sense>,
    area: usize,
    solids: usize,
}

impl Setting {
    /// `cells` is how many of the layer's tiles are the same terrain as `found`.
    fn improve(&self, old: Option<&Verdict>, found: Option<(Tile, String)>, cells: usize) -> Option<Verdict> {
        if old.is_some_and(|old| old.rank == Rank::Legend || !matches!(old.mark, SOLID | EMPTY)) {
            return None;
        }
        let sense = old.and_then(|old| old.sense);
        let is_solid = old.is_some_and(|old| old.mark == SOLID && old.rank <= Rank::Marked);
        let is_on_floor = self.sense == Some(Sense::Floor);
        let is_decoration = self.sense == Some(Sense::Scenery) || sense == Some(Sense::Open);
        let is_terrain = |tile: Tile| match tile {
            _ if self.sense == Some(Sense::Scenery) => false,
            Tile::Health => !is_solid,
            _ if !self.is_top_down => false,
            Tile::Tree => is_solid || !self.is_art && !is_decoration,
            // Where there is much of it, or it is on the floor, it is a lawn.
            Tile::Grass => !self.is_art && !is_decoration && !is_on_floor && 4 * cells < self.area,
            // Where most solids are called blocks, they are walls.
            Tile::Block => !is_decoration && !is_on_floor && 2 * cells <= self.solids,
            _ => true,
        };
        match found {
            Some((tile, reason)) if is_terrain(tile) => {
                Some(Verdict::new(Mark::Tile(tile), Rank::Marked, &reason))
            }
            _ if !self.is_top_down || !is_solid => None,
            _ if sense == Some(Sense::Floor) || is_on_floor && sense == Some(Sense::Material) => {
                Some(Verdict::new(
                    EMPTY,
                    Rank::Marked,
                    &format!("{}, which is a floor seen from above", old?.reason),
                ))
            }
            _ => None,
        }
    }
}

fn named(labels: &Labels) -> Option<(Tile, String)> {
    let of_name = |name: &str| {
        let mut words = telling(name);
        words.retain(|word| !is_among(word, &["pickup", "item", "pack", "kit"]));
        let last_two = words[words.len().saturating_sub(2)..].concat();
        let matches = |names: &[&str]| {
            words.last().is_some_and(|last| is_among(last, names)) || is_among(&last_two, names)
        };
        NAMES.iter().find(|(_, names)| matches(names)).map(|(tile, _)| *tile)
    };
    let by_name = labels.names().find_map(|name| Some((of_name(name)?, format!("the name {}", quote(name)))));
    by_name.or_else(|| {
        labels.properties.iter().find_map(|(key, value)| {
            let tile = match (key.to_lowercase().as_str(), truth(value)) {
                ("type" | "kind" | "terrain", None) => of_name(value),
                // `health = 1` is an amount.
                (_, Some(true))
                    if value != "1" && telling(key).len() == 1 && value.parse::<f64>().is_err() =>
                {
                    of_name(key)
                }
                _ => None,
            };
            Some((tile?, format!("the property {}", quote(key))))
        })
    })
}

/// Islands and bridges are drawn over a sea that fills the map. Clears the water under this layer if
/// it is one of those, and says so.
pub(super) fn bridge_water(layer: &Surveyed, layers: &[Surveyed], level: &mut Level) -> Option<String> {
    let Items::Tiles(grid, kinds) = &layer.items else { return None };
    let is_walkway = layer.sense() == Some(Sense::Floor) || has_word(&layer.layer.labels.name, &WALKWAYS);
    let is_certain =
        |verdict: &Verdict| verdict.mark == Mark::Tile(Tile::Water) && verdict.rank == Rank::Legend;
    if !is_walkway || layers.iter().take(64).any(|layer| layer.count(is_certain) > 0) {
        return None;
    }
    let mut cleared = 0;
    for (corner, placed) in grid.tiles() {
        let cell = nearest_cell(corner);
        if level.tile(cell) == Tile::Water
            && kinds.get(&placed).is_some_and(|kind| kind.verdict.mark != Mark::Tile(Tile::Water))
        {
            cleared += usize::from(level.set(cell, Tile::Empty).is_ok());
        }
    }
    (cleared > 0).then(|| {
        format!("layer {}: {} of water under it can be walked over", layer.name(), count(cleared, "cell"))
    })
}
