//! Finds where a door leads: by a reference, a name, a position, or a mark that it shares with one other.

use std::collections::BTreeMap;

use baddie::Cell;

use super::{DOORS, is_control, references};
use crate::legend::PartRule;
use crate::map::{Link, Map, Object, Point};
use crate::message::quote;
use crate::recognise::clue;
use crate::recognise::machinery::fields::{Field, Fields};
use crate::recognise::machinery::units::{are_pixels, length_unit};
use crate::recognise::words::{Sense, fold, has_word};

/// In the name of a property, these say that it is about the other end.
const ONWARD: [&str; 19] = [
    "to",
    "target",
    "destination",
    "dest",
    "exit",
    "link",
    "linked",
    "goto",
    "lead",
    "partner",
    "other",
    "next",
    "spawn",
    "spawnpoint",
    "entry",
    "entrance",
    "connect",
    "connected",
    "out",
];
const ROOMS: &str = "level map room scene stage tilemap";
/// The properties by which an object is known, besides its name.
const IDS: &str = "id name doorid portalid teleportid teleporterid tag";
const CHANNELS: &str =
    "channel pair pairid link linkid group id portalid teleportid teleporterid color colour";
const TELEPORTERS: [&str; 5] = ["portal", "teleport", "teleporter", "warp", "wormhole"];

#[derive(Clone, Copy)]
pub(super) struct End<'a> {
    pub room: usize,
    pub object: &'a Object,
}

pub(super) enum Lead {
    /// A room, a box in its cells, and what says so.
    To(usize, [Point; 2], String),
    /// It leads somewhere, but this is why that cannot be reached.
    Unknown(String),
    Nowhere,
}

pub(super) struct Directory<'a> {
    rooms: &'a [(&'a Map, Cell)],
    others: &'a [Map],
    doors: Vec<End<'a>>,
    by_id: BTreeMap<&'a str, Vec<End<'a>>>,
    by_name: BTreeMap<String, Vec<End<'a>>>,
    by_channel: BTreeMap<(String, String), Vec<End<'a>>>,
}

impl End<'_> {
    fn is(self, other: End) -> bool {
        std::ptr::eq(self.object, other.object)
    }

    fn lead(self, reason: String) -> Lead {
        Lead::To(self.room, self.object.bounds(), reason)
    }
}

/// The first property that a teleporter may share with its twin.
fn channel(object: &Object) -> Option<(String, String)> {
    let is_teleporter = object.all_labels().names().any(|name| has_word(name, &TELEPORTERS));
    let fields = Fields::of(&object.labels);
    let field = fields.all(CHANNELS).find(|field| is_teleporter && !field.text.is_empty())?;
    Some((field.key.to_owned(), field.text.to_owned()))
}

/// The property that names the room that a door leads to.
fn room_field<'a>(fields: &'a Fields) -> Option<&'a Field<'a>> {
    let is_file =
        |field: &Field| [".tmx", ".tmj", ".json"].iter().any(|end| field.text.to_lowercase().ends_with(end));
    fields.0.iter().find(|field| {
        !field.text.is_empty() && (field.has(ROOMS) && !field.has("x y required complete") || is_file(field))
    })
}

impl<'a> Directory<'a> {
    pub(super) fn new(rooms: &'a [(&'a Map, Cell)], others: &'a [Map], doors: Vec<End<'a>>) -> Self {
        let (by_id, by_name, by_channel) = Default::default();
        let mut directory = Self { rooms, others, doors, by_id, by_name, by_channel };
        for end in rooms
            .iter()
            .enumerate()
            .flat_map(|(room, (map, _))| map.objects().map(move |(_, object)| End { room, object }))
        {
            directory.by_id.entry(&end.object.id).or_default().push(end);
            let fields = Fields::of(&end.object.labels);
            for name in fields.all(IDS).map(|field| field.text).chain([end.object.labels.name.as_str()]) {
                directory.by_name.entry(fold(name)).or_default().push(end);
            }
        }
        for (&door, channel) in directory.doors.iter().filter_map(|door| Some((door, channel(door.object)?)))
        {
            directory.by_channel.entry(channel).or_default().push(door);
        }
        directory.by_id.remove("");
        directory.by_name.remove("");
        directory
    }

    /// Of one search, in steps.
    pub(super) fn cost(&self) -> usize {
        64 + (self.doors.len() + self.others.len()) / 16
    }

    pub(super) fn lead(&self, door: End, fields: &Fields, rule: &PartRule) -> Lead {
        let named =
            room_field(fields).filter(|field| clue::truth(field.text).is_none() || field.number().is_some());
        let room = match named.map(|field| (field, self.room_called(field.text))) {
            Some((field, None)) => {
                return Lead::Unknown(format!(
                    "it leads to {}, which is not part of this level",
                    quote(field.text)
                ));
            }
            Some((_, room)) => room,
            None => None,
        };
        let found = (self.by_reference(door, room, rule))
            .or_else(|| self.by_target_name(door, room, fields, rule))
            .or_else(|| self.by_position(room.unwrap_or(door.room), fields, rule))
            .or_else(|| self.by_twin(door));
        match (found, room.filter(|&room| room != door.room)) {
            (Some(lead), _) => lead,
            (None, Some(room)) => self.way_in(door, room),
            (None, None) => Lead::Nowhere,
        }
    }

    /// By its name, or the path of its file.
    fn room_called(&self, text: &str) -> Option<usize> {
        let file = text.rsplit(['/', '\\']).next().unwrap_or(text);
        let names = [fold(file), fold(file.rsplit_once('.').map_or(file, |(stem, _)| stem))];
        self.rooms
            .iter()
            .position(|(map, _)| names.contains(&fold(map.name.rsplit('/').next().unwrap_or_default())))
    }

    fn by_reference(&self, door: End, room: Option<usize>, rule: &PartRule) -> Option<Lead> {
        references(door.object, rule).find_map(|(field, link)| {
            let is_onward =
                rule.text("field").is_some() || has_word(field, &ONWARD) || has_word(field, &DOORS);
            let reason = format!("its field {}", quote(field));
            match link {
                // A door with a speed slides to its point.
                Link::Place(_) if Fields::of(&door.object.labels).amount("speed").is_some() => None,
                Link::Place(point) => {
                    is_onward.then(|| Lead::To(room.unwrap_or(door.room), [*point; 2], reason))
                }
                Link::Object(id) => {
                    // Tiled numbers each map's objects afresh, and LDtk's ids are unique.
                    let is_local = id.parse::<u64>().is_ok();
                    let mut ends = self.by_id.get(id.as_str()).into_iter().flatten();
                    let Some(end) = ends.find(|end| !is_local || end.room == room.unwrap_or(door.room))
                    else {
                        let cause = if !is_local && self.others.len() > self.rooms.len() {
                            "it leads to another level, which `all` joins to this one"
                        } else {
                            "what it points at is not in the level"
                        };
                        return Some(Lead::Unknown(cause.into()));
                    };
                    let is_end = is_onward
                        || self.doors.iter().any(|other| other.is(*end))
                        || door.object.labels.names().any(|name| has_word(name, &TELEPORTERS));
                    (is_end && !is_control(end.object) && !end.is(door)).then(|| end.lead(reason))
                }
            }
        })
    }

    fn by_target_name(
        &self,
        door: End,
        room: Option<usize>,
        fields: &Fields,
        rule: &PartRule,
    ) -> Option<Lead> {
        let is_onward = |field: &&Field| match rule.text("field") {
            Some(wanted) => fold(wanted) == fold(field.key),
            None => {
                (has_word(field.key, &ONWARD)
                    || has_word(field.key, &["teleport", "warp"])
                        && field.number().is_some()
                        && field.key.contains('.')
                    || room.is_some() && has_word(field.key, &DOORS))
                    && !field.has(ROOMS)
                    && !field.has("x y dir direction side facing")
            }
        };
        let mut missing = None;
        for field in fields.0.iter().filter(is_onward).filter(|field| !field.text.is_empty()) {
            let numbered = self
                .by_id
                .get(field.text)
                .into_iter()
                .flatten()
                .filter(|end| end.room == room.unwrap_or(door.room));
            let named = self.by_name.get(&fold(field.text)).into_iter().flatten();
            let is_end = |end: &&End| {
                !end.is(door) && !is_control(end.object) && room.is_none_or(|room| end.room == room)
            };
            let is_door = |end: &&End| self.doors.iter().any(|other| other.is(**end));
            let ends = Vec::from_iter(named.filter(is_end).take(64));
            // With no room given, a name in its own room comes first, and any other must be unique.
            let own = ends
                .iter()
                .filter(|end| end.room == room.unwrap_or(door.room))
                .min_by_key(|end| !is_door(end));
            let end = own
                .or(ends.first().filter(|_| ends.len() == 1))
                .copied()
                .or(numbered.filter(is_end).find(is_door));
            match (end, self.room_called(field.text).filter(|&room| room != door.room)) {
                (Some(end), _) => return Some(end.lead(format!("its field {}", field.title()))),
                (None, Some(room)) => return Some(self.way_in(door, room)),
                (None, None) => missing = missing.or(clue::truth(field.text).is_none().then_some(field.text)),
            }
        }
        let missing = missing.filter(|_| channel(door.object).is_none());
        missing.map(|name| {
            Lead::Unknown(format!("it leads to {}, and no one thing here has that name", quote(name)))
        })
    }

    fn by_position(&self, room: usize, fields: &Fields, rule: &PartRule) -> Option<Lead> {
        let [x, y] = [0, 1]
            .map(|axis| fields.on_axis("to target dest destination exit spawn teleport warp player", axis));
        let (x, y) = x.zip(y).filter(|(x, y)| [x.value(), y.value()] != [0.0; 2])?;
        let map = self.rooms[room].0;
        let lengths = [(x.value(), 0), (y.value(), 1)];
        let is_pixels = are_pixels(&lengths, &x, rule, map);
        let point = lengths.map(
            |(at, axis)| if is_pixels { at / map.cell_pixels[axis] } else { at + 0.5 } - map.origin[axis],
        );
        let reason = format!("{} and {}, taken to be in {}", x.title(), y.title(), length_unit(is_pixels));
        Some(Lead::To(room, [point; 2], reason))
    }

    /// The only other teleporter with its mark, in its own room or else anywhere. Neither may say where it leads.
    fn by_twin(&self, door: End) -> Option<Lead> {
        let channel = channel(door.object)?;
        let all = self.by_channel.get(&channel)?;
        let own = Vec::from_iter(all.iter().filter(|end| end.room == door.room).copied().take(3));
        let pair = if own.len() == 2 { &own } else { all };
        let says_more = |end: &End| {
            !end.object.links.is_empty()
                || end.object.labels.properties.keys().any(|key| *key != channel.0 && has_word(key, &ONWARD))
        };
        let twin = pair.iter().find(|end| pair.len() == 2 && !end.is(door) && !says_more(end))?;
        Some(twin.lead(format!("the {} that it shares with one other", quote(&channel.0))))
    }

    /// For a door that names only a room: the one door there that leads back, or else where the player starts.
    fn way_in(&self, door: End, room: usize) -> Lead {
        let leads_back = |end: &&End| {
            end.room == room
                && end.object.labels.properties.values().any(|text| self.room_called(text) == Some(door.room))
        };
        let is_start = |object: &&Object| {
            clue::of_labels(&object.labels)
                .is_some_and(|clue| matches!(clue.sense, Sense::Player | Sense::Start))
        };
        let map = self.rooms[room].0;
        let back = Vec::from_iter(self.doors.iter().filter(leads_back));
        match (&back[..], map.objects().map(|(_, object)| object).find(is_start)) {
            ([back], _) => back.lead("the room that it names, and the door there that leads back".into()),
            (_, Some(object)) => {
                End { room, object }.lead("the room that it names, and the player's spawn there".into())
            }
            _ => Lead::Unknown(format!("nothing says where in {} it comes out", quote(&map.name))),
        }
    }
}
