//! A mover's path as it is drawn: lines, lists of points, and waypoints.

use std::collections::{BTreeMap, BTreeSet};

use super::fields::Fields;
use super::path::{Path, TOUCHING, along, gap, minus, position};
use super::pieces::{Piece, centre, is_point};
use crate::legend::Kind;
use crate::map::{Link, Map, Nature, Object, Point};
use crate::message::quote;

use crate::recognise::survey::Surveyed;
use crate::recognise::verdict::EMPTY;
use crate::recognise::words::{Sense, fold, has_word};

const PATHS: [&str; 8] = ["path", "route", "track", "rail", "line", "waypoint", "patrol", "movement"];
const ENDS: [&str; 12] = [
    "point",
    "node",
    "destination",
    "dest",
    "target",
    "end",
    "endpoint",
    "to",
    "goal",
    "next",
    "stop",
    "position",
];
/// What a mover may point at and not go to.
const CONTROLS: [&str; 8] = ["switch", "button", "lever", "trigger", "plate", "key", "door", "activator"];
/// More than a mover can have.
const LONGEST: usize = 1024;

#[derive(Default)]
pub(super) struct Tracks<'a> {
    by_id: BTreeMap<&'a str, &'a Object>,
    by_name: BTreeMap<String, Vec<&'a Object>>,
    /// Lines that are no terrain, each with whether it is named as a path.
    loose: Vec<(&'a Object, bool)>,
    followed: BTreeSet<*const Object>,
    pub markers: Vec<&'a Object>,
}

impl<'a> Tracks<'a> {
    pub(super) fn new(map: &'a Map, layers: &[Surveyed<'a>], pieces: &[Piece]) -> Self {
        let mut tracks = Self::default();
        let has_movers = pieces.iter().any(|piece| piece.rule.kind == Kind::Mover);
        for layer in layers.iter().filter(|layer| has_movers && layer.layer.nature != Nature::Sliding) {
            for (object, verdict) in layer.objects() {
                tracks.by_id.insert(&object.id, object);
                tracks.by_name.entry(fold(&object.labels.name)).or_default().push(object);
                let is_free = verdict.is_none_or(|verdict| verdict.mark == EMPTY);
                let is_called = |words: &[&str]| {
                    object.labels.names().chain(layer.layer.labels.names()).any(|name| has_word(name, words))
                };
                if object.is_drawn
                    && (is_free || is_called(&PATHS[..4]))
                    && !is_called(&["enemy", "guard", "camera"])
                {
                    let is_moving = verdict.is_some_and(|verdict| verdict.sense == Some(Sense::Moving));
                    tracks.loose.push((object, is_moving || is_called(&PATHS)));
                }
            }
        }
        if has_movers {
            tracks.markers = super::lanes::markers(map);
        }
        tracks.by_id.remove("");
        tracks.by_name.remove("");
        tracks
    }

    /// Most ledges and hazards are not worth a search.
    fn may_have_line(&self, piece: &Piece) -> bool {
        let name = fold(&piece.labels.name);
        let is_named = |word: &&str| {
            [format!("{name}{word}"), format!("{word}{name}")].iter().any(|it| self.by_name.contains_key(it))
        };
        !self.loose.is_empty() && (piece.is_likely() || !name.is_empty() && PATHS.iter().any(is_named))
    }

    /// Of the searches for a piece, in steps.
    pub(super) fn cost(&self, piece: &Piece) -> usize {
        let lines = if self.may_have_line(piece) { &self.loose[..] } else { &[] };
        lines.iter().map(|(line, _)| 4 + line.shape.points().len()).sum::<usize>()
            + if piece.is_certain { self.markers.len() } else { 0 }
    }

    pub(super) fn is_followed(&self, object: &Object) -> bool {
        self.followed.contains(&std::ptr::from_ref(object))
    }

    pub(super) fn into_followed(self) -> BTreeSet<*const Object> {
        self.followed
    }

    /// What its fields point at or name.
    pub(super) fn referenced(&mut self, piece: &Piece, fields: &Fields, corners: [Point; 2]) -> Option<Path> {
        let links = piece.object().map_or(&[][..], |object| &object.links);
        // A laser's `target` is where it points.
        let is_end = |key: &str| has_word(key, &ENDS) && (piece.is_likely() || !piece.is_harmful);
        let is_way = |(field, link): &&(String, Link)| {
            let target = self.target(link);
            let is_control = |name: &str| has_word(name, &CONTROLS);
            let is_plain =
                matches!(link, Link::Place(_)) && piece.is_certain || target.is_some_and(|it| it.is_drawn);
            (is_plain || has_word(field, &PATHS) || is_end(field))
                && !is_control(field)
                && (matches!(link, Link::Place(_))
                    || target.is_some_and(|it| !it.labels.names().any(is_control)))
        };
        let links = Vec::from_iter(links.iter().filter(is_way).take(LONGEST));
        if let Some((field, first)) = links.first() {
            let reason = format!("its field {}", quote(field));
            if let Some(only) = self.target(first).filter(|_| links.len() == 1) {
                return Some(self.follow(only, piece, corners, reason));
            }
            let mut places = vec![[0.0; 2]];
            for (_, link) in links {
                places.extend(self.place(link, piece, corners));
            }
            return Some(Path::open(places, reason));
        }
        let named = fields.0.iter().find_map(|field| {
            let is_path = has_word(field.key, &PATHS);
            let namesakes = self.by_name.get(&fold(field.text)).into_iter().flatten().copied().take(LONGEST);
            let namesakes = namesakes.filter(|it| (is_path || is_end(field.key)) && !is_same(it, piece));
            let nearest = namesakes.min_by_key(|it| (!it.is_drawn, (gap(it, corners).0 * 1024.0) as u64));
            let numbered = || self.by_id.get(field.text).copied().filter(|line| is_path && line.is_drawn);
            Some((nearest.or_else(numbered)?, format!("its field {}", field.title())))
        });
        named.map(|(target, reason)| self.follow(target, piece, corners, reason))
    }

    /// A line that is named after it, or else that passes through it.
    pub(super) fn beside(&mut self, piece: &Piece, corners: [Point; 2]) -> Option<Path> {
        let name = self.may_have_line(piece).then(|| fold(&piece.labels.name))?;
        let rank = |&(line, is_path): &(&'a Object, bool)| {
            let own = fold(&line.labels.name[..line.labels.name.floor_char_boundary(120)]);
            let is_namesake = !name.is_empty()
                && own.contains(&name)
                && (own == name || PATHS.iter().any(|word| own.replacen(word, "", 1) == name));
            let distance = gap(line, corners).0;
            // A line that happens to end on a ledge does not set it moving.
            let is_near =
                distance <= TOUCHING && (piece.is_certain && own.is_empty() || is_path && piece.is_likely());
            let is_far = distance > TOUCHING;
            let is_own = is_namesake
                && (is_path || piece.is_certain)
                && (!is_far
                    || self
                        .by_name
                        .get(&name)
                        .is_some_and(|all| all.iter().filter(|it| !it.is_drawn).count() == 1));
            ((is_own || is_near) && !is_same(line, piece))
                .then_some(((is_far, !is_own, (distance * 1024.0) as u64), line))
        };
        let (_, line) = self.loose.iter().filter_map(rank).min_by_key(|(rank, _)| *rank)?;
        let reason = line
            .labels
            .names()
            .last()
            .map_or("a line through it".into(), |name| format!("the line {}", quote(name)));
        Some(self.follow(line, piece, corners, reason))
    }

    fn target(&self, link: &Link) -> Option<&'a Object> {
        if let Link::Object(id) = link { self.by_id.get(id.as_str()).copied() } else { None }
    }

    fn place(&mut self, link: &Link, piece: &Piece, corners: [Point; 2]) -> Option<Point> {
        match (link, piece.object()) {
            // As LDtk draws it: the entity's pivot goes to the same point of that cell.
            (Link::Place(cell), Some(object)) => {
                let at = position(object);
                Some([0, 1].map(|axis| cell[axis] + (object.pivot[axis] - 0.5) * object.grid - at[axis]))
            }
            _ => Some(self.stop(self.target(link)?, piece, corners)),
        }
    }

    /// A marker that lines up with the mover's position is for that, and any other is for its middle.
    fn stop(&mut self, marker: &'a Object, piece: &Piece, corners: [Point; 2]) -> Point {
        if is_point(marker)
            || marker.labels.names().any(|name| has_word(name, &PATHS) || has_word(name, &ENDS))
        {
            self.followed.insert(marker);
        }
        let own = piece.object().map_or(corners[0], position);
        let [by_position, by_middle] =
            [minus(position(marker), own), minus(centre(marker.bounds()), centre(corners))];
        let slant = |[x, y]: Point| x.abs().min(y.abs());
        if slant(by_position) < slant(by_middle).min(0.1) { by_position } else { by_middle }
    }

    /// A line, or waypoints that each point at the next.
    fn follow(&mut self, first: &'a Object, piece: &Piece, corners: [Point; 2], reason: String) -> Path {
        if first.is_drawn {
            self.followed.insert(first);
            return along(first, corners, reason);
        }
        let mut stops = Vec::<&Object>::new();
        let mut next = Some(first);
        let is_new = |stop: &Object, stops: &[&Object]| {
            !is_same(stop, piece) && stops.iter().all(|old| !std::ptr::eq(*old, stop))
        };
        while let Some(stop) = next.filter(|stop| stops.len() < LONGEST && is_new(stop, &stops)) {
            stops.push(stop);
            next = stop.links.first().and_then(|(_, link)| self.target(link));
        }
        let places =
            [[0.0; 2]].into_iter().chain(stops.into_iter().map(|stop| self.stop(stop, piece, corners)));
        Path { is_closed: next.is_some(), ..Path::open(places.collect(), reason) }
    }
}

fn is_same(object: &Object, piece: &Piece) -> bool {
    piece.object().is_some_and(|own| std::ptr::eq(own, object))
}
