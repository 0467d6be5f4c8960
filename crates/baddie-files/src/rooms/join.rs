//! Puts rooms that have been read into one level.

use std::collections::{BTreeMap, BTreeSet};

use baddie::{Error, Level, Tile, Vec2};

use super::{Layout, Room, fields};
use crate::level_file::{NO_SOLIDS, has_ground};
use crate::message::{count, quote};
use crate::recognise::firmness;
use crate::{LayerParts, LevelFile};

/// `files` has one for each room of the layout.
pub(crate) fn join(layout: &Layout, mut files: Vec<LevelFile>) -> Result<LevelFile, String> {
    let rooms = Vec::from_iter(layout.rooms.iter().map(|(_, room)| room.clone()));
    if let Some(other) = files.iter().find(|file| file.world != files[0].world) {
        return Err(format!(
            "room {} says that it is {}, and room {} {}; name one world for them all, or read one room at a time",
            quote(&files[0].name),
            files[0].world,
            quote(&other.name),
            other.world
        ));
    }
    if files.iter().any(|file| has_ground(&file.level)) {
        files.iter_mut().for_each(|file| file.warnings.retain(|warning| warning != NO_SOLIDS));
    }
    let mut warnings = notes(&files, |file| &file.warnings);
    let level = terrain(layout.size, &rooms, &files, &mut warnings).map_err(|error| error.to_string())?;
    let mut whole = LevelFile {
        tile_size: files[0].tile_size,
        origin: layout.origin,
        guesses: [layout.guesses.clone(), notes(&files, |file| &file.guesses)].concat(),
        rounded: notes(&files, |file| &file.rounded),
        moving_platforms: files.iter().map(|file| file.moving_platforms).sum(),
        warnings,
        question: files.iter().find_map(|file| file.question.clone()),
        ..LevelFile::bare(&layout.name, files[0].world, level)
    };
    let mut refusals = Vec::new();
    for (room, file) in rooms.iter().zip(files) {
        refusals.extend(add_machinery(&mut whole.level, room, &file.level).map(|error| (room, error)));
        for mut spawn in file.spawns {
            fields::shift(&mut spawn, room);
            spawn.at = room.to_world(spawn.at);
            spawn.route.iter_mut().for_each(|cell| *cell = room.to_world(*cell));
            if whole.level.tile(spawn.at) == Tile::Solid {
                whole.warnings.push(format!(
                    "the {} spawn of room {} at {} is left out, as another room's wall is there",
                    spawn.role,
                    quote(&room.name),
                    spawn.at
                ));
            } else {
                whole.spawns.push(spawn);
            }
        }
    }
    if let Some((room, error)) = refusals.first() {
        whole.warnings.push(format!(
            "{} left out of the world, first in room {}: {error}",
            count(refusals.len(), "moving part"),
            quote(&room.name)
        ));
    }
    whole.spawns.sort_by_key(|spawn| spawn.role);
    Ok(LevelFile { rooms, ..whole })
}

/// What holds for every room is said once, and the rest with its room's name.
fn notes(files: &[LevelFile], of: impl Fn(&LevelFile) -> &Vec<String>) -> Vec<String> {
    let mut rooms = BTreeMap::<&String, usize>::new();
    for note in files.iter().flat_map(|file| BTreeSet::from_iter(of(file))) {
        *rooms.entry(note).or_default() += 1;
    }
    let is_shared = |note: &&String| rooms[note] == files.len();
    let own = files.iter().flat_map(|file| {
        let own = of(file).iter().filter(|note| !is_shared(note));
        own.map(|note| format!("in room {}, {note}", quote(&file.name)))
    });
    of(&files[0]).iter().filter(is_shared).cloned().chain(own).collect()
}

fn terrain(
    [width, height]: [usize; 2],
    rooms: &[Room],
    files: &[LevelFile],
    warnings: &mut Vec<String>,
) -> Result<Level, Error> {
    let mut level = Level::filled(width, height, Tile::Solid)?;
    let mut is_covered = vec![false; width * height];
    for (room, file) in rooms.iter().zip(files) {
        let mut clashes = Vec::new();
        for (cell, tile) in file.level.tiles().map(|(cell, tile)| (room.to_world(cell), tile)) {
            let is_shared =
                std::mem::replace(&mut is_covered[cell.row as usize * width + cell.column as usize], true);
            clashes.extend((is_shared && level.tile(cell) != tile).then_some(cell));
            if !is_shared || firmness(tile) > firmness(level.tile(cell)) {
                level.set(cell, tile)?;
            }
        }
        if let Some(&first) = clashes.first()
            && let Some(other) = rooms.iter().find(|other| other.contains(first))
        {
            warnings.push(format!(
                "room {} overlaps room {} and differs in {}, from {first}, where the firmer tile is kept; move them apart",
                quote(&room.name),
                quote(&other.name),
                count(clashes.len(), "cell")
            ));
        }
        file.level
            .hints()
            .iter()
            .try_for_each(|(cell, hint)| level.set_hint(room.to_world(cell), hint, true))?;
    }
    // Or bodies would cross from room to room over the top of the space between them.
    if is_covered[..width].contains(&false) {
        level.add_ceiling();
    }
    Ok(level)
}

/// Gives why each part that was refused was. Links are made later, as they can lead to other rooms.
fn add_machinery(level: &mut Level, room: &Room, own: &Level) -> impl Iterator<Item = Error> + use<> {
    let mut added = Vec::new();
    for mut mover in own.movers().iter().cloned() {
        for place in mover.path.iter_mut().chain([&mut mover.at]) {
            *place = Vec2::new(place.x + room.at.column as f32, place.y + room.at.row as f32);
        }
        added.push(level.add_mover(mover));
    }
    for mut timed in own.timed().iter().cloned() {
        [timed.at, timed.to] = [timed.at, timed.to].map(|cell| room.to_world(cell));
        added.push(level.add_timed(timed));
    }
    for mut spring in own.springs().iter().cloned() {
        spring.at = room.to_world(spring.at);
        added.push(level.add_spring(spring));
    }
    for mut conveyor in own.conveyors().iter().cloned() {
        [conveyor.at, conveyor.to] = [conveyor.at, conveyor.to].map(|cell| room.to_world(cell));
        added.push(level.add_conveyor(conveyor));
    }
    added.into_iter().filter_map(Result::err)
}

/// Layers of one name become one, and so do their parts.
pub(crate) fn join_parts<'a>(rooms: impl Iterator<Item = (&'a Room, Vec<LayerParts>)>) -> Vec<LayerParts> {
    let mut all = Vec::<LayerParts>::new();
    let mut indices = BTreeMap::new();
    for (room, mut layer) in
        rooms.flat_map(|(room, layers)| layers.into_iter().map(move |layer| (room, layer)))
    {
        let cells = layer.parts.iter_mut().chain([&mut layer.layer]).flat_map(|part| &mut part.cells);
        cells.for_each(|cell| *cell = room.to_world(*cell));
        let index = *indices.entry(layer.layer.name.clone()).or_insert(all.len());
        if let Some(known) = all.get_mut(index) {
            known.layer.cells.extend(layer.layer.cells);
            known.parts.extend(layer.parts);
        } else {
            all.push(layer);
        }
    }
    for LayerParts { layer, parts } in &mut all {
        parts.sort_by(|one, other| one.name.cmp(&other.name));
        parts.dedup_by(|next, kept| {
            let is_same = next.name == kept.name;
            if is_same {
                kept.cells.append(&mut next.cells);
            }
            is_same
        });
        for part in parts.iter_mut().chain([layer]) {
            part.cells.sort_unstable();
            part.cells.dedup();
        }
        parts.sort_by_key(|part| std::cmp::Reverse(part.cells.len()));
    }
    all
}
