//! Sorts tiles and objects onto a board.

use std::collections::{BTreeMap, BTreeSet};

use baddie::{Mark, Tile};

use super::claim::{Actor, Board, Claim, Key, Medium, Member};
use super::markers::{self, are_markers};
use super::sample::{Ground, Sample, Window};
use crate::limits::Budget;
use crate::map::{Grid, Map, Nature, Object, Shape};
use crate::recognise::parts::{entry_of_object, entry_of_tile};
use crate::recognise::spawns::cell_of;
use crate::recognise::survey::{Items, Surveyed};
use crate::recognise::tiles::TileKind;
use crate::recognise::verdict::{Rank, SOLID, Verdict};
use crate::recognise::words::{self, Sense};
use crate::recognise::{clue, footprint, slopes};
use crate::{Entry, World};

/// Past this many claims, things are no longer told apart by their names.
const MOST_CLAIMS: usize = 256;
const MOST_ACTORS: usize = 512;

struct Gatherer<'a, 'b> {
    board: Board<'a>,
    known: BTreeMap<Key, usize>,
    sample: &'b Sample,
    world: World,
    /// When it runs out, objects are no longer drawn on the sample.
    steps: Budget,
}

/// Where a tile or an object is from.
#[derive(Clone, Copy)]
struct Place<'a, 'b> {
    map: &'a Map,
    level: usize,
    depth: usize,
    layer: &'b Surveyed<'a>,
    layers: &'b [Surveyed<'a>],
    is_behind_backdrop: bool,
    /// Its file has no other level, whose layer of that name might look like art.
    is_alone: bool,
}

impl<'a> Board<'a> {
    pub(super) fn new(
        maps: &[&'a Map],
        surveys: &[Vec<Surveyed<'a>>],
        sample: &Sample,
        world: World,
    ) -> Self {
        let opts_out = |layer: &&Surveyed| {
            clue::of_properties(&layer.layer.labels).is_some_and(|clue| clue.sense == Sense::Open)
        };
        let board = Self {
            claims: Vec::new(),
            base: sample.blank.clone(),
            actors: Vec::new(),
            certain: vec![0.0; maps.len()],
            told_cells: Vec::new(),
            told_layer: None,
            is_told: false,
            tallies: BTreeMap::new(),
            opted_out: surveys.iter().flatten().find(opts_out).map(Surveyed::name),
        };
        let mut gatherer =
            Gatherer { board, known: BTreeMap::new(), sample, world, steps: Budget::new(1 << 23, "") };
        for (level, (&map, layers)) in maps.iter().zip(surveys).enumerate() {
            let is_backdrop =
                |layer: &Surveyed| words::is_backdrop(&layer.layer.labels.name) && layer.count(|_| true) > 0;
            let backdrop = layers.iter().position(is_backdrop);
            for (depth, layer) in layers.iter().enumerate() {
                let place = Place {
                    map,
                    level,
                    depth,
                    layer,
                    layers,
                    is_alone: maps.len() == 1,
                    is_behind_backdrop: backdrop.is_some_and(|own| own > depth),
                };
                match &layer.items {
                    Items::Tiles(grid, kinds) => gatherer.tiles(place, grid, kinds),
                    Items::Objects(_) => gatherer.objects(place),
                }
            }
        }
        for claim in &mut gatherer.board.claims {
            claim.cells.sort_unstable();
            claim.cells.dedup();
        }
        gatherer.board
    }
}

/// Where a tile's or an object's cells go.
#[derive(Clone, Copy)]
enum Fate {
    Claim(usize),
    Certain(Ground, bool),
    Actor(f64, bool),
    Nothing,
}

impl<'a> Gatherer<'a, '_> {
    fn tiles(&mut self, place: Place<'a, '_>, grid: &Grid, kinds: &BTreeMap<u32, TileKind>) {
        let are_markers = are_markers(place.map, place.layer, place.layers, place.is_alone);
        let loose = if are_markers { BTreeSet::new() } else { markers::loose(place.layer, place.layers) };
        let mut fates = BTreeMap::new();
        for (&placed, kind) in kinds {
            let entry = entry_of_tile(grid, &kind.tile, place.map);
            let name = entry
                .as_ref()
                .filter(|_| are_markers && !place.map.uses_alphabet)
                .map(|entry| entry.text.as_str())
                .or((kind.verdict.rank == Rank::Unmarked && loose.contains(&placed))
                    .then_some(markers::LOOSE));
            let medium = if are_markers { Medium::Markers } else { Medium::Art };
            let size = kind.cells as f64 * grid.scale * grid.scale;
            self.tally(place, Some(&kind.verdict), kind.cells);
            let fate = self.fate(place, (&kind.verdict, medium, name), size);
            if let Fate::Claim(index) = fate {
                let claim = &mut self.board.claims[index];
                claim.members.push((place.level, place.depth, Member::Tile(placed)));
                claim.is_numbered_slope |= slopes::is_numbered(&kind.tile);
                *claim.entries.entry(entry).or_default() += kind.cells;
            }
            fates.insert(placed, (fate, kind.extent));
        }
        let Some(window) = self.sample.windows[place.level] else { return };
        let is_near = |corner: &[f64; 2]| {
            (0..2).all(|axis| (-1.0..f64::from(window.size[axis])).contains(&corner[axis]))
        };
        let tiles =
            grid.tiles().map(|([x, y], placed)| ([x - window.origin[0], y - window.origin[1]], placed));
        for (corner, placed) in tiles.filter(|(corner, _)| is_near(corner)) {
            let Some(&(fate, extent)) = fates.get(&placed).filter(|(fate, _)| !matches!(fate, Fate::Nothing))
            else {
                continue;
            };
            if let Fate::Claim(index) = fate
                && corner == window.size.map(|side| f64::from((side - 1) / 2))
            {
                self.board.claims[index].middle = entry_of_tile(grid, &kinds[&placed].tile, place.map);
            }
            if let Fate::Actor(..) = fate {
                let centre = corner.map(|at| at + grid.scale / 2.0);
                self.add_actor(&window, fate, [centre[0], corner[1] + grid.scale], centre);
            } else {
                let cells = footprint::of_tile(corner, extent, window.size);
                let area = (extent[1][0] - extent[0][0]) * (extent[1][1] - extent[0][1]);
                if self.steps.spend((area as usize).saturating_sub(1)).is_ok() {
                    self.add_cells(&window, fate, cells);
                }
            }
        }
    }

    fn objects(&mut self, place: Place<'a, '_>) {
        let unknown = Verdict::new(SOLID, Rank::Unmarked, "");
        for (index, (object, verdict)) in place.layer.objects().enumerate() {
            let [low, high] = object.bounds();
            let [width, height] = [high[0] - low[0], high[1] - low[1]];
            let size = width.clamp(1.0, place.map.width as f64) * height.clamp(1.0, place.map.height as f64);
            let medium = if object.tile.is_some() { Medium::Sprites } else { Medium::Outlines };
            let name = words::split(object.labels.names().next().unwrap_or_default()).concat();
            let is_small = width.max(height) <= 3.0 && place.layer.sense() != Some(Sense::Scenery);
            self.tally(place, verdict, 1);
            let fate = match verdict {
                Some(verdict) => self.fate(place, (verdict, medium, None), size),
                None if matches!(object.shape, Shape::Point(_)) || is_small && !name.is_empty() => {
                    Fate::Actor(0.3, false)
                }
                None => self.fate(place, (&unknown, medium, Some(&name)), size),
            };
            if let Fate::Claim(own) = fate {
                let claim = &mut self.board.claims[own];
                claim.members.push((place.level, place.depth, Member::Object(index)));
                claim.objects.push(object);
                *claim
                    .entries
                    .entry(switch_of(object, verdict).or_else(|| entry_of_object(object)))
                    .or_default() += size as usize;
            }
            let Some(window) = self.sample.windows[place.level] else { continue };
            let within = |[x, y]: [f64; 2]| [x - window.origin[0], y - window.origin[1]];
            match fate {
                Fate::Actor(_, is_spawn) if (is_spawn || is_small) && !object.is_drawn => {
                    self.add_actor(
                        &window,
                        fate,
                        within(object.feet()),
                        within([low[0] + width / 2.0, low[1] + height / 2.0]),
                    );
                }
                Fate::Actor(..) | Fate::Nothing => {}
                _ => {
                    let cells = footprint::of_object(object, window.origin, window.size, &mut self.steps);
                    self.add_cells(&window, fate, cells.unwrap_or_default());
                }
            }
        }
    }

    fn tally(&mut self, place: Place, verdict: Option<&Verdict>, number: usize) {
        let tally = self.board.tallies.entry(place.layer.layer.labels.name.clone()).or_default();
        if place.layer.layer.nature != Nature::Blanks {
            tally.add(verdict.filter(|verdict| !is_inherited(place.layer, verdict)), number);
        }
    }

    fn fate(
        &mut self,
        place: Place<'a, '_>,
        (verdict, medium, name): (&Verdict, Medium, Option<&str>),
        size: f64,
    ) -> Fate {
        let tile = match verdict.mark {
            Mark::Tile(tile) => tile,
            Mark::Player if verdict.rank <= Rank::Named => return Fate::Actor(2.0, true),
            _ => return Fate::Actor(1.0, true),
        };
        let is_water = tile == Tile::Water && self.world != World::Flight && !place.map.uses_alphabet;
        // A layer's name can promise more than its tiles are.
        let is_only_named = medium == Medium::Art
            && is_inherited(place.layer, verdict)
            && tile == if self.world == World::Topdown { Tile::Hazard } else { Tile::OneWay };
        let said = if is_water { Ground::Water } else { Ground::of(tile) };
        if verdict.rank == Rank::Legend
            || verdict.mark != SOLID && verdict.rank != Rank::Scenery && !is_water && !is_only_named
        {
            let is_wet =
                tile == Tile::Water && (self.world != World::Platformer || verdict.rank == Rank::Legend);
            self.board.certain[place.level] += if said.holds() || is_wet { size } else { 0.0 };
            let is_told = verdict.rank == Rank::Legend && said == Ground::Solid;
            self.board.is_told |= is_told && verdict.reason != "the alphabet";
            // Platforms are only ever part of the terrain, even when they are solid.
            let is_whole = is_told
                && place.layer.is_collision()
                && words::sense_of_name(&place.layer.layer.labels.name) != Some(Sense::Platform);
            if is_whole {
                self.board.told_layer.get_or_insert_with(|| place.layer.name());
            }
            return match said {
                Ground::Open if verdict.sense == Some(Sense::Thing) => Fate::Actor(0.4, false),
                Ground::Open => Fate::Nothing,
                _ => Fate::Certain(said, is_whole),
            };
        }
        let layer = place.layer.layer;
        let name = name.filter(|_| self.known.len() < MOST_CLAIMS).unwrap_or_default().to_owned();
        let medium = match layer.nature {
            Nature::Dressing => Medium::Art,
            Nature::Blanks => Medium::Blanks,
            _ => medium,
        };
        let key = Key {
            layer: layer.labels.name.clone(),
            medium,
            rank: verdict.rank,
            sense: verdict.sense,
            said,
            name,
        };
        let claims = &mut self.board.claims;
        let index = *self.known.entry(key).or_insert_with_key(|key| {
            claims.push(Claim {
                key: key.clone(),
                layer,
                layer_sense: place.layer.sense(),
                reason: verdict.reason.clone(),
                is_inherited: is_inherited(place.layer, verdict),
                is_numbered_slope: false,
                is_behind_backdrop: place.is_behind_backdrop,
                in_alphabet: place.map.uses_alphabet,
                members: Vec::new(),
                objects: Vec::new(),
                entries: BTreeMap::new(),
                middle: None,
                sizes: BTreeMap::new(),
                cells: Vec::new(),
            });
            claims.len() - 1
        });
        *claims[index].sizes.entry(place.level).or_default() += size;
        Fate::Claim(index)
    }

    fn add_cells(&mut self, window: &Window, fate: Fate, cells: impl IntoIterator<Item = [i32; 2]>) {
        for cell in cells.into_iter().filter_map(|cell| self.sample.index(window, cell)) {
            match fate {
                Fate::Claim(index) => self.board.claims[index].cells.push(cell),
                Fate::Certain(ground, is_told) => {
                    self.board.base[cell] = self.board.base[cell].max(ground);
                    self.board.told_cells.extend(is_told.then_some(cell));
                }
                Fate::Actor(..) | Fate::Nothing => {}
            }
        }
    }

    fn add_actor(&mut self, window: &Window, fate: Fate, feet: [f64; 2], centre: [f64; 2]) {
        let [feet, centre] =
            [feet, centre].map(cell_of).map(|cell| self.sample.index(window, [cell.column, cell.row]));
        if let (Fate::Actor(weight, is_spawn), Some(feet), Some(centre)) = (fate, feet, centre)
            && self.board.actors.len() < if is_spawn { 2 * MOST_ACTORS } else { MOST_ACTORS }
        {
            self.board.actors.push(Actor { feet, centre, weight, is_spawn });
        }
    }
}

fn is_inherited(layer: &Surveyed, verdict: &Verdict) -> bool {
    layer.verdict.as_ref().is_some_and(|own| own.reason == verdict.reason)
}

/// The property that sets an object apart from the solids of the same name.
fn switch_of(object: &Object, verdict: Option<&Verdict>) -> Option<Entry> {
    verdict.filter(|verdict| verdict.sense == Some(Sense::Open))?;
    let mut properties = object.labels.properties.iter();
    let (key, value) =
        properties.find(|(key, value)| clue::property_sense(key, value) == Some(Sense::Open))?;
    Entry::new("properties", &format!("{key}={value}"))
}
