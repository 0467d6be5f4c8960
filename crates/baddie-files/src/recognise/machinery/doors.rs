//! Makes links of the doors and teleporters that say where they lead.

mod directory;

use std::collections::BTreeMap;

use baddie::machinery::Link;
use baddie::{Cell, Flag, Level, Tile, World};

use super::Tally;
use super::fields::Fields;
use super::floors::is_over_floor;
use super::pieces::{centre, plain};
use crate::LevelFile;
use crate::legend::{Kind, PartRule};
use crate::limits::Budget;
use crate::map::{self, Layer, Map, Nature, Object, Point};
use crate::message::{printable, quote};
use crate::recognise::clue::truth;
use crate::recognise::overrides::Overrides;
use crate::recognise::spawns::cell_of;
use crate::recognise::verdict::EMPTY;
use crate::recognise::words::{Sense, has_word, sense_of_name};
use directory::{Directory, End, Lead};

const DOORS: [&str; 18] = [
    "door",
    "doorway",
    "portal",
    "teleport",
    "teleporter",
    "teleportation",
    "tp",
    "warp",
    "wormhole",
    "pipe",
    "exit",
    "entrance",
    "transition",
    "stair",
    "staircase",
    "passage",
    "tunnel",
    "gateway",
];
/// What works a door, and may be named for it.
const CONTROLS: [&str; 8] = ["switch", "button", "lever", "plate", "key", "lock", "sign", "opener"];
/// A marker may be this many cells from where a body can be.
const REACH: i32 = 3;

pub(in crate::recognise) fn is_door(object: &Object, layer: &Layer) -> bool {
    let labels = object.all_labels();
    let is_other = |name: &str| {
        has_word(name, &CONTROLS) || matches!(sense_of_name(name), Some(Sense::Enemy | Sense::Moving))
    };
    let is_called = |name: &str| has_word(name, &DOORS);
    let teleports = |field: &String| has_word(field, &["teleport", "warp"]);
    !labels.names().any(is_other)
        && (labels.names().chain(layer.labels.names()).any(is_called)
            || object.links.iter().any(|(field, _)| teleports(field)))
}

/// `rooms` are the maps that `file` was made of, each with its top left cell, and `others` all that were read with them.
pub(in crate::recognise) fn connect(
    (rooms, others): (&[(&Map, Cell)], &[Map]),
    (overrides, peaks): (&Overrides, &super::Peaks),
    steps: &mut Budget,
    file: &mut LevelFile,
) -> Result<(), String> {
    let mut doors = Vec::new();
    for (room, (map, _)) in rooms.iter().enumerate().filter(|_| file.world != World::Flight) {
        for (layer, object) in map.objects().filter(|(layer, _)| layer.nature != Nature::Sliding) {
            let rule = overrides.part_of_object(object).or_else(|| overrides.part_of_layer(layer));
            let is_dropped = || overrides.object(object).or_else(|| overrides.layer(layer)) == Some(EMPTY);
            let rule = rule.or_else(|| (is_door(object, layer) && !is_dropped()).then(|| plain(Kind::Link)));
            doors
                .extend(rule.filter(|rule| rule.kind == Kind::Link).map(|rule| (End { room, object }, rule)));
        }
    }
    if doors.is_empty() {
        return Ok(());
    }
    let directory = Directory::new(rooms, others, doors.iter().map(|door| door.0).collect());
    let mut links = Vec::<Link>::new();
    let mut said = Tally::default();
    let mut one_ways = BTreeMap::<_, usize>::new();
    for &(door, rule) in &doors {
        let labels = door.object.all_labels();
        if labels.properties.is_empty() && door.object.links.is_empty() {
            continue;
        }
        steps.spend(directory.cost())?;
        let fields = peaks.fields(door.object.labels.names().next().unwrap_or_default(), &labels);
        let name = labels.names().last().unwrap_or("door");
        let subject = format!("link {}", quote(labels.names().next().unwrap_or("door")));
        let (room, corners, reason) = match directory.lead(door, &fields, rule) {
            Lead::To(room, corners, reason) => (room, corners, reason),
            Lead::Unknown(cause) => {
                said.add(subject, format!("left out, as {cause}"), false);
                continue;
            }
            Lead::Nowhere => continue,
        };
        let [from, to] = [(door.room, door.object.bounds()), (room, corners)].map(|(room, corners)| {
            let Cell { column, row } = rooms[room].1;
            cell_for(
                corners.map(|[x, y]| [x + f64::from(column), y + f64::from(row)]),
                &file.level,
                file.world,
            )
        });
        let (Ok(from), Ok(to)) = (from, to) else {
            let place = from.and(to).err().unwrap_or_default();
            said.add(
                subject,
                format!("left out, as its end at {place} is in a wall or outside the level; move it"),
                true,
            );
            continue;
        };
        let mut link = describe(Link::new(from, to), &fields, rule);
        link.name = printable(&format!("{name:.80}"));
        said.add(
            subject,
            format!("from {reason}{}", if link.is_open { "" } else { ", and shut, as it is locked" }),
            false,
        );
        let is_return = |other: &Link| {
            (other.is_open, other.time, &other.team, other.is_custom)
                == (link.is_open, link.time, &link.team, link.is_custom)
        };
        match one_ways.remove(&(to, from)).filter(|&index| is_return(&links[index])) {
            Some(index) => links[index].both_ways = true,
            None if from == to => {}
            None => {
                one_ways.insert((from, to), links.len());
                links.push(link);
            }
        }
    }
    for link in links {
        if let Err(error) = file.level.add_link(link) {
            said.add("link".into(), format!("left out: {error}"), true);
        }
    }
    said.report(file);
    Ok(())
}

fn describe(mut link: Link, fields: &Fields, rule: &PartRule) -> Link {
    let needs_key = fields
        .all("key requiredkey requireditem lockedwith")
        .any(|field| truth(field.text) != Some(false) && !field.text.is_empty());
    let is_locked =
        fields.switch("locked").unwrap_or(needs_key) || fields.switch("enabled active") == Some(false);
    link.is_open = rule.switch("open").unwrap_or(!is_locked);
    link.both_ways =
        rule.switch("both_ways").or(fields.switch("bothways twoway bidirectional")).unwrap_or_default();
    link.time = rule.number("time").unwrap_or_default() as f32;
    link.team = rule.text("team").map(str::to_owned);
    link.is_custom = rule.switch("custom").unwrap_or_default();
    link
}

/// Where a body uses a door with this box, or else the cell that was marked.
fn cell_for([low, high]: [Point; 2], level: &Level, world: World) -> Result<Cell, Cell> {
    let is_side_on = world == World::Platformer;
    let middle = centre([low, high]);
    let marked =
        if is_side_on { cell_of([middle[0], high[1]]) } else { cell_of([middle[0], middle[1] + 0.01]) };
    let is_open = |cell: &Cell| {
        let stops =
            if is_side_on { level.tile(*cell).fills_cell() } else { level.has(*cell, Flag::BlocksPlayers) };
        level.contains(*cell) && !stops && level.tile(*cell) != Tile::Hazard
    };
    let tall = ((high[1] - low[1]).min(64.0) as i32).max(REACH);
    let above = (0..=tall).filter(|_| is_side_on).map(|up| (0, -up));
    let around = (0..=REACH).flat_map(|radius| {
        let square =
            (-radius..=radius).flat_map(move |down| (-radius..=radius).map(move |right| (right, down)));
        square.filter(move |(right, down)| right.abs() + down.abs() == radius)
    });
    let mut near =
        above.chain(around).map(|(right, down)| Cell::new(marked.column + right, marked.row + down));
    let open = near.find(is_open).ok_or(marked)?;
    // One that hangs just over the floor is used from there.
    let below = (0..=REACH).map(|down| Cell::new(open.column, open.row + down)).take_while(is_open);
    Ok(below.filter(|_| is_side_on).find(|&cell| is_over_floor(level, cell)).unwrap_or(open))
}

fn is_control(object: &Object) -> bool {
    object.labels.names().any(|name| has_word(name, &CONTROLS) || sense_of_name(name) == Some(Sense::Enemy))
}

/// Its references and points that may be where it leads.
fn references<'a>(door: &'a Object, rule: &'a PartRule) -> impl Iterator<Item = &'a (String, map::Link)> {
    let is_wanted = |field: &str| match rule.text("field") {
        Some(wanted) => crate::recognise::fold(wanted) == crate::recognise::fold(field),
        None => {
            !has_word(field, &CONTROLS)
                && !has_word(field, &["trigger", "activate", "open", "opened", "camera"])
        }
    };
    door.links.iter().filter(move |(field, _)| is_wanted(field))
}
