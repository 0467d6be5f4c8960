//! Gives each room of a world its cells.

use std::collections::BTreeMap;

use baddie::{Cell, Level};

use super::Room;
use crate::limits::{check_rooms, check_size};
use crate::map::{Map, Order, Point, bounds};
use crate::message::{count, list, printable, quote};

/// The name of a whole world.
pub(crate) const ALL: &str = "all";

pub(crate) struct Layout {
    pub name: String,
    /// Each with the index of its map.
    pub rooms: Vec<(usize, Room)>,
    pub size: [usize; 2],
    /// The editor's own column and row of cell 0,0.
    pub origin: Cell,
    pub guesses: Vec<String>,
}

/// A room's corners, in cells.
type Corners = [Point; 2];

impl Layout {
    /// The layout that a name asks for, if it is that of a world and of no level. It puts the rooms on one grid.
    pub(crate) fn named(name: &str, maps: &mut [Map]) -> Result<Option<Self>, String> {
        let is_member = |map: &Map| {
            let own = name.strip_prefix(&map.position.world).and_then(|rest| rest.strip_prefix('/'));
            own.unwrap_or(name).eq_ignore_ascii_case(ALL)
        };
        let members = Vec::from_iter((0..maps.len()).filter(|&index| is_member(&maps[index])));
        if members.is_empty() || maps.iter().any(|map| map.name == name) {
            return Ok(None);
        }
        check_rooms(members.len())?;
        let mut guesses = Vec::new();
        share_grid(maps, &members, &mut guesses)?;
        let rooms = Vec::from_iter(members.iter().map(|&index| &maps[index]));
        let (mut boxes, origin) = in_editor(&rooms, &mut guesses);
        let origin = set_apart(&rooms, &mut boxes, origin, &mut guesses);
        let size = bounds(boxes.iter().flatten().copied())[1].map(|side| side as usize);
        if check_size(size[0], size[1]).is_err() {
            return Err(too_large(&rooms, &boxes, size));
        }
        let room = |(map, [low, _]): (&&Map, &Corners)| Room {
            name: printable(&map.name),
            at: low.map(|cells| cells as i32).into(),
            size: [map.width as i32, map.height as i32],
        };
        Ok(Some(Self {
            name: printable(name),
            rooms: members.into_iter().zip(rooms.iter().zip(&boxes).map(room)).collect(),
            size,
            origin: origin.map(|cells| cells.round().clamp(-1e9, 1e9) as i32).into(),
            guesses,
        }))
    }
}

/// Gives every room the smallest cells that any has.
fn share_grid(maps: &mut [Map], members: &[usize], guesses: &mut Vec<String>) -> Result<(), String> {
    let width = |index: &&usize| maps[**index].cell_pixels[0];
    let finest = &maps[*members.iter().min_by(|a, b| width(a).total_cmp(&width(b))).unwrap_or(&0)];
    let [across, down] = finest.cell_pixels;
    let name = quote(&finest.name);
    let mut scaled = Vec::new();
    for &index in members {
        let map = &mut maps[index];
        let [width, height] = map.cell_pixels;
        if map.position.pixels.iter().any(|pixels| pixels.abs() > 1e9) {
            return Err(format!("room {} is more than 1,000,000,000 pixels away; move it", quote(&map.name)));
        } else if width * down != height * across {
            return Err(format!(
                "room {} has tiles of {width}×{height} pixels, and room {name} of {across}×{down}; give them one shape, or read one room at a time",
                quote(&map.name)
            ));
        } else if width != across {
            map.regrid([across, down]);
            scaled.push(map.name.clone());
        }
    }
    if !scaled.is_empty() {
        let scaled = list(&Vec::from_iter(scaled.iter().map(String::as_str)));
        guesses.push(format!(
            "size: a cell is {across} pixels, as in room {name}, so the tiles of {scaled} cover several"
        ));
    }
    Ok(())
}

/// Where the editor has each room, counted from the top left of its own world, and where that is for the first.
fn in_editor(rooms: &[&Map], guesses: &mut Vec<String>) -> (Vec<Corners>, Point) {
    let mut boxes = Vec::new();
    let mut origins = Vec::new();
    let mut rounded = Vec::new();
    for world in rooms.chunk_by(|one, next| one.position.world == next.position.world) {
        let mut corners = Vec::new();
        let mut taken = [0.0; 2];
        for map in world {
            let placed = |axis: usize| map.position.pixels[axis] / map.cell_pixels[axis] + map.origin[axis];
            corners.push(match map.position.order {
                Order::Placed => [placed(0), placed(1)],
                Order::Across => [taken[0], 0.0],
                Order::Down => [0.0, taken[1]],
            });
            taken = [taken[0] + map.width as f64, taken[1] + map.height as f64];
        }
        let [origin, _] = bounds(corners.iter().copied());
        for (map, corner) in world.iter().zip(corners) {
            let exact = [corner[0] - origin[0], corner[1] - origin[1]];
            let [left, top] = exact.map(f64::round);
            if (left - exact[0]).abs().max((top - exact[1]).abs()) > 1e-6 {
                rounded.push(map.name.as_str());
            }
            boxes.push([[left, top], [left + map.width as f64, top + map.height as f64]]);
        }
        origins.push(origin);
    }
    if !rounded.is_empty() {
        guesses.push(format!("rooms off the grid: moved to the nearest cell, for {}", list(&rounded)));
    }
    (boxes, origins[0])
}

/// Nobody walks from one world or depth to another, so each that would meet the rest goes to their right, past a
/// wall. Returns the origin.
fn set_apart(rooms: &[&Map], boxes: &mut [Corners], origin: Point, guesses: &mut Vec<String>) -> Point {
    let mut planes = BTreeMap::<_, Vec<usize>>::new();
    let mut world = 0;
    for (index, map) in rooms.iter().enumerate() {
        world += usize::from(index > 0 && rooms[index - 1].position.world != map.position.world);
        let depth = map.position.depth;
        planes.entry((world, depth.unsigned_abs(), depth < 0)).or_default().push(index);
    }
    let meet = |one: Corners, other: Corners| {
        (0..2).all(|axis| one[0][axis] <= other[1][axis] && other[0][axis] <= one[1][axis])
    };
    let mut staying = Vec::<usize>::new();
    let mut leaving = Vec::new();
    for ((world, ..), plane) in planes {
        let meets = |&room: &usize| staying.iter().any(|&other| meet(boxes[room], boxes[other]));
        if world > 0 || plane.iter().any(meets) { leaving.push(plane) } else { staying.extend(plane) }
    }
    let mut edge = 0.0;
    // Gives the column where they now start, and how far they went.
    let mut push_to_edge = |plane: &[usize]| {
        let [low, high] = bounds(plane.iter().flat_map(|&room| boxes[room]));
        let start = edge;
        let shift = edge - low[0];
        plane.iter().for_each(|&room| boxes[room].iter_mut().for_each(|corner| corner[0] += shift));
        edge = high[0] + shift + 1.0;
        (start, shift)
    };
    let (_, shift) = push_to_edge(&staying);
    for plane in leaving {
        let (start, _) = push_to_edge(&plane);
        let position = &rooms[plane[0]].position;
        let world =
            (position.world != rooms[0].position.world).then(|| format!("world {}", quote(&position.world)));
        let depth = (position.depth != 0 || world.is_none()).then(|| format!("depth {}", position.depth));
        guesses.push(format!(
            "{}, {}: set apart from column {start} on, as only links lead there",
            Vec::from_iter(world.into_iter().chain(depth)).join(" at "),
            count(plane.len(), "room"),
        ));
    }
    [origin[0] - shift, origin[1]]
}

fn too_large(rooms: &[&Map], boxes: &[Corners], [width, height]: [usize; 2]) -> String {
    let axis = usize::from(height > width);
    let name = |key: &dyn Fn(&Corners) -> f64| {
        let outermost = rooms.iter().zip(boxes).max_by(|a, b| key(a.1).total_cmp(&key(b.1)));
        outermost.map(|(map, _)| quote(&map.name)).unwrap_or_default()
    };
    format!(
        "the world spans {width}×{height} cells, from room {} to room {}, and a level can have {} a side and {} in all; move the rooms closer, or read one at a time",
        name(&|corners| -corners[0][axis]),
        name(&|corners| corners[1][axis]),
        Level::MAX_SIDE,
        Level::MAX_CELLS
    )
}
