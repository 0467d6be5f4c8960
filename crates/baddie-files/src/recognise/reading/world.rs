//! Weighs whether levels are seen from the side, which counts above 0, or from above.

use std::collections::BTreeSet;

use baddie::{Mark, Tile};

use super::claim::{Actor, Claim, Medium};
use super::evidence::Evidence;
use super::fit::Sketch;
use super::sample::{Ground, Sample};
use super::{Survey, Trial, form, gravity};
use crate::World;
use crate::map::{Map, Nature};
use crate::message::quote;
use crate::recognise::clue;
use crate::recognise::survey::{Items, Surveyed};
use crate::recognise::verdict::{Rank, SOLID, Verdict};
use crate::recognise::words::{self, Sense, fold, has_word};

/// Names for a floor that would not make a layer solid in a platformer.
const FLOORS: [&str; 7] = ["bottom", "base", "lowest", "below", "grass", "sand", "carpet"];
/// As they appear in the folded names of maps and tilesets.
const GENRES: [(&str, f64); 6] = [
    ("topdown", -4.0),
    ("overworld", -2.5),
    ("rogue", -3.0),
    ("rpg", -2.5),
    ("platformer", 4.0),
    ("sidescroll", 4.0),
];
/// Things that are mostly found in one world.
const SIDE_THINGS: [&str; 10] =
    ["sky", "cloud", "parallax", "jump", "spring", "trampoline", "bouncer", "spike", "saw", "flag"];
const OVERHEAD_THINGS: [&str; 12] = [
    "roof",
    "rooftop",
    "treetop",
    "furniture",
    "carpet",
    "road",
    "fence",
    "house",
    "building",
    "interior",
    "npc",
    "dungeon",
];

/// The world that a level names for itself, and the reason.
pub(super) fn declared(map: &Map) -> Option<(World, String)> {
    map.labels.properties.iter().find_map(|(key, value)| {
        let world = match fold(key).as_str() {
            "world" => World::from_name(&fold(value))?,
            "gravity" if clue::truth(value)? => World::Platformer,
            _ => return None,
        };
        Some((world, format!("the level has the property {}", quote(&format!("{key}={value}")))))
    })
}

/// `trials` are the best readings from the side and from above.
pub(super) fn signs(maps: &[&Map], surveys: &[Survey], sample: &Sample, trials: &[Trial; 2]) -> Evidence {
    let mut signs = Evidence::default();
    signs.add(1.2, "");
    let layers = || surveys.iter().flatten();
    let strongest = |all: &mut dyn Iterator<Item = (f64, String)>| {
        all.reduce(|best, own| if own.0.abs() > best.0.abs() { own } else { best })
    };
    signs.0.extend(strongest(&mut layers().filter_map(platforms)));
    let mut floors = maps.iter().zip(surveys).filter_map(|(map, layers)| {
        strongest(&mut layers.iter().take(64).filter_map(|layer| floor(map, layers, layer)))
    });
    let floors: Vec<_> = floors.by_ref().collect();
    signs.0.extend(floors.first().filter(|_| 3 * floors.len() >= maps.len()).cloned());
    if let Some(layer) = layers().find(|layer| {
        layer.count(|own| own.sense == Some(Sense::Open) && own.reason.to_lowercase().contains("walkable"))
            > 0
    }) {
        signs.add(-2.5, format!("layer {} says what can be walked on", layer.name()));
    }
    if let Some(layer) = layers().find(|layer| layer.layer.nature == Nature::Sliding) {
        signs.add(2.0, format!("layer {} has a parallax factor", layer.name()));
    }
    if let Some(layer) = layers().find(|layer| layer.count(|own| own.sense == Some(Sense::Moving)) > 0) {
        signs.add(1.5, format!("layer {} has moving platforms", layer.name()));
    }
    if let Some(layer) = layers().find(|layer| words::is_depth(&layer.layer.labels.name)) {
        signs.add(-1.5, format!("it has a layer {}", layer.name()));
    }
    let named = || {
        trials[0]
            .board
            .claims
            .iter()
            .zip(&trials[0].outcome.best)
            .filter(|(own, _)| own.key.rank != Rank::Unmarked)
    };
    if named().next().is_some()
        && named().all(|(own, meaning)| own.key.rank == Rank::Floor && meaning.holds())
    {
        signs.add(2.0, "it has ground and no walls");
    }
    let is_sea = |claim: &&Claim| claim.key.said == Ground::Water && form::fill(claim, sample) >= 0.9;
    if let Some(claim) = trials[0].board.claims.iter().find(is_sea) {
        signs.add(-3.0, format!("layer {} is a sea under all the land", quote(&claim.key.layer)));
    }
    // A platformer calls what fills it a background.
    let is_unnamed_floor = |claim: &&Claim| {
        claim.key.rank == Rank::Unmarked
            && claim.key.medium == Medium::Art
            && claim.layer_sense.is_none()
            && form::fill(claim, sample) >= 0.9
    };
    if let Some(claim) = trials[0]
        .board
        .claims
        .iter()
        .find(is_unnamed_floor)
        .filter(|_| floors.is_empty() && !maps[0].uses_alphabet)
    {
        let is_only = trials[0].board.claims.len() == 1;
        signs.add(
            if is_only { 0.0 } else { -1.3 },
            format!("layer {} lies under all the open space", quote(&claim.key.layer)),
        );
    }
    names(maps, surveys, &mut signs);
    // Whichever has terrain to go by shows the level's shape.
    let [side, above] = trials;
    let trial = if above.outcome.soundness > side.outcome.soundness + 1.0 { above } else { side };
    let mut chosen = trial.board.claims.iter().zip(&trial.outcome.best).filter(|(_, own)| own.holds());
    let is_attested = chosen.any(|(claim, _)| claim.key.rank != Rank::Unmarked);
    let is_drawn_under = |actor: &Actor| {
        let mut art = trial.board.claims.iter().take(256).filter(|claim| claim.key.medium != Medium::Blanks);
        art.any(|claim| claim.cells.binary_search(&actor.centre).is_ok())
    };
    let mut spawns = trial.board.actors.iter().filter(|actor| actor.is_spawn).peekable();
    let is_in_void = spawns.peek().is_some() && !spawns.any(is_drawn_under) && floors.is_empty();
    let ends = sample.columns().flat_map(|(top, height)| [top, top + (height - 1) * sample.stride]);
    let walled = ends.filter(|cell| trial.outcome.cells[*cell] == Ground::Solid).count();
    if is_in_void
        && 2 * walled < sample.columns().count()
        && trial.board.tallies.values().all(|own| own.open == 0)
    {
        signs.add(2.5, "it has neither a floor under its spawns nor walls round it");
    }
    gravity::weigh(
        &Sketch { sample, cells: &trial.outcome.cells, actors: &trial.board.actors },
        is_attested,
        &mut signs,
    );
    signs
}

/// A ladder or ramp that is an object counts for little, as dungeons seen from above have them too.
fn platforms(layer: &Surveyed) -> Option<(f64, String)> {
    let is_platform =
        |own: &Verdict| own.mark == Mark::Tile(Tile::OneWay) || own.sense == Some(Sense::Platform);
    let is_climbed = |own: &Verdict| own.mark == Mark::Tile(Tile::Ladder) || own.sense == Some(Sense::Slope);
    let is_tiled = matches!(layer.items, Items::Tiles(..));
    let weight = match (
        layer.count(is_platform) > 0 || layer.sense() == Some(Sense::Platform),
        layer.count(is_climbed) > 0,
    ) {
        (true, _) => {
            if is_tiled {
                6.0
            } else {
                4.0
            }
        }
        (_, true) => {
            if is_tiled {
                5.0
            } else {
                1.5
            }
        }
        _ => return None,
    };
    Some((weight, format!("layer {} has platforms, ladders or slopes", layer.name())))
}

/// A floor seen from above lies under the open space, where ground seen from the side does not.
fn floor(map: &Map, layers: &[Surveyed], layer: &Surveyed) -> Option<(f64, String)> {
    let Items::Tiles(grid, _) = &layer.items else { return None };
    let name = &layer.layer.labels.name;
    let is_named = clue::of_names(&layer.layer.labels).is_some_and(|clue| clue.sense == Sense::Floor);
    let is_hinted = (has_word(name, &FLOORS) || has_word(name, &["terrain"])) && !words::is_backdrop(name);
    let is_floor = |own: &Verdict| own.sense == Some(Sense::Floor);
    // On a floor, `stone` is what the floor is made of.
    let is_paving = |own: &Verdict| (is_named || is_hinted) && own.sense == Some(Sense::Material);
    let is_solid =
        |own: &Verdict| own.rank <= Rank::Named && own.mark == SOLID && !is_floor(own) && !is_paving(own);
    let is_walked = |own: &Verdict| {
        if is_named || is_hinted { !is_solid(own) || own.rank == Rank::Named } else { is_floor(own) }
    };
    let cells = layer.count(is_walked) as f64 * grid.scale * grid.scale;
    if cells == 0.0 {
        return None;
    }
    let others = layers.iter().take(64).filter(|other| !std::ptr::eq(*other, layer) || !is_hinted);
    let solids: usize = others.map(|other| other.count(is_solid)).sum();
    let area = map.width as f64 * map.height as f64;
    let fills_map = cells >= 0.9 * area || cells >= 0.25 * area && cells + solids as f64 >= 0.98 * area;
    let is_open = is_named
        && layer.count(is_solid) == 0
        && solids > 0
        && layer.count(|own| own.sense == Some(Sense::Open)) > solids;
    let weight = match () {
        () if fills_map || is_open => {
            if is_hinted && !is_named {
                -4.5
            } else {
                -6.0
            }
        }
        () if !is_named && !is_hinted && layer.count(is_solid) > 0 => -2.2,
        () => return None,
    };
    Some((weight, format!("layer {} is a floor under the open space", layer.name())))
}

/// What the maps, their tilesets, their layers and their objects are called.
fn names(maps: &[&Map], surveys: &[Survey], signs: &mut Evidence) {
    let palettes = surveys.iter().flatten().filter_map(|layer| match &layer.items {
        Items::Tiles(grid, _) => Some(&grid.palette),
        Items::Objects(_) => None,
    });
    let tilesets = palettes.flat_map(|palette| palette.0.values()).take(256).map(|set| &set.labels);
    let titles: BTreeSet<_> =
        maps.iter().map(|map| &map.labels).chain(tilesets).flat_map(|labels| labels.names()).collect();
    signs.0.extend(titles.iter().find_map(|name| {
        let folded = fold(&name[..name.floor_char_boundary(120)]);
        let (_, weight) = GENRES.iter().find(|(word, _)| folded.contains(word))?;
        Some((*weight, format!("the map or its tileset is called {}", quote(name))))
    }));
    let layers =
        maps.iter().flat_map(|map| map.layers.iter().map(|layer| &layer.labels).chain(&map.pictures));
    let objects = maps.iter().flat_map(|map| map.objects()).map(|(_, object)| &object.labels);
    let mut all: BTreeSet<_> =
        layers.take(1024).chain(objects.take(4096)).flat_map(|labels| labels.names()).collect();
    all.extend(titles);
    let split: Vec<_> = all.iter().map(|name| (name, words::split(name))).collect();
    for (things, weight) in [(&SIDE_THINGS[..], 1.2), (&OVERHEAD_THINGS[..], -1.0)] {
        let named = |thing: &&str| {
            split.iter().find(|(_, own)| own.iter().any(|word| words::is_among(word, &[thing])))
        };
        let found: Vec<_> = things.iter().filter_map(named).take(3).collect();
        if let Some((name, _)) = found.first() {
            signs.add(weight * found.len() as f64, format!("it has something called {}", quote(name)));
        }
    }
}
